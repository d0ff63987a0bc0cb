#!/usr/bin/env bash
# The shape of the code: one-way layers, one definition of each name, and a manual for each command.
. "$(dirname "$0")/lib.sh"

check 'the layers of lib/ include one another in no circle' <<'END'
cd "$ROOT/lib"
grep -r -o '^#include "[a-z]*/.*\.h"' . | sed -E 's|^\./([a-z]+)/.*"([a-z]+)/.*|\2 \1|' | sort -u >"$OLDPWD/edges"
cd "$OLDPWD"
tsort edges >order
[ "$(head -n 1 order)" = base ]
END

check 'only lib/xml calls the parser of libxml2' <<'END'
cd "$ROOT"
grep -r -l -E 'xml(Create[A-Za-z]*ParserCtxt|Read(File|Memory|Fd|IO)|ReaderFor)' lib cmd | xargs -n 1 dirname |
    sort -u >"$OLDPWD/folders"
echo lib/xml | same "$OLDPWD/folders"
END

# A static library would let the linker pick either one.
check 'no two files define one global name' <<'END'
find "$ROOT/lib" -name '*.c' | sed "s|^$ROOT|$BUILD/obj|; s|c\$|o|" | xargs -d '\n' nm -g --defined-only |
    awk 'NF == 3 && $3 !~ /^__/ { print $3 }' | sort >names
contains names xpath_compile
uniq -d names >twice
same twice </dev/null
END

check 'each command has a man page that names each of its options' <<'END'
for source in "$ROOT"/cmd/*.c; do
    name=$(basename "$source" .c)
    for option in $("$name" --help | sed -n -E 's/^ +(-., )?--([a-z0-9-]+).*/\2/p'); do
        case $option in help | version) continue ;; esac
        pages=$(sed -n -E 's|^\.Xr ([a-z-]+) ([157]).*|\1.\2|p' "$ROOT/man/$name.1" | sort -u)
        (cd "$ROOT/man" && grep -s -q -E -- "(Fl \\\\?-|--)$option( |$|,)" "$name.1" $pages) || echo "$name --$option"
    done
done >missing
same missing </dev/null
END

finish
