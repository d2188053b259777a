//! Rolls a whole check with one random number, from a cached table of its pool's exact distribution.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::distribution::outcomes;
use super::streams::{roll_each_die, scramble};
use super::{Check, Pool, Roll};

/// Larger pools are rolled in parts: their tables would take longer to build and to fetch than they save.
/// The choice depends on the pool alone, never on the cache, so that a fight is the same on every thread.
pub(super) const MAX_TABLE_DICE: usize = 12;
/// Past this size the cache is emptied, and fills again with what is in use.
const CACHE_BYTES: usize = 8 << 20;
const GUIDE_BITS: u32 = 10;
const SLOT_BITS: u32 = 12;

/// A pool's cumulative distribution, worst roll first. Unlike an alias table, this maps a higher random number
/// to a better roll for every pool, which is what lets paired fights cancel their luck.
pub(super) struct Table {
    /// By the top bits of a random number: the roll, if they settle it.
    guide: [Packed; 1 << GUIDE_BITS],
    /// Each roll, after the highest random number that gives it.
    pub(super) rows: Box<[(u64, Packed)]>,
}

/// A roll in one word, which the compiler keeps in one register whichever way it was found.
#[derive(Clone, Copy, Default)]
pub(super) struct Packed(u64);

impl Packed {
    /// Marks a place in the guide that holds the first of several rows. No roll has fewer than no Despairs.
    const SPLIT: u64 = 1 << 63;

    fn of(Roll { successes, advantages, triumphs, despairs }: Roll) -> Self {
        let lanes = [despairs, triumphs, advantages, successes];
        Self(lanes.iter().fold(0, |bits, &lane| bits << 16 | u64::from(lane as u16)))
    }

    pub(super) fn roll(self) -> Roll {
        let lane = |shift: u32| (self.0 >> shift) as i16;
        Roll { successes: lane(0), advantages: lane(16), triumphs: lane(32), despairs: lane(48) }
    }
}

impl Table {
    /// The pool has no more than [`MAX_TABLE_DICE`].
    pub(super) fn of(pool: Pool) -> Self {
        let outcomes = outcomes::<u64>(pool);
        let total: u64 = outcomes.iter().map(|&(_, ways)| ways).sum();
        let mut so_far = 0;
        let rows: Box<[(u64, Packed)]> = (outcomes.into_iter())
            .map(|(roll, ways)| {
                so_far += ways;
                ((((u128::from(so_far) << 64) - 1) / u128::from(total)) as u64, Packed::of(roll))
            })
            .collect();
        let mut row = 0;
        let guide = std::array::from_fn(|bucket| {
            let lowest = (bucket as u64) << (64 - GUIDE_BITS);
            while rows[row].0 < lowest {
                row += 1;
            }
            match rows[row] {
                (highest, _) if highest < lowest | u64::MAX >> GUIDE_BITS => Packed(Packed::SPLIT | row as u64),
                (_, roll) => roll,
            }
        });
        Self { guide, rows }
    }

    pub(super) fn sample(&self, random: u64) -> Packed {
        let bucket = self.guide[(random >> (64 - GUIDE_BITS)) as usize];
        if bucket.0 & Packed::SPLIT == 0 {
            return bucket;
        }
        let mut row = usize::from(bucket.0 as u16);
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
    most_dice: usize,
}

type Slot = (Check, Rc<Table>);

impl Default for Tables {
    fn default() -> Self {
        let no_dice = Rc::new(Table { guide: [Packed::default(); 1 << GUIDE_BITS], rows: Box::default() });
        let recent = Box::new(std::array::from_fn(|_| (Check::NONE, Rc::clone(&no_dice))));
        Self { recent, by_pool: BTreeMap::new(), bytes: 0, most_dice: MAX_TABLE_DICE }
    }
}

fn slot_of(check: Check) -> usize {
    (check.key().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
}

impl Tables {
    /// Rolls every pool die by die: the baseline that the tables are measured and tested against.
    #[cfg(any(test, feature = "internals"))]
    pub fn none() -> Self {
        Self { most_dice: 0, ..Self::default() }
    }

    /// Turns one random number into the roll of a check.
    pub fn roll(&mut self, check: Check, random: u64) -> Roll {
        let packed = match &self.recent[slot_of(check)] {
            (seen, table) if *seen == check => table.sample(random),
            _ => self.roll_unfamiliar(check, random),
        };
        packed.roll()
    }

    #[cold]
    #[inline(never)]
    fn roll_unfamiliar(&mut self, check: Check, random: u64) -> Packed {
        let pool = check.pool();
        if pool.size() > self.most_dice {
            return Packed::of(self.roll_outsize(check, pool, random));
        }
        let table = self.table(pool);
        let roll = table.sample(random);
        self.recent[slot_of(check)] = (check, table);
        roll
    }

    /// The positive and the negative dice are rolled apart, since each half nearly always has a table.
    #[inline(never)]
    fn roll_outsize(&mut self, check: Check, pool: Pool, random: u64) -> Roll {
        let (mut positive, negative) = (check, check.negative_dice());
        positive -= negative;
        if positive == Check::NONE || negative == Check::NONE {
            return roll_each_die(pool, random);
        }
        // Not `scramble(random)`, which is the first number of a half that is rolled die by die.
        self.roll(positive, random) + self.roll(negative, scramble(!random))
    }

    #[inline(never)]
    fn table(&mut self, pool: Pool) -> Rc<Table> {
        if let Some(table) = self.by_pool.get(&pool) {
            return Rc::clone(table);
        }
        let table = Rc::new(Table::of(pool));
        if self.bytes + table.bytes() > CACHE_BYTES {
            *self = Self::default();
        }
        self.bytes += table.bytes();
        self.by_pool.insert(pool, Rc::clone(&table));
        table
    }

    #[cfg(test)]
    pub(super) fn within_bound(&self) -> bool {
        self.by_pool.values().map(|table| table.bytes()).sum::<usize>() <= CACHE_BYTES
    }
}
