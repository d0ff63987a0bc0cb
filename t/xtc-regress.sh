#!/usr/bin/env bash
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=t/tspec/lib.sh
. "$ROOT/t/tspec/lib.sh"

# [TOOL=cc] [SUITE=s] [RUN=attributes] [END=attributes] report NAME:STATUS...
report() {
    local test suite=${SUITE:-s}

    echo "<xtc-report version='1'><run tool='${TOOL:-cc}' ${RUN-}><suite id='$suite'>"
    for test; do
        echo "<test id='$suite::${test%:*}' title='${test%:*}' status='${test#*:}'/>"
    done
    echo "</suite><end ${END-}/></run></xtc-report>"
}

# baseline ATTRIBUTES...: an entry of cc for each.
baseline() {
    { echo '<regression>' && printf '<test tool="cc" %s/>\n' "$@" && echo '</regression>'; } >known.xml
}

check 'each result against each kind of entry' <<'END'
baseline id=\"s::fail-{p,f,e,s}\"' reason="why"' id=\"s::error-{p,f,e}\"' status="error"' \
    id=\"s::flaky-{p,f,e}\"' flaky="true"'
report {new,fail,error,flaky}-{p:pass,f:fail,e:error} fail-s:skip | exits 1 xtc-regress known.xml
printf '%s\n' new-{'p pass','f fail','e error'} fail-{'p xpass','f xfail','e error'} \
    error-{'p xpass','f xfail','e xfail'} flaky-{'p pass','f xfail','e error'} 'fail-s skip' | results
test "$(grep -c 'regression=' stdout)" -eq 4
contains stdout '<reason>why<'
valid report stdout
valid regression known.xml
END

check 'known failures are green, for their own tool only' <<'END'
baseline 'id="s::a"'
report a:fail | exits 0 xtc-regress known.xml
report a:pass | exits 1 xtc-regress known.xml
TOOL=other report a:fail | exits 1 xtc-regress known.xml
TOOL=other report b:pass | exits 0 xtc-regress known.xml
END

check 'a vanished test fails a complete run only' <<'END'
baseline 'id="s::a" status="error"'
touch s
report b:pass | exits 1 xtc-regress known.xml -o once.xml
printf '%s\n' 'b pass' 'a error' | results once.xml
exits 1 xtc-regress known.xml once.xml
END='filtered="true"' report b:pass | exits 0 xtc-regress known.xml
RUN='shard="1/2"' report b:pass | tee first | exits 0 xtc-regress known.xml
RUN='shard="2/2"' report c:pass | exits 1 xtc-regress known.xml first -
SUITE=t report b:pass | tee other | exits 0 xtc-regress known.xml
exits 1 xtc-regress --complete known.xml other
rm s
exits 1 xtc-regress known.xml other
END

check '--update keeps reasons, comments and what the run did not cover' <<'END'
touch elsewhere
cat >known.xml <<.
<!-- ours -->
<regression>
<test tool="zz" id="s::a"/><test tool="cc" id="s::gone"/><test tool="cc" id="s::mended"/>
<!-- see below --><test tool="cc" id="s::worse" reason="a &amp; é"/>
<test tool="cc" id="s::flaky" flaky="1"/><test tool="cc" id="s::skipped"/>
<test tool="cc" id="elsewhere::a"/>
</regression>
.
report worse:error new:fail mended:pass flaky:pass skipped:skip fine:pass >report.xml
exits 0 xtc-regress --update known.xml report.xml
same known.xml <<.
<?xml version="1.0" encoding="UTF-8"?>
<!-- ours -->
<regression version="1">
  <test tool="cc" id="elsewhere::a" status="fail"/>
  <test tool="cc" id="s::flaky" status="fail" flaky="true"/>
  <test tool="cc" id="s::new" status="fail"/>
  <test tool="cc" id="s::skipped" status="fail"/>
  <!-- see below -->
  <test tool="cc" id="s::worse" status="error" reason="a &amp; é"/>
  <test tool="zz" id="s::a" status="fail"/>
</regression>
.
printf 'xtc-regress: %s for cc\n' 'removed s::'{gone,mended} 'changed s::worse' 'added s::new' | same stderr
exits 0 xtc-regress known.xml report.xml
cp known.xml before
END='filtered="true"' report fine:pass | exits 0 xtc-regress --update known.xml
same known.xml <before
END

check '--update refuses a cut, empty or troubled report' <<'END'
baseline 'id="s::a"'
cp known.xml before
report a:pass b:fail >whole
head -n 3 whole | exits 2 xtc-regress --update known.xml
sed 's|<end|<trouble>x</trouble>&|' whole | exits 2 xtc-regress --update known.xml
exits 2 xtc-regress --update known.xml
report | exits 2 xtc-regress --update known.xml
same known.xml <before
head -n 3 whole | exits 2 xtc-regress --update new.xml
test ! -e new.xml
END

check 'tools can update one baseline at once' <<'END'
for tool in a b c d e f; do
    TOOL=$tool report x:fail | xtc-regress --update known.xml >/dev/null &
done
wait
test "$(grep -c '<test ' known.xml)" -eq 6
END

check 'a missing or broken baseline is trouble for later readers too' <<'END'
report a:pass >report.xml
exits 2 xtc-regress known.xml report.xml -o out.xml
contains stderr '--update creates one'
exits 2 xtc-text out.xml
baseline 'id="s::a"' 'id="s::a"'
exits 2 xtc-regress known.xml report.xml
contains stderr 'known.xml:3:1: error: s::a is listed twice'
echo '<regression version="2"/>' >known.xml
exits 2 xtc-regress known.xml report.xml
cp report.xml other.xml
exits 2 xtc-regress --update other.xml report.xml
same other.xml <report.xml
END

check 'it takes the reports of other runners' <<'END'
echo 1 >expected
echo 2 | numcmp --report expected >report.xml || true
exits 0 xtc-regress --update known.xml report.xml
lacks known.xml tool=
exits 0 xtc-regress known.xml report.xml
END

check 'the page has regressions first, and a matrix of the tools' <<'END'
baseline 'id="s::known"' 'id="s::mended"'
{ report known:fail mended:pass broken:fail && TOOL=other report {known,mended,broken}:pass; } |
    exits 1 xtc-regress known.xml -o judged.xml
exits 1 xtc-html judged.xml -o page.html
grep -o '<h2[^>]*>[A-Za-z ]*' page.html | sed 's/.*>//' >headings
head -n 1 headings | grep Regressions
xmllint --html --xpath '//table[.//th="other"]//tr[contains(., "broken")]/td' page.html 2>/dev/null >row
contains row fail
contains row pass
END

finish
