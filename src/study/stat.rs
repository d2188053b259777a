//! A ship's stats, each with a change to it.

use crate::rules::{Character, Characteristic, Keyword, Quality, Range, ShipClass, Skill, Tier, Weapon};
use crate::scenario::{Setting, Ship};

const HULL: &str = "hull_trauma_threshold";
/// The most that the game allows.
pub const MOST_SKILL: u8 = 5;
const MOST_CHARACTERISTIC: u8 = 6;
pub const MOST_DEFENSE: u8 = 4;

#[derive(Clone, Debug)]
pub struct Stat {
    pub kind: StatKind,
    /// A weapon or a crew member. Empty for the ship's own stats.
    pub owner: String,
    /// Its key in a scenario, such as `armor`.
    pub name: String,
    /// From the ship's table, such as `weapons.laser.damage`.
    pub path: String,
    pub from: String,
    pub to: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum StatKind {
    Ship,
    Weapon,
    Skill,
    Characteristic,
    Talent,
}

impl Stat {
    /// `laser damage`, `armor`.
    pub fn label(&self) -> String {
        format!("{} {}", self.owner, self.name).trim_start().to_owned()
    }

    /// Whether the step may call for another way of flying altogether, and so for a practice of its own.
    pub(super) fn changes_tactics(&self) -> bool {
        ["range", "speed", "silhouette"].contains(&self.name.as_str())
    }

    /// `table` is the path of the ship or the class.
    pub fn setting(&self, table: &str) -> Setting {
        Setting::new(format!("{table}.{}", self.path), &self.to)
    }

    /// Whether less of it is better.
    pub(super) fn is_a_drawback(&self) -> bool {
        ["crit", "inaccurate"].contains(&self.name.as_str())
    }

    pub fn is_hull(&self) -> bool {
        self.path == HULL
    }
}

/// The ship, a weapon or a crew member, as a maker of its stats.
#[derive(Default)]
struct Owner<'t> {
    name: &'t str,
    prefix: String,
}

impl<'t> Owner<'t> {
    fn of(weapon: &'t Weapon) -> Self {
        Self { name: weapon.name.as_str(), prefix: format!("weapons.{}.", weapon.name) }
    }

    fn change(&self, kind: StatKind, key: &str, from: impl ToString, to: impl ToString) -> Stat {
        let (owner, name) = (self.name.to_owned(), key.trim_start_matches("talents.").to_owned());
        Stat { kind, owner, name, path: format!("{}{key}", self.prefix), from: from.to_string(), to: to.to_string() }
    }

    fn step(&self, kind: StatKind, key: &str, from: impl Into<i32>, by: i32) -> Stat {
        let from = from.into();
        self.change(kind, key, from, from + by)
    }
}

fn class_stats(class: &ShipClass) -> Vec<Stat> {
    let owner = Owner::default();
    let figures = [
        (HULL, class.hull_trauma_threshold),
        ("system_strain_threshold", class.system_strain_threshold),
        ("armor", class.armor.into()),
        ("speed", class.speed.into()),
        ("handling", class.handling.into()),
        ("silhouette", class.silhouette.into()),
        ("massive", class.massive.into()),
    ];
    let mut stats: Vec<_> = figures.map(|(key, from)| owner.step(StatKind::Ship, key, from, 1)).into();
    let zones = class.zones().iter();
    stats.extend(zones.map(|&zone| owner.step(StatKind::Ship, &format!("defense.{zone}"), class.defense[zone], 1)));
    stats
}

fn weapon_stats(weapon: &Weapon) -> Vec<Stat> {
    use Quality::{Accurate, Breach, Inaccurate, Linked, Prepare, SlowFiring, Vicious};
    let owner = Owner::of(weapon);
    let step = |key, from: i32, by| owner.step(StatKind::Weapon, key, from, by);
    // Damage would make another weapon of a tractor beam.
    let mut stats = Vec::from_iter((!weapon.only_holds()).then(|| step("damage", weapon.damage, 1)));
    stats.extend((weapon.crit > 1).then(|| step("crit", weapon.crit.into(), -1)));
    let further = Range::usual().find(|&range| range > weapon.range);
    stats.extend(further.map(|range| owner.change(StatKind::Weapon, "range", weapon.range, range)));
    stats.extend(weapon.limited_ammo.map(|ammo| step("limited_ammo", ammo.into(), 1)));
    let suits_any =
        |quality| quality == Accurate || (matches!(quality, Linked | Breach | Vicious) && !weapon.only_holds());
    for quality in Quality::all().filter(|&it| it.is_ranked() && (suits_any(it) || weapon.has(it))) {
        let by = if matches!(quality, Inaccurate | SlowFiring | Prepare) { -1 } else { 1 };
        stats.push(step(quality.word(), weapon.rank(quality).into(), by));
    }
    stats
}

/// The talents that the studies try: those that most pilots' and gunners' sheets have.
pub const COMMON_TALENTS: [&str; 18] = [
    "adversary",
    "skilled_jockey",
    "defensive_driving",
    "tricky_target",
    "full_throttle",
    "master_pilot",
    "natural_pilot",
    "true_aim",
    "dead_to_rights",
    "brilliant_evasion",
    "koiogran_turn",
    "barrel_roll",
    "hold_together",
    "high_g_training",
    "solid_repairs",
    "fine_tuning",
    "debilitating_shot",
    "overwhelm_defenses",
];

fn character_stats(owner: &Owner<'_>, character: &Character, is_pilot: bool) -> Vec<Stat> {
    let characteristic =
        |it: Characteristic| owner.step(StatKind::Characteristic, it.word(), character.characteristic(it), 1);
    let mut stats: Vec<_> = Characteristic::all()
        .filter(|&it| character.characteristic(it) < MOST_CHARACTERISTIC)
        .map(characteristic)
        .collect();
    if character.is_minion() {
        return stats;
    }
    stats.push(owner.step(StatKind::Characteristic, "strain_threshold", character.strain_threshold, 1));
    let skills = Skill::all().filter(|&it| character.skills[it as usize] < MOST_SKILL);
    stats.extend(skills.map(|it| owner.step(StatKind::Skill, it.word(), character.skills[it as usize], 1)));
    let is_open = |&talent: &&str| is_pilot && (talent != "adversary" || character.tier != Tier::Pc);
    let talents = COMMON_TALENTS.into_iter().filter(is_open);
    stats.extend(talents.map(|it| owner.step(StatKind::Talent, &format!("talents.{it}"), character.ranks_in(it), 1)));
    stats
}

/// One step up in each of a class's figures. Hull comes first.
pub fn class_steps(class: &ShipClass) -> Vec<Stat> {
    let is_capped =
        |stat: &Stat| stat.name.starts_with("defense.") && stat.to.parse().is_ok_and(|to: u8| to > MOST_DEFENSE);
    all_steps(class).filter(|stat| !is_capped(stat)).collect()
}

fn all_steps(class: &ShipClass) -> impl Iterator<Item = Stat> {
    class_stats(class).into_iter().chain(class.weapons.iter().flat_map(weapon_stats))
}

/// The figures that `balance` may change, each with its present value. Changing the rest would make it another ship.
pub fn figures(class: &ShipClass) -> Vec<(Stat, i32)> {
    let is_gun = |stat: &Stat| {
        class.weapons.iter().all(|it| !it.name.is(&stat.owner) || !(it.personal_scale || it.only_holds()))
    };
    let figure = |stat: Stat| {
        let value: i32 = stat.from.parse().ok()?;
        let is_adjustable = match stat.name.as_str() {
            "silhouette" | "massive" | "slow_firing" | "prepare" => false,
            "linked" => true,
            _ => stat.kind == StatKind::Ship || value > 0,
        };
        (is_adjustable && is_gun(&stat)).then_some((stat, value))
    };
    all_steps(class).filter_map(figure).collect()
}

/// A large change to each figure that a fight might do without. A weapon's damage comes before its other stats.
pub fn probes(class: &ShipClass) -> Vec<Stat> {
    let owner = Owner::default();
    let step = |key, from: i32, by| owner.step(StatKind::Ship, key, from, by);
    let handling = class.handling.into();
    let mut stats = vec![
        step("handling", handling, if handling > 0 { -3 } else { 3 }),
        step("system_strain_threshold", class.system_strain_threshold, class.system_strain_threshold),
    ];
    let zones = class.zones().iter().map(|&zone| (format!("defense.{zone}"), class.defense[zone]));
    let removable = zones.chain([("massive".to_owned(), class.massive)]).filter(|&(_, from)| from > 0);
    stats.extend(removable.map(|(key, from)| owner.change(StatKind::Ship, &key, from, 0)));
    for weapon in &class.weapons {
        let owner = Owner::of(weapon);
        // More damage may change nothing, where a hit is enough already.
        stats.push(owner.step(
            StatKind::Weapon,
            "damage",
            weapon.damage,
            if weapon.damage > 0 { -weapon.damage } else { 3 },
        ));
        stats.extend((weapon.crit > 0).then(|| owner.change(StatKind::Weapon, "crit", weapon.crit, 0)));
        let removed = |it: Quality| {
            owner.change(StatKind::Weapon, it.word(), weapon.rank(it), if it.is_ranked() { "0" } else { "false" })
        };
        stats.extend(Quality::all().filter(|&it| weapon.has(it)).map(removed));
    }
    stats
}

/// The same as [`class_steps`], and then the crew's.
pub fn steps(ship: &Ship) -> Vec<Stat> {
    let mut stats = class_steps(&ship.printed);
    // An attachment or a talent may have brought a zone to the cap already.
    let zones = ship.class.zones().iter().filter(|&&zone| ship.class.defense[zone] >= MOST_DEFENSE);
    zones.for_each(|zone| stats.retain(|stat| stat.path != format!("defense.{zone}")));
    for (index, crew) in ship.crew.iter().enumerate().filter(|(_, crew)| !crew.is_absent) {
        let prefix = if index == 0 { "pilot.".to_owned() } else { format!("crew.{}.character.", crew.name) };
        stats.extend(character_stats(&Owner { name: crew.name.as_str(), prefix }, &crew.character, index == 0));
    }
    stats
}
