//! Flanking, and coming about: the two ways to change which side of its enemies a ship is on.

use crate::engine::prelude::*;
use crate::rules::Zone;

/// Puts the ship in that zone of the target, or else where the fewest of its guns bear. It finds the approach that this takes.
pub const FLANK: StepRule<Zone> = StepRule {
    terms: StepTerms { takes: Argument::ZONE_OR_NOTHING, needs: &[Need::LargeEnemy], ..StepTerms::PILOT_MANEUVER },
    allowed: |state, turn, argument| {
        require(state[turn.unit()].maneuvering_speed() > 0, Skip::TooSlow)?;
        let target = state.target_within(turn, state.encounter().point_blank())?;
        let zone = argument.zone().or_else(|| state.blind_spot(turn.unit(), target));
        let approach = zone.map(|zone| zone.turned_by(state[target].facing));
        approach.filter(|&approach| approach != state[turn.unit()].approach).ok_or(Skip::NoEffect)
    },
    apply: |fight, turn, approach| {
        fight.state[turn.unit()].approach = approach;
        fight.state.update_cluster(turn.unit());
    },
};

const ARCS: &[Argument] = &[
    Argument::None,
    Argument::Best,
    Argument::Zone(Zone::Fore),
    Argument::Zone(Zone::Port),
    Argument::Zone(Zone::Starboard),
    Argument::Zone(Zone::Aft),
];

/// Puts the target in that arc. It finds the facing that this takes.
pub const COME_ABOUT: StepRule<Zone> = StepRule {
    terms: StepTerms { takes: ARCS, needs: &[Need::Broadside], ..StepTerms::PILOT_MANEUVER },
    allowed: |state, turn, argument| {
        require(state[turn.unit()].maneuvering_speed() > 0, Skip::TooSlow)?;
        let target = state.target(turn)?;
        let arc = match argument {
            Argument::Zone(arc) => arc,
            Argument::Best => state.best_arc(turn.unit(), target),
            _ => broadside(state, turn.unit(), target),
        };
        let facing = state[target].approach.relative_to(arc);
        require(facing != state[turn.unit()].facing, Skip::NoEffect).map(|()| facing)
    },
    apply: |fight, turn, facing| {
        let unit = &mut fight.state[turn.unit()];
        unit.facing = facing;
        unit.update_defense();
        turn.forget_shot();
    },
};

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
    Zone::ALL.into_iter().fold(unit.bearing_of(state[target].approach), better)
}
