#!/usr/bin/env bash
# Builds what users get, from scratch, and runs it with the sources deleted: the tarball with SHARED=1
# and all tests, and a clone of the last commit, installed directly and through its Debian package.
# With --conda, only the tarball, against conda-forge's libxml2 and libxslt (needs micromamba).
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# works PREFIX
works() {
    local source

    for source in "$root"/cmd/*.c; do
        "$1/bin/$(basename "$source" .c)" --help >/dev/null
    done
    "$1/bin/numcmp" --report "$root/Makefile" "$root/Makefile" | "$1/bin/tbundle" | "$1/bin/xtc-html" >page.html
    grep -q '<strong>Passed' page.html
    echo "ok   $1"
}

tar -xf "$(make -s --no-print-directory -C "$root" dist BUILD="$scratch")"
if [ "${1-}" = --conda ]; then
    micromamba create -y -q -p "$scratch/conda" -c conda-forge libxml2 libxml2-devel libxslt libarchive zlib
    PKG_CONFIG_PATH=$scratch/conda/lib/pkgconfig make -C xtc-*/ CFLAGS='-O1 -Werror' check
    exit
fi

make -C xtc-*/ SHARED=1 CFLAGS=-O1 PREFIX="$scratch/from-tarball" check install

git clone -q "file://$root" clone
make -C clone CFLAGS=-O0 PREFIX="$scratch/from-clone" install deb
dpkg-deb --extract clone/build/xtc_*.deb from-deb

rm -rf xtc-* clone
works from-tarball
works from-clone
works from-deb/usr
