#!/bin/sh
# Runs a runner's shards on several machines with GNU parallel, and writes the joined report.
# usage: parallel.sh SHARDS LOGINS COMMAND
#
#     parallel.sh 8 node1,node2 'tspec-run tests' | xtc-html >report.html
#
# LOGINS is the argument of parallel's --sshlogin; `:` is this machine. COMMAND is for the shell, and
# ends in a runner, which gets --shard. Every machine needs xtc on its PATH, and the same files in the
# same working directory. A shard that is lost makes the report trouble.
set -eu

if [ $# -ne 3 ]; then
    echo "usage: $0 SHARDS LOGINS COMMAND" >&2
    exit 2
fi

# One job a machine at a time, since a runner uses all processors.
for shard in $(seq "$1"); do
    printf '%s --shard %s/%s --exit-zero --quiet\0' "$3" "$shard" "$1"
done | parallel --null --jobs 1 --sshlogin "$2" --workdir "$PWD" | xtc-merge --complete
