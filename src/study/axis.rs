//! `--vary PATH=VALUES`: a path, and the values to try there.

use std::str::FromStr;

use indexmap::IndexSet;

use super::{Problem, Refusal};
use crate::rules::{Keyword, Range, Terrain, Tier};
use crate::scenario::Setting;
use crate::text::{fold, plain_char};

/// The most settings of one sweep.
pub const MAX_POINTS: usize = 1_000;
const MAX_DECIMALS: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    /// With the sign of a `+=` or `-=`.
    pub path: String,
    setting: Setting,
    /// As `--set` would take them. Never empty, and no two alike.
    pub values: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadAxis {
    #[error("expected PATH=VALUES, such as `ships.tie.count=1..6` or `range=close,long`")]
    NoPath,
    #[error("a value is missing; write them as `1..6` or `a,b`")]
    MissingValue,
    #[error("the range `{0}` is empty; put its lower end first")]
    EmptyRange(String),
    #[error("`{0}` is no range; give two numbers, range bands, terrains or tiers, as in `1..6` or `close..long`")]
    NoRange(String),
    #[error("the step of `{0}` must be a number above 0, as in `10..30:5`")]
    BadStep(String),
    #[error("that is more than {MAX_POINTS} values, the most of one sweep; take a step, as in `0..5000:100`")]
    TooMany,
    #[error("`={0}` would set the value, and not add to it; to add, write `+=`, and to set it, leave out the `+`")]
    PlusSign(String),
    #[error("a bracket or a quote is not closed")]
    Unclosed,
}

impl FromStr for Axis {
    type Err = BadAxis;

    fn from_str(text: &str) -> Result<Self, BadAxis> {
        let setting: Setting = text.parse().map_err(|_| BadAxis::NoPath)?;
        let mut values = IndexSet::new();
        for item in items(setting.value())? {
            if item.trim().starts_with('+') && !setting.is_relative() {
                return Err(BadAxis::PlusSign(item.trim().to_owned()));
            }
            values.extend(expand(item.trim())?);
            if values.len() > MAX_POINTS {
                return Err(BadAxis::TooMany);
            }
        }
        Ok(Self { path: setting.left_side(), values: values.into_iter().collect(), setting })
    }
}

impl Axis {
    pub(super) fn new(path: &str, values: Vec<String>) -> Self {
        Self { path: path.to_owned(), setting: Setting::new(path, ""), values }
    }

    /// The values as numbers, if they all are.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        self.values.iter().map(|value| Decimal::parse(value).map(Decimal::to_f64)).collect()
    }

    /// Puts the values in rising order, if they are numbers.
    pub(super) fn sort_numbers(&mut self) {
        if self.numbers().is_some() {
            self.values.sort_by_key(|value| Decimal::parse(value).map(|it| it.0));
        }
    }

    pub(super) fn setting(&self, index: usize) -> Setting {
        match self.entry_left_out(index) {
            // The entry stays, so that whatever names it is still valid, but it never arrives.
            Some(entry) => Setting::new(format!("{entry}.arrives_if"), "round < 0"),
            None => self.setting.with_value(&self.values[index]),
        }
    }

    /// `ships.tie`, if the value is a count of 0 for that entry. The loader's warnings are then about that, and no news.
    pub(super) fn entry_left_out(&self, index: usize) -> Option<&str> {
        let (entry, key) = self.setting.path().rsplit_once('.').filter(|_| self.values[index] == "0")?;
        let (section, name) = entry.split_once('.')?;
        (fold(section) == "ships" && !name.contains('.') && fold(key) == "count" && !self.setting.is_relative())
            .then_some(entry)
    }

    /// The number of combinations.
    pub(super) fn grid(axes: &[Self]) -> Result<usize, Refusal> {
        let points = axes.iter().fold(1_u128, |points, axis| points.saturating_mul(axis.values.len() as u128));
        if points > MAX_POINTS as u128 {
            let problem = Problem::GridTooLarge { points, most: MAX_POINTS };
            return Err(Refusal::new(problem, "vary fewer values, or take a step, as in `10..30:5`"));
        }
        Ok(points as usize)
    }

    /// The index into each axis of one combination.
    pub(super) fn coordinates(mut number: usize, axes: &[Self]) -> Vec<usize> {
        let mut at = vec![0; axes.len()];
        for (index, axis) in at.iter_mut().zip(axes).rev() {
            (*index, number) = (number % axis.values.len(), number / axis.values.len());
        }
        at
    }

    pub(super) fn check(axes: &[Self]) -> Result<(), Refusal> {
        for (index, axis) in axes.iter().enumerate() {
            if fold(axis.setting.path()) == "trials" {
                return Err(Refusal::new(Problem::VariedTrials, "set it with `--trials`"));
            }
            if axes[..index].iter().any(|other| fold(other.setting.path()) == fold(axis.setting.path())) {
                return Err(Refusal::new(
                    Problem::VariedTwice(axis.setting.path().to_owned()),
                    "give all its values in one `--vary`",
                ));
            }
        }
        Ok(())
    }
}

/// Splits at the commas that are outside brackets and quotes.
fn items(text: &str) -> Result<Vec<&str>, BadAxis> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    let (mut quote, mut escaped) = (None, false);
    for (at, c) in text.char_indices() {
        // Within a bare word, a quote is only an apostrophe.
        let may_quote = depth > 0 || text[start..at].chars().all(|c| c.is_whitespace() || c == '"' || c == '\'');
        match (quote, c) {
            (Some(open), _) if c == open && !escaped => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') if may_quote => quote = Some(c),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth = depth.saturating_sub(1),
            (None, ',') if depth == 0 => items.push(&text[std::mem::replace(&mut start, at + 1)..at]),
            _ => {}
        }
        escaped = c == '\\' && quote == Some('"') && !escaped;
    }
    items.push(&text[start..]);
    if depth > 0 || quote.is_some() { Err(BadAxis::Unclosed) } else { Ok(items) }
}

/// One value, or those of `LOW..HIGH` or `LOW..HIGH:STEP`.
fn expand(item: &str) -> Result<Vec<String>, BadAxis> {
    let Some((low, rest)) = item.split_once("..").filter(|_| !item.starts_with(['[', '{', '"', '\''])) else {
        return if item.is_empty() { Err(BadAxis::MissingValue) } else { Ok(vec![item.to_owned()]) };
    };
    let rest = rest.strip_prefix('=').unwrap_or(rest);
    let (high, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let step = Decimal::parse(step).filter(|step| step.0 > 0).ok_or_else(|| BadAxis::BadStep(item.to_owned()))?;
    let values: Vec<String> = match Decimal::parse(low).zip(Decimal::parse(high)) {
        // `1...6` would otherwise end at 0.6.
        Some((low, high)) if !rest.starts_with('.') => {
            let steps = (0..=MAX_POINTS as i128).map(|count| low.0 + count * step.0);
            steps.take_while(|&value| value <= high.0).map(|value| Decimal(value).to_string()).collect()
        }
        _ => {
            let scales = [Range::words(), Terrain::words(), Tier::words(), &["false", "true"]];
            let place = |scale: &[&str], word| scale.iter().position(|&known| known == fold(word));
            let ends = scales.into_iter().find_map(|scale| Some((scale, place(scale, low)?, place(scale, high)?)));
            let (scale, low, high) = ends.ok_or_else(|| BadAxis::NoRange(item.to_owned()))?;
            let stride = usize::try_from(step.0 / Decimal::ONE).unwrap_or(usize::MAX).max(1);
            (low..=high).step_by(stride).map(|at| scale[at].to_owned()).collect()
        }
    };
    if values.is_empty() { Err(BadAxis::EmptyRange(item.to_owned())) } else { Ok(values) }
}

/// Millionths, so that steps of 0.1 land on their end.
#[derive(Clone, Copy)]
struct Decimal(i128);

impl Decimal {
    const ONE: i128 = 10_i128.pow(MAX_DECIMALS as u32);

    fn parse(text: &str) -> Option<Self> {
        let text: String = text.trim().chars().filter_map(plain_char).filter(|&c| c != '_').collect();
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
        let fits = fraction.len() <= MAX_DECIMALS && whole.len() <= 20 && text.contains(|c: char| c.is_ascii_digit());
        format!("{whole}{fraction:0<MAX_DECIMALS$}").parse().ok().filter(|_| fits).map(Self)
    }

    fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE as f64
    }
}

impl std::fmt::Display for Decimal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.abs());
        let text = format!("{sign}{}.{:0MAX_DECIMALS$}", size / Self::ONE, size % Self::ONE);
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Result<String, BadAxis> {
        format!("path={text}").parse::<Axis>().map(|axis| axis.values.join(" | "))
    }

    #[test]
    fn ranges_include_both_ends() {
        for (text, expected) in [
            ("1..3", "1 | 2 | 3"),
            ("1..=2", "1 | 2"),
            ("4..4", "4"),
            ("-2..0", "-2 | -1 | 0"),
            ("10..22:5", "10 | 15 | 20"),
            ("-0.1..0.2:0.1", "-0.1 | 0 | 0.1 | 0.2"),
            ("1..3, 8, 2", "1 | 2 | 3 | 8"),
            ("Short..long", "short | medium | long"),
            ("close..extreme:2", "close | medium | extreme"),
            ("dense..extreme", "dense | extreme"),
            ("false..true", "false | true"),
        ] {
            assert_eq!(values(text).as_deref(), Ok(expected), "{text}");
        }
    }

    #[test]
    fn commas_inside_a_value_do_not_split_it() {
        assert_eq!(values("{fore=1,aft=1},{fore=2}").unwrap(), "{fore=1,aft=1} | {fore=2}");
        assert_eq!(values(r#"["a,]","b"],[]"#).unwrap(), r#"["a,]","b"] | []"#);
        assert_eq!(values(r#""a,\"..b",Dash's,c"#).unwrap(), r#""a,\"..b" | Dash's | c"#);
    }

    #[test]
    fn what_gives_no_values_or_too_many_is_refused() {
        let own = |text: &str| text.to_owned();
        for (text, fault) in [
            ("6..1", BadAxis::EmptyRange(own("6..1"))),
            ("long..close", BadAxis::EmptyRange(own("long..close"))),
            ("1..", BadAxis::NoRange(own("1.."))),
            ("0...6", BadAxis::NoRange(own("0...6"))),
            ("close..dense", BadAxis::NoRange(own("close..dense"))),
            ("1..5:0", BadAxis::BadStep(own("1..5:0"))),
            ("", BadAxis::MissingValue),
            ("1,,2", BadAxis::MissingValue),
            ("[1,2", BadAxis::Unclosed),
            ("1..99999999999999999999", BadAxis::TooMany),
        ] {
            assert_eq!(values(text), Err(fault), "{text}");
        }
    }
}
