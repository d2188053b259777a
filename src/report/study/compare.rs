//! A comparison: each difference, its interval, and whether it can be called.

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::{Answer, estimate_json, row, setting_cell, sheet, words};
use crate::report::sheet::{Sheet, cells};
use crate::report::terminal::{paragraph, table};
use crate::stats::Estimate;
use crate::study::{Call, ChangedValue, Comparison, Contrast, Sample};

/// A chance, or an amount, below these in both scenarios would be printed as 0.
const NEGLIGIBLE_CHANCE: f64 = 0.000_5;
const NEGLIGIBLE_AMOUNT: f64 = 0.005;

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
}

impl Answer for Comparison {
    const COMMAND: &'static str = "compare";
    const COLUMNS: &'static [&'static str] = &["a", "b", "call"];

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn sentence(&self) -> String {
        let Contrast { metric, a, b, difference } = &self.contrasts[self.headline];
        let (name, a, b) = (words::name(metric), words::value(metric, *a), words::value(metric, *b));
        let Some(difference) = difference else { return "A and B have no result in common.".to_owned() };
        let change = words::change_in_units(metric, difference.estimate);
        match difference.call {
            Call::Higher => format!("B raises {name} from {a} to {b}: {change}."),
            Call::Lower => format!("B lowers {name} from {a} to {b}: {change}."),
            Call::TooClose if self.changed == 0 && difference.value() == 0.0 => format!(
                "It is too close to call: {name} is {a} in both, {change}. No fight went differently, so the change \
                 may never come into play here."
            ),
            Call::TooClose => format!("It is too close to call: {name} is {a} in A and {b} in B, {change}."),
            Call::Identical => format!("A and B are the same fight, so every difference is exactly 0: {name} is {a}."),
        }
    }

    fn tables(&self) -> String {
        let mut last_subject = "";
        let rows = self.contrasts.iter().filter(|contrast| contrast.is_worth_showing()).filter_map(|contrast| {
            let Contrast { metric, a, b, difference } = contrast;
            let difference = (*difference)?;
            let is_new = std::mem::replace(&mut last_subject, &metric.subject) != metric.subject;
            let [change, low, high] = words::change_parts(metric, difference.estimate);
            Some(vec![
                if is_new { metric.subject.clone() } else { String::new() },
                metric.name.clone(),
                words::value(metric, *a),
                words::value(metric, *b),
                change,
                format!("{low} to {high}"),
                difference.call.to_string(),
            ])
        });
        let mut text = self.changes_in_words().map(|it| paragraph(&it) + "\n").unwrap_or_default();
        text += &table(&["subject", "metric", "A", "B", "B - A", "95% interval", ""], 2, rows);
        let mut notes = format!(
            "A is {}, and B is {}. Differences of chances are in percentage points.",
            self.names[0], self.names[1]
        );
        for (letter, names) in ["A", "B"].into_iter().zip(self.unmatched()).filter(|(_, names)| !names.is_empty()) {
            notes += &format!(" Only {letter} has {}.", words::list(names));
        }
        text += &words::footnote(&notes);
        text
    }

    fn sheet(&self) -> Sheet {
        let rows = self.contrasts.iter().map(|Contrast { metric, a, b, difference }| {
            let own = cells![a.map(|it| it.value()), b.map(|it| it.value()), difference.map(|it| it.call.to_string())];
            row(&self.sample, metric, difference.map(|it| it.estimate), self.sample.trials, own)
        });
        sheet(Self::COLUMNS.iter().copied(), rows)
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
