<!-- Line breaking by xsl:iterate, and recursive functions. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                xpath-default-namespace="urn:journal"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:output method="text"/>
  <xsl:key name="person" match="person" use="@id"/>
  <xsl:function name="f:generation" as="xs:integer">
    <xsl:param name="person" as="element(person)"/>
    <xsl:sequence select="if ($person/@mentor eq $person/@id) then 0
                          else 1 + f:generation(key('person', $person/@mentor, root($person)))"/>
  </xsl:function>
  <xsl:function name="f:pages" as="xs:integer">
    <xsl:param name="articles" as="element(article)*"/>
    <xsl:param name="sum" as="xs:integer"/>
    <xsl:sequence select="if (empty($articles)) then $sum
                          else f:pages(tail($articles), $sum + xs:integer(head($articles)/@pages))"/>
  </xsl:function>
  <xsl:template match="/">
    <xsl:text>{f:pages(//article, 0)} {max(//person/f:generation(.))}&#10;</xsl:text>
    <xsl:for-each select="//p">
      <xsl:iterate select="tokenize(.)">
        <xsl:param name="column" as="xs:integer" select="0"/>
        <xsl:on-completion select="'&#10;'"/>
        <xsl:variable name="breaks" select="$column + string-length() gt 60"/>
        <xsl:value-of select="(if ($breaks) then '&#10;' else ' ') || ."/>
        <xsl:next-iteration>
          <xsl:with-param name="column" select="(if ($breaks) then 0 else $column + 1) + string-length()"/>
        </xsl:next-iteration>
      </xsl:iterate>
    </xsl:for-each>
  </xsl:template>
</xsl:stylesheet>
