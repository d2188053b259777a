//! A squadron's formations.

use super::LEADER;
use crate::dice::Roll;
use crate::engine::Step;
use crate::engine::prelude::*;
use crate::engine::specials::Checks;
use crate::rules::{Characteristic, Formation, Keyword};

static ATTACK: Effect = Effect::new("attack formation", Repeat::Renews, |it, _| it.attacks += Check::boost(1));
static EVASIVE: Effect = Effect::marker("evasive formation", Repeat::Renews);
static SCREEN: Effect = Effect::new("screen formation", Repeat::Renews, |it, _| {
    it.defense.0 = it.defense.0.map(|zone| zone.saturating_add(1))
});
/// Its boost die is for initiative, which is rolled before any effect begins.
static SENSOR_SWEEP: Effect = Effect::marker("sensor sweep formation", Repeat::Renews);
static SKILLED_NAVIGATOR: Effect = Effect::marker("skilled navigator formation", Repeat::Renews);
static LED_THE_WAY: Effect = Effect::marker("Leadership in place of a skill", Repeat::Stacks);

fn effect(formation: Formation) -> &'static Effect {
    match formation {
        Formation::Attack => &ATTACK,
        Formation::Evasive => &EVASIVE,
        Formation::Screen => &SCREEN,
        Formation::SensorSweep => &SENSOR_SWEEP,
        Formation::SkilledNavigator => &SKILLED_NAVIGATOR,
    }
}

/// Without a formation, it is the ship's own, or else Attack. Two advantage give the maneuver back.
pub const FORMATION: StepRule<Formation> = StepRule {
    terms: StepTerms { takes: Argument::FORMATION_OR_NOTHING, once_a_turn: true, ..LEADER },
    allowed: |state, turn, argument| {
        wanted(state, turn.unit(), if let Argument::Formation(formation) = argument { Some(formation) } else { None })
    },
    apply: |fight, turn, formation| {
        let roll = order(fight, &turn.actor, formation);
        if roll.passed() && roll.advantages >= 2 && !turn.spent.contains(Spent::TWO_MANEUVERS) {
            turn.spent -= Spent::FREE_MANEUVER | Spent::ONE_MANEUVER;
        }
    },
};

/// The formation to order, if the squadron is not in it already.
pub(super) fn wanted<'p>(state: &State<'p>, leader: UnitRef<'p>, named: Option<Formation>) -> Result<Formation, Skip> {
    state.wingmen_in_formation(leader)?;
    let formation = named.or(state[leader].ship().formation).unwrap_or(Formation::Attack);
    require(state.effect(leader, effect(formation)).is_none(), Skip::NoEffect).map(|()| formation)
}

/// Failing loses the old formation too.
pub(super) fn order<'p>(fight: &mut Fight<'p>, leader: &Actor<'p>, formation: Formation) -> Roll {
    let wingmen = fight.wingmen(leader.unit).map(|it| fight[it].ship());
    let are_drilled = wingmen.is_ok_and(|it| it.pilot().character.group_skills.contains(&Skill::Discipline));
    let lack_shields = formation == Formation::Screen && wingmen.is_ok_and(|it| it.class.defense.is_zero());
    let dice =
        Check::difficulty(AVERAGE) + Check::boost(are_drilled.into()) + Check::upgrade_difficulty(lack_shields.into());
    let roll = fight.skill_check(leader, Skill::Leadership, dice);
    break_formation(fight, leader.unit);
    if roll.passed() {
        fight.start_effect(leader.unit, effect(formation).lasting(Until::Removed));
    }
    roll
}

pub(super) fn break_formation<'p>(fight: &mut Fight<'p>, leader: UnitRef<'p>) {
    fight.end_effect_if(leader, is_a_formation);
}

fn is_a_formation(active: &ActiveEffect) -> bool {
    Formation::all().any(|formation| active.is(effect(formation)))
}

impl<'p> State<'p> {
    pub fn has_formation(&self, leader: UnitRef<'p>) -> bool {
        self.effects(leader).iter().any(is_a_formation)
    }
}

impl<'p> UnspentSymbols<'p> {
    /// Against an evasive formation, Auto-fire and Blast cost one more advantage, unless a Triumph pays.
    pub(in crate::engine) fn surcharge(&self, state: &State<'p>, price: i16) -> Result<i16, Skip> {
        let is_evasive = state[self.target].spec.wingmen.is_some() && state.effect(self.target, &EVASIVE).is_some();
        match self.roll.advantages - price {
            _ if !is_evasive => Ok(0),
            1.. => Ok(1),
            ..0 => Ok(0),
            0 => Err(Skip::TooFewSymbols),
        }
    }
}

pub fn add_hooks(hooks: &mut Hooks) {
    hooks.fight_begins.push(|fight| {
        for leader in fight.unit_refs() {
            if let Some(formation) = fight[leader].ship().formation.filter(|_| fight.wingmen(leader).is_ok()) {
                fight.start_effect(leader, effect(formation).lasting(Until::Removed));
            }
        }
    });
    hooks.before_check.push(help_with_check);
}

fn help_with_check<'p>(fight: &mut Fight<'p>, actor: &Actor<'p>, skill: Skill, mut check: Check) -> Check {
    if fight.occasion == Some(Checks::Action(Step::GainAdvantage)) {
        let is_evasive = |unit| fight.effect(unit, &EVASIVE).is_some();
        check +=
            Check::boost(is_evasive(actor.unit).into()) + Check::setback(actor.target.is_some_and(is_evasive).into());
    }
    let is_open = actor.role.is_pilot && skill.characteristic() == Characteristic::Intellect;
    if is_open && fight.effect(actor.unit, &SKILLED_NAVIGATOR).is_some() {
        let [own, leadership] = [skill, Skill::Leadership].map(|it| actor.role.skill(it, 0));
        let uses = fight.effects(actor.unit).iter().filter(|it| it.is(&LED_THE_WAY)).count();
        let is_better = leadership.pool().mean_successes() > own.pool().mean_successes();
        if is_better && uses < actor.role.character().ranks(Skill::Leadership, 1).into() {
            fight.start_effect(actor.unit, LED_THE_WAY.lasting(Until::Removed));
            check -= own;
            check += leadership;
        }
    }
    check
}
