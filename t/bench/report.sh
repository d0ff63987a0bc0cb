#!/usr/bin/env bash
# The renderers on a small and a large report, and tbundle beside tar.
. "$(dirname "$0")/lib.sh"

# make_report TESTS: in groups of ten and suites of a thousand, with every hundredth failing.
make_report() {
    awk -v count="$1" 'BEGIN {
        print "<xtc-report version=\"1\"><run>"
        for (i = 0; i < count; i++) {
            if (i % 1000 == 0) print "<suite id=\"s" i "\">"
            if (i % 10 == 0) print "<group id=\"g" i "\" title=\"group " i "\">"
            printf "<test id=\"t%d\" title=\"test %d\" time=\"0.001\" status=\"%s\">", i, i, i % 100 ? "pass" : "fail"
            printf "<expected format=\"xml\">&lt;n>%d&lt;/n></expected>", i
            printf "<actual format=\"xml\">&lt;n>%d&lt;/n></actual></test>\n", i + !(i % 100)
            if (i % 10 == 9) print "</group>"
            if (i % 1000 == 999 || i == count - 1) print "</suite>"
        }
        print "</run></xtc-report>"
    }' >report.xml
}

for count in 10 100000; do
    job "A report of $count tests, beside parsing it"
    make_report $count
    measure xmllint xmllint --stream --noout report.xml
    for renderer in xtc-text xtc-tap xtc-junit xtc-html; do
        STATUS=1 measure $renderer $renderer report.xml
        grep -q "^$renderer: $count tests" $renderer.err || die "$renderer lost tests"
        ratio $renderer xmllint
        peak_memory $renderer $renderer report.xml
    done
done

job '2,000 files of 50 kB into a .tar.zst with checksums'
mkdir files
seq 12000000 | split -n r/2000 -a 4 - files/
measure ours tbundle --format zst files
if has_peer zstd; then
    measure tar sh -c 'sha256sum files/* >sums && tar --zstd -cf - sums files'
    for packer in ours tar; do
        mkdir $packer
        tar --zstd -xf $packer.out -C $packer
        diff -r files $packer/files
    done
    ratio tar
fi
