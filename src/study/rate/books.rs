//! The ratings of the books' ships, and where another ship stands among them.

use std::sync::LazyLock;

use rayon::prelude::*;
use serde::Deserialize;

use super::standing::Performance;
use super::{Conditions, DEFAULT_TRIALS, Entrant, Field, LadderEntry, Lineup, PriceLine, RatingOptions, USUAL_CREW};
use crate::rules::{Keyword, ShipClass, VehicleKind};
use crate::scenario::Setting;
use crate::study::{Effort, Refusal, Sample, Study};

/// `dogfight ladder` writes it.
const SHIPPED: &str = include_str!("../../../results/ladder/ladder.csv");
/// If a kind has fewer rated ships than this, a ship is compared with all those of its field instead.
const LEAST_PEERS: usize = 10;
const NEIGHBOURS: usize = 2;

/// Rates all of the books' armed vehicles.
pub struct RateBooks {
    conditions: Conditions,
    /// One for each field.
    lineups: Vec<Lineup>,
}

#[derive(Clone, Debug)]
pub struct BookRatings {
    pub sample: Sample,
    pub has_experts: bool,
    pub ladders: Vec<BookLadder>,
}

#[derive(Clone, Debug)]
pub struct BookLadder {
    pub field: &'static Field,
    /// The strongest first.
    pub ships: Vec<LadderEntry>,
    pub prices: Option<PriceLine>,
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

/// A ship among the books' ships of its kind.
#[derive(Clone, Debug)]
pub struct Placing {
    /// `None` if it is among all the ships that its field is for.
    pub kind: Option<VehicleKind>,
    pub field: &'static str,
    /// The strongest first, and without the ship itself.
    pub peers: Vec<Peer>,
    /// How many of them are stronger.
    pub above: usize,
    pub prices: Option<PriceLine>,
}

static PEERS: LazyLock<Vec<Peer>> =
    LazyLock::new(|| csv::Reader::from_reader(SHIPPED.as_bytes()).deserialize().flatten().collect());

impl Entrant {
    /// The books' armed vehicles that are rated against this field.
    pub fn of_field(field: &Field) -> impl Iterator<Item = &'static Self> {
        let is_armed = |it: &Self| it.class.weapons.iter().any(|weapon| !weapon.only_holds());
        Self::books().iter().filter(move |it| is_armed(it) && Field::of(&it.class) == field)
    }
}

impl Placing {
    pub(super) fn of(name: &str, class: &ShipClass, rating: f64) -> Option<Self> {
        let is_stock = Entrant::stock(name).is_some_and(|stock| stock.class == *class);
        let field = Field::of(class).name;
        let of_its_field = PEERS.iter().filter(|peer| peer.ladder == field && !(is_stock && peer.name == name));
        let of_kind = |kind: Option<VehicleKind>| {
            of_its_field.clone().filter(move |peer| kind.is_none_or(|kind| kind.word() == peer.kind))
        };
        let kind = class.kind.filter(|&kind| of_kind(Some(kind)).count() >= LEAST_PEERS);
        let peers: Vec<Peer> = of_kind(kind).cloned().collect();
        let prices = PriceLine::fit(peers.iter().map(|peer| (peer.rating, peer.price)));
        let above = peers.iter().filter(|peer| peer.rating > rating).count();
        (!peers.is_empty()).then_some(Self { kind, field, peers, above, prices })
    }

    /// Those just above it, and those just below.
    pub fn neighbours(&self) -> [&[Peer]; 2] {
        let (above, below) = self.peers.split_at(self.above);
        [&above[above.len().saturating_sub(NEIGHBOURS)..], &below[..below.len().min(NEIGHBOURS)]]
    }
}

impl RateBooks {
    pub fn new(settings: &[Setting]) -> Result<Self, Refusal> {
        let conditions = Conditions::for_rating(RatingOptions { crew: USUAL_CREW, settings }, &[], Entrant::books())?;
        let lineup = |field: &Field| {
            let ships = Entrant::of_field(field).map(|it| conditions.entrant(it)).collect::<Result<_, _>>()?;
            Lineup::new(&conditions, ships, &[])
        };
        Ok(Self { lineups: Field::ALL.into_iter().map(lineup).collect::<Result<_, _>>()?, conditions })
    }
}

impl Study for RateBooks {
    type Answer = BookRatings;

    fn id(&self) -> &str {
        "ladder"
    }

    fn default_trials(&self) -> u64 {
        DEFAULT_TRIALS
    }

    fn fights(&self, trials: u64) -> u64 {
        self.lineups.iter().map(|it| it.entrants.len() as u64 * it.fights(&self.conditions, trials)).sum()
    }

    fn run(self, effort: Effort<'_>) -> Result<BookRatings, Refusal> {
        let ladder = |(field, lineup): (&'static Field, &Lineup)| {
            let arena = lineup.arena(&self.conditions, effort)?;
            let ships = lineup.entrants.par_iter().map(|ship| Ok(Performance::of(&arena, ship)?.entry));
            let mut ships = ships.collect::<Result<Vec<_>, Refusal>>()?;
            ships.sort_by(|one, other| other.rating.value().total_cmp(&one.rating.value()));
            let prices = PriceLine::fit(ships.iter().map(|ship| (ship.rating.value(), ship.price)));
            Ok(BookLadder { field, ships, prices })
        };
        let ladders = Field::ALL.into_iter().zip(&self.lineups).map(ladder).collect::<Result<_, Refusal>>()?;
        let sample = Sample::of_ratings(self.id(), &[], &self.conditions, effort.most_trials());
        let sample = Sample { title: "The books' armed vehicles".to_owned(), ..sample };
        Ok(BookRatings { sample, has_experts: self.conditions.has_experts, ladders })
    }
}

#[cfg(test)]
#[test]
fn the_shipped_ratings_are_of_the_ships_in_the_catalogue() {
    let mut shipped: Vec<_> = PEERS.iter().map(|it| (it.name.as_str(), it.ladder.as_str(), it.price)).collect();
    let of_field =
        |field: &'static Field| Entrant::of_field(field).map(|it| (it.name.as_str(), field.name, it.class.price));
    let mut expected: Vec<_> = Field::ALL.into_iter().flat_map(of_field).collect();
    shipped.sort();
    expected.sort();
    assert!(shipped == expected, "`dogfight ladder --html` renews them");
}
