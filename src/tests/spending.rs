//! The `spend` and `threat` lists.

use super::cues::*;
use super::harness::{GROUP, SHIELDS, duel};
use crate::dice::Check;
use crate::engine::ON_TARGET;

#[test]
fn extra_hits_repeat_up_to_linked_paid_in_advantage_and_then_triumphs() {
    let linked = duel().gun("linked = 2").spend("extra_hit; upgrade_self");
    linked.fight("SAAA").ends("blue.hull_trauma 10; red.hits 1; red.damage_dealt 10");
    linked.fight("SAAAAAA").ends("blue.hull_trauma 15");
    linked.fight("SAA!").never(any!(Event::Changed(_, Pending(_)))).ends("blue.hull_trauma 15");
    linked.fight("SAAAA!").sees([RED.has(Pending(Check::upgrade(1)))]).ends("blue.hull_trauma 15");
    linked.fight("AA").skips("extra_hit", Skip::NeedsAHit);
    linked.blue("armor = 7").fight("SAA").skips("extra_hit", Skip::NeedsAHit);
    linked.blue("hull_trauma_threshold = 4").fight("SAA").skips("extra_hit", Skip::TargetGone);
}

#[test]
fn a_repeating_lines_condition_is_tested_each_time() {
    let linked = duel().gun("linked = 3");
    linked.spend("extra_hit if advantage > 2").fight("SAAAAAA").ends("blue.hull_trauma 15");
    let facts = "hit and damage == 6 and successes == 2 and triumph == 1 and threat == 1 and despair == 1 and not ion";
    linked.spend(&format!("extra_hit if {facts}")).fight("SST!?").ends("blue.hull_trauma 12");
}

#[test]
fn each_hit_can_carry_one_critical_hit() {
    let setup = duel().gun("linked = 1").spend("extra_hit; crit");
    setup.fight("S!!!! 1 1").sees([BLUE.suffers_crit(1), BLUE.suffers_crit(11)]).ends("blue.crits_taken 2");
    let single = duel().spend("crit");
    single.fight("SAAAAAA 1").ends("blue.crits_taken 1");
    single.fight("SAA").skips("crit", Skip::TooFewSymbols);
    single.blue("massive = 1").fight("SAAA").skips("crit", Skip::TooFewSymbols);
    single.blue("massive = 1").fight("S! 1").ends("blue.crits_taken 1");
    single.gun("crit = 0").fight("S!").skips("crit", Skip::NoQuality);
    single.blue("armor = 7").fight("S!").skips("crit", Skip::NeedsAHit);
}

#[test]
fn a_big_crit_adds_ten_for_each_further_payment() {
    let setup = duel().spend("big_crit; boost_self");
    setup.fight("SAAAAAA! 1").sees([BLUE.suffers_crit(21)]).ends("blue.crits_taken 1");
    setup.blue(GROUP).fight("SAAAAAA").sees([BLUE.loses_a_ship_to_a_crit(), RED.has(Pending(Check::boost(1)))]);
}

#[test]
fn blast_catches_the_rest_of_a_group() {
    let setup = duel().gun("blast = 3").spend("blast; stray_blast");
    setup.blue(GROUP).fight("SAA").ends("blue.hull_trauma 9; red.damage_dealt 9");
    setup.fight("SAA").skips("blast", Skip::WrongTarget);
    setup.blue(GROUP).fight("FAAA").sees([RED.uses(Spend::StrayBlast)]).ends("blue.hull_trauma 3; red.hits 0");
    setup.fight("AAA").ends("blue.hull_trauma 1");
}

#[test]
fn a_guided_miss_tries_again_at_the_end_of_the_round() {
    let setup = duel().gun("guided = 3").spend("guided; crit");
    let story = setup.blue(SHIELDS).blue("pilot.talents.adversary = 1").reply("evasive").fight("AAA SS!");
    story.pools("yygrpkk gggrpkk").sees([RED.does(GuidedShotReturns), rolls(None, "gggrpkk")]);
    story.ends("blue.hull_trauma 6; red.attacks 1; red.hits 0; red.damage_dealt 6; blue.crits_taken 0");
    setup.fight("SAAA 1").skips("guided", Skip::NeedsAMiss);
    let orphaned = setup.red("hull_trauma_threshold = 1").wingman("rust", "red", "policy = 'mate'").reply("attack");
    orphaned.fight("AAA S S").ends("red.destroyed 1; blue.hull_trauma 5");
    setup.set("range = 'extreme'").gun("range = 'extreme'").reply("withdraw").fight("AAA").ends("blue.escaped 1");
}

#[test]
fn pending_dice_go_into_the_next_attack_only() {
    let setup = duel().rounds(3).reply("attack if round < 3");
    for (spend, threat, roll, pools) in [
        ("boost_self", "", "AA", "yygpp yygbpp"),
        ("hinder", "", "AA", "yygppk yygpp"),
        ("upgrade_self", "", "!", "yygpp yyypp"),
        ("upgrade_target", "", "!", "yygrp yygpp"),
        ("boost_self; boost_self", "", "AAAA", "yygpp yygbbpp"),
        ("", "boost_target", "TT", "yygbpp yygpp"),
        ("", "hinder_self", "TT", "yygpp yygppk"),
        ("", "hinder_self", "?", "yygpp yygppk"),
        ("", "upgrade_next", "?", "yygpp yygrp"),
        ("upgrade_self", "upgrade_next", "TTTTT", "yygpp yygpp"),
    ] {
        setup
            .spend(spend)
            .threat(threat)
            .fight(&format!("{roll} - - - -"))
            .pools(&format!("yygpp {pools} yygpp yygpp"));
    }
}

#[test]
fn gain_the_advantage_spends_symbols_and_takes_pending_dice() {
    let setup = duel().rounds(2).script("gain_advantage").spend("crit; boost_self if not hit");
    setup.fight("SAAA -").skips("crit", Skip::NeedsAHit).pools("yygpp yygbpp");
}

#[test]
fn boosting_an_ally_needs_one() {
    let setup = duel().spend("boost_ally");
    setup.fight("A").skips("boost_ally", Skip::NoCrewmate);
    setup.wingman("rust", "red", "").fight("A -").sees([RED.side_has_pending(Check::boost(1))]).pools("yygpp yygbpp");
}

#[test]
fn advantage_buys_back_the_free_maneuver() {
    let setup = duel().spend("maneuver");
    setup.script("aim; attack; evasive").fight("AA").sees([RED.gains(effect("evasive"))]).ends("red.crew_strain 0");
    setup.script("attack").fight("AA").skips("maneuver", Skip::NoEffect);
    setup.script("aim; push aim; attack").fight("AA").skips("maneuver", Skip::NoManeuverLeft);
}

#[test]
fn breaking_aim_ends_stay_on_target() {
    let setup = duel().spend("break_aim").reply("stay_on_target");
    setup.fight("- S | AAA").sees([BLUE.loses(effect("staying on target"))]);
    setup.fight("AAA").skips("break_aim", Skip::NoEffect);
}

#[test]
fn a_called_shot_trades_the_damage_for_a_component() {
    let setup = duel().rounds(3).script("attack if round == 1").spend("crit; cripple; knock_out").reply("attack");
    let story = setup.fight("SAAA -");
    story.sees([BLUE.gains(offline("gun").through(2))]).ends("blue.hull_trauma 0; blue.attacks 1; blue.crits_taken 0");
    setup.fight("S!!").ends("blue.hull_trauma 0; blue.attacks 0");
    setup.reply("attack; damage_control crit").fight("S!! S - -").pools("yygpp ggppp yygpp yygpp");
    setup.rounds(1).set("policies.red.component = 'shields'").fight("SAAA 1 -").skips("knock_out", Skip::NoEffect);
}

#[test]
fn threat_strains_the_ship_until_it_is_out_of_the_fight() {
    let setup = duel().threat("strain");
    setup.fight("TT?").ends("red.system_strain 3");
    setup.red("start.system_strain = 9").fight("TTTT").ends("red.system_strain 11; red.disabled 1");
}

#[test]
fn threat_slows_the_pilot_alone() {
    let setup = duel().threat("slow");
    setup.fight("TT").sees([RED.has(Speed(3))]).never(any!(Event::Changed(_, Speed(2))));
    setup.red("speed = 0").fight("T").skips("slow", Skip::TooSlow);
    setup.mate("red", "attack").red("crew.mate.weapons = ['gun']").fight("T").skips("slow", Skip::PilotOnly);
}

#[test]
fn threat_ends_evasion_before_stay_on_target() {
    let setup = duel().threat("lose_maneuver");
    setup
        .script("evasive; push stay_on_target; attack")
        .fight("TT")
        .sees([RED.loses(effect("evasive"))])
        .never(any!(Event::Unit(_, EffectEnds(ended)) if ended.is(&ON_TARGET)));
    setup.script("stay_on_target; attack").fight("T").sees([RED.loses(effect("staying on target"))]);
    setup.fight("T").skips("lose_maneuver", Skip::NoEffect);
}

#[test]
fn a_despair_takes_the_weapon_offline_through_the_next_round() {
    duel().rounds(3).threat("weapon_hit").fight("? -").sees([
        RED.gains(offline("gun").through(2)),
        round(3),
        RED.fires("gun", BLUE),
    ]);
}

#[test]
fn threat_gives_the_target_a_maneuver_from_its_script() {
    let setup = duel().threat("target_maneuver; strain");
    let story = setup.reply("aim; evasive").fight("TT");
    story.sees([RED.uses(Threat::TargetManeuver), BLUE.gains(effect("evasive"))]).ends("red.system_strain 0");
    setup.reply("aim").fight("TT").skips("target_maneuver", Skip::NoEffect).ends("red.system_strain 2");
}

#[test]
fn threat_drops_the_slot_to_last() {
    duel().rounds(3).threat("lose_initiative").fight("TTT TTT -").turns("red; blue; blue; red; blue; red");
    let twice = duel().threat("lose_initiative; lose_initiative; strain");
    twice.fight("TTTTTT").skips("lose_initiative", Skip::NoEffect).ends("red.system_strain 3");
}

#[test]
fn the_last_slot_can_be_dropped_behind_another_that_was() {
    let setup = duel().threat("lose_initiative; strain");
    setup.fight("- S | TTT").turns("blue; red").skips("lose_initiative", Skip::NoEffect).ends("red.system_strain 3");
    let both = setup.rounds(2).reply("attack").fight("TTT TTT - -");
    both.sees([RED.does(DropsSlot), BLUE.does(DropsSlot)]).turns("red; blue; red; blue");
}

#[test]
fn threat_exposes_the_ship_until_its_next_turn() {
    let story = duel().rounds(2).threat("expose").reply("attack").fight("TTT - - -");
    story.sees([RED.gains(effect("exposed"))]).pools("yygpp yygp yygpp yygpp");
}
