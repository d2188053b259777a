//! What the targets under `.fuzz/` do with their input. Each panics if a promise is broken.

use crate::engine::{Log, React, Spend, Step, Threat};
use crate::import::import_bytes;
use crate::pilot::Plan;
use crate::policy::{Line, Verb, split_lines};
use crate::report::story::{Detail, narrate};
use crate::runner::replay;
use crate::scenario::{Catalogue, Scenario, parse_outcome_condition};
use crate::text::{Name, Place, Severity, decode, fold};

const DUEL: &str = "ships.gold = { side = 'rebels', class = 'y-wing', pilot = 'veteran' }\n\
    ships.tie = { side = 'empire', class = 'tie-ln', pilot = 'tie-pilot' }";

/// Any text is a policy line or a condition on results that can be evaluated, or else a fault that can be shown.
pub fn conditions(text: &str) {
    let place = Place::whole("fuzz", text);
    policy_lines::<Step>(text, &place);
    policy_lines::<Spend>(text, &place);
    policy_lines::<React>(text, &place);
    policy_lines::<Threat>(text, &place);
    thread_local!(static SCENARIO: Scenario = Scenario::from_toml(DUEL).expect("the duel loads"));
    SCENARIO.with(|scenario| match parse_outcome_condition(text, &place, scenario.encounter()) {
        Ok(condition) => _ = condition.holds(&|_| 1.0),
        Err(fault) => drop(fault.render(Severity::Error, false)),
    });
}

fn policy_lines<V: Verb>(text: &str, place: &Place) {
    for written in split_lines(text, place) {
        match Line::<V>::parse(&written, &[(Name::new("panic"), 5.0)]) {
            Ok(line) => _ = line.condition.holds(&|_| 3.0),
            Err(faults) => {
                for fault in faults {
                    fault.diagnostic(&written.text, &written.place).render(Severity::Error, false);
                }
            }
        }
    }
}

/// Random paths must not be opened, however the keys that take them are spelt.
fn may_name_a_path(text: &str) -> bool {
    ["include", "extends", "\\u", "\\x"].iter().any(|word| fold(text).contains(word))
}

/// No file is passed over in silence, and what is imported loads with the same figures.
pub fn imports(bytes: &[u8]) {
    if decode(bytes).is_ok_and(|text| may_name_a_path(&text)) {
        return;
    }
    let imported = import_bytes(bytes);
    let said = imported.classes.len() + imported.characters.len() + imported.warnings.len() + imported.failures.len();
    assert!(said > 0, "nothing was imported or refused");
    let toml = imported.toml();
    let catalogue = Catalogue::from_toml("imported", &toml).unwrap_or_else(|error| panic!("{error}\n{toml}"));
    for entry in &imported.classes {
        assert_eq!(catalogue.class(&entry.name).as_ref(), Some(&entry.figures));
    }
    for entry in &imported.characters {
        assert_eq!(catalogue.character(&entry.name).as_ref(), Some(&entry.figures));
    }
}

/// A file gives errors that can be shown, or a scenario that can be fought and that loads again once written out.
pub fn scenarios(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    if may_name_a_path(&text) {
        return;
    }
    match Scenario::from_toml(&text) {
        Err(error) => drop(error.render(false)),
        Ok(scenario) => {
            for warning in scenario.warnings() {
                warning.render(Severity::Warning, false);
            }
            let written = scenario.resolved().to_string();
            let again = Scenario::from_toml(&written).unwrap_or_else(|error| panic!("{error}\n{written}"));
            assert_eq!(again.resolved(), scenario.resolved());
            let encounter = scenario.encounter();
            if encounter.ships.iter().all(|ship| ship.count <= 12) && encounter.max_rounds <= 50 {
                let plan = Plan::new(encounter);
                narrate(&plan.setup, &replay(&plan, 1, 1, Log::default()).events, Detail::All);
            }
        }
    }
}
