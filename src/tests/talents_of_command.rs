//! Talents that help the crew or other ships, and an astromech's.

use super::cues::*;
use super::harness::{Setup, duel};
use super::special_rules::red;

/// Red's second crew member, who acts after its pilot.
fn mate(talent: &str, lines: &str) -> Setup {
    duel().mate("red", lines).red(&format!("crew.mate.character.talents.{talent}"))
}

#[test]
fn fire_control_makes_targets_larger_until_the_next_turn() {
    let setup = mate("fire_control = 1", "use fire_control if round == 1").red("silhouette = 5").gun("turret = true");
    setup.rounds(3).fight("- - -").pools("yygppp yygpp yygppp");
}

#[test]
fn an_order_gives_each_gunner_one_check() {
    let order = |talent: &str| mate(&format!("{talent} = 1"), &format!("use {talent} if round == 1")).rounds(4);
    order("on_my_order").fight("- SSS - - -").pools("yygpp ggppp yyygpp yygpp yygpp");
    order("on_my_order").fight("- F - - -").pools("yygpp ggppp yygpp yygpp yygpp");
    order("fire_when_ready").blue("pilot.talents.adversary = 2").rounds(2).fight("- S -").pools("yygrr ggppp yygrp");
}

#[test]
fn targeted_firepower_gives_allies_advantage_against_one_ship() {
    let setup = red("targeted_firepower = 1").wingman("rust", "red", "").spend("crit");
    setup.script("use targeted_firepower; attack").fight("SS SA 1").ends("blue.crits_taken 1");
}

#[test]
fn field_commander_gives_allies_a_maneuver() {
    let setup = red("field_commander = 1").set("range = 'medium'").wingman("rust", "red", "policy = 'mate'");
    let story = setup.list("policies.mate.script", "close_in").script("field_commander").fight("S");
    story.sees([RUST.does(IsOrdered), RUST.has(Position(2)), RUST.has(Position(4))]).ends("rust.crew_strain 1");
}

#[test]
fn form_on_me_shares_the_advantage_while_they_stay_close() {
    let setup = red("form_on_me = 1").red("pilot.leadership = 1").script("gain_advantage").reply("evasive");
    let setup = setup.wingman("rust", "red", "policy = 'mate'").blue("start.evasive = true");
    setup.list("policies.mate.script", "attack").fight("S -").pools("yygpp yygpp");
    setup.list("policies.mate.script", "withdraw").fight("S").sees([RUST.does(LosesAdvantage)]);
    setup.red("pilot.leadership = 0").list("policies.mate.script", "attack").fight("S -").pools("yygpp yygrp");
}

#[test]
fn outmaneuver_costs_an_enemy_every_other_move() {
    let setup = red("outmaneuver = 1").set("range = 'long'").script("outmaneuver").reply("close_in; push close_in");
    setup.fight("S").sees([BLUE.has(Position(6))]).never(any!(Event::Changed(_, Position(4))));
    setup.fight("-").sees([BLUE.has(Position(4))]);
}

#[test]
fn ordnance_saturation_spreads_blast() {
    let blast = |setup: Setup| setup.gun("blast = 4").spend("blast").wingman("navy", "blue", "").fight("SAA");
    blast(red("ordnance_saturation = 1")).ends("blue.hull_trauma 5; navy.hull_trauma 3");
    blast(duel()).ends("navy.hull_trauma 0");
}

#[test]
fn push_the_specs_and_smart_handling_tune_the_ship() {
    let story = mate("push_the_specs = 1", "use push_the_specs if round == 1").script("").rounds(4).fight("S");
    story.sees([RED.has_both(Speed(5), TopSpeed(5)), round(3), RED.has(Speed(4)), round(4)]);
    let setup = duel().red("pilot.talents = { smart_handling = 1, master_pilot = 1 }");
    let setup = setup.script("use smart_handling; master_pilot gain_advantage");
    setup.fight("-").skips("use smart_handling", Skip::Lacking);
    setup.red("silhouette = 4, handling = 2").fight("SAAA -").pools("ggppp yygbbbbpp");
}

#[test]
fn an_astromech_increases_power_and_watches_the_back() {
    let setup = mate("astromech = 1", "use increase_power").script("gain_advantage if round == 2").rounds(2);
    setup.fight("-").pools("yygpkk").skips("increase_power", Skip::NoEffect).ends("red.system_strain 2");
    let setup = mate("astromech = 1", "use watch_your_back if round == 1").script("").reply("attack").rounds(2);
    setup.fight("SS - -").pools("ggpp yygppkk yygpp");
}
