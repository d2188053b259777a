//! The ratings of the books' ships, and where another ship stands among them.

use std::sync::LazyLock;

use serde::Deserialize;

use rayon::prelude::*;

use super::competition::Competition;
use super::crewed_ship::{CrewedShip, DuelOptions, Entrant, USUAL_CREW};
use super::price::PriceLine;
use super::size;
use crate::rules::{Keyword, ShipClass, VehicleKind};
use crate::scenario::Setting;
use crate::stats::Estimate;
use crate::study::{Effort, Refusal, Sample, Study};

/// `dogfight ladder` writes it.
const SHIPPED: &str = include_str!("../../../results/ladder/ladder.csv");
/// If a kind has fewer rated ships than this, a ship is compared with all those of its size instead.
const LEAST_PEERS: usize = 10;
const NEIGHBOURS: usize = 2;

/// Rates all of the books' armed starships up to silhouette 4.
pub struct RateBooks(Vec<Competition>);

#[derive(Clone, Debug)]
pub struct BookRatings {
    pub sample: Sample,
    /// The smaller ships first.
    pub sizes: Vec<BookLadder>,
}

#[derive(Clone, Debug)]
pub struct BookLadder {
    /// As `rate` names the field.
    pub size: String,
    /// The strongest first.
    pub ships: Vec<BookShip>,
    pub prices: Option<PriceLine>,
}

#[derive(Clone, Debug)]
pub struct BookShip {
    pub name: String,
    pub title: Option<String>,
    pub kind: Option<VehicleKind>,
    pub rating: Estimate,
    pub gunners: [usize; 2],
    pub price: Option<i64>,
}

/// A row of the shipped ratings.
#[derive(Clone, Debug, Deserialize)]
pub struct Peer {
    #[serde(rename = "subject")]
    pub name: String,
    #[serde(rename = "value")]
    pub rating: f64,
    ladder: String,
    kind: String,
    pub price: Option<i64>,
}

/// A ship among the books' ships of its kind and size.
#[derive(Clone, Debug)]
pub struct Placing {
    /// `None` if it is among all the starships of its size.
    pub kind: Option<VehicleKind>,
    /// The strongest first, and without the ship itself.
    pub peers: Vec<Peer>,
    /// How many of them are stronger.
    pub above: usize,
    pub prices: Option<PriceLine>,
}

static PEERS: LazyLock<Vec<Peer>> =
    LazyLock::new(|| csv::Reader::from_reader(SHIPPED.as_bytes()).deserialize().flatten().collect());

fn is_on_the_ladder(class: &ShipClass) -> bool {
    class.is_starship() && !class.is_large() && class.weapons.iter().any(|weapon| !weapon.only_holds())
}

impl Placing {
    /// `None` if the books have no ladder of its size.
    pub(super) fn of(name: &str, class: &ShipClass, rating: f64) -> Option<Self> {
        let is_stock = Entrant::stock(name).is_some_and(|stock| stock.class == *class);
        let of_its_size = PEERS.iter().filter(|peer| peer.ladder == size(class) && !(is_stock && peer.name == name));
        let of_kind = |kind: Option<VehicleKind>| {
            of_its_size.clone().filter(move |peer| kind.is_none_or(|kind| kind.word() == peer.kind))
        };
        let kind = class.kind.filter(|&kind| of_kind(Some(kind)).count() >= LEAST_PEERS);
        let peers: Vec<Peer> = of_kind(kind).cloned().collect();
        let prices = PriceLine::fit(peers.iter().map(|peer| (peer.rating, peer.price)));
        let above = peers.iter().filter(|peer| peer.rating > rating).count();
        (class.is_starship() && !peers.is_empty()).then_some(Self { kind, peers, above, prices })
    }

    /// Those just above it, and those just below.
    pub fn neighbours(&self) -> [&[Peer]; 2] {
        let (above, below) = self.peers.split_at(self.above);
        [&above[above.len().saturating_sub(NEIGHBOURS)..], &below[..below.len().min(NEIGHBOURS)]]
    }
}

impl RateBooks {
    pub fn new(settings: &[Setting]) -> Result<Self, Refusal> {
        let mut ships: Vec<_> = Entrant::books().iter().filter(|it| is_on_the_ladder(&it.class)).cloned().collect();
        ships.sort_by_key(|it| size(&it.class));
        let options = DuelOptions { crew: USUAL_CREW, is_scripted: false, settings };
        let sizes = ships.chunk_by(|one, next| size(&one.class) == size(&next.class));
        Ok(Self(sizes.map(|ships| Competition::new(ships, None, &[], options)).collect::<Result<_, _>>()?))
    }
}

impl Study for RateBooks {
    type Answer = BookRatings;

    fn id(&self) -> &str {
        "ladder"
    }

    fn default_trials(&self) -> u64 {
        self.0.iter().map(Competition::default_trials).max().unwrap_or(1)
    }

    fn fights(&self, trials: u64) -> u64 {
        self.0.iter().map(|competition| competition.fights(trials, 0)).sum()
    }

    fn run(self, effort: Effort<'_>) -> Result<BookRatings, Refusal> {
        let ladder = |competition: &Competition| {
            let tournament = competition.hold(effort);
            let ship = |craft: &CrewedShip| {
                let (ShipClass { title, kind, price, .. }, name) = (craft.class.clone(), craft.name.clone());
                BookShip { name, title, kind, price, rating: tournament.rate(craft).rating, gunners: craft.gunners() }
            };
            let mut ships = competition.entrants.par_iter().map(ship).collect::<Vec<_>>();
            ships.sort_by(|one, other| other.rating.value().total_cmp(&one.rating.value()));
            let prices = PriceLine::fit(ships.iter().map(|ship| (ship.rating.value(), ship.price)));
            BookLadder { size: competition.field.clone(), ships, prices }
        };
        let sample = Sample { title: "The books' starships".to_owned(), ..self.0[0].sample(self.id(), &[], effort) };
        Ok(BookRatings { sample, sizes: self.0.iter().map(ladder).collect() })
    }
}

#[cfg(test)]
#[test]
fn the_shipped_ratings_are_of_the_ships_in_the_catalogue() {
    let mut shipped: Vec<_> = PEERS.iter().map(|it| (it.name.as_str(), it.ladder.as_str(), it.price)).collect();
    let books = Entrant::books().iter().filter(|it| is_on_the_ladder(&it.class));
    let mut expected: Vec<_> = books.map(|it| (it.name.as_str(), size(&it.class), it.class.price)).collect();
    shipped.sort();
    expected.sort();
    assert_eq!(shipped, expected, "`dogfight ladder --html` renews them");
}
