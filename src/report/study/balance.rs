//! The ways to balance a ship, the gentlest change first.

use serde_json::{Value, json};

use super::rate::by_trial_json;
use super::{Answer, charts, estimate_json, number_json, row, setting_cell, settings_cell, sheet, words};
use crate::report::data::sheet::{Cell, Sheet, cells};
use crate::report::document::{Block, MOST_ALIKE, Style, Table, Text, row, text};
use crate::report::number::{percent_to, thousands};
use crate::stats::Estimate;
use crate::study::{Balanced, Metric, Rebalanced, Sample, Stat, Trial, Way};

fn change_in_words(stat: &Stat) -> String {
    format!("{} {} → {}", stat.label(), stat.from, stat.to)
}

impl Way {
    /// `armor 3 → 4, laser damage 6 → 5`.
    pub fn in_words(&self) -> String {
        let changes: Vec<_> = self.changes.iter().map(change_in_words).collect();
        if changes.is_empty() { "no change".to_owned() } else { changes.join(", ") }
    }
}

impl Balanced {
    /// `x-wing's 1605`, `50%`.
    pub fn goal_in_words(&self) -> String {
        let goal = words::goal(&self.goal);
        self.like.as_ref().map_or(goal.clone(), |like| format!("{like}'s {goal}"))
    }

    fn verdict(&self, ship: &Rebalanced) -> Text {
        let (metric, name, goal) = (&self.goal.metric, &ship.name, self.goal_in_words());
        let now = match self.field {
            Some(_) => text!("{} rates {}", name, words::value(metric, ship.now)),
            None => text!("As {} stands, {} is {}", name, words::name(metric), words::value(metric, ship.now)),
        };
        let Some(way) = ship.ways.first() else {
            return text!("No edit to {} gives {} a value.", name, words::name(metric));
        };
        let change = text!("{}, which lands on {}", way.in_words(), words::value_with_interval(metric, way.estimate));
        match ship.is_met {
            true if way.changes.is_empty() => text!("{}, which meets the goal of {} with no change.", now, goal),
            true => text!("{}. The gentlest change that brings it to {} is {}.", now, goal, change),
            false => text!("{}, and {} is out of reach. The nearest found is {}.", now, goal, change),
        }
    }

    /// How the figures were got.
    fn method(&self) -> Text {
        text!(
            "The search tried {} sets of edits, and measured these again on fresh fights. {} {}{}",
            thousands(self.ships.iter().map(|ship| ship.tried).sum()),
            words::tolerance(&self.goal),
            words::play(self.has_experts),
            self.field.as_ref().map(|field| format!(" Ratings are against the field of {field}."))
        )
    }
}

impl Answer for Balanced {
    const COMMAND: &'static str = "balance";
    const USES_THE_SCENARIOS_PILOTS: bool = false;

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn is_about_ratings(&self) -> bool {
        self.field.is_some()
    }

    fn sentence(&self) -> Text {
        Text::join(self.ships.iter().map(|ship| self.verdict(ship)), " ")
    }

    fn blocks(&self) -> Vec<Block> {
        let (metric, mut blocks) = (&self.goal.metric, Vec::new());
        for Rebalanced { name, now, by_trial, ways, .. } in &self.ships {
            // One edit a row, with the figures beside the first.
            let rows = |(number, way): (usize, &Way)| {
                let moved = |(now, then): (&Estimate, &Estimate)| {
                    text!("{} → {}", percent_to(now.value(), 0), percent_to(then.value(), 0))
                };
                let mut changes = way.changes.iter().map(change_in_words);
                let change = changes.next().unwrap_or_else(|| way.in_words());
                let mut first = row![number, change, words::value_with_interval(metric, way.estimate)];
                first.extend(by_trial.iter().zip(&way.by_trial).map(moved));
                let blanks = vec![Text::default(); first.len() - 2];
                [first].into_iter().chain(changes.map(|it| [row!["", it], blanks.clone()].concat())).collect::<Vec<_>>()
            };
            let figure = if metric.is_rating() { metric.name.clone() } else { metric.to_string() };
            let trials = Trial::ALL.map(|trial| trial.to_string()).into_iter().take(by_trial.len());
            let header = [String::new(), format!("change to {name}"), figure].into_iter().chain(trials);
            blocks.push(Block::Table(Table::new(header, 2, (1..).zip(ways).flat_map(rows))));
            if self.ships.len() <= MOST_ALIKE {
                let title = format!("Where each change to {name} lands");
                blocks.push(charts::answers(title, metric, Some(&self.goal), *now, ways.iter().map(|it| it.estimate)));
            }
        }
        let toml = Block::styled(Style::Folded, "With the first answer taken", [Block::Code(self.toml.clone())]);
        blocks.extend([Block::note(self.method()), toml]);
        blocks
    }

    fn sheet(&self) -> Sheet {
        let rows = self.ships.iter().flat_map(|ship| {
            let metric = if self.field.is_some() { Metric::rating(&ship.name) } else { self.goal.metric.clone() };
            let line = |estimate, by_trial: &[Estimate], mut own: Vec<Cell>| {
                own.extend((0..Trial::ALL.len()).map(|trial| Cell::from(by_trial.get(trial).map(Estimate::value))));
                row(&self.sample, &metric, estimate, self.sample.trials, own)
            };
            let way = |(number, way): (u64, &Way)| {
                let settings = way.changes.iter().map(|it| format!("{}.{}={}", ship.table, it.path, it.to));
                let (settings, meets) = (settings_cell(&Vec::from_iter(settings)), ship.is_met.to_string());
                let own = cells![ship.name.as_str(), number, way.in_words(), settings, self.goal.value, meets];
                line(Some(way.estimate), &way.by_trial, own)
            };
            let now = line(
                ship.now,
                &ship.by_trial,
                cells![ship.name.as_str(), 0_u64, "as it stands", "", self.goal.value, ""],
            );
            [now].into_iter().chain((1..).zip(&ship.ways).map(way)).collect::<Vec<_>>()
        });
        sheet(["ship", "way", "changes", "settings", "goal", "meets_goal", "open", "terrain", "chase"], rows)
    }

    fn details(&self) -> Value {
        let ship = |ship: &Rebalanced| {
            let change = |Stat { path, from, to, .. }: &Stat| {
                let [from, to] = [from, to].map(|value| setting_cell(value).to_json());
                json!({ "path": format!("{}.{path}", ship.table), "from": from, "to": to })
            };
            let way = |way: &Way| json!({ "changes": way.changes.iter().map(change).collect::<Value>(), "estimate": estimate_json(Some(way.estimate)), "by_trial": by_trial_json(&way.by_trial) });
            json!({
                "name": ship.name,
                "now": estimate_json(ship.now),
                "reach": words::reach(ship.is_met),
                "ways": ship.ways.iter().map(way).collect::<Value>(),
                "tried": ship.tried,
                "by_trial": by_trial_json(&ship.by_trial),
            })
        };
        json!({
            "metric": if self.field.is_some() { "rating".to_owned() } else { self.goal.metric.to_string() },
            "relation": self.goal.relation.to_string(),
            "goal": number_json(self.goal.value),
            "tolerance": number_json(self.goal.tolerance),
            "like": self.like,
            "ships": self.ships.iter().map(ship).collect::<Value>(),
            "toml": self.toml,
        })
    }
}
