//! Plot Course: each success removes one of the terrain's setback dice.

use crate::engine::prelude::*;

static PLOTTED: Effect = Effect::new("plotted course", Repeat::Renews, |it, course| it.terrain_removed = course.amount);

pub const PLOT_COURSE: StepRule = StepRule {
    terms: StepTerms {
        open_to: |seat, argument| named_crew(seat, argument).and(require(seat.encounter.has_terrain(), Skip::NoEffect)),
        ..StepTerms::ACTION
    },
    allowed: |_, _, _| Ok(()),
    apply: |fight, turn, ()| {
        let skill =
            if fight.encounter().follows_genesys(Switch::Actions) { Skill::Piloting } else { Skill::Astrogation };
        let roll = fight.check_either(&turn.actor, &[(skill, AVERAGE), (Skill::Perception, HARD)]);
        if roll.passed() {
            fight.start_effect(turn.unit(), PLOTTED.lasting(fight.for_rounds(1)).of(roll.successes as u8));
        }
    },
};
