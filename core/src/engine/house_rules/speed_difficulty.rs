//! `difficulty = "speed"`: an attack is harder by each point of speed that the target has over the attacker.

use crate::engine::prelude::*;

pub fn add_hooks(hooks: &mut Hooks) {
    hooks.before_attack.push(|fight, attack, check| {
        check.at_difficulty(of(fight, attack.actor.unit, attack.target, check.difficulty_dice()))
    });
}

/// The difficulty of an attack that would otherwise have the `usual` one.
pub fn of<'p>(state: &State<'p>, attacker: UnitRef<'p>, target: UnitRef<'p>, usual: u8) -> u8 {
    let rule = state.setup.switches()[Switch::Difficulty];
    let [min, max, ..] = rule.numbers;
    let by_speed = i32::from(usual) + i32::from(state[target].speed) - i32::from(state[attacker].speed);
    if rule.differs_from_default() { by_speed.min(max).max(min) as u8 } else { usual }
}
