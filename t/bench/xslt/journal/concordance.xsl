<!-- Words counted by grouping, and sorted. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xpath-default-namespace="urn:journal"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:output method="text"/>
  <xsl:template match="/">
    <xsl:for-each-group select="for $word in //article[@lang = 'de']//p/tokenize(lower-case(.), '\W+') return $word[. ne '']" group-by=".">
      <xsl:sort select="count(current-group())" order="descending"/>
      <xsl:sort select="current-grouping-key()"/>
      <xsl:text>{current-grouping-key()} {count(current-group())}&#10;</xsl:text>
    </xsl:for-each-group>
  </xsl:template>
</xsl:stylesheet>
