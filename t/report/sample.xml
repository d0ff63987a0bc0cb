<?xml version="1.0" encoding="UTF-8"?>
<xtc-report version="1">
  <run runner="xsl-run" engine="xtc" subject="invoice.xsl" started="2027-01-02T10:15:00Z">
    <suite id="tests/invoice.xspec" title="Orders become invoices" file="tests/invoice.xspec">
      <group id="tests/invoice.xspec::An order with two items" title="An order with two items" line="8">
        <test id="tests/invoice.xspec::An order with two items::has a line for each" title="has a line for each" status="pass" line="14" time="0.000412">
          <source>&lt;x:expect label="has a line for each" test="count(//line) = 2"/&gt;</source>
          <actual type="xs:boolean">true</actual>
        </test>
        <test id="tests/invoice.xspec::An order with two items::adds the tax" title="adds the tax" status="fail" line="16" time="0.000731" tags="tax money">
          <message>/invoice/total[1]/text(): expected "59.50", but it is "59.5"</message>
          <source>&lt;x:expect label="adds the tax" href="invoice-17.xml"/&gt;</source>
          <expected format="xml">&lt;invoice id="17" currency="EUR"&gt;&lt;buyer&gt;Example Works&lt;/buyer&gt;&lt;line sku="A-1"&gt;20.00&lt;/line&gt;&lt;tax rate="19"&gt;9.50&lt;/tax&gt;&lt;total&gt;59.50&lt;/total&gt;&lt;/invoice&gt;</expected>
          <actual format="xml">&lt;invoice currency="EUR" id="17"&gt;&lt;buyer&gt;Example Works &lt;/buyer&gt;&lt;line sku="A-1"&gt;20.00&lt;/line&gt;&lt;tax rate="19"&gt;9.50&lt;/tax&gt;&lt;total&gt;59.5&lt;/total&gt;&lt;/invoice&gt;</actual>
          <output name="xsl:message">rate for DE: 19</output>
          <rerun>xtc-gen tests/invoice.xspec | xsl-run --only '*adds the tax' | xtc-text</rerun>
        </test>
      </group>
      <group id="tests/invoice.xspec::An empty order" title="An empty order" line="22">
        <test id="tests/invoice.xspec::An empty order::has no average" title="has no average" status="error" line="24" time="0.000208">
          <message>invoice.xsl:41:17: error FOAR0001: division by zero</message>
        </test>
        <test id="tests/invoice.xspec::An empty order::is refused" title="is refused" status="skip" line="27">
          <message>not decided yet</message>
        </test>
      </group>
    </suite>
    <end time="0.004100"/>
  </run>
  <run runner="tspec-run" tool="gcc">
    <suite id="corpus/tests.xml" file="corpus/tests.xml">
      <test id="corpus/tests.xml::empty struct" title="empty struct" status="pass" line="3" time="0.021000"/>
      <test id="corpus/tests.xml::label at end" title="label at end" status="xfail" line="9" time="0.019000">
        <message>exited with status 0, but should reject its input</message>
        <reason>accepted as an extension</reason>
      </test>
    </suite>
    <end time="0.041000"/>
  </run>
  <run runner="tspec-run" tool="clang">
    <suite id="corpus/tests.xml" file="corpus/tests.xml">
      <test id="corpus/tests.xml::empty struct" title="empty struct" status="fail" regression="true" line="3" time="0.034000">
        <message>the output differs</message>
        <expected>empty.c:1:8: warning: empty struct
1 warning generated.
</expected>
        <actual>empty.c:1:1: warning: empty struct
1 warning generated.
</actual>
        <attachment name="input">corpus/empty.c</attachment>
      </test>
      <test id="corpus/tests.xml::label at end" title="label at end" status="xpass" line="9" time="0.030000"/>
    </suite>
    <coverage file="invoice.xsl">
      <source>&lt;xsl:template name="main"/&gt;</source>
      <probe kind="template" line="1" column="1" name="main" count="3"/>
    </coverage>
    <note>2 tests were selected by tag</note>
    <end time="0.066000"/>
  </run>
  <run runner="numcmp">
    <suite id="ref/wave.txt" file="ref/wave.txt">
      <test id="ref/wave.txt::wave" title="wave" status="fail" time="0.002000">
        <message>2 of 12 values differ</message>
        <property name="tolerance">-r 1e-6</property>
        <series name="column 2" total="12">
1 0 0
2 0.5 0.5
3 0.87 0.87
4 1 1
5 0.87 0.87
6 0.5 0.8 !
7 0 0
8 -0.5 -0.5
9 -0.87 nan !
10 -1 -1
11 -0.87 -0.87
12 -0.5 -0.5
</series>
      </test>
    </suite>
    <end time="0.002000"/>
  </run>
</xtc-report>
