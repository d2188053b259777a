//! Minion groups and minion crews.

use super::cues::*;
use super::harness::{GROUP, duel};

#[test]
fn a_groups_skill_grows_with_its_ships_up_to_five_ranks() {
    for (ships, pool) in [(10, "yyyggpp"), (3, "yygpp"), (2, "yggpp"), (1, "gggpp")] {
        duel().red(GROUP).red(&format!("count = {ships}, group_size = {ships}")).fight("-").pools(pool);
    }
    duel().red(GROUP).red("pilot.base = 'pirate'").fight("-").pools("gggpp");
}

#[test]
fn its_skill_falls_with_its_losses() {
    duel().rounds(2).blue(GROUP).reply("attack").fight("S - S -").pools("yygpp yygpp yygpp yggpp");
}

#[test]
fn a_ship_is_lost_only_past_each_threshold() {
    for (damage, left) in [(6, 3), (7, 2), (12, 2), (13, 1), (19, 0), (99, 0)] {
        let story = duel().blue(GROUP).gun(&format!("damage = {}", damage + 1)).fight("S");
        story.ends(&format!("blue.hull_trauma {damage}; blue.survived {left}; blue.destroyed {}", 3 - left));
    }
}

#[test]
fn strain_disables_those_that_are_not_destroyed() {
    let ion = duel().blue(GROUP).gun("ion = true");
    ion.fight("S").sees([BLUE.has(ShipsLeft(2))]).ends("blue.disabled 1; blue.survived 2");
    ion.blue("start.hull_trauma = 13").fight("SSSSS").ends("blue.destroyed 2; blue.disabled 1; attackers.win 1");
}

#[test]
fn a_critical_hit_destroys_exactly_one_ship_without_a_roll() {
    let setup = duel().blue(GROUP).spend("crit");
    setup
        .fight("SAAA")
        .sees([BLUE.loses_a_ship_to_a_crit()])
        .ends("blue.hull_trauma 11; blue.destroyed 1; blue.crits_taken 1");
    setup.gun("ion = true, damage = 2").fight("SAAA").ends("blue.hull_trauma 7; blue.destroyed 1");
}

#[test]
fn ships_are_split_into_groups_that_each_take_one_turn() {
    let story = duel().red(GROUP).red("count = 5, group_size = 2").fight("- - -");
    story.turns("red #1; red #2; red #3; blue").pools("yggpp yggpp gggpp");
}

#[test]
fn a_minion_crew_entry_has_one_turn_and_never_dwindles() {
    let crew = "crew.mate = { character.base = 'imperial-gunner', count = 4, weapons = ['gun'] }";
    duel().mate("red", "attack").red(crew).fight("-").turns("red's pilot; red's mate; blue").pools("yygpp");
}

#[test]
fn a_group_cannot_start_with_no_ship_flying() {
    let load = |strain| {
        let setup = duel().blue(GROUP).blue(&format!("start = {{ hull_trauma = 13, system_strain = {strain} }}"));
        crate::Scenario::from_toml(&setup.toml()).map_err(|error| error.to_string())
    };
    assert!(load(4).is_ok());
    assert!(load(5).is_err_and(|error| error.contains("system_strain")));
}
