//! Spending advantage and Triumphs.

use super::attack::GuidedShot;
use super::critical::Blow;
use super::fight::{Fight, Setup};
use super::mark::{Effect, Ends};
use super::plan::Shot;
use super::purse::{FreeManeuver, Goods, Purse, Staple, Strike, repeats};
use super::skip::{Outcome, Skip, require};
use super::threat::has_bad;
use super::turn::Actor;
use super::unit::Status;
use crate::policy::Spend;
use crate::rules::{Characteristic, CriticalHit, Quality, Talent, Zone};

impl<'p, S: Setup> Fight<'p, S> {
    /// Reads the `spend` list, then the `threat` list.
    #[inline(never)]
    pub(super) fn spend(&mut self, actor: &Actor<'p>, purse: &mut Purse<'p>) {
        if purse.has_good() {
            self.spend_advantage(actor, purse);
        } else {
            self.pass_over(actor, Self::orders(&actor.role.spend));
        }
        if has_bad(purse.symbols.roll) {
            self.spend_threat(actor, &mut purse.symbols);
        } else {
            self.pass_over(actor, Self::orders(&actor.role.threat));
        }
    }

    #[inline(always)]
    fn spend_advantage(&mut self, actor: &Actor<'p>, purse: &mut Purse<'p>) {
        let mut orders = Self::orders(&actor.role.spend).iter();
        while let Some(order) = purse.facts().next_allowed(&mut orders) {
            let mut again = false;
            loop {
                let outcome = match self.consider(actor, order, &purse.symbols) {
                    Ok(()) => self.buy(actor, purse, order.verb),
                    skipped => skipped,
                };
                if self.conclude(actor, order, again, outcome).is_err() {
                    break;
                }
                if !purse.has_good() {
                    return self.pass_over(actor, orders.as_slice());
                }
                again = repeats(order.verb);
                if !again {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn buy(&mut self, actor: &Actor<'p>, purse: &mut Purse<'p>, spend: Spend) -> Outcome {
        let Some(staple) = Staple::of(spend) else { return self.buy_rarely(actor, purse, spend) };
        let Actor { unit, target, .. } = *actor;
        staple.goods().are_on_sale(self[target].is_fighting(), self.has_ally(*actor))?;
        purse.pay_for(staple)?;
        match staple.goods() {
            Goods::Strike(strike) => {
                let (shot, zone) = purse.attack.ok_or(Skip::NeedsAHit)?;
                purse.damaged |= self.strike(*actor, strike, shot, zone, purse.symbols.damage);
            }
            Goods::ForSelf(die) => self[unit].pending.pend(die),
            Goods::ForTarget(die) => self[target].pending.pend(die),
            Goods::ForSide(die) => {
                let side = self[unit].side;
                self[side].pending.pend(die);
            }
        }
        Ok(())
    }

    /// Someone else on the side has a turn, aboard a ship in the fight.
    #[inline(always)]
    fn has_ally(&self, actor: Actor<'p>) -> bool {
        let unit = &self[actor.unit];
        let is_counted = || unit.is_fighting() && !self[actor.member].out;
        self[unit.side].crew > 1 || (self[unit.side].crew == 1 && !is_counted())
    }

    /// True if damage got through.
    #[inline(always)]
    pub(super) fn strike(
        &mut self,
        actor: Actor<'p>,
        strike: Strike,
        shot: &'p Shot<'p>,
        zone: Zone,
        damage: i32,
    ) -> bool {
        match strike {
            Strike::ExtraHit => return self.hit(actor, shot.ion, damage),
            Strike::Crit => self.crit(actor, shot, zone, 0),
            Strike::Guided => self.guided_shots.push(GuidedShot { firer: actor.member, target: actor.target, shot }),
        }
        false
    }

    #[inline(always)]
    fn crit(&mut self, actor: Actor<'p>, shot: &Shot<'_>, zone: Zone, further_payments: i32) {
        let bonus = (i32::from(shot.weapon.rank(Quality::Vicious)) + further_payments) * CriticalHit::STEP;
        self.critical_hit(actor.target, Blow { bonus, zone: Some(zone), component: actor.role.crew.policy.component });
    }

    #[inline(never)]
    fn buy_rarely(&mut self, actor: &Actor<'p>, purse: &mut Purse<'p>, spend: Spend) -> Outcome {
        let actor @ Actor { target, member, .. } = *actor;
        let target_is_there = require(self[target].is_fighting(), Skip::TargetGone);
        let hit = target_is_there.and(require(purse.symbols.hit, Skip::NeedsAHit));
        match spend {
            Spend::BigCrit => {
                target_is_there?;
                let (shot, zone) = purse.attack.ok_or(Skip::NeedsAHit)?;
                purse.pay_for(Staple::Crit)?;
                let mut further_payments = 0;
                while self.rolls_crits(target) && purse.pay(shot.crit_cost).is_ok() {
                    further_payments += 1;
                }
                self.crit(actor, shot, zone, further_payments);
            }
            Spend::Blast => {
                hit?;
                let (shot, zone, blast) = purse.quality(Quality::Blast)?;
                require(self[target].flying >= 2, Skip::WrongTarget)?;
                purse.pay(2)?;
                let raw = i32::from(blast) + i32::from(purse.symbols.roll.successes);
                self.hit_ships(
                    actor,
                    shot.weapon,
                    self.damage_of(shot.weapon, raw, target, zone),
                    self[target].flying - 1,
                );
            }
            Spend::StrayBlast => {
                target_is_there.and(purse.missed())?;
                let (shot, zone, blast) = purse.quality(Quality::Blast)?;
                let damage = self.damage_of(shot.weapon, blast.into(), target, zone);
                require(damage > 0, Skip::NoEffect)?;
                purse.pay(3)?;
                self.hit_ships(actor, shot.weapon, damage, self[target].flying);
            }
            Spend::Maneuver => {
                require(purse.maneuver != FreeManeuver::Unused, Skip::NoEffect)?;
                require(purse.maneuver == FreeManeuver::ForSale, Skip::NoManeuverLeft)?;
                purse.pay(2)?;
                purse.maneuver = FreeManeuver::Unused;
            }
            Spend::BreakAim => {
                target_is_there?;
                require(self[target].status.contains(Status::ON_TARGET), Skip::NoEffect)?;
                purse.pay(3)?;
                self[target].status -= Status::ON_TARGET;
            }
            Spend::Ensnare => self.afflict(actor, purse, hit, Quality::Ensnare, Effect::Ensnared)?,
            Spend::Concussive => self.afflict(actor, purse, hit, Quality::Concussive, Effect::Staggered)?,
            Spend::Disorient => self.afflict(actor, purse, hit, Quality::Disorient, Effect::Disoriented)?,
            Spend::Burn => {
                let (shot, ..) = purse.quality(Quality::Burn)?;
                self.afflict(actor, purse, hit, Quality::Burn, Effect::Burning { by: member, mount: shot.mount })?;
            }
            Spend::DebilitatingShot => {
                hit?;
                purse.pay(2)?;
                self.mark(target, Effect::Debilitated, self.for_rounds(1));
            }
            Spend::OverwhelmDefenses => {
                target_is_there.and(purse.missed())?;
                let zone = purse.attack.map(|(_, zone)| zone).filter(|&zone| self[target].defense[zone] > 0);
                let zone = zone.ok_or(Skip::NoEffect)?;
                require(
                    purse.defenses_overwhelmed < actor.role.character().talent(Talent::OverwhelmDefenses),
                    Skip::UsedUp,
                )?;
                purse.pay(2)?;
                purse.defenses_overwhelmed += 1;
                self.mark(target, Effect::DefenseShifted(zone, -1), self.for_rounds(1));
            }
            Spend::Recover => {
                let rule = self.switches().recover_strain.ok_or(Skip::Lacking)?;
                require(self[member].strain > 0, Skip::NothingToMend)?;
                purse.pay(rule.advantage)?;
                self[member].strain = (self[member].strain - rule.crew_strain).max(0);
            }
            // `buy` has the staples, and `call_shot` the lines that change a hit.
            Spend::ExtraHit | Spend::Crit | Spend::Guided | Spend::BoostAlly => return Err(Skip::NoEffect),
            Spend::BoostSelf | Spend::Hinder | Spend::UpgradeSelf | Spend::UpgradeTarget => return Err(Skip::NoEffect),
            Spend::KnockOut | Spend::Cripple | Spend::DeadToRights => return Err(Skip::NoEffect),
        }
        Ok(())
    }

    /// Activates a quality that leaves an effect for as many rounds as its rank.
    fn afflict(
        &mut self,
        actor: Actor<'p>,
        purse: &mut Purse<'p>,
        hit: Outcome,
        quality: Quality,
        effect: Effect,
    ) -> Outcome {
        hit?;
        let (.., rounds) = purse.quality(quality)?;
        purse.pay(2)?;
        let is_burn = quality == Quality::Burn;
        let ends = if is_burn { self.for_rounds(rounds.into()) } else { self.for_turns(actor.target, rounds) };
        self.mark(actor.target, effect, ends);
        Ok(())
    }

    /// Reads the lines that change a hit before it lands. Returns the damage that they add to it.
    pub(super) fn call_shot(&mut self, actor: Actor<'p>, purse: &mut Purse<'p>) -> i32 {
        let mut bonus = 0;
        let mut orders = Self::orders(&actor.role.called_shots).iter();
        while let Some(order) = purse.facts().next_allowed(&mut orders) {
            let _ = self.read(actor, order, purse.symbols, |fight| {
                require(!purse.called && bonus == 0, Skip::UsedUp)?;
                if order.verb == Spend::DeadToRights {
                    bonus = fight.dead_to_rights(actor, purse)?;
                    return Ok(());
                }
                fight.knock_out(actor, purse, order.verb == Spend::Cripple)
            });
        }
        bonus
    }

    fn dead_to_rights(&mut self, actor: Actor<'p>, purse: &Purse<'p>) -> Result<i32, Skip> {
        let (shot, zone) = purse.attack.ok_or(Skip::NeedsAHit)?;
        let character = actor.role.character();
        let agility = character.characteristic(Characteristic::Agility);
        let added = if character.talent(Talent::DeadToRights) >= 2 { agility } else { agility.div_ceil(2) };
        let raw = shot.weapon.base_damage() + i32::from(purse.symbols.roll.successes);
        let through = |raw| self.damage_of(shot.weapon, raw, actor.target, zone);
        let bonus = through(raw + i32::from(added)) - through(raw);
        require(bonus > 0, Skip::NoEffect)?;
        let side = self[actor.unit].side;
        self.flip_destiny(side)?;
        Ok(bonus)
    }

    /// Gives up the damage to take a component offline.
    fn knock_out(&mut self, actor: Actor<'p>, purse: &mut Purse<'p>, until_repaired: bool) -> Outcome {
        let component = actor.role.crew.policy.component;
        require(self.has_component(actor.target, component), Skip::NoEffect)?;
        if until_repaired {
            require(purse.symbols.roll.triumphs >= 2, Skip::TooFewSymbols)?;
            purse.symbols.roll.triumphs -= 2;
        } else {
            purse.pay(3)?;
        }
        if let Some(effect) = self.component_offline(actor.target, component) {
            let ends = if until_repaired { Ends::NEVER } else { self.for_rounds(1) };
            self.mark(actor.target, effect, ends);
        }
        purse.called = true;
        purse.symbols.damage = 0;
        Ok(())
    }
}
