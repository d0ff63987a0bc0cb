<!-- Sorting many items on several keys, into indented HTML. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:output method="html" html-version="5"/>
  <xsl:template match="/">
    <html><body><table>
      <xsl:for-each select="//line">
        <xsl:sort select="@product"/>
        <xsl:sort select="number(price)" order="descending"/>
        <xsl:sort select="xs:date(../@date)"/>
        <tr class="{if (position() mod 2) then 'odd' else 'even'}">
          <td><a href="#{../@id}">{@product}</a></td><td>{price * quantity}</td>
        </tr>
      </xsl:for-each>
    </table></body></html>
  </xsl:template>
</xsl:stylesheet>
