//! Each row of the Critical Hit table, repairs, and collisions.

use super::cues::*;
use super::harness::{GROUP, SHIELDS, Setup, Story, duel};
use crate::rules::{Collision, CriticalTable, Skill};

/// Red attacks in the first round only, and buys a Critical Hit.
fn struck() -> Setup {
    duel().script("attack if round == 1").spend("crit")
}

impl Setup {
    /// A Critical Hit of `roll`, with Vicious making up what a d100 cannot, and then the dice `after` it.
    #[track_caller]
    fn critical(&self, roll: i32, after: &str) -> Story {
        let vicious = (roll - 91).max(0) / 10;
        self.gun(&format!("vicious = {vicious}")).fight(&format!("S! {} {after}", roll - 10 * vicious))
    }
}

#[test]
fn the_table_has_its_rows_and_severities() {
    let rows = [
        (9, "Mechanical Stress", 1),
        (18, "Jostled", 1),
        (27, "Losing Power to Shields", 1),
        (36, "Knocked Off Course", 1),
        (45, "Tailspin", 1),
        (54, "Component Hit", 1),
        (63, "Shields Failing", 2),
        (72, "Navicomputer Failure", 2),
        (81, "Power Fluctuations", 2),
        (90, "Shields Down", 3),
        (99, "Engine Damaged", 3),
        (108, "Shield Overload", 0),
        (117, "Engines Down", 3),
        (126, "Major System Failure", 3),
        (133, "Major Hull Breach", 4),
        (138, "Destabilized", 4),
        (144, "Fire!", 4),
        (153, "Breaking Up", 4),
        (300, "Vaporized", 0),
    ];
    for roll in 1..=300 {
        let (_, name, severity) = rows.into_iter().find(|&(last, ..)| roll <= last).unwrap();
        let hit = CriticalTable::default().at(roll);
        assert_eq!((hit.to_string().as_str(), hit.repair_difficulty().unwrap_or(0)), (name, severity), "{roll}");
    }
}

#[test]
fn some_rows_only_strain_the_ship() {
    for (roll, strain) in [(1, 1), (19, 1), (55, 2), (82, 4), (100, 2), (127, 0), (139, 2)] {
        let story = struck().critical(roll, "");
        story.sees([BLUE.suffers_crit(roll)]).ends(&format!("blue.system_strain {strain}; blue.crits_taken 1"));
    }
    struck().critical(100, "").sees([BLUE.has(Armor(1))]);
}

#[test]
fn shields_take_those_rows_in_place_of_the_strain() {
    let setup = struck().blue("defense = { fore = 2, aft = 3 }");
    for (roll, left, strain) in [(19, [2, 2], 0), (55, [1, 2], 0), (82, [1, 0], 0), (100, [0, 0], 2)] {
        let story = setup.critical(roll, "");
        story
            .sees([BLUE.has_defense(&left)])
            .never(any!(Event::Changed(_, Armor(_))))
            .ends(&format!("blue.system_strain {strain}"));
    }
}

#[test]
fn jostled_strains_the_crew_and_hinders_them_through_the_pilots_turn() {
    let setup = struck().rounds(2).reply("attack");
    setup.critical(10, "- -").pools("yygpp yygppk yygpp").ends("blue.crew_strain 1");
}

#[test]
fn a_ship_whose_whole_crew_is_out_is_disabled() {
    let weary = struck().rounds(2).blue("pilot.strain_threshold = 2").reply("aim; push aim");
    let weary = weary.script("attack if round == 2");
    weary.critical(10, "").sees([BLUE.loses_its_pilot(), BLUE.is(Disabled)]).ends("blue.disabled 1; attackers.win 1");
    weary.mate("blue", "").critical(10, "").turns("red; blue's pilot; blue's mate; red; blue's mate");
}

#[test]
fn knocked_off_course_costs_the_maneuvers_and_perhaps_the_action() {
    let setup = struck().blue("handling = 1").reply("push aim; attack");
    setup.critical(28, "S -").pools("yygpp yygbpppp yygpp").skips("aim", Skip::NoManeuverLeft);
    setup.rounds(2).critical(28, "- -").skips("attack", Skip::NoActionLeft).pools("yygpp yygbpppp yygbpp");
}

#[test]
fn a_tailspin_spoils_attacks_and_stops_maneuvers() {
    let story = struck().rounds(2).reply("aim; attack").critical(37, "- -");
    story.pools("yygpp yygppkk yygbpp").skips("aim", Skip::CannotManeuver);
}

#[test]
fn a_component_is_offline_through_the_next_round_or_until_repaired() {
    let setup = struck().rounds(3).reply("attack");
    setup.critical(46, "-").sees([BLUE.gains(offline("gun").through(2)), round(3), BLUE.fires("gun", RED)]);
    setup.critical(118, "").ends("blue.attacks 0");
}

#[test]
fn the_attacker_chooses_the_component() {
    let of = |component| struck().rounds(2).blue(SHIELDS).set(&format!("policies.red.component = '{component}'"));
    of("shields").critical(46, "").sees([BLUE.has_defense(&[1, 0]), round(2), BLUE.has_defense(&[2, 1])]);
    of("engines").critical(46, "").sees([BLUE.has_both(Speed(3), TopSpeed(3)), round(2), BLUE.has(TopSpeed(4))]);
    of("engines").blue("speed = 1").critical(118, "").sees([BLUE.has(TopSpeed(0))]);
    of("hyperdrive").reply("jump").critical(46, "").skips("jump", Skip::NoHyperdrive);
}

#[test]
fn the_main_weapon_is_the_last_fired_or_else_a_random_one() {
    let armed = struck().blue("weapons.other.damage = 1");
    armed.critical(46, "#1").sees([BLUE.gains(offline("other"))]);
    armed.reply("attack other").fight("- S | - S! 46").sees([BLUE.gains(offline("other"))]);
}

#[test]
fn a_failed_navicomputer_and_power_fluctuations_forbid_choices() {
    struck().reply("jump").critical(64, "").skips("jump", Skip::NoHyperdrive);
    struck().blue("start.speed = 1").reply("punch_it").critical(73, "").skips("punch_it", Skip::PowerFluctuations);
}

#[test]
fn engines_are_damaged_or_down() {
    struck().critical(91, "").sees([BLUE.has_both(Speed(3), TopSpeed(3))]);
    struck().blue("speed = 1").critical(91, "").never(any!(Event::Changed(_, TopSpeed(_))));
    let story = struck().reply("flank aft; aim; attack").critical(109, "-");
    story.sees([BLUE.has_both(Speed(0), TopSpeed(0))]).skips("flank", Skip::CannotManeuver).pools("yygpp yygbpp");
}

#[test]
fn destabilized_halves_both_thresholds() {
    struck()
        .blue("hull_trauma_threshold = 9")
        .critical(134, "")
        .sees([BLUE.has_both(HullTrauma { taken: 5, threshold: 5 }, SystemStrain { taken: 0, threshold: 5 })]);
    struck().blue("hull_trauma_threshold = 8").critical(134, "").ends("blue.destroyed 1");
    struck().blue("start.system_strain = 6").critical(134, "").ends("blue.disabled 1");
}

#[test]
fn breaking_up_destroys_the_ship_at_the_end_of_the_next_round() {
    let doomed = struck().rounds(5);
    doomed.critical(145, "").ends("fight.rounds 2; blue.destroyed 1; attackers.win 1");
    doomed.script("attack").gun("vicious = 5").fight("S! 95 S! 85").ends("fight.rounds 2; blue.crits_taken 2");
    let last_word = doomed.red("hull_trauma_threshold = 1").reply("attack");
    last_word.critical(145, "S").ends("fight.rounds 1; defenders.win 1; blue.destroyed 1");
    doomed.critical(154, "").sees([BLUE.suffers_crit(154), BLUE.is(Destroyed)]).ends("fight.rounds 1");
}

#[test]
fn on_a_wreck_only_a_fatal_roll_counts() {
    let wrecked = duel().rounds(6).spend("crit").blue("important = true, hull_trauma_threshold = 25");
    let five = "S! 1 S! 54 S! 44 S! 34 S! 24";
    wrecked.fight(&format!("{five} S 94")).sees([BLUE.suffers_crit(144)]).ends("blue.wrecked 1; blue.system_strain 1");
    wrecked.fight(&format!("{five} S 95")).ends("blue.wrecked 0; blue.destroyed 1");
}

#[test]
fn damage_control_undoes_the_most_severe_critical_hit() {
    let setup = duel().rounds(3).spend("crit").blue(SHIELDS).reply("damage_control crit if round == 2");
    let story = setup.fight("S! 55 S! 54 S S! 1");
    story
        .sees([BLUE.has_defense(&[1, 0]), BLUE.loses(effect("hyperdrive offline")), BLUE.suffers_crit(11)])
        .pools("yygppkk yygppk ggpp yygppk");
    let once = struck().blue(SHIELDS).reply("damage_control crit");
    once.critical(82, "S").sees([
        BLUE.has_defense(&[0, 0]),
        rolls(Skill::Mechanics, "ggppp"),
        BLUE.has_defense(&[2, 1]),
    ]);
    once.critical(100, "").skips("damage_control", Skip::NothingToMend);
    once.rounds(2).critical(145, "S").pools("yygppkk ggpppp").ends("blue.survived 1");
}

#[test]
fn a_collision_is_a_critical_hit_on_each_ship_softened_by_defense() {
    let setup = duel().threat("collision").red(SHIELDS);
    let minor = setup.fight("S? 20 5");
    minor
        .sees([
            RED.does(Collides(Collision::Minor)),
            RED.does(AvoidsCollision),
            BLUE.does(Collides(Collision::Minor)),
            BLUE.suffers_crit(5),
        ])
        .ends("red.crits_taken 0");
    setup.fight("S? 39 5").sees([RED.suffers_crit(19), RED.has_defense(&[1, 1])]);
    setup.fight("? 3 5").sees([RED.does(Collides(Collision::Major)), RED.suffers_crit(1)]);
    setup.blue(GROUP).fight("? 15 100").ends("blue.destroyed 1");
}

#[test]
fn a_ship_collides_alone_at_range_and_ignores_a_far_smaller_one() {
    let setup = duel().threat("collision");
    setup.set("range = 'short'").gun("range = 'short'").fight("? 1").ends("red.crits_taken 1; blue.crits_taken 0");
    setup.blue("silhouette = 6").fight("? 1").ends("red.crits_taken 1; blue.crits_taken 0");
    setup.red("silhouette = 6").fight("? 1").ends("red.crits_taken 0; blue.crits_taken 1");
    setup.blue("silhouette = 5").fight("? 1 1").ends("blue.crits_taken 1");
}
