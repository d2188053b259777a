//! Some ships, and the rivals that they all meet.

use super::arena::Arena;
use super::conditions::{Conditions, Contender, RatingOptions};
use super::{Entrant, Field};
use crate::checks::class_name;
use crate::study::{Effort, Problem, Refusal, Sample};
use crate::text::Name;

/// The name of a field that the user picks.
pub const CHOSEN: &str = "your choice";
const MAX_FIELD: usize = 500;

pub struct Lineup {
    /// Empty if the user picked the rivals.
    pub fields: Vec<&'static Field>,
    pub rivals: Vec<Contender>,
    pub entrants: Vec<Contender>,
}

impl Conditions {
    /// `others` are any ships besides the entrants and the usual fields.
    pub fn for_rating<'e>(
        options: RatingOptions<'_>,
        entrants: &[Entrant],
        others: impl IntoIterator<Item = &'e Entrant>,
    ) -> Result<Self, Refusal> {
        let usual = Field::ALL.iter().flat_map(|field| field.ships).map(|name| Name::new(name));
        Self::new(options, entrants, &others.into_iter().map(|it| it.name.clone()).chain(usual).collect::<Vec<_>>())
    }
}

impl Lineup {
    /// If `against` is empty, the rivals are those of the entrants' field, or of all their fields.
    pub fn new(conditions: &Conditions, entrants: Vec<Contender>, against: &[Entrant]) -> Result<Self, Refusal> {
        Refusal::if_field_too_large(against.len(), MAX_FIELD)?;
        let is_met = |field: &&Field| against.is_empty() && entrants.iter().any(|it| Field::of(&it.class) == *field);
        let fields: Vec<_> = Field::ALL.into_iter().filter(is_met).collect();
        let usual =
            fields.iter().flat_map(|it| it.ships.iter().map(|&name| (name, 1)).chain(it.squadrons.iter().copied()));
        let usual: Vec<_> = usual.filter_map(|(name, count)| Some((Entrant::stock(name)?, count))).collect();
        let mut lineup = Self { fields, rivals: Vec::new(), entrants: Vec::new() };
        for (rival, count) in against.iter().map(|it| (it, 1)).chain(usual.iter().map(|(it, count)| (it, *count))) {
            let name = if count > 1 { format!("{} ×{count}", rival.name) } else { rival.name.to_string() };
            let rival = lineup.named(Contender { name, count, ..conditions.rival(rival)? });
            if lineup.rivals.iter().all(|known| known.name != rival.name) {
                lineup.rivals.push(rival);
            }
        }
        let ships = || entrants.iter().chain(&lineup.rivals);
        if let [Some(native), Some(other)] = [true, false].map(|it| ships().find(|ship| ship.class.is_genesys == it)) {
            let problem = Problem::TwoScales { native: native.name.clone(), other: other.name.clone() };
            return Err(Refusal::new(problem, "name other Genesys vehicles after `--against`"));
        }
        lineup.entrants = entrants;
        Ok(lineup)
    }

    /// Gives the ship the name of its twin here, or else one that no other has. No class has a space in its name.
    pub fn named(&self, ship: Contender) -> Contender {
        let mut known = self.rivals.iter().chain(&self.entrants);
        let is_twin = |it: &&Contender| {
            class_name(&it.name) == class_name(&ship.name) && (&it.class, it.count) == (&ship.class, ship.count)
        };
        let others = (2..).map(|number| format!("{} (yours {number})", ship.name));
        let mut names = [ship.name.clone(), format!("{} (yours)", ship.name)].into_iter().chain(others);
        let free = names.find(|name| known.clone().all(|it| !it.name.eq_ignore_ascii_case(name)));
        Contender { name: known.find(is_twin).map(|it| it.name.clone()).or(free).unwrap_or_default(), ..ship }
    }

    /// Such as `starfighters`.
    pub fn name(&self) -> String {
        let names: Vec<_> = self.fields.iter().map(|field| field.name).collect();
        if names.is_empty() { CHOSEN.to_owned() } else { names.join(", and ") }
    }

    /// Of one ship's rating.
    pub fn fights(&self, conditions: &Conditions, trials: u64) -> u64 {
        trials * (self.rivals.len() * conditions.bouts.len()) as u64
    }

    pub fn arena<'a>(&self, conditions: &'a Conditions, effort: Effort<'a>) -> Result<Arena<'a>, Refusal> {
        Arena::new(conditions, &self.rivals, effort)
    }
}

impl Sample {
    /// Its trials are for each bout with each rival.
    pub(in crate::study) fn of_ratings(id: &str, ships: &[Contender], conditions: &Conditions, trials: u64) -> Self {
        let title = match ships {
            [only] => only.class.title.clone().unwrap_or_else(|| only.name.clone()),
            several => format!("Ratings of {} ships", several.len()),
        };
        Self { id: id.to_owned(), title, seed: conditions.seed, trials }
    }
}
