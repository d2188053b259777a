//! Squadrons: a leader with a minion group as wingmen.
//!
//! While they fly with the leader, the wingmen are out of the fight as a reinforcement is. They take no turns and
//! cannot be attacked, and the leader passes hits to them.

pub mod formations;
pub mod symbols;

use super::prelude::*;
use super::{Time, Unit};

/// One for each wingman who is out of formation.
static SEPARATED: Effect = Effect::marker("a wingman separated", Repeat::Stacks);
static UNCOVERED: Effect = Effect::marker("unable to pass on the next hit", Repeat::Renews);

const LEADER: StepTerms = StepTerms { needs: &[Need::Wingmen], open_to: the_pilot, ..StepTerms::MANEUVER };

pub const FORM_SQUADRON: StepRule<ChosenUnit> = StepRule {
    terms: LEADER,
    allowed: |state, turn, _| {
        let wingmen = state.group_led_by(turn.unit()).filter(|&it| state[it].is_fighting()).ok_or(Skip::NoEffect)?;
        require(state.distance(turn.unit(), wingmen) == 0, Skip::TargetTooFar).map(|()| wingmen)
    },
    apply: |fight, turn, wingmen| {
        if fight.check_against(&turn.actor, Skill::Leadership, 1).passed() {
            fight.tell_of(wingmen, UnitEvent::JoinsSquadron);
            fight.meet_fate(wingmen, Fate::Awaited);
            let side = fight[wingmen].side;
            fight.state[side].awaited_units += 1;
            fight.state.set_uncalled(wingmen, true);
        }
    },
};

pub const DISBAND: StepRule<ChosenUnit> = StepRule {
    terms: StepTerms { time: Time::Incidental, ..LEADER },
    allowed: |state, turn, _| state.wingmen(turn.unit()),
    apply: |fight, turn, wingmen| disband(fight, turn.unit(), wingmen),
};

/// In the GM Kit, one wingman is lost, whatever the damage. In the later edition, they take the hit as a minion group.
pub const PASS_HIT: ReactionRule = ReactionRule {
    terms: ReactionTerms { needs: &[Need::Wingmen], open_to: the_pilot, ..ReactionTerms::WHEN_HIT },
    allowed: |state, incoming| {
        require(state.effect(incoming.unit(), &UNCOVERED).is_none(), Skip::UsedUp)?;
        state.wingmen_in_formation(incoming.unit()).map(|_| (Cost::FREE, 0))
    },
    apply: |fight, incoming| {
        let (leader, damage) = (incoming.unit(), std::mem::take(&mut incoming.damage));
        let (Ok(wingmen), Some(attacker)) = (fight.wingmen(leader), incoming.defender.target) else { return };
        fight.tell_of(wingmen, UnitEvent::TakesTheHit);
        if fight.setup.switches()[Switch::Squadrons].differs_from_default() {
            let breach =
                fight[attacker].last_fired.map_or(0, |it| fight[attacker].ship().weapon(it.into()).damage().breach);
            let [own, theirs] = [leader, wingmen].map(|unit| (i32::from(fight[unit].armor) - breach).max(0));
            fight.deal(attacker, wingmen, (damage + own - theirs).max(0), incoming.ion, Cause::Hit);
        } else {
            fight.deal(attacker, wingmen, fight[wingmen].hull_left() + 1, false, Cause::Hit);
        }
        end_if_broken(fight, leader);
    },
};

impl<'p> State<'p> {
    /// Whether or not they fly with it now.
    fn group_led_by(&self, leader: UnitRef<'p>) -> Option<UnitRef<'p>> {
        self[leader].spec.wingmen.map(|entry| self.first_unit(entry))
    }

    /// Those who fly with the leader.
    pub(super) fn wingmen(&self, leader: UnitRef<'p>) -> Result<UnitRef<'p>, Skip> {
        self.group_led_by(leader).filter(|&it| self[it].fate == Fate::Awaited).ok_or(Skip::NoSquadron)
    }

    /// The same, if any of them is not separated.
    fn wingmen_in_formation(&self, leader: UnitRef<'p>) -> Result<UnitRef<'p>, Skip> {
        self.wingmen(leader).ok().filter(|_| self.wingman_count(leader) > 0).ok_or(Skip::NoSquadron)
    }

    /// Those in formation.
    pub fn wingman_count(&self, leader: UnitRef<'p>) -> u16 {
        let separated = self.effects(leader).iter().filter(|it| it.is(&SEPARATED)).count() as u16;
        self.wingmen(leader).map_or(0, |wingmen| self[wingmen].flying.saturating_sub(separated))
    }

    /// What a squadron's silhouette is above its leader's: it is one more than that of its largest member.
    pub(super) fn added_silhouette(&self, leader: UnitRef<'p>) -> u8 {
        let added = |wingmen: UnitRef<'p>| self[wingmen].silhouette().saturating_sub(self[leader].silhouette()) + 1;
        self.wingmen(leader).map_or(0, added)
    }
}

pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    if encounter.ships.iter().all(|ship| ship.leader.is_none()) {
        return;
    }
    formations::add_hooks(hooks);
    hooks.initiative_rolled.push(|fight| fight.put_wingmen_after_leaders());
    hooks.before_attack.push(|fight, &Attack { actor, target, .. }, check| {
        let alone = fight[actor.unit].ship().difficulty_against(fight[target].ship());
        let grown = fight.difficulty_by_size(Some(actor.unit), target, 0);
        check.at_difficulty((check.difficulty_dice() + grown).saturating_sub(alone))
    });
    hooks.after_hit.push(|fight, hit| _ = fight.end_effect(hit.target, &UNCOVERED));
    hooks.fate_changes.push(|fight, unit| {
        let leader = fight[unit].ship().leader.map_or(unit, |entry| fight.first_unit(entry));
        end_if_broken(fight, leader);
    });
    hooks.turn_closes.push(|fight, turn| end_if_broken(fight, turn.unit()));
}

/// A squadron ends with its last wingman, or when its leader leaves the fight. Wingmen follow a leader who escapes.
fn end_if_broken<'p>(fight: &mut Fight<'p>, leader: UnitRef<'p>) {
    let Ok(wingmen) = fight.wingmen(leader) else { return };
    let Unit { flying, disabled, .. } = fight[wingmen];
    let fate = match fight[leader].fate {
        _ if flying == 0 && disabled > 0 => Fate::Disabled,
        _ if flying == 0 => Fate::Destroyed,
        Fate::Fighting | Fate::Awaited => return,
        Fate::Escaped => Fate::Escaped,
        Fate::Disabled | Fate::Wrecked | Fate::Destroyed => return disband(fight, leader, wingmen),
    };
    end(fight, leader, wingmen);
    fight.state.stop_waiting(wingmen);
    fight.state[wingmen].has_no_slot = true;
    fight.meet_fate(wingmen, fate);
}

fn end<'p>(fight: &mut Fight<'p>, leader: UnitRef<'p>, wingmen: UnitRef<'p>) {
    formations::break_formation(fight, leader);
    while fight.end_effect(leader, &SEPARATED).is_some() {}
    fight.tell_of(wingmen, UnitEvent::LeavesSquadron);
}

/// The wingmen fight on as a minion group, from where the leader is.
fn disband<'p>(fight: &mut Fight<'p>, leader: UnitRef<'p>, wingmen: UnitRef<'p>) {
    end(fight, leader, wingmen);
    fight.state.enter(wingmen, fight[leader].position);
}

/// A separated wingman needs two maneuvers to come back, so is away through the next round.
fn separate<'p>(fight: &mut Fight<'p>, leader: UnitRef<'p>) {
    fight.start_effect(leader, SEPARATED.lasting(fight.for_rounds(1)));
}
