#!/usr/bin/env bash
# Measures pairing: the variance that a difference of win chances would have on unrelated dice, which is
# (a(1 - a) + b(1 - b)) / n, over the variance that `compare` finds on shared dice. Then it looks for upgrades that
# cost an expert something, which takes many minutes.
#
#     cargo build --release && benches/studies.sh
set -euo pipefail

dogfight=${DOGFIGHT:-target/release/dogfight}
scenarios=$(dirname "$0")/../scenarios
scenario=$scenarios/ywing-vs-two-ties.toml
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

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
