//! The verdicts of `rate`: each rated ship against its band, and against the baseline.

use super::findings::{self, Finding, Kind};
use super::gate::{Gate, Suite};
use super::{Band, EarlierRatings, Verdict, class_name};
use crate::report::document::Table;
use crate::stats::{Confidence, Estimate};
use crate::study::{Rated, Ratings};

pub struct RatingChecks<'s> {
    pub bands: &'s [Band],
    pub baseline: Option<EarlierRatings>,
    /// In rating points.
    pub tolerance: u32,
    pub strict: bool,
    /// The baseline's ships that are no longer there to rate.
    pub gone: Vec<String>,
    /// Those that were named, and have nobody to fight.
    pub unrated: Vec<String>,
    pub warnings: Vec<String>,
}

impl RatingChecks<'_> {
    /// The last that names the ship, or else the last that names none.
    fn band(&self, ship: &str) -> Option<&Band> {
        let named = self.bands.iter().rfind(|band| band.ship.as_ref().is_some_and(|name| name.is(class_name(ship))));
        named.or_else(|| self.bands.iter().rfind(|band| band.ship.is_none()))
    }

    fn findings(&self, rated: &Rated) -> Vec<Finding> {
        let (ship, rating) = (&rated.entry.name, rated.entry.rating);
        let banded = self.band(ship).map(|band| {
            let (low, high) = rating.interval_at(Confidence::Strict);
            let check = format!("rating in {}..{}", band.low, band.high);
            Finding::bare(Kind::Expectation, band.judge(rating), check, format!("99.9% interval {low:.0} to {high:.0}"))
        });
        let compared = self.baseline.as_ref().map(|baseline| self.change(baseline, ship, rating));
        banded.into_iter().chain(compared).map(|it| Finding { new: format!("{:.0}", rating.value()), ..it }).collect()
    }

    fn change(&self, baseline: &EarlierRatings, ship: &str, rating: Estimate) -> Finding {
        let check = "rating against the baseline".to_owned();
        let Some(change) = baseline.judge(ship, rating, self.tolerance.into()) else {
            return Finding::unmatched("rating", "the baseline lacks this ship");
        };
        let by = rating.value() - change.old;
        let evidence = change.interval.map_or(findings::REPEAT.to_owned(), |(low, high)| {
            format!("moved {by:+.0} (99.9% interval {low:+.0} to {high:+.0})")
        });
        let old = format!("{:.0}", change.old);
        Finding { old, distance: by.abs(), ..Finding::bare(Kind::Change, change.verdict, check, evidence) }
    }
}

/// Without `ratings` it is that of a shard which got no ships.
pub fn gate(ratings: Option<&Ratings>, standards: &RatingChecks<'_>) -> Gate {
    let (mut suites, mut rows, mut fights) = (Vec::new(), Vec::new(), 0);
    for (ladder, rated) in ratings.into_iter().flat_map(Ratings::rated) {
        let (entry, findings) = (&rated.entry, standards.findings(rated));
        let (rating, margin) = (format!("{:.0}", entry.rating.value()), format!("{:.0}", entry.rating.margin()));
        let answer = format!("It is rated {rating}, give or take {margin}.");
        let score = findings::score(findings.iter().map(|it| it.verdict));
        rows.push(vec![entry.name.clone(), ladder.name.clone(), rating, margin, score]);
        suites.push(Suite { id: entry.name.clone(), title: entry.title.clone(), answer, findings });
        fights += rated.matchups.iter().map(|matchup| matchup.trials).sum::<u64>();
    }
    let gone = |ship: &String| Suite::not_run(ship, Finding::unmatched("rating", "only the baseline has this ship"));
    let unrated = |ship: &String| {
        let evidence = "it has nobody to fight; name another ship after `--against`".to_owned();
        Suite::not_run(ship, Finding::bare(Kind::Expectation, Verdict::Fail, "rating".to_owned(), evidence))
    };
    Gate {
        suites,
        not_run: standards.gone.iter().map(gone).chain(standards.unrated.iter().map(unrated)).collect(),
        rejects: Vec::new(),
        warnings: standards.warnings.iter().cloned().collect(),
        fails_from: Verdict::best_failing(standards.strict),
        noun: "ship",
        fights,
        tolerance: standards.baseline.as_ref().map(|_| format!("{} points", standards.tolerance)),
        overview: Table::new(["ship", "field", "rating", "±", "checks"], 2, rows),
    }
}
