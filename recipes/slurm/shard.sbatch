#!/usr/bin/env bash
# One task of the array that submit.sh starts. A task that is requeued only writes the same shard again.
#SBATCH --job-name=dogfight-shard
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00
#SBATCH --requeue
set -euo pipefail

dogfight=$1 shards=$2 count=$3
shift 3
exec "$dogfight" run "$@" --shard "$SLURM_ARRAY_TASK_ID/$count" --threads "${SLURM_CPUS_PER_TASK:-1}" --out "$shards"
