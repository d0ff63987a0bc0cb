#!/usr/bin/env bash
# XSpec suites to HTML, beside XSpec's own xspec.sh on Saxon-HE.
# usage: xspec.sh [XSPEC [OSCAL [MARC2BIBFRAME2]]]
# The operands, or the variables of the same names, are checkouts of xspec/xspec, usnistgov/OSCAL and
# lcnetdev/marc2bibframe2. SAXON_JAR names Saxon, with its XML resolver in lib/ beside it.
# Like us, Saxon may read only local files.
absolute() {
    [ -z "$1" ] || realpath "$1"
}
xspec=$(absolute "${1:-${XSPEC-}}")
oscal=$(absolute "${2:-${OSCAL-}}")
marc=$(absolute "${3:-${MARC2BIBFRAME2-}}")

. "$(dirname "$0")/lib.sh"

cat >saxon.xml <<'END'
<configuration xmlns="http://saxon.sf.net/ns/configuration" edition="HE">
  <global allowedProtocols="file,jar"/>
</configuration>
END

pipeline() {
    xtc-gen "$1" | xsl-run --exit-zero | xtc-html --exit-zero
}

our_counts() {
    local status

    xtc-gen "$1" | xsl-run -q --exit-zero >report.xml
    for status in pass skip 'fail" or @status="error'; do
        xmllint --xpath "count(//test[@status=\"$status\"])" report.xml
        echo
    done | xargs
}

# The three commands run at once, so their peaks add up.
our_memory() {
    local peak=(env time -a -o peaks -f %M)

    has_peer 'GNU time' env time -f %M true || return 0
    : >peaks
    "${peak[@]}" xtc-gen "$1" | "${peak[@]}" xsl-run -q --exit-zero |
        "${peak[@]}" xtc-html -q --exit-zero >/dev/null
    awk '{ sum += $1 } END { printf "  %-16s %8.1f MB\n", "ours", sum / 1024 }' peaks
}

# compare TITLE CHECKOUT SUITE
compare() {
    local suite=$2/$3

    job "$1"
    has_peer "its checkout" test -e "$suite" || return 0
    RUNS=${RUNS:-10} measure ours pipeline "$suite"
    our_memory "$suite"

    has_peer XSpec test -e "$xspec/bin/xspec.sh" -a -e "${SAXON_JAR-}" || return 0
    local peer=(env "SAXON_CUSTOM_OPTIONS=-config:$PWD/saxon.xml"
        "SAXON_CP=$SAXON_JAR:${SAXON_JAR%/*}/lib/*" "TEST_DIR=$PWD/xspec"
        "$xspec/bin/xspec.sh" "$suite")
    RUNS=1 measure xspec "${peer[@]}"
    sed -n -E 's|^passed: ([0-9]+) / pending: ([0-9]+) / failed: ([0-9]+).*|\1 \2 \3|p' \
        xspec.out xspec.err >their-counts.out
    our_counts "$suite" >our-counts.out
    agree their-counts our-counts
    peak_memory xspec "${peer[@]}"
    ratio xspec
}

compare 'The example' "$ROOT" share/examples/recipes/scale.xspec
compare 'XSpec: escape-for-regex' "$xspec" tutorial/escape-for-regex.xspec
compare 'OSCAL: 1_selected/select' "$oscal" src/utils/resolver-pipeline/testing/1_selected/select.xspec
compare 'marc2bibframe2' "$marc" test/marc2bibframe2.xspec
