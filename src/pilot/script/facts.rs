//! What the reader of a list keeps at hand, so that most lines are passed over with one comparison.

use bitflags::bitflags;

use crate::engine::{Purchase, Spent, State, Turn, UnspentSymbols};
use crate::policy::{List, Situation, Stat, Symbol, Variable, Whose};

bitflags! {
    /// Each line knows the facts that rule it out.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Facts: u32 {
        /// In a turn, as in [`Spent`].
        const SPENT = 0xff;
        const IN_RANGE = 1 << 8;
        const OUT_OF_RANGE = 1 << 9;
        /// After a roll just one of these eight is set, by whether it hit, and the target is a minion or has gone.
        const ROLLS = 0xff;
        /// Just one of these is set: in a turn for the ship's speed, and after a roll for the most that can be paid.
        const LEVELS = 0xffff << 16;
    }
}

impl Facts {
    /// The level of a Triumph or a Despair, which pays for anything. No speed is as high.
    const TOP_LEVEL: u8 = 15;

    #[inline]
    fn level(level: u8) -> Self {
        Self::from_bits_retain(1 << 16 << level)
    }

    #[inline]
    pub fn of_spent(spent: Spent) -> Self {
        Self::from_bits_retain(spent.bits().into())
    }

    #[inline]
    pub fn of_turn<'p>(state: &State<'p>, turn: &Turn<'p>, in_range: bool) -> Self {
        let range = if in_range { Self::IN_RANGE } else { Self::OUT_OF_RANGE };
        Self::of_spent(turn.spent()) | range | Self::level(state[turn.actor().unit].speed)
    }

    #[inline]
    pub fn with_spent(self, spent: Spent) -> Self {
        (self - Self::SPENT) | Self::of_spent(spent)
    }

    /// Those that stay true whatever is bought.
    #[inline]
    pub fn of_roll<'p>(state: &State<'p>, symbols: &UnspentSymbols<'p>) -> Self {
        let target = &state[symbols.target()];
        Self::roll(symbols.is_hit(), target.minion, !target.is_fighting())
    }

    #[inline]
    fn roll(hit: bool, minion: bool, gone: bool) -> Self {
        Self::from_bits_retain(1 << (u32::from(hit) + 2 * u32::from(minion) + 4 * u32::from(gone)))
    }

    /// The rolls that pass a `test` of whether they hit, and the target is a minion or has gone.
    pub fn rolls(test: impl Fn(bool, bool, bool) -> bool) -> Self {
        let cases = (0..8).map(|bits| (bits & 1 != 0, bits & 2 != 0, bits & 4 != 0));
        cases
            .filter(|&(hit, minion, gone)| test(hit, minion, gone))
            .map(|(hit, minion, gone)| Self::roll(hit, minion, gone))
            .collect()
    }

    /// There must be something to spend on verbs of this kind.
    #[inline]
    pub fn of_funds<V: Purchase>(symbols: &UnspentSymbols<'_>) -> Self {
        let (small, whole) = V::funds(symbols.roll());
        Self::level(if whole > 0 { Self::TOP_LEVEL } else { small.min(Self::TOP_LEVEL.into()) as u8 })
    }

    pub fn no_funds() -> Self {
        Self::level(0)
    }

    /// Those under which this `price` cannot be paid. `None` is a Triumph or a Despair.
    pub fn short_of(price: Option<i16>) -> Self {
        let least = price.map_or(Self::TOP_LEVEL, |price| price.min(Self::TOP_LEVEL.into()) as u8);
        (0..least).map(Self::level).collect()
    }

    /// Each value of a variable that the facts of this list hold, with its fact. Empty for any other variable.
    pub fn values_of(variable: Variable<u16>, list: List) -> Vec<(u8, Self)> {
        match (list, variable) {
            (List::Script, Variable::Stat(Whose::Own, Stat::Speed)) => {
                (0..=Self::TOP_LEVEL).map(|it| (it, Self::level(it))).collect()
            }
            (List::Script, Variable::Situation(Situation::InRange)) => {
                vec![(0, Self::OUT_OF_RANGE), (1, Self::IN_RANGE)]
            }
            (List::Spend | List::Threat, Variable::Symbol(Symbol::Hit)) => {
                vec![(0, Self::rolls(|hit, _, _| !hit)), (1, Self::rolls(|hit, _, _| hit))]
            }
            (List::Spend | List::Threat, Variable::Stat(Whose::Target, Stat::Minion)) => {
                vec![(0, Self::rolls(|_, minion, _| !minion)), (1, Self::rolls(|_, minion, _| minion))]
            }
            _ => Vec::new(),
        }
    }
}
