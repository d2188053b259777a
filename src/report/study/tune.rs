//! A tuning: the settings that come nearest to its goals, and with one path the whole curve.

use serde_json::{Map, Value, json};

use super::sweep::{bar_scale, difficulty, scaled_bar};
use super::{Answer, estimate_json, number_json, row, setting_cell, sheet, words};
use crate::report::number::{counted, thousands};
use crate::report::sheet::{Sheet, cells};
use crate::report::terminal::{table, tame};
use crate::study::{Candidate, Reach, Role, Sample, Target, Tuned};

/// Of a longer curve, the terminal shows this many settings on each side of the nearest.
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

    pub fn method(&self) -> String {
        if self.crossings.is_some() {
            let fresh = counted(self.sample.trials, "fresh fight");
            return format!("The nearest and its neighbours were measured again, on {fresh}.");
        }
        let (tried, tolerance, play) =
            (thousands(self.tried), words::tolerance(&self.goals[0]), words::play(self.has_experts));
        format!("The search tried {tried} settings, and measured these again on fresh fights. {tolerance} {play}")
    }

    /// One for each goal.
    fn figures_in_words(&self, candidate: &Candidate) -> impl Iterator<Item = String> {
        let goals = self.goals.iter().enumerate();
        goals.map(|(index, goal)| words::value_with_interval(&goal.metric, candidate.figures.get(index).copied()))
    }

    fn curve_sentence(&self, nearest: &Candidate, crossings: &[usize]) -> String {
        let (metric, goal, setting) = (&self.goals[0].metric, words::goal(&self.goals[0]), self.label(nearest));
        let puts = format!("puts {} at {}.", words::name(metric), words::list(self.figures_in_words(nearest)));
        let mut text = match self.reach {
            Reach::Met => format!("{setting} meets the goal of {goal}: it {puts}"),
            Reach::Between => format!("{setting} comes nearest to {goal}: it {puts}"),
            Reach::OutOfReach => format!("The goal of {goal} is out of reach. The nearest is {setting}, which {puts}"),
        };
        let gives =
            |it: &Candidate| format!("{} gives {}", it.values[0], words::value(metric, it.figures.first().copied()));
        let neighbours = words::list(self.candidates.iter().filter(|it| it.role == Some(Role::Neighbour)).map(gives));
        if !neighbours.is_empty() {
            text += &format!(" Next to it, {neighbours}.");
        }
        if crossings.len() > 1 {
            let places = words::list(crossings.iter().map(|&at| &self.candidates[at].values[0]));
            text += &format!(" The curve passes the goal more than once: after {places}.");
        }
        text
    }
}

impl Answer for Tuned {
    const COMMAND: &'static str = "tune";
    const COLUMNS: &'static [&'static str] = &["role", "goal"];

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn sentence(&self) -> String {
        let Some(nearest) = self.candidates.get(self.nearest()).filter(|it| !it.figures.is_empty()) else {
            return format!("No setting gives {} a value.", words::name(&self.goals[0].metric));
        };
        if let Some(crossings) = &self.crossings {
            return self.curve_sentence(nearest, crossings);
        }
        let goals =
            words::list(self.goals.iter().map(|it| format!("{} for {}", words::goal(it), words::name(&it.metric))));
        let nearest =
            format!("The nearest is {}, at {}.", self.label(nearest), words::list(self.figures_in_words(nearest)));
        match (self.reach, counted(self.candidates.len() as u64, "setting")) {
            (Reach::Met, count) => format!("The search found {count} with {goals}. {nearest}"),
            _ => format!("The goal of {goals} is out of reach. {nearest}"),
        }
    }

    fn tables(&self) -> String {
        let (metric, is_curve) = (&self.goals[0].metric, self.crossings.is_some());
        let scale = bar_scale(metric, self.candidates.iter().map(|it| it.figures.first().copied()));
        let mut header: Vec<_> = self.axes.iter().map(|axis| tame(&axis.path)).collect();
        header.extend(metric.is_success().then(|| "difficulty".to_owned()));
        header.extend(is_curve.then(String::new));
        let labels = header.len();
        header.extend(self.goals.iter().map(|goal| goal.metric.to_string()).chain(is_curve.then(String::new)));
        let nearest = self.nearest();
        let shown = &self.candidates
            [nearest.saturating_sub(SHOWN_AROUND)..self.candidates.len().min(nearest + SHOWN_AROUND + 1)];
        let rows = shown.iter().map(|candidate| {
            let (mut row, first) = (candidate.values.clone(), candidate.figures.first().copied());
            row.extend(difficulty(metric, first, candidate.timeouts));
            row.extend(is_curve.then(|| scaled_bar(first, scale)));
            row.extend(self.figures_in_words(candidate));
            row.extend(is_curve.then(|| candidate.role.map(|role| role.to_string()).unwrap_or_default()));
            row
        });
        let mut note = self.method();
        if shown.len() < self.candidates.len() {
            note += &format!(" The files hold all {} settings.", self.candidates.len());
        }
        table(&header, labels, rows) + &words::footnote(&note)
    }

    fn sheet(&self) -> Sheet {
        let rows = self.candidates.iter().flat_map(|candidate| {
            self.goals.iter().enumerate().map(|(index, goal)| {
                let values = candidate.values.iter().map(|value| setting_cell(value));
                let own = values.chain(cells![candidate.role.map(|role| role.to_string()), goal.value]).collect();
                row(&self.sample, &goal.metric, candidate.figures.get(index).copied(), self.sample.trials, own)
            })
        });
        sheet(self.axes.iter().map(|axis| axis.path.as_str()).chain(Self::COLUMNS.iter().copied()), rows)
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
