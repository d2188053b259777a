//! Advice, in a player's words.

use serde_json::{Value, json};

use super::{Answer, estimate_json, number_json, row, sheet, words};
use crate::policy::{List, Prefix};
use crate::report::headline::Difficulty;
use crate::report::sheet::{Cell, Sheet, cells};
use crate::report::table::Table;
use crate::report::terminal::{table, tame};
use crate::rules::Keyword;
use crate::stats::Estimate;
use crate::study::{Advice, Circumstance, Command, Habit, Lineup, Sample, SeatHabits};

fn play(is_expert: bool) -> &'static str {
    if is_expert { "expert" } else { "script" }
}

impl Command {
    /// As a policy has it.
    fn text(&self) -> String {
        let words = [self.prefix, Some(self.verb), self.object(), self.weapon.as_ref().map(|name| name.as_str())];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn in_words(&self) -> String {
        let verb = self.verb.replace('_', " ");
        let what = match (&self.weapon, self.object()) {
            (Some(weapon), _) => format!("{verb} with the {weapon}"),
            (None, Some(argument)) => format!("{verb} ({argument})"),
            (None, None) => verb,
        };
        match (self.list, self.prefix.and_then(Prefix::from_word)) {
            (List::Spend, _) => format!("spend symbols on: {what}"),
            (List::React, _) => format!("react with: {what}"),
            (_, Some(Prefix::Push)) => format!("{what}, for 2 strain"),
            (_, Some(Prefix::Trade)) => format!("{what}, in place of the action"),
            (_, Some(Prefix::MasterPilot)) => format!("{what}, by Master Pilot"),
            (_, None) => what,
        }
    }
}

impl Habit {
    /// `0.90 in the first round, else 0.12`.
    fn when_in_words(&self) -> Option<String> {
        let (circumstance, [with, without]) = self.when?;
        let when = match circumstance {
            Circumstance::FirstRound => "in the first round",
            Circumstance::CloseRange => "at close range",
            Circumstance::HalfHull => "with half the hull gone",
            Circumstance::HalfStrain => "at half the system strain",
            Circumstance::LastEnemy => "with one enemy left",
        };
        Some(format!("{with:.2} {when}, else {without:.2}"))
    }
}

impl Advice {
    /// Each with its heading.
    pub fn sections(&self) -> Vec<(String, Table)> {
        let metric = &self.metric;
        let lineup = |Lineup { experts, win, any_lost, timeout }: &Lineup| {
            let [chance, timeouts] = [win, timeout].map(|it| it.as_ref().map_or(0.0, Estimate::value));
            let word = Difficulty::unless_timeouts(chance, timeouts).map_or("timeouts".to_owned(), |it| it.to_string());
            let [own, enemy] = experts.map(|it| play(it).to_owned());
            vec![own, enemy, word, words::value_with_interval(metric, *win), words::value(metric, *any_lost)]
        };
        let header = [self.side.as_str(), &self.enemy, "difficulty", "win chance", "loses a ship"];
        let mut sections = vec![("Who plays well".to_owned(), Table::new(header, 3, self.lineups.iter().map(lineup)))];
        for SeatHabits { ship, crew, habits, .. } in self.seats.iter().filter(|seat| !seat.habits.is_empty()) {
            let habit = |it: &Habit| {
                vec![it.command.in_words(), it.when_in_words().unwrap_or_default(), format!("{:.2}", it.per_turn)]
            };
            let rows = habits.iter().map(habit);
            sections
                .push((format!("Good play for {ship}: {crew}"), Table::new(["what", "when", "times a turn"], 2, rows)));
        }
        let rows = self.worths.iter().map(|it| vec![it.word.clone(), words::change(metric, it.change.estimate)]);
        let worths = Table::new(["without", "win chance, in points"], 1, rows);
        sections.extend((!self.worths.is_empty()).then(|| ("What each habit is worth".to_owned(), worths)));
        sections
    }

    pub fn note(&self) -> String {
        format!(
            "The habits are those of experts for {} against scripts for {}. For each worth, the whole side does without that \
             one thing, and practises again.",
            self.side, self.enemy
        )
    }
}

impl Answer for Advice {
    const COMMAND: &'static str = "advise";
    const COLUMNS: &'static [&'static str] =
        &["kind", "play", "enemy_play", "ship", "crew", "list", "habit", "per_turn", "when"];
    const USES_THE_SCENARIOS_PILOTS: bool = false;

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn sentence(&self) -> String {
        let (metric, [scripted, alone, _, both]) = (&self.metric, &self.lineups);
        format!(
            "Good play takes {} from {} to {}. With good play by {} too, it is {}.",
            words::name(metric),
            words::value(metric, scripted.win),
            words::value_with_interval(metric, alone.win),
            self.enemy,
            words::value_with_interval(metric, both.win),
        )
    }

    fn tables(&self) -> String {
        let section =
            |(heading, it): (String, Table)| words::section(&tame(&heading), &table(&it.header, it.labels, it.rows));
        self.sections().into_iter().map(section).collect::<Vec<_>>().join("\n") + &words::footnote(&self.note())
    }

    fn sheet(&self) -> Sheet {
        let row = |estimate, kind: &str, experts: [bool; 2], rest: Vec<Cell>| {
            let mut own = [cells![kind, play(experts[0]), play(experts[1])], rest].concat();
            own.resize(Self::COLUMNS.len(), None::<f64>.into());
            row(&self.sample, &self.metric, estimate, self.sample.trials, own)
        };
        let watched = self.lineups[1].experts;
        let mut rows: Vec<_> = self.lineups.iter().map(|it| row(it.win, "play", it.experts, Vec::new())).collect();
        for SeatHabits { ship, crew, habits, .. } in &self.seats {
            for it in habits {
                let (list, text) = (it.command.list.word(), it.command.text());
                let rest = cells![ship.as_str(), crew.as_str(), list, text, it.per_turn, it.when_in_words()];
                rows.push(row(None, "habit", watched, rest));
            }
        }
        for it in &self.worths {
            let rest = cells![None::<f64>, None::<f64>, None::<f64>, it.word.as_str()];
            rows.push(row(Some(it.change.estimate), "without", watched, rest));
        }
        sheet(Self::COLUMNS.iter().copied(), rows)
    }

    fn details(&self) -> Value {
        let lineup = |it: &Lineup| {
            let [win, any_lost] = [it.win, it.any_lost].map(estimate_json);
            json!({ "play": play(it.experts[0]), "enemy_play": play(it.experts[1]), "win": win, "any_lost": any_lost })
        };
        let seat = |it: &SeatHabits| json!({ "ship": it.ship.as_str(), "crew": it.crew, "turns_per_fight": number_json(it.turns_per_fight) });
        json!({
            "side": self.side,
            "enemy": self.enemy,
            "lineups": self.lineups.iter().map(lineup).collect::<Value>(),
            "seats": self.seats.iter().map(seat).collect::<Value>(),
        })
    }
}
