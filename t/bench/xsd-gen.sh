#!/usr/bin/env bash
# xsd-gen beside xsd2inst (XMLBeans) and xmllint. SCHEMAS names a folder whose INDEX.tsv lists a name,
# a schema and a root on each line after the first, and COUNT (a million) the size of the stream.
# shellcheck source=t/bench/lib.sh
. "$(dirname "$0")/lib.sh"

SCHEMAS=${SCHEMAS:-$(cd "$ROOT" && realpath -m "${CORPUS:-../shared/corpus}/schemas")}
COUNT=${COUNT:-1000000}
ORDER=$ROOT/share/examples/mapping/order.xsd

# whole_set NAME SCHEMA ROOT: all our documents against the one that xsd2inst makes.
whole_set() {
    job "$1: a covering set, against one document"
    measure ours xsd-gen --root "$3" -d set "$2"
    sed -n 's/^xsd-gen: \(.* valid\)/  \1/p' ours.err

    has_peer xsd2inst || return 0
    if xsd2inst "$2" -name "$3" >/dev/null 2>&1 </dev/null; then
        measure xsd2inst xsd2inst "$2" -name "$3"
    else
        echo '  xsd2inst fails on this schema; this is the time that it takes to do so'
        STATUS=1 measure xsd2inst xsd2inst "$2" -name "$3"
    fi
    ratio xsd2inst
}

if [ -e "$SCHEMAS/INDEX.tsv" ]; then
    while IFS=$'\t' read -r name schema root _; do
        whole_set "$name" "$SCHEMAS/$schema" "$root"
    done < <(tail -n +2 "$SCHEMAS/INDEX.tsv")
else
    echo "$SCHEMAS has no INDEX.tsv, so only the example's schema is used"
    whole_set order "$ORDER" order
fi

stream() {
    xsd-gen -q -n "$COUNT" "$ORDER" | wc -c
}

# As files, the stream would take gigabytes, so a twentieth of it is validated twenty times.
validate() {
    local round

    for ((round = 0; round < 20; round++)); do
        find part -name '*.xml' -print0 | xargs -0 xmllint --noout --schema "$ORDER" 2>&1
    done | grep -c ' validates$'
}

job "$COUNT small documents: making them, against validating them"
RUNS=1 measure ours stream
xsd-gen -q -n "$COUNT" --shard 1/20 -d part "$ORDER"
RUNS=1 measure xmllint validate
[ "$(cat xmllint.out)" -ge "$COUNT" ] || die 'xmllint rejects some documents'
ratio xmllint
peak_memory "$((COUNT / 10)) documents" xsd-gen -n "$((COUNT / 10))" "$ORDER"
peak_memory "$COUNT documents" xsd-gen -n "$COUNT" "$ORDER"
