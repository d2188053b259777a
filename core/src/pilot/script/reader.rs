//! A place in a list of lines.

use super::compile::{CompiledLine, CompiledList};
use super::facts::{Facts, NextLine};

/// Which lines are worth stopping at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// Those that may run.
    Quick,
    /// Also those that are sure to be refused, where it takes a try to learn why.
    Counted,
    /// All of them.
    Narrated,
}

/// By [`Reading`].
pub type NextLines = [NextLine; 3];

pub struct Reader<'l, C> {
    pub lines: &'l [CompiledLine<C>],
    /// The number of them that it has left behind.
    pub passed: usize,
    reading: Reading,
    next: &'l NextLine,
}

impl<C> Clone for Reader<'_, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for Reader<'_, C> {}

impl<'l, C> Reader<'l, C> {
    pub fn new(list: &'l CompiledList<C>, reading: Reading) -> Self {
        Self { lines: &list.lines, passed: 0, reading, next: &list.first[reading as usize] }
    }

    /// The next line to stop at, given the `facts`.
    #[inline(always)]
    pub fn next(&mut self, facts: Facts) -> Option<&'l CompiledLine<C>> {
        let index = usize::from(self.next[facts]);
        self.passed = self.lines.len().min(index + 1);
        let line = self.lines.get(index)?;
        self.next = &line.next[self.reading as usize];
        Some(line)
    }
}
