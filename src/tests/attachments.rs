//! Attachments that do more than change a figure.

use super::cues::*;
use super::harness::{Setup, duel};
use crate::rules::Skill;

fn fitted(name: &str, mods: &[&str]) -> String {
    format!("attachments = [{{ base = '{name}', mods = {mods:?} }}]")
}

fn red(name: &str, mods: &[&str]) -> Setup {
    duel().red(&fitted(name, mods))
}

fn blue(name: &str, mods: &[&str]) -> Setup {
    duel().blue(&fitted(name, mods))
}

#[test]
fn the_targeting_array_upgrades_gunnery_and_can_give_talents() {
    red("advanced-targeting-array", &[]).fight("-").pools("yyypp");
    red("advanced-targeting-array", &["upgrade", "true-aim"]).script("true_aim; attack").fight("-").pools("yyyybpp");
    red("advanced-targeting-array", &["sniper-shot"])
        .set("range = 'short'")
        .script("sniper_shot")
        .fight("-")
        .pools("yyyrp");
}

#[test]
fn countermeasures_shrink_the_ship_and_hinder_guided_shots() {
    let suite = "electronic-countermeasures-suite";
    blue(suite, &[]).red("silhouette = 4").fight("-").pools("yygppp");
    blue(suite, &[]).blue("pilot.talents.tricky_target = 1").fight("-").pools("yygppp");
    blue(suite, &["guided"]).gun("guided = 2").spend("guided").fight("AAA -").pools("yygpp ggpp");
    blue(suite, &[]).gun("guided = 2").spend("guided").fight("AAA -").pools("yygpp ggp");
    blue(suite, &["guided"]).fight("-").pools("yygpp");
    blue("physical-countermeasures", &["setback"]).gun("guided = 2").fight("-").pools("yygppkk");
    blue("chaff-gun", &[]).gun("guided = 2").fight("-").pools("yygrp");
}

#[test]
fn counter_countermeasures_cancel_one_suite() {
    let name = "counter-countermeasures-suite";
    let setup = red(name, &["difficulty"]).red("silhouette = 4").script(&format!("use {name}; attack")).rounds(2);
    setup.blue(&fitted("electronic-countermeasures-suite", &[])).fight("S -").pools("ggpp yygpp");
    setup.fight("- -").pools("yygpp yygpp");
}

#[test]
fn cloaks_and_baffles_hinder_attacks() {
    let cloaked = blue("pseudo-cloaking-device", &["setback"]).gun("range = 'short'");
    cloaked.set("range = 'short'").fight("-").pools("yygrpk").sees([BLUE.applies("pseudo-cloaking-device")]);
    cloaked.fight("-").pools("yygpp");
    blue("sensor-baffler", &["setback", "setback"]).fight("-").pools("yygppkk");
    blue("nightshadow-coating", &["silhouette"]).red("silhouette = 4").fight("-").pools("yygppp");
    let fang = blue("fang-profile", &[]).red("silhouette = 4").gun("range = 'short'");
    fang.fight("-").pools("yygppp");
    fang.set("range = 'short'").fight("-").pools("yygpp");
}

#[test]
fn hydraulic_circuits_halve_ion() {
    let setup = blue("hydraulic-control-circuits", &[]);
    setup.gun("ion = true").fight("S").sees([BLUE.applies("hydraulic-control-circuits")]).ends("blue.system_strain 3");
    setup.fight("S").ends("blue.hull_trauma 5");
}

#[test]
fn overcharged_shields_last_by_advantage_or_burn_out() {
    let setup = red("overcharged-shields", &[])
        .red("defense.fore = 1")
        .script("use overcharged-shields")
        .reply("attack")
        .rounds(4);
    setup.fight("SA - - - -").pools("ggpp yygppkkk yygppkkk yygppkkk yygppk");
    setup.rounds(1).fight("STT -").pools("ggpp yygpp");
}

#[test]
fn some_work_on_certain_weapons_only() {
    let focused = red("laser-focusing-array", &[]).spend("crit");
    focused.gun("name = 'Laser cannon'").fight("SAA 1").ends("blue.crits_taken 1");
    focused.fight("SAA").ends("blue.crits_taken 0");
    let predictive = duel().red("attachments = [{ base = 'predictive-targeting-array', weapons = ['gun'] }]");
    predictive.gun("auto_fire = true").script("autofire").fight("-").pools("yygpp");
}

#[test]
fn a_ram_softens_the_collisions_that_its_ship_causes() {
    let story = red("ram", &[]).threat("collision").fight("? 20 20");
    story.ends("red.crew_strain 1; red.system_strain 0; blue.crew_strain 0; blue.system_strain 1");
}

#[test]
fn a_droid_brain_takes_a_seat() {
    red("gunnery-droid-brain", &["rank"]).gun("turret = true").fight("-").pools("gggbbpp");
    red("astrogation-droid-brain", &[]).set("sides.attackers.goal = 'escape'").script("").fight("-").pools("ggpp");
}

#[test]
fn computers_change_slicing_spoofing_and_the_jump() {
    let slicer = red("slicing-computer", &[]).script("slice");
    slicer.fight("SA").ends("blue.system_strain 1");
    slicer.blue(&fitted("encrypted-computer", &["setback"])).fight("-").pools("ggrppk");
    red("jamming-array", &[]).script("spoof_missiles").fight("-").pools("ggbbpp");
    let shielded =
        red("enhanced-hyperspace-shields", &[]).set("talents.jinx = { on = 'checks', upgrade_difficulty = 2 }");
    shielded.red("pilot.talents.jinx = 1").script("jump").fight("-").pools("ggrp");
    let tracker = red("anq-tracking-computer", &[]).script("use anq-tracking-computer; attack").rounds(2);
    tracker.fight("S -").pools("ggpp yyypp");
}

#[test]
fn a_holo_tank_changes_initiative() {
    let setup = red("holo-tank", &["upgrade"]).red("pilot.warfare = 1");
    setup.fight("-").sees([RED.rolls_initiative(Skill::KnowledgeWarfare, "yy")]);
}

#[test]
fn boosts_raise_the_speed_for_a_while() {
    let story = red("repulsorlift-boost", &["round"]).script("use repulsorlift-boost").rounds(4).fight("");
    story.sees([RED.has(TopSpeed(5)), round(3), RED.has(TopSpeed(4)), round(4)]).ends("red.system_strain 2");
    let story = red("repulsorlift-enhancement", &[]).script("use repulsorlift-enhancement; aim").fight("");
    story.sees([RED.has(TopSpeed(5))]).skips("aim", Skip::NoManeuverLeft);
}

#[test]
fn smoke_hinders_only_a_pursuer() {
    let setup = red("fogger-smoke-generator", &[]).script("use fogger-smoke-generator; attack").reply("attack");
    setup.fight("- -").pools("yygpp yygpp");
    setup.blue("approach = 'aft'").fight("- -").pools("yygpp yygppkkk");
}
