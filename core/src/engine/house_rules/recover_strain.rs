//! `recover_strain`: advantage removes crew strain.

use crate::engine::prelude::*;

pub const RECOVER: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms {
        needs: &[Need::HouseRule(Switch::RecoverStrain)],
        repeats: true,
        ..PurchaseTerms::new(Symbols::AdvantageBy(|switches| switches[Switch::RecoverStrain].numbers[0] as i16))
    },
    allowed: |fight, symbols| require(fight[symbols.actor.member].strain > 0, Skip::NothingToMend),
    apply: |fight, symbols, ()| {
        let [_, recovered, ..] = fight.setup.switches()[Switch::RecoverStrain].numbers;
        fight.suffer_crew_strain(symbols.actor.member, -recovered);
    },
};
