//! The jump to hyperspace.

use crate::engine::judgement::variables::stat;
use crate::engine::prelude::*;
use crate::policy::Stat;

const SHORTEST_COUNTDOWN: u8 = 2;

static COUNTDOWN: Effect = Effect::new("jump countdown", Repeat::Renews, |it, _| it.status |= Status::JUMPING);

pub const JUMP: StepRule = StepRule {
    terms: StepTerms {
        open_to: |seat, _| require(seat.ship.class.hyperdrive, Skip::NoHyperdrive),
        hooks: |hooks| hooks.round_closes.push(count_down),
        ..StepTerms::ACTION
    },
    allowed: |state, turn, _| {
        let unit = &state[turn.unit()];
        require(!unit.has(Status::JUMPING), Skip::NoEffect)?;
        require(!unit.has(Status::NO_JUMP), Skip::NoHyperdrive)?;
        require(unit.ship().jump_needs.is_none_or(|task| state.is_done(task)), Skip::WaitsForTask)?;
        require(!unit.has(Status::HELD), Skip::CannotManeuver)
    },
    apply: |fight, turn, ()| {
        let roll = fight.check_against(&turn.actor, Skill::Astrogation, difficulty(fight, turn.unit()));
        if roll.passed() {
            let usual = fight.setup.switches()[Switch::JumpRounds].number as u8;
            let rounds = usual.saturating_sub((roll.advantage() / 2) as u8).max(SHORTEST_COUNTDOWN.min(usual));
            let rounds = if turn.actor.role.halves_jump { rounds.div_ceil(2) } else { rounds };
            fight.start_effect(turn.unit(), COUNTDOWN.lasting(Until::Removed).of(rounds));
        }
    },
};

/// It is one harder with any hull trauma, and one more from half the threshold.
fn difficulty<'p>(state: &State<'p>, unit: UnitRef<'p>) -> u8 {
    AVERAGE + u8::from(state[unit].hull > 0) + u8::from(stat(state, unit, Stat::HullTraumaPct) >= 50)
}

impl<'p> State<'p> {
    /// Rounds until the unit jumps.
    pub fn jump_countdown(&self, unit: UnitRef<'p>) -> Option<u8> {
        self.effect(unit, &COUNTDOWN).map(|countdown| countdown.amount)
    }
}

/// The countdown waits while the ship is disabled, held, or without its hyperdrive.
fn count_down(fight: &mut Fight<'_>) {
    fight.for_units_with(Status::JUMPING, |fight, id| {
        if !fight[id].is_fighting() || fight[id].has(Status::NO_JUMP | Status::HELD) {
            return;
        }
        match fight.jump_countdown(id) {
            Some(rounds @ 2..) => fight.start_effect(id, COUNTDOWN.lasting(Until::Removed).of(rounds - 1)),
            _ => {
                fight.tell_of(id, UnitEvent::Jumps);
                fight.meet_fate(id, Fate::Escaped);
            }
        }
    });
}
