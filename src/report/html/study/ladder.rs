//! The books' ships by rating, and rating against price.

use maud::{Markup, html};

use super::HasPage;
use crate::report::chart::{Axis, Interval, Intervals, Scatter, Spot, Tone, Unit};
use crate::report::html::page::{Page, Topic};
use crate::report::html::table::table;
use crate::study::{BookLadder, BookRatings, BookShip};

impl HasPage for BookRatings {
    fn page_body(&self, page: &mut Page) -> Markup {
        html! {
            p.note { (Self::METHOD.replace('`', "")) }
            @for ladder in &self.sizes {
                (entries(ladder, page))
                (prices(ladder, page))
                details.fold { summary { b { "Kinds, crews and prices: " (ladder.size) } } (table(&ladder.table())) }
            }
        }
    }
}

fn entries(ladder: &BookLadder, page: &mut Page) -> Markup {
    let row = |it: &BookShip| Interval { name: it.name.clone(), estimate: it.rating, tone: Tone::Blue, marked: false };
    let chart = Intervals::new("Ship", "Rating (points)", Unit::Whole, ladder.ships.iter().map(row).collect());
    let note = "400 points more wins ten duels to one. Whiskers are 95% intervals.";
    page.figure(Topic::Ladder, &format!("Ships of {}", ladder.size), note, &chart)
}

fn prices(ladder: &BookLadder, page: &mut Page) -> Markup {
    let Some(line) = ladder.prices else { return html! {} };
    let spot = |ship: &BookShip| {
        let x = ship.price.filter(|&price| price > 0)? as f64;
        Some(Spot { name: ship.name.clone(), x, y: ship.rating.value(), marked: false })
    };
    let spots: Vec<Spot> = ladder.ships.iter().filter_map(spot).collect();
    let chart = Scatter {
        x: Axis::around("Price (credits, logarithmic)", Unit::Price, spots.iter().map(|spot| spot.x)),
        y: Axis::around("Rating (points)", Unit::Whole, spots.iter().map(|spot| spot.y)),
        noun: "Ship",
        spots,
        rule: None,
    };
    let note = format!("Bargains lie up and to the left. {}", line.fit_in_words());
    page.figure(Topic::Prices, &format!("Rating against price: {}", ladder.size), &note, &chart)
}
