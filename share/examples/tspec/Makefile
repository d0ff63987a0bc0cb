# One corpus of C tests for two compilers. `make` also writes report.html, with a test-by-tool matrix.
TOOLS = gcc clang
REPORTS = $(TOOLS:%=build/%.report)

.PHONY: check baseline clean FORCE

check: $(REPORTS)
	xtc-regress --exit-zero -q -o build/all.report regression.xml $^
	xtc-html --exit-zero -q -o report.html build/all.report
	xtc-text build/all.report

# Accepts today's failures.
baseline: $(REPORTS)
	xtc-regress --update -o build/all.report regression.xml $^

build/%.report: %.xml FORCE
	mkdir -p build
	tspec-run -c $< --exit-zero -q -o $@ tests

clean:
	rm -rf build report.html
