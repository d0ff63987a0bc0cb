#!/usr/bin/env bash
# xpath-run as a filter.
. "$(dirname "$0")/lib.sh"

check 'each kind of item takes a line' <<'END'
echo '<a x="1&amp;"><b>t&lt;</b><!--c--></a>' >in.xml
xpath-run '//b, //@x, //b/text(), //comment(), 1.50, "", map{"k": [1, ()]}, [(1, 2)], abs#1' <in.xml >out
same out <<'EOF'
<b>t&lt;</b>
1&
t<
<!--c-->
1.5

{"k":[1,null]}
[(1,2)]
fn:abs#1
EOF
END

check 'JSON is read as maps and arrays, however it was saved' <<'END'
printf '\r\n {"a": [1, "é"]}' >plain
printf '\xef\xbb\xbf' | cat - plain >marked
iconv -f UTF-8 -t UTF-16BE plain >wide
xpath-run '?a?*' plain marked wide | paste -sd ' ' >out
same out <<<'1 é 1 é 1 é'
END

check "each document's own prefixes and default namespace apply" <<'END'
echo '<a xmlns="urn:1"><b xmlns:p="urn:2"><p:c/></b></a>' >one.xml
echo '<a xmlns:p="urn:3"><b><p:c/></b></a>' >two.xml
xpath-run '/a/b/p:c/namespace-uri()' one.xml two.xml | paste -sd ' ' >out
same out <<<'urn:2 urn:3'
xpath-run --ns p=urn:3 'count(//p:c)' one.xml two.xml | paste -sd ' ' >out
same out <<<'0 1'
xpath-run --ns = 'count(/a)' one.xml two.xml | paste -sd ' ' >out
same out <<<'0 1'
END

check 'variables, NUL and indentation' <<'END'
xpath-run -n -0 -p s=2 -P 'e=1 to 2' '$s + 1, $e' | tr '\0' '|' >out
printf '3|1|2|' | same out
echo '<a><b/></a>' | xpath-run --indent . >out
printf '<a>\n   <b/>\n</a>\n' | same out
END

check 'the input is the document at its URI' <<'END'
echo '<a/>' >'a #1 é.xml'
xpath-run '. is doc("a %231 é.xml")' 'a #1 é.xml' >out
same out <<<true
END

check '--check fails on an empty or false result, and names the file' <<'END'
echo '<a n="1"/>' >good.xml
echo '<a n="0"/>' >bad.xml
exits 0 xpath-run --check '/a/@n > 0' good.xml
exits 1 xpath-run --check '/a/@n > 0' bad.xml good.xml
contains stderr bad.xml
exits 1 xpath-run --check //missing good.xml
exits 0 xpath-run //missing good.xml
for expression in 'count(//b)' 'string(@m)' 'number(a)' '(true(), false())'; do
    exits 1 xpath-run --check "$expression" good.xml
done
for expression in 'count(//a)' '//@n' '(0, 0)' 'map {}' 'current-date()'; do
    exits 0 xpath-run --check "$expression" bad.xml
done
END

check 'a bad input is trouble with its place, and the others still run' <<'END'
printf '<a>\n<b></a>' >bad.xml
printf '{"a":\n [1 2]}' >bad.json
: >empty
echo '<a/>' >good.xml
exits 2 xpath-run 'name(*)' bad.xml bad.json empty absent good.xml
contains stderr 'bad.xml:2:'
contains stderr "bad.json has '2' at line 2, column 5"
contains stderr 'empty: error'
contains stderr 'absent: error'
same stdout <<<a
END

check 'an error leaves the old output' <<'END'
echo old >out
exits 2 xpath-run -n -o out 'cuont(1)'
contains stderr XPST0017
exits 2 xpath-run -n -o out 'error(QName("urn:e", "e:bad"), "why")'
contains stderr 'e:bad: why'
same out <<<old
END

check 'mistakes on the command line' <<'END'
exits 2 xpath-run
exits 2 xpath-run -n 1 file
exits 2 xpath-run -n --ns p 1
contains stderr PREFIX=URI
END

finish
