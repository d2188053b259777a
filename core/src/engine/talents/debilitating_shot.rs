//! Debilitating Shot.

use crate::engine::prelude::*;

static DEBILITATED: Effect =
    Effect::new("debilitated", Repeat::Renews, |it, _| it.engine_damage = it.engine_damage.saturating_add(1));

pub const DEBILITATING_SHOT: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms {
        needs: &[Need::Talent(Talent::DebilitatingShot)],
        ..PurchaseTerms::on_hit(Symbols::Advantage(2))
    },
    allowed: |_, _| Ok(()),
    apply: |fight, symbols, ()| fight.start_effect(symbols.target, DEBILITATED.lasting(fight.for_rounds(1))),
};
