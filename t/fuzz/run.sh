#!/usr/bin/env bash
# Runs one fuzz target for FUZZ_SECONDS. Its corpus and its findings stay beside it, in NAME.work.
# usage: t/fuzz/run.sh TARGET [LIBFUZZER-OPTION...]
set -euo pipefail

target=$(realpath "$1")
name=$(basename "$target")
seeds=$(realpath "$(dirname "$0")/seeds/$name")
shift

mkdir -p "$target.work/corpus"
cd "$target.work"

# These inputs are programs, which may rightly take any time or memory.
case $name in
xpath | xslt) set -- -fork=1 -ignore_timeouts=1 -ignore_ooms=1 "$@" ;;
esac

TMPDIR=$PWD XML_CATALOG_FILES='' GC_MAXIMUM_HEAP_SIZE=512M "$target" \
    -max_total_time="${FUZZ_SECONDS:-600}" -max_len=4096 -timeout=20 -close_fd_mask=3 \
    "$@" corpus "$seeds"
