#!/usr/bin/env bash
# Input past a limit is refused, data reads only what it may, and a fault leaves no half a file.
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"

# Runs a command with little memory and processor time. The sanitizer needs more of both.
confined() (
    [ -n "${SANITIZE-}" ] || ulimit -v 1000000 -t 10
    "$@"
)

# refuses TEXT COMMAND...
refuses() {
    exits 2 confined "${@:2}"
    contains stderr "$1"
}

# repeat COUNT FORMAT: each @ stands for the turn's number, and each ^ for the one before.
repeat() {
    perl -e 'for $n (1 .. $ARGV[0]) { $_ = $ARGV[1]; s/@/$n/g; s/\^/$n - 1/ge; print }' -- "$@"
}

# stylesheet BODY [DECLARATIONS]: writes t.xsl, and a source for it.
stylesheet() {
    echo "<stylesheet xmlns='http://www.w3.org/1999/XSL/Transform' version='1.0'
        xmlns:e='http://exslt.org/common' extension-element-prefixes='e'>${2-}
        <output method='text'/><template match='/' name='t'>$1</template></stylesheet>" >t.xsl
    echo '<a/>' >a.xml
}

# Sets $url to that of a server on this machine, which creates the file `called` if it ever is.
# shellcheck disable=SC2034
serve() {
    read -r url < <(exec perl -MIO::Socket::INET -e '
        $server = IO::Socket::INET->new(LocalAddr => "127.0.0.1", Listen => 5, Timeout => 60);
        $| = 1;
        print "http://127.0.0.1:", $server->sockport, "/x\n";
        open F, ">called" while $server->accept')
    server=$!
    trap 'kill "$server"' EXIT
}

for engine in xtc libxslt; do
    check "entities and defaults cannot blow a document up on $engine" <<'END'
stylesheet '<value-of select="string-length()"/>'
long=$(repeat 50000 x)
laughs="<!ENTITY a0 'ha'>$(repeat 30 '<!ENTITY a@ "&a^;&a^;">')"
repeat 30 '<!ENTITY % a@ "%a^;%a^;">' | cat <(echo '<!ENTITY % a0 "ha">') - >b.dtd

while read -r document; do
    echo "<!DOCTYPE a $document" >d.xml
    refuses FODC0002 xsl-run --engine=$engine t.xsl d.xml
    lacks stderr emory
done <<DOCUMENTS
[$laughs]><a>&a30;</a>
[$laughs]><a b='&a30;'/>
[<!ENTITY a '$long'>]><a>$(repeat 50000 '&a;')</a>
[<!ENTITY a '$long'>]><a>$(repeat 50000 '<b c="&a;"/>')</a>
[<!ATTLIST b c CDATA '$long'>]><a>$(repeat 50000 '<b/>')</a>
[<!ENTITY % a0 '<!---->'>$(repeat 40 '<!ENTITY % a@ "&#37;a^;&#37;a^;">')%a40;]><a/>
SYSTEM 'b.dtd'><a/>
>$(repeat 100000 '<a>')
DOCUMENTS
END

    check "a source reads no file outside its folders, and no URL, on $engine" <<'END'
mkdir work
echo 'private' >private.txt
echo '<!ENTITY e "private">' >private.dtd
cd work
ln -s ../private.txt link.txt
stylesheet '<value-of select="document(a/@href) | a"/>'
echo '<a href="d.xml"/>' >a.xml

for doctype in '[<!ENTITY e SYSTEM "../private.txt">]' '[<!ENTITY e SYSTEM "link.txt">]' \
    "[<!ENTITY e SYSTEM 'file://$PWD/%2E%2E/private.txt'>]" 'SYSTEM "../private.dtd"' \
    '[<!ENTITY % p SYSTEM "../private.dtd">%p;]'; do
    echo "<!DOCTYPE a $doctype><a>&e;</a>" >d.xml
    refuses FODC0002 xsl-run --engine=$engine t.xsl d.xml
    lacks stdout private
    refuses FODC0002 xsl-run --engine=$engine t.xsl a.xml
    xsl-run --engine=$engine --allow-read .. t.xsl d.xml >allowed
    contains allowed private
done

serve
echo "<!DOCTYPE a [<!ENTITY e SYSTEM '$url'>]><a>&e;</a>" >d.xml
refuses 'not a local file' xsl-run --engine=$engine t.xsl d.xml
echo "<!DOCTYPE a SYSTEM '$url'><a href='$url'/>" >d.xml
xsl-run --engine=$engine t.xsl d.xml 2>stderr || true
contains stderr 'not a local file'
stylesheet '' "<import href='$url'/>"
refuses 'not a local file' xsl-run --engine=$engine t.xsl a.xml
[ $engine = xtc ] && instruction=result-document || instruction=e:document
stylesheet "<$instruction href='$url'>x</$instruction>"
refuses "$url" xsl-run --engine=$engine t.xsl a.xml

echo "<catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'>
    <nextCatalog catalog='$url'/></catalog>" >catalog.xml
stylesheet ''
xsl-run --engine=$engine --catalog catalog.xml t.xsl d.xml
XML_CATALOG_FILES=$url xsl-run --engine=$engine t.xsl d.xml
[ ! -e called ]
END

    check "endless recursion ends on $engine" <<'END'
for body in '<call-template name="t"/>' '<element name="a"><apply-templates select="."/></element>'; do
    stylesheet "$body"
    refuses recursion xsl-run --engine=$engine --stack 8 t.xsl a.xml
done
stylesheet '' '<import href=".//t.xsl"/>'
refuses t.xsl xsl-run --engine=$engine t.xsl a.xml
END

    check "a result document that cannot be finished leaves the old one on $engine" <<'END'
[ $engine = xtc ] && instruction=result-document || instruction=e:document
stylesheet "<$instruction href='out/r.txt'>$(repeat 3000 x)</$instruction>"
mkdir out
echo old >out/r.txt
(trap '' XFSZ && ulimit -f 1 && exits 2 xsl-run --engine=$engine t.xsl a.xml)
echo old | same out/r.txt
[ "$(ls -A out)" = r.txt ]
xsl-run --engine=$engine t.xsl a.xml
contains out/r.txt xxx
END
done

check "a page's own stylesheet writes to no URL" <<'END'
serve
stylesheet "<document href='$url'>x</document>"
sed -i "s/version='1.0'/version='1.1'/" t.xsl
printf '1..1\nok\n' | xtc-import >r.xml
refuses refused xtc-html --stylesheet t.xsl r.xml
[ ! -e called ]
END

check 'tags have limits' <<'END'
echo "<a $(repeat 100000 'a@="" ')/>" >d.xml
refuses '10,000 attributes' xpath-run 1 d.xml
stylesheet ''
refuses '10,000 attributes' xsl-run --engine=libxslt t.xsl d.xml
echo "<a $(repeat 100000 'xmlns:a@="u" ')/>" >d.xml
refuses '5,000 namespace' xpath-run 1 d.xml
echo "<a $(repeat 10000 'a@="" ')/>" | xpath-run 'count(//@*)' | same <(echo 10000)
END

check 'deep or huge values are refused, and long expressions are not' <<'END'
refuses 'nested more than' xpath-run -n "$(repeat 100000 '(')"
repeat 1000000 '[' >d.json
refuses 'too deep' xpath-run --stack 8 . d.json
refuses 'longer than' xpath-run -n '1 to 10000000000000'
refuses 'digits' xpath-run -n 'fold-left(1 to 64, 3, function($a, $b) { $a * $a })'
stylesheet "<value-of select='$(repeat 50000 'count(*) + ') 0'/>"
[ "$(confined xsl-run t.xsl a.xml)" = 50000 ]
END

check 'a step from many nodes does not gather the same ones again and again' <<'END'
echo "<r>$(repeat 9000 '<a>')$(repeat 9000 '</a>')$(repeat 50000 '<b/>')</r>" >d.xml
confined xpath-run '(//a//a)[last()] is //a[not(*)], count(//a/descendant-or-self::*),
    count(//b/following-sibling::b), count(//b/following::b)' d.xml >actual
printf '%s\n' true 9000 49999 49999 | same actual

echo '<r><a k="1"><b/><a><c/></a><d/></a><e k="2"><a/><f/></e><a><g/></a></r>' >d.xml
for axis in descendant descendant-or-self following following-sibling preceding ancestor; do
    for start in '//*' '//a' 'reverse(//*)' '(//* | //@*)' '(//e, //*)'; do
        xpath-run --check "let \$all := (for \$n in $start return \$n/$axis::node())/.
            return deep-equal($start/$axis::node() ! path(), \$all ! path())" d.xml
    done
done
END

check 'schemas that unfold without measure are refused' <<'END'
schema() {
    echo "<schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:t='t' targetNamespace='t'>
        <element name='r' type='t:t40'/>$1</schema>" >s.xsd
}
schema "<complexType name='t40'><sequence minOccurs='4000000000' maxOccurs='unbounded'>
    <element name='a'/></sequence></complexType>"
refuses '1000000 nodes' xsd-gen s.xsd
schema "<simpleType name='t0'><restriction base='int'/></simpleType>
    $(repeat 40 '<simpleType name="t@"><union memberTypes="t:t^ t:t^"/></simpleType>')"
refuses 'more than 5000 others' xsd-gen s.xsd
END

check 'so are suites and results' <<'END'
suite() {
    echo "<description xmlns='http://www.jenitennison.com/xslt/xspec' stylesheet='t.xsl'>
        $1</description>" >s.xspec
}
suite "<scenario label='s0'/>$(repeat 40 '<scenario label="s@"><like label="s^"/><like label="s^"/></scenario>')"
refuses 'unfolds into more' xtc-gen s.xspec
suite "$(repeat 9000 '<scenario label="s">')$(repeat 9000 '</scenario>')"
refuses 'more than 500 deep' xtc-gen s.xspec
repeat 9000 '<testsuite name="s">' >junit.xml
refuses 'more than 500 deep' xtc-import junit.xml
END

check 'a killed writer leaves the old file, and nothing else' <<'END'
[[ $(stat -f -c %T .) =~ nfs|fuse ]] && skip "this file system has no files without a name"
stylesheet '<value-of select="unparsed-text(&quot;fifo&quot;)"/>'
mkfifo fifo
mkdir out
echo old >out/r.txt
xsl-run -o out/r.txt t.xsl a.xml &
exec 3>fifo
kill -KILL $!
wait $! || true
[ "$(ls -A out)" = r.txt ]
echo old | same out/r.txt
END

finish
