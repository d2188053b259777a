//! What a side's crew do, how often, and when.

use std::collections::BTreeMap;

use strum::{EnumCount, VariantArray};

use crate::engine::{Encounter, Ending, Event, LineRef, MemberId, Observer, State, Step};
use crate::pilot::PILOTS;
use crate::policy::{Line, List, Prefix, Verb};
use crate::rules::{Keyword, Range, Side};
use crate::runner::fight_block;
use crate::scenario::Scenario;
use crate::study::{Effort, batch_start, leading_seat, seat_name};
use crate::text::Name;

/// So many fights are watched, or fewer if their first rounds would come to more than so many turns.
const WATCHED: u64 = 2_000;
const WATCHED_TURNS: u64 = 12_000;
const LEAST_WATCHED: u64 = 100;
/// The fewest uses a turn that count as a habit.
const LEAST_RATE: f64 = 0.04;
/// A circumstance is worth telling if it changes the rate by this much, and neither it nor its opposite is rare.
const LEAST_GAP: f64 = 0.2;
const LEAST_SHARE: f64 = 0.05;

/// Something that a player can see as their turn begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Circumstance {
    FirstRound,
    CloseRange,
    HalfHull,
    HalfStrain,
    LastEnemy,
}

impl Circumstance {
    pub(super) fn holds(self, state: &State<'_>, member: MemberId) -> bool {
        let unit = &state[state[member].unit];
        let enemy = unit.side.enemy();
        match self {
            Self::FirstRound => state.round == 1,
            Self::CloseRange => state.clusters[enemy].distance_from(unit.position) == Some(Range::Close.distance()),
            Self::HalfHull => 2 * unit.hull_left() <= unit.hull_threshold,
            Self::HalfStrain => 2 * unit.strain_left() <= unit.strain_threshold,
            Self::LastEnemy => state[enemy].ships == 1,
        }
    }
}

/// A choice, whichever line made it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Command {
    pub list: List,
    pub prefix: Option<&'static str>,
    pub verb: &'static str,
    pub argument: Option<&'static str>,
    pub weapon: Option<Name>,
    /// The talent or attachment that it uses.
    pub special_rule: Option<Name>,
}

impl Command {
    fn of<V: Verb>(line: &Line<V>) -> Self {
        // The zone follows the enemy, so one habit would otherwise be split over several rows.
        let argument = line.argument.word().filter(|_| line.verb.word() != Step::AngleShields.word());
        let prefix = line.prefix.map(Prefix::word);
        let (weapon, special_rule) = (line.weapon.clone(), line.name.clone());
        // A `use` in `spend` or `react` has a numbered verb by now.
        let verb = if special_rule.is_some() && V::LIST != List::Script { Step::Use.word() } else { line.verb.word() };
        Self { list: V::LIST, prefix, verb, argument, weapon, special_rule }
    }

    /// `None` for a line of the GM's list.
    pub(super) fn at(encounter: &Encounter, line: LineRef) -> Option<Self> {
        let policy = &encounter.ships[line.entry].crew[line.crew].policy;
        match line.list {
            List::Script => Some(Self::of(&policy.script[line.line])),
            List::Spend => Some(Self::of(&policy.spend[line.line])),
            List::React => Some(Self::of(&policy.react[line.line])),
            List::Threat => None,
        }
    }

    /// What follows the verb, other than a weapon.
    pub fn object(&self) -> Option<&str> {
        self.special_rule.as_ref().map(Name::as_str).or(self.argument)
    }
}

#[derive(Clone, Debug)]
pub struct Habit {
    pub command: Command,
    pub per_turn: f64,
    /// How many of the pilots, who practised apart, have it.
    pub pilots: usize,
    /// How many steps come before it in a turn, on average.
    pub place_in_turn: f64,
    /// What makes the most difference, with the rate when it holds and when it does not.
    pub when: Option<(Circumstance, [f64; 2])>,
}

/// One crew member of a ship entry, or all of its battery crews.
#[derive(Clone, Debug)]
pub struct SeatHabits {
    /// The entry, and the place in its crew.
    pub at: (usize, usize),
    pub ship: Name,
    pub crew: String,
    pub turns_per_fight: f64,
    /// By list, and then commonest first.
    pub habits: Vec<Habit>,
}

#[derive(Clone, Copy, Default)]
struct Count {
    all: u64,
    steps_before: u64,
    by_pilot: [u64; PILOTS],
    by_circumstance: [u64; Circumstance::COUNT],
}

impl Count {
    fn add(&mut self, holds: [bool; Circumstance::COUNT], steps_before: u64, pilot: usize) {
        self.by_pilot[pilot] += 1;
        self.steps_before += steps_before;
        self.all += 1;
        self.by_circumstance.iter_mut().zip(holds).for_each(|(count, holds)| *count += u64::from(holds));
    }
}

#[derive(Default)]
struct SeatCounts {
    turns: Count,
    uses: BTreeMap<Command, Count>,
}

struct HabitCounter {
    side: Side,
    /// By entry and place in the crew.
    seats: BTreeMap<(usize, usize), SeatCounts>,
    this_turn: [bool; Circumstance::COUNT],
    steps_this_turn: u64,
    pilot: usize,
    fights: u64,
}

pub(super) fn watched_fights(encounter: &Encounter, effort: Effort<'_>) -> std::ops::Range<u64> {
    let affordable = (WATCHED_TURNS / encounter.turns_per_round().max(1) as u64).clamp(LEAST_WATCHED, WATCHED);
    batch_start(0)..batch_start(0) + effort.trials.min(affordable)
}

/// The habits of the side's seats, counted over the first fights of a run.
pub fn habits(scenario: &Scenario, side: Side, effort: Effort<'_>) -> Vec<SeatHabits> {
    let mut counter = HabitCounter::new(side);
    let watched = watched_fights(scenario.encounter(), effort);
    let plan = scenario.plan(effort.progress);
    for (pilot, fights) in plan.shares(watched) {
        counter.pilot = pilot;
        fight_block(&plan, scenario.seed(), fights, &mut counter);
    }
    counter.habits(scenario.encounter())
}

impl HabitCounter {
    fn new(side: Side) -> Self {
        Self { side, seats: BTreeMap::new(), this_turn: Default::default(), steps_this_turn: 0, pilot: 0, fights: 0 }
    }

    /// A ship's battery crews share the counts of the first.
    fn seat(&mut self, encounter: &Encounter, entry: usize, crew: usize) -> Option<&mut SeatCounts> {
        let crew = leading_seat(&encounter.ships[entry], crew);
        (encounter.ships[entry].side == self.side).then(|| self.seats.entry((entry, crew)).or_default())
    }

    fn habits(self, encounter: &Encounter) -> Vec<SeatHabits> {
        let seat = |((entry, crew), SeatCounts { turns, uses }): ((usize, usize), SeatCounts)| {
            let ship = &encounter.ships[entry];
            let mut habits: Vec<_> = uses.into_iter().map(|(command, uses)| habit(command, uses, turns)).collect();
            habits.retain(|habit| habit.per_turn >= LEAST_RATE);
            habits.sort_by(|one, other| {
                one.command.list.cmp(&other.command.list).then(other.per_turn.total_cmp(&one.per_turn))
            });
            let name = seat_name(ship, crew);
            let turns_per_fight = turns.all as f64 / self.fights as f64;
            SeatHabits { at: (entry, crew), ship: ship.name.clone(), crew: name.to_owned(), turns_per_fight, habits }
        };
        self.seats.into_iter().filter(|(_, counts)| counts.turns.all > 0).map(seat).collect()
    }
}

fn habit(command: Command, uses: Count, turns: Count) -> Habit {
    let rates = |&circumstance: &Circumstance| {
        let [uses_with, turns_with] = [uses, turns].map(|count| count.by_circumstance[circumstance as usize]);
        let parts = [(uses_with, turns_with), (uses.all - uses_with, turns.all - turns_with)];
        let is_common = parts.iter().all(|&(_, part)| part as f64 >= LEAST_SHARE * turns.all as f64);
        is_common.then(|| (circumstance, parts.map(|(uses, turns)| uses as f64 / turns as f64)))
    };
    let gap = |(_, [with, without]): &(Circumstance, [f64; 2])| (with - without).abs();
    let when = Circumstance::VARIANTS.iter().filter_map(rates).max_by(|one, other| gap(one).total_cmp(&gap(other)));
    // A reaction comes in someone else's turn.
    let when = when.filter(|when| gap(when) >= LEAST_GAP && command.list != List::React);
    let has_it = |&pilot: &usize| uses.by_pilot[pilot] as f64 >= LEAST_RATE * turns.by_pilot[pilot] as f64;
    Habit {
        pilots: (0..PILOTS).filter(has_it).count(),
        command,
        per_turn: uses.all as f64 / turns.all as f64,
        place_in_turn: uses.steps_before as f64 / uses.all as f64,
        when,
    }
}

impl Observer for HabitCounter {
    fn listens(&self) -> bool {
        true
    }

    fn hear(&mut self, state: &State<'_>, event: Event) {
        let (encounter, pilot) = (state.encounter(), self.pilot);
        let (LineRef { entry, crew, .. }, command) = match event {
            Event::TurnBegins(member) => {
                let (role, holds) =
                    (state[member].role, std::array::from_fn(|it| Circumstance::VARIANTS[it].holds(state, member)));
                (self.this_turn, self.steps_this_turn) = (holds, 0);
                if let Some(seat) = self.seat(encounter, role.entry, role.index) {
                    seat.turns.add(holds, 0, pilot);
                }
                return;
            }
            Event::LineEnds { line, again: false, outcome: Ok(()) } => match Command::at(encounter, line) {
                Some(command) => (line, command),
                None => return,
            },
            _ => return,
        };
        let (holds, steps_before) = (self.this_turn, self.steps_this_turn);
        self.steps_this_turn += u64::from(command.list == List::Script);
        if let Some(seat) = self.seat(encounter, entry, crew) {
            seat.uses.entry(command).or_default().add(holds, steps_before, pilot);
        }
    }

    fn fight_ends(&mut self, _: &State<'_>, _: Ending) {
        self.fights += 1;
    }
}
