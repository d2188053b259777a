//! The attack's pool, its weapon, its damage, and what happens past a threshold.

use super::cues::*;
use super::harness::{GROUP, SHIELDS, duel};
use crate::rules::Range;

#[test]
fn difficulty_goes_by_silhouette() {
    for (attacker, target, dice) in [(3, 5, 1), (3, 4, 2), (4, 3, 2), (4, 2, 3), (4, 1, 4), (4, 0, 5), (9, 1, 5)] {
        let setup = duel().red(&format!("silhouette = {attacker}")).blue(&format!("silhouette = {target}"));
        setup.fight("-").pools(&format!("yyg{}", "p".repeat(dice)));
    }
}

#[test]
fn the_zone_struck_follows_the_ruling() {
    let shielded = duel().blue("defense = { fore = 1, aft = 2 }");
    shielded.fight("-").sees([BLUE.is_attacked_from(Aft)]).pools("yygppkk");
    shielded.rules("zone_choice = 'attacker'").fight("-").sees([BLUE.is_attacked_from(Fore)]).pools("yygppk");
    shielded.rules("zone_choice = 'approach'").fight("-").sees([BLUE.is_attacked_from(Fore)]);
    shielded.rules("zone_choice = 'approach'").red("approach = 'port'").fight("-").sees([BLUE.is_attacked_from(Aft)]);
    shielded.rules("zone_choice = 'random'").rounds(2).fight("#0 - #1 -").pools("yygppk yygppkk");
    duel().blue("defense.fore = 6").fight("-").pools("yygppkkkk");
    duel().blue(SHIELDS).blue("start.defense = { fore = 0, aft = 3 }").fight("-").pools("yygppkkk");
}

#[test]
fn a_hit_does_damage_plus_successes_less_armor() {
    duel().fight("SSS").sees([BLUE.is_hit(7)]).ends("red.attacks 1; red.hits 1; red.damage_dealt 7");
    duel().fight("AA!").ends("red.attacks 1; red.hits 0; blue.hull_trauma 0");
    duel().blue("armor = 9").fight("S").sees([BLUE.is_hit(0)]).ends("red.hits 1; blue.hull_trauma 0");
}

#[test]
fn an_unnamed_attack_takes_the_best_weapon() {
    for (other, target, fired) in [
        ("damage = 7", "", "other"),
        ("damage = 5, breach = 2", "", "other"),
        ("damage = 4, ion = true", "", "other"),
        ("damage = 6, linked = 1", "", "other"),
        ("damage = 6", "", "gun"),
        ("damage = 9, limited_ammo = 2", "", "other"),
        ("damage = 9, limited_ammo = 2", GROUP, "gun"),
    ] {
        let setup = duel().red(&format!("weapons.other = {{ {other} }}")).blue(target);
        setup.fight("-").sees([RED.uses(Step::Attack), RED.fires(fired, BLUE)]);
    }
    duel().red("weapons.other.damage = 1").script("attack other").fight("SS").ends("blue.hull_trauma 1");
    duel().script("attack rocket").fight("").skips("attack rocket", Skip::NoSuchWeapon);
}

#[test]
fn gunners_are_dealt_turrets_by_name_and_the_pilot_has_the_rest() {
    let setup =
        duel().red("weapons.gun2 = { damage = 9, turret = true }, weapons.gun10 = { damage = 8, turret = true }");
    let story = setup.red("crew.a = { character = 'plain', policy = 'red' }").fight("- -");
    story.sees([RED.turn_of("pilot"), RED.fires("gun2", BLUE), RED.turn_of("a"), RED.fires("gun10", BLUE)]);
}

#[test]
fn a_weapon_fires_once_a_round_whoever_mans_it() {
    let shared = duel().script("").mate("red", "attack").red("crew.mate.weapons = ['gun']");
    let story = shared.red("crew.other = { character = 'plain', policy = 'mate', weapons = ['gun'] }").fight("-");
    story.skips("attack", Skip::NoShot).ends("red.attacks 1");
}

#[test]
fn past_its_hull_threshold_a_ship_is_destroyed_or_wrecked() {
    duel().blue("hull_trauma_threshold = 5").fight("S").ends("blue.lost 0");
    let frail = duel().blue("hull_trauma_threshold = 4");
    frail.fight("S").sees([BLUE.is(Destroyed)]).ends("blue.destroyed 1; blue.crits_taken 0; blue.hull_trauma 5");
    for important in ["important = true", "silhouette = 4", "pilot.tier = 'pc'", "pilot.tier = 'nemesis'"] {
        let story = frail.gun("vicious = 5").blue(important).fight("S 5");
        story
            .sees([BLUE.is(Wrecked), BLUE.suffers_crit(5)])
            .ends("blue.wrecked 1; blue.crits_taken 1; blue.system_strain 0");
    }
}

#[test]
fn a_disabled_ship_can_only_mend_its_strain_and_then_fights_on() {
    let setup =
        duel().rounds(2).gun("ion = true").script("attack if round == 1").wingman("navy", "blue", "policy = 'mate'");
    let setup = setup.blue("start = { system_strain = 6, evasive = true }");
    let story = setup.reply("attack; damage_control strain; accelerate").fight("S - S");
    story.sees([
        BLUE.has(Speed(0)).and(BLUE.has(ShipsLeft(0))).and(BLUE.is(Disabled)).and(BLUE.loses(effect("evasive"))),
        round(2),
        NAVY.is_targeted_at(Range::Close),
        BLUE.is(Fighting),
        BLUE.has(Speed(1)),
    ]);
    story.skips("attack", Skip::OutOfTheFight).pools("yygrp ggppp ggppp").ends("blue.survived 1");
    duel().gun("ion = true").blue("start.system_strain = 5").fight("S").ends("blue.disabled 0");
}
