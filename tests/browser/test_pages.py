"""Opens the report pages in headless Chromium. Run it with `.ci/checks/browser`."""

import csv
import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path
from typing import ClassVar

import samples
from playwright.sync_api import sync_playwright

LAYOUT = (Path(__file__).parent / "layout.js").read_text()
FLAGS = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
# A width in pixels, a colour scheme and a medium.
PHONE, DESK = (390, "dark", "screen"), (1280, "light", "screen")
VIEWS = [PHONE, DESK, (681, "light", "screen"), (700, "dark", "print")]


def setUpModule():
    global OUT, BROWSER
    home = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    OUT = samples.write(home)
    BROWSER = unittest.enterModuleContext(sync_playwright()).chromium.launch_persistent_context(
        home / "profile",
        executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
        args=FLAGS.split(),
        chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),
        offline=True,
    )
    unittest.addModuleCleanup(BROWSER.close)


class Visit:
    """A file open in a tab, and all that has gone wrong with it. Each fault starts with its kind."""

    def __init__(self, path):
        self.path, self.faults, self.tab = path, [], BROWSER.new_page()
        note = self.faults.append
        self.tab.on("console", lambda message: note(f"console: {message.text}"))
        self.tab.on("pageerror", lambda error: note(f"console: {error}"))
        self.tab.on("request", lambda it: it.url == path.as_uri() or note(f"request: {it.url}"))
        self.tab.goto(path.as_uri())
        if self.tab.locator("script").count():
            note("script: the page has one")
        if self.tab.locator("parsererror").count():
            note("malformed: not XML")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.tab.close()

    def look(self, width, scheme, medium):
        self.tab.set_viewport_size({"width": width, "height": 900})
        self.tab.emulate_media(color_scheme=scheme, media=medium)
        self.faults.extend(f"{fault} (at {width} px)" for fault in self.tab.evaluate(LAYOUT))

    def expect(self, what, shown, wanted):
        """`shown` is a figure as the page has it, which must be `wanted` as far as its decimals go."""
        digits = re.search(r"[-+]?\d+\.?(\d*)", shown)
        # A page says <0.1% for what would round to nothing.
        slack = (1 if shown[0] in "<>" else 0.5) * 10 ** -len(digits[1]) + 1e-4
        if abs(float(digits[0]) - wanted) > slack:
            self.faults.append(f"figure: {what} is {shown}, and {wanted} in the CSV")

    def expect_answer(self, row, after=""):
        """The first figure with an interval that follows `after` in the opening sentence is the CSV's `row`."""
        figure = r"([-+<>]?[\d.]+%?)"
        found = re.search(rf"{re.escape(after)}.*?{figure}(?: points)? \({figure} to {figure}\)", self.tab.inner_text("#answer"))
        if not found:
            return self.faults.append(f"figure: none follows {after!r}")
        for shown, column in zip(found.groups(), ["value", "ci_low", "ci_high"]):
            self.expect(column, shown, (1 if row["metric"] == "rating" else 100) * float(row[column]))

    def rows(self, name, **wanted):
        """Those with the wanted value, or one of a tuple of them, in each column."""
        fits = lambda cell, value: cell in value if isinstance(value, tuple) else cell == value
        with open(self.path.parent / name, encoding="utf-8") as file:
            return [row for row in csv.DictReader(file) if all(fits(row[key], wanted[key]) for key in wanted)]

    def check_run(self):
        for row in self.rows("summary.csv", metric="win"):
            self.expect_answer(row, after=f" {row['subject']} ")
        survivals = self.tab.locator("#each-ship-at-the-end > table td:nth-child(3)").all_text_contents()
        for shown, row in zip(survivals, self.rows("summary.csv", metric="survived"), strict=True):
            self.expect(row["subject"], shown, 100 * float(row["value"]))


class Pages(unittest.TestCase):
    maxDiff = None

    def visits(self, pattern):
        paths = sorted(OUT.glob(pattern))
        self.assertTrue(paths, pattern)
        return paths

    def assert_sound(self, patterns, examine):
        for path in (path for pattern in patterns for path in self.visits(pattern)):
            with self.subTest(str(path.relative_to(OUT))), Visit(path) as visit:
                examine(visit)
                self.assertEqual(visit.faults, [])

    def test_every_page_is_quiet_and_fits_every_view(self):
        self.assert_sound(["**/report.html", "*/index.html"], lambda visit: [visit.look(*view) for view in VIEWS])

    def test_chart_files_stand_alone(self):
        patterns = ["run/*.svg", "run/long/*.svg", "run/script/*.svg", "[!r]*/*/[!r]*.svg"]
        self.assert_sound(patterns, lambda visit: visit.look(*DESK))

    def test_a_run_shows_the_figures_of_its_csv(self):
        self.assert_sound(["**/run.html"], Visit.check_run)

    def test_a_study_opens_with_the_figures_of_its_csv(self):
        headlines = {
            # These two open with the highest setting, and with the best refit.
            "sweep": {"subject": "rebels", "metric": "win", "ships.tie.count": "1"},
            "weights": {"kind": ("ship", "weapon")},
            "tune": {"role": "nearest"},
            "compare": {"subject": "rebels", "metric": "win"},
            "optimize": {"role": "found"},
            "rate": {"subject": "ugly", "metric": "rating"},
        }
        for command, wanted in headlines.items():
            def examine(visit, sheet=f"{command}.csv", wanted=wanted):
                return visit.expect_answer(visit.rows(sheet, **wanted)[0])

            self.assert_sound([f"{command}/*/report.html"], examine)

    def test_a_script_in_a_title_is_text(self):
        with Visit(OUT / "run/script/report.html") as visit:
            self.assertEqual(visit.tab.inner_text("h1"), samples.SCRIPT)
            self.assertIn(samples.SCRIPT, visit.tab.title())

    def test_a_page_is_dark_on_a_dark_screen_only(self):
        with Visit(OUT / "run/duel/report.html") as visit:
            for view in VIEWS:
                visit.look(*view)
                colour = visit.tab.evaluate("getComputedStyle(document.body).backgroundColor")
                self.assertEqual(int(re.search(r"\d+", colour)[0]) < 128, view == PHONE, view)

    def test_the_index_leads_from_a_failure_to_its_page(self):
        with Visit(OUT / "run/index.html") as visit:
            visit.tab.locator("main a").first.click()
            self.assertEqual(visit.tab.url, (OUT / "run/long/run.html").as_uri())
            self.assertEqual(visit.tab.locator("#checks .fail").first.inner_text(), "fail")


class TheChecksCanFail(unittest.TestCase):
    """Each spoils a sound page in one way, and must be told so."""

    SPOILERS: ClassVar = {
        "console": ("<main>", '<main><img src="missing.png">'),
        "request": (r'<meta http-equiv[^>]*>', '<link rel="stylesheet" href="summary.csv">'),
        "script": ("<h1>", "<h1><script></script>"),
        "sideways": ("<main>", '<main style="width: 500px">'),
        "spills": ("<h1>", '<h1 style="overflow: hidden; white-space: nowrap; width: 50px">'),
        "overlap": (r"(<text[^>]*>After round</text>)", r"\1\1"),
        "clipped": (">After round<", f">{'After round ' * 9}<"),
        "tiny": ("<main>", "<main><style>svg.wide { display: block !important }</style>"),
        "not a number": ('r="3"', 'r="3" data-x="NaN"'),
        "figure": (r"(rebels <b>)\d+", r"\g<1>7"),
    }

    def faults(self, name, pattern, replacement):
        sound = OUT / "run/duel" / name
        spoilt = sound.with_stem("spoilt")
        spoilt.write_text(re.sub(pattern, replacement, sound.read_text(encoding="utf-8")), encoding="utf-8")
        with Visit(spoilt) as visit:
            if spoilt.suffix == ".html":
                visit.look(*PHONE)
                visit.check_run()
        spoilt.unlink()
        return {fault.split(":")[0] for fault in visit.faults}

    def test_each_fault_is_found(self):
        self.assertEqual(self.faults("report.html", "<main>", "<main>"), set())
        for kind, spoiler in self.SPOILERS.items():
            with self.subTest(kind):
                self.assertIn(kind, self.faults("report.html", *spoiler))
        self.assertIn("malformed", self.faults("run-survival.svg", "</title>", "&</title>"))


if __name__ == "__main__":
    unittest.main()
