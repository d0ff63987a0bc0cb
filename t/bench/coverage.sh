#!/usr/bin/env bash
# What --coverage costs: the same run with it and without. With $OSCAL, also on that checkout's suite.
oscal=${OSCAL:+$(realpath "$OSCAL")}
. "$(dirname "$0")/lib.sh"

here=$ROOT/t/bench/xslt
docbook=${DOCBOOK_XSL:-/usr/share/xml/docbook/stylesheet/docbook-xsl}/html/docbook.xsl

# compare COMMAND...
compare() {
    measure plain "$@"
    measure coverage "$@" --coverage
    grep -q '<probe ' coverage.out || die 'nothing was counted'
    [ "$(grep -c 'status="pass"' plain.out)" -eq "$(grep -c 'status="pass"' coverage.out)" ] ||
        die 'the verdicts differ'
    ratio coverage plain
}

# run_suite OPTION...: twenty times, as one run is too short to time.
run_suite() {
    for _ in {1..20}; do
        xsl-run -j 1 "$@" <suite.xsl
    done
}

awk -v kilobytes="${SIZE:-5000}" -f "$here/shop.awk" >shop.xml
for name in ${WORKLOADS:-$(basename -s .xsl "$here"/*.xsl)}; do
    job "xsl-check: $name, ${SIZE:-5000} KB"
    compare xsl-check "$here/$name.xsl" shop.xml
done

if has_peer docbook-xsl test -e "$docbook"; then
    awk -v chapters=100 -f "$here/book.awk" >book.xml
    job 'xsl-check: DocBook XSL, 100 chapters'
    compare xsl-check "$docbook" book.xml
fi

if [ -n "$oscal" ]; then
    xtc-gen "$oscal/src/utils/resolver-pipeline/testing/1_selected/select.xspec" >suite.xsl
    job "xsl-run: OSCAL's 1_selected/select.xspec, 20 times"
    compare run_suite
fi
