<!-- JSON by way of its XML form, and read back into elements. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:array="http://www.w3.org/2005/xpath-functions/array"
                xpath-default-namespace="urn:journal"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:template match="/">
    <xsl:variable name="tree">
      <array xmlns="http://www.w3.org/2005/xpath-functions">
        <xsl:for-each select="//article">
          <map>
            <string key="title">{title}</string>
            <number key="fee">{@fee}</number>
            <boolean key="english">{@lang eq 'en'}</boolean>
            <array key="text"><xsl:for-each select=".//p"><string>{.}</string></xsl:for-each></array>
          </map>
        </xsl:for-each>
      </array>
    </xsl:variable>
    <articles>
      <xsl:for-each select="array:filter(parse-json(xml-to-json($tree)), function($article) { $article?english })?*">
        <article title="{?title}" fee="{?fee}">{serialize(?text, map {'method': 'json'})}</article>
      </xsl:for-each>
    </articles>
  </xsl:template>
</xsl:stylesheet>
