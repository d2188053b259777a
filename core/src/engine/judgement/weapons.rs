//! What each of a crew member's attacks is worth against each kind of ship.

use super::Harm;
use super::odds;
use crate::dice::{Check, Die};
use crate::engine::actions::attack::AUTOFIRE_DICE;
use crate::engine::combat::shot::Shot;
use crate::engine::model::setup::ShipSpec;
use crate::engine::purchases::extra_hit;
use crate::engine::qualities::blast;
use crate::engine::{Role, Setup, Step};
use crate::rules::{Character, Keyword, Quality};

/// A group of more ships is fired at as one of so many.
const LARGEST_GROUP: u16 = 4;
/// These are shares of a ship. Damage that leaves it flying counts for less than that which ends it.
const PARTIAL_DAMAGE: f32 = 0.75;
const CRITICAL_HIT: f32 = 0.15;
/// Strain does not add to the hull trauma that other guns deal, and it can be mended.
const ION: f32 = 0.6;
/// What is left of an attack's worth if it does nothing for the objective.
const OFF_OBJECTIVE: f32 = 0.05;
/// Ammunition breaks a tie, and is kept for a target that little else can hurt.
const USES_AMMO: f32 = 0.9;
const WASTES_AMMO: f32 = 0.3;
/// A Triumph buys about as much as this advantage.
const TRIUMPH: usize = 3;

/// One way to attack.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    /// Among the role's shots at that entry.
    pub shot: usize,
    pub step: Step,
    /// On average, in ships of the target's kind.
    pub worth: f32,
}

/// By the number of ships in the target, from 1.
#[derive(Default)]
pub struct Prospects(Vec<Vec<Prospect>>);

impl Prospects {
    pub fn against(&self, ships: u16) -> &[Prospect] {
        self.0.get(usize::from(ships).wrapping_sub(1)).or(self.0.last()).map_or(&[], Vec::as_slice)
    }
}

/// By entry. A side that is short of time keeps all its ammunition for an objective that needs it.
pub fn prospects(setup: &Setup<'_>, role: &Role<'_>) -> Vec<Prospects> {
    let against = |target: &ShipSpec<'_>| {
        let sizes = 1..=target.ship.largest_unit().min(LARGEST_GROUP);
        Prospects(sizes.map(|ships| AttackWorth { setup, role, target, ships }.prospects()).collect())
    };
    let mut all: Vec<Prospects> = setup.specs.iter().map(against).collect();
    let has_ammo = |entry: usize, it: &Prospect| role.shots[entry][it.shot].weapon.limited_ammo.is_some();
    let best = |entry: usize, limited: bool| {
        all[entry]
            .against(1)
            .iter()
            .filter(|it| has_ammo(entry, it) == limited)
            .fold(0.0, |best, it| it.worth.max(best))
    };
    let needs_ammo: Vec<bool> = (0..all.len()).map(|it| best(it, false) < WASTES_AMMO * best(it, true)).collect();
    let is_objective = |entry: usize| !setup.orders.ships[entry].wanted.is_empty();
    let is_reserved =
        setup.orders.hurried[role.seat.ship.side] && (0..all.len()).any(|it| needs_ammo[it] && is_objective(it));
    for (entry, by_size) in all.iter_mut().enumerate() {
        let factor = if needs_ammo.contains(&true) && !needs_ammo[entry] { WASTES_AMMO } else { USES_AMMO };
        for prospects in &mut by_size.0 {
            prospects.retain(|it| !is_reserved || is_objective(entry) || !has_ammo(entry, it));
            prospects.iter_mut().filter(|it| has_ammo(entry, it)).for_each(|it| it.worth *= factor);
            // The bits of numbers that are not negative sort as the numbers do.
            prospects.sort_by_key(|it| !it.worth.to_bits());
        }
    }
    all
}

struct AttackWorth<'a> {
    setup: &'a Setup<'a>,
    role: &'a Role<'a>,
    target: &'a ShipSpec<'a>,
    ships: u16,
}

impl AttackWorth<'_> {
    fn prospects(&self) -> Vec<Prospect> {
        let spared = self.setup.orders.ships[usize::from(self.target.entry)].spared;
        let mut prospects = Vec::new();
        for (index, shot) in self.role.shots[usize::from(self.target.entry)].iter().enumerate() {
            let steps = [
                (Step::Attack, true),
                (Step::Autofire, shot.weapon.has(Quality::AutoFire)),
                (Step::ConcentratedBarrage, shot.battery.is_some() && self.target.ship.class.is_large()),
                (Step::OverwhelmingBarrage, shot.battery.is_some()),
            ];
            let is_of_use = !spared.intersects(harm_of(shot)) && shot.weapon.limited_ammo != Some(0);
            let open = steps.into_iter().filter(|&(_, is_open)| is_open && is_of_use);
            let open = open.filter(|&(step, _)| self.setup.encounter.rule_that_drops(step.word()).is_none());
            prospects.extend(open.map(|(step, _)| Prospect { shot: index, step, worth: self.worth(shot, step) }));
        }
        prospects
    }

    /// With one Aim, and the symbols spent as well as they can be.
    fn worth(&self, shot: &Shot<'_>, step: Step) -> f32 {
        let (own, target) = (self.role.seat.ship, self.target);
        let ranks = own.largest_unit().saturating_sub(1).min(Character::MAX_GROUP_RANKS.into()) as u8;
        let defense = target.ship.start.defense[target.ship.start.defense.highest()];
        let check = shot.check
            + self.role.skill(shot.skill, ranks)
            + target.figures.attacks_on_it
            + self.setup.shields.dice_per_point * defense
            + Check::boost(1)
            + if step == Step::Autofire { AUTOFIRE_DICE } else { Check::NONE };
        let triumph = 1.0 - (11.0_f32 / 12.0).powi(check.pool().count(Die::Proficiency).into());
        let mut sum = 0.0;
        for (successes, chances) in odds::chances(check.pool()).iter().enumerate() {
            for (advantage, chance) in chances.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
                let advantage = advantage.saturating_add_signed(shot.advantage.into());
                let of = |advantage| self.worth_of_roll(shot, step, successes as i32, advantage as i32);
                sum += chance * ((1.0 - triumph) * of(advantage) + triumph * of(advantage + TRIUMPH));
            }
        }
        sum
    }

    fn worth_of_roll(&self, shot: &Shot<'_>, step: Step, successes: i32, advantage: i32) -> f32 {
        let (class, ships) = (&self.target.ship.class, i32::from(self.ships));
        let order = self.setup.orders.ships[usize::from(self.target.entry)];
        if shot.weapon.only_holds() {
            let worth = match order.wanted.contains(Harm::HOLD) {
                true => 1.0,
                false if order.flees => CRITICAL_HIT,
                false => OFF_OBJECTIVE * CRITICAL_HIT,
            };
            return if successes > 0 { worth } else { 0.0 };
        }
        let threshold = if shot.damage.ion { class.system_strain_threshold } else { class.hull_trauma_threshold } + 1;
        let counts = match order.wanted & Harm::DAMAGE {
            wanted if wanted == harm_of(shot) => 1.0,
            wanted if wanted != Harm::DAMAGE && !order.wanted.is_empty() => OFF_OBJECTIVE,
            _ if shot.damage.ion => ION,
            _ => 1.0,
        };
        let in_ships = |damage: i32| {
            let damage = damage.min(ships * threshold);
            counts * ((damage / threshold) as f32 + PARTIAL_DAMAGE * (damage % threshold) as f32 / threshold as f32)
        };
        let through = |raw| shot.damage.through(raw, class.armor);
        let blast = shot.weapon.has(Quality::Blast).then(|| i32::from(shot.weapon.rank(Quality::Blast)) + successes);
        if successes == 0 {
            return blast
                .filter(|_| advantage >= blast::STRAY_PRICE.into())
                .map_or(0.0, |it| in_ships(ships * through(it)));
        }
        let (guns, advantage) = match shot.battery {
            Some(guns) if step == Step::ConcentratedBarrage && advantage > 0 => (guns.into(), advantage - 1),
            _ => (0, advantage),
        };
        let each = through(shot.damage.base + successes + guns);
        let others = if step == Step::OverwhelmingBarrage { advantage.min(self.ships_nearby()) } else { 0 };
        let linked = if step == Step::Autofire { i32::MAX } else { shot.weapon.rank(Quality::Linked).into() };
        // Each is a price, and what it buys: damage, and any other worth.
        let blast = blast.map(|raw| (blast::PRICE, (ships - 1) * through(raw), 0.0));
        let crit = shot.crit_price.filter(|_| each > 0).map(|price| match self.target.ship.is_minion() {
            _ if order.wanted.contains(Harm::CRIT) => (price, 0, 1.0),
            true => (price, threshold, 0.0),
            false => (price, 0, counts * CRITICAL_HIT),
        });
        let or_not = |purchase: Option<(i16, i32, f32)>| purchase.into_iter().chain([(0, 0, 0.0)]);
        let ways = or_not(blast).flat_map(|blast| or_not(crit).map(move |crit| (blast, crit)));
        let worths = ways.filter_map(|(blast, crit)| {
            let left = Some(advantage - others - i32::from(blast.0 + crit.0)).filter(|&left| left >= 0)?;
            Some(in_ships(each * (1 + linked.min(left / i32::from(extra_hit::PRICE))) + blast.1 + crit.1) + crit.2)
        });
        worths.fold(0.0, f32::max) + others as f32 * in_ships(each)
    }

    /// The others that a barrage may spread to, if about half of them are near the target and still flying.
    fn ships_nearby(&self) -> i32 {
        let target = self.target.ship;
        let ships = self.setup.encounter.ships.iter();
        let alike = ships.filter(|it| it.side == target.side && it.class.silhouette >= target.class.silhouette);
        (alike.map(|it| i32::from(it.count)).sum::<i32>() / 2).max(i32::from(self.ships) - 1)
    }
}

fn harm_of(shot: &Shot<'_>) -> Harm {
    match shot.damage.ion {
        _ if shot.weapon.only_holds() => Harm::HOLD,
        true => Harm::STRAIN,
        false => Harm::HULL,
    }
}
