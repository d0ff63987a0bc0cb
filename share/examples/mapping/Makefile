# `make sample` passes. `make generated` fails: an item without a discount is billed as NaN.
SHELL = bash
.SHELLFLAGS = -o pipefail -c
CHECK = xsl-check order2invoice.xsl --schema invoice.xsd \
	--assert 'count(invoice/line) = count($$source/order/item)'

.PHONY: sample generated

sample:
	$(CHECK) sample.xml | xtc-text

generated:
	xsd-gen order.xsd | $(CHECK) | xtc-text
