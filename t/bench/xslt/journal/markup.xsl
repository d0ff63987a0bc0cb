<!-- Regular expressions that mark up prose. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xpath-default-namespace="urn:journal"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:mode on-no-match="shallow-copy"/>
  <xsl:template match="p/text()">
    <xsl:analyze-string select="replace(., '\s+', ' ')" regex="(\d{{4}})-(\d\d)-(\d\d)|(\d+\.\d+) (kg|m)|ISO-\d+">
      <xsl:matching-substring>
        <xsl:choose>
          <xsl:when test="regex-group(1)"><date>{regex-group(3)}/{regex-group(2)}/{regex-group(1)}</date></xsl:when>
          <xsl:when test="regex-group(4)"><measure unit="{regex-group(5)}">{regex-group(4)}</measure></xsl:when>
          <xsl:otherwise><standard>{substring-after(., '-')}</standard></xsl:otherwise>
        </xsl:choose>
      </xsl:matching-substring>
      <xsl:non-matching-substring>{replace(., '(\p{Lu})(\p{Ll}+)', '$1.$2')}</xsl:non-matching-substring>
    </xsl:analyze-string>
  </xsl:template>
</xsl:stylesheet>
