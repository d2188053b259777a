//! `crew = "full"`: a stock character in each seat of the class's usual crew.

use std::cmp::Reverse;
use std::iter;
use std::sync::Arc;

use super::crew::{CrewRole, is_battery};
use crate::rules::{Arcs, CrewSeat, Keyword, ShipClass};
use crate::scenario::tree::node::{Node, Table, Value};
use crate::text::{Name, Place};

/// The ship's `crew` as if it were written out, with any changes to it. `None` if it does not ask for a full one.
pub fn full_crew(ship: &Node, class: &ShipClass) -> Option<Node> {
    let given = ship.get("crew")?;
    let place = &given.as_table()?.base.as_ref()?.place;
    let text = |text: &str| Node::new(Value::Text(text.into()), place);
    let mut members = Vec::new();
    for seat in CrewSeat::all() {
        let (role, posts) = match seat {
            CrewSeat::Gunner => (CrewRole::Gunner, gunners_posts(class)),
            CrewSeat::Copilot => (CrewRole::Copilot, vec![None; class.usual_crew.len()]),
            CrewSeat::Engineer | CrewSeat::Astromech => (CrewRole::Engineer, vec![None; class.usual_crew.len()]),
        };
        let count = match class.usual_crew.iter().filter(|&&it| it == seat).count() {
            0 if seat == CrewSeat::Gunner => turrets_for_spare_hands(class),
            listed => listed.min(posts.len()),
        };
        for (number, weapon) in (1..=count).zip(posts) {
            let weapons = weapon.map(|it| ("weapons", Node::new(Value::List([text(it.as_str())].into()), place)));
            let keys = [("character", Node::based_on(seat.word(), place)), ("role", text(role.word()))];
            let name = if count == 1 { seat.to_string() } else { format!("{seat}{number}") };
            members.push((name, table(keys.into_iter().chain(weapons), place)));
        }
    }
    let mut crew = table(members, place);
    crew.merge(given);
    Some(crew)
}

/// The books list no gunners for most freighters, whose turrets are manned by whoever else is aboard.
fn turrets_for_spare_hands(class: &ShipClass) -> usize {
    let has_room = class.silhouette >= 4 && !class.usual_crew.is_empty();
    let turrets = class.weapons.iter().filter(|weapon| has_room && weapon.turret && !is_battery(class, weapon));
    turrets.map(|weapon| usize::from(weapon.count.unwrap_or(1))).sum()
}

/// What there is for gunners to man: a turret each (`None`, as those are dealt), and then any weapon that points
/// elsewhere than ahead. In a planetary craft they take the forward ones too, the strongest first, but leave one to the
/// driver. Batteries have their own crews.
fn gunners_posts(class: &ShipClass) -> Vec<Option<&Name>> {
    let weapons = class.weapons.iter().filter(|weapon| !is_battery(class, weapon));
    let (turrets, others): (Vec<_>, Vec<_>) = weapons.partition(|weapon| weapon.turret);
    // On a large ship, a gunner who is dealt a turret might get a battery.
    let turrets = (turrets.into_iter())
        .flat_map(|it| iter::repeat_n(class.is_large().then_some(&it.name), it.count.unwrap_or(1).into()));
    let (mut forward, others): (Vec<_>, Vec<_>) = others.into_iter().partition(|weapon| weapon.arcs == Arcs::FORE);
    forward.sort_by_key(|weapon| (weapon.personal_scale, Reverse(weapon.damage)));
    forward.truncate(if class.is_starship() { 0 } else { forward.len().saturating_sub(1) });
    turrets.chain(others.into_iter().chain(forward).map(|it| Some(&it.name))).collect()
}

fn table(entries: impl IntoIterator<Item = (impl AsRef<str>, Node)>, place: &Place) -> Node {
    let entries = entries.into_iter().map(|(key, node)| (Name::new(key.as_ref()), node)).collect();
    Node::new(Value::Table(Table { entries: Arc::new(entries), ..Table::default() }), place)
}
