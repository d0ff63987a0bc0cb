<!-- A copy with edits, stripped and indented. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xpath-default-namespace="urn:journal"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:output indent="yes"/>
  <xsl:strip-space elements="journal people"/>
  <xsl:template match="@* | node()">
    <xsl:copy><xsl:apply-templates select="@* | node()"/></xsl:copy>
  </xsl:template>
  <xsl:template match="article[@lang = ('de', 'es')]/keywords | @fee"/>
  <xsl:template match="sec//sec/title/text()">{upper-case(.)}</xsl:template>
  <xsl:template match="p[1]">
    <xsl:copy><xsl:attribute name="role">lead</xsl:attribute><xsl:copy-of select="node()"/></xsl:copy>
  </xsl:template>
</xsl:stylesheet>
