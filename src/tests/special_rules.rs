//! Talents that are written as data, and homebrew ones.

use super::cues::*;
use super::harness::{Setup, duel};
use crate::dice::{Check, Roll};
use crate::rules::Skill;

pub fn red(talents: &str) -> Setup {
    duel().red(&format!("pilot.talents = {{ {talents} }}"))
}

pub fn with_destiny(setup: &Setup, points: u8) -> Setup {
    setup.set(&format!("sides.attackers.destiny = {points}"))
}

#[test]
fn a_homebrew_talent_changes_the_checks_that_it_names_while_its_condition_holds() {
    let setup = red("steady = 2").set("talents.steady = { ranks = 3, on = 'gunnery', if = 'round == 2', boost = 1 }");
    setup.rounds(2).fight("- -").pools("yygpp yygbbpp").sees([round(2), RED.applies("steady")]);
    setup.rounds(2).script("gain_advantage").fight("- -").pools("yygpp yygpp");
}

#[test]
fn a_homebrew_talent_has_its_price_and_its_uses() {
    let talent = "talents.grip = { takes = 'maneuver', crew_strain = 2, uses = 2, on = 'attacks', damage = 3 }";
    let story = red("grip = 1").set(talent).script("use grip; attack").rounds(3).fight("S S S");
    story.skips("use grip", Skip::UsedUp).ends("red.crew_strain 4; blue.hull_trauma 21");
    red("grip = 1").set(talent).script("aim; use grip").fight("").skips("use grip", Skip::NoManeuverLeft);
    red("grip = 1").set(talent).script("aim; push use grip").fight("").ends("red.crew_strain 4");
}

#[test]
fn a_stock_script_uses_its_talents() {
    red("touch_of_fate = 1").red("policy = 'standard'").rounds(2).fight("- -").pools("yygbbbbpp yygbbpp");
}

#[test]
fn the_natural_talents_reroll_their_own_skills_once_each() {
    red("natural_pilot = 1, natural_trooper = 1").rounds(2).fight("- - - -").ends("red.attacks 2");
    red("natural_operator = 1").script("gain_advantage if round == 1; attack").rounds(2).fight("- S -");
    red("natural_driver = 1").fight("-");
    red("natural_driver = 1").red("kind = 'walker'").fight("- S").ends("red.hits 1");
    red("natural_programmer = 1").script("jump").fight("- S").sees([RED.applies("natural_programmer")]);
    let leader = red("natural_leader = 1").red("pilot.leadership = 3").mate("red", "");
    leader.script("fire_discipline").fight("- S");
    red("natural_tinkerer = 1")
        .red("start.system_strain = 2")
        .script("damage_control strain")
        .fight("- S")
        .ends("red.system_strain 1");
}

#[test]
fn showboat_adds_a_triumph_or_a_despair() {
    let setup = red("showboat = 1").script("use showboat; attack");
    setup.spend("crit").fight("S 1").ends("blue.crits_taken 1; red.crew_strain 2");
    setup.threat("upgrade_next").fight("F").sees([RED.has(Pending(Check::upgrade_difficulty(1)))]);
}

#[test]
fn second_chances_rerolls_a_blank_die_for_each_rank() {
    // The three positive dice show nothing, and the difficulty dice a failure. Then two come up with a success each.
    let story = red("second_chances = 2").rounds(2).fight("#0 #0 #0 F #1 #1 -");
    story.sees([RED.applies("second_chances")]).ends("red.hits 1; blue.hull_trauma 5");
}

#[test]
fn mission_critical_is_kept_until_it_makes_a_check_pass() {
    let setup = with_destiny(&red("mission_critical = 1"), 2).script("gain_advantage").rounds(3);
    let story = setup.fight("FF F F");
    story.sees([round(2), RED.applies("mission_critical")]).never_after([round(3)], any!(Event::RollBecomes(_)));
    story.sees([Cue::exactly(Event::RollBecomes(Roll::new(1, 0)))]);
}

#[test]
fn offensive_driving_upgrades_the_targets_next_piloting() {
    let setup = red("offensive_driving = 1").red("defense.fore = 2").script("use offensive_driving if round == 1");
    setup.reply("gain_advantage").rounds(2).fight("- -").pools("yygrr yygpp").ends("red.system_strain 2");
}

#[test]
fn shortcut_helps_in_a_chase_alone() {
    let chase =
        |talents| red(talents).rules("chase = true").set("sides.attackers.goal = 'escape'").script("gain_advantage");
    chase("shortcut = 2").fight("- - -").pools("yygbb yyg yygpp");
    chase("shortcut = 2, improved_shortcut = 1")
        .script("")
        .fight("- S")
        .sees([BLUE.has(Position(2))])
        .ends("red.crew_strain 2");
}

#[test]
fn rapid_reaction_buys_initiative() {
    red("rapid_reaction = 2").fight("- S | -").turns("red; blue").ends("red.crew_strain 2");
    duel().fight("- S | -").turns("blue; red");
}

#[test]
fn hyperspace_assault_rolls_astrogation_for_initiative() {
    red("hyperspace_assault = 1")
        .red("pilot.astrogation = 2")
        .fight("-")
        .sees([RED.rolls_initiative(Skill::Astrogation, "yy")]);
}

#[test]
fn exhaust_port_ignores_massive() {
    let setup = with_destiny(&red("exhaust_port = 1"), 1).blue("massive = 2").spend("crit");
    setup.script("use exhaust_port; attack").fight("SAAA 1").ends("blue.crits_taken 1");
    setup.fight("SAAA").ends("blue.crits_taken 0");
}

#[test]
fn heavy_hitter_turns_a_triumph_into_breach_once() {
    red("heavy_hitter = 1").rounds(2).fight("S!! S!!").ends("blue.hull_trauma 11");
}

#[test]
fn quick_strike_counts_until_the_target_acts() {
    red("quick_strike = 2").rounds(2).fight("- -").pools("yygbbpp yygpp");
}

#[test]
fn fire_support_helps_the_next_ally_after_a_hit() {
    red("fire_support = 2").wingman("rust", "red", "").rounds(2).fight("S - - -").pools("yygpp yygbbpp yygpp yygpp");
}

#[test]
fn clanker_killer_swaps_boost_dice_against_droids() {
    let setup = red("clanker_killer = 2").script("aim; attack");
    setup.blue("pilot.droid = true").fight("-").pools("yygpp").ends("red.hits 1");
    setup.fight("-").pools("yygbpp");
}

#[test]
fn rain_of_death_eases_auto_fire() {
    let setup = red("rain_of_death = 1").gun("auto_fire = true").rounds(2);
    setup.script("use rain_of_death if round == 1; autofire").fight("- -").pools("yygpp yygppp");
}

#[test]
fn master_starhopper_and_galaxy_mapper_ease_the_jump() {
    red("master_starhopper = 1").script("jump").fight("-").pools("ggp").ends("red.crew_strain 2");
    red("galaxy_mapper = 1")
        .set("talents.dim = { on = 'checks', setback = 2 }")
        .red("pilot.talents.dim = 1")
        .script("jump")
        .fight("-")
        .pools("ggppk");
}

#[test]
fn pride_and_joy_shrinks_a_large_ship_for_two_rounds() {
    let setup = duel().red("silhouette = 4").blue("silhouette = 4, pilot.talents.supreme_pride_and_joy = 1");
    setup.reply("use supreme_pride_and_joy").rounds(3).fight("- - -").pools("yygpp yygppp yygpp");
}

#[test]
fn intense_focus_and_touch_of_fate_last_for_one_check() {
    let setup = red("intense_focus = 1, touch_of_fate = 1").rounds(2);
    setup.script("use intense_focus if round == 1; use touch_of_fate; attack").fight("- -").pools("yyybbpp yygpp");
}

#[test]
fn double_or_nothing_doubles_more_at_each_stage() {
    let becomes = |rank, roll| {
        let story = red(&format!("double_or_nothing = {rank}")).script("use double_or_nothing; attack").fight("SSA!");
        story
            .pools("yygppp")
            .sees([Cue::exactly(Event::RollBecomes(roll))])
            .ends(&format!("blue.hull_trauma {}", 4 + roll.successes));
    };
    becomes(1, Roll { triumphs: 1, ..Roll::new(2, 2) });
    becomes(2, Roll { triumphs: 1, ..Roll::new(4, 2) });
    becomes(3, Roll { triumphs: 2, ..Roll::new(4, 2) });
}

#[test]
fn master_driver_is_master_pilot_on_the_ground() {
    let setup = red("master_driver = 1").gun("count = 2").script("master_pilot attack; attack");
    setup.red("kind = 'landspeeder'").fight("- -").ends("red.attacks 2");
    setup.fight("-").ends("red.attacks 1");
}

#[test]
fn piloting_goes_by_the_kind_of_craft() {
    let setup = duel().red("pilot = { piloting_space = 3, piloting_planetary = 1 }").script("gain_advantage");
    setup.fight("-").pools("yyypp");
    setup.red("kind = 'airspeeder'").fight("-").pools("yggpp");
}

#[test]
fn galaxy_mapper_halves_the_time_of_a_jump() {
    let rounds = |talents| red(talents).set("sides.attackers.goal = 'escape'").script("jump").rounds(9).fight("S");
    rounds("").ends("fight.rounds 4");
    rounds("galaxy_mapper = 1").ends("fight.rounds 2");
}

#[test]
fn a_jump_is_harder_in_a_damaged_ship() {
    for (hull_trauma, pool) in [(0, "ggpp"), (5, "ggppp"), (10, "ggpppp")] {
        duel().red(&format!("start.hull_trauma = {hull_trauma}")).script("jump").fight("-").pools(pool);
    }
}
