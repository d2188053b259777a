//! Field Commander: as many allied pilots as Presence each pay a crew strain for a maneuver now. Improved doubles them.

use crate::engine::prelude::*;
use crate::rules::Characteristic;

const COST: Cost = Cost::crew_strain(1);

pub const FIELD_COMMANDER: StepRule = StepRule {
    terms: StepTerms { needs: &[Need::Talent(Talent::FieldCommander)], ..StepTerms::ACTION },
    allowed: |state, turn, _| require(allies(state, turn).next().is_some(), Skip::NoCrewmate),
    apply: |fight, turn, ()| {
        if !fight.check_against(&turn.actor, Skill::Leadership, AVERAGE).passed() {
            return;
        }
        let role = turn.actor.role;
        let most = role.character().characteristic(Characteristic::Presence) * role.talent(Talent::FieldCommander);
        for ally in allies(fight, turn).take(most.into()).collect::<Vec<_>>() {
            let mut free_turn = Turn::new(ally, Spent::ACTION);
            if let Some(choice) = fight.pilot(ally.member).free_maneuver(fight, &free_turn) {
                fight.tell_of(ally.unit, UnitEvent::IsOrdered);
                let _ = fight.attempt(&mut free_turn, &choice);
                fight.suffer_crew_strain(ally.member, COST.crew_strain);
            }
        }
    },
};

fn allies<'p>(state: &State<'p>, turn: &Turn<'p>) -> impl Iterator<Item = Actor<'p>> {
    let side = state[turn.unit()].side;
    let units = state.units().filter(move |unit| unit.side == side && unit.is_fighting());
    let pilots = units.map(|unit| state.actor(unit.pilot(), state[unit.pilot()].target.or(turn.actor.target)));
    pilots.filter(|it| it.member != turn.actor.member && !state[it.member].out && state.can_pay(it, COST).is_ok())
}
