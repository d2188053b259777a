//! What the reader of a list keeps at hand. They are few, so each line has a table of which line to read next.

use std::ops::{BitOr, Index};

use crate::engine::{Spent, State, Turn, UnspentSymbols};
use crate::policy::{List, Situation, Stat, Symbol, Variable, Whose};

/// A few flags, and above them a level.
///
/// In a turn, four flags say whether the free maneuver, the action and the second maneuver are spent and the target is
/// in range, and the level is the ship's speed. After a roll, three say whether it hit, and the target is a minion or
/// has gone, and the level is the most that can be paid.
#[derive(Clone, Copy)]
pub struct Facts(usize);

const TIME: Spent = Spent::FREE_MANEUVER.union(Spent::ACTION).union(Spent::TWO_MANEUVERS);

impl Facts {
    pub const NONE: Self = Self(0);
    /// Each stands for any higher one too.
    pub const TOP_LEVEL: u8 = 15;
    pub const TOP_SPEED: u8 = 7;
    const COUNT: usize = 128;

    /// With nothing spent.
    pub fn of_turn<'p>(state: &State<'p>, turn: &Turn<'p>, in_range: bool) -> Self {
        Self(usize::from(in_range) << 2 | usize::from(state[turn.actor().unit].speed.min(Self::TOP_SPEED)) << 4)
    }

    /// With nothing to pay with.
    pub fn of_roll<'p>(state: &State<'p>, symbols: &UnspentSymbols<'p>) -> Self {
        let (is_minion, is_gone) = (state[symbols.target()].minion, !state.is_a_target(symbols.target()));
        Self(usize::from(symbols.is_hit()) + 2 * usize::from(is_minion) + 4 * usize::from(is_gone))
    }

    /// For facts in which nothing is spent yet.
    pub fn with_spent(self, spent: Spent) -> Self {
        Self(self.0 | usize::from((spent & TIME).bits()))
    }

    /// For facts that have no level yet.
    pub fn with_level(self, level: usize) -> Self {
        Self(self.0 + 8 * level.min(Self::TOP_LEVEL.into()))
    }

    pub fn spent(self) -> Spent {
        Spent::from_bits_retain(self.0 as u8) & TIME
    }

    pub fn is_in_range(self) -> bool {
        self.0 & 4 != 0
    }

    pub fn is_hit(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn is_target_gone(self) -> bool {
        self.0 & 4 != 0
    }

    pub fn level(self) -> u8 {
        (self.0 / 8) as u8
    }

    /// How to read a variable from the facts of this list, if they hold it.
    pub fn reader_of(variable: Variable<u16>, list: List) -> Option<fn(Self) -> u8> {
        Some(match (list, variable) {
            (List::Script, Variable::Stat(Whose::Own, Stat::Speed)) => |it| it.level() / 2,
            (List::Script, Variable::Situation(Situation::InRange)) => |it| it.is_in_range().into(),
            (List::Spend | List::Threat, Variable::Symbol(Symbol::Hit)) => |it| it.is_hit().into(),
            (List::Spend | List::Threat, Variable::Stat(Whose::Target, Stat::Minion)) => |it| (it.0 & 2 != 0).into(),
            _ => return None,
        })
    }
}

/// Some of all the facts that there can be. Sets are built and read by the byte, since shifting 128 bits is slow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FactSet(u128);

impl FactSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(!0);

    pub fn matching(test: impl Fn(Facts) -> bool) -> Self {
        let byte = |at: usize| (0..8).fold(0, |byte, bit| byte | u8::from(test(Facts(8 * at + bit))) << bit);
        Self(u128::from_le_bytes(std::array::from_fn(byte)))
    }

    pub fn contains(self, facts: Facts) -> bool {
        self.0 >> (facts.0 % Facts::COUNT) & 1 != 0
    }
}

impl BitOr for FactSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// By the facts, the first line that they do not rule out. No list has as many lines as a byte can count.
#[derive(Clone, Copy)]
pub struct NextLine([u8; Facts::COUNT]);

impl NextLine {
    pub const NONE: Self = Self([u8::MAX; _]);

    /// With this line before all the others.
    pub fn preceded_by(mut self, line: usize, ruled_out_by: FactSet) -> Self {
        for (lines, byte) in self.0.as_chunks_mut::<8>().0.iter_mut().zip(ruled_out_by.0.to_le_bytes()) {
            *lines = std::array::from_fn(|bit| if byte & 1 << bit == 0 { line as u8 } else { lines[bit] });
        }
        self
    }
}

impl Index<Facts> for NextLine {
    type Output = u8;

    fn index(&self, facts: Facts) -> &u8 {
        &self.0[facts.0 % Facts::COUNT]
    }
}
