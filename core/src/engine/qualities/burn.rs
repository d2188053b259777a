//! Burn: the target takes the weapon's base damage again as each round opens.

use crate::engine::prelude::*;

/// One for each gunner and mount.
static BURNING: Effect = Effect::marker("burning", Repeat::RenewsIfSame);

pub const BURN: PurchaseRule<u8> = PurchaseRule {
    terms: PurchaseTerms {
        needs: &[Need::Quality(Quality::Burn)],
        hooks: |hooks| hooks.round_opens.push(burn),
        ..PurchaseTerms::on_hit(Symbols::Advantage(2))
    },
    allowed: |_, symbols| symbols.rank(Quality::Burn),
    apply: |fight, symbols, rounds| {
        let Some((shot, _)) = symbols.attack else { return };
        let burning = BURNING.lasting(fight.for_rounds(rounds.into()));
        fight.start_effect(symbols.target, burning.on(Subject::Gunner(symbols.actor.member.id(), shot.mount)));
    },
};

fn burn(fight: &mut Fight<'_>) {
    for target in fight.unit_refs() {
        let mut index = 0;
        while let Some(active) = fight.effects(target).get(index).filter(|_| fight.is_a_target(target)) {
            if let (true, Subject::Gunner(gunner, mount)) = (active.is(&BURNING), active.subject) {
                let attacker = fight[gunner].unit;
                let damage = fight[attacker].ship().weapon(mount.into()).damage();
                fight.tell_of(target, UnitEvent::Burns);
                let dealt = damage.through(damage.base, fight[target].armor);
                fight.credited_to(attacker, Some(mount), |fight| {
                    fight.deal(attacker, target, dealt, damage.ion, Cause::Other)
                });
            }
            index += 1;
        }
    }
}
