<!-- JSON out and in again. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                xmlns:map="http://www.w3.org/2005/xpath-functions/map"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:output method="text"/>
  <xsl:template match="/">
    <xsl:variable name="json" select="serialize(array {//order ! map {
        'id': string(@id), 'note': string(note),
        'lines': array {line ! map {'product': string(@product), 'quantity': xs:integer(quantity)}}
      }}, map {'method': 'json'})"/>
    <xsl:for-each select="parse-json($json)?*">{?id} {sum(?lines?*?quantity)} {?note}&#10;</xsl:for-each>
    <xsl:value-of select="string-length(xml-to-json(json-to-xml($json)))"/>
  </xsl:template>
</xsl:stylesheet>
