//! Axes: what they measure, how far they reach, and where their ticks fall.

use maud::{Markup, html};

use super::Drawing;
use super::label::{LINE, Label, QUIET, paragraph};
use super::shape::shifted;
use crate::report::number::{percent, percent_to, thousands};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// From 0 to 1, shown as a percentage.
    Chance,
    /// A difference of chances, shown in percentage points.
    Points,
    Amount,
    /// A difference of amounts.
    Change,
    Whole,
    /// Above 0, and ruled by powers of ten.
    Price,
}

impl Unit {
    pub fn value(self, value: f64) -> String {
        match self {
            Self::Chance => percent(value),
            Self::Points => signed(100.0 * value, 1),
            Self::Amount => format!("{value:.2}"),
            Self::Change => signed(value, 2),
            Self::Whole => format!("{}", value.round() + 0.0),
            Self::Price => thousands(value as u64),
        }
    }

    pub fn interval(self, (low, high): (f64, f64)) -> String {
        format!("{} to {}", self.value(low), self.value(high))
    }

    /// As a label in a crowded place.
    pub fn brief(self, value: f64) -> String {
        match self {
            Self::Chance => percent_to(value, 0),
            Self::Amount => format!("{value:.1}"),
            _ => self.value(value),
        }
    }

    fn tick(self, value: f64) -> String {
        let plain = |value: f64| (value * 1e6).round() / 1e6 + 0.0;
        let with_sign = |value: f64| if value == 0.0 { "0".to_owned() } else { format!("{value:+}") };
        match self {
            Self::Chance => format!("{}%", plain(100.0 * value)),
            Self::Points => with_sign(plain(100.0 * value)),
            Self::Change => with_sign(plain(value)),
            Self::Price if value >= 1e6 => format!("{}M", plain(value / 1e6)),
            Self::Price if value >= 1e3 => format!("{}k", plain(value / 1e3)),
            Self::Amount | Self::Whole | Self::Price => plain(value).to_string(),
        }
    }
}

fn signed(value: f64, decimals: usize) -> String {
    let text = format!("{value:+.decimals$}");
    if text.parse() == Ok(0.0) { text[1..].to_owned() } else { text }
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub title: String,
    pub unit: Unit,
    low: f64,
    high: f64,
}

/// 1, 2, 5, 10, 20 and so on, from a thousandth.
fn round_numbers() -> impl Iterator<Item = f64> + Clone {
    (0..22).flat_map(|power| [1, 2, 5].map(|leading| (leading * 10_u128.pow(power)) as f64 / 1e3))
}

impl Axis {
    /// The height of a horizontal axis's tick labels.
    const TICKS: f64 = LINE + 5.0;

    /// Just long enough for `values`.
    pub fn over(title: impl Into<String>, unit: Unit, values: impl IntoIterator<Item = f64>) -> Self {
        let values = values.into_iter().filter(|value| value.is_finite());
        let ends =
            values.map(|value| (value, value)).reduce(|(low, high), (value, _)| (low.min(value), high.max(value)));
        let (low, high) = ends.unwrap_or((1.0, 1.0));
        let least = if matches!(unit, Unit::Chance | Unit::Points) { 0.01 } else { 1.0 };
        Self { title: title.into(), unit, low, high: if high > low { high } else { low + least } }
    }

    /// From 0% to 100%.
    pub fn chance(title: impl Into<String>) -> Self {
        Self::over(title, Unit::Chance, [0.0, 1.0])
    }

    /// From a round number to a round number.
    pub fn around(title: impl Into<String>, unit: Unit, values: impl IntoIterator<Item = f64>) -> Self {
        let axis = Self::over(title, unit, values);
        if unit == Unit::Price {
            let low = round_numbers().take_while(|&it| it < axis.low).last().unwrap_or(axis.low);
            return Self { low, high: round_numbers().find(|&it| it > axis.high).unwrap_or(axis.high), ..axis };
        }
        let step = axis.step(6.0);
        Self { low: (axis.low / step + 1e-9).floor() * step, high: (axis.high / step - 1e-9).ceil() * step, ..axis }
    }

    /// A little longer at each end that is not at 0.
    pub fn padded(self) -> Self {
        let pad = |end: f64| if end == 0.0 { 0.0 } else { 0.04 * (self.high - self.low) };
        Self { low: self.low - pad(self.low), high: self.high + pad(self.high), ..self }
    }

    pub fn ends(&self) -> (f64, f64) {
        (self.low, self.high)
    }

    /// How far along it `value` lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let warp = |value: f64| if self.unit == Unit::Price { value.ln() } else { value };
        ((warp(value) - warp(self.low)) / (warp(self.high) - warp(self.low))).clamp(0.0, 1.0)
    }

    fn step(&self, most_gaps: f64) -> f64 {
        let least = ((self.high - self.low) / most_gaps).max(if self.unit == Unit::Whole { 1.0 } else { 0.0 });
        round_numbers().find(|&step| step >= least * (1.0 - 1e-9)).unwrap_or(least)
    }

    /// Round values, with their labels.
    pub(super) fn ticks(&self, most_gaps: usize) -> Vec<(f64, String)> {
        let values: Vec<f64> = if self.unit == Unit::Price {
            let all: Vec<f64> = round_numbers().filter(|it| (self.low..=self.high).contains(it)).collect();
            let stride = if all.len() <= most_gaps + 1 { 1 } else { 3 * all.len().div_ceil(3 * (most_gaps + 1)) };
            all.into_iter().step_by(stride).collect()
        } else {
            let step = self.step(most_gaps as f64);
            let (first, last) = ((self.low / step - 1e-9).ceil() as i64, (self.high / step + 1e-9).floor() as i64);
            (first..=last).map(|multiple| multiple as f64 * step).collect()
        };
        values.into_iter().map(|value| (value, self.unit.tick(value))).collect()
    }

    /// As many ticks as have room side by side along `length`.
    pub(super) fn horizontal_ticks(&self, length: f64) -> Vec<(f64, String)> {
        let have_room = |ticks: &Vec<(f64, String)>| {
            // An end's label may be nudged inwards by half of its width.
            let room = 1.5 * QUIET.widest(ticks.iter().map(|(_, label)| label)) + 4.0;
            ticks.windows(2).all(|pair| (self.share(pair[1].0) - self.share(pair[0].0)) * length >= room)
        };
        (1..=10).rev().map(|gaps| self.ticks(gaps)).find(have_room).unwrap_or_default()
    }

    /// The tick labels and the title, for under a plot that runs from `left` to `right` of `width`.
    pub(super) fn footer(&self, left: f64, right: f64, width: f64) -> Drawing {
        let title = Label::new(&self.title, QUIET);
        let title = if title.width() <= width {
            Drawing { height: LINE, shapes: title.middle_within((left + right) / 2.0, LINE / 2.0, width) }
        } else {
            paragraph(&self.title, QUIET, width)
        };
        let ticks: Markup = html! {
            @for (value, label) in self.horizontal_ticks(right - left) {
                (Label::new(&label, QUIET).middle_within(left + self.share(value) * (right - left), 13.0, width))
            }
        };
        Drawing {
            height: Self::TICKS + 1.0 + title.height,
            shapes: html! { (ticks) (shifted(0.0, Self::TICKS + 1.0, title.shapes)) },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> Vec<String> {
        axis.ticks(6).into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_and_in_the_axis_unit() {
        assert_eq!(
            labels(&Axis::around("", Unit::Chance, [0.0, 0.27])),
            ["0%", "5%", "10%", "15%", "20%", "25%", "30%"]
        );
        assert_eq!(labels(&Axis::around("", Unit::Points, [-0.03, 0.14])), ["-5", "0", "+5", "+10", "+15"]);
        assert_eq!(labels(&Axis::around("", Unit::Price, [45e3, 150e3])), ["20k", "50k", "100k", "200k"]);
        assert_eq!(labels(&Axis::over("", Unit::Whole, [1.0, 2.0])), ["1", "2"]);
    }

    #[test]
    fn an_axis_over_one_value_or_none_still_has_a_length() {
        for values in [vec![], vec![0.0], vec![f64::NAN, 3.0]] {
            assert!(Axis::around("", Unit::Amount, values).share(3.0).is_finite());
        }
    }
}
