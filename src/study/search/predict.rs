//! Which sets of edits are worth measuring: a beam search that adds up the effects of single edits.

use indexmap::IndexMap;

use super::{EditSet, Score, SearchGoal, SearchSpace, with};

/// It goes on from this many sets after each edit.
const BEAM: usize = 200;
/// It forgets all but this many sets, so that its memory does not grow with the options.
const REMEMBERED: usize = 10_000;

pub struct Predictor<'p> {
    pub space: &'p dyn SearchSpace,
    pub goal: &'p SearchGoal,
    /// The effect of each useful edit alone, by dimension and option, on the goal's additive scale.
    pub effects: IndexMap<(usize, usize), f64>,
}

/// Each set's level on the additive scale, and its score.
type Predictions = IndexMap<EditSet, (f64, Score)>;

impl Predictor<'_> {
    /// The most promising sets within `depth` edits of those in the `beam`, whose levels are known.
    pub fn near(&self, mut beam: Vec<(EditSet, f64)>, depth: usize) -> impl Iterator<Item = (EditSet, Score)> {
        let mut predicted = Predictions::new();
        for _ in 0..depth {
            let mut new = Predictions::new();
            for (next, level) in beam.iter().flat_map(|(set, level)| self.neighbours(set, *level)) {
                if !predicted.contains_key(&next) && !new.contains_key(&next) && self.space.allows(&next) {
                    let score = self.goal.score(&[self.goal.prediction(level)], self.space.cost(&next));
                    new.insert(next, (level, score));
                    forget_the_worst(&mut new);
                }
            }
            new.sort_by(|_, one, _, other| one.1.order(&other.1, 0.0));
            beam = new.iter().take(BEAM).map(|(set, &(level, _))| (set.clone(), level)).collect();
            predicted.extend(new);
            forget_the_worst(&mut predicted);
        }
        predicted.into_iter().map(|(set, (_, score))| (set, score))
    }

    /// The set with each edit made in turn, and then with each of its own undone.
    fn neighbours(&self, set: &EditSet, level: f64) -> impl Iterator<Item = (EditSet, f64)> {
        let undone = move |dimension: usize| {
            level - set.get(&dimension).and_then(|&option| self.effects.get(&(dimension, option))).unwrap_or(&0.0)
        };
        let made = self.effects.iter().map(|(&(dimension, option), &effect)| (dimension, Some(option), effect));
        let edits = made.chain(set.keys().map(|&dimension| (dimension, None, 0.0)));
        edits.map(move |(dimension, option, effect)| (with(set, dimension, option), undone(dimension) + effect))
    }
}

fn forget_the_worst(predicted: &mut Predictions) {
    if predicted.len() > 2 * REMEMBERED {
        predicted.sort_by(|_, one, _, other| one.1.order(&other.1, 1.0));
        predicted.truncate(REMEMBERED);
    }
}
