//! The state of one ship, or of one minion group.

use bitflags::bitflags;

use super::board::{GunId, MemberId, UnitId};
use super::formation::Post;
use super::gun::Gun;
use super::plan::{Design, Shot};
use crate::dice::Check;
use crate::rules::{ByZone, Character, MAX_DEFENSE, Side, Talent, Zone, ZoneChoice};
use crate::scenario::Ship;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Fighting,
    /// A reinforcement that has not arrived.
    Awaited,
    Escaped,
    Disabled,
    Wrecked,
    Destroyed,
}

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Status: u32 {
        const EVASIVE = 1;
        const ON_TARGET = 1 << 1;
        const JOSTLED = 1 << 2;
        const TAILSPIN = 1 << 3;
        const OFF_COURSE = 1 << 4;

        const NO_JUMP = 1 << 5;
        const POWER_FLUCTUATIONS = 1 << 6;
        const ENGINES_DOWN = 1 << 7;
        const RESTARTED = 1 << 8;
        const HELD = 1 << 9;
        const ENSNARED = 1 << 10;
        const STAGGERED = 1 << 11;
        const DISORIENTED = 1 << 12;
        const BRACED = 1 << 13;
        /// It has other marks, which an attack or a check must look through.
        const MARKED = 1 << 14;

        const HAS_ADVANTAGE = 1 << 15;
        /// The zone struck depends on the attacker, or on chance.
        const ZONE_VARIES = 1 << 16;
    }
}

impl Status {
    /// These, on either ship, change an attack under the core rules.
    pub const BEAR_ON_ATTACKS: Self = Self::BY_PILOTS_TURN.union(Self::HAS_ADVANTAGE).union(Self::ZONE_VARIES);
    /// These follow from the unit's marks.
    pub const BY_MARKS: Self = Self::BEAR_ON_ATTACKS.complement();
    /// These last through the pilot's next turn.
    pub const BY_PILOTS_TURN: Self = Self::from_bits_truncate((Self::OFF_COURSE.bits() << 1) - 1);
}

/// `Copy`, so that a new fight starts with one copy of the opening state.
#[derive(Clone, Copy)]
pub struct Unit<'p> {
    pub(super) design: &'p Design<'p>,
    pub side: Side,
    pub entry: u16,
    pub(super) minion: bool,
    /// Keeping a formation in order of hull costs a move for each hit, so it is done only for enemies who care.
    pub(super) ranked_by_hull: bool,
    /// The rest of the crew follow the pilot.
    pub(super) pilot: MemberId,
    pub(super) first_gun: u16,

    pub(super) fate: Fate,
    pub size: u16,
    /// Ships that are not lost, whether they fight, have escaped or are awaited.
    pub flying: u16,
    pub destroyed: u16,
    pub disabled: u16,
    /// What the ships still flying give a minion pilot.
    pub(super) group_ranks: u8,
    /// Crew members who are not out.
    pub(super) crew_up: u16,

    pub hull: i32,
    pub strain: i32,
    /// One ship's thresholds.
    pub hull_threshold: i32,
    pub strain_threshold: i32,
    /// The most that it can bear without losing a ship.
    pub(super) hull_limit: i32,
    pub(super) strain_limit: i32,

    /// Its place in its side's formation, while it is in the fight.
    pub(super) post: Post,
    pub(super) position: i32,
    pub(super) approach: Zone,
    pub(super) speed: u8,
    pub(super) max_speed: u8,
    pub(super) armor: u8,
    /// Points of defense, as angling moves them.
    pub(super) points: ByZone<u8>,
    /// What talents, slicing and components add to the points.
    pub(super) defense_shift: ByZone<i8>,
    /// What counts against an attack.
    pub(super) defense: ByZone<u8>,
    /// The zone struck, unless the attacker has the advantage or the zone varies.
    pub(super) usual_zone: Zone,

    pub(super) status: Status,
    /// What ends with the pilot's present turn.
    pub(super) expiring: Status,
    pub(super) pending: Check,
    pub(super) advantage_over: Option<UnitId>,
    pub(super) advantage_through: u16,
    /// Enemies that have the advantage over it.
    pub(super) pursuers: u16,
    /// A mount, or past them all.
    pub(super) last_fired: u16,
    /// Rounds until it jumps; 0 without a countdown.
    pub(super) jump_in: u8,
    pub(super) tried_hull_repair: bool,

    pub acted: bool,
    pub crits_taken: u32,
    pub attacks: u32,
    pub hits: u32,
    pub damage_dealt: u32,
}

// Two cache lines, and found by a shift rather than a multiplication.
const _: () = assert!(size_of::<Unit<'_>>() <= 128);

impl<'p> Unit<'p> {
    pub(super) fn new(design: &'p Design<'p>, entry: u16, size: u16, pilot: MemberId, first_gun: u16) -> Self {
        let Ship { class, start, .. } = design.ship;
        let mut unit = Self {
            design,
            side: design.ship.side,
            entry,
            minion: design.ship.is_minion(),
            ranked_by_hull: design.ranked_by_hull,
            pilot,
            first_gun,
            fate: Fate::Awaited,
            size,
            flying: size,
            destroyed: 0,
            disabled: 0,
            group_ranks: 0,
            crew_up: design.roles.len() as u16,
            hull: start.hull_trauma,
            strain: start.system_strain,
            hull_threshold: class.hull_trauma_threshold,
            strain_threshold: class.system_strain_threshold,
            hull_limit: class.hull_trauma_threshold,
            strain_limit: class.system_strain_threshold,
            post: Post::default(),
            position: 0,
            approach: design.ship.approach,
            speed: start.speed,
            max_speed: class.speed,
            armor: class.armor,
            points: start.defense,
            defense_shift: Self::printed_defense_shift(design),
            defense: ByZone::default(),
            usual_zone: Zone::Fore,
            status: if start.evasive { Status::EVASIVE } else { Status::empty() },
            expiring: Status::empty(),
            pending: Check::NONE,
            advantage_over: None,
            advantage_through: 0,
            pursuers: 0,
            last_fired: u16::MAX,
            jump_in: 0,
            tried_hull_repair: false,
            acted: false,
            crits_taken: 0,
            attacks: 0,
            hits: 0,
            damage_dealt: 0,
        };
        let zone_varies = unit.is_large() || matches!(design.zone_choice, ZoneChoice::Approach | ZoneChoice::Random);
        unit.status.set(Status::ZONE_VARIES, zone_varies);
        unit.refresh_defense();
        unit.recount_group();
        unit
    }

    pub(super) fn printed_defense_shift(design: &Design<'_>) -> ByZone<i8> {
        ByZone([design.pilot().talent(Talent::DefensiveDriving) as i8; 4])
    }

    pub(super) fn ship(&self) -> &'p Ship {
        self.design.ship
    }

    pub(super) fn silhouette(&self) -> u8 {
        self.ship().class.silhouette
    }

    pub(super) fn is_large(&self) -> bool {
        self.ship().class.is_large()
    }

    pub(super) fn handling(&self) -> i8 {
        if self.status.contains(Status::RESTARTED) { -3 } else { self.ship().class.handling }
    }

    pub(super) fn is_fighting(&self) -> bool {
        self.fate == Fate::Fighting
    }

    pub fn has_escaped(&self) -> bool {
        self.fate == Fate::Escaped
    }

    pub fn wrecked(&self) -> u16 {
        (self.fate == Fate::Wrecked).into()
    }

    pub(super) fn hull_left(&self) -> i32 {
        self.hull_limit - self.hull
    }

    pub(super) fn strain_left(&self) -> i32 {
        self.strain_limit - self.strain
    }

    pub(super) fn gun(&self, mount: u16) -> GunId {
        GunId(u32::from(self.first_gun) + u32::from(mount))
    }

    /// Uses a round of ammunition, and starts the weapon cooling. It then owes `prepare` maneuvers.
    #[inline(always)]
    pub(super) fn fire(&mut self, shot: &Shot<'_>, guns: &mut [Gun], round: u16, prepare: u8) {
        guns[self.gun(shot.mount).index()].fire(round + shot.cooldown, prepare);
        self.last_fired = shot.mount;
    }

    pub(super) fn mounts(&self) -> std::ops::Range<u16> {
        0..self.ship().mounts.len() as u16
    }

    pub(super) fn members(&self) -> impl Iterator<Item = MemberId> + use<> {
        (self.pilot.0..self.pilot.0 + self.design.roles.len() as u16).map(MemberId)
    }

    /// Starts or renews an effect that lasts through the pilot's next turn.
    pub(super) fn through_next_turn(&mut self, status: Status) {
        self.status |= status;
        self.expiring -= status;
    }

    pub(super) fn refresh_defense(&mut self) {
        for &zone in self.design.zones {
            self.defense[zone] = self.points[zone].saturating_add_signed(self.defense_shift[zone]).min(MAX_DEFENSE);
        }
        self.usual_zone = match self.design.zone_choice {
            ZoneChoice::Attacker => self.defense.lowest(self.design.zones),
            _ => self.defense.highest(),
        };
    }

    #[inline(always)]
    pub(super) fn meet(&mut self, fate: Fate) {
        self.fate = fate;
        if !self.minion {
            self.flying = matches!(fate, Fate::Fighting | Fate::Escaped).into();
            self.destroyed = (fate == Fate::Destroyed).into();
            self.disabled = (fate == Fate::Disabled).into();
        }
        if fate == Fate::Disabled {
            self.speed = 0;
            self.status -= Status::EVASIVE | Status::ON_TARGET;
        }
    }

    /// Takes a hit, unless more would come of it than a higher count. False if it has not been taken.
    #[inline(always)]
    pub(super) fn shrug_off(&mut self, damage: i32, ion: bool) -> bool {
        let (count, limit) =
            if ion { (&mut self.strain, self.strain_limit) } else { (&mut self.hull, self.hull_limit) };
        let is_trifling = *count + damage <= limit && !self.ranked_by_hull;
        if is_trifling {
            *count += damage;
        }
        is_trifling
    }

    /// Works out a minion group's losses from its pooled damage.
    #[inline(always)]
    pub(super) fn recount_group(&mut self) {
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
