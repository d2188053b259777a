//! Maneuvers, Gain the Advantage and Damage Control.

use super::cues::*;
use super::harness::{GROUP, SHIELDS, duel};

#[test]
fn speed_changes_within_its_bounds() {
    let slow = duel().red("start.speed = 1");
    slow.script("accelerate").fight("").sees([RED.has(Speed(2))]);
    slow.rounds(2).script("decelerate").fight("").sees([RED.has(Speed(0))]).skips("decelerate", Skip::TooSlow);
    slow.script("punch_it").fight("").sees([RED.has(Speed(4))]).ends("red.system_strain 3");
    slow.red("silhouette = 5").script("punch_it").fight("").skips("punch_it", Skip::Silhouette);
    duel()
        .script("accelerate; punch_it")
        .fight("")
        .skips("accelerate", Skip::AtTopSpeed)
        .skips("punch", Skip::AtTopSpeed);
}

#[test]
fn closing_in_covers_a_distance_by_speed_and_stops_at_the_target() {
    for (speed, range, position) in [(1, "long", 1), (2, "long", 2), (4, "long", 2), (5, "long", 4), (5, "short", 2)] {
        let setup = duel().set(&format!("range = '{range}'")).red(&format!("speed = {speed}"));
        setup.script("close_in").fight("").sees([RED.has(Position(position))]);
    }
    duel().set("range = 'short'").script("attack; close_in; attack").fight("-").skips("attack", Skip::NoShot);
    duel().script("close_in").fight("").skips("close_in", Skip::NoEffect);
    duel().set("range = 'short'").red("speed = 0").script("close_in").fight("").skips("close_in", Skip::TooSlow);
}

#[test]
fn withdrawing_past_extreme_range_is_an_escape() {
    let leaving = duel().set("range = 'long'").red("speed = 5").script("withdraw");
    leaving.rounds(2).fight("").sees([RED.has(Position(-4)), RED.has(Position(-8))]).ends("red.escaped 0");
    leaving.rounds(3).fight("").sees([RED.is(Escaped)]).ends("red.escaped 1; red.survived 1; defenders.win 1");
}

#[test]
fn flanking_changes_the_zone_struck_on_a_large_ship() {
    let setup = duel().blue("silhouette = 5, defense = { fore = 2, port = 1 }").script("flank port; attack");
    setup.fight("-").sees([RED.has(Approach(Port)), BLUE.is_attacked_from(Port)]).pools("yygpk");
    setup.red("approach = 'port'").fight("-").skips("flank", Skip::NoEffect);
    setup.set("range = 'short'").fight("").skips("flank", Skip::TargetTooFar);
}

#[test]
fn evasive_and_stay_on_target_cut_both_ways_through_the_next_turn() {
    let setup = duel().rounds(3).reply("attack");
    let dice = "- - - - - -";
    setup.script("evasive if round == 1; attack").fight(dice).pools("yygrp yygrp yygrp yygpp yygpp yygpp");
    setup.script("stay_on_target if round == 1; attack").fight(dice).pools("yyypp yyypp yyypp yygpp yygpp yygpp");
    setup.script("evasive if round < 3; attack").fight(dice).pools("yygrp yygrp yygrp yygrp yygrp yygpp");
    duel().script("evasive; push stay_on_target; attack").reply("evasive; attack").fight("- -").pools("yyyrp yyyrr");
}

#[test]
fn they_need_speed_and_a_small_ship_but_outlast_the_speed() {
    for maneuver in ["evasive", "stay_on_target"] {
        duel().red("speed = 2").script(maneuver).fight("").skips(maneuver, Skip::TooSlow);
        duel().red("silhouette = 5").script(maneuver).fight("").skips(maneuver, Skip::Silhouette);
    }
    duel().red("speed = 3").script("evasive; push decelerate; attack").fight("-").pools("yygrp");
}

#[test]
fn angling_moves_one_point() {
    let large = "silhouette = 5, defense = { fore = 1, port = 3, starboard = 0, aft = 3 }";
    for (ship, line, after) in [
        (SHIELDS, "angle_shields aft", &[1, 2][..]),
        (SHIELDS, "angle_shields", &[3, 0]),
        ("defense.aft = 2", "angle_shields even", &[1, 1]),
        (large, "angle_shields even", &[1, 2, 1, 3]),
        (large, "angle_shields", &[2, 2, 0, 3]),
    ] {
        duel().red(ship).script(line).fight("").sees([RED.has_defense(after)]);
    }
    let angling = duel().red("defense.fore = 2").script("angle_shields");
    angling.rules("zone_choice = 'attacker'").fight("").sees([RED.has_defense(&[1, 1])]);
    angling.rules("zone_choice = 'approach'").blue("approach = 'port'").fight("").sees([RED.has_defense(&[1, 1])]);
    angling.rounds(2).reply("gain_advantage if round == 1").fight("S").sees([round(2), RED.has_defense(&[1, 1])]);
}

#[test]
fn angling_needs_a_point_to_move_and_room_for_it() {
    for (ship, line, reason) in [
        ("defense.fore = 2", "angle_shields fore", Skip::NoShields),
        ("defense = { fore = 4, aft = 1 }", "angle_shields fore", Skip::NoShields),
        (SHIELDS, "angle_shields even", Skip::NoShields),
        (SHIELDS, "angle_shields port", Skip::NoSuchZone),
        ("defense.fore = 2, fixed_defense = true", "angle_shields aft", Skip::NoShields),
    ] {
        duel().red(ship).script(line).fight("").skips(line, reason);
    }
}

#[test]
fn aim_waits_for_the_next_attack_unless_something_else_is_done() {
    let setup = duel().rounds(2);
    setup.script("aim if round == 1; attack if round == 2").fight("-").pools("yygbpp");
    setup.rounds(3).script("aim; attack if round == 3").fight("-").pools("yygbbpp");
    setup.script("aim if round == 1; decelerate if round == 2; attack if round == 2").fight("-").pools("yygpp");
}

#[test]
fn gaining_the_advantage_goes_by_speed_and_handling() {
    let setup = duel().script("gain_advantage");
    for (speed, pool) in [(3, "yygp"), (4, "yygpp"), (5, "yygppp"), (6, "yygpppp"), (7, "yygpppp")] {
        setup.blue(&format!("speed = {speed}")).fight("-").pools(pool);
    }
    setup.red("speed = 3").fight("").skips("gain", Skip::TooSlow);
    setup.red("silhouette = 5").fight("").skips("gain", Skip::Silhouette);
    setup.set("range = 'short'").fight("").skips("gain", Skip::TargetTooFar);
}

#[test]
fn handling_counts_on_piloting_alone() {
    let both = duel().rounds(2).script("gain_advantage if round == 1; attack");
    both.red("class = 'tie-ln'").fight("- -").pools("yygbbbp yygpp");
    both.red("class = 'yt-1300', speed = 4").fight("- -").pools("yygppk yygpp");
}

#[test]
fn the_advantage_ignores_evasion_and_picks_the_zone_until_the_next_rounds_end() {
    let setup = duel().rounds(3).blue(SHIELDS).reply("evasive").script("evasive; gain_advantage if round == 1; attack");
    setup.fight("S - -").sees([RED.gains_advantage(BLUE, 2)]).pools("yygpp yygppk yygrrkk");
    let gunner = setup.rounds(1).mate("red", "attack").red("crew.mate.weapons = ['gun']");
    gunner.fight("S -").pools("yygpp yygrpkk");
    gunner.rules("advantage_shared = true").fight("S -").pools("yygpp yygppk");
}

#[test]
fn turning_the_tables_grows_harder() {
    let story = duel().rounds(2).script("gain_advantage").reply("gain_advantage").fight("S S S -");
    story.pools("yygpp yygppp yygpppp yygppppp").sees([RED.does(LosesAdvantage)]);
}

#[test]
fn damage_control_removes_strain() {
    let setup = duel().script("damage_control strain");
    setup.red("start.system_strain = 4").fight("SSS").pools("ggp").ends("red.system_strain 3");
    setup.red("start.system_strain = 5").fight("-").pools("ggpp").ends("red.system_strain 5");
    setup
        .red("start.system_strain = 4")
        .rules("damage_control = 'per_success'")
        .fight("SSS")
        .ends("red.system_strain 1");
    setup.fight("").skips("damage_control", Skip::NothingToMend);
    setup.red(GROUP).red("start.system_strain = 1").fight("").skips("damage_control", Skip::NotForMinions);
}

#[test]
fn damage_control_mends_the_hull_once_and_not_from_a_fighters_cockpit() {
    let setup = duel().rounds(2).red("start.hull_trauma = 10").script("damage_control hull");
    setup.fight("").skips("damage_control", Skip::NotForThePilot);
    setup.red("silhouette = 4").fight("SSS").pools("ggpp").skips("hull", Skip::UsedUp).ends("red.hull_trauma 7");
    setup
        .script("")
        .mate("red", "damage_control hull")
        .fight("F")
        .skips("hull", Skip::UsedUp)
        .ends("red.hull_trauma 10");
}
