//! Ensnare, Concussive and Disorient. Each lasts for as many of the target pilot's turns as its rank.

use crate::engine::prelude::*;

static ENSNARED: Effect = Effect::new("ensnared", Repeat::Renews, |it, _| it.status |= Status::NO_MANEUVERS);
static STAGGERED: Effect = Effect::new("staggered", Repeat::Renews, |it, _| it.status |= Status::NO_ACTIONS);
static DISORIENTED: Effect = Effect::new("disoriented", Repeat::Renews, |it, _| it.checks += Check::setback(1));

const ACTIVATION: PurchaseTerms = PurchaseTerms::on_hit(Symbols::Advantage(2));

pub const ENSNARE: PurchaseRule<u8> = PurchaseRule {
    terms: PurchaseTerms { needs: &[Need::Quality(Quality::Ensnare)], ..ACTIVATION },
    allowed: |_, symbols| symbols.rank(Quality::Ensnare),
    apply: |fight, symbols, rank| hamper(fight, symbols.target, &ENSNARED, rank),
};

pub const CONCUSSIVE: PurchaseRule<u8> = PurchaseRule {
    terms: PurchaseTerms { needs: &[Need::Quality(Quality::Concussive)], ..ACTIVATION },
    allowed: |_, symbols| symbols.rank(Quality::Concussive),
    apply: |fight, symbols, rank| hamper(fight, symbols.target, &STAGGERED, rank),
};

pub const DISORIENT: PurchaseRule<u8> = PurchaseRule {
    terms: PurchaseTerms { needs: &[Need::Quality(Quality::Disorient)], ..ACTIVATION },
    allowed: |_, symbols| symbols.rank(Quality::Disorient),
    apply: |fight, symbols, rank| hamper(fight, symbols.target, &DISORIENTED, rank),
};

fn hamper<'p>(fight: &mut Fight<'p>, target: UnitRef<'p>, effect: &'static Effect, turns: u8) {
    fight.start_effect(target, effect.lasting(fight.for_turns(target, turns)));
}
