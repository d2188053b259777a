//! What the goals, objectives and tasks of a scenario ask of each ship.

use bitflags::bitflags;

use super::variables::{BoundExpression, bind_to};
use crate::engine::{Encounter, Seat, WrittenCondition};
use crate::policy::{Comparison, Expression, Named, Property, Stat, Variable};
use crate::rules::{BySide, Goal, Range, Side};

/// A side cannot afford to wait for the enemy in a fight of no more rounds than these.
const FEW_ROUNDS: u16 = 10;

bitflags! {
    /// What can be done to a ship.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Harm: u8 {
        const HULL = 1;
        const STRAIN = 1 << 1;
        const HOLD = 1 << 2;
        const CRIT = 1 << 3;
        const DAMAGE = Self::HULL.bits() | Self::STRAIN.bits();
    }
}

/// For the ships of one entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    pub flees: bool,
    pub destination: Option<Destination>,
    /// What the enemy gains by doing to them, and what it loses by.
    pub wanted: Harm,
    pub spared: Harm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Destination {
    /// An entry or a side, as conditions number them.
    pub subject: u16,
    pub distance: u32,
    /// The task that is done there.
    pub task: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Orders<'e> {
    /// By entry.
    pub ships: Vec<Order>,
    /// Time is against the side.
    pub hurried: BySide<bool>,
    /// The last round in which it can win, unless the enemy may win at any moment.
    pub deadline: BySide<Option<u16>>,
    /// Some ships matter to the enemy for more than their guns, or have somewhere to go.
    pub has_objectives: bool,
    /// The objectives that ask for something that a script cannot work toward.
    pub unclear: Vec<(Side, &'e WrittenCondition)>,
}

impl<'e> Orders<'e> {
    pub fn of(encounter: &'e Encounter) -> Self {
        let ships = vec![Order::default(); encounter.ships.len()];
        let mut orders = Self { ships, deadline: BySide([Some(encounter.max_rounds); 2]), ..Self::default() };
        for side in Side::BOTH {
            let (own, enemy) = (&encounter.sides[side], &encounter.sides[side.enemy()]);
            let tasks = encounter.tasks.iter().enumerate();
            let tasks =
                tasks.filter(|(_, task)| encounter.ships.iter().any(|it| it.side == side && task.is_open_to(it)));
            let objectives = [(&own.wins_if, true, None), (&own.loses_if, false, None), (&enemy.loses_if, true, None)];
            let of_tasks = tasks.map(|(index, task)| (&task.allowed_if, true, Some(index)));
            for (written, is_wanted, task) in objectives.into_iter().chain(of_tasks) {
                let Some(written) = written else { continue };
                let mut reader = Reader { encounter, side, task, orders: &mut orders };
                let is_clear = reader.read(&bind_to(&written.condition, encounter, None), is_wanted);
                // A side need not bring about its enemy's loss.
                if !is_clear && !enemy.loses_if.iter().any(|it| std::ptr::eq(it, written)) {
                    orders.unclear.push((side, written));
                }
            }
        }
        for side in Side::BOTH {
            orders.follow_goal(encounter, side);
        }
        let is_special = |it: &Order| !(it.wanted | it.spared).is_empty() || it.destination.is_some();
        orders.has_objectives = orders.ships.iter().any(is_special);
        orders
    }

    /// That of the seat's ship.
    pub(in crate::engine) fn for_seat(&self, seat: Seat<'_>) -> Order {
        let mut ships = seat.encounter.ships.iter().zip(&self.ships);
        ships.find(|(ship, _)| std::ptr::eq(*ship, seat.ship)).map(|(_, order)| *order).unwrap_or_default()
    }

    /// Whichever ships the side's win depends on, its enemy wants to stop.
    fn follow_goal(&mut self, encounter: &Encounter, side: Side) {
        let faction = &encounter.sides[side];
        let mut is_racing = false;
        for (entry, ship) in encounter.ships.iter().enumerate().filter(|(_, ship)| ship.side == side) {
            let (order, is_protected) = (&mut self.ships[entry], faction.protect == Some(entry));
            order.flees |= ship.always_withdraws();
            order.flees |= faction.goal == Goal::Escape && (is_protected || faction.protect.is_none());
            let is_busy = order.flees
                || encounter.is_racing(entry)
                || order.destination.is_some()
                || encounter.tasks.iter().any(|task| task.is_open_to(ship) && faction.wins_if.is_some());
            if (is_busy || is_protected) && order.wanted.is_empty() {
                order.wanted = Harm::DAMAGE;
            }
            is_racing |= is_busy;
        }
        // To want them all stopped is to want what any side does.
        let entries = || (0..encounter.ships.len()).filter(|&entry| encounter.ships[entry].side == side);
        if entries().all(|entry| self.ships[entry].wanted == Harm::DAMAGE) {
            entries().for_each(|entry| self.ships[entry].wanted = Harm::empty());
        }
        self.deadline[side.enemy()].take_if(|_| is_racing);
        self.hurried[side.enemy()] |= is_racing || faction.goal != Goal::Defeat || encounter.max_rounds <= FEW_ROUNDS;
    }
}

/// Reads one condition for one side.
struct Reader<'r, 'e> {
    encounter: &'e Encounter,
    side: Side,
    task: Option<usize>,
    orders: &'r mut Orders<'e>,
}

impl Reader<'_, '_> {
    /// `is_wanted` says whether the side wants the value to be true, or high. False if some part is not understood.
    fn read(&mut self, part: &BoundExpression, is_wanted: bool) -> bool {
        use Expression::*;
        match part {
            Constant(_) => true,
            Variable(variable) => self.want(*variable, is_wanted, None),
            Not(inner) => self.read(inner, !is_wanted),
            And(pair) | Or(pair) | Add(pair) => self.read(&pair[0], is_wanted) & self.read(&pair[1], is_wanted),
            Subtract(pair) => self.read(&pair[0], is_wanted) & self.read(&pair[1], !is_wanted),
            Multiply(_) | Min(_) | Max(_) => false,
            Compare(comparison, pair) => match &**pair {
                &[Variable(variable), Constant(bound)] => self.compare(variable, *comparison, bound, is_wanted),
                &[Constant(bound), Variable(variable)] => {
                    self.compare(variable, comparison.flipped(), bound, is_wanted)
                }
                _ if matches!(comparison, Comparison::Equal | Comparison::Unequal) => false,
                [left, right] => {
                    let more = is_wanted == matches!(comparison, Comparison::Greater | Comparison::AtLeast);
                    self.read(left, more) & self.read(right, !more)
                }
            },
        }
    }

    fn compare(&mut self, variable: Variable<u16>, comparison: Comparison, bound: f64, is_wanted: bool) -> bool {
        // A range is reached from afar, and any other figure from 0.
        let falls = bound == 0.0 || matches!(variable, Variable::Named(Named::RangeTo(..)));
        // `last_low` is the highest whole value on the low side of the comparison.
        let (holds_high, last_low) = match comparison {
            Comparison::Greater => (true, bound),
            Comparison::AtLeast => (true, bound - 1.0),
            Comparison::Less => (false, bound - 1.0),
            Comparison::AtMost => (false, bound),
            Comparison::Equal => (!falls, bound),
            Comparison::Unequal => (falls, bound),
        };
        self.want(variable, holds_high == is_wanted, Some(last_low))
    }

    fn want(&mut self, variable: Variable<u16>, more: bool, last_low: Option<f64>) -> bool {
        match variable {
            Variable::Named(Named::Ship(subject, property)) => {
                self.entries(subject).into_iter().fold(true, |all, entry| self.want_of(entry, property, more) & all)
            }
            Variable::Named(Named::RangeTo(one, other)) => {
                let band = last_low.map(|band| band.clamp(0.0, Range::Extreme as u8 as f64) as u8);
                band.is_some_and(|band| self.want_range([one, other], more, Range::far_end_of_band(band)))
            }
            Variable::Named(Named::TaskDone(_) | Named::TaskSuccesses(_)) => {
                self.orders.hurried[self.side] |= !more;
                true
            }
            Variable::Named(Named::Counter(..)) => false,
            // The round is all else that an objective can read.
            _ => {
                let side = if more { self.side.enemy() } else { self.side };
                self.orders.hurried[side] = true;
                self.orders.deadline[side] = self.orders.deadline[side].min(last_low.map(|round| round as u16));
                true
            }
        }
    }

    fn entries(&self, subject: u16) -> Vec<usize> {
        (0..self.encounter.ships.len()).filter(|&entry| self.encounter.is_part_of(entry, subject)).collect()
    }

    fn want_of(&mut self, entry: usize, property: Property, more: bool) -> bool {
        use Stat::*;
        let (order, is_own) = (&mut self.orders.ships[entry], self.encounter.ships[entry].side == self.side);
        let (harm, is_wanted) = match property {
            Property::Destroyed | Property::Wrecked | Property::Stat(HullTrauma | HullTraumaPct) => (Harm::HULL, more),
            Property::Stat(HullLeft) => (Harm::HULL, !more),
            Property::Disabled | Property::Stat(SystemStrain | SystemStrainPct) => (Harm::STRAIN, more),
            Property::Stat(SystemStrainLeft) => (Harm::STRAIN, !more),
            Property::Lost | Property::ShipsLost | Property::AnyLost | Property::Stat(Attacked) => (Harm::DAMAGE, more),
            Property::Survived | Property::Stat(Ships | Wingmen) => (Harm::DAMAGE, !more),
            Property::Stat(Held) => (Harm::HOLD, more),
            Property::Stat(CritsTaken) => (Harm::CRIT, more),
            Property::Escaped | Property::Stat(Jumping) => {
                order.flees |= is_own && more;
                return true;
            }
            Property::Arrived | Property::Stat(Acted) => return true,
            Property::Stat(_) => return false,
        };
        match (is_own, is_wanted) {
            (true, _) => return !is_wanted,
            (false, true) => order.wanted |= harm,
            (false, false) => order.spared |= harm,
        }
        true
    }

    /// The first of the two that is the side's own, and can fly, is the one to close the range or to open it.
    fn want_range(&mut self, [one, other]: [u16; 2], more: bool, distance: u32) -> bool {
        let ships = &self.encounter.ships;
        let flyers = |subject| {
            let can_fly = |&entry: &usize| ships[entry].side == self.side && ships[entry].class.speed > 0;
            Some(self.entries(subject).into_iter().filter(can_fly).collect::<Vec<_>>()).filter(|it| !it.is_empty())
        };
        let Some((entries, subject)) = flyers(one).zip(Some(other)).or_else(|| flyers(other).zip(Some(one))) else {
            // Keeping an enemy from its destination takes only guns.
            return more;
        };
        for entry in entries.into_iter().filter(|_| !more) {
            self.orders.ships[entry].destination = Some(Destination { subject, distance, task: self.task });
        }
        !more
    }
}
