#!/usr/bin/env bash
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"

# gives STATUS EXPECTED ACTUAL [OPTION...]: the texts may hold printf's escapes.
gives() {
    printf '%b' "$2" >expected
    printf '%b' "$3" >actual
    exits "$1" numcmp "${@:4}" expected actual || { echo "for '$2' and '$3'" && return 1; }
}

check 'by default numbers are equal in value, however they are spelled' <<'END'
gives 0 '1500 0.5 -0 1d2 2.5Q-1 1.5-120 0x1.8p1 −2e−1' '1.5e3 .50 +0. 100 .25 15e-121 3 -0.2'
gives 0 '0.1234E 05 inversion 1.0 0.1000000000000000-4000' '12340 inversion 1 1e-4001'
gives 1 '0.1' '0.10000000000000000000001'
gives 1 '9007199254740993' '9007199254740992'
gives 1 '1e-400' '1e-401'
gives 1 '1e400' '2e400'
END

check 'boundaries are exact and inclusive' <<'END'
gives 0 '0.3 1.1' '0.4 1.0' -a 0.1
gives 1 '0.3' '0.4000000000000000000001' -a 0.1
gives 0 '-50' '-55' -r 0.1
gives 1 '-50' '-55.0000001' -r 0.1
gives 1 '0' '1e-300' -r 1e10
gives 0 '1e999999999999' '1.1e999999999999' -r 0.1
gives 0 '1e999999999999' '1e-999999999999' -r 1
gives 1 '1e999999999999' '-1e-999999999999' -r 1
END

check 'digits, ULPs and peaks' <<'END'
gives 0 '1234 0.001234' '1239 0.001229' --digits 3
gives 1 '1234' '1239.01' --digits 3
gives 1 '0' '1e-30' --digits 1
gives 0 '0.3' '0.30000000000000004' --ulps 1
gives 1 '0.3' '0.3000000000000001' --ulps 1
gives 0 '1' '1.00000012' --float-ulps 1
gives 1 '1e400' '2e400' --ulps 5
gives 1 '1e-400' '0' --ulps 5
gives 0 '0 1\n-100 2\n' '1 1\n-100 2\n' --peak 0.01
gives 1 '0 1\n-100 2\n' '0 1.5\n-100 2\n' --peak 0.01
gives 1 '0\ninf\n' '1\ninf\n' --peak 0.01
printf '1\n100\n' >actual
exits 0 numcmp --peak 0.01 <(printf '0\n100\n' | gzip) actual
END

check 'NaN and infinity match only themselves' <<'END'
gives 0 'nan nan nan nan nan nan nan' '-nan NaN nan(0x8) -1.#IND00 1.#QNAN NaNQ .nan'
gives 0 'inf inf -inf inf -inf' '+Infinity 1.#INF00e+000 -Inf ∞ -.inf'
gives 1 '1' 'nan' -a 1e300
gives 1 'nan' '1' -a 1e300
gives 1 'inf' '1e999' -r 1
gives 1 'inf' '-inf' -r 5
gives 1 'nan' 'inf'
gives 0 'no NaNs, for info' 'no NaNs, for info' --fail-nan
gives 1 '1\n2\nnan\n' '1\n2\nnan\n' --fail-nan
END

check 'fields that touch' <<'END'
gives 0 '1.50E+01-2.50E-01' '15 -0.25'
gives 0 '1.50E+012.50E-01' '15 0.25'
gives 0 '1234.5672345.678-345.678' '1234.567 2345.678 -345.678'
gives 0 '1.25-1401.50-141' '1.25e-140 1.5e-141'
gives 0 '1.25-1401.50-1402.75' '1.25 -1401.5 -1402.75'
gives 0 'TOTAL-1.125 NaN-Infinity' 'TOTAL -1.125 nan -inf'
gives 1 '812.40-123' '812.40-150' -a 1e-3
END

check 'numbers in prose, JSON and complex values' <<'END'
gives 0 '{"t":[1.0,2e3],"dt":0.5}' '{"t": [1.001, 2001], "dt": 0.5001}' -r 1e-2
gives 0 'took 12.5ms at 9.81m/s2 (40%).' 'took 12.6ms at 9.8m/s2 (40.1%).' -r 1e-2
gives 0 'it is 3.\n' 'it is 3.001.\n' -r 1e-2
gives 0 '(1.5+100j) 1.0 + 1e-17im [1.+0.j]' '(1.5+100.0001j) 1.0 - 1e-17im [1.-0.j]' -a 1e-3
gives 1 '12.5ms' '12.5s'
gives 1 '1,234' '1234'
END

check 'identifiers, dates, times and versions are text' <<'END'
while read -r one other; do
    gives 1 "$one" "$other" -r 0.5 -a 5
done <<'PAIRS'
U235 U236
U-235 U-236
v1.10 v1.1
gcc-12.2 gcc-12.3
appVersion:1.10 appVersion:1.1
12:30.5 12:30.6
1.2.30 1.2.31
version=1.10 version=1.1
2.10rc1 2.1rc1
10.0.0.11 10.0.0.12
2024-01-15 2024-01-16
2024-01-15T10:20:30.5Z 2024-01-15T10:20:30.6Z
01/15/2024 01/16/2024
15.01.2024 16.01.2024
15-Jan-2024 16-Jan-2024
15\x20Jan\x202024 16\x20Jan\x202024
Jan\x2015,\x202024 Jan\x2015,\x202025
12:30:45 12:30:46
12:30 12:31
0x7f10 0x7f11
1234567a 1234568a
1000.dat 1001.dat
10^-140 10^-141
12345678-aaaa-bbbb-cccc-123456789012 12345678-aaaa-bbbb-cccc-123456789013
PAIRS
gives 0 'Fri Jan  5 03:04:05 2024' 'Fri Jan 5 03:04:05 2024'
END

check 'structure counts, padding and encodings do not' <<'END'
gives 0 'x=1 2\n3\n' '\xEF\xBB\xBF x =\t1\xC2\xA02 \r\n3'
gives 0 '1\n2\n' '1\r2\r\n\n\n'
gives 0 '1\n2\n' '1\r2\r' --ignore-lines x
gives 1 '1 2\n3\n' '1\n2 3\n'
gives 1 '1\n\n2\n' '1\n2\n'
gives 1 'a b' 'ab'
gives 1 '1,,2' '1,2,'
gives 1 '1\n' '1\n\0\0'
gives 1 '1\n' ''
gives 1 '' '1\n'
printf '1.5 é\n' >expected
printf '1.50 é\r\n' | iconv -t UTF-16 | exits 0 numcmp expected
END

check 'binary files are compared exactly' <<'END'
gives 0 '\0 1' '\0 1'
gives 1 '\0 1' '\0\t2' -a 5
contains stdout 'binary files differ at byte 2'
END

check 'decimal commas' <<'END'
gives 0 '1,5;2,25e1' '1,501;22.5' --decimal-comma -r 1e-3
gives 1 '1,05' '1,5' --decimal-comma
gives 0 '"1,5",2,3' '"1,50",2,3' --decimal-comma --separator ,
END

check 'a comma between digits passes only in every reading' <<'END'
doubts() {
    gives 1 "$@"
    contains stdout '--decimal-comma'
    lacks stdout 'would pass'
}
doubts '1,05' '1,5'
contains stdout "expected '1,05', got '1,5'"
doubts 'a\nx = 1,5 m.' 'a\nx = 1,05 m.' -r 1e-9
doubts '1,000' '1,0'
doubts '1,000,000' '1,0,0'
doubts '1.234,05' '1.234,5'
doubts '1,05,2,5' '1,5,2,5'
doubts '-0,5' '0,5'
doubts '1,0e5' '1,0e9'
doubts '0,100' '0,99' -r 0.02
doubts '1,5' '2,6' -a 1
doubts '1,234' '2,234' -a 1
doubts '1,234,567.5' '2,234,567.5' -a 1
doubts '0,5' '0,50' -r 1e-6
doubts '1,05;2' '1,5;2' --separator ';'
doubts '"1,05",2' '"1,5",2' --separator ,
doubts '{{/x/}} 1,05' 'x 1,5' --template
doubts '<a>1,05</a>' '<a>1,5</a>' --xml -r 1e-9
gives 0 '0,5' '0,50' --decimal-comma
gives 1 '1,5' '3,5'
contains stdout '1 value fails'
END

check 'CSV is still compared field by field' <<'END'
gives 0 '1,5,10\n2,0.5,7' '1.0,5e0,10\n2,0.50,7.0'
gives 0 '1,100,7\nn1,100\n0.5,100\n2027-01-02,100' '1,99,7\nn1,99\n0.5,99\n2027-01-02,99' -r 0.02
gives 0 '3,5\n1,09' '3,5.0000001\n1,10' -a 1
gives 0 '412,530,118' '412,530,119' -a 1
gives 0 '1, 05' '1, 5'
gives 0 '1,05\n0,100' '1,5\n0,99' --separator , -r 0.02
gives 0 '17,5' '18,5' --ignore-columns 1
gives 1 '412,530,118' '412,530,907'
lacks stdout '--decimal-comma'
END

check 'tolerances by column and line' <<'END'
gives 0 '1 1\n1 1\n' '1 1.4\n1 1.4\n' --where 'columns=2 absolute=0.5'
gives 1 '1 1\n1 1\n' '1 1\n1.4 1\n' --where 'columns=2 absolute=0.5'
gives 1 '1 1\n1 1\n1 1\n' '1.4 1\n1.4 1\n1 1.1\n' -a 0.5 --where 'columns=2 absolute=0'
gives 0 '1\n1\n1\n' '1\n1\n2\n' --where 'lines=3- relative=1'
gives 1 '1\n1\n1\n' '1\n2\n2\n' --where 'lines=3- relative=1'
gives 0 'a,,1\n' 'a,,2\n' --where 'columns=3 absolute=1'
gives 0 '"a, b",c d,1\n' '"a, b",c d,2\n' --separator , --where 'columns=3 absolute=1'
END

check 'noise' <<'END'
gives 0 'monday\n1\n' 'tuesday 5\n1\n' --skip 1
gives 0 '# a\n1\n' '1\n# b\n# c\n' --ignore-lines '^#'
gives 0 'a\nE 1\n' 'E 1\nb\n' --only-lines '^E'
gives 0 '1\n<\na\n>\n2\n' '1\n<\n>\n2\n' --ignore-from '<' --ignore-to '>'
gives 0 '1 in 5s ok\n' '1 in 77s ok\n' --ignore-text '\d+s'
gives 1 '1 in 5s ok\n' '2 in 77s ok\n' --ignore-text '\d+s'
gives 0 'hosta 1 5\n' 'hostb 1 *****\n' --ignore-columns 1,3
gives 1 '1 5\n' '1\n' --ignore-columns 2
gives 0 'a b\t1\n' 'c\t1\n' --separator tab --ignore-columns 1
END

check 'rules in a file, which options override' <<'END'
printf '\xEF\xBB\xBF# Noise.\r\nignore-lines ^# \r\n\r\nrelative 0.1' >rules
gives 0 '# a\n10\n' '11\n' --rules rules
gives 1 '# a\n10\n' '11\n' -r 0.01 --rules rules
printf '\nrelativ 1\n' >rules
gives 2 1 1 --rules rules
contains stderr "rules:2: error: there is no rule 'relativ'; did you mean 'relative'?"
END

check 'a comparison that cannot mean what was intended is trouble' <<'END'
gives 2 '' '\n'
gives 0 '' '' --allow-empty
gives 2 '1\n' '1\n' --skip 1
gives 2 '1\n' '2\n' --ignore-lines .
gives 2 '1,2\n' '3,4\n' --ignore-columns 1-2
gives 2 '1\n<\n>\n' '1\n<\n2\n' --ignore-from '<' --ignore-to '>'
contains stderr 'actual:2: error: the ignored block that starts here never ends'
gives 2 '1\n' '1\n' --ignore-from '<'
gives 2 '1 2\n' '1 2\n' --ignore-columns 3
gives 2 '1 2\n' '1 3\n' --where 'columns=2,3 absolute=1'
gives 2 '1\n' '1\n' --where 'lines=2 absolute=1'
for tolerance in -1 nan inf 1x 1,5 ''; do
    gives 2 1 1 -a "$tolerance"
done
exits 2 numcmp expected absent
END

check 'differences are shown in place, then summed up' <<'END'
gives 1 't u\n0 10\n0 20\n1 5\n' 't v\n0.5 10.001\n0 23\n' -r 1e-3 -n 2
same stdout <<'TEXT'
line 1, column 2: expected 'u', got 'v'
  - t u
  + t v
line 2, column 1: expected 0, got 0.5 (error 0.5)
  - 0 10
  + 0.5 10.001
... and 2 more
2 values fail, 1 line differs in text or structure, 1 line is missing, 1 value differs within the tolerance
largest absolute error 3 at line 3, column 2
largest relative error 0.15 at line 3, column 2
the finite values are within -a 3, or -r 0.15 -a 0.5
TEXT
gives 1 '0.2' '0.30000000000000004'
contains stdout 'would pass with -a 0.11, or -r 0.51'
gives 1 1 2 -q
test ! -s stdout -a ! -s stderr
gives 1 'a' '\033[2J'
contains stdout '\x1B'
END

check 'places stay right across skipped lines and long lines' <<'END'
seq 200000 >expected
sed '150000s/$/.5/' expected >actual
exits 1 numcmp expected actual
contains stdout 'line 150000, column 1:'
tr '\n' ' ' <expected >one
tr '\n' ' ' <actual >other
exits 1 numcmp one other
contains stdout 'line 1, column 150000:'
exits 0 numcmp -a 0.5 one <(sed 's/ /   /g' other)
exits 0 numcmp one one
exits 1 numcmp one <(cat one; echo 1)
END

check 'a number past the limit is text, and a line past it is refused for patterns' <<'END'
printf '1%020000d\n' 0 >expected
printf '1%020001d\n' 0 >actual
exits 0 numcmp expected expected
exits 1 numcmp expected actual
printf '%05000000d\n' 0 >expected
exits 2 numcmp --ignore-lines x expected expected
contains stderr 'over 4 MiB'
END

check 'compressed files' <<'END'
seq 50000 >plain
gzip <plain >plain.gz
xz <plain | exits 0 numcmp plain.gz
head -c 40000 plain.gz >cut.gz
exits 2 numcmp plain cut.gz
gzip </dev/null | exits 1 numcmp plain
END

check 'folders' <<'END'
mkdir -p ref/deep out/deep
echo 1.0 | gzip >ref/deep/a.txt.gz
echo 1.001 >out/deep/a.txt
touch ref/empty out/empty
exits 0 numcmp -r 1e-2 ref out
exits 1 numcmp ref out
contains stdout '== deep/a.txt.gz'
echo 1 | tee ref/lost >out/new.log
exits 1 numcmp -r 1e-2 ref out
contains stdout 'the output is missing'
contains stdout 'the output has no reference'
exits 0 numcmp -r 1e-2 --exclude lost --exclude '*.log' ref out
exits 2 numcmp --exclude '*' ref out
END

check "a command's status counts" <<'END'
echo 1 >expected
exits 0 numcmp expected -- echo 1.0
exits 1 numcmp expected -- sh -c 'echo 1; exit 3'
contains stderr 'exited with status 3'
exits 2 numcmp expected -- ./absent
END

check 'reports carry the verdict, trouble and the peaks of a long column' <<'END'
seq 100000 >expected
sed '54321s/.*/987654/' expected >actual
exits 1 numcmp --report expected actual
contains stdout 'status="fail"'
contains stdout 987654
test "$(wc -c <stdout)" -lt 300000
exits 0 numcmp --report --exit-zero -o report.xml expected actual
exits 2 numcmp --report -o report.xml absent actual
contains report.xml trouble
END

check 'templates' <<'END'
template='run {{/\\w+/}} on {{/.*/}}: {{1.5 relative=0.1}} 2.0 in {{number}}s\n'
gives 0 "$template" 'run a7 on a big host:1.6  2 in 33.1s\n' --template
gives 1 "$template" 'run a7 on host: 1.7 2 in 3s\n' --template -r 1
contains stdout 'expected 1.5, got 1.7'
gives 1 "$template" 'run a7 on host: 1.5 2.1 in 3s\n' --template
gives 0 "$template" 'run a7 on host: 1.5 2.1 in 3s\n' --template -r 0.1
gives 1 "$template" 'run a7 on host: 1.5 2 in NaNs\n' --template
gives 1 "$template" 'run a-7 on host: 1.5 2 in 3s\n' --template
gives 0 'out_{{/\\d+/}}.log {{{1 abs=1}}}' 'out_12.log {2}' --template
gives 0 '{{/.*/}} 3.5 {{/.*/}}' 'a 7 b 3.5 c' --template
gives 1 '{{/.*/}} 3.5' 'a -3.5' --template
gives 1 '{{/.*/}} 3.5' 'a 13.5' --template
gives 1 '1\n{{/.*/}}\n' '1\n' --template
gives 1 '1\n' '1\n2\n' --template
gives 2 '1\na {{/(/}}' '1\na' --template
contains stderr 'expected:2:3: error'
gives 2 '{{1.5 relativ=1}}' '1.5' --template
gives 2 '{{1.5' '1.5' --template
END

check 'exact text and XML' <<'END'
gives 1 'a\n1.0\n' 'a\n1.00\n' --text
contains stdout 'line 2:'
gives 1 'a\n' 'a\r\n' --text
contains stdout 'a\r'
gives 0 '#1\na\n' '#2\na\n' --text --ignore-lines '^#'
gives 2 1 1 --text -r 1
gives 0 '<p:a xmlns:p="u" x="1" y="2"><b/></p:a>' '<a y="2" x="1" xmlns="u">\n <b xmlns=""></b><!--c-->\n</a>' --xml
gives 1 '<a><b>x</b> <b>y</b></a>' '<a><b>x</b><b>y</b></a>' --xml
gives 1 '<a>\n<b>1.0</b></a>' '<a><b>1.00</b></a>' --xml
contains stdout 'line 2 (1 of the output)'
gives 0 '<a v="2">1.0</a>' '<a v="2.01">1.001</a>' --xml -r 0.01
gives 1 '<a xmlns="u:/2001"/>' '<a xmlns="u:/2002"/>' --xml -r 0.01
gives 1 '<a/>' '<a>' --xml
gives 2 '<a>' '<a/>' --xml
END

check 'the first number of a file has all its readings too' <<'END'
gives 1 '1,500\n' '2,500\n' -a 1
gives 0 '1,500\n' '2,500\n' -a 1 --separator ,
END

check 'a quoted field spans lines, and a quote elsewhere is text' <<'END'
columns=(--separator ',' --ignore-columns 1)
for report in -q --report; do
    gives 1 'x,y\n"a\nb",1\n' 'x,y\n"a\nb",7\n' "${columns[@]}" $report
    gives 1 'x,y\nu"v,"a\nb",1\n' 'x,y\nu"v,"a\nb",7\n' --separator , --ignore-columns 2 $report
    gives 0 'x,y\n"a\nb",1\n' 'x,y\n"a\nc",1\n' "${columns[@]}" $report
    gives 1 'x,y,z\n1,"a\nb",5\n' 'x,y,z\n1,"a\nb",6\n' --separator , --ignore-columns 2 $report
    gives 0 'x,y,z\n1,"a"",\n",5\n' 'x,y,z\n1,"a"",\n",6\n' --separator , --where 'columns=3 abs=1' $report
done
gives 1 'x,y\n5" pipe,1\n' 'x,y\n5" pipe,7\n' "${columns[@]}"
gives 2 'x,y\n"a,1\nb,2\n' 'x,y\n"a,7\nb,9\n' "${columns[@]}"
contains stderr ':2: error: the quote in an ignored column never ends'
END

check 'with a separator, large files are compared to their end' <<'END'
seq -f '"a",%g' 100000 >expected
numcmp --separator , expected expected
sed '$s/,1/,2/' expected >actual
exits 1 numcmp --separator , expected actual
contains stdout 'line 100000, column 2'
END

check 'a hole takes the rest of a word only where it touches it' <<'END'
gives 1 '5 {{/.*/}}' '5:30 x' --template
gives 1 '1.5 {{/.*/}}' '1.5.7 x' --template
gives 1 'ok {{/.*/}}' 'ok-not x' --template
gives 0 'ok{{/.*/}}' 'ok-not x' --template
gives 0 'run-a.{{/\\w+/}} 1' 'run-a.log 1' --template
END

check 'a namespace is never a number, and a binary file never a template' <<'END'
gives 1 '<a xmlns="u:2.0"/>' '<a xmlns="u:2.00"/>' --xml --fail-nan
gives 1 'a\0b\n' 'a\0b\r\n' --template
END

check 'output that follows a compressed stream is not dropped' <<'END'
needs bzip2
echo 1 2 >expected
for packer in gzip bzip2; do
    { $packer <expected && echo 3 4; } >actual
    exits 2 numcmp expected actual
    contains stderr 'other bytes follow'
    { echo -n '1 ' | $packer && echo 2 | $packer; } | numcmp expected
done
END

check 'a template may have another pattern on each line' <<'END'
seq -f '{{/x%g/}}' 2000 >template
seq -f 'x%g' 2000 >actual
numcmp --template template actual
sed -i 's/^x1999$/x1/' actual
exits 1 numcmp --template template actual
contains stdout 'line 1999'
END

finish
