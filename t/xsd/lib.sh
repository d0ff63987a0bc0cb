# shellcheck shell=bash
# What the tests of xsd-gen and xsl-check share.

EXAMPLE=$ROOT/share/examples/mapping
FIXTURES=$ROOT/t/xsd
export EXAMPLE FIXTURES

# schema FILE [ATTRIBUTES] <CONTENT: writes a schema document.
schema() {
    {
        echo "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' ${2:-}>"
        cat
        echo '</xs:schema>'
    } >"$1"
}

# sequence FILE <PARTICLES: a schema whose root, r, holds a sequence.
sequence() {
    {
        echo '<xs:element name="r"><xs:complexType><xs:sequence>'
        cat
        echo '</xs:sequence></xs:complexType></xs:element>'
    } | schema "$1"
}

# restricted FILE BASE FACET=VALUE...: a schema whose root, r, has such a simple type.
restricted() {
    local facet

    {
        echo "<xs:element name='r'><xs:simpleType><xs:restriction base='xs:$2'>"
        for facet in "${@:3}"; do
            echo "<xs:${facet%%=*} value='${facet#*=}'/>"
        done
        echo '</xs:restriction></xs:simpleType></xs:element>'
    } | schema "$1"
}

# over EXPR XSD-GEN-ARGUMENT...: the expression's value on each document that they give.
over() {
    rm -rf over.d
    xsd-gen -q -d over.d "${@:2}"
    xpath-run "$1" over.d/*valid-*.xml
}

# all_valid SCHEMA FOLDER: libxml2 accepts every document.
all_valid() {
    xmllint --noout --nonet --schema "$1" "$2"/valid-*.xml
}
