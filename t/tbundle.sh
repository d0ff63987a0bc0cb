#!/usr/bin/env bash
# tbundle, and bundles as input.
. "$(dirname "$0")/lib.sh"
. "$ROOT/t/report/lib.sh"

export SUFFIXES='tar tar.gz tar.xz tar.zst zip'

make_tree() {
    mkdir -p data/deep
    echo one >'data/é #1 100%.txt'
    echo two >data/$'e\xcc\x81'
    seq 2000 >"data/deep/$(printf 'long%.0s' {1..40})"
    : >data/empty
    echo true >data/run
    chmod +x data/run
}

# forge NAME [SIZE]: the folder `forged`, with a manifest that lists NAME with the content of `payload`.
forge() {
    mkdir -p forged
    echo evil >forged/payload
    printf 'xtc-bundle 1\ntar x\n%s %s file %s\n' "$(sha256sum <forged/payload | cut -c -64)" "${2-5}" "$1" >lines
    { cat lines; echo "end $(sha256sum <lines | cut -c -64)"; } >forged/MANIFEST
}

check 'every format gives the files back, and the same bytes each time' <<'END'
make_tree
for suffix in $SUFFIXES; do
    tbundle -o "a.$suffix" data
    tbundle --verify "a.$suffix"
    tbundle -x "a.$suffix" -C "out-$suffix"
    diff -r data "out-$suffix/data"
    test -x "out-$suffix/data/run" -a ! -x "out-$suffix/data/empty"
    touch -d 2001-01-01 data/*
    TZ=Asia/Tokyo LC_ALL=C tbundle --format "${suffix#tar.}" "$PWD/data" | cmp - "a.$suffix"
done
END

check 'tar and unzip unpack a bundle' <<'END'
needs zstd unzip
make_tree
for suffix in $SUFFIXES; do
    tbundle -o "a.$suffix" data
    mkdir "$suffix"
    if [ "$suffix" = zip ]; then unzip -q a.zip -d zip; else tar -xf "a.$suffix" -C "$suffix"; fi 2>complaints
    same complaints </dev/null
    diff -r data "$suffix/data"
done
contains tar/MANIFEST "$(sha256sum <data/run | cut -c -64) 5 program data/run"
END

check 'a report brings its renderings and files, and reads back' <<'END'
mkdir corpus tests
touch corpus/empty.c tests/invoice.xspec
exits 1 tbundle -o b.tar.gz <"$SAMPLE"
tbundle -t b.tar.gz | xargs >names
echo index.html junit.xml report.xml tests/invoice.xspec corpus/empty.c | same names
tbundle -x <b.tar.gz -C out
contains out/index.html 'href="./corpus/empty.c"'
exits 1 xtc-junit "$SAMPLE"
same out/junit.xml <stdout
for reader in xtc-text xtc-tap xtc-junit xtc-html xtc-merge; do
    exits 1 "$reader" "$SAMPLE" -o direct
    exits 1 "$reader" b.tar.gz
    same stdout <direct
done
END

check 'a report brings no file from elsewhere, unless allowed' <<'END'
mkdir work private
echo secret >private/key
cd work
ln -s ../private/key link
report '<test status="pass"><attachment>../private/key</attachment><attachment>link</attachment>
    <attachment>gone</attachment></test>' >r.xml
exits 0 tbundle r.xml
lacks stdout secret
test "$(grep -c 'left out' stderr)" = 3
exits 0 tbundle --allow-read ../private r.xml
contains stdout secret
END

check 'names that are taken are kept apart, and the bundle is not in itself' <<'END'
report "$(tests pass)" >r.xml
echo mine | tee index.html >MANIFEST
tbundle -o b.tar r.xml .
tbundle -o b.tar r.xml .
tbundle -t b.tar | xargs >names
echo index.html junit.xml r.xml files/MANIFEST files/index.html | same names
END

check 'any flipped bit, cut or addition is found' <<'END'
echo hello >file
for suffix in $SUFFIXES; do
    tbundle -o "b.$suffix" file
    perl -0777 -ne 'for my $at (0 .. length() - 1) {
        open my $out, ">", "bad-cut-$at"; print $out substr $_, 0, $at;
        open $out, ">", "bad-flip-$at"; print $out $_ ^ "\0" x $at . chr 1 << $at % 8 }
        open my $out, ">", "bad-more"; print $out $_, "\0"' "b.$suffix"
    exits 2 tbundle --verify bad-*
    test "$(cut -d : -f 1 stderr | sort -u | wc -l)" = $((2 * $(wc -c <"b.$suffix") + 1))
    rm bad-*
done
END

check 'a damaged bundle is trouble for a reader, and a damaged file is not unpacked' <<'END'
report "$(tests fail)" >r.xml
exits 1 tbundle -o b.tar r.xml
sed "s/status='fail'/status='pass'/" b.tar >bad.tar
exits 2 xtc-text bad.tar
contains stderr 'r.xml has the wrong checksum'
exits 2 tbundle -x bad.tar -C out
test "$(find out -type f | sort | xargs)" = 'out/index.html out/junit.xml'
head -c -1024 b.tar | exits 2 xtc-text
tbundle bad.tar | exits 2 xtc-text
contains stderr 'holds no report'
END

check 'a bundle compressed by another program is whole' <<'END'
echo hello >file
tbundle file | gzip | tbundle --verify
END

check 'nothing can hide behind the end of an archive' <<'END'
report "$(tests pass)" >good.xml
report "$(tests fail)" >bad.xml
for format in tar gz xz zst zip; do
    tbundle --format $format good.xml >good
    tbundle --format $format --exit-zero bad.xml >bad
    exits 0 xtc-text good
    for more in good bad bad.xml; do
        cat good $more | exits 2 xtc-text
        cat good $more | exits 2 tbundle -t
    done
done
{ tbundle good.xml && head -c 100000 /dev/zero; } >padded
exits 0 xtc-text padded
cat padded bad.xml | gzip | exits 2 xtc-text
contains stderr 'more follows its end'
END

check 'extraction stays inside its folder' <<'END'
for name in ../escaped "$PWD/escaped" a/../../escaped; do
    forge "$name"
    tar -cPf b.tar -C forged --transform "s|payload|$name|" MANIFEST payload
    exits 2 tbundle -x b.tar -C out
    contains stderr unsafe
done
forge link/escaped
tar -cf b.tar -C forged --transform 's|payload|link/escaped|' MANIFEST payload
mkdir -p out
ln -s .. out/link
exits 2 tbundle -x b.tar -C out
test ! -e escaped
rm out/link
tbundle -x b.tar -C out
contains out/link/escaped evil
END

check 'extraction writes no link, and refuses a foreign archive' <<'END'
forge payload
ln -sf .. forged/payload
tar -cf b.tar -C forged MANIFEST payload
exits 2 tbundle -x b.tar -C out
tar -cf b.tar lines
exits 2 tbundle -x b.tar -C out
contains stderr 'no bundle'
test "$(ls -A out)" = ''
END

check 'extraction stops at the size limit, whatever the manifest says' <<'END'
head -c 3000000 /dev/zero >zeros
tbundle -o b.tar.zst zeros
exits 2 tbundle -x b.tar.zst -C out --max-size 2
contains stderr 'limit of 2 MiB'
forge zeros
tar -cf b.tar -C forged MANIFEST -C .. zeros
exits 2 tbundle -x b.tar -C out --max-size 2
test "$(ls -A out)" = ''
END

check 'trouble keeps an old bundle of files, but not one of reports' <<'END'
echo old >b.tar
exits 2 tbundle -o b.tar missing
contains b.tar old
exits 2 tbundle -o b.tar "$SAMPLE" missing
test ! -e b.tar
for mistake in missing.xml --no-such-option; do
    tbundle --exit-zero -o b.tar "$SAMPLE"
    exits 2 tbundle -o b.tar "$SAMPLE.gone" $mistake
    test ! -e b.tar
done
exits 2 tbundle -o b.rar "$SAMPLE"
contains stderr --format
END

finish
