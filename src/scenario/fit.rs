//! Gives each crew member their own copy of their policy: with the lines for their talents, and without the optional
//! lines that they can never use.

use std::collections::HashMap;
use std::sync::Arc;

use super::fault::Messages;
use super::ship::ShipSource;
use super::warning::{Warning, Who, advice};
use crate::engine::variables::settle;
use crate::engine::{Encounter, Orders, Policy, Rule, Seat, Skip, Step};
use crate::policy::{Argument, Line, Situation};
use crate::rules::Terrain;
use crate::text::Diagnostic;

/// What `use` names to stand for every talent and attachment that the crew member can use.
const TALENTS: &str = "talents";

pub fn fit_policies(encounter: &mut Encounter, sources: &[ShipSource], warnings: &mut Messages<Warning>) {
    let orders = Orders::of(encounter);
    // Those who keep the same lines share a copy.
    let mut copies: HashMap<_, Arc<Policy>> = HashMap::new();
    let mut fitted = Vec::new();
    for (entry, (ship, source)) in encounter.ships.iter().zip(sources).enumerate() {
        for (index, (crew, &(_, post))) in ship.crew.iter().zip(&source.posts).enumerate() {
            let seat = encounter.seat(ship, crew);
            let mut fitter = Fitter { seat, orders: &orders, who: Who::new(ship, crew, post), warnings };
            let script = fitter.kept(with_talents(seat, &crew.policy.script, &source.refit.lines[index]));
            let (spend, react) = (fitter.kept(crew.policy.spend.iter()), fitter.kept(crew.policy.react.iter()));
            let key = (Arc::as_ptr(&crew.policy), [addresses(&script), addresses(&spend), addresses(&react)]);
            let copy = copies.entry(key).or_insert_with(|| {
                let (script, spend, react) = (copied(&script), copied(&spend), copied(&react));
                Arc::new(Policy { script, spend, react, ..Policy::clone(&crew.policy) })
            });
            fitted.push((entry, index, Arc::clone(copy)));
        }
    }
    let is_of_use = |line: &Line<_>| !line.is_optional || encounter.seats().any(|seat| can_run(seat, &orders, line));
    encounter.threat = encounter.threat.iter().filter(|line| is_of_use(line)).cloned().collect();
    for (entry, index, policy) in fitted {
        encounter.ships[entry].crew[index].policy = policy;
    }
}

fn addresses<V>(lines: &[&Line<V>]) -> Vec<usize> {
    lines.iter().map(|&line| std::ptr::from_ref(line).addr()).collect()
}

fn copied<V: Clone>(lines: &[&Line<V>]) -> Vec<Line<V>> {
    lines.iter().map(|&line| line.clone()).collect()
}

/// The `script`, with the lines `of_talents` in place of its first `use talents`.
pub fn with_talents<'l>(
    seat: Seat<'l>,
    script: &'l [Line<Step>],
    mut of_talents: &'l [Line<Step>],
) -> impl Iterator<Item = &'l Line<Step>> {
    script.iter().flat_map(move |line| {
        let names_them = line.verb == Step::Use && line.name.as_ref().is_some_and(|name| name.is(TALENTS));
        let is_plain = line.prefix.is_none() && line.condition.settled() == Some(true);
        if names_them && is_plain && seat.argument_of(line) == Argument::None {
            std::mem::take(&mut of_talents)
        } else {
            std::slice::from_ref(line)
        }
    })
}

/// A `withdraw` that a chase bars still says that the ship flees.
pub fn can_run<V: Rule>(seat: Seat<'_>, orders: &Orders<'_>, line: &Line<V>) -> bool {
    let is_allowed = |allowed| allowed == Ok(()) || (allowed == Err(Skip::Chase) && line.verb.word() == "withdraw");
    seat.lack(line).is_none()
        && is_allowed(seat.allows(line.verb, seat.argument_of(line)))
        && settle(&line.condition, seat, orders).settled() != Some(false)
}

struct Fitter<'f> {
    seat: Seat<'f>,
    orders: &'f Orders<'f>,
    who: Who,
    warnings: &'f mut Messages<Warning>,
}

impl Fitter<'_> {
    /// A line that is not optional stays, with a warning if it cannot run.
    fn kept<'l, V: Rule>(&mut self, lines: impl Iterator<Item = &'l Line<V>>) -> Vec<&'l Line<V>> {
        let keep = |line: &&Line<V>| {
            if line.is_optional {
                return can_run(self.seat, self.orders, line);
            }
            if let Some(lack) = self.seat.lack(line).filter(|_| !self.seat.crew.is_absent) {
                let warning = Warning::UnusableLine { who: self.who.clone(), lack: lack.clone() };
                let warning = Diagnostic::new(warning, &line.written.place);
                self.warnings.push_with(warning, |warning| warning.help(advice(&lack, self.seat.ship)));
            }
            true
        };
        lines.filter(keep).collect()
    }
}

/// A pilot who minds the terrain comes into it at a safe speed, unless the file `is_given` one for that entry.
pub fn slow_for_terrain(encounter: &mut Encounter, is_given: impl Fn(usize) -> bool) {
    let worst = encounter.stretches.iter().map(|it| it.terrain).fold(encounter.terrain, Terrain::max);
    for (entry, ship) in encounter.ships.iter_mut().enumerate() {
        if !is_given(entry) && ship.pilot().policy.reads(Situation::SafeSpeed) {
            ship.start.speed = ship.start.speed.min(ship.safe_speed(ship.terrain.unwrap_or(worst)));
        }
    }
}
