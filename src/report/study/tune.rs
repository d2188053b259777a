//! A tuning: the nearest setting, its neighbours, and the curve that they were chosen from.

use serde_json::{Value, json};

use super::sweep::{bar_scale, difficulty, scaled_bar};
use super::{Answer, estimate_json, number_json, row, setting_cell, sheet, words};
use crate::report::number::counted;
use crate::report::sheet::{Sheet, cells};
use crate::report::terminal::{table, tame};
use crate::study::{Reach, Sample, Tuned};

/// Of a longer curve, the terminal shows this many settings on each side of the nearest.
const SHOWN_AROUND: usize = 15;

impl Tuned {
    /// `75%`, `at least 75%`.
    pub fn goal_in_words(&self) -> String {
        words::goal(&self.goal)
    }

    /// `nearest`, `neighbour`, or nothing for a setting that was not measured again.
    fn role(&self, index: usize) -> Option<&'static str> {
        let role = if index == self.nearest { "nearest" } else { "neighbour" };
        self.confirmed.iter().any(|&(at, _)| at == index).then_some(role)
    }
}

impl Answer for Tuned {
    const COMMAND: &'static str = "tune";
    const COLUMNS: &'static [&'static str] = &["role", "goal"];

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn sentence(&self) -> String {
        let (metric, values) = (&self.goal.metric, &self.axis.values);
        let (name, goal) = (words::name(metric), self.goal_in_words());
        let Some(estimate) = self.estimate(self.nearest) else { return format!("No setting gives {name} a value.") };
        let setting = format!("{}={}", self.axis.path, values[self.nearest]);
        let value = words::value_with_interval(metric, Some(estimate));
        let mut text = match self.reach {
            Reach::Met => format!("{setting} meets the goal of {goal}: it puts {name} at {value}."),
            Reach::Between => format!("{setting} comes nearest to {goal}: it puts {name} at {value}."),
            Reach::OutOfReach => {
                format!("The goal of {goal} is out of reach. The nearest is {setting}, which puts {name} at {value}.")
            }
        };
        let neighbours = self.confirmed.iter().filter(|(at, _)| *at != self.nearest);
        let neighbours: Vec<_> = neighbours
            .map(|&(at, estimate)| format!("{} gives {}", values[at], words::value(metric, estimate)))
            .collect();
        if !neighbours.is_empty() {
            text += &format!(" Next to it, {}.", words::list(neighbours));
        }
        if self.crossings.len() > 1 {
            let places = words::list(self.crossings.iter().map(|&at| &values[at]));
            text += &format!(" The curve passes the goal more than once: after {places}.");
        }
        text
    }

    fn tables(&self) -> String {
        let metric = &self.goal.metric;
        let scale = bar_scale(metric, self.curve.iter().copied());
        let mut header = vec![tame(&self.axis.path)];
        header.extend(metric.is_success().then(|| "difficulty".to_owned()));
        header.extend([String::new(), metric.to_string(), String::new()]);
        let shown = (0..self.curve.len()).filter(|index| index.abs_diff(self.nearest) <= SHOWN_AROUND);
        let rows = shown.clone().map(|index| {
            let estimate = self.estimate(index);
            let mut row = vec![self.axis.values[index].clone()];
            row.extend(difficulty(metric, estimate, self.timeouts[index]));
            row.extend([scaled_bar(estimate, scale), words::value_with_interval(metric, estimate)]);
            row.push(self.role(index).unwrap_or_default().to_owned());
            row
        });
        let fresh = counted(self.sample.trials, "fresh fight");
        let mut note = format!("The nearest and its neighbours were measured again, on {fresh}.");
        if shown.count() < self.curve.len() {
            note += &format!(" The files hold all {} settings.", self.curve.len());
        }
        table(&header, header.len() - 2, rows) + &words::footnote(&note)
    }

    fn sheet(&self) -> Sheet {
        let rows = self.axis.values.iter().enumerate().map(|(index, value)| {
            let role = self.role(index);
            let trials = if role.is_some() { self.sample.trials } else { self.curve_trials };
            let own = cells![setting_cell(value), role, self.goal.value];
            row(&self.sample, &self.goal.metric, self.estimate(index), trials, own)
        });
        sheet([self.axis.path.as_str()].iter().chain(Self::COLUMNS).copied(), rows)
    }

    fn details(&self) -> Value {
        let setting = |index: usize| setting_cell(&self.axis.values[index]).to_json();
        json!({
            "metric": self.goal.metric.to_string(),
            "relation": self.goal.relation.to_string(),
            "goal": number_json(self.goal.value),
            "path": self.axis.path,
            "nearest": setting(self.nearest),
            "estimate": estimate_json(self.estimate(self.nearest)),
            "reach": self.reach.to_string(),
            "crosses_after": self.crossings.iter().map(|&index| setting(index)).collect::<Vec<_>>(),
        })
    }
}
