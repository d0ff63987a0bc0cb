#!/usr/bin/env bash
# xsl-mutate: which mutants it makes, and that its verdicts are those of real edits.
. "$(dirname "$0")/lib.sh"
. "$ROOT/t/probe/lib.sh"

stock() {
    cp "$ROOT"/t/probe/stock* .
}

# subject BODY TEST: m.xsl has a template with that body, and s.xspec tests its result.
subject() {
    echo "<xsl:stylesheet version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'>
          <xsl:template name='t'>$1</xsl:template></xsl:stylesheet>" >m.xsl
    echo "<x:description xmlns:x='http://www.jenitennison.com/xslt/xspec' stylesheet='m.xsl'>
          <x:scenario label='s'><x:call template='t'/><x:expect label='e' test='$2'/></x:scenario>
          </x:description>" >s.xspec
}

verdicts() {
    xpath-run '//test ! (@status || " " || @title)' "$@"
}

check 'the example is fully covered, yet a mutant survives until the assertion is mended' <<'END'
cp "$ROOT"/share/examples/mutation/* .
exits 0 make coverage
contains stdout '100.0% of lines'
exits 1 xsl-mutate -o r.xml postage.xsl postage.xspec
xmllint --noout --schema "$ROOT"/share/schemas/*report*.xsd r.xml
exits 1 xtc-text r.xml
contains stdout 'at postage.xsl:8'
contains stdout '- <postage amount="{3 + count(item)}"/>'
contains stdout '+ <postage amount="{4 + count(item)}"/>'
contains stdout 'Mutation score 92.3%: 12 of 13 killed, 1 survived.'

exits 1 bash -c "$(xpath-run 'string(//rerun)' r.xml)"
contains stdout 'FAILED 1 test'

sed -i 's/@amount > 4/@amount = 5/' postage.xspec
exits 0 make mutants
contains stdout 'Mutation score 100.0%: 13 of 13 killed.'
END

check 'real edits confirm the verdicts' <<'END'
stock
exits 1 xsl-mutate -o r.xml stock.xsl stock.xspec
[ "$(confirm_by_editing r.xml stock.xsl stock.xspec)" -ge 45 ]
xpath-run 'sort(distinct-values(//test/@tags))' r.xml | xargs >kinds
echo attribute axis condition function instruction literal operator order predicate rule | same kinds
END

check 'a later test kills through a global, a key or a cached function that an earlier one used' <<'END'
stock
exits 1 xsl-mutate -j 1 -o r.xml stock.xsl stock.xspec
verdicts r.xml >all
contains all 'pass 1+1 → 1 - 1'
contains all 'else $count div $rate'
lacks all 'fail 1+1'
lacks all '7 * 7'
xpath-run '//test[contains(@title, "$count div")]/message/string()' r.xml >message
contains message 'killed by stock.xspec::worth again::is doubled'
END

check 'only the tests that reach a mutant run, but all for a pattern' <<'END'
stock
exits 1 xsl-mutate -o r.xml stock.xsl stock.xspec
xpath-run '//test ! (@title || ": " || message)' r.xml >all
contains all 'drop <more>: survived 3 tests'
contains all "item[@kind = 'gift'] → item[@kind = '']: survived 5 tests"
contains all "→ lower-case('never'): survived: no test runs this code"
END

check 'the verdicts depend on neither -j, shards, external calls nor how a module is saved' <<'END'
stock
xsl-mutate --exit-zero -j 1 stock.xsl stock.xspec | verdicts >expected
xsl-mutate --exit-zero -j 3 stock.xsl stock.xspec | verdicts | same expected
for shard in 1 2; do xsl-mutate --exit-zero --shard $shard/2 stock.xsl stock.xspec; done |
    xtc-merge --exit-zero | verdicts | same expected

sed 's/$/\r/; s/UTF-8/UTF-16/' "$ROOT/t/probe/stock.xsl" | iconv -t UTF-16 >stock.xsl
xsl-mutate --exit-zero stock.xsl stock.xspec | verdicts | same expected

cp "$ROOT"/share/examples/mutation/postage* .
xsl-mutate --exit-zero postage.xsl postage.xspec | verdicts >expected
sed -i 's/stylesheet=/run-as="external" &/' postage.xspec
xsl-mutate --exit-zero postage.xsl postage.xspec | verdicts | same expected
END

check 'any of several suites may kill, in either format' <<'END'
cp "$ROOT"/share/examples/recipes/* .
for suite in scale.xspec scale.xtc; do xsl-mutate --exit-zero scale.xsl $suite | verdicts >$suite.txt; done
paste scale.xspec.txt scale.xtc.txt | awk -F '\t' '{ print $1 ~ /^pass/ ? $1 : $2 }' >expected
exits 1 cmp expected scale.xspec.txt
xsl-mutate --exit-zero scale.xsl scale.xspec scale.xtc | verdicts | same expected
END

check 'operators are told from names and wildcards' <<'END'
subject '<xsl:variable name="div" select="()"/><xsl:sequence select="$div/(div|*)/and, $div instance of item()+ or $div"/>' 'true()'
xsl-mutate --exit-zero m.xsl s.xspec | xpath-run '//test/actual/substring-before(substring-after(., "sequence select="), "/>")[.]' >actual
same actual <<'EOF'
"$div/(div except *)/and, $div instance of item()+ or $div"
"$div/(div|*)/and, $div instance of item()+ and $div"
EOF
END

check 'a simplified stylesheet has mutants too' <<'END'
echo '<n xsl:version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" a="{2}">text</n>' >m.xsl
echo "<x:description xmlns:x='http://www.jenitennison.com/xslt/xspec' stylesheet='m.xsl'><x:scenario label='s'>
      <x:context select='/'><a/></x:context><x:expect label='e' test='/n/@a = 2'/></x:scenario></x:description>" >s.xspec
xsl-mutate --exit-zero m.xsl s.xspec | verdicts >actual
same actual <<'EOF'
pass drop a="{2}"
pass {2} → {3}
fail drop the text "text"
EOF
END

check 'a mutant that does not compile is not counted, also where no test runs it' <<'END'
subject '<xsl:if test="false()"><xsl:perform-sort select="."><xsl:sort/></xsl:perform-sort></xsl:if>' 'empty($x:result)'
for way in import external; do
    sed -i "s/ run-as='[a-z]*'//; s/stylesheet=/run-as='$way' &/" s.xspec
    exits 1 xsl-mutate m.xsl s.xspec
    contains stdout '1 more did not compile'
    lacks stdout 'drop &lt;xsl:sort'
done
END

check 'a timeout is a kill' <<'END'
subject '<xsl:if test="1 = 2"><xsl:sequence select="some $a in 1 to 999999999, $b in 1 to 999999999 satisfies $a lt -$b"/></xsl:if>' 'empty($x:result)'
exits 0 xsl-mutate --only '1 = 2 → true()' m.xsl s.xspec
contains stdout 'killed: a test timed out'
contains stdout '(1 by a timeout)'
END

check 'a failing, broken, missing or empty suite is trouble, and so is a broken stylesheet' <<'END'
subject '<a/>' 'false()'
exits 2 xsl-mutate m.xsl s.xspec
contains stderr 'a test fails without any mutant: s.xspec::s::e'
cp stdout r.xml
exits 2 xtc-text r.xml
exits 2 xsl-mutate m.xsl none.xspec
exits 2 xsl-mutate none.xsl s.xspec
contains stderr none.xsl
exits 2 xsl-mutate m.xsl m.xsl
subject '<a/>' 'true()'
sed -i "s/label='s'/& pending='later'/" s.xspec
exits 2 xsl-mutate m.xsl s.xspec
contains stderr 'no test to run'
subject '<xsl:value-of select="1 +"/>' 'true()'
exits 2 xsl-mutate m.xsl s.xspec
contains stderr 'm.xsl:2:'
END

check 'it writes nothing beside the sources, and lists them for Make' <<'END'
mkdir 'a #1 é'
cp "$ROOT"/t/probe/stock* 'a #1 é'
stat -c '%n %Y %s %i' 'a #1 é' 'a #1 é'/* >before
exits 1 xsl-mutate --depfile r.d -o r.xml 'a #1 é/stock.xsl' 'a #1 é/stock.xspec'
stat -c '%n %Y %s %i' 'a #1 é' 'a #1 é'/* | same before
contains r.d stock-parts.xsl
contains r.d stock.xspec
END

check 'xtc-regress holds the accepted survivors, though lines move' <<'END'
stock
xsl-mutate --exit-zero stock.xsl stock.xspec >r.xml
xtc-regress --update accepted.xml r.xml >/dev/null
sed -i '8i <!-- moved -->' stock.xsl
xsl-mutate --exit-zero stock.xsl stock.xspec >r.xml
exits 0 xtc-regress accepted.xml r.xml
sed -i '/counts tools/d' stock.xspec
xsl-mutate --exit-zero stock.xsl stock.xspec >r.xml
exits 1 xtc-regress accepted.xml r.xml
END

finish
