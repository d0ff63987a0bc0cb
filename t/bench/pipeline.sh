#!/usr/bin/env bash
# The whole pipeline, from a suite to its HTML, beside one bare transformation on Saxon-HE.
# SAXON_JAR names Saxon. SUITE and MODULE, absolute paths, replace the example; STATUS is its exit status.
. "$(dirname "$0")/lib.sh"

suite=${SUITE:-$ROOT/share/examples/recipes/scale.xtc}
module=${MODULE:-$ROOT/share/examples/recipes/scale.xsl}

pipeline() {
    xtc-gen <"$suite" | xsl-run "$module" | xtc-html
}

cat >hello.xsl <<'END'
<xsl:stylesheet version="2.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="text"/>
  <xsl:template match="/">Hello, <xsl:value-of select="name"/>!</xsl:template>
</xsl:stylesheet>
END
echo '<name>world</name>' >hello.xml

job "${suite##*/} to HTML, beside a hello-world transformation"
RUNS=${RUNS:-20} measure ours pipeline
grep -q '</html>' ours.out || die 'the pipeline wrote no page'

if has_peer Saxon-HE test -e "${SAXON_JAR-}"; then
    STATUS=0 measure saxon java -cp "$SAXON_JAR" net.sf.saxon.Transform -xsl:hello.xsl -s:hello.xml
    xsl-run hello.xsl hello.xml >hello.out
    agree saxon hello
    ratio saxon
fi
