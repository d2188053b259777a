//! A special rule's modifiers, sorted at load by when a check has to look at them.

use super::{Modifier, SpecialRule};
use crate::rules::{Figure, Stage};

/// Each list has only the changes of its stage, and none that is fixed.
pub struct Stages {
    pub difficulty: Vec<Modifier>,
    /// Those of the pool that change the target's silhouette.
    pub size: Vec<Modifier>,
    pub pool: Vec<Modifier>,
    pub roll: Vec<Modifier>,
    pub rerolls: bool,
    pub rerolls_dice: bool,
}

impl Stages {
    pub fn of(rule: &SpecialRule) -> Self {
        let at = |stage: Stage| {
            let cut = |whole: &Modifier| {
                let mut part = whole.clone();
                part.amounts.retain(|&(figure, _)| figure.stage() == stage && !rule.is_fixed(whole, figure));
                part.computed.retain(|(figure, _)| figure.stage() == stage);
                part
            };
            Vec::from_iter(rule.modifiers.iter().map(cut).filter(|it| it.figures().next().is_some()))
        };
        let (pool, rerolls_dice) = (at(Stage::Pool), rule.has(Figure::RerollDice));
        Self {
            difficulty: rule.modifiers.iter().filter(|it| it.difficulty.is_some()).cloned().collect(),
            size: pool.iter().filter(|it| it.figures().any(|it| it == Figure::Silhouette)).cloned().collect(),
            pool,
            roll: at(Stage::Roll),
            rerolls: rerolls_dice || rule.has(Figure::Reroll),
            rerolls_dice,
        }
    }
}
