#!/bin/sh
# `make dist`, which sets the variables: the sources as a tarball.
set -eu

tarball=$BUILD/xtc-$VERSION.tar.gz
mkdir -p "$BUILD"

if [ -e .git ]; then
    git ls-files -z
else
    find . -type f ! -path './build/*' ! -path ./config.mak -printf '%P\0'
fi >"$tarball.list"

LC_ALL=C sort -z -o "$tarball.list" "$tarball.list"
tar --create --gzip --file "$tarball" --null --files-from "$tarball.list" \
    --transform "s|^|xtc-$VERSION/|S" --owner 0 --group 0 --numeric-owner --mode a+rX,go-w
rm "$tarball.list"
echo "$tarball"
