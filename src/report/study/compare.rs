//! A comparison: each difference, its interval, and whether it can be called.

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::{Answer, charts, difference_row, estimate_json, setting_cell, sheet, words};
use crate::report::chart::{Interval, Intervals, Tone, Unit};
use crate::report::data::sheet::{Sheet, cells};
use crate::report::document::{Block, Table, Text, Topic, row, text};
use crate::stats::Estimate;
use crate::study::{Call, ChangedValue, Comparison, Contrast, Sample, Sense};

/// A chance, or an amount, below these in both scenarios would be printed as 0.
const NEGLIGIBLE_CHANCE: f64 = 0.000_5;
const NEGLIGIBLE_AMOUNT: f64 = 0.005;
/// In a chart. A large battle has hundreds of results.
const MOST_DIFFERENCES: usize = 24;

impl Contrast {
    /// Whether there is a difference to show: both have the result, and it is not next to 0 in both.
    pub fn is_worth_showing(&self) -> bool {
        let negligible = if self.metric.is_chance { NEGLIGIBLE_CHANCE } else { NEGLIGIBLE_AMOUNT };
        self.difference.is_some() && [self.a, self.b].into_iter().flatten().any(|it| it.value() >= negligible)
    }
}

impl Comparison {
    /// `From A to B: ships.gold.armor 3 → 1.`
    pub fn changes_in_words(&self) -> Option<String> {
        let change = |ChangedValue { path, from, to }: &ChangedValue| match from {
            Some(from) => format!("{path} {from} → {to}"),
            None => format!("{path} → {to}"),
        };
        let changes: Vec<_> = self.changes.iter().map(change).collect();
        (!changes.is_empty()).then(|| format!("From A to B: {}.", changes.join(", ")))
    }

    /// The subjects, and the metrics of shared subjects, that only A has, and those that only B has.
    pub fn unmatched(&self) -> [Vec<String>; 2] {
        let shared =
            |subject: &str| self.contrasts.iter().any(|it| it.metric.subject == subject && it.difference.is_some());
        let only = |has: fn(&Contrast) -> Option<Estimate>| {
            let own = self.contrasts.iter().filter(|it| it.difference.is_none() && has(it).is_some());
            let names = own
                .map(|it| if shared(&it.metric.subject) { it.metric.to_string() } else { it.metric.subject.clone() });
            names.collect::<IndexSet<_>>().into_iter().collect()
        };
        [only(|it| it.a), only(|it| it.b)]
    }

    /// Chances and amounts cannot share an axis.
    fn differences(&self, of_chances: bool) -> Block {
        let contrasts = self.contrasts.iter().enumerate();
        let shown = contrasts.filter(|(_, it)| it.is_worth_showing() && it.metric.is_chance == of_chances);
        let rows = shown.filter_map(|(index, Contrast { metric, difference, .. })| {
            let row = Interval::of(metric, difference.as_ref()?.estimate, charts::tone((*difference)?, Sense::Max))?;
            Some(row.marked(index == self.headline))
        });
        let ([a, b], mut rows) = (&self.names, Vec::from_iter(rows));
        let mut note = format!("A is {a}, and B is {b}. Whiskers are 95% intervals, and grey is too close to call.");
        if rows.len() > MOST_DIFFERENCES {
            note += &format!(" These are the largest of {}.", rows.len());
            let size = |row: &Interval| if row.marked { f64::INFINITY } else { row.estimate.value().abs() };
            rows.sort_by(|one, other| size(other).total_cmp(&size(one)));
            rows.truncate(MOST_DIFFERENCES);
        }
        let (topic, heading, title, unit) = if of_chances {
            (Topic::Chances, "How the chances differ", "B minus A (percentage points)", Unit::Points)
        } else {
            (Topic::Amounts, "How the means differ", "B minus A (each in its own unit)", Unit::Change)
        };
        Block::chart(topic, heading, note, Intervals::new("Result", title, unit, rows).with_bars().sorted())
    }
}

impl Answer for Comparison {
    const COMMAND: &'static str = "compare";

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn sentence(&self) -> Text {
        let Contrast { metric, a, b, difference } = &self.contrasts[self.headline];
        let (name, a, b) = (words::name(metric), words::value(metric, *a), words::value(metric, *b));
        let Some(difference) = difference else { return text!("A and B have no result in common.") };
        let change = words::change_in_units(metric, difference.estimate);
        match difference.call {
            Call::Higher => text!("B raises {} from {} to {}: {}.", name, a, b, change),
            Call::Lower => text!("B lowers {} from {} to {}: {}.", name, a, b, change),
            Call::TooClose if self.changed == 0 && difference.value() == 0.0 => text!(
                "It is too close to call: {} is {} in both, {}. No fight went differently, so the change may never \
                 come into play here.",
                name,
                a,
                change
            ),
            Call::TooClose => text!("It is too close to call: {} is {} in A and {} in B, {}.", name, a, b, change),
            Call::Identical => {
                text!("A and B are the same fight, so every difference is exactly 0: {} is {}.", name, a)
            }
        }
    }

    fn blocks(&self) -> Vec<Block> {
        let mut last_subject = "";
        let rows = self.contrasts.iter().filter(|contrast| contrast.is_worth_showing()).filter_map(|contrast| {
            let Contrast { metric, a, b, difference } = contrast;
            let difference = (*difference)?;
            let is_new = std::mem::replace(&mut last_subject, &metric.subject) != metric.subject;
            let [change, low, high] = words::change_parts(metric, difference.estimate);
            let ([a, b], call) = ([a, b].map(|it| words::value(metric, *it)), difference.call.to_string());
            Some(row![is_new.then_some(&metric.subject), &metric.name, a, b, change, format!("{low} to {high}"), call])
        });
        let table = Table::new(["subject", "metric", "A", "B", "B - A", Table::INTERVAL, ""], 2, rows);
        let (Contrast { metric, a, b, .. }, [before, after]) = (&self.contrasts[self.headline], &self.names);
        let both =
            [Interval::of(format!("A: {before}"), *a, Tone::Grey), Interval::of(format!("B: {after}"), *b, Tone::Blue)];
        let both = charts::levels("Scenario", metric, both).with_bars();
        let mut notes = format!("A is {before}, and B is {after}. Differences of chances are in percentage points.");
        for (letter, names) in ["A", "B"].into_iter().zip(self.unmatched()).filter(|(_, names)| !names.is_empty()) {
            notes += &format!(" Only {letter} has {}.", words::list(names));
        }
        vec![
            Block::Paragraph(self.changes_in_words().into()),
            Block::chart(
                Topic::BeforeAndAfter,
                "Before and after",
                "Both fight the same fights, on the same dice.",
                both,
            ),
            self.differences(true),
            self.differences(false),
            Block::Table(table),
            Block::note(notes),
        ]
    }

    fn sheet(&self) -> Sheet {
        let rows = self.contrasts.iter().map(|Contrast { metric, a, b, difference }| {
            let own = cells![a.map(|it| it.value()), b.map(|it| it.value()), difference.map(|it| it.call.to_string())];
            difference_row(&self.sample, metric, *difference, self.sample.trials, own)
        });
        sheet(["a", "b", "call"], rows)
    }

    fn details(&self) -> Value {
        let headline = &self.contrasts[self.headline];
        let change = |ChangedValue { path, from, to }: &ChangedValue| json!({ "path": path, "from": from.as_deref().map(|it| setting_cell(it).to_json()), "to": setting_cell(to).to_json() });
        json!({
            "a": self.names[0],
            "b": self.names[1],
            "metric": headline.metric.to_string(),
            "difference": estimate_json(headline.difference.map(|it| it.estimate)),
            "call": headline.difference.map(|it| it.call.to_string()),
            "changes": self.changes.iter().map(change).collect::<Value>(),
        })
    }
}
