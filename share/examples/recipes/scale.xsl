<?xml version="1.0" encoding="UTF-8"?>
<!-- Turns a recipe into a shopping list for any number of guests. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:r="urn:example:recipes"
                exclude-result-prefixes="#all">

  <xsl:output method="html" html-version="5"/>

  <xsl:param name="guests" as="xs:integer" select="4"/>

  <!-- 1500 g is shown as 1.5 kg. -->
  <xsl:function name="r:quantity" as="xs:string">
    <xsl:param name="amount" as="xs:decimal"/>
    <xsl:param name="unit" as="xs:string?"/>
    <xsl:choose>
      <xsl:when test="$amount lt 0">
        <xsl:sequence select="error(xs:QName('r:negative'), 'an amount cannot be negative')"/>
      </xsl:when>
      <xsl:when test="$unit = 'g' and $amount ge 1000">
        <xsl:sequence select="r:quantity($amount div 1000, 'kg')"/>
      </xsl:when>
      <xsl:when test="$unit">
        <xsl:sequence select="format-number($amount, '0.##') || ' ' || $unit"/>
      </xsl:when>
      <xsl:otherwise>
        <xsl:sequence select="string(ceiling($amount))"/>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:function>

  <xsl:template match="recipe">
    <section>
      <h2><xsl:value-of select="@name, 'for', $guests"/></h2>
      <ul>
        <xsl:apply-templates select="ingredient">
          <xsl:sort select="."/>
          <xsl:with-param name="factor" select="$guests div xs:integer(@serves)"/>
        </xsl:apply-templates>
      </ul>
    </section>
  </xsl:template>

  <xsl:template match="ingredient[@amount]">
    <xsl:param name="factor" as="xs:decimal" select="1"/>
    <li><xsl:value-of select="r:quantity(xs:decimal(@amount) * $factor, @unit), ."/></li>
  </xsl:template>

  <xsl:template match="ingredient">
    <xsl:message select="'no amount for', string()"/>
    <li class="to-taste"><xsl:value-of select="."/></li>
  </xsl:template>
</xsl:stylesheet>
