//! Squadrons. Blue leads three wingmen called navy, of hull 6.

use super::cues::*;
use super::harness::{Setup, duel};
use crate::dice::{Dice, Tables};
use crate::engine::Log;
use crate::pilot::Plan;
use crate::scenario::Scenario;

const WINGMEN: &str = "pilot.base = 'tie-pilot', count = 3, leader = 'blue', hull_trauma_threshold = 6";

fn squadron() -> Setup {
    duel().wingman("navy", "blue", WINGMEN).react("pass_hit")
}

/// The leader attacks, and red does nothing.
fn attacking(spend: &str, threat: &str) -> Setup {
    squadron().script("").reply("attack").list("policies.blue.spend", spend).threat(threat)
}

#[test]
fn wingmen_take_no_turns_and_make_the_squadron_larger() {
    squadron().fight("-").turns("red; blue").pools("yygpp");
    squadron().red("silhouette = 2").fight("-").pools("yygp");
    attacking("", "").red("silhouette = 2").fight("-").pools("yygppp");
}

#[test]
fn a_passed_hit_costs_one_wingman_whatever_its_damage() {
    let story = squadron().gun("damage = 30").rounds(4).fight("S S S S");
    story.sees([
        NAVY.does(TakesTheHit),
        NAVY.has(ShipsLeft(2)),
        round(3),
        NAVY.is(Destroyed),
        round(4),
        BLUE.is(Destroyed),
    ]);
    squadron().gun("damage = 2").fight("S").ends("navy.destroyed 1; blue.hull_trauma 0");
}

#[test]
fn in_the_later_edition_the_wingmen_take_the_damage() {
    let later = squadron().rules("squadrons = 'later'").set("ships.navy.armor = 1");
    later.fight("S").ends("navy.hull_trauma 6; navy.destroyed 0; blue.hull_trauma 0");
    later.gun("damage = 13").fight("S").ends("navy.destroyed 2");
}

#[test]
fn wingmen_fight_on_after_their_leader_and_leave_with_one_who_escapes() {
    let story = squadron().react("").gun("damage = 30").wingman("rust", "red", "policy = 'mate'").fight("S");
    story.sees([BLUE.is(Destroyed), NAVY.is(Fighting)]).turns("red; rust; navy");
    squadron().script("").reply("disband").fight("").turns("red; blue; navy");
    squadron().set("range = 'extreme'").script("").reply("withdraw").fight("").ends("navy.escaped 3");
}

#[test]
fn a_squadron_is_formed_with_leadership() {
    let apart = squadron().set("ships.navy.start.apart = true").script("").reply("form_squadron").rounds(2);
    apart.fight("- S").pools("ggp ggp").turns("red; blue; navy; red; blue");
}

#[test]
fn each_formation_has_its_effect() {
    let flying = |formation: &str| squadron().blue(&format!("formation = '{formation}'"));
    flying("attack").script("").reply("attack").fight("-").pools("yygbpp");
    flying("screen").fight("-").pools("yygppk");
    flying("evasive").script("gain_advantage").reply("gain_advantage").fight("- -").pools("yygppk yygbpp");
    let bursts = flying("evasive").gun("auto_fire = true").script("autofire").spend("extra_hit");
    bursts.fight("SAA").ends("navy.destroyed 1");
    bursts.fight("SAAA").ends("navy.destroyed 2");
    flying("skilled_navigator")
        .blue("pilot.leadership = 1")
        .script("")
        .reply("jump")
        .rounds(2)
        .fight("- -")
        .pools("ygpp ggpp");
    let sweep = flying("sensor_sweep").set("sides.defenders.initiative = 'vigilance'");
    sweep.fight("-").sees([BLUE.rolls_initiative(crate::rules::Skill::Vigilance, "ggb")]);
}

#[test]
fn a_failed_order_loses_the_old_formation_and_a_good_one_is_free() {
    let ordering = squadron().blue("formation = 'attack'").script("").reply("formation screen; aim; attack");
    ordering.fight("F -").pools("ggrp yygpp");
    ordering.fight("SAA -").pools("ggrp yygbpp");
}

#[test]
fn the_leaders_symbols_buy_an_attack_or_a_formation() {
    attacking("wingmen_attack", "").fight("! S").pools("yygpp yygpp").ends("navy.hits 1; red.hull_trauma 5");
    attacking("new_formation", "").rounds(2).fight("AAA S -").pools("yygpp ggpp yygbpp");
}

#[test]
fn the_attackers_symbols_thin_the_squadron() {
    squadron().spend("kill_wingman").fight("!").ends("navy.destroyed 1");
    let lone = squadron().set("ships.navy.count = 1").spend("separate_wingman").rounds(3);
    lone.fight("AAA S S").ends("blue.hull_trauma 5; navy.destroyed 1");
}

#[test]
fn the_leaders_threat_harms_the_squadron() {
    let then_hit =
        |threat| attacking("", threat).script("attack if round >= 2").reply("attack if round == 1").rounds(3);
    then_hit("lose_cover").fight("TT S S").ends("blue.hull_trauma 5; navy.destroyed 1");
    then_hit("wingman_strays").set("ships.navy.count = 1").fight("T S S").ends("blue.hull_trauma 5; navy.destroyed 1");
    attacking("", "formation_breaks").blue("formation = 'attack'").rounds(2).fight("TTT -").pools("yygbpp yygpp");
    attacking("", "wingmen_collide").fight("? 50 50").ends("navy.destroyed 2");
    attacking("", "wingmen_collide").set("ships.navy.defense.fore = 1").fight("? 5 50").ends("navy.destroyed 1");
    attacking("", "squadron_scatters").fight("?").turns("red; blue");
    attacking("", "squadron_scatters").fight("?? -").turns("red; blue; navy");
}

#[test]
fn lost_wingmen_give_their_side_no_initiative_slot() {
    let scenario = Scenario::from_toml(
        "max_rounds = 4
         rules.threat = []
         policies.standard = { spend = [], target = 'random' }
         classes.sturdy = { base = 'tie-ln', hull_trauma_threshold = 999 }
         ships.red = { side = 'a', class = 'sturdy', pilot = 'tie-ace', count = 2 }
         ships.blue = { side = 'b', class = 'sturdy', pilot = 'tie-ace' }
         ships.ally = { side = 'b', class = 'sturdy', pilot = 'tie-ace' }
         ships.navy = { side = 'b', class = 'tie-ln', pilot = 'tie-pilot', leader = 'blue' }",
    );
    let scenario = scenario.unwrap();
    let (plan, mut losses) = (Plan::new(scenario.encounter()), 0);
    for number in 0..30 {
        let mut log = Log::default();
        plan.fight(number..number + 1, Dice::new(Tables::none(), 1), &mut log, None);
        let turns: Vec<_> = log.events.iter().filter(|it| matches!(it, Event::TurnBegins(_))).collect();
        assert!(turns.chunks(4).all(|round| round == &turns[..4]), "{turns:?}");
        losses += log.events.iter().filter(|it| matches!(it, Event::Unit(_, TakesTheHit))).count();
    }
    assert!(losses > 20);
}

#[test]
fn only_an_attack_kills_a_wingman() {
    squadron().script("gain_advantage").spend("kill_wingman").fight("S!").ends("navy.destroyed 0");
}
