//! Balances classes against a field.

use rayon::prelude::*;

use super::{BalanceSpace, Balanced, Edits};
use crate::stats::Estimate;
use crate::study::rate::{Conditions, DEFAULT_TRIALS, Lineup, Scorecard, toml_of};
use crate::study::search::{self, Measurement, Pass};
use crate::study::stat::Stat;
use crate::study::{Effort, Entrant, Metric, Problem, RatingOptions, Refusal, Relation, Sample, Study, Target, Trial};

/// What the ships are to be even with.
pub enum Benchmark {
    Rating(f64),
    Ship(Box<Entrant>),
    /// The middle one of their own ratings.
    EachOther,
}

pub struct BalanceShips {
    id: String,
    conditions: Conditions,
    /// Its entrants are the ships, and then any that they are to be like.
    lineup: Lineup,
    /// For each ship.
    edits: Vec<Edits>,
    benchmark: Benchmark,
}

impl BalanceShips {
    pub fn new(
        id: String,
        ships: &[Entrant],
        benchmark: Benchmark,
        against: &[Entrant],
        options: RatingOptions<'_>,
        keep: &[String],
    ) -> Result<Self, Refusal> {
        if matches!(benchmark, Benchmark::EachOther) && ships.len() < 2 {
            return Err(Refusal::new(
                Problem::NoBenchmark,
                "give `--like CLASS` or `--rating N`, or name several ships",
            ));
        }
        let like = if let Benchmark::Ship(like) = &benchmark { Some(&**like) } else { None };
        let conditions = Conditions::for_rating(options, ships, against.iter().chain(like))?;
        let entrants = ships.iter().map(|it| conditions.entrant(it)).chain(like.map(|it| conditions.rival(it)));
        let lineup = Lineup::new(&conditions, entrants.collect::<Result<_, _>>()?, against)?;
        let classes = lineup.entrants[..ships.len()].iter().map(|ship| &ship.class);
        Edits::check(keep, classes.clone())?;
        let edits = classes.map(|class| Edits::of(class, keep)).collect();
        Ok(Self { id, conditions, lineup, edits, benchmark })
    }

    fn goal(&self, ratings: &[Estimate], trials: u64) -> Target {
        let mut values: Vec<_> = ratings.iter().map(Estimate::value).collect();
        let value = match self.benchmark {
            Benchmark::Rating(rating) => rating,
            Benchmark::Ship(_) => values[values.len() - 1],
            Benchmark::EachOther => {
                values.sort_by(f64::total_cmp);
                values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
            }
        };
        let margin = ratings.iter().map(Estimate::margin).fold(0.0, f64::max);
        Target::new(Metric::rating(""), Relation::Near, value).no_finer_than(margin, trials)
    }
}

/// The rating plus a `shift`, and then the score in each trial.
fn measurement(card: &Scorecard, shift: f64) -> Measurement {
    let rating = card.rating();
    let rating = Estimate::signed(rating.value() + shift, rating.std_error()).with_freedom(rating.freedom());
    Measurement { figures: [rating].into_iter().chain(Trial::ALL.map(|it| card.of_trial(it))).collect(), gain: None }
}

impl Study for BalanceShips {
    type Answer = Balanced;

    fn id(&self) -> &str {
        &self.id
    }

    fn default_trials(&self) -> u64 {
        DEFAULT_TRIALS
    }

    fn fights(&self, trials: u64) -> u64 {
        let ratings: usize = self.edits.len() * search::MOST_FINALS + self.lineup.entrants.len();
        ratings as u64 * self.lineup.fights(&self.conditions, trials)
    }

    fn run(self, effort: Effort<'_>) -> Result<Balanced, Refusal> {
        let (arena, entrants) = (self.lineup.arena(&self.conditions, effort)?, &self.lineup.entrants);
        let rated = entrants.par_iter().map(|ship| arena.rate(ship)).collect::<Result<Vec<_>, _>>()?;
        let goal = self.goal(&rated.iter().map(|(_, card)| card.rating()).collect::<Vec<_>>(), arena.trials());
        let (mut ships, mut tables) = (Vec::new(), Vec::new());
        for (edits, (flown, card)) in self.edits.into_iter().zip(&rated) {
            let (ship, now) = (&flown.ship, card.rating().value());
            // Rough passes are flown by scripts, so with experts they are off by about this much.
            let shift = arena.try_out(flown, [], arena.trials(), 0).map_or(0.0, |it| now - it.rating().value());
            let measure_one = |stats: &Vec<&Stat>, pass| match pass {
                Pass::Full { .. } if stats.is_empty() => Some(measurement(card, 0.0)),
                Pass::Full { .. } => Some(measurement(&arena.rate(&ship.edited(stats.iter().copied())?).ok()?.1, 0.0)),
                Pass::Rough { fights, batch } => {
                    Some(measurement(&arena.try_out(flown, stats.iter().copied(), fights, batch)?, shift))
                }
            };
            let measure =
                |sets: Vec<Vec<&Stat>>, pass| sets.par_iter().map(|it| measure_one(it, pass)).collect::<Vec<_>>();
            let space = BalanceSpace { edits: &edits.only(goal.value > now), measure: &measure };
            let found = space.toward(&goal, ship.name.clone(), format!("classes.{}", ship.name), arena.trials());
            tables.extend(ship.edited(found.first_changes()).map(|it| toml_of(&it.name, &it.class)));
            ships.push(found);
        }
        Ok(Balanced {
            sample: Sample::of_ratings(&self.id, &entrants[..ships.len()], &self.conditions, arena.trials()),
            like: entrants.get(ships.len()).map(|ship| ship.name.clone()),
            field: Some(self.lineup.name()),
            has_experts: self.conditions.has_experts,
            toml: tables.join("\n"),
            goal,
            ships,
        })
    }
}
