#!/usr/bin/env bash
# Numbers, dates and durations in XPath, and their formatting.
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"

# gives <CASES: each line is `EXPRESSION --> ITEMS`, or has an error's code in place of the items.
gives() {
    local line actual wrong=0

    echo '<a/>' >a.xml
    while IFS= read -r line; do
        xpath-run "string-join((${line% --> *}) ! string(), ' ')" a.xml >stdout 2>stderr || true
        actual=$(cat stdout; sed -n '1s/.*error \([A-Z0-9]*\):.*/\1/p' stderr)
        if [ "$actual" != "${line#* --> }" ]; then
            echo "$line, but got: $actual"
            wrong=1
        fi
    done
    return "$wrong"
}

check 'integers and decimals are exact at any size' <<'END'
gives <<'CASES'
9223372036854775807 + 1, -(-9223372036854775807 - 1) --> 9223372036854775808 9223372036854775808
(-9223372036854775807 - 1) idiv -1, (-9223372036854775807 - 1) mod -1 --> 9223372036854775808 0
0.1 + 0.2 eq 0.3, 1.50 * 2, -7.5 mod 2 --> true 3 -1.5
200 div 3, 0.01 div 3 --> 66.666666666666666667 0.00333333333333333333
1 div 3000000000000000000000 --> 0.000000000000000000000333333333333333
1 div 0 --> FOAR0001
let $n := (1 to 200000) ! (1000000000000000000000000 + .) return (count(distinct-values($n)), map:size(map:merge($n ! map{.: 1}))) --> 200000 200000
count(distinct-values((9007199254740993, 0.1, 9007199254740992e0, 0.1e0, 100000000000000000000001, 1e23))) --> 4
map{1e22: 1, 0.5e0: 2, 1e23: 3}?(10000000000000000000000, 0.5, 100000000000000000000000) --> 1 2
fold-left(1 to 64, 10, function($n, $i) { $n * $n }) --> FOAR0002
CASES
END

check 'doubles print with the fewest digits, and round by their exact value' <<'END'
gives <<'CASES'
0.1e0 + 0.2e0, 1e6, 1e-7, 1e23, xs:float(0.1) --> 0.30000000000000004 1.0E6 1.0E-7 1.0E23 0.1
round(-0.5e0), round(0.49999999999999994e0), round(2.5), ceiling(-0.2e0) --> -0 0 3 -0
round(1.005e0, 2), round-half-to-even(0.125e0, 2), round(1250, -2) --> 1 0.12 1300
round(1.5, 99999999999999999999), round(1.5, -99999999999999999999) --> 1.5 0
xs:integer(1e22), xs:decimal(0.375e0), -4e0 mod 2 --> 10000000000000000000000 0.375 -0
math:pow(-1, 9007199254740993), math:exp10(3) --> -1 1000
CASES
END

check 'aggregates promote their items, and refuse mixtures' <<'END'
gives <<'CASES'
sum(1 to 100), sum((), 'none'), avg((1, 2)), sum((0.5, xs:untypedAtomic('1'))) --> 5050 none 1.5 1.5
max((3, 2e0)) instance of xs:double, min((1, xs:float('NaN'), 0)) --> true NaN
avg((xs:dayTimeDuration('PT1S'), xs:dayTimeDuration('PT2S'))) --> PT1.5S
sum((1, xs:dayTimeDuration('PT1S'))) --> FORG0006
max(xs:QName('a')) --> FORG0006
CASES
END

check 'a seeded random generator repeats itself, and permutes' <<'END'
gives <<'CASES'
count(distinct-values((1, 1, 2) ! random-number-generator(.)?next()?number)) --> 2
let $p := random-number-generator(1)?permute(1 to 50) return (deep-equal($p, 1 to 50), deep-equal(sort($p), 1 to 50)) --> false true
CASES
END

check 'dates and durations add up' <<'END'
gives <<'CASES'
xs:date('2025-03-01') - xs:date('2024-02-01'), xs:time('23:30:00') + xs:dayTimeDuration('PT1H') --> P394D 00:30:00
xs:dayTimeDuration('P1000D') * 1.1e0, xs:yearMonthDuration('P5M') div 2 --> P1100D P3M
adjust-date-to-timezone(xs:date('2025-01-01+02:00'), xs:dayTimeDuration('PT0S')) --> 2024-12-31Z
seconds-from-duration(xs:duration('-PT61.25S')) --> -1.25
parse-ietf-date('sat, 1 mar 25 8:30 -0330 (EST)') --> 1925-03-01T08:30:00-03:30
parse-ietf-date('30 Feb 2025 08:30') --> FORG0010
xs:date('999999999-12-31') + xs:dayTimeDuration('P1D') --> FODT0001
CASES
END

check 'the implicit timezone is that of the system' <<'END'
export TZ=IST-5:30
gives <<'CASES'
implicit-timezone(), timezone-from-time(current-time()) --> PT5H30M PT5H30M
xs:time('12:00:00') eq xs:time('06:30:00Z') --> true
CASES
END

check 'format-number follows its picture' <<'END'
gives <<'CASES'
(1234567.891, -0.005, 999.995) ! format-number(., '#,##0.00') --> 1,234,567.89 -0.00 1,000.00
format-number(1234567, '#,##,###'), format-number(0.12345, '.00,00,0') --> 12,34,567 .12,34,5
format-number(-0.256, '0.0%;(0.0%)'), format-number(0.00123, '00.0e00') --> (25.6%) 12.3e-04
format-number(1e21, '0'), format-number(100 div 3, '0.####') --> 1000000000000000000000 33.3333
('0', '00', '0') ! format-number(7, .) --> 7 07 7
format-number(1, '0#') --> FODF1310
format-number(1, '0', 'missing') --> FODF1280
CASES
END

check 'format-integer has digits, letters, numerals and words' <<'END'
gives <<'CASES'
('001', 'A', 'i', 'α', '①', '١', '?') ! format-integer(28, .) --> 028 AB xxviii αδ ㉘ ٢٨ 28
(1, 12, 23, 111) ! format-integer(., '1;o') --> 1st 12th 23rd 111th
format-integer(1042, 'Ww;o') --> One Thousand and Forty-Second
format-integer(-100000000000000000000, '#,##0') --> -100,000,000,000,000,000,000
format-integer(28, '一'), format-integer(3, 'α;t') --> 二十八 γ´
format-integer(21, 'w', 'de'), format-integer(3, 'Ww;o(-er)', 'de-AT') --> einundzwanzig Dritter
format-integer(2, 'w;o(%spellout-ordinal-feminine)', 'it'), format-integer(1, '1;o', 'de') --> seconda 1.
format-integer(2, 'w', 'xx') --> two
CASES
END

check 'dates are formatted by picture, language and place' <<'END'
gives <<'CASES'
format-date(xs:date('2027-01-02'), '[FNn] [D1o] [MN,*-3] [Y01], week [W], day [d]') --> Saturday 2nd JAN 27, week 53, day 2
format-time(xs:time('00:05:09.25-03:30'), '[h]:[m] [Pn,2-2] [[[f001]]] [z0]') --> 12:05 am [250] GMT-3:30
format-date(xs:date('2025-03-02'), '[FNn], [D]. [MNn]', 'de', (), ()) --> Sonntag, 2. März
format-date(xs:date('2025-03-02'), '[MNn]', 'xx', 'OS', ()) --> [Calendar: AD][Language: en]March
format-dateTime(xs:dateTime('2025-07-01T12:00:00Z'), '[H] [ZN]', (), (), 'Europe/Rome') --> 14 CEST
('2025-03-01', '2025-03-03', '2025-03-31') ! format-date(xs:date(.), '[w]') --> 4 1 5
format-date(xs:date('2025-03-02'), '[H]') --> FOFD1350
format-date(xs:date('2025-03-02'), '[Y') --> FOFD1340
CASES
END

finish
