#!/usr/bin/env bash
# The job that submit.sh starts after the array. It fails when a check fails, or when a shard is missing.
#SBATCH --job-name=dogfight-merge
#SBATCH --time=00:10:00
set -euo pipefail

dogfight=$1
shift
exec "$dogfight" merge "$@"
