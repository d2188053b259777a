//! Keeps a fight's events, and adds one for each change of state between them.

use crate::dice::Check;
use crate::engine::state::{State, Unit, UnitId};
use crate::engine::{Ending, Event, Observer, UnitChange};
use crate::rules::{BySide, Side};

/// Only the units that recent events were about are looked at, so it takes time in proportion to what it keeps.
pub struct Log {
    pub events: Vec<Event>,
    /// That of the next sortie, if there was one.
    pub next: Option<Box<Self>>,
    /// Past so many, only the fight's end is kept.
    most: usize,
    seen: Vec<Snapshot>,
    seen_sides: BySide<(u8, Check)>,
    /// The unit whose turn it is, its target, and those of the last few events.
    actor: Option<UnitId>,
    target: Option<UnitId>,
    recent: [Option<UnitId>; 2],
}

type Snapshot = [UnitChange; 12];

fn snapshot(unit: &Unit<'_>) -> Snapshot {
    let size = i32::from(unit.size);
    [
        UnitChange::HullTrauma { taken: unit.hull, threshold: size * unit.hull_threshold },
        UnitChange::SystemStrain { taken: unit.strain, threshold: size * unit.strain_threshold },
        UnitChange::Armor(unit.armor),
        UnitChange::Defense(unit.defense),
        UnitChange::Speed(unit.speed),
        UnitChange::TopSpeed(unit.max_speed),
        UnitChange::Position(unit.position),
        UnitChange::Approach(unit.approach),
        UnitChange::Facing(unit.facing),
        UnitChange::Pending(unit.pending),
        UnitChange::ShipsLeft(unit.flying),
        UnitChange::Fate(unit.fate),
    ]
}

impl Default for Log {
    fn default() -> Self {
        Self::of_at_most(usize::MAX)
    }
}

impl Log {
    pub fn of_at_most(most: usize) -> Self {
        let seen_sides = BySide::default();
        Self {
            events: Vec::new(),
            next: None,
            most,
            seen: Vec::new(),
            seen_sides,
            actor: None,
            target: None,
            recent: [None; 2],
        }
    }

    pub fn is_cut_short(&self) -> bool {
        self.events.len() > self.most
    }

    /// Whether no change has gone unseen.
    #[cfg(feature = "internals")]
    pub fn is_up_to_date(&self, state: &State<'_>) -> bool {
        state.units().map(snapshot).eq(self.seen.iter().copied())
    }

    fn note_changes(&mut self, state: &State<'_>) {
        for id in [self.actor, self.target].into_iter().chain(self.recent).flatten() {
            let now = snapshot(&state[id]);
            let before = std::mem::replace(&mut self.seen[id.index()], now);
            let changes = now.into_iter().zip(before).filter(|(now, before)| now != before);
            self.events.extend(changes.map(|(now, _)| Event::Changed(id, now)));
        }
        for side in Side::BOTH {
            let now = (state[side].destiny, state[side].pending);
            let before = std::mem::replace(&mut self.seen_sides[side], now);
            self.events.extend((now.0 != before.0).then_some(Event::Destiny(side, now.0)));
            self.events.extend((now.1 != before.1).then_some(Event::SidePending(side, now.1)));
        }
    }
}

impl Observer for Log {
    fn listens(&self) -> bool {
        true
    }

    fn next_sortie(&mut self) -> Option<&mut dyn Observer> {
        Some(&mut **self.next.insert(Box::new(Self::of_at_most(self.most))))
    }

    fn hear(&mut self, state: &State<'_>, event: Event) {
        if event == Event::FightBegins {
            self.seen = state.units().map(snapshot).collect();
            self.seen_sides = BySide::new(|side| (state[side].destiny, state[side].pending));
        }
        if self.is_cut_short() {
            return;
        }
        self.note_changes(state);
        self.events.push(event);
        match event {
            Event::TurnBegins(member) => self.actor = Some(state[member].unit.id()),
            Event::Targets { target, .. } => self.target = Some(target),
            _ => {}
        }
        if event.unit().is_some_and(|unit| self.recent[0] != Some(unit)) {
            self.recent = [event.unit(), self.recent[0]];
        }
    }

    fn fight_ends(&mut self, state: &State<'_>, ending: Ending) {
        if !self.is_cut_short() {
            self.note_changes(state);
        }
        self.events.push(Event::FightEnds { round: state.round, ending });
    }
}
