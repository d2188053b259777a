#!/usr/bin/env bash
# Runs scenarios as a Slurm job array, with a job that merges and judges the shards once the array has ended.
#
#     recipes/slurm/submit.sh SHARDS SCENARIO... [RUN FLAGS] [-- MERGE FLAGS]
#     recipes/slurm/submit.sh 64 scenarios --trials 1e9 -- --baseline approved --markdown balance.md
#
# SHARDS must be below the cluster's MaxArraySize, which is 1001 by default: see `scontrol show config`.
# Submit from a folder that every node can see, and leave the scenarios alone until the last shard has started.
# DOGFIGHT names the program if it is not on the PATH. With SBATCH_WAIT=1 this script waits for the merge, and ends
# with its exit code. Partition, account and time limit go in the two .sbatch files, or in SBATCH_* variables.
set -euo pipefail

if [[ $# -lt 2 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS SCENARIO... [RUN FLAGS] [-- MERGE FLAGS]" >&2
    exit 2
fi
count=$1
shift
run=()
while [[ $# -gt 0 && $1 != -- ]]; do
    run+=("$1")
    shift
done
[[ $# -eq 0 ]] || shift

recipe=$(dirname "${BASH_SOURCE[0]}")
dogfight=${DOGFIGHT:-dogfight}
# A new folder each time, so that no shard of an earlier run is in the way.
shards=$(mktemp -d shards.XXXXXX)

array=$(env -u SBATCH_WAIT sbatch --parsable --array="1-$count" --output="$shards/%a.log" \
    "$recipe/shard.sbatch" "$dogfight" "$shards" "$count" "${run[@]}")
array=${array%%;*}
echo "Job array $array fights $count shards. Shards and logs go in $shards."

# After any ending, not only a good one: the merge names the shards that are missing, and fails.
sbatch --dependency="afterany:$array" --output="$shards/merge.log" "$recipe/merge.sbatch" "$dogfight" "$shards" "$@"
