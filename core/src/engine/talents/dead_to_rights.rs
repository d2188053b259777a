//! Dead to Rights: a Destiny point adds to the first hit, before armor.

use crate::engine::prelude::*;
use crate::rules::Characteristic;

pub const DEAD_TO_RIGHTS: PurchaseRule<i32> = PurchaseRule {
    terms: PurchaseTerms {
        needs: &[Need::Talent(Talent::DeadToRights), Need::Destiny],
        changes_the_hit: true,
        ..PurchaseTerms::on_hit(Symbols::None)
    },
    allowed: |fight, symbols| {
        let gunner = symbols.actor.role.character();
        let agility = gunner.characteristic(Characteristic::Agility);
        let added = if symbols.actor.role.talent(Talent::DeadToRights) >= 2 { agility } else { agility.div_ceil(2) };
        let bonus = fight.damage_plus(symbols, added.into()) - fight.damage_plus(symbols, 0);
        require(bonus > 0, Skip::NoEffect)?;
        fight.has_destiny_point(symbols.unit()).map(|()| bonus)
    },
    apply: |fight, symbols, bonus| {
        fight.state.spend_destiny_point(symbols.unit());
        symbols.first_hit = FirstHit::Lands { bonus };
    },
};
