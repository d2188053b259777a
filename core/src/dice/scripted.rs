//! Dice that show what a test tells them to.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::{Check, Roll};

#[derive(Debug, PartialEq)]
pub struct Scripted {
    initiative: VecDeque<String>,
    queue: RefCell<VecDeque<String>>,
    initiative_rolls: i16,
    /// Every pool rolled after initiative.
    pub pools: Vec<String>,
    faults: Vec<String>,
}

fn symbols(text: &str) -> Option<Roll> {
    let count = |symbol| text.matches(symbol).count() as i16;
    text.chars().all(|symbol| "SFAT!?-".contains(symbol)).then(|| Roll {
        successes: count('S') - count('F'),
        advantages: count('A') - count('T'),
        triumphs: count('!'),
        despairs: count('?'),
    })
}

impl Scripted {
    /// `dice` are all that the fight asks for, in order: a check's net symbols (`S F A T`, `!` for a Triumph, `?`
    /// for a Despair, `-` for none), or a d100. `#1` answers a random pick, which is otherwise 0. Initiative goes
    /// by side and then by name, unless its rolls are given before a `|`.
    pub fn new(dice: &str) -> Self {
        let (initiative, dice) = dice.split_once('|').unwrap_or(("", dice));
        let [initiative, queue] = [initiative, dice].map(|dice| dice.split_whitespace().map(String::from).collect());
        Self { initiative, queue: RefCell::new(queue), initiative_rolls: 0, pools: Vec::new(), faults: Vec::new() }
    }

    /// Whether the fight asked for just these dice.
    pub fn fitted(&self) -> bool {
        self.faults.is_empty() && self.queue.borrow().is_empty()
    }

    fn next<T>(&self, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let value = read(self.queue.borrow().front()?)?;
        self.queue.borrow_mut().pop_front();
        Some(value)
    }

    pub(super) fn roll_initiative(&mut self) -> Roll {
        self.initiative_rolls += 1;
        self.initiative.pop_front().and_then(|text| symbols(&text)).unwrap_or(Roll::new(20 - self.initiative_rolls, 0))
    }

    pub(super) fn roll(&mut self, check: Check) -> Roll {
        self.pools.push(check.pool().to_string());
        self.next(symbols).unwrap_or_else(|| {
            self.faults.push(format!("no roll for {}", check.pool()));
            Roll::default()
        })
    }

    pub(super) fn d100(&mut self) -> i32 {
        self.next(|text| text.parse().ok()).unwrap_or_else(|| {
            self.faults.push("no d100".to_owned());
            1
        })
    }

    pub(super) fn pick(&self, options: u32) -> u32 {
        self.next(|text| text.strip_prefix('#')?.parse().ok().filter(|&pick| pick < options)).unwrap_or(0)
    }
}
