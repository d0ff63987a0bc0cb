#!/bin/sh
# Runs a runner's shards as a Slurm job array, waits, and writes the joined report.
# usage: slurm.sh SHARDS COMMAND [SBATCH-OPTION]...
#
#     slurm.sh 16 'tspec-run tests' --cpus-per-task 8 | xtc-html >report.html
#
# COMMAND is for the shell, and ends in a runner, which gets --shard. The nodes must share the
# working directory. A task that is lost makes the report trouble.
set -eu

if [ $# -lt 2 ]; then
    echo "usage: $0 SHARDS COMMAND [SBATCH-OPTION]..." >&2
    exit 2
fi
count=$1
command=$2
shift 2

folder=$(mktemp -d shards.XXXXXX)
trap 'rm -rf "$folder"' EXIT

# Whatever sbatch says, the reports decide.
sbatch --wait --array "1-$count" --output "$folder/%a.log" "$@" --wrap \
    "$command --shard \$SLURM_ARRAY_TASK_ID/$count --exit-zero --quiet -o $folder/\$SLURM_ARRAY_TASK_ID.xml" >&2 ||
    true

find "$folder" -name '*.log' -exec cat {} + >&2
xtc-merge --complete "$folder"/*.xml
