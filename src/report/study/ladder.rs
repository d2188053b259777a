//! The books' ships by rating, how loosely their prices follow that, and another ship's place among them.

use serde_json::{Value, json};

use super::rate::{credits, crew, ordinal};
use super::{Answer, charts, number_json, row, sheet, words};
use crate::report::chart::{Interval, Spot, Tone};
use crate::report::data::sheet::{Cell, Sheet, cells};
use crate::report::document::{Block, Table, Text, Topic, row, text};
use crate::report::number::{counted, percent_to};
use crate::rules::{Keyword, VehicleKind};
use crate::study::{BookLadder, BookRatings, BookShip, Metric, Peer, Placing, PriceLine, Sample};

impl PriceLine {
    pub fn fit_in_words(&self) -> String {
        let how = match self.explained {
            ..0.1 => "hardly follow strength at all",
            ..0.5 => "follow strength only loosely",
            _ => "follow strength fairly well",
        };
        let ([low, high], explained) = (self.middle_half, percent_to(self.explained, 0));
        format!(
            "Their prices {how}: over {}, rating explains {explained} of the variation, and half cost from {low:.1} to \
             {high:.1} times what the line of best fit says.",
            counted(self.ships as u64, "ship")
        )
    }

    fn to_json(self) -> Value {
        json!({ "ships": self.ships, "explained": number_json(self.explained), "middle_half": self.middle_half.map(number_json) })
    }
}

impl Placing {
    /// `9th of 61 among the books' starfighters`.
    pub fn in_words(&self) -> String {
        let kind = self.kind.map_or("starship".to_owned(), |kind| kind.word().replace('_', " "));
        format!("{} of {} among the books' {kind}s of its size", ordinal(self.above + 1), self.peers.len() + 1)
    }

    /// Its neighbours, and what such ships cost.
    pub fn remarks(&self, rating: f64) -> Vec<String> {
        let named = |peers: &[Peer]| words::list(peers.iter().map(|it| format!("{} ({:.0})", it.name, it.rating)));
        let sides = ["below", "above"].into_iter().zip(self.neighbours()).filter(|(_, peers)| !peers.is_empty());
        let sides: Vec<_> = sides.map(|(word, peers)| format!("{word} {}", named(peers))).collect();
        let price = |line: &PriceLine| {
            format!("The books would charge about {} for it. {}", credits(line.at(rating)), line.fit_in_words())
        };
        [format!("In the books it stands {}.", sides.join(", and "))]
            .into_iter()
            .chain(self.prices.as_ref().map(price))
            .collect()
    }

    pub(super) fn to_json(&self, rating: f64) -> Value {
        let peer = |it: &Peer| json!({ "name": it.name, "rating": number_json(it.rating), "price": it.price });
        let [above, below] = self.neighbours().map(|peers| peers.iter().map(peer).collect::<Value>());
        json!({
            "kind": self.kind.map(VehicleKind::word),
            "place": self.above + 1,
            "of": self.peers.len() + 1,
            "above": above,
            "below": below,
            "suggested_price": self.prices.map(|line| line.at(rating)),
            "price_range": self.prices.map(|line| line.range(rating)),
            "price_fit": self.prices.map(PriceLine::to_json),
        })
    }
}

impl BookLadder {
    fn blocks(&self) -> Vec<Block> {
        let metric = Metric::rating("");
        let row = |(place, ship): (usize, &BookShip)| {
            row![
                format!("{place:>3} {}", ship.name),
                ship.kind.map_or("", VehicleKind::word).replace('_', " "),
                crew(ship.gunners),
                words::value_with_interval(&metric, ship.rating),
                ship.price.map_or(words::NOTHING.to_owned(), credits),
            ]
        };
        let table = Table::new(["ship", "kind", "crew", "rating", "credits"], 3, (1..).zip(&self.ships).map(row));
        let chart =
            charts::levels("Ship", &metric, self.ships.iter().map(|it| Interval::of(&it.name, it.rating, Tone::Blue)));
        let note = "400 points more wins ten duels to one. Whiskers are 95% intervals.";
        let mut blocks =
            vec![Block::chart(Topic::Ladder, format!("Ships of {}", self.size), note, chart).with_table(table)];
        let spot = |ship: &BookShip| {
            let x = ship.price.filter(|&price| price > 0)? as f64;
            Some(Spot { name: ship.name.clone(), x, y: ship.rating.value(), marked: false })
        };
        if let Some(line) = self.prices {
            let (title, chart) = (
                format!("Rating against price: {}", self.size),
                charts::prices(self.ships.iter().filter_map(spot).collect(), None),
            );
            blocks.extend([
                Block::chart(Topic::Prices, title, "Bargains lie up and to the left.", chart),
                Block::note(line.fit_in_words()),
            ]);
        }
        blocks
    }
}

impl Answer for BookRatings {
    const COMMAND: &'static str = "ladder";
    const USES_THE_SCENARIOS_PILOTS: bool = false;

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn is_about_ratings(&self) -> bool {
        true
    }

    fn sentence(&self) -> Text {
        let of_size = |BookLadder { size, ships, .. }: &BookLadder| {
            let [best, worst] =
                [ships.first()?, ships.last()?].map(|it| format!("{} at {:.0}", it.name, it.rating.value()));
            Some(format!(
                "Of {} armed starships of {size}, the strongest is {best}, and the weakest {worst}.",
                ships.len()
            ))
        };
        Text::join(self.sizes.iter().filter_map(of_size), " ")
    }

    fn blocks(&self) -> Vec<Block> {
        let method = text!(
            "Each ship duels the field of its size, as in `rate`: a veteran in every seat, and experts on both sides. \
             Ratings of different sizes cannot be compared."
        );
        self.sizes.iter().flat_map(BookLadder::blocks).chain([Block::Paragraph(method)]).collect()
    }

    fn sheet(&self) -> Sheet {
        let rows = self.sizes.iter().flat_map(|ladder| {
            (1_u64..).zip(&ladder.ships).map(|(place, ship)| {
                let (kind, price) = (ship.kind.map(VehicleKind::word), ship.price.map(Cell::Signed));
                let own = cells![ladder.size.as_str(), place, kind, price, crew(ship.gunners), ship.title.as_deref()];
                row(&self.sample, &Metric::rating(&ship.name), Some(ship.rating), self.sample.trials, own)
            })
        });
        sheet(["ladder", "place", "kind", "price", "crew", "name"], rows)
    }

    fn details(&self) -> Value {
        let ladder = |it: &BookLadder| json!({ "ladder": it.size, "ships": it.ships.len(), "price_fit": it.prices.map(PriceLine::to_json) });
        json!({ "ladders": self.sizes.iter().map(ladder).collect::<Value>() })
    }
}
