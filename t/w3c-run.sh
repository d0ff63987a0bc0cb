#!/usr/bin/env bash
# The runner of the W3C suites is strict, survives a case, and ratchets.
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"
PATH=$BUILD/t:$PATH

# catalog NAMESPACE <CASES: a line has a name, the test and the assertion, between bars.
catalog() {
    local name test assertion

    echo "<catalog xmlns='$1'><test-set name='set' file='set.xml'/></catalog>" >catalog.xml
    {
        echo "<test-set xmlns='$1' name='set'>"
        while IFS='|' read -r name test assertion; do
            echo "<test-case name='$name'><test>$test</test><result>$assertion</result></test-case>"
        done
        echo '</test-set>'
    } >set.xml
}

xpath_catalog() {
    catalog http://www.w3.org/2010/09/qt-fots-catalog
}

# Exactly the cases named bad-* have failed.
only_bad_ones_fail() {
    grep -o "bad-[^']*" set.xml | same <(awk '$1 == "FAIL" { print $2 }' stdout)
}

check 'XPath assertions hold only when they should' <<'END'
xpath_catalog <<'CASES'
eq|1 + 1|<assert-eq>2</assert-eq>
bad-eq|2, 2|<assert-eq>2</assert-eq>
bad-true|1|<assert-true/>
code|1 div 0|<error code="FOAR0001"/>
bad-code|1 div 0|<error code="FOAR0002"/>
bad-any-code|1|<error code="*"/>
permutation|1, 2, 1|<assert-permutation>1, 1, 2</assert-permutation>
bad-permutation|1, 2, 1|<assert-permutation>1, 2, 2</assert-permutation>
bad-string|' a'|<assert-string-value>a</assert-string-value>
bad-type|1|<assert-type>xs:string</assert-type>
any|1|<any-of><assert-empty/><assert-count>1</assert-count></any-of>
bad-all|1|<all-of><assert-count>1</assert-count><assert-empty/></all-of>
not|1|<not><assert-empty/></not>
bad-not-after-error|1 div 0|<not><assert-empty/></not>
bad-not-of-broken|1|<not><assert>$result +</assert></not>
bad-unknown|1|<assert-beautiful/>
bad-nothing|1|
CASES
exits 1 w3c-run catalog.xml
only_bad_ones_fail
tail -n 1 stdout | same <(echo '5 passed, 12 failed')
END

check 'XSLT results, messages and result documents are judged' <<'END'
cat >a.xsl <<'XSL'
<xsl:stylesheet xmlns:xsl="http://www.w3.org/1999/XSL/Transform" version="3.0">
  <xsl:template name="xsl:initial-template">
    <a x="1" y="2"><xsl:comment>c</xsl:comment></a>
    <xsl:message>hello</xsl:message>
    <xsl:result-document href="b.txt" method="text">b</xsl:result-document>
  </xsl:template>
</xsl:stylesheet>
XSL
sed 's,|,|<stylesheet file="a.xsl"/>|,' <<'CASES' | catalog http://www.w3.org/2012/10/xslt-test-catalog
xml|<assert-xml><![CDATA[<a y="2" x='1'><!--c--></a>]]></assert-xml>
bad-comment|<assert-xml><![CDATA[<a x="1" y="2"/>]]></assert-xml>
bad-attribute|<assert-xml><![CDATA[<a x="1"><!--c--></a>]]></assert-xml>
bad-namespace|<assert-xml><![CDATA[<a x="1" y="2" xmlns:p="p"><!--c--></a>]]></assert-xml>
path|<assert>/a/@x = 1</assert>
pattern|<serialization-matches>^&lt;\?xml</serialization-matches>
bad-doctype|<assert-serialization><![CDATA[<!DOCTYPE a><a x="1" y="2"><!--c--></a>]]></assert-serialization>
message|<assert-message><assert-string-value>hello</assert-string-value></assert-message>
bad-message|<assert-message><assert-string-value>bye</assert-string-value></assert-message>
document|<assert-result-document uri="b.txt"><assert-serialization>b</assert-serialization></assert-result-document>
bad-document|<assert-result-document uri="c.txt"><assert>true()</assert></assert-result-document>
bad-warning|<assert-warning/>
CASES
exits 1 w3c-run catalog.xml
only_bad_ones_fail
END

check 'a case that hangs costs no other its result' <<'END'
xpath_catalog <<'CASES'
bad-endless|some $a in 1 to 2000000000, $b in 1 to 2000000000 satisfies $a + $b = 0|<assert-false/>
after|1|<assert-eq>1</assert-eq>
CASES
exits 1 w3c-run -j 1 --timeout 2 catalog.xml
only_bad_ones_fail
contains stdout 'timed out'
END

check 'the list of known failures ratchets' <<'END'
xpath_catalog <<'CASES'
good|1|<assert-eq>1</assert-eq>
bad|1|<assert-eq>2</assert-eq>
CASES
echo 'bad for a reason' >known
exits 0 w3c-run --known known catalog.xml
exits 1 w3c-run --known /dev/null catalog.xml
exits 1 w3c-run --known <(cat known && echo good) catalog.xml
contains stdout 'FIXED good'
exits 1 w3c-run --known <(cat known && echo gone) catalog.xml
contains stdout 'STALE gone'
exits 0 w3c-run --only 'g*' catalog.xml
exits 2 w3c-run --only none catalog.xml
END

finish
