//! A side's units in the fight, sorted so that a target is found without looking at each of them.

use super::Unit;
use super::board::UnitId;

/// Position, approach, hull left and unit, packed so that they sort in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Post(u64);

impl Post {
    const ORIGIN: i64 = 1 << 29;

    fn first_at(position: i32) -> Self {
        Self(((i64::from(position) + Self::ORIGIN) as u64) << 34)
    }

    fn of(id: UnitId, unit: &Unit<'_>) -> Self {
        let hull_left = if unit.ranked_by_hull { unit.hull_left().max(0) as u64 } else { 0 };
        Self(Self::first_at(unit.position).0 | (unit.approach as u64) << 32 | hull_left << 16 | u64::from(id.0))
    }

    pub fn unit(self) -> UnitId {
        UnitId(self.0 as u16)
    }

    pub fn hull_left(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// Units at one station are alike to every enemy's weapons.
    fn station(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub fn position(self) -> i32 {
        ((self.0 >> 34) as i64 - Self::ORIGIN) as i32
    }
}

#[derive(Clone, Default)]
pub struct Formation {
    posts: Vec<Post>,
}

impl Formation {
    #[inline(always)]
    pub fn reset(&mut self, opening: &Self) {
        self.posts.clear();
        // One post is not worth a call to copy it.
        match opening.posts[..] {
            [only] => self.posts.push(only),
            _ => self.posts.extend_from_slice(&opening.posts),
        }
    }

    pub fn posts(&self) -> &[Post] {
        &self.posts
    }

    pub fn is_one_station(&self) -> bool {
        self.posts.first().map(|post| post.station()) == self.posts.last().map(|post| post.station())
    }

    /// The units at the first station of `posts`.
    pub fn first_station(posts: &[Post]) -> &[Post] {
        &posts[..posts.partition_point(|post| post.station() == posts[0].station())]
    }

    /// How far `position` is from the nearest unit.
    pub fn distance_from(&self, position: i32) -> Option<u32> {
        let beyond = self.rank(Post::first_at(position));
        let neighbours = self.posts[beyond.saturating_sub(1)..].iter().take(2);
        neighbours.map(|post| post.position().abs_diff(position)).min()
    }

    /// The units within `reach` of `position`, or if there are none the nearest; and the distance that they are within.
    #[inline(always)]
    pub fn within_or_nearest(&self, position: i32, reach: u32) -> (&[Post], u32) {
        let within = |distance: u32| {
            let first_at = |position: i32| self.rank(Post::first_at(position));
            (&self.posts[first_at(position - distance as i32)..first_at(position + distance as i32 + 1)], distance)
        };
        match within(reach) {
            ([], _) => within(self.distance_from(position).unwrap_or(0)),
            in_reach => in_reach,
        }
    }

    pub fn insert(&mut self, id: UnitId, unit: &mut Unit<'_>) {
        unit.post = Post::of(id, unit);
        self.posts.insert(self.rank(unit.post), unit.post);
    }

    #[inline(always)]
    pub fn remove(&mut self, unit: &Unit<'_>) {
        if self.posts.pop_if(|last| *last == unit.post).is_none() {
            self.posts.remove(self.rank(unit.post));
        }
    }

    pub fn update(&mut self, id: UnitId, unit: &mut Unit<'_>) {
        let (old, new) = (unit.post, Post::of(id, unit));
        unit.post = new;
        if let [only] = &mut self.posts[..] {
            *only = new;
            return;
        }
        let (from, mut to) = (self.rank(old), self.rank(new));
        if from < to {
            to -= 1;
            self.posts.copy_within(from + 1..to + 1, from);
        } else {
            self.posts.copy_within(to..from, to + 1);
        }
        self.posts[to] = new;
    }

    /// How many posts come before this one.
    #[inline(always)]
    fn rank(&self, post: Post) -> usize {
        self.posts.partition_point(|&other| other < post)
    }
}
