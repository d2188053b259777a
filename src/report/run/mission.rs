//! What a mission's keys say, in sentences for "Assumed".

use crate::engine::{Encounter, Ship, Targeting, WrittenCondition};
use crate::rules::{Side, Switch};

/// What follows the ship's count and class.
pub fn of_ship(ship: &Ship, encounter: &Encounter) -> Vec<String> {
    let (name, start) = (|entry: usize| &encounter.ships[entry].name, &ship.start);
    let ammo = start.ammo.iter().map(|&(weapon, shots)| format!("{} down to {shots}", ship.class.weapons[weapon].name));
    let strain = ship
        .crew
        .iter()
        .filter(|it| it.start_strain > 0)
        .map(|it| format!("{} at {} crew strain", it.name, it.start_strain));
    let taken = [(start.hull_trauma, "hull trauma"), (start.system_strain, "system strain")];
    let taken = taken.into_iter().filter(|it| it.0 > 0).map(|(amount, what)| format!("{amount} {what}"));
    let damage: Vec<String> =
        taken.chain(ammo).chain(strain).chain(start.critical_hits.iter().map(ToString::to_string)).collect();
    let policy = &ship.pilot().policy;
    let pressed = match &policy.target {
        Targeting::Listed(entries) if policy.presses_on => {
            entries.first().map(|&it| format!("pressing on to {}", name(it)))
        }
        _ => None,
    };
    let facts = [
        ship.leader
            .map(|it| format!("as the wingmen of {}{}", name(it), if start.apart { ", starting apart" } else { "" })),
        ship.formation.map(|formation| format!("leading in {formation} formation")),
        ship.arrives_if.as_ref().map(|it| format!("arriving once {}", it.text.text)),
        ship.carrier.map(|carrier| format!("launched from {}", name(carrier))),
        start.range.map(|range| format!("at {range} range from the enemy")),
        ship.terrain.map(|terrain| format!("in {terrain} terrain")),
        ship.jump_needs.map(|task| format!("with no jump until {} is done", encounter.tasks[task].name)),
        pressed,
        (!damage.is_empty()).then(|| format!("starting with {}", damage.join(" and "))),
    ];
    facts.into_iter().flatten().collect()
}

pub fn of_side(side: Side, encounter: &Encounter) -> impl Iterator<Item = String> {
    let said =
        |verb, written: &Option<WrittenCondition>| written.as_ref().map(|it| format!("{verb} if {}", it.text.text));
    let faction = &encounter.sides[side];
    [said("wins", &faction.wins_if), said("loses", &faction.loses_if)].into_iter().flatten()
}

/// The stretches, the tasks, and the rules for squadrons.
pub fn of_fight(encounter: &Encounter) -> Vec<String> {
    let stretches = encounter.stretches.iter().map(|it| {
        let near = &encounter.ships[it.near].name;
        format!("{} is {} terrain, from {} to {} range of where {near} starts.", it.name, it.terrain, it.from, it.to)
    });
    let tasks = encounter.tasks.iter().map(|task| {
        let when = task.allowed_if.as_ref().map_or(String::new(), |it| format!(", if {}", it.text.text));
        let dice = task.dice();
        let (successes, plural) = (task.successes, if task.successes == 1 { "" } else { "es" });
        let against = if dice.pool().size() == 0 { String::new() } else { format!(" against {}", dice.pool()) };
        format!(
            "The task {} takes {successes} success{plural} of {}{against}, by {}{when}.",
            task.name,
            task.skill.title(),
            task.by
        )
    });
    let edition = if encounter.switches[Switch::Squadrons].differs_from_default() {
        "Squadrons follow the later edition: the wingmen take a hit as a minion group."
    } else {
        "Squadrons follow the GM Kit: a hit that is passed on costs one wingman."
    };
    let squadrons = encounter.leaders().next().map(|_| edition.to_owned());
    stretches.chain(tasks).chain(squadrons).collect()
}
