#!/bin/sh
# `make deb`, which sets the variables: a Debian package. DEBFULLNAME and DEBEMAIL name its maintainer.
set -eu
umask 022

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
tree=$stage/debian/xtc
architecture=$(dpkg --print-architecture)
package=$BUILD/xtc_${VERSION}_$architecture.deb

DESTDIR=$tree PREFIX=/usr LIBDIR=/usr/lib contrib/package/install.sh install
gzip -9nr "$tree/usr/share/man"
mkdir "$tree/DEBIAN"

set -- "$tree"/usr/bin/*
[ -z "$SHARED" ] || set -- "$@" "$tree/usr/lib/libxtc.so"
strip --strip-unneeded "$@"

# dpkg-shlibdeps wants a source package around it, and cannot see ICU, which is loaded on demand.
echo 'Source: xtc' >"$stage/debian/control"
libraries=$(cd "$stage" && dpkg-shlibdeps -O --warnings=0 "$@")
icu=libicu$(pkg-config --modversion icu-i18n | cut -d . -f 1)

cat >"$tree/DEBIAN/control" <<END
Package: xtc
Version: $VERSION
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-xtc maintainers} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk "$tree/usr" | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, $icu
Section: devel
Priority: optional
Description: filters for testing XSLT, command-line tools and numeric programs
 Small commands that compile and run test suites, generate instances from
 schemas, compare numeric output and render the results, from Make, shell
 pipelines and CI.
END

dpkg-deb --root-owner-group --build "$tree" "$package" >/dev/null
echo "$package"
