//! The best sets of purchases, with what each costs and gains.

use serde_json::{Value, json};

use super::rate::credits;
use super::{Answer, charts, estimate_json, row, settings_cell, sheet, words};
use crate::report::data::sheet::{Cell, Sheet, cells};
use crate::report::document::{Block, Style, Table, Text, text};
use crate::report::number::{counted, thousands};
use crate::report::shell::shell_word;
use crate::study::{Cost, Outfitted, PurchaseSet, SKILL_XP, Sample, Sense, TALENT_XP};

/// A chance this near to certain leaves little to buy.
const NEARLY_SURE: f64 = 0.9;

impl Cost {
    /// `9,000 credits and 2 hard points`.
    pub fn in_words(self) -> String {
        let parts = [
            (self.credits > 0).then(|| format!("{} credits", credits(self.credits))),
            (self.hard_points > 0).then(|| counted(self.hard_points.into(), "hard point")),
            (self.xp > 0).then(|| format!("{} XP", self.xp)),
        ];
        Some(words::list(parts.into_iter().flatten()))
            .filter(|text| !text.is_empty())
            .unwrap_or_else(|| "nothing".to_owned())
    }

    fn to_json(self) -> Value {
        json!({ "credits": self.credits, "hard_points": self.hard_points, "xp": self.xp })
    }
}

impl PurchaseSet {
    pub fn in_words(&self) -> String {
        self.items.iter().map(|(label, _)| label.as_str()).collect::<Vec<_>>().join("; ")
    }

    /// The flags that give a scenario these purchases.
    pub fn flags(&self) -> String {
        self.settings.iter().map(|setting| format!("--set {}", shell_word(setting))).collect::<Vec<_>>().join(" ")
    }
}

impl Outfitted {
    /// How the figures were got, and the prices that are assumed.
    fn method(&self) -> Text {
        let mut text = text!(
            "The search tried {} sets, and measured these again on fresh fights. {}",
            thousands(self.tried),
            words::play(self.has_experts)
        );
        if self.budget.credits > 0 {
            text += " Prices are the books', for one ship, and every mod is taken to be fitted at the first try.";
        }
        if self.budget.xp > 0 {
            text += &format!(
                " Each player character has the XP to spend. It assumes {SKILL_XP} XP times the new rank for a skill, as \
                 for a career skill, and {TALENT_XP} XP for each rank of a talent, wherever it lies in a tree."
            );
        }
        text
    }
}

impl Answer for Outfitted {
    const COMMAND: &'static str = "outfit";
    const USES_THE_SCENARIOS_PILOTS: bool = false;

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn sentence(&self) -> Text {
        let (metric, ship) = (&self.objective.metric, &self.ship);
        let mut text = text!("As {} stands, {} is {}.", ship, words::name(metric), words::value(metric, self.now));
        text += match self.sets.first().and_then(|set| Some((set, set.gain.filter(|gain| gain.is_clear())?))) {
            Some((set, gain)) => text!(
                " The best buy is {}. It costs {}, and makes that {}: {}.",
                set.in_words(),
                set.cost.in_words(),
                words::value(metric, Some(set.estimate)),
                words::change_in_units(metric, gain.estimate)
            ),
            None => " Nothing that it can afford clearly helps.".into(),
        };
        let wanted =
            self.now.map(|now| if self.objective.sense == Sense::Max { now.value() } else { 1.0 - now.value() });
        if metric.is_chance && wanted.is_some_and(|chance| chance > NEARLY_SURE) {
            text += text!(" That leaves little to gain, so a harder fight or another `--goal` would tell more.");
        }
        text
    }

    fn blocks(&self) -> Vec<Block> {
        let metric = &self.objective.metric;
        let figures = |Cost { credits: price, hard_points, xp, .. }: Cost| {
            [price, hard_points.into(), xp.into()].map(|it| if it == 0 { String::new() } else { credits(it) })
        };
        let rows_of = |(number, set): (usize, &PurchaseSet)| {
            let (value, gain) = (words::value_with_interval(metric, set.estimate), words::change(metric, set.gain));
            let heading = text!("{}. {}, {}", number, value, gain);
            let items = set.items.iter().map(|(label, cost)| (text!("   · {}", label), *cost));
            let rows = [(heading, set.cost)].into_iter().chain(items);
            rows.map(|(label, cost)| [label].into_iter().chain(figures(cost).map(Text::from)).collect())
                .collect::<Vec<_>>()
        };
        let header = [&format!("{metric} and its gain, with each set of purchases"), "credits", "hard points", "XP"];
        let (title, estimates) =
            (format!("What each set does for {}", self.ship), self.sets.iter().map(|it| it.estimate));
        let flags = self.sets.first().map(|best| Block::Code(best.flags()));
        vec![
            Block::Table(Table::new(header, 1, (1..).zip(&self.sets).flat_map(rows_of)).without_empty_columns()),
            Block::note(self.method()),
            charts::answers(title, metric, None, self.now, estimates),
            Block::styled(Style::Folded, "The flags that fit the first set", flags),
        ]
    }

    fn sheet(&self) -> Sheet {
        let line = |number: u64, purchases: String, cost: Cost, estimate, set: Option<&PurchaseSet>| {
            let gain = set.and_then(|set| set.gain).map(|gain| gain.estimate);
            let own = cells![
                number,
                purchases,
                Cell::Signed(cost.credits),
                u64::from(cost.hard_points),
                u64::from(cost.xp),
                gain.map(|it| it.value()),
                gain.map(|it| it.interval().0),
                gain.map(|it| it.interval().1),
                set.map(|set| settings_cell(&set.settings)),
            ];
            row(&self.sample, &self.objective.metric, estimate, self.sample.trials, own)
        };
        let sets =
            (1..).zip(&self.sets).map(|(number, it)| line(number, it.in_words(), it.cost, Some(it.estimate), Some(it)));
        sheet(
            ["set", "purchases", "credits", "hard_points", "xp", "gain", "gain_low", "gain_high", "settings"],
            [line(0, "nothing".to_owned(), Cost::default(), self.now, None)].into_iter().chain(sets),
        )
    }

    fn details(&self) -> Value {
        let set = |set: &PurchaseSet| {
            let item = |(label, cost): &(String, Cost)| json!({ "item": label, "cost": cost.to_json() });
            json!({
                "items": set.items.iter().map(item).collect::<Value>(),
                "cost": set.cost.to_json(),
                "settings": set.settings,
                "estimate": estimate_json(Some(set.estimate)),
                "gain": estimate_json(set.gain.map(|gain| gain.estimate)),
            })
        };
        json!({
            "ship": self.ship,
            "metric": self.objective.metric.to_string(),
            "sense": self.objective.sense.to_string(),
            "budget": { "credits": self.budget.credits, "hard_points": self.budget.hard_points, "xp": self.budget.xp },
            "xp_prices": { "skill_per_new_rank": SKILL_XP, "talent": TALENT_XP },
            "now": estimate_json(self.now),
            "sets": self.sets.iter().map(set).collect::<Value>(),
            "tried": self.tried,
        })
    }
}
