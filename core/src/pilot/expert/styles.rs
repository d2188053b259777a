//! The habits that practice starts from. Small steps cannot find a gain that takes several changes at once.

use super::Choices;
use super::choices::Common;
use super::features::Targeted;
use super::turn_features::{Attacking, Moving, When};
use super::weights::{Features, Weights};
use crate::engine::{Encounter, React, Role, Spend, Step, Time};
use crate::pilot::Plan;
use crate::policy::{Argument, Prefix};
use crate::rules::{Goal, Side, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Close in, aim and fire.
    Brawl,
    /// Let the enemy come.
    Wait,
    /// Fire, and then fly out of reach.
    HitAndRun,
    /// Go to where the fewest guns bear.
    Flank,
    /// The same, and then hit and run from there.
    FlankAndRun,
    /// Plot the jump, and fight until it comes.
    Jump,
    Flee,
    /// Go for the ships that an objective hangs on, past any others.
    Strike,
}

impl Style {
    /// Those that could make a difference to the side.
    pub fn open_to(encounter: &Encounter, side: Side) -> Vec<Self> {
        let faction = &encounter.sides[side];
        let may_leave = faction.goal != Goal::Defeat || faction.plays_for.is_some() || faction.wins_if.is_some();
        let is_objective = |entry: usize| encounter.ships[entry].side != side && encounter.is_objective(entry, side);
        let experts = || encounter.seats().filter(|it| it.ship.side == side && it.crew.policy.expert.is_some());
        let flies = !encounter.is_chase() && experts().any(|seat| seat.is_pilot());
        let faces_large_ship = encounter.ships.iter().any(|ship| ship.side != side && ship.class.is_large());
        let styles = [
            (Self::Brawl, true),
            (Self::Wait, flies && encounter.range.distance() > 0),
            (Self::HitAndRun, flies),
            (Self::Flank, faces_large_ship),
            (Self::FlankAndRun, faces_large_ship && flies),
            (Self::Jump, may_leave && experts().any(|seat| seat.ship.class.hyperdrive)),
            (Self::Flee, may_leave),
            (Self::Strike, (0..encounter.ships.len()).any(is_objective)),
        ];
        styles.into_iter().filter_map(|(style, is_open)| is_open.then_some(style)).collect()
    }

    pub fn weights(self, plan: &Plan<'_>, side: Side) -> Weights {
        let mut weights = Weights::zero(plan.rows[side]);
        for role in plan.setup.roles().filter(|role| role.seat.ship.side == side) {
            plan.choices[role.id].iter().for_each(|choices| self.teach(role, choices, &mut weights));
        }
        weights
    }

    /// Sets the seat's rows.
    fn teach(self, role: &Role<'_>, choices: &Choices, weights: &mut Weights) {
        let rows = &mut weights.rows;
        for open in &choices.steps {
            let step = open.choice.choice.step();
            let is_in_script = role.seat.own_lines::<Step>().iter().any(|line| line.verb == step);
            set(&mut rows[open.row], self.preference(step, open.choice.argument, is_in_script));
        }
        set(&mut rows[choices.row(Common::EndTurn)], &[(When::CanAttack, -3.0)]);
        set(&mut rows[choices.prefix_row(Prefix::Push)], &[(When::Always, -1.5)]);
        set(&mut rows[choices.prefix_row(Prefix::Trade)], &[(When::Always, -5.0), (When::OutOfRange, 3.0)]);

        let attack = &mut rows[choices.row(Common::Attack)];
        (attack[Attacking::Damage as usize], attack[Attacking::Kill as usize]) = (1.5, 0.5);
        let movement = &mut rows[choices.row(Common::Movement)];
        movement[Moving::RuleAtCheck as usize] = if role.seat.ship.class.is_large() { 6.0 } else { 0.0 };
        match self {
            Self::Flank | Self::FlankAndRun => movement[Moving::Exposure as usize] = -3.0,
            Self::HitAndRun => {
                (movement[Moving::CanAttack as usize], movement[Moving::ExposureAfterActing as usize]) = (2.0, -2.0);
            }
            _ => {}
        }
        let target = &mut rows[choices.row(Common::Target)];
        let preferences = [
            (Targeted::InRange, 2.0),
            (Targeted::Distance, -3.0),
            (Targeted::Kill, 2.0),
            (Targeted::Damaged, 2.0),
            (Targeted::Last, 0.5),
            (Targeted::Protected, if self == Self::Strike { 8.0 } else { 2.0 }),
        ];
        preferences.into_iter().for_each(|(detail, weight)| target[detail as usize] = weight);
        rows[choices.row(Common::Slot)][0] = 1.0;

        // The seat's own lists say what is usually worth having.
        let place = |spend| role.seat.own_lines::<Spend>().iter().position(|line| line.verb == spend);
        for open in &choices.purchases {
            rows[open.row][0] = match open.choice.0 {
                Spend::Maneuver if self == Self::HitAndRun => 4.0,
                Spend::ExtraHit | Spend::Blast => 5.0,
                spend => place(spend).map_or(1.5, |place| (4.5 - 0.4 * place as f32).max(2.0)),
            };
        }
        for open in &choices.hit_changes {
            rows[open.row][0] = place(open.choice.0).map_or(-2.5, |_| 1.0);
        }
        for open in &choices.reactions {
            let is_listed = role.seat.own_lines::<React>().iter().any(|line| line.verb == open.choice);
            rows[open.row][..2].copy_from_slice(&[if is_listed { 1.0 } else { 0.0 }, 2.0]);
        }
    }

    fn preference(self, step: Step, argument: Argument, is_in_script: bool) -> &'static [(When, f32)] {
        use When::*;
        match (step, self) {
            (Step::FlyToDestination, _) => &[(Always, 4.0)],
            (Step::CloseIn, Self::Wait | Self::Flee) => &[(Always, -3.0), (OutOfRange, 1.0)],
            (Step::CloseIn, Self::HitAndRun) => &[(Always, -3.0), (OutOfRange, 4.0)],
            (Step::CloseIn, Self::Flank) => &[(Always, 8.0), (ManeuverSpent, -5.0)],
            (Step::CloseIn, Self::FlankAndRun) => {
                &[(Always, -3.0), (OutOfRange, 6.0), (Exposed, 14.0), (ManeuverSpent, -6.0), (AtShortRange, -5.0)]
            }
            (Step::Withdraw, Self::FlankAndRun) => {
                &[(Always, -4.0), (ActionSpent, 3.0), (AtCloseRange, 5.0), (Exposed, -4.0)]
            }
            (Step::Evasive, Self::Flank | Self::FlankAndRun) => &[(Always, 0.0), (Exposed, 4.0), (OutOfRange, 2.0)],
            (Step::CloseIn, _) => &[(Always, -2.0), (OutOfRange, 6.5)],
            (Step::Withdraw, Self::Flee) => &[(Always, 5.0)],
            (Step::Withdraw, Self::HitAndRun) => &[(Always, -3.0), (ActionSpent, 6.0)],
            (Step::Withdraw | Step::Decelerate, _) => &[(Always, -3.0)],
            (Step::Flank, Self::Flank | Self::FlankAndRun) if argument.zone() == Some(Zone::Aft) => &[(Always, 6.0)],
            (Step::Flank | Step::ComeAbout, _) => &[(Always, -3.0)],
            (Step::Jump, Self::Jump | Self::Flee) => &[(Always, 5.0)],
            (Step::Jump, _) => &[(Always, -5.0)],
            (Step::PunchIt, Self::Flee) => &[(Always, 5.0)],
            (Step::Accelerate, _) => &[(Always, -1.0), (Stopped, 6.0)],
            (Step::Disband, _) => &[(Always, -5.0)],
            (Step::Formation, _) => &[(Always, -1.5)],
            (Step::Prepare | Step::Restart | Step::Work | Step::FormSquadron, _) => &[(Always, 4.0)],
            (Step::Aim | Step::TrueAim, Self::HitAndRun) => &[(Always, -3.0), (CanAttack, 3.5)],
            (Step::Aim | Step::TrueAim | Step::Destiny, _) => &[(Always, -3.0), (CanAttack, 7.5)],
            (Step::AngleShields | Step::BoostShields, _) if argument != Argument::None => &[(Always, -2.5)],
            (Step::AngleShields, Self::Brawl | Self::Wait) => &[(Always, 0.5), (CanAttack, 3.5)],
            (Step::Attack, _) => &[(Always, 2.0)],
            _ if step.fires_a_weapon() => &[(Always, 0.0), (CanAttack, 1.0)],
            _ if step.time() == Time::Action && is_in_script => &[(Always, -1.0), (Idle, 2.5)],
            _ if step.time() == Time::Action => &[(Always, -2.0), (Idle, 2.5)],
            (_, Self::HitAndRun | Self::FlankAndRun) => &[(Always, -1.5)],
            _ => &[(Always, -0.5), (CanAttack, 2.5)],
        }
    }
}

fn set(row: &mut Features, preferences: &[(When, f32)]) {
    preferences.iter().for_each(|&(when, weight)| row[when as usize] = weight);
}
