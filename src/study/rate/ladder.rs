//! A field, and the entrants that are rated against it. An entrant never moves the field's ratings, so its own is the
//! same whatever else is rated with it.

use rayon::prelude::*;

use super::craft::{Craft, Tactic};
use super::duel::Arena;
use super::standing::{Ladder, Record, Rung};
use super::tournament::{POLICY_ROUNDS, SWARMING, Tournament, Tryout, pairs, picking_trials};
use super::{CHOSEN, Placing};
use crate::stats::Estimate;

pub struct Field {
    pub name: &'static str,
    rivals: Vec<Craft>,
    /// Entrants that are not among the rivals.
    newcomers: Vec<Craft>,
    /// As they were named. Past the rivals, these are indexes of newcomers.
    entrants: Vec<usize>,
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

    pub fn entrants(&self) -> impl Iterator<Item = &str> {
        self.entrants.iter().map(|&ship| self.craft(ship).name.as_str())
    }

    /// Asks of each entrant in turn whether to keep it.
    pub fn retain(&mut self, mut is_kept: impl FnMut() -> bool) {
        let rivals = self.rivals.len();
        // Newcomers are in the order that they entered.
        let mut newcomers = std::mem::take(&mut self.newcomers).into_iter();
        self.entrants.retain_mut(|ship| {
            let (newcomer, is_kept) = (if *ship < rivals { None } else { newcomers.next() }, is_kept());
            if let Some(craft) = newcomer.filter(|_| is_kept) {
                *ship = rivals + self.newcomers.len();
                self.newcomers.push(craft);
            }
            is_kept
        });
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
        let (rivals, newcomers) = (self.rivals.len(), self.newcomers.len());
        let pairs = pairs(rivals);
        let choices = |crafts: &[Craft]| crafts.iter().map(|it| it.tactics.len()).filter(|&it| it > 1).sum::<usize>();
        let picking = POLICY_ROUNDS as usize * choices(&self.rivals) * 2 * pairs / rivals.max(1);
        let picking = picking + choices(&self.newcomers) * rivals;
        let measuring = pairs + newcomers * rivals + 2 * self.entrants.len();
        picking as u64 * picking_trials(trials) + measuring as u64 * trials
    }

    /// Only a ship that is rated on the `usual_terms` has a place among the books' ships.
    pub fn rank(&self, arena: Arena<'_>, tie: &Craft, usual_terms: bool) -> Ladder {
        let (tournament, rivals) = (Tournament::hold(&self.rivals, arena), self.rivals.len());
        let members = (0..rivals).map(|ship| tournament.member(ship));
        let newcomers: Vec<_> = self.newcomers.par_iter().map(|craft| tournament.try_out(craft)).collect();
        let tryouts: Vec<Tryout<'_>> = members.chain(newcomers).collect();
        let record = |(craft, tryout): (&'_ Craft, &Tryout<'_>)| rung(craft, tryout.tactic, tryout.rating);
        let rungs: Vec<_> = self.crafts().zip(&tryouts).map(record).collect();
        let record = |ship: usize| Record {
            rung: rungs[ship].clone(),
            class: &self.craft(ship).class,
            place_in_field: Some(ship).filter(|&ship| ship < rivals),
            scores: tryouts[ship].scores(),
        };
        let records: Vec<_> = (0..tryouts.len()).map(record).collect();
        let in_field = self.rivals.iter().position(|it| it.class == tie.class);
        let swarm = in_field.map_or(&tie.tactics[0], |at| tryouts[at].tactic);
        let rate = |&ship: &usize| {
            let worth = arena.tie_worth(tournament.duel(SWARMING, ship, tryouts[ship].tactic, 0, swarm));
            let (craft, rating) = (self.craft(ship), tryouts[ship].rating.value());
            let placing =
                (usual_terms && self.name != CHOSEN).then(|| Placing::of(&craft.name, &craft.ship().printed, rating));
            records[ship].judge(&records[..rivals], worth, tournament.unused_stats(&tryouts[ship]), placing.flatten())
        };
        Ladder::new(self.name, rungs[..rivals].to_vec(), self.entrants.par_iter().map(rate).collect())
    }
}

fn rung(craft: &Craft, tactic: &Tactic, rating: Estimate) -> Rung {
    let (name, title, policy) = (craft.name.clone(), craft.class.title.clone(), tactic.policy.clone());
    Rung { name, title, rating, policy, gunners: craft.gunners(), price: craft.class.price }
}
