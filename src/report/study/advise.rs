//! A briefing for each side, on one sheet. The experts' habits, with how often, are only in the data.

use serde_json::{Value, json};

use super::{Answer, difference_row, estimate_json, number_json, row, sheet, tips, words};
use crate::report::data::sheet::{Cell, Sheet, cells};
use crate::report::document::{Block, Table, Text, row, text};
use crate::rules::Keyword;
use crate::stats::Estimate;
use crate::study::{Advice, Briefing, Call, Circumstance, Command, Difference, Habit, Lineup, Sample, SeatHabits, Tip};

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
    /// That of the side, or else of its enemy.
    fn briefing(&self, is_own: bool) -> Block {
        let (metric, Briefing { worth, tips, standing_fast }) = (&self.metric, &self.briefings[usize::from(!is_own)]);
        let is_clear = |worth: &Difference| worth.call == Call::Higher;
        let points = |worth: &Difference| words::change_in_units(metric, worth.estimate);
        let mut lead = match worth.filter(is_clear) {
            None if !tips.is_empty() => text!("In all, better play makes little difference."),
            None => text!("Better play makes no clear difference: the scripts play about as well as the experts."),
            Some(worth) if is_own => text!("Better play is worth {}.", points(&worth)),
            Some(worth) => text!("Better play is worth {} to them, at the cost of {}.", points(&worth), &self.side),
        };
        if let Some(it) = standing_fast.as_ref().filter(|it| is_clear(&it.worth)) {
            lead += text!(
                " Staying out of reach is worth {}. If they stand and fight, good play leaves {} at {}.",
                words::change_in_units(metric, it.worth.estimate),
                words::name(metric),
                words::value_with_interval(metric, it.win),
            );
        }
        if tips.is_empty() && worth.as_ref().is_some_and(is_clear) {
            lead += " It comes from many small choices, and no one rule is clearly worth much.";
        }
        let line = |tip: &Tip| {
            let worth = format!("({} points)", words::change_parts(metric, tip.worth.estimate)[0]);
            (1, text!("{} {}", tips::sentence(tip, &self.ship_names), Text::aside(worth)))
        };
        let seats = tips.chunk_by(|one, next| (&one.ship, &one.crew) == (&next.ship, &next.crew));
        let lines = seats.flat_map(|tips| {
            let seat = (0, Text::strong(format!("{}: {}", tips[0].ship, tips[0].crew)));
            [seat].into_iter().chain(tips.iter().map(line))
        });
        let heading = if is_own { format!("For {}", self.side) } else { format!("For the GM, flying {}", self.enemy) };
        Block::section(heading, [Block::Paragraph(lead), Block::Outline(lines.collect())])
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
        let note = "Each briefing is for play against the other side's scripts. A tip's worth is what is lost if that seat goes \
                    back to its script for that part of its play. Tips lean on one another, so do not add them up.";
        let has_tips = self.briefings.iter().any(|it| !it.tips.is_empty());
        let who = Block::section("Who plays well", [Block::Table(table)]);
        vec![self.briefing(true), self.briefing(false), who, Block::note(Some(note).filter(|_| has_tips))]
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
        for (briefing, lineup) in self.briefings.iter().zip(&self.lineups[1..]) {
            let mut add = |kind, worth: Difference, rest| {
                rows.push(difference_row(sample, metric, Some(worth), sample.trials, own(kind, lineup.experts, rest)));
            };
            for it in &briefing.tips {
                let sentence = tips::sentence(it, &self.ship_names);
                add("tip", it.worth, cells![it.ship.as_str(), it.crew.as_str(), it.topic.word(), sentence]);
            }
            if let Some(it) = &briefing.standing_fast {
                add("out_of_reach", it.worth, Vec::new());
            }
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
