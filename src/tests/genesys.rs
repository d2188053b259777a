//! The vehicle rules of Genesys. The ships are native ones, so no range is converted.

use super::cues::*;
use super::harness::{GROUP, SHIELDS, Setup, duel};
use crate::dice::{Distribution, Pool};
use crate::report::story::Detail;
use crate::rules::{Collision, Range};
use crate::scenario::{Scenario, Setting};

fn genesys() -> Setup {
    let class = "classes.plain = { edition = 'genesys', weapons.gun.range = 'strategic' }";
    duel().rules("edition = 'genesys'").set(class).set("range = 'short'")
}

fn at(range: &str) -> Setup {
    genesys().set(&format!("range = '{range}'"))
}

fn chance(pool: &str, wanted: impl Fn(i16) -> bool) -> f64 {
    Distribution::of(pool.parse::<Pool>().unwrap()).unwrap().chance(|roll| wanted(roll.successes))
}

#[test]
fn the_chances_to_hit_are_the_published_ones() {
    for (range, speed, pool, percent) in [
        ("short", 4, "yygbp", 87.0),
        ("medium", 4, "yygbpp", 76.0),
        ("long", 4, "yygbppp", 65.0),
        ("short", 5, "yygbr", 82.0),
        ("medium", 5, "yygbrp", 71.0),
        ("long", 5, "yygbrpp", 59.0),
    ] {
        at(range).blue(&format!("speed = {speed}")).script("aim; attack").fight("-").pools(pool);
        assert_eq!((100.0 * chance(pool, |successes| successes > 0)).round(), percent, "{pool}");
    }
    let duel = at("medium").script("gain_advantage; aim if has_advantage and round > 1; attack").rounds(2);
    duel.reply("aim if round > 1; attack if round > 1").fight("S - -").pools("yygrp yyygbpp yygbrr");
    assert_eq!(["yyygbpp", "yygbrr"].map(|pool| (100.0 * chance(pool, |it| it > 0)).round()), [87.0, 65.0]);
}

#[test]
fn difficulty_goes_by_range_and_by_one_for_size() {
    at("extreme").fight("-").pools("yygpppp");
    at("strategic").fight("-").pools("yygppppp");
    at("medium").red("silhouette = 8").fight("-").pools("yygppp");
    at("medium").blue("silhouette = 8").fight("-").pools("yygp");
    at("medium").blue("silhouette = 2").fight("-").pools("yygpp");
}

#[test]
fn gunnery_does_not_work_at_engaged_range() {
    at("engaged").fight("").skips("attack", Skip::NoShot);
    at("engaged").gun("skill = 'ranged_heavy'").fight("-").pools("gggppp");
    at("engaged").script("close_in; attack").fight("-").pools("yygp");
}

#[test]
fn the_ranges_of_star_wars_ships_are_converted_by_a_table() {
    let setup = duel().rules("edition = 'genesys'");
    setup.fight("-").sees([BLUE.is_targeted_at(Range::Medium)]).pools("yygpp");
    setup.set("range = 'short'").fight("").skips("attack", Skip::NoShot);
    let nearer = setup.rules("ranges.close = 'short'");
    nearer.fight("-").pools("yygp");
    let again = Scenario::from_toml(&Scenario::from_toml(&nearer.toml()).unwrap().resolved().to_string()).unwrap();
    assert_eq!([again.encounter().range, again.encounter().ships[0].class.weapons[0].range], [Range::Short; 2]);
}

#[test]
fn the_forced_move_is_free_and_goes_by_speed() {
    for (speed, pool) in [(1, "yygbpppp"), (2, "yygbppp"), (3, "yygbpp"), (4, "yygbpp"), (5, "yygbp")] {
        let setup = at("strategic").red(&format!("speed = {speed}")).script("close_in; close_in; aim; attack");
        setup.fight("-").pools(pool).skips("close_in", Skip::UsedUp).ends("red.crew_strain 0");
    }
    at("medium").script("close_in; attack").fight("-").pools("yygp");
    at("long").red("speed = 0").script("close_in").fight("").skips("close_in", Skip::TooSlow);
}

#[test]
fn reposition_is_a_maneuver_for_one_band() {
    let setup = at("strategic").red("speed = 1").script("close_in; push close_in; push close_in; attack");
    setup.fight("-").pools("yygpp").ends("red.crew_strain 2; red.system_strain 2");
}

#[test]
fn a_ship_escapes_if_nobody_has_followed_it_by_its_next_turn() {
    let setup = at("long").set("sides.defenders.goal = 'escape'").reply("withdraw").rounds(3).rules("chase = true");
    setup.script("").fight("").ends("blue.escaped 1; fight.rounds 2");
    setup.script("close_in").fight("").ends("fight.timeout 1");
}

#[test]
fn only_a_ship_that_changes_range_in_terrain_must_drive_dangerously() {
    let setup = at("long").set("terrain = 'dense'").red("speed = 2");
    setup.fight("-").pools("yygppp");
    let moving = setup.script("close_in; attack").rounds(2);
    moving.fight("S -").pools("yygpppkk yygp");
    moving.fight("- ? 1").pools("yygpppkk yygpppkk").sees([RED.does(Collides(Collision::Major))]);
}

#[test]
fn a_move_through_a_stretch_of_terrain_takes_the_check() {
    let belt = "stretches.belt = { terrain = 'dense', near = 'blue', from = 'medium', to = 'medium' }";
    let setup = at("long").set(belt).red("speed = 2");
    setup.script("close_in; attack").fight("S").pools("yygpppkk");
    setup.script("push close_in").fight("").skips("push close_in", Skip::CannotManeuver);
    setup.set("range = 'extreme'").red("speed = 1").script("close_in; attack").fight("-").pools("yygppp");
}

#[test]
fn difficulty_by_range_alone_makes_close_range_the_easiest() {
    duel().rules("genesys_difficulty = true").fight("-").pools("yygp");
}

#[test]
fn native_vehicles_start_at_medium_range() {
    let setup =
        duel().rules("edition = 'genesys'").set("classes.plain = { edition = 'genesys', weapons.gun.range = 'long' }");
    let scenario = Scenario::from_toml(&setup.toml()).unwrap();
    let again = Scenario::from_toml(&scenario.resolved().to_string()).unwrap();
    assert_eq!([scenario.encounter().range, again.encounter().range], [Range::Medium; 2]);
}

#[test]
fn ranges_that_cannot_mean_what_they_say_are_pointed_out() {
    let load = |setup: Setup| Scenario::from_toml(&setup.toml());
    let warnings = |setup: Setup| load(setup).unwrap().warnings_in_brief().concat();
    let converted = duel().rules("edition = 'genesys'");
    assert!(warnings(genesys().gun("range = 'engaged'")).contains("Gunnery does not work at engaged range"));
    assert!(warnings(converted.set("range = 'extreme'").red("start.range = 'long'")).contains("both become strategic"));
    assert!(load(converted.set("range = 'engaged'")).unwrap_err().to_string().contains("only a native vehicle"));
}

#[test]
fn speed_upgrades_piloting_and_adds_to_a_collision() {
    let setup = at("long").set("terrain = 'light'").script("close_in");
    setup.red("speed = 3").fight("? 20").pools("yygrppk").sees([RED.suffers_crit(40)]);
    setup.red("speed = 5").fight("? 20").pools("yygrrpk").sees([RED.suffers_crit(60)]);
    setup.red("speed = 2").red(SHIELDS).fight("? 10").sees([RED.does(AvoidsCollision)]);
}

#[test]
fn speed_can_change_by_more_than_one_for_strain() {
    let setup = genesys().red("speed = 5, start.speed = 1").script("use hard_acceleration");
    setup.fight("").sees([RED.has(Speed(5))]).ends("red.system_strain 3");
    genesys().script("use hard_braking").fight("").sees([RED.has(Speed(0))]).ends("red.system_strain 3");
}

#[test]
fn evading_lasts_until_the_pilots_next_turn_starts() {
    let setup = genesys().script("evasive if round == 1; attack").reply("attack").rounds(2);
    setup.fight("- - - -").pools("yygr yygr yygp yygp");
}

#[test]
fn the_advantage_lasts_until_it_is_countered_at_one_more_difficulty() {
    let setup = at("long").script("gain_advantage if round == 1; attack").reply("gain_advantage if round >= 3");
    setup.rounds(4).fight("S - - S -").pools("yygrp yyygppp yyygppp yygrpp yygrrp");
}

#[test]
fn bracing_for_impact_takes_strain_for_damage_and_for_a_critical_hit() {
    let setup = genesys().reply("use brace_for_impact if round == 1").react("use talents").spend("crit").rounds(2);
    setup.fight("- S").ends("blue.hull_trauma 2; blue.system_strain 3");
    setup.fight("- S! 15").ends("blue.crits_taken 0; blue.system_strain 5");
    setup.fight("- S! 40").ends("blue.crits_taken 1; blue.system_strain 3");
    setup.rounds(3).fight("- - S").ends("blue.hull_trauma 5");
    let alone = duel().rules("brace_for_impact = true").reply("use talents").react("use talents");
    alone.rounds(2).fight("- S").pools("yygpp yygpp").ends("blue.hull_trauma 2");
}

#[test]
fn a_dropped_verb_is_skipped_if_optional_and_is_otherwise_refused() {
    for verb in ["punch_it", "stay_on_target", "angle_shields", "overwhelming_barrage"] {
        genesys().script(&format!("optional {verb}; aim; attack")).fight("-").pools("yygbp");
        let error = Scenario::from_toml(&genesys().script(verb).toml()).unwrap_err().to_string();
        assert!(error.contains(&format!("there is no `{verb}` under the maneuvers and actions of Genesys")), "{error}");
    }
}

#[test]
fn the_crew_actions_differ() {
    let crewed = |lines: &str| genesys().script("attack").mate("red", lines).rounds(2);
    crewed("slice if round == 1").blue(SHIELDS).fight("- S -").pools("yygpkk ggppp yygp");
    crewed("spoof_missiles").rounds(1).red("crew.mate.character.agility = 1").fight("- -").pools("yygp ggpp");
    crewed("plot_course").rounds(1).set("terrain = 'light'").fight("- -").pools("yygp yygrp");
    genesys().red("start.system_strain = 4").script("damage_control strain").fight("SSS").ends("red.system_strain 1");
}

/// Red buys a Critical Hit in the first round, and attacks again in the second.
fn struck(roll: i32) -> impl Fn(&Setup, &str) -> super::harness::Story {
    move |setup, more| setup.spend("crit").rounds(2).fight(&format!("S! {roll} {more}"))
}

#[test]
fn its_critical_hits_put_components_out_of_action() {
    let setup = genesys();
    struck(18)(&setup, "-").ends("blue.system_strain 3; blue.crew_strain 3");
    struck(19)(&setup, "S").ends("blue.hull_trauma 10; blue.system_strain 0");
    struck(37)(&setup, "S").sees([BLUE.has(Armor(0))]).ends("blue.hull_trauma 12");
    struck(55)(&setup.reply("gain_advantage if round == 1"), "- -").pools("yygp yygrpkkk yygp");
    struck(64)(&setup.reply("accelerate"), "-").sees([BLUE.has(Speed(3)), BLUE.has(Speed(2))]);
    struck(73)(&setup.blue(SHIELDS), "-").pools("yygpkk yygp");
    struck(82)(&setup.reply("attack"), "-").ends("blue.attacks 0");
    let vicious = setup.gun("vicious = 6");
    struck(49)(&vicious.reply("decelerate"), "-").skips("decelerate", Skip::CannotManeuver);
    struck(67)(&vicious.blue(SHIELDS).reply("attack"), "S").ends("blue.hull_trauma 12; blue.attacks 0");
    struck(79)(&vicious, "-").ends("blue.system_strain 0");
    struck(85)(&vicious, "-").ends("blue.destroyed 1; fight.rounds 2");
    struck(94)(&vicious, "").ends("blue.destroyed 1; fight.rounds 1");
    struck(37)(&setup.reply("damage_control crit if round == 1"), "S S")
        .pools("yygp ggp yygp")
        .ends("blue.hull_trauma 10");
}

#[test]
fn a_table_of_critical_hits_can_be_taken_alone_or_written() {
    struck(37)(&duel().rules("genesys_critical_hits = true"), "S").pools("yygpp yygpp").ends("blue.hull_trauma 12");
    let own = genesys().set("house_rules.ours.critical_hits = { jostled = 1, vaporized = 50 }");
    assert!(struck(49)(&own, "-").prose(Detail::All).contains("Jostled"));
    struck(50)(&own, "").ends("blue.destroyed 1");
}

#[test]
fn past_its_hull_threshold_only_a_ship_of_minions_is_destroyed() {
    let setup = genesys().gun("damage = 30");
    setup.fight("S 19").ends("blue.wrecked 1");
    setup.blue("pilot.base = 'tie-pilot', silhouette = 4").fight("S").ends("blue.destroyed 1");
    setup.blue(GROUP).fight("S").ends("blue.destroyed 3");
}

#[test]
fn an_emergency_repair_leaves_all_but_the_drives_out() {
    let setup = genesys().gun("damage = 30").script("attack if round == 1").wingman("navy", "blue", "policy = 'mate'");
    let story = setup
        .set("policies.red.target = ['blue']")
        .blue("silhouette = 4")
        .reply("restart; attack")
        .rounds(2)
        .fight("S 19 S");
    story.sees([BLUE.is(Wrecked), BLUE.has(Armor(0)), BLUE.is(Fighting)]).ends("blue.hull_trauma 19; blue.attacks 0");
}

#[test]
fn past_its_strain_threshold_a_ships_components_are_out_until_it_is_mended() {
    let setup =
        genesys().gun("damage = 12, ion = true").script("attack if round == 1").set("policies.red.target = ['blue']");
    let story = setup.wingman("navy", "blue", "policy = 'mate'").reply("damage_control strain").fight("S S");
    story.sees([BLUE.has(Armor(0)), BLUE.has(Armor(2))]).ends("blue.survived 1");
}

#[test]
fn a_guided_shot_tries_again_at_difficulty_two_and_its_symbols_are_spent() {
    let setup = at("extreme").gun("guided = 3, linked = 1").spend("guided; extra_hit").script("attack if round == 1");
    setup.rounds(2).fight("AAA AAA SAA").pools("yygpppp gggpp gggpp").ends("blue.hull_trauma 10");
}

#[test]
fn ships_of_two_scales_do_not_fight() {
    let error = |setup: Setup| Scenario::from_toml(&setup.toml()).unwrap_err().to_string();
    assert!(
        error(genesys().blue("edition = 'star_wars'")).contains("`red` is a Genesys vehicle and `blue` is a Star Wars")
    );
    assert!(error(genesys().rules("edition = 'star_wars'")).contains("this fight has the range bands of Star Wars"));
    assert!(error(duel().gun("range = 'strategic'")).contains("only Genesys has strategic range"));
}

/// Red fires first, from medium range, at a ship of speed 5. Blue closes to short range, and from then on both fire there.
#[test]
fn a_duel_agrees_with_its_markov_chain() {
    const HULL: usize = 9;
    // By the hull trauma of one attack, up to what ends the fight. A hit does 4 and its successes.
    let damages = |pool: &str| -> Vec<f64> {
        let dealt = |successes: i16| if successes > 0 { (4 + successes as usize).min(HULL + 1) } else { 0 };
        (0..=HULL + 1).map(|damage| chance(pool, |successes| dealt(successes) == damage)).collect()
    };
    let (opening, reds, blues) = (damages("yygrp"), damages("yygr"), damages("yygp"));
    // The chance of each pair of hull traumas, red's first.
    let (mut states, mut red_wins) = ([[0.0; HULL + 1]; HULL + 1], 0.0);
    states[0][0] = 1.0;
    for round in 0..30 {
        let mut next = [[0.0; HULL + 1]; HULL + 1];
        for (red, blue) in (0..=HULL).flat_map(|red| (0..=HULL).map(move |blue| (red, blue))) {
            for (dealt, chance) in (if round == 0 { &opening } else { &reds }).iter().enumerate() {
                let chance = states[red][blue] * chance;
                if blue + dealt > HULL {
                    red_wins += chance;
                    continue;
                }
                for (taken, reply) in blues.iter().enumerate().take(HULL + 1 - red) {
                    next[red + taken][blue + dealt] += chance * reply;
                }
            }
        }
        states = next;
    }
    let setup = at("medium").rounds(30).set(&format!("classes.plain.hull_trauma_threshold = {HULL}"));
    let setup = setup.set("sides.attackers.initiative = 'first'").blue("speed = 5").reply("close_in; attack");
    let results = Scenario::from_toml(&setup.toml()).unwrap().with(&[Setting::new("trials", 40_000)]).unwrap().run();
    let won = results.get("attackers", "win").unwrap();
    assert!((won.value() - red_wins).abs() < 4.0 * won.std_error(), "{} against {red_wins}", won.value());
}

#[test]
fn advantage_recovers_crew_strain() {
    let setup = genesys().red("start.crew_strain = 10").spend("use talents");
    setup.fight("AAAA").ends("red.crew_strain 8");
}
