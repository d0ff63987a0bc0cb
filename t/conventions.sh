#!/usr/bin/env bash
# The conventions of xtc(7), for every command and each way to call it in conventions/uses.tsv.
. "$(dirname "$0")/lib.sh"

uses=$ROOT/t/conventions/uses.tsv
mkdir "$scratch/inputs"
(cd "$scratch/inputs" && "$ROOT/t/conventions/inputs.sh" 2>"$scratch/inputs.log") || cat "$scratch/inputs.log"

commands() {
    basename -s .c "$ROOT"/cmd/*.c
}

# for_uses KINDS TITLE <BODY: a case for each use of those kinds, among its inputs.
# shellcheck disable=SC2034
for_uses() {
    local kind good failing broken line use body

    body=$(cat)
    while IFS=$'\t' read -r kind good failing broken line; do
        [[ $kind =~ ^($1)$ ]] || continue
        read -ra use <<<"$line"
        check "$line: $2" <<<"cp -r '$scratch/inputs/.' . && eval ${body@Q}"
    done <"$uses"
}

# run INPUT [OPTION]...: the current use. A compiled suite is never an operand.
run() {
    if [ "$line" = xsl-run ]; then
        "${use[@]}" "${@:2}" <"$1"
    else
        "${use[@]}" "${@:2}" "$1"
    fi
}

run_on_stdin() {
    if [ "$line" = xsl-run ]; then
        "${use[@]}" "$@"
    else
        "${use[@]}" "$@" -
    fi
}

reads_stdin() {
    [ "${use[0]}" != tspec-run ]
}

is_empty() {
    same "$1" </dev/null
}

# What may differ between two runs.
timeless() {
    sed -E 's/ (time|started)="[^"]*"//g' "$1"
}

all='filter|judge|importer|runner|reader'

check 'every command has a use in the table, and a line in the overview' <<'END'
awk -F '\t' '!/^#/ { sub(/ .*/, "", $5); print $5 }' "$uses" | sort -u >listed
commands | sort | same listed
for name in $(commands); do
    contains "$ROOT/man/xtc.7" ".It Xr $name 1 Ta"
done
END

check 'every command has --help with an example, and --version, and refuses other options' <<'END'
for name in $(commands); do
    exits 0 "$name" --help
    is_empty stderr
    contains stdout "usage: $name "
    sed '1,/^Example:/d; /^$/,$d' stdout >example
    contains example "$name"
    exits 1 grep -v '^  ' example
    exits 0 "$name" --version
    grep -Ex "$name \(xtc\) [0-9.]+" stdout
    exits 2 "$name" --no-such-option
    is_empty stdout
    contains stderr no-such-option
    contains stderr "usage: $name "
    exits 2 sh -c "$name --help >/dev/full"
done
END

check 'a long option has one letter and one kind of argument everywhere' <<'END'
for name in $(commands); do
    # The letters of tbundle's own options are those of tar.
    "$name" --help | sed 's/-t, --list/    --list/; s/-C, --directory/-d, --directory/' |
        sed -nE 's/^  (-., |    )(--[a-z0-9.-]+)( [A-Z][^ ]*)?( .*)?$/\2 \1\3/p'
done | sort -u >options
test "$(wc -l <options)" -gt 50
awk '$1 == name { print last; print } { name = $1; last = $0 }' options >unequal
is_empty unequal
END

check 'the manual names every option' <<'END'
for name in $(commands); do
    for option in $("$name" --help | sed -nE 's/^  (-., |    )--([a-z0-9.-]+).*/\2/p'); do
        grep -qE -e "^\.(.* )?(-|Ic )$option( |$)" "$ROOT"/man/{"$name".1,xtc.7,xtc-report.5,numrules.5,numcmp.1,xsl-run.1} ||
            echo "$name --$option"
    done
done >unnamed
is_empty unnamed
END

for_uses "$all" 'data goes to stdout, or replaces the file of -o' <<'END'
exits 0 run "$good"
test -s stdout
timeless stdout >expected
mkdir out
echo old >out/Driver.tar
ln out/Driver.tar link
exits 0 run "$good" -o out/Driver.tar
is_empty stdout
timeless out/Driver.tar | cmp - expected
same link <<<old
test "$(ls -A out)" = Driver.tar
exits 2 run "$good" -o missing/file.tar
contains stderr missing/file.tar
END

for_uses 'judge|importer|runner|reader' 'a failure is 1 and says why, unless -q or --exit-zero' <<'END'
exits 1 run "$failing"
test -s stderr
exits 1 run "$failing" -q
is_empty stderr
exits 0 run "$failing" --exit-zero
if [[ $kind = importer || $kind = runner ]]; then
    cp stdout report
    exits 1 xtc-text -q report
fi
END

for_uses "$all" 'broken, missing and empty input is never green' <<'END'
exits 2 run "$broken"
grep -E "^(${use[0]}: trouble: )?$broken(:[0-9]+)*: error" stderr || { cat stderr && false; }
[ "$kind" = filter ] || exits 2 run "$broken" -q --exit-zero
if [ "$line" != xsl-run ]; then
    exits 2 run missing.file
    contains stderr missing.file
fi
touch empty
status=0
if reads_stdin; then run_on_stdin <empty; else run empty; fi >stdout 2>stderr || status=$?
test -s stderr
# For numbers, an empty output is a difference.
[[ $status = 2 || $status = 1 && $broken = cut.gz ]]
END

for_uses 'filter|judge' 'trouble leaves the old file' <<'END'
echo old >out.tar
exits 2 run "$broken" -o out.tar
exits 2 run "$good" -o out.tar --no-such-option
same out.tar <<<old
test "$(find . -name '.xtc-*')" = ''
END

for_uses 'importer|runner|reader' 'trouble leaves no green file' <<'END'
run "$good" -o green.tar
cp green.tar out.tar
exits 2 run "$broken" -o out.tar
exits 1 cmp green.tar out.tar
[ "$kind" = reader ] || contains out.tar '<trouble>'
[ "$kind" = reader ] || xmllint --noout --schema "$ROOT/share/schemas/report.xsd" out.tar
cp green.tar out.tar
if reads_stdin; then
    exits 2 run_on_stdin --catalog missing.xml -o out.tar <"$good"
else
    exits 2 run "$good" --catalog missing.xml -o out.tar
fi
test ! -e out.tar
cp "$good" kept
exits 2 run "$good" --no-such-option -o "$good"
cmp kept "$good"
END

for_uses "$all" 'a full disk is trouble, and a closed pipe is quiet' <<'END'
exits 2 eval 'run "$good" >/dev/full'
contains stderr 'No space left'
ln -s /dev/full full.tar
exits 2 run "$good" -o full.tar
contains stderr 'No space left'
test "$(grep -c 'No space left' stderr)" = 1
exits 2 eval 'run "$good" >&-'
mkfifo pipe
exec 3<>pipe 4>pipe 3<&-
exits 141 eval 'run "$good" >&4'
is_empty stderr
END

for_uses "$all" 'a file that cannot be completed is not put in place' <<'END'
echo old >Driver.tar
exits 2 eval '(ulimit -f 0 && run "$good" -o Driver.tar) 2>&1 | cat'
contains stdout 'File too large'
case $kind in
filter | judge) same Driver.tar <<<old ;;
*) test ! -e Driver.tar ;;
esac
END

# Opening the pipe for writing waits until the command has begun to read.
for_uses "$all" 'SIGKILL leaves no part of a file, nor the report of an earlier run' <<'END'
mkdir out
echo old >out/Driver.tar
mkfifo feed
if [ "$line" = xsl-run ]; then
    xsl-run feed -o out/Driver.tar <"$good" &
else
    "${use[@]}" -o out/Driver.tar feed &
fi
timeout 10 sh -c "exec 3>feed; kill -9 $!"
wait $! || test $? -eq 137
if [[ $kind = @(filter|judge) || ${use[0]} = @(xtc-merge|xtc-regress|tbundle) ]]; then
    same out/Driver.tar <<<old
    rm out/Driver.tar
fi
test "$(ls -A out)" = ''
END

for_uses "$all" 'stdin is like a file, and a terminal is not waited for' <<'END'
if reads_stdin; then
    exits 0 run_on_stdin < <(cat "$good")
    exits 2 run_on_stdin <"$broken"
    contains stderr "$broken"
    run "$good" | timeless - >expected
    run_on_stdin <"$good" | timeless - >actual
    # In a bundle, stdin has a name of its own.
    [ "$line" = tbundle ] || cmp expected actual
    for call in "$line" "$line -"; do
        exits 2 timeout 10 script -qec "$call" /dev/null
        contains stdout usage:
    done
fi
END

for_uses "$all" 'a name outside ASCII gives the same in any locale' <<'END'
cp "$good" "é $good"
LC_ALL=C run "é $good" | timeless - >expected
LC_ALL=C.UTF-8 run "é $good" | timeless - | cmp - expected
END

for_uses runner 'takes the options of all runners' <<'END'
exits 0 run "$failing" --list
id=$(head -n 1 stdout)
run "$failing" --exit-zero --timeout 30 -j 1 -o whole.report
xpath-run --check -p "id=$id" '//test/@id = $id' whole.report
run "$failing" --exit-zero --only "$id" -o one.report
test "$(xpath-run '//test/@id' one.report)" = "$id"
exits 2 run "$good" --only nothing
exits 0 run "$good" --only nothing --allow-empty
for k in 1 2 3; do
    run "$failing" --exit-zero --shard $k/3 -o $k.report
done
exits 1 xtc-merge --complete [123].report
exits 2 xtc-merge [12].report
END

for_uses reader 'judges all reports together' <<'END'
xsl-run --coverage --shard 1/3 -o 1.report <good.suite
xsl-run --coverage --shard 2/3 -o 2.report <good.suite
sed 's/status="pass"/status="skip"/' good.report >skipped.report
for status in error xpass; do
    sed "s/status=\"pass\"/status=\"$status\"/" good.report >$status.report
    exits 1 run_on_stdin < <(cat $status.report good.report)
    test -s stdout
done
exits 0 run 1.report
exits 2 run 1.report 2.report
exits 2 run_on_stdin < <(cat 1.report 1.report)
exits 2 run_on_stdin < <(cat good.report cut.report)
exits 2 run_on_stdin </dev/null
exits 2 run skipped.report
exits 0 run skipped.report --allow-empty
exits 1 run_on_stdin < <(tbundle -q --exit-zero failing.report)
END

check 'a terminal gets colour unless NO_COLOR is set, and never an archive' <<'END'
cp -r "$scratch/inputs/." .
export TERM=xterm
NO_COLOR='' exits 1 script -qec 'xtc-text failing.report' /dev/null
contains stdout $'\e['
test "$(grep -c '1 failed' stdout)" = 1
for call in 'xtc-text failing.report' 'numcmp 1.txt 2.txt' 'tspec-run failing.tests'; do
    NO_COLOR=1 exits 1 script -qec "$call" /dev/null
    test "$(grep -c $'\e\\[[0-9;]*m' stdout)" = 0
    exits 1 sh -c "$call 2>&1"
    lacks stdout $'\e'
done
for call in 'tbundle good.report' 'xsd-gen number.xsd'; do
    exits 2 script -qec "$call" /dev/null
    contains stdout usage:
done
END

check 'the status of a command after -- is heeded' <<'END'
cp -r "$scratch/inputs/." .
exits 1 numcmp 1.txt -- sh -c 'cat 1.txt; exit 3'
exits 1 toracle check one -- sh -c 'cat 1.txt; exit 3'
exits 2 xtc-import -- sh -c 'cat good.tap; exit 3'
END

finish
