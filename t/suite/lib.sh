# shellcheck shell=bash
# What the tests of suites share. Each writer takes the content of the root element on stdin.

XSLT='xmlns:xsl="http://www.w3.org/1999/XSL/Transform"'
SAXON_JAR=${SAXON_JAR:-/usr/share/java/Saxon-HE.jar}

# module [ATTRIBUTES [FILE]]: writes m.xsl.
module() {
    {
        echo "<xsl:stylesheet $XSLT xmlns:f='urn:f' ${1:-version='3.0'} exclude-result-prefixes='f'>"
        cat
        echo '</xsl:stylesheet>'
    } >"${2:-m.xsl}"
}

# xtc [ATTRIBUTES]: writes s.xtc, whose content starts on line 2.
xtc() {
    {
        echo "<t:suite xmlns:t='http://www.fgeorges.org/xslt/unit-test' $XSLT xmlns:f='urn:f'" \
            "${1-script='m.xsl'}>"
        cat
        echo '</t:suite>'
    } >s.xtc
}

# xspec [ATTRIBUTES [FILE]]: writes s.xspec, whose content starts on line 2.
xspec() {
    {
        echo "<x:description xmlns:x='http://www.jenitennison.com/xslt/xspec' xmlns:f='urn:f'" \
            "stylesheet='m.xsl' ${1-}>"
        cat
        echo '</x:description>'
    } >"${2:-s.xspec}"
}

# A module that gives back what it gets.
mirror() {
    module "version='3.0'" <<'XML'
<xsl:function name="f:same" visibility="public">
  <xsl:param name="value"/><xsl:sequence select="$value"/>
</xsl:function>
<xsl:template match="." mode="same"><xsl:sequence select="."/></xsl:template>
<xsl:template name="same"><xsl:param name="value"/><xsl:sequence select="$value"/></xsl:template>
XML
}

# run STATUS SUITE [OPTION...]: runs it into report.xml and checks the status.
run() {
    xtc-gen "$2" >compiled.xsl
    exits "$1" xsl-run "${@:3}" <compiled.xsl
    mv stdout report.xml
}

# Lists each test of report.xml as its status and title.
verdicts() {
    xpath-run '//test/normalize-space(@status || " " || @title)' report.xml
}

# Checks that every test's title starts with the status that it has.
as_titled() {
    verdicts >listed
    [ -s listed ]
    awk '$1 != $2 { print "wrong: " $0; wrong = 1 } END { exit wrong }' listed
}

# Checks that the runtime for other processors reaches the verdicts of report.xml.
portable_agrees() {
    verdicts >hosted
    "${@:-xsl-run}" --initial-template xsl:initial-template compiled.xsl >report.xml
    verdicts | same hosted
}

# of TITLE PATH: a part of the test with this title.
of() {
    xpath-run -p "title=$1" "//test[@title = \$title]/$2 ! string()" report.xml
}

# mistake SUITE PLACE TEXT: checks that xtc-gen refuses the suite, and writes nothing.
mistake() {
    exits 2 xtc-gen "$1"
    contains stderr "$1:$2:"
    contains stderr "$3"
    [ ! -s stdout ]
}
