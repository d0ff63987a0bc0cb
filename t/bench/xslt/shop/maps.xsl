<!-- Maps and folds. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                xmlns:map="http://www.w3.org/2005/xpath-functions/map"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:function name="f:add" as="map(xs:string, xs:integer)">
    <xsl:param name="totals" as="map(xs:string, xs:integer)"/>
    <xsl:param name="line" as="element(line)"/>
    <xsl:variable name="key" select="string($line/../@customer)"/>
    <xsl:sequence select="map:put($totals, $key, ($totals($key), 0)[1] + xs:integer($line/quantity))"/>
  </xsl:function>
  <xsl:template match="/">
    <xsl:variable name="totals" select="fold-left(//line, map {}, f:add#2)"/>
    <xsl:variable name="customers"
                  select="map:merge(//customer ! map {string(@id): map {'name': string(name), 'city': string(city)}})"/>
    <totals>
      <xsl:for-each select="sort(map:keys($totals), (), function($id) {-$totals($id), $id})">
        <total name="{$customers(.)?name}">{$totals(.)}</total>
      </xsl:for-each>
    </totals>
  </xsl:template>
</xsl:stylesheet>
