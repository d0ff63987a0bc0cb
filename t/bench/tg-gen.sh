#!/usr/bin/env bash
# tg-gen has no packaged peer. This shows that its time is linear in the size of the script.
# shellcheck source=t/bench/lib.sh
. "$(dirname "$0")/lib.sh"

# script COUNT: cases that are good in both languages.
script() {
    awk -v count="$1" 'BEGIN {
        for (i = 1; i <= count; i++) {
            printf "***** (%d) Adding %d items\n", i, i
            printf "prepare reset(0);\n        reserve(%d);\ntest    add(%d);\n", i, i
            printf "pass    size(0) >= %d\ncleanup reset(0);\n\n", i
        }
    }'
}

for count in 1000 10000 100000; do
    script $count >$count.ts
done

for language in ada c; do
    job "Scripts of 1,000 to 100,000 cases, --lang=$language"
    for count in 1000 10000 100000; do
        measure $count tg-gen --lang=$language $count.ts
        [ "$(grep -c '^ *add(' $count.out)" -eq $count ] || die "the driver lacks cases"
    done
    ratio 10000 1000
    ratio 100000 10000
done
