<!-- Grouping by keys and sorting, in XSLT 1.0. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:j="urn:journal" exclude-result-prefixes="j">
  <xsl:output encoding="UTF-8"/>
  <xsl:key name="month" match="j:article" use="substring(@received, 1, 7)"/>
  <xsl:template match="/">
    <months>
      <xsl:for-each select="*/j:article[generate-id() = generate-id(key('month', substring(@received, 1, 7))[1])]">
        <xsl:sort select="@received"/>
        <xsl:variable name="all" select="key('month', substring(@received, 1, 7))"/>
        <month name="{substring(@received, 1, 7)}" pages="{format-number(sum($all/@pages), '#,##0')}">
          <xsl:for-each select="$all">
            <xsl:sort select="@fee" data-type="number" order="descending"/>
            <article id="{@id}" rank="{position()}" paragraphs="{count(.//j:p)}"/>
          </xsl:for-each>
        </month>
      </xsl:for-each>
    </months>
  </xsl:template>
</xsl:stylesheet>
