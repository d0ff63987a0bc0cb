#!/usr/bin/env bash
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=t/tg/lib.sh
. "$ROOT/t/tg/lib.sh"

check 'every explanation, from a script with a BOM, CRLF and no final newline' <<'END'
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' "$ROOT/t/tg/ada-outcomes.ts" | head -c -2; } >'é "€" %#.ts'
build_ada -p full 'é "€" %#.ts'
contains warnings ':50: warning: line 49 has the same path'
exits 1 ./driver
same stdout <<'OUT'
arguments: 0
(1)  "Größe" € #1
      ...pass.
         (path `=>' was taken and predicate is TRUE)
(2)  false
      ...FAIL.
         (path `=>' was taken, but predicate is FALSE)
TRUE =>
(3)  spelled as here
      ...pass.
         (path `odd_ONE' was taken)
TRUE
(4)  unexpected
      ...FAIL.
         (path `PROGRAM_ERROR' when `=>' was expected)
(5)  missing
      ...FAIL.
         (path `=>' when `Constraint_Error|Storage_Error' was expected)
(6)  the second of one path
      ...pass.
         (path `Ada.IO_Exceptions.Name_Error' was taken and predicate is TRUE)
(7)  a word that starts like a keyword
      ...pass.
         (path `=>' was taken and predicate is TRUE)
(8)  listed
      ...FAIL.
         (path `Listed' when `=>' was expected)
(9)  plain
      ...pass.
         (path `=>' was taken)

Total test result: FAIL.

OUT
contains stderr 'é "€" %#.ts:34: path `=>'
contains stderr 'was expected: on purpose'
END

check 'the example passes, in Ada 95' <<'END'
cp "$ROOT"/share/examples/tg/ada/* .
FLAGS=-gnat95 build_ada roman.ts
exits 0 ./driver
printf '(%d) pass.\n' 1 2 3 4 | cat - <(printf '\nTotal test result: pass.\n\n') | same stdout
END

check 'errors in each part, with error_handling continue' <<'END'
build_ada "$ROOT/t/tg/ada-errors.ts"
exits 255 ./driver
same stdout <<'OUT'
ERROR: exception CONSTRAINT_ERROR raised in define part of test case 1.
ERROR: exception PROGRAM_ERROR raised in prepare part of test case 2.
cleaned
ERROR: exception CONSTRAINT_ERROR raised in result part of test case 3.
(4) pass.
ERROR: exception STORAGE_ERROR raised in cleanup part of test case 4.
ERROR: exception TASKING_ERROR raised in code part at line 23.
ERROR: return in test part of test case 5.
(6) pass.

Total test result: pass,
there were errors.

OUT
END

check 'an error stops the run by default' <<'END'
sed 1d "$ROOT/t/tg/ada-errors.ts" | build_ada
exits 255 ./driver
sed 1d stdout >rest
printf '\nTotal test result: UNDEFINED,\nthere were errors.\n\n' | same rest
END

check 'fail_handling stop, short modes, and output procedures of our own' <<'END'
build_ada -p titles -f numbers <<'SCRIPT'
fail_handling stop
error_handling continue
context with Ada.Text_IO;
define  procedure Put_Line (Item : String) is begin Ada.Text_IO.Put_Line (">" & Item); end Put_Line;
        procedure New_Line is begin Put_Line (""); end New_Line;
code    raise Program_Error;
***** a
test    null;
pass    =>
***** b
test    null;
pass    exception Program_Error
cleanup Put_Line ("cleaned");
***** c
test    null;
pass    =>
SCRIPT
exits 255 ./driver
printf '>%s\n' 'ERROR: exception PROGRAM_ERROR raised in code part at line 6.' '(1)  a' \
    '      ...pass.' '(2) FAIL.' cleaned '' 'Total test result: FAIL,' 'there were errors.' '' | same stdout
END

check 'Program_Terminate, and the mode off' <<'END'
build_ada -p off <<'SCRIPT'
***** a
test    null;
pass    =>
code    raise Driver_Internals.Program_Terminate;
***** b
test    null;
pass    False
SCRIPT
exits 0 ./driver
printf '\nTotal test result: pass.\n\n' | same stdout
END

check 'tested code that exits does not make the run green' <<'END'
build_ada <<'SCRIPT' 2>linker
context with Ada.Text_IO; use Ada.Text_IO; with GNAT.OS_Lib;
***** a
test    GNAT.OS_Lib.OS_Exit (0);
pass    =>
SCRIPT
test ! -s linker
exits 255 ./driver
contains stderr 'The run ended before its summary.'
END

check 'TAP: errors fail' <<'END'
build_ada --tap "$ROOT/t/tg/ada-errors.ts"
exits 255 ./driver
test "$(sed -n 2p stdout)" = 1..7
printf '%s\n' 'define error 7' 'prepare error 12' 'result error 18' 'cleanup error 22' \
    'return error 25' 'last pass' 'code parts error 23' | imported 1
END

check 'TAP: neither output nor titles make a failure pass, and a stop skips' <<'END'
build_ada --tap <<'SCRIPT'
fail_handling stop
***** a \ # TODO
test    Put_Line ("ok 1"); Put ("# ");
pass    exception Program_Error
***** b
test    null;
pass    =>
SCRIPT
printf '%s\n' 'a \ # TODO fail 4' 'b skip' | imported 1
contains stderr 'ok 1'
exits 1 prove --exec '' ./driver
contains stdout 'Failed test:  1'
lacks stdout 'Parse errors'
END

check "the compiler names the script's line and column" <<'END'
needs gnatmake
printf '%s\n' 'define A : Lost_1;' '***** a' 'prepare null;' '-- comment' '        Lost_2;' 'test Lost_3;' \
    'pass exception Lost_4' 'pass =>,' '     Lost_5' 'code Lost_6;' >s.ts
tg-gen <s.ts >driver.adb
exits 4 gnatmake -q driver.adb
for place in 1:12:1 5:09:2 6:06:3 9:06:5 10:06:6 '7:[0-9]*:4'; do
    grep "^s.ts:${place%:*}: .*Lost_${place##*:}" stderr
done
END

finish
