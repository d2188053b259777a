#!/usr/bin/env bash
# Prints the rank correlation of the starfighters' ratings with stock crews and with experts.
#
#     cargo build --release && benches/ratings.sh
set -euo pipefail

dogfight=${DOGFIGHT:-target/release/dogfight}

# Each ship's name and place, in order of name.
places() {
    "$dogfight" rate starfighters --no-files --format csv "$@" | awk -F, '$3 == "rating" { print $2, $10 }' | LC_ALL=C sort
}

LC_ALL=C join <(places) <(places --expert all) |
    awk '{ squares += ($2 - $3) ^ 2 } END { printf "%d ships: %.3f\n", NR, 1 - 6 * squares / (NR ^ 3 - NR) }'
