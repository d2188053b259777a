//! Advice, in a player's words.

use serde_json::{Value, json};

use super::{Answer, charts, difference_row, estimate_json, number_json, row, sheet, words};
use crate::policy::{List, Prefix};
use crate::report::chart::{Interval, Tone};
use crate::report::data::sheet::{Cell, Sheet, cells};
use crate::report::document::{Block, Table, Text, Topic, row, text};
use crate::rules::Keyword;
use crate::stats::Estimate;
use crate::study::{Advice, Circumstance, Command, Habit, Lineup, Sample, SeatHabits};

const COLUMNS: [&str; 9] = ["kind", "play", "enemy_play", "ship", "crew", "list", "habit", "per_turn", "when"];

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

impl Answer for Advice {
    const COMMAND: &'static str = "advise";
    const USES_THE_SCENARIOS_PILOTS: bool = false;

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn sentence(&self) -> Text {
        let (metric, [scripted, alone, _, both]) = (&self.metric, &self.lineups);
        text!(
            "Good play takes {} from {} to {}. With good play by {} too, it is {}.",
            words::name(metric),
            words::value(metric, scripted.win),
            words::value_with_interval(metric, alone.win),
            &self.enemy,
            words::value_with_interval(metric, both.win),
        )
    }

    fn blocks(&self) -> Vec<Block> {
        let (metric, side, enemy) = (&self.metric, self.side.as_str(), self.enemy.as_str());
        let lineup = |Lineup { experts, win, any_lost, timeout }: &Lineup| {
            let word = words::difficulty(metric, *win, timeout.as_ref().map_or(0.0, Estimate::value));
            let [own, enemy] = experts.map(play);
            row![own, enemy, word, words::value_with_interval(metric, *win), words::value(metric, *any_lost)]
        };
        let table =
            Table::new([side, enemy, "difficulty", "win chance", "loses a ship"], 3, self.lineups.iter().map(lineup));
        let bar = |lineup: &Lineup| match lineup.experts {
            [false, false] => Interval::of("nobody", lineup.win, Tone::Grey),
            [true, false] => Interval::of(side, lineup.win, Tone::Blue),
            [false, true] => Interval::of(enemy, lineup.win, Tone::Red),
            [true, true] => Interval::of("both", lineup.win, Tone::Grey),
        };
        let chart = charts::levels("Who plays well", metric, self.lineups.iter().map(bar)).with_bars();
        let mut blocks = vec![Block::chart(Topic::Wins, "Who plays well", charts::WHISKERS, chart).with_table(table)];
        for SeatHabits { ship, crew, habits, .. } in &self.seats {
            let habit = |it: &Habit| row![it.command.in_words(), it.when_in_words(), format!("{:.2}", it.per_turn)];
            let table = Table::new(["what", "when", "times a turn"], 2, habits.iter().map(habit));
            blocks.push(Block::section(format!("Good play for {ship}: {crew}"), [Block::Table(table)]));
        }
        let rows = self.worths.iter().map(|it| row![&it.word, words::change(metric, it.change)]);
        let worths = Table::new(["without", "win chance, in points"], 1, rows);
        blocks.push(Block::section("What each habit is worth", [Block::Table(worths)]));
        blocks.push(Block::note(format!(
            "The habits are those of experts for {side} against scripts for {enemy}. For each worth, the whole side does \
             without that one thing, and practises again."
        )));
        blocks
    }

    fn sheet(&self) -> Sheet {
        let own = |kind: &str, experts: [bool; 2], rest: Vec<Cell>| {
            let mut own = [cells![kind, play(experts[0]), play(experts[1])], rest].concat();
            own.resize(COLUMNS.len(), Cell::Empty);
            own
        };
        let Self { sample, metric, .. } = self;
        let row =
            |estimate, kind, experts, rest| row(sample, metric, estimate, sample.trials, own(kind, experts, rest));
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
            rows.push(difference_row(sample, metric, Some(it.change), sample.trials, own("without", watched, rest)));
        }
        sheet(COLUMNS, rows)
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
