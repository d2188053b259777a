//! Hindering Shot: a harder attack. If it does damage, each Fly maneuver costs the target its speed in system strain.

use crate::engine::actions::attack::FIRING;
use crate::engine::prelude::*;

static HINDERED: Effect = Effect::new("hindered", Repeat::Renews, |it, _| it.status |= Status::HINDERED);

pub const HINDERING_SHOT: StepRule<ChosenShot> = StepRule {
    terms: StepTerms { needs: &[Need::Talent(Talent::HinderingShot)], ..FIRING },
    allowed: |state, turn, weapon| {
        require(!state[state.target(turn)?].has(Status::HINDERED), Skip::NoEffect)?;
        state.choose_shot(turn, weapon, None)
    },
    apply: |fight, turn, shot| {
        let kind = AttackKind { dice: Check::difficulty(1), after_hit: Some(hinder), ..AttackKind::PLAIN };
        fight.special_attack(turn, shot, &kind);
    },
};

fn hinder<'p>(fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>, _: u16) {
    if symbols.damaged {
        fight.start_effect(symbols.target, HINDERED.lasting(Until::Removed));
    }
}

/// The unit has just flown.
pub fn strain<'p>(fight: &mut Fight<'p>, unit: UnitRef<'p>) {
    if fight[unit].has(Status::HINDERED) {
        fight.strain_ship(unit, fight[unit].speed.into(), StrainSource::Other);
    }
}
