#!/usr/bin/env bash
# xtc-text, xtc-tap and xtc-junit.
. "$(dirname "$0")/lib.sh"
. "$ROOT/t/report/lib.sh"

# difference EXPECTED ACTUAL [ATTRIBUTES]: the lines of the diff, in the file `lines`.
difference() {
    report "<test status='fail'><expected ${3-}>${1//</\&lt;}</expected><actual ${3-}>${2//</\&lt;}</actual></test>" |
        exits 1 xtc-text
    grep '^  [-+|.]' stdout >lines
}

check 'text shows a failure with all its parts, and the verdict last' <<'END'
exits 1 xtc-text "$SAMPLE"
head -n 14 stdout >actual
same actual <<'TEXT'
FAIL  An order with two items > adds the tax
  at tests/invoice.xspec:16
  | /invoice/total[1]/text(): expected "59.50", but it is "59.5"
  diff: - expected, + actual
  | <invoice currency="EUR" id="17">
  -   <buyer>Example Works</buyer>
  +   <buyer>Example Works·</buyer>
  |   <line sku="A-1">20.00</line>
  |   <tax rate="19">9.50</tax>
  -   <total>59.50</total>
  +   <total>59.5</total>
  | </invoice>
  output (xsl:message): rate for DE: 19
  rerun: xtc-gen tests/invoice.xspec | xsl-run --only '*adds the tax' | xtc-text
TEXT
tail -n 1 stdout | grep '^FAILED 9 tests: 2 passed, 3 failed, 1 error, '
lacks stdout 'has a line for each'
exits 1 xtc-text -v "$SAMPLE"
contains stdout 'pass  An order with two items > has a line for each'
END

check 'text -q only judges' <<'END'
exits 1 xtc-text -q "$SAMPLE"
test ! -s stdout -a ! -s stderr
END

check 'text has colour on a terminal, unless NO_COLOR' <<'END'
needs script
TERM=xterm NO_COLOR='' exits 1 script -qec "xtc-text '$SAMPLE'" /dev/null
contains stdout $'\e[7m·\e[27m'
TERM=xterm NO_COLOR=1 exits 1 script -qec "xtc-text '$SAMPLE'" /dev/null
lacks stdout $'\e'
exits 2 script -qec xtc-text /dev/null
contains stdout usage:
END

check 'a diff shows the white space that differs' <<'END'
difference $'a b\nc d\ne&#13;\nf\n' $'a\tb\nc&#160;d\ne\nf'
same lines <<'TEXT'
  - a·b
  - c·d
  - e␍
  - f↵
  + a→b
  + c‹U+00A0›d
  + e
  + f
TEXT
END

check 'a diff leaves out what is far from a change' <<'END'
difference "$(seq 30)" "$(seq 30 | sed 15d)"
same lines <<'TEXT'
  ... 11 equal lines
  | 12
  | 13
  | 14
  - 15
  | 16
  | 17
  | 18
  ... 12 equal lines
TEXT
difference "$(seq -s , 5000)" "$(seq -s , 5000 | sed s/,2500,/,x,/)"
contains lines ',2499,x,2501,'
test "$(wc -c <lines)" -lt 600
END

check 'XML is compared as a tree, and as text when it is not well-formed' <<'END'
difference '<a y="2" x="1"><b></b><c/></a>' $'<a x=\'1\' y="2"><b/>\n <c xmlns="u"/></a>' 'format="xml"'
same lines <<'TEXT'
  | <a x="1" y="2">
  -   <b/>
  -   <c/>
  +   <b/>↵·
  +   <c xmlns="u"/>
  | </a>
TEXT
difference '<a><b/></a>' '<a><b>' 'format="xml"'
printf '  - <a><b/></a>\n  + <a><b>\n' | same lines
END

check 'a namespace shows where a name uses it, or when nothing else differs' <<'END'
difference '<a xmlns:p="u" xmlns:q="v"><p:b/><p:b/></a>' '<a><p:b xmlns:p="u"/><p:b xmlns:p="w"/></a>' 'format="xml"'
printf '  %s\n' '| <a>' '|   <p:b xmlns:p="u"/>' '-   <p:b xmlns:p="u"/>' '+   <p:b xmlns:p="w"/>' '| </a>' | same lines
contains stdout 'FAIL  test 1'
difference '<a xmlns:p="u"/>' '<a/>' 'format="xml"'
printf '  %s\n' '- <a xmlns:p="u"/>' '+ <a/>' | same lines
END

check 'GitHub gets one annotation for a failure, and no command from a test' <<'END'
exits 1 xtc-text --github "$SAMPLE"
contains stdout '::error file=tests/invoice.xspec,line=24,title=An empty order > has no average::invoice.xsl:41:17: error FOAR0001'
hostile | exits 1 xtc-text --github
test "$(grep -c '^[[:space:]]*::' stdout)" -eq 1
grep -E '^::error file=[^:,]*,line=1,title=[^:,]*::' stdout
lacks stdout '##['
lacks stdout $'\r'
lacks stdout $'\xc2\x9b'
END

check 'TAP has a line for each test' <<'END'
report "$(tests pass skip xfail xpass fail error)" | exits 1 xtc-tap
grep -v '^[ #]' stdout >actual
same actual <<'TAP'
TAP version 13
ok 1 - t1
ok 2 - t2 # SKIP
not ok 3 - t3 # TODO
not ok 4 - t4
not ok 5 - t5
not ok 6 - t6
1..6
TAP
END

check 'prove comes to our verdict from the TAP alone' <<'END'
needs prove
proves() { xtc-tap -q -o r.tap || true; exits "$1" prove --exec cat r.tap; lacks stdout 'Parse errors'; }
report "$(tests pass skip xfail)" | proves 0
report "$(tests xpass)" | proves 1
report "$(tests pass)" '' 'focused="true"' | proves 1
proves 1 <"$SAMPLE"
contains stdout 'Tests: 9 Failed: 5'
hostile | proves 1
contains stdout 'Tests: 1 Failed: 1'
report "$(tests pass)" | head -c -9 | exits 2 xtc-tap -o r.tap
exits 255 prove --exec cat r.tap
END

junit() {
    xmllint --xpath "$1" stdout
}

check 'JUnit is flat, and its counts are true' <<'END'
exits 1 xtc-junit "$SAMPLE"
test "$(junit 'concat(/*/@tests, /*/@failures, /*/@errors)')" = 941
test "$(junit 'count(/testsuites/testsuite/testcase)')" = 9
test "$(junit 'count(//testsuite[@tests != count(*) or @failures != count(*/failure) or
    @errors != count(*/error) or @skipped != count(*/skipped)])')" = 0
junit 'string(//testcase[@line = 16][@classname = "tests.invoice_xspec"]/failure)' >body
contains body '+   <total>59.5</total>'
END

check 'JUnit names are unique, and trouble is an error' <<'END'
report "$(tests pass)$(tests pass)<test id='s::x' title='t1' status='pass'/>" >r.xml
exits 2 xtc-junit r.xml missing.xml
junit '//testcase/@name' | xargs >names
echo 'name=t1 name=t1 [t1~2] name=t1 [x] name=trouble 1' | same names
test "$(junit 'concat(/*/@errors, count(//error))')" = 11
END

check 'JUnit stays well-formed whatever a test says' <<'END'
hostile | exits 1 xtc-junit
test "$(junit 'count(//*)')" = 5
END

check 'text, TAP, JUnit and merging take flat memory' <<'END'
[ -z "${SANITIZE-}" ] || skip 'the sanitizers hold memory back'
env time -f %M true 2>/dev/null || skip 'GNU time is not installed'
many() { report "$(seq "$1" | sed "s|.*|<group id='g&'><test id='&' status='fail'><message>&</message></test></group>|")"; }
many 1000 >small.xml
many 50000 >large.xml
for reader in xtc-text xtc-tap xtc-junit xtc-merge; do
    exits 0 env time -f %M -o small "$reader" --exit-zero small.xml
    exits 0 env time -f %M -o large "$reader" --exit-zero large.xml
    test "$(cat large)" -lt $(($(cat small) + 1500))
done
END

finish
