//! The books' ships by rating, how loosely their prices follow that, and another ship's place among them.

use serde_json::{Value, json};

use super::rate::{credits, method, ordinal};
use super::{Answer, charts, number_json, row, sheet, words};
use crate::report::chart::{Interval, Spot, Tone};
use crate::report::data::sheet::{Cell, Sheet, cells};
use crate::report::document::{Block, Table, Text, Topic, row, text};
use crate::report::number::{counted, percent_to};
use crate::rules::{Keyword, VehicleKind};
use crate::study::{BookLadder, BookRatings, LadderEntry, Metric, Peer, Placing, PriceLine, Sample, USUAL_CREW};

impl PriceLine {
    pub fn fit_in_words(&self) -> String {
        let how = match self.explained {
            _ if self.is_close() => "follow strength closely enough to judge a price by",
            ..0.1 => "hardly follow strength at all",
            _ => "follow strength too loosely to judge a price by",
        };
        let ([low, high], explained) = (self.middle_half, percent_to(self.explained, 0));
        format!(
            "The books' prices {how}: over {}, rating explains {explained} of the variation, and half cost from {low:.1} to \
             {high:.1} times what the line of best fit says.",
            counted(self.ships as u64, "ship")
        )
    }

    fn to_json(self) -> Value {
        json!({ "ships": self.ships, "explained": number_json(self.explained), "middle_half": self.middle_half.map(number_json), "is_close": self.is_close() })
    }
}

impl Placing {
    /// `9th of 61 among the books' starfighters`.
    pub fn in_words(&self) -> String {
        let among = match self.kind {
            None | Some(VehicleKind::CapitalShip) => self.field.to_owned(),
            Some(kind) => format!("{}s", kind.word().replace('_', " ")),
        };
        format!("{} of {} among the books' {among}", ordinal(self.above + 1), self.peers.len() + 1)
    }

    /// Its neighbours, and what such ships cost.
    pub fn remarks(&self, rating: f64) -> Vec<String> {
        let named = |peers: &[Peer]| words::list(peers.iter().map(|it| format!("{} ({:.0})", it.name, it.rating)));
        let sides = ["below", "above"].into_iter().zip(self.neighbours()).filter(|(_, peers)| !peers.is_empty());
        let sides: Vec<_> = sides.map(|(word, peers)| format!("{word} {}", named(peers))).collect();
        let price = |line: &PriceLine| {
            let price =
                line.at(rating).map(|price| format!("The books would charge about {} for it. ", credits(price)));
            price.unwrap_or_default() + &line.fit_in_words()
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
            "suggested_price": self.prices.and_then(|line| line.at(rating)),
            "price_range": self.prices.and_then(|line| line.range(rating)),
            "price_fit": self.prices.map(PriceLine::to_json),
        })
    }
}

impl BookLadder {
    fn blocks(&self) -> Vec<Block> {
        let metric = Metric::rating("");
        let row = |(place, ship): (usize, &LadderEntry)| {
            let kind = ship.kind.map_or("", VehicleKind::word).replace('_', " ");
            let rating =
                row![format!("{place:>3} {}", ship.name), kind, words::value_with_interval(&metric, ship.rating)];
            [rating, ship.scores_in_words(), row![ship.price.map_or(words::NOTHING.to_owned(), credits)]].concat()
        };
        let header = ["ship", "kind", "rating", "open", "terrain", "chase", "credits"];
        let table = Table::new(header, 2, (1..).zip(&self.ships).map(row));
        let chart =
            charts::levels("Ship", &metric, self.ships.iter().map(|it| Interval::of(&it.name, it.rating, Tone::Blue)));
        let note = charts::WHISKERS;
        let mut blocks =
            vec![Block::chart(Topic::Ladder, format!("The books' {}", self.field.name), note, chart).with_table(table)];
        blocks.extend(self.field.caveat.map(Block::note));
        let spot = |ship: &LadderEntry| {
            let x = ship.price.filter(|&price| price > 0)? as f64;
            Some(Spot { name: ship.name.clone(), x, y: ship.rating.value(), marked: false })
        };
        if let Some(line) = self.prices {
            let (title, chart) = (
                format!("Rating against price: {}", self.field.name),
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
        let best = |it: &BookLadder| Some(format!("{} of the {}", it.ships.first()?.name, it.field.name));
        let ships: usize = self.ladders.iter().map(|it| it.ships.len()).sum();
        text!(
            "Of {} armed vehicles, the strongest are: {}.",
            ships,
            Text::join(self.ladders.iter().filter_map(best), "; ")
        )
    }

    fn blocks(&self) -> Vec<Block> {
        self.ladders
            .iter()
            .flat_map(BookLadder::blocks)
            .chain([Block::Paragraph(method(USUAL_CREW, self.has_experts))])
            .collect()
    }

    fn sheet(&self) -> Sheet {
        let rows = self.ladders.iter().flat_map(|ladder| {
            (1_u64..).zip(&ladder.ships).map(|(place, ship)| {
                let (kind, price) = (ship.kind.map(VehicleKind::word), ship.price.map(Cell::Signed));
                let mut own = cells![ladder.field.name, place, kind, price, ship.crew.as_str(), ship.title.as_deref()];
                own.extend(
                    ship.by_leg.iter().map(|score| Cell::from(score.value())).chain([ship.styles.join("; ").into()]),
                );
                row(&self.sample, &Metric::rating(&ship.name), Some(ship.rating), self.sample.trials, own)
            })
        });
        sheet(
            ["ladder", "place", "kind", "price", "crew", "name", "open", "terrain", "getaway", "pursuit", "styles"],
            rows,
        )
    }

    fn details(&self) -> Value {
        let ladder = |it: &BookLadder| json!({ "ladder": it.field.name, "ships": it.ships.len(), "price_fit": it.prices.map(PriceLine::to_json) });
        json!({ "ladders": self.ladders.iter().map(ladder).collect::<Value>() })
    }
}
