//! Where a fight's luck comes from.
//!
//! The seed and the fight's number are mixed into a key for initiative, and a stream that yields one a round.
//! A crew member's turn draws from that key and a salt made from their name. So two variants of a scenario give
//! each crew member the same luck in each round, however differently the fight has gone until then.

use std::cell::Cell;

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoroshiro128PlusPlus};

use super::{Check, Die, FORCE_DIE, Pool, Roll, Tables};

/// A turn draws only a number or two, so it needs a generator that costs nothing to seed.
type TurnStream = SplitMix64;

fn turn_stream(key: u64) -> TurnStream {
    TurnStream::from_seed(key.to_le_bytes())
}

pub(super) fn roll_each_die(pool: Pool, random: u64) -> Roll {
    let mut stream = turn_stream(random);
    let faces = pool.dice().map(|die| die.faces()[below(die.faces().len() as u32, &mut stream) as usize]);
    faces.fold(Roll::default(), |sum, face| sum + face)
}

/// Scales raw bits, since a library's distributions may change their values between versions.
fn below(limit: u32, stream: &mut TurnStream) -> u32 {
    ((u128::from(stream.next_u64()) * u128::from(limit)) >> 64) as u32
}

pub(super) fn scramble(value: u64) -> u64 {
    turn_stream(value).next_u64()
}

/// Tells one roller's luck from another's.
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

    /// For the checks that special rules ask of a pilot at this moment, outside their turn.
    pub fn of_moment(self, moment: u8) -> Self {
        Self(scramble(self.0 ^ (u64::from(moment) + 1) << 32))
    }

    /// For a pilot's check in a chase. A crew member's salt is scrambled already.
    pub fn of_chase(self) -> Self {
        Self(self.0.rotate_left(32))
    }
}

/// Everything random that a fight asks for.
pub struct Dice {
    tables: Tables,
    scrambled_seed: u64,
    fight: Xoroshiro128PlusPlus,
    round_key: u64,
    checks: TurnStream,
    /// Apart from the checks, so that a tie broken in one variant alone does not shift its attack roll. Most turns
    /// pick nothing, so only the stream's seed is kept.
    picks: Cell<u64>,
    /// Answers in place of the streams.
    #[cfg(feature = "internals")]
    pub scripted: Option<super::Scripted>,
}

impl Dice {
    pub fn new(tables: Tables, seed: u64) -> Self {
        Self {
            tables,
            scrambled_seed: scramble(seed),
            fight: Xoroshiro128PlusPlus::seed_from_u64(0),
            round_key: 0,
            checks: turn_stream(0),
            picks: Cell::new(0),
            #[cfg(feature = "internals")]
            scripted: None,
        }
    }

    /// For the fights that follow these in a chain.
    pub fn next_seed(&self) -> u64 {
        self.scrambled_seed
    }

    pub fn into_tables(self) -> Tables {
        self.tables
    }

    /// What follows, until the first round, is initiative.
    pub fn begin_fight(&mut self, number: u64) {
        self.round_key = scramble(self.scrambled_seed.wrapping_add(number));
        let state = u128::from(self.round_key) << 64 | u128::from(self.scrambled_seed | 1);
        self.fight = Xoroshiro128PlusPlus::from_seed(state.to_le_bytes());
    }

    pub fn begin_round(&mut self) {
        self.round_key = self.fight.next_u64();
    }

    /// What follows is the luck of the crew member with this salt, in this round.
    pub fn hand_to(&mut self, salt: Salt) {
        let key = self.round_key ^ salt.0;
        self.checks = turn_stream(key);
        self.picks.set(!key);
    }

    pub fn roll(&mut self, check: Check) -> Roll {
        #[cfg(feature = "internals")]
        if let Some(scripted) = &mut self.scripted {
            return scripted.roll(check);
        }
        self.tables.roll(check, self.checks.next_u64())
    }

    /// The roll of the crew member with this salt, and a number with which to break a tie. The high bits of one
    /// random number choose the roll, which leaves the low ones free.
    pub fn roll_initiative(&mut self, salt: Salt, check: Check) -> (Roll, u32) {
        #[cfg(feature = "internals")]
        if let Some(scripted) = &mut self.scripted {
            return (scripted.roll_initiative(), 0);
        }
        let random = scramble(self.round_key ^ salt.0);
        (self.tables.roll(check, random), random as u32)
    }

    pub fn roll_die(&self, die: Die) -> Roll {
        die.faces()[self.pick(die.faces().len() as u32) as usize]
    }

    /// On so many Force dice.
    pub fn light_points(&self, dice: u8) -> u8 {
        (0..dice).map(|_| FORCE_DIE[self.pick(FORCE_DIE.len() as u32) as usize].0).sum()
    }

    /// 1 to 100.
    pub fn d100(&mut self) -> i32 {
        #[cfg(feature = "internals")]
        if let Some(scripted) = &mut self.scripted {
            return scripted.d100();
        }
        self.pick(100) as i32 + 1
    }

    /// One of `0..options`, evenly.
    pub fn pick(&self, options: u32) -> u32 {
        if options <= 1 {
            return 0;
        }
        #[cfg(feature = "internals")]
        if let Some(scripted) = &self.scripted {
            return scripted.pick(options);
        }
        let mut stream = turn_stream(self.picks.get());
        let picked = below(options, &mut stream);
        self.picks.set(u64::from_le_bytes(stream.state()));
        picked
    }
}
