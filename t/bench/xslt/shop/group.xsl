<!-- Grouping and sorting. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                xmlns:map="http://www.w3.org/2005/xpath-functions/map"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:template match="/">
    <report>
      <xsl:for-each-group select="//order" group-by="@customer">
        <xsl:sort select="count(current-group())" order="descending"/>
        <xsl:sort select="current-grouping-key()"/>
        <customer id="{current-grouping-key()}" items="{sum(current-group()/line/quantity)}">
          <xsl:for-each-group select="current-group()" group-by="substring(@date, 1, 4)">
            <xsl:sort select="current-grouping-key()"/>
            <year value="{current-grouping-key()}">{current-group()/@id}</year>
          </xsl:for-each-group>
        </customer>
      </xsl:for-each-group>
    </report>
  </xsl:template>
</xsl:stylesheet>
