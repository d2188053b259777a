//! A ship's strength: duels against a field of others, all with the same crew, summed up in a rating.

mod books;
mod competition;
mod crewed_ship;
mod duel;
mod flags;
mod ladder;
mod price;
mod score;
mod standing;
mod strength;
mod tournament;

pub use books::{BookLadder, BookRatings, BookShip, Peer, Placing, RateBooks};
pub(super) use competition::Competition;
pub(super) use crewed_ship::CrewedShip;
use crewed_ship::DuelSetup;
pub use crewed_ship::{DuelOptions, Entrant, USUAL_CREW};
pub use duel::TieWorth;
pub use flags::Flag;
use ladder::Field;
pub use price::PriceLine;
pub use standing::{Ladder, LadderEntry, Matchup, PriceVerdict, Rated};
use tournament::MAX_FIELD;
pub(super) use tournament::{RoughRating, ShipResults, Tournament};

use super::{Effort, Problem, Refusal, Sample, Study};
use crate::checks::{Terms, class_name};
use crate::rules::{Range, ShipClass};
use crate::runner::Share;
use crate::text::{Diagnostic, Name};

/// For each starting range of a matchup. A duel of capital ships takes far longer, and is seldom close.
const DEFAULT_TRIALS: u64 = 10_000;
const LARGE_SHIP_TRIALS: u64 = 2_000;
/// More fights would hardly narrow the interval, since most of it comes from the luck of practice.
const EXPERT_TRIALS: u64 = 2_000;

/// The name of a field that the user picks.
const CHOSEN: &str = "your choice";

pub struct Rate {
    id: String,
    setup: DuelSetup,
    fields: Vec<Field>,
    tie: CrewedShip,
    /// Fixed before any entrant is left to another shard.
    default_trials: u64,
    /// Why some entrants are not rated.
    pub left_out: Vec<Diagnostic<Problem>>,
}

#[derive(Clone, Debug)]
pub struct Ratings {
    /// Its trials are for each starting range of a matchup.
    pub sample: Sample,
    /// The character in every seat.
    pub crew: String,
    /// The same, with any settings that change them.
    pub character: String,
    pub is_scripted: bool,
    pub ranges: Vec<Range>,
    /// One for each size of ship that was rated.
    pub ladders: Vec<Ladder>,
}

impl Ratings {
    pub fn rated(&self) -> impl Iterator<Item = (&Ladder, &Rated)> + Clone {
        self.ladders.iter().flat_map(|ladder| ladder.rated.iter().map(move |rated| (ladder, rated)))
    }
}

/// The name of the default field for a class of this size.
fn size(class: &ShipClass) -> &'static str {
    match class.silhouette {
        ..=3 => "silhouette 3 or less",
        4 => "silhouette 4",
        5.. => "silhouette 5 or more",
    }
}

fn default_trials<'c>(setup: &DuelSetup, mut crafts: impl Iterator<Item = &'c CrewedShip>) -> u64 {
    match (setup.is_scripted, crafts.any(|craft| craft.class.is_large())) {
        (false, _) => EXPERT_TRIALS,
        (true, true) => LARGE_SHIP_TRIALS,
        (true, false) => DEFAULT_TRIALS,
    }
}

impl Rate {
    /// If `against` is empty, each entrant meets the armed stock ships of its size.
    pub fn new(
        id: String,
        entrants: &[Entrant],
        against: &[Entrant],
        options: DuelOptions<'_>,
    ) -> Result<Self, Refusal> {
        Refusal::if_field_too_large(against.len(), MAX_FIELD)?;
        let stock = Entrant::field();
        let setup = DuelSetup::new(options, entrants, entrants.iter().chain(against).chain(&stock))?;
        let mut fields: Vec<Field> = Vec::new();
        let mut left_out = Vec::new();
        for entrant in entrants {
            let craft = setup.craft(entrant, true)?;
            let name = if against.is_empty() { size(&craft.class) } else { CHOSEN };
            if fields.iter().all(|field| field.name != name) {
                let of_its_size = stock.iter().filter(|other| size(&other.class) == name);
                let rivals = against.iter().chain(of_its_size).map(|rival| setup.craft(rival, false));
                fields.push(Field::new(name, rivals.collect::<Result<_, _>>()?));
            }
            if fields.iter_mut().find(|field| field.name == name).is_some_and(|field| !field.enter(craft)) {
                let help = "to rate it, name another ship after `--against`".to_owned();
                left_out.push(Diagnostic::placeless(Problem::NoOpponent(entrant.name.to_string())).help(help));
            }
        }
        if let Some(reason) = left_out.first().filter(|_| left_out.len() == entrants.len()) {
            return Err(reason.clone().into());
        }
        let tie = stock.iter().find(|entrant| entrant.name == Name::new(duel::TIE_CLASS));
        let tie = tie.ok_or_else(|| Refusal::unknown("class", duel::TIE_CLASS, [""; 0]))?;
        let default_trials = default_trials(&setup, fields.iter().flat_map(Field::crafts));
        Ok(Self { id, tie: setup.craft(tie, false)?, default_trials, setup, fields, left_out })
    }

    /// The names that the ships will be rated under.
    pub fn entrants(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().flat_map(Field::entrants)
    }

    /// For each of the entrants.
    pub fn terms(&self) -> impl Iterator<Item = Terms> {
        self.fields.iter().flat_map(move |field| {
            field.rivals().map(move |rivals| Terms {
                field: field.name.to_owned(),
                rivals: rivals.map(|rival| Name::new(class_name(rival))).collect(),
                character: self.setup.character(),
                has_experts: Some(!self.setup.is_scripted),
            })
        })
    }

    /// Leaves the other shards' ships out, which changes no rating of the rest.
    pub fn keep_share(&mut self, share: Share) {
        let (kept, mut number) = (share.fights(self.entrants().count() as u64), 0);
        for field in &mut self.fields {
            field.retain(|| {
                number += 1;
                kept.contains(&number)
            });
        }
        self.fields.retain(|field| field.entrants().next().is_some());
        self.id += &format!("/shard-{}-of-{}", share.index(), share.count());
    }
}

impl Study for Rate {
    type Answer = Ratings;

    fn id(&self) -> &str {
        &self.id
    }

    fn default_trials(&self) -> u64 {
        self.default_trials
    }

    fn fights(&self, trials: u64) -> u64 {
        self.fields.iter().map(|field| field.fights(trials) * self.setup.ranges.len() as u64).sum()
    }

    fn run(self, effort: Effort<'_>) -> Result<Ratings, Refusal> {
        let arena = duel::Arena { ranges: &self.setup.ranges, effort };
        let ladders: Vec<_> =
            self.fields.iter().map(|field| field.rank(arena, &self.tie, self.setup.are_usual())).collect();
        let rated: Vec<_> = ladders.iter().flat_map(|ladder| &ladder.rated).collect();
        let fights = rated.iter().flat_map(|rated| &rated.matchups).map(|matchup| matchup.trials).max();
        let title = match rated[..] {
            [only] => only.entry.title.clone().unwrap_or_else(|| only.entry.name.clone()),
            _ => format!("Ratings of {} ships", rated.len()),
        };
        let trials = fights.unwrap_or(0) / self.setup.ranges.len() as u64;
        let sample = Sample { id: self.id, title, seed: self.tie.tactics[0].mirror.seed(), trials };
        let character = self.setup.character();
        let DuelSetup { crew, is_scripted, ranges, .. } = self.setup;
        Ok(Ratings { sample, crew, character, is_scripted, ranges, ladders })
    }
}
