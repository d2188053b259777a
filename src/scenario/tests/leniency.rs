use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

const CLEAN: &str = r#"name = "Gold Two's bad day" # it's "bad"
trials = 1_000_000
ships.gold = { side = "rebels", class = "y-wing", pilot = "veteran", policy = "mine", handling = -1, armor = 4 }
ships.tie = { side = "empire", class = "tie-ln", pilot = "tie-pilot", defense.aft = 1, fixed_defense = true }
rules.damage_control = "per_success"
policies.mine.script = """
aim if hull_left - 1 > 2
attack
"""
"#;

#[test]
fn a_file_reads_the_same_however_it_was_typed() {
    let clean = Scenario::from_toml(CLEAN).unwrap().resolved();
    for (plain, typed) in [
        ("name", "\u{feff}name"),
        ("name", "```toml\nname"),
        ("\n", "\r\n"),
        ("\"rebels\"", "“rebels”"),
        ("\"rebels\"", "\"rebels”"),
        ("\"empire\"", "‘empire’"),
        ("\"Gold Two's bad day\"", "“Gold Two’s bad day”"),
        ("\"\"\"", "“””"),
        (" = ", "\u{a0}=\u{a0}"),
        ("-1", "−1"),
        ("-1", "\"–1\""),
        ("y-wing", "Y‑Wing"),
        ("tie-pilot", "TIE_pilot"),
        ("true", "True"),
        ("true", "\"yes\""),
        ("armor = 4", "Armour = \"+4\""),
        ("armor = 4", "ARMOR = 4.0"),
        ("defense", "defence"),
        ("fixed_defense", "Fixed-Defence"),
        ("per_success", "Per-Success"),
        ("per_success", "per success."),
        ("1_000_000", "1e6"),
        ("1_000_000", "\"1M\""),
        ("1_000_000", "1M"),
        ("1_000_000", "\"1,000,000\""),
    ] {
        assert!(CLEAN.contains(plain));
        assert_eq!(Scenario::from_toml(&CLEAN.replace(plain, typed)).unwrap().resolved(), clean, "{typed}");
    }
}

#[test]
fn mending_a_file_leaves_its_plain_strings_alone() {
    let scenario = duel("name = \"The “True” story – again\"\nships.gold.important = False");
    assert_eq!(scenario.title(), Some("The “True” story – again"));
    assert!(!ship(&scenario, "gold").important);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_mangled_file_loads_or_is_refused_with_a_message(
        edits in prop::collection::vec((0..CLEAN.len(), 0..4usize, "[\"'“”\\[\\]{}=.,#\\\\\n 0-9a-eé–-]{0,3}"), 1..4),
    ) {
        let mut text: Vec<char> = CLEAN.chars().collect();
        for (at, cut, put) in edits {
            text.splice(at.min(text.len())..(at + cut).min(text.len()), put.chars());
        }
        match Scenario::from_toml(&String::from_iter(text)) {
            Ok(scenario) => {
                let resolved = scenario.resolved();
                prop_assert_eq!(Scenario::from_toml(&resolved.to_string()).unwrap().resolved(), resolved);
            }
            Err(error) => prop_assert!(error.to_string().starts_with("error: ")),
        }
    }
}
