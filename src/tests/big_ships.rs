//! Arcs, batteries and barrages.

use super::cues::*;
use super::harness::{GROUP, Setup, duel};

/// Red is a slow, large ship whose gun is a battery of four, fired by gunners (`yyg`) with this script.
fn battery(script: &str) -> Setup {
    let red = duel().script("").red("silhouette = 5, speed = 3, battery_policy = 'mate'");
    red.gun("count = 4").list("policies.mate.script", script)
}

#[test]
fn only_a_large_ship_minds_its_arcs() {
    let port = duel().gun("arcs = ['port']");
    port.fight("-").ends("red.attacks 1");
    port.red("silhouette = 5").fight("").skips("attack", Skip::NoShot);
    port.red("silhouette = 5").blue("approach = 'port'").fight("-").ends("red.attacks 1");
}

#[test]
fn coming_about_puts_the_target_in_an_arc() {
    let setup = duel().red("silhouette = 5").gun("arcs = ['port']");
    setup.script("come_about port; attack").fight("-").sees([RED.has(Facing(Starboard))]);
    setup.red("speed = 0").script("come_about port").fight("").skips("come_about", Skip::TooSlow);
    let broadside = setup.red("weapons.many = { damage = 1, count = 2, arcs = ['aft'] }, battery_policy = 'mate'");
    broadside.script("come_about").fight("").sees([RED.has(Facing(Aft))]);
}

#[test]
fn coming_about_turns_the_ship_against_every_enemy() {
    let setup = duel().red("silhouette = 5, defense = { fore = 0, port = 1, starboard = 0, aft = 2 }");
    let setup = setup.script("come_about port").reply("attack").wingman("navy", "blue", "approach = 'port'");
    setup.fight("- -").pools("yygpk yygpkk");
}

#[test]
fn a_battery_is_fired_by_minion_groups_of_up_to_five_unless_someone_mans_it() {
    let story = battery("attack").gun("count = 7").script("attack").fight("- -");
    story.turns("red's pilot; red's gun-1; red's gun-2; blue").pools("yyggppp ygppp").skips("attack", Skip::NoShot);
    let manned = battery("").mate("red", "attack").red("crew.mate.weapons = ['gun']");
    manned.fight("-").turns("red's pilot; red's mate; blue");
    battery("attack").red("battery_crew = 'ace'").fight("-").pools("yyygppp");
}

#[test]
fn a_barrage_needs_a_battery_and_a_slow_ship() {
    for barrage in ["concentrated_barrage", "overwhelming_barrage", "blanket_barrage"] {
        battery(barrage).red("speed = 4").blue("silhouette = 5").fight("").skips(barrage, Skip::TooFast);
        duel().script(barrage).fight("").skips(barrage, Skip::Lacking);
    }
}

#[test]
fn a_concentrated_barrage_adds_its_guns_to_a_hit_on_a_large_ship() {
    let setup = battery("concentrated_barrage");
    setup.blue("silhouette = 5").fight("SAA").sees([RED.does(ConcentratesBarrage)]).ends("blue.hull_trauma 9");
    setup.blue("silhouette = 5").fight("S").ends("blue.hull_trauma 5");
    setup.fight("").skips("concentrated", Skip::WrongTarget);
}

#[test]
fn an_overwhelming_barrage_hits_one_more_ship_for_each_advantage() {
    let setup = battery("overwhelming_barrage").wingman("navy", "blue", "silhouette = 2");
    let setup = setup.wingman("sky", "blue", "").wingman("teal", "blue", "silhouette = 4");
    setup
        .fight("SA")
        .sees([Who("sky").does(CaughtInBarrage)])
        .ends("blue.hull_trauma 5; sky.hull_trauma 5; teal.hull_trauma 0");
    setup.fight("SAAAA").ends("blue.hull_trauma 5; navy.hull_trauma 0; sky.hull_trauma 5; teal.hull_trauma 5");
    setup.fight("AAAA").ends("red.damage_dealt 0");
}

#[test]
fn an_overwhelming_barrage_hits_each_ship_of_a_group_once() {
    let setup = battery("overwhelming_barrage").gun("damage = 2").blue(GROUP);
    setup.fight("SAAAA").ends("red.damage_dealt 3");
    setup.blue("start.hull_trauma = 7").fight("SAAAA").ends("red.damage_dealt 2");
}

#[test]
fn a_blanket_barrage_upgrades_small_ships_attacks_through_the_gunners_next_turn() {
    let setup = battery("blanket_barrage if round == 1").reply("attack");
    setup.rounds(2).fight("S - -").pools("yygpp yygr yygp");
    setup.fight("SAAAA -").pools("yygpp yygrr");
    setup.fight("- -").pools("yygpp yygp");
    setup.blue("silhouette = 5").fight("S TT").pools("yygpp yygpp").ends("blue.hull_trauma 0");
}

#[test]
fn threat_and_despair_fly_into_a_blanket_barrage() {
    let setup = battery("blanket_barrage").gun("damage = 9").reply("attack").threat("strain");
    setup.fight("S TTT").sees([BLUE.does(EntersBlanketBarrage)]).ends("blue.hull_trauma 3; blue.system_strain 1");
    setup.fight("S ?").ends("blue.hull_trauma 7; red.damage_dealt 7");
    setup.fight("S T").ends("blue.hull_trauma 0");
}

#[test]
fn a_large_ship_without_batteries_turns_only_to_a_named_or_its_best_arc() {
    let setup = duel().red("silhouette = 5").gun("arcs = ['port']");
    setup.script("come_about; attack").fight("").skips("come_about", Skip::Lacking);
    setup.script("come_about best; attack").fight("-").ends("red.attacks 1");
}
