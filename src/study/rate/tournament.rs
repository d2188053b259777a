//! A field's duels among its own ships, and any other ship's against it.

use std::ops::Range;

use rayon::prelude::*;

use super::craft::{Craft, Tactic};
use super::duel::{Arena, Duel, Met, Pilots};
use super::score::Score;
use super::strength::{Bout, Model};
use crate::pilot::PILOTS;
use crate::rules::Side;
use crate::stats::Estimate;
use crate::study::stat::{self, Stat, StatKind};

pub const MAX_FIELD: usize = 500;
/// In a larger field than this, a ship meets only those that are so many places before and after it.
const ROUND_ROBIN: usize = 30;
const GAPS: [usize; 4] = [1, 3, 7, 15];
/// The field picks its policies against plain flying, and then again against those picks.
pub const POLICY_ROUNDS: u64 = 2;
/// The stages whose dice are apart from those of picking policies.
const MEASURING: u64 = POLICY_ROUNDS;
pub const SWARMING: u64 = POLICY_ROUNDS + 1;
/// A stat is unused if changing it changes none of so many fights, for each rival and range. Most show at once.
const PROBING: [u64; 2] = [4, 200];

pub struct Tournament<'t> {
    arena: Arena<'t>,
    rivals: &'t [Craft],
    flown: Vec<&'t Tactic>,
    /// By ship, and then by each rival that is numbered before it.
    met: Vec<Vec<Option<Met>>>,
    model: Model,
}

/// One ship's duels with the field.
pub struct Tryout<'t> {
    pub tactic: &'t Tactic,
    pub rating: Estimate,
    /// By rival.
    meetings: Vec<Option<Meeting<'t>>>,
}

/// A rating with no error, and the same over each part of its fights.
pub struct RoughRating {
    pub whole: f64,
    pub parts: Vec<f64>,
}

struct Meeting<'t> {
    duel: Duel<'t>,
    /// The one that the ship took.
    side: Side,
    pilots: Pilots,
    /// By range, as the ship has them.
    scores: Vec<Score>,
}

/// The fights on which a policy is picked, for each rival and range.
pub fn picking_trials(trials: u64) -> u64 {
    (trials / 20).clamp(200, 2_000).min(trials)
}

/// A ship that is numbered past the `rivals` meets them all.
fn are_paired(ship: usize, rival: usize, rivals: usize) -> bool {
    let gap = ship.abs_diff(rival);
    gap > 0 && (rivals <= ROUND_ROBIN || ship >= rivals || GAPS.contains(&gap.min(rivals - gap)))
}

/// The number of duels among so many rivals.
pub fn pairs(rivals: usize) -> usize {
    (0..rivals).map(|ship| (0..ship).filter(|&rival| are_paired(ship, rival, rivals)).count()).sum()
}

fn bout(ours: usize, theirs: usize, scores: &[Score]) -> Bout {
    let total = Score::total(scores);
    Bout { ours, theirs, score: total.share(), error: total.error() }
}

impl<'t> Meeting<'t> {
    fn new(duel: Duel<'t>, side: Side, Met { scores, pilots }: &Met) -> Self {
        Self { duel, side, pilots: pilots.clone(), scores: seen_from(side, scores.clone()) }
    }
}

fn seen_from(side: Side, scores: Vec<Score>) -> Vec<Score> {
    scores.into_iter().map(|score| if side == Side::First { score } else { score.reversed() }).collect()
}

impl Tryout<'_> {
    /// By each rival that it met.
    pub fn totals(&self) -> Vec<Score> {
        self.meetings.iter().flatten().map(|meeting| Score::total(&meeting.scores)).collect()
    }

    /// By rival, then by range. `None` where they did not meet.
    pub fn scores(&self) -> Vec<Option<Vec<Score>>> {
        self.meetings.iter().map(|meeting| Some(meeting.as_ref()?.scores.clone())).collect()
    }
}

impl<'t> Tournament<'t> {
    pub fn hold(rivals: &'t [Craft], arena: Arena<'t>) -> Self {
        let (flown, count) = (rivals.iter().map(|rival| &rival.tactics[0]).collect(), rivals.len());
        let mut it = Self { arena, rivals, flown, met: Vec::new(), model: Model::fit(0, &[]) };
        for round in 0..POLICY_ROUNDS {
            it.flown = (0..count).into_par_iter().map(|ship| it.pick(round, ship, &rivals[ship])).collect();
        }
        it.met = (0..count).into_par_iter().map(|ship| it.meet(ship, it.flown[ship])).collect();
        let bouts = |ship: usize| {
            let met = it.met[ship].iter().enumerate();
            met.filter_map(move |(rival, met)| Some(bout(ship, rival, &met.as_ref()?.scores)))
        };
        it.model = Model::fit(count, &(0..count).flat_map(bouts).collect::<Vec<_>>());
        it
    }

    /// All newcomers get the same dice, so that two drafts of a ship differ by little but their figures.
    pub fn duel<'d>(&self, stage: u64, ship: usize, ours: &'d Tactic, rival: usize, theirs: &'d Tactic) -> Duel<'d> {
        let seats = self.rivals.len().max(ROUND_ROBIN) as u64 + 1;
        let dice = (stage * seats + ship.min(self.rivals.len()) as u64) * seats + rival as u64;
        Duel { ours, theirs, their_count: 1, seed: ours.mirror.seed(), dice }
    }

    fn measured<'d>(&self, ship: usize, tactic: &'d Tactic, rival: usize) -> Duel<'d>
    where
        't: 'd,
    {
        self.duel(MEASURING, ship, tactic, rival, self.flown[rival])
    }

    /// The policy with the best score against the rivals as they are flown so far. The plainer wins a tie.
    fn pick<'c>(&self, round: u64, ship: usize, craft: &'c Craft) -> &'c Tactic {
        if let [only] = &craft.tactics[..] {
            return only;
        }
        let fights = picking_trials(self.arena.effort.most_trials());
        let halves = |tactic: &Tactic| {
            let rivals = self.flown.iter().enumerate().filter(|&(rival, _)| are_paired(ship, rival, self.flown.len()));
            let duels = rivals.map(|(rival, theirs)| self.duel(round, ship, tactic, rival, theirs));
            duels.flat_map(|duel| self.arena.fight(duel, &Pilots::default(), 0..fights)).map(Score::halves).sum::<u64>()
        };
        let scores: Vec<u64> = craft.tactics.par_iter().map(halves).collect();
        &craft.tactics[(0..scores.len()).rev().max_by_key(|&index| scores[index]).unwrap_or(0)]
    }

    fn meet(&self, ship: usize, tactic: &Tactic) -> Vec<Option<Met>> {
        let meet = |rival| {
            are_paired(ship, rival, self.rivals.len()).then(|| self.arena.measure(self.measured(ship, tactic, rival)))
        };
        (0..ship).into_par_iter().map(meet).collect()
    }

    /// Of one of the field's own ships.
    pub fn member(&self, ship: usize) -> Tryout<'t> {
        let meeting = |rival: usize| {
            let (first, second) = (ship.max(rival), ship.min(rival));
            let side = if ship == first { Side::First } else { Side::Second };
            let met = self.met[first].get(second)?.as_ref()?;
            Some(Meeting::new(self.measured(first, self.flown[first], second), side, met))
        };
        let meetings = (0..self.rivals.len()).map(meeting).collect();
        Tryout { tactic: self.flown[ship], rating: self.model.rating(ship), meetings }
    }

    /// As `rate` would.
    pub fn rate<'c>(&self, craft: &'c Craft) -> Tryout<'c>
    where
        't: 'c,
    {
        let member = self.rivals.iter().position(|rival| rival.name == craft.name && rival.class == craft.class);
        member.filter(|_| self.rivals.len() > 1).map_or_else(|| self.try_out(craft), |ship| self.member(ship))
    }

    /// Of a ship from outside the field.
    pub fn try_out<'c>(&self, craft: &'c Craft) -> Tryout<'c>
    where
        't: 'c,
    {
        let ship = self.rivals.len();
        let tactic = self.pick(0, ship, craft);
        let meeting = |(rival, met): (usize, Option<Met>)| {
            Some(Meeting::new(self.measured(ship, tactic, rival), Side::First, &met?))
        };
        let meetings: Vec<_> = self.meet(ship, tactic).into_iter().enumerate().map(meeting).collect();
        let bouts: Vec<_> =
            meetings.iter().flatten().enumerate().map(|(rival, it)| bout(ship, rival, &it.scores)).collect();
        Tryout { tactic, rating: self.model.newcomer(&bouts), meetings }
    }

    /// Of another `draft` of a ship from outside the field, on fights that its tryout did not have. The error is that of
    /// the dice alone, since all drafts share the same pilots.
    pub fn rough_rating(&self, tryout: &Tryout<'_>, draft: &Tactic, fights: u64, number: u64) -> Estimate {
        let first = number << 36;
        let scores = self.refight(tryout, draft, first..first + fights, false);
        let bout = |(theirs, score): (usize, &Score)| Bout {
            ours: self.rivals.len(),
            theirs,
            score: score.share(),
            error: score.by_dice().std_error(),
        };
        self.model.newcomer_in_known_field(&scores.iter().enumerate().map(bout).collect::<Vec<_>>())
    }

    /// Of a ship from outside the field, that has these scores against each rival.
    pub fn in_parts(&self, scores: &[Score]) -> RoughRating {
        let rating = |share: &dyn Fn(Score) -> Option<f64>| {
            let bout = |(theirs, &it): (usize, &Score)| {
                Some(Bout { ours: self.rivals.len(), theirs, score: share(it)?, error: 0.0 })
            };
            let bouts: Vec<_> = scores.iter().enumerate().map(bout).collect::<Option<_>>()?;
            Some(self.model.newcomer_in_known_field(&bouts).value())
        };
        let parts = (0..PILOTS).filter_map(|part| rating(&|score| score.share_in(part))).collect();
        RoughRating { whole: rating(&|score| Some(score.share())).unwrap_or_default(), parts }
    }

    /// The score against each rival that the tryout met, with another `draft` of its ship in the same hands.
    pub fn refight(&self, tryout: &Tryout<'_>, draft: &Tactic, fights: Range<u64>, adapts: bool) -> Vec<Score> {
        let score = |Meeting { duel, side, pilots, .. }: &Meeting<'_>| {
            let duel =
                if *side == Side::First { Duel { ours: draft, ..*duel } } else { Duel { theirs: draft, ..*duel } };
            let pilots = if adapts { self.arena.practise(duel, Some(pilots)) } else { pilots.clone() };
            Score::total(&seen_from(*side, self.arena.fight(duel, &pilots, fights.clone())))
        };
        tryout.meetings.par_iter().flatten().map(score).collect()
    }

    /// Those of the ship's stats on which no duel turns. A weapon whose damage is one of them stands for all of its own.
    pub fn unused_stats(&self, tryout: &Tryout<'_>) -> Vec<String> {
        let lengths = PROBING.map(|fights| fights.min(self.arena.effort.most_trials()));
        let before = lengths.map(|fights| self.refight(tryout, tryout.tactic, 0..fights, false));
        let is_unused = |stat: &Stat| {
            let is_alike = |draft: Tactic| {
                lengths.iter().zip(&before).all(|(&fights, it)| self.refight(tryout, &draft, 0..fights, false) == *it)
            };
            tryout.tactic.edited([stat]).is_some_and(is_alike)
        };
        let mut unused: Vec<String> = Vec::new();
        for stat in stat::probes(&tryout.tactic.ships()[Side::First].printed) {
            if !unused.contains(&stat.owner) && is_unused(&stat) {
                unused.push(if stat.kind == StatKind::Weapon && stat.name == "damage" {
                    stat.owner
                } else {
                    stat.label()
                });
            }
        }
        unused
    }
}
