use super::{assert_only_fault, duel, faults, set, ship, with_ship};
use crate::engine::specials::SpecialRule;
use crate::report::run::assumptions;
use crate::rules::{Character, Skill};
use crate::scenario::{Catalogue, LoadError, Scenario, Section};

fn with_pilot(keys: &str, more: &str) -> Result<Scenario, LoadError> {
    with_ship(&format!("class = 'x-wing', pilot = {{ {keys} }}"), more)
}

fn pilot(keys: &str) -> Character {
    ship(&with_pilot(keys, "").unwrap(), "it").pilot().character.clone()
}

pub fn warnings(scenario: &Scenario) -> Vec<String> {
    scenario.warnings().iter().map(|warning| warning.problem.to_string()).collect()
}

#[test]
fn skills_are_read_as_sheets_spell_them() {
    for key in
        ["piloting_space", "'Piloting (Space)'", "'Piloting - Space'", "'Piloting: Space'", "skills.piloting_space"]
    {
        assert_eq!(pilot(&format!("{key} = 3, 'Piloting (Planetary)' = 1")).ranks(Skill::Piloting, 1), 3);
    }
    let scholar = pilot("'Ranged (Heavy)' = 1, 'Knowledge (Warfare)' = 2, education = 3, 'Outer Rim' = 1");
    let skills = [Skill::RangedHeavy, Skill::KnowledgeWarfare, Skill::KnowledgeEducation];
    assert_eq!(skills.map(|skill| scholar.ranks(skill, 1)), [1, 2, 3]);
    assert_eq!(pilot("tier = 'minion', group_skills = ['Piloting (Space)', 'Brawl']").group_skills, [Skill::Piloting]);
}

#[test]
fn plain_piloting_set_over_a_sheet_counts() {
    let scenario = set(&with_pilot("piloting_space = 3", "").unwrap(), &["ships.it.pilot.piloting=1"]).unwrap();
    assert_eq!(ship(&scenario, "it").pilot().character.ranks(Skill::Piloting, 1), 1);
}

#[test]
fn improved_and_supreme_are_ranks() {
    let ranks = |talents: &str| pilot(&format!("talents = {talents}")).ranks_in("full_throttle");
    assert_eq!(ranks("{ full_throttle = true, improved_full_throttle = true }"), 2);
    assert_eq!(ranks("{ 'Full Throttle (Supreme)' = 1 }"), 3);
    assert_eq!(ranks("['Full Throttle', 'Improved Full Throttle']"), 2);
    assert_eq!(pilot("talents = ['True Aim', 'True Aim 2']").ranks_in("true_aim"), 3);
}

#[test]
fn ranks_are_read_as_sheets_write_them() {
    for text in ["True Aim (2)", "True Aim(2)", "True Aim x2", "True Aim × 2", "True Aim (Rank 2)", "True Aim: 2"] {
        assert_eq!(pilot(&format!("talents = ['{text}']")).ranks_in("true_aim"), 2, "{text}");
    }
    assert_eq!(pilot("talents = ['Full Throttle, Improved']").ranks_in("full_throttle"), 2);
}

#[test]
fn the_rest_of_a_sheet_is_accepted() {
    let sheet =
        "Species = 'Twi\u{2019}lek', career = 'Smuggler', specializations = ['Pilot'], XP = 110, soak = 3, gunnery = 2";
    assert_eq!(pilot(sheet), pilot("gunnery = 2"));
    assert_only_fault(
        with_pilot("improved_full_throttle = true", ""),
        "improved_full_throttle: unknown key `improved_full_throttle` [it is a talent, so write `talents.improved_full_throttle`]",
    );
}

#[test]
fn what_has_no_bearing_is_listed_once_and_changes_nothing() {
    let plain = with_pilot("gunnery = 2", "trials = 500").unwrap();
    let more = "trials = 500\nships.gold.crew.x.character = { stealth = 1, talents.grit = 1 }";
    let sheet = with_pilot("gunnery = 2, stealth = 2, talents = { grit = 2, \"Let's Ride\" = true }", more).unwrap();
    let sentences = Vec::from_iter(assumptions::outline(sheet.encounter()).iter().map(|(_, line)| line.to_string()));
    assert!(sentences.iter().any(|it| it == "These have no bearing on this fight: grit, lets_ride, stealth."));
    let sheet = with_pilot("gunnery = 2, stealth = 2, talents.grit = 2", "trials = 500").unwrap();
    assert!(warnings(&sheet).is_empty());
    let win = |scenario: &Scenario| scenario.run().get("rebels", "win").unwrap().value();
    assert_eq!(win(&sheet), win(&plain));
}

#[test]
fn what_bears_and_is_left_out_is_named() {
    let warned = |keys| warnings(&with_pilot(keys, "").unwrap());
    assert_eq!(warned("talents.bad_motivator = 1"), ["`bad_motivator` bears on a fight, and is not modelled"]);
    assert!(warned("talents.enhance = 1")[0].ends_with("they have no Force rating"));
    assert!(warned("talents.exhaust_port = 1")[0].ends_with("it costs Destiny, and neither side has any"));
    assert!(warned("talents.rain_of_death = 1")[0].contains("no line of the policy `standard` uses it"));
}

#[test]
fn a_misspelling_is_an_error() {
    assert_only_fault(with_pilot("talents.gritt = 1", ""), "gritt: unknown talent `gritt` [did you mean `grit`?]");
    assert_only_fault(with_pilot("stelth = 1", ""), "stelth: unknown key `stelth` [did you mean `stealth`?]");
    assert_only_fault(with_pilot("talents.showboat = 2", ""), "showboat: `showboat` must be from 0 to 1");
    assert_only_fault(with_pilot("talents.supreme_dead_to_rights = 1", ""), "supreme_dead_to_rights: unknown talent");
}

#[test]
fn a_homebrew_entry_that_cannot_work_is_refused() {
    let refused = |keys: &str, start| assert_only_fault(with_pilot("", &format!("talents.x = {{ {keys} }}")), start);
    refused("boost = 1", "1: `boost` needs `on` or `against`");
    refused("on = 'attacks', if = 'hit', boost = 1", "'hit': `boost` changes the pool");
    refused("if = 'round > 1', armor = 1", "'round > 1': `armor` is a figure of the ship");
    refused("takes = 'action', armor = 1", "1: `armor` cannot change during a fight");
    refused("speed = 1, rounds = 2", "2: `rounds` does nothing without `takes`");
    refused("on = 'attacks', boost = 1, use_if = 'in_range'", "'in_range': `use_if` does nothing without `takes`");
    refused("on = 'attacks', if = 'rang > short', boost = 1", "rang: unknown variable");
    assert_eq!(faults(with_pilot("", "talents.x = { on = 'gunery', boost = 1 }")).len(), 1);
}

#[test]
fn every_stock_entry_is_valid_and_can_be_pasted() {
    for section in [Section::Talents, Section::Attachments] {
        for name in Catalogue::stock_names(section) {
            let text = Catalogue::stock().to_toml(section, &name).unwrap();
            let pasted = Catalogue::from_toml("pasted", &text).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(pasted.table(section, &name), Catalogue::stock().table(section, &name));
        }
    }
}

#[test]
fn a_sheet_and_its_homebrew_are_written_out_whole() {
    let scenario = duel(
        "ships.it = { side = 'rebels', class = 'x-wing', attachments = ['plate'], pilot.base = 'kira', pilot.piloting_planetary = 2 }
         characters.kira = { piloting = 1, stealth = 1, force_rating = 1, talents = ['Grit', 'calm 2', 'Bolstered Armor'] }
         talents.calm = { ranks = 2, on = 'attacks', if = 'round == 1', boost = 1 }
         attachments.plate = { base = 'reinforced-armor-plating', handling = 0 }",
    );
    let again = Scenario::from_toml(&scenario.resolved().to_string()).unwrap();
    assert_eq!(again.resolved(), scenario.resolved());
    let [first, second] = [&scenario, &again].map(|it| ship(it, "it"));
    assert_eq!((first.class.armor, second.class.armor), (6, 6));
    assert_eq!(first.pilot().character, second.pilot().character);
    // Their conditions stand in different files.
    let without_places = |rule: &SpecialRule| SpecialRule { written: Vec::new(), ..rule.clone() };
    let [first, second] = [first, second].map(|it| Vec::from_iter(it.pilot().special_rules.iter().map(without_places)));
    assert_eq!(first, second);
}
