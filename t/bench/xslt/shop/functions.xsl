<!-- Typed functions that build nodes, an accumulator and xsl:try. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                exclude-result-prefixes="#all" expand-text="yes">
  <xsl:mode use-accumulators="items"/>
  <xsl:accumulator name="items" as="xs:integer" initial-value="0">
    <xsl:accumulator-rule match="quantity" select="$value + xs:integer(.)"/>
  </xsl:accumulator>
  <xsl:function name="f:field" as="element(field)">
    <xsl:param name="name" as="xs:string"/>
    <xsl:param name="value" as="xs:anyAtomicType?"/>
    <field name="{$name}">{$value}</field>
  </xsl:function>
  <xsl:function name="f:checksum" as="xs:integer">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="sum(for $i in 1 to string-length($text) return $i * string-to-codepoints($text)[$i]) mod 97"/>
  </xsl:function>
  <xsl:template match="/"><records><xsl:apply-templates select="shop/orders/order"/></records></xsl:template>
  <xsl:template match="order" as="element(record)">
    <xsl:variable name="fields" as="element(field)+"
                  select="@* ! f:field(name(), .), f:field('sum', f:checksum(@id || @date)),
                          f:field('items', accumulator-after('items'))"/>
    <record>
      <xsl:sequence select="$fields[@name != 'status']"/>
      <xsl:try select="100 idiv (count(line) - 1)"><xsl:catch>single</xsl:catch></xsl:try>
    </record>
  </xsl:template>
</xsl:stylesheet>
