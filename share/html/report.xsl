<?xml version="1.0" encoding="UTF-8"?>
<!--
  The page of xtc-html; xtc-html(1) describes the input. Jenkins blocks scripts and styles, so all
  that matters is plain HTML: a status is a word, a change is del, ins and mark, and folding is
  details. A union takes libxslt the product of its sides' sizes, so none has two large ones.
-->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="html" encoding="UTF-8" indent="no" version="5"/>

  <xsl:param name="style"/>
  <xsl:param name="script"/>

  <xsl:variable name="overview" select="/xtc-report/overview"/>
  <xsl:variable name="runs" select="/xtc-report/run"/>
  <xsl:variable name="bad-count" select="$overview/@fail + $overview/@error + $overview/@xpass"/>
  <xsl:variable name="is-small" select="$overview/@total &lt;= 200"/>
  <xsl:variable name="names-engines" select="$runs/@engine != string($runs/@engine)"/>

  <xsl:variable name="verdict">
    <xsl:choose>
      <xsl:when test="$overview/@verdict = 'passed'">Passed</xsl:when>
      <xsl:when test="$overview/@verdict = 'failed'">Failed</xsl:when>
      <xsl:otherwise>Trouble</xsl:otherwise>
    </xsl:choose>
    <xsl:if test="$overview/@partial"> (partial)</xsl:if>
  </xsl:variable>

  <xsl:variable name="title">
    <xsl:choose>
      <xsl:when test="$overview/@title"><xsl:value-of select="$overview/@title"/></xsl:when>
      <xsl:when test="count($runs/suite) = 1 and $runs/suite/@title">
        <xsl:value-of select="$runs/suite/@title"/>
      </xsl:when>
      <xsl:otherwise>Test report</xsl:otherwise>
    </xsl:choose>
  </xsl:variable>

  <xsl:template match="/">
    <html lang="en">
      <head>
        <meta http-equiv="Content-Security-Policy"
              content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"/>
        <meta name="viewport" content="width=device-width, initial-scale=1"/>
        <title><xsl:value-of select="concat($verdict, ' – ', $title)"/></title>
        <style><xsl:value-of select="$style"/></style>
      </head>
      <body>
        <xsl:apply-templates select="$overview"/>
        <xsl:call-template name="toolbar"/>
        <main>
          <xsl:call-template name="failures"/>
          <xsl:apply-templates select="$overview/matrix"/>
          <xsl:call-template name="all-tests"/>
          <xsl:apply-templates select="$overview/covered"/>
          <xsl:call-template name="slowest"/>
          <xsl:call-template name="runs"/>
        </main>
        <script><xsl:value-of select="$script"/></script>
      </body>
    </html>
  </xsl:template>

  <!-- The top of the page -->

  <xsl:template match="overview">
    <header class="{@verdict}">
      <h1>
        <strong><xsl:value-of select="$verdict"/></strong>
        <xsl:text> </xsl:text>
        <xsl:value-of select="$title"/>
      </h1>
      <p>
        <xsl:value-of select="@counts"/>
        <xsl:apply-templates select="@duration" mode="aside"/>
      </p>
      <div class="bar">
        <xsl:for-each select="(@error | @fail | @xpass | @xfail | @skip | @pass)[. != 0]">
          <span class="{name()}" style="flex-grow: {.}"/>
        </xsl:for-each>
      </div>
      <xsl:apply-templates select="../trouble"/>
      <xsl:apply-templates select="$runs/trouble"/>
      <xsl:apply-templates select="trouble | @refusal"/>
      <xsl:for-each select="@partial">
        <p class="note">This run is partial: <xsl:value-of select="."/>.</p>
      </xsl:for-each>
      <xsl:for-each select="$runs/note">
        <p class="note"><xsl:value-of select="."/></p>
      </xsl:for-each>
      <xsl:for-each select="covered">
        <p class="note"><a href="#coverage">Coverage</a>: <xsl:value-of select="@figures"/></p>
      </xsl:for-each>
    </header>
  </xsl:template>

  <xsl:template match="trouble | @refusal">
    <pre class="trouble"><samp><xsl:value-of select="."/></samp></pre>
  </xsl:template>

  <xsl:template match="@*" mode="aside">
    <xsl:text> </xsl:text>
    <small><xsl:value-of select="."/></small>
  </xsl:template>

  <!-- The script shows it. -->
  <xsl:template name="toolbar">
    <nav id="toolbar" hidden="hidden">
      <input id="search" type="search" placeholder="Search tests" aria-label="Search tests"/>
      <button value="" aria-pressed="true">all <xsl:value-of select="$overview/@total"/></button>
      <xsl:for-each select="$overview">
        <xsl:for-each select="(@error | @fail | @xpass | @xfail | @skip | @pass)[. != 0]">
          <button class="{name()}" value="{name()}" aria-pressed="false">
            <xsl:value-of select="concat(name(), ' ', .)"/>
          </button>
        </xsl:for-each>
      </xsl:for-each>
      <output id="found"/>
    </nav>
  </xsl:template>

  <!-- Failures, each with all its details -->

  <xsl:template name="failures">
    <xsl:if test="$bad-count">
      <xsl:variable name="views" select="$runs/descendant::view[@section]"/>
      <xsl:call-template name="failure-section">
        <xsl:with-param name="heading" select="'Regressions'"/>
        <xsl:with-param name="views" select="$views[@section = 'regressions']"/>
        <xsl:with-param name="count" select="$overview/@regressions"/>
      </xsl:call-template>
      <xsl:call-template name="failure-section">
        <xsl:with-param name="heading" select="'Failures'"/>
        <xsl:with-param name="views" select="$views[@section = 'failures']"/>
        <xsl:with-param name="count" select="$bad-count - $overview/@regressions"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>

  <xsl:template name="failure-section">
    <xsl:param name="heading"/>
    <xsl:param name="views"/>
    <xsl:param name="count"/>
    <xsl:if test="$views">
      <section id="{$views/@section}" class="holder">
        <h2><xsl:value-of select="$heading"/><xsl:text> </xsl:text><small><xsl:value-of select="$count"/></small></h2>
        <xsl:if test="count($views) &lt; $count">
          <p class="note">
            <xsl:value-of select="concat('These are the first ', count($views), '. ')"/>
            <xsl:text>The others are listed under “All tests”.</xsl:text>
          </p>
        </xsl:if>
        <xsl:apply-templates select="$views" mode="card"/>
      </section>
    </xsl:if>
  </xsl:template>

  <xsl:template match="view" mode="card">
    <details id="{@anchor}" class="card test {../@status}">
      <xsl:if test="position() &lt;= 100"><xsl:attribute name="open">open</xsl:attribute></xsl:if>
      <summary>
        <b><xsl:value-of select="../@status"/></b>
        <xsl:text> </xsl:text>
        <span>
          <xsl:apply-templates select="ancestor::run" mode="tool"/>
          <xsl:value-of select="@name"/>
        </span>
        <xsl:apply-templates select="@duration" mode="aside"/>
      </summary>
      <xsl:apply-templates select=".." mode="details"/>
    </details>
  </xsl:template>

  <xsl:template match="run" mode="tool">
    <xsl:for-each select="@tool | @engine[$names-engines]">
      <i><xsl:value-of select="."/></i>
      <xsl:text> </xsl:text>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="test" mode="details">
    <div class="details">
      <p class="place">
        <a href="#{view/@anchor}" title="{@id}">
          <xsl:value-of select="view/@file"/>
          <xsl:if test="view/@file and @line">:<xsl:value-of select="@line"/></xsl:if>
          <xsl:if test="not(view/@file)"><xsl:value-of select="@id"/></xsl:if>
        </a>
        <xsl:if test="@tags"><xsl:text> </xsl:text><i><xsl:value-of select="@tags"/></i></xsl:if>
      </p>
      <xsl:if test="@status = 'xpass' and not(message)">
        <p class="message">This is a known failure, but it passes.</p>
      </xsl:if>
      <xsl:apply-templates select="message"/>
      <xsl:apply-templates select="view/diff"/>
      <xsl:if test="expected | actual">
        <xsl:call-template name="values"/>
      </xsl:if>
      <xsl:copy-of select="view/svg"/>
      <xsl:if test="reason or source or output or property or view/link or rerun">
        <dl>
          <xsl:apply-templates select="reason | source | output[text()]"/>
          <xsl:apply-templates select="property"/>
          <xsl:apply-templates select="view/link"/>
          <xsl:apply-templates select="rerun"/>
        </dl>
      </xsl:if>
    </div>
  </xsl:template>

  <xsl:template match="message">
    <pre class="message"><samp><xsl:value-of select="."/></samp></pre>
  </xsl:template>

  <xsl:template match="reason | source | output | property | rerun">
    <dt>
      <xsl:value-of select="@name"/>
      <xsl:if test="not(@name)"><xsl:value-of select="name()"/></xsl:if>
    </dt>
    <dd class="{name()}"><pre><code><xsl:value-of select="."/></code></pre></dd>
  </xsl:template>

  <xsl:template match="link">
    <dt><xsl:value-of select="@name"/></dt>
    <dd class="link"><a><xsl:copy-of select="@href"/><xsl:value-of select="."/></a></dd>
  </xsl:template>

  <!-- Values -->

  <xsl:template name="values">
    <xsl:choose>
      <xsl:when test="view/diff">
        <details class="raw">
          <summary>Exact values</summary>
          <xsl:call-template name="value-table"/>
        </details>
      </xsl:when>
      <xsl:otherwise><xsl:call-template name="value-table"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template name="value-table">
    <table class="values">
      <tr><xsl:apply-templates select="expected | actual" mode="heading"/></tr>
      <tr>
        <xsl:for-each select="expected | actual">
          <td>
            <xsl:apply-templates select="@cut-before"/>
            <pre><samp><xsl:value-of select="."/></samp></pre>
            <xsl:apply-templates select="@cut-after"/>
          </td>
        </xsl:for-each>
      </tr>
    </table>
  </xsl:template>

  <xsl:template match="@cut-before | @cut-after">
    <small><xsl:value-of select="."/> bytes are not in the report</small>
  </xsl:template>

  <xsl:template match="expected | actual" mode="heading">
    <th>
      <xsl:if test="self::expected">Expected</xsl:if>
      <xsl:if test="self::actual">Actual</xsl:if>
      <xsl:apply-templates select="@type" mode="aside"/>
      <xsl:if test="not(text())"><xsl:text> </xsl:text><small>empty</small></xsl:if>
    </th>
  </xsl:template>

  <xsl:template match="diff">
    <table class="values diff">
      <tr><xsl:apply-templates select="../../expected | ../../actual" mode="heading"/></tr>
      <xsl:apply-templates/>
    </table>
  </xsl:template>

  <xsl:template match="gap">
    <tr><td colspan="2" class="gap">… <xsl:value-of select="."/> …</td></tr>
  </xsl:template>

  <xsl:template match="same">
    <tr class="same">
      <xsl:for-each select="line">
        <td><pre><samp><xsl:value-of select="@before"/></samp></pre></td>
      </xsl:for-each>
    </tr>
  </xsl:template>

  <xsl:template match="changed">
    <tr>
      <td>
        <xsl:for-each select="line[1][@number]">
          <xsl:attribute name="class">removed</xsl:attribute>
          <pre><del><xsl:apply-templates select="."/></del></pre>
        </xsl:for-each>
      </td>
      <td>
        <xsl:for-each select="line[2][@number]">
          <xsl:attribute name="class">added</xsl:attribute>
          <pre><ins><xsl:apply-templates select="."/></ins></pre>
        </xsl:for-each>
      </td>
    </tr>
  </xsl:template>

  <xsl:template match="line">
    <xsl:value-of select="@before"/>
    <xsl:if test="@changed"><mark><xsl:value-of select="@changed"/></mark></xsl:if>
    <xsl:value-of select="@after"/>
  </xsl:template>

  <!-- Tests by tool -->

  <xsl:template match="matrix">
    <section id="matrix" class="overall">
      <h2>Tests by tool</h2>
      <xsl:if test="count(row) &lt; @rows">
        <p class="note">
          <xsl:value-of select="concat('These are ', count(row), ' of ', @rows, ', failures first.')"/>
        </p>
      </xsl:if>
      <div class="card scrolls">
        <table>
          <tr>
            <th scope="col">Test</th>
            <xsl:for-each select="column"><th scope="col"><xsl:value-of select="."/></th></xsl:for-each>
          </tr>
          <xsl:for-each select="row">
            <tr>
              <th scope="row">
                <xsl:value-of select="@name"/>
                <xsl:apply-templates select="@suite" mode="aside"/>
              </th>
              <xsl:apply-templates select="cell"/>
            </tr>
          </xsl:for-each>
        </table>
      </div>
    </section>
  </xsl:template>

  <xsl:template match="cell[@status]">
    <td class="{@status}"><a href="#{@anchor}"><b><xsl:value-of select="@status"/></b></a></td>
  </xsl:template>

  <xsl:template match="cell">
    <td>–</td>
  </xsl:template>

  <!-- All tests, by suite and group -->

  <xsl:template name="all-tests">
    <xsl:if test="$overview/@total != 0">
      <section id="tests" class="holder">
        <h2>All tests <small><xsl:value-of select="$overview/@total"/></small></h2>
        <xsl:apply-templates select="$runs/suite"/>
      </section>
    </xsl:if>
  </xsl:template>

  <xsl:template match="suite">
    <xsl:variable name="statuses" select="descendant::test/@status"/>
    <xsl:variable name="bad" select="count($statuses[. = 'fail' or . = 'error' or . = 'xpass'])"/>
    <details class="card holder">
      <xsl:if test="$is-small"><xsl:attribute name="open">open</xsl:attribute></xsl:if>
      <summary>
        <span>
          <xsl:apply-templates select=".." mode="tool"/>
          <strong>
            <xsl:value-of select="@title"/>
            <xsl:if test="not(@title)"><xsl:value-of select="@id"/></xsl:if>
          </strong>
          <xsl:apply-templates select="@file[../@title != .]" mode="aside"/>
        </span>
        <xsl:if test="$bad"><xsl:text> </xsl:text><b class="fail"><xsl:value-of select="$bad"/> failing</b></xsl:if>
        <xsl:text> </xsl:text>
        <small>
          <xsl:value-of select="count($statuses)"/> test<xsl:if test="count($statuses) != 1">s</xsl:if>
        </small>
      </summary>
      <ul><xsl:apply-templates/></ul>
    </details>
  </xsl:template>

  <xsl:template match="group">
    <li class="holder">
      <span><xsl:value-of select="@title"/></span>
      <ul><xsl:apply-templates/></ul>
    </li>
  </xsl:template>

  <xsl:template match="test">
    <xsl:choose>
      <xsl:when test="not(view/@name)">
        <!-- Tags as text: libxml2 indexes the ids of elements, in more than linear time. -->
        <xsl:value-of disable-output-escaping="yes" select="concat('&lt;li id=&quot;', view/@anchor,
            '&quot; class=&quot;test row ', @status, '&quot;>&lt;b>', @status, '&lt;/b> ')"/>
        <xsl:value-of select="@title"/>
        <xsl:if test="message">: <xsl:value-of select="message"/></xsl:if>
        <xsl:text disable-output-escaping="yes">&lt;/li></xsl:text>
      </xsl:when>
      <xsl:when test="view/@section">
        <li class="test {@status}">
          <a class="row" href="#{view/@anchor}"><xsl:call-template name="test-line"/></a>
        </li>
      </xsl:when>
      <xsl:otherwise>
        <li class="test {@status}">
          <details id="{view/@anchor}">
            <summary class="row"><xsl:call-template name="test-line"/></summary>
            <xsl:apply-templates select="." mode="details"/>
          </details>
        </li>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template name="test-line">
    <b><xsl:value-of select="@status"/></b>
    <xsl:text> </xsl:text>
    <span><xsl:value-of select="@title"/></span>
    <xsl:apply-templates select="view/@duration" mode="aside"/>
  </xsl:template>

  <!-- Coverage -->

  <xsl:template match="covered">
    <section id="coverage" class="overall">
      <h2>Coverage <small><xsl:value-of select="@figures"/></small></h2>
      <xsl:apply-templates select="file"/>
    </section>
  </xsl:template>

  <xsl:template match="covered/file">
    <details class="card">
      <xsl:if test="last() = 1"><xsl:attribute name="open">open</xsl:attribute></xsl:if>
      <summary>
        <span><strong><xsl:value-of select="@name"/></strong></span>
        <xsl:apply-templates select="@figures" mode="aside"/>
        <meter max="100" low="70" high="90" optimum="100" value="{@percent}"/>
      </summary>
      <table class="listing">
        <tr><th>Line</th><th>Runs</th><th/><th>Source</th></tr>
        <xsl:apply-templates select="source-line"/>
      </table>
    </details>
  </xsl:template>

  <xsl:template match="source-line">
    <tr>
      <xsl:for-each select="@state">
        <xsl:attribute name="class"><xsl:value-of select="."/></xsl:attribute>
      </xsl:for-each>
      <td><xsl:value-of select="position()"/></td>
      <td><xsl:value-of select="@count"/></td>
      <td><xsl:value-of select="@state[. != 'ran']"/></td>
      <td>
        <pre><xsl:value-of select="."/></pre>
        <xsl:if test="@misses"><small>Never ran: <xsl:value-of select="@misses"/></small></xsl:if>
      </td>
    </tr>
  </xsl:template>

  <!-- The foot of the page -->

  <xsl:template name="slowest">
    <xsl:if test="$overview/slow[2]">
      <section id="slowest" class="overall">
        <h2>Slowest tests</h2>
        <ol class="card">
          <xsl:for-each select="$overview/slow">
            <li style="--share: {@share}">
              <a class="row" href="#{@anchor}">
                <span><xsl:value-of select="."/></span>
                <xsl:apply-templates select="@duration" mode="aside"/>
              </a>
            </li>
          </xsl:for-each>
        </ol>
      </section>
    </xsl:if>
  </xsl:template>

  <xsl:template name="runs">
    <xsl:if test="$runs/@*">
      <details id="runs" class="overall">
        <summary>Runs</summary>
        <ul>
          <xsl:for-each select="$runs[@*]">
            <li>
              <xsl:value-of select="@runner"/>
              <xsl:for-each select="@*[name() != 'runner']">
                <xsl:value-of select="concat(', ', name(), ' ', .)"/>
              </xsl:for-each>
            </li>
          </xsl:for-each>
        </ul>
      </details>
    </xsl:if>
  </xsl:template>
</xsl:stylesheet>
