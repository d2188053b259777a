//! Races, and chases past what stands still.

use super::cues::*;
use super::harness::{Setup, duel};

const TOWER: &str = "speed = 0, start.range = 'extreme'";

/// Blue is the quarry, at short range from red. Red rolls first.
fn race(finish: &str) -> Setup {
    let setup = duel().script("").rounds(9).set("range = 'short'");
    setup.set(&format!("race.finish = {finish}, sides.defenders = {{ goal = 'finish', quarry = true }}"))
}

#[test]
fn a_ship_covers_its_speed_each_round_and_two_steps_more_if_it_wins_the_roll() {
    let story = race("10").fight("S S S S S S");
    story.sees([BLUE.does(FliesOn(4)), BLUE.does(FliesOn(4)), BLUE.does(FliesOn(2)), BLUE.does(Finishes)]);
    story.ends("defenders.win 1; fight.rounds 3; fight.blue_first 1");
    race("10").fight("- S S S").sees([BLUE.does(FliesOn(6)), BLUE.does(FliesOn(4)), BLUE.does(Finishes)]);
}

#[test]
fn a_pursuer_overtakes_only_if_it_races_too() {
    let setup = race("12");
    setup.fight("S - S - S -").sees([RED.does(FliesOn(6)), RED.does(FliesOn(4))]).ends("defenders.win 1");
    let story = setup.set("sides.attackers.goal = 'finish'").fight("S - S - S -");
    story.ends("attackers.win 1; fight.red_first 1; fight.blue_first 0");
}

#[test]
fn of_two_that_finish_in_one_round_the_sooner_wins() {
    let setup = race("2").set("sides.attackers.goal = 'finish'");
    setup.fight("S S").ends("defenders.win 1");
    setup.red("speed = 6").fight("S -").ends("fight.draw 1");
    setup.red("speed = 6").blue("speed = 3").fight("S -").ends("attackers.win 1");
}

#[test]
fn a_slow_friend_does_not_hold_a_racer_back() {
    let story = race("8").wingman("navy", "blue", "speed = 1").fight("S S S S S S");
    story.ends("fight.rounds 2; fight.blue_first 1; fight.navy_first 0");
}

#[test]
fn a_side_that_loses_its_racer_loses_the_race() {
    let setup = race("'navy'").wingman("navy", "blue", TOWER).gun("damage = 30, range = 'short'");
    setup.script("attack").set("policies.red.target = ['blue']").fight("S S S").ends("attackers.win 1; navy.lost 0");
}

#[test]
fn each_ship_meets_the_hazard_of_a_place_once() {
    let setup = race("12").set("race.places.gap = 3, hazards.gap = { at = 'gap', then.system_strain = 1 }");
    let story = setup.fight("S S S S S S");
    story.sees([BLUE.does(Passes(0)), round(2), RED.does(Passes(0))]).ends("blue.system_strain 1; red.system_strain 1");
    let slowed = setup.set("hazards.gap = { for = 'blue', then.loses_ground = 2 }");
    slowed.fight("S S S S S S S S").ends("fight.rounds 4; blue.system_strain 1");
}

/// Blue outruns red in the first round.
fn getaway() -> Setup {
    duel().script("").red("speed = 1").rules("chase = true").set("range = 'medium', sides.defenders.quarry = true")
}

#[test]
fn what_stands_still_stays_behind() {
    let setup = getaway().set("sides.defenders.goal = 'escape'").wingman("navy", "blue", "speed = 0");
    setup.fight("S -").ends("blue.escaped 1; navy.escaped 0; defenders.win 1");
}

#[test]
fn a_quarry_with_somewhere_to_go_flies_on_to_it() {
    let setup = getaway().wingman("navy", "blue", TOWER).reply("withdraw").rounds(5);
    let setup = setup.set("sides.defenders = { protect = 'blue', wins_if = 'blue.range_to.navy == close' }");
    setup.fight("S - S - S -").ends("defenders.win 1; blue.escaped 0; navy.escaped 0");
}

#[test]
fn a_quarry_that_gets_away_has_not_lost() {
    getaway().reply("withdraw").fight("S -").ends("blue.escaped 1; attackers.win 0; fight.draw 1");
}
