#!/bin/sh
# `make install` and `make uninstall`, which set the variables. One list serves both.
set -eu
umask 022

action=$1

# A shell other than bash leaves the tilde of PREFIX=~/x as it is.
# shellcheck disable=SC2088
expanded() {
    case $1 in
    '~' | '~/'*) echo "$HOME${1#?}" ;;
    *) echo "$1" ;;
    esac
}
root=$DESTDIR$(expanded "$PREFIX")

# place MODE SOURCE TARGET
place() {
    if [ "$action" = uninstall ]; then
        rm -f "$3"
    else
        mkdir -p "${3%/*}"
        install -m "$1" "$2" "$3"
    fi
}

# place_folder SOURCE TARGET
place_folder() {
    (cd "$1" && find . -type f ! -name '*~') | while read -r file; do
        mode=644
        [ ! -x "$1/$file" ] || mode=755
        place "$mode" "$1/$file" "$2/$file"
    done
}

for source in cmd/*.c; do
    name=$(basename "$source" .c)
    place 755 "$BUILD/bin/$name" "$root/bin/$name"
    place 644 contrib/completions/xtc.bash "$root/share/bash-completion/completions/$name"
done

if [ -n "$SHARED" ] || [ "$action" = uninstall ]; then
    place 644 "$BUILD/lib/libxtc.so" "$DESTDIR$(expanded "$LIBDIR")/libxtc.so"
fi

for page in man/*.[157]; do
    place 644 "$page" "$root/share/man/man${page##*.}/${page#man/}"
done

# Make looks for included files in PREFIX/include.
for rules in share/*.mk; do
    [ ! -e "$rules" ] || place 644 "$rules" "$root/include/${rules#share/}"
done

place_folder share "$root/share/xtc"
for folder in contrib/*/; do
    case $folder in
    contrib/completions/ | contrib/package/) ;;
    *) place_folder "$folder" "$root/share/xtc/$folder" ;;
    esac
done

if [ "$action" = uninstall ] && [ -d "$root/share/xtc" ]; then
    find "$root/share/xtc" -type d -empty -delete
fi
