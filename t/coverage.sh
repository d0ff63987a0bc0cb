#!/usr/bin/env bash
# --coverage, --fail-under, and coverage as text, HTML and LCOV.
. "$(dirname "$0")/lib.sh"

stock() {
    cp "$ROOT"/t/probe/stock* .
    xtc-gen stock.xspec >suite.xsl
}

# module <DECLARATIONS: writes m.xsl, in which they start on line 2, and a source for it.
module() {
    {
        echo '<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:f="urn:f">'
        cat
        echo '</xsl:stylesheet>'
    } >m.xsl
    { echo '<r>' && seq -f '<i k="%g"/>' 40 && echo '</r>'; } >in.xml
}

# counts REPORT: each probe as "LINE KIND COUNT".
counts() {
    xpath-run '//probe ! string-join((@line, @name[../@kind = "branch"], @kind[. != "branch"], @count), " ")' "$1"
}

check 'xtc-text shows the figures and the missed lines of each module' <<'END'
stock
xsl-run --coverage <suite.xsl >r.xml
xmllint --noout --schema "$ROOT"/share/schemas/*report*.xsd r.xml
exits 0 xtc-text r.xml
same stdout <<'EOF'
cover stock-parts.xsl: 50.0% of lines (2/4), 1/2 branches, 1/2 templates and functions
  missed lines: 9-10
  missed branches on lines: 4
cover stock.xsl: 90.9% of lines (10/11), 4/4 branches, 2/3 templates and functions
  missed lines: 31
cover in all: 80.0% of lines (12/15), 5/6 branches, 3/5 templates and functions
PASSED 5 tests: 5 passed
EOF
END

check 'counts are those of the code as written, whatever could be folded, hoisted or indexed' <<'END'
module <<'EOF'
<xsl:function name="f:one"><xsl:sequence select="1"/></xsl:function>
<xsl:function name="f:key"><xsl:param name="i"/><xsl:sequence select="string($i/@k)"/></xsl:function>
<xsl:function name="f:two" new-each-time="maybe"><xsl:sequence select="2"/></xsl:function>
<xsl:function name="f:yes"><xsl:sequence select="true()"/></xsl:function>
<xsl:function name="f:all"><xsl:sequence select="true()"/></xsl:function>
<xsl:template match="/"><xsl:variable name="items" select="r/i"/>
<xsl:for-each select="1 to 30">
<xsl:value-of select="if (true()) then 1 else 2"/>
<xsl:value-of select="f:one() + f:two()"/>
<xsl:value-of select="count($items[f:key(.) = '7'])"/>
<xsl:value-of select="count($items[f:yes()]), count($items[f:all() and @k = '7'])"/>
</xsl:for-each><xsl:apply-templates select="$items"/></xsl:template>
<xsl:template match="i"><xsl:value-of select="count(//i[if (@k = 1) then true() else false()])"/></xsl:template>
EOF
xsl-check --coverage m.xsl in.xml >r.xml
counts r.xml | grep -v instruction >actual
same actual <<'EOF'
2 function 30
3 function 1200
4 function 30
5 function 1200
6 function 1200
7 template 1
9 then 30
9 else 0
14 template 40
14 then 40
14 else 1560
EOF
END

check 'a variable counts when it is needed, and one that is not raises no error' <<'END'
module <<'EOF'
<xsl:variable name="global" select="1 div count(/none)"/>
<xsl:template match="/">
<xsl:variable name="unused" select="1 div count(none)"/>
<xsl:variable name="guarded" select="1 div count(none)"/>
<xsl:variable name="constant" select="3"/>
<xsl:value-of select="if (none) then $guarded else $constant + $constant"/>
</xsl:template>
EOF
xsl-check --coverage m.xsl in.xml >r.xml
counts r.xml >actual
same actual <<'EOF'
2 instruction 0
3 template 1
4 instruction 0
5 instruction 0
6 instruction 1
7 instruction 1
7 then 0
7 else 1
EOF
END

check 'each kind of branch counts, also in a pattern, and tail calls stay flat' <<'END'
module <<'EOF'
<xsl:template match="/"><xsl:call-template name="down"/><xsl:apply-templates select="r/i"/></xsl:template>
<xsl:template name="down"><xsl:param name="n" select="300000"/>
<xsl:if test="$n"><xsl:call-template name="down"><xsl:with-param name="n" select="$n - 1"/></xsl:call-template></xsl:if>
</xsl:template>
<xsl:template match="i[if (@k = 1) then true() else false()]">
<xsl:choose><xsl:when test="@none"/></xsl:choose>
<xsl:try select="error()"><xsl:catch/></xsl:try>
</xsl:template>
EOF
xsl-check --stack 8 --coverage m.xsl in.xml >r.xml
counts r.xml | grep -v 'instruction\|template' >actual
same actual <<'EOF'
3 default 1
4 then 300000
4 else 1
6 then 1
6 else 39
7 else 1
7 when 0
8 catch 1
EOF
END

check 'documents, shards and suites add up' <<'END'
module <<<'<xsl:template match="i"><xsl:if test="@k = 1"><one/></xsl:if></xsl:template>'
cp in.xml again.xml
echo '<i k="2"/>' >other.xml
xsl-check --coverage -j 2 m.xsl in.xml again.xml other.xml | xtc-lcov >whole
contains whole 'DA:2,81'
for shard in 1 2 3; do xsl-check --coverage --shard $shard/3 m.xsl in.xml again.xml other.xml >$shard.xml; done
xtc-lcov 3.xml 1.xml 2.xml | same whole
xtc-merge 1.xml 2.xml 3.xml | xtc-lcov | same whole

stock
sed 's/select="5"/select="100"/; s/= 10"/= \&apos;plenty\&apos;"/' stock.xspec >second.xspec
{ xsl-run --coverage <suite.xsl && xtc-gen second.xspec | xsl-run --coverage; } | xtc-text >text
contains text 'stock-parts.xsl: 50.0% of lines (2/4), 2/2 branches'
END

check 'an external call is counted, with a module that only its parameters bring in' <<'END'
module <<<'<xsl:template name="t"><a/></xsl:template>'
mv m.xsl late.xsl
module <<<'<xsl:param name="p" static="yes" select="false()"/><xsl:include href="late.xsl" use-when="$p"/>'
cat >s.xspec <<'EOF'
<x:description xmlns:x="http://www.jenitennison.com/xslt/xspec" stylesheet="m.xsl" run-as="external">
<x:param name="p" static="yes" select="true()"/>
<x:scenario label="s"><x:call template="t"/><x:expect label="e"><a/></x:expect></x:scenario></x:description>
EOF
xtc-gen s.xspec | xsl-run --coverage | xtc-text >text
contains text 'cover late.xsl: 100.0% of lines (1/1)'
END

check 'a helper of the suite is not counted' <<'END'
stock
module <<<'<xsl:function name="f:help"><xsl:sequence select="1"/></xsl:function>'
sed -i '1a <x:helper stylesheet="m.xsl"/>' stock.xspec
xtc-gen stock.xspec | xsl-run --coverage | xtc-text >text
contains text 'cover stock.xsl'
lacks text 'm.xsl'
END

check '--fail-under fails the run, and every later reader' <<'END'
stock
xsl-run --coverage <suite.xsl >r.xml
exits 0 xtc-text --fail-under 80 r.xml
exits 1 xtc-text --fail-under 80.1 r.xml
contains stdout '80.0% of the lines are covered, and --fail-under asks for 80.1%'
exits 1 xsl-run --fail-under 90 -o strict.xml <suite.xsl
exits 1 xtc-html strict.xml
exits 1 xtc-merge --fail-under 90 -o merged.xml r.xml
exits 1 xtc-text merged.xml
exits 2 xtc-text --fail-under 101 r.xml
END

check '--fail-under of a runner judges its shards together' <<'END'
stock
for shard in 1 2 3; do xsl-run --fail-under 80 --shard $shard/3 <suite.xsl >$shard.xml; done
exits 0 xtc-text 1.xml 2.xml 3.xml
sed -i 's/fail-under="80"/fail-under="81"/' 1.xml 2.xml 3.xml
xtc-merge --exit-zero 1.xml 2.xml 3.xml >all.xml
exits 1 xtc-text all.xml
END

check 'a column counts characters, however long the line is' <<'END'
printf '%s\n' '<stylesheet xmlns="http://www.w3.org/1999/XSL/Transform" version="3.0">' \
    "<template match='/'><!--$(printf 'é€%.0s' {1..100})--><text/></template></stylesheet>" >t.xsl
echo '<a/>' >a.xml
exits 0 xsl-check --coverage t.xsl a.xml
xpath-run '//probe/(@line || ":" || @column)' stdout | same <(printf '%s\n' 2:1 2:228)
END

check 'absent or stale coverage is trouble, and libxslt has none' <<'END'
stock
xsl-run <suite.xsl >plain.xml
lacks plain.xml '<coverage'
exits 2 xtc-text --fail-under 1 plain.xml
exits 2 xtc-lcov plain.xml
contains stderr 'run the tests with --coverage'
xsl-run --coverage <suite.xsl >old.xml
echo >>stock.xsl
xsl-run --coverage <suite.xsl >new.xml
exits 2 xtc-text old.xml new.xml
contains stdout 'different versions'
exits 2 xsl-run --coverage --engine libxslt <suite.xsl
exits 2 xsl-run --coverage stock.xsl stock.xspec
END

check 'the encoding and line ends of a module change nothing' <<'END'
stock
xsl-run --coverage -j 1 <suite.xsl | xtc-lcov >expected
sed 's/$/\r/; s/UTF-8/UTF-16/' "$ROOT/t/probe/stock.xsl" | iconv -t UTF-16 >stock.xsl
xsl-run --coverage -j 1 <suite.xsl | xtc-lcov | same expected
sed 's/UTF-8/ISO-8859-1/' "$ROOT/t/probe/stock.xsl" | iconv -t LATIN1 >stock.xsl
xsl-run --coverage -j 1 <suite.xsl >r.xml
xtc-lcov r.xml | same expected
contains r.xml größer
END

check 'xtc-html shows the source as text, with the state of each line' <<'END'
stock
xsl-run --coverage <suite.xsl | xtc-html >page.html
contains page.html '<tr class="missed"><td>9</td><td>0</td><td>missed</td><td><pre>  &lt;xsl:template name="unused"&gt;'
contains page.html 'Never ran: then at column 27'
END

check 'genhtml accepts the LCOV, and finds the same figures' <<'END'
needs genhtml
stock
xsl-run --coverage <suite.xsl | xtc-lcov -o lcov.info
exits 0 genhtml --branch-coverage -o pages lcov.info
same stderr </dev/null
contains stdout '(12 of 15 lines)'
contains stdout '(3 of 5 functions)'
contains stdout '(5 of 6 branches)'
END

finish
