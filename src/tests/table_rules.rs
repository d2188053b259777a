//! House rules, hazards and qualities that are written as data, beginning with the shipped ones.

use super::cues::*;
use super::harness::{GROUP, SHIELDS, Setup, duel};
use crate::report::story::Detail;
use crate::rules::Collision;

fn shipped() -> Setup {
    duel().set(&format!("include = {:?}", concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/rules/house-rules.toml")))
}

fn rule(keys: &str) -> Setup {
    duel().set(&format!("house_rules.ours = {{ {keys} }}"))
}

fn hazard(keys: &str) -> Setup {
    duel().script("").set(&format!("hazards.rocks = {{ {keys} }}"))
}

#[test]
fn handling_can_be_defense() {
    let setup = shipped().blue("handling = 2");
    setup.fight("-").pools("yygpp");
    let on = setup.rules("handling_as_defense = true");
    on.fight("-").pools("yygppkk");
    on.blue("handling = -2").fight("-").pools("yygpp");
}

#[test]
fn the_defenders_piloting_can_be_the_difficulty() {
    let setup = shipped().rules("piloting_as_difficulty = true");
    setup.blue("pilot.piloting = 4").fight("-").pools("yygpppp");
    setup.blue("pilot.piloting = 0, silhouette = 1").fight("-").pools("yygp");
    setup.blue("pilot.piloting = 3").gun("auto_fire = true").script("autofire").fight("-").pools("yygpppp");
}

#[test]
fn the_difference_in_piloting_can_give_dice() {
    let setup = shipped().rules("better_pilot = true");
    setup.fight("-").pools("yygpp");
    setup.red("pilot.piloting = 4").fight("-").pools("yygbbpp");
    setup.blue("pilot.piloting = 3").fight("-").pools("yygppk");
    // A gunner's attack goes by the pilot.
    let gunner =
        setup.script("").mate("red", "attack").red("crew.mate = { weapons = ['gun'], character.piloting = 5 }");
    gunner.fight("-").pools("yygpp");
}

#[test]
fn shield_points_absorb_damage_and_recharge() {
    let setup = shipped().rules("shield_points = true").blue(SHIELDS);
    let setup = setup.set("metrics.is_at_two = 'blue.counters.shield_points == 2'");
    setup.rounds(2).fight("S -").ends("blue.hull_trauma 0; fight.is_at_two 0");
    // Of 6 points a hit takes 5, and then one comes back.
    let story = setup.rounds(2).fight("S S");
    story.ends("blue.hull_trauma 3");
    let prose = story.prose(Detail::All);
    for count in [6, 1, 2, 0] {
        assert!(prose.contains(&format!("blue has shield points at {count}")), "{prose}");
    }
    setup.rounds(2).fight("- S").ends("fight.is_at_two 1");
    let wary = setup.rounds(2).script("attack if target.counters.shield_points > 2");
    wary.fight("S").ends("red.attacks 1");
}

#[test]
fn a_quality_of_ones_own_is_bought_only_for_its_weapon() {
    let setup = shipped().spend("use talents").gun("qualities.scorching = 3");
    setup.fight("SAAAA").ends("blue.hull_trauma 5; blue.system_strain 3");
    setup.fight("SA").ends("blue.system_strain 0");
    setup.fight("AA").ends("blue.system_strain 0");
    setup.red("weapons.other = { damage = 6 }").script("attack other").fight("SAA").ends("blue.system_strain 0");
}

#[test]
fn a_quality_changes_attacks_with_its_weapon_by_its_ranks() {
    let setup = duel().set("qualities.heavy = { ranks = 3, damage = 1, setback = 1 }").gun("qualities.heavy = 2");
    setup.fight("S").pools("yygppkk").ends("blue.hull_trauma 7");
    setup.red("weapons.other = { damage = 6 }").script("attack other").fight("S").pools("yygpp");
}

#[test]
fn an_amount_and_its_per_read_what_a_condition_can() {
    let fast = |keys| rule(keys).blue("speed = 6, handling = 1");
    fast("on = 'attacks', setback = 'target.speed - speed'").fight("-").pools("yygppkk");
    fast("on = 'attacks', setback = 2, per = 'target.speed - speed', most = 1").fight("-").pools("yygppkk");
    fast("on = 'attacks', difficulty = 1, per = 'speed - target.speed'").fight("-").pools("yygp");
    fast("on = 'attacks', damage = 'advantage * 0.5'").fight("SAAA").ends("blue.hull_trauma 6");
    let talent = |keys: &str| {
        duel().set(&format!("talents.t = {{ ranks = 2, {keys} }}")).blue("handling = 2, pilot.talents.t = 2")
    };
    talent("against = 'attacks', per = 'handling', setback = 1").fight("-").pools("yygppkk");
    talent("against = 'attacks', setback = 'rank + attacker.gunnery - defender.agility'").fight("-").pools("yygppk");
}

#[test]
fn a_check_can_be_opposed() {
    for side in ["on", "against"] {
        let setup = rule(&format!("{side} = 'attacks', opposed_by = 'piloting'"));
        setup.blue("pilot = { agility = 4, piloting = 1 }").fight("-").pools("yygrppp");
    }
}

#[test]
fn a_house_rule_can_be_for_some_ships_only() {
    let both = |keys: &str| rule(&format!("on = 'attacks', boost = 1, {keys}")).reply("attack").blue("silhouette = 4");
    both("for = 'defenders'").fight("- -").pools("yygpp yygbpp");
    both("for = ['red']").fight("- -").pools("yygbpp yygpp");
    both("applies_if = 'silhouette > 3'").fight("- -").pools("yygpp yygbpp");
    both("enabled = false").fight("- -").pools("yygpp yygpp");
}

#[test]
fn a_rule_can_act_at_each_moment() {
    let at = |when: &str, then: &str| rule(&format!("for = 'blue', when = '{when}', then = {{ {then} }}")).rounds(2);
    for when in ["round_opens", "turn_starts", "round_closes"] {
        at(when, "system_strain = 'round', crew_strain = 1")
            .fight("- -")
            .ends("blue.system_strain 3; blue.crew_strain 2");
    }
    at("round_closes", "hull_trauma = -3").fight("S -").ends("blue.hull_trauma 0");
    at("is_hit", "stops = -2").fight("S -").ends("blue.hull_trauma 7");
    at("is_hit", "ion = true").fight("S -").ends("blue.hull_trauma 0; blue.system_strain 5");
    at("is_hit", "affects = 'target', damage = 'damage'").fight("S -").ends("red.hull_trauma 3; blue.damage_dealt 3");
    at("hits", "system_strain = 'damage'").reply("attack").fight("- S - -").ends("blue.system_strain 5");
}

#[test]
fn a_rule_that_sets_itself_off_does_not_loop() {
    let echo = "when = 'is_hit', then = { affects = 'target', damage = 3 }";
    rule(echo).fight("S").ends("blue.hull_trauma 6; red.hull_trauma 1");
    rule("when = 'is_hit', then.damage = 3").fight("S").ends("blue.hull_trauma 6");
    rule(echo).set(&format!("house_rules.theirs = {{ {echo} }}")).fight("S").ends("red.hull_trauma 2");
}

#[test]
fn mending_brings_no_lost_minion_back() {
    let setup = rule("when = 'round_closes', then.hull_trauma = -20").blue(GROUP).gun("damage = 10");
    setup.rounds(2).fight("S -").ends("blue.destroyed 1; blue.hull_trauma 7");
}

#[test]
fn stock_crews_use_a_rule_by_its_use_if() {
    let setup =
        rule("takes = 'reaction', uses = 1, use_if = 'damage > params.least', params.least = 5, then.stops = 9");
    let setup = setup.react("use talents").rounds(3);
    setup.fight("S SS SS").ends("blue.hull_trauma 11");
    let maneuver =
        rule("takes = 'maneuver', use_if = 'counter < 2', counter.most = 5, then = { counter = 1, boost = 1 }");
    maneuver.script("use talents; attack").rounds(3).fight("- - -").pools("yygbpp yygbpp yygpp");
}

#[test]
fn a_talent_that_is_called_brace_is_not_the_house_rule() {
    let setup =
        duel().set("talents.brace = { takes = 'maneuver', on = 'attacks', boost = 1 }").red("pilot.talents.brace = 1");
    setup.script("brace; attack").fight("-").pools("yygpp");
    setup.script("use brace; attack").fight("-").pools("yygbpp");
}

#[test]
fn a_hazard_has_a_check_in_its_round_and_what_follows_from_it() {
    let gap = hazard(
        "round = 2, for = 'red', check = { skill = 'piloting', difficulty = 'silhouette', upgrades = 1, setback = 1 }, \
         then.crew_strain = 1, on_failure.damage = 5, on_threat.system_strain = 'threat', on_despair.collision = 'major'",
    )
    .rounds(3);
    gap.fight("S").pools("yygrppk").sees([round(2), RED.applies("rocks")]).ends("red.hull_trauma 0; red.crew_strain 1");
    gap.fight("TT").ends("red.hull_trauma 3; red.system_strain 2; red.crew_strain 0");
    gap.fight("? 1").sees([RED.does(Collides(Collision::Major))]);
    gap.red("speed = 0").fight("").ends("red.hull_trauma 0");
}

#[test]
fn a_hazard_can_be_only_dice_for_some_rounds() {
    let dust = hazard("from_round = 2, to_round = 3, on = 'attacks', setback = 1").script("attack").rounds(4);
    dust.fight("- - - -").pools("yygpp yygppk yygppk yygpp");
}

#[test]
fn a_hazard_can_lie_around_a_place() {
    let mines = hazard("near = 'blue', to = 'short', for = 'red', when = 'round_closes', then.hull_trauma = 1");
    let mines = mines.set("range = 'long'").script("close_in").rounds(5);
    mines.fight("").sees([round(3), RED.applies("rocks")]);
    mines.script("").fight("").ends("red.hull_trauma 0");
}
