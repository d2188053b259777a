//! What the file of one rule is written with.

pub(super) use super::combat::attack::{Attack, AttackKind, ChosenShot, Firing};
pub(super) use super::combat::damage::{Cause, Hit};
pub(super) use super::combat::reactions::{ReactionRule, ReactionTerms};
pub(super) use super::flow::checks::{AVERAGE, HARD, one_plus_half_extra_successes};
pub(super) use super::flow::costs::Cost;
pub(super) use super::flow::skip::{Outcome, Skip, require};
pub(super) use super::flow::spending::{FirstHit, PurchaseRule, PurchaseTerms, Symbols};
pub(super) use super::flow::step::{ChosenUnit, StepRule, StepTerms};
pub(super) use super::model::hooks::Hooks;
pub(super) use super::model::seat::{
    named_crew, named_crew_with_crewmates, not_minion_ships, not_the_pilot, ships_with_that_zone, silhouette_1_to_4,
    the_pilot, those_who_can_reach_the_hull,
};
pub(super) use super::state::{ActiveEffect, Effect, Fate, Repeat, State, Status, Subject, UnitRef, Until};
pub(super) use super::{
    Actor, Encounter, Fight, Need, Seat, Spend, Spent, StrainSource, Turn, UnitEvent, UnspentSymbols,
};
pub(super) use crate::dice::Check;
pub(super) use crate::policy::Argument;
pub(super) use crate::rules::{Quality, Skill, Switch, Switches, Talent};
