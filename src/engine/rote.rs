//! Spending by rote. With the usual lists, what a roll buys can be worked out before the fight, by the rules that
//! read the lists. A listener always reads every line, and the tests hold the two ways to the very same fights.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::board::Parties;
use super::condition::Symbols;
use super::facts::Facts;
use super::fight::{Fight, Setup};
use super::order::{Order, Test};
use super::plan::{Role, Shot};
use super::purse::{Goods, Purse, Staple, Strike, repeats};
use super::turn::Actor;
use super::unit::Unit;
use crate::dice::{Check, Roll};
use crate::policy::{Spend, Stat, Threat};
use crate::rules::{Quality, Zone};

/// Richer rolls, longer lists and further tables are rare, and are left to the reading of lines.
const ADVANTAGES: usize = 8;
const TRIUMPHS: usize = 2;
const MOST_LINES: usize = 16;
const MOST_TABLES: usize = 256;

/// By [`Case`], having an ally, Triumphs, and advantage.
pub struct SpendTable([[[[Basket; ADVANTAGES]; TRIUMPHS]; 2]; 4]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Miss,
    HarmlessHit,
    DamagingHit,
    TargetGone,
}

impl Case {
    #[inline(always)]
    pub fn of_hit(damage: i32) -> Self {
        if damage == 0 { Self::HarmlessHit } else { Self::DamagingHit }
    }

    #[inline(always)]
    pub fn unless_gone(self, target: &Unit<'_>) -> Self {
        if target.is_fighting() { self } else { Self::TargetGone }
    }
}

/// The pending dice that a roll buys before its first strike, and then that strike.
#[derive(Default)]
struct Basket {
    for_self: Check,
    for_side: Check,
    for_target: Check,
    sequel: Option<Box<Sequel>>,
}

pub struct Sequel {
    strike: Strike,
    if_target_stays: Basket,
    if_target_goes: Basket,
}

/// All that a table depends on: the lines, Linked, the price of a Critical Hit, Guided, and a minion target.
type Terms = (Vec<(Staple, u32)>, u8, i16, bool, bool);

/// One plan's tables, which its shots share.
#[derive(Default)]
pub struct SpendTables(BTreeMap<Terms, Arc<SpendTable>>);

impl SpendTables {
    /// `None` unless every line is a staple whose condition the facts decide.
    pub fn get(&mut self, orders: &[Order<Spend>], shot: &Shot<'_>, at_minions: bool) -> Option<Arc<SpendTable>> {
        if orders.len() > MOST_LINES || self.0.len() == MOST_TABLES {
            return None;
        }
        let line = |order: &Order<Spend>| {
            Staple::of(order.verb).filter(|_| order.is_plain()).map(|staple| (staple, order.ruled_out_by.bits()))
        };
        let lines = orders.iter().map(line).collect::<Option<_>>()?;
        let terms = (lines, shot.linked, shot.crit_cost, shot.weapon.has(Quality::Guided), at_minions);
        Some(Arc::clone(self.0.entry(terms).or_insert_with(|| Arc::new(SpendTable::new(orders, shot, at_minions)))))
    }
}

impl SpendTable {
    fn new(orders: &[Order<Spend>], shot: &Shot<'_>, at_minions: bool) -> Self {
        let basket = |case, has_ally, triumphs: usize, advantages: usize| {
            let roll = Roll { triumphs: triumphs as i16, ..Roll::new(0, advantages as i16) };
            let symbols =
                Symbols { roll, hit: case != Case::Miss, ion: false, damage: (case == Case::DamagingHit).into() };
            let purse = Purse::new(symbols, Some((shot, Zone::Fore)), at_minions);
            Basket::new(orders, purse, case != Case::TargetGone, has_ally)
        };
        Self([Case::Miss, Case::HarmlessHit, Case::DamagingHit, Case::TargetGone].map(|case| {
            [false, true]
                .map(|has_ally| from_fn(|triumphs| from_fn(|advantages| basket(case, has_ally, triumphs, advantages))))
        }))
    }
}

impl Basket {
    fn new(orders: &[Order<Spend>], mut purse: Purse<'_>, target_is_there: bool, has_ally: bool) -> Self {
        let mut basket = Self::default();
        for (line, order) in orders.iter().enumerate() {
            let is_bought = |&staple: &Staple| {
                !purse.facts().intersects(order.ruled_out_by)
                    && staple
                        .goods()
                        .are_on_sale(target_is_there, has_ally)
                        .and_then(|()| purse.pay_for(staple))
                        .is_ok()
            };
            match Staple::of(order.verb).filter(is_bought).map(Staple::goods) {
                None => {}
                Some(Goods::ForSelf(die)) => basket.for_self += die,
                Some(Goods::ForSide(die)) => basket.for_side += die,
                Some(Goods::ForTarget(die)) => basket.for_target += die,
                Some(Goods::Strike(strike)) => {
                    let rest = &orders[line + usize::from(!repeats(order.verb))..];
                    let [if_target_stays, if_target_goes] =
                        [true, false].map(|stays| Self::new(rest, purse, stays, has_ally));
                    return Self {
                        sequel: Some(Box::new(Sequel { strike, if_target_stays, if_target_goes })),
                        ..basket
                    };
                }
            }
        }
        basket
    }

    #[inline(always)]
    fn hand_out(&self, Parties { unit, force, target }: Parties<'_, '_>) -> Rote<'_> {
        // The attack has just taken these two, so they are far from their limit.
        unit.pending += self.for_self;
        force.pending += self.for_side;
        target.pending.pend(self.for_target);
        self.sequel.as_deref().map_or(Rote::Done, Rote::Strikes)
    }
}

/// A `threat` list that turns threat into system strain first, for as long as the ship has strain to spare.
#[derive(Clone, Copy)]
pub struct StrainFirst {
    below_percent: i64,
    least_left: i32,
}

impl StrainFirst {
    pub const NEVER: Self = Self { below_percent: 0, least_left: 1 };

    pub fn of(orders: &[Order<Threat>]) -> Self {
        let takes_threat = |order: &&Order<Threat>| order.ruled_out_by != Facts::levels_below(Facts::TOP_LEVEL);
        let narrowed = |rule: Self, test: &Test| match *test {
            Test::Own { stat: Stat::SystemStrainPct, least: ..=0, most } => {
                Some(Self { below_percent: rule.below_percent.min(i64::from(most) + 1), ..rule })
            }
            Test::Own { stat: Stat::SystemStrainLeft, least, most: i32::MAX } => {
                Some(Self { least_left: rule.least_left.max(least), ..rule })
            }
            _ => None,
        };
        let first = orders.iter().find(takes_threat).filter(|order| order.verb == Threat::Strain);
        let up_to_the_threshold = Self { below_percent: 100, least_left: 1 };
        first.and_then(|order| order.tests.iter().try_fold(up_to_the_threshold, narrowed)).unwrap_or(Self::NEVER)
    }

    /// Strains the ship if the last point would still be bought, and so all of them.
    #[inline(always)]
    fn takes_all(self, threat: i32, unit: &mut Unit<'_>) -> bool {
        let before_last = unit.strain + threat - 1;
        let whole = i64::from(unit.strain_threshold) * i64::from(unit.size);
        let takes_all = unit.strain_limit - before_last >= self.least_left
            && 100 * i64::from(before_last) < self.below_percent * whole;
        if takes_all {
            unit.strain += threat;
        }
        takes_all
    }
}

/// How far spending by rote has come.
pub enum Rote<'p> {
    Done,
    Strikes(&'p Sequel),
    /// Nothing is spent, and the lists must be read.
    Unfit,
}

impl<'p> Rote<'p> {
    /// Spends a plain attack's roll as far as its first strike. The attacker is still in the fight.
    #[inline(always)]
    pub fn begin(role: &Role<'_>, shot: &'p Shot<'p>, roll: Roll, case: Case, parties: Parties<'_, '_>) -> Self {
        let Roll { advantages, triumphs, despairs, .. } = roll;
        let (small, whole) = (usize::from(advantages as u16), usize::from(triumphs as u16));
        match &shot.spend_table {
            Some(table) if small < ADVANTAGES && whole < TRIUMPHS && despairs == 0 => {
                table.0[case as usize][usize::from(parties.force.crew > 1)][whole][small].hand_out(parties)
            }
            _ if advantages < 0
                && (triumphs, despairs) == (0, 0)
                && role.strain_first.takes_all(-i32::from(advantages), parties.unit) =>
            {
                Self::Done
            }
            _ => Self::Unfit,
        }
    }
}

impl<'p, S: Setup> Fight<'p, S> {
    #[inline(always)]
    pub(super) fn begin_rote(&mut self, actor: Actor<'p>, shot: &'p Shot<'p>, roll: Roll, case: Case) -> Rote<'p> {
        // Under the core rules, nothing happens to an attacker between the roll and its spending.
        if S::EXTRAS && (!self[actor.unit].is_fighting() || self[actor.member].out) {
            return Rote::Unfit;
        }
        let Some(parties) = self.parties(actor.unit, actor.target) else { return Rote::Unfit };
        Rote::begin(actor.role, shot, roll, case.unless_gone(parties.target), parties)
    }

    /// False if the lists must be read after all.
    #[inline(always)]
    pub(super) fn finish_rote(
        &mut self,
        mut rote: Rote<'p>,
        actor: Actor<'p>,
        shot: &'p Shot<'p>,
        zone: Zone,
        damage: i32,
    ) -> bool {
        while let Rote::Strikes(sequel) = rote {
            self.strike(actor, sequel.strike, shot, zone, damage);
            let Some(parties) = self.parties(actor.unit, actor.target) else { break };
            let basket = if parties.target.is_fighting() { &sequel.if_target_stays } else { &sequel.if_target_goes };
            rote = basket.hand_out(parties);
        }
        !matches!(rote, Rote::Unfit)
    }
}
