//! Practice as a whole: what it is for, and what comes of it.

use std::cell::RefCell;
use std::sync::Arc;

use rayon::prelude::*;

use super::Decider;
use super::course::Course;
use super::features::strength;
use super::weights::{Weights, flag};
use crate::engine::{State, Verdict};
use crate::pilot::Plan;
use crate::rules::{BySide, Side};

/// So many practise apart and share a run's fights, so that their spread shows the luck of practice.
pub const PILOTS: usize = 4;

/// No run or study reaches these fight numbers.
const FIRST_FIGHT: u64 = 1 << 63;
/// The part of the reward that is for keeping ships whole: in a fight that is won, and in any.
const WHOLE_IF_WON: f32 = 0.02;
const WHOLE: f32 = 0.002;

/// For each of the [`PILOTS`], each side's weights. A side without any follows its scripts.
#[derive(Clone, Default)]
pub struct Experts(Arc<[BySide<Option<Weights>>]>);

#[derive(Clone, Copy)]
pub enum Length {
    Full,
    Brief,
}

impl Length {
    /// A pilot learns from so many fights, unless it comes to so many turns first.
    pub(super) fn limits(self) -> (f32, f32) {
        match self {
            Self::Full => (18_000.0, 1_400_000.0),
            Self::Brief => (5_000.0, 36_000.0),
        }
    }
}

pub struct Practice<'a> {
    pub plan: &'a Plan<'a>,
    pub seed: u64,
    pub length: Length,
    /// Whether a finished fight gave the side what it plays for.
    pub succeeded: &'a (dyn Fn(&State<'_>, Verdict, Side) -> bool + Sync),
    /// Is called after each batch of fights.
    pub progress: &'a (dyn Fn() + Sync),
}

impl Experts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(in crate::pilot) fn deciders(&self, pilot: usize) -> BySide<Option<RefCell<Decider<'_>>>> {
        deciders(BySide::new(|side| self.0.get(pilot)?[side].as_ref()))
    }
}

pub fn deciders(weights: BySide<Option<&Weights>>) -> BySide<Option<RefCell<Decider<'_>>>> {
    BySide::new(|side| weights[side].map(|weights| RefCell::new(Decider::new(weights, None))))
}

impl Practice<'_> {
    /// Each pilot practises on one thread, so the result is the same for any number of them.
    pub fn run(&self) -> Experts {
        let pilots = if self.plan.encounter.has_experts() { PILOTS } else { 0 };
        let course = |pilot| Course::new(self, FIRST_FIGHT + ((pilot as u64) << 40)).run();
        Experts((0..pilots).into_par_iter().with_max_len(1).map(course).collect::<Vec<_>>().into())
    }

    /// From 0 to 1. The share `for_harm` of it goes by the harm done to the enemy.
    pub(super) fn reward(&self, state: &State<'_>, verdict: Verdict, side: Side, for_harm: f32) -> f32 {
        let whole = |side| {
            let units = state.units.iter().filter(|unit| unit.side == side);
            let (sum, count) = units.fold((0.0, 0.0), |(sum, count), unit| {
                (
                    sum + f32::from(unit.flying) + f32::from(unit.size) * strength(unit),
                    count + 2.0 * f32::from(unit.size),
                )
            });
            sum / count
        };
        let (won, own) = (flag((self.succeeded)(state, verdict, side)), whole(side));
        let reward = won * (1.0 - WHOLE - WHOLE_IF_WON * (1.0 - own)) + WHOLE * own;
        reward + for_harm * (1.0 - whole(side.enemy()) - reward)
    }
}
