//! One ship against another, from each starting range.

use std::ops::{Range as Fights, RangeInclusive};

use super::crewed_ship::ShipWithPolicy;
use super::score::Score;
use crate::pilot::{Experts, Length, PILOTS, Plan, shares};
use crate::rules::{Range, Side};
use crate::runner::{adapt, fight_block, fold_blocks, practise};
use crate::scenario::Encounter;
use crate::stats::{EachRecord, Estimate, Record};
use crate::study::{Effort, batch_start};

/// A duel's fights are shared among this many separate practices. Whether a pilot finds a trick is mostly luck, and
/// more pilots even that out better than a longer practice does.
const PRACTICES: usize = 2;
/// Each pilot practises for as many fights as the trials, within these limits.
const PRACTICE_FIGHTS: RangeInclusive<u64> = 20..=18_000;
const ADAPTING_SHARE: u64 = 2;
/// A ship's worth is counted in this class. It meets each of these numbers of them in turn, until it loses.
pub const TIE_CLASS: &str = "tie-ln";
const TIE_COUNTS: [u16; 13] = [1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 48, 64];
const LEAST_TIE_TRIALS: u64 = 200;

/// How many TIE/LNs, each with the same pilot, make an even fight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TieWorth {
    About(Estimate),
    /// Even this many do not beat it.
    MoreThan(u16),
}

#[derive(Clone, Copy)]
pub struct Arena<'a> {
    pub ranges: &'a [Range],
    pub effort: Effort<'a>,
}

/// Two ships, and their dice. Duels with the same `dice` are paired, and those with others independent.
#[derive(Clone, Copy)]
pub struct Duel<'d> {
    pub ours: &'d ShipWithPolicy,
    pub theirs: &'d ShipWithPolicy,
    pub their_count: u16,
    pub seed: u64,
    pub dice: u64,
}

pub type Pilots = [Experts; PRACTICES];

/// A duel as it was fought.
pub struct DuelResult {
    /// By range.
    pub scores: Vec<Score>,
    pub pilots: Pilots,
}

impl Arena<'_> {
    /// Calls `with` on a plan of the duel for each starting range.
    fn stage<T>(&self, duel: Duel<'_>, with: impl FnOnce(Vec<Plan<'_>>) -> T) -> T {
        let mut ships = vec![duel.ours.ships()[Side::First].clone(), duel.theirs.ships()[Side::Second].clone()];
        ships[1].count = duel.their_count;
        let encounter = Encounter { ships, ..duel.ours.mirror.encounter().clone() };
        let encounters: Vec<_> = self.ranges.iter().map(|&range| Encounter { range, ..encounter.clone() }).collect();
        with(encounters.iter().map(Plan::new).collect())
    }

    /// Both ships practise against one another, from all the ranges. With `earlier` pilots, they only adapt.
    pub fn practise(&self, duel: Duel<'_>, earlier: Option<&Pilots>) -> Pilots {
        let fights = self.effort.most_trials().clamp(*PRACTICE_FIGHTS.start(), *PRACTICE_FIGHTS.end());
        let progress = self.effort.progress;
        self.stage(duel, |plans| {
            std::array::from_fn(|number| {
                let seed = duel.seed ^ duel.dice << 32 ^ (number as u64) << 56;
                match earlier {
                    Some(pilots) => {
                        adapt(&pilots[number], &plans, seed, Length::Fights(fights / ADAPTING_SHARE), progress)
                    }
                    None => practise(&plans, seed, Length::Fights(fights), progress),
                }
            })
        })
    }

    /// By range, over these fights of each, numbered from 0. The `pilots` may be those of an earlier draft of a ship.
    pub fn fight(&self, duel: Duel<'_>, pilots: &Pilots, fights: Fights<u64>) -> Vec<Score> {
        self.stage(duel, |plans| {
            let moved = |experts: &Experts| plans.first().map(|plan| experts.moved_to(plan)).unwrap_or_default();
            let pilots = pilots.each_ref().map(moved);
            let from = |mut plan: Plan<'_>| {
                let first =
                    batch_start(duel.dice * u64::from(Range::BEYOND) + plan.encounter.range as u64) + fights.start;
                let after = |practices: u64| first + (fights.end - fights.start) * practices / PRACTICES as u64;
                let share = |(experts, number): (&Experts, u64)| {
                    plan.set_experts(experts.clone());
                    self.score(&plan, duel.seed, after(number)..after(number + 1))
                };
                pilots.iter().zip(0..).map(share).fold(Score::default(), Score::plus)
            };
            plans.into_iter().map(from).collect()
        })
    }

    fn score(&self, plan: &Plan<'_>, seed: u64, fights: Fights<u64>) -> Score {
        let count = |score: &mut Score, block: Fights<u64>| {
            (self.effort.progress)(block.end - block.start);
            let mut parts = shares(block.clone(), PILOTS).flat_map(|(part, fights)| fights.map(move |_| part));
            let mut note = |record: Record<'_, '_>| score.add(parts.next().unwrap_or(0), record.ending);
            fight_block(plan, seed, block, &mut EachRecord::new(&mut note));
        };
        fold_blocks(fights, plan.turns_per_round(), || Score::new(plan.pilots() > 1), count, Score::plus)
    }

    /// With as many fights as the effort asks for.
    pub fn measure(&self, duel: Duel<'_>) -> DuelResult {
        let (pilots, mut scores) = (self.practise(duel, None), vec![Score::default(); self.ranges.len()]);
        for stop in self.effort.stops() {
            let more = self.fight(duel, &pilots, scores[0].fights()..stop);
            scores.iter_mut().zip(more).for_each(|(score, more)| *score = score.plus(more));
            // More fights do nothing for the luck of practice, so this goes by the dice alone.
            if self.effort.precision.is_some_and(|precision| precision.is_met_by(Score::total(&scores).by_dice())) {
                break;
            }
        }
        DuelResult { scores, pilots }
    }

    /// The number of TIEs at which the score is a half, interpolated between the two numbers on either side of it.
    pub fn tie_worth(&self, duel: Duel<'_>) -> TieWorth {
        let trials = self.effort.most_trials();
        let mut held: Option<(f64, Score)> = None;
        for count in TIE_COUNTS {
            let fights = (trials / u64::from(count)).max(LEAST_TIE_TRIALS).min(trials);
            let ties = Duel { their_count: count, ..duel };
            let score = Score::total(&self.fight(ties, &self.practise(ties, None), 0..fights));
            if score.share() >= 0.5 {
                held = Some((count.into(), score));
                continue;
            }
            // A ship that loses to one is worth twice its score: nothing if it never wins.
            let Some((fewer, better)) = held else {
                let (error, freedom) = score.estimate().error();
                return TieWorth::About(Estimate::signed(2.0 * score.share(), 2.0 * error).with_freedom(freedom));
            };
            let (gap, drop) = (f64::from(count) - fewer, better.share() - score.share());
            let along = (better.share() - 0.5) / drop;
            let errors = [(1.0 - along, better), (along, score)].map(|(weight, score)| {
                let (error, freedom) = score.estimate().error();
                (gap / drop * weight * error, freedom)
            });
            return TieWorth::About(Estimate::with_errors(fewer + gap * along, errors));
        }
        TieWorth::MoreThan(TIE_COUNTS[TIE_COUNTS.len() - 1])
    }
}
