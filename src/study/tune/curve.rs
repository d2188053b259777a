//! How the figures along one path lie about a goal. Every value is tried, so the curve may have any shape.

use super::Reach;
use crate::stats::{Difficulty, Estimate};
use crate::study::{Relation, Target};

impl Target {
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

    pub(super) fn nearest(&self, curve: &[Option<Estimate>]) -> usize {
        let miss = |index: &usize| {
            let value = curve[*index].map(|estimate| estimate.value());
            value.map_or((true, f64::INFINITY), |value| (!self.allows(value), (value - self.value).abs()))
        };
        (0..curve.len()).min_by(|a, b| miss(a).0.cmp(&miss(b).0).then(miss(a).1.total_cmp(&miss(b).1))).unwrap_or(0)
    }

    /// Each index after which the curve clearly passes the goal.
    pub(super) fn crossings(&self, curve: &[Option<Estimate>]) -> Vec<usize> {
        let sides: Vec<_> = curve
            .iter()
            .enumerate()
            .filter_map(|(index, estimate)| Some((index, self.side_of((*estimate)?)?)))
            .collect();
        sides.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| pair[0].0).collect()
    }

    pub(super) fn reach(&self, nearest: Option<Estimate>, curve: &[Option<Estimate>]) -> Reach {
        let Some(nearest) = nearest else { return Reach::OutOfReach };
        let side = self.side_of(nearest);
        let is_in_the_band = self.difficulty.map(|word| word == Difficulty::of(nearest.value()));
        if is_in_the_band.unwrap_or(side.is_none()) || (self.relation != Relation::Near && self.allows(nearest.value()))
        {
            Reach::Met
        } else if curve.iter().flatten().any(|estimate| Some(estimate.value() > self.value) != side) {
            Reach::Between
        } else {
            Reach::OutOfReach
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::Metric;

    fn target(relation: Relation, value: f64) -> Target {
        Target::new(
            Metric { subject: "a".into(), name: "win".into(), is_chance: true, is_unclear: false },
            relation,
            value,
        )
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
