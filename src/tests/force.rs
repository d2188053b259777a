//! Force dice. A pick of 0 to 6 is a dark face, 7 or 8 one light point, and 9 to 11 two.

use super::cues::*;
use super::harness::Setup;
use super::special_rules::red;
use crate::dice::Roll;

fn adept(talents: &str, rating: u8) -> Setup {
    red(talents).red(&format!("pilot.force_rating = {rating}"))
}

fn becomes(successes: i16, advantage: i16) -> Cue {
    Cue::exactly(Event::RollBecomes(Roll::new(successes, advantage)))
}

#[test]
fn enhance_buys_successes_until_piloting_passes_and_then_advantage() {
    let setup = adept("enhance = 1", 2).script("gain_advantage");
    setup.fight("F #11 #7").sees([Cue::exactly(Event::ForceDice { dice: 2, points: 3 }), becomes(1, 1)]);
    setup.fight("FFF #11 #0").sees([becomes(-3, 2)]);
    adept("enhance = 1", 2).fight("F").never(any!(Event::ForceDice { .. }));
}

#[test]
fn intuitive_strike_takes_two_points_for_a_symbol() {
    adept("intuitive_strike = 1", 2).fight("- #11 #7").sees([becomes(1, 0)]).ends("red.hits 1");
    adept("intuitive_strike = 1", 1).fight("- #7").ends("red.hits 0");
}

#[test]
fn intuitive_navigation_helps_the_jump() {
    adept("intuitive_navigation = 1", 1).script("jump").fight("- #7").sees([becomes(1, 0)]);
}

#[test]
fn intuitive_evasion_commits_dice_for_a_strain_a_round() {
    let setup =
        adept("intuitive_evasion = 2, intuitive_strike = 1", 3).script("use intuitive_evasion; attack").reply("attack");
    let story = setup.rounds(2).fight("- - - -");
    story
        .pools("yygpp yygrr yygpp yygrr")
        .sees([Cue::exactly(Event::ForceDice { dice: 1, points: 0 })])
        .ends("red.crew_strain 3");
    let tired = setup.red("pilot.strain_threshold = 2").script("use intuitive_evasion if round == 1");
    tired.rounds(2).fight("- -").pools("yygrr yygpp");
    adept("intuitive_evasion = 2", 1).script("use intuitive_evasion").reply("attack").fight("-").pools("yygrp");
}

#[test]
fn superhuman_reflexes_cancels_a_despair() {
    let setup = red("superhuman_reflexes = 1").red("pilot.cool = 2").script("gain_advantage");
    setup.fight("F?").sees([becomes(1, 0)]);
}

#[test]
fn enhance_buys_successes_where_they_are_compared() {
    let chase = adept("enhance = 1", 1).rules("chase = true").set("sides.attackers.goal = 'escape', range = 'short'");
    chase.script("").fight("S #9 SS").sees([becomes(3, 0)]);
}
