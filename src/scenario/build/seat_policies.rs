//! Gives each crew member their own copy of their policy: with the lines for their talents, and without the optional
//! lines that they can never use.

use std::collections::HashMap;
use std::sync::Arc;

use super::ship::ShipSource;
use crate::engine::variables::settle;
use crate::engine::{Encounter, Orders, Policy, Rule, Seat, Skip, Step};
use crate::policy::{Argument, Line, Situation};
use crate::rules::{Keyword, Switch, Terrain};
use crate::scenario::fault::Messages;
use crate::scenario::lint::warning::{Warning, Who, remedy};
use crate::text::Diagnostic;

/// What `use` names to stand for every talent, attachment and house rule that the crew member can use.
const TALENTS: &str = "talents";

pub fn give_policies(encounter: &mut Encounter, sources: &[ShipSource], warnings: &mut Messages<Warning>) {
    let orders = Orders::of(encounter);
    // Those who keep the same lines share a copy.
    let mut copies: HashMap<_, Arc<Policy>> = HashMap::new();
    let mut fitted = Vec::new();
    for (entry, (ship, source)) in encounter.ships.iter().zip(sources).enumerate() {
        for (index, (crew, &(_, post))) in ship.crew.iter().zip(&source.posts).enumerate() {
            let seat = encounter.seat(ship, crew);
            let mut filter = SeatFilter { seat, orders: &orders, who: Who::new(ship, crew, post), warnings };
            let of_talents = &source.refit.lines[index];
            let script = with_talents(seat, filter.kept(&crew.policy.script), &of_talents.script);
            let spend = with_talents(seat, filter.kept(&crew.policy.spend), &of_talents.spend);
            let react = with_talents(seat, filter.kept(&crew.policy.react), &of_talents.react);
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

/// The `list`, with those of the lines `of_talents` that the seat allows in place of its first `use talents`.
pub fn with_talents<'l, V: Rule>(
    seat: Seat<'_>,
    list: Vec<&'l Line<V>>,
    mut of_talents: &'l [Line<V>],
) -> Vec<&'l Line<V>> {
    let lines = list.into_iter().flat_map(|line| match stands_for_talents(seat, line) {
        true => std::mem::take(&mut of_talents).iter().filter(|line| is_allowed(seat, line)).collect(),
        false => vec![line],
    });
    lines.collect()
}

fn stands_for_talents<V: Rule>(seat: Seat<'_>, line: &Line<V>) -> bool {
    line.verb.word() == Step::Use.word()
        && line.name.as_ref().is_some_and(|name| name.is(TALENTS))
        && line.prefix.is_none()
        && line.condition.settled() == Some(true)
        && seat.argument_of(line) == Argument::None
}

/// A `withdraw` that a chase bars still says that the ship flees.
fn is_allowed<V: Rule>(seat: Seat<'_>, line: &Line<V>) -> bool {
    let allowed = seat.allows(line.verb, seat.argument_of(line));
    seat.lack(line).is_none()
        && (allowed.is_ok() || (allowed == Err(Skip::Chase) && line.verb.word() == Step::Withdraw.word()))
}

pub fn can_run<V: Rule>(seat: Seat<'_>, orders: &Orders<'_>, line: &Line<V>) -> bool {
    stands_for_talents(seat, line)
        || (is_allowed(seat, line) && settle(&line.condition, seat, orders).settled() != Some(false))
}

struct SeatFilter<'f> {
    seat: Seat<'f>,
    orders: &'f Orders<'f>,
    who: Who,
    warnings: &'f mut Messages<Warning>,
}

impl SeatFilter<'_> {
    /// A line that is not optional stays, with a warning if it cannot run.
    fn kept<'l, V: Rule>(&mut self, lines: &'l [Line<V>]) -> Vec<&'l Line<V>> {
        let keep = |line: &&Line<V>| {
            if line.is_optional || stands_for_talents(self.seat, line) {
                return can_run(self.seat, self.orders, line);
            }
            if let Some(lack) = self.seat.lack(line).filter(|_| !self.seat.crew.is_absent) {
                let warning = Warning::UnusableLine { who: self.who.clone(), lack: lack.clone() };
                let warning = Diagnostic::new(warning, &line.written.place);
                self.warnings.push_with(warning, |warning| warning.help(remedy(&lack, self.seat.ship)));
            }
            true
        };
        lines.iter().filter(keep).collect()
    }
}

/// A pilot who minds the terrain comes into it at a safe speed, unless the file `is_given` one for that entry. One who is
/// short of time does not slow down for a stretch.
pub fn slow_for_terrain(encounter: &mut Encounter, is_given: impl Fn(usize) -> bool) {
    if encounter.follows_genesys(Switch::Movement) {
        return;
    }
    let hurried = Orders::of(encounter).hurried;
    for (entry, ship) in encounter.ships.iter_mut().enumerate() {
        let stretches = encounter.stretches.iter().filter(|_| !hurried[ship.side]);
        let worst = stretches.map(|it| it.terrain).fold(encounter.terrain, Terrain::max);
        if !is_given(entry) && ship.pilot().policy.reads(Situation::SafeSpeed) {
            ship.start.speed = ship.start.speed.min(ship.safe_speed(ship.terrain.unwrap_or(worst)));
        }
    }
}
