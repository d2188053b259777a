//! Practice as a whole: what it is for, and what comes of it.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::Decider;
use super::features::strength;
use super::training::Training;
use super::transfer::{Inherited, RowNames};
use super::weights::{Weights, flag};
use crate::engine::{Carried, Ending, Observer, State};
use crate::pilot::chain::fly_through;
use crate::pilot::{Plan, with_dice};
use crate::rules::{BySide, Side};

/// The number of experts who practise independently and share a run's fights. Their spread shows the luck of practice.
pub const PILOTS: usize = 4;

/// No run or study reaches these fight numbers.
const FIRST_FIGHT: u64 = 1 << 63;
/// The part of the reward that is for keeping ships whole: in a fight that is won, and in any.
const WHOLE_IF_WON: f32 = 0.02;
const WHOLE: f32 = 0.002;

/// If the scripts win the earlier sorties in none of so many runs, a later one is practised with fresh ships.
const MOST_TRIES: u64 = 4;

/// A practice of `n` fights also stops after `n` times this many turns.
const TURNS_A_FIGHT: f32 = 30.0;

#[derive(Clone, Default)]
pub struct Experts {
    /// For each of the [`PILOTS`], each side's weights. A side without any follows its scripts.
    pilots: Arc<[BySide<Option<Weights>>]>,
    names: Arc<[RowNames; 2]>,
    /// Those of the next sortie.
    next: Option<Arc<Self>>,
}

#[derive(Clone, Copy)]
pub enum Length {
    Full,
    Fights(u64),
}

impl Length {
    /// A pilot learns from so many fights, unless it comes to so many turns first.
    pub(super) fn limits(self) -> (f32, f32) {
        match self {
            Self::Full => (18_000.0, 1_400_000.0),
            Self::Fights(fights) => (fights as f32, fights as f32 * TURNS_A_FIGHT),
        }
    }
}

pub struct Practice<'a> {
    /// Never empty. They differ only in their starting range, and the furthest comes last.
    pub plans: &'a [Plan<'a>],
    /// The sorties that come before this one, each made by [`Plan::alone`].
    pub earlier: &'a [&'a Plan<'a>],
    pub seed: u64,
    pub length: Length,
    /// Whether a finished fight gave the side what it plays for.
    pub succeeded: &'a (dyn Fn(&State<'_>, Ending, Side) -> bool + Sync),
    /// Is called after each batch of fights.
    pub progress: &'a (dyn Fn() + Sync),
}

impl Experts {
    pub fn of_next_sortie(&self) -> Self {
        self.next.as_deref().cloned().unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.pilots.is_empty()
    }

    /// The same experts in another version of their encounter, with no more practice.
    pub fn moved_to(&self, plan: &Plan<'_>) -> Self {
        let weights = |inherited: BySide<Option<Inherited>>| BySide(inherited.0.map(|own| Some(own?.weights)));
        let next = plan.next().map(|next| self.of_next_sortie().moved_to(next).into());
        Self::new(self.inherited(plan).into_iter().map(weights).collect(), plan, next)
    }

    fn new(pilots: Vec<BySide<Option<Weights>>>, plan: &Plan<'_>, next: Option<Arc<Self>>) -> Self {
        Self { pilots: pilots.into(), names: Side::BOTH.map(|side| RowNames::of(plan, side)).into(), next }
    }

    fn inherited(&self, plan: &Plan<'_>) -> Vec<BySide<Option<Inherited>>> {
        let matched = BySide::new(|side| self.names[side as usize].matched(plan, side));
        let inherit = |old: &BySide<Option<Weights>>| {
            BySide::new(|side| Some(Inherited::new(old[side].as_ref()?, &matched[side], plan, side)))
        };
        self.pilots.iter().filter(|_| plan.encounter.has_experts()).map(inherit).collect()
    }

    pub(in crate::pilot) fn deciders(&self, pilot: usize) -> BySide<Option<RefCell<Decider<'_>>>> {
        deciders(BySide::new(|side| self.pilots.get(pilot)?[side].as_ref()))
    }
}

pub fn deciders(weights: BySide<Option<&Weights>>) -> BySide<Option<RefCell<Decider<'_>>>> {
    BySide::new(|side| weights[side].map(|weights| RefCell::new(Decider::new(weights, None))))
}

impl<'a> Practice<'a> {
    /// Each pilot practises on one thread, so the result is the same for any number of them.
    pub fn run(&self) -> Experts {
        let pilots = if self.plan().encounter.has_experts() { PILOTS } else { 0 };
        self.last_sortie_first(
            |next| next.run(),
            |own| (0..pilots).into_par_iter().map(|pilot| own.training(pilot).run()).collect::<Vec<_>>(),
        )
    }

    /// As [`Experts::moved_to`], and then they practise the choices that are new to them.
    pub fn adapt(&self, experts: &Experts) -> Experts {
        let pilots = experts.inherited(self.plan()).into_par_iter().enumerate();
        self.last_sortie_first(
            |next| next.adapt(&experts.of_next_sortie()),
            |own| pilots.map(|(pilot, inherited)| own.training(pilot).adapt(&inherited)).collect::<Vec<_>>(),
        )
    }

    /// A fight is practised with the experts of the later sorties flying on from it, so that what it spends has a price.
    fn last_sortie_first(
        &self,
        practise_next: impl FnOnce(&Practice<'_>) -> Experts,
        practise_own: impl FnOnce(&Practice<'_>) -> Vec<BySide<Option<Weights>>>,
    ) -> Experts {
        let plan = self.plan();
        let Some(next) = plan.next() else { return Experts::new(practise_own(self), plan, None) };
        let alone = Plan::alone(plan.encounter);
        let earlier = [self.earlier, &[&alone]].concat();
        let next = practise_next(&Practice { plans: std::slice::from_ref(next), earlier: &earlier, ..*self });
        let later = Experts { next: Some(next.into()), ..Experts::default() };
        let plans: Vec<_> = self.plans.iter().map(|plan| Plan::new(plan.encounter).with(later.clone())).collect();
        Experts::new(practise_own(&Practice { plans: &plans, ..*self }), plan, later.next)
    }

    /// A later sortie starts by turns with fresh ships, and as scripted pilots left them. Good play lies between.
    pub(super) fn fight(
        &self,
        plan: &Plan<'_>,
        deciders: &BySide<Option<RefCell<Decider<'_>>>>,
        numbers: Range<u64>,
        observer: &mut dyn Observer,
    ) {
        let mut fight = |numbers: Range<u64>, carried: Option<Carried<'_, '_>>| {
            with_dice(self.seed, |dice| plan.fight_with(deciders, (numbers, carried), dice, observer, None));
        };
        if self.earlier.is_empty() {
            return fight(numbers, None);
        }
        for number in numbers {
            let mut fight_on = |carried: Option<Carried<'_, '_>>| fight(number..number + 1, carried);
            let mut seeds = (1..=MOST_TRIES).map(|attempt| self.seed.wrapping_add(attempt << 32));
            if number % 2 == 0 || !seeds.any(|seed| fly_through(self.earlier, (seed, number), None, &mut fight_on)) {
                fight_on(None);
            }
        }
    }

    fn training(&self, pilot: usize) -> Training<'_> {
        Training::new(self, FIRST_FIGHT + ((pilot as u64) << 40))
    }

    pub(super) fn plan(&self) -> &'a Plan<'a> {
        &self.plans[self.plans.len() - 1]
    }

    /// From 0 to 1. The share `for_harm` of it goes by the harm done to the enemy.
    pub(super) fn reward(&self, state: &State<'_>, ending: Ending, side: Side, for_harm: f32) -> f32 {
        let whole = |side| {
            let units = state.units().filter(|unit| unit.side == side);
            let (sum, count) = units.fold((0.0, 0.0), |(sum, count), unit| {
                (
                    sum + f32::from(unit.flying) + f32::from(unit.size) * strength(unit),
                    count + 2.0 * f32::from(unit.size),
                )
            });
            sum / count
        };
        let (won, own) = (flag((self.succeeded)(state, ending, side)), whole(side));
        let reward = won * (1.0 - WHOLE - WHOLE_IF_WON * (1.0 - own)) + WHOLE * own;
        reward + for_harm * (1.0 - whole(side.enemy()) - reward)
    }
}
