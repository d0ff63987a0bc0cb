# Settings (CC, CFLAGS, PREFIX, ...) go on the command line or into config.mak.
-include config.mak

VERSION = 0.1.0
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
BUILD ?= build$(if $(SANITIZE),/sanitize)
CORPUS ?= ../shared/corpus
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib

LINKED_PACKAGES = libexslt libxslt libxml-2.0 libarchive libpcre2-8 libutf8proc gmp nettle bdw-gc yaml-0.1
HEADER_PACKAGES = icu-i18n libxxhash
PACKAGES = $(LINKED_PACKAGES) $(HEADER_PACKAGES)

# Asked once, and only when a recipe needs them: `make deps` may have to install them first.
PACKAGE_CFLAGS = $(eval PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,\
	$(shell $(PKG_CONFIG) --cflags $(PACKAGES))))$(PACKAGE_CFLAGS)
PACKAGE_LIBS = $(eval PACKAGE_LIBS := $(shell $(PKG_CONFIG) --libs $(LINKED_PACKAGES)))$(PACKAGE_LIBS)

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings \
	-Wformat=2 -Wno-format-nonliteral -Wvla -Wno-missing-field-initializers
SANITIZERS = $(if $(SANITIZE),-fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all)
SOURCE_FLAGS = -std=c11 -D_GNU_SOURCE -DXTC_VERSION='"$(VERSION)"' -Ilib -I$(BUILD)/embed \
	$(PACKAGE_CFLAGS) $(CPPFLAGS) $(WARNINGS)
COMPILE = $(CC) $(SOURCE_FLAGS) $(CFLAGS) $(SANITIZERS) $(if $(SHARED),-fPIC -fno-semantic-interposition) -pthread
LINK = $(CC) $(CFLAGS) $(SANITIZERS) -pthread $(LDFLAGS) -Wl,--as-needed
# Libraries from outside the system, such as conda's, are found there at run time too. Where GNU
# libiconv is among them, its header hides the C library's.
OTHER_FOLDERS = $(patsubst -L%,%,$(filter -L%,$(PACKAGE_LIBS)))
OTHER_LIBS = $(OTHER_FOLDERS:%=-Xlinker -rpath=%) $(if $(wildcard $(OTHER_FOLDERS:=/libiconv.so)),-liconv)
LIBS = $(PACKAGE_LIBS) $(OTHER_LIBS) -ldl -lm $(LDLIBS)

objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(1)))
LIBRARY = $(BUILD)/$(if $(SHARED),lib/libxtc.so,libxtc.a)
LIBRARY_OBJECTS = $(call objects_of,lib/*/*.c lib/*/*/*.c)
COMMANDS = $(patsubst cmd/%.c,$(BUILD)/bin/%,$(wildcard cmd/*.c))
UNIT_TESTS = $(patsubst t/unit/%.c,$(BUILD)/t/unit/%,$(wildcard t/unit/*.c))
# Compiled into the commands: `#include "html/x.css.inc"` gives the bytes of share/html/x.css.
EMBEDDED = $(patsubst share/%,$(BUILD)/embed/%.inc,$(wildcard share/html/* share/runtime/*))

ifndef V
.SILENT:
endif
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all deps libraries demo check conformance bench fuzz lint install uninstall dist deb clean FORCE

all: $(COMMANDS)

deps:
	contrib/install-deps

# When `deps` is among the goals, everything that needs a package waits for it.
libraries: $(filter deps,$(MAKECMDGOALS))
	$(PKG_CONFIG) --print-errors --short-errors --exists $(PACKAGES) || \
		{ echo "A library is missing: run 'make deps'." >&2; exit 2; }

# Rewrites the target only when the text changes, so that its dependants rebuild only then.
record = mkdir -p $(@D); echo '$(subst ','\'',$(1))' >$@.new; cmp -s $@.new $@ || cp $@.new $@; rm $@.new

$(BUILD)/flags: FORCE | libraries
	$(call record,$(COMPILE) $(LINK) $(LIBS) $(RUN_PATH))

$(BUILD)/members: FORCE
	$(call record,$(LIBRARY_OBJECTS))

$(BUILD)/embed/%.inc: share/%
	mkdir -p $(@D)
	od -An -v -tx1 $< | sed "s/ \(..\)/'\\\\x\1',/g" >$@

$(BUILD)/obj/%.o: %.c $(BUILD)/flags | $(EMBEDDED)
	echo "  CC    $<"
	mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/libxtc.a: $(LIBRARY_OBJECTS) $(BUILD)/members
	rm -f $@
	$(AR) qcs $@ $(LIBRARY_OBJECTS)

$(BUILD)/lib/libxtc.so: $(LIBRARY_OBJECTS) $(BUILD)/members
	echo "  LINK  $@"
	mkdir -p $(@D)
	$(LINK) -shared -Wl,-soname,libxtc.so,-Bsymbolic-functions -o $@ $(LIBRARY_OBJECTS) $(LIBS)

# A program finds libxtc.so from its own folder, whether built or installed.
OTHER_LIBDIR = $(if $(subst $(PREFIX)/lib,,$(LIBDIR)),:$(LIBDIR))
RUN_PATH = $(if $(SHARED),-Xlinker '-rpath=$$ORIGIN/$(if $(findstring /t/unit/,$@),../)../lib$(OTHER_LIBDIR)')

define link
echo "  LINK  $@"
mkdir -p $(@D)
$(LINK) $(RUN_PATH) -o $@ $^ $(LIBS)
endef

$(BUILD)/bin/%: $(BUILD)/obj/cmd/%.o $(LIBRARY)
	$(link)

$(BUILD)/t/unit/%: $(BUILD)/obj/t/unit/%.o $(BUILD)/obj/t/tap.o $(LIBRARY)
	$(link)

$(BUILD)/t/w3c-run: $(call objects_of,t/w3c/*.c) $(LIBRARY)
	$(link)

demo: all
	$(BUILD)/bin/xtc-gen <share/examples/recipes/scale.xtc | \
		$(BUILD)/bin/xsl-run -v share/examples/recipes/scale.xsl | \
		$(BUILD)/bin/xtc-html -o $(BUILD)/demo.html
	echo "The report is in $(abspath $(BUILD)/demo.html)"

check: all $(UNIT_TESTS) $(BUILD)/t/w3c-run
	BUILD=$(BUILD) SANITIZE=$(SANITIZE) SHARED=$(SHARED) t/run $(UNIT_TESTS) $(filter-out t/lib.sh,$(wildcard t/*.sh))

# `make bench BENCHMARKS=t/bench/numcmp.sh` runs only that one.
BENCHMARKS = $(filter-out t/bench/lib.sh,$(wildcard t/bench/*.sh))

bench: all
	status=0; for script in $(BENCHMARKS); do \
		echo "== $$script"; BUILD=$(BUILD) bash $$script || status=1; echo; \
	done; exit $$status

# libFuzzer under the sanitizers: `make fuzz FUZZ_TARGETS=json FUZZ_SECONDS=60`.
FUZZ_TARGETS = $(notdir $(wildcard t/fuzz/seeds/*))
FUZZ_WRAPPED = input_open input_read_file path_list path_make_folders outfile_open memory_exhausted

fuzz:
	$(MAKE) BUILD=build/fuzz CC=clang SANITIZE=1 SHARED= \
		CFLAGS='-O1 -gline-tables-only -fsanitize=fuzzer-no-link' $(FUZZ_TARGETS:%=fuzz-%)

fuzz-%: $(BUILD)/t/fuzz/%
	t/fuzz/run.sh $<

$(BUILD)/t/fuzz/%: $(BUILD)/obj/t/fuzz/%.o $(BUILD)/obj/t/fuzz/fuzz.o $(LIBRARY)
	$(link) -fsanitize=fuzzer $(FUZZ_WRAPPED:%=-Xlinker --wrap=%)

# Both W3C suites, with the compiler's rewrites on and off, against the lists of known failures.
conformance: conformance-qt3tests conformance-xslt30-test

conformance-%: $(BUILD)/t/w3c-run build/w3c/%.unpacked
	$< --known t/w3c/$*.known build/w3c/$*/catalog.xml
	$< --known t/w3c/$*.known --no-rewrite build/w3c/$*/catalog.xml

build/w3c/%.unpacked: $(CORPUS)/%.tar.xz
	rm -rf $(@D)/$*
	mkdir -p $(@D)
	tar -xJf $< -C $(@D)
	touch $@

$(CORPUS)/%.tar.xz:
	echo "$@ is missing: set CORPUS to the folder that holds the W3C suites." >&2
	exit 2

PACKAGING = DESTDIR='$(DESTDIR)' PREFIX='$(PREFIX)' LIBDIR='$(LIBDIR)' BUILD='$(BUILD)' \
	SHARED='$(SHARED)' VERSION=$(VERSION)

install: all
	$(PACKAGING) contrib/package/install.sh install

uninstall:
	$(PACKAGING) contrib/package/install.sh uninstall

dist:
	$(PACKAGING) contrib/package/dist.sh

deb: all
	$(PACKAGING) contrib/package/deb.sh

# `make lint FILES="a.c b.sh"` checks only those.
C_FILES = $(wildcard lib/*/*.[ch] lib/*/*/*.[ch] cmd/*.c t/*.[ch] t/unit/*.c t/w3c/*.[ch] t/fuzz/*.[ch])
SHELL_FILES = $(wildcard t/*.sh t/*/*.sh contrib/*/*.*sh) t/run .ci/run contrib/install-deps
FILES = $(C_FILES) $(SHELL_FILES) $(wildcard man/*.[157] share/html/*.js)

# Naming the embedded files keeps make from passing over the rule for C while they do not exist.
lint: $(EMBEDDED) $(FILES:%=$(BUILD)/lint/%.ok)

$(BUILD)/lint/%.c.ok: %.c .clang-format .clang-tidy | libraries $(EMBEDDED)
	echo "  LINT  $<"
	mkdir -p $(@D)
	clang-format --dry-run -Werror $<
	$(CC) $(SOURCE_FLAGS) -Werror -fsyntax-only -MMD -MP -MT $@ -MF $(@:.ok=.d) $<
	clang-tidy --quiet --checks='clang-diagnostic-*' $< -- $(SOURCE_FLAGS) -fno-caret-diagnostics \
		-Xclang -analyzer-config -Xclang mode=shallow
	touch $@

$(BUILD)/lint/%.h.ok: %.h .clang-format | libraries
	clang-format --dry-run -Werror $<
	mkdir -p $(@D) && touch $@

$(BUILD)/lint/man/%.ok: man/% | libraries
	mandoc -Tlint -Wwarning $<
	mkdir -p $(@D) && touch $@

$(BUILD)/lint/%.js.ok: %.js | libraries
	tsc --noEmit --allowJs --checkJs --strict --noUnusedLocals --target es2020 --typeRoots $(<D) $<
	mkdir -p $(@D) && touch $@

$(BUILD)/lint/%.ok: % | libraries
	shellcheck $<
	mkdir -p $(@D) && touch $@

clean:
	rm -rf $(BUILD)

-include $(wildcard $(foreach part,obj lint,$(addprefix $(BUILD)/$(part)/,*/*.d */*/*.d */*/*/*.d)))
