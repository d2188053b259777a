//! Holds ratings against a band, and against those of an earlier `rate`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use indexmap::IndexMap;
use walkdir::WalkDir;

use super::baseline::{BaselineError, Columns, RowFault, number, read_rows, scenario_key, subject_key, unguarded};
use super::{Earlier, Verdict};
use crate::policy::EXPERT;
use crate::scenario::Bound;
use crate::stats::{Confidence, Estimate};
use crate::study::SCALE;
use crate::text::{Name, quoted_list};

const COLUMNS: Columns<11> = Columns {
    names: [
        "subject",
        "metric",
        "value",
        "std_error",
        "ci_high",
        "scenario",
        "ladder",
        "policy",
        "opponent",
        "character",
        "scale",
    ],
    required: 4,
};

/// The ratings that one ship, or else every ship, should lie between.
#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    pub ship: Option<Name>,
    pub low: f64,
    pub high: f64,
}

#[derive(Debug, thiserror::Error)]
#[error("expected two ratings, the lower first, as in 1400..1600 or y-wing=1400..1600")]
pub struct BadBand;

impl FromStr for Band {
    type Err = BadBand;

    fn from_str(text: &str) -> Result<Self, BadBand> {
        let (ship, ends) =
            text.rsplit_once('=').map_or((None, text), |(ship, ends)| (Some(Name::new(ship.trim())), ends));
        let (low, high) = ends.split_once("..").ok_or(BadBand)?;
        let [low, high] =
            [low, high].map(|end| end.trim().parse::<f64>().ok().filter(|it| it.is_finite()).ok_or(BadBand));
        Some(Self { ship, low: low?, high: high? }).filter(|it| it.low <= it.high).ok_or(BadBand)
    }
}

impl Band {
    pub fn judge(&self, rating: Estimate) -> Verdict {
        Verdict::of(rating.value(), Some(rating.interval_at(Confidence::Strict)), Bound::Within(self.low, self.high))
    }
}

/// Without the ` (yours)` of a changed stock ship.
pub fn class_name(ship: &str) -> &str {
    ship.split(' ').next().unwrap_or(ship)
}

/// What a ship was rated under. Ratings under other terms cannot be compared. A baseline may leave any of them empty.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    pub scale: Option<u64>,
    pub field: String,
    /// The classes that it met.
    pub rivals: BTreeSet<Name>,
    /// Who flew every ship.
    pub character: String,
    pub has_experts: Option<bool>,
}

#[derive(Debug, thiserror::Error)]
#[error("the baseline rated `{ship}` {then}, and this would rate it {now}")]
pub struct OtherTerms {
    ship: String,
    then: String,
    now: String,
    pub is_of_scale: bool,
}

impl Terms {
    /// Each in words, if it is known.
    fn described(&self, ship: &str) -> [Option<String>; 5] {
        let known = |text: &str| Some(text.to_owned()).filter(|it| !it.is_empty());
        // A stock ship meets its own class only once it has been changed.
        let rivals = self.rivals.iter().filter(|it| !it.is(class_name(ship))).map(Name::folded);
        [
            self.scale.map(|scale| match scale {
                1 => "on the old scale, of duels in the open alone".to_owned(),
                SCALE => "on the new scale, of three trials".to_owned(),
                other => format!("on scale {other}"),
            }),
            known(&self.field).map(|field| format!("against the field `{field}`")),
            known(&quoted_list(rivals)).map(|rivals| format!("against {rivals}")),
            known(&self.character).map(|character| format!("with the crew `{character}`")),
            self.has_experts.map(|it| if it { "with experts" } else { "with scripted pilots" }.to_owned()),
        ]
    }
}

#[derive(Debug)]
struct EarlierRating {
    ship: String,
    /// That of the command that rated it.
    id: String,
    rating: Estimate,
    terms: Terms,
}

#[derive(Debug, Default)]
pub struct EarlierRatings {
    ships: IndexMap<String, EarlierRating>,
    /// Those that were read.
    pub files: Vec<PathBuf>,
}

/// One rating, held against the baseline's.
pub struct RatingChange {
    pub verdict: Verdict,
    pub old: f64,
    /// Of the new rating minus the old, at 99.9%. `None` if the fights were the very same.
    pub interval: Option<(f64, f64)>,
}

impl EarlierRatings {
    pub const FILE: &str = "rate.csv";

    /// `path` is a `rate.csv`, or an `--out` folder. Of that, every such file under `id` is read, since each shard has one.
    pub fn read(path: &Path, id: &str) -> Result<Self, BaselineError> {
        let own = Some(path.join(id)).filter(|own| own.is_dir()).unwrap_or(path.to_owned());
        let mut files: Vec<_> =
            WalkDir::new(own).sort_by_file_name().into_iter().flatten().map(|it| it.into_path()).collect();
        if path.is_dir() {
            files.retain(|file| file.ends_with(Self::FILE));
        } else {
            files = vec![path.to_owned()];
        }
        let mut ratings = Self::default();
        for file in &files {
            read_rows(file, COLUMNS, |row| ratings.add(row))?;
        }
        if ratings.ships.is_empty() {
            Err(BaselineError::NoRatings(path.to_owned()))
        } else {
            Ok(Self { files, ..ratings })
        }
    }

    fn add(&mut self, row: [&str; 11]) -> Result<(), RowFault> {
        let [ship, metric, value, std_error, high, id, field, policy, opponent, character, scale] = row;
        if let Some(known) = self.ships.get_mut(&subject_key(ship)).filter(|_| !opponent.is_empty()) {
            known.terms.rivals.insert(Name::new(class_name(unguarded(opponent))));
        }
        if !metric.eq_ignore_ascii_case("rating") {
            return Ok(());
        }
        let read =
            |column, text: &str| number(text).ok_or_else(|| RowFault::BadNumber { column, text: text.to_owned() });
        let (value, std_error) = (read("value", value)?, read("std_error", std_error)?);
        // The interval's reach tells how many experts the error rests on.
        let reach = number(high).filter(|_| std_error > 0.0).map_or(0.0, |high| (high - value) / std_error);
        let rating = Estimate::signed(value, std_error).with_freedom(Confidence::Usual.freedom(reach));
        let terms = Terms {
            // `rate` has always named the field, but named no scale while there was only one.
            scale: scale.parse().ok().or((!field.is_empty()).then_some(1)),
            field: field.to_owned(),
            rivals: BTreeSet::new(),
            character: character.to_owned(),
            has_experts: (!policy.is_empty()).then_some(policy == EXPERT),
        };
        let new = EarlierRating { ship: unguarded(ship).to_owned(), id: scenario_key(id), rating, terms };
        let known = self.ships.entry(subject_key(ship)).or_insert(new);
        if known.rating == rating { Ok(()) } else { Err(RowFault::Twice(format!("{ship}.rating"))) }
    }

    /// A stock ship that has been changed since is held against what it was.
    fn find(&self, ship: &str) -> Option<&EarlierRating> {
        self.ships.get(&subject_key(ship)).or_else(|| self.ships.get(&subject_key(class_name(ship))))
    }

    pub fn check_terms(&self, ship: &str, terms: &Terms) -> Result<(), OtherTerms> {
        // The scale is the whole baseline's, whether or not it has this ship.
        let scale = || self.ships.first().map(|(_, it)| Terms { scale: it.terms.scale, ..Terms::default() });
        let then = self.find(ship).map(|it| it.terms.clone()).or_else(scale).unwrap_or_default().described(ship);
        let known = then.into_iter().zip(terms.described(ship)).map(|(then, now)| then.zip(now));
        let other = known.enumerate().find_map(|(index, pair)| Some((index, pair.filter(|(then, now)| then != now)?)));
        other.map_or(Ok(()), |(index, (then, now))| {
            Err(OtherTerms { ship: ship.to_owned(), then, now, is_of_scale: index == 0 })
        })
    }

    /// The ships that an earlier `rate` with this `id` was asked about, and that are not among these.
    pub fn others(&self, id: &str, ships: &[&str]) -> Vec<String> {
        let found: BTreeSet<_> = ships.iter().filter_map(|ship| Some(&self.find(ship)?.ship)).collect();
        // Only those have their matchups listed. A shard's id has its number after a slash.
        let was_asked =
            |it: &&EarlierRating| !it.terms.rivals.is_empty() && it.id.split('/').next() == Some(&scenario_key(id));
        self.ships.values().filter(was_asked).map(|it| &it.ship).filter(|it| !found.contains(it)).cloned().collect()
    }

    /// `None` if the baseline lacks the ship. `tolerance` is in rating points.
    pub fn judge(&self, ship: &str, new: Estimate, tolerance: f64) -> Option<RatingChange> {
        let old = self.find(ship)?.rating;
        let difference = new.value() - old.value();
        let is_repeat =
            [difference, new.std_error() - old.std_error()].iter().all(|gap| gap.abs() <= Earlier::ROUNDING);
        let interval = (!is_repeat).then(|| new.minus(&old));
        let verdict = interval.map_or(Verdict::Pass, |it| Verdict::of_change(difference, it, tolerance));
        Some(RatingChange { verdict, old: old.value(), interval })
    }
}

#[cfg(test)]
#[test]
fn a_band_is_two_ratings_in_order() {
    assert_eq!("a b = -5..1600.5".parse().ok(), Some(Band { ship: Some(Name::new("a b")), low: -5.0, high: 1600.5 }));
    assert!(["1600..1400", "1500", "..1600", "1..inf", "a="].iter().all(|text| text.parse::<Band>().is_err()));
}
