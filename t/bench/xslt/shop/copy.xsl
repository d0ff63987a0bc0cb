<!-- Copy with edits. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output encoding="UTF-8"/>
  <xsl:template match="@*|node()">
    <xsl:copy><xsl:apply-templates select="@*|node()"/></xsl:copy>
  </xsl:template>
  <xsl:template match="order[@status = 'returned']/note"/>
  <xsl:template match="em"><strong><xsl:apply-templates/></strong></xsl:template>
  <xsl:template match="line/@product">
    <xsl:attribute name="article"><xsl:value-of select="substring(., 2)"/></xsl:attribute>
  </xsl:template>
</xsl:stylesheet>
