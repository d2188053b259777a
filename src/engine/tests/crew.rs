//! Crew actions, and restarting a wreck.

use super::harness::{SHIELDS, Setup, duel};
use crate::engine::Skip;

/// Red's mate takes this action in the first round, after the pilot's turn.
fn mate(action: &str) -> Setup {
    duel().script("").mate("red", &format!("{action} if round == 1"))
}

#[test]
fn boosted_shields_last_a_round_for_each_success() {
    let setup = mate("boost_shields").red(SHIELDS).rounds(3).reply("attack");
    setup.fight("S - - -").pools("ggppp yygppkkk yygppkk yygppkk").ends("red.system_strain 1");
    setup.fight("SS - - -").pools("ggppp yygppkkk yygppkkk yygppkk");
    setup.rounds(1).fight("- -").pools("ggppp yygppkk").ends("red.system_strain 0");
    mate("boost_shields aft").red(SHIELDS).fight("S").tells("defense 2/2");
    mate("boost_shields").fight("").skips("boost_shields", Skip::NoShields);
}

#[test]
fn a_copilot_downgrades_the_pilots_next_piloting_check() {
    let setup = mate("copilot").rounds(3).set("terrain = 'light'").blue("speed = 0");
    setup.fight("S S S S").pools("yygrrppk yygpp yygrpppk yygrrppk");
    duel().script("copilot").fight("").skips("copilot", Skip::NotForThePilot);
}

#[test]
fn a_plotted_course_removes_terrain_setback_through_the_next_round() {
    let setup = mate("plot_course").set("terrain = 'extreme'").blue("speed = 0");
    setup.rounds(3).fight("S SS S S").tells("Astrogation ggpp").pools("yygrrppkkk ggpp yygrrppk yygrrppkkk");
    setup.red("crew.mate.character.perception = 4").fight("S -").tells("Perception yyggppp");
    mate("plot_course").fight("").skips("plot_course", Skip::NoEffect);
}

#[test]
fn fire_discipline_boosts_the_next_attacks_and_can_add_strain() {
    let setup = mate("fire_discipline").rounds(4).script("attack if round > 1");
    setup.fight("SS - - -").pools("ggppp yygbpp yygpp yygpp");
    setup.fight("SSS - - -").pools("ggppp yygbpp yygbpp yygpp");
    setup.fight("SAAA S S -").tells("hits add system strain").ends("blue.system_strain 1; blue.hull_trauma 10");
    setup.rounds(1).red("crew.mate.character.discipline = 1").fight("-").tells("Discipline ygppp");
}

#[test]
fn manual_repairs_are_the_fights_one_hull_repair() {
    let setup = mate("manual_repairs").red("start.hull_trauma = 5, silhouette = 4");
    setup.fight("SS").tells("Athletics ggppp").ends("red.hull_trauma 4");
    setup.fight("SSS").ends("red.hull_trauma 3");
    setup.rounds(2).script("damage_control hull if round == 2").fight("-").skips("damage_control", Skip::UsedUp);
}

#[test]
fn slicing_lowers_a_zone_and_can_do_more() {
    let setup = mate("slice").blue(SHIELDS);
    setup.rounds(2).fight("S").tells("Computers ggppp; fore defense -1, through round 2; defense 1/1; defense 2/1");
    setup.fight("SSAA!").tells("through round 3; gun offline, through round 2").ends("blue.system_strain 1");
    setup.fight("AA!").never("offline").ends("blue.system_strain 0");
    setup.set("range = 'medium'").fight("").skips("slice", Skip::TargetTooFar);
}

#[test]
fn spoofing_upgrades_guided_attacks_until_the_next_turn() {
    let setup = mate("spoof_missiles").reply("attack").list("policies.blue.spend", "guided");
    setup.blue("weapons.gun.guided = 2").rounds(2).fight("S AAA - -").pools("ggpp yygrp ggr yygpp");
    setup.blue("weapons.gun.guided = 2").fight("SSS -").pools("ggpp yygrr");
    setup.fight("S -").pools("ggpp yygpp");
}

#[test]
fn a_droids_target_lock_boosts_the_pilot_for_a_round() {
    let setup = mate("target_lock").rounds(3).script("attack if round > 1");
    setup.red("crew.mate.character.droid = true").fight("SSS - -").pools("ggpp yygbbpp yygpp");
    setup.fight("- -").skips("target_lock", Skip::Lacking);
}

#[test]
fn assisting_boosts_a_crewmates_next_check() {
    let setup = duel().rounds(3).script("attack if round > 1").mate("red", "assist if round == 1; slice if round == 1");
    setup.fight("- - -").tells("help from red's mate").pools("ggppp yygbpp yygpp");
    duel().script("assist").fight("").skips("assist", Skip::NoCrewmate);
}

#[test]
fn a_restarted_wreck_limps_and_takes_a_critical_hit_with_each_hit() {
    let setup = duel().rounds(2).set("policies.red.target = ['blue']").wingman("navy", "blue", "policy = 'mate'");
    let setup = setup.blue("important = true, start.hull_trauma = 20, armor = 6").reply("attack; restart; jump");
    let story = setup.fight("S 1 S S 1 -");
    story.tells("WRECKED; Mechanics ggppp; hull trauma 19/20; top speed 1, in the fight; Round 2; Critical Hit: 41,");
    story.skips("attack", Skip::OutOfTheFight).skips("attack", Skip::NoShot).ends("blue.survived 1");
    setup.fight("S 1 - - -").ends("blue.wrecked 1");
    setup
        .set("terrain = 'light'")
        .red("speed = 0")
        .wingman("navy", "blue", "speed = 0, policy = 'mate'")
        .fight("S 1 S - S -")
        .tells("Piloting yygrpkkkk");
    setup.reply("jump").fight("S 1 -").turns("red; navy; red; navy");
}
