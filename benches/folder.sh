#!/usr/bin/env bash
# Times a folder of 200 generated small scenarios at 100,000 trials each, on two threads. The target is 15 s.
# A second run, of one trial each, shows what the folder costs apart from its fights.
#
#     cargo build --release && benches/folder.sh
set -euo pipefail

dogfight=${DOGFIGHT:-target/release/dogfight}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/scenarios"

for class in y-wing x-wing z-95 cloakshape firespray; do
    for pilot in rookie veteran; do
        for ties in 1 2 3 4; do
            for range in close short medium long extreme; do
                cat >"$work/scenarios/$class-$pilot-$ties-$range.toml" <<TOML
range = "$range"
expect = ["rounds >= 1"]
ships.hero = { side = "rebels", class = "$class", pilot = "$pilot" }
ships.tie = { side = "empire", class = "tie-ln", pilot = "tie-pilot", count = $ties }
TOML
            done
        done
    done
done

for trials in 100000 1; do
    TIMEFORMAT="200 scenarios, $trials trials each: %R s elapsed, %U s user, %S s system"
    time "$dogfight" run "$work/scenarios" --trials "$trials" --threads 2 --out "$work/results" --quiet 2>"$work/log" ||
        { cat "$work/log" >&2 && exit 1; }
done
