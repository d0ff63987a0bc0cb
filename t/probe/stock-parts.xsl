<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:f="urn:f">
  <xsl:function name="f:worth" cache="yes">
    <xsl:param name="count"/>
    <xsl:sequence select="if ($count >= 100)
                          then 'plenty'
                          else $count*$rate"/>
  </xsl:function>

  <xsl:template name="unused">
    <xsl:value-of select="upper-case('never')"/>
  </xsl:template>
</xsl:stylesheet>
