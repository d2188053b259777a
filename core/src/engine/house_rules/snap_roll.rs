//! `snap_roll`: strain takes the ship's handling and the pilot's ranks in Piloting off a hit.

use crate::engine::prelude::*;

pub const SNAP_ROLL: ReactionRule = ReactionRule {
    terms: ReactionTerms {
        needs: &[Need::HouseRule(Switch::SnapRoll)],
        open_to: |seat, argument| {
            let [_, crew_strain, _, max_silhouette] = seat.switches()[Switch::SnapRoll].numbers;
            the_pilot(seat, argument)?;
            require(i32::from(seat.ship.class.silhouette) <= max_silhouette, Skip::Silhouette)?;
            require(crew_strain == 0 || !seat.crew.character.is_minion(), Skip::NotForMinions)
        },
        ..ReactionTerms::WHEN_HIT
    },
    allowed: |state, incoming| {
        let [system_strain, crew_strain, min_speed, _] = state.setup.switches()[Switch::SnapRoll].numbers;
        let unit = &state[incoming.unit()];
        require(i32::from(unit.speed) >= min_speed, Skip::TooSlow)?;
        let stopped = i32::from(unit.figures.handling) + incoming.piloting_ranks(state);
        require(stopped > 0, Skip::NoEffect).map(|()| (Cost { system_strain, crew_strain }, stopped))
    },
    apply: |_, _| (),
};
