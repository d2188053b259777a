//! Full Throttle, with Improved as rank 2 and Supreme as rank 3.

use crate::engine::Step;
use crate::engine::prelude::*;
use crate::rules::Characteristic;

static FULL_THROTTLE: Effect = Effect::new("Full Throttle", Repeat::Renews, |it, active| {
    it.speed_change = it.speed_change.saturating_add_unsigned(active.amount);
    it.full_throttle = active.amount;
});

const NEEDS: &[Need] = &[Need::Talent(Talent::FullThrottle)];

pub const AS_MANEUVER: StepRule = StepRule {
    terms: StepTerms {
        needs: NEEDS,
        cost: |_, _| Cost::crew_strain(1),
        stands_for: |seat, _| {
            (seat.crew.character.talent(Talent::FullThrottle) == 1).then_some(Step::FullThrottleAction)
        },
        ..StepTerms::PILOT_MANEUVER
    },
    allowed,
    apply,
};

pub const AS_ACTION: StepRule =
    StepRule { terms: StepTerms { takes: &[], needs: NEEDS, ..StepTerms::PILOT_ACTION }, allowed, apply };

fn allowed<'p>(state: &State<'p>, turn: &Turn<'p>, _: Argument) -> Outcome {
    require(state[turn.unit()].max_speed > 0, Skip::CannotManeuver)?;
    require(state.effect(turn.unit(), &FULL_THROTTLE).is_none(), Skip::NoEffect)
}

fn apply<'p>(fight: &mut Fight<'p>, turn: &mut Turn<'p>, (): ()) {
    let (unit, pilot) = (turn.unit(), turn.actor.role.character());
    let (difficulty, gain) = match turn.actor.role.talent(Talent::FullThrottle) {
        1 => (HARD, 1),
        2 => (AVERAGE, 1),
        _ => (AVERAGE, 2),
    };
    if fight.piloting_check(&turn.actor, Check::difficulty(difficulty)).passed() {
        let was_at_top_speed = fight[unit].speed == fight[unit].max_speed;
        let until = fight.for_rounds(pilot.characteristic(Characteristic::Cunning).into());
        fight.start_effect(unit, FULL_THROTTLE.lasting(until).of(gain));
        if was_at_top_speed {
            fight.state[unit].speed = fight[unit].max_speed;
        }
    }
}
