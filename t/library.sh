#!/usr/bin/env bash
# Functions on nodes, sequences, maps, arrays, JSON and files, and the output methods.
. "$(dirname "$0")/lib.sh"

# gives EXPRESSION ITEMS: the items, between spaces.
gives() {
    xpath-run -n -0 -- "$1" | tr '\0' ' ' >actual
    printf '%s ' "$2" | same actual
}

# raises CODE EXPRESSION
raises() {
    exits 2 xpath-run -n -- "$2"
    contains stderr "$1"
}

# writes XML PARAMETERS <EXPECTED: what fn:serialize makes of a fragment.
writes() {
    xpath-run -n -p "xml=$1" "serialize(parse-xml-fragment(\$xml), map{$2})" >actual
    same actual
}

check 'nodes' <<'END'
doc='parse-xml("<a xml:lang=""en-GB""><b/>t<c xml:id=""i""/><b x=""1""><b/></b></a>")'
gives "$doc//(@x, text())/path()" '/Q{}a[1]/text()[1] /Q{}a[1]/Q{}b[2]/@x'
gives "$doc ! (count(innermost(//b)), count(outermost(//*)), id('no i')/name(), lang('EN', *))" '2 1 c true'
gives "count(distinct-values($doc//(., @*, namespace::*)/generate-id()))" 15
END

check 'sequences' <<'END'
gives 'subsequence((1 to 9)[. > 1], 1.5, 2), remove(1 to 3, 2), insert-before(7, 0, 8)' '3 4 1 3 8 7'
gives 'distinct-values((1, 1e0, "1", xs:untypedAtomic("1"), 0e0 div 0, xs:float("NaN")))' '1 1 NaN'
gives 'sort((3, 0e0 div 0, -1.5)), sort(("bb", "a", "c"), (), string-length#1)' 'NaN -1.5 3 a c bb'
raises XPTY0004 'sort((1, "a"))'
raises FORG0005 'exactly-one(())'
END

check 'merging into a large map keeps the precedence' <<'END'
maps='(map{1: "a"}, map:merge((1 to 40) ! map{.: "b"}), map{1: "c", 0: "d"})'
gives "('use-first', 'use-last', 'combine') ! map:merge($maps, map{'duplicates': .})?(1, 0)" 'a d c d a b c d'
raises FOJS0003 "map:merge($maps, map{'duplicates': 'reject'})"
END

check 'old versions of maps and arrays stay as they were' <<'END'
gives 'let $m := map:merge((1 to 99) ! map{.: .}) return
    ((1, 2) ! map:put($m, 0, .)?0, map:size(map:remove($m, 1 to 9)), $m?0, $m?1)' '1 2 90 1'
gives 'let $a := fold-left(1 to 99, [], array:append#2) return
    ((1, 2) ! array:append($a, .)?100, array:put($a, 1, 0)?1, array:tail($a)?1, $a?1)' '1 2 0 2 1'
END

check 'JSON' <<'END'
gives 'parse-json("[""\ud83d\ude00\u0000"", 1e2, null]")?*' '😀� 100'
gives 'parse-json("""\u0041\t\udead""", map{"escape": true()})' 'A\t\uDEAD'
gives 'xml-to-json(json-to-xml("{""a/"": [1.0, true, null, ""\n""]}"))' '{"a\/":[1,true,null,"\n"]}'
raises FOJS0001 'parse-json("[01]")'
gives 'parse-json("{a: [01,],}", map{"liberal": true()})?a?*' 1
raises FOJS0003 'parse-json("{""a"": 1, ""\u0061"": 2}", map{"duplicates": "reject"})'
raises FOJS0006 'xml-to-json(parse-xml("<map/>"))'
END

check 'texts, however they were saved' <<'END'
printf 'é\r\n\rb' >plain
printf '\xef\xbb\xbf' | cat - plain >marked
iconv -f UTF-8 -t UTF-16 plain >wide
iconv -f UTF-8 -t ISO-8859-1 plain >latin
for call in '"plain"' '"marked"' '"wide"' '"latin", "iso-8859-1"'; do
    gives "unparsed-text-lines($call)" 'é  b'
done
raises 'latin is not valid UTF-8 at line 1' 'unparsed-text("latin")'
printf 'a\0' >binary
gives 'unparsed-text-available("binary"), unparsed-text-available("absent")' 'false false'
END

check 'a folder as a collection' <<'END'
mkdir -p 'd 1/sub'
echo '<a/>' >'d 1/a.xml'
echo '<b/>' >'d 1/sub/b.xsl'
echo '{"k": 7}' >'d 1/c.json'
gives 'collection("d 1?select=*.(xml|xsl);recurse=yes")/*/name()' 'a b'
gives 'collection("d 1")[2]?k, collection("d 1/")[1] is doc("d%201/a.xml")' '7 true'
echo '<broken>' >'d 1/b.xml'
raises b.xml 'collection("d 1")'
gives 'count(collection("d 1?on-error=ignore")), count(uri-collection("d 1"))' '2 3'
raises FODC0002 'collection("d 1?selct=*.xml")'
END

check 'a string with a DTD in another encoding' <<'END'
printf '<?xml encoding="iso-8859-1"?><!ENTITY e "\xe9">' >a.dtd
gives 'parse-xml("<?xml version=""1.0"" encoding=""UTF-16""?><!DOCTYPE a SYSTEM ""a.dtd""><a>é&e;</a>")/string()' 'éé'
END

check 'a character is escaped at every place in a text of any length' <<'END'
gives 'every $before in 0 to 35, $after in 0 to 18, $c in ("<", "&", codepoints-to-string(13)) satisfies
    let $text := string-join(((1 to $before) ! "x", $c, (1 to $after) ! "y"))
    return string(parse-xml-fragment(serialize($text))) = $text
        and parse-json(serialize($text, map{"method": "json"})) = $text' true
END

check 'XML: encodings, CDATA sections and character maps' <<'END'
writes '<a b="é&#10;"><c>]]&gt;é</c>«</a>' '"encoding": "us-ascii", "cdata-section-elements": xs:QName("c"),
    "use-character-maps": map{"«": "<%"}' <<'EOF'
<a b="&#xe9;&#xA;"><c><![CDATA[]]]]><![CDATA[>]]>&#xe9;</c><%</a>
EOF
writes '<a b="§x§"/>' '"use-character-maps": map{"§": """"}' <<<"<a b='\"x\"'/>"
raises SERE0008 'serialize(parse-xml("<é/>"), map{"encoding": "us-ascii"})'
raises SEPM0004 'serialize(parse-xml-fragment("<a/><a/>"), map{"doctype-system": "a"})'
raises SENR0001 'serialize(map{})'
END

check 'XML: indentation spares text and preserved space' <<'END'
writes '<a> <b>t<c/></b><d xml:space="preserve"><e/></d><f> </f></a>' '"indent": true()' <<'EOF'
<a>
   <b>t<c/>
   </b>
   <d xml:space="preserve"><e/></d>
   <f> </f>
</a>

EOF
END

check 'HTML' <<'END'
page='<html><head><meta charset="x"/><script>a&lt;b</script></head><body><p>a<br/><a href="é">&#160;</a></p><input checked="checked"/></body></html>'
writes "$page" '"method": "html", "indent": true()' <<'EOF'
<!DOCTYPE HTML>
<html>
   <head>
      <meta http-equiv="Content-Type" content="text/html; charset=UTF-8"><script>a<b</script></head>
   <body>
      <p>a<br><a href="%C3%A9">&nbsp;</a></p><input checked></body>
</html>
EOF
writes '<h:p xmlns:h="http://www.w3.org/1999/xhtml"><h:br/><h:b/></h:p>' '"method": "xhtml"' <<'EOF'
<p xmlns="http://www.w3.org/1999/xhtml"><br/><b></b></p>
EOF
END

check 'the JSON and adaptive methods' <<'END'
gives 'serialize(map{"a": [1e7, "😀"]}, map{"method": "json", "encoding": "us-ascii"})' '{"a":[10000000,"\uD83D\uDE00"]}'
gives 'serialize(parse-xml("<é/>"), map{"method": "adaptive", "encoding": "us-ascii"})' '<é/>'
raises SERE0022 'serialize(map{1: 1, "1": 2}, map{"method": "json"})'
gives 'serialize((25e0, """", xs:date("2001-02-03")), map{"method": "adaptive", "item-separator": " "})' \
    '2.5e1 """" xs:date("2001-02-03")'
END

check 'disabled escaping lasts through xsl:try, but not through a variable' <<'END'
cat >s.xsl <<'EOF'
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output omit-xml-declaration="yes"/>
  <xsl:template name="raw"><xsl:text disable-output-escaping="yes">&lt;</xsl:text></xsl:template>
  <xsl:template name="xsl:initial-template">
    <xsl:variable name="v"><xsl:try><xsl:call-template name="raw"/><xsl:catch/></xsl:try></xsl:variable>
    <xsl:try>
      <a>&amp;<xsl:call-template name="raw"/>&amp;</a>
      <xsl:call-template name="raw"/><xsl:sequence select="$v"/>
      <xsl:catch/>
    </xsl:try>
  </xsl:template>
</xsl:stylesheet>
EOF
gives 'transform(map{"stylesheet-location": "s.xsl", "delivery-format": "serialized"})?output' \
    '<a>&amp;<&amp;</a><&lt;'
END

check 'a long result is encoded as it is written' <<'END'
for encoding in UTF-16 ISO-2022-JP; do
    cat >s.xsl <<EOF
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="text" encoding="$encoding"/>
  <xsl:template name="main"><xsl:for-each select="1 to 30000">日本a語</xsl:for-each></xsl:template>
</xsl:stylesheet>
EOF
    xsl-run --initial-template main s.xsl | iconv -f "$encoding" -t UTF-8 >out
    printf '日本a語%.0s' {1..30000} | cmp - out
done
END

finish
