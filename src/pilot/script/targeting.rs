//! Whom a policy goes for.

use crate::engine::{Actor, Cluster, Event, Fight, Role, State, Targeting, Turn, UnitId};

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
    /// The place counts for more than being in range.
    PlaceFirst,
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
            Targeting::Listed(entries) if role.crew.policy.presses_on => (Preference::PlaceFirst, true, entries),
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
            && (fight.is_in_range(turn) || is_one_cluster(fight, last, turn.actor()))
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
        let target = match *fight.clusters[enemy].all() {
            [] if fight[enemy].awaited_units == 0 => return None,
            [] => None,
            _ if fight.is_fire_restricted(actor.unit) => self.best_unit(fight, actor, last),
            [only] => last.or_else(|| Some(only.nth(fight.draw_lots(only.count())))),
            _ => self.best_cluster(fight, actor, last),
        };
        if target != actor.target {
            fight.set_target(turn, target);
        }
        announce(fight, turn);
        Some(())
    }

    #[inline(always)]
    fn best_cluster<'p>(&self, fight: &Fight<'p>, actor: &Actor<'p>, last: Option<UnitId>) -> Option<UnitId> {
        let (unit, reach) = (&fight[actor.unit], fight.reach(actor));
        best(fight, fight.clusters[unit.side.enemy()].all(), last, |cluster| {
            let distance = cluster.position().abs_diff(unit.position);
            self.rank(cluster, distance, reach.covers(distance, cluster.approach()))
        })
    }

    /// For when the units of one cluster are not alike to this actor.
    #[cold]
    fn best_unit<'p>(&self, fight: &Fight<'p>, actor: &Actor<'p>, last: Option<UnitId>) -> Option<UnitId> {
        let clusters = fight.clusters[fight[actor.unit].side.enemy()].all();
        let units: Vec<Cluster> = clusters.iter().flat_map(|cluster| cluster.split()).collect();
        best(fight, &units, last, |unit| {
            self.rank(
                unit,
                fight.distance(actor.unit, unit.first()),
                fight.shot(actor, unit.first(), |_| true).is_some(),
            )
        })
    }

    #[inline(always)]
    fn rank(&self, cluster: &Cluster, distance: u32, in_range: bool) -> Rank {
        let preference = match self.by {
            Preference::None => 0,
            Preference::Place => self.places[usize::from(cluster.entry())],
            Preference::PlaceFirst => {
                return u64::from(self.places[usize::from(cluster.entry())]) << 32
                    | u64::from(if in_range { 0 } else { distance + 1 });
            }
            Preference::LeastHull => cluster.hull_left().into(),
            Preference::MostHull => (!cluster.hull_left()).into(),
            Preference::Distance => distance,
        };
        u64::from(if in_range { 0 } else { distance + 1 }) << 32 | u64::from(preference)
    }
}

/// `last` if none is better, and otherwise one of the best by lot.
#[inline(always)]
fn best(
    fight: &Fight<'_>,
    clusters: &[Cluster],
    last: Option<UnitId>,
    rank: impl Fn(&Cluster) -> Rank,
) -> Option<UnitId> {
    let (mut best, mut tied, mut from, mut keeps) = (Rank::MAX, 0, clusters, false);
    let mut rest = clusters;
    while let [cluster, others @ ..] = rest {
        let rank = rank(cluster);
        if rank < best {
            (best, tied, from, keeps) = (rank, 0, rest, false);
        }
        if rank == best {
            tied += cluster.count();
            keeps |= last.is_some_and(|last| cluster.has(last));
        }
        rest = others;
    }
    if keeps {
        return last;
    }
    let (first, others) = from.split_first()?;
    let mut lot = fight.draw_lots(tied);
    for cluster in [first].into_iter().chain(others.iter().filter(|cluster| rank(cluster) == best)) {
        match lot.checked_sub(cluster.count()) {
            Some(rest) => lot = rest,
            None => return Some(cluster.nth(lot)),
        }
    }
    None
}

#[inline]
fn is_one_cluster(state: &State<'_>, enemy: UnitId, actor: &Actor<'_>) -> bool {
    state.clusters[state[enemy].side].all().len() == 1 && !state.is_fire_restricted(actor.unit)
}

#[inline]
fn announce(fight: &mut Fight<'_>, turn: &Turn<'_>) {
    if let Some(target) = turn.actor().target.filter(|_| fight.has_listener()) {
        fight.tell(Event::Targets { target, distance: fight.distance(turn.actor().unit, target) });
    }
}
