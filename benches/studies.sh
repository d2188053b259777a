#!/usr/bin/env bash
# Times the balance commands with their default settings, on two threads. Each line ends with its target, in seconds
# elapsed on two free cores. On a terminal, each command shows its progress bar.
#
# Then it measures pairing: the variance that a difference of win chances would have on unrelated dice, which is
# (a(1 - a) + b(1 - b)) / n, over the variance that `compare` finds on shared dice. Last, it looks for upgrades that
# cost an expert something, which takes many minutes.
#
#     cargo build --release && benches/studies.sh
set -euo pipefail

dogfight=${DOGFIGHT:-target/release/dogfight}
scenarios=$(dirname "$0")/../scenarios
scenario=$scenarios/ywing-vs-two-ties.toml
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

timed() {
    local target=$1
    shift
    TIMEFORMAT="${*//$scenarios\//}: %R s elapsed, %U s user; target $target"
    time "$dogfight" "${@}" --threads 2 --out "$work" >/dev/null
}

timed 5 weights "$scenario" --ship gold
timed 5 tune "$scenario" --vary ships.tie.count=1..12 --goal rebels.win=0.75
timed 1 rate y-wing
timed 3 balance z-95 --like x-wing
timed 2 weights y-wing
timed 2 outfit "$scenarios/crewed-freighter.toml" --ship freighter --credits 10000 --xp 25
timed 60 ladder
timed 5 optimize "$scenario" --ship gold
timed 4 weights "$scenarios/star-destroyer.toml" --ship red
timed 16 optimize "$scenarios/star-destroyer.toml" --ship red

timed 2 run "$scenario" --expert all --trials 100k
timed 15 tune "$scenario" --vary ships.tie.count=1..12 --goal rebels.win=0.75 --expert rebels
timed 30 rate y-wing --expert all
for each in "$scenarios"/*.toml; do
    timed 30 run "$each" --expert all
done

for change in gold.hull_trauma_threshold=13 gold.armor=4 gold.weapons.laser.damage=7 gold.pilot.gunnery=3 \
    gold.defense.fore=2 gold.policy=evasive tie.count=3; do
    "$dogfight" compare "$scenario" --change "ships.$change" --out "$work" --format csv |
        awk -F, -v change="ships.$change" '$2 == "rebels" && $3 == "win" {
            unpaired = ($9 * (1 - $9) + $10 * (1 - $10)) / $8
            printf "%s: %+.1f points; pairing divides the variance by %.1f\n", change, 100 * $4, unpaired / $5 ^ 2
        }'
done

# An expert can do without an upgrade, so none should clearly cost anything. A larger silhouette is no upgrade.
for each in "$scenarios"/*.toml; do
    ship=$(sed -n 's/^\[ships\.\([a-z0-9-]*\)\]$/\1/p' "$each" | head -n 1)
    [[ -n $ship ]] || continue
    "$dogfight" weights "$each" --ship "$ship" --expert all --out "$work" --format csv |
        awk -F, -v name="${each##*/}" '$13 == "lower" && $9 !~ /silhouette$/ { costly = costly " " $9 }
            END { print name ": upgrades that clearly cost something:" (costly ? costly : " none") }'
done
