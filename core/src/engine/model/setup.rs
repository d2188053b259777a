//! Everything about a fight that can be worked out before it starts.

use std::ops::Range;
use std::sync::OnceLock;

use strum::{EnumCount, VariantArray};

use super::hooks::Hooks;
use crate::dice::Check;
use crate::engine::actions::work;
use crate::engine::combat::shot::{Reach, Shot};
use crate::engine::combat::zones;
use crate::engine::house_rules::shields::ShieldRule;
use crate::engine::judgement::{Judgement, Orders};
use crate::engine::mission::objectives::Objectives;
use crate::engine::specials::answers::Answers;
use crate::engine::specials::stages::Stages;
use crate::engine::specials::{Checks, SpecialRule};
use crate::engine::state::{Figures, Status};
use crate::engine::{Chase, Crew, Encounter, Moment, Mount, Seat, Ship, Spend, Step};
use crate::policy::{Argument, Line, List, Situation};
use crate::rules::{ByZone, Character, Figure, Keyword, Skill, Switch, Switches, Talent, Terrain, Zone, ZoneChoice};

pub struct Setup<'e> {
    pub encounter: &'e Encounter,
    /// One for each entry.
    pub specs: Vec<ShipSpec<'e>>,
    pub(in crate::engine) hooks: Hooks,
    pub(in crate::engine) shields: ShieldRule,
    pub(in crate::engine) moves_by_bands: bool,
    pub(in crate::engine) chase: Option<Chase>,
    pub(in crate::engine) objectives: Objectives,
    pub orders: Orders<'e>,
    judgement: OnceLock<Judgement>,
    special_rules: Vec<(&'e SpecialRule, Stages)>,
}

/// A place among the special rules of all entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleId(u16);

/// What the units of one entry have in common.
pub struct ShipSpec<'e> {
    pub ship: &'e Ship,
    pub entry: u16,
    /// Their numbers.
    pub units: Range<usize>,
    pub start_position: i32,
    /// An objective of the enemy's hangs on it.
    pub is_objective: bool,
    /// The entry that it leads.
    pub wingmen: Option<usize>,
    /// As the ship's crew: the pilot first.
    pub roles: Vec<Role<'e>>,
    pub(in crate::engine) mounts: Box<[MountSpec]>,
    /// Without any effect.
    pub figures: Figures,
    pub zone_choice: ZoneChoice,
    pub ranked_by_hull: bool,
    pub has_gunners: bool,
    /// Its pilot's script looks for a large target's blind spot, and may let an enemy come.
    pub(in crate::engine) may_flank: bool,
    pub(in crate::engine) times_approach: bool,
    /// `None` if it depends on where the ship is.
    pub(in crate::engine) terrain: Option<Terrain>,
    /// So its crew go on taking turns once it is wrecked.
    pub may_restart: bool,
    pub reacts_to_attacks: bool,
    pub reacts_to_hits: bool,
    /// The pilot's ranks in that talent.
    pub high_g_training: u8,
    pub silhouette_when_attacked: u8,
    /// It is the quarry of a chase, and flees.
    pub is_chased: bool,
    /// An attachment makes it count as smaller.
    pub is_jamming: bool,
    pub may_fly_on: bool,
    pub ramming_defense: u8,
    /// Those that change checks unasked, each with its holder's place in the crew. An attachment has no holder.
    pub automatic_rules: Vec<(RuleId, Option<usize>)>,
    /// The same, for those that have a trigger or a counter.
    pub triggered_rules: Vec<(RuleId, Option<usize>)>,
}

pub(in crate::engine) struct MountSpec {
    pub range: u32,
    pub guns_by_arc: ByZone<u32>,
}

impl MountSpec {
    fn new(ship: &Ship, mount: &Mount) -> Self {
        let (weapon, guns) = (&ship.class.weapons[mount.weapon], u32::from(mount.battery.unwrap_or(1)));
        let guns_by_arc = ByZone(Zone::ALL.map(|arc| if weapon.arcs.covers(arc) { guns } else { 0 }));
        Self { range: weapon.range.distance(), guns_by_arc }
    }
}

/// One crew member's part in an entry. All the entry's units share it.
pub struct Role<'e> {
    pub seat: Seat<'e>,
    pub crew: &'e Crew,
    pub entry: usize,
    /// Its place in the crew.
    pub index: usize,
    /// Its place among the roles of all entries.
    pub id: usize,
    pub is_pilot: bool,
    /// The advantage counts for this crew member's attacks.
    pub shares_advantage: bool,
    /// With any of this, some rule steps in as their turn opens.
    pub(in crate::engine) opens_turn_for: Status,
    /// They have a line for an attack on their ship, and for a hit on it. One that is barred counts too, so that the
    /// tactics can say why it never ran.
    pub(in crate::engine) reacts_to_attacks: bool,
    pub(in crate::engine) reacts_to_hits: bool,
    /// They may buy something before a hit lands.
    pub changes_hits: bool,
    pub is_navigator: bool,
    pub(in crate::engine) tasks: Box<[work::OpenTask]>,
    /// They may leave an initiative slot to someone else.
    pub yields_slots: bool,
    /// In the order of [`Seat::special_rules`].
    pub special_rules: Vec<RuleId>,
    pub(in crate::engine) purchases: Answers,
    pub(in crate::engine) reactions: Answers,
    pub hull_repair_bonus: i32,
    pub strain_repair_bonus: i32,
    pub halves_jump: bool,
    talents: [u8; Talent::COUNT],
    /// By skill, and by the ranks that the unit's size gives a minion pilot.
    skills: [[Check; RANKS]; Skill::COUNT],
    /// By entry: the weapons manned, in the order that `attack` prefers them. Empty for their own side.
    pub shots: Box<[Box<[Shot<'e>]>]>,
    /// The longest of those weapons' ranges.
    pub reach: u32,
    pub(in crate::engine) mounts: Box<[(u16, Reach)]>,
}

/// A power of two above the most ranks that a group can have, so that a mask replaces the bounds check.
const RANKS: usize = 8;

impl<'e> Setup<'e> {
    pub fn new(encounter: &'e Encounter) -> Self {
        let mut specs: Vec<ShipSpec<'e>> = Vec::new();
        let (hooks, mut special_rules) = (Hooks::of(encounter), Vec::new());
        let chase = Chase::of(encounter);
        for (entry, ship) in encounter.ships.iter().enumerate() {
            let is_chased = chase.as_ref().is_some_and(|chase| chase.is_fleeing_quarry(ship));
            let first_role = specs.last().and_then(|spec| spec.roles.last()).map_or(0, |role| role.id + 1);
            specs.push(ShipSpec::new(encounter, &hooks, entry, is_chased, (first_role, special_rules.len())));
            special_rules.extend(ship.all_special_rules().map(|rule| (rule, Stages::of(rule))));
        }
        let shields = ShieldRule::of(&encounter.switches);
        let (objectives, orders) = (Objectives::of(encounter), Orders::of(encounter));
        let (moves_by_bands, judgement) = (encounter.follows_genesys(Switch::Movement), OnceLock::new());
        Self { encounter, specs, hooks, shields, moves_by_bands, chase, objectives, orders, judgement, special_rules }
    }

    /// It is worked out only if some script asks.
    pub fn judgement(&self) -> &Judgement {
        self.judgement.get_or_init(|| Judgement::new(self))
    }

    pub fn rule(&self, id: RuleId) -> &'e SpecialRule {
        self.special_rules[usize::from(id.0)].0
    }

    pub(in crate::engine) fn stages(&self, id: RuleId) -> &Stages {
        &self.special_rules[usize::from(id.0)].1
    }

    /// In order of id.
    pub fn roles(&self) -> impl Iterator<Item = &Role<'e>> {
        self.specs.iter().flat_map(|spec| &spec.roles)
    }

    pub fn switches(&self) -> &'e Switches {
        &self.encounter.switches
    }
}

fn is_bare_flank(line: &Line<Step>) -> bool {
    line.verb == Step::Flank && line.argument == Argument::None
}

fn reacts(crew: &Crew, moment: Moment) -> bool {
    crew.policy.react.iter().any(|line| line.verb.moment() == moment)
}

impl<'e> ShipSpec<'e> {
    fn new(
        encounter: &'e Encounter,
        hooks: &Hooks,
        entry: usize,
        is_chased: bool,
        (first_role, first_rule): (usize, usize),
    ) -> Self {
        let ship = &encounter.ships[entry];
        let pilot = &ship.pilot().character;
        let of_crew =
            ship.crew.iter().enumerate().flat_map(|(index, it)| it.special_rules.iter().map(move |_| Some(index)));
        let holders = ship.special_rules.iter().map(|_| None).chain(of_crew);
        let rules: Vec<_> = (first_rule..).map(|id| RuleId(id as u16)).zip(holders).collect();
        let role = |index| {
            let held_by = |holder| rules.iter().filter(move |(_, its)| *its == holder).map(|&(id, _)| id);
            let special_rules = held_by(Some(index)).chain(held_by(None)).collect();
            Role::new(encounter, hooks, (entry, index, first_role + index), is_chased, special_rules)
        };
        let automatic =
            rules.iter().zip(ship.all_special_rules()).filter(|(_, it)| !it.is_timed() && it.changes_rolls());
        let automatic_rules: Vec<_> = automatic.map(|(&rule, _)| rule).collect();
        let triggered = rules.iter().zip(ship.all_special_rules());
        let triggered = triggered.filter(|(_, it)| it.counter.is_some() || (!it.triggers.is_empty() && !it.is_timed()));
        let triggered_rules: Vec<_> = triggered.map(|(&rule, _)| rule).collect();
        let (changes, first_unit) = (ship.changes(), encounter.ships[..entry].iter().map(Ship::units).sum());
        let terrain = ship.terrain.or(encounter.stretches.is_empty().then_some(encounter.terrain));
        let mut status = Status::empty();
        status.set(Status::SPECIAL_RULES, !automatic_rules.is_empty() || !triggered_rules.is_empty());
        status.set(Status::MAY_MEET_TERRAIN, terrain != Some(Terrain::Clear));
        Self {
            ship,
            entry: entry as u16,
            units: first_unit..first_unit + ship.units(),
            start_position: encounter.start_position(ship),
            is_objective: encounter.is_objective(entry, ship.side.enemy()),
            wingmen: encounter.ships.iter().position(|other| other.leader == Some(entry)),
            roles: (0..ship.crew.len()).map(role).collect(),
            mounts: ship.mounts.iter().map(|mount| MountSpec::new(ship, mount)).collect(),
            figures: Figures {
                status,
                checks: Check::NONE,
                attacks: Check::NONE,
                attacks_on_it: ship.changes_when_attacked().dice(),
                defense: ByZone([changes[Figure::ExtraDefense].clamp(-20, 20) as i8; 4]),
                handling: ship.class.handling,
                top_speed: ship.class.speed,
                engine_damage: 0,
                speed_change: 0,
                full_throttle: 0,
                terrain_removed: 0,
            },
            zone_choice: zones::zone_choice(ship, &encounter.switches),
            ranked_by_hull: encounter.ships.iter().filter(|it| it.side == ship.side).map(Ship::units).sum::<usize>()
                > 1
                && encounter.seats().any(|it| it.ship.side != ship.side && it.crew.policy.targets_by_hull()),
            has_gunners: ship.has_gunners(),
            may_flank: ship.pilot().policy.script.iter().any(is_bare_flank),
            times_approach: ship.pilot().policy.reads(Situation::LetThemCome),
            terrain,
            may_restart: encounter.seats_aboard(ship).any(|seat| seat.may_use(Step::Restart)),
            reacts_to_attacks: ship.crew.iter().any(|crew| reacts(crew, Moment::Attacked)),
            reacts_to_hits: ship.crew.iter().any(|crew| reacts(crew, Moment::Hit))
                || !hooks.before_reactions.is_empty(),
            high_g_training: if pilot.is_minion() { 0 } else { pilot.talent(Talent::HighGTraining) },
            silhouette_when_attacked: ship.silhouette_when_attacked(),
            is_chased,
            is_jamming: ship
                .special_rules
                .iter()
                .any(|rule| !rule.is_timed() && !rule.is_table_rule() && rule.amount(Figure::Silhouette) < 0),
            may_fly_on: ship.all_special_rules().any(|rule| rule.has(Figure::FliesOn)),
            ramming_defense: changes[Figure::RammingDefense].min(20) as u8,
            automatic_rules,
            triggered_rules,
        }
    }
}

impl<'e> Role<'e> {
    fn new(
        encounter: &'e Encounter,
        hooks: &Hooks,
        (entry, index, id): (usize, usize, usize),
        is_chased: bool,
        special_rules: Vec<RuleId>,
    ) -> Self {
        let ship = &encounter.ships[entry];
        let crew = &ship.crew[index];
        let seat = encounter.seat(ship, crew);
        let mut skills = [[Check::NONE; RANKS]; Skill::COUNT];
        for skill in Skill::all() {
            let dice = ship.dice_for(crew, Checks::Skill(skill));
            let check = |standing| crew.character.check(skill, standing) + dice;
            let by_group = || std::array::from_fn(|ranks| check(ranks as u16 + 1));
            skills[skill as usize] = if ship.is_minion() { by_group() } else { [check(crew.count); RANKS] };
        }
        let shots_at =
            |target: &Ship| if target.side == ship.side { Box::default() } else { Shot::all(seat, is_chased, target) };
        let changes = ship.changes_for(crew);
        let for_pilots = hooks.pilots_turn_opens.iter().fold(Status::OFF_COURSE, |all, &(status, _)| all | status);
        Self {
            seat,
            crew,
            entry,
            index,
            id,
            is_pilot: seat.is_pilot(),
            // In Genesys the advantage is only dice, which a house rule gives.
            shares_advantage: (seat.is_pilot() || encounter.switches[Switch::AdvantageShared].differs_from_default())
                && !encounter.follows_genesys(Switch::Actions),
            opens_turn_for: Status::EXPIRES_BEFORE_TURN | if seat.is_pilot() { for_pilots } else { Status::empty() },
            reacts_to_attacks: reacts(crew, Moment::Attacked),
            reacts_to_hits: reacts(crew, Moment::Hit),
            changes_hits: !hooks.before_first_hit.is_empty()
                || Spend::all().any(|spend| spend.changes_the_hit() && seat.may_use(spend)),
            is_navigator: seat.is_navigator(),
            tasks: work::open_tasks(seat),
            yields_slots: seat.may_yield_slots(),
            purchases: seat.answers(List::Spend, &special_rules),
            reactions: seat.answers(List::React, &special_rules),
            special_rules,
            hull_repair_bonus: changes[Figure::HullRepaired],
            strain_repair_bonus: changes[Figure::StrainRepaired],
            halves_jump: changes[Figure::HalvesJump] > 0,
            talents: std::array::from_fn(|index| crew.character.talent(<Talent as VariantArray>::VARIANTS[index])),
            skills,
            mounts: crew.mans.iter().map(|&mount| (mount as u16, Reach::of(seat, mount, is_chased))).collect(),
            shots: encounter.ships.iter().map(shots_at).collect(),
            reach: crew.mans.iter().map(|&mount| ship.weapon(mount).range.distance()).max().unwrap_or(0),
        }
    }

    pub fn skill(&self, skill: Skill, group_ranks: u8) -> Check {
        self.skills[skill as usize][usize::from(group_ranks) % RANKS]
    }

    /// Whether they man a weapon of this range.
    pub fn reaches(&self, distance: u32) -> bool {
        !self.mounts.is_empty() && distance <= self.reach
    }

    pub fn talent(&self, talent: Talent) -> u8 {
        self.talents[talent as usize]
    }

    pub fn character(&self) -> &'e Character {
        &self.crew.character
    }
}
