<!-- Numbering, accumulators and neighbours. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema"
                xpath-default-namespace="urn:journal"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:mode use-accumulators="paragraphs" on-no-match="shallow-skip"/>
  <xsl:accumulator name="paragraphs" as="xs:integer" initial-value="0">
    <xsl:accumulator-rule match="p" select="$value + 1"/>
  </xsl:accumulator>
  <xsl:template match="/"><outline><xsl:apply-templates/></outline></xsl:template>
  <xsl:template match="article">
    <article after="{preceding-sibling::article[1]/@id}" next-alike="{following-sibling::article[@lang = current()/@lang][1]/@id}">
      <xsl:apply-templates/>
    </article>
  </xsl:template>
  <xsl:template match="sec">
    <sec first="{accumulator-before('paragraphs')}" last="{accumulator-after('paragraphs')}">
      <xsl:number level="multiple" count="sec" format="1.a.i "/>
      <xsl:apply-templates/>
    </sec>
  </xsl:template>
  <xsl:template match="item">
    <item under="{preceding-sibling::h[1]}"><xsl:number level="any" from="article" format="(I)"/></item>
  </xsl:template>
</xsl:stylesheet>
