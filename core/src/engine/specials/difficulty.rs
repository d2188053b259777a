//! Special rules that replace a check's difficulty, or bound it.

use super::Amount;
use super::rolls::{Roller, RuleAtCheck};
use crate::dice::Roll;
use crate::engine::judgement::variables::{Context, amount};
use crate::engine::prelude::*;
use crate::rules::{Figure, Stage};

impl<'p> Fight<'p> {
    /// `None` if no rule does. Each reads the usual difficulty, and of several the hardest counts.
    #[cold]
    pub(super) fn replace_difficulty(
        &mut self,
        roller: &Roller<'p>,
        check: Check,
        rules: &mut [RuleAtCheck<'p>],
    ) -> Option<Check> {
        let (usual, added) = self.usual_difficulty(roller, check, rules);
        let (mut base, mut min, mut max, mut is_replaced) = (None, None, None, false);
        for at_check in rules {
            for modifier in &self.state.setup.rule(at_check.id).modifiers {
                let context = &at_check.context(roller, Roll::default(), usual);
                let Some(new) =
                    modifier.difficulty.as_ref().filter(|_| self.applies(modifier, (roller, at_check), context))
                else {
                    continue;
                };
                let value = |it: &Option<Amount>| it.as_ref().map(|it| amount(it, self, Context::Rule(context)));
                (base, min, max) = (base.max(value(&new.base)), min.max(value(&new.min)), max.max(value(&new.max)));
                self.apply_rule(at_check);
                is_replaced = true;
            }
        }
        let sum = (base.unwrap_or(usual.into()) + added).min(max.unwrap_or(i32::MAX)).max(min.unwrap_or(0));
        is_replaced.then(|| check.at_difficulty(sum.clamp(0, Check::MAX_PENDING.into()) as u8))
    }

    /// With what the check has on top of it. An attack's goes by the silhouettes, as the `rules` change them.
    fn usual_difficulty(&self, roller: &Roller<'p>, check: Check, rules: &[RuleAtCheck<'p>]) -> (u8, i32) {
        let Some(target) = roller.actor.target.filter(|_| roller.shot.is_some()) else {
            return (check.difficulty_dice(), 0);
        };
        let mut resized = 0;
        for at_check in rules {
            let (rule, moment) = (self.setup.rule(at_check.id), (Stage::Pool, Roll::default(), check));
            for modifier in rule.modifiers.iter().filter(|it| it.figures().any(|it| it == Figure::Silhouette)) {
                resized += self
                    .changes_of((rule, modifier), (roller, at_check), moment)
                    .map_or(0, |it| it[Figure::Silhouette]);
            }
        }
        let attacker = roller.skill.map(|_| roller.actor.unit);
        let added = i32::from(check.difficulty_dice()) - i32::from(self.difficulty_by_size(attacker, target, 0));
        (self.difficulty_by_size(attacker, target, resized), added)
    }
}
