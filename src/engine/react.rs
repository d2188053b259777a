//! The `react` list: what a crew does when its ship is attacked, or about to be hit.

use super::board::MemberId;
use super::condition::Symbols;
use super::fight::{Fight, Setup};
use super::skip::{Outcome, Skip, require};
use super::turn::{Actor, Cost};
use super::unit::Status;
use crate::dice::Check;
use crate::policy::React;
use crate::rules::Skill;

const BARREL_ROLL: Cost = Cost { system_strain: 3, crew_strain: 0 };

impl<'p, S: Setup> Fight<'p, S> {
    /// One of the target's crew, facing the attacker, unless they are out.
    fn defender(&self, attacker: Actor<'p>, member: MemberId) -> Option<Actor<'p>> {
        (!self[member].out).then(|| self.actor(member, attacker.unit))
    }

    /// What the target's crew add to the attack's check.
    pub(super) fn react_to_attack(&mut self, attacker: Actor<'p>) -> Check {
        let (design, side) = (self[attacker.target].design, self[attacker.target].side);
        let mut upgraded = false;
        for member in self[attacker.target].members() {
            // Destiny is the only such reaction, so once it is used or gone, only a listener reads on.
            if !design.reacts_to_attacks || (!S::LISTENS && (upgraded || self[side].destiny == 0)) {
                break;
            }
            let Some(defender) = self.defender(attacker, member) else { continue };
            for order in Self::orders(&defender.role.when_attacked) {
                let outcome = self.read(defender, order, Symbols::NONE, |fight| {
                    require(!upgraded, Skip::UsedUp)?;
                    fight.flip_destiny(side)
                });
                upgraded |= outcome.is_ok();
            }
        }
        Check::upgrade_difficulty(upgraded.into())
    }

    /// Lets the target's crew change a hit before it lands. Each kind of reaction serves once a hit.
    pub(super) fn react_to_hit(&mut self, attacker: Actor<'p>, hit: &mut Symbols) {
        let mut used = 0_u8;
        for member in self[attacker.target].members() {
            let Some(defender) = self.defender(attacker, member) else { continue };
            for order in Self::orders(&defender.role.when_hit) {
                let kind = 1 << order.verb as u8;
                let outcome = self.read(defender, order, *hit, |fight| {
                    require(hit.damage > 0, Skip::NoEffect)?;
                    require(used & kind == 0, Skip::UsedUp)?;
                    fight.react(defender, order.verb, hit)
                });
                if outcome.is_ok() {
                    used |= kind;
                }
            }
        }
    }

    fn react(&mut self, defender: Actor<'p>, reaction: React, hit: &mut Symbols) -> Outcome {
        let unit = &self[defender.unit];
        let standing = if unit.minion { unit.flying } else { defender.role.crew.count };
        let piloting = i32::from(defender.role.character().ranks(Skill::Piloting, standing));
        let (stopped, cost) = match reaction {
            React::SnapRoll => {
                let rule = self.switches().snap_roll.ok_or(Skip::Lacking)?;
                require(unit.speed >= rule.min_speed, Skip::TooSlow)?;
                let cost = Cost { system_strain: rule.system_strain, crew_strain: rule.crew_strain };
                (i32::from(unit.handling()) + piloting, cost)
            }
            React::BarrelRoll => (piloting, BARREL_ROLL),
            React::Brace => {
                require(unit.status.contains(Status::BRACED) && !hit.ion, Skip::NoEffect)?;
                let strain = hit.damage.min(unit.silhouette().into()).min(unit.strain_left().max(1));
                (strain, Cost { system_strain: strain, crew_strain: 0 })
            }
            React::HoldTogether => {
                require(!hit.ion, Skip::NoEffect)?;
                self.can_pay(defender, Cost { system_strain: hit.damage, crew_strain: 0 })?;
                let side = unit.side;
                self.flip_destiny(side)?;
                hit.ion = true;
                return Ok(());
            }
            React::Destiny => return Err(Skip::NoEffect),
        };
        require(stopped > 0, Skip::NoEffect)?;
        self.pay(defender, cost)?;
        hit.damage = (hit.damage - stopped).max(0);
        Ok(())
    }
}
