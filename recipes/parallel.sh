#!/usr/bin/env bash
# Runs scenarios as shards under GNU parallel, then merges and judges them.
#
#     recipes/parallel.sh SHARDS SCENARIO... [RUN FLAGS] [-- MERGE FLAGS]
#     recipes/parallel.sh 32 scenarios --trials 1e8 -- --strict
#
# GNU parallel takes further options from PARALLEL. For machines that all see this folder at the same path:
#
#     PARALLEL='--sshlogin alpha,beta --workdir .' recipes/parallel.sh 32 scenarios --trials 1e9
#
# DOGFIGHT names the program if it is not on the PATH. The exit code is the merge's.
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

dogfight=${DOGFIGHT:-dogfight}
shards=$(mktemp -d shards.XXXXXX)

# A shard takes one thread, since parallel starts a job for each core. The usual `{}` may be part of a --set value,
# so the shard's number goes by another name. A shard that fails is left for the merge to name.
seq "$count" | parallel --quote -I @SHARD@ \
    "$dogfight" run "${run[@]}" --shard "@SHARD@/$count" --threads 1 --quiet --out "$shards" || true

status=0
"$dogfight" merge "$shards" "$@" || status=$?
if [[ $status -le 1 ]]; then
    rm -r "$shards"
else
    echo "The shards are kept in $shards." >&2
fi
exit "$status"
