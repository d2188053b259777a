//! A check's result while it is being spent, and the price of each everyday purchase.

use super::condition::Symbols;
use super::facts::Facts;
use super::plan::Shot;
use super::skip::{Outcome, Skip, require};
use crate::dice::{Check, Roll};
use crate::policy::Spend;
use crate::rules::{Quality, Zone};

/// A price that only a Triumph or a Despair can pay.
pub const WHOLE_SYMBOL: i16 = i16::MAX;

/// The everyday purchases. Whether one can be paid for depends on the roll and the weapon alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Staple {
    ExtraHit,
    Crit,
    Guided,
    BoostAlly,
    BoostSelf,
    Hinder,
    UpgradeSelf,
    UpgradeTarget,
}

impl Staple {
    #[inline(always)]
    pub fn of(spend: Spend) -> Option<Self> {
        Some(match spend {
            Spend::ExtraHit => Self::ExtraHit,
            Spend::Crit => Self::Crit,
            Spend::Guided => Self::Guided,
            Spend::BoostAlly => Self::BoostAlly,
            Spend::BoostSelf => Self::BoostSelf,
            Spend::Hinder => Self::Hinder,
            Spend::UpgradeSelf => Self::UpgradeSelf,
            Spend::UpgradeTarget => Self::UpgradeTarget,
            _ => return None,
        })
    }

    #[inline(always)]
    pub fn goods(self) -> Goods {
        match self {
            Self::ExtraHit => Goods::Strike(Strike::ExtraHit),
            Self::Crit => Goods::Strike(Strike::Crit),
            Self::Guided => Goods::Strike(Strike::Guided),
            Self::BoostAlly => Goods::ForSide(Check::boost(1)),
            Self::BoostSelf => Goods::ForSelf(Check::boost(1)),
            Self::Hinder => Goods::ForTarget(Check::setback(1)),
            Self::UpgradeSelf => Goods::ForSelf(Check::upgrade(1)),
            Self::UpgradeTarget => Goods::ForTarget(Check::upgrade_difficulty(1)),
        }
    }
}

/// What a staple buys: a strike at the target, or a die that waits for someone's next check.
#[derive(Clone, Copy)]
pub enum Goods {
    Strike(Strike),
    ForSelf(Check),
    ForSide(Check),
    ForTarget(Check),
}

#[derive(Clone, Copy)]
pub enum Strike {
    ExtraHit,
    Crit,
    Guided,
}

impl Goods {
    #[inline(always)]
    pub fn are_on_sale(self, target_is_there: bool, has_ally: bool) -> Outcome {
        match self {
            Self::Strike(_) | Self::ForTarget(_) => require(target_is_there, Skip::TargetGone),
            Self::ForSide(_) => require(has_ally, Skip::NoCrewmate),
            Self::ForSelf(_) => Ok(()),
        }
    }
}

/// Whether a line is bought again for as long as it can be.
pub fn repeats(spend: Spend) -> bool {
    matches!(spend, Spend::ExtraHit | Spend::Crit | Spend::OverwhelmDefenses | Spend::Recover)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FreeManeuver {
    Gone,
    /// It is used, and the turn has room for a second.
    ForSale,
    Unused,
}

#[derive(Clone, Copy)]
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
    pub at_minions: bool,
    pub extra_hits: u8,
    pub crits: u8,
    pub defenses_overwhelmed: u8,
}

impl<'p> Purse<'p> {
    #[inline(always)]
    pub fn new(symbols: Symbols, attack: Option<(&'p Shot<'p>, Zone)>, at_minions: bool) -> Self {
        Self {
            symbols,
            attack,
            autofire: false,
            maneuver: FreeManeuver::Gone,
            damaged: symbols.damage > 0,
            called: false,
            at_minions,
            extra_hits: 0,
            crits: 0,
            defenses_overwhelmed: 0,
        }
    }

    /// In advantage if there is enough, else with a Triumph.
    #[inline(always)]
    pub fn pay(&mut self, advantage: i16) -> Outcome {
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
    pub fn pay_for(&mut self, staple: Staple) -> Outcome {
        match staple {
            Staple::ExtraHit => {
                let (shot, _) = self.attack.filter(|_| self.symbols.damage > 0).ok_or(Skip::NeedsAHit)?;
                let spent = if shot.linked == 0 { Skip::NoQuality } else { Skip::UsedUp };
                require(self.extra_hits < shot.linked || self.autofire, spent)?;
                self.pay(2).map(|()| self.extra_hits += 1)
            }
            Staple::Crit => {
                let (shot, _) = self.attack.filter(|_| self.damaged).ok_or(Skip::NeedsAHit)?;
                require(shot.crit_cost != Shot::NO_CRIT, Skip::NoQuality)?;
                require(self.crits <= self.extra_hits, Skip::UsedUp)?;
                self.pay(shot.crit_cost).map(|()| self.crits += 1)
            }
            Staple::Guided => {
                self.missed()?;
                self.quality(Quality::Guided)?;
                self.pay(3)
            }
            Staple::BoostAlly => self.pay(1),
            Staple::BoostSelf | Staple::Hinder => self.pay(2),
            Staple::UpgradeSelf | Staple::UpgradeTarget => self.pay(WHOLE_SYMBOL),
        }
    }

    #[inline(always)]
    pub fn has_good(&self) -> bool {
        self.symbols.roll.advantages.max(self.symbols.roll.triumphs) > 0
    }

    #[inline(always)]
    pub fn facts(&self) -> Facts {
        let Roll { advantages, triumphs, .. } = self.symbols.roll;
        let outcome = if self.symbols.hit { Facts::HIT } else { Facts::MISS };
        outcome | Facts::can_pay(advantages, triumphs) | Facts::TARGET_NOT_MINION.when(!self.at_minions)
    }

    /// The weapon's rank in a quality that a spend needs.
    pub fn quality(&self, quality: Quality) -> Result<(&'p Shot<'p>, Zone, u8), Skip> {
        let (shot, zone) = self.attack.filter(|(shot, _)| shot.weapon.has(quality)).ok_or(Skip::NoQuality)?;
        Ok((shot, zone, shot.weapon.rank(quality)))
    }

    pub fn missed(&self) -> Outcome {
        require(self.attack.is_some() && !self.symbols.hit, Skip::NeedsAMiss)
    }
}
