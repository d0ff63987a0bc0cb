<!-- Joins by key, and grouping by key as XSLT 1.0 does it. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output encoding="UTF-8"/>
  <xsl:key name="customer" match="customer" use="@id"/>
  <xsl:key name="product" match="product" use="@id"/>
  <xsl:key name="by-date" match="order" use="@date"/>
  <xsl:template match="/">
    <days>
      <xsl:for-each select="shop/orders/order[generate-id() = generate-id(key('by-date', @date)[1])]">
        <xsl:sort select="translate(@date, '-', '')" data-type="number"/>
        <day date="{@date}"><xsl:apply-templates select="key('by-date', @date)"/></day>
      </xsl:for-each>
    </days>
  </xsl:template>
  <xsl:template match="order">
    <invoice to="{key('customer', @customer)/name}">
      <xsl:for-each select="line">
        <item><xsl:value-of select="key('product', @product)/name"/></item>
      </xsl:for-each>
    </invoice>
  </xsl:template>
</xsl:stylesheet>
