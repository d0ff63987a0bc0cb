#!/usr/bin/env bash
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=t/suite/lib.sh
. "$ROOT/t/suite/lib.sh"

# compare STATUS ACTUAL EXPECTED: a scenario, from the rest of an x:param's and an x:expect's tag.
compare() {
    echo "<x:scenario label=''><x:call function='f:same'><x:param $2</x:param></x:call>" \
        "<x:expect $3<x:label>$1</x:label></x:expect></x:scenario>"
}

check "the comparison has XSpec's rules, here and on other processors" <<'END'
mirror
{
    compare 'pass prefixes' '><p:a xmlns:p="u" b="1" c="2"/>' '><a xmlns="u" c="2" b="1"/>'
    compare 'fail comment' '><a><!--c--></a>' '><a/>'
    compare 'fail document' 'select="/"><a/>' '><a/>'
    compare 'fail string' '>a' "select=\"'a'\">"
    compare 'pass number' 'select="1">' 'select="1e0">'
    compare 'pass empty' '>' '>'
    compare 'fail more' '><a/>' '>'
    compare 'pass merged' 'select="*/text()"><a>a</a><a>b</a>' '>ab'
    compare 'fail split' 'select="*/text()"><a>a</a><a>bc</a>' 'select="*/text()"><a>ab</a><a>c</a>'
    compare 'pass flattened' 'select="/"><a/><b/>' '><a/><b/>'
    compare 'pass dots' '><a>x<b/></a>' '><a>...</a>'
    compare 'pass dots for none' '><a/>' '><a>...</a>'
    compare 'fail dots for attribute' '><a b="1"/>' '><a>...</a>'
    compare 'pass dots for one' '><a><b/><c/></a>' '><a>...<c/></a>'
    compare 'fail dots for two' '><a><b/><b/><c/></a>' '><a>...<c/></a>'
    compare 'pass dots for value' '><a b="1"/>' '><a b="..."/>'
    compare 'fail dots for absent' '><a/>' '><a b="..."/>'
    compare 'fail dots in result' '><a>...</a>' '><a>b</a>'
    compare 'fail dots for atomic' 'select="1">' '>...'
    compare 'fail dots in array' 'select="[*]"><a>b</a>' 'select="[*]"><a>...</a>'
    compare 'pass attrs' '><a b="1" c="2"/>' '><a b="1" x:attrs="..."/>'
    compare 'fail attrs' '><a c="2"/>' '><a b="1" x:attrs="..."/>'
    compare 'fail other attribute' '><a c="1"/>' '><a b="1"/>'
    compare 'pass type' 'select="1">' 'result-type="xs:integer" select="1">'
    compare 'fail type' 'select="1e0">' 'result-type="xs:integer" select="1">'
} | xspec
run 1 s.xspec
as_titled
portable_agrees
END

check 'any two different kinds of value fail in words, and each passes against itself' <<'END'
mirror
values=('()' 1 "'1'" 'true()' "xs:QName('f:q')" '1 to 2' 'map { }' 'map { 1: 1 }' '[]' '[1]' '[[a]]' .
    a a/@b 'a/text()' 'a/comment()' 'a/processing-instruction()' 'a/namespace::f' 'a/@b, a')
content='<a b="1">t<!--c--><?p d?></a>'
for actual in "${values[@]}"; do
    for expected in "${values[@]}"; do
        [ "$actual" = "$expected" ] && status=pass || status=fail
        compare $status "select=\"$actual\">$content" "select=\"$expected\">$content"
    done
done | xspec
run 1 s.xspec
as_titled
xpath-run '//test[@status = "fail"][not(matches(message, "expected .+, but found ."))]' report.xml |
    same /dev/null
portable_agrees
END

check 'a test is a boolean or has a value, and sees the result in a document' <<'END'
mirror
{
    compare 'pass wrapped' '><a/><b/>' 'test="/b and . instance of document-node()">'
    compare 'pass item' 'select="2">' 'test=". eq 2">'
    compare 'error no focus' '>' 'test="exists(.)">'
    compare 'pass no focus' 'select="1, 2">' 'test="count($x:result)" select="2">'
    compare 'error nodes' '><a/>' 'test="a">'
    compare 'error boolean' '><a/>' 'test="exists(a)" select="true()">'
    compare 'error select' '><a/>' 'select="a">'
    compare 'pass value' '><a><b/></a>' 'test="a/b"><b/>'
    compare 'pass library' '>a' "xmlns:d='urn:x-xspec:common:deep-equal' test=\"d:deep-equal(1, 1e0, '')\">"
} | xspec
run 1 s.xspec
as_titled
portable_agrees

compare pass '>12' 'select="12">' | xspec 'xslt-version="1.0"'
run 0 s.xspec
portable_agrees
END

check 'inline content is data' <<'END'
mirror
{
    compare 'pass stripped' '><a> <b> c </b> </a>' "test=\"string() eq ' c '\">"
    compare 'pass kept' '><a><x:text> </x:text><pre> </pre><b xml:space="preserve"> <c> </c></b></a>' \
        'test="string-length()" select="4">'
    compare 'pass templates' '><a b="{1 + 1}{{">{1}<c x:expand-text="yes">{xs:integer(2)}</c></a>' \
        "test=\"a/(@b || . || count(c/@*))\" select=\"'2{{1}20'\">"
    compare 'pass XSLT' "><xsl:if $XSLT test='{1}'><a xsl:version='1' xml:id='i'/></xsl:if>" \
        'test="count(*:if[@test = 1]/a/@*)" select="2">'
    compare 'pass other xsl' '><xsl:a xmlns:xsl="urn:o" xmlns:xtc="urn:p" xtc:b="1"/>' \
        'test="exists(Q{urn:o}a/@Q{urn:p}b)">'
    compare 'pass namespaces' '><a/>' "test=\"sort(in-scope-prefixes(a))\" select=\"'f', 'x', 'xml'\">"
    compare 'pass leaves' '><?p {d}?><!--{c}-->' "test=\"node() ! string()\" select=\"'{d}', '{c}'\">"
} | xspec 'preserve-space="pre"'
run 0 s.xspec
portable_agrees
END

check 'contexts, calls and variables are inherited and merged' <<'END'
module <<'XML'
<xsl:strip-space elements="*"/>
<xsl:param name="global" select="0"/>
<xsl:template match="/" mode="m">root <xsl:value-of select="count(*/node())"/></xsl:template>
<xsl:template match="*" mode="m" name="t">
  <xsl:param name="p" select="0"/><xsl:param name="q" select="0" tunnel="yes"/>
  <xsl:sequence select="name() || $p || $q || $global"/>
</xsl:template>
<xsl:function name="f:join"><xsl:param name="a"/><xsl:param name="b"/><xsl:sequence select="$a || $b"/></xsl:function>
XML
mkdir data
echo '<a> </a>' >data/a.xml
xspec <<'XML'
<x:param name="global" select="9"/>
<x:scenario label="rules">
  <x:variable name="v" select="1"/>
  <x:context mode="m"><x:param name="p" select="$v"/><x:param name="q" select="2" tunnel="yes"/></x:context>
  <x:scenario label="a"><x:context><x:param name="p" select="3"/><a/></x:context>
    <x:variable name="seen" select="name($x:context) || $x:result"/>
    <x:expect label="pass merged" select="'a329'"/>
    <x:scenario label="b"><x:context><b/><c/></x:context><x:call template="t"/>
      <x:expect label="pass each item" select="'b009', 'c009'"/>
      <x:expect label="pass outer result" test="$seen" select="'aa329'"/>
    </x:scenario>
  </x:scenario>
  <x:scenario label="file" xml:base="data/"><x:context href="a.xml"/><x:expect label="pass href">root 0</x:expect></x:scenario>
  <x:scenario label="empty"><x:context select="()"/><x:expect label="error empty" select="()"/></x:scenario>
</x:scenario>
<x:scenario label="function">
  <x:call function="f:join"><x:param position="2" select="'b'"/></x:call>
  <x:scenario label="a"><x:call><x:param select="'a'"/></x:call><x:like label="shared"/></x:scenario>
</x:scenario>
<x:scenario label="shared" shared="yes"><x:expect label="pass like" select="'ab'"/></x:scenario>
<x:scenario label=" shared" shared="yes"><x:expect label="another label"/></x:scenario>
<x:scenario label="base"><x:call function="doc"><x:param select="'../data/a.xml'"/></x:call>
  <x:expect label="pass base" test="$x:result is doc(resolve-uri('data/a.xml', $x:xspec-uri))"/></x:scenario>
XML
run 1 s.xspec
as_titled
[ "$(wc -l <listed)" -eq 7 ]
portable_agrees
END

check 'imports are read once, and helpers outrank the module' <<'END'
mirror
module '' helper.xsl <<<'<xsl:function name="f:same"><xsl:param name="v"/><xsl:sequence select="2 * $v"/></xsl:function>'
xspec <<<"<x:import href='b.xspec'/><x:import href='./b.xspec'/>$(compare 'pass top' 'select="1">' 'select="2">')"
xspec '' b.xspec <<XML
<x:import href='s.xspec'/><x:helper stylesheet="helper.xsl"/>
$(compare 'fail imported' 'select="1">' 'select="1">')
XML
run 1 s.xspec --depfile report.d
verdicts | same <(printf '%s\n' 'pass pass top' 'fail fail imported')
of 'fail imported' '(@file || ":" || @line)' | same <(echo b.xspec:3)
contains report.d b.xspec
END

check 'pending is skipped unread, and focus is no green run' <<'END'
mirror
xspec <<'XML'
<x:scenario label="a"><x:call function="true"/>
  <x:expect label="pass" test="."/>
  <x:expect label="skip" test="1 +" pending="later"/>
  <x:pending><x:expect label="skip"/><x:scenario label="b"><x:call function="no:such"/><x:expect label="skip"/></x:scenario></x:pending>
</x:scenario>
XML
run 0 s.xspec
as_titled
xspec <<'XML'
<x:scenario label="a" pending=""><x:call function="true"/><x:expect label="skip" test="."/>
  <x:scenario label="b" focus=""><x:expect label="pass" test="." pending=""/></x:scenario>
</x:scenario>
<x:scenario label="c"><x:call function="false"/><x:expect label="skip" test="."/></x:scenario>
XML
run 1 s.xspec
contains stderr focus
as_titled
exits 1 xtc-html report.xml
run 0 s.xspec --allow-focus
exits 0 xtc-html report.xml
END

check 'an error or a loop costs only the tests that it concerns' <<'END'
mirror
loop="some \$i in 1 to 2000000000, \$j in 1 to 2000000000 satisfies string(\$i * \$j) = 'x'"
xspec <<XML
<x:scenario label="raises"><x:call function="error"/>
  <x:expect label="error" test="true()"/><x:expect label="error" test="true()"/>
  <x:scenario label="caught" catch="yes">
    <x:expect label="pass" test="local-name-from-QName(?err?code) eq 'FOER0000'"/></x:scenario>
</x:scenario>
<x:scenario label="works"><x:call function="true"/>
  <x:expect label="pass" test="."/><x:expect label="error" test="error()"/><x:expect label="pass" test="."/>
  <x:expect label="error" test="$loop"/><x:expect label="skip" pending=""/><x:expect label="pass" test="."/>
</x:scenario>
<x:scenario label="loops"><x:call function="for-each"><x:param select="1"/><x:param select="function(\$n) { $loop }"/></x:call>
  <x:expect label="error" test="."/><x:expect label="skip" pending=""/><x:expect label="error" test="."/>
</x:scenario>
XML
run 1 s.xspec --timeout 1 -j 2
as_titled
[ "$(wc -l <listed)" -eq 12 ]
END

check 'a failure has the command that reruns it' <<'END'
mirror
xspec <<'XML'
<x:scenario label="one"><x:call function="true"/>
  <x:expect label="pass" test="."/><x:expect label="fail: it's [*]" test="not(.)"/></x:scenario>
<x:scenario label="two"><x:call function="true"/><x:expect label="pass" test="."/></x:scenario>
XML
run 1 s.xspec
exits 1 sh -c "$(xpath-run 'string(//rerun)' report.xml)"
contains stdout '1 test'
run 0 s.xspec --only two
verdicts | same <(echo pass pass)
run 0 s.xspec --list
contains report.xml 's.xspec::one::pass'
END

check 'external scenarios have their own parameters, context and result documents' <<'END'
module <<'XML'
<xsl:param name="s" static="yes" select="0"/>
<xsl:param name="p" select="0"/>
<xsl:variable name="top" select="name(/*)"/>
<xsl:template match="b"><xsl:sequence select="$top || $p"/><xsl:sequence select="'s'" use-when="$s"/></xsl:template>
<xsl:template name="write"><xsl:message>m</xsl:message><xsl:result-document href="r.xml"><r/></xsl:result-document></xsl:template>
<xsl:function name="f:p" visibility="final"><xsl:sequence select="$p"/></xsl:function>
XML
scenarios='<x:param name="p" select="1"/>
<x:scenario label="a"><x:context select="a/b"><a><b/></a></x:context>
  <x:expect label="pass global" select="&quot;a1&quot;"/>
  <x:scenario label="b"><x:param name="p" select="2"/><x:param name="s" static="yes" select="1"/>
    <x:expect label="pass own" select="&quot;a2&quot;, &quot;s&quot;"/></x:scenario>
</x:scenario>
<x:scenario label="f"><x:call function="f:p"/><x:expect label="pass function" select="1"/></x:scenario>'
write='<x:scenario label="w"><x:call template="write"/>
  <x:expect label="write" test="exists(xtc:result-document(&quot;r.xml&quot;)/r) and xtc:messages() = &quot;m&quot;"/></x:scenario>'
xspec 'run-as="external"' <<<"$scenarios"
run 0 s.xspec
portable_agrees
xspec 'run-as="external"' <<<"$write"
run 0 s.xspec
[ ! -e r.xml ]
xspec <<<"$write"
run 1 s.xspec
of write message | grep XTDE1480

xspec 'run-as="external"' <<<"$scenarios"
module '' other.xsl <<<'<xsl:template match="["/>'
run 2 s.xspec other.xsl
contains stderr 'other.xsl:2'
END

check 'a package is found by option or by configuration' <<'END'
cat >p.xsl <<XML
<xsl:package $XSLT xmlns:f="urn:f" name="urn:p" version="3.0">
<xsl:function name="f:one" visibility="public"><xsl:sequence select="1"/></xsl:function></xsl:package>
XML
module <<<'<xsl:use-package name="urn:p"/><xsl:template name="t"><xsl:sequence select="f:one()"/></xsl:template>'
scenario='<x:scenario label="a"><x:call template="t"/><x:expect label="one" select="1"/></x:scenario>'
xspec 'run-as="external"' <<<"$scenario"
run 2 s.xspec
run 0 s.xspec --package p.xsl
echo '<configuration><xsltPackages><package name="urn:p" sourceLocation="p.xsl"/></xsltPackages></configuration>' >c.xml
xspec 'run-as="external"' <<<"<x:variable name='x:saxon-config' href='c.xml'/>$scenario"
run 0 s.xspec
END

check 'a module that is missing or broken is trouble, even to a scenario that catches errors' <<'END'
xspec "run-as='external'" <<'XML'
<x:scenario catch="yes"><x:call template="t"/><x:expect test="exists(?err)"/></x:scenario>
XML
run 2 s.xspec
module <<<'<xsl:template name="t"><xsl:sequence select="1 +"/></xsl:template>'
run 2 s.xspec
contains stderr XPST0003
module <<<'<xsl:param name="p" static="yes" required="yes"/><xsl:template name="t"/>'
run 0 s.xspec
END

check 'mistakes and other languages are refused' <<'END'
for language in schematron:Schematron query:XQuery xproc:XProc; do
    xspec </dev/null
    sed -i "s/stylesheet=/${language%:*}=/" s.xspec
    mistake s.xspec 1 "${language#*:} suites are not supported"
done
while IFS='|' read -r content message; do
    xspec <<<"<x:scenario label='a'>$content<x:expect label='e'/></x:scenario>"
    mistake s.xspec 2 "$message"
done <<'TEXT'
|neither a context nor a call
<x:like label="b"/>|no scenario has the label
<x:like label="a"/>|is like itself
<x:call function="true"/><x:expct/>|did you mean 'expect'
<x:call function="true"/><expect/>|right namespace
<x:call function="true"/><f:expect/>|right namespace
<x:call function="true"/><f:group><x:expect/></f:group>|never runs
<x:call/>|either 'template' or 'function'
<x:call function="f:f"><x:param position="2"/></x:call>|no parameter has the position 1
<x:call template="t"><x:param name="p"/><x:param name="p"/></x:call>|two parameters
<x:param name="p"/><x:call function="true"/>|run-as="external"
<x:context href="a.xml"><a/></x:context>|both 'href' and content
TEXT
xspec <<<$'<x:scenario><x:call function="true">\n<x:expect/></x:call></x:scenario>'
exits 0 xtc-gen s.xspec
contains stderr 's.xspec:3:1: warning: this x:expect never runs, as it stands in the x:call of line 2'
xspec "run-as='external'" <<<'<x:scenario><x:context mode="#unnamed"><a/></x:context><x:expect/></x:scenario>'
mistake s.xspec 2 'the mode #unnamed'
xspec <<<'<x:import href="gone.xspec"/>'
mistake s.xspec 2 gone.xspec
END

finish
