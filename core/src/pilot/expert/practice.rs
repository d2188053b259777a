//! Practice as a whole: what it is for, and what comes of it.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::features::strength;
use super::training::Training;
use super::transfer::{Inherited, RowNames};
use super::weights::{Weights, flag};
use super::{Decider, Style, Topic, styles};
use crate::engine::{Carried, Ending, Observer, State};
use crate::pilot::chain::fly_through;
use crate::pilot::plan::AtEnd;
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

/// A sortie is practised with at most so many of those before it and after it, so that a chain's practice grows in
/// step with its length.
const SORTIES_BEFORE: usize = 2;
const SORTIES_AFTER: usize = 2;

const FULL_FIGHTS: f32 = 9_000.0;
const FULL_TURNS: f32 = 175_000.0;
/// With experts on both sides the real fights take more of a run's time, so practice gets this share of its limits.
const SELF_PLAY_SHARE: f32 = 0.6;
/// A practice of `n` fights also stops after `n` times this many turns.
const TURNS_A_FIGHT: f32 = 30.0;

/// A side without weights follows its scripts.
pub type BothSides = BySide<Option<Weights>>;

#[derive(Clone, Default)]
pub struct Experts {
    /// For each of the [`PILOTS`].
    pilots: Arc<[BothSides]>,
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
    /// A pilot's share of the practice is so many fights, unless it comes to so many turns first.
    fn limits(self) -> (f32, f32) {
        match self {
            Self::Full => (FULL_FIGHTS, FULL_TURNS),
            Self::Fights(fights) => (FULL_FIGHTS.min(fights as f32), FULL_TURNS.min(fights as f32 * TURNS_A_FIGHT)),
        }
    }
}

pub struct Practice<'a> {
    /// Never empty. They differ only in their starting range, and the furthest comes last.
    pub plans: &'a [Plan<'a>],
    /// The sorties that come before this one, each without those after it.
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

    /// The same experts, but that these roles leave one topic to their own scripts in the first sortie.
    pub fn leaving(&self, roles: &[usize], topic: Topic) -> Self {
        let mut pilots = self.pilots.to_vec();
        for weights in pilots.iter_mut().flat_map(|sides| &mut sides.0).flatten() {
            weights.scripted.extend(roles.iter().map(|&role| (role, topic)));
        }
        Self { pilots: pilots.into(), ..self.clone() }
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

    fn new(pilots: Vec<BothSides>, plan: &Plan<'_>, next: Option<Arc<Self>>) -> Self {
        Self { pilots: pilots.into(), names: Side::BOTH.map(|side| RowNames::of(plan, side)).into(), next }
    }

    fn inherited(&self, plan: &Plan<'_>) -> Vec<BySide<Option<Inherited>>> {
        let matched = BySide::new(|side| self.names[side as usize].matched(plan, side));
        let inherit = |old: &BySide<Option<Weights>>| {
            BySide::new(|side| Some(Inherited::new(old[side].as_ref()?, &matched[side])))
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

/// Each pilot has fights of its own, and those that they share come last.
fn first_fight(pilot: usize) -> u64 {
    FIRST_FIGHT + ((pilot as u64) << 40)
}

impl<'a> Practice<'a> {
    /// The pilots share the start of their practice, and then go on apart. The result is the same on any threads.
    pub fn run(&self) -> Experts {
        let practise = |own: &Practice<'_>| {
            if !own.plan().encounter.has_experts() {
                return Vec::new();
            }
            let start = styles::start(own, first_fight(PILOTS));
            (0..PILOTS).into_par_iter().map(|pilot| start.clone().finish(first_fight(pilot), PILOTS)).collect()
        };
        self.last_sortie_first(|next| next.run(), practise)
    }

    /// As [`Experts::moved_to`], and then they practise the choices that are new to them.
    pub fn adapt(&self, experts: &Experts) -> Experts {
        let pilots = experts.inherited(self.plan()).into_par_iter().enumerate();
        self.last_sortie_first(
            |next| next.adapt(&experts.of_next_sortie()),
            |own| {
                pilots
                    .map(|(pilot, inherited)| Training::adapt(own, &inherited, first_fight(pilot)))
                    .collect::<Vec<_>>()
            },
        )
    }

    /// A fight is practised with the experts of the later sorties flying on from it, so that what it spends has a price.
    fn last_sortie_first(
        &self,
        practise_next: impl FnOnce(&Practice<'_>) -> Experts,
        practise_own: impl FnOnce(&Practice<'_>) -> Vec<BothSides>,
    ) -> Experts {
        let plan = self.plan();
        let Some(next) = plan.next() else { return Experts::new(practise_own(self), plan, None) };
        let alone = Plan::with_sorties(plan.encounter, 0);
        let earlier = [&self.earlier[self.earlier.len().saturating_sub(SORTIES_BEFORE - 1)..], &[&alone]].concat();
        let next = practise_next(&Practice { plans: std::slice::from_ref(next), earlier: &earlier, ..*self });
        let later = Experts { next: Some(next.into()), ..Experts::default() };
        // What a side plays for may name any later sortie.
        let has_own_aim = plan.encounter.sides.0.iter().any(|side| side.plays_for.is_some());
        let after = if has_own_aim { usize::MAX } else { SORTIES_AFTER };
        let cut_short = |plan: &Plan<'a>| Plan::with_sorties(plan.encounter, after).with(later.clone());
        let plans: Vec<_> = self.plans.iter().map(cut_short).collect();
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

    /// Each side's mean reward in fights from this number on, for a `share` of one pilot's practice.
    pub(super) fn score(
        &self,
        weights: BySide<Option<&Weights>>,
        first_fight: u64,
        share: f32,
        for_harm: f32,
    ) -> BySide<f64> {
        let (deciders, in_a_row) = (deciders(weights), (400.0 / self.turns_per_round()).clamp(1.0, 25.0) as u64);
        let (mut sums, mut fights, mut rounds) = (BySide([0.0; 2]), 0, 0);
        while self.share_taken(fights, rounds) < share {
            for plan in self.plans {
                let mut add = AtEnd(|state: &State<'_>, ending| {
                    Side::BOTH
                        .into_iter()
                        .for_each(|it| sums[it] += f64::from(self.reward(state, ending, it, for_harm)));
                    rounds += state.rounds_of_run();
                });
                self.fight(plan, &deciders, first_fight + fights..first_fight + fights + in_a_row, &mut add);
                fights += in_a_row;
            }
        }
        BySide::new(|side| sums[side] / fights as f64)
    }

    /// The share of one pilot's practice that so many fights and rounds take.
    pub(super) fn share_taken(&self, fights: u64, rounds: u64) -> f32 {
        let (most_fights, most_turns) = self.length.limits();
        let taken = (fights as f32 / most_fights).max(rounds as f32 * self.turns_per_round() / most_turns);
        if self.is_self_play() { taken / SELF_PLAY_SHARE } else { taken }
    }

    /// A scripted turn counts as a fraction of an expert's.
    pub(super) fn turns_per_round(&self) -> f32 {
        let seats = self.plan().encounter.seats();
        seats.map(|it| it.ship.units() as f32 * if it.crew.policy.expert.is_some() { 1.0 } else { 0.2 }).sum()
    }

    /// The number of the side's rows of weights, if it has experts.
    pub(super) fn rows(&self, side: Side) -> Option<usize> {
        Some(self.plan().rows[side]).filter(|&rows| rows > 0)
    }

    pub(super) fn following(&self, side: Side, style: Style) -> Option<Weights> {
        self.rows(side).map(|rows| Weights::following(style, rows))
    }

    /// Whether both sides have experts.
    pub(super) fn is_self_play(&self) -> bool {
        !self.plan().rows.0.contains(&0)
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
