# shellcheck shell=bash
# What tests and benchmarks start with: the checkout in $ROOT, the built commands on PATH, and the
# empty folder $scratch, which goes when the script ends.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=$(cd "$ROOT" && cd "${BUILD:-build}" && pwd) || exit
PATH=$BUILD/bin:$PATH
export ROOT BUILD PATH LC_ALL=C.UTF-8
unset MAKEFLAGS MAKELEVEL MFLAGS

scratch=$(mktemp -d) || exit
trap 'chmod -R u+rwx "$scratch"; rm -rf "$scratch"' EXIT
