//! Flying through asteroids and the like.

use crate::dice::{Check, Roll};
use crate::engine::model::hooks::Hooks;
use crate::engine::state::{State, Status, UnitRef};
use crate::engine::{Actor, Encounter, Fight, Spent, Turn, UnitEvent};
use crate::rules::{Collision, Range, Switch, Terrain};

pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    // In a chase, the chase roll is the round's terrain check. Genesys has one only for a ship that moves.
    if encounter.has_terrain() && !encounter.is_chase() && !encounter.follows_genesys(Switch::Movement) {
        hooks.pilots_turn_opens.push((Status::MAY_MEET_TERRAIN, fly_through_terrain));
    }
}

fn fly_through_terrain<'p>(fight: &mut Fight<'p>, turn: &mut Turn<'p>) {
    let terrain = fight.terrain_at(turn.unit());
    if fight.is_under_way(turn.unit()) && terrain != Terrain::Clear {
        fight.tell_of(turn.unit(), UnitEvent::TerrainCheck);
        if !fight.terrain_check(&turn.actor, terrain).passed() {
            turn.spent |= Spent::FLY_MANEUVERS;
        }
    }
}

impl<'p> State<'p> {
    /// The ship's own, or else the worst of the scenario's and those of the stretches that it is in.
    pub fn terrain_at(&self, id: UnitRef<'p>) -> Terrain {
        self.terrain_along(id, 0)
    }

    /// The worst that it meets on a move of this `distance`.
    pub fn terrain_along(&self, id: UnitRef<'p>, distance: i32) -> Terrain {
        self[id].spec.terrain.unwrap_or_else(|| self.terrain_between([self[id].position, self[id].position + distance]))
    }

    #[inline(never)]
    fn terrain_between(&self, ends: [i32; 2]) -> Terrain {
        let around = self.encounter().stretches.iter().filter(|stretch| {
            let [one, other] = ends.map(|it| it - self.setup.specs[stretch.near].start_position);
            let nearest = if (one < 0) == (other < 0) { one.unsigned_abs().min(other.unsigned_abs()) } else { 0 };
            let furthest = one.unsigned_abs().max(other.unsigned_abs());
            Range::band_at(nearest) <= stretch.to as u8 && Range::band_at(furthest) >= stretch.from as u8
        });
        around.fold(self.encounter().terrain, |worst, stretch| worst.max(stretch.terrain))
    }

    pub(in crate::engine) fn is_under_way(&self, id: UnitRef<'p>) -> bool {
        let unit = &self[id];
        unit.is_fighting() && unit.speed > 0 && !unit.has(Status::HELD)
    }
}

impl<'p> Fight<'p> {
    #[inline(always)]
    pub(in crate::engine) fn terrain_check(&mut self, pilot: &Actor<'p>, terrain: Terrain) -> Roll {
        let id = pilot.unit;
        let setback = Check::setback(terrain.setback_dice().saturating_sub(self[id].figures.terrain_removed));
        let roll = self.piloting_check(pilot, terrain.difficulty(self[id].speed, self[id].silhouette()) + setback);
        if terrain != Terrain::Clear && !roll.passed() {
            self.state[id].speed -= 1;
            if roll.despairs > 0 {
                self.collide(id, None, Collision::Major);
            }
        }
        roll
    }
}
