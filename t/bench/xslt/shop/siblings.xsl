<!-- Sibling axes. It is XSLT 1.0 but for its version: xsltproc would take quadratic time. -->
<xsl:stylesheet version="2.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output encoding="UTF-8"/>
  <xsl:template match="/">
    <runs><xsl:apply-templates select="shop/orders/order[not(@status = preceding-sibling::order[1]/@status)]"/></runs>
  </xsl:template>
  <xsl:template match="order">
    <run status="{@status}" after="{preceding-sibling::order[1]/@id}">
      <xsl:apply-templates select="." mode="member"/>
    </run>
  </xsl:template>
  <xsl:template match="order" mode="member">
    <order id="{@id}">
      <xsl:for-each select="line">
        <line before="{count(preceding-sibling::line)}" next="{following-sibling::line[1]/@product}"/>
      </xsl:for-each>
    </order>
    <xsl:apply-templates select="following-sibling::*[1][@status = current()/@status]" mode="member"/>
  </xsl:template>
</xsl:stylesheet>
