# A shop that bills orders and sells on credit. Try `make -j check bundle`, edit a file, and again.
# Unless xtc is installed under /usr or /usr/local, add `-I PREFIX/include`.

XTC_SUITES = $(wildcard test/*.xspec)

XTC_MAPPINGS = invoice.xsl
invoice.xsl.xsd-gen = order.xsd
invoice.xsl.xsl-check = --schema invoice.xsd --assert 'count(//line) = count($$source//item)'

XTC_SCRIPTS = test/loan.ts
test/loan.ts.tg-gen = --lang=c
test/loan.ts.cc = -I. loan.c -lm
test/loan.ts.needs = loan.c

XTC_ADAPTERS = test/schedule.xml
test/schedule.xml.tspec-run = test/schedule
test/schedule.xml.needs = build/schedule

XTC_ORACLES = one-year
one-year.toracle = -- build/schedule 1200 6.5 12
one-year.needs = build/schedule

include xtc.mk

build/schedule: schedule.c loan.c loan.h
	mkdir -p build
	$(CC) $(CFLAGS) -o $@ schedule.c loan.c -lm
