#!/usr/bin/env bash
# What ten times the input costs xsl-run, on idioms that invite quadratic time.
. "$(dirname "$0")/lib.sh"

stylesheet=$ROOT/t/bench/scaling.xsl
awk -v kilobytes=2000 -f "$ROOT/t/bench/xslt/shop/input.awk" >small.xml
awk -v kilobytes=20000 -f "$ROOT/t/bench/xslt/shop/input.awk" >large.xml

for name in $(xpath-run '//xsl:template/string(@name)[.]' "$stylesheet"); do
    job "$name"
    measure 2MB xsl-run --initial-template "$name" "$stylesheet" small.xml
    measure 20MB xsl-run --initial-template "$name" "$stylesheet" large.xml
    ratio 20MB 2MB
done
