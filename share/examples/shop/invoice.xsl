<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" exclude-result-prefixes="xs">
  <xsl:template match="order">
    <invoice><xsl:apply-templates select="item"/></invoice>
  </xsl:template>

  <xsl:template match="item">
    <xsl:variable name="cents" select="xs:integer(@cents) * xs:integer((@count, 1)[1])"/>
    <line for="{@name}" amount="{format-number($cents div 100, '0.00')}"/>
  </xsl:template>
</xsl:stylesheet>
