<!-- A page from prose, in XSLT 1.0. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:j="urn:journal" xmlns:x="http://www.w3.org/1999/xlink" exclude-result-prefixes="j x">
  <xsl:output method="xml" encoding="UTF-8"/>
  <xsl:key name="by-id" match="j:person | j:article" use="@id"/>
  <xsl:template match="/"><body><xsl:apply-templates select="*/j:article"/></body></xsl:template>
  <xsl:template match="j:article">
    <div id="{@id}" class="article lang-{@lang}"><xsl:apply-templates/></div>
  </xsl:template>
  <xsl:template match="j:article/j:title">
    <h1><xsl:value-of select="translate(., 'abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ')"/></h1>
  </xsl:template>
  <xsl:template match="j:sec/j:title">
    <xsl:element name="h{count(ancestor::j:sec) + 1}"><xsl:apply-templates/></xsl:element>
  </xsl:template>
  <xsl:template match="j:author">
    <xsl:variable name="person" select="key('by-id', @ref)"/>
    <span><xsl:value-of select="concat(substring($person/@given, 1, 1), '. ', $person/@family)"/></span>
    <xsl:if test="following-sibling::j:author">, </xsl:if>
  </xsl:template>
  <xsl:template match="j:keywords" name="split">
    <xsl:param name="rest" select="concat(., ', ')"/>
    <xsl:if test="$rest">
      <kbd><xsl:value-of select="substring-before($rest, ', ')"/></kbd>
      <xsl:call-template name="split">
        <xsl:with-param name="rest" select="substring-after($rest, ', ')"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>
  <xsl:template match="j:cite">
    <a href="{@x:href}" title="{normalize-space(key('by-id', substring(@x:href, 2))/j:title)}">*</a>
  </xsl:template>
  <xsl:template match="j:p | j:i | j:item | j:h">
    <xsl:element name="{local-name()}"><xsl:apply-templates/></xsl:element>
  </xsl:template>
</xsl:stylesheet>
