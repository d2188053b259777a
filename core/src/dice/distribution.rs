//! The exact distribution of a pool, counted in whole numbers.

use super::{Die, Pool, Roll};

/// Every roll that a pool can show, worst first, with the number of ways in which its dice show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    outcomes: Vec<(Roll, u128)>,
}

impl Distribution {
    /// The most twelve-sided dice whose ways still fit a `u128`.
    pub const MAX_DICE: usize = 35;

    /// `None` past [`Self::MAX_DICE`].
    pub fn of(pool: Pool) -> Option<Self> {
        // Each half alone has far fewer outcomes than the whole, so they meet only once, at the end.
        let half = |kinds: &[Die]| {
            let nothing = Self { outcomes: vec![(Roll::default(), 1)] };
            pool.dice().filter(|die| kinds.contains(die)).fold(nothing, |so_far, die| {
                so_far.rolled_with(&die.faces().iter().map(|&face| (face, 1)).collect::<Vec<_>>())
            })
        };
        let (good, bad) = Die::ALL.split_at(3);
        (pool.size() <= Self::MAX_DICE).then(|| half(good).rolled_with(&half(bad).outcomes))
    }

    fn rolled_with(&self, other: &[(Roll, u128)]) -> Self {
        let grid = Grid::holding_sums(&self.outcomes, other);
        let mut ways = vec![0; grid.cells()];
        // Cells add as rolls do, from that of a blank roll.
        let blank = grid.cell(Roll::default());
        let steps: Vec<(usize, u128)> = other.iter().map(|&(roll, ways)| (grid.cell(roll), ways)).collect();
        for &(ours, our_ways) in &self.outcomes {
            let start = grid.cell(ours);
            for &(step, their_ways) in &steps {
                ways[start + step - blank] += our_ways * their_ways;
            }
        }
        let outcomes = ways.into_iter().enumerate().filter(|&(_, ways)| ways > 0);
        Self { outcomes: outcomes.map(|(cell, ways)| (grid.roll(cell), ways)).collect() }
    }

    pub fn outcomes(&self) -> &[(Roll, u128)] {
        &self.outcomes
    }

    pub fn total_ways(&self) -> u128 {
        self.ways(|_| true)
    }

    pub fn ways(&self, event: impl Fn(Roll) -> bool) -> u128 {
        self.outcomes.iter().filter(|&&(roll, _)| event(roll)).map(|&(_, ways)| ways).sum()
    }

    pub fn chance(&self, event: impl Fn(Roll) -> bool) -> f64 {
        self.ways(event) as f64 / self.total_ways() as f64
    }

    pub fn mean(&self, value: impl Fn(Roll) -> i16) -> f64 {
        let total: f64 = self.outcomes.iter().map(|&(roll, ways)| f64::from(value(roll)) * ways as f64).sum();
        total / self.total_ways() as f64
    }
}

/// A dense numbering of a box of rolls, in their sort order.
struct Grid {
    lowest: [i16; 4],
    widths: [usize; 4],
}

fn axes(roll: Roll) -> [i16; 4] {
    [roll.successes, roll.advantages, roll.triumphs, roll.despairs]
}

impl Grid {
    fn holding_sums(left: &[(Roll, u128)], right: &[(Roll, u128)]) -> Self {
        let extreme = |pick: fn(i16, i16) -> i16| -> [i16; 4] {
            std::array::from_fn(|axis| {
                let of = |side: &[(Roll, u128)]| side.iter().map(|&(roll, _)| axes(roll)[axis]).fold(0, pick);
                of(left) + of(right)
            })
        };
        let (lowest, highest) = (extreme(i16::min), extreme(i16::max));
        Self { lowest, widths: std::array::from_fn(|axis| (highest[axis] - lowest[axis] + 1) as usize) }
    }

    fn cells(&self) -> usize {
        self.widths.iter().product()
    }

    fn cell(&self, roll: Roll) -> usize {
        (0..4).fold(0, |cell, axis| cell * self.widths[axis] + (axes(roll)[axis] - self.lowest[axis]) as usize)
    }

    fn roll(&self, mut cell: usize) -> Roll {
        let mut values = self.lowest;
        for axis in (0..4).rev() {
            values[axis] += (cell % self.widths[axis]) as i16;
            cell /= self.widths[axis];
        }
        let [successes, advantages, triumphs, despairs] = values;
        Roll { successes, advantages, triumphs, despairs }
    }
}
