#!/usr/bin/env bash
# make install, uninstall, dist and deb, and the completions. t/release/check.sh builds from scratch.
. "$(dirname "$0")/lib.sh"

# Packages what is built already.
package() {
    make -s -C "$ROOT" -o all BUILD="$BUILD" SHARED="${SHARED-}" "$@"
}

# A build folder of our own, so that packages do not land in the real one.
private_build() {
    mkdir build
    ln -s "$BUILD/bin" "$BUILD/lib" build
    BUILD=$PWD/build
}

# has_all PREFIX: every command runs from there, and has its page and completion.
has_all() {
    local source name

    for source in "$ROOT"/cmd/*.c; do
        name=$(basename "$source" .c)
        "$1/bin/$name" --version | grep "^$name "
        ls "$1/share/man/man1/$name".1* "$1/share/bash-completion/completions/$name"
    done
    test -f "$1/share/xtc/schemas/report.xsd" -a -x "$1/share/xtc/contrib/cluster/parallel.sh"
}

# completes WORD...: what bash would offer for the last word.
completes() {
    cp "$ROOT/contrib/completions/xtc.bash" "$1"
    bash -c '. "./$1"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        $(complete -p "$1" | sed "s/.*-F //; s/ .*//") "$1" "${!#}"
        echo "${COMPREPLY[*]}"' bash "$@"
}

check 'install puts all in place for everyone, and uninstall takes only that away' <<'END'
umask 077
package install DESTDIR="$PWD/a stage" PREFIX=/opt/x
has_all 'a stage/opt/x'
test "$(find 'a stage' ! -perm -004)" = ''
touch 'a stage/opt/x/bin/other' 'a stage/opt/x/share/xtc/mine'
package uninstall DESTDIR="$PWD/a stage" PREFIX=/opt/x
find 'a stage' -type f -printf '%f\n' | sort >left
printf 'mine\nother\n' | same left
END

check 'the Debian package holds every command, and names its libraries' <<'END'
needs dpkg-deb dpkg-shlibdeps
library=$(ldd "$BUILD/bin/xtc-html" | awk '/libxml2/ { print $3 }')
dpkg -S "*/$(basename "$(realpath "$library")")" || skip 'libxml2 is not from a Debian package'
private_build
deb=$(package deb)
dpkg-deb --extract "$deb" tree
has_all tree/usr
dpkg-deb --field "$deb" Depends >depends
contains depends libxslt
contains depends libicu
END

check 'the tarball holds the sources, and gives the same files again' <<'END'
private_build
tar -tf "$(package dist)" >first
tar -xf build/xtc-*.tar.gz
test -x xtc-*/contrib/install-deps
lacks first /build/
lacks first config.mak
(cd xtc-* && touch config.mak && tar -tf "$(make -s dist BUILD=build)") | same first
END

check 'completions come from --help' <<'END'
test "$(completes xtc-html --st)" = --stylesheet
test "$(completes xtc-html --ou)" = --output
test "$(completes toracle re)" = 'review restore'
test "$(completes xtc-html r)" = ''
test "$(completes numcmp ref -- prog --re)" = ''
END

finish
