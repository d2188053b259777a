//! Maneuvers.

use super::Board;
use super::board::{GunId, UnitId};
use super::fight::{Fight, Setup};
use super::mark::{Effect, Ends};
use super::order::Order;
use super::skip::{Outcome, Skip, require};
use super::turn::{Actor, Cost, Turn};
use super::unit::{Fate, Status};
use crate::dice::Check;
use crate::policy::{Angle, Maneuver, Step};
use crate::rules::{MAX_DEFENSE, Range, Talent, Zone, ZoneChoice, distance_flown};

/// The least speed for Evasive Maneuvers and Stay on Target.
const COMBAT_SPEED: u8 = 3;

impl<'p, S: Setup> Fight<'p, S> {
    #[inline(always)]
    pub(super) fn maneuver(&mut self, turn: &mut Turn<'p>, order: &Order<Step>, maneuver: Maneuver) -> Outcome {
        let actor @ Actor { unit, target, .. } = turn.actor;
        let pilot_only = maneuver.is_pilot_only();
        self.may_maneuver(turn, pilot_only)?;
        require(order.prefix.is_some() || turn.has_free_maneuver(), Skip::NoManeuverLeft)?;
        let (speed, max_speed) = (self[unit].speed, self[unit].max_speed);
        let pay =
            |fight: &mut Self, turn: &mut Turn<'p>, cost| fight.pay_for_maneuver(turn, order.prefix, pilot_only, cost);
        match maneuver {
            Maneuver::Accelerate => {
                require(speed < max_speed, Skip::AtTopSpeed)?;
                pay(self, turn, Cost::FREE)?;
                self[unit].speed += 1;
            }
            Maneuver::Decelerate => {
                require(speed > 0, Skip::TooSlow)?;
                pay(self, turn, Cost::FREE)?;
                self[unit].speed -= 1;
            }
            Maneuver::PunchIt => {
                require(speed < max_speed, Skip::AtTopSpeed)?;
                pay(self, turn, Cost { system_strain: (max_speed - speed).into(), crew_strain: 0 })?;
                self[unit].speed = max_speed;
            }
            Maneuver::CloseIn => {
                require(speed > 0, Skip::TooSlow)?;
                require(!turn.cannot_fly, Skip::CannotManeuver)?;
                require(self[target].is_fighting(), Skip::TargetGone)?;
                require(self.distance(unit, target) > 0, Skip::NoEffect)?;
                pay(self, turn, Cost::FREE)?;
                self.close_in(unit, target);
                self.line_up_shot(turn);
            }
            Maneuver::Withdraw => {
                require(speed > 0, Skip::TooSlow)?;
                require(!turn.cannot_fly, Skip::CannotManeuver)?;
                pay(self, turn, Cost::FREE)?;
                self.withdraw(unit);
                self.line_up_shot(turn);
            }
            Maneuver::Flank(zone) => {
                require(speed > 0, Skip::TooSlow)?;
                require(self.distance(unit, target) == 0, Skip::TargetTooFar)?;
                require(self[unit].approach != zone, Skip::NoEffect)?;
                pay(self, turn, Cost::FREE)?;
                self[unit].approach = zone;
                self.reform(unit);
            }
            Maneuver::ComeAbout(zone) => {
                let zone = zone.unwrap_or_else(|| self.broadside(actor));
                require(speed > 0, Skip::TooSlow)?;
                require(self[target].is_fighting(), Skip::TargetGone)?;
                require(self[target].approach != zone, Skip::NoEffect)?;
                pay(self, turn, Cost::FREE)?;
                self[target].approach = zone;
                self.reform(target);
                self.line_up_shot(turn);
            }
            Maneuver::Evasive | Maneuver::StayOnTarget => {
                require(speed >= COMBAT_SPEED, Skip::TooSlow)?;
                pay(self, turn, Cost::FREE)?;
                self[unit].through_next_turn(if maneuver == Maneuver::Evasive {
                    Status::EVASIVE
                } else {
                    Status::ON_TARGET
                });
            }
            Maneuver::AngleShields(angle) => {
                let (from, to) = self.shield_move(actor, angle).ok_or(Skip::NoShields)?;
                pay(self, turn, Cost::FREE)?;
                self[unit].points[from] -= 1;
                self[unit].points[to] += 1;
                self[unit].refresh_defense();
            }
            Maneuver::Aim => {
                pay(self, turn, Cost::FREE)?;
                turn.aim += Check::boost(1);
            }
            Maneuver::TrueAim => {
                require(!turn.used_true_aim, Skip::UsedUp)?;
                pay(self, turn, Cost::FREE)?;
                turn.used_true_aim = true;
                turn.aim += Check::boost(1) + Check::upgrade(actor.role.character().talent(Talent::TrueAim));
            }
            Maneuver::Prepare => {
                let gun = self.unprepared_gun(actor, order.weapon).ok_or(Skip::NoEffect)?;
                pay(self, turn, Cost::FREE)?;
                self[gun].prepare();
                self.line_up_shot(turn);
            }
            Maneuver::Assist => {
                require(!self.has_mark(unit, Effect::Assisted { by: actor.member }), Skip::NoEffect)?;
                pay(self, turn, Cost::FREE)?;
                self.mark(unit, Effect::Assisted { by: actor.member }, Ends::NEVER);
            }
            Maneuver::Brace => {
                require(!self[unit].status.contains(Status::BRACED), Skip::NoEffect)?;
                pay(self, turn, Cost::FREE)?;
                self.mark(unit, Effect::Braced, self.until_turn(actor.member, 1));
            }
            Maneuver::KoiogranTurn => {
                let pursuer = self.pursuer(actor).ok_or(Skip::NoEffect)?;
                pay(self, turn, Cost::FREE)?;
                self.drop_advantage(pursuer);
                self.line_up_shot(turn);
            }
            Maneuver::FullThrottle => {
                self.full_throttle(actor, &mut |fight| pay(fight, turn, Cost { system_strain: 0, crew_strain: 1 }))?;
            }
        }
        Ok(())
    }

    fn withdraw(&mut self, id: UnitId) {
        let unit = &mut self[id];
        unit.position += unit.side.homeward() * distance_flown(unit.speed) as i32;
        let (enemy, position) = (unit.side.enemy(), unit.position);
        match self.formations[enemy].distance_from(position) {
            Some(distance) if distance > Range::Extreme.distance() => self.meet_fate(id, Fate::Escaped),
            _ => self.reform(id),
        }
    }
}

impl<'p> Board<'p> {
    #[inline(always)]
    pub(super) fn close_in(&mut self, unit: UnitId, target: UnitId) {
        let (gap, flown) = (self[target].position - self[unit].position, distance_flown(self[unit].speed) as i32);
        self[unit].position += gap.min(flown).max(-flown);
        self.reform(unit);
    }

    /// The zones that angling takes a point from and gives it to.
    fn shield_move(&self, actor: Actor<'p>, angle: Angle) -> Option<(Zone, Zone)> {
        let unit = &self[actor.unit];
        let mut points = unit.points;
        let to = match angle {
            Angle::To(zone) => Some(zone),
            Angle::Even => None,
            Angle::Auto => self.zone_threatened(actor.unit, actor.target),
        };
        let Some(to) = to else {
            let (highest, lowest) = (points.highest(), points.lowest(unit.design.zones));
            return (points[highest] >= points[lowest] + 2).then_some((highest, lowest));
        };
        let has_room = std::mem::take(&mut points[to]) < MAX_DEFENSE;
        (has_room && !points.is_zero()).then_some((points.highest(), to))
    }

    /// The zone of `unit` that `attacker` would strike, unless that is its lowest or a random one.
    pub(super) fn zone_threatened(&self, unit: UnitId, attacker: UnitId) -> Option<Zone> {
        let (defender, attacker) = (&self[unit], &self[attacker]);
        match self.encounter().switches.zone_choice {
            _ if attacker.advantage_over == Some(unit) => None,
            _ if defender.is_large() => Some(attacker.approach),
            ZoneChoice::Defender => Some(defender.defense.highest()),
            ZoneChoice::Approach => Some(attacker.approach.on_small_ship()),
            ZoneChoice::Attacker | ZoneChoice::Random => None,
        }
    }

    /// The arc with the most guns that reach the target and are ready; the present one on a tie.
    fn broadside(&self, actor: Actor<'p>) -> Zone {
        let unit = &self[actor.unit];
        let distance = self.distance(actor.unit, actor.target);
        let guns = |zone| -> u32 {
            let bears = |&mount: &u16| {
                let weapon = unit.ship().weapon(mount.into());
                weapon.arcs.covers(zone)
                    && distance <= weapon.range.distance()
                    && self[unit.gun(mount)].is_usable(self.round)
            };
            let size = |mount: u16| u32::from(unit.ship().mounts[usize::from(mount)].battery.unwrap_or(1));
            unit.mounts().filter(bears).map(size).sum()
        };
        Zone::ALL
            .into_iter()
            .fold(self[actor.target].approach, |best, zone| if guns(zone) > guns(best) { zone } else { best })
    }

    fn unprepared_gun(&self, actor: Actor<'p>, weapon: Option<u16>) -> Option<GunId> {
        let shots = actor.role.shots[usize::from(self[actor.target].entry)].iter();
        let named = shots.filter(|shot| weapon.is_none_or(|weapon| weapon == shot.weapon_index));
        named.map(|shot| self[actor.unit].gun(shot.mount)).find(|&gun| self[gun].needs_preparing())
    }
}
