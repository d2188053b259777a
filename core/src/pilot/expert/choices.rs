//! The choices that are open to an expert's seat, each with its row of weights.

use strum::VariantArray;

use super::weights::Row;
use crate::engine::{Choice, LineRef, React, Role, Rule, Setup, Spend, Spent, Step, Time};
use crate::pilot::script::line_id;
use crate::policy::{Argument, Line, Prefix};
use crate::rules::{BySide, Component};

/// One line of the expert's part of a list.
pub struct Open<C> {
    pub choice: C,
    pub row: Row,
    pub place: LineRef,
    /// Among the seat's line counts.
    pub id: usize,
}

pub struct StepChoice {
    pub choice: Choice,
    pub argument: Argument,
    pub prefix: Option<Prefix>,
    pub fires_a_weapon: bool,
    /// Until this is spent, the same step without its prefix does as well.
    pub worthwhile_after: Spent,
}

/// The rows that every seat has, before those of its choices.
#[derive(Clone, Copy, strum::EnumCount)]
pub enum Common {
    EndTurn,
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
    /// With the least advantage that each could cost.
    pub hit_changes: Vec<Open<(Spend, i16)>>,
    pub purchases: Vec<Open<(Spend, i16)>>,
    pub reactions: Vec<Open<React>>,
    end_row: Row,
}

const PREFIX_ROWS: usize = <Common as strum::EnumCount>::COUNT;
const COMPONENT_ROWS: usize = PREFIX_ROWS + Prefix::VARIANTS.len();
const CHOICE_ROWS: usize = COMPONENT_ROWS + Component::VARIANTS.len();

impl Choices {
    /// By role, with `None` for a scripted seat; and the number of rows that each side needs.
    pub fn of(setup: &Setup<'_>) -> (Vec<Option<Self>>, BySide<usize>) {
        let (mut all, mut rows) = (Vec::<Option<Self>>::new(), BySide([0; 2]));
        for role in setup.roles() {
            let side = role.seat.ship.side;
            let twin = setup.specs[role.entry].roles[..role.index].iter().find(|other| are_alike(role, other));
            let first_row = twin.and_then(|twin| all[twin.id].as_ref()).map_or(rows[side], |twin| twin.first_row);
            let choices = role.crew.policy.expert.map(|_| Self::new(role, first_row));
            rows[side] = rows[side].max(choices.as_ref().map_or(0, |choices| choices.end_row));
            all.push(choices);
        }
        (all, rows)
    }

    fn new(role: &Role<'_>, first_row: Row) -> Self {
        let (seat, mut end_row) = (role.seat, first_row + CHOICE_ROWS);
        let steps = open(role, &mut end_row, |line: &Line<Step>| {
            let (argument, prefix) = (seat.argument_of(line), line.prefix);
            let is_second_maneuver = prefix.is_some() && line.verb.time() == Time::Maneuver;
            let worthwhile_after = if is_second_maneuver { Spent::FREE_MANEUVER } else { Spent::empty() };
            let choice = Choice::new(seat, line.verb, argument, prefix).ok()?;
            Some(StepChoice {
                choice,
                argument,
                prefix,
                fires_a_weapon: choice.step().fires_a_weapon(),
                worthwhile_after,
            })
        });
        let priced =
            |line: &Line<Spend>| Some((line.verb, line.verb.entry().terms.least_price(role).unwrap_or(i16::MAX)));
        let (hit_changes, purchases) =
            open(role, &mut end_row, priced).into_iter().partition(|it| it.choice.0.changes_the_hit());
        let reactions = open(role, &mut end_row, |line: &Line<React>| Some(line.verb));
        Self { first_row, steps, hit_changes, purchases, reactions, end_row }
    }

    pub fn rows(&self) -> std::ops::Range<Row> {
        self.first_row..self.end_row
    }

    /// For each of its rows: what is chosen, and the same without the weapon.
    pub fn row_names(&self, role: &Role<'_>) -> Vec<[String; 2]> {
        fn name<V: Rule, C>(role: &Role<'_>, open: &Open<C>) -> (Row, [String; 2]) {
            let line = &V::lines(role.seat)[open.place.line];
            let argument = line.name.as_ref().map(|name| name.folded()).or(line.argument.word());
            let verb = format!("{} {} {}", V::LIST, line.verb.word(), argument.unwrap_or_default());
            (open.row, [format!("{verb} {}", line.weapon.as_ref().map_or("", |name| name.folded())), verb])
        }
        let mut names: Vec<_> = (0..self.rows().len()).map(|row| [row.to_string(), row.to_string()]).collect();
        let steps = self.steps.iter().map(|open| name::<Step, _>(role, open));
        let spends = self.hit_changes.iter().chain(&self.purchases).map(|open| name::<Spend, _>(role, open));
        let reactions = self.reactions.iter().map(|open| name::<React, _>(role, open));
        steps.chain(spends).chain(reactions).for_each(|(row, both)| names[row - self.first_row] = both);
        names
    }

    pub fn row(&self, common: Common) -> Row {
        self.first_row + common as usize
    }

    pub fn prefix_row(&self, prefix: Prefix) -> Row {
        self.first_row + PREFIX_ROWS + prefix as usize
    }

    pub fn component_row(&self, component: Component) -> Row {
        self.first_row + COMPONENT_ROWS + component as usize
    }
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

/// A line with a prefix shares the row of the plain line before it.
fn open<V: Rule, C>(role: &Role<'_>, end_row: &mut Row, choice: impl Fn(&Line<V>) -> Option<C>) -> Vec<Open<C>> {
    let (mut all, mut last) = (Vec::new(), None);
    for (number, line) in V::lines(role.seat).iter().enumerate().skip(role.seat.own_lines::<V>().len()) {
        let command = Some((line.verb, line.argument, &line.weapon));
        *end_row += usize::from(std::mem::replace(&mut last, command) != command);
        let place = LineRef { entry: role.entry, crew: role.index, list: V::LIST, line: number };
        let id = line_id(role.seat, V::LIST, number);
        all.extend(choice(line).map(|choice| Open { choice, row: *end_row - 1, place, id }));
    }
    all
}
