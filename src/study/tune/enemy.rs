//! What `tune` varies when the user names nothing: the enemy's numbers, grouping and pilots.

use indexmap::IndexSet;

use crate::rules::{Characteristic, Tier};
use crate::scenario::{Catalogue, Encounter, Ship};
use crate::stats::party;
use crate::study::axis::{Axis, MAX_POINTS};
use crate::study::search::{EditSet, edits};

/// The counts of one entry, if it is the enemy's only one, and if there are two, or more.
const COUNTS: [usize; 3] = [16, 7, 5];
const GROUP_SIZES: [u16; 4] = [1, 2, 3, 4];
/// A stock pilot of each tier.
const PILOTS: [(Tier, &str); 3] =
    [(Tier::Minion, "pirate-pilot"), (Tier::Rival, "mercenary-pilot"), (Tier::Nemesis, "mercenary-ace")];
/// Those who go with a minion better than the usual rival does.
const ACES: [(&str, &str); 2] = [("tie-pilot", "tie-ace"), ("rebel-pilot", "rebel-ace")];

fn axis(ship: &Ship, key: &str, values: impl IntoIterator<Item = impl ToString>) -> Axis {
    let values: IndexSet<_> = values.into_iter().map(|value| value.to_string()).collect();
    Axis::new(&format!("ships.{}.{key}", ship.name), values.into_iter().collect())
}

/// Up to about three times as many, in steps that grow with the count. A lone entry cannot be left out.
fn counts(ship: &Ship, entries: usize) -> Axis {
    let (least, most) =
        (u16::from(entries == 1), if entries == 1 { (3 * ship.count).max(12) } else { 2 * ship.count + 2 });
    let places = COUNTS[entries.min(COUNTS.len()) - 1];
    let count = |place: usize| {
        let share = place as f64 / (places - 1) as f64;
        least + (f64::from(most - least) * share * share.midpoint(1.0)).round() as u16
    };
    axis(ship, "count", (0..places).map(count).chain([ship.count]))
}

/// A stock pilot gives way to those of other tiers. One of the file's own keeps all but their Agility.
fn pilots(ship: &Ship) -> Axis {
    let (pilot, catalogue) = (ship.pilot(), Catalogue::stock());
    let Some(name) =
        pilot.character_name.as_ref().filter(|name| catalogue.character(name).as_ref() == Some(&pilot.character))
    else {
        let agility = pilot.character.characteristic(Characteristic::Agility);
        return axis(ship, "pilot.agility", agility.saturating_sub(1).max(1)..=(agility + 1).min(6).max(agility));
    };
    let of_tier = |(tier, usual): (Tier, &'static str)| {
        let pair = ACES.iter().find(|(minion, ace)| name.is(minion) || name.is(ace));
        match (tier, pair) {
            _ if tier == pilot.character.tier => name.as_str(),
            (Tier::Minion, Some(&(minion, _))) => minion,
            (Tier::Rival, Some(&(_, ace))) => ace,
            _ => usual,
        }
    };
    axis(ship, "pilot", [name.as_str()].into_iter().chain(PILOTS.map(of_tier)))
}

/// Whether the setting is the same fight as another: it changes an entry that is absent, or its groups outnumber it.
pub fn repeats_another(axes: &[Axis], set: &EditSet, encounter: &Encounter) -> bool {
    encounter.ships.iter().any(|ship| {
        let own = || edits(set).filter(|&(axis, _)| axes[axis].path.starts_with(&format!("ships.{}.", ship.name)));
        let is_varied = |key: &str| own().any(|(axis, _)| axes[axis].path.ends_with(key));
        let is_absent = own().any(|(axis, value)| axes[axis].entry_left_out(value).is_some());
        (is_absent && own().any(|(_, value)| value > 0)) || (is_varied(".group_size") && ship.group_size > ship.count)
    })
}

/// The most numerous entries come first, and all the counts before any grouping or pilot, for as long as the grid has room.
pub fn axes(encounter: &Encounter) -> Vec<Axis> {
    let mut ships: Vec<_> = encounter.ships.iter().filter(|ship| ship.side != party(encounter)).collect();
    ships.sort_by_key(|ship| (std::cmp::Reverse(ship.count), ship.listed));
    let entries = ships.len();
    let others = ships.iter().filter(|ship| !ship.pilot().is_absent).flat_map(|ship| {
        let groups =
            ship.is_minion().then(|| axis(ship, "group_size", GROUP_SIZES.into_iter().chain([ship.group_size])));
        groups.into_iter().chain([pilots(ship)])
    });
    // A ship that an objective is about, or that others fly with, stays as one.
    let is_needed = |ship: &Ship| {
        let entry = encounter.ships.iter().position(|it| it.name == ship.name);
        let is_named = entry.is_some_and(|it| encounter.is_objective(it, ship.side.enemy()));
        let is_followed = encounter.ships.iter().any(|it| it.leader == entry || it.carrier == entry);
        ship.count == 1 && (is_named || is_followed || encounter.sides[ship.side].protect == entry)
    };
    let (mut axes, mut settings) = (Vec::new(), 1);
    for axis in ships.iter().filter(|ship| !is_needed(ship)).map(|ship| counts(ship, entries)).chain(others) {
        if settings * axis.values.len() <= MAX_POINTS {
            settings *= axis.values.len();
            axes.push(axis);
        }
    }
    axes
}
