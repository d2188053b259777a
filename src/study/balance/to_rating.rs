//! Balances classes against a field.

use rayon::prelude::*;

use super::{Balanced, Edits, Refit};
use crate::scenario::{Scenario, class_toml};
use crate::study::rate::{Craft, Meet, Tournament, Tryout};
use crate::study::search::{self, Band, Pass, Reading};
use crate::study::stat::Stat;
use crate::study::{Conditions, Effort, Entrant, Metric, Refusal, Relation, Study, Target, Unfit};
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
    meet: Meet,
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
        conditions: Conditions<'_>,
        keep: &[String],
    ) -> Result<Self, Refusal> {
        if matches!(benchmark, Benchmark::EachOther) && ships.len() < 2 {
            return Err(Refusal::new(Unfit::NoBenchmark, "give `--like CLASS` or `--rating N`, or name several ships"));
        }
        let like = if let Benchmark::Ship(like) = &benchmark { Some(&**like) } else { None };
        let meet = Meet::new(ships, like, against, conditions)?;
        let classes = meet.entrants[..ships.len()].iter().map(|craft| &craft.ship().printed);
        Edits::check(keep, classes.clone())?;
        let edits = classes.map(|class| Edits::of(class, keep)).collect();
        Ok(Self { id, meet, edits, benchmark })
    }

    fn goal(&self, tryouts: &[Tryout<'_>]) -> f64 {
        let mut ratings: Vec<_> = tryouts.iter().map(|tryout| tryout.rating.value()).collect();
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
    craft: &Craft,
    tryout: &Tryout<'_>,
    stats: &[&Stat],
    pass: Pass,
) -> Option<Reading> {
    let rating = match pass {
        Pass::Final if stats.is_empty() => tryout.rating,
        Pass::Final => tournament.try_out(&craft.edited(stats)?).rating,
        Pass::Rough { fights, number } => {
            tournament.rough_rating(tryout, &tryout.tactic.edited(stats.iter().copied())?, fights, number)
        }
    };
    Some(Reading { figures: vec![rating], gain: None })
}

fn toml_of(craft: &Craft) -> String {
    let class = &craft.ship().printed;
    class_toml(&Name::new(&craft.name), class, &class.weapons.iter().map(|it| it.name.to_string()).collect::<Vec<_>>())
}

impl Study for BalanceShips {
    type Answer = Balanced;

    fn id(&self) -> &str {
        &self.id
    }

    fn default_trials(&self) -> u64 {
        self.meet.default_trials()
    }

    fn fights(&self, trials: u64) -> u64 {
        self.meet.fights(trials, self.edits.iter().map(|edits| search::cost(&edits.options())).sum())
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        Vec::new()
    }

    fn run(self, effort: Effort<'_>) -> Result<Balanced, Refusal> {
        let (tournament, crafts) = (self.meet.hold(effort), &self.meet.entrants);
        let rate =
            |(index, craft)| if index < self.edits.len() { tournament.try_out(craft) } else { tournament.rate(craft) };
        let tryouts: Vec<_> = crafts.par_iter().enumerate().map(rate).collect();
        let goal = Target { metric: Metric::rating(""), relation: Relation::Near, value: self.goal(&tryouts) };
        let (mut ships, mut tables) = (Vec::new(), Vec::new());
        for ((edits, craft), tryout) in self.edits.iter().zip(crafts).zip(&tryouts) {
            let measure = |sets: Vec<Vec<&Stat>>, pass| {
                sets.par_iter().map(|it| measure(&tournament, craft, tryout, it, pass)).collect()
            };
            let table = format!("classes.{}", craft.name);
            let ship =
                Refit { edits, measure: &measure }.toward(&goal, craft.name.clone(), table, effort.most_trials());
            tables.extend(craft.edited(&ship.first_changes().iter().collect::<Vec<_>>()).as_ref().map(toml_of));
            ships.push(ship);
        }
        Ok(Balanced {
            sample: self.meet.sample(&self.id, &crafts[..ships.len()], effort),
            tolerance: Band::of(&goal).tolerance,
            like: crafts.get(ships.len()).map(|craft| craft.name.clone()),
            field: Some(self.meet.field.clone()),
            has_experts: !self.meet.is_scripted(),
            toml: tables.join("\n"),
            goal,
            ships,
        })
    }
}
