#!/usr/bin/env bash
# A whole xsl-run process beside Saxon-HE, cold and warm, and beside xsltproc for XSLT 1.0.
# Each folder in xslt/ has stylesheets and the generator of their input. SIZES (kilobytes) and
# WORKLOADS (names of stylesheets, and docbook) narrow it. SAXON_JAR names Saxon.
# Warm is the average that Saxon reports for -repeat:REPEATS, which parses but does not compile.
. "$(dirname "$0")/lib.sh"

here=$ROOT/t/bench/xslt
docbook=${DOCBOOK_XSL:-/usr/share/xml/docbook/stylesheet/docbook-xsl}/html/docbook.xsl
saxon=(java -cp "${SAXON_JAR-}" net.sf.saxon.Transform)
: >ratios

# Differences that are each processor's to choose: the declaration, line ends and generated ids.
normalize() {
    sed -E -i -e '1s/^<\?xml[^>]*>//' -e 's/(["#.])(id[mp]?|d[0-9]+[a-z])[0-9a-z]*[0-9]"/\1"/g' "$@"
    for file; do
        tr -d ' \n' <"$file" >"$file.bare" && mv "$file.bare" "$file"
    done
}

warm_seconds() {
    "${saxon[@]}" -t -repeat:"${REPEATS:-24}" -o:warm.out "$@" 2>&1 |
        sed -n -E 's/.*Average execution time over last [0-9]+ runs: (.*\()?([0-9.]+)ms.*/\2/p' |
        awk '{ print $1 / 1000 }'
}

# compare SIZE STYLESHEET SOURCE
compare() {
    measure ours xsl-run "$2" "$3"
    peak_memory ours xsl-run "$2" "$3"
    normalize ours.out

    if grep -q '<xsl:stylesheet.* version=.1\.0\|^ *version=.1\.0' "$2" && has_peer xsltproc; then
        RUNS=${PEER_RUNS:-2} measure xsltproc xsltproc --huge "$2" "$3"
        normalize xsltproc.out
        # The two write HTML's characters and doctype differently.
        [ "$2" = "$docbook" ] || agree xsltproc
        ratio xsltproc
    fi

    has_peer Saxon-HE test -e "${SAXON_JAR-}" || return 0
    RUNS=1 measure saxon env time -o saxon.memory -f %M "${saxon[@]}" -xsl:"$2" -s:"$3"
    awk '{ printf "  %-16s %8.1f MB\n", "saxon", $1 / 1024 }' saxon.memory
    normalize saxon.out
    agree saxon
    ratio saxon

    awk -v size="$1" -v ours="${wall[ours]}" '{
        printf "  %-16s %8.3f s\n  warm saxon / ours: %.2fx\n", "warm saxon", $1, $1 / ours
        print size, $1 / ours >>"ratios"
    }' <(warm_seconds -xsl:"$2" -s:"$3")
}

is_wanted() {
    [[ " ${WORKLOADS:-$1} " == *" $1 "* ]]
}

for size in ${SIZES:-10 20000 200000}; do
    for stylesheet in "$here"/*/*.xsl; do
        name=$(basename "$stylesheet" .xsl)
        folder=${stylesheet%/*}
        source=${folder##*/}-$size.xml

        is_wanted "$name" || continue
        [ -e "$source" ] || awk -v kilobytes="$size" -f "$folder/input.awk" >"$source"
        job "$name, $size KB"
        compare "$size" "$stylesheet" "$source"
    done
done

if is_wanted docbook && has_peer docbook-xsl test -e "$docbook"; then
    for chapters in 0 100; do
        awk -v chapters="$chapters" -f "$here/book.awk" >book.xml
        job "DocBook XSL, $(($(wc -c <book.xml) / 1000)) KB"
        compare "docbook-$chapters" "$docbook" book.xml
    done
fi

echo
awk '$1 + 0 >= 1000 { count[$1]++; sum[$1] += log($2) }
    END {
        for (size in count)
            printf "%s KB: geometric mean %.2fx a warm Saxon-HE\n", size, exp(sum[size] / count[size])
    }' ratios | sort -n
