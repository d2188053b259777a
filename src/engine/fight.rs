//! The fight's loop: rounds, slots and the end.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};

use super::advantage::Duels;
use super::attack::GuidedShot;
use super::initiative::Lineup;
use super::mark::Marks;
use super::observer::Silent;
use super::{Board, Event, Observer, Plan, Verdict};
use crate::dice::{Dice, Salt};
use crate::rules::Switches;

/// Fights each of the fights with these `numbers`, and hands the dice back.
pub fn fight_each<D: Dice, O: Observer>(plan: &Plan<'_>, numbers: Range<u64>, dice: D, mut observer: O) -> D {
    // A listener is slow anyway, and so needs no second copy of the engine.
    if O::LISTENS {
        return Fight::<With<D, O, true>>::new(plan, dice, observer).fight_each(numbers);
    }
    let silent = Silent(&mut observer);
    if plan.extras {
        Fight::<With<D, _, true>>::new(plan, dice, silent).fight_each(numbers)
    } else {
        Fight::<With<D, _, false>>::new(plan, dice, silent).fight_each(numbers)
    }
}

/// What the engine is compiled for.
pub trait Setup {
    type Dice: Dice;
    type Observer: Observer;
    /// Whether terrain, goals, talents, crew actions and house rules can be in play.
    const EXTRAS: bool;
    const LISTENS: bool = Self::Observer::LISTENS;
}

struct With<D, O, const EXTRAS: bool>(PhantomData<(D, O)>);

impl<D: Dice, O: Observer, const EXTRAS: bool> Setup for With<D, O, EXTRAS> {
    type Dice = D;
    type Observer = O;
    const EXTRAS: bool = EXTRAS;
}

/// The board, and the rules that act on it. Its lists keep their memory from one fight to the next.
pub struct Fight<'p, S: Setup> {
    pub board: Board<'p>,
    pub dice: S::Dice,
    pub observer: S::Observer,
    pub lineup: Lineup,
    pub marks: Marks,
    pub duels: Duels,
    pub guided_shots: Vec<GuidedShot<'p>>,
    /// A unit's fate has changed, or a crew member has gone out, since the fight's end was last looked for.
    pub upheaval: bool,
}

/// So that a rule reads `self[target].speed`.
impl<'p, S: Setup> Deref for Fight<'p, S> {
    type Target = Board<'p>;

    #[inline(always)]
    fn deref(&self) -> &Board<'p> {
        &self.board
    }
}

impl<S: Setup> DerefMut for Fight<'_, S> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.board
    }
}

impl<'p, S: Setup> Fight<'p, S> {
    fn new(plan: &'p Plan<'p>, dice: S::Dice, observer: S::Observer) -> Self {
        let board = Board::opening(plan);
        Self {
            lineup: Lineup::new(&board),
            marks: Marks::new(board.units.len()),
            duels: Duels::default(),
            guided_shots: Vec::new(),
            upheaval: false,
            board,
            dice,
            observer,
        }
    }

    fn fight_each(mut self, numbers: Range<u64>) -> S::Dice {
        let opening = self.board.clone();
        for number in numbers {
            self.board.reset(&opening);
            self.marks.clear();
            self.duels.clear();
            self.guided_shots.clear();
            self.upheaval = false;
            self.dice.begin_fight(number);
            self.tell(Event::FightBegins);
            let verdict = self.fight();
            self.finish_breaking_up();
            self.observer.fight_ends(&self.board, verdict);
        }
        self.dice
    }

    #[inline(always)]
    fn fight(&mut self) -> Verdict {
        self.roll_initiative();
        loop {
            self.round += 1;
            if let Some(verdict) = self.play_round() {
                return verdict;
            }
            if self.round == self.encounter().max_rounds {
                return self.verdict_at_timeout();
            }
            self.observer.round_ends(&self.board);
        }
    }

    #[inline(always)]
    fn play_round(&mut self) -> Option<Verdict> {
        self.dice.begin_round();
        self.tell(Event::RoundBegins);
        if S::EXTRAS {
            self.open_round();
            if let Some(verdict) = self.verdict() {
                return Some(verdict);
            }
        }
        let mut slot = self.lineup.begin_round();
        while let Some(member) = self.next_turn(&mut slot) {
            self.take_turn(member);
            if let Some(verdict) = self.verdict() {
                return Some(verdict);
            }
        }
        self.end_round();
        self.verdict()
    }

    fn open_round(&mut self) {
        self.dice.hand_to(Salt::NOBODY);
        self.bring_in_reinforcements();
        self.burn();
        if self.switches().chase {
            self.chase();
        }
    }

    #[inline(always)]
    fn end_round(&mut self) {
        self.tell(Event::RoundEnds);
        if !self.guided_shots.is_empty() {
            self.strike_with_guided_shots();
        }
        if !self.marks.is_empty() {
            self.end_marks_with_round();
        }
        if self.plan.advantage_is_sought {
            self.end_advantages();
        }
        if S::EXTRAS {
            self.count_down_jumps();
            self.lineup.move_dropped_slots();
        }
    }

    #[inline(always)]
    pub fn tell(&mut self, event: Event) {
        if S::LISTENS {
            self.observer.hear(&self.board, event);
        }
    }

    pub fn switches(&self) -> &'p Switches {
        &self.encounter().switches
    }
}
