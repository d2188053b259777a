//! A crew member in their ship, and which rules are open to them at all.

use super::hooks::Hooks;
use crate::engine::flow::skip::{Outcome, Skip, require};
use crate::engine::specials::SpecialRule;
use crate::engine::{Crew, Encounter, Orders, Policy, Ship, Step};
use crate::policy::{Argument, Line, Prefix, Variable, Verb};
use crate::rules::{Keyword, Quality, Skill, Talent};
use crate::text::Name;

/// What a rule needs that most scenarios lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Need {
    #[error("it needs the talent `{0}`")]
    Talent(Talent),
    #[error("it needs a weapon with `{0}`")]
    Quality(Quality),
    #[error("neither side has Destiny points")]
    Destiny,
    #[error("it needs a battery")]
    Battery,
    /// Unless the line names an arc, or asks for a large ship's best.
    #[error("it needs a ship with batteries")]
    Broadside,
    /// Unless the line names a zone.
    #[error("it needs a large enemy")]
    LargeEnemy,
    #[error("no objective or task sends the ship anywhere")]
    Destination,
    #[error("it needs a droid")]
    Droid,
    #[error("it needs wingmen")]
    Wingmen,
    #[error("it needs an enemy squadron")]
    EnemySquadron,
}

/// Why a line can never run for a crew member.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Lack {
    #[error("the ship has no weapon called `{0}`")]
    Weapon(Name),
    #[error("they have no talent, attachment or house rule `{0}` that can be used here")]
    SpecialRule(Name),
    #[error("the scenario has no task `{0}`")]
    Task(Name),
    #[error(transparent)]
    Need(Need),
}

/// What is known of a verb before the fight: who may use it, and what it needs.
pub trait Rule: Verb + PartialEq {
    fn needs(self) -> &'static [Need];

    /// Whether the ship and the seat allow it, given all that it needs.
    fn is_open_to(self, seat: Seat<'_>, argument: Argument) -> Outcome;

    /// Adds what must run at other times than when it is chosen.
    fn add_hooks(self, hooks: &mut Hooks);

    /// The list of such verbs that the crew member follows.
    fn lines<'e>(seat: Seat<'e>) -> &'e [Line<Self>];
}

#[derive(Clone, Copy)]
pub struct Seat<'e> {
    pub encounter: &'e Encounter,
    pub ship: &'e Ship,
    /// One of the ship's.
    pub crew: &'e Crew,
}

impl Encounter {
    /// The ships that have wingmen.
    pub fn leaders(&self) -> impl Iterator<Item = &Ship> {
        self.ships.iter().filter_map(|ship| self.ships.get(ship.leader?))
    }

    pub fn seat<'e>(&'e self, ship: &'e Ship, crew: &'e Crew) -> Seat<'e> {
        Seat { encounter: self, ship, crew }
    }

    pub fn seats_aboard<'e>(&'e self, ship: &'e Ship) -> impl Iterator<Item = Seat<'e>> {
        ship.crew.iter().map(move |crew| self.seat(ship, crew))
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat<'_>> {
        self.ships.iter().flat_map(|ship| self.seats_aboard(ship))
    }
}

impl<V: Rule> Line<V> {
    pub fn needs(&self) -> impl Iterator<Item = Need> {
        let prefix = (self.prefix == Some(Prefix::MasterPilot)).then_some(Need::Talent(Talent::MasterPilot));
        prefix.into_iter().chain(self.verb.needs().iter().copied())
    }
}

impl<'e> Seat<'e> {
    pub fn is_pilot(self) -> bool {
        std::ptr::eq(self.crew, self.ship.pilot())
    }

    pub fn mans(self, quality: Quality) -> bool {
        self.crew.mans.iter().any(|&mount| self.ship.weapon(mount).has(quality))
    }

    /// Its place in the ship's class.
    pub fn weapon_called(self, name: &Name) -> Option<u16> {
        self.ship.class.weapons.iter().position(|weapon| weapon.name == *name).map(|index| index as u16)
    }

    pub fn special_rules(self) -> impl Iterator<Item = &'e SpecialRule> {
        self.ship.special_rules_of(self.crew)
    }

    pub fn special_rule(self, argument: Argument) -> Option<&'e SpecialRule> {
        if let Argument::SpecialRule(index) = argument { self.special_rules().nth(index.into()) } else { None }
    }

    /// The line's argument, with any name looked up. A weapon that is called `best` keeps its name.
    pub fn argument_of<V: Verb>(self, line: &Line<V>) -> Argument {
        if let Some(name) = &line.name {
            if line.verb.takes().contains(&Argument::ANY_TASK) {
                return self.encounter.task_called(name).map_or(Argument::None, Argument::Task);
            }
            let is_it = |rule: &SpecialRule| rule.name == *name && (rule.is_table_rule() || !line.is_for_house_rule);
            let index = self.special_rules().position(|rule| is_it(rule) && rule.is_chosen_in(V::LIST));
            return index.map_or(Argument::None, |index| Argument::SpecialRule(index as u16));
        }
        let Some(name) = &line.weapon else { return line.argument };
        let is_best = line.verb.word() == Step::Attack.word() && Argument::Best.word().is_some_and(|it| name.is(it));
        self.weapon_called(name).map_or(if is_best { Argument::Best } else { line.argument }, Argument::Weapon)
    }

    pub fn has(self, need: Need, argument: Argument) -> bool {
        match need {
            Need::Talent(talent) => self.crew.character.has(talent),
            Need::Quality(quality) => self.mans(quality),
            Need::Destiny => self.encounter.has_destiny(),
            Need::Battery => self.crew.mans.iter().any(|&mount| self.ship.mounts[mount].battery.is_some()),
            Need::Broadside => {
                argument.zone().is_some()
                    || (argument == Argument::Best && self.ship.class.is_large())
                    || self.ship.mounts.iter().any(|it| it.battery.is_some())
            }
            Need::LargeEnemy => {
                let is_large_enemy = |it: &Ship| it.side != self.ship.side && it.class.is_large();
                argument != Argument::None || self.encounter.ships.iter().any(is_large_enemy)
            }
            Need::Destination => Orders::of(self.encounter).for_seat(self).destination.is_some(),
            Need::Droid => self.crew.character.droid,
            Need::Wingmen => self.encounter.leaders().any(|leader| std::ptr::eq(leader, self.ship)),
            Need::EnemySquadron => self.encounter.leaders().any(|leader| leader.side != self.ship.side),
        }
    }

    pub fn lack<V: Rule>(self, line: &Line<V>) -> Option<Lack> {
        let counted = line.condition.variables().into_iter().filter_map(|variable| match variable {
            Variable::Ammo(name) => Some(name),
            _ => None,
        });
        let named = line.weapon.iter().filter(|_| self.argument_of(line) != Argument::Best);
        let weapon = named.chain(counted).find(|name| self.weapon_called(name).is_none());
        let need = || line.needs().find(|&need| !self.has(need, line.argument));
        let rule = line.name.clone().filter(|_| self.argument_of(line) == Argument::None);
        weapon
            .cloned()
            .map(Lack::Weapon)
            .or(rule.map(if line.verb.takes().contains(&Argument::ANY_TASK) { Lack::Task } else { Lack::SpecialRule }))
            .or_else(|| need().map(Lack::Need))
    }

    /// Whether the rules could ever let them use it.
    pub fn allows<V: Rule>(self, verb: V, argument: Argument) -> Outcome {
        require(verb.needs().iter().all(|&need| self.has(need, argument)), Skip::Lacking)?;
        require(self.encounter.rule_that_drops(verb.word()).is_none(), Skip::Lacking)?;
        verb.is_open_to(self, argument)
    }

    /// Whether they ever leave an initiative slot to someone else.
    pub fn may_yield_slots(self) -> bool {
        self.crew.policy.expert.is_some() || self.lets_gunners_go_first(&self.crew.policy)
    }

    /// The guns of a large ship wait for it to turn.
    pub fn lets_gunners_go_first(self, policy: &Policy) -> bool {
        policy.gunners_first && self.ship.has_gunners() && !self.ship.class.is_large()
    }

    pub fn is_navigator(self) -> bool {
        self.ship.class.hyperdrive && !self.crew.is_battery_crew && self.is_best_at(Skill::Astrogation)
    }

    /// Whether nobody aboard has better dice for it. Of two who are equal, it is the one without a gun, or else the later.
    pub fn is_best_at(self, skill: Skill) -> bool {
        let mean = |crew: &Crew| self.ship.check(crew, skill, crew.count).pool().mean_successes();
        let named = self.ship.crew.iter().filter(|crew| !crew.is_battery_crew);
        named
            .max_by(|one, other| {
                mean(one).total_cmp(&mean(other)).then(one.mans.is_empty().cmp(&other.mans.is_empty()))
            })
            .is_some_and(|best| std::ptr::eq(best, self.crew))
    }

    /// The lines that they follow as a script.
    pub fn own_lines<V: Rule>(self) -> &'e [Line<V>] {
        self.crew.policy.own(V::lines(self))
    }

    /// Whether their policy has a line for it that could run. A fight pays nothing for a rule that nobody does.
    pub fn may_use<V: Rule>(self, verb: V) -> bool {
        V::lines(self).iter().any(|line| line.verb == verb && self.allows(verb, line.argument).is_ok())
    }
}

// The usual limits on a seat.

pub fn anyone(_: Seat<'_>, _: Argument) -> Outcome {
    Ok(())
}

pub fn the_pilot(seat: Seat<'_>, _: Argument) -> Outcome {
    require(seat.is_pilot(), Skip::PilotOnly)
}

pub fn not_the_pilot(seat: Seat<'_>, _: Argument) -> Outcome {
    require(!seat.is_pilot(), Skip::NotForThePilot)
}

pub fn silhouette_1_to_4(seat: Seat<'_>, _: Argument) -> Outcome {
    require((1..=4).contains(&seat.ship.class.silhouette), Skip::Silhouette)
}

pub fn not_minion_ships(seat: Seat<'_>, _: Argument) -> Outcome {
    require(!seat.ship.is_minion(), Skip::NotForMinions)
}

/// Minion ships and battery crews only fly and shoot.
pub fn named_crew(seat: Seat<'_>, _: Argument) -> Outcome {
    require(!seat.ship.is_minion() && !seat.crew.is_battery_crew, Skip::NotForMinions)
}

/// The same, with someone else aboard.
pub fn named_crew_with_crewmates(seat: Seat<'_>, argument: Argument) -> Outcome {
    named_crew(seat, argument).and(require(seat.ship.crew.len() > 1, Skip::NoCrewmate))
}

/// The pilot of a fighter cannot leave the cockpit.
pub fn those_who_can_reach_the_hull(seat: Seat<'_>, argument: Argument) -> Outcome {
    not_minion_ships(seat, argument)?;
    require(!seat.is_pilot() || seat.ship.class.silhouette > 3, Skip::NotForThePilot)
}

pub fn ships_with_that_zone(seat: Seat<'_>, argument: Argument) -> Outcome {
    require(argument.zone().is_none_or(|zone| seat.ship.class.zones().contains(&zone)), Skip::NoSuchZone)
}
