mod attachments;
mod catalogue;
mod crews;
mod faults;
mod files;
mod leniency;
mod merging;
mod missions;
mod outcomes;
mod resolved;
mod settings;
mod sheets;
mod stock;
mod table_rules;
mod warnings;

use super::{LoadError, Scenario, Setting, Ship};
use crate::rules::Weapon;

/// In dotted keys, so that a test can add to any table.
const DUEL: &str = r#"
ships.gold.side = "rebels"
ships.gold.class = "y-wing"
ships.gold.pilot = "veteran"
ships.tie.side = "empire"
ships.tie.class = "tie-ln"
ships.tie.pilot = "tie-pilot"
ships.tie.count = 2
"#;

fn duel(more: &str) -> Scenario {
    Scenario::from_toml(&format!("{DUEL}{more}")).unwrap()
}

/// The duel, with a rebel called `it` that has `keys`, and `more` after that.
fn with_ship(keys: &str, more: &str) -> Result<Scenario, LoadError> {
    Scenario::from_toml(&format!("{DUEL}ships.it = {{ side = 'rebels', {keys} }}\n{more}"))
}

fn set(scenario: &Scenario, settings: &[&str]) -> Result<Scenario, LoadError> {
    scenario.with(&settings.iter().map(|text| text.parse().unwrap()).collect::<Vec<Setting>>())
}

fn ship<'s>(scenario: &'s Scenario, name: &str) -> &'s Ship {
    scenario.encounter().ships.iter().find(|ship| ship.name.is(name)).unwrap()
}

fn weapon<'s>(ship: &'s Ship, name: &str) -> &'s Weapon {
    ship.class.weapons.iter().find(|weapon| weapon.name.is(name)).unwrap()
}

fn weapon_names(ship: &Ship) -> Vec<&str> {
    ship.class.weapons.iter().map(|weapon| weapon.name.as_str()).collect()
}

/// Each fault as `underlined text: message [help]`.
fn faults(result: Result<Scenario, LoadError>) -> Vec<String> {
    let error = result.unwrap_err();
    let line = |fault: &crate::text::Diagnostic<_>| {
        let help = fault.help.as_ref().map(|help| format!(" [{help}]")).unwrap_or_default();
        format!("{}: {}{help}", fault.place.as_ref().map_or("", |place| place.text()), fault.problem)
    };
    error.faults().iter().map(line).collect()
}

#[track_caller]
fn assert_only_fault(result: Result<Scenario, LoadError>, start: &str) {
    let faults = faults(result);
    assert!(faults.len() == 1 && faults[0].starts_with(start), "wanted only {start:?}, got {faults:#?}");
}
