SHELL = bash
.SHELLFLAGS = -o pipefail -c

.PHONY: check
check: scale.report
	xtc-text $^

%.report: %.xtc
	xtc-gen --depfile $@.gen $< | \
		xsl-run --depfile $@.d --exit-zero -q -o $@ || \
		{ rm -f $@; exit 2; }

include $(wildcard *.report.gen *.report.d)
