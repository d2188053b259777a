//! Whom a policy goes for.

use super::priority::{Priority, priorities};
use crate::engine::{Actor, Cluster, Event, Fight, Policy, Role, Setup, Targeting, Turn, UnitRef};

pub struct Targeter {
    /// It keeps its last target for as long as no other is better.
    sticks: bool,
    prefers: Preference,
}

/// What a rank goes by.
#[repr(u8)]
enum Preference {
    Nothing,
    /// By entry, the rank of its place in the policy's list of ships.
    Places(Box<[Rank]>),
    /// By entry.
    Priorities(Box<[Priority]>),
    /// What each point of hull left, and each step of distance, adds.
    Figures {
        per_hull: Rank,
        per_distance: Rank,
    },
}

/// Lower is better.
pub type Rank = i64;

/// For each step to an enemy who is out of range. It outweighs what the policy prefers, unless the policy presses on.
pub const OUT_OF_RANGE: Rank = 1 << 26;
pub const PRESSING_ON: Rank = 1 << 52;

impl Targeter {
    pub fn of(setup: &Setup<'_>, role: &Role<'_>, policy: &Policy) -> Self {
        let (sticks, prefers) = match &policy.target {
            Targeting::Best if has_one_enemy(role) => (true, Preference::Nothing),
            Targeting::Best => (!setup.orders.has_objectives, Preference::Priorities(priorities(setup, role))),
            Targeting::Sticky => (true, Preference::Nothing),
            Targeting::Random => (false, Preference::Nothing),
            Targeting::Weakest => (false, Preference::Figures { per_hull: 1, per_distance: 0 }),
            Targeting::Strongest => (false, Preference::Figures { per_hull: -1, per_distance: 0 }),
            Targeting::Nearest => (false, Preference::Figures { per_hull: 0, per_distance: 1 }),
            Targeting::Listed(listed) => {
                let per_place = if policy.presses_on { PRESSING_ON } else { 1 };
                let place = |entry| listed.iter().position(|&it| it == entry).unwrap_or(listed.len()) as Rank;
                (
                    true,
                    Preference::Places((0..role.seat.encounter.ships.len()).map(|it| per_place * place(it)).collect()),
                )
            }
        };
        Self { sticks, prefers }
    }

    /// Sets the turn's target, and says whether it is in range. `None` with no enemy left, and none to come.
    #[inline(always)]
    pub fn pick<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>) -> Option<bool> {
        let mut last = None;
        if self.sticks
            && let Ok(target) = fight.target(turn)
        {
            // Most turns keep a target that cannot be bettered.
            let (in_range, enemy) = (fight.look_at(turn, target), &fight[target]);
            let is_like_all =
                || fight.clusters[enemy.side].all().len() == 1 && !fight.is_fire_restricted(turn.actor().unit);
            let is_first_choice = || match &self.prefers {
                Preference::Places(places) => places[usize::from(enemy.entry)] == 0,
                // It is worth looking for another only while there is nothing to finish.
                Preference::Priorities(_) => enemy.hull > 0,
                _ => true,
            };
            if (in_range && is_first_choice()) || is_like_all() {
                return Some(in_range);
            }
            last = Some(target);
        }
        let target = self.choose(fight, turn, last)?;
        Some(match (target, turn.known_in_range()) {
            (None, _) => false,
            (_, Some(in_range)) => in_range,
            (Some(target), None) => fight.look_at(turn, target),
        })
    }

    /// Looks at every enemy. `last` is a target to keep, if none is better.
    #[inline(always)]
    pub fn choose<'p>(
        &self,
        fight: &mut Fight<'p>,
        turn: &mut Turn<'p>,
        last: Option<UnitRef<'p>>,
    ) -> Option<Option<UnitRef<'p>>> {
        let actor = turn.actor();
        let enemy = fight[actor.unit].side.enemy();
        let target = match fight.clusters[enemy].all() {
            [] if fight[enemy].awaited_units == 0 => return None,
            [] => self.best_unit(fight, actor, &fight.sitting_targets(enemy), last),
            clusters if fight.is_fire_restricted(actor.unit) => self.best_unit(fight, actor, clusters, last),
            [_] if last.is_some() => last,
            [only] => Some(fight.unit(only.nth(fight.draw_lots(only.count())))),
            clusters => self.best_cluster(fight, actor, clusters, last),
        };
        if target != actor.target {
            fight.set_target(turn, target);
        }
        Some(target)
    }

    #[inline(never)]
    fn best_cluster<'p>(
        &self,
        fight: &Fight<'p>,
        actor: &Actor<'p>,
        clusters: &[Cluster],
        last: Option<UnitRef<'p>>,
    ) -> Option<UnitRef<'p>> {
        let (unit, reach) = (&fight[actor.unit], fight.reach(actor));
        best(fight, clusters, last, |cluster| {
            let distance = cluster.position().abs_diff(unit.position);
            self.rank(cluster, distance, reach.covers(distance, unit.bearing_of(cluster.approach())))
        })
    }

    /// For when the units of one cluster are not alike to this actor, or are out of the fight.
    #[cold]
    fn best_unit<'p>(
        &self,
        fight: &Fight<'p>,
        actor: &Actor<'p>,
        clusters: &[Cluster],
        last: Option<UnitRef<'p>>,
    ) -> Option<UnitRef<'p>> {
        let units: Vec<Cluster> = clusters.iter().flat_map(|cluster| cluster.split()).collect();
        best(fight, &units, last, |unit| {
            let in_range = fight.shot(actor, fight.unit(unit.first()), |_| true).is_some();
            self.rank(unit, fight.distance(actor.unit, fight.unit(unit.first())), in_range)
        })
    }

    #[inline(always)]
    fn rank(&self, cluster: &Cluster, distance: u32, in_range: bool) -> Rank {
        let distance = Rank::from(distance);
        let preference = match &self.prefers {
            Preference::Nothing => 0,
            Preference::Places(places) => places[usize::from(cluster.entry())],
            Preference::Priorities(priorities) => priorities[usize::from(cluster.entry())].of(cluster, in_range),
            Preference::Figures { per_hull, per_distance } => {
                Rank::from(cluster.hull_left()) * per_hull + distance * per_distance
            }
        };
        if in_range { preference } else { preference + (distance + 1) * OUT_OF_RANGE }
    }
}

fn has_one_enemy(role: &Role<'_>) -> bool {
    let enemies = role.seat.encounter.ships.iter().filter(|ship| ship.side != role.seat.ship.side);
    enemies.map(|ship| ship.units()).sum::<usize>() == 1
}

/// `last` if none is better, and otherwise one of the best by lot.
#[inline(always)]
fn best<'p>(
    fight: &Fight<'p>,
    clusters: &[Cluster],
    last: Option<UnitRef<'p>>,
    rank: impl Fn(&Cluster) -> Rank,
) -> Option<UnitRef<'p>> {
    let (mut best, mut tied, mut first, mut rank_of_last) = (Rank::MAX, 0, clusters.first()?, Rank::MAX);
    for cluster in clusters {
        let rank = rank(cluster);
        if rank > best {
            continue;
        }
        if rank < best {
            (best, tied, first) = (rank, 0, cluster);
        }
        tied += cluster.count();
        if last.is_some_and(|last| cluster.has(last.id())) {
            rank_of_last = rank;
        }
    }
    if rank_of_last == best {
        return last;
    }
    let mut lot = fight.draw_lots(tied);
    if lot < first.count() {
        return Some(fight.unit(first.nth(lot)));
    }
    for cluster in clusters.iter().filter(|cluster| rank(cluster) == best) {
        match lot.checked_sub(cluster.count()) {
            Some(rest) => lot = rest,
            None => return Some(fight.unit(cluster.nth(lot))),
        }
    }
    None
}

pub fn announce_target<'p>(fight: &mut Fight<'p>, turn: &Turn<'p>) {
    if fight.has_listener() {
        tell_target(fight, turn);
    }
}

#[cold]
#[inline(never)]
fn tell_target<'p>(fight: &mut Fight<'p>, turn: &Turn<'p>) {
    if let Some(target) = turn.actor().target {
        fight.tell(Event::Targets { target: target.id(), distance: fight.distance(turn.actor().unit, target) });
    }
}
