//! The ways to balance a ship, the least change first.

use serde_json::{Value, json};

use super::{Answer, estimate_json, number_json, row, setting_cell, sheet, words};
use crate::report::number::thousands;
use crate::report::sheet::{Sheet, cells};
use crate::report::terminal::table;
use crate::study::{Balanced, Metric, Rebalanced, Sample, Stat, Way};

impl Way {
    /// `armor 3 → 4, laser damage 6 → 5`.
    pub fn in_words(&self) -> String {
        let changes: Vec<_> = self.changes.iter().map(|it| format!("{} {} → {}", it.label(), it.from, it.to)).collect();
        if changes.is_empty() { "no change".to_owned() } else { changes.join(", ") }
    }
}

impl Balanced {
    /// `x-wing's 1605`, `50%`.
    pub fn goal_in_words(&self) -> String {
        let goal = words::goal(&self.goal);
        self.like.as_ref().map_or(goal.clone(), |like| format!("{like}'s {goal}"))
    }

    fn verdict(&self, ship: &Rebalanced) -> String {
        let (metric, name, goal) = (&self.goal.metric, &ship.name, self.goal_in_words());
        let now = match self.field {
            Some(_) => format!("{name} rates {}", words::value(metric, ship.now)),
            None => format!("As {name} stands, {} is {}", words::name(metric), words::value(metric, ship.now)),
        };
        let Some(way) = ship.ways.first() else {
            return format!("No edit to {name} gives {} a value.", words::name(metric));
        };
        let (change, lands) = (way.in_words(), words::value_with_interval(metric, Some(way.estimate)));
        match ship.is_met {
            true if way.changes.is_empty() => format!("{now}, which meets the goal of {goal} with no change."),
            true => format!("{now}. The least change that brings it to {goal} is {change}, which lands on {lands}."),
            false => {
                format!("{now}, and {goal} is out of reach. The nearest found is {change}, which lands on {lands}.")
            }
        }
    }

    /// How the figures were got.
    pub fn method(&self) -> String {
        let tried = thousands(self.ships.iter().map(|ship| ship.tried).sum());
        let field = self.field.as_ref().map(|field| format!(" Ratings are against the ships of {field}."));
        format!(
            "The search tried {tried} sets of edits, and measured these again on fresh fights. {} {}{}",
            words::tolerance(&self.goal),
            words::play(self.has_experts),
            field.unwrap_or_default()
        )
    }
}

impl Answer for Balanced {
    const COMMAND: &'static str = "balance";
    const COLUMNS: &'static [&'static str] = &["ship", "way", "changes", "settings", "goal", "meets_goal"];
    const USES_THE_SCENARIOS_PILOTS: bool = false;

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn is_about_ratings(&self) -> bool {
        self.field.is_some()
    }

    fn sentence(&self) -> String {
        self.ships.iter().map(|ship| self.verdict(ship)).collect::<Vec<_>>().join(" ")
    }

    fn tables(&self) -> String {
        let metric = &self.goal.metric;
        let of_ship = |ship: &Rebalanced| {
            let row = |way: &Way| vec![way.in_words(), words::value_with_interval(metric, Some(way.estimate))];
            let header = [
                format!("change to {}", ship.name),
                if metric.is_rating() { metric.name.clone() } else { metric.to_string() },
            ];
            table(&header, 1, ship.ways.iter().map(row))
        };
        self.ships.iter().map(of_ship).collect::<Vec<_>>().join("\n") + &words::footnote(&self.method())
    }

    fn sheet(&self) -> Sheet {
        let rows = self.ships.iter().flat_map(|ship| {
            let metric = if self.field.is_some() { Metric::rating(&ship.name) } else { self.goal.metric.clone() };
            let line = |estimate, own| row(&self.sample, &metric, estimate, self.sample.trials, own);
            let way = |(number, way): (u64, &Way)| {
                let settings = way.changes.iter().map(|it| format!("{}.{}={}", ship.table, it.path, it.to));
                let (settings, meets) = (settings.collect::<Vec<_>>().join(" "), ship.is_met.to_string());
                line(
                    Some(way.estimate),
                    cells![ship.name.as_str(), number, way.in_words(), settings, self.goal.value, meets],
                )
            };
            let now = line(ship.now, cells![ship.name.as_str(), 0_u64, "as it stands", "", self.goal.value, ""]);
            [now].into_iter().chain((1..).zip(&ship.ways).map(way)).collect::<Vec<_>>()
        });
        sheet(Self::COLUMNS.iter().copied(), rows)
    }

    fn details(&self) -> Value {
        let ship = |ship: &Rebalanced| {
            let change = |Stat { path, from, to, .. }: &Stat| {
                let [from, to] = [from, to].map(|value| setting_cell(value).to_json());
                json!({ "path": format!("{}.{path}", ship.table), "from": from, "to": to })
            };
            let way = |way: &Way| json!({ "changes": way.changes.iter().map(change).collect::<Value>(), "estimate": estimate_json(Some(way.estimate)) });
            json!({
                "name": ship.name,
                "now": estimate_json(ship.now),
                "reach": words::reach(ship.is_met),
                "ways": ship.ways.iter().map(way).collect::<Value>(),
                "tried": ship.tried,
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
