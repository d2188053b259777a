//! Everything about a fight that can be worked out before it starts.

use std::sync::Arc;

use strum::EnumCount;

use super::Unit;
use super::gun::Gun;
use super::order::{Compiler, Orders};
use super::rote::{SpendTable, SpendTables, StrainFirst};
use super::routine::Routine;
use crate::dice::{Check, Roll};
use crate::policy::{Action, Maneuver, React, Spend, Step, Threat};
use crate::rules::{
    Arcs, BySide, Character, Goal, Initiative, Keyword, Quality, Side, Skill, Talent, Terrain, Weapon, Zone,
    ZoneChoice, attack_difficulty, through_armor,
};
use crate::scenario::{Crew, Encounter, Seat, Ship, Targeting};

pub struct Plan<'e> {
    pub encounter: &'e Encounter,
    /// One for each entry.
    pub(super) designs: Vec<Design<'e>>,
    /// Whether any rule beyond the core is in play. If not, the fight runs with those rules compiled out.
    pub(super) extras: bool,
    pub(super) advantage_is_sought: bool,
    /// Whether the side wants the range to open, in a chase.
    pub(super) flees: BySide<bool>,
}

/// What the units of one entry have in common.
pub struct Design<'e> {
    pub ship: &'e Ship,
    /// As the ship's crew: the pilot first.
    pub roles: Vec<Role<'e>>,
    pub zones: &'static [Zone],
    pub zone_choice: ZoneChoice,
    /// What the pilot's Adversary adds to each attack on the ship.
    pub adversary: Check,
    /// The silhouette that attacks on it go by.
    pub profile: u8,
    /// Some enemy chooses targets by their hull.
    pub ranked_by_hull: bool,
    pub can_restart: bool,
    pub reacts_to_attacks: bool,
    pub reacts_to_hits: bool,
}

/// One crew member's part in a design.
pub struct Role<'e> {
    pub crew: &'e Crew,
    pub entry: usize,
    pub index: usize,
    pub is_pilot: bool,
    /// The advantage counts for this crew member's attacks.
    pub shares_advantage: bool,
    /// It keeps its target for as long as that is in range.
    pub is_sticky: bool,
    /// For each skill, by the ranks that the unit's size gives a minion pilot.
    skills: [[Check; RANKS]; Skill::COUNT],
    /// For each enemy entry, the weapons manned, in the order that `attack` prefers them.
    pub shots: Vec<Box<[Shot<'e>]>>,
    /// The longest of those weapons' ranges.
    reach: u32,
    pub script: Orders<Step>,
    pub routine: Routine,
    /// The lines of `spend` that are read before the hit lands, since they change it.
    pub called_shots: Orders<Spend>,
    pub spend: Orders<Spend>,
    pub threat: Orders<Threat>,
    pub strain_first: StrainFirst,
    pub when_attacked: Orders<React>,
    pub when_hit: Orders<React>,
}

/// A power of two above the most ranks that a group can have, so that a mask replaces the bounds check.
const RANKS: usize = 8;

/// One mount against one entry.
pub struct Shot<'e> {
    pub weapon: &'e Weapon,
    pub mount: u16,
    /// The weapon's place in its class.
    pub weapon_index: u16,
    pub battery: Option<u16>,
    pub reach: u32,
    pub arcs: Arcs,
    /// Difficulty, accuracy and the target's Adversary.
    pub check: Check,
    /// More than any roll shows, if it cannot crit.
    pub crit_cost: i16,
    /// Rounds from one firing to the next.
    pub cooldown: u16,
    /// Past its reach if it is ready in every round and has one gunner, and otherwise 0.
    pub tireless_within: u32,
    /// `check` with the gunner's skill, by group ranks.
    skilled: [Check; RANKS],
    pub spend_table: Option<Arc<SpendTable>>,
    /// The weapon's own figures, kept here to spare each hit the way to them.
    pub skill: Skill,
    pub damage: i32,
    pub breach: i32,
    pub ion: bool,
    pub linked: u8,
}

impl<'e> Plan<'e> {
    pub fn new(encounter: &'e Encounter) -> Self {
        let seeks_advantage = |crew: &Crew| crew.does(Step::Action(Action::GainAdvantage));
        let mut tables = SpendTables::default();
        Self {
            encounter,
            designs: (0..encounter.ships.len()).map(|entry| Design::new(encounter, entry, &mut tables)).collect(),
            extras: !is_core(encounter),
            advantage_is_sought: encounter.ships.iter().flat_map(|ship| &ship.crew).any(seeks_advantage),
            flees: BySide::new(|side| encounter.flees(side)),
        }
    }

    /// The same plan with no rule compiled out, to show that compiling them out changes no fight.
    #[cfg(test)]
    pub fn with_extras(self) -> Self {
        Self { extras: true, ..self }
    }

    /// Turns in a full round: a rough measure of what a fight costs.
    pub fn turns_per_round(&self) -> usize {
        Side::BOTH.into_iter().map(|side| turns(self.encounter, side)).sum()
    }
}

fn turns(encounter: &Encounter, side: Side) -> usize {
    encounter.ships.iter().filter(|ship| ship.side == side).map(|ship| ship.units() * ship.crew.len()).sum()
}

impl<'e> Design<'e> {
    fn new(encounter: &'e Encounter, entry: usize, tables: &mut SpendTables) -> Self {
        let ship = &encounter.ships[entry];
        let reactions = || ship.crew.iter().flat_map(|crew| &crew.policy.react).map(|line| line.verb);
        let mut enemies = encounter.ships.iter().filter(|other| other.side != ship.side).flat_map(|other| &other.crew);
        Self {
            ship,
            roles: (0..ship.crew.len()).map(|index| Role::new(encounter, entry, index, tables)).collect(),
            zones: ship.class.zones(),
            zone_choice: encounter.switches.zone_choice,
            adversary: adversary(ship),
            profile: profile(ship),
            ranked_by_hull: enemies.any(|crew| matches!(crew.policy.target, Targeting::Weakest | Targeting::Strongest)),
            can_restart: !ship.is_minion() && ship.crew.iter().any(|crew| crew.does(Step::Action(Action::Restart))),
            reacts_to_attacks: reactions().any(|react| react == React::Destiny),
            reacts_to_hits: reactions().any(|react| react != React::Destiny),
        }
    }

    pub fn pilot(&self) -> &'e Character {
        &self.ship.pilot().character
    }
}

fn adversary(ship: &Ship) -> Check {
    Check::upgrade_difficulty(ship.pilot().character.talent(Talent::Adversary))
}

fn profile(ship: &Ship) -> u8 {
    ship.class.silhouette.saturating_sub(ship.pilot().character.talent(Talent::TrickyTarget))
}

impl<'e> Role<'e> {
    fn new(encounter: &'e Encounter, entry: usize, index: usize, tables: &mut SpendTables) -> Self {
        let ship = &encounter.ships[entry];
        let crew = &ship.crew[index];
        let is_pilot = index == 0;
        let seat = Seat { ship, crew, switches: &encounter.switches, destiny: encounter.has_destiny() };
        let compiler = Compiler { seat, is_pilot, has_allies: turns(encounter, ship.side) > 1 };
        let standing = |ranks: usize| if ship.is_minion() { ranks as u16 + 1 } else { crew.count };
        let mut skills = [[Check::NONE; RANKS]; Skill::COUNT];
        for skill in Skill::all() {
            skills[skill as usize] = std::array::from_fn(|ranks| crew.character.check(skill, standing(ranks)));
        }
        let is_called = |spend| matches!(spend, Spend::KnockOut | Spend::Cripple | Spend::DeadToRights);
        let script = compiler.orders(&crew.policy.script, |_| true);
        let spend = compiler.orders(&crew.policy.spend, |spend| !is_called(spend));
        let threat = compiler.orders(&encounter.threat, |_| true);
        let is_sticky = crew.policy.target == Targeting::Sticky;
        let may_be_routine = is_sticky && is_core_table(encounter) && is_core_crew(ship, crew);
        let routine = if may_be_routine { Routine::of(&script.live, &spend.live) } else { Routine::NONE };
        let shots_at = |target: &Ship| {
            let mut shots = if target.side == ship.side { Box::default() } else { shots(ship, crew, target) };
            for shot in &mut shots {
                shot.skilled = skills[shot.skill as usize].map(|skill| skill + shot.check);
                shot.spend_table = tables.get(&spend.live, shot, target.is_minion());
            }
            shots
        };
        let pilot_bears_strain = ship.pilot().character.has(Talent::HighGTraining);
        Self {
            crew,
            entry,
            index,
            is_pilot,
            shares_advantage: is_pilot || encounter.switches.advantage_shared,
            is_sticky,
            skills,
            shots: encounter.ships.iter().map(shots_at).collect(),
            reach: crew.mans.iter().map(|&mount| ship.weapon(mount).range.distance()).max().unwrap_or(0),
            routine,
            script,
            called_shots: compiler.orders(&crew.policy.spend, is_called),
            spend,
            strain_first: if pilot_bears_strain { StrainFirst::NEVER } else { StrainFirst::of(&threat.live) },
            threat,
            when_attacked: compiler.orders(&crew.policy.react, |react| react == React::Destiny),
            when_hit: compiler.orders(&crew.policy.react, |react| react != React::Destiny),
        }
    }

    #[inline(always)]
    pub fn skill(&self, skill: Skill, group_ranks: u8) -> Check {
        self.skills[skill as usize][usize::from(group_ranks) % RANKS]
    }

    /// The first usable weapon that reaches and bears on the target, among those `wanted`.
    #[inline(always)]
    pub fn shot(
        &self,
        unit: &Unit<'_>,
        target: &Unit<'_>,
        guns: &[Gun],
        round: u16,
        mut wanted: impl FnMut(&Shot<'e>) -> bool,
    ) -> Option<&Shot<'e>> {
        let distance = unit.position.abs_diff(target.position);
        if distance > self.reach {
            return None;
        }
        self.shots[usize::from(target.entry)].iter().find(|shot| {
            distance <= shot.reach
                && shot.arcs.covers(target.approach)
                && guns[unit.gun(shot.mount).index()].is_usable(round)
                && wanted(shot)
        })
    }

    pub fn character(&self) -> &'e Character {
        &self.crew.character
    }
}

/// The unnamed `attack`'s order of preference, by printed figures.
fn shots<'e>(ship: &'e Ship, crew: &Crew, target: &Ship) -> Box<[Shot<'e>]> {
    let class = &target.class;
    let preference = |shot: &Shot<'e>| {
        let weapon = shot.weapon;
        let damage = weapon.damage_through(weapon.base_damage() + 1, class.armor);
        // Times the other threshold, which orders as dividing by its own does.
        let other = if weapon.has(Quality::Ion) { class.hull_trauma_threshold } else { class.system_strain_threshold };
        let wasteful = target.is_minion() && weapon.limited_ammo.is_some();
        (wasteful, -damage * other, -i16::from(weapon.rank(Quality::Linked)), &weapon.name)
    };
    let mut shots: Box<[Shot<'e>]> = crew.mans.iter().map(|&mount| Shot::new(ship, mount, target)).collect();
    shots.sort_by_key(preference);
    shots
}

impl<'e> Shot<'e> {
    pub const NO_CRIT: i16 = i16::MAX;

    fn new(ship: &'e Ship, mount: usize, target: &Ship) -> Self {
        let weapon = ship.weapon(mount);
        let gunners = ship.crew.iter().filter(|crew| crew.mans.contains(&mount)).count();
        let is_tireless = weapon.limited_ammo.is_none() && !weapon.has(Quality::SlowFiring) && gunners == 1;
        Self {
            weapon,
            mount: mount as u16,
            weapon_index: ship.mounts[mount].weapon as u16,
            battery: ship.mounts[mount].battery,
            reach: weapon.range.distance(),
            arcs: if ship.class.is_large() { weapon.arcs } else { Arcs::ALL },
            check: Check::difficulty(attack_difficulty(ship.class.silhouette, profile(target)))
                + Check::boost(weapon.rank(Quality::Accurate))
                + Check::setback(weapon.rank(Quality::Inaccurate))
                + adversary(target),
            crit_cost: if weapon.crit == 0 {
                Self::NO_CRIT
            } else {
                i16::from(weapon.crit) + i16::from(target.class.massive)
            },
            cooldown: u16::from(weapon.rank(Quality::SlowFiring)) + 1,
            tireless_within: if is_tireless { weapon.range.distance() + 1 } else { 0 },
            skilled: [Check::NONE; RANKS],
            spend_table: None,
            skill: weapon.skill,
            damage: weapon.base_damage(),
            breach: weapon.breach(),
            ion: weapon.has(Quality::Ion),
            linked: weapon.rank(Quality::Linked),
        }
    }

    #[inline(always)]
    pub fn skilled(&self, group_ranks: u8) -> Check {
        self.skilled[usize::from(group_ranks) % RANKS]
    }

    /// What a hit does under the core rules.
    #[inline(always)]
    pub fn damage_to(&self, target: &Unit<'_>, roll: Roll) -> i32 {
        through_armor(self.damage + i32::from(roll.successes), target.armor, self.breach)
    }
}

/// Whether the encounter keeps to the rules that every fight needs.
fn is_core(encounter: &Encounter) -> bool {
    let core_ship = |ship: &Ship| ship.arrives_round == 1 && ship.crew.iter().all(|crew| is_core_crew(ship, crew));
    let core_side = |side| {
        let faction = &encounter.sides[side];
        faction.goal == Goal::Defeat && faction.protect.is_none() && faction.initiative != Initiative::First
    };
    is_core_table(encounter)
        && !encounter.has_destiny()
        && Side::BOTH.into_iter().all(core_side)
        && encounter.ships.iter().all(core_ship)
}

/// Whether nothing beyond the core bears on everyone's turn.
fn is_core_table(encounter: &Encounter) -> bool {
    encounter.terrain == Terrain::Clear
        && !encounter.switches.chase
        && !encounter.switches.any_house_rule()
        && encounter.threat.iter().all(|line| line.verb <= Threat::Collision)
}

fn is_core_crew(ship: &Ship, crew: &Crew) -> bool {
    let core_weapon = |weapon: &Weapon| {
        let extra = [Quality::Prepare, Quality::Tractor, Quality::Superior, Quality::Inferior];
        !(extra.into_iter().any(|quality| weapon.has(quality)) || weapon.personal_scale || weapon.only_holds())
    };
    Talent::all().all(|talent| talent == Talent::Adversary || !crew.character.has(talent))
        && crew.mans.iter().all(|&mount| core_weapon(ship.weapon(mount)))
        && crew.policy.script.iter().all(|line| is_core_step(line.verb))
        && crew.policy.spend.iter().all(|line| line.verb <= Spend::UpgradeTarget)
}

fn is_core_step(step: Step) -> bool {
    match step {
        Step::Maneuver(maneuver) => !matches!(maneuver, Maneuver::Assist),
        Step::Action(action) => {
            matches!(action, Action::Attack | Action::Autofire | Action::GainAdvantage | Action::DamageControl(_))
        }
        Step::Destiny => false,
    }
}
