#!/usr/bin/env bash
# Prints the table of what each question costs, for docs/performance.md: CPU seconds on one thread, beside a baseline's.
# With `all`, it goes on to the geometric means of the ratios over every shipped scenario, which takes about half an hour.
#
#   benches/commands.sh DOGFIGHT BASELINE [BASELINE_SCENARIOS [all]]
#
# BASELINE_SCENARIOS is the baseline's own copy of scenarios/, for when it cannot read these.
set -euo pipefail
shopt -s inherit_errexit
program=$(realpath "$1") baseline=$(realpath "$2")
scenarios=$(realpath "$(dirname "$0")/../scenarios")
old_scenarios=$(realpath "${3:-$scenarios}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The user and system time of a command, run in a folder of scenarios. Nothing if it is refused.
seconds() {
    local binary=$1 folder=$2 status=0 TIMEFORMAT='%3U %3S'
    shift 2
    cd "$folder"
    { time "$binary" "$@" --threads 1 --out "$(mktemp -d -p "$scratch")" &>/dev/null; } 2>"$scratch/time" || status=$?
    # 1 is a failed expectation, or a goal out of reach.
    if ((status < 2)); then awk '{ print $1 + $2 }' "$scratch/time"; fi
}

both() { echo "$(seconds "$program" "$scenarios" "$@")/$(seconds "$baseline" "$old_scenarios" "$@")"; }

row() {
    both "$@" | awk -F / -v command="$*" '
        function shown(time) { return time == "" ? "-" : sprintf(time < 1 ? "%.2f" : "%.1f", time) }
        { printf "| `%s` | %s | %s | %s |\n", command, shown($1), shown($2), ($1 && $2 ? sprintf("%.2f", $1 / $2) : "-") }'
}

# SHIP in the flags stands for a scenario's first ship.
mean() {
    local command=$1 file ship
    shift
    for file in "$scenarios"/*.toml; do
        ship=$(sed -n '/^\[ships\.[a-z0-9-]*\]$/ { s/^\[ships\.//; s/\]$//; p; q }' "$file")
        if [[ -n $ship || $* != *SHIP* ]]; then both "$command" "${file##*/}" "${@/SHIP/$ship}"; fi
    done | awk -F / -v command="$command${*:+ $*}" '$1 && $2 { count++; new += log($1); old += log($2) } END {
        printf "| `%s`, geometric mean of %d scenarios | %.1f | %.1f | %.2f |\n", command, count,
            exp(new / count), exp(old / count), exp((new - old) / count) }'
}

echo '| Command | CPU seconds | Baseline | Ratio |'
echo '|---|--:|--:|--:|'
small=ywing-vs-two-ties.toml
row run $small
row run star-destroyer.toml
row run $small --expert all
row run star-destroyer.toml --expert all
row run three-sorties.toml --expert all
row advise $small
row advise freighter-jump.toml
row optimize $small --ship gold
row optimize star-destroyer.toml --ship red
row compare $small --change ships.gold.armor=4
row sweep ywing-policies.toml
row tune $small --vary ships.tie.count=1..12 --goal rebels.win=0.75
row weights $small --ship gold
row weights y-wing
row rate y-wing
row balance z-95 --like x-wing
row outfit crewed-freighter.toml --ship freighter --credits 10000 --xp 25
if [[ ${4:-} == all ]]; then
    mean run --expert all
    mean advise
    mean optimize --ship SHIP
fi
