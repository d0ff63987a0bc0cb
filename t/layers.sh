#!/usr/bin/env bash
# The shape of the code: one-way layers, and one definition of each name.
. "$(dirname "$0")/lib.sh"

check 'the layers of lib/ include one another in no circle' <<'END'
cd "$ROOT/lib"
grep -r -o '^#include "[a-z]*/.*\.h"' . | sed -E 's|^\./([a-z]+)/.*"([a-z]+)/.*|\2 \1|' | sort -u >"$OLDPWD/edges"
cd "$OLDPWD"
tsort edges >order
[ "$(head -n 1 order)" = base ]
END

# A static library would let the linker pick either one.
check 'no two files define one global name' <<'END'
find "$ROOT/lib" -name '*.c' | sed "s|^$ROOT|$BUILD/obj|; s|c\$|o|" | xargs -d '\n' nm -g --defined-only |
    awk 'NF == 3 && $3 !~ /^__/ { print $3 }' | sort >names
contains names xpath_compile
uniq -d names >twice
same twice </dev/null
END

finish
