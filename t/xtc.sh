#!/usr/bin/env bash
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=t/suite/lib.sh
. "$ROOT/t/suite/lib.sh"

check 'the example passes through the whole pipeline, in both formats' <<'END'
cp "$ROOT"/share/examples/recipes/* .
xtc-gen <scale.xtc | xsl-run scale.xsl | xtc-html >report.html
contains report.html 'grams become kilograms'
xtc-gen scale.xspec | xsl-run | xtc-tap >tap
contains tap '1..5'
contains tap 'SKIP pending: only grams convert'
END

check 'all forms of expectation pass, fail and err' <<'END'
mirror
xtc <<'XML'
<xsl:function name="f:starts"><xsl:param name="start"/><xsl:param name="all"/>
  <xsl:sequence select="starts-with($all, $start)"/></xsl:function>
<t:tests>
<t:test><t:title>pass select</t:title><t:expect select="1, 'a'"/><xsl:sequence select="f:same((1e0, 'a'))"/></t:test>
<t:test><t:title>fail select</t:title><t:expect select="1"/><xsl:sequence select="1, 1"/></t:test>
<t:test><t:title>pass content</t:title><t:expect as="element()"><a b="1"/></t:expect><a b="{1}"><xsl:comment/></a></t:test>
<t:test><t:title>fail document</t:title><t:expect><a/></t:expect><a/></t:test>
<t:test><t:title>fail dots</t:title><t:expect as="element()"><a>...</a></t:expect><a>b</a></t:test>
<t:test><t:title>pass left operand</t:title><t:expect select="1" pred="lt"/><xsl:sequence select="2"/></t:test>
<t:test><t:title>fail left operand</t:title><t:expect select="2" pred="&lt;"/><xsl:sequence select="1"/></t:test>
<t:test><t:title>fail empty operand</t:title><t:expect select="2" pred="eq"/><xsl:sequence select="()"/></t:test>
<t:test><t:title>pass function</t:title><t:expect select="'a'" pred="f:starts"/>ab</t:test>
<t:test><t:title>fail function</t:title><t:expect select="'ab'" pred="f:starts"/>a</t:test>
<t:test><t:title>pass test</t:title><t:expect test="$t:result/b"/><a><b/></a></t:test>
<t:test><t:title>pass test prefix</t:title><t:expect test="$test:result eq xs:integer('1')"/><xsl:sequence select="1"/></t:test>
<t:test><t:title>fail test</t:title><t:expect test="$t:result/c"/><a><b/></a></t:test>
<t:test><t:title>pass error</t:title><t:expect error="e:FOAR0001" xmlns:e="http://www.w3.org/2005/xqt-errors"/><xsl:sequence select="1 div 0"/></t:test>
<t:test><t:title>fail other error</t:title><t:expect error="f:FOAR0001"/><xsl:sequence select="1 div 0"/></t:test>
<t:test><t:title>fail no error</t:title><t:expect error="f:e"/><xsl:sequence select="1"/></t:test>
<t:test><t:title>error unseen</t:title><t:expect test="true()"/><xsl:sequence select="error()"/></t:test>
<t:test><t:title>error of type</t:title><t:expect select="1"/><xsl:sequence select="1 + f:same('a')"/></t:test>
<t:test><t:title>error of a number</t:title><t:expect select="'a'" pred="compare"/>b</t:test>
<t:test><t:title>error of a text</t:title><t:expect select="'a'" pred="f:says"/>b</t:test>
</t:tests>
<xsl:function name="f:says"><xsl:param name="a"/><xsl:param name="b"/><xsl:value-of select="$a = $b"/></xsl:function>
XML
run 1 s.xtc
as_titled
of 'pass select' source | grep -F "f:same((1e0, 'a'))"
of 'pass content' actual | grep -F 'b="1"><!---->'
of 'error of type' message | grep 's.xtc:22: error XPTY0004'
portable_agrees
END

check "a suite's own assertions are checked" <<'END'
mirror
xtc <<'XML'
<t:tests>
<t:test><t:title>pass</t:title><t:expect select="1"/><xsl:assert test="true()"/><xsl:sequence select="1"/></t:test>
<t:test><t:title>error</t:title><t:expect select="1"/><xsl:assert test="false()"/><xsl:sequence select="1"/></t:test>
</t:tests>
XML
run 1 s.xtc
as_titled
END

check 'contexts nest, and are one item' <<'END'
mirror
xtc <<'XML'
<t:tests><t:context as="element()"><a><b/><b/></a></t:context>
<t:test><t:title>pass set</t:title><t:expect test="$t:result is ."/><xsl:sequence select="self::a"/></t:test>
<t:test><t:title>pass own</t:title><t:context select="b[1]"/><t:expect select="'b'"/><xsl:sequence select="name()"/></t:test>
<t:test><t:title>error none</t:title><t:context select="c"/><t:expect select="()"/><xsl:sequence select="()"/></t:test>
<t:test><t:title>error two</t:title><t:context select="b"/><t:expect select="1"/><xsl:sequence select="1"/></t:test>
<t:test><t:title>error of context</t:title><t:context select="error(xs:QName('f:e'))"/><t:expect error="f:e"/><xsl:sequence select="."/></t:test>
</t:tests>
XML
run 1 s.xtc
as_titled
portable_agrees
END

check "the suite overrides the module's globals, and takes its default mode" <<'END'
module "version='3.0' default-mode='f:main'" <<'XML'
<xsl:output method="text"/>
<xsl:param name="p" select="1"/>
<xsl:param name="q" select="1"/>
<xsl:template match="a"><xsl:sequence select="$p + $q"/></xsl:template>
<xsl:template name="xsl:initial-template"><start/></xsl:template>
XML
xtc <<'XML'
<xsl:param name="p" select="10"/>
<t:tests><t:context><a/></t:context>
<t:test><t:title>pass mode</t:title><t:expect select="11"/><xsl:apply-templates/></t:test>
<t:test><t:title>pass start</t:title><t:expect test="$t:result/self::start"/><xsl:call-template name="xsl:initial-template"/></t:test>
</t:tests>
XML
run 0 s.xtc
portable_agrees
run 1 s.xtc -P q=2
of 'pass mode' actual | same <(echo 12)
END

check 'the operand replaces the script, and a compiled suite runs from anywhere' <<'END'
mkdir 'a #1 100% é' elsewhere
cd 'a #1 100% é'
module <<<'<xsl:variable name="v" select="1"/>'
module '' other.xsl <<<'<xsl:variable name="v" select="2"/>'
echo '<one>1</one>' >one.xml
xtc <<<"<t:tests><t:test><t:expect select=\"number(doc('one.xml'))\"/><xsl:sequence select='\$v'/></t:test></t:tests>"
run 1 s.xtc other.xsl
xtc-gen <s.xtc | (cd ../elsewhere && xsl-run) >report.xml
contains report.xml 'id="../a #1 100% é/s.xtc::~1::~1"'
cat s.xtc | (cd .. && xtc-gen --base "$OLDPWD") | xsl-run >report.xml
cat s.xtc | xtc-gen | xsl-run >report.xml
xtc '' <<<"<t:tests><t:test><t:expect select='1'/><xsl:sequence select='\$v'/></t:test></t:tests>"
run 0 s.xtc m.xsl
run 2 s.xtc
contains stderr 'names no stylesheet'
END

check 'a loop, a recursion or a broken global costs no other test its result' <<'END'
module <<'XML'
<xsl:variable name="broken" select="error(xs:QName('f:e'))" xmlns:xs="http://www.w3.org/2001/XMLSchema"/>
<xsl:function name="f:deep"><xsl:param name="n"/><xsl:sequence select="1 + f:deep($n + 1)"/></xsl:function>
XML
xtc <<'XML'
<t:tests>
<t:test><t:title>error loop</t:title><t:expect select="0"/>
  <xsl:sequence select="count((1 to 2000000000)[some $i in 1 to 2000000000 satisfies string($i * .) = 'x'])"/></t:test>
<t:test><t:title>error deep</t:title><t:expect error="f:e"/><xsl:sequence select="f:deep(1)"/></t:test>
<t:test><t:title>error global</t:title><t:expect select="0"/><xsl:sequence select="$broken"/></t:test>
<t:test><t:title>error global again</t:title><t:expect select="0"/><xsl:sequence select="$broken"/></t:test>
<t:test><t:title>pass after</t:title><t:expect select="1"/><xsl:sequence select="1"/></t:test>
</t:tests>
XML
run 1 s.xtc --timeout 2 --stack 4 -j 1
as_titled
of 'error loop' message | grep 'timed out'
of 'error global again' message | grep 'm.xsl:2'
END

check 'messages and result documents stay with their test' <<'END'
module <<'XML'
<xsl:template name="split">
  <xsl:message>writing</xsl:message>
  <xsl:result-document href="out/a b.xml"><a/></xsl:result-document>
  <done/>
</xsl:template>
XML
xtc <<'XML'
<t:tests>
<t:test><t:title>pass seen</t:title>
  <t:expect test="xtc:messages() = 'writing' and xtc:result-document('out/a b.xml')/a and $t:result/self::done"/>
  <xsl:call-template name="split"/></t:test>
<t:test><t:title>pass again</t:title>
  <t:expect test="count(xtc:messages()) = 1 and xtc:result-documents()('out/a b.xml')"/>
  <xsl:call-template name="split"/></t:test>
<t:test><t:title>pass none</t:title>
  <t:expect test="empty((xtc:messages(), xtc:result-documents()?*))"/><a/></t:test>
</t:tests>
XML
run 0 s.xtc -j 1
[ ! -e out ] && [ ! -s stderr ]
of 'pass seen' 'output[@name = "xsl:message"]' | grep writing
of 'pass seen' 'output[@name = "out/a b.xml"]' | grep -F '<a/>'
END

check 'a failure names its first difference' <<'END'
mirror
xtc <<'XML'
<t:tests>
<t:test><t:title>path</t:title><t:expect as="element()"><a><b/><b c="1"/></a></t:expect><a><b/><b c="2"/></a></t:test>
<t:test><t:title>space</t:title><t:expect as="element()"><a>b</a></t:expect><a>b </a></t:test>
<t:test><t:title>namespace</t:title><t:expect as="element()"><a/></t:expect><a xmlns="urn:n"/></t:test>
<t:test><t:title>type</t:title><t:expect select="0, 1"/><xsl:sequence select="0, '1'"/></t:test>
<t:test><t:title>missing</t:title><t:expect as="element()"><a><b/><c/></a></t:expect><a><b/></a></t:test>
<t:test><t:title>map</t:title><t:expect select="map { 'k': [1, 2] }"/><xsl:sequence select="map { 'k': [1, 3] }"/></t:test>
<t:test><t:title>key</t:title><t:expect select="map { 'k': () }"/><xsl:sequence select="map { }"/></t:test>
<t:test><t:title>more</t:title><t:expect select="()"/><xsl:sequence select="map { 'k': 1 }"/></t:test>
</t:tests>
XML
run 1 s.xtc
xpath-run '//message/string()' report.xml >messages
same messages <<'TEXT'
at /a/b[2]/@c: expected the attribute c "1", but found the attribute c "2"
only whitespace differs, at /a/text(): expected the text "b", but found the text "b·"
only a namespace differs, at /a: expected the element a in no namespace, but found the element a in the namespace urn:n
only the type differs, at item [2]: expected the xs:integer "1", but found the xs:string "1"
at /a/c: expected the element c, but found nothing
at ?k?2: expected the xs:integer "2", but found the xs:integer "3"
expected an entry for the xs:string "k", but found nothing
expected nothing, but found a map
TEXT
END

check 'mistakes are reported at their own line' <<'END'
mirror
xtc <<<$'<t:tests><t:test>\n<t:expect selct="1"/><a/></t:test></t:tests>'
mistake s.xtc 3 "did you mean 'select'"
xtc <<<'<t:tests><t:test><a/></t:test></t:tests>'
mistake s.xtc 2 'expects nothing'
xtc <<<'<t:tests><t:test><t:expect select="1"/></t:test></t:tests>'
mistake s.xtc 2 'no instruction'
xtc <<<'<t:tests><t:test><t:expect select="1" test="true()"/><a/></t:test></t:tests>'
mistake s.xtc 2 'only one of'
xtc <<<'<t:tests><test/></t:tests>'
mistake s.xtc 2 'right namespace'
xtc <<<'<t:tests><t:test><t:expect error="e:a"/><a/></t:test></t:tests>'
mistake s.xtc 2 'not declared'
xtc <<<'<f:tests><f:test/></f:tests>'
mistake s.xtc 2 'right namespace'
xtc <<<'<f:group><t:tests><t:test/></t:tests></f:group>'
mistake s.xtc 2 'never runs'
xtc <<<'<t:tests><t:context><a/><t:test/></t:context></t:tests>'
mistake s.xtc 2 'never runs'
mistake m.xsl 1 'is not a suite'

xtc <<<$'<t:tests><t:test><t:expect select="1"/>\n<a>\n<b c="{1 +}"/></a></t:test></t:tests>'
run 2 s.xtc
contains stderr 's.xtc:4: error XPST0003'
xtc <<<$'<t:tests><t:test>\n\n<t:expect test="$nothing"/>\n<a/></t:test></t:tests>'
run 2 s.xtc
contains stderr 's.xtc:4: error XPST0008'
exits 2 xtc-html report.xml
END

check 'a piped suite is called <stdin>, and one that misses its module is told of --base' <<'END'
mirror
xtc <<<'<t:tests><t:test><t:expect select="1"/><xsl:sequence select="error()"/></t:test></t:tests>'
cat s.xtc | xtc-gen | exits 1 xsl-run
contains stdout '<message>&lt;stdin&gt;:2: error'
contains stdout '<rerun>xtc-gen SUITE | xsl-run'
sed s/select=/selct=/ s.xtc | exits 2 xtc-gen
contains stderr '<stdin>:2:'
rm m.xsl
cat s.xtc | xtc-gen | exits 2 xsl-run
contains stderr 'xtc-gen --base'
END

check 'a broken module, or no compiled suite, is trouble in a whole report' <<'END'
module <<<'<xsl:template match="a["/>'
xtc <<<'<t:tests><t:test><t:expect select="1"/><xsl:sequence select="1"/></t:test></t:tests>'
run 2 s.xtc --exit-zero
contains stderr 'm.xsl:2'
contains report.xml '<trouble>'
exits 2 xsl-run <s.xtc
contains stderr 'xtc-gen SUITE | xsl-run'
exits 2 xsl-run m.xsl <<<'<order/>'
contains stderr 'xsl-run STYLESHEET -'
exits 2 xsl-run m.xsl
contains stdout '</xtc-report>'
sed 's/manifest version="1"/manifest version="0"/' compiled.xsl >old.xsl
exits 2 xsl-run <old.xsl
contains stderr 'run xtc-gen again'
exits 2 xsl-run < <(sed 's/unit number="1"/unit number="2"/' compiled.xsl)
contains stderr damaged
END

check 'depfiles make a suite run again when, and only when, an input changes' <<'END'
module '' 'a part$.xsl' <<<"<xsl:variable name='v' select=\"string(doc('data%231.xml'))\"/>"
module <<<'<xsl:include href="a%20part$.xsl"/>'
echo '<a>1</a>' >'data#1.xml'
xtc <<<"<t:tests><t:test><t:expect select=\"'1'\"/><xsl:sequence select='\$v'/></t:test></t:tests>"
printf '%s\n\t%s\n%s\n' 'report.xml:' 'xtc-gen s.xtc | xsl-run -o $@ --depfile report.d' '-include report.d' >Makefile
make -s
for file in s.xtc m.xsl 'a part$.xsl' 'data#1.xml'; do
    touch -d '1 hour ago' s.xtc ./*.xsl ./*.xml
    exits 0 make -q
    touch "$file"
    exits 1 make -q
done
xtc-gen --depfile s.xsl.d s.xtc >/dev/null
printf 's.xsl: \\\n s.xtc\ns.xtc:\n' | same s.xsl.d
END

check 'Saxon-HE reaches the same verdicts' <<'END'
needs java
[ -e "$SAXON_JAR" ] || skip 'Saxon-HE is not installed'
cp "$ROOT"/share/examples/recipes/* .
sed -i -e 's/250 g flour/260 g flour/' -e 's/xtc:messages() = [^"]*/1 div count($t:result\/a)/' scale.xtc
sed -i 's/for 20</for 21</' scale.xspec
saxon() {
    java -cp "$SAXON_JAR" net.sf.saxon.Transform -it "-xsl:$3"
}
for suite in scale.xtc scale.xspec; do
    run 1 "$suite"
    portable_agrees saxon
    exits 1 xtc-text report.xml
done
END

finish
