//! What an expert looks at in choosing a maneuver or an action.

use super::features::strength;
use super::weights::{Details, Features, flag, padded, share};
use crate::engine::{Firepower, Placing, Spent, State, Status, Turn, UnitRef};
use crate::policy::Argument;
use crate::rules::{Range, distance_flown};

/// A turn, between two of its steps.
pub struct View<'v, 'p> {
    state: &'v State<'p>,
    turn: &'v Turn<'p>,
    firepower: &'v Firepower,
    target: Option<UnitRef<'p>>,
    placing: Placing,
    exposure: [f32; 3],
    /// Of the longest weapon that is ready.
    reach: Option<u32>,
    has_action: bool,
    pub can_attack: bool,
}

impl<'v, 'p> View<'v, 'p> {
    pub fn new(state: &'v State<'p>, turn: &'v Turn<'p>, firepower: &'v Firepower) -> Self {
        let (actor, placing) = (turn.actor(), state.placing(turn.actor()));
        let ready =
            state.weapons(actor).iter().filter(|it| state[state[actor.unit].gun(it.mount)].is_usable(state.round));
        let has_action = !turn.spent().contains(Spent::ACTION);
        Self {
            state,
            turn,
            firepower,
            target: state.target(turn).ok(),
            placing,
            exposure: firepower.exposure(state, actor.unit, placing),
            reach: ready.map(|shot| shot.weapon.range.distance()).max(),
            has_action,
            can_attack: has_action && turn.known_in_range().unwrap_or_else(|| state.best_shot(turn).is_some()),
        }
    }

    pub fn features(&self) -> Features {
        let (state, actor, spent) = (self.state, self.turn.actor(), self.turn.spent());
        let (unit, member) = (&state[actor.unit], &state[actor.member]);
        let target = self.target.map_or(unit, |target| &state[target]);
        let distance = unit.position.abs_diff(target.position);
        let is_out_of_range = self.has_action && !self.can_attack;
        let has_maneuver = !spent.contains(Spent::FREE_MANEUVER);
        let hull = share(unit.hull, unit.hull_limit);
        let is_about_to_act = flag(self.can_attack);
        let enemies = state[unit.side.enemy()].ships;
        [
            1.0,
            is_about_to_act,
            flag(is_out_of_range),
            flag(is_out_of_range && !(actor.role.is_pilot && has_maneuver)),
            flag(!self.has_action),
            flag(unit.speed == 0),
            flag(!has_maneuver),
            self.exposure[0],
            flag(distance == 0),
            flag((1..=2).contains(&distance)),
            share(member.aim.boost_dice(), 2),
            hull,
            hull * hull,
            share(unit.strain, unit.strain_limit),
            flag(unit.strain_left() < 4),
            share(member.strain, actor.role.character().strain_threshold),
            flag(member.strain_left() < 4),
            flag(unit.has(Status::EVASIVE)),
            flag(unit.has(Status::ON_TARGET)),
            flag(unit.has(Status::JUMPING)),
            flag(self.target.is_some_and(|target| state.has_advantage(actor, target))),
            flag(unit.advantages_against > 0),
            share(unit.max_speed.saturating_sub(unit.speed), 2),
            flag((3..=4).contains(&distance)),
            flag((5..=6).contains(&distance)),
            flag((7..=8).contains(&distance)),
            flag(distance > 8),
            flag(spent.contains(Spent::PILOT_MANEUVER)),
            self.exposure[1],
            self.exposure[0] * flag(!self.has_action),
            self.exposure[1] * flag(!self.has_action),
            flag(state.round == 1),
            share(state.round, state.encounter().max_rounds),
            flag(enemies == 1),
            1.0 - 2.0 / (f32::from(enemies) + 1.0).max(2.0),
            1.0 / f32::from(state[unit.side].ships.max(1)),
            1.0 - strength(target),
            is_about_to_act * share(target.hull_left(), target.hull_threshold),
            flag(target.acted),
            flag(target.minion),
            flag(target.has(Status::EVASIVE)),
            flag(target.has(Status::ON_TARGET)),
            flag(state.weapons(actor).iter().any(|it| state[unit.gun(it.mount)].ammo.is_some_and(|ammo| ammo > 0))),
            flag(self.reach.is_some_and(|reach| reach > 0)),
            share(
                unit.defense[state.zone_threatened(actor.unit, self.target).unwrap_or_else(|| unit.weakest_zone())],
                2,
            ),
            share(unit.crits_taken as i32, 2),
            share(state[unit.side].destiny, 3),
            flag(!unit.is_fighting()),
        ]
    }

    /// `None` if the weapon cannot fire at the target.
    pub fn attack(&self, weapon: Argument) -> Option<Details> {
        let (state, actor, target) = (self.state, self.turn.actor(), self.target?);
        let shot = state.shot(actor, target, |shot| shot.is_named_by(weapon))?;
        let forecast = state.forecast(actor, target, shot, state[actor.member].aim);
        let ammo = state[state[actor.unit].gun(shot.mount)].ammo.map_or(0.0, |ammo| 1.0 / f32::from(ammo.max(1)));
        let progress = if shot.damage.ion {
            share(state[target].strain, state[target].strain_limit)
        } else {
            share(state[target].hull, state[target].hull_limit)
        };
        Some(padded([
            forecast.damage.min(2.0).sqrt(),
            forecast.kill,
            forecast.hit,
            forecast.damage.min(2.0),
            flag(forecast.damage == 0.0),
            progress,
            ammo,
            flag(ammo > 0.0) * share(state[target].flying.saturating_sub(1), 3),
        ]))
    }

    pub fn movement(&self, after: Placing) -> Details {
        let (state, id) = (self.state, self.turn.actor().unit);
        let Some(target) = self.target else { return [0.0; _] };
        let (unit, enemy) = (&state[id], &state[target]);
        let [was, distance] = [self.placing, after].map(|it| it.position.abs_diff(enemy.position));
        let exposure = self.firepower.exposure(state, id, after);
        let change: [f32; 3] = std::array::from_fn(|moves| exposure[moves] - self.exposure[moves]);
        let reaches = |distance: u32, more: u32| flag(self.reach.is_some_and(|reach| distance <= reach + more));
        let gain = |more: u32| reaches(distance, more) - reaches(was, more);
        let (own_move, their_move) = (distance_flown(unit.speed), distance_flown(enemy.speed));
        let bearing = |placing| self.firepower.bearing(state, id, target, placing);
        let defense =
            |placing: Placing| share(enemy.defense[enemy.bearing_of(placing.approach)], 2) * flag(enemy.is_large());
        let acted = flag(!self.has_action);
        let mut details: Details = padded([
            change[0],
            bearing(after) - bearing(self.placing),
            gain(0) * (1.0 - acted),
            change[1] * acted,
            change[0] * acted,
            change[1],
            change[2],
            change[1] * share(unit.hull, unit.hull_limit),
            flag(exposure[1] == 0.0) - flag(self.exposure[1] == 0.0),
            gain(their_move),
            gain(own_move + their_move),
            defense(after) - defense(self.placing),
            flag(distance > Range::Extreme.distance()),
        ]);
        // The last ten say what the distance then is.
        details[14 + distance.min(9) as usize] = flag(distance != was);
        details
    }
}
