<!-- Recursion and xsl:iterate. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                xmlns:map="http://www.w3.org/2005/xpath-functions/map"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:function name="f:digit-sum" as="xs:integer">
    <xsl:param name="number" as="xs:integer"/>
    <xsl:sequence select="if ($number lt 10) then $number else $number mod 10 + f:digit-sum($number idiv 10)"/>
  </xsl:function>
  <xsl:template name="split">
    <xsl:param name="text"/>
    <xsl:if test="contains($text, ' ')">
      <w>{string-length(substring-before($text, ' '))}</w>
      <xsl:call-template name="split">
        <xsl:with-param name="text" select="substring-after($text, ' ')"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>
  <xsl:template match="/">
    <ledger>
      <xsl:iterate select="shop/orders/order">
        <xsl:param name="balance" as="xs:decimal" select="0"/>
        <xsl:on-completion><closing>{$balance}</closing></xsl:on-completion>
        <xsl:variable name="next" select="$balance + sum(line/xs:decimal(price))"/>
        <entry balance="{$next}" check="{f:digit-sum(xs:integer($next))}">
          <xsl:call-template name="split"><xsl:with-param name="text" select="string(note)"/></xsl:call-template>
        </entry>
        <xsl:next-iteration><xsl:with-param name="balance" select="$next"/></xsl:next-iteration>
      </xsl:iterate>
    </ledger>
  </xsl:template>
</xsl:stylesheet>
