//! Whom a policy goes for.

use crate::engine::{Actor, Event, Fight, Role, State, Station, Targeting, Turn, UnitId};

pub struct Targeter {
    by: Preference,
    /// It keeps its last target for as long as no other is better.
    sticks: bool,
    /// By entry, its place in the policy's list of ships; all 0 without one.
    places: Box<[u32]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Preference {
    None,
    Place,
    LeastHull,
    MostHull,
    Distance,
}

/// Lower is better. The high half is 0 in range, and otherwise the distance plus 1. The low half is the policy's own.
type Rank = u64;

impl Targeter {
    pub fn of(role: &Role<'_>) -> Self {
        let (by, sticks, listed): (_, _, &[usize]) = match &role.crew.policy.target {
            Targeting::Sticky => (Preference::None, true, &[]),
            Targeting::Random => (Preference::None, false, &[]),
            Targeting::Weakest => (Preference::LeastHull, false, &[]),
            Targeting::Strongest => (Preference::MostHull, false, &[]),
            Targeting::Nearest => (Preference::Distance, false, &[]),
            Targeting::Listed(entries) => (Preference::Place, true, entries),
        };
        let place = |entry| listed.iter().position(|&it| it == entry).unwrap_or(listed.len()) as u32;
        Self { by, sticks, places: (0..role.seat.encounter.ships.len()).map(place).collect() }
    }

    /// Sets the turn's target. `None` with no enemy left, and none to come.
    #[inline(always)]
    pub fn pick<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>) -> Option<()> {
        // Most turns keep a target that cannot be bettered.
        if let Ok(last) = fight.target(turn)
            && self.sticks
            && (self.by == Preference::None || self.places[usize::from(fight[last].entry)] == 0)
            && (fight.is_in_range(turn) || is_one_station(fight, last, turn.actor()))
        {
            announce(fight, turn);
            return Some(());
        }
        self.choose(fight, turn)
    }

    /// The same, by looking at every enemy.
    #[inline(never)]
    pub fn choose<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>) -> Option<()> {
        let actor = turn.actor();
        let enemy = fight[actor.unit].side.enemy();
        let last = fight.target(turn).ok().filter(|_| self.sticks);
        let target = match *fight.formations[enemy].stations() {
            [] if fight[enemy].awaited_units == 0 => return None,
            [] => None,
            _ if fight.is_fire_restricted(actor.unit) => self.best_unit(fight, actor, last),
            [only] => last.or_else(|| Some(only.nth(fight.draw_lots(only.count())))),
            _ => self.best_station(fight, actor, last),
        };
        if target != actor.target {
            fight.set_target(turn, target);
        }
        announce(fight, turn);
        Some(())
    }

    #[inline(always)]
    fn best_station<'p>(&self, fight: &Fight<'p>, actor: &Actor<'p>, last: Option<UnitId>) -> Option<UnitId> {
        let (unit, reach) = (&fight[actor.unit], fight.reach(actor));
        best(fight, fight.formations[unit.side.enemy()].stations(), last, |station| {
            let distance = station.position().abs_diff(unit.position);
            self.rank(station, distance, reach.covers(distance, station.approach()))
        })
    }

    /// For when the units of one station are not alike to this actor.
    #[cold]
    fn best_unit<'p>(&self, fight: &Fight<'p>, actor: &Actor<'p>, last: Option<UnitId>) -> Option<UnitId> {
        let stations = fight.formations[fight[actor.unit].side.enemy()].stations();
        let units: Vec<Station> = stations.iter().flat_map(|station| station.split()).collect();
        best(fight, &units, last, |unit| {
            self.rank(
                unit,
                fight.distance(actor.unit, unit.first()),
                fight.shot(actor, unit.first(), |_| true).is_some(),
            )
        })
    }

    #[inline(always)]
    fn rank(&self, station: &Station, distance: u32, in_range: bool) -> Rank {
        let preference = match self.by {
            Preference::None => 0,
            Preference::Place => self.places[usize::from(station.entry())],
            Preference::LeastHull => station.hull_left().into(),
            Preference::MostHull => (!station.hull_left()).into(),
            Preference::Distance => distance,
        };
        u64::from(if in_range { 0 } else { distance + 1 }) << 32 | u64::from(preference)
    }
}

/// `last` if none is better, and otherwise one of the best by lot.
#[inline(always)]
fn best(
    fight: &Fight<'_>,
    stations: &[Station],
    last: Option<UnitId>,
    rank: impl Fn(&Station) -> Rank,
) -> Option<UnitId> {
    let (mut best, mut tied, mut from, mut keeps) = (Rank::MAX, 0, stations, false);
    let mut rest = stations;
    while let [station, others @ ..] = rest {
        let rank = rank(station);
        if rank < best {
            (best, tied, from, keeps) = (rank, 0, rest, false);
        }
        if rank == best {
            tied += station.count();
            keeps |= last.is_some_and(|last| station.has(last));
        }
        rest = others;
    }
    if keeps {
        return last;
    }
    let (first, others) = from.split_first()?;
    let mut lot = fight.draw_lots(tied);
    for station in [first].into_iter().chain(others.iter().filter(|station| rank(station) == best)) {
        match lot.checked_sub(station.count()) {
            Some(rest) => lot = rest,
            None => return Some(station.nth(lot)),
        }
    }
    None
}

#[inline]
fn is_one_station(state: &State<'_>, enemy: UnitId, actor: &Actor<'_>) -> bool {
    state.formations[state[enemy].side].stations().len() == 1 && !state.is_fire_restricted(actor.unit)
}

#[inline]
fn announce(fight: &mut Fight<'_>, turn: &Turn<'_>) {
    if let Some(target) = turn.actor().target.filter(|_| fight.has_listener()) {
        fight.tell(Event::Targets { target, distance: fight.distance(turn.actor().unit, target) });
    }
}
