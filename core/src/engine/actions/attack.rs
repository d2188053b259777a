//! A plain attack, and one on Auto-fire.

use crate::engine::prelude::*;

pub const FIRING: StepTerms =
    StepTerms { takes: Argument::WEAPON_OR_NOTHING, needs_a_shot: true, keeps_aim: true, ..StepTerms::ACTION };

pub const ATTACK: StepRule<ChosenShot> = StepRule { terms: FIRING, allowed: any_weapon, apply: attack };

#[inline(always)]
fn any_weapon<'p>(state: &State<'p>, turn: &Turn<'p>, weapon: Argument) -> Result<Firing<'p>, Skip> {
    state.choose_shot(turn, weapon, None)
}

#[inline(always)]
fn attack<'p>(fight: &mut Fight<'p>, turn: &mut Turn<'p>, shot: Firing<'p>) {
    fight.attack(turn, shot, &AttackKind::PLAIN);
}

pub const AUTOFIRE_DICE: Check = Check::difficulty(1);

pub const AUTOFIRE: StepRule<ChosenShot> = StepRule {
    terms: FIRING,
    allowed: |state, turn, weapon| state.choose_shot(turn, weapon, Some(|shot| shot.weapon.has(Quality::AutoFire))),
    apply: |fight, turn, shot| {
        fight.special_attack(
            turn,
            shot,
            &AttackKind { dice: AUTOFIRE_DICE, unlimited_hits: true, ..AttackKind::PLAIN },
        );
    },
};
