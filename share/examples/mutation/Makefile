# `make coverage` passes: every line and branch runs. `make mutants` fails all the same, because a
# wrong postage goes unnoticed. It passes once the weak assertion in postage.xspec is mended.
SHELL = bash
.SHELLFLAGS = -o pipefail -c

.PHONY: coverage mutants

coverage:
	xtc-gen postage.xspec | xsl-run --coverage | xtc-text --fail-under 100

mutants:
	xsl-mutate postage.xsl postage.xspec | xtc-text
