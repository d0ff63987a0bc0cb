<!-- Joins written as plain predicates. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                xmlns:map="http://www.w3.org/2005/xpath-functions/map"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:template match="/">
    <invoices><xsl:apply-templates select="shop/orders/order[@status = ('open', 'paid')]"/></invoices>
  </xsl:template>
  <xsl:template match="order">
    <invoice id="{@id}">
      <xsl:for-each select="line">
        <xsl:variable name="product" select="/shop/products/product[@id = current()/@product]"/>
        <item category="{$product/@category}">{$product/name}</item>
      </xsl:for-each>
    </invoice>
  </xsl:template>
</xsl:stylesheet>
