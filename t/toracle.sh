#!/usr/bin/env bash
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"

unset TORACLE_STORE

start() {
    toracle init
    printf '1.0 2.0\n3.0 4.0\n' | toracle put -r 1e-3 wave
}

# rejected TEXT [OPTION...]
rejected() {
    printf '%b' "$1" | exits 1 toracle check wave "${@:2}"
}

check 'a reference keeps its bytes, rules and origin' <<'END'
toracle init
toracle put --ignore-text ' pid \d+ ' -r 0.1 -m 'first run' 'a b/é' -- printf '\n\n1 pid 5 x'
toracle get 'a b/é' | cmp - <(printf '\n\n1 pid 5 x')
printf '\n\n1.05 pid 77 x' | toracle check 'a b/é'
exits 0 toracle list
contains stdout "printf '"
contains stdout 'first run'
echo 2 | exits 2 toracle put 'a b/é'
echo 2 | exits 2 toracle put ../outside
exits 2 toracle put empty /dev/null
echo 1 | exits 2 toracle put --ignore-columns 2 narrow
exits 2 toracle put failed -- sh -c 'echo 1; exit 1'
test "$(toracle list | wc -l)" -eq 1
END

check 'a missing reference fails until it is accepted' <<'END'
toracle init
echo 1 | exits 1 toracle check -r 0.1 new
echo 1 | exits 1 toracle check -r 0.1 new
contains stdout "there is no reference 'new'"
toracle accept new
echo 1.05 | toracle check new
END

check 'review, accept, log and restore' <<'END'
start
rejected '1.0 2.5\n3.0 4.0\n'
exits 1 toracle review
contains stdout 'expected 2.0, got 2.5'
exits 2 toracle accept
toracle accept --all -m 'new solver'
exits 0 toracle review
exits 2 toracle accept wave
printf '1.0 2.501\n3.0 4.0\n' | toracle check wave
toracle log wave | cut -f 3,5,8 >log
printf '1\tput\t-\n2\taccept\tnew solver\n' | same log
toracle get --revision 1 wave | grep -q '1.0 2.0'
toracle restore --revision 1 wave
toracle get wave | grep -q '1.0 2.0'
toracle get --revision 2 wave | grep -q '1.0 2.5'
END

check 'accept refuses what looks broken, unless forced' <<'END'
start
for output in '' '1.0 2.0\n' '1.0 2.0\n3.0\n' '1.0 2.0\n3.0 5.' '1.0 NaN\n3.0 4.0\n'; do
    rejected "$output"
    exits 2 toracle accept wave
    contains stderr --force
done
toracle get wave | grep -q '1.0 2.0'
toracle accept --force wave
toracle get wave | grep -q NaN
END

check 'a pass, or a failed command, clears the pending output' <<'END'
start
rejected '9\n'
toracle get --pending wave | grep -qx 9
toracle get wave | toracle check wave
test -z "$(toracle list --pending)"
rejected '9\n'
exits 1 toracle check wave -- sh -c 'toracle get wave; exit 4'
test -z "$(toracle list --pending)"
END

check 'variants' <<'END'
start
printf '5 6\n7 8\n' | toracle put --variant arm wave
printf '5.001 6\n7 8\n' | toracle check wave
rejected '5 6\n7 8\n' --variant default
rejected '5 6\n7 8\n' --variant absent
rejected '5 6\n7 9\n'
contains stdout 'closest of 2 variants: arm'
exits 2 toracle accept wave
toracle accept --variant arm wave
toracle get --variant arm wave | grep -q '7 9'
toracle get wave | grep -q '1.0 2.0'
END

check 'exact text, XML and templates' <<'END'
toracle init
echo 1.0 | toracle put --text text
echo 1.00 | exits 1 toracle check text
echo '<a x="1" y="2"/>' | toracle put --xml xml
echo '<a y="2" x="1"></a>' | toracle check xml
echo '<a' | exits 1 toracle check xml
exits 2 toracle accept xml
echo 'pid {{number}}' | toracle put --template template
echo 'pid 7' | toracle check template
echo 'uid 7' | exits 1 toracle check template
exits 2 toracle accept template
END

check 'damage and other formats are found' <<'END'
start
toracle verify
sed -i 's/^3.0/3.5/' oracle/references/wave/default.ref
exits 1 toracle verify
printf '1.0 2.0\n3.5 4.0\n' | exits 2 toracle check wave
echo 'xtc-oracle 2' >oracle/format
exits 2 toracle list
exits 2 toracle --store absent list
exits 2 toracle init .
END

check 'git sees references but not pending outputs' <<'END'
needs git
git init -q
start
rejected '9\n'
git add oracle
git ls-files >tracked
contains tracked references/wave/default.ref
lacks tracked pending
END

check 'a store that cannot be written still checks' <<'END'
start
chmod -R a-w oracle
if [ -w oracle ]; then
    touch oracle/pending # for root, who ignores modes
fi
toracle get wave | toracle check wave
rejected '9\n'
contains stdout 'the output was not kept'
END

check 'prune lists, needs a complete run, and can be undone' <<'END'
start
echo 1 | toracle put old
toracle get wave | toracle check --report wave >report.xml
exits 0 toracle prune report.xml
echo 'would prune old (default)' | same stdout
head -c -20 report.xml | exits 2 toracle prune --force
numcmp --report report.xml report.xml | exits 2 toracle prune --force
toracle get old
toracle prune --force report.xml
echo 1 | exits 1 toracle check old
toracle restore old
echo 1 | toracle check old
END

check 'parallel runs leave the store whole' <<'END'
start
for i in $(seq 12); do
    { echo "$i" | toracle put -q once && echo "$i" >>winners; } &
    echo "$i" | toracle put --force many &
    { printf '%s 2\n3 4\n' "1$i" | toracle check -q wave || toracle accept -q wave; } &
done
wait
test "$(toracle get once)" = "$(cat winners)"
toracle log many | cut -f 3 | same <(seq 12)
toracle verify
END

check 'a kill at any step of accept leaves the old or the new reference' <<'END'
needs strace
strace -o /dev/null true || skip 'tracing is not allowed'
start
rejected '5 6\n7 8\n'
mv oracle before
for call in openat write mkdir rename unlink; do
    for ((step = 1; ; step++)); do
        rm -rf oracle
        cp -R before oracle
        status=0
        strace -o /dev/null -e "inject=?$call:signal=KILL:when=$step" toracle accept wave || status=$?
        test "$status" -eq 0 -o "$status" -eq 137 -o -n "$SANITIZE"
        toracle verify
        toracle get --revision 1 wave | grep -q '1.0 2.0'
        toracle get wave | grep -q '5 6' || toracle accept wave
        [ "$status" -eq 137 ] || break
    done
done
END

check 'the example passes, and fails with coarse steps' <<'END'
cp "$ROOT"/share/examples/numeric/* .
make check stored
exits 2 make STEPS=100 check
contains stdout 'values fail'
exits 2 make STEPS=100 stored
END

check 'after a check in trouble, an older output cannot be accepted' <<'END'
toracle init
echo 1 | toracle put --ignore-from '^begin' --ignore-to '^end' wave
exits 1 toracle check wave <<<2
exits 2 toracle check wave <<<begin
exits 2 toracle accept wave
contains stderr 'no pending output'
END

finish
