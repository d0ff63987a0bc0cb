<!-- Regular expressions and strings. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                xmlns:map="http://www.w3.org/2005/xpath-functions/map"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:template match="/">
    <notes><xsl:apply-templates select="//note"/></notes>
  </xsl:template>
  <xsl:template match="note">
    <xsl:variable name="words" select="tokenize(normalize-space(.), '[ ,;.]+')[.]"/>
    <note initials="{string-join($words ! upper-case(substring(., 1, 1)))}"
          long="{count($words[matches(., '^\p{L}{6,}$')])}"
          plain="{replace(translate(em, 'é', 'e'), '(\w+) (\w+)', '$2-$1')}">
      <xsl:analyze-string select="." regex="0(\d+)-(\d+)">
        <xsl:matching-substring><phone area="{regex-group(1)}">{regex-group(2)}</phone></xsl:matching-substring>
        <xsl:non-matching-substring>{substring-before(. || ',', ',')}</xsl:non-matching-substring>
      </xsl:analyze-string>
    </note>
  </xsl:template>
</xsl:stylesheet>
