//! Talents. Those that cost a Destiny point are with Destiny.

use super::cues::*;
use super::harness::{SHIELDS, Setup, duel};

fn red(talent: &str) -> Setup {
    duel().red(&format!("pilot.talents.{talent}"))
}

fn blue(talent: &str) -> Setup {
    duel().blue(&format!("pilot.talents.{talent}"))
}

#[test]
fn some_change_attacks_on_the_ship() {
    blue("adversary = 3").fight("-").pools("yygrrp");
    blue("tricky_target = 1").red("silhouette = 4").fight("-").pools("yygppp");
    blue("defensive_driving = 1").blue(SHIELDS).fight("-").pools("yygppkkk");
    blue("defensive_driving = 3").blue(SHIELDS).fight("-").pools("yygppkkkk");
}

#[test]
fn defensive_driving_is_no_shield_to_angle_or_to_lose() {
    let setup = blue("defensive_driving = 1").spend("crit");
    setup.reply("angle_shields aft").fight("-").skips("angle_shields", Skip::NoShields);
    setup.rounds(2).fight("S! 82 -").pools("yygppk yygppk").ends("blue.system_strain 4");
}

#[test]
fn skilled_jockey_removes_setback_from_piloting_alone() {
    let setup = red("skilled_jockey = 2").red("handling = -3").blue("defense.fore = 1").rounds(2);
    setup.script("gain_advantage if round == 1; attack").fight("- -").pools("yygppk yygppk");
}

#[test]
fn full_throttle_raises_the_top_speed_for_cunning_rounds() {
    let of_rank =
        |rank| red(&format!("full_throttle = {rank}")).script("full_throttle if round == 1; attack if round == 1");
    let story = of_rank(1).rounds(3).fight("S");
    story.pools("yygppp").sees([
        RED.gains(effect("Full Throttle").of(1).through(3)),
        RED.has_both(Speed(5), TopSpeed(5)),
        round(3),
        RED.has(Speed(4)),
    ]);
    of_rank(2).fight("S -").pools("yygpp yygpp").sees([RED.has(TopSpeed(5))]).ends("red.crew_strain 1");
    of_rank(3).fight("S -").sees([RED.has_both(Speed(6), TopSpeed(6))]);
    of_rank(3).fight("- -").never(any!(Event::Changed(_, TopSpeed(_))));
    of_rank(1).red("start.speed = 2").fight("S").sees([RED.has(TopSpeed(5))]).never(any!(Event::Changed(_, Speed(_))));
}

#[test]
fn master_pilot_makes_one_action_a_maneuver() {
    let setup = red("master_pilot = 1").gun("count = 3");
    let story = setup.script("master_pilot attack; aim; master_pilot attack; attack").fight("- -");
    story.skips("aim", Skip::NoManeuverLeft).skips("master_pilot", Skip::UsedUp).ends("red.crew_strain 2");
    setup.script("aim; master_pilot attack").fight("-").ends("red.attacks 1; red.crew_strain 4");
    setup.script("aim; push aim; master_pilot attack").fight("").skips("master_pilot", Skip::NoManeuverLeft);
    setup.script("master_pilot gain_advantage; gain_advantage").fight("-").skips("gain_advantage", Skip::UsedUp);
    duel().script("master_pilot attack").fight("").skips("master_pilot", Skip::Lacking);
}

#[test]
fn master_pilot_is_for_the_pilot() {
    let setup = duel().script("").mate("red", "master_pilot slice").red("crew.mate.character.talents.master_pilot = 1");
    setup.fight("").skips("master_pilot", Skip::PilotOnly);
}

#[test]
fn natural_pilot_rerolls_the_first_failure() {
    let setup = red("natural_pilot = 1");
    setup.rounds(3).fight("S - S -").sees([round(2), RED.applies("natural_pilot")]).ends("red.attacks 3; red.hits 2");
    setup.script("jump").fight("-").never(any!(Event::Unit(_, SpecialRule(_))));
}

#[test]
fn true_aim_aims_and_upgrades_once_a_turn() {
    let story = red("true_aim = 2").script("true_aim; push true_aim; attack").fight("-");
    story.pools("yyygbpp").skips("push true_aim", Skip::UsedUp);
}

#[test]
fn brilliant_evasion_shakes_off_one_enemy_for_agility_rounds() {
    let setup = red("brilliant_evasion = 1").script("brilliant_evasion").reply("attack");
    let story = setup.rounds(4).fight("S -");
    story
        .pools("yygrrp yygpp")
        .sees([BLUE.gains(effect("unable to attack").on(About::Ship(RED))), round(4), BLUE.fires("gun", RED)])
        .skips("brilliant", Skip::UsedUp);
    setup.fight("- -").ends("blue.attacks 1");
    setup.wingman("rust", "red", "policy = 'mate'").fight("S S").ends("rust.hull_trauma 5");
}

#[test]
fn a_koiogran_turn_ends_an_enemys_advantage() {
    let setup = blue("koiogran_turn = 1").script("gain_advantage").reply("koiogran_turn");
    setup.fight("S").sees([BLUE.uses(Step::KoiogranTurn), RED.does(LosesAdvantage)]);
    setup.fight("-").skips("koiogran_turn", Skip::NoEffect);
}

#[test]
fn a_barrel_roll_takes_piloting_ranks_off_a_hit() {
    let setup = blue("barrel_roll = 1").react("barrel_roll; barrel_roll");
    setup.fight("S").sees([BLUE.uses(React::BarrelRoll)]).ends("blue.hull_trauma 3; blue.system_strain 3");
    setup.blue("start.system_strain = 8").fight("S").skips("barrel_roll", Skip::SystemStrain);
    setup.gun("damage = 3").spend("crit").fight("S!").skips("crit", Skip::NeedsAHit);
}

#[test]
fn a_barrel_roll_needs_a_small_ship() {
    let story = blue("barrel_roll = 1").react("barrel_roll").blue("silhouette = 4").fight("S");
    story.ends("blue.hull_trauma 5").skips("barrel_roll", Skip::Silhouette);
}

#[test]
fn high_g_training_moves_strain_to_the_pilot() {
    let setup = red("high_g_training = 2").red("start.speed = 1").script("punch_it");
    setup.fight("").sees([RED.does(HighGTraining)]).ends("red.system_strain 1; red.crew_strain 2");
    setup.red("pilot.strain_threshold = 2").fight("").ends("red.system_strain 2; red.crew_strain 1");
    blue("high_g_training = 2").gun("ion = true").fight("S").ends("blue.system_strain 3; blue.crew_strain 2");
}

#[test]
fn high_g_training_pays_a_cost_that_the_ship_could_not() {
    let of_rank = |rank| {
        let setup = red(&format!("high_g_training = {rank}"));
        setup.red("start = { speed = 2, system_strain = 10 }").script("punch_it")
    };
    of_rank(2).fight("").sees([RED.has(Speed(4))]).ends("red.system_strain 10; red.crew_strain 2; red.lost 0");
    of_rank(1).fight("").skips("punch_it", Skip::SystemStrain).ends("red.crew_strain 0");
    of_rank(2).red("pilot.strain_threshold = 2").fight("").skips("punch_it", Skip::SystemStrain);

    // What the pilot pays for the push leaves them less to take for the ship.
    let pushing = of_rank(2).script("decelerate; push decelerate");
    pushing.red("pilot.strain_threshold = 5").fight("").ends("red.system_strain 10; red.crew_strain 4; red.lost 0");
    pushing.red("pilot.strain_threshold = 4").fight("").skips("push", Skip::SystemStrain);
}

#[test]
fn solid_repairs_and_fine_tuning_add_to_a_passed_repair() {
    let worn = "silhouette = 4, start = { hull_trauma = 9, system_strain = 9 }";
    let hull = red("solid_repairs = 2").red(worn).script("damage_control hull");
    hull.fight("SS").ends("red.hull_trauma 5");
    hull.fight("-").ends("red.hull_trauma 9");
    red("fine_tuning = 2").red(worn).script("damage_control strain").fight("SS").ends("red.system_strain 6");
}

#[test]
fn a_debilitating_shot_slows_the_target_through_the_next_round() {
    let setup = red("debilitating_shot = 1").rounds(2).spend("debilitating_shot");
    setup
        .fight("SAA AA")
        .sees([BLUE.has_both(Speed(3), TopSpeed(3)), round(2), BLUE.has(TopSpeed(4))])
        .skips("debilitating", Skip::NeedsAHit);
    setup.blue("speed = 1").fight("SAA -").never(any!(Event::Changed(_, TopSpeed(_))));
}

#[test]
fn overwhelm_defenses_lowers_the_zone_on_a_miss() {
    let setup = red("overwhelm_defenses = 2").rounds(3).blue("defense.fore = 3").spend("overwhelm_defenses");
    setup.fight("AAAAAA SAA -").pools("yygppkkk yygppk yygppk").skips("overwhelm", Skip::NeedsAMiss);
}
