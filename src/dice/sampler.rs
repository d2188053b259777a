//! Rolls a whole check with one random number, from a cached table of its pool's exact distribution.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::streams::{Roller, roll_each_die};
use super::{Check, Distribution, Pool, Roll};

/// Larger pools are rolled die by die: their tables would take longer to build and to fetch than they save.
/// The choice depends on the pool alone, never on the cache, so that a fight is the same on every thread.
pub(super) const MAX_TABLE_DICE: usize = 12;
/// Past this size the cache is emptied, and fills again with what is in use.
const CACHE_BYTES: usize = 8 << 20;
const GUIDE_BITS: u32 = 10;
const SLOT_BITS: u32 = 12;

/// A pool's cumulative distribution, worst roll first. Unlike an alias table, this maps a higher random number
/// to a better roll for every pool, which is what lets paired fights cancel their luck.
pub(super) struct Table {
    /// By the top bits of a random number.
    guide: [Bucket; 1 << GUIDE_BITS],
    /// Each roll, after the highest random number that gives it.
    pub(super) rows: Box<[(u64, Roll)]>,
}

#[derive(Clone, Copy)]
enum Bucket {
    /// Every number in it gives this roll.
    Whole(Roll),
    Split {
        first_row: u16,
    },
}

impl Table {
    pub(super) fn of(pool: Pool) -> Option<Self> {
        if pool.size() > MAX_TABLE_DICE {
            return None;
        }
        let distribution = Distribution::of(pool)?;
        let total = distribution.total_ways();
        let mut so_far = 0;
        let rows: Box<[(u64, Roll)]> = (distribution.outcomes().iter())
            .map(|&(roll, ways)| {
                so_far += ways;
                (((so_far << 64).div_ceil(total) - 1) as u64, roll)
            })
            .collect();
        let mut row = 0;
        let guide = std::array::from_fn(|bucket| {
            let lowest = (bucket as u64) << (64 - GUIDE_BITS);
            while rows[row].0 < lowest {
                row += 1;
            }
            match rows[row] {
                (highest, _) if highest < lowest | u64::MAX >> GUIDE_BITS => Bucket::Split { first_row: row as u16 },
                (_, roll) => Bucket::Whole(roll),
            }
        });
        Some(Self { guide, rows })
    }

    #[inline(always)]
    pub(super) fn sample(&self, random: u64) -> Roll {
        let mut row = match self.guide[(random >> (64 - GUIDE_BITS)) as usize] {
            Bucket::Whole(roll) => return roll,
            Bucket::Split { first_row } => usize::from(first_row),
        };
        loop {
            match self.rows[row] {
                (highest, roll) if random <= highest => return roll,
                _ => row += 1,
            }
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.rows)
    }
}

/// One thread's tables.
pub struct Tables {
    /// The check last seen in each slot. Nearly every roll finds its table here.
    recent: Box<[Slot; 1 << SLOT_BITS]>,
    by_pool: BTreeMap<Pool, Rc<Table>>,
    bytes: usize,
}

type Slot = (Check, Rc<Table>);

impl Default for Tables {
    fn default() -> Self {
        let no_dice = Rc::new(Table { guide: [Bucket::Whole(Roll::default()); 1 << GUIDE_BITS], rows: Box::default() });
        let recent = Box::new(std::array::from_fn(|_| (Check::NONE, Rc::clone(&no_dice))));
        Self { recent, by_pool: BTreeMap::new(), bytes: 0 }
    }
}

fn slot_of(check: Check) -> usize {
    (check.key().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
}

impl Tables {
    #[cold]
    #[inline(never)]
    fn roll_unfamiliar(&mut self, check: Check, random: u64) -> Roll {
        let pool = check.pool();
        let Some(table) = self.table(pool) else { return roll_each_die(pool, random) };
        let roll = table.sample(random);
        self.recent[slot_of(check)] = (check, table);
        roll
    }

    fn table(&mut self, pool: Pool) -> Option<Rc<Table>> {
        if let Some(table) = self.by_pool.get(&pool) {
            return Some(Rc::clone(table));
        }
        let table = Rc::new(Table::of(pool)?);
        if self.bytes + table.bytes() > CACHE_BYTES {
            *self = Self::default();
        }
        self.bytes += table.bytes();
        self.by_pool.insert(pool, Rc::clone(&table));
        Some(table)
    }

    #[cfg(test)]
    pub(super) fn within_bound(&self) -> bool {
        self.by_pool.values().map(|table| table.bytes()).sum::<usize>() <= CACHE_BYTES
    }
}

impl Roller for Tables {
    #[inline(always)]
    fn roll(&mut self, check: Check, random: u64) -> Roll {
        match &self.recent[slot_of(check)] {
            (seen, table) if *seen == check => table.sample(random),
            _ => self.roll_unfamiliar(check, random),
        }
    }
}
