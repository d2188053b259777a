//! What one step in each of a class's stats is worth against the field, in rating points.

use rayon::prelude::*;

use crate::study::rate::{Conditions, DEFAULT_TRIALS, Lineup, Scorecard};
use crate::study::stat::{self, Stat};
use crate::study::{
    Difference, Effort, Entrant, Metric, Objective, RatingOptions, Refusal, Sample, Sense, Study, Weight, Weights,
};

pub struct WeighClass {
    id: String,
    conditions: Conditions,
    /// Its one entrant is the class.
    lineup: Lineup,
    steps: Vec<Stat>,
}

impl WeighClass {
    pub fn new(id: String, class: &Entrant, against: &[Entrant], options: RatingOptions<'_>) -> Result<Self, Refusal> {
        let conditions = Conditions::for_rating(options, std::slice::from_ref(class), against)?;
        let ship = conditions.entrant(class)?;
        let steps = stat::class_steps(&ship.class);
        Ok(Self { id, steps, lineup: Lineup::new(&conditions, vec![ship], against)?, conditions })
    }
}

impl Study for WeighClass {
    type Answer = Weights;

    fn id(&self) -> &str {
        &self.id
    }

    fn default_trials(&self) -> u64 {
        DEFAULT_TRIALS
    }

    fn fights(&self, trials: u64) -> u64 {
        (1 + self.steps.len() as u64) * self.lineup.fights(&self.conditions, trials)
    }

    fn run(self, effort: Effort<'_>) -> Result<Weights, Refusal> {
        let (arena, ship) = (self.lineup.arena(&self.conditions, effort)?, &self.lineup.entrants[0]);
        let ((_, before), trials) = (arena.rate(ship)?, arena.trials());
        let after = |stat: &Stat| Some((stat.clone(), arena.rate(&ship.edited([stat])?).ok()?.1));
        let stepped: Vec<_> = self.steps.par_iter().filter_map(after).collect();
        let points = |after: &Scorecard| after.rating().value() - before.rating().value();
        let gain = |after| Difference::of(Scorecard::paired(points(after), [(1.0, after), (-1.0, &before)]));
        let hull = stepped.iter().find(|(stat, _)| stat.is_hull()).map(|(_, card)| card);
        let hull = hull.filter(|hull| gain(hull).is_clear() && points(hull) > 0.0);
        let weights = stepped.iter().map(|(stat, after)| {
            let in_hull = |hull: &Scorecard| {
                let (ratio, per) = (points(after) / points(hull), 1.0 / points(hull));
                Scorecard::paired(ratio, [(per, after), (-ratio * per, hull), ((ratio - 1.0) * per, &before)])
            };
            let consulted = *after != before;
            let (gain, hull_points) = (consulted.then(|| gain(after)), hull.filter(|_| consulted).map(in_hull));
            Weight { stat: stat.clone(), consulted, gain, hull_points, trials }
        });
        Ok(Weights {
            sample: Sample::of_ratings(&self.id, &self.lineup.entrants, &self.conditions, trials),
            ship: ship.name.clone(),
            objective: Objective { metric: Metric::rating(&ship.name), sense: Sense::Max },
            baseline: Some(before.rating()),
            weights: weights.collect(),
        }
        .sorted())
    }
}
