//! Some ships and the one field that they all meet, for a study that goes on to change them.

use super::crewed_ship::{CrewedShip, DuelOptions, DuelSetup, Entrant};
use super::duel::Arena;
use super::tournament::{MAX_FIELD, Tournament, pairs};
use super::{CHOSEN, default_trials, size};
use crate::study::{Effort, Refusal, Sample};

pub struct Competition {
    setup: DuelSetup,
    /// The field's name, such as `silhouette 4`.
    pub field: String,
    rivals: Vec<CrewedShip>,
    pub entrants: Vec<CrewedShip>,
}

impl Competition {
    /// If `against` is empty, the field is the default one for the ships' size, or all of those for several sizes. The
    /// ship of `--like` is the last entrant, and a `--set` that is meant for one of the others does not change it.
    pub fn new(
        ships: &[Entrant],
        like: Option<&Entrant>,
        against: &[Entrant],
        options: DuelOptions<'_>,
    ) -> Result<Self, Refusal> {
        Refusal::if_field_too_large(against.len(), MAX_FIELD)?;
        let stock = Entrant::field();
        let setup = DuelSetup::new(options, ships, ships.iter().chain(like).chain(against).chain(&stock))?;
        let entrants = ships.iter().map(|it| setup.craft(it, true)).chain(like.map(|it| setup.craft(it, false)));
        let entrants = entrants.collect::<Result<Vec<_>, _>>()?;
        let mut sizes: Vec<_> = entrants.iter().filter(|_| against.is_empty()).map(|it| size(&it.class)).collect();
        sizes.sort();
        sizes.dedup();
        let rivals = against.iter().chain(stock.iter().filter(|rival| sizes.contains(&size(&rival.class))));
        let rivals = rivals.map(|rival| setup.craft(rival, false)).collect::<Result<_, _>>()?;
        let field = if sizes.is_empty() { CHOSEN.to_owned() } else { sizes.join(" and ") };
        Ok(Self { setup, field, rivals, entrants })
    }

    pub fn hold<'m>(&'m self, effort: Effort<'m>) -> Tournament<'m> {
        Tournament::hold(&self.rivals, Arena { ranges: &self.setup.ranges, effort })
    }

    pub fn is_scripted(&self) -> bool {
        self.setup.is_scripted
    }

    pub fn default_trials(&self) -> u64 {
        default_trials(&self.setup, self.rivals.iter().chain(&self.entrants))
    }

    /// The number of fights, if this many `ships` meet the field besides the entrants.
    pub fn fights(&self, trials: u64, ships: u64) -> u64 {
        let duels = pairs(self.rivals.len()) as u64 + (ships + self.entrants.len() as u64) * self.rivals.len() as u64;
        duels * trials * self.setup.ranges.len() as u64
    }

    /// Its trials are for each starting range of a matchup.
    pub fn sample(&self, id: &str, about: &[CrewedShip], effort: Effort<'_>) -> Sample {
        let title = match about {
            [only] => only.class.title.clone().unwrap_or_else(|| only.name.clone()),
            several => format!("{} ships", several.len()),
        };
        let seed = self.rivals.first().map_or(0, |rival| rival.tactics[0].mirror.seed());
        Sample { id: id.to_owned(), title, seed, trials: effort.most_trials() }
    }
}
