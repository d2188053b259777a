//! The events that a test expects, with units and weapons given by their names in the scenario.

pub use crate::engine::Fate::{Destroyed, Disabled, Escaped, Fighting, Wrecked};
pub use crate::engine::UnitChange::{
    Approach, Armor, Facing, HullTrauma, Pending, Position, ShipsLeft, Speed, SystemStrain, TopSpeed,
};
pub use crate::engine::UnitEvent::*;
pub use crate::engine::{Event, React, Skip, Spend, Step, Threat, UnitChange};
pub use crate::rules::Zone::{Aft, Fore, Port, Starboard};

use crate::dice::Check;
use crate::engine::{ActiveEffect, Ending, Fate, MemberId, Rule, State, Subject, UnitEvent, UnitId, Until};
use crate::rules::{Range, Skill, Zone};

/// A test for any event that fits a pattern. It is all that `never` takes: the compiler checks a pattern, whereas a
/// misspelt name would never be seen.
macro_rules! any {
    ($($pattern:tt)+) => {
        |event: Event| matches!(event, $($pattern)+)
    };
}
pub(super) use any;

type Test = Box<dyn Fn(&State<'_>, Event) -> bool>;

/// One event, or several in a row.
pub struct Cue(Vec<Test>);

impl Cue {
    /// The state is the opening one, and only good for names.
    fn new(test: impl Fn(&State<'_>, Event) -> bool + 'static) -> Self {
        Self(vec![Box::new(test)])
    }

    pub fn exactly(wanted: Event) -> Self {
        Self::new(move |_, event| event == wanted)
    }

    /// With no other event between them.
    pub fn and(mut self, next: Self) -> Self {
        self.0.extend(next.0);
        self
    }

    /// The events that follow its first occurrence.
    pub fn after<'e>(&self, state: &State<'_>, events: &'e [Event]) -> Option<&'e [Event]> {
        let fits = |run: &[Event]| self.0.iter().zip(run).all(|(test, &event)| test(state, event));
        events.windows(self.0.len()).position(fits).map(|start| &events[start + self.0.len()..])
    }
}

pub fn round(number: u16) -> Cue {
    Cue::new(move |_, event| event == Event::RoundBegins(number))
}

/// Without a skill, a guided weapon's own roll.
pub fn rolls(skill: impl Into<Option<Skill>>, pool: &str) -> Cue {
    let wanted = (skill.into(), pool.parse().unwrap());
    Cue::new(move |_, event| matches!(event, Event::Rolls { skill, check, .. } if (skill, check.pool()) == wanted))
}

pub fn ending(wanted: Ending) -> Cue {
    Cue::new(move |_, event| matches!(event, Event::FightEnds { ending, .. } if ending == wanted))
}

/// The first unit of the ship entry with this name.
#[derive(Clone, Copy)]
pub struct Who(pub &'static str);

pub const RED: Who = Who("red");
pub const RUST: Who = Who("rust");
pub const BLUE: Who = Who("blue");
pub const NAVY: Who = Who("navy");

impl Who {
    fn id(self, state: &State<'_>) -> UnitId {
        let unit = state.unit_refs().find(|&id| state[id].ship().name.is(self.0));
        unit.unwrap_or_else(|| panic!("no ship is called {}", self.0)).id()
    }

    fn member(self, state: &State<'_>, name: &str) -> MemberId {
        let member = state[self.id(state)].members().find(|&id| state[id].role.crew.name.is(name));
        member.unwrap_or_else(|| panic!("nobody aboard {} is called {name}", self.0)).id()
    }

    fn fits(self, test: impl Fn(&State<'_>, UnitId, Event) -> bool + 'static) -> Cue {
        Cue::new(move |state, event| test(state, self.id(state), event))
    }

    fn exactly(self, wanted: impl Fn(&State<'_>, UnitId) -> Event + 'static) -> Cue {
        self.fits(move |state, id, event| event == wanted(state, id))
    }

    pub fn does(self, deed: UnitEvent) -> Cue {
        self.exactly(move |_, id| Event::Unit(id, deed))
    }

    pub fn has(self, change: UnitChange) -> Cue {
        self.exactly(move |_, id| Event::Changed(id, change))
    }

    /// Both change at once.
    pub fn has_both(self, first: UnitChange, second: UnitChange) -> Cue {
        self.has(first).and(self.has(second))
    }

    pub fn is(self, fate: Fate) -> Cue {
        self.has(UnitChange::Fate(fate))
    }

    /// In each zone that the ship has, from fore to aft.
    pub fn has_defense(self, points: &[u8]) -> Cue {
        let points = points.to_vec();
        self.fits(move |state, id, event| {
            let zones = state[id].ship().class.zones().iter();
            matches!(event, Event::Changed(unit, UnitChange::Defense(defense))
                if unit == id && zones.map(|&zone| defense[zone]).eq(points.iter().copied()))
        })
    }

    pub fn gains(self, effect: Lasting) -> Cue {
        self.fits(move |state, id, event| {
            matches!(event, Event::Unit(unit, EffectBegins(active)) if unit == id && effect.is(state, id, active))
        })
    }

    pub fn loses(self, effect: Lasting) -> Cue {
        self.fits(move |state, id, event| {
            matches!(event, Event::Unit(unit, EffectEnds(active)) if unit == id && effect.is(state, id, active))
        })
    }

    /// The talent or the attachment with this name comes into play.
    pub fn applies(self, name: &'static str) -> Cue {
        self.fits(move |state, id, event| {
            matches!(event, Event::Unit(unit, SpecialRule(rule)) if unit == id && state.setup.rule(rule).name.is(name))
        })
    }

    /// Someone aboard carries out a line with this verb.
    pub fn uses<V: Rule + 'static>(self, verb: V) -> Cue {
        self.fits(move |state, id, event| {
            let Event::LineBegins(line) = event else { return false };
            (line.entry, line.list) == (state[id].entry.into(), V::LIST)
                && V::lines(state[id].spec.roles[line.crew].seat)[line.line].verb == verb
        })
    }

    pub fn rolls_initiative(self, skill: Skill, pool: &str) -> Cue {
        let wanted = (skill, pool.parse().unwrap());
        self.fits(move |state, id, event| {
            matches!(event, Event::Initiative { member, skill, check, .. }
                if state[member].unit.id() == id && (skill, check.pool()) == wanted)
        })
    }

    pub fn turn_of(self, crew: &'static str) -> Cue {
        self.exactly(move |state, _| Event::TurnBegins(self.member(state, crew)))
    }

    pub fn has_crew_strain(self, strain: i32) -> Cue {
        self.exactly(move |state, id| Event::CrewStrain { member: state[id].pilot().id(), strain })
    }

    pub fn loses_its_pilot(self) -> Cue {
        self.exactly(|state, id| Event::CrewOut(state[id].pilot().id()))
    }

    /// `None` is beyond extreme range.
    pub fn is_targeted_at(self, range: impl Into<Option<Range>>) -> Cue {
        let range = range.into();
        self.fits(move |_, id, event| {
            matches!(event, Event::Targets { target, distance } if target == id && Range::at(distance) == range)
        })
    }

    pub fn fires(self, weapon: &'static str, at: Self) -> Cue {
        self.fits(move |state, id, event| {
            matches!(event, Event::Fires { unit, mount, target, .. }
                if (unit, target) == (id, at.id(state)) && state[id].ship().weapon(mount.into()).name.is(weapon))
        })
    }

    pub fn is_attacked_from(self, side: Zone) -> Cue {
        self.fits(
            move |_, id, event| matches!(event, Event::Fires { target, zone, .. } if (target, zone) == (id, side)),
        )
    }

    pub fn is_hit(self, damage: i32) -> Cue {
        self.exactly(move |_, target| Event::Hit { target, damage, ion: false })
    }

    pub fn is_hit_for_strain(self, damage: i32) -> Cue {
        self.exactly(move |_, target| Event::Hit { target, damage, ion: true })
    }

    pub fn suffers_crit(self, roll: i32) -> Cue {
        self.exactly(move |state, unit| Event::CriticalHit {
            unit,
            result: Some((roll, state.encounter().critical_table.at(roll))),
        })
    }

    pub fn loses_a_ship_to_a_crit(self) -> Cue {
        self.exactly(|_, unit| Event::CriticalHit { unit, result: None })
    }

    pub fn gains_advantage(self, over: Self, through: u16) -> Cue {
        self.exactly(move |state, id| Event::Unit(id, GainsAdvantage { over: over.id(state), through }))
    }

    /// The chase sets its distance from this lead ship.
    pub fn trails(self, wanted: Self) -> Cue {
        self.fits(move |state, id, event| {
            matches!(event, Event::Unit(unit, ChaseRange { lead, .. }) if (unit, lead) == (id, wanted.id(state)))
        })
    }

    pub fn side_has_destiny(self, points: u8) -> Cue {
        self.exactly(move |state, id| Event::Destiny(state[id].side, points))
    }

    pub fn side_has_pending(self, dice: Check) -> Cue {
        self.exactly(move |state, id| Event::SidePending(state[id].side, dice))
    }

    pub fn side_wins(self) -> Cue {
        self.fits(|state, id, event| {
            matches!(event, Event::FightEnds { ending, .. } if ending == Ending::Won(state[id].side))
        })
    }
}

/// An effect, and as much more about it as the test cares to say.
#[derive(Clone, Copy)]
pub struct Lasting {
    name: &'static str,
    about: Option<About>,
    amount: Option<u8>,
    through: Option<u16>,
}

/// A [`Subject`], by name.
#[derive(Clone, Copy)]
pub enum About {
    Zone(Zone),
    Weapon(&'static str),
    Crew(&'static str),
    Ship(Who),
}

pub fn effect(name: &'static str) -> Lasting {
    Lasting { name, about: None, amount: None, through: None }
}

pub fn offline(weapon: &'static str) -> Lasting {
    effect("offline").on(About::Weapon(weapon))
}

impl Lasting {
    pub fn on(self, about: About) -> Self {
        Self { about: Some(about), ..self }
    }

    pub fn of(self, amount: u8) -> Self {
        Self { amount: Some(amount), ..self }
    }

    pub fn through(self, round: u16) -> Self {
        Self { through: Some(round), ..self }
    }

    fn is(self, state: &State<'_>, unit: UnitId, active: ActiveEffect) -> bool {
        let is_about = |about| match (about, active.subject) {
            (About::Zone(wanted), Subject::Zone(zone)) => zone == wanted,
            (About::Weapon(name), Subject::Mount(mount)) => state[unit].ship().weapon(mount.into()).name.is(name),
            (About::Crew(name), Subject::Member(id)) => {
                state[id].unit.id() == unit && state[id].role.crew.name.is(name)
            }
            (About::Ship(who), Subject::Unit(id)) => id == who.id(state),
            _ => false,
        };
        active.effect.name == self.name
            && self.about.is_none_or(is_about)
            && self.amount.is_none_or(|amount| active.amount == amount)
            && self.through.is_none_or(|round| active.until == Until::RoundEnds(round))
    }
}
