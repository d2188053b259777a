//! Both sides' experts as they practise together, one stage at a time.

use std::cell::RefCell;

use rayon::prelude::*;

use super::decision::{Trace, Usage};
use super::learner::{Learner, cases_where};
use super::practice::{BothSides, deciders};
use super::transfer::Inherited;
use super::weights::Weights;
use super::{Decider, Practice, Style};
use crate::engine::State;
use crate::pilot::plan::AtEnd;
use crate::rules::{BySide, Side};

const LEARNING_RATE: f32 = 0.08;
/// The weight of divergence from the guide, for a lone expert. It is scaled down for a larger side, where each decision
/// matters less.
const DIVERGENCE_PENALTY: f32 = 0.006;
/// A batch is fought this many times over, on the same dice.
const PASSES: usize = 3;
/// What was learnt is given up only if the guide alone has a mean reward that is higher by this much.
const ROLLBACK_MARGIN: f64 = 0.005;

/// A stretch of learning.
#[derive(Clone, Copy)]
pub struct Stage {
    /// The share of one pilot's practice that it takes.
    pub share: f32,
    /// The part of the full rate of learning, at its start and at its end.
    pub rates: (f32, f32),
    /// The share of the reward that is for harm done to the enemy.
    pub for_harm: f32,
    /// The departures to prune at its end.
    pub is_unwanted: fn(Usage) -> bool,
}

const MIDDLE: Stage = Stage {
    share: 0.2,
    rates: (1.0, 0.7),
    for_harm: 0.0,
    is_unwanted: |it| it.times_best <= it.times_open / 200 && it.times_favoured <= it.times_open / 2,
};
const LAST: Stage =
    Stage { share: 0.2, rates: (0.7, 0.1), for_harm: 0.0, is_unwanted: |it| it.times_best <= 2 + it.times_open / 25 };
const ADAPTING: Stage = Stage { share: 0.7, rates: (1.0, 0.1), ..LAST };
/// The share of one pilot's practice that each pairing of the final check takes.
const CHECKING: f32 = 0.12;

#[derive(Clone)]
pub struct Training<'t> {
    practice: &'t Practice<'t>,
    /// The learners' weights, averaged over their last batches.
    pub weights: BothSides,
    learners: BySide<Option<Learner>>,
    /// Each side's earlier selves: a script, and then its weights at the end of each stage.
    earlier: BySide<Vec<Weights>>,
    next_fight: u64,
}

impl<'t> Training<'t> {
    /// Each side with experts starts as the guide of its style. `scripts` are the guides that it falls back on.
    pub fn new(practice: &'t Practice<'t>, styles: BySide<Style>, scripts: BySide<Style>, first_fight: u64) -> Self {
        let weights = BySide::new(|side| {
            practice.rows(side).map(|rows| Weights::new(styles[side], rows, caution(practice, side)))
        });
        Self {
            practice,
            learners: BySide::new(|side| Some(learner(practice, weights[side].clone()?, side))),
            weights,
            earlier: BySide::new(|side| practice.following(side, scripts[side]).into_iter().collect()),
            next_fight: first_fight,
        }
    }

    /// With that side's experts taken from another training.
    pub fn with_side_of(mut self, other: &Self, side: Side) -> Self {
        self.weights[side].clone_from(&other.weights[side]);
        self.learners[side].clone_from(&other.learners[side]);
        self.earlier[side].clone_from(&other.earlier[side]);
        self
    }

    /// One pilot's own practice, from here to the end. There are `rivals` trainings at once.
    pub fn finish(mut self, first_fight: u64, rivals: usize) -> BothSides {
        self.next_fight = first_fight;
        self.learn(MIDDLE, rivals);
        self.learn(LAST, rivals);
        self.check()
    }

    /// Only new choices are learnt, so that a changed ship does not seem better just because its pilot practised longer.
    pub fn adapt(practice: &'t Practice<'t>, inherited: &BySide<Option<Inherited>>, first_fight: u64) -> BothSides {
        let mut weights = BySide::new(|side| Some(inherited[side].as_ref()?.weights.clone()));
        for side in Side::BOTH {
            let Some(own) = inherited[side].as_ref().filter(|it| it.has_new_choices()) else { continue };
            let opened = Weights { caution: caution(practice, side), ..own.with_new_choices() };
            let learner = || learner(practice, opened.clone(), side).open_only(&own.is_new);
            let learners = BySide::new(|it| (it == side).then(learner));
            let earlier = BySide::new(|_| Vec::new());
            let mut training = Self { practice, weights: weights.clone(), learners, earlier, next_fight: first_fight };
            training.weights[side] = Some(opened);
            training.learn(ADAPTING, super::PILOTS);
            let [before, after] = [&weights, &training.weights]
                .map(|it| practice.score(BySide::new(|side| it[side].as_ref()), training.next_fight, CHECKING, 0.0));
            if after[side] > before[side] {
                weights = training.weights;
            }
        }
        weights
    }

    /// Each side keeps what it has learnt, or goes back to a script, whichever has the better worst case against the
    /// enemy's two. So the pair that will fly has met on fresh dice, and neither does worse in it than a script would.
    fn check(self) -> BothSides {
        let practice = self.practice;
        let options = BySide::new(|side| [self.latest(side).cloned(), self.earlier[side].first().cloned()]);
        let count = |side: Side| 1 + usize::from(options[side][0].is_some());
        let pairs: Vec<_> = (0..count(Side::First))
            .flat_map(|first| (0..count(Side::Second)).map(move |second| BySide([first, second])))
            .collect();
        let share = CHECKING * 2.0 / pairs.len() as f32;
        let score = |pair: &BySide<usize>| {
            practice.score(BySide::new(|side| options[side][pair[side]].as_ref()), self.next_fight, share, 0.0)
        };
        let scores: Vec<_> = pairs.par_iter().map(score).collect();
        BySide::new(|side| {
            let [learnt, scripted] = [0, 1].map(|option| {
                let own = pairs.iter().zip(&scores).filter(|(pair, _)| pair[side] == option);
                own.map(|(_, score)| score[side]).fold(f64::INFINITY, f64::min)
            });
            options[side][usize::from(scripted > learnt + ROLLBACK_MARGIN)].clone()
        })
    }

    /// If both sides learn, they take turns. Half of the batches are against the enemy as it now is, and the rest
    /// against its earlier selves, which is fictitious self-play. There are `rivals` trainings at once.
    pub fn learn(&mut self, stage: Stage, rivals: usize) {
        let practice = self.practice;
        let turns = practice.turns_per_round();
        let per_pass = (48.0 / turns).clamp(8.0, 12.0) as u64;
        let seed = practice.seed.rotate_left(20) ^ self.next_fight << 3;
        let sides: Vec<_> = Side::BOTH.into_iter().filter(|&side| self.learners[side].is_some()).collect();
        let mut passes = BySide::new(|side| {
            let rows = if sides.contains(&side) { practice.plan().rows[side] } else { 0 };
            (0..PASSES).map(|pass| Trace::new(seed ^ (2 * pass + side as usize) as u64, rows)).collect::<Vec<_>>()
        });
        // Spare threads share a batch's passes. The result is the same either way.
        let passes_a_task = if rayon::current_num_threads() > rivals { 1 } else { PASSES };
        let (mut done, mut fights, mut rounds, mut batches) = (0.0_f32, 0, 0, 0);
        while done < 1.0 && !sides.is_empty() {
            let rate = stage.rates.0 + (stage.rates.1 - stage.rates.0) * done;
            batches += 1;
            for &side in &sides {
                let Some(Learner { weights, .. }) = &self.learners[side] else { continue };
                let earlier = &self.earlier[side.enemy()];
                let enemy = match earlier.get(batches / 2 % earlier.len().max(1)).filter(|_| batches % 2 == 0) {
                    None => self.weights[side.enemy()].as_ref(),
                    earlier => earlier,
                };
                let batch = Batch { side, weights, enemy, first_fight: self.next_fight, fights: per_pass };
                let traces = passes[side].par_iter_mut().with_min_len(passes_a_task);
                rounds += traces.map(|trace| batch.fight(practice, trace, stage.for_harm)).sum::<u64>();
                (fights, self.next_fight) = (fights + per_pass * PASSES as u64, self.next_fight + per_pass);

                if let Some((learner, average)) = self.learners[side].as_mut().zip(self.weights[side].as_mut()) {
                    learner.critic.judge(&passes[side], rate * DIVERGENCE_PENALTY / turns);
                    learner.step(rate * LEARNING_RATE);
                    average.move_toward(&learner.weights, (4.0 / batches as f32).min(1.0));
                }
            }
            done = practice.share_taken(fights, rounds) / stage.share;
            (practice.progress)();
        }
        for side in sides {
            if let Some((learner, average)) = self.learners[side].as_mut().zip(self.weights[side].as_mut()) {
                learner.prune(average, &passes[side], stage.is_unwanted);
                learner.weights.open_in.clone_from(&average.open_in);
                // An earlier self only flies, so it is pruned as at the end.
                let mut finished = average.clone();
                learner.prune(&mut finished, &passes[side], LAST.is_unwanted);
                for (row, &open_in) in finished.open_in.iter().enumerate().filter(|(_, open_in)| **open_in != 0) {
                    finished.sure_in[row] = open_in & cases_where(&passes[side], row, is_sure);
                }
                self.earlier[side].push(finished);
            }
        }
    }

    /// What would fly if practice ended now.
    pub fn latest(&self, side: Side) -> Option<&Weights> {
        self.earlier[side].last()
    }
}

fn is_sure(usage: Usage) -> bool {
    usage.times_open >= 100 && usage.times_open - usage.times_best <= usage.times_open / 20
}

fn learner(practice: &Practice<'_>, weights: Weights, side: Side) -> Learner {
    Learner::new(weights, practice.plan().encounter.ships.len(), expert_turns(practice, side))
}

/// In a round.
fn expert_turns(practice: &Practice<'_>, side: Side) -> f32 {
    let experts =
        practice.plan().encounter.seats().filter(|it| it.ship.side == side && it.crew.policy.expert.is_some());
    experts.map(|seat| seat.ship.units() as f32).sum()
}

/// A larger side tries fewer departures in each turn, or its practice fights would be nothing like real ones.
fn caution(practice: &Practice<'_>, side: Side) -> f32 {
    1.3 + 0.35 * libm::logf(expert_turns(practice, side))
}

/// A few fights in which one side tries things out. An enemy without weights follows its scripts.
struct Batch<'b> {
    side: Side,
    weights: &'b Weights,
    enemy: Option<&'b Weights>,
    first_fight: u64,
    fights: u64,
}

impl Batch<'_> {
    /// Makes one pass, and gives the number of rounds that were fought, with those of later sorties.
    fn fight(&self, practice: &Practice<'_>, trace: &mut Trace, for_harm: f32) -> u64 {
        trace.clear();
        let (side, mut rounds) = (self.side, 0);
        let mut deciders = deciders(BySide::new(|it| self.enemy.filter(|_| it != side)));
        deciders[side] = Some(RefCell::new(Decider::new(self.weights, Some(trace))));
        let mut note_reward = AtEnd(|state: &State<'_>, ending| {
            let mut decider = deciders[side].as_ref().map(RefCell::borrow_mut);
            if let Some(trace) = decider.as_mut().and_then(|it| it.trace.as_deref_mut()) {
                trace.fights.push((trace.places.len(), practice.reward(state, ending, side, for_harm)));
            }
            rounds += state.rounds_of_run();
        });
        // The sides take turns, so this goes by pairs of batches.
        let plan = &practice.plans[(self.first_fight / self.fights / 2) as usize % practice.plans.len()];
        practice.fight(plan, &deciders, self.first_fight..self.first_fight + self.fights, &mut note_reward);
        rounds
    }
}
