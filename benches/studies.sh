#!/usr/bin/env bash
# Times the balance commands with their default settings, on the headline scenario and two threads. The targets are
# 5 s each for weights, tune and rate, and 30 s for optimize. On a terminal, each shows its progress bar.
#
# Then it measures pairing: the variance that a difference of win chances would have on unrelated dice, which is
# (a(1 - a) + b(1 - b)) / n, over the variance that `compare` finds on shared dice.
#
#     cargo build --release && benches/studies.sh
set -euo pipefail

dogfight=${DOGFIGHT:-target/release/dogfight}
scenario=$(dirname "$0")/../scenarios/ywing-vs-two-ties.toml
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

timed() {
    TIMEFORMAT="$1: %R s elapsed, %U s user, %S s system"
    time "$dogfight" "$@" --threads 2 --out "$work" >/dev/null
}

timed weights "$scenario" --ship gold
timed tune "$scenario" --vary ships.tie.count=1..12 --goal "rebels.win = 75%"
timed rate y-wing
timed optimize "$scenario" --ship gold

for change in gold.hull_trauma_threshold=13 gold.armor=4 gold.weapons.laser.damage=7 gold.pilot.gunnery=3 \
    gold.defense.fore=2 gold.policy=evasive tie.count=3; do
    "$dogfight" compare "$scenario" --change "ships.$change" --out "$work" --format csv |
        awk -F, -v change="ships.$change" '$2 == "rebels" && $3 == "win" {
            unpaired = ($9 * (1 - $9) + $10 * (1 - $10)) / $8
            printf "%s: %+.1f points; pairing divides the variance by %.1f\n", change, 100 * $4, unpaired / $5 ^ 2
        }'
done
