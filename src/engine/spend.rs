//! Spending advantage and Triumphs.

use super::attack::GuidedShot;
use super::condition::Symbols;
use super::critical::Blow;
use super::facts::Facts;
use super::fight::{Fight, Setup};
use super::mark::{Effect, Ends};
use super::plan::Shot;
use super::skip::{Outcome, Skip, require};
use super::threat::has_bad;
use super::turn::Actor;
use super::unit::{Status, Unit};
use crate::dice::{Check, Roll};
use crate::policy::Spend;
use crate::rules::{Characteristic, CriticalHit, Quality, Talent, Zone};

/// A check's result while it is being spent.
pub struct Purse<'p> {
    pub symbols: Symbols,
    /// The weapon and the zone struck; `None` after Gain the Advantage.
    pub attack: Option<(&'p Shot<'p>, Zone)>,
    pub autofire: bool,
    pub maneuver: FreeManeuver,
    /// A hit has done damage.
    pub damaged: bool,
    /// The damage was given up for a component.
    pub called: bool,
    /// What no purchase changes.
    known: Facts,
    extra_hits: u8,
    crits: u8,
    defenses_overwhelmed: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FreeManeuver {
    Gone,
    /// It is used, and the turn has room for a second.
    ForSale,
    Unused,
}

/// A price that only a Triumph or a Despair can pay.
pub const WHOLE_SYMBOL: i16 = i16::MAX;

impl<'p> Purse<'p> {
    /// As for a miss.
    #[inline(always)]
    pub fn new(symbols: Symbols, attack: Option<(&'p Shot<'p>, Zone)>, target: &Unit<'_>) -> Self {
        Self {
            symbols,
            attack,
            autofire: false,
            maneuver: FreeManeuver::Gone,
            damaged: false,
            called: false,
            known: Facts::TARGET_NOT_MINION.when(!target.minion) | Facts::MISS,
            extra_hits: 0,
            crits: 0,
            defenses_overwhelmed: 0,
        }
    }

    #[inline(always)]
    pub fn count_hit(&mut self, damage: i32) {
        (self.symbols.hit, self.symbols.damage) = (true, damage);
        self.known = (self.known - Facts::MISS) | Facts::HIT;
    }

    /// In advantage if there is enough, else with a Triumph.
    #[inline(always)]
    fn pay(&mut self, advantage: i16) -> Outcome {
        let roll = &mut self.symbols.roll;
        if roll.advantages >= advantage {
            roll.advantages -= advantage;
        } else {
            require(roll.triumphs > 0, Skip::TooFewSymbols)?;
            roll.triumphs -= 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn has_good(&self) -> bool {
        self.symbols.roll.advantages.max(self.symbols.roll.triumphs) > 0
    }

    #[inline(always)]
    fn facts(&self) -> Facts {
        let Roll { advantages, triumphs, .. } = self.symbols.roll;
        let no_crit = triumphs == 0 && self.attack.is_none_or(|(shot, _)| advantages < shot.crit_cost);
        self.known | Facts::can_pay(advantages, triumphs) | Facts::NO_CRIT.when(no_crit)
    }

    /// The weapon's rank in a quality that a spend needs.
    fn quality(&self, quality: Quality) -> Result<(&'p Shot<'p>, Zone, u8), Skip> {
        let (shot, zone) = self.attack.filter(|(shot, _)| shot.weapon.has(quality)).ok_or(Skip::NoQuality)?;
        Ok((shot, zone, shot.weapon.rank(quality)))
    }

    fn missed(&self) -> Outcome {
        require(self.attack.is_some() && !self.symbols.hit, Skip::NeedsAMiss)
    }
}

impl<'p, S: Setup> Fight<'p, S> {
    /// Reads the `spend` list, then the `threat` list.
    #[inline(always)]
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
        let facts_now = |fight: &Self, purse: &Purse<'_>| {
            purse.facts() | Facts::TARGET_GONE.when(fight.upheaval && !fight[actor.target].is_fighting())
        };
        let mut facts = facts_now(self, purse);
        while let Some(order) = facts.next_allowed(&mut orders) {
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
                facts = facts_now(self, purse);
                again = matches!(order.verb, Spend::ExtraHit | Spend::Crit | Spend::OverwhelmDefenses | Spend::Recover);
                if !again || facts.intersects(order.ruled_out_by) {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn buy(&mut self, actor: &Actor<'p>, purse: &mut Purse<'p>, spend: Spend) -> Outcome {
        let Actor { unit, target, .. } = *actor;
        let target_is_there = |fight: &Self| require(fight[target].is_fighting(), Skip::TargetGone);
        match spend {
            Spend::ExtraHit => {
                target_is_there(self)?;
                let (shot, _) = purse.attack.filter(|_| purse.symbols.damage > 0).ok_or(Skip::NeedsAHit)?;
                let spent = if shot.linked == 0 { Skip::NoQuality } else { Skip::UsedUp };
                require(purse.extra_hits < shot.linked || purse.autofire, spent)?;
                purse.pay(2)?;
                purse.extra_hits += 1;
                purse.damaged |= self.hit(*actor, shot.ion, purse.symbols.damage);
            }
            Spend::Crit | Spend::BigCrit => {
                target_is_there(self)?;
                let (shot, zone) = purse.attack.filter(|_| purse.damaged).ok_or(Skip::NeedsAHit)?;
                require(shot.crit_cost != Shot::NO_CRIT, Skip::NoQuality)?;
                require(purse.crits <= purse.extra_hits, Skip::UsedUp)?;
                purse.pay(shot.crit_cost)?;
                purse.crits += 1;
                let mut steps = i32::from(shot.weapon.rank(Quality::Vicious));
                while spend == Spend::BigCrit && self.rolls_crits(target) && purse.pay(shot.crit_cost).is_ok() {
                    steps += 1;
                }
                let component = actor.role.crew.policy.component;
                self.critical_hit(target, Blow { bonus: steps * CriticalHit::STEP, zone: Some(zone), component });
            }
            Spend::BoostAlly => {
                let side = self[unit].side;
                let is_counted = || self[unit].is_fighting() && !self[actor.member].out;
                require(self[side].crew > 1 || (self[side].crew == 1 && !is_counted()), Skip::NoCrewmate)?;
                purse.pay(1)?;
                self[side].pending.pend(Check::boost(1));
            }
            Spend::Hinder => {
                target_is_there(self)?;
                purse.pay(2)?;
                self[target].pending.pend(Check::setback(1));
            }
            _ => return self.buy_rarely(actor, purse, spend),
        }
        Ok(())
    }

    #[inline(never)]
    fn buy_rarely(&mut self, actor: &Actor<'p>, purse: &mut Purse<'p>, spend: Spend) -> Outcome {
        let actor @ Actor { unit, target, member, .. } = *actor;
        let target_is_there = require(self[target].is_fighting(), Skip::TargetGone);
        let hit = target_is_there.and(require(purse.symbols.hit, Skip::NeedsAHit));
        match spend {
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
            Spend::Guided => {
                target_is_there.and(purse.missed())?;
                let (shot, ..) = purse.quality(Quality::Guided)?;
                purse.pay(3)?;
                self.guided_shots.push(GuidedShot { firer: member, target, shot });
            }
            Spend::BoostSelf => {
                purse.pay(2)?;
                self[unit].pending.pend(Check::boost(1));
            }
            Spend::UpgradeSelf => {
                purse.pay(WHOLE_SYMBOL)?;
                self[unit].pending.pend(Check::upgrade(1));
            }
            Spend::UpgradeTarget => {
                target_is_there?;
                purse.pay(WHOLE_SYMBOL)?;
                self[target].pending.pend(Check::upgrade_difficulty(1));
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
            // `buy` and `call_shot` have these.
            Spend::ExtraHit | Spend::Crit | Spend::BigCrit | Spend::BoostAlly | Spend::Hinder => {
                return Err(Skip::NoEffect);
            }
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
        for order in Self::orders(&actor.role.called_shots) {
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
