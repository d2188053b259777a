//! Destiny points, and the talents that spend them.

use super::cues::*;
use super::harness::{Setup, duel};

fn with_points(attackers: u8, defenders: u8) -> Setup {
    duel().set(&format!("sides.attackers.destiny = {attackers}, sides.defenders.destiny = {defenders}"))
}

#[test]
fn a_point_upgrades_one_check_and_passes_to_the_enemy() {
    let setup = with_points(1, 0).rounds(2).script("destiny; attack");
    let story = setup.fight("- -");
    story
        .pools("yyypp yygpp")
        .sees([RED.side_has_destiny(0), BLUE.side_has_destiny(1)])
        .skips("destiny", Skip::NoDestiny);
    setup.reply("destiny; jump").fight("- - - -").pools("yyypp ygpp yyypp ygpp");
    duel().script("destiny; attack").fight("-").skips("destiny", Skip::Lacking);
}

#[test]
fn the_point_is_kept_if_no_check_follows() {
    with_points(1, 0)
        .rounds(2)
        .script("destiny if round == 1; attack if round == 2")
        .fight("-")
        .never(any!(Event::Destiny(..)));
}

#[test]
fn each_side_spends_one_point_on_a_check_and_not_the_one_just_spent() {
    let eager = |setup: Setup| setup.script("destiny; destiny; attack").react("destiny; destiny").fight("-");
    eager(with_points(2, 2)).pools("yyyrp");
    eager(with_points(1, 0)).pools("yyypp");
    eager(with_points(0, 1)).pools("yygrp").sees([BLUE.uses(React::Destiny)]);
}

#[test]
fn dead_to_rights_adds_agility_to_one_hit() {
    let of_rank = |rank| {
        let setup = with_points(1, 0).red(&format!("pilot.talents.dead_to_rights = {rank}"));
        setup.gun("linked = 1").spend("extra_hit; dead_to_rights")
    };
    of_rank(1).fight("SAA").sees([
        RED.uses(Spend::DeadToRights),
        RED.side_has_destiny(0),
        BLUE.is_hit(7),
        BLUE.is_hit(5),
    ]);
    of_rank(2).rounds(2).fight("S S").skips("dead_to_rights", Skip::NoDestiny).ends("blue.hull_trauma 13");
    of_rank(1).blue("armor = 9").fight("S").skips("dead_to_rights", Skip::NoEffect);
}

#[test]
fn a_hit_that_only_dead_to_rights_gets_through_can_crit() {
    let setup = with_points(1, 0).red("pilot.talents.dead_to_rights = 1").blue("armor = 7");
    setup.spend("dead_to_rights; crit").fight("S! 1").ends("blue.hull_trauma 2; blue.crits_taken 1");
}

#[test]
fn hold_together_turns_a_hit_into_strain() {
    let setup = with_points(0, 1).blue("pilot.talents.hold_together = 1").react("hold_together");
    setup.fight("S").skips("hold", Skip::NoRepairYet).ends("blue.hull_trauma 5");
    let setup = setup.blue("start.system_strain = 1").reply("damage_control strain if round == 1");
    let setup = setup.script("attack if round > 1");
    setup.rounds(3).fight("S S S").sees([BLUE.is_hit_for_strain(5), BLUE.is_hit(5)]).skips("hold", Skip::NoDestiny);
    let strained = setup.rounds(2).blue("start.system_strain = 7");
    strained.fight("S S").skips("hold", Skip::SystemStrain).ends("blue.hull_trauma 5");
    let flickering = setup.rounds(3).spend("crit").react("hold_together if round == 3");
    flickering.fight("S S! 73 S").skips("hold", Skip::PowerFluctuations);
}
