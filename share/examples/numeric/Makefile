# `make` checks a simulation against spring.txt, and `make STEPS=100` shows a failure.
# `make stored` does the same through a store, which it creates the first time.
STEPS = 2000
SIMULATE = awk -v steps=$(STEPS) -f spring.awk

.PHONY: check stored

check:
	numcmp -v --rules spring.rules spring.txt -- $(SIMULATE)

stored: oracle/references/spring/default.ref
	toracle check -v spring -- $(SIMULATE)

oracle/references/spring/default.ref:
	toracle init
	toracle put --rules spring.rules spring spring.txt

# Plots each column.
spring.html: spring.awk spring.rules spring.txt
	numcmp --report --exit-zero --rules spring.rules spring.txt -- $(SIMULATE) | \
		xtc-html --exit-zero -o $@
