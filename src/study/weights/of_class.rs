//! What one step in each of a class's stats is worth against the field, in rating points.

use rayon::prelude::*;

use crate::stats::Estimate;
use crate::study::rate::{Competition, RoughRating};
use crate::study::stat::{self, Stat};
use crate::study::{
    Difference, DuelOptions, Effort, Entrant, Metric, Objective, Refusal, Sense, Study, Weight, Weights,
};

pub struct WeighClass {
    id: String,
    /// Its one entrant is the class.
    competition: Competition,
    steps: Vec<Stat>,
}

impl WeighClass {
    pub fn new(id: String, class: &Entrant, against: &[Entrant], options: DuelOptions<'_>) -> Result<Self, Refusal> {
        let competition = Competition::new(std::slice::from_ref(class), None, against, options)?;
        Ok(Self { id, steps: stat::class_steps(&competition.entrants[0].ship().printed), competition })
    }
}

/// The parts of two ratings share their dice and their pilots, so the spread of a `figure` over them is its error.
fn from_parts<const N: usize>(ratings: [&RoughRating; N], figure: impl Fn([f64; N]) -> f64) -> Estimate {
    let parts = (0..ratings[0].parts.len()).map(|part| figure(ratings.map(|it| it.parts[part])));
    Estimate::signed(figure(ratings.map(|it| it.whole)), 0.0).with_luck_of_practice(parts.filter(|it| it.is_finite()))
}

impl Study for WeighClass {
    type Answer = Weights;

    fn id(&self) -> &str {
        &self.id
    }

    fn default_trials(&self) -> u64 {
        self.competition.default_trials()
    }

    fn fights(&self, trials: u64) -> u64 {
        self.competition.fights(trials, self.steps.len() as u64)
    }

    fn run(self, effort: Effort<'_>) -> Result<Weights, Refusal> {
        let (tournament, craft, trials) =
            (self.competition.hold(effort), &self.competition.entrants[0], effort.most_trials());
        let results = tournament.rate_newcomer(craft);
        let before = tournament.in_parts(&results.totals());
        let after = |stat: &Stat| {
            let draft = craft.edited(&[stat])?;
            let scores = match stat.changes_tactics() {
                true => tournament.rate_newcomer(&draft).totals(),
                false => tournament.refight(&results, &results.tactic.edited([stat])?, 0..trials, true),
            };
            Some((stat.clone(), scores != results.totals(), tournament.in_parts(&scores)))
        };
        let stepped: Vec<_> = self.steps.par_iter().map(after).collect::<Vec<_>>().into_iter().flatten().collect();
        let gain = |after: &RoughRating| Difference::of(from_parts([&before, after], |[before, after]| after - before));
        let hull = stepped.iter().find(|(stat, ..)| stat.is_hull()).map(|(.., rating)| rating);
        let hull = hull.filter(|hull| gain(hull).is_clear() && gain(hull).value() > 0.0);
        let weight = |(stat, consulted, after): &(Stat, bool, RoughRating)| {
            let in_hull =
                |hull| from_parts([&before, after, hull], |[before, after, hull]| (after - before) / (hull - before));
            let (gain, hull_points) = (consulted.then(|| gain(after)), hull.filter(|_| *consulted).map(in_hull));
            Weight { stat: stat.clone(), consulted: *consulted, gain, hull_points, trials }
        };
        let objective = Objective { metric: Metric::rating(&craft.name), sense: Sense::Max };
        let (sample, weights) = (
            self.competition.sample(&self.id, &self.competition.entrants, effort),
            stepped.iter().map(weight).collect(),
        );
        Ok(Weights { sample, ship: craft.name.clone(), objective, baseline: Some(results.rating), weights }.sorted())
    }
}
