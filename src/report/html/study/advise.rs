//! Advice: how much play matters, and the habits of each seat.

use maud::{Markup, html};

use super::{HasPage, measure};
use crate::report::chart::{Interval, Intervals, Tone};
use crate::report::html::page::{Page, Topic};
use crate::report::html::table::table;
use crate::study::{Advice, Lineup};

impl HasPage for Advice {
    fn page_body(&self, page: &mut Page) -> Markup {
        let row = |lineup: &Lineup| {
            let (name, tone) = match lineup.experts {
                [false, false] => ("nobody", Tone::Grey),
                [true, false] => (self.side.as_str(), Tone::Blue),
                [false, true] => (self.enemy.as_str(), Tone::Red),
                [true, true] => ("both", Tone::Grey),
            };
            Some(Interval { name: name.to_owned(), estimate: lineup.win?, tone, marked: false })
        };
        let (title, unit) = measure(&self.metric);
        let chart =
            Intervals::new("Who plays well", &title, unit, self.lineups.iter().filter_map(row).collect()).with_bars();
        html! {
            (page.figure(Topic::Wins, "How much play matters", "Whiskers are 95% intervals.", &chart))
            @for (heading, rows) in self.sections() { section { h2 { (heading) } (table(&rows)) } }
            p.note { (self.note()) }
        }
    }
}
