//! What symbols buy for a squadron, and against one.

use super::{UNCOVERED, disband, end_if_broken, formations, separate};
use crate::engine::prelude::*;
use crate::rules::{Collision, Formation};

const fn of_leader(price: Symbols) -> PurchaseTerms {
    PurchaseTerms { needs: &[Need::Wingmen], open_to: the_pilot, ..PurchaseTerms::new(price) }
}

const fn of_attacker(price: Symbols) -> PurchaseTerms {
    PurchaseTerms { needs: &[Need::EnemySquadron], ..PurchaseTerms::on_target(price) }
}

fn own_wingmen<'p>(fight: &Fight<'p>, symbols: &UnspentSymbols<'p>) -> Result<UnitRef<'p>, Skip> {
    fight.wingmen_in_formation(symbols.unit())
}

fn enemy_wingmen<'p>(fight: &Fight<'p>, symbols: &UnspentSymbols<'p>) -> Result<UnitRef<'p>, Skip> {
    fight.wingmen_in_formation(symbols.target)
}

/// The ship's own formation is ordered again, as an incidental.
pub const NEW_FORMATION: PurchaseRule<Formation> = PurchaseRule {
    terms: of_leader(Symbols::Advantage(3)),
    allowed: |fight, symbols| formations::wanted(fight, symbols.unit(), None),
    apply: |fight, symbols, formation| _ = formations::order(fight, &symbols.actor, formation),
};

/// The wingmen attack the same target at once, as a minion group.
pub const WINGMEN_ATTACK: PurchaseRule<ChosenUnit> = PurchaseRule {
    terms: PurchaseTerms { on_target: true, ..of_leader(Symbols::Triumphs(1)) },
    allowed: |fight, symbols| {
        let wingmen = own_wingmen(fight, symbols)?;
        let (actor, distance) =
            (fight.actor(fight[wingmen].pilot(), None), fight.distance(symbols.unit(), symbols.target));
        fight.shot_at(&actor, symbols.target, distance, |_| true).map(|_| wingmen).ok_or(Skip::NoShot)
    },
    apply: |fight, symbols, wingmen| {
        fight.tell_of(wingmen, UnitEvent::AttacksWithLeader);
        fight.state[wingmen].position = fight[symbols.unit()].position;
        let mut turn = Turn::new(fight.actor(fight[wingmen].pilot(), Some(symbols.target)), Spent::all());
        let Some(shot) = fight.shot(&turn.actor, symbols.target, |_| true) else { return };
        let leaders_changes = fight.hit_changes;
        fight.special_attack(&mut turn, (symbols.target, shot), &AttackKind::PLAIN);
        fight.state.hit_changes = leaders_changes;
        end_if_broken(fight, symbols.unit());
    },
};

pub const SEPARATE_WINGMAN: PurchaseRule<ChosenUnit> = PurchaseRule {
    terms: of_attacker(Symbols::Advantage(3)),
    allowed: enemy_wingmen,
    apply: |fight, symbols, _| separate(fight, symbols.target),
};

pub const KILL_WINGMAN: PurchaseRule<ChosenUnit> = PurchaseRule {
    terms: of_attacker(Symbols::Triumphs(1)),
    allowed: |fight, symbols| require(symbols.attack.is_some(), Skip::NoShot).and(enemy_wingmen(fight, symbols)),
    apply: |fight, symbols, wingmen| {
        fight.deal(symbols.unit(), wingmen, fight[wingmen].hull_left() + 1, false, Cause::Other);
        end_if_broken(fight, symbols.target);
    },
};

pub const WINGMAN_STRAYS: PurchaseRule<ChosenUnit> = PurchaseRule {
    terms: of_leader(Symbols::Threat(1)),
    allowed: own_wingmen,
    apply: |fight, symbols, _| separate(fight, symbols.unit()),
};

pub const LOSE_COVER: PurchaseRule = PurchaseRule {
    terms: of_leader(Symbols::Threat(2)),
    allowed: |fight, symbols| {
        own_wingmen(fight, symbols).and(require(fight.effect(symbols.unit(), &UNCOVERED).is_none(), Skip::NoEffect))
    },
    apply: |fight, symbols, ()| fight.start_effect(symbols.unit(), UNCOVERED.lasting(Until::Removed)),
};

pub const FORMATION_BREAKS: PurchaseRule = PurchaseRule {
    terms: of_leader(Symbols::Threat(3)),
    allowed: |fight, symbols| require(fight.has_formation(symbols.unit()), Skip::NoEffect),
    apply: |fight, symbols, ()| formations::break_formation(fight, symbols.unit()),
};

/// Two have a minor collision. Each is lost unless its shields cancel the Critical Hit, and is then separated.
pub const WINGMEN_COLLIDE: PurchaseRule<ChosenUnit> = PurchaseRule {
    terms: of_leader(Symbols::Despair),
    allowed: |fight, symbols| {
        require(fight.wingman_count(symbols.unit()) >= 2, Skip::NoSquadron).and(own_wingmen(fight, symbols))
    },
    apply: |fight, symbols, wingmen| {
        for _ in 0..2 {
            let flying = fight[wingmen].flying;
            fight.collide(wingmen, None, Collision::Minor);
            if fight[wingmen].flying == flying {
                separate(fight, symbols.unit());
            }
        }
        end_if_broken(fight, symbols.unit());
    },
};

/// It takes two Despairs.
pub const SQUADRON_SCATTERS: PurchaseRule<ChosenUnit> = PurchaseRule {
    terms: of_leader(Symbols::Despair),
    allowed: |fight, symbols| {
        require(symbols.roll.despairs >= 2, Skip::TooFewSymbols).and(fight.wingmen(symbols.unit()))
    },
    apply: |fight, symbols, wingmen| {
        symbols.roll.despairs -= 1;
        disband(fight, symbols.unit(), wingmen);
    },
};
