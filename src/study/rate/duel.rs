//! One ship against another, from each starting range.

use std::ops::Range as Fights;

use super::craft::Tactic;
use crate::engine::Verdict;
use crate::rules::{Range, Side};
use crate::runner::{fight_block, fold_blocks, practised};
use crate::scenario::Encounter;
use crate::stats::{Confidence, EachRecord, Estimate, Moments, Record};
use crate::study::{Effort, stretch};

/// The class that worth is counted in, and the numbers of it that a ship meets until it loses.
pub const YARDSTICK: &str = "tie-ln";
const SWARMS: [u16; 13] = [1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 48, 64];
const LEAST_SWARM_TRIALS: u64 = 200;

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub wins: u64,
    pub losses: u64,
    /// Draws and timeouts, which count half.
    pub undecided: u64,
}

impl Score {
    pub fn fights(self) -> u64 {
        self.wins + self.losses + self.undecided
    }

    pub fn estimate(self) -> Estimate {
        let mut halves = Moments::default();
        halves.add_times(2, self.wins);
        halves.add_times(1, self.undecided);
        Estimate::chance(halves, self.fights(), 2)
    }

    pub fn share(self) -> f64 {
        self.estimate().value()
    }

    /// From the interval, so that it is never 0.
    pub fn error(self) -> f64 {
        self.estimate().margin() / Confidence::Usual.z()
    }

    /// As the opponent has it.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    fn plus(self, other: Self) -> Self {
        let undecided = self.undecided + other.undecided;
        Self { wins: self.wins + other.wins, losses: self.losses + other.losses, undecided }
    }

    pub fn total(scores: &[Self]) -> Self {
        scores.iter().copied().fold(Self::default(), Self::plus)
    }
}

/// How many TIE/LNs, each with the same pilot, make an even fight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TieWorth {
    About(Estimate),
    /// So many do not beat it.
    MoreThan(u16),
}

pub struct Arena<'a> {
    pub ranges: &'a [Range],
    pub effort: Effort<'a>,
}

/// Two ships, and their dice. Duels with the same `dice` are paired, and those with others independent.
#[derive(Clone, Copy)]
pub struct Duel<'d> {
    pub ours: &'d Tactic,
    pub theirs: &'d Tactic,
    pub their_count: u16,
    pub seed: u64,
    pub dice: u64,
}

impl Arena<'_> {
    /// By range, over these fights of each, numbered from 0.
    pub fn fight(&self, duel: Duel<'_>, fights: Fights<u64>) -> Vec<Score> {
        let mut ships = vec![duel.ours.ships()[Side::First].clone(), duel.theirs.ships()[Side::Second].clone()];
        ships[1].count = duel.their_count;
        let mut encounter = Encounter { ships, ..duel.ours.mirror.clone() };
        let from = |&range: &Range| {
            encounter.range = range;
            let first = stretch(duel.dice * u64::from(Range::BEYOND) + range as u64);
            self.score(&encounter, duel.seed, first + fights.start..first + fights.end)
        };
        self.ranges.iter().map(from).collect()
    }

    fn score(&self, encounter: &Encounter, seed: u64, fights: Fights<u64>) -> Score {
        let plan = practised(encounter, seed, self.effort.progress);
        let count = |score: &mut Score, block: Fights<u64>| {
            (self.effort.progress)(block.end - block.start);
            let mut note = |record: Record<'_>| match record.verdict {
                Verdict::Won(Side::First) => score.wins += 1,
                Verdict::Won(Side::Second) => score.losses += 1,
                Verdict::Draw | Verdict::Timeout => score.undecided += 1,
            };
            fight_block(&plan, seed, block, &mut EachRecord(&mut note));
        };
        fold_blocks(fights, plan.turns_per_round(), Score::default, count, Score::plus)
    }

    /// By range, with as many fights as the effort asks for.
    pub fn measure(&self, duel: Duel<'_>) -> Vec<Score> {
        let mut scores = vec![Score::default(); self.ranges.len()];
        for stop in self.effort.stops() {
            let more = self.fight(duel, scores[0].fights()..stop);
            scores.iter_mut().zip(more).for_each(|(score, more)| *score = score.plus(more));
            if self.effort.precision.is_some_and(|precision| precision.is_met_by(Score::total(&scores).estimate())) {
                break;
            }
        }
        scores
    }

    /// Where the score falls through a half, on a straight line between the two swarms around it.
    pub fn tie_worth(&self, duel: Duel<'_>) -> TieWorth {
        let trials = self.effort.most_trials();
        let mut held: Option<(f64, Score)> = None;
        for count in SWARMS {
            let fights = (trials / u64::from(count)).max(LEAST_SWARM_TRIALS).min(trials);
            let score = Score::total(&self.fight(Duel { their_count: count, ..duel }, 0..fights));
            if score.share() >= 0.5 {
                held = Some((count.into(), score));
                continue;
            }
            // A ship that loses to one is worth twice its score: nothing if it never wins.
            let Some((fewer, better)) = held else {
                return TieWorth::About(Estimate::signed(2.0 * score.share(), 2.0 * score.estimate().std_error()));
            };
            let (gap, drop) = (f64::from(count) - fewer, better.share() - score.share());
            let along = (better.share() - 0.5) / drop;
            let error = gap / drop * ((1.0 - along) * better.error() + along * score.error());
            return TieWorth::About(Estimate::signed(fewer + gap * along, error));
        }
        TieWorth::MoreThan(SWARMS[SWARMS.len() - 1])
    }
}
