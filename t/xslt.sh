#!/usr/bin/env bash
# The XSLT engine. Most cases are tables, whose rows read `EXPECTED :: XSLT`.
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"

NAMESPACES="xmlns:xsl='http://www.w3.org/1999/XSL/Transform' xmlns:f='urn:f'
    xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:err='http://www.w3.org/2005/xqt-errors'
    xmlns:exsl='http://exslt.org/common' exclude-result-prefixes='#all' expand-text='yes'"
SOURCE='<r><h>A</h><p t="x">1</p><p t="y">2</p><h>B</h><p t="x">3<p t="z">4</p></p></r>'

# sheet FILE [ROOT ATTRIBUTES]: wraps the declarations on stdin.
sheet() {
    printf '<xsl:%s %s %s>%s</xsl:%s>' "${2:-stylesheet}" "${3:-version='3.0'}" \
        "${NAMESPACES//$'\n'/}" "$(cat)" "${2:-stylesheet}" >"$1"
}

# rows WRAPPER [OPTION...]: puts each row in the place of % and transforms in.xml, or else $SOURCE.
# What is expected is the output, or the code of an error. A backslash continues a row.
rows() {
    local wrapper=$1 row actual wrong=0

    shift
    [ -e in.xml ] || echo "$SOURCE" >in.xml
    # shellcheck disable=SC2162
    while read row; do
        sheet m.xsl stylesheet "version='${VERSION:-3.0}'" \
            <<<"${wrapper%%%*}${row#* :: }${wrapper#*%}<xsl:output omit-xml-declaration='yes'/>"
        actual=$(xsl-run "$@" m.xsl in.xml 2>stderr </dev/null) ||
            actual=$(sed -n 's/.* error \([^ ]*\): .*/\1/p' stderr)
        [ "$actual" = "${row%% :: *}" ] && continue
        printf '%s\ngave %s\n' "$row" "$actual"
        cat stderr
        wrong=1
    done
    return "$wrong"
}

declarations() {
    rows % "$@"
}

# instructions [DECLARATIONS]: the rows are evaluated on the document element.
instructions() {
    rows "<xsl:template match='r'>%</xsl:template>${1-}"
}

# long_source COUNT: writes in.xml with so many siblings.
long_source() {
    { echo '<r>' && seq "$1" | sed 's|.*|<p t="k">&</p>|' && echo '</r>'; } | tr -d '\n' >in.xml
}

check 'nodes are made, copied and named' <<'END'
instructions '<xsl:attribute-set name="s"><xsl:attribute name="n" select="name()"/></xsl:attribute-set>' <<'ROWS'
<a b="{1 2}" n="r">x</a> :: <a b="{{{1 to 2}}}"><xsl:attribute name="n">r</xsl:attribute>x</a>
<r n="r"/> :: <xsl:copy use-attribute-sets="s"/>
<q:e xmlns:q="urn:q"/> :: <xsl:element name="q:{'e'}" namespace="urn:q"/>
<!--a- -b- --><?t x? >?> :: <xsl:comment select="'a--b-'"/><xsl:processing-instruction name="t"> x?></xsl:processing-instruction>
1,2,34|123 :: <xsl:value-of select="p" separator=","/>|<xsl:value-of select="p/text()" separator=","/>
<h>A</h>1 2 :: <xsl:copy-of select="h[1], 1, 2"/>
r 1 :: {snapshot(p[1])/../(name(), count(*))}
XTDE0410 :: <a>x<xsl:attribute name="b"/></a>
<a>xlate</a> :: <a>x<xsl:try><xsl:attribute name="b"/><xsl:catch errors="err:XTDE0410">late</xsl:catch></xsl:try></a>
XTDE0820 :: <xsl:element name="{1}"/>
XTDE0930 :: <a><xsl:namespace name="p" select="''"/></a>
SENR0001 :: <xsl:map/>
ROWS
END

check 'loops, groups, sorts and merges' <<'END'
instructions <<'ROWS'
3412 :: <xsl:for-each select="p"><xsl:sort select="@t"/><xsl:sort data-type="number" order="descending"/>{.}</xsl:for-each>
aAb :: <xsl:value-of separator=""><xsl:perform-sort select="'b', 'A', 'a'"><xsl:sort lang="en" case-order="lower-first"/></xsl:perform-sort></xsl:value-of>
A 1 2;B 34; :: <xsl:for-each-group select="*" group-by="last() - position() lt 2">{current-group()};</xsl:for-each-group>
x2y1 :: <xsl:for-each-group select="p" group-by="@t">{current-grouping-key()}{count(current-group())}</xsl:for-each-group>
2 :: <xsl:for-each-group select="p[1]" group-by=".">{current-grouping-key() + 1}</xsl:for-each-group>
A3B2 :: <xsl:for-each-group select="*" group-starting-with="h">{.}{count(current-group())}</xsl:for-each-group>
hphp :: <xsl:for-each-group select="*" group-adjacent="name()">{name()}</xsl:for-each-group>
1 2 2 3 :: <xsl:merge><xsl:merge-source for-each-item="1, 2" select=". to . + 1"><xsl:merge-key/></xsl:merge-source> \
    <xsl:merge-action><xsl:sequence select="current-merge-group()"/></xsl:merge-action></xsl:merge>
XTDE2220 :: <xsl:merge><xsl:merge-source select="2, 1"><xsl:merge-key/></xsl:merge-source><xsl:merge-action/></xsl:merge>
6 :: <xsl:iterate select="1 to 1000000000"><xsl:param name="sum" select="0"/><xsl:choose><xsl:when test=". = 4"><xsl:break select="$sum"/></xsl:when> \
    <xsl:otherwise><xsl:next-iteration><xsl:with-param name="sum" select="$sum + ."/></xsl:next-iteration></xsl:otherwise></xsl:choose></xsl:iterate>
246 :: <xsl:iterate select="1 to 2"><xsl:param name="n" select="1"/><xsl:on-completion>{$n * 2}</xsl:on-completion>{$n * 2}<xsl:next-iteration> \
    <xsl:with-param name="n" select="$n + 1"/></xsl:next-iteration></xsl:iterate>
a[1]c :: <xsl:analyze-string select="'a1bc'" regex="([0-9])b"><xsl:matching-substring>[{regex-group(1)}]</xsl:matching-substring> \
    <xsl:non-matching-substring>{.}</xsl:non-matching-substring></xsl:analyze-string>
XTDE1061 :: {current-group()}
ROWS
END

check 'numbering' <<'END'
instructions <<'ROWS'
(1)(2)(3)(3.a) :: <xsl:for-each select=".//p"><xsl:number level="multiple" format="(1.a)"/></xsl:for-each>
iiiiii :: <xsl:for-each select=".//p"><xsl:number level="any" from="h" format="i"/></xsl:for-each>
112 :: <xsl:for-each select="p"><xsl:variable name="t" select="@t"/><xsl:number count="p[@t = $t]"/></xsl:for-each>
1,009 :: <xsl:number value="1000" start-at="10" grouping-separator="," grouping-size="3"/>
-3 :: <xsl:number value="3" start-at="-5" format="i"/>
XTDE0980 :: <xsl:number value="-1"/>
XTSE0020 :: <xsl:if test="false()"><xsl:number start-at="x"/></xsl:if>
ROWS
END

check 'errors are caught only where they arise, and leave no output' <<'END'
instructions '<xsl:variable name="bad" select="1 div count(/none)"/>' <<'ROWS'
<a>err:FOAR0001</a> :: <a><xsl:try><b/>{1 div 0}<xsl:catch>{$err:code}</xsl:catch></xsl:try></a>
FOAR0001 :: <xsl:try>{$bad}<xsl:catch/></xsl:try>
FOAR0001 :: <xsl:variable name="v" select="1 div count(none)"/><xsl:try>{$v}<xsl:catch/></xsl:try>
no :: <xsl:try><xsl:message terminate="yes" error-code="f:e">no</xsl:message><xsl:catch errors="f:*">{$err:value}</xsl:catch></xsl:try>
XTDE3530 :: <xsl:try rollback-output="no"><b/>{1 div 0}<xsl:catch/></xsl:try>
fine :: <xsl:variable name="unused" select="error()"/>fine
ROWS
END

check 'content that is held back keeps its disabled escaping' <<'END'
instructions '<xsl:template name="t" as="node()+"><xsl:value-of select="h[1], &quot;&amp;&quot;" disable-output-escaping="yes"/><xsl:sequence select="none"/></xsl:template>' <<'ROWS'
A & :: <xsl:call-template name="t"/>
<a>A &</a> :: <xsl:where-populated><a><xsl:call-template name="t"/></a><b/></xsl:where-populated>
A &! :: <xsl:call-template name="t"/><xsl:on-non-empty>!</xsl:on-non-empty><xsl:on-empty>?</xsl:on-empty>
A &amp; :: <xsl:variable name="v"><xsl:call-template name="t"/></xsl:variable><xsl:copy-of select="$v"/>
ROWS
END

check 'patterns match what their expression selects, in small and in large trees' <<'END'
for size in 3 70; do
    { echo '<r>' && seq "$size" | sed 's|.*|<h/><p t="x"><p/><h><p/></h></p><p/>|' && echo '</r>'; } >in.xml
    for pattern in 'p[1]' 'p[last()]' 'p[@t][2]' 'p[position() mod 3 = 0]' '*[7]' 'r/p//p' '/r/h' '@*[1]' \
        '(p|h)[last()]' 'p/(p|h)' 'r/descendant::p[2]' '(//p)[5]' 'p except r/p' 'r/(* intersect h)' \
        '$v' '$v/p' "key('k', 'x')/h" 'text()[2]' 'self::node()'; do
        declarations <<ROWS
true :: <xsl:variable name="v" select="reverse(//h)"/><xsl:key name="k" match="p" use="@t"/><xsl:mode name="m" on-no-match="deep-skip"/> \
<xsl:template match="$pattern" mode="m" priority="1"><xsl:sequence select="."/></xsl:template><xsl:template match="/"><xsl:variable name="matched" as="node()+"> \
<xsl:apply-templates select="(/) | //node() | //@*" mode="m"/></xsl:variable>{deep-equal(\$matched ! generate-id(), //($pattern) ! generate-id())}</xsl:template>
ROWS
    done
done
END

check 'rules are chosen by precedence, priority and order' <<'END'
sheet low.xsl <<<'<xsl:template match="h" priority="9"><xsl:param name="t" tunnel="yes"/>low{$t}</xsl:template>'
rows '<xsl:template match="r"><xsl:apply-templates select="h[1]"><xsl:with-param name="t" select="7" tunnel="yes"/></xsl:apply-templates></xsl:template>%' <<'ROWS'
b :: <xsl:template match="h">a</xsl:template><xsl:template match="h">b</xsl:template><xsl:template match="*">c</xsl:template>
abA :: <xsl:template match="r/h">a<xsl:next-match/></xsl:template><xsl:template match="h">b<xsl:next-match/></xsl:template>
high low7 :: <xsl:import href="low.xsl"/><xsl:template match="h">high <xsl:apply-imports/></xsl:template>
<h>A</h> :: <xsl:mode on-no-match="shallow-copy"/>
A :: <xsl:template match="h[xs:integer(.) = 1]">an error is no match</xsl:template>
XTDE1260 :: <xsl:template match="h[key('misspelt', .)]"/>
XTDE0540 :: <xsl:mode on-multiple-match="fail"/><xsl:template match="h"/><xsl:template match="h"/>
XTDE0560 :: <xsl:template match="h"><xsl:for-each select="."><xsl:next-match/></xsl:for-each></xsl:template>
XTTE0600 :: <xsl:template match="h"><xsl:param name="p" as="xs:integer" select="name()"/>{$p}</xsl:template>
XTDE0700 :: <xsl:template match="h"><xsl:param name="p" required="yes"/></xsl:template>
XTTE0505 :: <xsl:template match="h" as="xs:integer">x</xsl:template>
ROWS
END

check 'keys, accumulators, aliases, spaces and dynamic evaluation' <<'END'
declarations <<'ROWS'
1 34|4 :: <xsl:key name="k" match="p" use="@t"/><xsl:template match="r">{key('k', 'x')}|{key('k', ('y', 'z'), p[3])}</xsl:template>
XTDE0640 :: <xsl:key name="k" match="p" use="key('k', 1)"/><xsl:template match="r">{key('k', 1)}</xsl:template>
XTDE0640 :: <xsl:variable name="a" select="$b"/><xsl:variable name="b" select="$a"/><xsl:template match="r">{$a}</xsl:template>
XTDE0640 :: <xsl:attribute-set name="s"><xsl:attribute name="a"><b xsl:use-attribute-sets="s"/></xsl:attribute></xsl:attribute-set> \
    <xsl:template match="r"><a xsl:use-attribute-sets="s"/></xsl:template>
3 4 :: <xsl:mode use-accumulators="n"/><xsl:accumulator name="n" initial-value="0"><xsl:accumulator-rule match="p" select="$value + 1"/></xsl:accumulator> \
    <xsl:template match="r">{p[3]/copy-of()/(accumulator-before('n'), accumulator-after('n'))}</xsl:template>
<xs:a xmlns:xs="http://www.w3.org/2001/XMLSchema"/> :: <xsl:namespace-alias stylesheet-prefix="f" result-prefix="xs"/><xsl:template match="r"><f:a/></xsl:template>
0 :: <xsl:strip-space elements="*"/><xsl:template match="r">{count(document('')/*/text())}</xsl:template>
5 :: <xsl:template match="r"><xsl:evaluate xpath="'count(p) + $n'" context-item="."><xsl:with-param name="n" select="2"/></xsl:evaluate></xsl:template>
XTDE3160 :: <xsl:template match="r"><xsl:evaluate xpath="'1 +'"/></xsl:template>
12586269025 :: <xsl:function name="f:f" cache="yes"><xsl:param name="n"/><xsl:sequence select="if ($n lt 2) then $n else f:f($n - 1) + f:f($n - 2)"/></xsl:function> \
    <xsl:template match="r">{f:f(50)}</xsl:template>
on :: <xsl:param name="s" static="yes" select="'r'"/><xsl:template _match="{$s}">on<xsl:bad use-when="$s = 'x'"/></xsl:template>
ROWS
END

check 'XSLT 1.0 and later versions have their own rules' <<'END'
VERSION=1.0 instructions <<'ROWS'
1 NaN :: <xsl:value-of select="p"/><xsl:text> </xsl:text><xsl:value-of select="round(none)"/>
2 :: <xsl:variable name="v"><a/><a/></xsl:variable><xsl:value-of select="count(exsl:node-set($v)/a)"/>
ok :: <xsl:if test="none"><xsl:value-of select="f:absent()"/></xsl:if>ok
XTDE1425 :: <xsl:value-of select="exsl:absent()"/>
ROWS
contains stderr --engine=libxslt
VERSION=4.0 instructions <<'ROWS'
old :: <xsl:new><xsl:fallback>old</xsl:fallback></xsl:new><xsl:value-of new="1"/>
old :: <xsl:when><xsl:fallback>old</xsl:fallback></xsl:when>
XTSE0010 :: <xsl:new/>
ROWS
END

check 'XSD 1.0 can be asked for' <<'END'
rows '<xsl:template match="r">%</xsl:template>' --xsd-1.0 <<'ROWS'
1.0 false true :: {system-property('xsl:xsd-version'), type-available('xs:dateTimeStamp'), exists(current-dateTime())}
FORG0001 :: {xs:double('+INF')}
FORX0002 :: {matches('a', '[a-c-e]')}
ROWS
END

check 'packages hide, offer and override their components' <<'END'
sheet lib.xsl package "version='3.0' name='urn:lib' package-version='1.2'" <<'XML'
<xsl:mode name="m" visibility="public"/>
<xsl:variable name="v" select="1" visibility="public"/>
<xsl:function name="f:open" visibility="public"><xsl:sequence select="$v"/></xsl:function>
<xsl:function name="f:fixed" visibility="final"><xsl:sequence select="f:open() + f:own()"/></xsl:function>
<xsl:function name="f:own"><xsl:sequence select="10"/></xsl:function>
<xsl:template match="r" mode="m">lib</xsl:template>
XML
rows '<xsl:template match="r">{f:fixed()}<xsl:apply-templates select="." mode="m"/></xsl:template>
    <xsl:use-package name="urn:lib" package-version="1.*">%</xsl:use-package>' --package lib.xsl <<'ROWS'
11lib :: <xsl:accept component="variable" names="v" visibility="hidden"/>
15lib :: <xsl:override><xsl:variable name="v" select="5"/></xsl:override>
12lib :: <xsl:override><xsl:function name="f:open"><xsl:sequence select="2 * xsl:original()"/></xsl:function></xsl:override>
11user lib :: <xsl:override><xsl:template match="*" mode="m">user <xsl:next-match/></xsl:template></xsl:override>
XPST0017 :: <xsl:accept component="function" names="*" visibility="hidden"/>
XTSE3060 :: <xsl:override><xsl:function name="f:fixed"/></xsl:override>
XTSE3070 :: <xsl:override><xsl:function name="f:open" as="xs:string"/></xsl:override>
ROWS
declarations --package lib.xsl <<<'XTSE3000 :: <xsl:use-package name="urn:lib" package-version="2+"/>'
END

check 'a shallow copy keeps its base URI, unless it is given an xml:base' <<'END'
echo '<r xml:base="http://a/b/"/>' >in.xml
rows '<xsl:template match="r" xml:base="http://c/"><xsl:variable name="v" as="node()">%</xsl:variable>{base-uri($v)}</xsl:template>' <<'ROWS'
http://a/b/ :: <xsl:copy/>
http://c/d :: <xsl:copy><xsl:attribute name="xml:base">d</xsl:attribute></xsl:copy>
ROWS
END

check 'each part of a stylesheet sees its own context' <<'END'
declarations <<'ROWS'
XTDE1061 :: <xsl:mode streamable="yes"/><xsl:template name="t">{current-group()}</xsl:template> \
    <xsl:template match="r"><xsl:for-each-group select="1" group-by="."><xsl:call-template name="t"/></xsl:for-each-group></xsl:template>
XTDE1061 :: <xsl:template name="t">{current-group()}</xsl:template><xsl:template match="r"><xsl:source-document href="in.xml" streamable="yes"> \
    <xsl:for-each-group select="1" group-by="."><xsl:call-template name="t"/></xsl:for-each-group></xsl:source-document></xsl:template>
2 1 :: <xsl:key name="k" match="h|p" use="number()" composite="yes" version="1.0"/> \
    <xsl:template match="r">{count(key('k', number('x'))), count(key('k', 1))}</xsl:template>
<b:v xmlns:b="urn:b"/> :: <xsl:namespace-alias stylesheet-prefix="a" result-prefix="b" xmlns:a="urn:a" xmlns:b="urn:b"/> \
    <xsl:namespace-alias stylesheet-prefix="c" result-prefix="a" xmlns:a="urn:a" xmlns:c="urn:c"/><xsl:template match="r"><v xmlns="urn:a"/></xsl:template>
XTSE1560 :: <xsl:output item-separator=" "/><xsl:output item-separator="  "/>
XTSE0020 :: <xsl:attribute-set name="s" streamable="yes"/><xsl:attribute-set name="s"/>
ROWS
instructions <<'ROWS'
<a/> :: <a xsl:default-collation="http://www.w3.org/2013/collation/UCA?strength=primary"><b xsl:use-when="'a' = 'A'"/></a>
0a1a :: <xsl:iterate select="1, 2"><xsl:param name="p" select="0"/><xsl:on-non-empty>{$p}</xsl:on-non-empty>a<xsl:next-iteration> \
    <xsl:with-param name="p" select="."/></xsl:next-iteration></xsl:iterate>
0a1a :: <xsl:iterate select="1, 2"><xsl:param name="p" select="0"/><xsl:on-non-empty>{$p}</xsl:on-non-empty><xsl:if test=".">a<xsl:next-iteration> \
    <xsl:with-param name="p" select="."/></xsl:next-iteration></xsl:if></xsl:iterate>
true :: <xsl:value-of select="type-available('int')" xmlns="http://www.w3.org/2001/XMLSchema"/>
NaN :: <xsl:number value="-2" version="1.0"/>
1 :: <xsl:sequence select="1"><xsl:fallback>2</xsl:fallback></xsl:sequence>
XPST0008 :: <xsl:variable name="v"/><xsl:fallback>{$v}</xsl:fallback>
XPST0003 :: <xsl:sequence select="1"><xsl:fallback>{1 +}</xsl:fallback></xsl:sequence>
XTSE0870 :: <xsl:value-of select="1"><xsl:fallback/></xsl:value-of>
XTSE0280 :: <a xsl:use-attribute-sets="none:s"/>
XTSE0080 :: <xsl:call-template name="xsl:t"/>
XTDE1500 :: <xsl:result-document href="o.xml"><a/></xsl:result-document>{doc('o.xml')}
ROWS
echo '<a' >broken.xml
instructions <<<'SEPM0017 :: <xsl:result-document parameter-document="broken.xml"/>'
END

check 'the rules of packages hold across their borders' <<'END'
sheet lib.xsl package "version='3.0' name='urn:lib'" <<'XML'
<xsl:accumulator name="n" initial-value="0"><xsl:accumulator-rule match="*" select="$value + 1"/></xsl:accumulator>
<xsl:function name="f:n" visibility="public"><xsl:param name="e"/>{$e/accumulator-before('n')}</xsl:function>
<xsl:attribute-set name="a" use-attribute-sets="b" visibility="public"/>
<xsl:attribute-set name="b" visibility="public"/>
<xsl:template name="t" visibility="public"/>
XML
rows '<xsl:use-package name="urn:lib">%' --package lib.xsl <<'ROWS'
5 :: </xsl:use-package><xsl:mode use-accumulators="#all"/><xsl:template match="r">{f:n(copy-of(h[2]))}</xsl:template>
XTDE0640 :: <xsl:override><xsl:attribute-set name="b" use-attribute-sets="a"/></xsl:override></xsl:use-package>
XTSE3055 :: <xsl:override><xsl:template name="t"/></xsl:override></xsl:use-package><xsl:template name="t"/>
XTSE3060 :: <xsl:override><xsl:template match="r" mode="none"/></xsl:override></xsl:use-package>
ROWS
sheet m.xsl package <<<'<xsl:template name="t" default-mode="none"/>'
exits 2 xsl-run m.xsl in.xml
contains stderr XTSE3085
sheet part.xsl stylesheet "version='3.0' input-type-annotations='strip'" </dev/null
sheet m.xsl package <<<'<xsl:include href="part.xsl"/>'
exits 2 xsl-run m.xsl in.xml
contains stderr XTSE0265
END

check 'a function with a memory knows a long argument by its content, and reads it once' <<'END'
long_source 100000
instructions '<xsl:function name="f:at" new-each-time="no"><xsl:param name="s"/><xsl:param name="i"/><e>{$s[$i]}</e></xsl:function>' <<'ROWS'
5000050000 :: <xsl:variable name="s" select="p"/>{sum((1 to count($s)) ! xs:integer(f:at($s, .)))}
true false :: {f:at(p, 1) is f:at(reverse(reverse(p)), 1), f:at(p, 1) is f:at((p[1], reverse(tail(p))), 1)}
true false :: {f:at(string(.), 1) is f:at(string-join(p), 1), f:at(string(.), 1) is f:at(data(.), 1)}
ROWS
END

check 'counting by the value of a node, and joining in a loop, take linear time' <<'END'
long_source 100000
instructions <<'ROWS'
100000 :: <xsl:variable name="all" as="text()*"><xsl:for-each select="p"><xsl:variable name="t" select="@t"/> \
    <xsl:number count="p[@t = $t]"/></xsl:for-each></xsl:variable>{max($all)}
1 1 :: <xsl:for-each select="p[position() lt 3]"><xsl:variable name="t" select="@t"/> \
    <xsl:if test="position() = 2"><xsl:text> </xsl:text></xsl:if><xsl:number count="p[@t = $t][@t is $t]"/></xsl:for-each>
true :: {fold-left(2 to 500000, '1', function($all, $n) { string-join(($all, $n), ',') }) = string-join(1 to 500000, ',')}
ROWS
END

check 'running totals take linear time, and add in the order of the document' <<'END'
long_source 100000
instructions <<'ROWS'
4999950000 :: {max(p ! xs:integer(sum(preceding-sibling::p/text())))}
5000050000 :: {max(p ! xs:integer(sum((preceding-sibling::p | .)[@t = 'k'])))}
99999 50000.5 :: <xsl:variable name="s" select="p"/>{max(p ! count(preceding-sibling::p/@t)), \
    max(for $n in 1 to 100000 return avg($s[position() le $n]/text()))}
1 3 1 0 6 :: <xsl:variable name="s" select="1, 2, 3, (1 to 50) ! 0"/> \
    <xsl:value-of select="for $n in (1, 2, 1, 0, 40) return sum(subsequence($s, 1, $n))"/>
ROWS
{ echo '<r>' && seq 40 | sed 's|.*|<p n="1"/>|' && echo '<p><p n="1e16"/><p n="1"/></p></r>'; } >in.xml
instructions <<'ROWS'
42 42 42 :: <xsl:variable name="s" select="//p"/>{for $n in 41 to 43 return count($s[position() le $n]/descendant-or-self::*/@n)}
40 FORG0001 40 :: <xsl:variable name="s" select="p[@n]/@n, xs:untypedAtomic('x')"/> \
    <xsl:for-each select="40, 41, 40"><xsl:try select="sum(subsequence($s, 1, .))"> \
    <xsl:catch select="local-name-from-QName($err:code)"/></xsl:try></xsl:for-each>
ROWS
END

check 'strings, sequences and maps grow in linear time, and earlier versions stay as they were' <<'END'
instructions <<'ROWS'
true :: {fold-right(1 to 499999, '500000', function($n, $all) { concat($n, ',', $all) }) = string-join(1 to 500000, ',')}
a1 b1 1, :: <xsl:variable name="s" select="fold-right(1 to 999, '', function($n, $all) { $n || ',' || $all })"/> \
    <xsl:variable name="all" select="'a' || $s, 'b' || $s, $s"/>{$all ! substring(., 1, 2)}
300000 :: {head(fold-left(1 to 300000, (), function($all, $n) { insert-before($all, 1, $n) }))}
1 2 3 4 1 2 3 5 1 2 3 :: <xsl:variable name="s" select="count(h) - 1, 2, 3, 4"/>{$s, ($s[position() lt 3], (3, 5)), ($s[position() lt 3], 3)}
100000 :: {count(fold-left(1 to 300000, map {}, function($m as map(xs:integer, xs:integer*), $n) { \
    Q{http://www.w3.org/2005/xpath-functions/map}put($m, $n mod 3, ($m($n mod 3), $n)) })?0)}
100000 :: <xsl:iterate select="1 to 100000"><xsl:param name="m" select="map {}"/> \
    <xsl:on-completion select="count($m?*)"/><xsl:next-iteration><xsl:with-param name="m" as="map(*)"> \
    <xsl:map><xsl:map-entry key="." select="1"/><xsl:sequence select="$m"/></xsl:map> \
    </xsl:with-param></xsl:next-iteration></xsl:iterate>
XTDE3365 :: <xsl:variable name="m" as="map(*)"><xsl:map><xsl:sequence select="map {7: 0}"/> \
    <xsl:map><xsl:sequence select="(1 to 99) ! map {.: 0}"/></xsl:map></xsl:map></xsl:variable>{count($m?*)}
ROWS
END

check 'what is named twice at each of many levels does not double the work each time' <<'END'
maps= exceptions=
for n in $(seq 40); do
    maps+="<xsl:character-map name='m$n' use-character-maps='m$((n - 1)) m$((n - 1))'/>"
    exceptions+=" except e$n"
    sheet "$n.xsl" <<<"<xsl:import href='$((n - 1)).xsl'/><xsl:import href='$((n - 1)).xsl'/>"
done
sheet 0.xsl </dev/null
declarations <<ROWS
a12B34 :: $maps<xsl:output use-character-maps="m40"/> \
    <xsl:character-map name="m0"><xsl:output-character character="A" string="a"/></xsl:character-map>
AxxBx :: <xsl:template match="p$exceptions">x</xsl:template>
XTSE0165 :: <xsl:import href="40.xsl"/>
ROWS
END

check 'mistakes in a stylesheet are found before it runs' <<'END'
sheet loop.xsl <<<'<xsl:include href="m.xsl"/>'
declarations <<'ROWS'
XTSE0010 :: <xsl:template match="a"><xsl:choose/></xsl:template>
XTSE0010 :: <xsl:template match="a"><xsl:stylesheet version="3.0"><a/></xsl:stylesheet></xsl:template>
XTSE0020 :: <xsl:output indent="maybe"/>
XTSE0090 :: <xsl:template macth="a"/>
XTSE0180 :: <xsl:include href="loop.xsl"/>
XTSE0340 :: <xsl:template match="../a"/>
XTSE0350 :: <xsl:template match="a"><b c="{1"/></xsl:template>
XTSE0620 :: <xsl:variable name="v" select="1">2</xsl:variable>
XTSE0650 :: <xsl:template match="a"><xsl:call-template name="t"/></xsl:template>
XTSE0660 :: <xsl:template name="t"/><xsl:template name="t"/>
XTSE0720 :: <xsl:attribute-set name="s" use-attribute-sets="s"/>
XTSE1560 :: <xsl:output indent="yes"/><xsl:output indent="no"/>
XTSE1650 :: <xsl:import-schema/>
XTSE1660 :: <xsl:template match="a"><xsl:copy validation="strict"/></xsl:template>
XTSE1660 :: <xsl:variable name="v" as="element(*, xs:integer)?"/>
XTSE3120 :: <xsl:template match="a"><xsl:iterate select="*"><xsl:break/><b/></xsl:iterate></xsl:template>
XPST0008 :: <xsl:variable name="v" select="$v"/>
ROWS
END

check 'result documents are written once, and not from a variable' <<'END'
instructions '<xsl:template name="t"><xsl:result-document href="out/t.txt" method="text">t</xsl:result-document></xsl:template>' <<'ROWS'
main :: <xsl:call-template name="t"/>main
[1] :: <xsl:result-document method="json"><xsl:sequence select="[1]"/></xsl:result-document>
XTDE1490 :: <xsl:call-template name="t"/><xsl:result-document href="./out/../out/t.txt"/>
XTDE1490 :: <xsl:result-document/><a/>
XTDE1480 :: <xsl:variable name="v"><xsl:call-template name="t"/></xsl:variable>{$v}
ROWS
printf t | same out/t.txt
END

check 'fn:transform runs another stylesheet, and keeps its results' <<'END'
sheet inner.xsl <<'XML'
<xsl:param name="p"/>
<xsl:variable name="bad" select="error()"/>
<xsl:template match="r"><a>{$p}</a><xsl:result-document href="urn:side">side</xsl:result-document></xsl:template>
<xsl:template name="fail">{$bad}</xsl:template>
XML
rows "<xsl:template match='r'><xsl:variable name='options' select=\"map { 'stylesheet-location': 'inner.xsl', 'source-node': /,
    'stylesheet-params': map { QName('', 'p'): 7 } }\"/>%</xsl:template>" <<'ROWS'
7 side :: {transform($options)?('output', 'urn:side')}
caught :: <xsl:try>{transform(map { 'stylesheet-location': 'inner.xsl', 'initial-template': QName('', 'fail') })?output}<xsl:catch>caught</xsl:catch></xsl:try>
FOXT0002 :: {transform(map {})?output}
ROWS
END

check 'tail calls need no stack, and endless ones end' <<'END'
long_source 50000
declarations --stack 2 <<'ROWS'
50000 :: <xsl:function name="f:n" as="xs:integer"><xsl:param name="s"/><xsl:param name="n"/> \
    <xsl:sequence select="if ($s) then f:n(tail($s), $n + 1) else $n"/></xsl:function><xsl:template match="r">{f:n(p, 0)}</xsl:template>
50000 :: <xsl:function name="f:all" as="xs:integer*"><xsl:param name="s"/><xsl:if test="$s"><xsl:sequence select="1, f:all(tail($s))"/></xsl:if></xsl:function> \
    <xsl:template match="r">{sum(f:all(p))}</xsl:template>
50000 :: <xsl:template match="r"><xsl:variable name="all" as="element()*"><xsl:apply-templates select="p[1]"/></xsl:variable>{count($all)}</xsl:template> \
    <xsl:template match="p[. mod 2 = 0]" as="element()*"><a/><xsl:apply-templates select="following-sibling::p[1]"/></xsl:template> \
    <xsl:template match="p" as="element()*"><b/><xsl:apply-templates select="following-sibling::p[1]"/></xsl:template>
238894 :: <xsl:template match="r"><xsl:apply-templates select="p[1]"/></xsl:template><xsl:template match="p"><xsl:param name="text"/> \
    <xsl:if test="not(following-sibling::p)">{string-length($text || .)}</xsl:if><xsl:apply-templates select="following-sibling::p[1]"> \
    <xsl:with-param name="text"><xsl:value-of select="$text"/><xsl:value-of select="."/></xsl:with-param></xsl:apply-templates></xsl:template>
XTTE0780 :: <xsl:function name="f:n" as="xs:integer"><xsl:param name="n"/><xsl:sequence select="if ($n) then f:n($n - 1) else 'x'"/></xsl:function> \
    <xsl:template match="r">{f:n(100)}</xsl:template>
XPDY0130 :: <xsl:template match="r" name="t"><xsl:call-template name="t"/></xsl:template>
XPDY0130 :: <xsl:function name="f:f"><xsl:sequence select="f:f()"/></xsl:function><xsl:template match="r"><xsl:try select="f:f()"><xsl:catch/></xsl:try></xsl:template>
XPDY0130 :: <xsl:function name="f:f"><xsl:sequence select="1 + f:f()"/></xsl:function><xsl:template match="r">{f:f()}</xsl:template>
ROWS
END

check 'an error names its place and the calls that led to it' <<'END'
sheet m.xsl <<'XML'

<xsl:template match="/"><xsl:call-template name="outer"/></xsl:template>
<xsl:template name="outer"><xsl:sequence select="f:inner(0)"/></xsl:template>
<xsl:function name="f:inner"><xsl:param name="n"/><xsl:sequence select="1 + 1 div $n"/></xsl:function>
XML
exits 2 xsl-run m.xsl - <<<'<r/>'
same stderr <<'TEXT'
m.xsl:4:77: error FOAR0001: division by zero
    <xsl:function name="f:inner"><xsl:param name="n"/><xsl:sequence select="1 + 1 div $n"/></xsl:function></xsl:stylesheet>
                                                                                ^
  in function f:inner#1, called at m.xsl:3
  in template outer, called at m.xsl:2
  in template match="/"
TEXT
END

check 'a file has the URI that it has on Saxon, and is one document under either spelling' <<'END'
instructions <<'ROWS'
true :: {matches(base-uri(), '^file:/[^/]')}
true :: {doc(replace(base-uri(), '^file:', 'file://')) is /}
ROWS
END

check 'an entity whose name is no valid URI is read or refused, never dropped' <<'END'
echo '<!DOCTYPE r [<!NOTATION n SYSTEM "n"><!ENTITY u SYSTEM "a\b.png" NDATA n>]><r/>' >in.xml
instructions <<<"true :: {ends-with(unparsed-entity-uri('u'), 'b.png')}"
sheet m.xsl <<<'<xsl:output method="text"/>'
printf text >'a b.txt'
xsl-run m.xsl - <<<'<!DOCTYPE r [<!ENTITY e SYSTEM "a b.txt">]><r>&e;</r>' | same <(printf text)
exits 2 xsl-run m.xsl - <<<'<!DOCTYPE r [<!ENTITY e SYSTEM "c d.txt">]><r>&e;</r>'
END

finish
