//! Flanking, and coming about: the two ways to change which side of its enemies a ship is on.

use crate::engine::prelude::*;
use crate::rules::Zone;

pub const FLANK: StepRule<Zone> = StepRule {
    terms: StepTerms { takes: Argument::ZONE, ..StepTerms::PILOT_MANEUVER },
    allowed: |state, turn, argument| {
        require(state[turn.unit()].speed > 0, Skip::TooSlow)?;
        state.target_within(turn, 0)?;
        argument.zone().filter(|&zone| zone != state[turn.unit()].approach).ok_or(Skip::NoEffect)
    },
    apply: |fight, turn, zone| set_approach(fight, turn.unit(), zone),
};

/// Puts the target in that arc.
pub const COME_ABOUT: StepRule<Zone> = StepRule {
    terms: StepTerms { takes: Argument::ZONE_OR_NOTHING, needs: &[Need::Broadside], ..StepTerms::PILOT_MANEUVER },
    allowed: |state, turn, argument| {
        require(state[turn.unit()].speed > 0, Skip::TooSlow)?;
        let target = state.target(turn)?;
        let arc = argument.zone().unwrap_or_else(|| broadside(state, turn.unit(), target));
        require(state[target].approach != arc, Skip::NoEffect)?;
        Ok(arc)
    },
    apply: |fight, turn, arc| {
        turn.actor.target.into_iter().for_each(|target| set_approach(fight, target, arc));
        turn.forget_shot();
    },
};

fn set_approach<'p>(fight: &mut Fight<'p>, unit: UnitRef<'p>, zone: Zone) {
    fight.state[unit].approach = zone;
    fight.state.update_cluster(unit);
}

/// The arc with the most guns that reach the target and are ready; the present one on a tie.
fn broadside<'p>(state: &State<'p>, id: UnitRef<'p>, target: UnitRef<'p>) -> Zone {
    let (unit, distance) = (&state[id], state.distance(id, target));
    let mut guns = [0; 4];
    for (gun, mount) in unit.guns().zip(&unit.spec.mounts) {
        if state[gun].is_usable(state.round) && distance <= mount.range {
            guns = std::array::from_fn(|arc| guns[arc] + mount.guns_by_arc.0[arc]);
        }
    }
    let better = |best: Zone, arc: Zone| if guns[arc as usize] > guns[best as usize] { arc } else { best };
    Zone::ALL.into_iter().fold(state[target].approach, better)
}
