<!-- Dates, durations and numbers, computed and formatted. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema"
                xpath-default-namespace="urn:journal"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:output method="text"/>
  <xsl:decimal-format name="de" decimal-separator="," grouping-separator="."/>
  <xsl:template match="/">
    <xsl:for-each select="//p">
      <xsl:variable name="article" select="ancestor::article"/>
      <xsl:variable name="due" select="xs:dateTime($article/@received) + xs:dayTimeDuration('P1DT5H') * position()"/>
      <xsl:value-of separator=";" select="
          format-dateTime($due, '[FNn], [D1o] [MNn] [Y] [h]:[m01] [PN]'), format-date(xs:date($due), '[Y]-W[W01]'),
          days-from-duration($due - xs:dateTime('2000-01-01T00:00:00Z')),
          format-number($article/@fee div $article/@pages, '#.##0,00', 'de'),
          format-integer(xs:integer($article/@pages), 'Ww'), round-half-to-even(xs:decimal($article/@fee) * 1.19, 2)"/>
      <xsl:text>&#10;</xsl:text>
    </xsl:for-each>
  </xsl:template>
</xsl:stylesheet>
