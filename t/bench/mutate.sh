#!/usr/bin/env bash
# usage: mutate.sh [OSCAL]    the path of a checkout of usnistgov/OSCAL; by default $OSCAL.
# Mutants a second on its profile resolver, beside editing the file and starting xsl-run for each.
oscal=${1:-${OSCAL-}}
oscal=${oscal:+$(realpath "$oscal")}
. "$(dirname "$0")/lib.sh"
. "$ROOT/t/probe/lib.sh"

resolver=src/utils/resolver-pipeline
if [ -z "$oscal" ]; then
    echo '  no checkout of OSCAL is named, and it is left out'
    exit
fi
[ -d "$oscal/$resolver" ] || die "$oscal is no checkout of OSCAL"

# The edits go into a copy.
(cd "$oscal" && cp -r --parents "$resolver" src/specifications/profile-resolution "$scratch")
chmod -R u+w src
stylesheet=$resolver/oscal-profile-resolve-select.xsl
suite=$resolver/testing/1_selected/select.xspec

# rate LABEL COUNT
rate() {
    awk -v label="$1" -v count="$2" -v wall="${wall[$1]}" -v cpu="${cpu[$1]}" 'BEGIN {
        printf "  %-16s %d mutants: %.0f a second, %.0f a CPU-second\n", label, count, count / wall, count / cpu
    }'
}

job "OSCAL's profile resolver, with 1_selected/select.xspec"
measure ours xsl-mutate --exit-zero -q "$stylesheet" "$suite"
rate ours "$(xpath-run 'count(//test)' ours.out)"
RUNS=1 measure editing confirm_by_editing ours.out "$stylesheet" "$suite"
rate editing "$(cat editing.out)"
xpath-run '"  " || //note' ours.out
