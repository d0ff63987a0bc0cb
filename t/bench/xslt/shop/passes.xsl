<!-- Several passes through temporary trees. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                xmlns:map="http://www.w3.org/2005/xpath-functions/map"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:mode name="price" on-no-match="shallow-copy"/>
  <xsl:mode name="total" on-no-match="shallow-copy"/>
  <xsl:mode name="trim" on-no-match="shallow-copy"/>
  <xsl:template match="/">
    <xsl:variable name="priced"><xsl:apply-templates mode="price"/></xsl:variable>
    <xsl:variable name="totalled"><xsl:apply-templates select="$priced" mode="total"/></xsl:variable>
    <xsl:apply-templates select="$totalled" mode="trim"/>
  </xsl:template>
  <xsl:template match="line" mode="price">
    <line product="{@product}" cents="{xs:integer(xs:decimal(price) * 100) * xs:integer(quantity)}"/>
  </xsl:template>
  <xsl:template match="order" mode="total">
    <xsl:copy>
      <xsl:attribute name="cents" select="sum(line/xs:integer(@cents))"/>
      <xsl:apply-templates select="@*, node()" mode="#current"/>
    </xsl:copy>
  </xsl:template>
  <xsl:template match="order[@cents &lt; 100000] | text()[not(normalize-space())]" mode="trim"/>
</xsl:stylesheet>
