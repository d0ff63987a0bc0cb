# shellcheck shell=bash
# What the tests and the benchmark of xsl-mutate share.

# confirm_by_editing REPORT STYLESHEET SUITE: writes each mutant that is within one line into its
# file, runs the suite, and compares the verdicts. Prints how many it has confirmed.
confirm_by_editing() {
    local file line status mutant verdict count=0

    xtc-gen "$3" >edited-suite.xsl
    xpath-run '//test[not(contains(expected, " …"))] !
        string-join((ancestor::suite/@file, @line, @status, actual), codepoints-to-string(9))' \
        "$1" >edits
    while IFS=$'\t' read -r file line status mutant; do
        cp "$file" unedited
        MUTANT=$mutant awk -v line="$line" '{ print NR == line ? ENVIRON["MUTANT"] : $0 }' unedited >"$file"
        xsl-run -q -j 1 --timeout 5 "$2" <edited-suite.xsl >edited.xml 2>edited.err && verdict=0 || verdict=$?
        cp unedited "$file"

        case $status,$verdict in
        pass,1 | fail,0) count=$((count + 1)) ;;
        *)
            echo "$file:$line: the mutant's status is $status, but xsl-run exits $verdict: $mutant" >&2
            return 1
            ;;
        esac
    done <edits
    echo "$count"
}
