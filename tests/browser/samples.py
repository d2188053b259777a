"""Has the program write a page of every kind: for 2 ships and for 20, and with awkward names."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("DOGFIGHT", PROJECT / "target/release/dogfight")).resolve()
SCRIPT = "<script>alert(1)</script>"
LONG = "Wookiee_Memorial_Squadron-heavy-assault-bomber-of-the-Outer-Rim-Territories-number"
REBELS = "the-Alliance-to-Restore-the-Republic-and-all-of-its-many-friends-and-relations"

# By the folder that each writes into.
COMMANDS = {
    "run": "run scenarios duel.toml twenty.toml long.toml script.toml",
    "one-fight": "run duel.toml --trials 1",
    "endless": "run duel.toml --set ships.gold.armor=9 --set ships.tie.armor=12 --set max_rounds=300 --trials 50",
    "sweep": "sweep duel.toml --vary ships.tie.count=1..6",
    "sweep-words": "sweep long.toml --metric rounds",
    "sweep-grid": "sweep duel.toml --vary ships.tie.count=1..6 --vary ships.gold.armor=2..5",
    "sweep-wide-grid": "sweep duel.toml --vary ships.gold.hull_trauma_threshold=5..34 --vary ships.tie.count=1..14 --trials 100",
    "sweep-word-grid": "sweep long.toml --vary range=close,short,medium",
    "sweep-three": "sweep twenty.toml --vary range=close,long --vary ships.s0.armor=2,4 --vary ships.s1.count=1,3",
    "tune": "tune duel.toml --vary ships.gold.hull_trauma_threshold=6..30 --goal 'rebels.win = 75%'",
    "tune-words": f"tune long.toml --vary range=close,short,long --goal '{REBELS}.win >= 50%'",
    "compare": "compare duel.toml --change ships.gold.armor=4",
    "compare-same": "compare script.toml script.toml",
    "compare-twenty": "compare twenty.toml --change ships.s0.armor=5",
    "compare-long": "compare long.toml --change range=long",
    "weights": "weights duel.toml --ship gold",
    "weights-long": f"weights long.toml --ship {LONG}-1 --goal 'min rounds'",
    "rate": "rate scenarios/classes/ugly.toml --trials 300",
    "rate-sizes": "rate y-wing yt-1300 --trials 100 --scripted",
    "rate-twenty": "rate fleet.toml --trials 100 --scripted",
    "rate-long": "rate odd.toml --against tie-ln,x-wing,odd.toml --trials 100 --scripted",
    "balance": "balance scenarios/classes/ugly.toml --like x-wing --trials 300 --scripted",
    "outfit": "outfit duel.toml --ship gold --credits 10k --hard-points 2 --trials 300 --scripted",
    "optimize": "optimize duel.toml --ship gold",
    "optimize-long": f"optimize long.toml --ship {LONG}-1 --trials 200",
}


def ship(name, side, is_rebel, variety=0):
    classes = ["y-wing", "x-wing", "z-95", "yt-1300"] if is_rebel else ["tie-ln"]
    pilot, count = ("veteran", 1) if is_rebel else ("tie-pilot", 1 + variety % 3)
    stock = classes[variety % len(classes)]
    return f'ships."{name}" = {{ side = "{side}", class = "{stock}", pilot = "{pilot}", count = {count} }}\n'


def scenarios():
    duel = (PROJECT / "scenarios/ywing-vs-two-ties.toml").read_text()
    twenty = "".join(ship(f"s{n}", ["rebels", "empire"][n % 2], n % 2 == 0, n // 2) for n in range(20))
    long = (
        f'name = "{LONG} meets its match, in a title that goes on for a good while longer than a line"\n'
        f'max_rounds = 4\nexpect = ["{REBELS}.win < 1%", "rounds <= 6"]\n'
        + "".join(ship(f"{LONG}-{n}", REBELS, True) for n in range(1, 4))
        + "".join(ship(name, "W" * 60, False, 1) for name in ["帝国軍の戦闘機" * 5, "Ж" * 50, "M" * 100])
        + f'metrics.{LONG} = "rounds <= 2"\n'
        + "".join(f'variants.{LONG}-{n}.ships.{LONG}-1.armor = {n}\n' for n in range(1, 4))
    )
    script = f'name = "{SCRIPT}"\n' + ship("gold", "rebels", True) + ship("tie", "empire", False)
    script += f'ships.x = {{ side = "empire", class = "tie-ln", pilot = "tie-pilot", name = "{SCRIPT}" }}\n'
    fleet = "".join(
        f'classes.mark-{n} = {{ base = "z-95", hull_trauma_threshold = {5 + n}, price = {20_000 + 9_000 * n} }}\n'
        for n in range(20)
    )
    odd = (
        f'classes.{LONG}-1 = {{ base = "y-wing", armor = 12 }}\n'
        f'classes.{LONG}-2 = {{ silhouette = 3, speed = 1, armor = 0, hull_trauma_threshold = 1, '
        f'system_strain_threshold = 1, name = "{SCRIPT}" }}\n'
    )
    return {"duel": duel, "twenty": twenty, "long": long, "script": script, "fleet": fleet, "odd": odd}


def write(home):
    """Gives the folder that holds all the results."""
    shutil.copytree(PROJECT / "scenarios", home / "scenarios", dirs_exist_ok=True)
    for name, text in scenarios().items():
        (home / f"{name}.toml").write_text(text, encoding="utf-8")
    for name, command in COMMANDS.items():
        trials = [] if "--trials" in command else ["--trials", "3000"]
        words = [PROGRAM, *shlex.split(command), *trials, "--html", "--quiet", "--out", f"out/{name}"]
        ran = subprocess.run(words, cwd=home, capture_output=True, text=True, check=False)
        # One scenario fails an expectation on purpose.
        if ran.returncode not in (0, 1):
            raise RuntimeError(f"dogfight {command}\n{ran.stderr}")
    return home / "out"
