//! The stock house rules, which `[rules]` turns on.

use super::cues::*;
use super::harness::{GROUP, SHIELDS, duel};
use crate::dice::Check;

#[test]
fn snap_roll_takes_handling_and_piloting_off_each_hit() {
    let off = duel().blue("handling = 1").react("snap_roll if damage == 5 and target.armor == 2");
    let on = off.rules("snap_roll = true");
    on.fight("S")
        .sees([BLUE.applies("snap_roll")])
        .ends("blue.hull_trauma 2; blue.system_strain 3; blue.crew_strain 3");
    on.gun("linked = 1").spend("extra_hit").fight("SAA").ends("blue.hull_trauma 4; blue.system_strain 6");
    for (ship, reason) in [
        ("speed = 1", Skip::NoEffect),
        ("handling = -2", Skip::NoEffect),
        ("pilot.strain_threshold = 2", Skip::CrewStrain),
    ] {
        on.blue(ship).fight("S").skips("snap_roll", reason).ends("blue.hull_trauma 5");
    }
    let tuned = off.rules("snap_roll = { system_strain = 1, crew_strain = 2, min_speed = 1, max_silhouette = 5 }");
    tuned.blue("speed = 1, silhouette = 5").fight("S").ends("blue.system_strain 1; blue.crew_strain 2");
}

#[test]
fn snap_roll_is_not_open_to_every_ship() {
    let off = duel().blue("handling = 1").react("snap_roll");
    let on = off.rules("snap_roll = true");
    for (setup, reason) in
        [(on.blue("silhouette = 5"), Skip::Lacking), (on.blue(GROUP), Skip::NotForMinions), (off, Skip::Lacking)]
    {
        setup.fight("S").ends("blue.hull_trauma 5").skips("snap_roll", reason);
    }
}

#[test]
fn shields_can_work_as_armor_that_breach_does_not_pass() {
    let setup = duel().blue(SHIELDS).gun("breach = 5");
    setup.rules("shields = 'armor'").fight("S").pools("yygpp").ends("blue.hull_trauma 5");
    setup.rules("shields = 'both'").fight("S").pools("yygppkk").ends("blue.hull_trauma 5");
    setup.rules("shields.per_point = 3").fight("S").ends("blue.hull_trauma 1");
}

#[test]
fn difficulty_can_follow_relative_speed() {
    for (rule, speed, pool) in [
        ("'speed'", 5, "yygppp"),
        ("'speed'", 0, "yygp"),
        ("'speed'", 9, "yygppppp"),
        ("{ min = 0 }", 0, "yyg"),
        ("{ max = 3 }", 9, "yygppp"),
    ] {
        duel().rules(&format!("difficulty = {rule}")).blue(&format!("speed = {speed}")).fight("-").pools(pool);
    }
}

#[test]
fn without_spillover_a_hit_costs_a_group_one_ship_at_most() {
    let setup = duel().rules("minion_spillover = false").blue(GROUP).gun("damage = 30");
    setup.fight("S").ends("blue.hull_trauma 7; blue.destroyed 1");
    setup.gun("ion = true").fight("S").ends("blue.system_strain 5; blue.disabled 1");
    setup.gun("linked = 1").spend("extra_hit").fight("SAA").ends("blue.destroyed 2");
    setup.gun("blast = 20").spend("stray_blast").fight("AAA").ends("blue.destroyed 3");
}

#[test]
fn minions_can_roll_their_critical_hits() {
    let setup = duel().rules("minion_crits = 'roll'").blue(GROUP).spend("crit");
    setup
        .rounds(2)
        .fight("S! 91 S! 1")
        .sees([BLUE.has(TopSpeed(3)), BLUE.suffers_crit(11)])
        .ends("blue.hull_trauma 10");
    setup.gun("vicious = 10").fight("S! 60").sees([BLUE.loses_a_ship_to_a_crit()]).ends("blue.destroyed 1");
    duel().rules("minion_crits.ship_lost_at = 50").blue(GROUP).spend("crit").fight("S! 50").ends("blue.destroyed 1");
}

#[test]
fn the_roll_that_costs_a_minion_ship_cannot_be_set_where_it_would_be_ignored() {
    let load = |roll| crate::Scenario::from_toml(&duel().rules(&format!("minion_crits.ship_lost_at = {roll}")).toml());
    assert!(load(145).is_ok() && load(146).is_err());
}

#[test]
fn advantage_can_recover_crew_strain() {
    let setup = duel().script("aim; push aim; attack").spend("recover; boost_self");
    setup.rules("recover_strain = true").fight("A").ends("red.crew_strain 1");
    setup
        .rules("recover_strain = true")
        .fight("AAAA")
        .sees([RED.has_crew_strain(0), RED.has(Pending(Check::boost(1)))]);
    setup.rules("recover_strain = { advantage = 2, crew_strain = 3 }").fight("AAA").ends("red.crew_strain 0");
    setup.fight("A").skips("recover", Skip::Lacking);
}

#[test]
fn a_braced_ship_takes_strain_in_place_of_damage_until_its_next_turn() {
    let setup = duel().rules("brace = true").reply("brace if round == 1").react("brace");
    let story = setup.rounds(3).fight("S S S");
    story
        .sees([BLUE.is_hit(5), BLUE.applies("brace"), BLUE.applies("braced"), BLUE.is_hit(2), round(3), BLUE.is_hit(5)])
        .ends("blue.system_strain 3");
    setup.blue("start.system_strain = 9").fight("- S | S").ends("blue.hull_trauma 4; blue.system_strain 10");
    setup.gun("ion = true").fight("- S | S").skips("brace", Skip::NoEffect);
}

#[test]
fn the_advantage_can_block_all_but_aft_weapons() {
    let setup = duel().script("gain_advantage").reply("attack");
    setup.fight("S -").ends("blue.attacks 1");
    let blocked = setup.rules("advantage_blocks_fire = true");
    blocked.fight("S").skips("attack", Skip::NoShot);
    blocked.blue("weapons.tail = { damage = 1, arcs = ['aft'] }").fight("S -").sees([BLUE.fires("tail", RED)]);
    blocked.wingman("rust", "red", "policy = 'mate'").fight("S -").sees([BLUE.fires("gun", RUST)]);
}
