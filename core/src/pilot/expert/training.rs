//! One pilot's practice: race the styles, go on with the best, and check it against the script.

use std::cell::RefCell;

use super::decision::{Trace, Usage};
use super::learner::Learner;
use super::practice::deciders;
use super::styles::Style;
use super::transfer::Inherited;
use super::weights::Weights;
use super::{Decider, Practice};
use crate::engine::State;
use crate::pilot::plan::AtEnd;
use crate::rules::{BySide, Side};

const LEARNING_RATE: f32 = 0.1;
/// The reward for entropy, for a lone expert. It is scaled down for a larger side, where each decision matters less.
const ENTROPY_BONUS: f32 = 0.04;
/// Factors on the learning rate and the entropy bonus when both sides learn, since each then has a moving target.
const SELF_PLAY: (f32, f32) = (0.6, 0.3);
/// A batch is fought this many times over, on the same dice.
const PASSES: u32 = 4;
/// While the styles race, this much of the reward is for harm, so that a side that never wins still learns.
const HARM: f32 = 0.1;
/// A style that trails the best by this much mean reward is dropped.
const FAR_AHEAD: f64 = 0.15;
/// Is added to brawling's mean reward when both sides learn.
const HEAD_START: f64 = 0.1;
/// Earlier weights replace the latest only if their mean reward is higher by this much.
const ROLLBACK_MARGIN: f64 = 0.01;

type Learners = BySide<Option<Learner>>;

pub struct Training<'c> {
    practice: &'c Practice<'c>,
    next_fight: u64,
    /// Turns in a round. A scripted turn counts as a fraction of an expert's.
    turns: f32,
}

/// A stretch of learning.
#[derive(Clone, Copy)]
struct Stage {
    /// The share of all the practice that it takes.
    share: f32,
    /// The part of the full rate of learning, at its start and at its end.
    rates: (f32, f32),
    for_harm: f32,
    /// The choices to drop at its end.
    is_unwanted: fn(&Usage) -> bool,
}

const STYLE_TRIAL: Stage = Stage {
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

/// How much the worse of two results counts, when it is not known which the enemy will give.
const WORST_CASE: f64 = 0.75;

const ADAPTING: Stage = Stage { share: 1.0, rates: (1.0, 0.1), ..LAST };

struct Learnt {
    /// Averaged over the last batches, which steadies two sides that chase one another.
    weights: BySide<Option<Weights>>,
    fights: u64,
}

impl<'c> Training<'c> {
    pub fn new(practice: &'c Practice<'c>, first_fight: u64) -> Self {
        let seats = practice.plan().encounter.seats();
        let turns = seats.map(|it| it.ship.units() as f32 * if it.crew.policy.expert.is_some() { 1.0 } else { 0.2 });
        Self { practice, next_fight: first_fight, turns: turns.sum() }
    }

    pub fn run(mut self) -> BySide<Option<Weights>> {
        let plan = self.practice.plan();
        let share = STYLE_TRIAL.share / Side::BOTH.into_iter().filter(|&side| plan.rows[side] > 0).count() as f32;
        let mut learners = BySide::new(|side| (plan.rows[side] > 0).then(|| self.race(side, share)).flatten());
        let raced = BySide::new(|side| Some(learners[side].as_ref()?.weights.clone()));
        let midway = self.learn(&mut learners, None, MIDDLE).weights;
        let Learnt { weights, fights } = self.learn(&mut learners, None, LAST);
        BySide::new(|side| {
            // An earlier self would win only where it happens to catch the other side's experts out.
            let earlier = [&midway[side], &raced[side]].into_iter().flatten().filter(|_| !self.is_self_play());
            self.check(side, &weights, earlier, fights / 2).cloned()
        })
    }

    /// Whether both sides have experts.
    fn is_self_play(&self) -> bool {
        !self.practice.plan().rows.0.contains(&0)
    }

    /// Only new choices are learnt, so that a changed ship does not seem better just because its pilot practised longer.
    pub fn adapt(mut self, inherited: &BySide<Option<Inherited>>) -> BySide<Option<Weights>> {
        let with_new_choices = BySide::new(|side| inherited[side].as_ref().filter(|own| own.has_new_choices()));
        let mut weights = BySide::new(|side| Some(inherited[side].as_ref()?.weights.clone()));
        for (side, own) in Side::BOTH.into_iter().filter_map(|side| Some((side, with_new_choices[side]?))) {
            let learner = || self.learner(own.weights.clone(), side).open_only(&own.is_new);
            let mut learners = BySide::new(|it| (it == side).then(learner));
            let learnt = self.learn(&mut learners, weights[side.enemy()].as_ref(), ADAPTING);
            let score = |own: &Weights| {
                let both = BySide::new(|it| if it == side { Some(own) } else { weights[it].as_ref() });
                self.score(both, side, learnt.fights / 2, 0.0)
            };
            let tried = [Some(own.weights.clone()), learnt.weights[side].clone(), Some(own.without_new_choices())];
            let scored = tried.into_iter().flatten().map(|own| (score(&own), own));
            weights[side] = scored.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, own)| own);
        }
        weights
    }

    /// The best on fresh fights of the side's `latest` weights, its `earlier` ones, and its scripts, which are `None`.
    fn check<'w>(
        &self,
        side: Side,
        latest: &'w BySide<Option<Weights>>,
        earlier: impl Iterator<Item = &'w Weights>,
        fights: u64,
    ) -> Option<&'w Weights> {
        let against =
            |own, enemy, fights| self.score(BySide::new(|it| if it == side { own } else { enemy }), side, fights, 0.0);
        let enemy = latest[side.enemy()].as_ref();
        // The enemy's experts may fall back on their scripts too, so what is kept must stand up to both.
        let score = |own| match enemy {
            Some(_) if self.may_follow_script(side.enemy()) => {
                let [one, other] = [enemy, None].map(|enemy| against(own, enemy, fights / 2));
                WORST_CASE * one.min(other) + (1.0 - WORST_CASE) * one.max(other)
            }
            _ => against(own, enemy, fights),
        };
        let own = Some(latest[side].as_ref()?);
        let mut best = (score(own), own);
        let rivals = earlier
            .map(|weights| (Some(weights), ROLLBACK_MARGIN))
            .chain(self.may_follow_script(side).then_some((None, 0.0)));
        for (weights, margin) in rivals {
            let score = score(weights);
            if score > best.0 + margin {
                best = (score, weights);
            }
        }
        best.1
    }

    fn may_follow_script(&self, side: Side) -> bool {
        let mut seats = self.practice.plan().encounter.seats().filter(|seat| seat.ship.side == side);
        seats.all(|seat| seat.crew.policy.expert.is_none_or(|it| it.may_follow_script))
    }

    /// Each style learns against the enemy. The two best go on to a second round, unless one is far ahead.
    ///
    /// An enemy that has experts brawls meanwhile, since a style that only takes advantage of its scripts would not last.
    /// It will learn some answer to any style, so the others must then beat brawling by a margin.
    fn race(&mut self, side: Side, share: f32) -> Option<Learner> {
        let plan = self.practice.plan();
        let enemy = (self.is_self_play() && !plan.encounter.flees(side.enemy()))
            .then(|| Style::Brawl.weights(plan, side.enemy()));
        let styles = Style::open_to(plan.encounter, side).into_iter();
        let mut field: Vec<_> = styles.map(|style| (style, self.learner(style.weights(plan, side), side))).collect();
        for (share, places) in [(0.4 * share, 2), (0.6 * share, 1)] {
            let stage = Stage { share: share / field.len() as f32, ..STYLE_TRIAL };
            let entrant =
                |(style, learner): (_, Learner)| (style, BySide::new(|it| (it == side).then(|| learner.clone())));
            let mut entrants: Vec<_> = field.into_iter().map(entrant).collect();
            let learnt: Vec<_> = entrants.iter_mut().map(|(_, it)| self.learn(it, enemy.as_ref(), stage)).collect();
            let share = if self.is_self_play() && places == 1 { 1 } else { 2 };
            let fights = learnt.iter().map(|it| it.fights / share).min().filter(|_| learnt.len() > 1).unwrap_or(0);
            let score = |(it, (style, learners)): (&Learnt, (Style, Learners))| {
                let score =
                    self.score(BySide::new(|side| it.weights[side].as_ref().or(enemy.as_ref())), side, fights, HARM);
                (score + if self.is_self_play() && style == Style::Brawl { HEAD_START } else { 0.0 }, style, learners)
            };
            let mut ranked: Vec<_> = learnt.iter().zip(entrants).map(score).collect();
            self.next_fight += fights;
            ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
            let least = ranked.first()?.0 - FAR_AHEAD;
            let best = ranked.into_iter().take(places).filter(|(score, ..)| *score >= least);
            field = best.filter_map(|(_, style, mut learners)| Some((style, learners[side].take()?))).collect();
        }
        Some(field.pop()?.1)
    }

    fn learner(&self, weights: Weights, side: Side) -> Learner {
        let encounter = self.practice.plan().encounter;
        let experts = encounter.seats().filter(|it| it.ship.side == side && it.crew.policy.expert.is_some());
        Learner::new(weights, encounter.ships.len(), experts.map(|seat| seat.ship.units()).sum())
    }

    /// If both sides learn, they take turns, each against the other's average, played as in a real fight. A side that
    /// has no learner plays as the `enemy`, or else follows its scripts.
    fn learn(&mut self, learners: &mut Learners, enemy: Option<&Weights>, stage: Stage) -> Learnt {
        let practice = self.practice;
        let (most_fights, most_turns) = practice.length.limits();
        // With experts on both sides, the real fights take more of a run's time.
        let most_turns = most_turns * if self.is_self_play() { 0.7 } else { 1.0 };
        let per_pass = (24.0 / self.turns).clamp(4.0, 6.0) as u64;
        let seed = practice.seed.rotate_left(20) ^ self.next_fight << 1;
        let mut traces = BySide::new(|side| Trace::new(seed ^ side as u64, practice.plan().rows[side]));
        let mut learnt =
            Learnt { weights: BySide::new(|side| Some(learners[side].as_ref()?.weights.clone())), fights: 0 };
        let sides: Vec<_> = Side::BOTH.into_iter().filter(|&side| learners[side].is_some()).collect();
        let (pace, entropy_bonus) = if sides.len() > 1 { SELF_PLAY } else { (1.0, 1.0) };
        let (mut done, mut rounds, mut batches) = (0.0_f32, 0, 0.0_f32);
        while done < 1.0 && !sides.is_empty() {
            let rate = pace * (stage.rates.0 + (stage.rates.1 - stage.rates.0) * done);
            batches += 1.0;
            for &side in &sides {
                let Some(learner) = &mut learners[side] else { continue };
                let (trace, enemy) = (&mut traces[side], learnt.weights[side.enemy()].as_ref().or(enemy));
                rounds += self.fight_batch((side, learner), enemy, trace, per_pass, stage.for_harm);
                learnt.fights += per_pass * u64::from(PASSES);
                learner.critic.end_batch(trace, rate * entropy_bonus * ENTROPY_BONUS / self.turns / self.turns.sqrt());
                learner.step(rate * LEARNING_RATE);
                learnt.weights[side]
                    .iter_mut()
                    .for_each(|it| it.move_toward(&learner.weights, (4.0 / batches).min(1.0)));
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

    /// Gives the number of rounds that were fought, with those of later sorties.
    fn fight_batch(
        &mut self,
        (side, Learner { weights, critic, .. }): (Side, &mut Learner),
        enemy: Option<&Weights>,
        trace: &mut Trace,
        per_pass: u64,
        for_harm: f32,
    ) -> u64 {
        let (practice, mut deciders) = (self.practice, deciders(BySide::new(|it| enemy.filter(|_| it != side))));
        deciders[side] = Some(RefCell::new(Decider::new(weights, Some(trace))));
        let (numbers, mut rounds) = (self.next_fight..self.next_fight + per_pass, 0);
        let plan = &practice.plans[(numbers.start / per_pass) as usize % practice.plans.len()];
        self.next_fight = numbers.end;
        for pass in 0..PASSES {
            let mut fight = 0;
            let mut judge = AtEnd(|state: &State<'_>, ending| {
                let mut decider = deciders[side].as_ref().map(RefCell::borrow_mut);
                if let Some(trace) = decider.as_mut().and_then(|it| it.trace.as_deref_mut()) {
                    critic.end_fight(trace, practice.reward(state, ending, side, for_harm), fight, pass);
                }
                (fight, rounds) = (fight + 1, rounds + state.rounds_of_run());
            });
            practice.fight(plan, &deciders, numbers.clone(), &mut judge);
        }
        rounds
    }

    /// The side's mean reward in the next fights, which are the same ones until `next_fight` moves on.
    fn score(&self, weights: BySide<Option<&Weights>>, side: Side, fights: u64, for_harm: f32) -> f64 {
        let (practice, mut sum) = (self.practice, 0.0);
        let mut add =
            AtEnd(|state: &State<'_>, ending| sum += f64::from(practice.reward(state, ending, side, for_harm)));
        let after = |plans: u64| self.next_fight + fights * plans / practice.plans.len() as u64;
        for (plan, index) in practice.plans.iter().zip(0..) {
            practice.fight(plan, &deciders(weights), after(index)..after(index + 1), &mut add);
        }
        sum / fights.max(1) as f64
    }
}
