//! Holds ratings against a band, and against those of an earlier `rate`.

use std::collections::HashMap;
use std::path::Path;
use std::str::FromStr;

use walkdir::WalkDir;

use super::baseline::{BaselineError, RowFault, number, read_rows, subject_key};
use super::{Confidence, Earlier, Estimate, Verdict};
use crate::scenario::Bound;
use crate::text::Name;

const FILE: &str = "rate.csv";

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
        Verdict::of(rating.interval_at(Confidence::Strict), Bound::Within(self.low, self.high))
    }
}

/// By ship.
#[derive(Debug, Default)]
pub struct EarlierRatings(HashMap<String, Estimate>);

/// One rating, held against the baseline's.
pub struct RatingChange {
    pub verdict: Verdict,
    pub old: f64,
    /// Of the new rating minus the old, at 99.9%. `None` if the fights were the very same.
    pub interval: Option<(f64, f64)>,
}

impl EarlierRatings {
    /// `path` is a `rate.csv`, or an `--out` folder. Of that, every such file under `id` is read, since each shard has one.
    pub fn read(path: &Path, id: &str) -> Result<Self, BaselineError> {
        let own = Some(path.join(id)).filter(|own| own.is_dir()).unwrap_or(path.to_owned());
        let mut files: Vec<_> =
            WalkDir::new(own).sort_by_file_name().into_iter().flatten().map(|it| it.into_path()).collect();
        if path.is_dir() {
            files.retain(|file| file.ends_with(FILE));
        } else {
            files = vec![path.to_owned()];
        }
        let mut ratings = Self::default();
        for file in &files {
            read_rows(file, ["subject", "metric", "value", "std_error"], |row| ratings.add(row))?;
        }
        if ratings.0.is_empty() { Err(BaselineError::NoRatings(path.to_owned())) } else { Ok(ratings) }
    }

    fn add(&mut self, [ship, metric, value, std_error]: [&str; 4]) -> Result<(), RowFault> {
        if !metric.eq_ignore_ascii_case("rating") {
            return Ok(());
        }
        let read =
            |column, text: &str| number(text).ok_or_else(|| RowFault::BadNumber { column, text: text.to_owned() });
        let rating = Estimate::signed(read("value", value)?, read("std_error", std_error)?);
        match self.0.insert(subject_key(ship), rating) {
            Some(other) if other != rating => Err(RowFault::Twice(format!("{ship}.rating"))),
            _ => Ok(()),
        }
    }

    /// `None` if the baseline lacks the ship. `tolerance` is in rating points.
    pub fn judge(&self, ship: &str, new: Estimate, tolerance: f64) -> Option<RatingChange> {
        let old = self.0.get(&subject_key(ship))?;
        let difference = new.value() - old.value();
        let is_repeat =
            [difference, new.std_error() - old.std_error()].iter().all(|gap| gap.abs() <= Earlier::ROUNDING);
        let error = (new.std_error() * new.std_error() + old.std_error() * old.std_error()).sqrt();
        let interval = (!is_repeat).then(|| Estimate::signed(difference, error).interval_at(Confidence::Strict));
        let verdict = interval.map_or(Verdict::Pass, |it| Verdict::of(it, Bound::Within(-tolerance, tolerance)));
        Some(RatingChange { verdict, old: old.value(), interval })
    }
}

#[cfg(test)]
#[test]
fn a_band_is_two_ratings_in_order() {
    assert_eq!("a b = -5..1600.5".parse().ok(), Some(Band { ship: Some(Name::new("a b")), low: -5.0, high: 1600.5 }));
    assert!(["1600..1400", "1500", "..1600", "1..inf", "a="].iter().all(|text| text.parse::<Band>().is_err()));
}
