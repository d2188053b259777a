//! The exact chances of one pool.

use super::data::sheet::{Sheet, cells};
use super::document::{Block, Document, Table, Text, text};
use super::number::percent_to;
use crate::study::odds::{Event, Odds};

pub fn document(odds: &Odds) -> Document {
    let chance = |ways| percent_to(odds.chance(ways), 2);
    let line = |Event { name, ways }: &Event| {
        let exactly = Text::aside(format!("(exactly {})", odds.fraction(*ways)));
        text!("{}: {} {} {}", odds.pool.to_string(), name, Text::strong(chance(*ways)), exactly)
    };
    let mut lines: Vec<Text> = odds.asked.iter().chain(&odds.successes()).map(line).collect();
    let (successes, advantage) =
        (odds.distribution.mean(|it| it.successes), odds.distribution.mean(|it| it.advantages));
    lines.push(format!("On average: {successes:+.3} net successes, {advantage:+.3} net advantage.").into());
    let row = |least: i16| {
        let ways: Vec<u128> = odds.symbols().iter().map(|&(_, count)| odds.at_least(count, least)).collect();
        let cells = ways.iter().map(|&ways| if ways == 0 { "-".to_owned() } else { chance(ways) });
        ways.iter().any(|&ways| ways > 0).then(|| [least.to_string()].into_iter().chain(cells).collect())
    };
    let header = ["at least"].into_iter().chain(odds.symbols().iter().map(|&(name, _)| name));
    let symbols = Block::section("Net symbols", [Block::Table(Table::new(header, 1, (1..).map_while(row)))]);
    Document { answer: lines.remove(0), blocks: vec![Block::list(lines), symbols], ..Document::default() }
}

pub fn sheet(odds: &Odds) -> Sheet {
    let counts = odds.symbols().iter().flat_map(|&(name, count)| {
        let events =
            (1..).map(move |least| Event { name: format!("{name} >= {least}"), ways: odds.at_least(count, least) });
        events.take_while(|event| event.ways > 0)
    });
    let events: Vec<Event> = odds.successes().into_iter().chain(counts).collect();
    let row =
        |it: &Event| cells![odds.pool.to_string(), it.name.as_str(), odds.chance(it.ways), odds.fraction(it.ways)];
    Sheet::new(["pool", "event", "chance", "exactly"], odds.asked.iter().chain(&events).map(row))
}
