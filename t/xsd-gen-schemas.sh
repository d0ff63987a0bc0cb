#!/usr/bin/env bash
# xsd-gen: the schema language.
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=t/xsd/lib.sh
. "$ROOT/t/xsd/lib.sh"

check 'every built-in type has valid values' <<'END'
for type in string normalizedString token language Name NCName NMTOKEN NMTOKENS ID IDREF IDREFS anyURI \
    QName boolean decimal integer long int short byte nonNegativeInteger positiveInteger \
    nonPositiveInteger negativeInteger unsignedLong unsignedInt unsignedShort unsignedByte float \
    double duration dateTime date time gYearMonth gYear gMonthDay gDay gMonth hexBinary base64Binary \
    anySimpleType anyType; do
    echo "<xs:element name='$type' type='xs:$type'/>"
done | sequence s.xsd
over 'r/byte/string()' s.xsd >actual
all_valid s.xsd over.d
grep -qx -- -128 actual
grep -qx 127 actual
END

check 'entities and notations are declared' <<'END'
schema s.xsd <<'XSD'
<xs:notation name="png" public="image/png"/>
<xs:element name="r"><xs:complexType>
  <xs:attribute name="image" type="xs:ENTITY" use="required"/>
  <xs:attribute name="format" use="required"><xs:simpleType>
    <xs:restriction base="xs:NOTATION"><xs:enumeration value="png"/></xs:restriction>
  </xs:simpleType></xs:attribute>
</xs:complexType></xs:element>
XSD
xsd-gen --one s.xsd >r.xml
contains r.xml "<!ENTITY $(xpath-run 'string(r/@image)' r.xml) SYSTEM"
contains r.xml 'format="png"'
END

check 'exclusive bounds give the nearest values' <<'END'
while read -r low high base facets; do
    restricted s.xsd $base $facets
    over 'string(r)' s.xsd >actual
    all_valid s.xsd over.d
    grep -qx -- "$low" actual
    grep -qx -- "$high" actual
done <<'CASES'
-4 9 int minExclusive=-5 maxExclusive=10
0.001 0.999 decimal minExclusive=0 maxExclusive=1 fractionDigits=3
2000-01-01 2024-02-29 date minExclusive=1999-12-31 maxExclusive=2024-03-01
08:00:01 16:59:59 time minExclusive=08:00:00 maxExclusive=17:00:00
2001-01 2001-12 gYearMonth minExclusive=2000-12 maxExclusive=2002-01
PT1S PT59M59S duration minExclusive=PT0S maxExclusive=PT1H
-999.99 999.99 decimal totalDigits=5 fractionDigits=2
CASES
END

check 'patterns hold together with lengths, ranges and inherited patterns' <<'END'
while read -r base facets; do
    read -r -a facets <<<"$facets"
    restricted s.xsd "$base" "${facets[@]}"
    xsd-gen -q -d out s.xsd
    all_valid s.xsd out
done <<'CASES'
string pattern=(ab)+c? length=41
string pattern=\p{Lo}\p{IsGreek}{2}
string pattern=[0-9]{2}|[0-9]{8} minLength=3
integer pattern=\d{6} maxInclusive=20
decimal pattern=\d{3}\.\d minExclusive=998 maxExclusive=999
date pattern=\d{4}-02-29
dateTime pattern=.*\+01:00
base64Binary pattern=A.* length=4
QName pattern=abc:.+
CASES
schema s.xsd <<'XSD'
<xs:simpleType name="wide"><xs:restriction base="xs:token"><xs:pattern value="[a-z]*q[a-z]*z"/></xs:restriction></xs:simpleType>
<xs:element name="r"><xs:simpleType><xs:restriction base="wide"><xs:pattern value="x.{3}"/></xs:restriction></xs:simpleType></xs:element>
XSD
xsd-gen --one s.xsd | grep -Eq '<r>x(q.|.q)z</r>'
END

check 'include, chameleon, import, redefine and catalogs' <<'END'
mkdir 'a #1 é'
schema main.xsd 'targetNamespace="urn:m" xmlns="urn:m" xmlns:o="urn:o"' <<'XSD'
<xs:redefine schemaLocation="a%20%231%20é/base.xsd">
  <xs:complexType name="T"><xs:complexContent><xs:extension base="T">
    <xs:sequence><xs:element ref="o:added"/></xs:sequence>
  </xs:extension></xs:complexContent></xs:complexType>
  <xs:group name="G"><xs:sequence><xs:group ref="G"/><xs:element name="more"/></xs:sequence></xs:group>
</xs:redefine>
<xs:import namespace="urn:o" schemaLocation="http://example.invalid/o.xsd"/>
XSD
schema 'a #1 é/base.xsd' <<'XSD'
<xs:include schemaLocation="group.xsd"/>
<xs:element name="r" type="T"/>
<xs:complexType name="T"><xs:group ref="G"/></xs:complexType>
XSD
schema 'a #1 é/group.xsd' <<<'<xs:group name="G"><xs:sequence><xs:element name="first"/></xs:sequence></xs:group>'
schema o.xsd 'targetNamespace="urn:o"' <<<'<xs:element name="added"/>'
exits 2 xsd-gen main.xsd
contains stderr 'no element Q{urn:o}added is defined, having left out http://example.invalid/o.xsd'
cat >map.xml <<'XML'
<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog"><uri name="http://example.invalid/o.xsd" uri="o.xsd"/></catalog>
XML
names='string-join(//* ! (namespace-uri() || ":" || local-name()), " ")'
[ "$(over "$names" --catalog map.xml main.xsd)" = 'urn:m:r :first :more urn:o:added' ]
mv map.xml catalog.xml
[ "$(over "$names" main.xsd)" = 'urn:m:r :first :more urn:o:added' ]
END

check 'the xml: namespace needs no catalog, and the DTD for schemas may be missing' <<'END'
schema body.xsd <<'XSD'
<xs:import namespace="http://www.w3.org/XML/1998/namespace" schemaLocation="http://www.w3.org/2001/xml.xsd"/>
<xs:element name="r"><xs:complexType><xs:attribute ref="xml:space" use="required"/></xs:complexType></xs:element>
XSD
echo '<!DOCTYPE xs:schema SYSTEM "XMLSchema.dtd">' | cat - body.xsd >s.xsd
exits 0 xsd-gen -q --print s.xsd
contains stdout '<r xml:space="preserve"/>'
[ ! -s stderr ]
END

check 'schemas in a WSDL document find each other' <<'END'
cat >s.wsdl <<'XML'
<definitions xmlns="http://schemas.xmlsoap.org/wsdl/" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:t="urn:t"><types>
<xs:schema targetNamespace="urn:s"><xs:import namespace="urn:t"/>
  <xs:element name="ask" type="t:Yes"/><xs:element name="reply"/></xs:schema>
<xs:schema targetNamespace="urn:t">
  <xs:simpleType name="Yes"><xs:restriction base="xs:string"><xs:enumeration value="yes"/></xs:restriction></xs:simpleType>
</xs:schema>
</types></definitions>
XML
exits 2 xsd-gen s.wsdl
contains stderr 'pick one with --root: ask, reply'
exits 2 xsd-gen --root aks s.wsdl
contains stderr 'likely roots are: ask, reply'
xsd-gen --one --root '{urn:s}ask' s.wsdl >actual
contains actual '<ask xmlns="urn:s">yes</ask>'
END

check 'a schema reads the same in UTF-16, with CRLF, and from a pipe' <<'END'
xsd-gen -q --print "$EXAMPLE/order.xsd" >expect
sed 's/UTF-8/UTF-16/; s/$/\r/' "$EXAMPLE/order.xsd" | iconv -t UTF-16 | xsd-gen -q --print | cmp - expect
END

check 'XSD 1.1 is refused, with its line' <<'END'
while read -r construct; do
    schema s.xsd <<<"<xs:element name='r'><xs:complexType>$construct</xs:complexType></xs:element>"
    exits 2 xsd-gen s.xsd
    grep -q '^s.xsd:2:.*XSD 1.1; only XSD 1.0 is supported' stderr
done <<'CASES'
<xs:assert test="true()"/>
<xs:openContent><xs:any/></xs:openContent>
<xs:all><xs:element name="a" maxOccurs="2"/></xs:all>
<xs:anyAttribute notNamespace="urn:x"/>
<xs:attribute name="a" type="xs:dateTimeStamp"/>
CASES
END

check 'mistakes in a schema are trouble, with their place' <<'END'
while IFS='|' read -r message content; do
    schema s.xsd <<<"$content"
    exits 2 xsd-gen s.xsd
    grep '^s.xsd:2:' stderr | grep -qF -- "$message"
done <<'CASES'
did you mean Thing?|<xs:element name="r" type="Thnig"/><xs:complexType name="Thing"/>
is not declared|<xs:element name="r" type="no:T"/>
in terms of itself|<xs:simpleType name="T"><xs:restriction base="T"/></xs:simpleType>
form a circle|<xs:element name="a" substitutionGroup="b"/><xs:element name="b" substitutionGroup="a"/>
already defined|<xs:element name="r"/><xs:element name="r"/>
[a|<xs:simpleType name="T"><xs:restriction base="xs:string"><xs:pattern value="[a"/></xs:restriction></xs:simpleType>
does not apply|<xs:simpleType name="T"><xs:restriction base="xs:string"><xs:minInclusive value="a"/></xs:restriction></xs:simpleType>
did you mean type?|<xs:element name="r" tyep="xs:int"/>
takes no attribute required|<xs:attribute name="a" required="true"/>
cannot be 'Required'|<xs:attribute name="a" use="Required"/>
fixed cannot go with ref|<xs:element name="r"/><xs:group name="g"><xs:all><xs:element ref="r" fixed="1"/></xs:all></xs:group>
<xs:attribute> cannot stand in <xs:complexType>|<xs:complexType name="T"><xs:simpleContent><xs:extension base="xs:int"/></xs:simpleContent><xs:attribute name="a"/></xs:complexType>
<xs:pattern> cannot stand in <xs:simpleType>|<xs:simpleType name="T"><xs:restriction base="xs:int"/><xs:pattern value="1"/></xs:simpleType>
<xs:simpleType> cannot stand in <xs:attribute>|<xs:attribute name="a" type="xs:int"><xs:simpleType><xs:list itemType="xs:int"/></xs:simpleType></xs:attribute>
<xs:restriction> cannot stand in <xs:attribute>|<xs:attribute name="a"><xs:restriction base="xs:int"/></xs:attribute>
<xs:attribute> cannot stand in <xs:restriction>|<xs:simpleType name="T"><xs:restriction base="xs:int"><xs:attribute name="a"/></xs:restriction></xs:simpleType>
maxLength does not apply to int|<xs:simpleType name="T"><xs:restriction base="xs:int"><xs:maxLength value="2"/></xs:restriction></xs:simpleType>
whole number|<xs:group name="g"><xs:sequence minOccurs="x"><xs:any maxOccurs="many"/></xs:sequence></xs:group>
CASES
exits 2 xsd-gen "$EXAMPLE/sample.xml"
contains stderr 'neither an XML Schema nor WSDL'
END

check 'a schema without any valid document is trouble' <<'END'
restricted s.xsd string 'pattern=a{3}' maxLength=2
exits 2 xsd-gen s.xsd
contains stderr 's.xsd:2:1: error: no valid document can be made'
sequence s.xsd <<<'<xs:element ref="r"/>'
exits 2 xsd-gen s.xsd
contains stderr 'without end'
sequence s.xsd <<<'<xs:element name="a" minOccurs="2000000000" maxOccurs="unbounded"/>'
exits 2 xsd-gen s.xsd
contains stderr 'more than 1000000 nodes'
sequence s.xsd <<<'<xs:element name="a" type="xs:IDREF"/>'
for strategy in each all 'weighted -n 2'; do
    exits 2 xsd-gen --strategy $strategy -o out.tar s.xsd
    contains stderr 'no element has the ID'
    [ ! -e out.tar ]
done
END

check 'what cannot be satisfied is left out, and named with its line' <<'END'
schema s.xsd <<'XSD'
<xs:complexType name="Abstract" abstract="true"/>
<xs:element name="r"><xs:complexType><xs:sequence>
  <xs:element name="never" type="Abstract" minOccurs="0"/>
  <xs:element name="flag" type="xs:boolean" maxOccurs="3"/>
</xs:sequence></xs:complexType>
<xs:unique name="u"><xs:selector xpath="flag"/><xs:field xpath="."/></xs:unique></xs:element>
XSD
exits 0 xsd-gen -d out s.xsd
all_valid s.xsd out
contains out/manifest.tsv "$(printf 'unsatisfied\ts.xsd:4\tr/never: its type is abstract')"
contains out/manifest.tsv "$(printf 'unsatisfied\ts.xsd:5\tr/flag{3}: unique u:')"
contains stderr 's.xsd:4:3: warning: not exercised'
END

check 'references get their targets, even optional and distant ones' <<'END'
schema s.xsd <<'XSD'
<xs:element name="r"><xs:complexType><xs:sequence>
  <xs:element name="use" minOccurs="2" maxOccurs="4"><xs:complexType>
    <xs:attribute name="a" type="xs:int" use="required"/><xs:attribute name="b" type="xs:date" use="required"/>
    <xs:attribute name="to" type="xs:IDREFS" use="required"/>
  </xs:complexType></xs:element>
  <xs:element name="far" minOccurs="0"><xs:complexType><xs:choice>
    <xs:element name="nothing"/>
    <xs:element name="entry" maxOccurs="unbounded"><xs:complexType>
      <xs:sequence><xs:element name="x" type="xs:byte" minOccurs="0"/></xs:sequence>
      <xs:attribute name="y" type="xs:date"/><xs:attribute name="id" type="xs:ID"/>
    </xs:complexType></xs:element>
  </xs:choice></xs:complexType></xs:element>
</xs:sequence></xs:complexType>
<xs:unique name="once"><xs:selector xpath="use"/><xs:field xpath="@a"/><xs:field xpath="@b"/></xs:unique>
<xs:key name="k"><xs:selector xpath=".//entry"/><xs:field xpath="x"/><xs:field xpath="@y"/></xs:key>
<xs:keyref name="kr" refer="k"><xs:selector xpath="use"/><xs:field xpath="@a"/><xs:field xpath="@b"/></xs:keyref>
</xs:element>
XSD
resolved='every $id in //@to ! tokenize(.) satisfies $id = //@id'
for options in '' '-n 30'; do
    [ "$(over "$resolved" $options s.xsd | sort -u)" = true ]
    all_valid s.xsd over.d
    xpath-run 'count(//use)' over.d/*.xml | grep -x 4
done
END

finish
