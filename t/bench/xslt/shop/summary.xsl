<!-- Aggregates, distinct values and adjacent groups: little output. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:template match="/">
    <summary lines="{count(//line)}" dearest="{max(//price)}" cities="{count(distinct-values(//city))}"
             words="{count(distinct-values(//note/tokenize(.)))}">
      <xsl:for-each select="sort(distinct-values(//@status))">
        <xsl:variable name="status" select="."/>
        <status name="{.}" mean="{round(avg($root//order[@status = $status]/line/xs:integer(quantity)), 3)}"/>
      </xsl:for-each>
      <xsl:for-each-group select="//order" group-adjacent="@status = 'returned'">
        <xsl:if test="current-grouping-key() and count(current-group()) gt 4">{@id} </xsl:if>
      </xsl:for-each-group>
    </summary>
  </xsl:template>
  <xsl:variable name="root" select="/"/>
</xsl:stylesheet>
