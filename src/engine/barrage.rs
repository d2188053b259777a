//! The three barrages that a battery may fire.

use super::Event;
use super::board::MemberId;
use super::fight::{Fight, Setup};
use super::mark::{Effect, Ends, Moment};
use super::order::Order;
use super::plan::Shot;
use super::purse::Purse;
use super::skip::{Outcome, Skip, require};
use super::turn::{Actor, Turn};
use crate::dice::Roll;
use crate::policy::{Action, Step};
use crate::rules::{Quality, Range, Weapon, Zone};

const MAX_SPEED: u8 = 3;
const BLANKET_DIFFICULTY: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blanket {
    pub gunner: MemberId,
    pub mount: u16,
    pub upgrades: u8,
}

impl<'p, S: Setup> Fight<'p, S> {
    pub(super) fn may_fire_barrage(&self, actor: Actor<'p>, barrage: Action) -> Outcome {
        require(self[actor.unit].speed <= MAX_SPEED, Skip::TooFast)?;
        require(barrage != Action::ConcentratedBarrage || self[actor.target].is_large(), Skip::WrongTarget)
    }

    /// One advantage adds the number of guns to the damage.
    pub(super) fn concentrate_barrage(&mut self, actor: Actor<'p>, purse: &mut Purse<'p>, shot: &Shot<'_>, zone: Zone) {
        let roll = &mut purse.symbols.roll;
        if roll.advantages >= 1 {
            roll.advantages -= 1;
            let raw = shot.weapon.base_damage() + i32::from(roll.successes) + i32::from(shot.battery.unwrap_or(1));
            purse.symbols.damage = self.damage_of(shot.weapon, raw, actor.target, zone);
            self.tell(Event::Note(actor.unit, "spends an advantage to add its guns to the damage"));
        }
    }

    /// Each advantage hits one more ship near the target, and no smaller than it. The target's own group had
    /// `wingmen` besides the ship that was hit.
    pub(super) fn spread_barrage(&mut self, actor: Actor<'p>, purse: &mut Purse<'p>, weapon: &Weapon, wingmen: u16) {
        let roll = &mut purse.symbols.roll;
        let raw = weapon.base_damage() + i32::from(roll.successes);
        for other in self.unit_ids() {
            let (unit, target) = (&self[other], &self[actor.target]);
            let is_caught = unit.side == target.side
                && unit.silhouette() >= target.silhouette()
                && self.distance(other, actor.target) <= Range::Short.distance();
            let ships = if other == actor.target { wingmen } else { unit.flying };
            for _ in 0..if is_caught { ships } else { 0 } {
                if roll.advantages >= 1 && self[other].is_fighting() {
                    roll.advantages -= 1;
                    self.tell(Event::Note(other, "is caught in the barrage, for an advantage"));
                    let zone = self.zone_struck(actor.unit, other, false);
                    self.hit(actor.at(other), weapon.has(Quality::Ion), self.damage_of(weapon, raw, other, zone));
                }
            }
        }
    }

    /// It is aimed at nobody, so it needs a battery that is ready, whatever its range and arcs.
    pub(super) fn blanket_barrage(&mut self, turn: &mut Turn<'p>, order: &Order<Step>) -> Outcome {
        let actor @ Actor { unit, member, .. } = turn.actor;
        self.may_fire_barrage(actor, Action::BlanketBarrage)?;
        let is_ready = |shot: &&Shot<'_>| {
            shot.battery.is_some()
                && !shot.weapon.only_holds()
                && order.weapon.is_none_or(|weapon| weapon == shot.weapon_index)
                && self[self[unit].gun(shot.mount)].is_usable(self.round)
        };
        let shot = actor.role.shots[usize::from(self[actor.target].entry)].iter().find(is_ready).ok_or(Skip::NoShot)?;
        let by_another = |effect| matches!(effect, Effect::Blanket(blanket) if blanket.gunner != member);
        require(!self.effects(unit).any(by_another), Skip::NoEffect)?;
        self.pay_for_action(turn, order)?;
        self.discharge(unit, shot);
        let roll = self.check_against(actor, shot.weapon.skill, BLANKET_DIFFICULTY);
        if roll.passed() {
            let blanket = Blanket { gunner: member, mount: shot.mount, upgrades: 1 + (roll.advantage() / 2) as u8 };
            self.mark(unit, Effect::Blanket(blanket), Ends { round: self.round + 1, moment: Moment::TurnEnds(member) });
        }
        Ok(())
    }

    /// The barrage that the actor's attack must fly through.
    pub(super) fn blanket_barrage_against(&self, actor: Actor<'p>) -> Option<Blanket> {
        self.effects(actor.target).find_map(|effect| match effect {
            Effect::Blanket(blanket) if !self[actor.unit].is_large() => Some(blanket),
            _ => None,
        })
    }

    /// A Despair is a hit on the attacker at the barrage's base damage; failing that, two threat are one at half.
    pub(super) fn brave_blanket_barrage(&mut self, actor: Actor<'p>, roll: &mut Roll) {
        let Some(blanket) = self.blanket_barrage_against(actor) else { return };
        let weapon = self[actor.target].ship().weapon(blanket.mount.into());
        let raw = if roll.despairs > 0 {
            roll.despairs -= 1;
            weapon.base_damage()
        } else if roll.threat() >= 2 {
            roll.advantages += 2;
            (weapon.base_damage() + 1) / 2
        } else {
            return;
        };
        self.tell(Event::Note(actor.unit, "flies into the blanket barrage"));
        let zone = self.zone_struck(actor.target, actor.unit, false);
        self.hit(
            self.actor(blanket.gunner, actor.unit),
            weapon.has(Quality::Ion),
            self.damage_of(weapon, raw, actor.unit, zone),
        );
    }
}
