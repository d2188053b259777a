//! An encounter with a pilot in every seat, ready to be fought on any thread.

use std::cell::RefCell;
use std::ops::Range;

use super::chain::Chain;
use super::expert::{Choices, Decider, ExpertPilot, Experts, PILOTS};
use super::script::{LineCounts, Script};
use crate::dice::{Dice, Tables};
use crate::engine::{Carried, Encounter, Ending, Fight, Observer, Pilot, Role, Setup, State};
use crate::rules::BySide;

/// Each practised pilot takes so many fights in a row.
const FIGHTS_IN_A_ROW: u64 = 25;

thread_local! {
    /// There are several, since a sortie is fought while the one before it still has its dice.
    static TABLES: RefCell<Vec<Tables>> = const { RefCell::new(Vec::new()) };
}

/// Lends dice that keep this thread's tables from one use to the next.
pub fn with_dice(seed: u64, fight: impl FnOnce(Dice) -> Dice) {
    let tables = fight(Dice::new(TABLES.with_borrow_mut(Vec::pop).unwrap_or_default(), seed)).into_tables();
    TABLES.with_borrow_mut(|kept| kept.push(tables));
}

/// The fights in order, cut wherever another of so many `pilots` takes over, with that pilot.
pub fn shares(numbers: Range<u64>, pilots: usize) -> impl Iterator<Item = (usize, Range<u64>)> {
    let (pilots, mut start) = (pilots as u64, numbers.start);
    std::iter::from_fn(move || {
        let row = start.saturating_sub(1) / FIGHTS_IN_A_ROW;
        let end = if pilots == 1 { numbers.end } else { numbers.end.min((row + 1) * FIGHTS_IN_A_ROW + 1) };
        (start < end).then(|| ((row % pilots) as usize, std::mem::replace(&mut start, end)..end))
    })
}

/// Sees only the end of each fight.
pub struct AtEnd<F>(pub F);

impl<F: FnMut(&State<'_>, Ending)> Observer for AtEnd<F> {
    fn fight_ends(&mut self, state: &State<'_>, ending: Ending) {
        self.0(state, ending);
    }
}

pub struct Plan<'e> {
    pub encounter: &'e Encounter,
    pub setup: Setup<'e>,
    /// These three are by role. The last two are only for experts.
    scripts: Vec<Script>,
    orders: Vec<Option<Script>>,
    pub(super) choices: Vec<Option<Choices>>,
    /// Of each side's weights.
    pub(super) rows: BySide<usize>,
    experts: Experts,
    /// That of the next sortie.
    next: Option<Box<Self>>,
}

impl<'e> Plan<'e> {
    /// Any experts follow their scripts, until the plan is given what they have learnt.
    pub fn new(encounter: &'e Encounter) -> Self {
        Self::with_sorties(encounter, usize::MAX)
    }

    /// The same, with at most so many of the sorties that follow.
    pub(super) fn with_sorties(encounter: &'e Encounter, after: usize) -> Self {
        let next = encounter.next.as_ref().filter(|_| after > 0);
        let setup = Setup::new(encounter);
        let orders = |role: &Role<'_>| {
            role.crew.policy.expert.as_ref().map(|it| Script::standing_orders(&setup, role, it.standing_orders))
        };
        let (choices, rows) = Choices::of(&setup);
        Self {
            encounter,
            scripts: setup.roles().map(|role| Script::of(&setup, role)).collect(),
            orders: setup.roles().map(orders).collect(),
            choices,
            rows,
            experts: Experts::default(),
            next: next.map(|next| Box::new(Self::with_sorties(&next.encounter, after - 1))),
            setup,
        }
    }

    /// They must have practised this encounter.
    pub fn with(mut self, experts: Experts) -> Self {
        self.set_experts(experts);
        self
    }

    pub fn next(&self) -> Option<&Self> {
        self.next.as_deref()
    }

    pub fn set_experts(&mut self, experts: Experts) {
        self.next.iter_mut().for_each(|next| next.set_experts(experts.of_next_sortie()));
        self.experts = experts;
    }

    pub fn experts(&self) -> &Experts {
        &self.experts
    }

    pub fn turns_per_round(&self) -> usize {
        self.encounter.turns_per_round()
    }

    /// The number of pilots who share the fights: 1 without experts.
    pub fn pilots(&self) -> usize {
        if self.experts.is_empty() { 1 } else { PILOTS }
    }

    pub fn shares(&self, numbers: Range<u64>) -> impl Iterator<Item = (usize, Range<u64>)> + use<> {
        shares(numbers, self.pilots())
    }

    /// Fights each of these fights, and hands the dice back. Any `counts` are by role, and get what became of each line.
    pub fn fight(
        &self,
        numbers: Range<u64>,
        dice: Dice,
        observer: &mut dyn Observer,
        mut counts: Option<&mut [LineCounts]>,
    ) -> Dice {
        self.shares(numbers).fold(dice, |dice, (pilot, numbers)| {
            self.fight_with(&self.experts.deciders(pilot), (numbers, None), dice, observer, counts.as_deref_mut())
        })
    }

    /// One fight, as the sortie that follows another.
    pub(super) fn fight_on(
        &self,
        number: u64,
        carried: Carried<'_, '_>,
        dice: Dice,
        observer: &mut dyn Observer,
    ) -> Dice {
        self.shares(number..number + 1).fold(dice, |dice, (pilot, numbers)| {
            self.fight_with(&self.experts.deciders(pilot), (numbers, Some(carried)), dice, observer, None)
        })
    }

    /// The experts of a side without a decider follow their scripts.
    pub(super) fn fight_with(
        &self,
        deciders: &BySide<Option<RefCell<Decider<'_>>>>,
        fights: (Range<u64>, Option<Carried<'_, '_>>),
        dice: Dice,
        observer: &mut dyn Observer,
        mut counts: Option<&mut [LineCounts]>,
    ) -> Dice {
        let decider = |role: &Role<'_>| deciders[role.seat.ship.side].as_ref();
        let is_counted = counts.is_some();
        let mut own_counts = counts.as_deref_mut().into_iter().flatten();
        let scripted = |role: &Role<'_>| {
            let script = decider(role).and(self.orders[role.id].as_ref()).unwrap_or(&self.scripts[role.id]);
            script.pilot(own_counts.next(), observer.listens())
        };
        let scripted: Vec<_> = self.setup.roles().map(scripted).collect();
        let expert = |role: &Role<'_>| ExpertPilot::new(self, role, &*scripted[role.id], decider(role)?, is_counted);
        let experts: Vec<_> = self.setup.roles().map(expert).collect();
        let pilots: Vec<&dyn Pilot> = (experts.iter().zip(&scripted))
            .map(|(expert, scripted)| expert.as_ref().map_or(&**scripted, |expert| expert))
            .collect();
        let dice = match self.encounter.next.as_deref().zip(self.next()) {
            Some((next, plan)) => {
                let mut chain = Chain { observer, next, plan, seed: dice.next_seed(), number: fights.0.start };
                Fight::each(&self.setup, &pilots, fights, dice, &mut chain)
            }
            None => Fight::each(&self.setup, &pilots, fights, dice, observer),
        };
        let chosen: Vec<_> = experts.into_iter().map(|expert| expert?.into_counts()).collect();
        drop(scripted);
        for (counts, chosen) in counts.into_iter().flatten().zip(chosen) {
            counts.merge(&chosen.unwrap_or_default());
        }
        dice
    }
}
