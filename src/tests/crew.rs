//! Crew actions, and restarting a wreck.

use super::cues::*;
use super::harness::{SHIELDS, Setup, duel};
use crate::rules::{Skill, Zone};

/// Red's mate takes this action in the first round, after the pilot's turn.
fn mate(action: &str) -> Setup {
    duel().script("").mate("red", &format!("{action} if round == 1"))
}

#[test]
fn boosted_shields_last_a_round_for_each_success() {
    let setup = mate("boost_shields").red(SHIELDS).rounds(3).reply("attack");
    setup.fight("S - - -").pools("ggppp yygppkkk yygppkk yygppkk").ends("red.system_strain 1");
    setup.fight("SS - - -").pools("ggppp yygppkkk yygppkkk yygppkk");
    setup.rounds(1).fight("- -").pools("ggppp yygppkk").ends("red.system_strain 0");
    mate("boost_shields aft").red(SHIELDS).fight("S").sees([RED.has_defense(&[2, 2])]);
    mate("boost_shields").fight("").skips("boost_shields", Skip::NoShields);
}

#[test]
fn a_copilot_downgrades_the_pilots_next_piloting_check() {
    let setup = mate("copilot").rounds(3).set("terrain = 'light'").blue("speed = 0");
    setup.fight("S S S S").pools("yygrrppk yygpp yygrpppk yygrrppk");
    duel().script("copilot").fight("").skips("copilot", Skip::NotForThePilot);
}

#[test]
fn a_plotted_course_removes_terrain_setback_through_the_next_round() {
    let setup = mate("plot_course").set("terrain = 'extreme'").blue("speed = 0");
    setup
        .rounds(3)
        .fight("S SS S S")
        .sees([rolls(Skill::Astrogation, "ggpp")])
        .pools("yygrrppkkk ggpp yygrrppk yygrrppkkk");
    setup.red("crew.mate.character.perception = 4").fight("S -").sees([rolls(Skill::Perception, "yyggppp")]);
    mate("plot_course").fight("").skips("plot_course", Skip::NoEffect);
}

#[test]
fn fire_discipline_boosts_the_next_attacks_and_can_add_strain() {
    let setup = mate("fire_discipline").rounds(4).script("attack if round > 1");
    setup.fight("SS - - -").pools("ggppp yygbpp yygpp yygpp");
    setup.fight("SSS - - -").pools("ggppp yygbpp yygbpp yygpp");
    setup
        .fight("SAAA S S -")
        .sees([RED.gains(effect("hits add system strain"))])
        .ends("blue.system_strain 1; blue.hull_trauma 10");
    setup.rounds(1).red("crew.mate.character.discipline = 1").fight("-").sees([rolls(Skill::Discipline, "ygppp")]);
}

#[test]
fn manual_repairs_are_the_fights_one_hull_repair() {
    let setup = mate("manual_repairs").red("start.hull_trauma = 5, silhouette = 4");
    setup.fight("SS").sees([rolls(Skill::Athletics, "ggppp")]).ends("red.hull_trauma 4");
    setup.fight("SSS").ends("red.hull_trauma 3");
    setup.rounds(2).script("damage_control hull if round == 2").fight("-").skips("damage_control", Skip::UsedUp);
}

fn sliced(zone: Zone) -> Lasting {
    effect("defense -1").on(About::Zone(zone))
}

#[test]
fn slicing_lowers_a_zone_and_can_do_more() {
    let setup = mate("slice").blue(SHIELDS);
    setup.rounds(2).fight("S").sees([
        rolls(Skill::Computers, "ggppp"),
        BLUE.gains(sliced(Fore).through(2)),
        BLUE.has_defense(&[1, 1]),
        BLUE.has_defense(&[2, 1]),
    ]);
    setup
        .fight("SSAA!")
        .sees([BLUE.gains(sliced(Fore).through(3)), BLUE.gains(offline("gun").through(2))])
        .ends("blue.system_strain 1");
    setup.fight("AA!").never(any!(Event::Unit(_, EffectBegins(_)))).ends("blue.system_strain 0");
    setup.set("range = 'medium'").fight("").skips("slice", Skip::TargetTooFar);
}

#[test]
fn slicing_lowers_the_zone_that_the_ship_would_strike() {
    let setup = mate("slice").blue(SHIELDS);
    let aft = || [BLUE.gains(sliced(Aft)), BLUE.has_defense(&[2, 0])];
    setup.rules("zone_choice = 'attacker'").fight("S").sees(aft());
    let random = setup.rules("zone_choice = 'random'");
    random.fight("S #0").sees([BLUE.gains(sliced(Fore)), BLUE.has_defense(&[1, 1])]);
    random.fight("S #1").sees(aft());
    setup.script("gain_advantage").fight("S S").sees(aft());
    setup.script("gain_advantage").fight("- S").sees([BLUE.gains(sliced(Fore))]);
}

#[test]
fn spoofing_upgrades_guided_attacks_until_the_next_turn() {
    let setup = mate("spoof_missiles").reply("attack").list("policies.blue.spend", "guided");
    setup.blue("weapons.gun.guided = 2").rounds(2).fight("S AAA - -").pools("ggpp yygrp ggr yygpp");
    setup.blue("weapons.gun.guided = 2").fight("SSS -").pools("ggpp yygrr");
    setup.fight("S -").pools("ggpp yygpp");
}

#[test]
fn a_droids_target_lock_boosts_the_pilot_for_a_round() {
    let setup = mate("target_lock").rounds(3).script("attack if round > 1");
    setup.red("crew.mate.character.droid = true").fight("SSS - -").pools("ggpp yygbbpp yygpp");
    setup.fight("- -").skips("target_lock", Skip::Lacking);
}

#[test]
fn a_target_lock_is_as_hard_as_the_attack_when_difficulty_follows_speed() {
    for (speed, pool) in [(3, "ggp"), (4, "ggpp"), (6, "ggpppp")] {
        let setup = mate("target_lock").red("crew.mate.character.droid = true").blue(&format!("speed = {speed}"));
        setup.rules("difficulty = 'speed'").fight("-").pools(pool);
        setup.fight("-").pools("ggpp");
    }
}

#[test]
fn assisting_boosts_a_crewmates_next_check() {
    let setup = duel().rounds(3).script("attack if round > 1").mate("red", "assist if round == 1; slice if round == 1");
    setup.fight("- - -").sees([RED.gains(effect("help from").on(About::Crew("mate")))]).pools("ggppp yygbpp yygpp");
    duel().script("assist").fight("").skips("assist", Skip::NoCrewmate);
}

#[test]
fn a_restarted_wreck_limps_and_takes_a_critical_hit_with_each_hit() {
    let setup = duel().rounds(2).set("policies.red.target = ['blue']").wingman("navy", "blue", "policy = 'mate'");
    let setup = setup.blue("important = true, start.hull_trauma = 20, armor = 6, silhouette = 4");
    let setup = setup.reply("attack; restart; jump");
    let story = setup.fight("S 1 S S 1 -");
    story.sees([
        BLUE.is(Wrecked),
        rolls(Skill::Mechanics, "ggppp"),
        BLUE.has(HullTrauma { taken: 19, threshold: 20 }),
        BLUE.has_both(TopSpeed(1), ShipsLeft(1)).and(BLUE.is(Fighting)),
        round(2),
        BLUE.suffers_crit(41),
    ]);
    story.skips("attack", Skip::OutOfTheFight).skips("attack", Skip::NoShot).ends("blue.survived 1");
    setup.fight("S 1 - - -").ends("blue.wrecked 1");
    setup
        .set("terrain = 'light'")
        .red("speed = 0")
        .wingman("navy", "blue", "speed = 0, policy = 'mate'")
        .fight("S 1 S - S -")
        .sees([rolls(Skill::Piloting, "yygrpkkkk")]);
    setup.reply("jump").fight("S 1 -").turns("red; navy; red; navy");
}

#[test]
fn a_hit_that_wrecks_a_restarted_ship_is_one_critical_hit_at_plus_thirty() {
    let setup = duel().rounds(2).set("policies.red.target = ['blue']").wingman("navy", "blue", "policy = 'mate'");
    let setup = setup.blue("important = true, start.hull_trauma = 20, armor = 6").reply("restart if round == 1");
    // The pilot of a fighter cannot reach the engines.
    setup.rounds(1).fight("S 1").ends("blue.wrecked 1");
    let setup = setup.blue("silhouette = 4");
    let story = setup.fight("S 1 S SS 2");
    // The first Critical Hit adds the other 10.
    story.sees([BLUE.suffers_crit(1), BLUE.is(Fighting), round(2), BLUE.is(Wrecked), BLUE.suffers_crit(42)]);
    story.ends("blue.crits_taken 2; blue.wrecked 1");
}
