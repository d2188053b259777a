//! A ship's strength: three trials against a field of its kind, summed up in a rating.

mod arena;
mod books;
mod conditions;
mod crew;
mod entrant;
mod field;
mod flags;
mod lineup;
mod price;
mod score;
mod standing;
mod trial;

use indexmap::IndexMap;
use rayon::prelude::*;

pub use self::arena::TieWorth;
pub(super) use self::arena::{Arena, Flown};
pub use self::books::{BookLadder, BookRatings, Peer, Placing, RateBooks};
pub(super) use self::conditions::{Conditions, Contender, toml_of};
pub use self::conditions::{RatingOptions, USUAL_CREW};
pub use self::entrant::Entrant;
pub use self::field::Field;
pub use self::flags::Flag;
pub(super) use self::lineup::Lineup;
pub use self::price::{PriceLine, PriceVerdict};
pub(super) use self::score::Scorecard;
use self::standing::Performance;
pub use self::standing::{Ladder, LadderEntry, Matchup, Rated};
pub use self::trial::{Bout, Leg, Trial};
use super::{Effort, Problem, Refusal, Sample, Study};
use crate::checks::{Terms, class_name};
use crate::runner::Share;
use crate::text::{Diagnostic, Name};

/// Ratings on different scales cannot be compared. The first was of duels in the open alone.
pub const SCALE: u64 = 2;
/// For each bout with each rival.
pub(super) const DEFAULT_TRIALS: u64 = 150;
/// The ships of a larger field than this are not rated themselves, since that takes the square of their number.
const LARGEST_RATED_FIELD: usize = 30;
const TIE_CLASS: &str = "tie-ln";

pub struct Rate {
    id: String,
    conditions: Conditions,
    /// One for each field.
    lineups: Vec<Lineup>,
    /// Whether to write out each matchup as a scenario.
    pub with_scenarios: bool,
    /// Why some entrants are not rated.
    pub left_out: Vec<Diagnostic<Problem>>,
}

#[derive(Clone, Debug)]
pub struct Ratings {
    pub sample: Sample,
    /// The character who flies and fires.
    pub crew: String,
    /// The same, with any settings that change them.
    pub character: String,
    pub has_experts: bool,
    pub bouts: Vec<Bout>,
    /// One for each kind of ship that was rated.
    pub ladders: Vec<Ladder>,
    /// The text of each of the [`Rate::scenario_names`].
    pub scenarios: Vec<String>,
}

impl Ratings {
    pub fn rated(&self) -> impl Iterator<Item = (&Ladder, &Rated)> + Clone {
        self.ladders.iter().flat_map(|ladder| ladder.rated.iter().map(move |rated| (ladder, rated)))
    }
}

impl Lineup {
    /// The ships of the field that get ratings of their own, unless they are entrants too.
    fn members(&self) -> impl Iterator<Item = &Contender> {
        let is_entrant = |rival: &Contender| self.entrants.iter().any(|it| it.name == rival.name);
        self.rivals
            .iter()
            .filter(move |it| it.count == 1 && self.rivals.len() <= LARGEST_RATED_FIELD && !is_entrant(it))
    }
}

impl Rate {
    /// If `against` is empty, each entrant meets the field of its kind.
    pub fn new(
        id: String,
        entrants: &[Entrant],
        against: &[Entrant],
        options: RatingOptions<'_>,
    ) -> Result<Self, Refusal> {
        let conditions = Conditions::for_rating(options, entrants, against)?;
        let (mut lineups, mut left_out) = (IndexMap::new(), Vec::new());
        for entrant in entrants {
            let ship = conditions.entrant(entrant)?;
            let field = against.is_empty().then(|| Field::of(&ship.class).name);
            if !lineups.contains_key(&field) {
                lineups.insert(
                    field,
                    Lineup { entrants: Vec::new(), ..Lineup::new(&conditions, vec![ship.clone()], against)? },
                );
            }
            let lineup = &mut lineups[&field];
            let ship = lineup.named(ship);
            if lineup.rivals.iter().all(|rival| rival.name == ship.name) {
                let help = "to rate it, name another ship after `--against`".to_owned();
                left_out.push(Diagnostic::placeless(Problem::NoOpponent(entrant.name.to_string())).help(help));
            } else if lineup.entrants.iter().all(|known| known.name != ship.name) {
                lineup.entrants.push(ship);
            }
        }
        if let Some(reason) = left_out.first().filter(|_| left_out.len() == entrants.len()) {
            return Err(reason.clone().into());
        }
        Ok(Self { id, conditions, lineups: lineups.into_values().collect(), with_scenarios: false, left_out })
    }

    fn each_entrant(&self) -> impl Iterator<Item = (&Lineup, &Contender)> {
        self.lineups.iter().flat_map(|lineup| lineup.entrants.iter().map(move |ship| (lineup, ship)))
    }

    /// The names that the ships will be rated under.
    pub fn entrants(&self) -> impl Iterator<Item = &str> {
        self.each_entrant().map(|(_, ship)| ship.name.as_str())
    }

    /// For each of the entrants.
    pub fn terms(&self) -> impl Iterator<Item = Terms> {
        self.each_entrant().map(|(lineup, _)| Terms {
            scale: Some(SCALE),
            field: lineup.name(),
            rivals: lineup.rivals.iter().map(|rival| Name::new(class_name(&rival.name))).collect(),
            character: self.conditions.character(),
            has_experts: Some(self.conditions.has_experts),
        })
    }

    /// A file's name for each bout of each entrant with each rival.
    pub fn scenario_names(&self) -> impl Iterator<Item = String> {
        let plain = |ship: &Contender| ship.name.replace(['(', ')'], "").replace('×', "x").replace(' ', ".");
        let pairs = self.each_entrant().flat_map(|(lineup, ship)| lineup.rivals.iter().map(move |rival| [ship, rival]));
        pairs.map(move |pair| pair.map(plain)).flat_map(|[ship, rival]| {
            self.conditions.bouts.iter().map(move |Bout { leg, range }| format!("{ship}-vs-{rival}-{leg}-{range}.toml"))
        })
    }

    /// Leaves the other shards' ships out, which changes no rating of the rest.
    pub fn keep_share(&mut self, share: Share) {
        let (kept, mut numbers) = (share.fights(self.entrants().count() as u64), 1..);
        for lineup in &mut self.lineups {
            lineup.entrants.retain(|_| numbers.next().is_some_and(|number| kept.contains(&number)));
        }
        self.lineups.retain(|lineup| !lineup.entrants.is_empty());
        self.id += &format!("/shard-{}-of-{}", share.index(), share.count());
    }

    fn rank(&self, lineup: &Lineup, effort: Effort<'_>, scenarios: &mut Vec<String>) -> Result<Ladder, Refusal> {
        let (conditions, arena) = (&self.conditions, lineup.arena(&self.conditions, effort)?);
        let tie = Entrant::stock(TIE_CLASS).map(|tie| conditions.rival(&tie)).transpose()?;
        let ships: Vec<_> = lineup.entrants.iter().chain(lineup.members()).collect();
        let all = ships.par_iter().map(|ship| Performance::of(&arena, ship)).collect::<Result<Vec<_>, _>>()?;
        let entrants = &all[..lineup.entrants.len()];
        let is_rated_rival = |it: &&Performance| {
            lineup.rivals.len() <= LARGEST_RATED_FIELD && lineup.rivals.iter().any(|rival| rival.name == it.entry.name)
        };
        let field: Vec<_> = all.iter().filter(is_rated_rival).collect();
        let judge = |it: &Performance| {
            let Contender { name, class, .. } = &it.flown.ship;
            let is_usual = conditions.are_usual() && !lineup.fields.is_empty();
            let placing = is_usual.then(|| Placing::of(name, class, it.entry.rating.value())).flatten();
            let tie = tie.as_ref().filter(|_| class.is_starship() && !class.is_genesys);
            let tie_worth = tie.map(|tie| arena.tie_worth(&it.flown, tie)).transpose()?;
            Ok(Rated { tie_worth, unused: arena.unused_stats(&it.flown), ..it.judge(&lineup.rivals, &field, placing) })
        };
        let rated = entrants.par_iter().map(judge).collect::<Result<_, Refusal>>()?;
        for it in entrants.iter().filter(|_| self.with_scenarios) {
            for (rival, &bout) in
                (0..lineup.rivals.len()).flat_map(|rival| conditions.bouts.iter().map(move |it| (rival, it)))
            {
                scenarios.push(arena.scenario(&it.flown, rival, bout)?.resolved().to_string());
            }
        }
        Ok(Ladder::new(lineup, field.iter().map(|it| it.entry.clone()).collect(), rated))
    }
}

impl Study for Rate {
    type Answer = Ratings;

    fn id(&self) -> &str {
        &self.id
    }

    fn default_trials(&self) -> u64 {
        DEFAULT_TRIALS
    }

    fn fights(&self, trials: u64) -> u64 {
        let ships = |lineup: &Lineup| (lineup.entrants.len() + lineup.members().count()) as u64;
        self.lineups.iter().map(|lineup| ships(lineup) * lineup.fights(&self.conditions, trials)).sum()
    }

    fn run(self, effort: Effort<'_>) -> Result<Ratings, Refusal> {
        let mut scenarios = Vec::new();
        let ladders = self.lineups.iter().map(|it| self.rank(it, effort, &mut scenarios)).collect::<Result<_, _>>()?;
        let ships: Vec<_> = self.each_entrant().map(|(_, ship)| ship.clone()).collect();
        let sample = Sample::of_ratings(&self.id, &ships, &self.conditions, effort.most_trials());
        let character = self.conditions.character();
        let Conditions { crew, has_experts, bouts, .. } = self.conditions;
        Ok(Ratings { sample, crew, character, has_experts, bouts, ladders, scenarios })
    }
}
