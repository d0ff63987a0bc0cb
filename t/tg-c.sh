#!/usr/bin/env bash
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=t/tg/lib.sh
. "$ROOT/t/tg/lib.sh"

check 'every path, explanation and error' <<'END'
FLAGS=-O2 build_c -p full "$ROOT/t/tg/c-outcomes.ts"
exits 255 ./driver
same stdout <<'OUT'
(1)  "Größe" ??/ #1
      ...pass.
         (path `=>' was taken and predicate is TRUE)
(2)  isolated
      ...FAIL.
         (path `=>' was taken, but predicate is FALSE)
1 =>
(3)  crash
      ...pass.
         (path `signal SIGABRT' was taken and predicate is TRUE)
1
(4)  unexpected crash
      ...FAIL.
         (path `signal SIGSEGV' when `=>' was expected)
(5)  exit
      ...pass.
         (path `exit 3' was taken and predicate is TRUE)
(6)  exit 0 is no return
      ...FAIL.
         (path `exit 0' when `=>' was expected)
(7)  missing
      ...FAIL.
         (path `=>' when `exit EXIT_FAILURE|signal SIGSEGV' was expected)
(8)  sudden
      ...pass.
         (path `exit 4' was taken)
ERROR: no process left for the predicate in result part of test case 9.
ERROR: exit 0 in prepare part of test case 10.
ERROR: signal SIGABRT in code part at line 45.
ERROR: signal SIGTERM in result part of test case 11.
(12)  cleanup
      ...pass.
         (path `=>' was taken and predicate is TRUE)
ERROR: signal SIGABRT in cleanup part of test case 12.

Total test result: FAIL,
there were errors.

OUT
contains stderr 'c-outcomes.ts:15: path `=>'
END

check 'the example passes, with clang too' <<'END'
cp "$ROOT"/share/examples/tg/c/* .
FLAGS=ring.c build_c ring.ts
exits 0 ./driver
printf '(%d) pass.\n' 1 2 3 4 | cat - <(printf '\nTotal test result: pass.\n\n') | same stdout
needs clang
clang -std=c11 -pedantic -Wall -Wextra -Werror -fsyntax-only driver.c
END

check 'an endless loop, an endless recursion and a fork cost no other case its result' <<'END'
build_c --tap --timeout 0.5 <<'SCRIPT'
define  static volatile int deep = 1;
        static int dive(void) { return deep ? dive() + dive() : 0; }
***** loop
test    for (;;) pause();
pass    =>
***** recursion
test    dive();
pass    signal SIGSEGV
***** fork
define  volatile pid_t child;
test    child = fork();
pass    child == 0
SCRIPT
ulimit -s 1024
printf '%s\n' 'loop fail 5' 'recursion pass' 'fork fail 12' | imported 1
contains stdout 'path `timeout'
END

check 'TAP: neither output nor titles make a failure pass, and a stop skips' <<'END'
build_c --tap <<'SCRIPT'
***** a # TODO
test    printf("ok 1\n# "); exit(0);
pass    =>
code    exit(0);
***** b
test    ;
pass    =>
SCRIPT
printf '%s\n' 'a # TODO fail 3' 'b skip' 'code parts error 4' | imported 1
exits 1 prove --exec '' ./driver
lacks stdout 'Parse errors'
exits 2 xtc-import -- sh -c './driver 2>&1'
contains stdout 'status="fail"'
END

check 'fail_handling stop, an error that stops, and tg_terminate' <<'END'
build_c -p titles -f numbers <<'SCRIPT'
fail_handling stop
define  static int is(const char *name) { return strcmp(getenv("WAY"), name) == 0; }
***** a
test    ;
pass    !is("fail")
code    if (is("error")) abort();
        if (is("end")) tg_terminate();
***** b
test    ;
pass    0
SCRIPT
WAY=fail exits 1 ./driver
printf '(1) FAIL.\n\nTotal test result: FAIL.\n\n' | same stdout
WAY=end exits 0 ./driver
printf '(1)  a\n      ...pass.\n\nTotal test result: pass.\n\n' | same stdout
WAY=error exits 255 ./driver
contains stdout 'Total test result: UNDEFINED,'
lacks stdout '(2)'
WAY=on exits 1 ./driver
contains stdout '(2) FAIL.'
END

check 'a late code part that crashes or hangs is named, and stops the run' <<'END'
{
    echo 'define static int n;'
    for i in $(seq 300); do printf 'code n++;\n***** case %d\ntest ;\npass n == %d\n' "$i" "$i"; done
    printf '%s\n' 'code if (getenv("HANG")) pause(); else abort();' '***** last' 'test ;' 'pass 1'
} | build_c --tap --timeout 1
exits 255 ./driver
test "$(grep -c '^ok [0-9]* - case' stdout)" -eq 300
grep '^ok 301 .*SKIP' stdout
contains stdout 'signal SIGABRT in code part at line 1202'
HANG=1 exits 255 ./driver
grep 'time.* in code part at line 1202' stdout
END

check 'a predicate is any one scalar, but no assignment or list' <<'END'
with_clauses() {
    printf '%s\n' 'define static int a; static const char *text = ""; static double half = .5;' \
        '       static struct { int bit : 1; } signal_of;' '***** a' 'test (void)text, (void)half, (void)signal_of, a = 2;'
    printf 'pass %s\n' "$@"
}
for predicate in text half '!signal_of.bit' 'a == 1 || (a == 2 && (int[]){0, 1}[1])'; do
    with_clauses "$predicate" | build_c
    exits 0 ./driver
done
for predicate in 'a = 1' 'a == 1, a == 2' 'SIGSEGV, a == 2'; do
    with_clauses "$predicate" | tg-gen --lang=c >driver.c
    exits 1 cc -fsyntax-only driver.c
    grep '^<stdin>:5:.*error' stderr
done
END

check "the compiler names the script's line" <<'END'
printf '%s\n' 'define int a = lost1;' '***** a' 'prepare ;' '-- comment' '        a = lost2;' \
    'test a = lost3;' 'pass signal SIGLOST4' 'pass =>,' '     lost5' 'code a = lost6;' >s.ts
tg-gen --lang=c s.ts >driver.c
exits 1 cc -fsyntax-only driver.c
for place in 1:1 5:2 6:3 7:4 9:5 10:6; do
    grep -i "^s.ts:${place%:*}:.*lost${place#*:}" stderr
done
END

finish
