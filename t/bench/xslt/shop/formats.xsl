<!-- Number and date formatting. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                xmlns:map="http://www.w3.org/2005/xpath-functions/map"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:template match="/">
    <table>
      <xsl:for-each select="shop/orders/order">
        <xsl:variable name="date" select="xs:date(@date)"/>
        <row day="{format-date($date, '[FNn], [D] [MNn] [Y]')}"
             due="{$date + xs:dayTimeDuration('P30D')}" number="{format-integer(position(), '000000')}">
          <xsl:for-each select="line">
            <cell net="{format-number(price * quantity, '#,##0.00')}">{round(xs:decimal(price) * 1.19, 2)}</cell>
          </xsl:for-each>
        </row>
      </xsl:for-each>
    </table>
  </xsl:template>
</xsl:stylesheet>
