//! The Bradley-Terry model: a ship of strength `a` scores `a / (a + b)` against one of strength `b`.

use crate::stats::Estimate;

/// The field's mean rating, and the gap at which the odds are ten to one.
const MEAN: f64 = 1_500.0;
const TENFOLD: f64 = 400.0;
/// This share of every matchup counts as drawn, so that a clean sweep has a finite rating, and one that does not
/// creep up with the number of fights.
const PRIOR: f64 = 0.01;
const MAX_STEPS: usize = 2_000;
const TOLERANCE: f64 = 1e-11;

/// The score of ship `ours` against ship `theirs`, with its standard error.
#[derive(Clone, Copy, Debug)]
pub struct PairResult {
    pub ours: usize,
    pub theirs: usize,
    pub score: f64,
    pub error: f64,
    /// The error's degrees of freedom.
    pub freedom: f64,
}

impl PairResult {
    pub fn new(ours: usize, theirs: usize, score: Estimate) -> Self {
        let (error, freedom) = score.error();
        Self { ours, theirs, score: score.value(), error, freedom }
    }

    fn tempered(&self) -> f64 {
        self.score * (1.0 - PRIOR) + PRIOR / 2.0
    }

    /// Moved by its error, toward a half.
    fn nudged(self) -> Self {
        Self { score: self.score + self.error.min(0.5).copysign(0.5 - self.score), ..self }
    }
}

/// Newman's iteration for the likeliest strengths. Only the ships from `first` on move.
fn settle(strengths: &mut [f64], first: usize, results: &[PairResult]) {
    let mut own = vec![Vec::new(); strengths.len()];
    for result in results {
        own[result.ours].push((result.theirs, result.tempered()));
        own[result.theirs].push((result.ours, 1.0 - result.tempered()));
    }
    for _ in 0..MAX_STEPS {
        let mut moved = 0.0_f64;
        for ship in first..strengths.len() {
            let (mut won, mut lost) = (0.0, 0.0);
            for &(other, score) in &own[ship] {
                let both = strengths[ship] + strengths[other];
                won += score * strengths[other] / both;
                lost += (1.0 - score) / both;
            }
            if lost > 0.0 {
                // Half a step on the log scale, since two ships alone would otherwise swap places for ever.
                let strength = (strengths[ship] * won / lost).sqrt();
                moved = moved.max((strength / strengths[ship] - 1.0).abs());
                strengths[ship] = strength;
            }
        }
        if moved < TOLERANCE {
            break;
        }
    }
}

/// The strengths of a field, and what they would be if each of its results were off by its error.
pub struct Model {
    fitted: Vec<f64>,
    /// Each with the degrees of freedom of that error.
    nudged: Vec<(Vec<f64>, f64)>,
}

/// `libm`, since the platform's logarithm may differ in its last bit from machine to machine.
fn rating(strength: f64, field: &[f64]) -> f64 {
    let mean = field.iter().map(|&strength| libm::log10(strength)).sum::<f64>() / field.len() as f64;
    MEAN + TENFOLD * (libm::log10(strength) - mean)
}

/// The results' errors are independent, so the shifts that they cause add in squares.
fn with_error(value: f64, shifted: impl Iterator<Item = (f64, f64)>) -> Estimate {
    Estimate::with_errors(value, shifted.map(|(other, freedom)| (other - value, freedom)))
}

fn each_nudged(results: &[PairResult]) -> impl Iterator<Item = (Vec<PairResult>, f64)> {
    (0..results.len()).map(|index| {
        let mut results = results.to_vec();
        results[index] = results[index].nudged();
        let freedom = results[index].freedom;
        (results, freedom)
    })
}

impl Model {
    pub fn fit(ships: usize, results: &[PairResult]) -> Self {
        let settled = |mut strengths: Vec<f64>, results: &[PairResult]| {
            settle(&mut strengths, 0, results);
            strengths
        };
        let fitted = settled(vec![1.0; ships], results);
        let nudged = each_nudged(results).map(|(results, freedom)| (settled(fitted.clone(), &results), freedom));
        Self { nudged: nudged.collect(), fitted }
    }

    pub fn rating(&self, ship: usize) -> Estimate {
        let of = |field: &Vec<f64>| rating(field[ship], field);
        with_error(of(&self.fitted), self.nudged.iter().map(|(field, freedom)| (of(field), *freedom)))
    }

    /// Of one more ship, numbered after the field, whose own results leave the field's ratings as they are.
    pub fn newcomer(&self, results: &[PairResult]) -> Estimate {
        self.newcomer_in(&self.nudged, results)
    }

    /// The same, without the error of the field's own ratings.
    pub fn newcomer_in_known_field(&self, results: &[PairResult]) -> Estimate {
        self.newcomer_in(&[], results)
    }

    fn newcomer_in(&self, nudged: &[(Vec<f64>, f64)], results: &[PairResult]) -> Estimate {
        let of = |field: &[f64], results: &[PairResult]| {
            let mut strengths = [field, &[1.0]].concat();
            settle(&mut strengths, field.len(), results);
            rating(strengths[field.len()], field)
        };
        let by_the_field = nudged.iter().map(|(field, freedom)| (of(field, results), *freedom));
        let by_its_own = each_nudged(results).map(|(results, freedom)| (of(&self.fitted, &results), freedom));
        with_error(of(&self.fitted, results), by_the_field.chain(by_its_own))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The result that ships of these ratings have, once it is tempered.
    fn result(ratings: &[f64], ours: usize, theirs: usize) -> PairResult {
        let tempered = 1.0 / (1.0 + libm::exp10((ratings[theirs] - ratings[ours]) / TENFOLD));
        PairResult::new(ours, theirs, Estimate::signed((tempered - PRIOR / 2.0) / (1.0 - PRIOR), 0.001))
    }

    #[test]
    fn scores_that_fit_the_model_give_its_ratings_back() {
        let ratings = [1_100.0, 1_450.0, 1_650.0, 1_800.0, 1_575.0];
        let results: Vec<_> = (0..4).flat_map(|ours| (0..ours).map(move |it| result(&ratings, ours, it))).collect();
        let model = Model::fit(4, &results);
        let newcomer = model.newcomer(&(0..4).map(|theirs| result(&ratings, 4, theirs)).collect::<Vec<_>>());
        for (found, expected) in (0..4).map(|ship| model.rating(ship)).chain([newcomer]).zip(ratings) {
            assert!((found.value() - expected).abs() < 1e-4, "{found:?} for {expected}");
        }
    }

    #[test]
    fn a_clean_sweep_is_199_to_1() {
        let model = Model::fit(2, &[PairResult::new(0, 1, Estimate::signed(1.0, 0.001))]);
        assert!((model.rating(0).value() - model.rating(1).value() - TENFOLD * libm::log10(199.0)).abs() < 1e-4);
    }

    #[test]
    fn an_even_bouts_error_is_scaled_by_the_slope_of_the_log_odds() {
        let newcomer = Model::fit(1, &[]).newcomer(&[PairResult::new(1, 0, Estimate::signed(0.5, 0.001))]);
        let slope = TENFOLD / std::f64::consts::LN_10 * 4.0 * (1.0 - PRIOR);
        assert!((newcomer.value() - MEAN).abs() < 1e-6 && (newcomer.std_error() - slope * 0.001).abs() < 1e-4);
    }
}
