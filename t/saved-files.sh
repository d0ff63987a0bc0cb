#!/usr/bin/env bash
# Every reader gives the same result for its files as people really save and name them.
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"

# In these files and commands, NAME starts each file name, and HREF is the same in a URI.
write_files() {
    local xsl='<stylesheet xmlns="http://www.w3.org/1999/XSL/Transform" version="1.0">'
    local xsd='<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">'

    put d.xml '<!DOCTYPE r SYSTEM "HREFd.dtd">' '<r>&e;<p>' 'é</p></r>'
    put d.dtd '<!ENTITY e SYSTEM "HREFe.ent">' '<!ATTLIST r a CDATA "ü">'
    put e.ent '<i>ñ</i>'
    put o.xml '<o>ö</o>'
    put d.json '{"é":' '[1]}'
    put m.xsl "$xsl" '<import href="HREFi.xsl"/><output method="text"/>' \
        '<template match="/"><value-of select="concat(r/@a, r/i, r/p)"/><apply-imports/></template>' \
        '</stylesheet>'
    put i.xsl "$xsl" '<include href="HREFj.xsl"/></stylesheet>'
    put j.xsl "$xsl" "<template match='/'>à<value-of select=\"document('HREFo.xml')\"/></template>" \
        '</stylesheet>'
    put s.xspec '<description xmlns="http://www.jenitennison.com/xslt/xspec" stylesheet="HREFm.xsl">' \
        '<import href="HREFi.xspec"/></description>'
    put i.xspec '<description xmlns="http://www.jenitennison.com/xslt/xspec">' \
        '<scenario label="é"><context href="HREFd.xml"/><expect label="a">üñ' \
        'éàö</expect></scenario></description>'
    put s.xtc '<suite xmlns="http://www.fgeorges.org/xslt/unit-test" script="HREFm.xsl">' \
        "<tests><test><title>é</title><expect test=\"doc('HREFo.xml') = 'ö'\"/>" \
        '<sequence xmlns="http://www.w3.org/1999/XSL/Transform" select="1"/></test></tests></suite>'
    put s.xsd "$xsd" '<xs:include schemaLocation="HREFi.xsd"/></xs:schema>'
    put i.xsd "$xsd" '<xs:element name="o" type="xs:token"/></xs:schema>'
    put plan.xml '<plan version="1">' '<slot path="/o"><value>é</value></slot></plan>'
    put values.csv 'key,value' 'o,é'
    put catalog.xml '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">' \
        '<uri name="urn:example:o" uri="HREFo.xml"/></catalog>'
    put config.xml '<testConfig tool="cat">' '<command stage="run">cat {files}</command></testConfig>'
    mkdir tests
    put tests/tests.xml '<tests><testcase id="a" title="é"><input><source name="a">é' \
        'b</source></input><output type="positive"><exact>é' 'b</exact></output></testcase></tests>'
    put s.ts '***** é' 'test x = 1;' '  y = 2;' 'pass x == 1'
    put a.txt '# é' '1.0 2'
    put b.txt '# ü' '1.01 2'
    put t.txt '# {{/\S+/}}' '{{number}} 2'
    put n.rules 'ignore-lines ^#' 'relative 0.1'
    put r.tap '1..2' 'ok 1 - é' 'not ok 2 - b # TODO ü'
    put junit.xml '<testsuite name="s">' '<testcase name="é"/></testsuite>'
    put report.xml '<xtc-report version="1"><run runner="r"><suite id="s" title="s">' \
        '<test id="s::é" title="é" status="fail"/></suite></run></xtc-report>'
    put known.xml '<regression version="1">' '<test id="s::é" reason="ü"/></regression>'
}

# Each row is a text that the output holds, and a command.
readers='
ñ|xpath-run "r/*, r/@a" NAMEd.xml
1|xpath-run "?é" NAMEd.json
ö|xpath-run -n --catalog NAMEcatalog.xml "doc(\"urn:example:o\")"
éàö|xsl-run NAMEm.xsl NAMEd.xml
éàö|xsl-run NAMEm.xsl - <NAMEd.xml
éàö|xsl-run --engine=libxslt -o NAMEout NAMEm.xsl NAMEd.xml && cat NAMEout
ok 1|xtc-gen NAMEs.xspec | xsl-run | xtc-tap
ok 1|xtc-gen <NAMEs.xspec | xsl-run --engine=libxslt NAMEm.xsl | xtc-tap
ok 1|xtc-gen NAMEs.xtc | xsl-run | xtc-tap
<o>é|xsd-gen --one --plan NAMEplan.xml NAMEs.xsd
<o>é|xsd-gen --one --values NAMEvalues.csv NAMEs.xsd
<o>ö|xsd-gen --one --values NAMEo.xml NAMEs.xsd
ok 1|xsl-check NAMEm.xsl NAMEd.xml | xtc-tap
ok 1|tspec-run -c NAMEconfig.xml tests | xtc-tap
x == 1|tg-gen --lang=c NAMEs.ts | grep -v "s[.]ts"
same|numcmp --rules NAMEn.rules NAMEa.txt NAMEb.txt && echo same
same|numcmp --template NAMEt.txt NAMEb.txt && echo same
1.01|numcut NAMEb.txt
é|xtc-import --suite s NAMEr.tap | xtc-tap
é|xtc-import --suite s NAMEjunit.xml | xtc-tap
TODO|xtc-regress NAMEknown.xml NAMEreport.xml | xtc-tap
'

# put FILE LINE...: writes through $save, which gets the file's suffix.
put() {
    local file=$1

    shift
    [[ $file == */* ]] || file=$name$file
    printf '%s\n' "${@//HREF/$href}" | "$save" "${file##*.}" >"$file"
}

is_xml() {
    [[ $1 =~ ^(xml|xsl|xsd|xspec|xtc|dtd|ent)$ ]]
}

clean() {
    cat
}

bom_and_crlf() {
    printf '\xEF\xBB\xBF'
    sed 's/$/\r/'
}

no_final_newline() {
    printf '%s' "$(cat)"
}

# encode SUFFIX ENCODING DECLARED-AS MARK
encode() {
    is_xml "$1" || { cat && return; }
    printf '%b' "$4"
    { printf '<?xml version="1.0" encoding="%s"?>' "$3" && cat; } | iconv -f UTF-8 -t "$2"
}

utf_16() {
    encode "$1" UTF-16LE UTF-16 '\xFF\xFE'
}

utf_16_big() {
    encode "$1" UTF-16BE UTF-16 '\xFE\xFF'
}

latin_1() {
    encode "$1" ISO-8859-1 ISO-8859-1 ''
}

# read_all SAVE [FOLDER NAME HREF]: writes what all the readers give.
read_all() (
    save=$1 folder=${2-$1} name=${3-} href=${4-}
    mkdir "$folder"
    cd "$folder"
    write_files

    while IFS='|' read -r expected command; do
        [ -n "$command" ] || continue
        eval "${command//NAME/\"\$name\"}" </dev/null >../result || echo "status $?: $command"
        contains ../result "$expected" || exit
        sed -e 's/\\#/#/g' -e "s/${name:-^}//g" -e "s/${href:-^}//g" ../result
    done <<<"$readers"
)

check 'every reader takes clean files' <<'END'
read_all clean >"$scratch/clean"
lacks "$scratch/clean" 'status '
END

for form in bom_and_crlf no_final_newline utf_16 utf_16_big latin_1; do
    check "the same with $form" <<'END'
read_all "$form" | same "$scratch/clean"
END
done

check 'the same with spaces, %, # and accents in every path' <<'END'
read_all clean 'año 100% #1 %41' 'é #%41 ' '%C3%A9%20%23%2541%20' | same "$scratch/clean"
END

# libxslt and libxml2's catalogs refuse these, and say why.
check 'the same with spaces and accents that references leave unescaped' <<'END'
readers=$(grep -v 'libxslt\|catalog' <<<"$readers")
read_all clean >expected
read_all clean plain 'é x' 'é x' | same expected
END

check 'TAP may be coloured, and text in UTF-16 is read or named as such' <<'END'
printf '1..2\n\e[32mok 1\e[0m - a\n\e[1;31mnot ok 2 - b\e[m\n' >r.tap
exits 1 xtc-import r.tap
contains stdout 'title="b" status="fail"'

iconv -t UTF-16 r.tap >wide
for command in xtc-import tg-gen 'numcmp r.tap r.tap --rules'; do
    exits 2 $command wide
    contains stderr UTF-16
done
numcmp r.tap wide
END

finish
