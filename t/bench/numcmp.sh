#!/usr/bin/env bash
# numcmp beside numdiff, polars, numpy and cmp. PYTHON names an interpreter that has the libraries,
# and COUNT (8 million) how many numbers the largest files hold.
# shellcheck source=t/bench/lib.sh
. "$(dirname "$0")/lib.sh"

PYTHON=${PYTHON:-python3}
COUNT=${COUNT:-8000000}

# generate COUNT FORMAT BETWEEN LINE_END: files a and b, whose numbers all differ in the last digit.
generate() {
    awk -v count="$1" -v format="$2" -v between="$3" -v line_end="$4" 'BEGIN {
        srand(1)
        for (i = 1; i <= count; i++) {
            one = sprintf(format, (rand() - 0.5) * 10 ^ int(rand() * 7 - 3))
            last = match(one, /[eE]/) ? RSTART - 1 : length(one)
            digit = substr(one, last, 1) + 0
            other = substr(one, 1, last - 1) (digit == 9 ? 8 : digit + 1) substr(one, last + 1)
            after = i % 4 ? between : line_end
            printf "%s%s", one, after >"a"
            printf "%s%s", other, after >"b"
        }
    }'
}

# Each peer exits 0 when all values pass, as numcmp must.
cat >polars_check.py <<'END'
import sys
import polars

a, b = (polars.read_csv(path, separator=sys.argv[1], has_header=False) for path in "ab")
close = all(((x - y).abs() <= float(sys.argv[2]) * x.abs()).all() for x, y in zip(a, b))
sys.exit(not (a.shape == b.shape and close))
END
cat >numpy_check.py <<'END'
import sys
import numpy

a, b = (numpy.loadtxt(path, delimiter=sys.argv[1]) for path in "ab")
sys.exit(not (a.shape == b.shape and numpy.allclose(b, a, rtol=float(sys.argv[2]), atol=0)))
END

# ours OPTION...: times a match, once it is seen that without the tolerance the files differ.
ours() {
    numcmp -q a b && die "numcmp sees no difference"
    measure ours numcmp "$@" a b
    peak_memory ours numcmp "$@" a b
}

# table_peers SEPARATOR RELATIVE
table_peers() {
    local library

    for library in polars numpy; do
        if has_peer "$library" "$PYTHON" -c "import $library"; then
            measure "$library" "$PYTHON" "${library}_check.py" "$@"
            ratio "$library"
        fi
    done
}

# numdiff_peer OPTION...
numdiff_peer() {
    if has_peer numdiff; then
        RUNS=1 measure numdiff numdiff -q -F 1 "$@" a b
        ratio numdiff
    fi
}

identical() {
    job "$1"
    cp a copy
    measure ours numcmp a copy
    measure cmp cmp a copy
    ratio cmp
}

job "$COUNT numbers of 6 digits in 4 columns, all different"
generate "$COUNT" %.5e ' ' '\n'
ours -r 2e-5
table_peers ' ' 2e-5
numdiff_peer -r 2e-5
measure report numcmp --report -r 2e-5 a b
STATUS=1 measure failing numcmp a b
measure numcut numcut a

identical "The same file twice"

job "All of them on one line"
generate "$COUNT" %.5e ' ' ' '
ours -r 2e-5

identical "That line twice"

job "$((COUNT / 2)) numbers of 17 digits"
generate $((COUNT / 2)) %.16e ' ' '\n'
ours -r 1e-14
table_peers ' ' 1e-14

job "$COUNT numbers in CSV"
generate "$COUNT" %.5e , '\n'
ours -r 2e-5
table_peers , 2e-5

job "$((COUNT / 2)) numbers that lie exactly on the tolerance"
generate $((COUNT / 2)) %.4f ' ' '\n'
ours -a 1e-4

job "$((COUNT / 2)) Fortran fields that touch"
generate $((COUNT / 2)) %12.5E '' '\n'
ours -r 2e-5

job "$((COUNT / 8)) numbers in prose"
generate $((COUNT / 8)) %.5e ' and the residual = ' ' (converged)\n'
ours -r 2e-5
numdiff_peer -r 2e-5
