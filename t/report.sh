#!/usr/bin/env bash
# The verdict of every reader of reports, and xtc-merge.
. "$(dirname "$0")/lib.sh"
. "$ROOT/t/report/lib.sh"

check 'only fail, error and xpass fail a run' <<'END'
report "$(tests pass skip xfail)" >r.xml
all_exit 0 r.xml
for status in fail error xpass; do
    report "$(tests pass "$status")" >r.xml
    all_exit 1 r.xml
done
END

check '--exit-zero hides failures, not trouble' <<'END'
exits 0 xtc-html --exit-zero "$SAMPLE"
: >empty.xml
all_exit 2 --exit-zero "$SAMPLE" empty.xml
END

check 'a report cut at any byte is trouble' <<'END'
report "$(tests pass)" | xtc-merge >r.xml
for ((size = 0; size < $(wc -c <r.xml) - 1; size++)); do
    head -c "$size" r.xml | exits 2 xtc-text
done
head -c -20 r.xml >cut.xml
all_exit 2 r.xml cut.xml
contains stderr 'cut short'
cat cut.xml r.xml | exits 2 xtc-text
cat r.xml cut.xml | exits 2 xtc-text
END

check 'trouble stays trouble through a filter' <<'END'
report "$(tests pass)" | head -c -20 | exits 2 xtc-merge -o merged.xml
all_exit 2 merged.xml
xmllint --noout --schema "$ROOT/share/schemas/report.xsd" merged.xml
END

check 'what is no valid report is named, with its line' <<'END'
report "$(tests pass passed)" >r.xml
exits 2 xtc-text r.xml
contains stderr "r.xml:2: error: the status 'passed' is unknown"
{ report "$(tests pass pass)"; report '<case status="fail"/>'; } >two.xml
exits 2 xtc-text two.xml
contains stderr 'two.xml:3: error: <case> cannot stand in <suite>'
echo '<xtc-report version="2"/>' | exits 2 xtc-text
contains stderr version
echo '<testsuites/>' | exits 2 xtc-text
contains stderr xtc-import
exits 2 xtc-text missing.xml
END

check 'no executed test is trouble, unless allowed' <<'END'
report "$(tests skip)" >skipped.xml
report '' >none.xml
report "$(tests pass)" >good.xml
all_exit 2 skipped.xml
all_exit 0 --allow-empty skipped.xml
all_exit 0 skipped.xml good.xml
all_exit 2 none.xml good.xml
xtc-merge --allow-empty none.xml | exits 0 xtc-text
END

check 'focus fails a run, unless allowed' <<'END'
report "$(tests pass)" '' 'focused="true"' >r.xml
all_exit 1 r.xml
contains stderr 'narrowed by focus'
all_exit 0 --allow-focus r.xml
xtc-merge --allow-focus r.xml | exits 0 xtc-text
contains stdout partial
END

check 'several reports may follow each other, however they are saved' <<'END'
report "<test title='é' status='pass'/>" >plain.xml
{ printf '\xef\xbb\xbf'; sed 's/$/\r/' plain.xml; } >bom.xml
{ echo '<?xml version="1.0" encoding="ISO-8859-1"?>'; iconv -t latin1 plain.xml; } >latin.xml
iconv -t UTF-16 plain.xml >wide.xml
{ head -c -1 plain.xml; cat bom.xml latin.xml; } | xtc-tap - wide.xml | grep ok >actual
printf 'ok %d - é\n' 1 2 3 4 | same actual
END

check 'an end tag may straddle two reads' <<'END'
report "$(tests pass)" >r.xml
for ((i = 0; i < 12; i++)); do
    cat r.xml r.xml >double.xml
    mv double.xml r.xml
done
exits 0 xtc-text <r.xml
contains stdout '4096 tests: 4096 passed'
END

shard() {
    report "<test title='t$1' status='pass' position='$1'/><test title='u$1' status='pass' position='$(($1 + 3))'/>" \
        "shard='$1/3'" "selection='${2-a}'"
}

check 'shards are joined in their original order' <<'END'
for k in 1 2 3; do shard $k >$k.xml; done
xtc-merge --complete 3.xml 1.xml 2.xml >all.xml
lacks all.xml shard
xtc-tap all.xml | sed -n 's/^ok . - //p' | xargs >order
echo t1 t2 t3 u1 u2 u3 | same order
END

check 'a missing, repeated or foreign shard is trouble, also after merging' <<'END'
for k in 1 2 3; do shard $k >$k.xml; done
shard 3 other >other.xml
all_exit 2 1.xml 3.xml
contains stderr 'shard 2/3 of a run is missing'
all_exit 2 1.xml 2.xml 3.xml 2.xml
contains stderr 'shard 2/3 of a run is repeated'
all_exit 2 1.xml 2.xml other.xml
exits 2 xtc-merge 1.xml 2.xml 3.xml other.xml -o merged.xml
exits 2 xtc-text merged.xml
END

check 'a lone shard is partial and may be empty, but is not complete' <<'END'
report '' 'shard="2/3"' >r.xml
all_exit 0 r.xml
exits 0 xtc-text r.xml
contains stdout 'partial: shard 2/3'
all_exit 2 --complete r.xml
exits 2 xtc-merge --complete r.xml -o merged.xml
exits 2 xtc-text merged.xml
END

check 'merging loses nothing, follows the schema, and may replace an operand' <<'END'
cp "$SAMPLE" r.xml
exits 1 xtc-merge r.xml -o r.xml
xmllint --noout --schema "$ROOT/share/schemas/report.xsd" r.xml
xmllint --c14n r.xml >actual
xmllint --c14n "$SAMPLE" | same actual
END

check 'long values are cut around their first difference' <<'END'
value() { seq 100000 | sed "s/^70000$/$1/; s|.*|\&lt;n>&\&lt;/n>|" | tr -d '\n'; }
report "<test status='fail'><expected format='xml'>$(value old)</expected><actual format='xml'>$(value new)</actual></test>" >r.xml
exits 1 xtc-merge r.xml -o cut.xml
test "$(xmllint --xpath 'string(//actual)' cut.xml | wc -c)" -le 262145
exits 1 xtc-text cut.xml
grep '^  [-+]' stdout >changes
printf '  - <n>old</n>\n  + <n>new</n>\n' | same changes
END

check 'an old green file does not survive trouble' <<'END'
report "$(tests pass)" >r.xml
xtc-html r.xml -o page.html
exits 2 xtc-html -o page.html </dev/null
contains page.html '<strong>Trouble</strong>'
exits 2 xtc-html --stylesheet missing.xsl r.xml -o page.html
test ! -e page.html
END

check 'nor an interruption' <<'END'
echo green >out.xml
mkfifo feed
xtc-merge feed -o out.xml &
exec 3>feed
kill $!
wait $! || test $? -eq 143
test "$(find . -type f)" = ''
END

check 'but an output that is also an input does' <<'END'
report "$(tests pass)" | tee all.xml >before.xml
mkfifo feed
xtc-merge all.xml feed -o all.xml &
exec 3>feed
kill $!
wait $! || test $? -eq 143
cmp before.xml all.xml
cat before.xml all.xml | xtc-merge -o all.xml
exits 0 xtc-text all.xml -o all.xml
contains all.xml '2 passed'
END

check 'a run without tests is trouble beside others, however either is sharded' <<'END'
report "$(tests pass)" >whole.xml
report "$(tests pass)" "shard='1/2' subject='a'" >lone.xml
report '' >empty.xml
report '' "shard='1/2'" >1.xml
report '' "shard='2/2'" >2.xml
all_exit 2 lone.xml empty.xml
all_exit 2 whole.xml 1.xml 2.xml
contains stderr 'holds no test'
all_exit 0 whole.xml 1.xml 2.xml --allow-empty
END

check 'output goes through links, and adds to an open file' <<'END'
report "$(tests pass)" >r.xml
mkdir pages
ln -s today.txt pages/latest.txt
for _ in 1 2; do
    xtc-text r.xml -o pages/latest.txt
    test -L pages/latest.txt
    contains pages/today.txt PASSED
done
exits 2 xtc-text r.xml -o pages/latest.txt --no-such-option
test ! -e pages/today.txt
for path in /dev/stderr /dev/fd/2; do
    echo earlier >log
    xtc-text r.xml -o $path 2>>log
    printf 'earlier\nPASSED 1 test: 1 passed\n' | same log
done
END

check 'a failure shows in a log while the run goes on' <<'END'
mkfifo feed
xtc-text feed >log &
exec 3>feed
report "$(tests fail) $(printf '%100000s' '')" | head -c -20 >&3
timeout 10 sh -c 'until grep -q FAIL log; do sleep 0.01; done'
exec 3>&-
wait $! || test $? -eq 2
END

check 'a full disk is trouble' <<'END'
report "$(tests pass)" >r.xml
for reader in $READERS; do
    exits 2 sh -c "$reader r.xml >/dev/full"
    contains stderr 'No space left'
done
END

finish
