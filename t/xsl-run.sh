#!/usr/bin/env bash
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=t/suite/lib.sh
. "$ROOT/t/suite/lib.sh"

check 'a document is transformed, with parameters of every kind' <<'END'
module "version='3.0' expand-text='yes' xmlns:xs='http://www.w3.org/2001/XMLSchema'" <<'XML'
<xsl:output method="text"/>
<xsl:strip-space elements="*"/>
<xsl:param name="s" static="yes" select="'no'"/>
<xsl:param name="n" as="xs:integer" select="0"/>
<xsl:param name="f:q"/>
<xsl:template match="/">{count(a/node())} {$n + 1} {$f:q} {$s}&#10;</xsl:template>
<xsl:template match="/" mode="f:m">mode&#10;</xsl:template>
<xsl:template name="xsl:initial-template">start&#10;</xsl:template>
XML
echo '<a> </a>' >a.xml
xsl-run -p n=1 -p n=2 -P 'f:q=1 to 2' -p s=a=b m.xsl a.xml | same <(echo '0 3 1 2 a=b')
cat a.xml | xsl-run -p 'Q{urn:f}q=x' m.xsl - | same <(echo '0 1 x no')
xsl-run --initial-mode f:m m.xsl a.xml | same <(echo mode)
{ xsl-run --initial-template xsl:initial-template m.xsl; cat; } <<<unread | same <(printf 'start\nunread\n')
exits 2 xsl-run -P 'n=a b' m.xsl a.xml
contains stderr 'in -P n'
exits 2 xsl-run -p n m.xsl a.xml
exits 2 xsl-run --only a m.xsl a.xml
END

check 'a failure leaves the old output, and result documents go beside the new' <<'END'
module <<'XML'
<xsl:template match="/">
  <b/><xsl:if test="bad"><xsl:message terminate="yes">no</xsl:message></xsl:if>
  <xsl:result-document href="side.txt" method="text">side</xsl:result-document>
</xsl:template>
XML
mkdir out
echo old >out/b.xml
exits 2 xsl-run -o out/b.xml m.xsl - <<<'<bad/>'
contains stderr 'm.xsl:3'
exits 2 xsl-run -o out/b.xml m.xsl - <<<'<a>'
exits 2 xsl-run -o out/b.xml m.xsl gone.xml
echo old | same out/b.xml
[ "$(ls -A out)" = b.xml ]
echo '<a/>' >a.xml
xsl-run -o out/b.xml --depfile b.d m.xsl a.xml
contains out/b.xml '<b/>'
contains out/side.txt side
contains b.d 'out/b.xml:'
contains b.d a.xml
END

check 'a parameter that its type makes mandatory is missed only when it is used' <<'END'
module <<'XML'
<xsl:param name="p" as="item()+"/>
<xsl:template match="used"><xsl:value-of select="$p"/></xsl:template>
XML
exits 0 xsl-run m.xsl - <<<'<unused/>'
exits 2 xsl-run m.xsl - <<<'<used/>'
contains stderr XTDE0700
END

check 'a pattern may go on from . inside parentheses' <<'END'
module <<'XML'
<xsl:output method="text"/>
<xsl:template match="a/(.//c) | a/(./d)"><xsl:value-of select="@n"/></xsl:template>
XML
exits 0 xsl-run m.xsl - <<<'<r><c n="0"/><a><b><c n="1"/><d n="0"/></b><c n="2"/><d n="3"/></a></r>'
printf 123 | same stdout
END

check "the caller of a transformation can catch an error of its global variables" <<'END'
module '' inner.xsl <<'XML'
<xsl:variable name="v" select="error()"/>
<xsl:template name="xsl:initial-template"><xsl:try select="$v"><xsl:catch>inner</xsl:catch></xsl:try></xsl:template>
XML
module <<'XML'
<xsl:template match="/"><xsl:try select="transform(map { 'stylesheet-location': 'inner.xsl' })?output">
  <xsl:catch>outer</xsl:catch></xsl:try></xsl:template>
XML
exits 0 xsl-run m.xsl - <<<'<a/>'
contains stdout outer
END

check 'what a catalog maps has the base URI of its file, on both engines' <<'END'
mkdir lib
module "version='1.0'" lib/a.xsl <<<'<xsl:include href="b.xsl"/>'
module "version='1.0'" lib/b.xsl <<'XML'
<xsl:template match="/"><xsl:value-of select="document(document('urn:list')/a/@href)"/></xsl:template>
XML
echo '<a href="b.xml"/>' >lib/a.xml
echo '<b>found</b>' >lib/b.xml
module "version='1.0'" <<<'<xsl:import href="urn:library"/>'
cat >catalog.xml <<'XML'
<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
  <uri name="urn:library" uri="lib/a.xsl"/><uri name="urn:list" uri="lib/a.xml"/>
</catalog>
XML
for engine in xtc libxslt; do
    xsl-run --engine=$engine --catalog catalog.xml m.xsl - <<<'<a/>' | grep found
done
END

check 'a source is data on both engines' <<'END'
mkdir work
echo secret >outside.txt
cd work
module "version='1.0'" <<<'<xsl:output method="text"/>'
echo '<!DOCTYPE a [<!ENTITY e SYSTEM "../outside.txt">]><a>&e;</a>' >a.xml
echo '<!DOCTYPE a SYSTEM "urn:unmapped"><a>&nbsp;</a>' >b.xml
for engine in xtc libxslt; do
    exits 2 xsl-run --engine=$engine m.xsl a.xml
    contains stderr --allow-read
    xsl-run --engine=$engine --allow-read .. m.xsl a.xml | same <(echo secret)
    exits 2 xsl-run --engine=$engine m.xsl b.xml
    contains stderr nbsp
done
END

check 'libxslt transforms as xsltproc does' <<'END'
needs xsltproc
module "version='1.0' xmlns:str='http://exslt.org/strings'" <<'XML'
<xsl:output method="html" encoding="ISO-8859-1"/>
<xsl:param name="s"/><xsl:param name="n"/>
<xsl:template match="/">
  <xsl:message>seen</xsl:message>
  <html><xsl:for-each select="str:tokenize($s) | document('b.xml')/b"><p><xsl:value-of select="concat(., $n)"/></p></xsl:for-each></html>
</xsl:template>
<xsl:template match="/" mode="m"><mode/></xsl:template>
XML
echo '<a><c/></a>' >a.xml
echo '<b>é</b>' >b.xml
exits 0 xsl-run --engine=libxslt -p "s=it's \"é\"" -P 'n=count(//*)' --depfile d.d m.xsl a.xml
xsltproc --stringparam s "it's" --param n 'count(//*)' m.xsl a.xml >expected
echo seen | same stderr
contains d.d b.xml
xsl-run --engine=libxslt -p "s=it's" -P 'n=count(//*)' m.xsl a.xml | cmp - expected
xsl-run --engine=libxslt --initial-mode m m.xsl a.xml | grep '<mode'
module "version='1.0' xmlns:exsl='http://exslt.org/common' extension-element-prefixes='exsl'" <<'XML'
<xsl:template match="/"><exsl:document href="side.xml"><side/></exsl:document></xsl:template>
XML
mkdir 'out 1'
xsl-run --engine=libxslt -o 'out 1/main.xml' m.xsl a.xml
xsl-run --engine=libxslt m.xsl a.xml
cmp 'out 1/side.xml' side.xml
module "version='1.0'" <<<'<xsl:template match="/"><xsl:value-of select="upper-case(.)"/></xsl:template>'
exits 2 xsl-run --engine=libxslt m.xsl a.xml
contains stderr upper-case
END

check 'our engine points to libxslt for EXSLT that it lacks' <<'END'
module "version='1.0' xmlns:str='http://exslt.org/strings'" <<'XML'
<xsl:template match="/"><xsl:value-of select="str:padding(3)"/></xsl:template>
XML
exits 2 xsl-run m.xsl - <<<'<a/>'
contains stderr --engine=libxslt
END

legacy() {
    module "version='1.0' xmlns:str='http://exslt.org/strings' xmlns:exsl='http://exslt.org/common'
            extension-element-prefixes='exsl str'" <<'XML'
<xsl:strip-space elements="*"/>
<xsl:key name="k" match="b" use="@id"/>
<xsl:param name="global" select="'none'"/>
<xsl:template match="/"><root n="{count(a/node())}"><xsl:value-of select="system-property('xsl:vendor')"/></root></xsl:template>
<xsl:template match="b" mode="f:m">
  <xsl:param name="p"/>
  <xsl:message>in <xsl:value-of select="name(..)"/></xsl:message>
  <xsl:attribute name="pad"><xsl:value-of select="str:padding($p, $global)"/></xsl:attribute>
  <xsl:copy-of select="key('k', 'i')"/>
</xsl:template>
<xsl:template name="count"><xsl:param name="p"/><xsl:value-of select="count($p/*)"/></xsl:template>
<xsl:template name="stop"><xsl:message terminate="yes">stop</xsl:message></xsl:template>
<xsl:template name="write"><exsl:document href="w.xml"><w/></exsl:document></xsl:template>
XML
}

check 'XSpec scenarios run on libxslt, and what 1.0 cannot do is their error' <<'END'
legacy
echo '<a> <b/> </a>' >a.xml
xspec <<'XML'
<x:param name="global" select="'-'"/>
<x:scenario label="a"><x:context href="a.xml"/><x:expect label="pass root"><root n="1">libxslt</root></x:expect>
  <x:expect label="skip" pending=""/></x:scenario>
<x:scenario label="b"><x:context mode="f:m" select="a/b[1]"><x:param name="p" select="2"/><a><b/><b id="i"><f:c/><!--c--></b></a></x:context>
  <x:expect label="pass attribute" test="string($x:result[1]/self::attribute(pad))" select="'--'"/>
  <x:expect label="pass key" test="$x:result[2]"><b id="i"><f:c/><!--c--></b></x:expect>
  <x:expect label="pass message" test="xtc:messages() ! string()" select="'in a'"/></x:scenario>
<x:scenario label="c"><x:call template="count"><x:param name="p"><a><b/><b/></a></x:param></x:call>
  <x:expect label="pass nodes">2</x:expect><x:expect label="fail nodes">3</x:expect></x:scenario>
<x:scenario label="twice"><x:call template="count"><x:param name="p" select="a, a"><a><b/></a></x:param></x:call>
  <x:expect label="pass once">1</x:expect></x:scenario>
<x:scenario label="d" catch="yes"><x:call template="stop"/><x:expect label="pass stop" test="?err?value = 'stop'"/></x:scenario>
<x:scenario label="e"><x:call template="write"/><x:expect label="error write"/></x:scenario>
<x:scenario label="f"><x:call template="gone"/><x:expect label="error template"/></x:scenario>
<x:scenario label="g"><x:call function="f:f"/><x:expect label="error function"/></x:scenario>
<x:scenario label="h" catch="yes"><x:context select="1"/><x:expect label="error atomic" test="true()"/></x:scenario>
<x:scenario label="i"><x:call template="count"><x:param name="p" select="1, 2"/></x:call><x:expect label="error sequence"/></x:scenario>
<x:scenario label="j"><x:call template="count"><x:param name="p" tunnel="yes"/></x:call><x:expect label="error tunnel"/></x:scenario>
<x:scenario label="k"><x:call function="true"/><x:expect label="error unknown" select="$unknown"/></x:scenario>
XML
run 1 s.xspec --engine=libxslt
as_titled
contains report.xml 'engine="libxslt '
of 'error function' message | grep 'XSLT 1.0 has no functions'
[ ! -e w.xml ]
END

check 'XTC tests run on libxslt' <<'END'
legacy
xtc <<'XML'
<xsl:param name="global" select="'+'"/>
<t:tests><t:context><a><b/></a></t:context>
<t:test><t:title>pass rules</t:title><t:expect test="$t:result = '+++'"/>
  <xsl:variable name="n" select="count(1 to 3)"/>
  <xsl:apply-templates select="a/b" mode="f:m"><xsl:with-param name="p" select="$n"/></xsl:apply-templates></t:test>
<t:test><t:title>pass template</t:title><t:expect select="1" pred="="/>
  <xsl:call-template name="count"><xsl:with-param name="p" select="a"/></xsl:call-template></t:test>
<t:test><t:title>error code</t:title><t:expect select="1"/><xsl:sequence select="f:f()"/></t:test>
</t:tests>
XML
run 1 s.xtc --engine=libxslt
as_titled
module "version='1.0'" <<<'<xsl:template match="a["/>'
run 2 s.xtc --engine=libxslt
contains stderr 'cannot compile'
END

check 'a transformation heeds --timeout' <<'END'
cat >endless.xsl <<'XML'
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="a">
    <xsl:for-each select="1 to 1000000000">
      <xsl:value-of select="count((. to 1000000000)[string() = 'x'])"/>
    </xsl:for-each>
  </xsl:template>
</xsl:stylesheet>
XML
echo old >out
exits 2 timeout 60 xsl-run --timeout 0.1 -o out endless.xsl - <<<'<a/>'
contains stderr 'timed out after 0.1 s'
same out <<<old
exits 0 xsl-run --timeout 1e30 endless.xsl - <<<'<b/>'
END

finish
