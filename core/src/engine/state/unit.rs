//! The state of one ship, or of one minion group.

use std::num::NonZeroU16;

use bitflags::bitflags;

use super::cells::{GunCell, MemberCell};
use super::{GunRef, MemberRef, SideState, Subject, UnitRef};
use crate::dice::Check;
use crate::engine::Ship;
use crate::engine::combat::zones::Struck;
use crate::engine::model::setup::ShipSpec;
use crate::rules::{ByZone, Character, MAX_DEFENSE, Side, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Fighting,
    /// A reinforcement that has not arrived, or wingmen who fly with their leader.
    Awaited,
    Escaped,
    Disabled,
    Wrecked,
    Destroyed,
}

bitflags! {
    /// What a unit's effects amount to, for the rules that ask often.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Status: u32 {
        const EVASIVE = 1;
        const ON_TARGET = 1 << 1;
        const OFF_COURSE = 1 << 2;
        const HELD = 1 << 3;
        const JUMPING = 1 << 4;
        const BREAKING_UP = 1 << 5;
        const THRESHOLDS_HALVED = 1 << 6;
        const ENGINES_DOWN = 1 << 7;

        const NO_MANEUVERS = 1 << 8;
        const NO_PILOT_MANEUVERS = 1 << 9;
        const NO_ACTIONS = 1 << 10;
        const NO_JUMP = 1 << 11;
        const NO_STRAIN_COSTS = 1 << 12;
        const NO_WEAPONS = 1 << 13;
        const SOME_WEAPON_OFFLINE = 1 << 14;
        const SOME_TARGET_BARRED = 1 << 15;

        const EXPIRES_BEFORE_TURN = 1 << 16;
        const EXPIRES_AFTER_TURN = 1 << 17;
        const EXPIRES_AFTER_PILOTS_TURN = 1 << 18;
        const EXPIRES_WITH_ROUND = 1 << 19;

        /// Some talent or attachment may change a check by it, or against it.
        const SPECIAL_RULES = 1 << 20;
        const FLIES_ON = 1 << 21;
        const HINDERED = 1 << 22;
        const OUTMANEUVERED = 1 << 23;
        const MAY_MEET_TERRAIN = 1 << 24;
        const NO_ARMOR = 1 << 25;
        const NO_PROPULSION = 1 << 26;
        const NO_BRAKES = 1 << 27;
    }
}

/// The printed figures, as talents and effects change them. They are worked out when an effect starts or ends, so an
/// attack costs the same whichever rules made its dice.
#[derive(Clone, Copy)]
pub struct Figures {
    pub status: Status,
    /// Dice for every check of the crew.
    pub checks: Check,
    pub attacks: Check,
    pub attacks_on_it: Check,
    /// Added to the points in each zone.
    pub defense: ByZone<i8>,
    pub handling: i8,
    pub top_speed: u8,
    /// Taken off the top speed, but not below 1.
    pub engine_damage: u8,
    /// Added to it after that.
    pub speed_change: i8,
    /// The part of that which comes from Full Throttle.
    pub full_throttle: u8,
    /// Of the terrain's setback dice.
    pub terrain_removed: u8,
}

impl Figures {
    pub fn change_defense(&mut self, zone: Subject, by: i8) {
        if let Subject::Zone(zone) = zone {
            self.defense[zone] = self.defense[zone].saturating_add(by);
        }
    }

    pub fn max_speed(&self) -> u8 {
        if self.status.contains(Status::ENGINES_DOWN) {
            return 0;
        }
        let damaged = self.top_speed.saturating_sub(self.engine_damage).max(self.top_speed.min(1));
        damaged.saturating_add_signed(self.speed_change)
    }
}

#[derive(Clone, Copy)]
pub struct Unit<'p> {
    pub spec: &'p ShipSpec<'p>,
    pub side: Side,
    pub entry: u16,
    pub minion: bool,
    /// Some enemy picks targets by their hull, so the clusters must follow it.
    pub ranked_by_hull: bool,
    /// The pilot is first.
    pub(super) crew: &'p [MemberCell<'p>],
    /// By mount.
    pub(super) guns: &'p [GunCell<'p>],

    pub fate: Fate,
    /// Its fate leaves its crew their turns.
    pub(super) takes_turns: bool,
    pub size: u16,
    /// Ships that are not lost, whether they fight, have escaped or are awaited.
    pub flying: u16,
    pub destroyed: u16,
    pub disabled: u16,
    /// What the ships still flying give a minion pilot.
    pub group_ranks: u8,
    /// Crew members who are not out.
    pub active_crew: u16,

    pub hull: i32,
    pub strain: i32,
    /// One ship's thresholds.
    pub hull_threshold: i32,
    pub strain_threshold: i32,
    /// The most that it can take without losing a ship.
    pub hull_limit: i32,
    pub strain_limit: i32,

    pub figures: Figures,
    pub position: i32,
    /// The direction that it comes from, and the one in which it points.
    pub approach: Zone,
    pub facing: Zone,
    pub speed: u8,
    pub max_speed: u8,
    pub armor: u8,
    /// Points of defense, as angling moves them.
    pub points: ByZone<u8>,
    /// What counts against an attack.
    pub defense: ByZone<u8>,
    pub strongest_zone: Zone,
    pub(in crate::engine) struck: ByZone<Struck>,

    pub pending: Check,
    pub advantage_over: Option<UnitRef<'p>>,
    pub advantage_through: u16,
    /// Enemies that have the advantage over it.
    pub advantages_against: u16,
    /// A mount.
    pub last_fired: Option<u16>,
    /// Turns that its pilot has begun.
    pub pilots_turns: u16,
    /// That of its latest forced move.
    pub moved_in_round: u16,
    /// Its crew have their places in the side's queue for initiative slots.
    pub queued: bool,

    /// It is awaited, and may never come. So it does not keep its side in the fight.
    pub is_uncalled: bool,
    /// Its `arrives_if` has held.
    pub is_triggered: bool,
    /// It was lost in an earlier sortie, or left the fight as wingmen, and so gives its side no initiative slot.
    pub has_no_slot: bool,

    pub acted: bool,
    pub attacked: bool,
    pub crits_taken: u32,
    pub attacks: u32,
    pub hits: u32,
    pub damage_dealt: u32,
    /// Over its lost ships. A ship that comes back takes off the rounds that it missed.
    pub rounds_before_loss: i32,
}

impl<'p> Unit<'p> {
    pub(super) fn new(spec: &'p ShipSpec<'p>, size: u16) -> Self {
        let Ship { class, start, side, approach, .. } = spec.ship;
        let mut unit = Self {
            spec,
            side: *side,
            entry: spec.entry,
            minion: spec.ship.is_minion(),
            ranked_by_hull: spec.ranked_by_hull,
            crew: &[],
            guns: &[],
            fate: Fate::Awaited,
            takes_turns: false,
            size,
            flying: size,
            destroyed: 0,
            disabled: 0,
            group_ranks: 0,
            active_crew: spec.roles.iter().filter(|role| !role.crew.is_absent).count() as u16,
            hull: start.hull_trauma,
            strain: start.system_strain,
            hull_threshold: class.hull_trauma_threshold,
            strain_threshold: class.system_strain_threshold,
            hull_limit: class.hull_trauma_threshold,
            strain_limit: class.system_strain_threshold,
            figures: spec.figures,
            position: spec.start_position,
            approach: *approach,
            facing: Zone::Fore,
            speed: start.speed,
            max_speed: spec.figures.max_speed(),
            armor: class.armor,
            points: start.defense,
            defense: ByZone::default(),
            strongest_zone: Zone::Fore,
            struck: ByZone([Struck::Weakest; _]),
            pending: Check::NONE,
            advantage_over: None,
            advantage_through: 0,
            advantages_against: 0,
            last_fired: None,
            pilots_turns: 0,
            moved_in_round: 0,
            queued: false,
            is_uncalled: false,
            is_triggered: false,
            has_no_slot: false,
            acted: false,
            attacked: false,
            crits_taken: 0,
            attacks: 0,
            hits: 0,
            damage_dealt: 0,
            rounds_before_loss: 0,
        };
        unit.update_defense();
        unit.count_group_losses();
        unit
    }

    pub fn ship(&self) -> &'p Ship {
        self.spec.ship
    }

    pub fn silhouette(&self) -> u8 {
        self.ship().class.silhouette
    }

    pub fn is_large(&self) -> bool {
        self.ship().class.is_large()
    }

    pub fn is_fighting(&self) -> bool {
        self.fate == Fate::Fighting
    }

    /// Whether it has any of these.
    pub fn has(&self, status: Status) -> bool {
        self.figures.status.intersects(status)
    }

    pub fn hull_left(&self) -> i32 {
        self.hull_limit - self.hull
    }

    pub fn strain_left(&self) -> i32 {
        self.strain_limit - self.strain
    }

    pub fn gun(&self, mount: u16) -> GunRef<'p> {
        GunRef(&self.guns[usize::from(mount)])
    }

    pub fn guns(&self) -> impl Iterator<Item = GunRef<'p>> + use<'p> {
        self.guns.iter().map(GunRef)
    }

    pub fn mounts(&self) -> std::ops::Range<u16> {
        0..self.ship().mounts.len() as u16
    }

    pub fn members(&self) -> impl DoubleEndedIterator<Item = MemberRef<'p>> + use<'p> {
        self.crew.iter().map(MemberRef)
    }

    pub fn pilot(&self) -> MemberRef<'p> {
        MemberRef(&self.crew[0])
    }

    /// Its zone, or arc, that an enemy with this `approach` is in.
    pub fn bearing_of(&self, approach: Zone) -> Zone {
        approach.relative_to(self.facing)
    }

    /// What counts where a maneuver or an action needs a least speed.
    pub fn maneuvering_speed(&self) -> u8 {
        self.speed.min(self.max_speed - self.figures.full_throttle.min(self.max_speed))
    }

    pub fn weakest_zone(&self) -> Zone {
        self.defense.lowest(self.ship().class.zones())
    }

    /// To be called when its points, its figures or its facing have changed.
    #[inline]
    pub fn update_defense(&mut self) {
        for &zone in self.ship().class.zones() {
            self.defense[zone] = self.points[zone].saturating_add_signed(self.figures.defense[zone]).min(MAX_DEFENSE);
        }
        self.strongest_zone = self.defense.highest();
        self.struck = Struck::by_approach(self);
    }

    pub(super) fn set_fate(&mut self, fate: Fate) {
        self.fate = fate;
        self.takes_turns = match fate {
            Fate::Fighting => true,
            Fate::Disabled => !self.minion,
            Fate::Wrecked => self.spec.may_restart,
            Fate::Awaited | Fate::Escaped | Fate::Destroyed => false,
        };
        if !self.minion {
            self.flying = matches!(fate, Fate::Fighting | Fate::Escaped).into();
            self.destroyed = (fate == Fate::Destroyed).into();
            self.disabled = (fate == Fate::Disabled).into();
        }
    }

    /// To be called when `flying` may have changed from `flew`.
    pub fn note_losses(&mut self, flew: u16, round: u16, side: &mut SideState) {
        self.rounds_before_loss += (i32::from(flew) - i32::from(self.flying)) * i32::from(round.saturating_sub(1));
        if self.flying < flew && side.first_loss.is_none() {
            side.first_loss = NonZeroU16::new(round);
        }
    }

    /// Works out a minion group's losses from its pooled damage.
    pub fn count_group_losses(&mut self) {
        let lost = |damage: i32, threshold: i32, most: u16| {
            if damage <= threshold { 0 } else { ((damage - 1) as u32 / threshold as u32).min(most.into()) as u16 }
        };
        self.destroyed = lost(self.hull, self.hull_threshold, self.size);
        self.disabled = lost(self.strain, self.strain_threshold, self.size - self.destroyed);
        self.flying = self.size - self.destroyed - self.disabled;
        self.group_ranks = self.flying.saturating_sub(1).min(Character::MAX_GROUP_RANKS.into()) as u8;
        self.hull_limit = (i32::from(self.destroyed) + 1) * self.hull_threshold;
        self.strain_limit = (i32::from(self.disabled) + 1) * self.strain_threshold;
    }
}
