# Gives a project `make check`, `make report` and `make bundle`: set the lists, then include this
# file. See xtc.mk(5). Names in lower case are private.

ifneq ($(filter 3.% 4.0% 4.1 4.1.%,$(MAKE_VERSION)),)
$(error xtc.mk needs GNU Make 4.2 or later)
endif

XTC_DIR ?= build/xtc
XTC_HTML ?= $(XTC_DIR)/report.html
XTC_JUNIT ?= $(XTC_DIR)/junit.xml
XTC_BUNDLE ?= $(XTC_DIR)/results.tar.zst
GNATMAKE ?= gnatmake

ifneq ($(words $(XTC_DIR)),1)
$(error XTC_DIR must name one folder, without spaces)
endif

ifeq ($(.DEFAULT_GOAL),)
.DEFAULT_GOAL := check
endif

# A list is named XTC_KIND. In what follows, $1 is an entry of a list and $2 its folder.
xtc_kinds = SUITES MAPPINGS MUTATIONS ADAPTERS SCRIPTS PROGRAMS REFERENCES ORACLES

# $(call xtc_arguments,ENTRY,COMMAND): what the project gives to a command.
xtc_arguments = $(XTC.$2) $($1.$2)
xtc_quote = '$(subst ','\'',$1)'
xtc_path = $(if $(findstring /,$1),$1,./$1)

# A dependency file is for the target that is its own name less the suffix.
xtc_runner = --exit-zero -q --depfile $2/report.d

# For each kind: the commands that it calls, and a shell line that prints its report.
xtc_commands_SUITES = xtc-gen xsl-run
xtc_run_SUITES = \
	xtc-gen --depfile $2/report.gen $1 $(call xtc_arguments,$1,xtc-gen) >$2/suite.xsl && \
	xsl-run $(xtc_runner) $(call xtc_arguments,$1,xsl-run) <$2/suite.xsl

xtc_commands_MAPPINGS = xsd-gen xsl-check
xtc_run_MAPPINGS = \
	$(if $($1.xsd-gen),xsd-gen -q --depfile $2/report.gen \
		$(call xtc_arguments,$1,xsd-gen) >$2/instances.tar &&) \
	xsl-check $(xtc_runner) $1 $(if $($1.xsd-gen),- <$2/instances.tar) \
		$(call xtc_arguments,$1,xsl-check)

xtc_commands_MUTATIONS = xsl-mutate
xtc_run_MUTATIONS = xsl-mutate $(xtc_runner) $1 $(call xtc_arguments,$1,xsl-mutate)

xtc_commands_ADAPTERS = tspec-run
xtc_run_ADAPTERS = tspec-run $(xtc_runner) -c $1 $(call xtc_arguments,$1,tspec-run)

xtc_commands_SCRIPTS = tg-gen cc gnatmake xtc-import
xtc_run_SCRIPTS = \
	$(if $(findstring --lang c,$(subst =, ,$(strip $(call xtc_arguments,$1,tg-gen)))), \
		$(xtc_c_driver),$(xtc_ada_driver)) && \
	xtc-import --exit-zero -q --suite $1 $(call xtc_arguments,$1,xtc-import) -- $2/driver

xtc_c_driver = \
	tg-gen --tap $1 $(call xtc_arguments,$1,tg-gen) >$2/driver.c && \
	$(CC) -iquote $(dir $1) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -MMD -MP -MT $2/report -MF - \
		-o $2/driver $2/driver.c $(call xtc_arguments,$1,cc) $(LDLIBS) >$2/report.d

# The binder writes into the working directory, so no two drivers may have one name.
xtc_ada_driver = \
	name=driver_$$(echo $2 | cksum | tr ' ' _) && \
	tg-gen --tap --name $$name $1 $(call xtc_arguments,$1,tg-gen) >$2/$$name.adb && \
	$(GNATMAKE) -q -D $2 -aI$(dir $1) -o $2/driver $2/$$name.adb \
		$(call xtc_arguments,$1,gnatmake) >&2

xtc_commands_PROGRAMS = xtc-import
xtc_run_PROGRAMS = \
	xtc-import --exit-zero -q --suite $1 $(call xtc_arguments,$1,xtc-import) \
		$(if $(filter --,$(call xtc_arguments,$1,xtc-import)),,-- $(xtc_path))

xtc_commands_REFERENCES = numcmp
xtc_run_REFERENCES = numcmp --report $(xtc_runner) $1 $(call xtc_arguments,$1,numcmp)

xtc_commands_ORACLES = toracle
xtc_run_ORACLES = toracle check --report $(xtc_runner) $1 $(call xtc_arguments,$1,toracle)

# Nothing tells what the programs of these read, so they run each time unless ENTRY.needs does.
xtc_blind_kinds = SCRIPTS PROGRAMS REFERENCES ORACLES

# $(call xtc_stamps,WORDS): NAME:SIZE:TIME of each file or program that the words name. Unlike a
# prerequisite this notices an older file too, which is what an upgraded package may bring.
xtc_stamps = $(shell $(xtc_stamp_script))
xtc_stamp_script = \
	PATH=$(call xtc_quote,$(PATH)); \
	set +u --; \
	for word in $1; do \
		word=$${word\#--*=}; \
		[ -f "$$word" ] || word=$$(command -v -- "$$word" || true); \
		[ ! -f "$$word" ] || set -- "$$@" "$$word"; \
	done; \
	[ $$\# -eq 0 ] || stat -L -c %n:%s:%.9Y -- "$$@"

# Here $1 is an entry and $2 its kind.
xtc_common_words = $(foreach command,$(xtc_commands_$2),$(command) $(XTC.$(command)))
xtc_own_words = $(foreach command,$(xtc_commands_$2),$($1.$(command)))
xtc_entry_stamps = $(xtc_stamp.$1) $(xtc_kind_stamps.$2) \
	$(if $(strip $(xtc_own_words)),$(call xtc_stamps,$(xtc_own_words)))

# $(call xtc_stamp_list,ENTRIES,KIND) sets those variables. A shell for each entry would be slow,
# and one for all might be given too long a line.
xtc_stamp_list = \
	$(eval xtc_kind_stamps.$2 := $$(call xtc_stamps,$$(xtc_common_words))) \
	$(call xtc_stamp_entries,$1)
xtc_stamp_entries = $(if $1, \
	$(foreach stamp,$(call xtc_stamps,$(wordlist 1,500,$1)), \
		$(eval xtc_stamp.$(firstword $(subst :, ,$(stamp))) := $$(stamp))) \
	$(call xtc_stamp_entries,$(wordlist 501,$(words $1),$1)))

# The settings file changes when the shell line, a tool or the environment of a run does.
xtc_settings = $(call xtc_run_$2,$1,$(@D)) | $($1.needs) | $(XML_CATALOG_FILES) | \
	$(TORACLE_STORE) | $(xtc_entry_stamps)
xtc_equal = $(and $(findstring $1,$2),$(findstring $2,$1))
xtc_record = $(if $(call xtc_equal,$1,$(file <$@)),, \
	mkdir -p $(@D) && rm -f $(@D)/report && printf %s $(xtc_quote) >$@)

# What stands in for a report that was not written: the end of the log, as trouble.
xtc_trouble = \
	echo '<xtc-report version="1"><trouble>'; \
	{ echo "$1 did not run:"; tail -n 20 $(@D)/log; } | tr -d '\000-\010\013-\037' | \
		{ iconv -c -f UTF-8 -t UTF-8 || true; } | sed 's/&/\&amp;/g; s/</\&lt;/g; s/>/\&gt;/g'; \
	echo '</trouble></xtc-report>'

# This succeeds whatever the tests do. After trouble the settings go, and so it runs again next
# time. All files get the time of the start, so that an edit during the run counts as a change.
xtc_run = \
	$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,echo '  TEST  $1';) \
	find $(@D) -mindepth 1 ! -name settings -delete && touch $(@D)/started || exit; \
	status=0; \
	( $(call xtc_run_$2,$1,$(@D)) ) </dev/null >$@.new 2>$(@D)/log || status=$$?; \
	cat $(@D)/log >&2; \
	[ $$status -eq 0 ] || rm $(@D)/settings || exit; \
	[ $$status -eq 0 ] || { [ $$status -eq 2 ] && [ -s $@.new ]; } || { $(xtc_trouble); } >$@.new; \
	touch -r $(@D)/started $(@D)/* && mv $@.new $@

# $(call xtc_folder,ENTRY,KIND)
xtc_folder = $(XTC_DIR)/runs/$2.$(subst /,+,$(subst +,++,$1))

# $1 is the entry, $2 its kind and $3 its folder. An entry that is missing is trouble, no stop.
define xtc_rules
xtc-stamps: $(if $(filter ORACLES,$2),,$1) $($1.needs)

$3/settings: xtc-stamps
	@$$(call xtc_record,$$(call xtc_settings,$1,$2))

$3/report: $3/settings $($1.needs) $(if $($1.needs),,$(if $(filter $(xtc_blind_kinds),$2),xtc-start))
	@$$(call xtc_run,$1,$2)

$(if $(filter ORACLES,$2),,$1:)
endef

# $(call xtc_each,FUNCTION) calls it with each entry, its kind and its folder.
xtc_each = $(foreach xtc_kind,$(xtc_kinds),$(foreach xtc_entry,$(sort $(XTC_$(xtc_kind))),\
	$(call $1,$(xtc_entry),$(xtc_kind),$(call xtc_folder,$(xtc_entry),$(xtc_kind)))))
xtc_define = $(eval $(xtc_rules))
xtc_third = $3
xtc_prerequisites = $3 $($1.needs)

xtc_folders := $(strip $(call xtc_each,xtc_third))
xtc_as_included := $(strip $(call xtc_each,xtc_prerequisites))
xtc_report := $(XTC_DIR)/report.xml
xtc_used_kinds := $(foreach kind,$(xtc_kinds),$(if $(strip $(XTC_$(kind))),$(kind)))

# For the shell, as the names of thousands would not fit on its line. xtc-start removes all others.
xtc_reports := $(foreach kind,$(xtc_used_kinds),$(XTC_DIR)/runs/$(kind).*/report)

$(call xtc_each,xtc_define)

# The empty recipe spares Make the search for a way to build them.
xtc_depfiles := $(wildcard $(xtc_folders:=/report.d) $(xtc_folders:=/report.gen))
$(xtc_depfiles): ;
include $(xtc_depfiles)

.PHONY: check report bundle xtc-check xtc-report xtc-bundle xtc-baseline xtc-clean
.PHONY: xtc-start xtc-stamps xtc-results

check: xtc-check
report: xtc-report
bundle: xtc-bundle

# Results that may be green go first, in case Make stops before it has made new ones.
xtc-start:
	$(if $(xtc_folders),,$(error no tests are listed before xtc.mk is included))
	$(if $(subst $(xtc_as_included),,$(strip $(call xtc_each,xtc_prerequisites))),\
		$(error set the lists and ENTRY.needs before xtc.mk is included))
	@rm -f $(xtc_report) $(XTC_HTML) $(XTC_JUNIT) $(XTC_BUNDLE)
	@rm -rf $(foreach folder,$(filter-out $(xtc_folders),$(wildcard $(XTC_DIR)/runs/*)),$(call xtc_quote,$(folder)))

# After all that the entries need has been built.
xtc-stamps: xtc-start
	$(foreach kind,$(xtc_used_kinds),$(call xtc_stamp_list,$(XTC_$(kind)),$(kind)))

# A reader in trouble has still written its file, and the goal then judges the report. The
# locale would change the order of the reports.
xtc_write = LC_ALL=C; mkdir -p $(dir $2) && { $1 --exit-zero -q -o $2 $(XTC.$1) $3 || [ -s $2 ]; }

xtc_bundle = $(call xtc_write,tbundle,$(XTC_BUNDLE),$(xtc_report)) && tbundle --verify $(XTC_BUNDLE)
xtc_has_bundle := $(filter bundle xtc-bundle,$(MAKECMDGOALS))$(wildcard $(XTC_BUNDLE))

# Every file is written before any goal can fail.
xtc-results: xtc-start $(xtc_folders:=/report)
	@$(call xtc_write,$(if $(XTC_BASELINE),xtc-regress,xtc-merge),$(xtc_report),$(XTC_BASELINE) $(xtc_reports))
	@$(call xtc_write,xtc-html,$(XTC_HTML),$(xtc_report))
	@$(call xtc_write,xtc-junit,$(XTC_JUNIT),$(xtc_report))
	@$(if $(xtc_has_bundle),$(xtc_bundle))

xtc-check: xtc-results
	@xtc-text $(XTC.xtc-text) $(xtc_report)

xtc-report: xtc-results
	@echo 'The report is in $(XTC_HTML)'
	@xtc-text --exit-zero -o /dev/null $(xtc_report)

xtc-bundle: xtc-results
	@$(if $(xtc_has_bundle),,$(xtc_bundle))
	@echo 'The bundle is in $(XTC_BUNDLE)'
	@xtc-text --exit-zero -o /dev/null $(xtc_report)

xtc-baseline: xtc-start $(xtc_folders:=/report)
	$(if $(XTC_BASELINE),,$(error XTC_BASELINE names no file))
	@xtc-regress --update -o /dev/null $(XTC.xtc-regress) $(XTC_BASELINE) $(xtc_reports)

xtc-clean:
	rm -rf $(XTC_DIR)/runs $(xtc_report) $(XTC_HTML) $(XTC_JUNIT) $(XTC_BUNDLE)
