//! A tuning: the settings that come nearest to its goals, and with one path the whole curve.

use serde_json::{Map, Value, json};

use super::charts::{self, Series};
use super::{Answer, estimate_json, number_json, row, setting_cell, sheet, words};
use crate::report::data::sheet::{Sheet, cells};
use crate::report::document::{Block, MOST_ALIKE, Table, Text, row, text};
use crate::report::number::{counted, thousands};
use crate::stats::Difficulty;
use crate::study::{Candidate, Reach, Role, Sample, Target, Tuned};

/// Of a longer curve, the table shows this many settings on each side of the nearest.
const SHOWN_AROUND: usize = 15;

impl Tuned {
    /// `ships.tie.count=3, range=long`.
    pub fn label(&self, candidate: &Candidate) -> String {
        let parts = self.axes.iter().zip(&candidate.values).map(|(axis, value)| format!("{}={value}", axis.path));
        parts.collect::<Vec<_>>().join(", ")
    }

    /// An index into the candidates.
    pub fn nearest(&self) -> usize {
        self.candidates.iter().position(|it| it.role == Some(Role::Nearest)).unwrap_or(0)
    }

    fn method(&self) -> Text {
        if self.crossings.is_some() {
            let fresh = counted(self.sample.trials, "fresh fight");
            return text!("The nearest and its neighbours were measured again, on {}.", fresh);
        }
        let (tried, tolerance) = (thousands(self.tried), words::tolerance(&self.goals[0]));
        let method =
            text!("The search tried {} settings, and measured these again on fresh fights. {}", tried, tolerance);
        // The document's last paragraph says so if scripts fly.
        Text::join([method].into_iter().chain(self.has_experts.then(|| words::play(true))), " ")
    }

    /// One for each goal.
    fn figures_in_words(&self, candidate: &Candidate) -> impl Iterator<Item = Text> {
        let goals = self.goals.iter().enumerate();
        goals.map(|(index, goal)| words::value_with_interval(&goal.metric, candidate.figures.get(index).copied()))
    }

    fn curve_sentence(&self, nearest: &Candidate, crossings: &[usize]) -> Text {
        let (metric, goal, setting) = (&self.goals[0].metric, words::goal(&self.goals[0]), self.label(nearest));
        let puts = text!("puts {} at {}.", words::name(metric), Text::list(self.figures_in_words(nearest)));
        let mut text = match self.reach {
            Reach::Met => text!("{} meets the goal of {}: it {}", setting, goal, puts),
            Reach::Between => text!("{} comes nearest to {}: it {}", setting, goal, puts),
            Reach::OutOfReach => {
                text!("The goal of {} is out of reach. The nearest is {}, which {}", goal, setting, puts)
            }
        };
        let gives =
            |it: &Candidate| text!("{} gives {}", &it.values[0], words::value(metric, it.figures.first().copied()));
        let neighbours = Text::list(self.candidates.iter().filter(|it| it.role == Some(Role::Neighbour)).map(gives));
        if !neighbours.is_empty() {
            text += text!(" Next to it, {}.", neighbours);
        }
        if crossings.len() > 1 {
            let places = words::list(crossings.iter().map(|&at| &self.candidates[at].values[0]));
            text += format!(" The curve passes the goal more than once: after {places}.");
        }
        text
    }
}

impl Answer for Tuned {
    const COMMAND: &'static str = "tune";

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn sentence(&self) -> Text {
        let Some(nearest) = self.candidates.get(self.nearest()).filter(|it| !it.figures.is_empty()) else {
            return text!("No setting gives {} a value.", words::name(&self.goals[0].metric));
        };
        if let Some(crossings) = &self.crossings {
            return self.curve_sentence(nearest, crossings);
        }
        let goal = |it: &Target| match it.difficulty {
            Some(word) => format!("{} {} fight", if word == Difficulty::Easy { "an" } else { "a" }, words::goal(it)),
            None => format!("{} for {}", words::goal(it), words::name(&it.metric)),
        };
        let goals = words::list(self.goals.iter().map(goal));
        let nearest =
            text!("The nearest is {}, at {}.", self.label(nearest), Text::list(self.figures_in_words(nearest)));
        match (self.reach, counted(self.candidates.len() as u64, "setting")) {
            (Reach::Met, count) => text!("The search found {} with {}. {}", count, goals, nearest),
            _ => text!("The goal of {} is out of reach. {}", goals, nearest),
        }
    }

    fn blocks(&self) -> Vec<Block> {
        let (metric, is_curve, nearest) = (&self.goals[0].metric, self.crossings.is_some(), self.nearest());
        let figures = |goal: usize| self.candidates.iter().map(move |it| it.figures.get(goal).copied());
        let share = charts::shares(metric, figures(0));
        let shown = &self.candidates
            [nearest.saturating_sub(SHOWN_AROUND)..self.candidates.len().min(nearest + SHOWN_AROUND + 1)];
        let rows = (1..).zip(shown).map(|(number, it): (usize, _)| {
            let (mut row, first) = (row![(!is_curve).then_some(number)], it.figures.first().copied());
            row.extend(it.values.iter().map(Text::from));
            row.extend(row![
                words::difficulty(metric, first, it.timeouts),
                is_curve.then(|| charts::bar(share(first)))
            ]);
            row.extend(
                self.figures_in_words(it).chain(row![it.role.filter(|_| is_curve).map(|role| role.to_string())]),
            );
            row
        });
        let mut header = vec![String::new()];
        header.extend(self.axes.iter().map(|axis| axis.path.clone()).chain(["difficulty", ""].map(String::from)));
        header.extend(self.goals.iter().map(|goal| goal.metric.to_string()).chain([String::new()]));
        let table = Table::new(header, self.axes.len() + 3, rows).without_empty_columns();
        let all = self.candidates.len();
        let note = Block::note(text!(
            "{}{}",
            self.method(),
            (shown.len() < all).then(|| format!(" The files hold all {all} settings."))
        ));
        if is_curve {
            let (goal, estimates) = (Some(charts::goal_rule(&self.goals[0])), figures(0).collect());
            let curve = Series { axis: &self.axes[0], metric, estimates, goal, marked: Some(nearest) };
            return vec![curve.chart().with_table(table), note];
        }
        let charts = self.goals.iter().enumerate().take(MOST_ALIKE).map(|(index, goal)| {
            let title = format!("What each setting gives for {}", words::name(&goal.metric));
            charts::answers(title, &goal.metric, Some(goal), None, figures(index).flatten())
        });
        [Block::Table(table), note].into_iter().chain(charts).collect()
    }

    fn sheet(&self) -> Sheet {
        let rows = self.candidates.iter().flat_map(|candidate| {
            self.goals.iter().enumerate().map(|(index, goal)| {
                let values = candidate.values.iter().map(|value| setting_cell(value));
                let own = values.chain(cells![candidate.role.map(|role| role.to_string()), goal.value]).collect();
                row(&self.sample, &goal.metric, candidate.figures.get(index).copied(), self.sample.trials, own)
            })
        });
        sheet(self.axes.iter().map(|axis| axis.path.as_str()).chain(["role", "goal"]), rows)
    }

    fn details(&self) -> Value {
        let goal = |it: &Target| json!({ "metric": it.metric.to_string(), "relation": it.relation.to_string(), "goal": number_json(it.value) });
        let Some(crossings) = &self.crossings else {
            let encounter = |candidate: &Candidate| {
                let values = candidate.values.iter().map(|value| setting_cell(value).to_json());
                let setting: Map<_, _> = self.axes.iter().map(|axis| axis.path.clone()).zip(values).collect();
                let estimates: Value = candidate.figures.iter().map(|&figure| estimate_json(Some(figure))).collect();
                json!({ "setting": setting, "estimates": estimates })
            };
            return json!({
                "goals": self.goals.iter().map(goal).collect::<Value>(),
                "reach": self.reach.to_string(),
                "encounters": self.candidates.iter().map(encounter).collect::<Value>(),
                "tried": self.tried,
            });
        };
        let setting = |index: usize| setting_cell(&self.candidates[index].values[0]).to_json();
        let mut keys = goal(&self.goals[0]);
        keys["path"] = json!(self.axes[0].path);
        keys["nearest"] = setting(self.nearest());
        keys["estimate"] = estimate_json(self.candidates[self.nearest()].figures.first().copied());
        keys["reach"] = json!(self.reach.to_string());
        keys["crosses_after"] = crossings.iter().map(|&index| setting(index)).collect();
        keys
    }
}
