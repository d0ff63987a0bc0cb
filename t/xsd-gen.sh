#!/usr/bin/env bash
# xsd-gen: strategies, values, plans and output. t/xsd-gen-schemas.sh has the schema language.
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=t/xsd/lib.sh
. "$ROOT/t/xsd/lib.sh"

check 'two choices give four sub-schemas' <<'END'
sequence s.xsd <<'XSD'
<xs:choice><xs:element name="A" type="xs:string"/><xs:element name="B" type="xs:string"/></xs:choice>
<xs:choice><xs:element name="one" type="xs:int"/><xs:element name="two"/></xs:choice>
XSD
over 'string-join(r/*/name(), " ")' --strategy all s.xsd | sort >actual
same actual <<'OUT'
A one
A two
B one
B two
OUT
[ "$(xsd-gen --strategy all --count s.xsd)" = 4 ]
END

check 'two ranges of occurrences give four combinations of boundaries' <<'END'
sequence s.xsd <<'XSD'
<xs:element name="A" type="xs:string" minOccurs="0" maxOccurs="3"/>
<xs:element name="B" type="xs:string" minOccurs="2" maxOccurs="4"/>
XSD
over 'count(r/A) || " " || count(r/B)' --strategy all s.xsd | sort >actual
same actual <<'OUT'
0 2
0 4
3 2
3 4
OUT
END

check 'pairwise shows every pair that all combinations show, at any depth, in far fewer documents' <<'END'
sequence s.xsd <<'XSD'
<xs:element name="a" minOccurs="0"/>
<xs:element name="b" maxOccurs="2"><xs:complexType>
  <xs:choice><xs:element name="c"/><xs:element name="d" type="xs:boolean"/><xs:element name="e"/></xs:choice>
  <xs:attribute name="f"/>
</xs:complexType></xs:element>
<xs:element name="g" minOccurs="0"><xs:complexType><xs:sequence>
  <xs:element name="h" minOccurs="0"/><xs:element name="i" minOccurs="0"/>
</xs:sequence></xs:complexType></xs:element>
<xs:element name="j"><xs:simpleType><xs:restriction base="xs:int">
  <xs:minInclusive value="1"/><xs:maxInclusive value="9"/>
</xs:restriction></xs:simpleType></xs:element>
<xs:element name="k" minOccurs="0"/>
<xs:element name="l" minOccurs="0"/>
XSD
pairs='let $facts := (r/("a" || count(a), "b" || count(b), "g" || count(g), "j" || j, "k" || count(k), "l" || count(l)),
    r/b[1]/("f" || count(@f), "branch" || name(*), d ! ("d" || .)), r/g/("h" || count(h), "i" || count(i)))
    return for $x in $facts, $y in $facts return $x || " " || $y'
over "$pairs" --strategy all s.xsd | sort -u >expect
[ "$(find over.d -name '*.xml' | wc -l)" -eq 1280 ]
over "$pairs" --strategy pairwise s.xsd | sort -u >actual
same actual <expect
count=$(xsd-gen --strategy pairwise --count s.xsd)
[ "$count" -eq "$(find over.d -name '*.xml' | wc -l)" ]
[ "$count" -le 30 ]
END

check 'each covers every element, attribute, listed value and boundary' <<'END'
over '//* ! local-name(), //@* ! ("@" || local-name()), //*:day ! string(), //@age ! ("age=" || .),
    //@*:type ! string(), "openings=" || count(//*:opening)' "$FIXTURES/library.xsd" | sort -u >actual
for item in book film length years em br member loan what fee shelf mark extra @extra @nil @version \
    @kind @id @to Mon Wed Fri Sat age=3 age=17 Child Adult openings=2 openings=4; do
    grep -qx -- "$item" actual
done
all_valid "$FIXTURES/library.xsd" over.d
[ "$(grep ^unsatisfied over.d/manifest.tsv | cut -f 3 | cut -d : -f 1 | paste -s -d ' ')" = 'book/@code{0} film/@code{0}' ]
END

check 'the other strategies give valid documents too' <<'END'
for strategy in pairwise all weighted; do
    xsd-gen -q --strategy $strategy -n 150 -d $strategy "$FIXTURES/library.xsd"
    all_valid "$FIXTURES/library.xsd" $strategy
    contains $strategy/manifest.tsv "$(printf 'count\t150')"
done
END

check 'unbounded and huge counts take a cap, which --max-occurs sets' <<'END'
sequence s.xsd <<'XSD'
<xs:element name="a" maxOccurs="unbounded"/><xs:element name="b" maxOccurs="99999999999"/>
<xs:element name="c" maxOccurs="7"/><xs:element name="d" minOccurs="6" maxOccurs="9"/>
XSD
counts='r/string-join((count(a), count(b), count(c), count(d)), " ")'
[ "$(over "$counts" s.xsd | sed -n 1p)" = '3 3 7 9' ]
[ "$(over "$counts" --max-occurs 5 s.xsd | sed -n 1p)" = '5 5 5 6' ]
END

check 'weights share out the documents, and a weight of 0 excludes a branch' <<'END'
sequence s.xsd <<'XSD'
<xs:choice><xs:element name="a"/><xs:element name="b"/><xs:element name="c"/></xs:choice>
<xs:choice><xs:element name="x"/><xs:element name="y"/></xs:choice>
XSD
xsd-gen --print-plan s.xsd | sed 's/"a" weight="1"/"a" weight="3"/; s/"c" weight="1"/"c" weight="0"/' >plan.xml
over 'string-join(r/*/name())' --plan plan.xml -n 200 s.xsd | sort | uniq -c | tr -d ' ' >actual
same actual <<'OUT'
75ax
75ay
25bx
25by
OUT
over 'r/c' --plan plan.xml s.xsd >actual
[ ! -s actual ]
[ "$(xsd-gen --strategy weighted -n 50% --count s.xsd)" = 3 ]
END

check 'an unchanged plan changes nothing, and a plan survives being printed again' <<'END'
xsd-gen --print-plan "$EXAMPLE/order.xsd" >plan.xml
xsd-gen -q --print "$EXAMPLE/order.xsd" >expect
xsd-gen -q --print --plan plan.xml "$EXAMPLE/order.xsd" | cmp - expect
sed -i 's|\(path="/order/customer" type="Name"\)[^>]*|\1><value>Acme</value></slot|; s/weight="1"/weight="2.5"/' plan.xml
[ "$(over 'order/customer/string()' --plan plan.xml "$EXAMPLE/order.xsd" | sort -u)" = Acme ]
xsd-gen --print-plan --plan plan.xml "$EXAMPLE/order.xsd" >again.xml
contains again.xml '<value>Acme</value>'
contains again.xml 'weight="2.5"'
END

check 'a plan that does not fit the schema is trouble, with its line' <<'END'
xsd-gen --print-plan "$EXAMPLE/order.xsd" >plan.xml
sed 's/"card" weight="1"/"cheque" weight="2"/' plan.xml >stale.xml
exits 2 xsd-gen --plan stale.xml "$EXAMPLE/order.xsd"
contains stderr 'stale.xml:3:3: error: /order has no choice with these branches'
sed 's/weight="1"/weight="-1"/' plan.xml >negative.xml
exits 2 xsd-gen --plan negative.xml "$EXAMPLE/order.xsd"
contains stderr 'negative.xml:4:'
END

check 'a CSV row supplies a type or a path, and the longer path wins' <<'END'
schema s.xsd <<'XSD'
<xs:simpleType name="IBAN"><xs:restriction base="xs:string"><xs:pattern value="[A-Z]{2}\d+"/></xs:restriction></xs:simpleType>
<xs:complexType name="Party"><xs:sequence><xs:element name="name" type="xs:string"/></xs:sequence>
  <xs:attribute name="account" type="IBAN" use="required"/></xs:complexType>
<xs:element name="r"><xs:complexType><xs:sequence>
  <xs:element name="from" type="Party"/><xs:element name="to" type="Party"/><xs:element name="via" type="IBAN"/>
</xs:sequence></xs:complexType></xs:element>
XSD
printf 'key,value\nIBAN,NO93\nname,Ana\n/r/to/name,"Li, ""Jr"""\n' >plain.csv
printf '\357\273\277IBAN;NO93\r\nname;Ana;\r\n\r\nto/name; "Li, ""Jr"""' >spreadsheet.csv
for file in plain.csv spreadsheet.csv; do
    over 'string-join(r/(from/@account, from/name, to/@account, to/name, via), "|")' --values $file s.xsd >actual 2>&1
    echo 'NO93|Ana|NO93|Li, "Jr"|NO93' | same actual
done
printf 'name,Ana\nIBAN,12\n' >bad.csv
exits 2 xsd-gen --values bad.csv s.xsd
contains stderr "bad.csv:2: error: IBAN: '12' does not match the pattern"
printf 'name,Jos\351\n' >latin.csv
exits 2 xsd-gen --values latin.csv s.xsd
contains stderr 'not UTF-8'
echo 'key,value' >empty.csv
exits 2 xsd-gen --values empty.csv s.xsd
echo 'nmae,Ana' >typo.csv
exits 0 xsd-gen --values typo.csv s.xsd
contains stderr 'typo.csv:1: warning: no element, attribute or type takes the values for nmae'
END

check 'a sample document supplies values, and the boundaries stay' <<'END'
over 'order/(customer, item/quantity) ! string()' --values "$EXAMPLE/sample.xml" "$EXAMPLE/order.xsd" >actual
[ "$(head -n 2 actual | paste -s -d '|')" = 'Harbour Books|20' ]
grep -qx 999 actual
END

check 'every kind of fault is made, labelled and invalid' <<'END'
xsd-gen -q --invalid -d out "$FIXTURES/library.xsd"
awk -F '\t' '$1 == "invalid" { print $3 }' out/manifest.tsv | sort -u | paste -s -d ' ' >actual
same actual <<'OUT'
enumeration fixed fractionDigits id idref key key-field keyref length maxExclusive maxLength minExclusive minInclusive minLength missing-attribute missing-element order pattern text too-few too-many totalDigits type unique unknown-attribute unknown-element
OUT
contains out/manifest.tsv "/library/member/@age: '18' breaks maxExclusive 18"
rm out/*-idref.xml # libxml2 does not check references
exits 3 xmllint --noout --schema "$FIXTURES/library.xsd" out/*.xml
lacks stderr validates
END

check 'the same seed gives the same bytes, and another seed other ones' <<'END'
xsd-gen -q -n 20 --seed 7 "$FIXTURES/library.xsd" >first
xsd-gen -q -n 20 --seed 7 <"$FIXTURES/library.xsd" | cmp - first
xsd-gen -q -n 20 --seed 7 --print "$FIXTURES/library.xsd" >seven
xsd-gen -q -n 20 --seed 8 --print "$FIXTURES/library.xsd" >eight
exits 1 cmp seven eight
END

check 'shards split a run exactly, and --count agrees' <<'END'
for options in '' '--strategy pairwise -n 41' '-n 41' '--valid --invalid'; do
    rm -rf whole parts && mkdir parts
    xsd-gen -q $options -d whole "$FIXTURES/library.xsd"
    for shard in 1/3 2/3 3/3; do
        xsd-gen -q $options --shard $shard "$FIXTURES/library.xsd" | tar -x -k -C parts
        contains parts/manifest.tsv "$(printf 'count\t')$(xsd-gen $options --shard $shard --count "$FIXTURES/library.xsd")"
        rm parts/manifest.tsv
    done
    diff -r -x manifest.tsv whole parts
done
END

check 'the manifest comes last, and the summary goes to stderr' <<'END'
exits 0 xsd-gen "$EXAMPLE/order.xsd"
[ "$(tar -t -f stdout | tail -n 1)" = manifest.tsv ]
contains stderr 'coverage: 9/9 elements, 1/1 attributes, 2/2 choice branches'
tar -x -f stdout
contains manifest.tsv "$(printf 'schema\t')$EXAMPLE/order.xsd"
contains manifest.tsv 'order/item{3}'
contains manifest.tsv 'quantity=999 (maxInclusive)'
xsd-gen --one "$EXAMPLE/order.xsd" | cmp - valid-000001.xml
END

check '-d replaces its own files and touches no others' <<'END'
xsd-gen -q --invalid --tspec -d 'my out' "$EXAMPLE/order.xsd"
echo mine | tee 'my out/notes.xml' >'my out/valid-000002.xml'
printf 'valid\t../victim.xml\n' >>'my out/manifest.tsv'
touch victim.xml
xsd-gen -q -n 1 -d 'my out' "$EXAMPLE/order.xsd"
[ "$(cd 'my out' && echo *)" = 'manifest.tsv notes.xml valid-000001.xml valid-000002.xml' ]
[ -e victim.xml ]
exits 2 xsd-gen -d 'my out' "$EXAMPLE/order.xsd"
contains stderr 'valid-000002.xml: error: this file is in the way'
contains 'my out/valid-000002.xml' mine
[ ! -e 'my out/manifest.tsv' ]
rm 'my out/valid-000002.xml'
xsd-gen -q -d 'my out' "$EXAMPLE/order.xsd"
mkdir other && echo mine >other/manifest.tsv
exits 2 xsd-gen -d other "$EXAMPLE/order.xsd"
contains other/manifest.tsv mine
END

check '--tspec lists valid documents as positive and invalid ones as negative' <<'END'
xsd-gen -q --valid --invalid --tspec -d out "$EXAMPLE/order.xsd"
xpath-run '//testcase/string-join((input/file/@name, output/@type, @tags), " ")' out/tests.xml >actual
contains actual 'valid-000001.xml positive valid'
grep -q -- '-too-many.xml negative invalid too-many$' actual
[ "$(wc -l <actual)" -eq "$(find out -name '*valid-*' | wc -l)" ]
END

check 'a full disk is trouble, and a closed pipe ends an endless run' <<'END'
exits 2 bash -c 'xsd-gen -n 1000000000 "$EXAMPLE/order.xsd" >/dev/full'
[ "$({ xsd-gen -n 1000000000000 --print "$EXAMPLE/order.xsd" || true; } | head -n 1)" = '==> valid-000001.xml <==' ]
END

check 'options that contradict each other are refused' <<'END'
for options in '--print -d out' '--strategy weighted' '-n 0' '-n 101%' '--strategy all -n 5%' \
    '--max-occurs 0' '--tspec --one' '--strategy best'; do
    exits 2 xsd-gen $options "$EXAMPLE/order.xsd"
    [ ! -s stdout ]
done
END

check 'an interrupted -d leaves only whole files, and the next run clears up' <<'END'
sequence s.xsd <<<'<xs:element name="a" type="xs:int" minOccurs="0" maxOccurs="100"/>'
xsd-gen -q --valid --invalid --tspec -d out s.xsd

# The limit kills it in the middle of a long document; with the signal ignored, the write fails.
for handling in - ''; do
    exits 1 bash -c "trap '$handling' XFSZ; ulimit -c 0 -f 1
        xsd-gen -q --strategy all --tspec -d out s.xsd || exit 1"
    [ "$(cd out && echo *)" = 'manifest.tsv.part valid-000001.xml' ]
    all_valid s.xsd out
done

xsd-gen -q -n 1 -d out s.xsd
[ "$(cd out && echo *)" = 'manifest.tsv valid-000001.xml' ]
mkdir early && touch early/manifest.tsv.part
xsd-gen -q -d early s.xsd
END

finish
