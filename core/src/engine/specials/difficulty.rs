//! Special rules that replace a check's difficulty, or bound it.

use super::Amount;
use super::rolls::{Roller, RuleAtCheck};
use crate::dice::Roll;
use crate::engine::judgement::variables::{Context, amount};
use crate::engine::prelude::*;
use crate::rules::Figure;

impl<'p> Fight<'p> {
    /// `None` if no rule does. Each reads the usual difficulty, and of several the hardest counts.
    #[inline(never)]
    pub(super) fn replace_difficulty(
        &mut self,
        roller: &Roller<'p>,
        check: Check,
        rules: &mut [RuleAtCheck<'p>],
    ) -> Option<Check> {
        if rules.iter().all(|it| self.setup.stages(it.id).difficulty.is_empty()) {
            return None;
        }
        let (usual, added) = self.usual_difficulty(roller, check, rules);
        let (mut base, mut min, mut max, mut is_replaced) = (None, None, None, false);
        for at_check in rules {
            for modifier in &self.state.setup.stages(at_check.id).difficulty {
                let context = self.applying(modifier, (roller, at_check), (Roll::default(), usual));
                let Some((new, context)) = modifier.difficulty.as_ref().zip(context.as_ref()) else { continue };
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
            for modifier in &self.setup.stages(at_check.id).size {
                let changes = self.changes_of(modifier, (roller, at_check), (Roll::default(), check));
                resized += changes.map_or(0, |it| it[Figure::Silhouette]);
            }
        }
        let attacker = roller.skill.map(|_| roller.actor.unit);
        let usual = self.difficulty_by_size(attacker, target, 0);
        let added = i32::from(check.difficulty_dice()) - i32::from(usual);
        (if resized == 0 { usual } else { self.difficulty_by_size(attacker, target, resized) }, added)
    }
}
