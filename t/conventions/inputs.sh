#!/usr/bin/env bash
# Writes the inputs that uses.tsv names into the working directory.
set -euo pipefail

for n in 1 2; do
    echo "$n" >$n.txt
    echo "<n>$n</n>" >$n.xml
done

cat >copy.xsl <<'END'
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="n"><n><xsl:value-of select=". + 0"/></n></xsl:template>
</xsl:stylesheet>
END

cat >one.xsl <<'END'
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="n"><n>1</n></xsl:template>
</xsl:stylesheet>
END

# spec TEST
spec() {
    echo "<x:description xmlns:x='http://www.jenitennison.com/xslt/xspec' stylesheet='copy.xsl'>
        <x:scenario label='s'><x:context><n>1</n></x:context><x:expect label='e' test='$1'/></x:scenario>
        </x:description>"
}

spec 'n = 1' >good.xspec
spec 'n = 2' >failing.xspec
spec 'n = 1' >strong.xspec
spec 'true()' >weak.xspec
echo '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="n" type="byte"/></schema>' >number.xsd
printf '***** (1) t\ntest null;\npass =>\n' >good.ts
printf '1..1\nok 1\n' >good.tap
printf '1..1\nnot ok 1\n' >failing.tap
echo '<testConfig tool="grep"><command>grep 1 {file}</command></testConfig>' >testConfig.xml
echo '<testcase><input><file name="1.txt"/></input><output type="positive"/></testcase>' >good.tests
sed s/1.txt/2.txt/ good.tests >failing.tests
echo '<regression version="1"/>' >baseline.xml
toracle init
toracle put one 1.txt

for verdict in good failing; do
    xtc-gen $verdict.xspec -o $verdict.suite
    xsl-run --coverage --exit-zero -o $verdict.report <$verdict.suite
done

printf '<a>\n<b>' >cut.xml
printf '1..2\nok 1\n' >cut.tap
sed '$d' good.report >cut.report
seq 1000 | gzip | head -c -20 >cut.gz
xsd-gen -q number.xsd -o whole.tar
head -c 1024 whole.tar >cut.tar
