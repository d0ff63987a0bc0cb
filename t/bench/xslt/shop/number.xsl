<!-- xsl:number, within one order only: over the whole document Saxon-HE takes quadratic time. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                xmlns:map="http://www.w3.org/2005/xpath-functions/map"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:template match="/">
    <list><xsl:apply-templates select="shop/orders/order"/></list>
  </xsl:template>
  <xsl:template match="order">
    <head><xsl:number value="position()" format="A. "/>{@id}</head>
    <xsl:apply-templates select="line"/>
  </xsl:template>
  <xsl:template match="line">
    <entry><xsl:number format="(i) "/><xsl:number level="any" from="order" count="line|price"/></entry>
  </xsl:template>
</xsl:stylesheet>
