//! What else threat and Despair can cost.

use crate::engine::prelude::*;
use crate::rules::{Collision, Component};

#[inline]
fn in_the_fight<'p>(fight: &Fight<'p>, symbols: &UnspentSymbols<'p>) -> Outcome {
    require(fight[symbols.unit()].is_fighting(), Skip::OutOfTheFight)
}

pub const STRAIN: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms { repeats: true, ..PurchaseTerms::new(Symbols::Threat(1)) },
    allowed: in_the_fight,
    apply: |fight, symbols, ()| fight.strain_ship(symbols.unit(), 1, StrainSource::Threat),
};

pub const WEAPON_HIT: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms::new(Symbols::Despair),
    allowed: |fight, symbols| require(fight.has_component(symbols.unit(), Component::Weapon), Skip::NoEffect),
    apply: |fight, symbols, ()| fight.knock_out(symbols.unit(), Component::Weapon, fight.for_rounds(1)),
};

/// With the target, if it is at close range.
pub const COLLISION: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms::new(Symbols::Despair),
    allowed: |fight, symbols| {
        require(!matches!(fight[symbols.unit()].fate, Fate::Destroyed | Fate::Escaped), Skip::OutOfTheFight)
    },
    apply: |fight, symbols, ()| {
        let (unit, target) = (symbols.unit(), symbols.target);
        let other = Some(target).filter(|_| fight.is_a_target(target) && fight.distance(unit, target) == 0);
        fight.collide(unit, other, Collision::after(symbols.roll.passed()));
    },
};

pub const LOSE_INITIATIVE: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms {
        hooks: |hooks| hooks.round_closes.push(|fight| fight.initiative.move_dropped_slots()),
        ..PurchaseTerms::new(Symbols::Threat(3))
    },
    allowed: |fight, _| require(!fight.initiative.is_slot_last(), Skip::NoEffect),
    apply: |fight, symbols, ()| {
        fight.initiative.drop_slot();
        fight.tell_of(symbols.unit(), UnitEvent::DropsSlot);
    },
};

static EXPOSED: Effect = Effect::marker("exposed", Repeat::Renews);

/// Attacks on the ship are one difficulty easier, until this crew member's next turn.
pub const EXPOSE: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms {
        hooks: |hooks| {
            hooks.before_attack.push(|fight, attack, check| {
                let easier = fight.effect(attack.target, &EXPOSED).is_some();
                check.at_difficulty(check.difficulty_dice().saturating_sub(easier.into()))
            });
        },
        ..PurchaseTerms::new(Symbols::Threat(3))
    },
    allowed: in_the_fight,
    apply: |fight, symbols, ()| {
        fight.start_effect(symbols.unit(), EXPOSED.lasting(fight.until_turn(symbols.actor.member, 1)))
    },
};
