# shellcheck shell=bash
# What the tests of tspec-run and xtc-regress share.

# config [CHILDREN] [ATTRIBUTES]: an adapter for the tool "sh", whose inputs are scripts.
config() {
    echo "<testConfig tool='sh' ${2-}>${1:-<command>sh {files\}</command>}</testConfig>" >testConfig.xml
}

# script ID SCRIPT OUTPUT_ATTRIBUTES [CHECKS]: prints a test case.
script() {
    echo "<testcase id='$1'><input><source name='$1.sh'><![CDATA[$2]]></source></input>"
    echo "<output $3>${4-}</output></testcase>"
}

# suite [FOLDER] <CASES
suite() {
    mkdir -p "${1:-.}"
    { echo '<tests>' && cat && echo '</tests>'; } >"${1:-.}/tests.xml"
}

# results [REPORT] <EXPECTED: each line has the end of a test's id and its status.
results() {
    xmllint --xpath '//test/@id | //test/@status' "${1:-stdout}" |
        sed -E 's/^[^"]*"(.*::)?//; s/"$//' | paste -d ' ' - - >results
    same results
}

# valid SCHEMA FILE...
valid() {
    xmllint --noout --schema "$ROOT/share/schemas/$1.xsd" "${@:2}"
}

# eventually COMMAND...
eventually() {
    for _ in {1..200}; do
        "$@" && return
        sleep 0.1
    done
    return 1
}

# has_ended PID_FILE
has_ended() {
    ! grep -qs '^State:.[^Z]' "/proc/$(cat "$1")/status"
}
