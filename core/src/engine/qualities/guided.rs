//! Guided: a miss tries again at the end of the round.

use crate::engine::actions::spoof_missiles;
use crate::engine::combat::shot::Shot;
use crate::engine::maneuvers::evasive_maneuvers;
use crate::engine::prelude::*;
use crate::engine::specials::rolls::Roller;
use crate::engine::{Event, MemberRef};

#[derive(Clone, Copy)]
pub struct GuidedShot<'p> {
    firer: MemberRef<'p>,
    target: UnitRef<'p>,
    shot: &'p Shot<'p>,
}

pub const GUIDED: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms {
        open_to: |seat, _| require(seat.mans(Quality::Guided), Skip::NoQuality),
        ..PurchaseTerms::on_miss(Symbols::Advantage(3))
    },
    allowed: |_, symbols| symbols.rank(Quality::Guided).map(drop),
    apply: |fight, symbols, ()| {
        let (firer, target) = (symbols.actor.member, symbols.target);
        fight.guided_shots.extend(symbols.attack.map(|(shot, _)| GuidedShot { firer, target, shot }));
    },
};

impl<'p> Fight<'p> {
    /// In the order that they were fired, whatever has become of the firer.
    pub(in crate::engine) fn strike_with_guided_shots(&mut self) {
        let due = self.guided_shots.len();
        if due > 0 {
            (0..due).for_each(|index| self.strike_with(self.guided_shots[index]));
            self.guided_shots.drain(..due);
        }
    }

    #[inline(never)]
    fn strike_with(&mut self, GuidedShot { firer, target, shot }: GuidedShot<'p>) {
        if !self.is_a_target(target) {
            return;
        }
        let unit = self[firer].unit;
        self.dice.hand_to(self.state[firer].salt.of_guided_shot(shot.mount));
        let zone = self.zone_struck(unit, target, false);
        self.tell_of(unit, UnitEvent::GuidedShotReturns);
        self.tell(Event::Fires { unit: unit.id(), mount: shot.mount, target: target.id(), zone });
        let check = Check::skill(shot.weapon.rank(Quality::Guided), 0)
            + Check::difficulty(self.difficulty_by_size(None, target, 0))
            + self[target].spec.figures.attacks_on_it
            + evasive_maneuvers::DICE * self[target].has(Status::EVASIVE).into()
            + self.defense_dice(target, zone)
            + spoof_missiles::dice(self, shot.weapon, target);
        let roller = Roller { actor: self.actor(firer, Some(target)), skill: None, shot: Some(shot) };
        let roll = self.roll_by_special_rules(roller, check);
        let turn = &mut Turn::new(roller.actor, Spent::all());
        let symbols = &mut UnspentSymbols::new(turn, target, roll, Some((shot, zone)));
        self.credited_to(unit, Some(shot.mount), |fight| {
            if roll.passed() {
                let damage =
                    fight.damage_to(target, zone, &shot.damage, shot.damage.with(roll) + fight.hit_changes.damage);
                (symbols.hit, symbols.damage, symbols.damaged) =
                    (true, damage, fight.hit(unit, target, damage, shot.damage.ion));
            }
            // In Genesys it is a check like any other, so a miss can buy a third try.
            if fight.encounter().follows_genesys(Switch::Actions) && fight[unit].is_fighting() && !fight[firer].out {
                symbols.has_landed = true;
                fight.spend(turn, symbols);
            }
        });
    }
}
