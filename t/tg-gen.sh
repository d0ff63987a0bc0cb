#!/usr/bin/env bash
# Scripts and options. tg-ada.sh and tg-c.sh run the drivers.
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"

export CASE='***** a\ntest null;\npass =>\n'

check 'a mistake is named with its line, and no driver is written' <<'END'
echo old >driver.adb
while IFS='|' read -r script message; do
    printf '%b' "${script//CASE/$CASE}" >s.ts
    exits 2 tg-gen s.ts -o driver.adb
    contains stderr "$message"
    exits 2 tg-gen s.ts
    test ! -s stdout
done <<'CASES'
CASEClenaup X;|s.ts:4: error: unknown keyword 'Clenaup'; did you mean 'cleanup'?
CASE**** b|s.ts:4: error: unknown keyword '****'; did you mean '*****'?
CASEend if;|s.ts:4: error: unknown keyword 'end'; indent code
\n  context X;\nCASE|s.ts:2: error: expected a keyword
***** a\n  X := 1;\ntest X;|s.ts:2: error: a title has one line
***** a\nCASE|s.ts:1: error: test case 1 lacks 'test'
CASE***** b\ntest X;\n pass =>|s.ts:4: error: test case 2 lacks 'pass'
***** a\ntest -- X;\npass =>|s.ts:2: error: 'test' lacks its statement
***** a\npass =>|s.ts:2: error: 'test' must precede 'pass'
CASEtest X;|s.ts:4: error: 'test' cannot follow 'pass'
CASEcode X;\npass =>|s.ts:5: error: 'pass' is outside a test case
CASEcontext with X;|s.ts:4: error: 'context' must precede
fail_handling halt|s.ts:1: error: fail_handling takes one word
fail_handling stop\nfail_handling stop|s.ts:2: error: a second 'fail_handling'
exceptions A\n B;|s.ts:2: error: expected ','
CASEpass exception|s.ts:4: error: expected the name of an exception
CASEpass => X|s.ts:4: error: only a comma
CASEpass =>, -- X|s.ts:4: error: expected a predicate
CASEpass exit 1|s.ts:4: error: the path 'exit' needs --lang=c
(* open\nCASE*)|s.ts:1: error: this comment lacks its '*)'
(* a *) test|s.ts:1: error: text follows the comment
\xff\xfe*\0*\0|s.ts:1: error: a NUL byte
***** a\rtest X;\rpass =>|s.ts:1: error: a lone CR
-- nothing|s.ts: error: the script is empty
CASES
echo old | same driver.adb
printf '%b' "${CASE}pass exception E" | exits 2 tg-gen --lang=c
for path in 'exit 256' 'exit -1' exit 'exit != 0' signal 'signal, 1'; do
    printf '%b' "${CASE}pass $path" | exits 2 tg-gen --lang=c
    contains stderr ':4: error: expected'
done
END

check 'stray comments and wrong numbers get one warning each' <<'END'
printf '%b' "(* two\nlines *)\n${CASE/a/(1)}$CASE${CASE/a/(2)}${CASE/a/(3)}" | exits 0 tg-gen
same stderr <<'OUT'
<stdin>:1: warning: '(* ... *)' is taken as a comment; write '--' instead
<stdin>:9: warning: test case 3 is numbered (2); tg-gen --renumber corrects that
OUT
END

check "the procedure's name" <<'END'
printf '%b' "$CASE" >s.ts
exits 0 tg-gen s.ts
contains stdout 'procedure Driver is'
tg-gen s.ts -o "$PWD/test_it.adb"
contains test_it.adb 'procedure test_it is'
tg-gen s.ts --name Stacks.Test -o stacks-test.adb
contains stacks-test.adb 'procedure Stacks.Test is'
for name in my-test 1a a__b a_ Begin ''; do
    exits 2 tg-gen s.ts -o "$name.adb"
    test ! -e "$name.adb"
done
exits 2 tg-gen s.ts -o ./s.ts
printf '%b' "$CASE" | same s.ts
END

check '--renumber changes only the numbers, also of an unfinished script' <<'END'
printf '***** (7) a\r\nclenaup\r\n*****\t(b) é\n/*\n***** no\n*/\n*****\n ***** (1)\n******( 9 )  c' >s.ts
tg-gen --renumber s.ts -o s.ts
printf '***** (1) a\r\nclenaup\r\n*****\t(2) (b) é\n/*\n***** no\n*/\n***** (3)\n ***** (1)\n****** (4)  c' |
    same s.ts
END

check 'a driver grows no faster than its script' <<'END'
for count in 1000 10000; do
    awk -v count=$count 'BEGIN {
        for (i = 1; i <= count; i++) print "exceptions E" i ";"
        for (i = 1; i <= count; i++) print "***** a\ntest null;\npass =>" }' | tg-gen >$count.adb
done
test "$(grep -c 'Internals.Judge' 10000.adb)" -eq 10000
test "$(wc -c <10000.adb)" -lt $((11 * $(wc -c <1000.adb)))
END

check 'the Emacs mode highlights, and renumbers on C-c C-n' <<'END'
needs emacs
cp "$ROOT/contrib/emacs/tg-mode.el" .
emacs -Q --batch --eval '(setq byte-compile-error-on-warn t)' -f batch-byte-compile tg-mode.el
printf '***** (4) "é\r\nTest X; -- why\r\nclenaup\r\n***** b\r\n' >s.ts
echo 'let a = 1;' >other.ts
cat >try.el <<'LISP'
(find-file "other.ts")
(princ (format "%s\n" (eq major-mode 'tg-mode)))
(find-file "s.ts")
(font-lock-ensure)
(dolist (word '("é" "Test" "X" "why" "clenaup"))
  (search-forward word)
  (princ (format "%s\n" (get-text-property (1- (point)) 'face))))
(call-interactively (key-binding (kbd "C-c C-n")))
(save-buffer)
LISP
exits 0 emacs -Q --batch -l ./tg-mode.elc -l ./try.el
printf '%s\n' nil font-lock-{function-name,keyword}-face nil font-lock-{comment,warning}-face | same stdout
printf '***** (1) "é\r\nTest X; -- why\r\nclenaup\r\n***** (2) b\r\n' | same s.ts
END

finish
