//! Where a fight's luck comes from.
//!
//! The seed and the fight's number are mixed into a key for initiative, and a xoshiro stream that yields one a round.
//! A crew member's turn draws from that key and a salt made from their name. So two variants of a scenario give
//! each crew member the same luck in each round, however differently the fight has gone until then.

// A turn draws only a number or two, so it needs a generator that costs nothing to seed.
use fastrand::Rng as TurnStream;
use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoroshiro128PlusPlus};

use super::{Check, Pool, Roll};

/// Everything random that a fight asks for. Tests put scripted dice behind it.
pub trait Dice {
    /// What follows, until the first round, is initiative.
    fn begin_fight(&mut self, _number: u64) {}
    fn begin_round(&mut self) {}
    /// What follows is the luck of the crew member with this salt, in this round.
    fn hand_to(&mut self, _salt: Salt) {}
    fn roll(&mut self, check: Check) -> Roll;
    /// The roll of the crew member with this salt, and a number with which to break a tie.
    fn roll_initiative(&mut self, _salt: Salt, check: Check) -> (Roll, u32) {
        (self.roll(check), self.pick(u32::MAX))
    }
    /// 1 to 100.
    fn d100(&mut self) -> i32;
    /// One of `0..options`, evenly.
    fn pick(&mut self, options: u32) -> u32;
}

/// Turns one random number into the roll of a check.
pub trait Roller {
    fn roll(&mut self, check: Check, random: u64) -> Roll;
}

/// The plain way, kept as the baseline that the tables are measured and tested against.
#[cfg(any(test, feature = "internals"))]
#[derive(Default)]
pub struct DieByDie;

#[cfg(any(test, feature = "internals"))]
impl Roller for DieByDie {
    fn roll(&mut self, check: Check, random: u64) -> Roll {
        roll_each_die(check.pool(), random)
    }
}

pub(super) fn roll_each_die(pool: Pool, random: u64) -> Roll {
    let mut stream = TurnStream::with_seed(random);
    let faces = pool.dice().map(|die| die.faces()[below(die.faces().len() as u32, &mut stream) as usize]);
    faces.fold(Roll::default(), |sum, face| sum + face)
}

/// Scales raw bits, since a library's distributions may change their values between versions.
#[inline]
fn below(limit: u32, stream: &mut TurnStream) -> u32 {
    ((u128::from(stream.u64(..)) * u128::from(limit)) >> 64) as u32
}

#[inline]
fn scramble(value: u64) -> u64 {
    SplitMix64::seed_from_u64(value).next_u64()
}

/// Tells one roller's luck from another's. Turn streams whose seeds differ in only a few bits give related numbers,
/// so a salt can only be made by scrambling.
#[derive(Clone, Copy)]
pub struct Salt(u64);

impl Salt {
    /// For what befalls ships outside anyone's turn.
    pub const NOBODY: Self = Self(0);

    /// It hangs on names, not positions, so that adding a ship leaves the others' luck alone.
    pub fn of_crew(ship: &str, unit: usize, crew: &str) -> Self {
        let bytes = ship.bytes().chain([0]).chain(crew.bytes());
        Self(bytes.fold(scramble(unit as u64), |salt, byte| scramble(salt ^ u64::from(byte))))
    }

    /// For a crew member's guided shot from this mount.
    pub fn of_guided_shot(self, mount: u16) -> Self {
        Self(scramble(self.0 ^ (u64::from(mount) + 1) << 8))
    }

    /// For a pilot's check in a chase.
    pub fn of_chase(self) -> Self {
        Self(scramble(!self.0))
    }
}

pub struct Streams<R> {
    roller: R,
    scrambled_seed: u64,
    fight: Xoroshiro128PlusPlus,
    round_key: u64,
    checks: TurnStream,
    /// Apart from the checks, so that a tie broken in one variant alone does not shift its attack roll.
    picks: TurnStream,
}

impl<R> Streams<R> {
    pub fn new(roller: R, seed: u64) -> Self {
        let unused = TurnStream::with_seed(0);
        Self {
            roller,
            scrambled_seed: scramble(seed),
            fight: Xoroshiro128PlusPlus::seed_from_u64(0),
            round_key: 0,
            checks: unused.clone(),
            picks: unused,
        }
    }

    pub fn into_roller(self) -> R {
        self.roller
    }
}

impl<R: Roller> Dice for Streams<R> {
    #[inline]
    fn begin_fight(&mut self, number: u64) {
        self.round_key = scramble(self.scrambled_seed.wrapping_add(number));
        let state = u128::from(self.round_key) << 64 | u128::from(self.scrambled_seed | 1);
        self.fight = Xoroshiro128PlusPlus::from_seed(state.to_le_bytes());
    }

    #[inline]
    fn begin_round(&mut self) {
        self.round_key = self.fight.next_u64();
    }

    #[inline]
    fn hand_to(&mut self, salt: Salt) {
        let key = self.round_key ^ salt.0;
        self.checks = TurnStream::with_seed(key);
        self.picks = TurnStream::with_seed(!key);
    }

    #[inline(always)]
    fn roll(&mut self, check: Check) -> Roll {
        self.roller.roll(check, self.checks.u64(..))
    }

    /// The high bits choose the roll, which leaves the low ones free.
    #[inline(always)]
    fn roll_initiative(&mut self, salt: Salt, check: Check) -> (Roll, u32) {
        let random = TurnStream::with_seed(self.round_key ^ salt.0).u64(..);
        (self.roller.roll(check, random), random as u32)
    }

    fn d100(&mut self) -> i32 {
        self.pick(100) as i32 + 1
    }

    #[inline]
    fn pick(&mut self, options: u32) -> u32 {
        below(options, &mut self.picks)
    }
}
