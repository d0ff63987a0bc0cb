<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">

  <xsl:template match="order">
    <xsl:variable name="total" select="sum(item/@price)"/>
    <slip total="{$total}">
      <xsl:if test="$total lt 50">
        <postage amount="{3 + count(item)}"/>
      </xsl:if>
    </slip>
  </xsl:template>

</xsl:stylesheet>
