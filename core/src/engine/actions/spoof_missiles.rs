//! Spoof Missiles.

use crate::engine::prelude::*;
use crate::rules::Weapon;

static SPOOFING: Effect = Effect::marker("missile spoofing", Repeat::Renews);

pub const SPOOF_MISSILES: StepRule = StepRule {
    terms: StepTerms {
        hooks: |hooks| {
            hooks.before_attack.push(|fight, attack, check| check + dice(fight, attack.shot.weapon, attack.target))
        },
        ..StepTerms::CREW_ACTION
    },
    allowed: |_, _, _| Ok(()),
    apply: |fight, turn, ()| {
        let choices = match fight.encounter().follows_genesys(Switch::Actions) {
            true => &[(Skill::Computers, HARD), (Skill::Gunnery, HARD), (Skill::Vigilance, AVERAGE)][..],
            false => &[(Skill::Computers, AVERAGE), (Skill::Vigilance, HARD)],
        };
        let roll = fight.check_either(&turn.actor, choices);
        if roll.passed() {
            fight.start_effect(
                turn.unit(),
                SPOOFING.lasting(fight.until_turn(turn.actor.member, 1)).of(one_plus_half_extra_successes(roll)),
            );
        }
    },
};

/// What the target's spoofing adds to a shot from this weapon.
pub fn dice<'p>(state: &State<'p>, weapon: &Weapon, target: UnitRef<'p>) -> Check {
    let spoofing = weapon.has(Quality::Guided).then(|| state.effect(target, &SPOOFING)).flatten();
    Check::upgrade_difficulty(spoofing.map_or(0, |it| it.amount))
}
