//! A field, and the entrants that are rated against it. An entrant never moves the field's ratings, so its own is the
//! same whatever else is rated with it.

use rayon::prelude::*;

use super::crewed_ship::{CrewedShip, ShipWithPolicy};
use super::duel::Arena;
use super::standing::{Ladder, LadderEntry, Record};
use super::tournament::{AGAINST_TIES, POLICY_ROUNDS, ShipResults, Tournament, are_paired, pairs, picking_trials};
use super::{CHOSEN, Placing};
use crate::stats::Estimate;

pub struct Field {
    pub name: &'static str,
    rivals: Vec<CrewedShip>,
    /// Entrants that are not among the rivals.
    newcomers: Vec<CrewedShip>,
    /// In the order that they were named. Each is an index into the rivals followed by the newcomers.
    entrants: Vec<usize>,
}

impl Field {
    pub fn new(name: &'static str, rivals: Vec<CrewedShip>) -> Self {
        let mut field = Self { name, rivals: Vec::new(), newcomers: Vec::new(), entrants: Vec::new() };
        for rival in rivals {
            if field.find(&rival).is_none() {
                field.rivals.push(CrewedShip { name: field.free_name(&rival.name), ..rival });
            }
        }
        field
    }

    pub fn crafts(&self) -> impl Iterator<Item = &CrewedShip> {
        self.rivals.iter().chain(&self.newcomers)
    }

    pub fn entrants(&self) -> impl Iterator<Item = &str> {
        self.entrants.iter().map(|&ship| self.craft(ship).name.as_str())
    }

    /// For each of the entrants, the ships that it will meet.
    pub fn rivals(&self) -> impl Iterator<Item = impl Iterator<Item = &str>> {
        self.entrants.iter().map(move |&ship| {
            let met =
                self.rivals.iter().enumerate().filter(move |&(rival, _)| are_paired(ship, rival, self.rivals.len()));
            met.map(|(_, rival)| rival.name.as_str())
        })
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

    fn craft(&self, ship: usize) -> &CrewedShip {
        self.rivals.get(ship).unwrap_or_else(|| &self.newcomers[ship - self.rivals.len()])
    }

    fn find(&self, craft: &CrewedShip) -> Option<usize> {
        let is_namesake = |known: &CrewedShip| known.name.split(' ').next() == Some(&craft.name);
        self.crafts().position(|known| is_namesake(known) && known.class == craft.class)
    }

    /// No class has a space in its name, so these clash with none.
    fn free_name(&self, name: &str) -> String {
        let others = (2..).map(|number| format!("{name} (yours {number})"));
        let mut names = [name.to_owned(), format!("{name} (yours)")].into_iter().chain(others);
        names.find(|name| self.crafts().all(|known| !known.name.eq_ignore_ascii_case(name))).unwrap_or_default()
    }

    /// Whether it could enter: a field's only ship has nobody to fight.
    pub fn enter(&mut self, craft: CrewedShip) -> bool {
        let known = self.find(&craft);
        if known == Some(0) && self.rivals.len() == 1 {
            return false;
        }
        let ship = known.unwrap_or_else(|| {
            self.newcomers.push(CrewedShip { name: self.free_name(&craft.name), ..craft });
            self.crafts().count() - 1
        });
        self.entrants.extend(Some(ship).filter(|ship| !self.entrants.contains(ship)));
        true
    }

    /// For each range.
    pub fn fights(&self, trials: u64) -> u64 {
        let (rivals, newcomers) = (self.rivals.len(), self.newcomers.len());
        let pairs = pairs(rivals);
        let choices =
            |crafts: &[CrewedShip]| crafts.iter().map(|it| it.tactics.len()).filter(|&it| it > 1).sum::<usize>();
        let picking = POLICY_ROUNDS as usize * choices(&self.rivals) * 2 * pairs / rivals.max(1);
        let picking = picking + choices(&self.newcomers) * rivals;
        let measuring = pairs + newcomers * rivals + 2 * self.entrants.len();
        picking as u64 * picking_trials(trials) + measuring as u64 * trials
    }

    /// Only a ship that is rated on the `usual_terms` has a place among the books' ships.
    pub fn rank(&self, arena: Arena<'_>, tie: &CrewedShip, is_usual_setup: bool) -> Ladder {
        let (tournament, rivals) = (Tournament::hold(&self.rivals, arena), self.rivals.len());
        let members = (0..rivals).map(|ship| tournament.member(ship));
        let newcomers = self.newcomers.par_iter().map(|craft| tournament.rate_newcomer(craft)).collect::<Vec<_>>();
        let all_results: Vec<ShipResults<'_>> = members.chain(newcomers).collect();
        let record =
            |(craft, results): (&'_ CrewedShip, &ShipResults<'_>)| entry(craft, results.tactic, results.rating);
        let entries: Vec<_> = self.crafts().zip(&all_results).map(record).collect();
        let record = |ship: usize| Record {
            entry: entries[ship].clone(),
            class: &self.craft(ship).class,
            place_in_field: Some(ship).filter(|&ship| ship < rivals),
            scores: all_results[ship].scores(),
        };
        let records: Vec<_> = (0..all_results.len()).map(record).collect();
        let in_field = self.rivals.iter().position(|it| it.class == tie.class);
        let ties = in_field.map_or(&tie.tactics[0], |at| all_results[at].tactic);
        let rate = |&ship: &usize| {
            let worth = arena.tie_worth(tournament.duel(AGAINST_TIES, ship, all_results[ship].tactic, 0, ties));
            let (craft, rating) = (self.craft(ship), all_results[ship].rating.value());
            let placing = (is_usual_setup && self.name != CHOSEN)
                .then(|| Placing::of(&craft.name, &craft.ship().printed, rating));
            records[ship].judge(
                &records[..rivals],
                worth,
                tournament.unused_stats(&all_results[ship]),
                placing.flatten(),
            )
        };
        Ladder::new(self.name, entries[..rivals].to_vec(), self.entrants.par_iter().map(rate).collect::<Vec<_>>())
    }
}

fn entry(craft: &CrewedShip, tactic: &ShipWithPolicy, rating: Estimate) -> LadderEntry {
    let (name, title, policy) = (craft.name.clone(), craft.class.title.clone(), tactic.policy.clone());
    LadderEntry { name, title, rating, policy, gunners: craft.gunners(), price: craft.class.price }
}
