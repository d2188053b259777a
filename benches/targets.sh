#!/usr/bin/env bash
# Measures what docs/performance.md says of `run`. Needs valgrind, hyperfine and GNU time. Name some parts to run only those.
#
#     cargo build --release && benches/targets.sh [fights] [scaling] [threads] [start] [memory] [rows] [allocations]
set -euo pipefail

dogfight=$(realpath "${DOGFIGHT:-target/release/dogfight}")
cd "$(dirname "$0")/.."
headline=scenarios/ywing-vs-two-ties.toml
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

instructions() { benches/instructions.sh "$dogfight" "$@"; }

# The mean of a metric over a fight: for `attacks`, of all its ships.
mean() {
    "$dogfight" run "$1" --trials 20000 --out "$work" --format json 2>/dev/null | python3 -c '
import json, sys
[ran] = json.load(sys.stdin)["scenarios"]
ships = json.load(open(sys.argv[2] + "/" + ran["id"] + "/run.json"))["scenario"]["ships"]
count = lambda row: ships.get(row["subject"], {}).get("count", 1)
print(sum(row["value"] * count(row) for row in ran["results"] if row["metric"] == sys.argv[1]))' "$2" "$work"
}

ratio() { awk "BEGIN { printf \"%.${3:-0}f\", $1 / $2 }"; }

fights() {
    echo "Headline: $(instructions $headline) instructions a fight"
    for case in tests/conformance/squadrons.toml scenarios/freighter-jump.toml; do
        each=$(instructions $case 20000)
        echo "$case: $each instructions a fight, $(ratio "$each" "$(mean $case attacks)") an attack"
    done
    # The stock lists as they would be if no talent, Destiny point or house rule existed.
    cat >"$work/core.toml" <<TOML
extends = "$PWD/$headline"
[policies.standard]
script = [
    "accelerate if speed == 0", "close_in if not in_range", "aim if in_range", "angle_shields", "attack",
    "damage_control strain",
]
spend = ["crit if target.minion", "extra_hit", "crit", "guided", "upgrade_self", "hinder", "boost_ally"]
react = []
TOML
    echo "Headline, with lists that name no further rule: $(instructions "$work/core.toml") instructions a fight"
}

scaling() {
    for target in sticky weakest; do
        for ships in 10 100; do
            cat >"$work/fleet.toml" <<TOML
range = "medium"
policies.standard.target = "$target"
ships.red = { side = "rebels", class = "x-wing", pilot = "veteran", count = $ships }
ships.tie = { side = "empire", class = "tie-ln", pilot = "tie-pilot", count = $((2 * ships)) }
TOML
            # The last twentieth of a run leaves out its first 10,000 fights, which would take callgrind too long.
            each=$((20 * $(instructions "$work/fleet.toml" 20000 --shard 20/20)))
            round[ships]=$(ratio "$each" "$(mean "$work/fleet.toml" rounds)")
        done
        echo "Target $target: a round of 10 against 20 takes ${round[10]} instructions," \
            "and of 100 against 200 $(ratio "${round[100]}" "${round[10]}" 1) times that"
    done
}

timed() { hyperfine --shell none --style basic "$@"; }

threads() {
    timed --runs 8 --parameter-list threads 1,2 "'$dogfight' run $headline --trials 5M --threads {threads} --out '$work'"
}

start() { timed --warmup 5 --runs 100 "'$dogfight' run $headline --trials 1000 --scripted --out '$work'"; }

# A billion fights take some minutes.
memory() {
    for trials in 1e6 1e9; do
        command time -f "$trials fights: %M kB at most, %e s" "$dogfight" run $headline --trials $trials --quiet --out "$work"
    done
}

rows() {
    for trials in 1e6 1e7; do
        command time -f "$trials fights into --fights: %e s, %U s of user CPU, %S s of system CPU, %M kB at most" \
            "$dogfight" run $headline --trials $trials --threads 2 --quiet --out "$work" --fights "$work/fights.csv"
    done
}

allocations() {
    for trials in 200000 400000; do
        valgrind "$dogfight" run $headline --trials $trials --threads 1 --quiet --out "$work" 2>&1 |
            sed -n "s/.*total heap usage: \([0-9,]*\) allocs.*/$trials fights: \1 allocations/p"
    done
}

(($#)) || set -- fights scaling threads start memory rows allocations
for part; do "$part"; done
