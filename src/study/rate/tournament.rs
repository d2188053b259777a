//! A field's duels among its own ships, and any other ship's against it.

use std::ops::Range;

use rayon::prelude::*;

use super::crewed_ship::{CrewedShip, ShipWithPolicy};
use super::duel::{Arena, Duel, DuelResult, Pilots};
use super::score::Score;
use super::strength::{Model, PairResult};
use crate::pilot::PILOTS;
use crate::rules::Side;
use crate::stats::Estimate;
use crate::study::stat::{self, Stat, StatKind};

pub const MAX_FIELD: usize = 500;
/// In a larger field than this, a ship meets only those that are `GAPS` places before and after it in the list.
const ROUND_ROBIN: usize = 30;
const GAPS: [usize; 4] = [1, 3, 7, 15];
/// The field picks its policies against plain flying, and then again against those picks.
pub const POLICY_ROUNDS: u64 = 2;
/// Stage numbers for the rated duels and for those against TIEs, so that each has other dice than picking policies.
const MEASURING: u64 = POLICY_ROUNDS;
pub const AGAINST_TIES: u64 = POLICY_ROUNDS + 1;
/// A stat is unused if changing it changes no fight. A few fights are tried first, since most stats show at once.
const PROBING: [u64; 2] = [4, 200];

pub struct Tournament<'t> {
    arena: Arena<'t>,
    rivals: &'t [CrewedShip],
    flown: Vec<&'t ShipWithPolicy>,
    /// By ship, and then by each rival that is numbered before it.
    met: Vec<Vec<Option<DuelResult>>>,
    model: Model,
}

/// One ship's duels with the field.
pub struct ShipResults<'t> {
    pub tactic: &'t ShipWithPolicy,
    pub rating: Estimate,
    /// By rival.
    duels: Vec<Option<FoughtDuel<'t>>>,
}

/// A rating without an error, along with the rating from each expert's share of the fights.
pub struct RoughRating {
    pub whole: f64,
    pub parts: Vec<f64>,
}

struct FoughtDuel<'t> {
    duel: Duel<'t>,
    /// The side that the ship was on.
    side: Side,
    pilots: Pilots,
    /// By range, from the ship's point of view.
    scores: Vec<Score>,
}

/// The fights on which a policy is picked, for each rival and range.
pub fn picking_trials(trials: u64) -> u64 {
    (trials / 20).clamp(200, 2_000).min(trials)
}

/// A ship from outside the field has a number of `rivals` or more, and meets them all.
pub fn are_paired(ship: usize, rival: usize, rivals: usize) -> bool {
    let gap = ship.abs_diff(rival);
    gap > 0 && (rivals <= ROUND_ROBIN || ship >= rivals || GAPS.contains(&gap.min(rivals - gap)))
}

/// The number of duels among so many rivals.
pub fn pairs(rivals: usize) -> usize {
    (0..rivals).map(|ship| (0..ship).filter(|&rival| are_paired(ship, rival, rivals)).count()).sum()
}

fn result(ours: usize, theirs: usize, scores: &[Score]) -> PairResult {
    PairResult::new(ours, theirs, Score::total(scores).estimate())
}

impl<'t> FoughtDuel<'t> {
    fn new(duel: Duel<'t>, side: Side, DuelResult { scores, pilots }: &DuelResult) -> Self {
        Self { duel, side, pilots: pilots.clone(), scores: seen_from(side, scores.clone()) }
    }
}

fn seen_from(side: Side, scores: Vec<Score>) -> Vec<Score> {
    scores.into_iter().map(|score| if side == Side::First { score } else { score.reversed() }).collect()
}

impl ShipResults<'_> {
    /// By each rival that it met.
    pub fn totals(&self) -> Vec<Score> {
        self.duels.iter().flatten().map(|fought| Score::total(&fought.scores)).collect()
    }

    /// By rival, then by range. `None` where they did not meet.
    pub fn scores(&self) -> Vec<Option<Vec<Score>>> {
        self.duels.iter().map(|fought| Some(fought.as_ref()?.scores.clone())).collect()
    }
}

impl<'t> Tournament<'t> {
    pub fn hold(rivals: &'t [CrewedShip], arena: Arena<'t>) -> Self {
        let (flown, count) = (rivals.iter().map(|rival| &rival.tactics[0]).collect(), rivals.len());
        let mut it = Self { arena, rivals, flown, met: Vec::new(), model: Model::fit(0, &[]) };
        for round in 0..POLICY_ROUNDS {
            it.flown = (0..count).into_par_iter().map(|ship| it.pick(round, ship, &rivals[ship])).collect::<Vec<_>>();
        }
        it.met = (0..count).into_par_iter().map(|ship| it.duel_rivals(ship, it.flown[ship])).collect::<Vec<_>>();
        let results = |ship: usize| {
            let met = it.met[ship].iter().enumerate();
            met.filter_map(move |(rival, met)| Some(result(ship, rival, &met.as_ref()?.scores)))
        };
        it.model = Model::fit(count, &(0..count).flat_map(results).collect::<Vec<_>>());
        it
    }

    /// All newcomers get the same dice, so that two drafts of a ship differ by little but their figures.
    pub fn duel<'d>(
        &self,
        stage: u64,
        ship: usize,
        ours: &'d ShipWithPolicy,
        rival: usize,
        theirs: &'d ShipWithPolicy,
    ) -> Duel<'d> {
        let seats = self.rivals.len().max(ROUND_ROBIN) as u64 + 1;
        let dice = (stage * seats + ship.min(self.rivals.len()) as u64) * seats + rival as u64;
        Duel { ours, theirs, their_count: 1, seed: ours.mirror.seed(), dice }
    }

    fn measured<'d>(&self, ship: usize, tactic: &'d ShipWithPolicy, rival: usize) -> Duel<'d>
    where
        't: 'd,
    {
        self.duel(MEASURING, ship, tactic, rival, self.flown[rival])
    }

    /// The policy with the best score against the rivals as they are flown so far. The plainer wins a tie.
    fn pick<'c>(&self, round: u64, ship: usize, craft: &'c CrewedShip) -> &'c ShipWithPolicy {
        if let [only] = &craft.tactics[..] {
            return only;
        }
        let fights = picking_trials(self.arena.effort.most_trials());
        let halves = |tactic: &ShipWithPolicy| {
            let rivals = self.flown.iter().enumerate().filter(|&(rival, _)| are_paired(ship, rival, self.flown.len()));
            let duels = rivals.map(|(rival, theirs)| self.duel(round, ship, tactic, rival, theirs));
            duels.flat_map(|duel| self.arena.fight(duel, &Pilots::default(), 0..fights)).map(Score::halves).sum::<u64>()
        };
        let scores = craft.tactics.par_iter().map(halves).collect::<Vec<_>>();
        &craft.tactics[(0..scores.len()).rev().max_by_key(|&index| scores[index]).unwrap_or(0)]
    }

    fn duel_rivals(&self, ship: usize, tactic: &ShipWithPolicy) -> Vec<Option<DuelResult>> {
        let duel = |rival| {
            are_paired(ship, rival, self.rivals.len()).then(|| self.arena.measure(self.measured(ship, tactic, rival)))
        };
        (0..ship).into_par_iter().map(duel).collect::<Vec<_>>()
    }

    /// The results of one of the field's own ships.
    pub fn member(&self, ship: usize) -> ShipResults<'t> {
        let fought = |rival: usize| {
            let (first, second) = (ship.max(rival), ship.min(rival));
            let side = if ship == first { Side::First } else { Side::Second };
            let met = self.met[first].get(second)?.as_ref()?;
            Some(FoughtDuel::new(self.measured(first, self.flown[first], second), side, met))
        };
        let duels = (0..self.rivals.len()).map(fought).collect();
        ShipResults { tactic: self.flown[ship], rating: self.model.rating(ship), duels }
    }

    /// The results of any ship, whether or not it is in the field.
    pub fn rate<'c>(&self, craft: &'c CrewedShip) -> ShipResults<'c>
    where
        't: 'c,
    {
        let member = self.rivals.iter().position(|rival| rival.name == craft.name && rival.class == craft.class);
        member.filter(|_| self.rivals.len() > 1).map_or_else(|| self.rate_newcomer(craft), |ship| self.member(ship))
    }

    /// Has a ship from outside the field duel each of its ships.
    pub fn rate_newcomer<'c>(&self, craft: &'c CrewedShip) -> ShipResults<'c>
    where
        't: 'c,
    {
        let ship = self.rivals.len();
        let tactic = self.pick(0, ship, craft);
        let fought = |(rival, met): (usize, Option<DuelResult>)| {
            Some(FoughtDuel::new(self.measured(ship, tactic, rival), Side::First, &met?))
        };
        let duels: Vec<_> = self.duel_rivals(ship, tactic).into_iter().enumerate().map(fought).collect();
        let results: Vec<_> =
            duels.iter().flatten().enumerate().map(|(rival, it)| result(ship, rival, &it.scores)).collect();
        ShipResults { tactic, rating: self.model.newcomer(&results), duels }
    }

    /// The rating of an edited `draft` of a ship from outside the field, on new fights. Its error is that of the dice
    /// alone, since all drafts share the same pilots.
    pub fn rough_rating(
        &self,
        results: &ShipResults<'_>,
        draft: &ShipWithPolicy,
        fights: u64,
        number: u64,
    ) -> Estimate {
        let first = number << 36;
        let scores = self.refight(results, draft, first..first + fights, false);
        let result = |(theirs, score): (usize, &Score)| {
            PairResult::new(self.rivals.len(), theirs, Estimate::signed(score.share(), score.by_dice().std_error()))
        };
        self.model.newcomer_in_known_field(&scores.iter().enumerate().map(result).collect::<Vec<_>>())
    }

    /// The rating of a ship from outside the field that has these scores against each rival.
    pub fn in_parts(&self, scores: &[Score]) -> RoughRating {
        let rating = |share: &dyn Fn(Score) -> Option<f64>| {
            let result = |(theirs, &it): (usize, &Score)| {
                Some(PairResult::new(self.rivals.len(), theirs, Estimate::signed(share(it)?, 0.0)))
            };
            let results: Vec<_> = scores.iter().enumerate().map(result).collect::<Option<_>>()?;
            Some(self.model.newcomer_in_known_field(&results).value())
        };
        let parts = (0..PILOTS).filter_map(|part| rating(&|score| score.share_in(part))).collect();
        RoughRating { whole: rating(&|score| Some(score.share())).unwrap_or_default(), parts }
    }

    /// Fights the ship's duels again with an edited `draft` of it and the same pilots, and gives each score.
    pub fn refight(
        &self,
        results: &ShipResults<'_>,
        draft: &ShipWithPolicy,
        fights: Range<u64>,
        adapts: bool,
    ) -> Vec<Score> {
        let score = |FoughtDuel { duel, side, pilots, .. }: &FoughtDuel<'_>| {
            let duel =
                if *side == Side::First { Duel { ours: draft, ..*duel } } else { Duel { theirs: draft, ..*duel } };
            let pilots = if adapts { self.arena.practise(duel, Some(pilots)) } else { pilots.clone() };
            Score::total(&seen_from(*side, self.arena.fight(duel, &pilots, fights.clone())))
        };
        results.duels.par_iter().flatten().map(score).collect::<Vec<_>>()
    }

    /// The stats that make no difference to any duel. A weapon whose damage is among them is listed once, by its name.
    pub fn unused_stats(&self, results: &ShipResults<'_>) -> Vec<String> {
        let lengths = PROBING.map(|fights| fights.min(self.arena.effort.most_trials()));
        let before = lengths.map(|fights| self.refight(results, results.tactic, 0..fights, false));
        let is_unused = |stat: &Stat| {
            let is_alike = |draft: ShipWithPolicy| {
                lengths.iter().zip(&before).all(|(&fights, it)| self.refight(results, &draft, 0..fights, false) == *it)
            };
            results.tactic.edited([stat]).is_some_and(is_alike)
        };
        let mut unused: Vec<String> = Vec::new();
        for stat in stat::probes(&results.tactic.ships()[Side::First].printed) {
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
