//! The choices that are open to an expert's seat, each with its rows of weights.

use std::sync::OnceLock;

use strum::{EnumCount, VariantArray};

use super::Style;
use super::guide::Guide;
use super::weights::{CASES, Cases, Row};
use crate::engine::{Choice, LineRef, React, Role, Rule, Setup, Spend, Spent, Step, Time};
use crate::pilot::script::line_id;
use crate::policy::{Argument, Line, Prefix};
use crate::rules::{BySide, Component};

/// A choice has one row as a departure from the guide, and the next one as the guide's suggestion.
const ROWS_A_CHOICE: usize = 2;

/// What of a turn's spending tells its cases apart. These are a case's lowest bits.
const TIME: Spent = Spent::FREE_MANEUVER.union(Spent::ACTION);
pub const TIME_STATES: usize = TIME.bits() as usize + 1;

/// One line of the expert's part of a list.
pub struct Open<C> {
    pub choice: C,
    pub row: Row,
    /// That of a decision in which it is the suggestion. Case 0 is for a guide with nothing more to do.
    pub case: usize,
    pub place: LineRef,
    /// Among the seat's line counts.
    pub id: usize,
}

pub struct StepChoice {
    pub choice: Choice,
    pub fires_a_weapon: bool,
    /// Those in which a turn has the time for it, and the same step without its prefix would not do as well.
    pub possible_in: Cases,
    /// Its handicap as a departure: with an attack to make, and without. `None` if it is only ever a suggestion.
    pub handicaps: Option<[f32; 2]>,
}

/// With the least advantage that it could cost.
pub type PricedSpend = (Spend, i16);

/// What every seat has rows for, before its choices.
#[derive(Clone, Copy, EnumCount)]
pub enum Common {
    EndTurn,
    /// To go on to the guide's next line.
    PassOver,
    StopSpending,
    KeepHit,
    NoReaction,
    /// These four weigh details.
    Attack,
    Movement,
    Target,
    Slot,
}

pub struct Choices {
    first_row: Row,
    pub steps: Vec<Open<StepChoice>>,
    /// The places of those that fire one weapon.
    attacks: Vec<usize>,
    pub hit_changes: Vec<Open<PricedSpend>>,
    pub purchases: Vec<Open<PricedSpend>>,
    pub reactions: Vec<Open<React>>,
    end_row: Row,
    /// By style. Most are never needed.
    guides: [OnceLock<Guide>; Style::COUNT],
}

const PREFIX_ROWS: usize = ROWS_A_CHOICE * Common::COUNT;
const COMPONENT_ROWS: usize = PREFIX_ROWS + Prefix::VARIANTS.len();
const CHOICE_ROWS: usize = COMPONENT_ROWS + ROWS_A_CHOICE * Component::VARIANTS.len();

impl Choices {
    /// By role, with `None` for a scripted seat; and the number of rows that each side needs.
    pub fn of(setup: &Setup<'_>) -> (Vec<Option<Self>>, BySide<usize>) {
        let (mut all, mut rows) = (Vec::<Option<Self>>::new(), BySide([0; 2]));
        for role in setup.roles() {
            let side = role.seat.ship.side;
            let twin = setup.specs[role.entry].roles[..role.index].iter().find(|other| are_alike(role, other));
            let first_row = twin.and_then(|twin| all[twin.id].as_ref()).map_or(rows[side], |twin| twin.first_row);
            let choices = role.crew.policy.expert.as_ref().map(|_| Self::new(role, first_row));
            rows[side] = rows[side].max(choices.as_ref().map_or(0, |choices| choices.end_row));
            all.push(choices);
        }
        (all, rows)
    }

    fn new(role: &Role<'_>, first_row: Row) -> Self {
        let (seat, mut end_row) = (role.seat, first_row + CHOICE_ROWS);
        let steps = open(role, &mut end_row, |line: &Line<Step>| {
            let choice = Choice::new(seat, line.verb, argument_of(role, line), line.prefix).ok()?;
            let is_second_maneuver = line.prefix.is_some() && line.verb.time() == Time::Maneuver;
            let is_possible = |spent: Spent| {
                !choice.is_ruled_out(spent, role.character().is_minion())
                    && (!is_second_maneuver || spent.contains(Spent::FREE_MANEUVER))
            };
            let cases = (0..CASES).filter(|&case| is_possible(Spent::from_bits_retain(case as u8) & TIME));
            let step = StepChoice {
                choice,
                fires_a_weapon: line.verb.fires_a_weapon(),
                possible_in: cases.fold(0, |all, case| all | 1 << case),
                handicaps: handicaps(role, line),
            };
            Some((step, case_of_step(line.verb)))
        });
        let priced = |line: &Line<Spend>| {
            let least_price = line.verb.entry().terms.least_price(role).unwrap_or(i16::MAX);
            Some(((line.verb, least_price), case_of_verb(line.verb as usize)))
        };
        let (hit_changes, purchases) =
            open(role, &mut end_row, priced).into_iter().partition(|it| it.choice.0.changes_the_hit());
        let reactions =
            open(role, &mut end_row, |line: &Line<React>| Some((line.verb, case_of_verb(line.verb as usize))));
        let attacks =
            (0..steps.len()).filter(|&it| steps[it].choice.fires_a_weapon && steps[it].choice.handicaps.is_some());
        let attacks = attacks.collect();
        Self { first_row, steps, attacks, hit_changes, purchases, reactions, end_row, guides: Default::default() }
    }

    /// `None` for a seat that is no expert's.
    pub fn guide(&self, setup: &Setup<'_>, role: &Role<'_>, style: Style) -> Option<&Guide> {
        let policy = role.crew.policy.expert.as_ref()?.guides.get(style as usize)?;
        Some(self.guides[style as usize].get_or_init(|| Guide::new(setup, role, self, policy)))
    }

    /// Among the steps. Where `fire` is a plain attack, it is that attack's place.
    pub fn place_of(&self, choice: &Choice) -> Option<usize> {
        let parts = |it: &Choice| (it.step(), it.argument(), it.prefix());
        self.steps.iter().rposition(|open| parts(&open.choice.choice) == parts(choice))
    }

    pub fn place_of_attack(&self, step: Step, weapon: Argument, prefix: Option<Prefix>) -> Option<usize> {
        self.attacks.iter().copied().find(|&place| {
            let it = &self.steps[place].choice.choice;
            it.step() == step && [weapon, Argument::None].contains(&it.argument()) && it.prefix() == prefix
        })
    }

    pub fn rows(&self) -> std::ops::Range<Row> {
        self.first_row..self.end_row
    }

    /// For each of its rows: what is chosen, and the same without the weapon.
    pub fn row_names(&self, role: &Role<'_>) -> Vec<[String; 2]> {
        fn name<V: Rule, C>(role: &Role<'_>, open: &Open<C>) -> (Row, [String; 2]) {
            let line = &V::lines(role.seat)[open.place.line];
            let argument = line.name.as_ref().map(|name| name.folded()).or(line.argument.word());
            let is_trade = line.prefix == Some(Prefix::Trade);
            let verb = format!("{} {is_trade} {} {}", V::LIST, line.verb.word(), argument.unwrap_or_default());
            (open.row, [format!("{verb} {}", line.weapon.as_ref().map_or("", |name| name.folded())), verb])
        }
        let mut names: Vec<_> = (0..self.rows().len()).map(|row| [row.to_string(), row.to_string()]).collect();
        let steps = self.steps.iter().map(|open| name::<Step, _>(role, open));
        let spends = self.hit_changes.iter().chain(&self.purchases).map(|open| name::<Spend, _>(role, open));
        let reactions = self.reactions.iter().map(|open| name::<React, _>(role, open));
        for (row, both) in steps.chain(spends).chain(reactions) {
            names[as_suggested(row) - self.first_row] = both.each_ref().map(|name| format!("suggested {name}"));
            names[row - self.first_row] = both;
        }
        names
    }

    pub fn row(&self, common: Common) -> Row {
        self.first_row + ROWS_A_CHOICE * common as usize
    }

    pub fn prefix_row(&self, prefix: Prefix) -> Row {
        self.first_row + PREFIX_ROWS + prefix as usize
    }

    pub fn component_row(&self, component: Component) -> Row {
        self.first_row + COMPONENT_ROWS + ROWS_A_CHOICE * component as usize
    }
}

/// A seat with one weapon does not name it, which lets the engine use the shot that it has already looked up.
pub fn argument_of(role: &Role<'_>, line: &Line<Step>) -> Argument {
    match role.seat.argument_of(line) {
        Argument::Weapon(weapon) if has_only(role, weapon.into()) => Argument::None,
        argument => argument,
    }
}

fn has_only(role: &Role<'_>, weapon: usize) -> bool {
    role.crew.mans.iter().all(|&mount| role.seat.ship.mounts[mount].weapon == weapon)
}

/// The row of the same choice when the guide suggests it.
pub fn as_suggested(row: Row) -> Row {
    row + 1
}

/// A turn's decisions are also told apart by whether the free maneuver and the action are spent, and whether it
/// is the first round.
pub fn case_in_turn(of_suggestion: usize, spent: Spent, round: u16) -> usize {
    const { assert!(TIME.bits() == 3) };
    of_suggestion + usize::from((spent & TIME).bits()) + 4 * usize::from(round == 1)
}

/// Every case of a turn whose lowest bits are these.
pub fn cases_with_time(time: usize) -> Cases {
    (Cases::MAX / ((1 << TIME_STATES) - 1)) << time
}

fn case_of_step(step: Step) -> usize {
    let terms = &step.entry().terms;
    8 * match terms.time {
        Time::Maneuver if terms.keeps_aim => 1,
        Time::Maneuver if terms.pilot_only => 2,
        Time::Maneuver => 3,
        Time::Action if step.fires_a_weapon() => 4,
        Time::Action => 5,
        Time::Incidental => 6,
    }
}

fn case_of_verb(number: usize) -> usize {
    1 + number % (CASES - 1)
}

/// Practice seldom tries what gives up an attack. It goes by a rule's terms alone, so a new verb needs nothing here.
fn handicaps(role: &Role<'_>, line: &Line<Step>) -> Option<[f32; 2]> {
    let terms = &line.verb.entry().terms;
    // `fire` is always one of the other attacks, and aiming is no use without a gun.
    if line.verb == Step::Fire || (terms.keeps_aim && role.crew.mans.is_empty()) {
        return None;
    }
    let takes_the_action = match line.prefix {
        Some(prefix) => prefix == Prefix::Trade,
        None => terms.time == Time::Action && !line.verb.fires_a_weapon(),
    };
    let usual = if takes_the_action { [3.5, 0.5] } else { [0.0; 2] };
    // A verb with a line for each zone would otherwise be tried several times as often as the others.
    Some(usual.map(|it| it + if line.argument.zone().is_some() { 1.0 } else { 0.0 }))
}

/// Crews of the same battery learn as one.
fn are_alike(one: &Role<'_>, other: &Role<'_>) -> bool {
    let battery = |role: &Role<'_>| match role.crew.mans[..] {
        [mount] if !role.is_pilot => {
            Some(role.seat.ship.mounts[mount]).filter(|it| it.battery.is_some()).map(|it| it.weapon)
        }
        _ => None,
    };
    battery(one).is_some()
        && battery(one) == battery(other)
        && one.crew.character == other.crew.character
        && one.crew.policy.name == other.crew.policy.name
}

/// A line with a prefix shares the rows of the plain line before it, unless it gives up the action. `choice` also gives the line's case.
fn open<V: Rule, C>(
    role: &Role<'_>,
    end_row: &mut Row,
    choice: impl Fn(&Line<V>) -> Option<(C, usize)>,
) -> Vec<Open<C>> {
    let (mut all, mut last) = (Vec::new(), None);
    for (number, line) in V::lines(role.seat).iter().enumerate().skip(role.seat.own_lines::<V>().len()) {
        let command = Some((line.verb, line.argument, &line.weapon, &line.name, line.prefix == Some(Prefix::Trade)));
        *end_row += ROWS_A_CHOICE * usize::from(std::mem::replace(&mut last, command) != command);
        let place = LineRef { entry: role.entry, crew: role.index, list: V::LIST, line: number };
        let (row, id) = (*end_row - ROWS_A_CHOICE, line_id(role.seat, V::LIST, number));
        all.extend(choice(line).map(|(choice, case)| Open { choice, row, case, place, id }));
    }
    all
}
