<!-- Joins, by keys and by predicates. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:x="http://www.w3.org/1999/xlink" xpath-default-namespace="urn:journal"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:key name="citing" match="cite" use="substring(@x:href, 2)"/>
  <xsl:key name="written" match="article" use="author/@ref"/>
  <xsl:variable name="people" select="/journal/people/person"/>
  <xsl:template match="/">
    <institutes>
      <xsl:for-each select="distinct-values($people/@institute)">
        <institute id="{.}">
          <xsl:for-each select="$people[@institute = current()]">
            <xsl:variable name="articles" select="key('written', @id)"/>
            <person id="{@id}" articles="{count($articles)}" cited="{count(key('citing', $articles/@id))}"
                    with="{sort(distinct-values($articles/author/@ref[. ne current()/@id]))}"/>
          </xsl:for-each>
        </institute>
      </xsl:for-each>
    </institutes>
  </xsl:template>
</xsl:stylesheet>
