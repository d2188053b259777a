//! Initiative, the turn's economy, targets, conditions and the end of the fight.

use super::cues::*;
use super::harness::{GROUP, SHIELDS, duel};
use crate::engine::Ending;
use crate::rules::{Range, Skill};

#[test]
fn initiative_goes_by_successes_then_advantage_then_player_characters() {
    let idle = duel().script("");
    idle.fight("SAAA SS |").turns("blue; red");
    idle.fight("S SA |").turns("blue; red");
    idle.fight("SA S |").turns("red; blue");
    idle.blue("pilot.tier = 'pc'").fight("S S |").turns("blue; red");
    idle.red("pilot.tier = 'pc'").fight("S S |").turns("red; blue");
}

#[test]
fn a_side_rolls_cool_unless_it_says_vigilance() {
    let wary = duel().script("").red("pilot = { cool = 1, vigilance = 3 }");
    wary.fight("").sees([RED.rolls_initiative(Skill::Cool, "yg")]);
    wary.set("sides.attackers.initiative = 'vigilance'")
        .fight("")
        .sees([RED.rolls_initiative(Skill::Vigilance, "yyg"), BLUE.rolls_initiative(Skill::Cool, "gg")]);
}

#[test]
fn slots_belong_to_the_side_and_the_pilot_takes_the_first() {
    duel().script("").mate("red", "").fight("S SSS SS |").turns("red's pilot; blue; red's mate");
}

#[test]
fn a_lost_ships_slot_goes_to_the_next_in_the_queue() {
    let setup = duel().rounds(2).script("attack if round == 1").blue("hull_trauma_threshold = 1");
    setup.wingman("navy", "blue", "").fight("SS SSS S | S").turns("blue; red; navy; navy; red");
}

#[test]
fn a_turn_has_one_action_and_one_free_maneuver() {
    let story = duel().red("weapons.other.damage = 1").script("aim; evasive; attack; attack other").fight("-");
    story.pools("yygbpp").skips("evasive", Skip::NoManeuverLeft).skips("attack other", Skip::NoActionLeft);
}

#[test]
fn a_second_maneuver_costs_crew_strain_or_the_action() {
    duel().script("push aim; attack").fight("-").ends("red.crew_strain 0");
    duel().script("trade aim; attack").fight("-").pools("yygbpp");
    duel().script("aim; push aim; attack").fight("-").pools("yygbbpp").ends("red.crew_strain 2");
    duel().script("aim; trade aim; attack").fight("").skips("attack", Skip::NoActionLeft);
    duel().script("aim; attack; trade aim").fight("-").skips("trade aim", Skip::NoActionLeft);
    duel().script("aim; push aim; trade evasive").fight("").skips("trade evasive", Skip::NoManeuverLeft);
}

#[test]
fn a_second_pilot_only_maneuver_strains_the_ship() {
    let twice = duel().script("decelerate; push decelerate");
    twice.fight("").sees([RED.has(Speed(3)), RED.has(Speed(2))]).ends("red.system_strain 2; red.crew_strain 2");
    twice.red("silhouette = 5").fight("").skips("push decelerate", Skip::Silhouette);
    duel().script("").mate("red", "decelerate").fight("").skips("decelerate", Skip::PilotOnly);
}

#[test]
fn nobody_pays_past_a_threshold() {
    let twice = duel().script("decelerate; push decelerate");
    twice.red("start.system_strain = 8, pilot.strain_threshold = 2").fight("").ends("red.system_strain 10; red.lost 0");
    twice.red("start.system_strain = 9").fight("").skips("push", Skip::SystemStrain).ends("red.crew_strain 0");
    twice.red("pilot.strain_threshold = 1").fight("").skips("push", Skip::CrewStrain).ends("red.system_strain 0");
    twice.red(GROUP).fight("").skips("push", Skip::NotForMinions);
}

#[test]
fn the_policy_picks_the_target() {
    let three =
        duel().wingman("navy", "blue", "start.hull_trauma = 5").wingman("teal", "blue", "start.hull_trauma = 2");
    for (target, dice, picked) in [
        ("'weakest'", "-", "navy"),
        ("'strongest'", "-", "blue"),
        ("['teal', 'navy']", "-", "teal"),
        ("'random'", "#1 -", "navy"),
        ("'sticky'", "#2 -", "teal"),
    ] {
        three.set(&format!("policies.red.target = {target}")).fight(dice).sees([RED.fires("gun", Who(picked))]);
    }
    three.rounds(2).fight("#2 S S").ends("teal.hull_trauma 12");
    three.rounds(2).set("policies.red.target = 'random'").fight("#2 S #0 S").ends("blue.hull_trauma 5");
}

#[test]
fn a_target_in_range_comes_before_a_preferred_one_and_then_the_nearest() {
    let parted = duel().rounds(2).script("attack if round == 2").reply("withdraw").wingman("navy", "blue", "speed = 1");
    let blue_first = parted.set("policies.red.target = ['blue']");
    blue_first.wingman("navy", "blue", "speed = 0").fight("S").ends("navy.hull_trauma 5");
    blue_first.fight("").sees([round(2), NAVY.is_targeted_at(Range::Short)]);
    blue_first.gun("range = 'long'").fight("S").ends("blue.hull_trauma 5");
    parted.gun("range = 'long'").set("policies.red.target = 'nearest'").fight("S").ends("navy.hull_trauma 5");
}

#[test]
fn a_new_target_is_picked_when_the_old_one_leaves() {
    let frail = duel().script("attack; evasive").blue("hull_trauma_threshold = 1");
    frail.wingman("navy", "blue", "").fight("S").sees([
        BLUE.is(Destroyed),
        NAVY.is_targeted_at(Range::Close),
        RED.gains(effect("evasive")),
    ]);
    frail.fight("S").never(any!(Event::Unit(_, EffectBegins(_)))).ends("attackers.win 1; blue.lost_before_acting 1");
}

#[test]
fn a_fight_ends_in_a_win_a_draw_or_a_timeout() {
    duel().rounds(3).fight("- - -").sees([ending(Ending::Timeout)]).ends("fight.timeout 1; fight.rounds 3");
    let frail = duel().rounds(3).blue("hull_trauma_threshold = 5");
    frail.fight("S S").sees([RED.side_wins()]).ends("fight.rounds 2; blue.lost_before_acting 0");
    frail
        .red("start.system_strain = 10")
        .threat("strain")
        .fight("SST")
        .sees([ending(Ending::Draw)])
        .ends("fight.draw 1");
}

#[test]
fn conditions_read_the_board() {
    let board = duel()
        .set("range = 'medium', sides.attackers = { destiny = 2, goal = 'escape' }, policies.red.params.x = 1.5")
        .red(SHIELDS)
        .red("start = { hull_trauma = 7, system_strain = 4, speed = 2 }, weapons.rocket = { damage = 1, limited_ammo = 3 }")
        .gun("range = 'medium'")
        .blue(GROUP)
        .blue("start = { hull_trauma = 8, evasive = true }")
        .wingman("rust", "red", "policy = 'blue'");
    for fact in [
        "hull_trauma == 7 and hull_trauma_pct == 35 and hull_left == 13",
        "system_strain == 4 and system_strain_pct == 40 and system_strain_left == 6",
        "speed == 2 and max_speed == 4 and silhouette == 3 and armor == 2 and crits_taken == 0 and ships == 1",
        "defense.fore == 2 and defense.aft == 1 and defense.port == 0",
        "not (evasive or on_target or minion or held or jumping or has_advantage or disadvantaged)",
        "target.minion and target.evasive and target.ships == 2",
        "target.hull_left == 4 and target.hull_trauma_pct == 44 and target.system_strain_left == 4",
        "round == 1 and allies == 1 and enemies == 2 and destiny == 2 and escaping",
        "range == medium and in_range and weapons_ready == 1 and ammo.rocket == 3",
        "crew_strain == 0 and crew_strain_left == 12 and speed > params.x and 2 * speed - 1 == 3",
    ] {
        let story = board.script(&format!("decelerate if not ({fact}); accelerate if {fact}")).fight("");
        story.skips("decelerate", Skip::ConditionFalse).sees([RED.has(Speed(3))]);
    }
}

#[test]
fn a_script_tells_apart_speeds_beyond_any_printed_one() {
    let rush = duel()
        .set("talents.rush = { takes = 'incidental', speed = 8, uses = 1 }")
        .red("speed = 10, start.speed = 10, pilot.talents.rush = 1");
    for (condition, holds) in
        [("speed > 3", true), ("speed == 18", true), ("speed == 17", false), ("speed < 16", false)]
    {
        let story = rush.script(&format!("use rush; decelerate if {condition}")).fight("");
        story.sees([RED.has(Speed(18))]);
        if holds {
            story.sees([RED.has(Speed(17))]);
        } else {
            story.skips("decelerate", Skip::ConditionFalse);
        }
    }
}
