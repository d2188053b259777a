//! Lines that need a talent, a quality, Destiny or a house rule, and whether a crew member has it.

use super::{Crew, Ship};
use crate::policy::{Action, Line, Maneuver, Prefix, React, Spend, Step, Threat, Variable};
use crate::rules::{Quality, Switches, Talent};
use crate::text::Name;

/// Why a line can never run for a crew member.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Lack {
    #[error("the ship has no weapon called `{0}`")]
    Weapon(Name),
    #[error("it needs the talent `{0}`")]
    Talent(Talent),
    #[error("it needs a weapon with `{0}`")]
    Quality(Quality),
    #[error("it needs the house rule `{0}`")]
    HouseRule(&'static str),
    #[error("neither side has Destiny points")]
    Destiny,
    #[error("it needs a battery")]
    Battery,
    #[error("it needs a ship with batteries")]
    Broadside,
    #[error("it needs a droid")]
    Droid,
}

/// A crew member, in their ship, at a table with these rules.
#[derive(Clone, Copy)]
pub struct Seat<'e> {
    pub ship: &'e Ship,
    pub crew: &'e Crew,
    pub switches: &'e Switches,
    /// Whether either side has Destiny points.
    pub destiny: bool,
}

impl Seat<'_> {
    pub fn lack<V: Prerequisite>(&self, line: &Line<V>) -> Option<Lack> {
        let counted = line.condition.variables().into_iter().filter_map(|variable| match variable {
            Variable::Ammo(name) => Some(name),
            _ => None,
        });
        let missing = |name: &&Name| self.ship.class.weapons.iter().all(|weapon| weapon.name != **name);
        let weapon = line.weapon.iter().chain(counted).find(missing).cloned().map(Lack::Weapon);
        let prefix = self.talent(Talent::MasterPilot).filter(|_| line.prefix == Some(Prefix::MasterPilot));
        weapon.or(prefix).or_else(|| line.verb.lack(self))
    }

    fn talent(&self, talent: Talent) -> Option<Lack> {
        (!self.crew.character.has(talent)).then_some(Lack::Talent(talent))
    }

    pub fn mans(&self, quality: Quality) -> bool {
        self.crew.mans.iter().any(|&mount| self.ship.weapon(mount).has(quality))
    }

    fn quality(&self, quality: Quality) -> Option<Lack> {
        (!self.mans(quality)).then_some(Lack::Quality(quality))
    }

    fn destiny(&self) -> Option<Lack> {
        (!self.destiny).then_some(Lack::Destiny)
    }
}

fn house_rule(on: bool, name: &'static str) -> Option<Lack> {
    (!on).then_some(Lack::HouseRule(name))
}

/// A verb that not everyone may use.
pub trait Prerequisite: Copy {
    fn lack(self, seat: &Seat<'_>) -> Option<Lack>;
}

impl Prerequisite for Step {
    fn lack(self, seat: &Seat<'_>) -> Option<Lack> {
        match self {
            Self::Destiny => seat.destiny(),
            Self::Maneuver(Maneuver::TrueAim) => seat.talent(Talent::TrueAim),
            Self::Maneuver(Maneuver::KoiogranTurn) => seat.talent(Talent::KoiogranTurn),
            Self::Maneuver(Maneuver::FullThrottle) | Self::Action(Action::FullThrottle) => {
                seat.talent(Talent::FullThrottle)
            }
            Self::Maneuver(Maneuver::ComeAbout(None)) => {
                seat.ship.mounts.iter().all(|mount| mount.battery.is_none()).then_some(Lack::Broadside)
            }
            Self::Maneuver(Maneuver::Prepare) => seat.quality(Quality::Prepare),
            Self::Maneuver(Maneuver::Brace) => house_rule(seat.switches.brace, "brace"),
            Self::Action(Action::BrilliantEvasion) => seat.talent(Talent::BrilliantEvasion),
            Self::Action(Action::TargetLock) => (!seat.crew.character.droid).then_some(Lack::Droid),
            Self::Action(action) if action.is_barrage() => {
                seat.crew.mans.iter().all(|&mount| seat.ship.mounts[mount].battery.is_none()).then_some(Lack::Battery)
            }
            Self::Maneuver(_) | Self::Action(_) => None,
        }
    }
}

impl Prerequisite for Spend {
    fn lack(self, seat: &Seat<'_>) -> Option<Lack> {
        match self {
            Self::Ensnare => seat.quality(Quality::Ensnare),
            Self::Concussive => seat.quality(Quality::Concussive),
            Self::Disorient => seat.quality(Quality::Disorient),
            Self::Burn => seat.quality(Quality::Burn),
            Self::DeadToRights => seat.talent(Talent::DeadToRights).or_else(|| seat.destiny()),
            Self::DebilitatingShot => seat.talent(Talent::DebilitatingShot),
            Self::OverwhelmDefenses => seat.talent(Talent::OverwhelmDefenses),
            Self::Recover => house_rule(seat.switches.recover_strain.is_some(), "recover_strain"),
            _ => None,
        }
    }
}

impl Prerequisite for Threat {
    fn lack(self, _: &Seat<'_>) -> Option<Lack> {
        None
    }
}

impl Prerequisite for React {
    fn lack(self, seat: &Seat<'_>) -> Option<Lack> {
        match self {
            Self::Destiny => seat.destiny(),
            Self::SnapRoll => house_rule(seat.switches.snap_roll.is_some(), "snap_roll"),
            Self::BarrelRoll => seat.talent(Talent::BarrelRoll),
            Self::Brace => house_rule(seat.switches.brace, "brace"),
            Self::HoldTogether => seat.talent(Talent::HoldTogether).or_else(|| seat.destiny()),
        }
    }
}
