<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE xsl:stylesheet [
  <!-- An entity's nodes have no place of their own. -->
  <!ENTITY mark "<mark/>">
]>
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:f="urn:f" exclude-result-prefixes="f" expand-text="yes">
  <xsl:include href="stock-parts.xsl"/>
  <xsl:param name="few" static="yes" select="3"/>
  <xsl:variable name="rate" select="1+1"/>
  <xsl:key name="kind" match="item[@kind]" use="@kind"/>

  <xsl:template match="stock">
    <list tools="{count(key('kind', 'tool'))}" note="größer &amp; {{kept}}">&mark;<!-- a -->
      <xsl:apply-templates select=".//item[@count &gt; 0 and not(@hidden)]">
        <xsl:sort select="@name"/>
      </xsl:apply-templates>
    </list>
  </xsl:template>

  <xsl:template match="item">
    <row name="{@name}">
      <xsl:choose>
        <xsl:when test="@count &lt; $few">few</xsl:when>
        <xsl:otherwise>{f:worth(@count)}</xsl:otherwise>
      </xsl:choose>
      <xsl:if test="following-sibling::item"><more/></xsl:if>
    </row>
  </xsl:template>

  <xsl:template match="item[@kind = 'gift']"><gift/></xsl:template>
  <xsl:template match="old" use-when="false()"><xsl:value-of select="7 * 7"/></xsl:template>
</xsl:stylesheet>
