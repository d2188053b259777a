//! The pilots' and gunners' talents that have rules of their own, and the two signature abilities.

use super::cues::*;
use super::harness::{GROUP, Setup, duel};
use super::special_rules::{red, with_destiny};
use crate::rules::Collision;

fn blue(talents: &str, destiny: u8) -> Setup {
    duel().blue(&format!("pilot.talents = {{ {talents} }}")).set(&format!("sides.defenders.destiny = {destiny}"))
}

#[test]
fn improved_barrel_roll_cuts_every_hit_of_one_attack() {
    let rolled = |talent| blue(talent, 0).gun("linked = 1").spend("extra_hit").react("barrel_roll");
    rolled("barrel_roll = 1").fight("SAA").ends("blue.hull_trauma 6; blue.system_strain 6");
    rolled("improved_barrel_roll = true").rounds(2).fight("SAA S").ends("blue.hull_trauma 9; blue.system_strain 6");
}

#[test]
fn supreme_barrel_roll_turns_a_wild_attack_on_its_firer() {
    blue("barrel_roll = 3", 0)
        .gun("guided = 1")
        .fight("TTT")
        .sees([RED.does(FliesIntoOwnFire)])
        .ends("red.hull_trauma 4");
    blue("barrel_roll = 3", 0).fight("?").ends("red.hull_trauma 0");
    blue("barrel_roll = 2", 0).gun("guided = 1").fight("?").ends("red.hull_trauma 0");
}

#[test]
fn corellian_sendoff_makes_two_enemies_collide() {
    let sendoff = |rank| red(&format!("corellian_sendoff = {rank}")).script("corellian_sendoff");
    sendoff(1).fight("").skips("corellian_sendoff", Skip::WrongTarget);
    let story = sendoff(1).wingman("navy", "blue", "").reply("attack").fight("S 1 1 - -");
    story
        .sees([BLUE.does(Collides(Collision::Minor)), NAVY.does(Collides(Collision::Minor))])
        .pools("ggppp yygpp yygpp");
    let story = sendoff(2).wingman("navy", "blue", "").fight("S! 1 1");
    story.sees([BLUE.does(Collides(Collision::Major))]).ends("blue.survived 1");
    sendoff(1).blue(GROUP).fight("S 50 50").ends("blue.destroyed 2");
}

#[test]
fn full_stop_costs_the_speed_in_strain() {
    red("full_stop = 1").script("full_stop").fight("").sees([RED.has(Speed(0))]).ends("red.system_strain 4");
}

#[test]
fn hindering_shot_strains_a_target_that_moves() {
    let setup = red("hindering_shot = 1").script("hindering_shot").reply("withdraw");
    setup.fight("S").pools("yygppp").ends("blue.system_strain 4");
    setup.fight("-").ends("blue.system_strain 0");
}

#[test]
fn sniper_shot_reaches_a_band_for_each_rank() {
    let at = |range: &str| red("sniper_shot = 2").set(&format!("range = '{range}'")).script("sniper_shot; aim");
    at("short").fight("-").pools("yygrp").skips("aim", Skip::NoManeuverLeft);
    at("medium").fight("-").pools("yygrr");
    at("long").fight("").skips("sniper_shot", Skip::NoShot);
}

#[test]
fn not_today_leaves_a_wreck() {
    blue("not_today = 1", 1).gun("damage = 30").fight("S").ends("blue.wrecked 1; blue.destroyed 0");
    blue("not_today = 1", 0).gun("damage = 30").fight("S").ends("blue.destroyed 1");
}

#[test]
fn this_one_is_mine_keeps_everyone_else_out() {
    let duel = |talents| {
        with_destiny(&red(talents), 2).script("use this_one_is_mine").reply("attack").wingman("navy", "blue", "")
    };
    duel("this_one_is_mine = 1").rounds(4).fight("- - - - - -").ends("blue.attacks 4; navy.attacks 2");
    duel("this_one_is_mine = 1, this_one_is_mine_evasion = 2").fight("-").pools("yygrr");
    duel("this_one_is_mine = 1").red("silhouette = 4").fight("- -").skips("this_one", Skip::WrongTarget);
    duel("this_one_is_mine = 1, this_one_is_mine_silhouette = 1").red("silhouette = 4").fight("-");
}

#[test]
fn unmatched_survivability_flies_on_for_three_rounds() {
    let hit = |talents, destiny| blue(talents, destiny).gun("damage = 30").script("attack if round <= 2").rounds(6);
    let story = hit("unmatched_survivability = 1", 2).fight("S 1 S");
    story.sees([BLUE.applies("unmatched_survivability"), round(4), BLUE.is(Destroyed)]).ends("fight.rounds 4");
    hit("unmatched_survivability = 1", 1).fight("S").ends("fight.rounds 1");
    let upgraded =
        "unmatched_survivability = 1, unmatched_survivability_duration = 1, unmatched_survivability_destiny = 1";
    hit(upgraded, 1).fight("S 1 S").ends("blue.survived 1");
}
