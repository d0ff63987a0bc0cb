<?xml version="1.0" encoding="UTF-8"?>
<!--
  The runtime of a compiled suite. xtc-gen copies these declarations into each one. Those that are
  not used when hosted let another processor reach the same verdicts: xsl-run has them built in.
-->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xtc="urn:xtc:suite">

  <!-- Only for a suite whose own instructions take the module's default mode. -->
  <xsl:param name="xtc:default-mode" static="yes" select="
    let $mode := if ($xtc:imported) then doc($xtc:module)/*/@default-mode else (),
        $name := normalize-space($mode)
    return if (not($mode)) then '#unnamed'
      else if (contains($name, '{') or not(contains($name, ':'))) then $name
      else resolve-QName($name, $mode/..)
        ! concat('Q{', namespace-uri-from-QName(.), '}', local-name-from-QName(.))"/>

  <!-- Two functions of XSpec's that suites call. Only for a suite that declares their namespace. -->

  <xsl:function name="deq:deep-equal" xmlns:deq="urn:x-xspec:common:deep-equal">
    <xsl:param name="expected"/>
    <xsl:param name="actual"/>
    <xsl:param name="flags" as="xs:string"/>
    <xsl:sequence select="if ($flags = ('', '1')) then xtc:matches($expected, $actual, $flags = '1')
                          else error(xs:QName('xtc:flags'), 'the only flag is 1')"/>
  </xsl:function>

  <xsl:function name="wrap:wrap-nodes" xmlns:wrap="urn:x-xspec:common:wrap">
    <xsl:param name="nodes" as="node()*"/>
    <xsl:document><xsl:sequence select="$nodes"/></xsl:document>
  </xsl:function>

  <!-- External calls -->

  <xsl:function name="xtc:apply" use-when="not($xtc:hosted)">
    <xsl:param name="selection"/>
    <xsl:param name="options"/>
    <xsl:variable name="key" select="
      if ($selection instance of node()) then 'source-node' else 'initial-match-selection'"/>
    <xsl:sequence select="xtc:transform(map:put($options, $key, $selection))"
                  xmlns:map="http://www.w3.org/2005/xpath-functions/map"/>
  </xsl:function>

  <xsl:function name="xtc:call" use-when="not($xtc:hosted)">
    <xsl:param name="context"/>
    <xsl:param name="options"/>
    <xsl:sequence select="if (empty($context)) then xtc:transform($options)
                          else $context ! xtc:transform(map:put($options, 'global-context-item', .))"
                  xmlns:map="http://www.w3.org/2005/xpath-functions/map"/>
  </xsl:function>

  <xsl:function name="xtc:transform" use-when="not($xtc:hosted)">
    <xsl:param name="options"/>
    <xsl:variable name="fixed"
                  select="map { 'stylesheet-location': $xtc:module, 'delivery-format': 'raw' }"/>
    <xsl:sequence select="transform(map:merge(($options, $fixed)))?output"
                  xmlns:map="http://www.w3.org/2005/xpath-functions/map"/>
  </xsl:function>

  <!-- What only xsl-run can see -->

  <xsl:function name="xtc:messages" use-when="not($xtc:hosted)">
    <xsl:sequence select="error(xs:QName('xtc:needs-host'), 'only xsl-run keeps messages')"/>
  </xsl:function>

  <xsl:function name="xtc:result-documents" use-when="not($xtc:hosted)">
    <xsl:sequence select="error(xs:QName('xtc:needs-host'), 'only xsl-run keeps result documents')"/>
  </xsl:function>

  <xsl:function name="xtc:result-document" use-when="not($xtc:hosted)">
    <xsl:param name="href"/>
    <xsl:sequence select="xtc:result-documents()($href)"/>
  </xsl:function>

  <!-- Judging: each test that is asked for gives one boolean -->

  <xsl:function name="xtc:begin-test" use-when="not($xtc:hosted)">
    <xsl:param name="number"/>
    <xsl:param name="wanted"/>
    <xsl:param name="result"/>
    <!-- An error in the result counts even if the test does not look at it. -->
    <xsl:sequence select="$number = $wanted and string-length(string(count($result))) gt 0"/>
  </xsl:function>

  <xsl:function name="xtc:expect-true" use-when="not($xtc:hosted)">
    <xsl:param name="value"/>
    <xsl:sequence select="$value treat as xs:boolean"/>
  </xsl:function>

  <xsl:function name="xtc:expect-deep-equal" use-when="not($xtc:hosted)">
    <xsl:param name="expected"/>
    <xsl:param name="actual"/>
    <xsl:sequence select="deep-equal($expected, $actual)"/>
  </xsl:function>

  <xsl:function name="xtc:expect-predicate" use-when="not($xtc:hosted)">
    <xsl:param name="expected"/>
    <xsl:param name="name"/>
    <xsl:param name="holds"/>
    <xsl:sequence select="$holds treat as xs:boolean"/>
  </xsl:function>

  <xsl:function name="xtc:expect-error" use-when="not($xtc:hosted)">
    <xsl:param name="expected"/>
    <xsl:param name="code"/>
    <xsl:param name="description"/>
    <xsl:sequence select="$expected eq $code"/>
  </xsl:function>

  <xsl:function name="xtc:lacks-error" use-when="not($xtc:hosted)">
    <xsl:param name="expected"/>
    <xsl:param name="result"/>
    <xsl:sequence select="string(count($result)) eq ''"/>
  </xsl:function>

  <xsl:function name="xtc:has-wrong-type" use-when="not($xtc:hosted)">
    <xsl:param name="type"/>
    <xsl:sequence select="false()"/>
  </xsl:function>

  <xsl:function name="xtc:expect-match" use-when="not($xtc:hosted)">
    <xsl:param name="expected"/>
    <xsl:param name="actual"/>
    <xsl:param name="lenient"/>
    <xsl:sequence select="xtc:matches($expected, $actual, $lenient)"/>
  </xsl:function>

  <xsl:function name="xtc:expect-test-match" use-when="not($xtc:hosted)">
    <xsl:param name="expected"/>
    <xsl:param name="value"/>
    <xsl:param name="lenient"/>
    <xsl:sequence select="if ($value instance of xs:boolean)
                          then error(xs:QName('xtc:boolean-test'), 'a boolean test takes no value')
                          else xtc:matches($expected, $value, $lenient)"/>
  </xsl:function>

  <!-- XSpec's comparison -->

  <xsl:function name="xtc:is-content" use-when="not($xtc:hosted)">
    <xsl:param name="items"/>
    <xsl:sequence select="exists($items) and $items instance of node()*
      and empty($items[. instance of attribute() or . instance of namespace-node()])"/>
  </xsl:function>

  <xsl:function name="xtc:focus" use-when="not($xtc:hosted)">
    <xsl:param name="result"/>
    <xsl:choose>
      <xsl:when test="xtc:is-content($result)">
        <xsl:document><xsl:sequence select="$result"/></xsl:document>
      </xsl:when>
      <xsl:otherwise><xsl:sequence select="$result[last() eq 1]"/></xsl:otherwise>
    </xsl:choose>
  </xsl:function>

  <xsl:function name="xtc:matches" use-when="not($xtc:hosted)">
    <xsl:param name="expected"/>
    <xsl:param name="actual"/>
    <xsl:param name="lenient"/>
    <xsl:sequence select="
      if ($lenient and $actual instance of text()+ and $expected instance of xs:string)
        then $expected eq string-join($actual)
      else if ($lenient and $actual instance of text()+ and $expected instance of xs:numeric)
        then deep-equal($expected, number(string-join($actual)))
      else if (count($expected) ne count($actual)
               and xtc:is-content($expected) and xtc:is-content($actual))
        then xtc:match-all(xtc:focus($expected)/node(), xtc:focus($actual)/node())
      else if ($expected instance of attribute()+ and $expected[. instance of attribute(x:attrs)] = '...')
        then $actual instance of attribute()* and xtc:match-attributes($expected, $actual)
      else xtc:match-all($expected, $actual)" xmlns:x="http://www.jenitennison.com/xslt/xspec"/>
  </xsl:function>

  <xsl:function name="xtc:match-all" use-when="not($xtc:hosted)">
    <xsl:param name="expected"/>
    <xsl:param name="actual"/>
    <xsl:sequence select="count($expected) eq count($actual)
      and (every $i in 1 to count($expected) satisfies xtc:match($expected[$i], $actual[$i]))"/>
  </xsl:function>

  <xsl:function name="xtc:match-attributes" use-when="not($xtc:hosted)">
    <xsl:param name="expected"/>
    <xsl:param name="actual"/>
    <xsl:variable name="open" select="$expected[. instance of attribute(x:attrs)][. = '...']"
                  xmlns:x="http://www.jenitennison.com/xslt/xspec"/>
    <xsl:sequence select="($open or count($expected) eq count($actual))
      and (every $wanted in $expected except $open satisfies
           some $found in $actual satisfies xtc:match($wanted, $found))"/>
  </xsl:function>

  <xsl:function name="xtc:match" use-when="not($xtc:hosted)">
    <xsl:param name="expected"/>
    <xsl:param name="actual"/>
    <xsl:sequence select="
      if ($expected instance of node() and $actual instance of node())
      then xtc:match-nodes($expected, $actual) else deep-equal($expected, $actual)"/>
  </xsl:function>

  <xsl:function name="xtc:match-nodes" use-when="not($xtc:hosted)">
    <xsl:param name="expected" as="node()"/>
    <xsl:param name="actual" as="node()"/>
    <xsl:sequence select="
      if ($expected/self::text() = '...') then true()
      else if (xtc:kind($expected) ne xtc:kind($actual)
               or not(deep-equal(node-name($expected), node-name($actual)))) then false()
      else if ($expected/self::document-node())
        then xtc:match-all($expected/node(), $actual/node())
      else if ($expected/self::*)
        then xtc:match-attributes($expected/@*, $actual/@*)
          and ($expected/node()[last() eq 1]/self::text() = '...'
               or xtc:match-all($expected/node(), $actual/node()))
      else string($expected) = ('...', string($actual))"/>
  </xsl:function>

  <xsl:function name="xtc:kind" use-when="not($xtc:hosted)">
    <xsl:param name="node"/>
    <xsl:sequence select="index-of($node ! (
      . instance of document-node(), . instance of element(), . instance of attribute(),
      . instance of text(), . instance of comment(), . instance of processing-instruction(),
      . instance of namespace-node()), true())"/>
  </xsl:function>

  <!-- The report -->

  <xsl:output name="xtc:report" method="xml" encoding="UTF-8" indent="yes"
              use-when="not($xtc:hosted)"/>

  <xsl:template name="xsl:initial-template" use-when="not($xtc:hosted)">
    <xsl:variable name="manifest" select="document('')/*/xtc:manifest"/>
    <xsl:result-document format="xtc:report">
      <xtc-report version="1">
        <run runner="xtc-gen" engine="{system-property('xsl:product-name')}">
          <suite file="{$manifest/@id}">
            <xsl:sequence select="$manifest/(@id, @title), xtc:report($manifest, $manifest/@id)"/>
          </suite>
          <end><xsl:sequence select="$manifest/@focused"/></end>
        </run>
      </xtc-report>
    </xsl:result-document>
  </xsl:template>

  <xsl:function name="xtc:report" use-when="not($xtc:hosted)">
    <xsl:param name="parent"/>
    <xsl:param name="suite"/>
    <xsl:for-each select="$parent/(xtc:group | xtc:unit)">
      <xsl:for-each select="self::xtc:group">
        <group id="{$suite}::{@id}"><xsl:sequence select="@title, xtc:report(., $suite)"/></group>
      </xsl:for-each>

      <xsl:variable name="tests" select="xtc:test"/>
      <xsl:variable name="live" select="index-of($tests ! empty(@skip), true())"/>
      <xsl:variable name="statuses" select="@number ! xtc:statuses(xs:integer(.), $live)"/>
      <xsl:for-each select="$tests">
        <xsl:variable name="index" select="index-of($live, position())"/>
        <test id="{$suite}::{@id}" status="{if (@skip) then 'skip' else $statuses[$index]}">
          <xsl:sequence select="@title"/>
        </test>
      </xsl:for-each>
    </xsl:for-each>
  </xsl:function>

  <!-- After an error each test runs alone, so that only those that it concerns are lost. -->
  <xsl:function name="xtc:statuses" use-when="not($xtc:hosted)">
    <xsl:param name="unit"/>
    <xsl:param name="tests"/>
    <xsl:try select="xtc:run-unit($unit, $tests) ! (if (.) then 'pass' else 'fail')">
      <xsl:catch select="if (count($tests) eq 1) then 'error' else $tests ! xtc:statuses($unit, .)"/>
    </xsl:try>
  </xsl:function>
</xsl:stylesheet>
