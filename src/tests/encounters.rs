//! Goals, the jump, openings, terrain and chases.

use super::cues::*;
use super::harness::{Setup, duel};
use crate::rules::{Collision, Range, Skill};

fn blue_side(keys: &str) -> Setup {
    duel().set(&format!("sides.defenders = {{ {keys} }}"))
}

#[test]
fn an_escaping_side_wins_once_none_is_left_and_one_got_away() {
    let setup = blue_side("goal = 'escape'").rounds(2).set("range = 'extreme'").reply("withdraw");
    setup.fight("").ends("defenders.win 1; fight.rounds 1");
    let straggler = setup.wingman("navy", "blue", "speed = 0, hull_trauma_threshold = 5");
    straggler.fight("").ends("fight.timeout 1; blue.escaped 1");
    straggler.gun("range = 'extreme'").fight("#1 S S").ends("defenders.win 1; navy.destroyed 1; fight.rounds 2");
    setup.gun("range = 'extreme', damage = 30").fight("S").ends("attackers.win 1");
}

#[test]
fn a_surviving_side_wins_at_the_timeout_if_it_holds_the_field() {
    let setup = blue_side("goal = 'survive'").rounds(2);
    setup.fight("- -").ends("defenders.win 1; fight.timeout 0; fight.rounds 2");
    setup.set("sides.attackers.goal = 'survive'").fight("- -").ends("fight.timeout 1");
    setup.set("range = 'extreme'").reply("withdraw").fight("").ends("attackers.win 1");
}

#[test]
fn a_protected_ship_decides_the_fight() {
    let setup = blue_side("protect = 'blue'").wingman("navy", "blue", "speed = 0");
    setup.gun("damage = 30").fight("S").ends("attackers.win 1; navy.survived 1");
    setup.gun("damage = 30, ion = true").fight("S").ends("attackers.win 1");
    setup.gun("damage = 30").fight("#1 S").ends("fight.timeout 1");
    setup.gun("damage = 30").blue("count = 2").fight("S").ends("fight.timeout 1; blue.lost 1");
    let leaving = setup.set("range = 'extreme'").reply("withdraw");
    leaving.fight("").ends("fight.timeout 1");
    leaving.set("sides.defenders.goal = 'escape'").fight("").ends("defenders.win 1; navy.escaped 0");
}

#[test]
fn a_jump_counts_down_from_the_round_in_which_it_is_plotted() {
    let setup = blue_side("goal = 'escape'").rounds(9).script("").reply("jump");
    for (dice, round) in [("S", 4), ("- S", 5), ("SAAA", 3), ("SAAAAAAAA", 2)] {
        let story = setup.fight(dice);
        story.sees([
            rolls(Skill::Astrogation, "ggpp"),
            BLUE.gains(effect("jump countdown")),
            BLUE.does(Jumps),
            BLUE.is(Escaped),
        ]);
        story.ends(&format!("fight.rounds {round}; defenders.win 1"));
    }
    setup.rules("jump_rounds = 1").fight("S").ends("fight.rounds 1");
    setup.blue("hyperdrive = false").fight("").skips("jump", Skip::NoHyperdrive);
}

#[test]
fn the_countdown_waits_for_the_hyperdrive() {
    let setup =
        duel().rounds(9).reply("jump").script("attack if round == 2").set("policies.red.component = 'hyperdrive'");
    setup.spend("knock_out").fight("S SAAA").ends("blue.escaped 1; fight.rounds 5");
}

#[test]
fn a_side_with_surprise_has_all_its_slots_first() {
    let setup = blue_side("initiative = 'first'").rounds(2).script("").wingman("navy", "blue", "");
    setup.fight("SSS - S |").turns("navy; blue; red; navy; blue; red");
}

#[test]
fn reinforcements_arrive_at_the_scenarios_range_with_their_own_slot() {
    let setup =
        duel().rounds(2).set("range = 'medium'").script("close_in").wingman("navy", "blue", "arrives_round = 2");
    let story = setup.fight("SS S SSS |");
    story.turns("red; blue; navy; red; blue").sees([
        RED.has(Position(2)),
        round(2),
        NAVY.has(Position(6)),
        NAVY.is(Fighting),
    ]);
}

#[test]
fn a_side_is_not_beaten_while_help_is_to_come() {
    let setup = duel().rounds(3).gun("damage = 30").wingman("navy", "blue", "arrives_round = 3");
    setup.fight("S S").ends("attackers.win 1; fight.rounds 3; navy.lost_before_acting 1");
    setup.rounds(2).fight("S").ends("fight.timeout 1; navy.survived 1");
}

/// Red destroys blue in the first round, and navy is not due until the fourth.
fn lull(script: &str) -> Setup {
    let setup = duel().rounds(3).gun("damage = 30").wingman("navy", "blue", "arrives_round = 4");
    setup.script(&format!("attack if round == 1; {script}"))
}

#[test]
fn withdrawing_is_an_escape_while_every_enemy_is_yet_to_arrive() {
    let story = lull("withdraw if round == 2").set("sides.attackers.goal = 'escape'").fight("S");
    story.sees([BLUE.is(Destroyed), round(2), RED.is(Escaped)]).ends("attackers.win 1; fight.rounds 2");
}

#[test]
fn a_ship_that_is_yet_to_arrive_is_no_target() {
    let story = lull("close_in; gain_advantage if round > 1; attack gun; evasive").fight("S");
    story.never_after([BLUE.is(Destroyed)], any!(Event::Targets { .. } | Event::Fires { .. }));
    story.skips("close_in", Skip::TargetGone).skips("gain_advantage", Skip::TargetGone);
    story.skips("attack gun", Skip::NoShot).sees([round(2), RED.gains(effect("evasive"))]);
}

#[test]
fn starting_evasive_lasts_through_the_pilots_first_turn() {
    duel().rounds(2).blue("start.evasive = true").reply("attack").fight("- - - -").pools("yygrp yygrp yygpp yygpp");
}

fn terrain(kind: &str) -> Setup {
    duel().set(&format!("terrain = '{kind}', range = 'long'")).script("close_in; evasive").blue("speed = 0")
}

#[test]
fn terrain_is_a_piloting_check_by_speed_and_silhouette() {
    terrain("light")
        .red("speed = 5")
        .fight("S")
        .sees([RED.does(TerrainCheck), RED.has(Position(4))])
        .pools("yygrrpppk");
    terrain("dense").red("speed = 1, silhouette = 6").fight("S").pools("yygrppkk");
    terrain("extreme").red("speed = 1, handling = 2").fight("S").pools("yygbbrpkkk");
}

#[test]
fn failing_it_costs_speed_and_flying_and_with_a_despair_is_a_collision() {
    let setup = terrain("light");
    setup.fight("-").sees([RED.has(Speed(3)), RED.gains(effect("evasive"))]).skips("close_in", Skip::CannotManeuver);
    setup.fight("S?").sees([RED.has(Position(2))]).ends("red.crits_taken 0");
    setup.fight("? 1").sees([RED.has(Speed(3)), RED.does(Collides(Collision::Major))]).ends("red.crits_taken 1");
}

fn chase() -> Setup {
    blue_side("goal = 'escape'").rules("chase = true").set("range = 'medium'").script("close_in").reply("withdraw")
}

#[test]
fn the_better_roll_moves_the_range_a_band_and_more_if_faster() {
    // The quarry rolls first.
    for (dice, speed, range) in [
        ("S SS", 4, Range::Short),
        ("SS S", 4, Range::Long),
        ("S SAA", 4, Range::Medium),
        ("S SS", 5, Range::Close),
        ("SS S", 3, Range::Extreme),
    ] {
        let story = chase().red(&format!("speed = {speed}")).fight(dice);
        story.pools("yyg yyg").sees([BLUE.does(ChaseCheck), RED.does(ChaseCheck), BLUE.is_targeted_at(range)]);
        story.skips("close_in", Skip::Chase).skips("withdraw", Skip::Chase);
    }
    chase().blue("speed = 0").fight("-").sees([BLUE.is_targeted_at(Range::Close)]);
}

#[test]
fn the_quarry_escapes_once_every_pursuer_is_past_extreme_range() {
    let setup = chase().red("speed = 2");
    setup.fight("S -").ends("defenders.win 1; blue.escaped 1");
    setup.wingman("rust", "red", "").fight("S - S").ends("fight.timeout 1");
}

#[test]
fn a_side_that_must_survive_does_not_lose_by_winning_the_chase() {
    let story = chase().set("sides.defenders.goal = 'survive'").red("speed = 2").fight("S -");
    story.sees([BLUE.is_targeted_at(None)]).ends("defenders.win 1; blue.escaped 0");
}

#[test]
fn a_chase_through_terrain_has_one_check_a_round() {
    let story = chase().set("terrain = 'light'").fight("? 1 S");
    story.pools("yygrrppk yygrrppk").sees([
        BLUE.has(Speed(3)),
        BLUE.does(Collides(Collision::Major)),
        BLUE.is_targeted_at(Range::Close),
    ]);
}

/// Blue and a wingman flee, and red beats the lead ship's roll.
#[track_caller]
fn assert_lead(setup: &Setup, lead: Who) {
    setup.fight("- S S").sees([round(1).and(lead.does(ChaseCheck)), RED.trails(lead)]);
}

/// One sorts before `blue`, and one after.
const WINGMEN: [&str; 2] = ["azure", "navy"];

#[test]
fn the_ship_that_is_easiest_to_catch_leads_whatever_its_name() {
    for name in WINGMEN {
        for (figures, lead) in [
            ("speed = 3", Who(name)),
            ("speed = 5", BLUE),
            ("pilot.piloting = 1", Who(name)),
            ("pilot.piloting = 3", BLUE),
            ("handling = -1", Who(name)),
            ("speed = 3, pilot.piloting = 5", Who(name)),
        ] {
            assert_lead(&chase().wingman(name, "blue", figures), lead);
        }
    }
}

#[test]
fn a_side_can_name_its_lead_ship_or_else_the_protected_one_leads() {
    for name in WINGMEN {
        let setup = chase().wingman(name, "blue", "speed = 5");
        assert_lead(&setup.set(&format!("sides.defenders.lead = '{name}'")), Who(name));
        let protected = setup.set(&format!("sides.defenders.protect = '{name}'"));
        assert_lead(&protected, Who(name));
        assert_lead(&protected.set("sides.defenders.lead = 'blue'"), BLUE);
    }
}

#[test]
fn the_quarry_is_the_side_that_says_so_or_flees_or_is_slower_whatever_its_name() {
    // One sorts before `defenders`, and one after.
    for side in ["attackers", "raiders"] {
        for (speed, reds_side, blues_side, quarry, pursuer) in [
            (3, "", "", RED, BLUE),
            (5, "", "", BLUE, RED),
            (3, "goal = 'escape'", "goal = 'escape'", RED, BLUE),
            (5, "goal = 'escape'", "goal = 'escape'", BLUE, RED),
            (5, "goal = 'escape'", "", RED, BLUE),
            (3, "", "goal = 'escape'", BLUE, RED),
            (5, "quarry = true", "goal = 'escape'", RED, BLUE),
            (3, "goal = 'escape'", "quarry = true", BLUE, RED),
        ] {
            let setup = duel().rules("chase = true").script("").red(&format!("side = '{side}', speed = {speed}"));
            let setup = setup.set(&format!("sides.{side} = {{ {reds_side} }}, sides.defenders = {{ {blues_side} }}"));
            setup.fight("- S").sees([round(1).and(quarry.does(ChaseCheck)), pursuer.trails(quarry)]);
        }
    }
}
