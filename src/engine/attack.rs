//! Attacks, from the pool to the first hit, and guided shots that try again.

use std::mem::take;

use super::board::{MemberId, UnitId};
use super::condition::Symbols;
use super::critical::Blow;
use super::fight::{Fight, Setup};
use super::mark::{Effect, Ends};
use super::order::Order;
use super::plan::Shot;
use super::purse::Purse;
use super::rote::{Case, Rote};
use super::skip::{Outcome, Skip};
use super::turn::{Actor, Turn};
use super::unit::Status;
use super::{Board, Event};
use crate::dice::{Check, Dice, Roll};
use crate::policy::{Action, Step};
use crate::rules::{Quality, Shields, Weapon, Zone, ZoneChoice, attack_difficulty};

/// Added to the Critical Hit that each damaging hit causes a restarted wreck.
const RESTARTED_CRIT_BONUS: i32 = 30;

#[derive(Clone, Copy)]
pub struct GuidedShot<'p> {
    pub firer: MemberId,
    pub target: UnitId,
    pub shot: &'p Shot<'p>,
}

impl<'p, S: Setup> Fight<'p, S> {
    #[inline(always)]
    pub(super) fn fire_at_target(&mut self, turn: &mut Turn<'p>, order: &Order<Step>, action: Action) -> Outcome {
        let shot = match (action, order.weapon) {
            (Action::Attack, None) => turn.shot.ok_or(Skip::NoShot)?,
            _ => self.choose_shot(turn.actor, order.weapon, action)?,
        };
        self.pay_for_action(turn, order)?;
        self.attack(turn, shot, action);
        Ok(())
    }

    #[inline(never)]
    fn choose_shot(&self, actor: Actor<'p>, weapon: Option<u16>, action: Action) -> Result<&'p Shot<'p>, Skip> {
        if action.is_barrage() {
            self.may_fire_barrage(actor, action)?;
        }
        let suits = |shot: &Shot<'_>| match action {
            Action::Autofire => shot.weapon.has(Quality::AutoFire),
            Action::Attack => true,
            _ => shot.battery.is_some(),
        };
        self.shot(actor, |shot| weapon.is_none_or(|weapon| weapon == shot.weapon_index) && suits(shot))
            .ok_or(Skip::NoShot)
    }

    #[inline(always)]
    fn attack(&mut self, turn: &mut Turn<'p>, shot: &'p Shot<'p>, action: Action) {
        let actor @ Actor { unit, target, .. } = turn.actor;
        let weapon = shot.weapon;
        self.discharge(unit, shot);
        self[unit].attacks += 1;
        let has_advantage = self[unit].advantage_over == Some(target) && actor.role.shares_advantage;
        let zone = self.zone_struck(unit, target, has_advantage);
        self.tell(Event::Fires { unit, mount: shot.mount, target, zone });

        let mut check = shot.check + take(&mut turn.aim) + self.take_pending(unit) + self.shield_dice(target, zone);
        check += Check::difficulty((action == Action::Autofire).into());
        check += flying_dice(self[unit].status, self[target].status, has_advantage);
        if S::EXTRAS {
            check = self.with_table_rules(actor, weapon, check);
        }
        let mut roll = self.check(actor, shot.skill, check);
        if S::EXTRAS {
            if weapon.has(Quality::Superior) {
                self.tell(Event::Note(unit, "adds an advantage for a Superior weapon"));
                roll.advantages += 1;
            }
            if weapon.has(Quality::Inferior) {
                self.tell(Event::Note(unit, "adds a threat for an Inferior weapon"));
                roll.advantages -= 1;
            }
        }

        let mut symbols = Symbols { roll, hit: roll.passed(), ion: shot.ion, damage: 0 };
        if symbols.hit {
            symbols.damage = self.damage_of_shot(shot, roll, target, zone);
        }
        let mut purse = Purse::new(symbols, Some((shot, zone)), self[target].minion);
        purse.autofire = action == Action::Autofire;
        if symbols.hit {
            self[unit].hits += 1;
            if S::EXTRAS {
                self.land_with_table_rules(turn, &mut purse, shot, zone, action);
            } else {
                self.hit(actor, shot.ion, symbols.damage);
            }
        }
        if S::EXTRAS && self[target].status.contains(Status::MARKED) {
            self.brave_blanket_barrage(actor, &mut purse.symbols.roll);
        }
        let is_plain = !purse.autofire && purse.damaged == (purse.symbols.damage > 0);
        let Symbols { roll, hit, damage, .. } = purse.symbols;
        let case = if hit { Case::of_hit(damage) } else { Case::Miss };
        let rote = if is_plain && !S::LISTENS { self.begin_rote(actor, shot, roll, case) } else { Rote::Unfit };
        if !self.finish_rote(rote, actor, shot, zone, damage) {
            self.spend_in_turn(turn, &mut purse);
        }
    }

    #[inline(always)]
    fn damage_of_shot(&self, shot: &Shot<'_>, roll: Roll, target: UnitId, zone: Zone) -> i32 {
        if S::EXTRAS {
            return self.damage_of(shot.weapon, shot.damage + i32::from(roll.successes), target, zone);
        }
        shot.damage_to(&self[target], roll)
    }

    #[inline(always)]
    pub(super) fn discharge(&mut self, unit: UnitId, shot: &Shot<'_>) {
        let Board { units, guns, round, .. } = &mut self.board;
        units[unit.index()].fire(shot, guns, *round, if S::EXTRAS { shot.weapon.rank(Quality::Prepare) } else { 0 });
    }

    #[inline(always)]
    pub(super) fn zone_struck(&mut self, attacker: UnitId, target: UnitId, has_advantage: bool) -> Zone {
        let target = &self.board[target];
        match self.board.encounter().switches.zone_choice {
            _ if has_advantage => target.defense.lowest(target.design.zones),
            _ if !target.status.contains(Status::ZONE_VARIES) => target.usual_zone,
            _ if target.is_large() => self.board[attacker].approach,
            ZoneChoice::Random => Zone::FORE_AND_AFT[self.dice.pick(2) as usize],
            _ => self.board[attacker].approach.on_small_ship(),
        }
    }

    #[inline(always)]
    fn shield_dice(&self, target: UnitId, zone: Zone) -> Check {
        if S::EXTRAS && self.switches().shields == Shields::Armor {
            return Check::NONE;
        }
        Check::setback(self[target].defense[zone])
    }

    /// What `raw` damage, successes included, does to the target.
    #[inline(always)]
    pub(super) fn damage_of(&self, weapon: &Weapon, raw: i32, target: UnitId, zone: Zone) -> i32 {
        let damage = weapon.damage_through(raw, self[target].armor);
        if S::EXTRAS && self.switches().shields != Shields::Setback {
            return (damage - self.switches().shield_soak * i32::from(self[target].defense[zone])).max(0);
        }
        damage
    }

    /// What house rules, crewmates and the target's own doings make of an attack's check.
    fn with_table_rules(&mut self, actor: Actor<'p>, weapon: &Weapon, mut check: Check) -> Check {
        let Actor { unit, target, .. } = actor;
        let mut difficulty = i32::from(check.difficulty_dice());
        if let Some(rule) = self.switches().speed_difficulty {
            difficulty += i32::from(self[target].speed) - i32::from(self[unit].speed);
            difficulty = difficulty.min(rule.max.into()).max(rule.min.into());
        }
        if self[target].status.contains(Status::MARKED) {
            difficulty -= i32::from(self.has_mark(target, Effect::Exposed));
            check += self.spoofing(weapon, target);
            if let Some(blanket) = self.blanket_barrage_against(actor) {
                check += Check::upgrade_difficulty(blanket.upgrades);
            }
        }
        if self[unit].status.contains(Status::MARKED) {
            check += self.help_with_attack(actor);
        }
        check.at_difficulty(difficulty.max(0) as u8) + self.react_to_attack(actor)
    }

    /// The first hit, with all that can be bought or ordered to change it.
    fn land_with_table_rules(
        &mut self,
        turn: &Turn<'p>,
        purse: &mut Purse<'p>,
        shot: &'p Shot<'p>,
        zone: Zone,
        action: Action,
    ) {
        let (actor, weapon) = (turn.actor, shot.weapon);
        if action == Action::ConcentratedBarrage {
            self.concentrate_barrage(actor, purse, shot, zone);
        }
        let wingmen = self[actor.target].flying - 1;
        let bonus = self.call_shot(actor, purse);
        purse.damaged = !purse.called && self.hit(actor, shot.ion, purse.symbols.damage + bonus);
        if weapon.has(Quality::Tractor) && self[actor.target].is_fighting() {
            self.mark(
                actor.target,
                Effect::Held { by: actor.unit, difficulty: weapon.rank(Quality::Tractor) },
                Ends::NEVER,
            );
        }
        if action == Action::OverwhelmingBarrage {
            self.spread_barrage(actor, purse, weapon, wingmen);
        }
    }

    /// Lands one hit on the actor's target. True if any damage got through.
    #[inline(always)]
    pub(super) fn hit(&mut self, actor: Actor<'p>, ion: bool, damage: i32) -> bool {
        if S::EXTRAS {
            return self.hit_with_table_rules(actor, ion, damage);
        }
        self.deal(actor.unit, actor.target, damage, ion);
        damage > 0
    }

    #[inline(never)]
    fn hit_with_table_rules(&mut self, actor: Actor<'p>, ion: bool, damage: i32) -> bool {
        let Actor { unit, target, .. } = actor;
        let mut blow = Symbols { hit: true, ion, damage, ..Symbols::NONE };
        if damage > 0 && self[target].design.reacts_to_hits {
            self.react_to_hit(actor, &mut blow);
        }
        self.deal(unit, target, blow.damage, blow.ion);
        if self[unit].status.contains(Status::MARKED)
            && self.has_mark(unit, Effect::Raking)
            && self[target].is_fighting()
        {
            self.deal(unit, target, 1, true);
        }
        if blow.damage > 0 && self[target].status.contains(Status::RESTARTED) && self[target].is_fighting() {
            self.critical_hit(target, Blow { bonus: RESTARTED_CRIT_BONUS, ..Blow::UNAIMED });
        }
        blow.damage > 0
    }

    #[inline(never)]
    pub(super) fn strike_with_guided_shots(&mut self) {
        for index in 0..self.guided_shots.len() {
            let GuidedShot { firer, target, shot } = self.guided_shots[index];
            if self[target].is_fighting() {
                self.dice.hand_to(self.board[firer].salt.of_guided_shot(shot.mount));
                self.strike_with_guided_shot(self.actor(firer, target), shot);
            }
        }
        self.guided_shots.clear();
    }

    fn strike_with_guided_shot(&mut self, actor: Actor<'p>, shot: &Shot<'_>) {
        let Actor { unit, target, .. } = actor;
        let weapon = shot.weapon;
        let zone = self.zone_struck(unit, target, false);
        self.tell(Event::Note(unit, "has a guided shot coming round again"));
        self.tell(Event::Fires { unit, mount: shot.mount, target, zone });
        let design = self[target].design;
        let check = Check::skill(weapon.rank(Quality::Guided), 0)
            + Check::difficulty(attack_difficulty(0, design.profile))
            + Check::upgrade_difficulty(self[target].status.contains(Status::EVASIVE).into())
            + design.adversary
            + self.shield_dice(target, zone)
            + self.spoofing(weapon, target);
        let roll: Roll = self.roll(None, check);
        if roll.passed() {
            self.hit(
                actor,
                shot.ion,
                self.damage_of(weapon, weapon.base_damage() + i32::from(roll.successes), target, zone),
            );
        }
    }
}

/// What both ships' flying adds to an attack.
#[inline(always)]
fn flying_dice(attacker: Status, target: Status, has_advantage: bool) -> Check {
    if !(attacker | target).intersects(Status::EVASIVE | Status::ON_TARGET | Status::TAILSPIN) {
        return Check::NONE;
    }
    let ships = |status| u8::from(attacker.contains(status)) + u8::from(target.contains(status));
    Check::upgrade(ships(Status::ON_TARGET))
        + Check::upgrade_difficulty(if has_advantage { 0 } else { ships(Status::EVASIVE) })
        + Check::setback(2 * u8::from(attacker.contains(Status::TAILSPIN)))
}

impl Board<'_> {
    /// The dice that wait for the unit's, or its side's, next attack or Gain the Advantage.
    #[inline(always)]
    pub(super) fn take_pending(&mut self, unit: UnitId) -> Check {
        let side = self[unit].side;
        take(&mut self[unit].pending) + take(&mut self[side].pending)
    }
}
