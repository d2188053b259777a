//! Not Today: once a fight, a Destiny point leaves a wreck of a ship that would be destroyed.

use crate::engine::prelude::*;

static SAVED: Effect = Effect::marker("saved by Not Today", Repeat::Renews);

pub fn add_hooks(hooks: &mut Hooks) {
    hooks.fate_changes.push(save);
}

fn save<'p>(fight: &mut Fight<'p>, id: UnitRef<'p>) {
    let unit = &fight[id];
    let can_save = !unit.minion && unit.spec.roles.iter().any(|role| role.talent(Talent::NotToday) > 0);
    // Before the first round, a ship is lost only by having been lost in an earlier sortie.
    if can_save
        && fight.round > 0
        && unit.fate == Fate::Destroyed
        && fight.effect(id, &SAVED).is_none()
        && fight.has_destiny_point(id).is_ok()
    {
        fight.state.spend_destiny_point(id);
        fight.start_effect(id, SAVED.lasting(Until::Removed));
        fight.state.set_fate(id, Fate::Wrecked);
    }
}
