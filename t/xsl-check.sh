#!/usr/bin/env bash
# xsl-check.
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=t/xsd/lib.sh
. "$ROOT/t/xsd/lib.sh"

# stylesheet FILE <DECLARATIONS
stylesheet() {
    {
        echo '<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"'
        echo '  xmlns:l="urn:library" exclude-result-prefixes="l">'
        cat
        echo '</xsl:stylesheet>'
    } >"$1"
}

# report EXPR: its value on the report in the file stdout.
report() {
    xpath-run "$1" stdout
}

# example: copies it here, with the stream of its instances and a mapping without the fault.
example() {
    cp "$EXAMPLE"/* .
    xsd-gen -q -o orders.tar order.xsd
    sed 's/(100 - discount)/(100 - sum(discount))/' order2invoice.xsl >fixed.xsl
}

check 'the example: the sample passes, and generated orders show the fault' <<'END'
example
make -s sample
exits 2 make -s generated
contains stdout "'NaN' is not a valid decimal"
END

check 'failures of one cause are grouped and shrunk, on either engine' <<'END'
example
for engine in xtc libxslt; do
    exits 1 xsl-check --engine $engine order2invoice.xsl --schema invoice.xsd <orders.tar
    [ "$(report '//group/@title/string()')" = 'amount breaks its type (invoice.xsd:19)' ]
    [ "$(report 'count(//group/test) > 1 and count(//output[@name = "shrunk input"]) = 1')" = true ]
    report 'string(//output[@name = "shrunk input"])' >shrunk.xml
    xmllint --noout --schema order.xsd shrunk.xml
    [ "$(xpath-run 'string-join(//item/*/name(), " ")' shrunk.xml)" = 'product quantity price' ]
    exits 1 xsl-check --engine $engine order2invoice.xsl --schema invoice.xsd shrunk.xml
    exits 0 xsl-check --engine $engine fixed.xsl --schema invoice.xsd <orders.tar
    [ "$(report 'count(//test)')" = "$(xsd-gen --count order.xsd)" ]
done
END

check 'the rerun command makes the failing document again' <<'END'
example
xsd-gen -q -n 9 --seed 4 order.xsd | exits 1 xsl-check order2invoice.xsl --schema invoice.xsd
report 'string((//test[@status = "fail"])[last()]/message)' >expect
exits 1 bash -c "$(report 'string((//rerun)[last()])')"
contains stdout '1 test: 0 passed, 1 failed'
contains stdout "$(cut -d : -f 2 expect)"
END

check 'each cause in a document gets its own example, in which only what matters stays odd' <<'END'
example
xsd-gen -q order.xsd | exits 1 xsl-check fixed.xsl --assert 'string-length(invoice/buyer) < 70' \
    --assert 'count(//line) < 3' --assert '//line/(amount >= 0)' --assert 'not($source//discount = 100)'
report '//output[starts-with(@name, "shrunk input")] ! parse-xml(.) ! order !
    string-join((string-length(customer) = 70, count(item), item/discount), " ")' | sort >actual
same actual <<'OUT'
false 1 100
false 3
true 1
OUT
END

check 'shrinking keeps keys and references valid, and unwraps recursion' <<'END'
stylesheet s.xsl <<'XSL'
<xsl:template match="/"><xsl:apply-templates select="//l:fee, //l:br"/></xsl:template>
<xsl:template match="l:fee"><xsl:message terminate="yes">no fees</xsl:message></xsl:template>
<xsl:template match="l:br"><xsl:sequence select="error()"/></xsl:template>
XSL
xsd-gen -q -n 60 "$FIXTURES/library.xsd" | exits 1 xsl-check s.xsl
report 'string(//group[contains(@title, "XTMM9000 (s.xsl:4)")]//output[@name = "shrunk input"])' >fee.xml
xmllint --noout --schema "$FIXTURES/library.xsd" fee.xml
[ "$(xpath-run 'count(//*:loan), count(//*:member), count(//*:title), count(//*:shelf)' fee.xml | paste -s -d ' ')" = '1 1 1 0' ]
[ "$(report '//group[contains(@title, "FOER0000")]//output[@name = "shrunk input"] ! count(parse-xml(.)//*:em)')" = 0 ]
contains stdout 'no fees'
END

check 'an invalid instance passes only if it is rejected' <<'END'
example
stylesheet s.xsl <<'XSL'
<xsl:template match="/"><xsl:if test="//unknown"><xsl:message terminate="yes"/></xsl:if><ok/></xsl:template>
XSL
xsd-gen -q --invalid order.xsd | exits 1 xsl-check s.xsl
[ "$(report 'distinct-values(//test[@status = "pass"]/@tags)')" = 'invalid unknown-element' ]
contains stdout 'invalid input is accepted: too-many'
echo '<order' >invalid-000001-text.xml
exits 1 xsl-check s.xsl invalid-000001-text.xml
[ "$(report 'string(//test/@status)')" = error ]
END

check 'a stream that is cut, empty or without its manifest is trouble, in a whole report' <<'END'
example
mkdir part && tar -x -f orders.tar -C part
tar -c -f unlisted.tar -C part valid-000001.xml
tar -c -f short.tar -C part valid-000001.xml manifest.tsv
head -c 2048 orders.tar >cut.tar
for input in unlisted.tar short.tar cut.tar /dev/null; do
    exits 2 xsl-check fixed.xsl <$input
    mv stdout report.xml
    exits 2 xtc-text report.xml
    [ "$(xpath-run 'count(//trouble)' report.xml)" = 1 ]
done
exits 0 xsl-check fixed.xsl part
rm part/valid-000002.xml
exits 2 xsl-check fixed.xsl part
rm part/manifest.tsv
exits 2 xsl-check fixed.xsl part
END

check 'a broken stylesheet, schema or assertion is trouble' <<'END'
example
stylesheet broken.xsl <<<'<xsl:nonsense/>'
exits 2 xsl-check broken.xsl sample.xml
contains stdout 'broken.xsl:3'
exits 2 xsl-check fixed.xsl --schema missing.xsd sample.xml
exits 2 xsl-check fixed.xsl --assert '1 +' sample.xml
contains stdout XPST0003
exits 1 xsl-check fixed.xsl --assert 'xs:date(//buyer)' sample.xml
contains stdout FORG0001
END

check 'a result that is empty, text or of another root is not valid' <<'END'
example
for body in '' text '<other/>' '<a/><b/>'; do
    stylesheet s.xsl <<<"<xsl:template match='/'>$body</xsl:template>"
    exits 1 xsl-check s.xsl --schema invoice.xsd sample.xml
done
stylesheet s.xsl <<<'<xsl:output method="text"/><xsl:param name="p"/><xsl:template match="/"><xsl:value-of select="$p"/></xsl:template>'
exits 0 xsl-check s.xsl -p p=hello --assert '$result = "hello"' sample.xml
END

check 'result documents are checked, and stay in memory' <<'END'
example
stylesheet s.xsl <<'XSL'
<xsl:import href="fixed.xsl"/>
<xsl:param name="extra"/>
<xsl:template match="/">
  <xsl:result-document href="out/a.xml"><xsl:apply-templates/></xsl:result-document>
  <xsl:result-document href="a.html"><html><br/></html></xsl:result-document>
  <xsl:if test="$extra"><xsl:result-document href="b.xml"><invoice/></xsl:result-document></xsl:if>
</xsl:template>
XSL
exits 0 xsl-check s.xsl --schema invoice.xsd --assert '$documents("out/a.xml")/invoice/buyer = $source//customer' orders.tar
exits 1 xsl-check s.xsl --schema invoice.xsd -p extra=1 orders.tar
contains stdout 'b.xml is invalid at /invoice'
[[ ! -e out && ! -e a.html && ! -e b.xml ]]
END

check 'assertions know the prefixes of the stylesheet and of --ns' <<'END'
stylesheet s.xsl <<<'<xsl:mode on-no-match="shallow-copy"/>'
xsd-gen -q "$FIXTURES/library.xsd" |
    exits 0 xsl-check s.xsl --schema "$FIXTURES/library.xsd" --ns =urn:library --ns x=urn:library \
        --assert 'l:library and x:library and library' --assert 'deep-equal($source, $result)'
END

check 'an endless loop costs only its own document' <<'END'
example
stylesheet s.xsl <<'XSL'
<xsl:template match="order[transfer]"><xsl:value-of select="count((1 to 2000000000)[matches(string(), 'x')])"/></xsl:template>
XSL
xsd-gen -q -n 2 order.xsd | exits 1 xsl-check --timeout 1 s.xsl
[ "$(report '//test/string(@status)' | paste -s -d ' ')" = 'pass error' ]
contains stdout 'timed out'
END

check 'ids do not depend on the outcome, and --only, --list and shards work' <<'END'
example
xsl-check --list order2invoice.xsl orders.tar >ids
exits 1 xsl-check order2invoice.xsl --schema invoice.xsd orders.tar
report '//test/string(@id)' | sort | same ids
exits 0 xsl-check fixed.xsl --only valid-000002.xml orders.tar
[ "$(report 'count(//test)')" = 1 ]
xsl-check fixed.xsl --shard 1/2 -o one.xml orders.tar
xsl-check fixed.xsl --shard 2/2 -o two.xml orders.tar
xtc-text --complete one.xml two.xml
xsd-gen -q --shard 1/2 order.xsd | xsl-check fixed.xsl >partial.xml
exits 2 xtc-text --complete partial.xml
END

check 'an error that says nothing about the input is no rejection' <<'END'
restricted s.xsd int
xsd-gen -q --invalid -o invalid.tar s.xsd
stylesheet t.xsl <<<'<xsl:template match="/"><r/></xsl:template>'
exits 1 xsl-check t.xsl invalid.tar --initial-template typo
contains stdout XTDE0040
exits 1 xsl-check t.xsl invalid.tar --initial-mode typo
while read -r code declarations; do
    stylesheet t.xsl <<<"$declarations"
    exits 1 xsl-check t.xsl invalid.tar
    contains stdout "$code"
done <<'CASES'
XTDE0050 <xsl:param name="p" required="yes"/>
FODC0002 <xsl:template match="/"><xsl:copy-of select="doc('missing.xml')"/></xsl:template>
SESU0007 <xsl:output encoding="none"/><xsl:template match="/"><r/></xsl:template>
CASES
stylesheet t.xsl <<<'<xsl:template match="/"><xsl:value-of select="l:none()"/></xsl:template>'
exits 1 xsl-check --engine libxslt t.xsl invalid.tar
stylesheet t.xsl <<<'<xsl:template match="/"><xsl:message terminate="yes"/></xsl:template>'
exits 0 xsl-check --engine libxslt t.xsl invalid.tar
END

check 'no result document escapes validation by its name or method' <<'END'
schema s.xsd <<<'<xs:element name="r"/><xs:element name="htmlSize" type="xs:int"/>'
echo '<r/>' >in.xml
for attribute in 'omit-xml-declaration="yes"' 'method="xhtml"'; do
    stylesheet t.xsl <<<"<xsl:template match='/'><r/>
        <xsl:result-document href='a' $attribute><htmlSize>big</htmlSize></xsl:result-document>
        </xsl:template>"
    exits 1 xsl-check t.xsl --schema s.xsd in.xml
    contains stdout 'is not a valid int'
done
END

check 'a second archive on standard input is not dropped' <<'END'
example
cat orders.tar orders.tar >twice.tar
exits 2 xsl-check fixed.xsl <twice.tar
END

finish
