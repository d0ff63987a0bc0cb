<!-- The ten latest articles for each keyword, gathered by folds over maps. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                xmlns:map="http://www.w3.org/2005/xpath-functions/map"
                xpath-default-namespace="urn:journal"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:output method="text"/>
  <xsl:function name="f:add" as="map(*)">
    <xsl:param name="index" as="map(*)"/>
    <xsl:param name="word" as="xs:string"/>
    <xsl:param name="id" as="xs:string"/>
    <xsl:sequence select="map:put($index, $word, ($index($word)[position() gt last() - 9], $id))"/>
  </xsl:function>
  <xsl:template match="/">
    <xsl:variable name="index" select="fold-left(//article, map {}, function($index, $article) {
        fold-left(tokenize($article/keywords, ', ')[string-length() gt 5], $index, f:add(?, ?, string($article/@id)))
      })"/>
    <xsl:variable name="titles" select="map:merge(//title ! tokenize(.) ! map:entry(., string-length()), map {'duplicates': 'use-last'})"/>
    <xsl:for-each select="sort(map:keys($index))">{.} {$titles(.)}: {$index(.)}&#10;</xsl:for-each>
  </xsl:template>
</xsl:stylesheet>
