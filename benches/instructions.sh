#!/usr/bin/env bash
# Prints the instructions that one fight costs: what callgrind counts for twice TRIALS, less what it counts for TRIALS.
# The difference leaves out start-up, and the first fights, which are followed line by line.
#
#   benches/instructions.sh DOGFIGHT SCENARIO [TRIALS [FLAG...]]
set -euo pipefail
shopt -s inherit_errexit
program=$1 scenario=$2 trials=${3:-10000}
shift $(($# < 3 ? $# : 3))
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Each run gets an empty folder, since replacing files costs more than writing them.
count() {
    valgrind --tool=callgrind --callgrind-out-file="$scratch/calls" --log-file="$scratch/log" \
        "$program" run "$scenario" --threads 1 --quiet --out "$scratch/$1" --trials "$@" 2>/dev/null
    awk '/^(summary|totals):/ { print $2; exit }' "$scratch/calls"
}

fewer=$(count "$trials" "$@")
more=$(count $((2 * trials)) "$@")
echo $(((more - fewer) / trials))
