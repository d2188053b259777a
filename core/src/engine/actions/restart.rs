//! Restarting a wreck.

use crate::engine::combat::critical_hits::CriticalHitSource;
use crate::engine::genesys::components::PATCHED_UP;
use crate::engine::prelude::*;

static RESTARTED: Effect = Effect::new("restarted", Repeat::Renews, |it, _| {
    it.status |= Status::NO_WEAPONS;
    it.top_speed = it.top_speed.min(1);
    it.handling = -3;
});

pub const RESTART: StepRule = StepRule {
    terms: StepTerms {
        open_to: those_who_can_reach_the_hull,
        works_when: |fate, _| fate == Fate::Wrecked,
        hooks: |hooks| hooks.after_hit.push(suffer_hit),
        ..StepTerms::ACTION
    },
    allowed: |state, turn, _| require(state[turn.unit()].fate == Fate::Wrecked, Skip::NothingToMend),
    apply: |fight, turn, ()| {
        let unit = turn.unit();
        if fight.check_against(&turn.actor, Skill::Mechanics, HARD).passed() {
            fight.state[unit].hull = fight[unit].hull_threshold - 1;
            let is_genesys = fight.encounter().follows_genesys(Switch::Thresholds);
            fight.start_effect(unit, if is_genesys { &PATCHED_UP } else { &RESTARTED }.lasting(Until::Removed));
            fight.meet_fate(unit, if fight[unit].strain_left() < 0 { Fate::Disabled } else { Fate::Fighting });
        }
    },
};

/// Each hit that damages a restarted ship is one Critical Hit, with this added. If the hit wrecks it again, that is the
/// Critical Hit for being wrecked.
pub fn critical_hit_bonus<'p>(state: &State<'p>, unit: UnitRef<'p>) -> Option<i32> {
    state.effect(unit, &RESTARTED).map(|_| 30)
}

fn suffer_hit<'p>(fight: &mut Fight<'p>, hit: &Hit<'p>) {
    let keeps_its_fate = fight[hit.target].fate == hit.fate_before && fight.is_a_target(hit.target);
    if let Some(bonus) = critical_hit_bonus(fight, hit.target).filter(|_| hit.damage > 0 && keeps_its_fate) {
        fight.critical_hit(hit.target, CriticalHitSource { bonus, ..CriticalHitSource::NO_ATTACKER });
    }
}
