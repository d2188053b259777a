//! The exact chances of one pool.

use std::collections::BTreeMap;

use crate::dice::{Distribution, FORCE_DIE, ForcePool, Roll};

/// A roll, with the points on its Force dice.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub roll: Roll,
    pub light: i16,
    pub dark: i16,
}

pub type Count = fn(Outcome) -> i16;

/// The last two are for a pool with Force dice.
const SYMBOLS: [(&str, Count); 7] = [
    ("successes", |it| it.roll.successes.max(0)),
    ("advantage", |it| it.roll.advantage()),
    ("threat", |it| it.roll.threat()),
    ("triumph", |it| it.roll.triumphs),
    ("despair", |it| it.roll.despairs),
    ("light", |it| it.light),
    ("dark", |it| it.dark),
];

/// An event in words, and the ways that the dice can fall so.
pub struct Event {
    pub name: String,
    pub ways: u128,
}

pub struct Odds {
    pub pool: ForcePool,
    pub distribution: Distribution,
    /// The ways that the Force dice can show so many light and dark points.
    points: BTreeMap<(i16, i16), u128>,
    /// What the user asked about.
    pub asked: Option<Event>,
}

impl Odds {
    /// `None` if the pool has too many dice.
    pub fn of(pool: ForcePool) -> Option<Self> {
        let distribution = Distribution::of(pool.pool).filter(|_| pool.size() <= Distribution::MAX_DICE)?;
        let mut points = BTreeMap::from([((0, 0), 1)]);
        for _ in 0..pool.force_dice {
            for ((light, dark), ways) in std::mem::take(&mut points) {
                for face in FORCE_DIE {
                    *points.entry((light + i16::from(face.0), dark + i16::from(face.1))).or_default() += ways;
                }
            }
        }
        Some(Self { pool, distribution, points, asked: None })
    }

    pub fn ways(&self, event: impl Fn(Outcome) -> bool) -> u128 {
        let with = |(&(light, dark), ways)| ways * self.distribution.ways(|roll| event(Outcome { roll, light, dark }));
        self.points.iter().map(with).sum()
    }

    fn total_ways(&self) -> u128 {
        self.distribution.total_ways() * self.points.values().sum::<u128>()
    }

    pub fn symbols(&self) -> &'static [(&'static str, Count)] {
        &SYMBOLS[..SYMBOLS.len() - if self.pool.force_dice == 0 { 2 } else { 0 }]
    }

    pub fn at_least(&self, count: Count, least: i16) -> u128 {
        self.ways(|outcome| count(outcome) >= least)
    }

    pub fn chance(&self, ways: u128) -> f64 {
        ways as f64 / self.total_ways() as f64
    }

    /// In its lowest terms.
    pub fn fraction(&self, ways: u128) -> String {
        let total = self.total_ways();
        let (mut divisor, mut rest) = (total, ways);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        format!("{}/{}", ways / divisor, total / divisor)
    }

    /// Plain success, and then with light points spent as Enhance and as Intuitive Strike spend them.
    pub fn successes(&self) -> Vec<Event> {
        let prices = [(1, "success, if each light point buys one"), (2, "success, if 2 light points buy one")];
        let bought = prices.into_iter().filter(|_| self.pool.force_dice > 0).map(|(price, name)| Event {
            name: name.to_owned(),
            ways: self.ways(|it| it.roll.with_choice_of(it.light / price).passed()),
        });
        [Event { name: "success".to_owned(), ways: self.ways(|it| it.roll.passed()) }]
            .into_iter()
            .chain(bought)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn force_dice_are_counted_apart_and_have_exact_odds() {
        let pool: ForcePool = "g2wp".parse().unwrap();
        assert_eq!((pool.to_string(), pool.force_dice), ("gpww".to_owned(), 2));
        // Of the 144 ways that two fall, 7 × 7 show no light and 3 × 3 show four points.
        let odds = Odds::of("ww".parse().unwrap()).unwrap();
        assert_eq!(
            [odds.ways(|it| it.light == 0), odds.ways(|it| it.light == 4), odds.ways(|it| it.dark == 4)],
            [49, 9, 1]
        );
    }
}
