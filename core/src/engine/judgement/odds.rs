//! What a choice would come to, for a pilot to weigh it by. Nothing here changes the fight or rolls a die.

use std::array::from_fn;
use std::cell::RefCell;

use crate::dice::{Check, Die, Pool};
use crate::engine::actions::fire;
use crate::engine::combat::shot::Shot;
use crate::engine::genesys::movement;
use crate::engine::maneuvers::{fly, turning};
use crate::engine::purchases::extra_hit;
use crate::engine::{Actor, Choice, State, Step, Turn, UnitRef};
use crate::policy::Argument;
use crate::rules::{Quality, Zone};

/// More successes or advantage than these count as the most.
const SUCCESSES: usize = 8;
const ADVANTAGE: usize = 7;
const CACHED_POOLS: usize = 1021;
const CACHED_FORECASTS: usize = 1024;

/// The chance of each number of successes from 0, with each amount of advantage from 0.
type Chances = [[f32; ADVANTAGE + 1]; SUCCESSES + 1];

thread_local! {
    static CACHE: RefCell<Vec<(Option<Pool>, Chances)>> = RefCell::new(vec![(None, Chances::default()); CACHED_POOLS]);
    static FORECASTS: RefCell<Vec<Option<(ForecastKey, Forecast)>>> = RefCell::new(vec![None; CACHED_FORECASTS]);
}

/// All that a forecast depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ForecastKey {
    check: Check,
    /// Of one hit, by successes from 1.
    damages: [i32; SUCCESSES],
    /// What the target can take without losing a ship, and what ends it.
    left: i32,
    most: i32,
    linked: i32,
}

/// An attack whose advantage goes to Linked. Reactions, Triumphs and Critical Hits are left out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forecast {
    pub hit: f32,
    /// On average, as a share of the target's threshold. Damage past what ends the target does not count.
    pub damage: f32,
    /// The chance that the target loses a ship.
    pub kill: f32,
}

/// Where a ship stands against its target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Placing {
    pub position: i32,
    pub approach: Zone,
    /// The ship's arc that the target is in.
    pub arc: Zone,
}

impl<'p> State<'p> {
    /// With `more` dice, such as those of aiming.
    pub fn forecast(&self, actor: &Actor<'p>, target: UnitRef<'p>, shot: &Shot<'_>, more: Check) -> Forecast {
        let enemy = &self[target];
        let zone = self.zone_threatened(target, Some(actor.unit)).unwrap_or_else(|| enemy.weakest_zone());
        let (left, threshold) = if shot.damage.ion {
            (enemy.strain_left(), enemy.strain_threshold)
        } else {
            (enemy.hull_left(), enemy.hull_threshold)
        };
        let sum = cached_forecast(ForecastKey {
            check: self.attack_dice(actor, target, shot, zone) + self.pending(actor.unit) + more,
            damages: from_fn(|extra| self.damage_to(target, zone, &shot.damage, shot.damage.base + 1 + extra as i32)),
            left,
            most: left + 1 + i32::from(enemy.flying.saturating_sub(1)) * threshold,
            linked: shot.weapon.rank(Quality::Linked).into(),
        });
        Forecast { damage: sum.damage / threshold.max(1) as f32, ..sum }
    }

    /// Of those that can fire at the turn's target; on a tie, the one that a plain `attack` prefers.
    pub(in crate::engine) fn most_damaging_shot(&self, turn: &Turn<'p>) -> Option<&'p Shot<'p>> {
        let (actor, target) = (&turn.actor, self.target(turn).ok()?);
        let usable =
            self.weapons(actor).iter().filter_map(|it| self.shot(actor, target, |shot| shot.mount == it.mount));
        let weighed = usable.map(|shot| (self.forecast(actor, target, shot, self[actor.member].aim).damage, shot));
        weighed.min_by(|one, other| other.0.total_cmp(&one.0)).map(|(_, shot)| shot)
    }

    /// For an attack on the turn's target that names no weapon: its kind, and the weapon that it picks, unless that
    /// is simply the first that can fire.
    pub fn unnamed_attack(&self, turn: &Turn<'p>, choice: &Choice) -> Option<(Step, Option<Argument>)> {
        match (choice.step(), choice.argument()) {
            (Step::Fire | Step::FireInPassing, _) => {
                let ((_, shot), step) = (fire::FIRE.allowed)(self, turn, Argument::None).ok()?;
                Some((step, Some(shot.name)))
            }
            (step, Argument::None) => Some((step, None)),
            (step, Argument::Best) => Some((step, Some(self.most_damaging_shot(turn)?.name))),
            _ => None,
        }
    }

    pub fn placing(&self, actor: &Actor<'p>) -> Placing {
        let unit = &self[actor.unit];
        let arc = actor.target.map_or(Zone::Fore, |target| unit.bearing_of(self[target].approach));
        Placing { position: unit.position, approach: unit.approach, arc }
    }

    /// `None` for a step that moves no ship, or is not allowed.
    pub fn placing_after(&self, turn: &Turn<'p>, step: Step, argument: Argument) -> Option<Placing> {
        let now = self.placing(&turn.actor);
        let flown = |distance| Placing { position: now.position + distance, ..now };
        match step {
            Step::CloseIn => (fly::CLOSE_IN.allowed)(self, turn, argument).ok().map(flown),
            Step::Withdraw => (fly::WITHDRAW.allowed)(self, turn, argument).ok().map(flown),
            Step::FlyToDestination => (fly::TO_DESTINATION.allowed)(self, turn, argument).ok().map(flown),
            Step::ForcedCloseIn => (movement::CLOSE_IN.allowed)(self, turn, argument).ok().map(flown),
            Step::ForcedWithdraw => (movement::WITHDRAW.allowed)(self, turn, argument).ok().map(flown),
            Step::ForcedToDestination => (movement::TO_DESTINATION.allowed)(self, turn, argument).ok().map(flown),
            Step::Flank => {
                (turning::FLANK.allowed)(self, turn, argument).ok().map(|approach| Placing { approach, ..now })
            }
            Step::ComeAbout => {
                let facing = (turning::COME_ABOUT.allowed)(self, turn, argument).ok()?;
                Some(Placing { arc: self[turn.actor.target?].approach.relative_to(facing), ..now })
            }
            _ => None,
        }
    }
}

/// An expert weighs the same few attacks again and again.
fn cached_forecast(key: ForecastKey) -> Forecast {
    let ForecastKey { check, damages, left, most, linked } = key;
    let mixed = [damages[SUCCESSES - 1], left, most, linked].iter().fold(0_u64, |hash, &it| hash << 8 ^ it as u64);
    let slot = ((check.key() ^ mixed << 3).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize % CACHED_FORECASTS;
    FORECASTS.with_borrow_mut(|known| match &mut known[slot] {
        Some((seen, forecast)) if *seen == key => *forecast,
        other => other.insert((key, work_out(&key))).1,
    })
}

/// With the damage in points.
fn work_out(&ForecastKey { check, damages, left, most, linked }: &ForecastKey) -> Forecast {
    let mut sum = Forecast::default();
    for (chances, each) in chances(check.pool())[1..].iter().zip(damages) {
        for (&chance, advantage) in chances.iter().zip(0..) {
            let damage = each * (1 + linked.min(advantage / i32::from(extra_hit::PRICE)));
            sum.hit += chance;
            sum.damage += chance * damage.min(most) as f32;
            sum.kill += if damage > left { chance } else { 0.0 };
        }
    }
    sum
}

pub(in crate::engine) fn chances(pool: Pool) -> Chances {
    let slot = Die::ALL.iter().fold(0, |hash, &die| hash * 11 + usize::from(pool.count(die))) % CACHED_POOLS;
    CACHE.with_borrow_mut(|cache| {
        if cache[slot].0 != Some(pool) {
            cache[slot] = (Some(pool), count_chances(pool));
        }
        cache[slot].1
    })
}

/// Leaving Triumphs and Despairs out makes this far quicker than a whole distribution.
fn count_chances(pool: Pool) -> Chances {
    const EDGE: i16 = 16;
    const WIDTH: usize = 2 * EDGE as usize + 1;
    let index = |symbols: i16| (symbols.clamp(-EDGE, EDGE) + EDGE) as usize;
    let cells = || (-EDGE..=EDGE).flat_map(|successes| (-EDGE..=EDGE).map(move |advantage| (successes, advantage)));
    let mut grid = [[0.0_f32; WIDTH]; WIDTH];
    grid[index(0)][index(0)] = 1.0;
    for die in pool.dice() {
        let before = std::mem::replace(&mut grid, [[0.0; WIDTH]; WIDTH]);
        for (successes, advantage) in cells() {
            let chance = before[index(successes)][index(advantage)] / die.faces().len() as f32;
            for face in if chance > 0.0 { die.faces() } else { &[] } {
                grid[index(successes + face.successes)][index(advantage + face.advantages)] += chance;
            }
        }
    }
    let mut chances = Chances::default();
    for (successes, advantage) in cells() {
        let at_most = |symbols: i16, most: usize| (symbols.max(0) as usize).min(most);
        chances[at_most(successes, SUCCESSES)][at_most(advantage, ADVANTAGE)] +=
            grid[index(successes)][index(advantage)];
    }
    chances
}
