//! What the reader of a list keeps at hand, so that most lines are passed over with one comparison.

use std::ops::RangeInclusive;
use std::slice::Iter;

use bitflags::bitflags;

use super::order::Order;

bitflags! {
    /// Each line knows the facts that rule it out.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Facts: u32 {
        /// One of these is set: for a script the ship's speed, and for a purchase the most that can be paid.
        const LEVELS = 0xffff;

        const NO_FREE_MANEUVER = 1 << 16;
        const NO_ACTION = 1 << 17;
        const IN_RANGE = 1 << 18;
        const OUT_OF_RANGE = 1 << 19;

        const MISS = 1 << 22;
        const HIT = 1 << 23;
        const TARGET_NOT_MINION = 1 << 24;
    }
}

impl Facts {
    pub const NO_TIME: Self = Self::NO_FREE_MANEUVER.union(Self::NO_ACTION);
    /// The level of a Triumph or a Despair, which pays for anything. No speed is as high.
    pub const TOP_LEVEL: u8 = 15;

    #[inline(always)]
    pub fn level(level: u8) -> Self {
        Self::from_bits_retain(1 << level)
    }

    #[inline(always)]
    pub fn has_level(self, level: u8) -> bool {
        self.bits() >> level & 1 != 0
    }

    pub fn levels_outside(allowed: &RangeInclusive<i32>) -> Self {
        (0..=Self::TOP_LEVEL).filter(|&level| !allowed.contains(&level.into())).map(Self::level).collect()
    }

    pub fn levels_below(least: u8) -> Self {
        Self::levels_outside(&(least.into()..=i32::MAX))
    }

    /// The level of a result with `small` symbols and `whole` ones left, of which there is at least one.
    #[inline(always)]
    pub fn can_pay(small: i16, whole: i16) -> Self {
        Self::level(if whole > 0 { Self::TOP_LEVEL } else { (small as u16).min(u16::from(Self::TOP_LEVEL) - 1) as u8 })
    }

    #[inline(always)]
    pub fn next_allowed<'o, V>(self, orders: &mut Iter<'o, Order<V>>) -> Option<&'o Order<V>> {
        orders.find(|order| !self.intersects(order.ruled_out_by))
    }

    #[inline(always)]
    pub fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::empty() }
    }
}
