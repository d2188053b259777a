//! Weapon qualities. Linked, Blast, Guided and Vicious are with what they buy.

use super::cues::*;
use super::harness::duel;
use crate::dice::Check;
use crate::rules::Skill;

#[test]
fn some_change_the_pool() {
    duel().gun("accurate = 2, inaccurate = 1").fight("-").pools("yygbbppk");
    duel()
        .gun("skill = 'ranged_heavy'")
        .red("pilot.ranged_heavy = 1")
        .fight("-")
        .sees([rolls(Skill::RangedHeavy, "yggpp")]);
}

#[test]
fn some_change_the_damage() {
    for (quality, damage) in [
        ("breach = 1", 6),
        ("breach = 5", 7),
        ("pierce = 9", 5),
        ("pierce = 19", 6),
        ("superior = true", 6),
        ("inferior = true", 4),
        ("personal_scale = true, damage = 38", 1),
        ("personal_scale = true, damage = 39", 2),
    ] {
        duel().gun(quality).fight("S").ends(&format!("blue.hull_trauma {damage}"));
    }
    duel()
        .gun("ion = true")
        .fight("S")
        .sees([BLUE.is_hit_for_strain(5)])
        .ends("blue.hull_trauma 0; red.damage_dealt 5");
}

#[test]
fn superior_and_inferior_add_a_symbol() {
    duel()
        .gun("superior = true")
        .spend("boost_self")
        .fight("A")
        .sees([RED.does(WeaponAddsAdvantage(1)), RED.has(Pending(Check::boost(1)))]);
    duel()
        .gun("inferior = true")
        .threat("strain")
        .fight("-")
        .sees([RED.does(WeaponAddsAdvantage(-1))])
        .ends("red.system_strain 1");
}

#[test]
fn ammunition_runs_out_and_slow_weapons_cool() {
    let setup = duel().rounds(4).spend("extra_hit");
    setup.gun("limited_ammo = 2, linked = 1").fight("SAA -").skips("attack", Skip::NoShot);
    setup.gun("limited_ammo = 0").fight("").ends("red.attacks 0");
    setup.gun("slow_firing = 2").fight("- -").sees([
        round(1),
        RED.fires("gun", BLUE),
        round(4),
        RED.fires("gun", BLUE),
    ]);
    setup.gun("slow_firing = 2, count = 2").fight("- - -").sees([
        round(2),
        RED.fires("gun", BLUE),
        round(4),
        RED.fires("gun", BLUE),
    ]);
}

#[test]
fn autofire_is_harder_and_buys_any_number_of_hits() {
    let setup = duel().spend("extra_hit").gun("auto_fire = true");
    setup.script("autofire").fight("SAAAAAA").pools("yygppp").ends("blue.hull_trauma 20");
    setup.fight("SAA").pools("yygpp").skips("extra_hit", Skip::NoQuality);
    duel().script("autofire").fight("").skips("autofire", Skip::NoShot);
}

#[test]
fn prepare_takes_maneuvers_before_each_shot() {
    let story = duel().rounds(4).gun("prepare = 2").script("prepare; attack").fight("- -");
    story.sees([
        round(2),
        RED.uses(Step::Prepare),
        RED.fires("gun", BLUE),
        round(4),
        RED.uses(Step::Prepare),
        RED.fires("gun", BLUE),
    ]);
}

fn held_by_red() -> Lasting {
    effect("held by").on(About::Ship(RED))
}

#[test]
fn a_tractor_beam_holds_the_target_until_its_pilot_breaks_free() {
    let setup = duel().rounds(2).gun("tractor = 3, damage = 0").script("attack if round == 1");
    let story = setup.reply("withdraw; jump if held; gain_advantage if held; aim").fight("SSSSS - S");
    story.pools("yygpp yygppp yygppp").sees([
        BLUE.gains(held_by_red()),
        BLUE.uses(Step::Aim),
        round(2),
        BLUE.loses(held_by_red()),
        BLUE.has(Position(2)),
    ]);
    story.skips("withdraw", Skip::CannotManeuver).skips("jump", Skip::CannotManeuver).ends("blue.hull_trauma 0");
    story.skips("gain_advantage", Skip::CannotManeuver);
}

#[test]
fn a_tractor_beam_lets_go_when_its_ship_is_lost() {
    let setup = duel().gun("tractor = 3").red("hull_trauma_threshold = 1").reply("attack");
    setup.fight("S - S").sees([BLUE.gains(held_by_red()), BLUE.loses(held_by_red())]);
}

#[test]
fn an_affliction_costs_as_many_turns_as_its_rank_whoever_goes_first() {
    for (quality, pools, last) in [
        ("ensnare", "yygpp yygpp", "yygbpp"),
        ("concussive", "", "yygbbpp"),
        ("disorient", "yygbppk yygbppk", "yygbpp"),
    ] {
        let setup = duel().gun(&format!("{quality} = 2")).script("attack if round == 1").spend(quality);
        let (setup, dice) = (setup.reply("aim; attack"), "- ".repeat(pools.split_whitespace().count() + 1));
        let pools = format!("yygpp {pools} {last}").replace("  ", " ");
        setup.rounds(3).fight(&format!("SAA {dice}")).pools(&pools);
        setup.rounds(4).fight(&format!("- S | - SAA {dice}")).pools(&format!("yygbpp {pools}"));
        setup.reply("").fight("AA").skips(quality, Skip::NeedsAHit);
    }
}

#[test]
fn concussive_leaves_no_action_to_trade() {
    let setup = duel().gun("concussive = 1").spend("concussive");
    let trading = setup.reply("aim; trade decelerate");
    trading.fight("SAA").skips("trade decelerate", Skip::CannotAct).never(any!(Event::Changed(_, Speed(_))));
    trading.fight("S").sees([BLUE.has(Speed(3))]);
    setup.reply("aim; push decelerate").fight("SAA").sees([BLUE.gains(effect("staggered")), BLUE.has(Speed(3))]);
}

#[test]
fn burn_does_the_base_damage_again_as_each_round_opens() {
    let story = duel().rounds(4).gun("burn = 2").script("attack if round == 1").spend("burn").fight("SAA");
    story
        .sees([round(2), BLUE.does(Burns), round(3), BLUE.does(Burns)])
        .ends("blue.hull_trauma 13; red.damage_dealt 13");
}
