//! The setting that comes nearest to a goal. Every setting is tried, so the curve may have any shape.

use std::ops::Range;

use indexmap::IndexMap;

use super::contest::Contest;
use super::metric::measure;
use super::{Axis, Effort, Metric, Refusal, Sample, Study, batch_start, in_batches};
use crate::policy::{SyntaxFault, TokenKind, tokenize};
use crate::scenario::{Measure, Scenario, Warning, parse_amount};
use crate::stats::Estimate;
use crate::text::{Diagnostic, Place};

const DEFAULT_TRIALS: u64 = 100_000;

pub struct Tune {
    scenario: Scenario,
    axis: Axis,
    goal: Target,
    /// Of all the settings, by their text.
    warnings: IndexMap<String, Diagnostic<Warning>>,
}

/// `rebels.win = 75%`.
#[derive(Clone, Debug)]
pub struct Target {
    pub metric: Metric,
    pub relation: Relation,
    pub value: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Relation {
    #[strum(to_string = "=")]
    Near,
    #[strum(to_string = ">=")]
    AtLeast,
    #[strum(to_string = "<=")]
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[expect(clippy::enum_variant_names, reason = "`out_of_reach` is the word of the results")]
pub enum Reach {
    /// The nearest setting meets the goal, as far as its interval can tell.
    Met,
    /// Some settings are above the goal and some below, and none is on it.
    Between,
    OutOfReach,
}

#[derive(Clone, Debug)]
pub struct Tuned {
    pub sample: Sample,
    pub goal: Target,
    /// Numbers are in rising order.
    pub axis: Axis,
    /// For each value of the axis, from the fights that chose among them.
    pub curve: Vec<Option<Estimate>>,
    /// For each value, the share of those fights that ran out of rounds.
    pub timeouts: Vec<f64>,
    /// The number of those fights.
    pub curve_trials: u64,
    /// An index into the axis.
    pub nearest: usize,
    /// The nearest and its neighbours, measured again on fresh fights: the first ones of a `run`.
    pub confirmed: Vec<(usize, Option<Estimate>)>,
    pub reach: Reach,
    /// Each index after which the curve clearly passes the goal. With more than one it is not monotonic.
    pub crossings: Vec<usize>,
}

impl Tuned {
    /// The fresh figure of a setting, or failing that the curve's.
    pub fn estimate(&self, index: usize) -> Option<Estimate> {
        self.confirmed.iter().find(|(at, _)| *at == index).map_or(self.curve[index], |(_, estimate)| *estimate)
    }
}

impl Target {
    pub(super) fn parse(text: &str, scenario: &Scenario) -> Result<Self, Refusal> {
        let place = Place::whole("--goal", text);
        let refuse = |fault: SyntaxFault| fault.diagnostic(text, &place);
        let tokens = tokenize(text).map_err(refuse)?;
        let token = |index: usize| &tokens[index.min(tokens.len() - 1)];
        if matches!(token(0).kind, TokenKind::Number(_) | TokenKind::Percentage(_)) {
            let encounter = scenario.encounter();
            let example =
                format!("as in `{} = 75%`", Metric::of(encounter.success(encounter.listed_sides()[0]), encounter));
            return Err(refuse(token(0).unexpected("the name of a result").help(example)).into());
        }
        let measure = measure(token(0).text, &place, scenario.encounter())?;
        let relation = match token(1).kind {
            TokenKind::Sign("=" | "==") => Relation::Near,
            TokenKind::Sign(">=" | ">") => Relation::AtLeast,
            TokenKind::Sign("<=" | "<") => Relation::AtMost,
            _ => {
                let example = format!("as in `{} = {}`", token(0).text, if measure.is_chance() { "75%" } else { "4" });
                return Err(refuse(token(1).unexpected("`=`, `>=` or `<=`").help(example)).into());
            }
        };
        let value = parse_amount(token(2), measure).map_err(refuse)?;
        if !token(3).is_end() {
            return Err(refuse(token(3).unexpected("the end of the goal")).into());
        }
        Ok(Self { metric: Metric::of(measure, scenario.encounter()), relation, value })
    }

    fn allows(&self, value: f64) -> bool {
        match self.relation {
            Relation::Near => true,
            Relation::AtLeast => value >= self.value,
            Relation::AtMost => value <= self.value,
        }
    }

    /// Whether the estimate is above the goal. `None` if its interval holds the goal.
    fn side_of(&self, estimate: Estimate) -> Option<bool> {
        let (low, high) = estimate.interval();
        (!(low..=high).contains(&self.value)).then_some(low > self.value)
    }

    fn nearest(&self, curve: &[Option<Estimate>]) -> usize {
        let miss = |index: &usize| {
            let value = curve[*index].map(|estimate| estimate.value());
            value.map_or((true, f64::INFINITY), |value| (!self.allows(value), (value - self.value).abs()))
        };
        (0..curve.len()).min_by(|a, b| miss(a).0.cmp(&miss(b).0).then(miss(a).1.total_cmp(&miss(b).1))).unwrap_or(0)
    }

    fn crossings(&self, curve: &[Option<Estimate>]) -> Vec<usize> {
        let sides: Vec<_> = curve
            .iter()
            .enumerate()
            .filter_map(|(index, estimate)| Some((index, self.side_of((*estimate)?)?)))
            .collect();
        sides.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| pair[0].0).collect()
    }

    fn reach(&self, nearest: Option<Estimate>, curve: &[Option<Estimate>]) -> Reach {
        let Some(nearest) = nearest else { return Reach::OutOfReach };
        let side = self.side_of(nearest);
        if side.is_none() || (self.relation != Relation::Near && self.allows(nearest.value())) {
            Reach::Met
        } else if curve.iter().flatten().any(|estimate| Some(estimate.value() > self.value) != side) {
            Reach::Between
        } else {
            Reach::OutOfReach
        }
    }
}

impl Tune {
    pub fn new(scenario: Scenario, mut axis: Axis, goal: &str) -> Result<Self, Refusal> {
        Axis::check(std::slice::from_ref(&axis))?;
        let goal = Target::parse(goal, &scenario)?;
        if let Some(numbers) = axis.numbers() {
            let mut values: Vec<_> = numbers.into_iter().zip(axis.values).collect();
            values.sort_by(|one, other| one.0.total_cmp(&other.0));
            axis.values = values.into_iter().map(|(_, value)| value).collect();
        }
        let mut tune = Self { scenario, axis, goal, warnings: IndexMap::new() };
        // Every setting is checked before any fight, and built again when its turn comes.
        for index in 0..tune.axis.values.len() {
            let (arm, _) = tune.arm(index)?;
            tune.warnings.extend(arm.warnings().iter().map(|it| (it.problem.to_string(), it.clone())));
        }
        Ok(tune)
    }

    fn arm(&self, index: usize) -> Result<(Scenario, Measure), Refusal> {
        let arm = self.scenario.with(&[self.axis.setting(index)])?;
        let measure = self.goal.metric.require_in(arm.encounter())?;
        Ok((arm, measure))
    }

    /// Gives each setting's figure with its share of timeouts, and the fights that each had: at least the `least`.
    fn fight(
        &self,
        indices: Range<usize>,
        first_fight: u64,
        least: u64,
        effort: Effort<'_>,
    ) -> Result<(Vec<Outcome>, u64), Refusal> {
        let arms = indices.map(|index| self.arm(index)).collect::<Result<Vec<_>, _>>()?;
        let mut contest = Contest::between(arms.iter().map(|(scenario, _)| scenario), first_fight);
        contest.fight_to(least, effort.progress);
        contest.fight(effort);
        let outcome = |arm: usize| (contest.estimate(arm, arms[arm].1), contest.timeouts(arm));
        Ok(((0..arms.len()).map(outcome).collect(), contest.trials(0)))
    }
}

type Outcome = (Option<Estimate>, f64);

impl Study for Tune {
    type Answer = Tuned;

    fn id(&self) -> &str {
        self.scenario.id()
    }

    fn default_trials(&self) -> u64 {
        self.scenario.trials().min(DEFAULT_TRIALS)
    }

    fn fights(&self, trials: u64) -> u64 {
        trials * (self.axis.values.len() + self.axis.values.len().min(3)) as u64
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![&self.scenario]
    }

    fn warnings(&self) -> Vec<&Diagnostic<Warning>> {
        self.warnings.values().collect()
    }

    fn run(self, effort: Effort<'_>) -> Result<Tuned, Refusal> {
        let (outcomes, curve_trials) =
            in_batches(self.axis.values.len(), |indices, least| self.fight(indices, batch_start(1), least, effort))?;
        let (curve, timeouts): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
        let nearest = self.goal.nearest(&curve);
        let around = nearest.saturating_sub(1)..(nearest + 2).min(curve.len());
        let (fresh, trials) = self.fight(around.clone(), batch_start(0), 0, effort)?;
        let fresh: Vec<_> = fresh.into_iter().map(|(estimate, _)| estimate).collect();
        Ok(Tuned {
            sample: Sample::of(&self.scenario, trials),
            reach: self.goal.reach(fresh[nearest - around.start], &curve),
            crossings: self.goal.crossings(&curve),
            confirmed: around.zip(fresh).collect(),
            goal: self.goal,
            axis: self.axis,
            timeouts,
            curve,
            curve_trials,
            nearest,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn target(relation: Relation, value: f64) -> Target {
        Target { metric: Metric { subject: "a".into(), name: "win".into(), is_chance: true }, relation, value }
    }

    fn curve(values: &[f64]) -> Vec<Option<Estimate>> {
        values.iter().map(|&value| Some(Estimate::signed(value, 0.005))).collect()
    }

    #[test]
    fn the_nearest_setting_may_lie_past_a_dip() {
        let (goal, curve) = (target(Relation::Near, 0.6), curve(&[0.9, 0.4, 0.2, 0.58, 0.8]));
        assert_eq!((goal.nearest(&curve), goal.crossings(&curve)), (3, vec![0, 3]));
        assert_eq!(goal.reach(curve[3], &curve), Reach::Between);
    }

    #[test]
    fn a_bound_prefers_the_settings_that_keep_it() {
        let curve = curve(&[0.95, 0.74, 0.3]);
        assert_eq!(target(Relation::AtLeast, 0.75).nearest(&curve), 0);
        assert_eq!(target(Relation::AtMost, 0.7).nearest(&curve), 2);
        assert_eq!(target(Relation::AtLeast, 0.75).reach(curve[0], &curve), Reach::Met);
        assert_eq!(target(Relation::AtLeast, 0.99).reach(curve[0], &curve), Reach::OutOfReach);
    }
}
