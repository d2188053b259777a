//! The exact distribution of a pool, counted in whole numbers.

use std::ops::{AddAssign, Mul};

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
        (pool.size() <= Self::MAX_DICE).then(|| Self { outcomes: outcomes(pool) })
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

/// A count of ways. A narrower one is quicker, for a pool that is small enough.
pub(super) trait Ways: Copy + PartialEq + From<u8> + AddAssign + Mul<Output = Self> {}

impl Ways for u64 {}
impl Ways for u128 {}

/// Those of a [`Distribution`].
pub(super) fn outcomes<W: Ways>(pool: Pool) -> Vec<(Roll, W)> {
    // Each half alone has far fewer outcomes than the whole, so they meet only once, at the end.
    let half = |kinds: &[Die]| {
        pool.dice().filter(|die| kinds.contains(die)).fold(vec![(Roll::default(), W::from(1))], |so_far, die| {
            sums(&die.faces().iter().map(|&face| (face, W::from(1))).collect::<Vec<_>>(), &so_far)
        })
    };
    let (good, bad) = Die::ALL.split_at(3);
    sums(&half(good), &half(bad))
}

fn sums<W: Ways>(left: &[(Roll, W)], right: &[(Roll, W)]) -> Vec<(Roll, W)> {
    let grid = Grid::holding_sums(left, right);
    let mut ways = vec![W::from(0); grid.cells()];
    // Cells add as rolls do, from that of a blank roll.
    let blank = grid.cell(Roll::default());
    let steps: Vec<(usize, W)> = right.iter().map(|&(roll, ways)| (grid.cell(roll), ways)).collect();
    for &(ours, our_ways) in left {
        let start = grid.cell(ours);
        for &(step, their_ways) in &steps {
            ways[start + step - blank] += our_ways * their_ways;
        }
    }
    let (mut outcomes, mut ways) = (Vec::with_capacity(ways.len()), ways.into_iter());
    grid.for_each_roll(|roll| {
        if let Some(ways) = ways.next().filter(|&ways| ways != W::from(0)) {
            outcomes.push((roll, ways));
        }
    });
    outcomes
}

/// A dense numbering of a box of rolls, in their sort order.
struct Grid {
    lowest: [i16; 4],
    widths: [i16; 4],
}

fn axes(roll: Roll) -> [i16; 4] {
    [roll.successes, roll.advantages, roll.triumphs, roll.despairs]
}

/// The least or the most of each axis, and of 0.
fn extremes<W>(outcomes: &[(Roll, W)], pick: impl Fn(i16, i16) -> i16) -> [i16; 4] {
    outcomes.iter().fold([0; 4], |so_far, &(roll, _)| std::array::from_fn(|axis| pick(so_far[axis], axes(roll)[axis])))
}

impl Grid {
    fn holding_sums<W>(left: &[(Roll, W)], right: &[(Roll, W)]) -> Self {
        let sum = |[left, right]: [[i16; 4]; 2]| std::array::from_fn(|axis| left[axis] + right[axis]);
        let lowest: [i16; 4] = sum([left, right].map(|side| extremes(side, i16::min)));
        let highest: [i16; 4] = sum([left, right].map(|side| extremes(side, i16::max)));
        Self { lowest, widths: std::array::from_fn(|axis| highest[axis] - lowest[axis] + 1) }
    }

    fn cells(&self) -> usize {
        self.widths.iter().map(|&width| width as usize).product()
    }

    fn cell(&self, roll: Roll) -> usize {
        (0..4).fold(0, |cell, axis| cell * self.widths[axis] as usize + (axes(roll)[axis] - self.lowest[axis]) as usize)
    }

    /// In order of cell.
    fn for_each_roll(&self, mut take: impl FnMut(Roll)) {
        let along = |axis: usize| self.lowest[axis]..self.lowest[axis] + self.widths[axis];
        for successes in along(0) {
            for advantages in along(1) {
                for triumphs in along(2) {
                    along(3).for_each(|despairs| take(Roll { successes, advantages, triumphs, despairs }));
                }
            }
        }
    }
}
