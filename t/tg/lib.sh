# shellcheck shell=bash

# [FLAGS=...] build_ada ARGUMENT...: makes ./driver, with no warning from the compiler.
build_ada() {
    needs gnatmake
    tg-gen "$@" -o driver.adb 2>warnings
    gnatmake -q -f -gnatwae ${FLAGS:+"$FLAGS"} driver.adb
}

# [FLAGS=...] build_c ARGUMENT...: the same.
build_c() {
    tg-gen "$@" -o driver.c 2>warnings
    cc -std=c11 -pedantic -Wall -Wextra -Werror ${FLAGS:+"$FLAGS"} driver.c -o driver
}

# imported STATUS <EXPECTED: the title, status and line of each test that ./driver reports.
imported() {
    exits "$1" xtc-import -- ./driver
    xpath-run '//test ! string-join((@title, @status, @line), " ")' stdout >actual
    same actual
}
