//! A field's round robin, and each entrant's duels against it. An entrant never moves the field's ratings, so its
//! own is the same whatever else is rated with it.

use rayon::prelude::*;

use super::craft::{Craft, Tactic};
use super::duel::{Arena, Duel, Score};
use super::standing::{Ladder, Record, Rung};
use super::strength::{Bout, Model};
use crate::stats::Estimate;

pub const MAX_FIELD: usize = 30;
/// The field picks its policies against plain flying, and then again against those picks.
const POLICY_ROUNDS: u64 = 2;
/// The stages whose dice are apart from those of picking policies.
const MEASURING: u64 = POLICY_ROUNDS;
const SWARMING: u64 = POLICY_ROUNDS + 1;

pub struct Field {
    pub name: &'static str,
    rivals: Vec<Craft>,
    /// Entrants that are not among the rivals.
    newcomers: Vec<Craft>,
    /// As they were named. Past the rivals, these are indexes of newcomers.
    entrants: Vec<usize>,
}

/// The fights on which a policy is picked, for each rival and range.
fn picking_trials(trials: u64) -> u64 {
    (trials / 20).clamp(200, 2_000).min(trials)
}

impl Field {
    pub fn new(name: &'static str, rivals: Vec<Craft>) -> Self {
        let mut field = Self { name, rivals: Vec::new(), newcomers: Vec::new(), entrants: Vec::new() };
        for rival in rivals {
            if field.find(&rival).is_none() {
                field.rivals.push(Craft { name: field.free_name(&rival.name), ..rival });
            }
        }
        field
    }

    pub fn crafts(&self) -> impl Iterator<Item = &Craft> {
        self.rivals.iter().chain(&self.newcomers)
    }

    fn craft(&self, ship: usize) -> &Craft {
        self.rivals.get(ship).unwrap_or_else(|| &self.newcomers[ship - self.rivals.len()])
    }

    fn find(&self, craft: &Craft) -> Option<usize> {
        let is_namesake = |known: &Craft| known.name.split(' ').next() == Some(&craft.name);
        self.crafts().position(|known| is_namesake(known) && known.class == craft.class)
    }

    /// No class has a space in its name, so these clash with none.
    fn free_name(&self, name: &str) -> String {
        let others = (2..).map(|number| format!("{name} (yours {number})"));
        let mut names = [name.to_owned(), format!("{name} (yours)")].into_iter().chain(others);
        names.find(|name| self.crafts().all(|known| !known.name.eq_ignore_ascii_case(name))).unwrap_or_default()
    }

    /// Whether it could enter: a field's only ship has nobody to fight.
    pub fn enter(&mut self, craft: Craft) -> bool {
        let known = self.find(&craft);
        if known == Some(0) && self.rivals.len() == 1 {
            return false;
        }
        let ship = known.unwrap_or_else(|| {
            self.newcomers.push(Craft { name: self.free_name(&craft.name), ..craft });
            self.crafts().count() - 1
        });
        self.entrants.extend(Some(ship).filter(|ship| !self.entrants.contains(ship)));
        true
    }

    /// For each range.
    pub fn fights(&self, trials: u64) -> u64 {
        let (rivals, newcomers) = (self.rivals.len() as u64, self.newcomers.len() as u64);
        let tactics = |crafts: &[Craft]| crafts.iter().map(|craft| craft.tactics.len() as u64).sum::<u64>();
        let picking = POLICY_ROUNDS * tactics(&self.rivals) * (rivals - 1) + tactics(&self.newcomers) * rivals;
        let measuring = rivals * (rivals - 1) / 2 + newcomers * rivals + 2 * self.entrants.len() as u64;
        picking * picking_trials(trials) + measuring * trials
    }

    /// All newcomers get the same dice, so that two drafts of a ship differ by little but their figures.
    fn duel<'f>(&'f self, stage: u64, ship: usize, ours: &'f Tactic, rival: usize, theirs: &'f Tactic) -> Duel<'f> {
        let seats = MAX_FIELD as u64 + 1;
        let dice = (stage * seats + ship.min(self.rivals.len()) as u64) * seats + rival as u64;
        Duel { ours, theirs, their_count: 1, seed: self.craft(ship).seed, dice }
    }

    /// The policy with the best score against the rivals as they are `flown`. The plainer wins a tie.
    fn pick(&self, arena: &Arena<'_>, round: u64, ship: usize, flown: &[&Tactic]) -> &Tactic {
        let fights = picking_trials(arena.effort.most_trials());
        let halves = |tactic: &Tactic| {
            let rivals = flown.iter().enumerate().filter(|&(rival, _)| rival != ship);
            let duels = rivals.map(|(rival, theirs)| self.duel(round, ship, tactic, rival, theirs));
            duels.flat_map(|duel| arena.fight(duel, 0..fights)).map(|it| 2 * it.wins + it.undecided).sum::<u64>()
        };
        let tactics = &self.craft(ship).tactics;
        let scores: Vec<u64> = tactics.par_iter().map(halves).collect();
        &tactics[(0..scores.len()).rev().max_by_key(|&index| scores[index]).unwrap_or(0)]
    }

    /// For each rival, then each newcomer.
    fn pick_all(&self, arena: &Arena<'_>) -> Vec<&Tactic> {
        let rivals = self.rivals.len();
        let mut flown: Vec<&Tactic> = self.rivals.iter().map(|rival| &rival.tactics[0]).collect();
        for round in 0..POLICY_ROUNDS {
            flown = (0..rivals).into_par_iter().map(|ship| self.pick(arena, round, ship, &flown)).collect();
        }
        let newcomers = (rivals..self.crafts().count()).into_par_iter();
        let picked: Vec<_> = newcomers.map(|ship| self.pick(arena, 0, ship, &flown)).collect();
        [flown, picked].concat()
    }

    pub fn rank(&self, arena: &Arena<'_>, tie: &Craft) -> Ladder {
        let (rivals, flown) = (self.rivals.len(), self.pick_all(arena));
        // Each ship meets the rivals that are numbered before it.
        let meet = |ship: usize| -> Vec<Vec<Score>> {
            let duel = |rival: usize| self.duel(MEASURING, ship, flown[ship], rival, flown[rival]);
            (0..ship.min(rivals)).into_par_iter().map(|rival| arena.measure(duel(rival))).collect()
        };
        let met: Vec<_> = (0..flown.len()).into_par_iter().map(meet).collect();
        let bouts = |ship: usize| {
            let totals = met[ship].iter().map(|scores| Score::total(scores)).enumerate();
            totals.map(move |(theirs, it)| Bout {
                ours: ship.min(rivals),
                theirs,
                score: it.share(),
                error: it.error(),
            })
        };
        let model = Model::fit(rivals, &(0..rivals).flat_map(bouts).collect::<Vec<_>>());

        let record = |ship: usize| {
            let against = |rival: usize| match met[ship].get(rival) {
                Some(scores) => Some(scores.clone()),
                None => met[rival].get(ship).map(|scores| scores.iter().map(|score| score.reversed()).collect()),
            };
            let rating =
                if ship < rivals { model.rating(ship) } else { model.newcomer(&bouts(ship).collect::<Vec<_>>()) };
            let (craft, scores) = (self.craft(ship), (0..rivals).map(against).collect());
            Record { rung: rung(craft, flown[ship], rating), class: &craft.class, scores }
        };
        let records: Vec<_> = (0..flown.len()).into_par_iter().map(record).collect();
        let swarm = self.rivals.iter().position(|it| it.class == tie.class).map_or(&tie.tactics[0], |at| flown[at]);
        let rate = |&ship: &usize| {
            let worth = arena.tie_worth(self.duel(SWARMING, ship, flown[ship], 0, swarm));
            records[ship].judge(&records[..rivals], worth)
        };
        let rated = self.entrants.par_iter().map(rate).collect();
        Ladder::new(self.name, records[..rivals].iter().map(|record| record.rung.clone()).collect(), rated)
    }
}

fn rung(craft: &Craft, tactic: &Tactic, rating: Estimate) -> Rung {
    let (name, title, policy) = (craft.name.clone(), craft.class.title.clone(), tactic.policy.clone());
    Rung { name, title, rating, policy, price: craft.class.price }
}
