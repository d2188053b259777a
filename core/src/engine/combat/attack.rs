//! An attack, from its pool to the spending of its symbols.

use std::hint::cold_path;
use std::mem::take;

use super::shot::Shot;
use crate::dice::Check;
use crate::engine::flow::skip::Skip;
use crate::engine::flow::spending::{FirstHit, UnspentSymbols};
use crate::engine::flow::step::Finding;
use crate::engine::flow::turn::KnownShot;
use crate::engine::model::hooks::SymbolsHook;
use crate::engine::state::{GunRef, State, UnitRef};
use crate::engine::{Actor, Event, Fight, Turn, UnitEvent};
use crate::policy::Argument;
use crate::rules::{Damage, Zone};

/// What an attack's rule finds: a target, and a weapon that can fire at it.
pub struct ChosenShot;

impl Finding for ChosenShot {
    type Value<'p> = (UnitRef<'p>, &'p Shot<'p>);
}

pub type Firing<'p> = <ChosenShot as Finding>::Value<'p>;

/// How one kind of attack differs from a plain one.
pub struct AttackKind {
    pub dice: Check,
    pub unlimited_hits: bool,
    pub before_hit: Option<SymbolsHook>,
    /// Its last argument is the target's number of ships before the hit.
    pub after_hit: Option<for<'p> fn(&mut Fight<'p>, &mut UnspentSymbols<'p>, u16)>,
}

impl AttackKind {
    pub const PLAIN: Self = Self { dice: Check::NONE, unlimited_hits: false, before_hit: None, after_hit: None };
}

/// One that is about to be rolled.
pub struct Attack<'p> {
    pub actor: Actor<'p>,
    pub target: UnitRef<'p>,
    pub shot: &'p Shot<'p>,
}

type WeaponFilter = Option<fn(&Shot<'_>) -> bool>;

impl<'p> State<'p> {
    /// The weapon that the line names or else the best, among those that suit the kind of attack.
    #[inline(always)]
    pub(in crate::engine) fn choose_shot(
        &self,
        turn: &Turn<'p>,
        weapon: Argument,
        suits: WeaponFilter,
    ) -> Result<Firing<'p>, Skip> {
        if let (Argument::None, None, KnownShot::InRange(shot), Some(target)) =
            (weapon, suits, turn.known_shot, turn.actor.target)
        {
            debug_assert_eq!(self.best_shot(turn).map(|it| it.mount), Some(shot.mount));
            return Ok((target, shot));
        }
        turn.actor.target.zip(self.look_for_shot(turn, weapon, suits)).ok_or(Skip::NoShot)
    }

    #[inline(never)]
    fn look_for_shot(&self, turn: &Turn<'p>, weapon: Argument, suits: WeaponFilter) -> Option<&'p Shot<'p>> {
        if weapon == Argument::Best {
            return self.most_damaging_shot(turn);
        }
        let wanted = |shot: &Shot<'_>| shot.is_named_by(weapon) && suits.is_none_or(|suits| suits(shot));
        self.shot(&turn.actor, self.target(turn).ok()?, wanted)
    }

    /// Whether the actor's attacks on the target have the advantage.
    pub fn has_advantage(&self, actor: &Actor<'p>, target: UnitRef<'p>) -> bool {
        self[actor.unit].advantage_over == Some(target) && actor.role.shares_advantage
    }

    /// The dice that the target's defense in this zone adds to an attack.
    pub(in crate::engine) fn defense_dice(&self, target: UnitRef<'p>, zone: Zone) -> Check {
        self.setup.shields.dice_per_point * self[target].defense[zone]
    }

    /// The dice of a plain attack, without those that are pending, and before any hook changes them.
    #[inline(always)]
    pub fn attack_dice(&self, actor: &Actor<'p>, target: UnitRef<'p>, shot: &Shot<'_>, zone: Zone) -> Check {
        let own = self.own_dice(actor, shot.skill) + self[actor.unit].figures.attacks;
        shot.check + own + self[target].figures.attacks_on_it + self.defense_dice(target, zone)
    }

    /// What `raw` damage, successes included, does to the target.
    pub fn damage_to(&self, target: UnitRef<'p>, zone: Zone, damage: &Damage, raw: i32) -> i32 {
        let target = &self[target];
        let stopped = self.setup.shields.stopped_per_point * i32::from(target.defense[zone]);
        (damage.less_armor(raw, target.armor) - stopped).max(0)
    }

    /// The dice that wait for the unit's, or its side's, next attack or Gain the Advantage.
    pub(in crate::engine) fn pending(&self, unit: UnitRef<'p>) -> Check {
        self[unit].pending + self[self[unit].side].pending
    }

    pub(in crate::engine) fn take_pending(&mut self, unit: UnitRef<'p>) -> Check {
        let (dice, side) = (self.pending(unit), self[unit].side);
        (self[side].pending, self[unit].pending) = (Check::NONE, Check::NONE);
        dice
    }

    /// Uses a round of ammunition, and starts the weapon cooling.
    pub(in crate::engine) fn fire(&mut self, unit: UnitRef<'p>, shot: &Shot<'_>) -> GunRef<'p> {
        let (gun, round) = (self[unit].gun(shot.mount), self.round);
        self[unit].last_fired = Some(shot.mount);
        self[gun].fire(round, shot.delay);
        gun
    }
}

impl<'p> Fight<'p> {
    #[inline(always)]
    pub(in crate::engine) fn attack(&mut self, turn: &mut Turn<'p>, (target, shot): Firing<'p>, kind: &AttackKind) {
        let (actor, unit) = (&turn.actor, turn.unit());
        let zone = self.zone_struck(unit, target, self.has_advantage(actor, target));
        let mut check = self.attack_dice(actor, target, shot, zone) + kind.dice;
        check += take(&mut self.state[actor.member].aim) + self.state.take_pending(unit);
        let (dealt, gun) = (self[unit].damage_dealt, self.state.fire(unit, shot));
        self.state[unit].attacks += 1;
        self.state.gun_counts_mut(gun).attacks += 1;
        self.tell(Event::Fires { unit: unit.id(), mount: shot.mount, target: target.id(), zone });
        self.each_hook(
            |it| &it.before_attack,
            |fight, hook| check = hook(fight, &Attack { actor: *actor, target, shot }, check),
        );

        let roll = self.roll_check(actor, shot.skill, Some(shot), check);
        let symbols = &mut UnspentSymbols::new(turn, target, roll, Some((shot, zone)));
        if shot.advantage != 0 {
            cold_path();
            symbols.roll.advantages += shot.advantage;
            self.tell_of(unit, UnitEvent::WeaponAddsAdvantage(shot.advantage));
        }
        if roll.passed() {
            self.state[unit].hits += 1;
            self.state.gun_counts_mut(gun).hits += 1;
            (symbols.hit, symbols.unlimited_hits) = (true, kind.unlimited_hits);
            symbols.damage = self.damage_to(target, zone, &shot.damage, shot.damage.with(roll));
            self.land_first_hit(symbols, (unit, target), shot, kind);
        }
        self.each_hook(|it| &it.after_attack, |fight, hook| hook(fight, symbols));
        self.spend(turn, symbols);
        self.state.gun_counts_mut(gun).damage += u64::from(self[unit].damage_dealt - dealt);
    }

    /// Not inlined, so that Auto-fire and the barrages share one copy of `attack`.
    #[inline(never)]
    pub(in crate::engine) fn special_attack(&mut self, turn: &mut Turn<'p>, shot: Firing<'p>, kind: &AttackKind) {
        self.attack(turn, shot, kind);
    }

    /// Gives its damage, unless that is given up.
    #[cold]
    fn change_first_hit(&mut self, symbols: &mut UnspentSymbols<'p>, kind: &AttackKind) -> Option<i32> {
        self.each_hook(|it| &it.before_first_hit, |fight, hook| hook(fight, symbols));
        if let Some(before_hit) = kind.before_hit {
            before_hit(self, symbols);
        }
        if symbols.actor.role.changes_hits {
            self.pilot(symbols.actor.member).change_hit(self, symbols);
        }
        if let FirstHit::Lands { bonus } = symbols.first_hit { Some(symbols.damage + bonus) } else { None }
    }

    #[inline(always)]
    fn land_first_hit(
        &mut self,
        symbols: &mut UnspentSymbols<'p>,
        (unit, target): (UnitRef<'p>, UnitRef<'p>),
        shot: &Shot<'_>,
        kind: &AttackKind,
    ) {
        let (mut damage, ships) = (Some(symbols.damage), self[target].flying);
        if symbols.actor.role.changes_hits || kind.before_hit.is_some() {
            damage = self.change_first_hit(symbols, kind);
        }
        if let Some(damage) = damage {
            symbols.damaged = self.hit(unit, target, damage, shot.damage.ion);
        }
        symbols.has_landed = true;
        if let Some(after_hit) = kind.after_hit {
            after_hit(self, symbols, ships);
        }
    }
}
