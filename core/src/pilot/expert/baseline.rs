//! How a fight is likely to end, from how it stands. A choice is judged by how much better it did than that.

use std::ops::Range;

use super::decision::Trace;
use super::features::strength;
use super::weights::{add_scaled, dot, flag, share};
use crate::engine::{Actor, Fate, Firepower, State, Status, Unit};

const GENERAL: usize = 8;
const PER_ENTRY: usize = 16;
const LEARNING_RATE: f32 = 0.2;

/// A logistic model, fitted by AdaGrad after each fight.
#[derive(Clone)]
pub struct Baseline {
    weights: Vec<f32>,
    squares: Vec<f32>,
    gradient: Vec<f32>,
}

impl Trace {
    /// The decisions that follow are judged against this moment.
    pub fn note<'p>(&mut self, state: &State<'p>, actor: &Actor<'p>, has_rolled: bool, firepower: &Firepower) {
        let exposure = firepower.exposure(state, actor.unit, state.placing(actor));
        let own = &state[actor.unit];
        let nearest = state.clusters[own.side.enemy()].distance_from(own.position).unwrap_or(0);
        let general: [f32; GENERAL] = [
            1.0,
            share(state.round, state.encounter().max_rounds),
            flag(has_rolled),
            exposure[0] * flag(has_rolled),
            exposure[1],
            flag(nearest <= actor.role.reach && !has_rolled),
            share(nearest as i32, 16),
            share(state[own.side].destiny, 4),
        ];
        self.moments.extend(general);
        let first = self.moments.len();
        self.moments.resize(first + PER_ENTRY * state.setup.specs.len(), 0.0);
        for id in state.unit_refs().filter(|&id| state[id].flying > 0) {
            let (unit, pilot) = (&state[id], &state[state[id].pilot()]);
            let (weight, strength) = (f32::from(unit.size) / f32::from(unit.ship().count), strength(unit));
            let strain = share(unit.strain, unit.strain_limit);
            let ammo =
                unit.mounts().take(4).filter_map(|mount| state[unit.gun(mount)].ammo).map(i32::from).sum::<i32>();
            let values: [f32; PER_ENTRY] = [
                share(unit.flying, unit.size),
                strength,
                strength.sqrt(),
                strain,
                strain * strain,
                share(pilot.strain, pilot.role.character().strain_threshold),
                share(ammo, 6),
                flag(pilot.last_turn < state.round) * strength,
                flag(unit.has(Status::EVASIVE)) - flag(unit.has(Status::ON_TARGET)),
                state.jump_countdown(id).map_or(0.0, |rounds| 1.0 / f32::from(rounds.max(1))) + tasks_done(state, unit),
                flag(unit.fate == Fate::Escaped || unit.has(Status::JUMPING)),
                share(unit.crits_taken as i32, 3),
                share(unit.defense[unit.strongest_zone], 4) + share(state.wingman_count(id), 4),
                flag(unit.advantage_over.is_some()),
                flag(unit.approach != unit.ship().approach),
                share(unit.speed, unit.ship().class.speed) - 1.0,
            ];
            let sums = &mut self.moments[first + PER_ENTRY * usize::from(unit.entry)..][..PER_ENTRY];
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
        }
        // Features that vary about 0 are fitted sooner.
        for sums in self.moments[first..].chunks_exact_mut(PER_ENTRY) {
            sums[..3].iter_mut().for_each(|sum| *sum = 2.0 * (*sum - 0.6));
        }
        self.places.push(u32::from(state.round) << 17 | u32::from(actor.member.id().0) << 1 | u32::from(has_rolled));
    }
}

/// The shares of their successes that the ship's tasks have, added up.
fn tasks_done<'p>(state: &State<'p>, unit: &Unit<'p>) -> f32 {
    let tasks =
        state.encounter().tasks.iter().zip(&state.task_successes).filter(|(task, _)| task.is_open_to(unit.ship()));
    tasks.fold(0.0, |sum, (task, &successes)| sum + share(successes, task.successes))
}

impl Baseline {
    pub fn new(entries: usize) -> Self {
        let zeros = vec![0.0; GENERAL + PER_ENTRY * entries];
        Self { weights: zeros.clone(), squares: vec![1.0; zeros.len()], gradient: zeros }
    }

    /// Adds each moment's advantage, and learns from the fight. `lambda` is that of generalised advantage estimation.
    pub fn judge(&mut self, trace: &Trace, moments: Range<usize>, reward: f32, lambda: f32, advantages: &mut Vec<f32>) {
        let (first, mut outcome) = (advantages.len(), reward);
        let width = self.weights.len();
        for features in trace.moments[width * moments.start..width * moments.end].chunks_exact(width).rev() {
            let expected = 1.0 / (1.0 + libm::expf(-dot(&self.weights, features)));
            advantages.push(outcome - expected);
            add_scaled(&mut self.gradient, features, outcome - expected);
            outcome = expected + lambda * (outcome - expected);
        }
        advantages[first..].reverse();
        for ((weight, squares), gradient) in self.weights.iter_mut().zip(&mut self.squares).zip(&mut self.gradient) {
            *squares += *gradient * *gradient;
            *weight += LEARNING_RATE * std::mem::take(gradient) / squares.sqrt();
        }
    }
}
