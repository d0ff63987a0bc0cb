# shellcheck shell=bash
# Small reports for the tests of what reads them.

export SAMPLE=$ROOT/t/report/sample.xml
export READERS='xtc-text xtc-tap xtc-junit xtc-html xtc-merge tbundle'

# report CONTENT [RUN-ATTRIBUTES] [END-ATTRIBUTES]: one run with one suite.
report() {
    echo "<xtc-report version='1'><run ${2-}><suite id='s' file='s'>$1</suite><end ${3-}/></run></xtc-report>"
}

# tests STATUS...: a test for each, titled t1, t2 and so on.
tests() {
    local status number=0

    for status; do
        echo "<test title='t$((++number))' status='$status'/>"
    done
}

# all_exit STATUS ARGUMENT...: every reader has this status, and writes something.
all_exit() {
    local reader

    for reader in $READERS; do
        exits "$1" "$reader" "${@:2}"
        test -s stdout
        if [ "$1" -eq 0 ]; then test ! -s stderr; else contains stderr "$reader: "; fi
    done
}

# A failing test with all that could be taken for markup, a directive or a command.
hostile() {
    local text='&lt;/title>&lt;script>x=1&lt;/script> ]]&gt; \# TODO &quot;q&quot; &#x9b;31m&#13;&#10;::error::e&#10;ok 9 ##[error]e'

    report "<group title='$text'><test title='$text' status='fail' file='$text' line='1' tags='$text'>
        <message>$text</message><source>$text</source><expected type='$text'>$text</expected><actual>$text.</actual>
        <output name='$text'>$text</output><attachment name='$text'>javascript:alert(1)</attachment>
        <series name='$text'>1 2 3</series><rerun>$text</rerun></test></group>" "tool='$text'"
}
