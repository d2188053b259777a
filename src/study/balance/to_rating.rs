//! Balances classes against a field.

use rayon::prelude::*;

use super::{BalanceSpace, Balanced, Edits};
use crate::scenario::class_toml;
use crate::study::rate::{Competition, CrewedShip, ShipResults, Tournament};
use crate::study::search::{self, Measurement, Pass};
use crate::study::stat::Stat;
use crate::study::{DuelOptions, Effort, Entrant, Metric, Problem, Refusal, Relation, Study, Target};
use crate::text::Name;

/// What the ships are to be even with.
pub enum Benchmark {
    Rating(f64),
    Ship(Box<Entrant>),
    /// The middle one of their own ratings.
    EachOther,
}

pub struct BalanceShips {
    id: String,
    /// Its entrants are the ships, and then any that they are to be like.
    competition: Competition,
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
        options: DuelOptions<'_>,
        keep: &[String],
    ) -> Result<Self, Refusal> {
        if matches!(benchmark, Benchmark::EachOther) && ships.len() < 2 {
            return Err(Refusal::new(
                Problem::NoBenchmark,
                "give `--like CLASS` or `--rating N`, or name several ships",
            ));
        }
        let like = if let Benchmark::Ship(like) = &benchmark { Some(&**like) } else { None };
        let competition = Competition::new(ships, like, against, options)?;
        let classes = competition.entrants[..ships.len()].iter().map(|craft| &craft.ship().printed);
        Edits::check(keep, classes.clone())?;
        let edits = classes.map(|class| Edits::of(class, keep)).collect();
        Ok(Self { id, competition, edits, benchmark })
    }

    fn goal(&self, all_results: &[ShipResults<'_>]) -> f64 {
        let mut ratings: Vec<_> = all_results.iter().map(|results| results.rating.value()).collect();
        match self.benchmark {
            Benchmark::Rating(rating) => rating,
            Benchmark::Ship(_) => ratings[ratings.len() - 1],
            Benchmark::EachOther => {
                ratings.sort_by(f64::total_cmp);
                ratings[(ratings.len() - 1) / 2].midpoint(ratings[ratings.len() / 2])
            }
        }
    }
}

fn measure(
    tournament: &Tournament<'_>,
    craft: &CrewedShip,
    results: &ShipResults<'_>,
    stats: &[&Stat],
    pass: Pass,
) -> Option<Measurement> {
    let rating = match pass {
        Pass::Full { .. } if stats.is_empty() => results.rating,
        Pass::Full { .. } => tournament.rate_newcomer(&craft.edited(stats)?).rating,
        Pass::Rough { fights, batch } => {
            tournament.rough_rating(results, &results.tactic.edited(stats.iter().copied())?, fights, batch)
        }
    };
    Some(Measurement { figures: vec![rating], gain: None })
}

fn toml_of(craft: &CrewedShip) -> String {
    let class = &craft.ship().printed;
    class_toml(&Name::new(&craft.name), class, &class.weapons.iter().map(|it| it.name.to_string()).collect::<Vec<_>>())
}

impl Study for BalanceShips {
    type Answer = Balanced;

    fn id(&self) -> &str {
        &self.id
    }

    fn default_trials(&self) -> u64 {
        self.competition.default_trials()
    }

    fn fights(&self, trials: u64) -> u64 {
        self.competition.fights(trials, self.edits.iter().map(|edits| search::length(&edits.options())).sum())
    }

    fn run(self, effort: Effort<'_>) -> Result<Balanced, Refusal> {
        let (tournament, crafts) = (self.competition.hold(effort), &self.competition.entrants);
        let rate = |(index, craft)| {
            if index < self.edits.len() { tournament.rate_newcomer(craft) } else { tournament.rate(craft) }
        };
        let all_results = crafts.par_iter().enumerate().map(rate).collect::<Vec<_>>();
        let goal = Target::new(Metric::rating(""), Relation::Near, self.goal(&all_results));
        let (mut ships, mut tables) = (Vec::new(), Vec::new());
        for ((edits, craft), results) in self.edits.iter().zip(crafts).zip(&all_results) {
            let measure = |sets: Vec<Vec<&Stat>>, pass| {
                sets.par_iter().map(|it| measure(&tournament, craft, results, it, pass)).collect::<Vec<_>>()
            };
            let table = format!("classes.{}", craft.name);
            let ship = BalanceSpace { edits, measure: &measure }.toward(
                &goal,
                craft.name.clone(),
                table,
                effort.most_trials(),
            );
            tables.extend(craft.edited(&ship.first_changes().iter().collect::<Vec<_>>()).as_ref().map(toml_of));
            ships.push(ship);
        }
        Ok(Balanced {
            sample: self.competition.sample(&self.id, &crafts[..ships.len()], effort),
            like: crafts.get(ships.len()).map(|craft| craft.name.clone()),
            field: Some(self.competition.field.clone()),
            has_experts: !self.competition.is_scripted(),
            toml: tables.join("\n"),
            goal,
            ships,
        })
    }
}
