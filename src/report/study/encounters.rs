//! A tuning of several paths: the few settings that meet its goals.

use serde_json::{Map, Value, json};

use super::{Answer, estimate_json, number_json, row, setting_cell, sheet, words};
use crate::report::number::{counted, thousands};
use crate::report::sheet::{Sheet, cells};
use crate::report::terminal::{table, tame};
use crate::stats::Estimate;
use crate::study::{Encounters, Sample, Target, Tuned};

impl Encounters {
    /// `ships.tie.count=3, range=long`.
    pub fn label(&self, values: &[String]) -> String {
        let parts = self.axes.iter().zip(values).map(|(axis, value)| format!("{}={value}", axis.path));
        parts.collect::<Vec<_>>().join(", ")
    }

    pub fn method(&self) -> String {
        format!(
            "The search tried {} settings, and measured these again on fresh fights. {} {}",
            thousands(self.tried),
            words::tolerance(&self.goals[0], self.tolerance),
            words::play(self.has_experts)
        )
    }
}

impl Answer for Encounters {
    const COMMAND: &'static str = Tuned::COMMAND;
    const COLUMNS: &'static [&'static str] = Tuned::COLUMNS;
    const USES_THE_SCENARIOS_PILOTS: bool = false;

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn sentence(&self) -> String {
        let goals =
            words::list(self.goals.iter().map(|it| format!("{} for {}", words::goal(it), words::name(&it.metric))));
        let Some((values, figures)) = self.settings.first() else {
            return "No setting gives the goal a value.".to_owned();
        };
        let gives =
            self.goals.iter().zip(figures).map(|(goal, &it)| words::value_with_interval(&goal.metric, Some(it)));
        let nearest = format!("The nearest is {}, at {}.", self.label(values), words::list(gives));
        match (self.is_met, counted(self.settings.len() as u64, "setting")) {
            (true, count) => format!("The search found {count} with {goals}. {nearest}"),
            (false, _) => format!("The goal of {goals} is out of reach. {nearest}"),
        }
    }

    fn tables(&self) -> String {
        let header = self.axes.iter().map(|axis| tame(axis.path.trim_start_matches("ships.")));
        let header: Vec<_> = header.chain(self.goals.iter().map(|goal| goal.metric.to_string())).collect();
        let row = |(values, figures): &(Vec<String>, Vec<Estimate>)| {
            let figures =
                self.goals.iter().zip(figures).map(|(goal, &it)| words::value_with_interval(&goal.metric, Some(it)));
            values.iter().cloned().chain(figures).collect()
        };
        table(&header, self.axes.len(), self.settings.iter().map(row)) + &words::footnote(&self.method())
    }

    fn sheet(&self) -> Sheet {
        let rows = self.settings.iter().flat_map(|(values, figures)| {
            self.goals.iter().zip(figures).map(|(goal, &figure)| {
                let own = values.iter().map(|value| setting_cell(value));
                let own = own.chain(cells![if self.is_met { "met" } else { "nearest" }, goal.value]).collect();
                row(&self.sample, &goal.metric, Some(figure), self.sample.trials, own)
            })
        });
        sheet(self.axes.iter().map(|axis| axis.path.as_str()).chain(Self::COLUMNS.iter().copied()), rows)
    }

    fn details(&self) -> Value {
        let goal = |Target { metric, relation, value }: &Target| json!({ "metric": metric.to_string(), "relation": relation.to_string(), "goal": number_json(*value) });
        let encounter = |(values, figures): &(Vec<String>, Vec<Estimate>)| {
            let setting =
                self.axes.iter().zip(values).map(|(axis, it)| (axis.path.clone(), setting_cell(it).to_json()));
            let estimates: Value = figures.iter().map(|&figure| estimate_json(Some(figure))).collect();
            json!({ "setting": setting.collect::<Map<_, _>>(), "estimates": estimates })
        };
        json!({
            "goals": self.goals.iter().map(goal).collect::<Value>(),
            "reach": words::reach(self.is_met),
            "encounters": self.settings.iter().map(encounter).collect::<Value>(),
            "tried": self.tried,
        })
    }
}
