<!-- Flat headings and items made into a hierarchy, in two passes. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:f="urn:bench"
                xpath-default-namespace="urn:journal"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:mode name="nest" on-no-match="shallow-copy"/>
  <xsl:mode on-no-match="shallow-copy"/>
  <xsl:template match="article">
    <xsl:variable name="nested" as="element(article)"><xsl:apply-templates select="." mode="nest"/></xsl:variable>
    <xsl:copy>
      <xsl:copy-of select="@id"/>
      <toc><xsl:for-each select="$nested//f:part"><entry>{h}</entry></xsl:for-each></toc>
      <xsl:apply-templates select="$nested/node()"><xsl:with-param name="lang" select="@lang" tunnel="yes"/></xsl:apply-templates>
    </xsl:copy>
  </xsl:template>
  <xsl:template match="sec" mode="nest">
    <xsl:copy>
      <xsl:for-each-group select="*" group-starting-with="h">
        <f:part>
          <xsl:for-each-group select="current-group()" group-adjacent="exists(self::item)">
            <xsl:choose>
              <xsl:when test="current-grouping-key()"><f:list><xsl:copy-of select="current-group()"/></f:list></xsl:when>
              <xsl:otherwise><xsl:apply-templates select="current-group()" mode="#current"/></xsl:otherwise>
            </xsl:choose>
          </xsl:for-each-group>
        </f:part>
      </xsl:for-each-group>
    </xsl:copy>
  </xsl:template>
  <xsl:template match="f:list">
    <xsl:param name="lang" tunnel="yes"/>
    <list lang="{$lang}" size="{count(*)}"><xsl:apply-templates/></list>
  </xsl:template>
</xsl:stylesheet>
