# shellcheck shell=bash
# What the benchmarks share. A script sources this file, and then for each job:
#
#     job '2,000 small files'
#     measure ours xsl-run a.xsl in.xml
#     if has_peer xsltproc; then
#         measure xsltproc xsltproc a.xsl in.xml
#         agree xsltproc
#         ratio xsltproc
#     fi
#
# It runs in an empty folder, with the built commands on PATH and the checkout in $ROOT. RUNS (3)
# says how often a command runs; the best time counts. A command or check that fails ends the script.
set -euo pipefail

# shellcheck source=../lib/setup.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib/setup.sh"
cd "$scratch"

# Seconds, by label.
declare -A wall cpu

# die MESSAGE
die() {
    echo "${0##*/}: $1" >&2
    exit 1
}

# job TITLE: starts a set of measurements that are compared with each other.
job() {
    wall=()
    cpu=()
    printf '\n%s\n' "$1"
}

# has_peer NAME [PROBE...]: whether NAME is a command, or the probe succeeds. Says so when not.
has_peer() {
    if [ $# -gt 1 ]; then "${@:2}"; else command -v "$1"; fi >/dev/null 2>&1 && return
    echo "  $1 is not installed, and is left out"
    return 1
}

# [STATUS=N] [RUNS=N] measure LABEL COMMAND...: times it, and leaves its output in LABEL.out.
measure() {
    local label=$1 run status TIMEFORMAT='%R %U %S'

    shift
    : >"$scratch/times"
    for ((run = 0; run < ${RUNS:-3}; run++)); do
        status=0
        { time "$@" >"$label.out" 2>"$label.err" </dev/null || status=$?; } 2>>"$scratch/times"
        [ "$status" -eq "${STATUS:-0}" ] ||
            die "$label exited with status $status: $(head -c 500 "$label.err")"
    done

    read -r "wall[$label]" "cpu[$label]" < <(awk '
        NR == 1 || $1 < wall { wall = $1 }
        NR == 1 || $2 + $3 < cpu { cpu = $2 + $3 }
        END { print wall + 0, cpu + 0 }' "$scratch/times")
    printf '  %-16s %8.3f s, %8.3f CPU-s\n' "$label" "${wall[$label]}" "${cpu[$label]}"
}

# agree PEER [OURS]: checks that both wrote the same.
agree() {
    cmp -s "$1.out" "${2:-ours}.out" || die "the outputs of $1 and ${2:-ours} differ"
}

# ratio PEER [OURS]: how many times as long the peer took.
ratio() {
    local ours=${2:-ours}

    awk -v name="$1 / $ours" -v wall="${wall[$1]}" -v our_wall="${wall[$ours]}" \
        -v cpu="${cpu[$1]}" -v our_cpu="${cpu[$ours]}" '
        function over(a, b) { return a / (b < 0.001 ? 0.001 : b) }
        BEGIN {
            printf "  %s: %.2fx in time, %.2fx in CPU\n", name, over(wall, our_wall), over(cpu, our_cpu)
        }'
}

# peak_memory LABEL PROGRAM...: runs it once more, and prints the most memory that it held.
peak_memory() {
    has_peer 'GNU time' env time -f %M true || return 0
    env time -o "$scratch/memory" -f %M "${@:2}" >/dev/null 2>&1 </dev/null || true
    awk -v label="$1" 'END { printf "  %-16s %8.1f MB\n", label, $1 / 1024 }' "$scratch/memory"
}
