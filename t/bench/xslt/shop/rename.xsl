<!-- Moving to a namespace, with stripped space, tunnels and xsl:next-match. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:strip-space elements="*"/>
  <xsl:template match="*">
    <xsl:param name="depth" as="xs:integer" select="0" tunnel="yes"/>
    <xsl:element name="s:{local-name()}" namespace="urn:shop">
      <xsl:for-each select="@*">
        <xsl:attribute name="{upper-case(name())}" select="."/>
      </xsl:for-each>
      <xsl:if test="*"><xsl:attribute name="depth" select="$depth"/></xsl:if>
      <xsl:apply-templates>
        <xsl:with-param name="depth" select="$depth + 1" tunnel="yes"/>
      </xsl:apply-templates>
    </xsl:element>
  </xsl:template>
  <xsl:template match="line[1]"><first><xsl:next-match/></first></xsl:template>
</xsl:stylesheet>
