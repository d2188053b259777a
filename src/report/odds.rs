//! The exact chances of one pool.

use super::number::percent_to;
use super::sheet::{Sheet, cells};
use super::terminal::{BOLD, DIM, HEADING, paint, table, tame};
use crate::dice::{Distribution, Pool, Roll};

type Count = fn(Roll) -> i16;

const SYMBOLS: [(&str, Count); 5] = [
    ("successes", |roll| roll.successes.max(0)),
    ("advantage", Roll::advantage),
    ("threat", Roll::threat),
    ("triumph", |roll| roll.triumphs),
    ("despair", |roll| roll.despairs),
];

/// An event in words, and the ways that the dice can fall so.
pub struct Event {
    pub name: String,
    pub ways: u128,
}

pub struct Odds {
    pub pool: Pool,
    pub distribution: Distribution,
    /// What the user asked about.
    pub asked: Option<Event>,
}

impl Odds {
    fn at_least(&self, count: Count, least: i16) -> u128 {
        self.distribution.ways(|roll| count(roll) >= least)
    }

    fn chance(&self, ways: u128) -> f64 {
        ways as f64 / self.distribution.total_ways() as f64
    }

    /// In its lowest terms.
    fn fraction(&self, ways: u128) -> String {
        let total = self.distribution.total_ways();
        let (mut divisor, mut rest) = (total, ways);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        format!("{}/{}", ways / divisor, total / divisor)
    }

    fn success(&self) -> Event {
        Event { name: "success".to_owned(), ways: self.distribution.ways(Roll::passed) }
    }

    pub fn render(&self) -> String {
        let mut text = String::new();
        for Event { name, ways } in self.asked.iter().chain([&self.success()]) {
            let answer = format!("{}: {} {}", self.pool, tame(name), percent_to(self.chance(*ways), 2));
            text += &format!("{}  {}\n", paint(BOLD, answer), paint(DIM, format!("exactly {}", self.fraction(*ways))));
        }
        let (successes, advantage) =
            (self.distribution.mean(|it| it.successes), self.distribution.mean(|it| it.advantages));
        text += &format!("On average: {successes:+.3} net successes, {advantage:+.3} net advantage.\n\n");
        let row = |least: i16| {
            let ways = SYMBOLS.map(|(_, count)| self.at_least(count, least));
            let cells = ways.map(|ways| if ways == 0 { "-".to_owned() } else { percent_to(self.chance(ways), 2) });
            ways.iter().any(|&ways| ways > 0).then(|| [least.to_string()].into_iter().chain(cells).collect())
        };
        let header: Vec<&str> = ["at least"].into_iter().chain(SYMBOLS.map(|(name, _)| name)).collect();
        text + &paint(HEADING, "Net symbols") + "\n" + &table(&header, 1, (1..).map_while(row))
    }

    pub fn sheet(&self) -> Sheet {
        let counts = SYMBOLS.into_iter().flat_map(|(name, count)| {
            let events =
                (1..).map(move |least| Event { name: format!("{name} >= {least}"), ways: self.at_least(count, least) });
            events.take_while(|event| event.ways > 0)
        });
        let events: Vec<Event> = [self.success()].into_iter().chain(counts).collect();
        let row = |event: &Event| {
            cells![self.pool.to_string(), event.name.as_str(), self.chance(event.ways), self.fraction(event.ways)]
        };
        Sheet::new(["pool", "event", "chance", "exactly"], self.asked.iter().chain(&events).map(row))
    }
}
