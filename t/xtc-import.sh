#!/usr/bin/env bash
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"

# results <EXPECTED: the id and status of each test in the report in stdout.
results() {
    xpath-run '//test ! (@id || " " || @status)' stdout >actual
    same actual
}

# holds XPATH: of the report in stdout.
holds() {
    test "$(xpath-run "boolean($1)" stdout)" = true || { cat stdout && false; }
}

check 'each kind of TAP result' <<'END'
printf '%s\r\n' 'TAP version 14' 1..9 'ok 1 - a' 'not ok 2 b' 'ok 3 - c # SKIP no disk' \
    'not ok 4 - d # todo later' 'ok 5 - e # TODO' 'not ok 6 - f # SKIP' 'not ok 7 - g \# TODO' \
    'okay, this is noise' 'not ok 8 - page#todo # todos' 'ok' | exits 1 xtc-import --suite s
printf 's::%s\n' 'a pass' 'b fail' 'c skip' 'd xfail' 'e xpass' 'f fail' 'g # TODO fail' \
    'page#todo # todos fail' '~1 pass' | results
holds '//test[@title = "c"]/message = "no disk" and //test[@title = "d"]/reason = "later"'
xmllint --noout --schema "$ROOT/share/schemas/report.xsd" stdout
END

check 'a broken stream is trouble, and keeps its results' <<'END'
while IFS='|' read -r stream message; do
    printf '%b' "$stream" | exits 2 xtc-import --exit-zero
    contains stderr "$message"
    holds '//trouble and //test'
done <<'CASES'
ok 1\n|no plan
1..2\nok 1\n|<stdin>:1: error: the plan is 1..2, but the number of results is 1
1..1\nok 1\nok 2\n|the number of results is 2
1..99999999999999999999999\nok 1\n|the number of results is 1
1..2\nok 1\nok 1\n|:3: error: test 1 is reported twice
1..2\nok 1\nok 3\n|outside the plan
1..1\nok 1\n1..1\n|a second plan
ok 1\n1..2\nok 2\n|follows the closing plan
1..1\nok 1\nBail out! no database\n|Bail out! no database
1..1\n    1..2\n    ok 1\nok 1\n|:2: error: the plan is 1..2
CASES
exits 2 xtc-import
echo hello | exits 2 xtc-import
contains stderr 'neither TAP nor JUnit XML'
echo '1..0 # SKIP no network' | exits 2 xtc-import
echo '1..0 # SKIP no network' | exits 0 xtc-import --allow-empty
printf '1..2\nok 2\nok 1' | exits 0 xtc-import
END

check 'comments, output and YAML' <<'END'
exits 1 xtc-import <<'TAP'
# suite: sums
1..4
printed early
not ok 1 - commented
# one is not two
not ok 2 - described
  ---
  error: |-
    differs
    ok 7
  expected: "a\tb"
  actual: 'c'
  location: 'sum.js:12:3'
  duration_ms: 1500
  ...
not ok 3 - unclosed
  ---
  status: error
  extra: [
ok 4 - last
TAP
printf 'sums::%s\n' 'commented fail' 'described fail' 'unclosed error' 'last pass' | results
holds '//test[1][message = "one is not two"][contains(output, "printed early")]'
holds '//test[2][@file = "sum.js"][@line = 12][@time = 1.5][actual = "c"][not(output)]'
holds 'contains(//test[3]/output, "extra: [")'
END

check 'subtests are groups, and their failures count' <<'END'
exits 1 xtc-import --suite s <<'TAP'
# Subtest: outer
        not ok 1 - deep
        1..1
    ok 1 - inner
    1..1
ok 1 - outer
    ok 1 - fine
not ok 2 - died
    not ok 1 - known
not ok 3 - later # TODO
1..3
TAP
printf 's::%s\n' 'outer::inner::deep fail' 'died::fine pass' 'died::died fail' 'later::known xfail' |
    results
END

check "a command's status is heeded" <<'END'
exits 0 xtc-import -- sh -c 'echo 1..1; echo ok'
exits 1 xtc-import -- sh -c 'echo 1..1; echo not ok; exit 1'
exits 2 xtc-import -- sh -c 'echo 1..1; echo ok; exit 3'
contains stdout 'exited with status 3, but reported no failed test'
exits 2 xtc-import -- sh -c 'echo 1..1; echo not ok; kill -KILL $$'
echo green >old.xml
exits 2 xtc-import -o old.xml -- ./absent
contains old.xml '<trouble'
END

check 'Test::More' <<'END'
cat >a.t <<'PERL'
use Test::More;
subtest pair => sub { plan tests => 2; is(1, 1, 'same'); is(1, 2, 'other #2') };
SKIP: { skip 'not here', 1 }
done_testing;
PERL
exits 1 xtc-import --suite a -- perl a.t
printf 'a::%s\n' 'pair::same pass' 'pair::other #2 fail' '~1 skip' | results
END

check 'each kind of JUnit result' <<'END'
cat >j.xml <<'XML'
<testsuites><testsuite name="s" failures="1">
  <testcase classname="s" name="a" time="0.25" file="a.py" line="4"><flakyFailure/></testcase>
  <testcase classname="k" name="b"><failure message="m">trace</failure><system-out>o</system-out></testcase>
  <testcase name="c"><skipped/><error/></testcase>
  <testcase classname="k" name="d" status="notrun"/>
  <testcase name="e"><skipped type="pytest.xfail"/></testcase>
  <testcase name="f" status="notrun"><skipped message="Unable to find executable"/></testcase>
  <testcase name="g" status="notrun"><skipped message="SKIP_RETURN_CODE=77"/></testcase>
  <testcase name="h"><skipped type="todo"/><failure/></testcase>
  <testsuite name="t"><testcase name="é" status="FAILED"/><error message="set-up"/></testsuite>
</testsuite></testsuites>
XML
printf 'j.xml::s::%s\n' 'a pass' 'k::b fail' 'c error' 'k::d skip' 'e xfail' 'f error' 'g skip' \
    'h xfail' 't::é fail' 't::~1 error' >expected
exits 1 xtc-import j.xml
results <expected
holds '//test[@title = "a"][@time = 0.25][@file = "a.py"][@line = 4]'
holds '//test[@title = "b"][normalize-space(message) = "m trace"][output = "o"]'
xmllint --noout --schema "$ROOT/share/schemas/report.xsd" stdout
iconv -t UTF-16 j.xml | exits 1 xtc-import --suite j.xml
results <expected
END

check 'JUnit XML that cannot be trusted is trouble' <<'END'
echo '<testsuite><testcase name="a"/>' | exits 2 xtc-import
echo '<testsuite errors="1"><testcase name="a"/></testsuite>' | exits 2 xtc-import
contains stderr 'none of its test cases has one'
echo '<html/>' | exits 2 xtc-import
contains stderr 'the root is <html>'
echo '<testsuites/>' | exits 2 xtc-import
printf '<noise>\n1..1\nok\n' | exits 0 xtc-import --from tap
END

finish
