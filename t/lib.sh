# shellcheck shell=bash
# The harness of the shell tests. A script sources this file, has its cases, and ends with `finish`:
#
#     check 'what holds' <<'END'
#     exits 1 numcmp a b
#     contains stdout 'line 3'
#     END
#
# A body runs under `set -e -o pipefail` in an empty folder of its own, with the built commands on
# PATH and the checkout in $ROOT. `! command` never fails such a body: use `exits` or `lacks`.

# shellcheck source=lib/setup.sh
. "$(dirname "${BASH_SOURCE[0]}")/lib/setup.sh"

case_count=0

# check TITLE <BODY: one test case.
check() {
    local body status folder=$scratch/$((++case_count))

    IFS= read -r -d '' body
    mkdir "$folder"
    (
        set -eE -o pipefail
        trap 'echo "failed: $BASH_COMMAND" >&2' ERR
        cd "$folder"
        eval "$body"
    ) >"$folder.log" 2>&1 </dev/null
    status=$?

    if [ -e "$folder.skip" ]; then
        echo "ok $case_count - $1 # SKIP $(cat "$folder.skip")"
    elif [ "$status" -eq 0 ]; then
        echo "ok $case_count - $1"
    else
        echo "not ok $case_count - $1"
        tail -n 40 "$folder.log" | awk '{ print "#   " $0 }'
    fi
}

finish() {
    echo "1..$case_count"
}

# skip REASON: ends the current case as skipped.
skip() {
    echo "$1" >"$folder.skip"
    exit 0
}

# needs COMMAND...: skips the case when a peer is absent.
needs() {
    local peer

    for peer; do
        command -v "$peer" >/dev/null || skip "$peer is not installed"
    done
}

# exits STATUS COMMAND...: runs it into the files stdout and stderr, and checks its status.
exits() {
    local expected=$1 actual=0

    shift
    "$@" >stdout 2>stderr || actual=$?
    [ "$actual" -eq "$expected" ] && return
    echo "exit status $actual, expected $expected: $*"
    head -n 15 stdout stderr
    return 1
}

# same FILE <EXPECTED
same() {
    diff -u --label expected --label "$1" - "$1"
}

# contains FILE TEXT
contains() {
    grep -aqF -- "$2" "$1" && return
    echo "$1 lacks: $2"
    head -c 2000 "$1"
    return 1
}

# lacks FILE TEXT
lacks() {
    [ -e "$1" ] && ! grep -aF -- "$2" "$1"
}
