//! An encounter with a pilot in every seat, ready to be fought on any thread.

use std::cell::RefCell;
use std::ops::Range;

use super::script::{LineCounts, Script, ScriptedPilot};
use crate::dice::Dice;
use crate::engine::{Encounter, Fight, Observer, Pilot, Setup};

pub struct Plan<'e> {
    pub encounter: &'e Encounter,
    pub setup: Setup<'e>,
    /// By role.
    scripts: Vec<Script>,
}

impl<'e> Plan<'e> {
    pub fn new(encounter: &'e Encounter) -> Self {
        let setup = Setup::new(encounter);
        Self { encounter, scripts: setup.roles().map(Script::of).collect(), setup }
    }

    pub fn turns_per_round(&self) -> usize {
        self.encounter.turns_per_round()
    }

    /// Fights each of these fights, and hands the dice back. Any `counts` are by role, and get what became of each line.
    pub fn fight(
        &self,
        numbers: Range<u64>,
        dice: Dice,
        observer: &mut dyn Observer,
        counts: Option<&mut [LineCounts]>,
    ) -> Dice {
        let mut counts = counts.into_iter().flatten().map(RefCell::new);
        let scripted: Vec<_> =
            self.scripts.iter().map(|it| ScriptedPilot::new(it, counts.next(), observer.listens())).collect();
        let pilots: Vec<&dyn Pilot> = scripted.iter().map(|pilot| pilot as &dyn Pilot).collect();
        Fight::each(&self.setup, &pilots, numbers, dice, observer)
    }
}
