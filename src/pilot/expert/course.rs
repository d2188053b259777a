//! One pilot's practice: race the styles, go on with the best, and check it against the script.

use std::cell::{RefCell, RefMut};

use super::decision::{Demand, Trace};
use super::learner::Learner;
use super::practice::deciders;
use super::styles::Style;
use super::weights::Weights;
use super::{Decider, Practice};
use crate::engine::{Observer, State, Verdict};
use crate::pilot::with_dice;
use crate::rules::{BySide, Side};

const RATE: f32 = 0.1;
/// The worth of keeping choices in play, for a lone expert. Among many, each decision matters less, and so does this.
const VARIETY: f32 = 0.04;
/// A batch is fought this many times over, on the same dice.
const PASSES: u32 = 4;
/// While the styles race, this much of the reward is for harm, so that a side that never wins still learns.
const HARM: f32 = 0.1;
/// These two are in mean reward. Earlier weights are taken up again only if they do better by the second.
const FAR_AHEAD: f64 = 0.15;
const SETBACK: f64 = 0.01;

type Learners = BySide<Option<Learner>>;

pub struct Course<'c> {
    practice: &'c Practice<'c>,
    next_fight: u64,
    /// In a round. A scripted turn counts as a fraction of an expert's.
    turns: f32,
}

/// A stretch of learning.
#[derive(Clone, Copy)]
struct Stage {
    /// Of the course.
    share: f32,
    /// The part of the full rate of learning, at its start and at its end.
    rates: (f32, f32),
    for_harm: f32,
    /// The choices to drop at its end.
    is_unwanted: fn(&Demand) -> bool,
}

const HEAT: Stage = Stage {
    share: 0.45,
    rates: (1.0, 1.0),
    for_harm: HARM,
    is_unwanted: |it| it.times_open > 500 && it.times_best == 0 && it.best_chance < 0.15,
};
const MIDDLE: Stage = Stage {
    share: 0.25,
    rates: (1.0, 0.7),
    for_harm: 0.0,
    is_unwanted: |it| it.times_best == 0 && it.best_chance < 0.3,
};
const LAST: Stage =
    Stage { share: 0.3, rates: (0.7, 0.1), for_harm: 0.0, is_unwanted: |it| it.times_best <= it.times_open / 2000 };

struct Learnt {
    /// Averaged over the last batches, which steadies two sides that chase one another.
    weights: BySide<Option<Weights>>,
    fights: u64,
}

struct AtEnd<F>(F);

impl<F: FnMut(&State<'_>, Verdict)> Observer for AtEnd<F> {
    fn fight_ends(&mut self, state: &State<'_>, verdict: Verdict) {
        self.0(state, verdict);
    }
}

impl<'c> Course<'c> {
    pub fn new(practice: &'c Practice<'c>, first_fight: u64) -> Self {
        let seats = practice.plan.encounter.seats();
        let turns = seats.map(|it| it.ship.units() as f32 * if it.crew.policy.expert.is_some() { 1.0 } else { 0.2 });
        Self { practice, next_fight: first_fight, turns: turns.sum() }
    }

    pub fn run(mut self) -> BySide<Option<Weights>> {
        let plan = self.practice.plan;
        let share = HEAT.share / Side::BOTH.into_iter().filter(|&side| plan.rows[side] > 0).count() as f32;
        let mut learners = BySide::new(|side| (plan.rows[side] > 0).then(|| self.race(side, share)).flatten());
        let raced = BySide::new(|side| Some(learners[side].as_ref()?.weights.clone()));
        let midway = self.learn(&mut learners, MIDDLE).weights;
        let Learnt { mut weights, fights } = self.learn(&mut learners, LAST);
        for side in Side::BOTH.into_iter().filter(|&side| plan.rows[side] > 0) {
            let earlier = [midway[side].as_ref(), raced[side].as_ref()];
            weights[side] = self.check(side, &weights, earlier, fights / 2).cloned();
        }
        weights
    }

    /// The best on fresh fights of the side's `latest` weights, its `earlier` ones, and its scripts, which are `None`.
    fn check<'w>(
        &mut self,
        side: Side,
        latest: &'w BySide<Option<Weights>>,
        earlier: [Option<&'w Weights>; 2],
        fights: u64,
    ) -> Option<&'w Weights> {
        let mut seats = self.practice.plan.encounter.seats().filter(|seat| seat.ship.side == side);
        let may_follow_script = seats.all(|seat| seat.crew.policy.expert.is_none_or(|it| it.may_follow_script));
        let score =
            |own| self.score(BySide::new(|it| if it == side { own } else { latest[it].as_ref() }), side, fights, 0.0);
        let mut best = (score(latest[side].as_ref()), latest[side].as_ref());
        let rivals =
            earlier.map(|weights| (weights, SETBACK)).into_iter().chain(may_follow_script.then_some((None, 0.0)));
        for (weights, margin) in rivals {
            let score = score(weights);
            if score > best.0 + margin {
                best = (score, weights);
            }
        }
        self.next_fight += fights;
        best.1
    }

    /// Each style learns against the enemy's scripts. The two best go on to a second heat, unless one is far ahead.
    fn race(&mut self, side: Side, share: f32) -> Option<Learner> {
        let styles = Style::open_to(self.practice.plan.encounter, side);
        let mut field: Vec<_> = styles.into_iter().map(|style| self.learner(style, side)).collect();
        for (share, places) in [(0.4 * share, 2), (0.6 * share, 1)] {
            let stage = Stage { share: share / field.len() as f32, ..HEAT };
            let entrant = |learner: Learner| BySide::new(|own| (own == side).then(|| learner.clone()));
            let mut entrants: Vec<_> = field.into_iter().map(entrant).collect();
            let learnt: Vec<_> = entrants.iter_mut().map(|learners| self.learn(learners, stage)).collect();
            let fights = learnt.iter().map(|it| it.fights / 2).min().filter(|_| learnt.len() > 1).unwrap_or(0);
            let score = |it: &Learnt| self.score(BySide::new(|side| it.weights[side].as_ref()), side, fights, HARM);
            let mut ranked: Vec<_> = learnt.iter().map(score).zip(entrants).collect();
            self.next_fight += fights;
            ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
            let least = ranked.first()?.0 - FAR_AHEAD;
            let best = ranked.into_iter().take(places).filter(|(score, _)| *score >= least);
            field = best.filter_map(|(_, mut learners)| learners[side].take()).collect();
        }
        field.pop()
    }

    fn learner(&self, style: Style, side: Side) -> Learner {
        let plan = self.practice.plan;
        let (mut weights, mut turns) = (Weights::zero(plan.rows[side]), 0);
        for role in plan.setup.roles().filter(|role| role.seat.ship.side == side) {
            if let Some(choices) = &plan.choices[role.id] {
                style.teach(role, choices, &mut weights);
                turns += role.seat.ship.units();
            }
        }
        Learner::new(weights, plan.encounter.ships.len(), turns)
    }

    fn learn(&mut self, learners: &mut Learners, stage: Stage) -> Learnt {
        let practice = self.practice;
        let (most_fights, most_turns) = practice.length.limits();
        // With experts on both sides, the real fights take more of a run's time.
        let most_turns = most_turns * if practice.plan.rows.0.contains(&0) { 1.0 } else { 0.7 };
        let per_pass = (24.0 / self.turns).clamp(4.0, 6.0) as u64;
        let seed = practice.seed.rotate_left(20) ^ self.next_fight << 1;
        let mut traces = BySide::new(|side| Trace::new(seed ^ side as u64, practice.plan.rows[side]));
        let mut learnt =
            Learnt { weights: BySide::new(|side| Some(learners[side].as_ref()?.weights.clone())), fights: 0 };
        let (mut done, mut rounds, mut batches) = (0.0_f32, 0, 0.0_f32);
        while done < 1.0 {
            let rate = stage.rates.0 + (stage.rates.1 - stage.rates.0) * done;
            rounds += self.fight_batch(learners, &mut traces, per_pass, stage.for_harm);
            (learnt.fights, batches) = (learnt.fights + per_pass * u64::from(PASSES), batches + 1.0);
            for side in Side::BOTH {
                if let Some((learner, average)) = learners[side].as_mut().zip(learnt.weights[side].as_mut()) {
                    learner.critic.end_batch(&mut traces[side], rate * VARIETY / self.turns / self.turns.sqrt());
                    learner.step(rate * RATE);
                    average.move_toward(&learner.weights, (4.0 / batches).min(1.0));
                }
            }
            done = (learnt.fights as f32 / most_fights).max(rounds as f32 * self.turns / most_turns) / stage.share;
            (practice.progress)();
        }
        for side in Side::BOTH {
            if let Some((learner, average)) = learners[side].as_mut().zip(learnt.weights[side].as_mut()) {
                learner.drop_unwanted(&traces[side], stage.is_unwanted);
                average.dropped.clone_from(&learner.weights.dropped);
            }
        }
        learnt
    }

    /// Gives the number of rounds that were fought.
    fn fight_batch(
        &mut self,
        learners: &mut Learners,
        traces: &mut BySide<Trace>,
        per_pass: u64,
        for_harm: f32,
    ) -> u64 {
        let (practice, mut deciders, mut critics) = (self.practice, BySide([None, None]), Vec::new());
        for ((side, learner), trace) in Side::BOTH.into_iter().zip(&mut learners.0).zip(&mut traces.0) {
            if let Some(Learner { weights, critic, .. }) = learner {
                deciders[side] = Some(RefCell::new(Decider::new(weights, Some(trace))));
                critics.push((side, critic));
            }
        }
        let trace =
            |side: Side| RefMut::filter_map(deciders[side].as_ref()?.borrow_mut(), |it| it.trace.as_deref_mut()).ok();
        let (numbers, mut rounds) = (self.next_fight..self.next_fight + per_pass, 0);
        self.next_fight = numbers.end;
        for pass in 0..PASSES {
            let mut fight = 0;
            let mut judge = AtEnd(|state: &State<'_>, verdict| {
                for (side, critic) in &mut critics {
                    if let Some(mut trace) = trace(*side) {
                        critic.end_fight(&mut trace, practice.reward(state, verdict, *side, for_harm), fight, pass);
                    }
                }
                (fight, rounds) = (fight + 1, rounds + u64::from(state.round));
            });
            with_dice(practice.seed, |dice| {
                practice.plan.fight_with(&deciders, numbers.clone(), dice, &mut judge, None)
            });
        }
        rounds
    }

    /// The side's mean reward in the next fights, which are the same ones until the course moves on.
    fn score(&self, weights: BySide<Option<&Weights>>, side: Side, fights: u64, for_harm: f32) -> f64 {
        let (practice, mut sum) = (self.practice, 0.0);
        let mut add =
            AtEnd(|state: &State<'_>, verdict| sum += f64::from(practice.reward(state, verdict, side, for_harm)));
        let numbers = self.next_fight..self.next_fight + fights;
        with_dice(practice.seed, |dice| practice.plan.fight_with(&deciders(weights), numbers, dice, &mut add, None));
        sum / fights.max(1) as f64
    }
}
