//! Spending symbols: what a rule of this kind states, and how its price is paid.

use std::hint::cold_path;

use strum::EnumCount;

use super::skip::{Outcome, Skip, require};
use super::step::Finding;
use crate::dice::Roll;
use crate::engine::combat::shot::Shot;
use crate::engine::model::hooks::Hooks;
use crate::engine::model::seat::anyone;
use crate::engine::state::{State, UnitRef};
use crate::engine::{Actor, Fight, Need, Role, Rule, Seat, Spend, Spent, Threat, Turn};
use crate::policy::Argument;
use crate::rules::{Quality, Zone};

/// The result of an attack or of Gain the Advantage, while it is being spent. The layout keeps the actor first, here
/// and in [`Incoming`](crate::engine::Incoming), so that a condition finds it without asking which of them it has.
#[repr(C)]
pub struct UnspentSymbols<'p> {
    pub(in crate::engine) actor: Actor<'p>,
    pub(in crate::engine) target: UnitRef<'p>,
    pub(in crate::engine) roll: Roll,
    /// The weapon and the zone struck; `None` after Gain the Advantage.
    pub(in crate::engine) attack: Option<(&'p Shot<'p>, Zone)>,
    pub(in crate::engine) hit: bool,
    /// Of each hit, after armor and before reactions.
    pub(in crate::engine) damage: i32,
    pub(in crate::engine) first_hit: FirstHit,
    pub(in crate::engine) has_landed: bool,
    /// Some hit has done damage.
    pub(in crate::engine) damaged: bool,
    pub(in crate::engine) unlimited_hits: bool,
    /// Of the turn.
    pub(in crate::engine) spent: Spent,
    bought: [u8; Spend::COUNT.next_power_of_two()],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstHit {
    Lands {
        bonus: i32,
    },
    /// For something in place of the damage.
    GivenUp,
}

impl FirstHit {
    pub const AS_ROLLED: Self = Self::Lands { bonus: 0 };
}

impl<'p> UnspentSymbols<'p> {
    pub(in crate::engine) fn new(
        turn: &Turn<'p>,
        target: UnitRef<'p>,
        roll: Roll,
        attack: Option<(&'p Shot<'p>, Zone)>,
    ) -> Self {
        Self {
            actor: turn.actor,
            target,
            roll,
            attack,
            hit: false,
            damage: 0,
            first_hit: FirstHit::AS_ROLLED,
            has_landed: false,
            damaged: false,
            unlimited_hits: false,
            spent: turn.spent,
            bought: [0; _],
        }
    }

    pub fn actor(&self) -> &Actor<'p> {
        &self.actor
    }

    pub fn target(&self) -> UnitRef<'p> {
        self.target
    }

    /// Its successes, and the other symbols that are left.
    pub fn roll(&self) -> &Roll {
        &self.roll
    }

    pub fn is_hit(&self) -> bool {
        self.hit
    }

    pub fn damage(&self) -> i32 {
        self.damage
    }

    pub fn is_ion(&self) -> bool {
        self.attack.is_some_and(|(shot, _)| shot.damage.ion)
    }

    pub fn times_bought(&self, spend: Spend) -> u8 {
        self.bought[spend as usize]
    }

    pub(in crate::engine) fn pay(&mut self, payment: Payment) {
        match payment {
            Payment::Advantage(count) => self.roll.advantages -= count,
            Payment::Triumphs(count) => self.roll.triumphs -= count,
            Payment::Despair => self.roll.despairs -= 1,
        }
    }

    pub(in crate::engine) fn unit(&self) -> UnitRef<'p> {
        self.actor.unit
    }

    /// The weapon's rank in a quality that a purchase needs.
    pub(in crate::engine) fn rank(&self, quality: Quality) -> Result<u8, Skip> {
        self.attack.map(|(shot, _)| shot.weapon.rank(quality)).filter(|&rank| rank > 0).ok_or(Skip::NoQuality)
    }
}

impl<'p> State<'p> {
    /// What the attack's weapon does to its target, with `raw` damage in place of its own.
    pub(in crate::engine) fn damage_at(&self, symbols: &UnspentSymbols<'p>, raw: i32) -> i32 {
        symbols.attack.map_or(0, |(shot, zone)| self.damage_to(symbols.target, zone, &shot.damage, raw))
    }

    /// The same, with `more` added to its own and to what special rules add.
    pub(in crate::engine) fn damage_plus(&self, symbols: &UnspentSymbols<'p>, more: i32) -> i32 {
        let Some((shot, zone)) = symbols.attack else { return 0 };
        let mut damage = shot.damage;
        damage.breach += self.hit_changes.breach;
        self.damage_to(symbols.target, zone, &damage, damage.with(symbols.roll) + self.hit_changes.damage + more)
    }
}

/// Something that symbols buy. `allowed` changes nothing, and gives `apply` whatever it has found out.
pub struct PurchaseRule<F: Finding = ()> {
    pub terms: PurchaseTerms,
    pub allowed: for<'p> fn(&Fight<'p>, &UnspentSymbols<'p>) -> Result<F::Value<'p>, Skip>,
    pub apply: for<'p> fn(&mut Fight<'p>, &mut UnspentSymbols<'p>, F::Value<'p>),
}

#[derive(Clone, Copy)]
pub struct PurchaseTerms {
    pub price: Symbols,
    pub after: After,
    /// The target must still be in the fight.
    pub on_target: bool,
    /// It is bought before the hit lands, and a hit gets only one such.
    pub changes_the_hit: bool,
    /// It can be bought again and again.
    pub repeats: bool,
    pub needs: &'static [Need],
    pub open_to: fn(Seat<'_>, Argument) -> Outcome,
    pub hooks: fn(&mut Hooks),
}

/// A price.
#[derive(Clone, Copy)]
pub enum Symbols {
    None,
    /// Or one Triumph, if there is too little.
    Advantage(i16),
    /// Advantage equal to the weapon's crit rating and the target's Massive, or one Triumph.
    CritRating,
    /// What a special rule says, which is at least one advantage. The rule takes it itself.
    OfRule,
    Triumphs(i16),
    /// Or one Despair, if there is too little.
    Threat(i16),
    Despair,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum After {
    AnyCheck,
    Hit,
    Miss,
}

impl PurchaseTerms {
    pub const fn new(price: Symbols) -> Self {
        Self {
            price,
            after: After::AnyCheck,
            on_target: false,
            changes_the_hit: false,
            repeats: false,
            needs: &[],
            open_to: anyone,
            hooks: |_| (),
        }
    }

    pub const fn on_target(price: Symbols) -> Self {
        Self { on_target: true, ..Self::new(price) }
    }

    pub const fn on_hit(price: Symbols) -> Self {
        Self { after: After::Hit, ..Self::on_target(price) }
    }

    pub const fn on_miss(price: Symbols) -> Self {
        Self { after: After::Miss, ..Self::on_target(price) }
    }

    /// The fewest advantage or threat that could ever pay for it; `None` if it takes a Triumph or a Despair.
    pub fn least_price(&self, role: &Role<'_>) -> Option<i16> {
        match self.price {
            Symbols::None => Some(0),
            Symbols::Advantage(count) | Symbols::Threat(count) => Some(count),
            Symbols::CritRating if role.seat.encounter.changes_crit_ratings() => Some(1),
            Symbols::CritRating => role.shots.iter().flatten().filter_map(|shot| shot.crit_price).min(),
            Symbols::OfRule => Some(1),
            Symbols::Triumphs(_) | Symbols::Despair => None,
        }
    }
}

/// What is taken off a roll. Threat is advantage below 0.
#[derive(Clone, Copy)]
pub enum Payment {
    Advantage(i16),
    Triumphs(i16),
    Despair,
}

impl Symbols {
    /// How this would be paid.
    #[inline(always)]
    pub(in crate::engine) fn payment<'p>(
        self,
        state: &State<'p>,
        symbols: &UnspentSymbols<'p>,
    ) -> Result<Payment, Skip> {
        let roll = &symbols.roll;
        let advantage = match self {
            Self::Advantage(count) => Some(count),
            Self::CritRating => {
                let printed = symbols.attack.and_then(|(shot, _)| shot.crit_price).ok_or(Skip::NoQuality)?;
                Some((printed + state.hit_changes.crit_rating).max(1))
            }
            _ => None,
        };
        match (self, advantage) {
            (Self::None | Self::OfRule, _) => return Ok(Payment::Advantage(0)),
            (_, Some(count)) if roll.advantages >= count => return Ok(Payment::Advantage(count)),
            (Self::Threat(count), _) if roll.advantages <= -count => return Ok(Payment::Advantage(-count)),
            _ => cold_path(),
        }
        Ok(match (self, advantage) {
            (_, Some(_)) if roll.triumphs > 0 => Payment::Triumphs(1),
            (Self::Triumphs(count), _) if roll.triumphs >= count => Payment::Triumphs(count),
            (Self::Threat(_) | Self::Despair, _) if roll.despairs > 0 => Payment::Despair,
            _ => return Err(Skip::TooFewSymbols),
        })
    }
}

/// A [`PurchaseRule`] of any kind. `purchase!` makes one.
pub struct PurchaseEntry {
    pub terms: PurchaseTerms,
    pub allowed: for<'p> fn(&Fight<'p>, &UnspentSymbols<'p>) -> Outcome,
    pub attempt: for<'p> fn(&mut Fight<'p>, &mut UnspentSymbols<'p>) -> Outcome,
}

/// Each rule gets its own copy of the two functions below, from which the compiler drops the terms that it lacks.
macro_rules! purchase {
    ($rule:expr) => {{
        fn allowed<'p>(fight: &Fight<'p>, symbols: &UnspentSymbols<'p>) -> Outcome {
            $rule.check(fight, symbols).map(drop)
        }
        fn attempt<'p>(fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) -> Outcome {
            $rule.attempt(fight, symbols)
        }
        PurchaseEntry { terms: $rule.terms, allowed, attempt }
    }};
}
pub(in crate::engine) use purchase;

impl<F: Finding> PurchaseRule<F> {
    #[inline(always)]
    pub(in crate::engine) fn check<'p>(
        &self,
        fight: &Fight<'p>,
        symbols: &UnspentSymbols<'p>,
    ) -> Result<(Payment, F::Value<'p>), Skip> {
        let terms = &self.terms;
        require(!terms.on_target || fight.is_a_target(symbols.target), Skip::TargetGone)?;
        match terms.after {
            After::AnyCheck => {}
            After::Hit => require(symbols.hit, Skip::NeedsAHit)?,
            After::Miss => require(symbols.attack.is_some() && !symbols.hit, Skip::NeedsAMiss)?,
        }
        if terms.changes_the_hit {
            require(!symbols.has_landed && symbols.first_hit == FirstHit::AS_ROLLED, Skip::UsedUp)?;
        }
        let found = (self.allowed)(fight, symbols)?;
        Ok((terms.price.payment(fight, symbols)?, found))
    }

    #[inline(always)]
    pub(in crate::engine) fn attempt<'p>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) -> Outcome {
        let (payment, found) = self.check(fight, symbols)?;
        symbols.pay(payment);
        (self.apply)(fight, symbols, found);
        Ok(())
    }
}

/// A verb of `spend` or of `threat`.
pub trait Purchase: Rule {
    fn rule(self) -> &'static PurchaseEntry;

    /// Pays for it and applies it, if the rules allow it.
    fn buy<'p>(self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) -> Outcome;

    /// The highest price that the roll can still pay, if it has any symbol of this kind. A Triumph or a Despair counts for more than any.
    fn funds(roll: &Roll) -> Option<usize>;
}

fn funds(small: i16, whole: i16) -> Option<usize> {
    let funds = i32::from(small) + (i32::from(whole) << i16::BITS);
    (funds > 0).then_some(funds as usize)
}

impl Purchase for Spend {
    fn rule(self) -> &'static PurchaseEntry {
        self.entry()
    }

    fn buy<'p>(self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) -> Outcome {
        (self.entry().attempt)(fight, symbols).map(|()| symbols.bought[self as usize] += 1)
    }

    fn funds(roll: &Roll) -> Option<usize> {
        funds(roll.advantages, roll.triumphs)
    }
}

impl Purchase for Threat {
    fn rule(self) -> &'static PurchaseEntry {
        self.entry()
    }

    fn buy<'p>(self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) -> Outcome {
        (self.entry().attempt)(fight, symbols)
    }

    fn funds(roll: &Roll) -> Option<usize> {
        funds(-roll.advantages, roll.despairs)
    }
}

impl<'p> Fight<'p> {
    pub(in crate::engine) fn spend(&mut self, turn: &mut Turn<'p>, symbols: &mut UnspentSymbols<'p>) {
        self.pilot(turn.actor.member).spend(self, symbols);
        turn.spent = symbols.spent;
    }
}
