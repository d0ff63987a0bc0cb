#!/usr/bin/env bash
# share/xtc.mk, and the hand-written rule of the guide.
. "$(dirname "$0")/lib.sh"

# makefile <LISTS
makefile() {
    { cat && echo "include $ROOT/share/xtc.mk"; } >Makefile
}

# builds STATUS 'ENTRIES THAT RUN' [ARGUMENT]...
builds() {
    exits "$1" make "${@:3}"
    sed -n 's/^  TEST  //p' stdout | sort | xargs >ran
    echo "$2" | same ran
}

# edit FILE SED-SCRIPT: the pause outlasts a tick of the file system's clock.
edit() {
    sleep 0.02
    sed -i "$2" "$1"
}

# stylesheet FILE CONTENT
stylesheet() {
    echo "<xsl:stylesheet version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'>
        $2</xsl:stylesheet>" >"$1"
}

# suite NAME XPATH: NAME.xspec expects NAME.xsl, which evaluates XPATH, to give 1.
suite() {
    stylesheet "$1.xsl" "<xsl:template name='t'><xsl:sequence select='$2'/></xsl:template>"
    echo "<x:description xmlns:x='http://www.jenitennison.com/xslt/xspec' stylesheet='${1##*/}.xsl'>
        <x:scenario label='s'><x:call template='t'/><x:expect label='e' select='1'/></x:scenario>
        </x:description>" >"$1.xspec"
}

# suites: a.xspec and b.xspec, which pass.
suites() {
    suite a 1
    suite b 1
    makefile <<'LISTS'
XTC_SUITES = $(wildcard *.xspec)
LISTS
}

check 'suites run once, and check is the default goal' <<'END'
suites
builds 0 'a.xspec b.xspec'
contains stdout '2 passed'
builds 0 '' check
contains stdout '2 passed'
builds 0 'a.xspec b.xspec' -B check
END

check 'a suite runs again when anything that it read changes' <<'END'
mkdir 'a project #1' && cd 'a project #1'
suites
mkdir docs
echo '<n>1</n>' | tee 'n 1%.xml' >docs/first.xml
printf 1 >text
stylesheet part.xsl '<xsl:variable name="v" select="1"/>'
suite a '$v * doc("n%201%25.xml") * number(unparsed-text("text")) * count(collection("docs"))'
edit a.xsl 's|<xsl:template|<xsl:import href="part.xsl"/>&|'
edit b.xspec 's|<x:scenario|<x:import href="more.xml"/>&|'
echo '<description xmlns="http://www.jenitennison.com/xslt/xspec"/>' >more.xml
builds 0 'a.xspec b.xspec' check
for file in a.xspec a.xsl part.xsl 'n 1%.xml' text docs/first.xml; do
    edit "$file" ''
    builds 0 a.xspec check
done
edit more.xml ''
builds 0 b.xspec check
sleep 0.02
cp docs/first.xml docs/second.xml
builds 2 a.xspec check
rm docs/second.xml
builds 0 a.xspec check
rm part.xsl
builds 2 a.xspec check
contains stdout part.xsl
END

check 'a suite runs again when its options or a tool change, even to an older one' <<'END'
suites
mkdir tools
printf '#!/bin/sh\nexec "%s" "$@"\n' "$BUILD/bin/xsl-run" >tools/xsl-run
chmod +x tools/xsl-run
builds 0 'a.xspec b.xspec' check
builds 0 a.xspec check a.xspec.xsl-run="-p 'x=a b'"
builds 0 '' check a.xspec.xsl-run="-p 'x=a b'"
builds 0 a.xspec check
echo 'XTC.xsl-run = --timeout 9' >>Makefile
builds 0 'a.xspec b.xspec' check
PATH=$PWD/tools:$PATH
builds 0 'a.xspec b.xspec' check
touch -d 2001-01-01 tools/xsl-run
builds 0 'a.xspec b.xspec' check
builds 0 '' check
END

check 'so does one that Make has built anew, or with a PATH that the Makefile sets' <<'END'
suite source 1
mkdir tools
printf '#!/bin/sh\nexec "%s" "$@"\n' "$BUILD/bin/xsl-run" >tools/xsl-run
chmod +x tools/xsl-run
makefile <<'LISTS'
export PATH := $(CURDIR)/tools:$(PATH)
XTC_SUITES = copy.xspec
copy.xspec: source.xspec
	cp -p $< $@
LISTS
touch -d 2001-01-01 source.xspec
builds 0 copy.xspec check
builds 0 '' check
touch -d 2002-01-01 source.xspec
builds 0 copy.xspec check
builds 0 '' check
touch -d 2001-01-01 tools/xsl-run
builds 0 copy.xspec check
END

check 'the report of a removed suite is dropped' <<'END'
suites
suite c 2
builds 2 'a.xspec b.xspec c.xspec' check
rm c.xspec c.xsl
builds 0 '' check
lacks build/xtc/report.html c.xspec
test "$(grep -rl c.xspec build)" = ''
END

check 'strict settings for the shell and for Make change nothing' <<'END'
suites
suite c 2
makefile <<'LISTS'
SHELL = bash
.SHELLFLAGS = -eu -o pipefail -c
.ONESHELL:
.SECONDEXPANSION:
MAKEFLAGS += --no-builtin-rules
XTC_SUITES = a.xspec c.xspec gone.xspec
XTC.xsl-run = --timeout 9
LISTS
builds 2 'a.xspec c.xspec gone.xspec' bundle
builds 2 gone.xspec check
contains stdout '1 passed, 1 failed'
tbundle --verify build/xtc/results.tar.zst
END

check 'a change is seen in a file of any name' <<'END'
for name in 'a;b' 'a:b' 'a=b' 'a$b' 'a\b' 'a(b)' 'a*' 'a|b' '~' 'é b '; do
    suites
    suite a "number(unparsed-text(\"$(xpath-run -n -p "n=$name" 'encode-for-uri($n)')\"))"
    printf 1 >"./$name"
    exits 0 make check
    edit "./$name" s/1/2/
    exits 2 make check
    contains stdout '1 failed'
done
END

for special in '' .DELETE_ON_ERROR:; do
    check "a failed suite stays failed and blocks no file, ${special:-by default}" <<'END'
suites
echo "$special" >>Makefile
builds 0 'a.xspec b.xspec' bundle
edit a.xsl "s/select='1'/select='2'/"
builds 2 a.xspec check
builds 2 '' check
contains stdout '1 failed'
for file in report.xml results.tar.zst; do
    exits 1 xtc-text "build/xtc/$file"
done
rm build/xtc/*.*
builds 2 '' check report bundle
contains build/xtc/report.html '1 failed'
contains build/xtc/junit.xml '<failure'
tbundle --verify build/xtc/results.tar.zst
builds 0 '' report bundle
contains stderr '1 failed'
END

    check "a broken suite is trouble in every goal, and runs again, ${special:-by default}" <<'END'
suites
echo "$special" >>Makefile
builds 0 'a.xspec b.xspec' check
edit a.xspec 's/x:call/x:cal/'
for goal in check report bundle; do
    builds 2 a.xspec "$goal"
    contains build/xtc/report.html x:cal
    contains build/xtc/report.html b.xspec
done
exits 2 xtc-text build/xtc/results.tar.zst
suite a '1 +'
builds 2 a.xspec check
contains build/xtc/report.html XPST0003
suite a 1
builds 0 a.xspec check
END

    check "the hand-written rule is right twice in a row, ${special:-by default}" <<'END'
cp -r "$ROOT/share/examples/recipes/." .
echo "$special" >>Makefile
exits 0 make check
exits 0 make check
lacks stdout --depfile
edit pancakes.xml s/300/301/
for _ in 1 2; do
    exits 2 make check
    contains stdout '1 failed'
done
lacks stdout --depfile
edit pancakes.xml s/301/300/
exits 0 make check
for file in scale.xsl scale.xtc; do
    cp "$file" whole
    edit "$file" '$d'
    exits 2 make check
    exits 2 make check
    sleep 0.02
    cp whole "$file"
    exits 0 make check
done
END
done

check 'many suites give the same report under -j' <<'END'
mkdir one two
for n in 1 2 3 4 5 6; do
    suite "one/$n" "$n"
    suite "two/$n" 1
done
makefile <<<'XTC_SUITES = $(wildcard */*.xspec)'
exits 2 make check
xtc-tap -q --exit-zero build/xtc/report.xml >serial
make xtc-clean
test "$(find build -type f)" = ''
builds 2 "$(echo ./*/*.xspec | sed 's|\./||g')" -j8 check report bundle
contains stdout '12 tests: 7 passed, 5 failed'
xtc-tap -q --exit-zero build/xtc/results.tar.zst | same serial
END

check 'an edit during a run is not missed' <<'END'
echo 1 >reference
echo 1 >input
echo 'cat input; sleep 0.02; echo 2 >input; sleep 0.02' >program
makefile <<'LISTS'
XTC_REFERENCES = reference
reference.numcmp = -- sh -c '. ./program'
reference.needs = input
LISTS
builds 0 reference check
builds 2 reference check
END

check 'no green file survives a build that stops, and a killed runner is trouble' <<'END'
printf '#!/bin/sh\necho 1..1; echo ok 1\n' >source
makefile <<'LISTS'
XTC_PROGRAMS = program
program: source
	sh -n source && install source $@
LISTS
builds 0 program bundle
mkdir tools
printf '#!/bin/sh\necho "<a>&" >&2; kill -9 $$\n' >tools/xtc-import
chmod +x tools/xtc-import
PATH=$PWD/tools:$PATH builds 2 program check
contains stdout 'program did not run'
contains stdout '<a>&'
builds 0 program check
edit source 's/^echo/(/'
builds 2 '' -j2 check
test "$(find build/xtc -maxdepth 1 -type f)" = ''
END

check 'lists that are empty or come too late, and a missing entry, are not green' <<'END'
suites
echo 'XTC_PROGRAMS = late' >>Makefile
builds 2 '' check
contains stderr 'before xtc.mk is included'
makefile </dev/null
builds 2 '' check
contains stderr 'no tests are listed'
makefile <<<'XTC_SUITES = a.xspec gone.xspec'
builds 2 'a.xspec gone.xspec' check
contains build/xtc/report.html 'gone.xspec did not run'
END

check 'generated instances follow the schemas, and documents that workers read' <<'END'
cp "$ROOT"/share/examples/mapping/*.xs[dl] .
mv order.xsd part.xsd
echo '<schema xmlns="http://www.w3.org/2001/XMLSchema"><include schemaLocation="part.xsd"/></schema>' >order.xsd
echo '<zero>0</zero>' >zero.xml
makefile <<'LISTS'
XTC_MAPPINGS = order2invoice.xsl
order2invoice.xsl.xsd-gen = order.xsd
order2invoice.xsl.xsl-check = --schema invoice.xsd
LISTS
builds 2 order2invoice.xsl check
rerun=$(xpath-run '(//rerun)[1]/text()' build/xtc/report.xml)
exits 1 sh -c "$rerun"
builds 2 '' check
edit order2invoice.xsl "s/- discount/- (discount, document('zero.xml'))[1]/"
builds 0 order2invoice.xsl check
builds 0 '' check
for file in part.xsd invoice.xsd zero.xml; do
    edit "$file" ''
    builds 0 order2invoice.xsl check
done
END

check 'mutants and coverage follow the suites, and documents that they read' <<'END'
suite a 'number(doc("n.xml")) * 1'
echo '<n>1</n>' >n.xml
makefile <<'LISTS'
XTC_SUITES = a.xspec
XTC.xsl-run = --coverage
XTC.xtc-text = --fail-under 100
XTC_MUTATIONS = a.xsl
a.xsl.xsl-mutate = $(XTC_SUITES)
XTC_BASELINE = survivors.xml
LISTS
builds 0 'a.xsl a.xspec' xtc-baseline
contains survivors.xml a.xsl
builds 0 '' check
edit n.xml ''
builds 0 'a.xsl a.xspec' check
edit a.xsl 's|<xsl:template|<xsl:template name="unused"><a/></xsl:template>\n&|'
builds 0 'a.xsl a.xspec' xtc-baseline
builds 2 '' check
builds 0 '' check XTC.xtc-text=
END

check 'a corpus runs for each adapter, under a baseline' <<'END'
mkdir tests
echo '<tests><testcase><input><file filter="*.txt"/></input><output type="positive"/></testcase></tests>' >tests/tests.xml
echo yes >tests/a.txt
for word in yes no; do
    echo "<testConfig tool='$word'><command>grep $word {file}</command></testConfig>" >$word.xml
done
makefile <<'LISTS'
XTC_ADAPTERS = yes.xml no.xml
XTC.tspec-run = tests
XTC_BASELINE = known.xml
LISTS
builds 2 'no.xml yes.xml' check
builds 0 '' xtc-baseline
builds 0 '' check
sleep 0.02
echo no >tests/b.txt
builds 2 'no.xml yes.xml' check
END

check 'programs run each time, unless their needs are stated' <<'END'
mkdir references outputs
echo 1.0 | tee reference references/x outputs/x >output
echo 'relative 0.1' >rules
toracle init
makefile <<'LISTS'
XTC_REFERENCES = reference references
reference.numcmp = --rules=rules -- cat output
references.numcmp = outputs
references.needs = Makefile
XTC_ORACLES = wave
wave.toracle = -- cat output
wave.needs = output
LISTS
builds 2 'reference references wave' check
toracle put wave output
builds 0 'reference wave' check
builds 0 reference check
edit output s/1.0/1.01/
edit outputs/x ''
builds 2 'reference references wave' check
contains stdout '1 failed'
builds 2 reference check
toracle accept wave
builds 0 'reference wave' check
END

check 'drivers in C follow their headers, and one that does not compile is trouble' <<'END'
cp -r "$ROOT/share/examples/tg/c" .
makefile <<'LISTS'
XTC_SCRIPTS = c/ring.ts
c/ring.ts.tg-gen = --lang c
c/ring.ts.cc = c/ring.c
c/ring.ts.needs = c/ring.c
LISTS
builds 0 c/ring.ts check
builds 0 '' check
edit c/ring.h 's/^int ring_pop/innt ring_pop/'
builds 2 c/ring.ts report
contains build/xtc/report.html innt
END

check 'drivers in Ada are built side by side' <<'END'
needs gnatmake
cp -r "$ROOT/share/examples/tg/ada" .
sed s/1_944/1_945/ ada/roman.ts >ada/wrong.ts
makefile <<<'XTC_SCRIPTS = $(wildcard ada/*.ts)'
builds 2 'ada/roman.ts ada/wrong.ts' -j2 check
contains stdout '8 tests: 7 passed, 1 failed'
contains stdout ada/wrong.ts:
END

check 'the example project works with an installed xtc, and each of its tests can fail' <<'END'
make -s -C "$ROOT" -o all BUILD="$BUILD" SHARED="${SHARED-}" install PREFIX="$PWD/prefix"
cp -r prefix/share/xtc/examples/shop 'my shop'
PATH=$PWD/prefix/bin:${PATH#"$BUILD/bin:"}
export GNUMAKEFLAGS="-j4 -I $PWD/prefix/include"
cd 'my shop'
builds 0 'invoice.xsl one-year test/invoice.xspec test/loan.ts test/schedule.xml' check bundle
tbundle --verify build/xtc/results.tar.zst
xpath-run '//run/@runner' build/xtc/report.xml | sort | xargs >runners
same runners <<<'toracle tspec-run xsl-check xsl-run xtc-import'
tar -xOf build/xtc/results.tar.zst index.html | cmp - build/xtc/report.html
builds 0 '' check
edit invoice.xsl 's/xs:integer((@count, 1)\[1\])/@count/'
builds 2 'invoice.xsl test/invoice.xspec' check
edit loan.c 's/return amount/return 1 + amount/'
builds 2 'one-year test/loan.ts test/schedule.xml' check
test "$(xpath-run "count(//run[.//test/@status = 'fail'])" build/xtc/report.xml)" = 5
END

finish
