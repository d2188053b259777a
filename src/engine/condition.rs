//! The values of a policy's variables.

use super::fight::{Fight, Setup};
use super::order::Test;
use super::turn::Actor;
use super::unit::{Status, Unit};
use crate::dice::Roll;
use crate::policy::{Expression, Situation, Stat, Symbol, Variable, Whose};
use crate::rules::{Goal, Range};

/// What `ammo` reads for a weapon that needs none.
const UNLIMITED_AMMO: i32 = 1_000_000;

/// What is left of a check's result, or what is known of a hit about to land.
#[derive(Clone, Copy)]
pub struct Symbols {
    pub roll: Roll,
    pub hit: bool,
    pub ion: bool,
    /// Per hit, after armor.
    pub damage: i32,
}

impl Symbols {
    pub const NONE: Self = Self { roll: Roll::new(0, 0), hit: false, ion: false, damage: 0 };

    fn value(&self, symbol: Symbol) -> i32 {
        match symbol {
            Symbol::Hit => self.hit.into(),
            Symbol::Damage => self.damage,
            Symbol::Ion => self.ion.into(),
            Symbol::Successes => self.roll.successes.max(0).into(),
            Symbol::Advantage => self.roll.advantage().into(),
            Symbol::Triumph => self.roll.triumphs.into(),
            Symbol::Threat => self.roll.threat().into(),
            Symbol::Despair => self.roll.despairs.into(),
        }
    }
}

impl Unit<'_> {
    #[inline(always)]
    fn value(&self, stat: Stat) -> i32 {
        let percent = |damage: i32, threshold: i32| {
            (100 * i64::from(damage) / i64::from(threshold * i32::from(self.size))) as i32
        };
        match stat {
            Stat::HullTrauma => self.hull,
            Stat::HullTraumaPct => percent(self.hull, self.hull_threshold),
            Stat::HullLeft => self.hull_left(),
            Stat::SystemStrain => self.strain,
            Stat::SystemStrainPct => percent(self.strain, self.strain_threshold),
            Stat::SystemStrainLeft => self.strain_left(),
            Stat::Speed => self.speed.into(),
            Stat::MaxSpeed => self.max_speed.into(),
            Stat::Silhouette => self.silhouette().into(),
            Stat::Armor => self.armor.into(),
            Stat::CritsTaken => self.crits_taken as i32,
            Stat::Ships => self.flying.into(),
            Stat::Evasive => self.status.contains(Status::EVASIVE).into(),
            Stat::OnTarget => self.status.contains(Status::ON_TARGET).into(),
            Stat::Minion => self.minion.into(),
            Stat::Held => self.status.contains(Status::HELD).into(),
            Stat::Jumping => (self.jump_in > 0).into(),
        }
    }
}

impl<'p, S: Setup> Fight<'p, S> {
    #[inline(always)]
    pub(super) fn all_hold(&self, tests: &[Test], actor: &Actor<'p>, symbols: &Symbols) -> bool {
        let unit = &self[actor.unit];
        for test in tests {
            let holds = match test {
                &Test::Own { stat, least, most } => (least..=most).contains(&unit.value(stat)),
                Test::Within(variable, span) => span.contains(&self.value(*variable, actor, symbols)),
                Test::Holds(condition) => self.holds(condition, actor, symbols),
            };
            if !holds {
                return false;
            }
        }
        true
    }

    #[inline(never)]
    fn holds(&self, condition: &Expression<Variable<u16>>, actor: &Actor<'p>, symbols: &Symbols) -> bool {
        condition.holds(&|&variable| self.value(variable, actor, symbols).into())
    }

    #[inline(never)]
    fn value(&self, variable: Variable<u16>, actor: &Actor<'p>, symbols: &Symbols) -> i32 {
        let of = |whose| &self[if whose == Whose::Own { actor.unit } else { actor.target }];
        match variable {
            Variable::Stat(whose, stat) => of(whose).value(stat),
            Variable::Defense(whose, zone) => of(whose).defense[zone].into(),
            Variable::Situation(situation) => self.situation(situation, *actor),
            Variable::Symbol(symbol) => symbols.value(symbol),
            Variable::Ammo(weapon) => self.ammo(of(Whose::Own), weapon),
        }
    }

    fn situation(&self, situation: Situation, actor: Actor<'p>) -> i32 {
        let unit = &self[actor.unit];
        match situation {
            Situation::Round => self.round.into(),
            Situation::Allies => (self[unit.side].ships - if unit.is_fighting() { unit.flying } else { 0 }).into(),
            Situation::Enemies => self[unit.side.enemy()].ships.into(),
            Situation::Range => Range::band_at(self.distance(actor.unit, actor.target)).into(),
            Situation::InRange => self.shot(actor, |_| true).is_some().into(),
            Situation::WeaponsReady => {
                let mut ready = 0;
                self.shot(actor, |_| {
                    ready += 1;
                    false
                });
                ready
            }
            Situation::HasAdvantage => (unit.advantage_over == Some(actor.target)).into(),
            Situation::Disadvantaged => (unit.pursuers > 0).into(),
            Situation::CrewStrain => self[actor.member].strain,
            Situation::CrewStrainLeft => self[actor.member].strain_left(),
            Situation::Destiny => self[unit.side].destiny.into(),
            Situation::Escaping => (self.encounter().sides[unit.side].goal == Goal::Escape).into(),
        }
    }

    /// Over all of the weapon's mounts.
    fn ammo(&self, unit: &Unit<'_>, weapon: u16) -> i32 {
        let mounts =
            unit.mounts().filter(|&mount| unit.ship().mounts[usize::from(mount)].weapon == usize::from(weapon));
        mounts.map(|mount| self[unit.gun(mount)].ammo.map_or(UNLIMITED_AMMO, i32::from)).sum()
    }
}
