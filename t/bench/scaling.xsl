<!-- Idioms that a naive processor runs in quadratic time. Each named template is one. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:bench"
                xmlns:map="http://www.w3.org/2005/xpath-functions/map"
                xmlns:array="http://www.w3.org/2005/xpath-functions/array" expand-text="yes">
  <xsl:output method="text"/>
  <xsl:variable name="orders" select="//order"/>

  <xsl:template name="count-siblings">
    <xsl:for-each select="$orders">{count(preceding-sibling::order[@status = 'paid'])} </xsl:for-each>
  </xsl:template>
  <xsl:template name="count-preceding">
    <xsl:for-each select="$orders">{count(preceding::line)} </xsl:for-each>
  </xsl:template>
  <xsl:template name="running-total">
    <xsl:for-each select="$orders">{sum(preceding-sibling::order/line/quantity)} </xsl:for-each>
  </xsl:template>
  <xsl:template name="last-sibling">
    <xsl:for-each select="$orders">{following-sibling::order[last()]/@id} {../order[last()]/@id} </xsl:for-each>
  </xsl:template>
  <xsl:template name="all-siblings">{count($orders/following-sibling::order)} {count($orders/preceding::note)}</xsl:template>
  <xsl:template name="nearest">
    <xsl:for-each select="$orders">{preceding::product[1]/@id} {exists(following::product)} </xsl:for-each>
  </xsl:template>
  <xsl:template name="first-of-kind">
    <xsl:value-of select="count($orders[not(@customer = preceding-sibling::order/@customer)])"/>
  </xsl:template>
  <xsl:template name="count-alike">
    <xsl:for-each select="$orders">{count(preceding-sibling::*[name() = name(current())])} </xsl:for-each>
  </xsl:template>
  <xsl:template name="absent-sibling">
    <xsl:for-each select="$orders">{preceding-sibling::heading[1]} {exists(following-sibling::*[@rush])} </xsl:for-each>
  </xsl:template>
  <xsl:template name="owned-siblings">
    <xsl:for-each select="$orders[@status = 'open']">
      <xsl:value-of select="count(following-sibling::order[preceding-sibling::order[@status = 'open'][1] is current()])"/>
    </xsl:for-each>
  </xsl:template>
  <xsl:template name="by-position">
    <xsl:for-each select="$orders">
      <xsl:variable name="n" select="position()"/>
      <xsl:value-of select="../order[$n - 1]/@id, $orders[position() gt $n and position() lt $n + 3]/@id"/>
    </xsl:for-each>
  </xsl:template>
  <xsl:template name="positional-pattern">
    <xsl:apply-templates select="$orders" mode="position"/>
  </xsl:template>
  <xsl:template match="order[last()] | order[position() mod 2 = 0]" mode="position">x</xsl:template>
  <xsl:template name="numbering">
    <xsl:for-each select="$orders/line">
      <xsl:number level="multiple" count="order|line"/>
      <xsl:number level="any" count="line[quantity > 10]" from="orders"/>
    </xsl:for-each>
  </xsl:template>
  <xsl:template name="predicate-join">
    <xsl:apply-templates select="//customer" mode="join"/>
  </xsl:template>
  <xsl:template match="customer" mode="join">{sum(//order[@customer = current()/@id]/line/quantity)} </xsl:template>
  <xsl:template name="ancestor-join">
    <xsl:for-each select="$orders">{ancestor::shop/customers/customer[@id = current()/@customer]/name} </xsl:for-each>
  </xsl:template>
  <xsl:template name="function-join">{count($orders ! f:customer(string(@customer), /))}</xsl:template>
  <xsl:function name="f:customer">
    <xsl:param name="id"/>
    <xsl:param name="document"/>
    <xsl:sequence select="$document//customer[@id eq $id]"/>
  </xsl:function>
  <xsl:template name="first-match-join">
    <xsl:for-each select="$orders">{//customer[@id = current()/@customer][1]/name} </xsl:for-each>
  </xsl:template>
  <xsl:template name="next-of-kind">
    <xsl:for-each select="$orders">{following::order[@customer = current()/@customer][1]/@id} </xsl:for-each>
  </xsl:template>
  <xsl:template name="siblings-in-variable">
    <xsl:for-each select="$orders">
      <xsl:variable name="earlier" select="preceding-sibling::order"/>
      <xsl:value-of select="count($earlier), $earlier[last()]/@id"/>
    </xsl:for-each>
  </xsl:template>
  <xsl:template name="two-key-join">
    <xsl:for-each select="$orders">
      <xsl:value-of select="count($orders[@status = current()/@status][@customer = current()/@customer]),
                            count($orders[@id = current()/@id or @customer = current()/@id])"/>
    </xsl:for-each>
  </xsl:template>
  <xsl:template name="share-of-group">
    <xsl:for-each-group select="$orders" group-by="@status">
      <xsl:for-each select="current-group()">{count(line) div count(current-group()/line)} </xsl:for-each>
    </xsl:for-each-group>
  </xsl:template>
  <xsl:template name="nested-for">
    <xsl:value-of select="for $c in //customer, $o in $orders[@status = 'open' and $c/@id eq @customer] return $o/@id"/>
  </xsl:template>
  <xsl:template name="quantified-join">
    <xsl:value-of select="count(for $c in //customer return $c[some $o in $orders satisfies $o/@customer = $c/@id])"/>
  </xsl:template>
  <xsl:template name="anti-join">{count(//customer[not(@id = //order[@status = 'paid']/@customer)])}</xsl:template>
  <xsl:template name="distinct-groups">
    <xsl:for-each select="distinct-values($orders/@customer)">{count($orders[@customer = current()])} </xsl:for-each>
  </xsl:template>
  <xsl:template name="index-of">
    <xsl:variable name="ids" select="$orders/string(@id)"/>
    <xsl:for-each select="$ids">{index-of($ids, .)} </xsl:for-each>
  </xsl:template>
  <xsl:template name="membership">
    <xsl:variable name="paid" select="$orders[@status = 'paid']"/>
    <xsl:value-of select="count($orders[. intersect $paid]), count($orders[count(. | $paid) = count($paid)])"/>
  </xsl:template>
  <xsl:template name="string-append">{string-length(fold-left($orders, '', function($all, $o) {$all || $o/note}))}</xsl:template>
  <xsl:template name="string-prepend">{string-length(fold-right($orders, '', function($o, $all) {$o/note || $all}))}</xsl:template>
  <xsl:template name="sequence-append">{count(f:collect($orders, ()))}</xsl:template>
  <xsl:function name="f:collect" as="xs:string*">
    <xsl:param name="rest" as="element(order)*"/>
    <xsl:param name="done" as="xs:string*"/>
    <xsl:sequence select="if ($rest) then f:collect($rest[position() > 1], ($done, string($rest[1]/@id))) else $done"/>
  </xsl:function>
  <xsl:template name="sequence-prepend">{count(fold-left($orders, (), function($all, $o) {$o, $all}))}</xsl:template>
  <xsl:template name="recursive-result">{count(f:ids($orders))}</xsl:template>
  <xsl:function name="f:ids">
    <xsl:param name="rest"/>
    <xsl:sequence select="if (empty($rest)) then () else (head($rest)/@id, f:ids(tail($rest)))"/>
  </xsl:function>
  <xsl:template name="containers">
    <xsl:iterate select="$orders">
      <xsl:param name="map" as="map(xs:string, element(order))" select="map {}"/>
      <xsl:param name="array" as="array(element())" select="[]"/>
      <xsl:on-completion>{map:size($map)} {array:size($array)}</xsl:on-completion>
      <xsl:next-iteration>
        <xsl:with-param name="map" select="map:put($map, string(@id), .)"/>
        <xsl:with-param name="array" select="array:append($array, .)"/>
      </xsl:next-iteration>
    </xsl:iterate>
  </xsl:template>
  <xsl:template name="merge-append">
    <xsl:value-of select="map:size(fold-left($orders, map {}, function($all, $o) {map:merge(($all, map {string($o/@id): 1}))}))"/>
  </xsl:template>
  <xsl:template name="characters">
    <xsl:variable name="text" select="string-join($orders/note/em)"/>
    <xsl:value-of select="count((1 to string-length($text))[substring($text, ., 1) = 'é'])"/>
  </xsl:template>
</xsl:stylesheet>
