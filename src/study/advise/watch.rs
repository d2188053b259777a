//! What a side's crew are seen to do: whole turns, purchases, reactions and targets.

use std::collections::{BTreeMap, HashMap};

use strum::{EnumCount, VariantArray};

use super::habits::{Circumstance, Command, watched_fights};
use crate::engine::{Encounter, Ending, Event, LineRef, MemberId, Observer, State, Unit, UnitId};
use crate::pilot::{Plan, Topic};
use crate::policy::List;
use crate::rules::Side;
use crate::runner::fight_block;
use crate::study::{Effort, leading_seat};

/// An entry, and a place in its crew. The first of a ship's battery crews stands for them all.
pub type Seat = (usize, usize);
/// Which of the circumstances held as a turn began.
pub type Circumstances = [bool; Circumstance::COUNT];

/// What may set one enemy apart from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Entry(usize),
    YetToAct,
    HasActed,
    Weakest,
    Strongest,
    Nearest,
}

#[derive(Default)]
pub struct SeatPlay {
    pub turn_count: u64,
    /// How often each kind of turn was taken.
    pub turns: BTreeMap<(Topic, Circumstances, Vec<Command>), u64>,
    /// Purchases and reactions.
    pub uses: BTreeMap<Command, u64>,
    /// How often the target had the mark, and how often the enemies differed in it.
    pub targets: BTreeMap<Mark, [u64; 2]>,
    /// The rounds in which the seat took its side's first turn.
    pub first_turns: u64,
}

struct Watcher<'w> {
    encounter: &'w Encounter,
    side: Side,
    seats: BTreeMap<Seat, SeatPlay>,
    /// These two go by lines, which are quicker to compare than commands.
    turns: HashMap<WatchedTurn, u64>,
    uses: BTreeMap<LineRef, u64>,
    turn: Option<(MemberId, WatchedTurn)>,
    is_first_turn: bool,
}

#[derive(PartialEq, Eq, Hash)]
struct WatchedTurn {
    entry: usize,
    crew: usize,
    is_approach: bool,
    circumstances: Circumstances,
    lines: Vec<usize>,
}

/// Over the first fights of a run.
pub fn watch(plan: &Plan<'_>, seed: u64, side: Side, effort: Effort<'_>) -> BTreeMap<Seat, SeatPlay> {
    let encounter = plan.encounter;
    let (seats, turns, uses) = Default::default();
    let mut watcher = Watcher { encounter, side, seats, turns, uses, turn: None, is_first_turn: false };
    fight_block(plan, seed, watched_fights(encounter, effort), &mut watcher);
    let command = |line: LineRef| {
        let is_battery = encounter.ships[line.entry].mans_a_battery(line.crew);
        Command::at(encounter, line).map(|it| Command { weapon: it.weapon.filter(|_| !is_battery), ..it })
    };
    for (WatchedTurn { entry, crew, is_approach, circumstances, lines }, times) in std::mem::take(&mut watcher.turns) {
        let steps = lines.into_iter().filter_map(|line| command(LineRef { entry, crew, list: List::Script, line }));
        let kind = (if is_approach { Topic::Approach } else { Topic::Engage }, circumstances, steps.collect());
        let seat = watcher.seat(entry, crew);
        seat.turn_count += times;
        *seat.turns.entry(kind).or_default() += times;
    }
    for (line, times) in std::mem::take(&mut watcher.uses) {
        let uses = &mut watcher.seat(line.entry, line.crew).uses;
        command(line).into_iter().for_each(|command| *uses.entry(command).or_default() += times);
    }
    watcher.seats
}

impl Watcher<'_> {
    fn seat(&mut self, entry: usize, crew: usize) -> &mut SeatPlay {
        self.seats.entry((entry, leading_seat(&self.encounter.ships[entry], crew))).or_default()
    }

    fn end_turn(&mut self) {
        self.turn.take().into_iter().for_each(|(_, turn)| *self.turns.entry(turn).or_default() += 1);
    }

    fn begin_turn(&mut self, state: &State<'_>, id: MemberId) {
        let (role, unit) = (state[id].role, state[id].unit);
        let (entry, crew) = (role.entry, role.index);
        self.seat(entry, crew).first_turns += u64::from(self.is_first_turn);
        self.is_first_turn = false;
        let is_approach = Topic::of_turn(state, unit, role) == Topic::Approach;
        let circumstances = std::array::from_fn(|it| Circumstance::VARIANTS[it].holds(state, id));
        self.turn = Some((id, WatchedTurn { entry, crew, is_approach, circumstances, lines: Vec::new() }));
    }

    fn note_target(&mut self, state: &State<'_>, member: MemberId, target: UnitId) {
        let (own, target) = (&state[state[member].unit], &state[state.unit(target)]);
        let enemies: Vec<_> = state.units().filter(|it| it.side != own.side && it.is_fighting()).collect();
        let targets = &mut self.seat(state[member].role.entry, state[member].role.index).targets;
        // A mark belongs to the enemies for which some figure is least.
        let mut note = |mark: Mark, figure: &dyn Fn(&Unit<'_>) -> i32| {
            let figures = enemies.iter().map(|it| figure(it));
            if let Some(least) = figures.clone().min().filter(|&least| figures.max() != Some(least)) {
                let [marked, all] = targets.entry(mark).or_default();
                (*marked, *all) = (*marked + u64::from(figure(target) == least), *all + 1);
            }
        };
        note(Mark::YetToAct, &|it| it.acted.into());
        note(Mark::HasActed, &|it| (!it.acted).into());
        note(Mark::Weakest, &|it| it.hull_left());
        note(Mark::Strongest, &|it| -it.hull_left());
        note(Mark::Nearest, &|it| (it.position - own.position).abs());
        let mut entries: Vec<_> = enemies.iter().map(|it| it.entry).collect();
        entries.dedup();
        entries.into_iter().for_each(|entry| note(Mark::Entry(entry.into()), &|it| (it.entry != entry).into()));
    }
}

impl Observer for Watcher<'_> {
    fn listens(&self) -> bool {
        true
    }

    fn hear(&mut self, state: &State<'_>, event: Event) {
        match (event, &mut self.turn) {
            (Event::RoundBegins(_), _) => self.is_first_turn = true,
            (Event::TurnBegins(member), _) => {
                self.end_turn();
                if state[member].role.seat.ship.side == self.side {
                    self.begin_turn(state, member);
                }
            }
            (Event::Targets { target, .. }, Some((member, turn))) if turn.lines.is_empty() => {
                let member = *member;
                self.note_target(state, member, target);
            }
            (Event::LineEnds { line, outcome: Ok(()), .. }, Some((_, turn))) if line.list == List::Script => {
                turn.lines.push(line.line);
            }
            (Event::LineEnds { line, outcome: Ok(()), .. }, _)
                if matches!(line.list, List::Spend | List::React)
                    && self.encounter.ships[line.entry].side == self.side =>
            {
                *self.uses.entry(line).or_default() += 1;
            }
            _ => {}
        }
    }

    fn fight_ends(&mut self, _: &State<'_>, _: Ending) {
        self.end_turn();
    }
}
