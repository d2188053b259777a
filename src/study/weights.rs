//! What one step in each of a ship's stats is worth.

use std::fmt::Display;

use rayon::prelude::*;

use super::contest::Contest;
use super::{Difference, Effort, Objective, Refusal, Sample, Study, entry_named, stretch, trials_within};
use crate::rules::{BASIC_TALENTS, Character, Characteristic, Keyword, Quality, Range, ShipClass, Skill, Tier, Weapon};
use crate::runner::no_progress;
use crate::scenario::{Measure, Scenario, Setting, Ship};
use crate::stats::Estimate;

/// Turns a round, over the fights of one stat, that the default allows: 100,000 fights of three ships.
const DEFAULT_TURNS: u64 = 400_000;
/// A stat that has changed no fight is dropped after this share of them, but not before [`LEAST_SCREENING`].
const SCREENING_SHARE: u64 = 5;
const LEAST_SCREENING: u64 = 20_000;
/// A stat whose step changes nothing is tried so many steps away, on a share of those fights.
const OTHER_STEPS: [i32; 3] = [-1, 2, 5];
const OTHER_STEPS_SHARE: u64 = 10;
const HULL: &str = "hull_trauma_threshold";

pub struct Weigh {
    scenario: Scenario,
    ship: String,
    objective: Objective,
    measure: Measure,
    steps: Vec<(Stat, Scenario)>,
}

#[derive(Clone, Debug)]
pub struct Weights {
    pub sample: Sample,
    pub ship: String,
    pub objective: Objective,
    /// Of the ship as it stands.
    pub baseline: Option<Estimate>,
    /// The best first, and last those that are never consulted.
    pub weights: Vec<Weight>,
}

#[derive(Clone, Debug)]
pub struct Weight {
    pub stat: Stat,
    /// False if neither this step, nor a larger one, nor one back, made any fight end differently in any way.
    pub consulted: bool,
    /// `None` for a stat that is never consulted, and for a metric that does not exist in these fights.
    pub gain: Option<Difference>,
    /// The gain over that of one point of hull. `None` unless a point of hull clearly helps.
    pub hull_points: Option<Estimate>,
    pub trials: u64,
}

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

    pub fn is_hull(&self) -> bool {
        self.path == HULL
    }
}

/// Makes the stats of one table.
struct Table<'t> {
    owner: &'t str,
    prefix: String,
}

impl Table<'_> {
    fn change(&self, kind: StatKind, key: &str, from: impl ToString, to: impl ToString) -> Stat {
        let (owner, name) = (self.owner.to_owned(), key.trim_start_matches("talents.").to_owned());
        Stat { kind, owner, name, path: format!("{}{key}", self.prefix), from: from.to_string(), to: to.to_string() }
    }

    fn step(&self, kind: StatKind, key: &str, from: impl Into<i32>, by: i32) -> Stat {
        let from = from.into();
        self.change(kind, key, from, from + by)
    }
}

fn class_stats(class: &ShipClass) -> Vec<Stat> {
    let table = Table { owner: "", prefix: String::new() };
    let figures = [
        (HULL, class.hull_trauma_threshold),
        ("system_strain_threshold", class.system_strain_threshold),
        ("armor", class.armor.into()),
        ("speed", class.speed.into()),
        ("handling", class.handling.into()),
        ("silhouette", class.silhouette.into()),
        ("massive", class.massive.into()),
    ];
    let mut stats: Vec<_> = figures.map(|(key, from)| table.step(StatKind::Ship, key, from, 1)).into();
    let zones = class.zones().iter();
    stats.extend(zones.map(|&zone| table.step(StatKind::Ship, &format!("defense.{zone}"), class.defense[zone], 1)));
    stats
}

fn weapon_stats(weapon: &Weapon) -> Vec<Stat> {
    use Quality::{Accurate, Breach, Inaccurate, Linked, Prepare, SlowFiring, Vicious};
    let table = Table { owner: weapon.name.as_str(), prefix: format!("weapons.{}.", weapon.name) };
    let step = |key, from: i32, by| table.step(StatKind::Weapon, key, from, by);
    let mut stats = vec![step("damage", weapon.damage, 1)];
    stats.extend((weapon.crit > 1).then(|| step("crit", weapon.crit.into(), -1)));
    let further = Range::all().find(|&range| range > weapon.range);
    stats.extend(further.map(|range| table.change(StatKind::Weapon, "range", weapon.range, range)));
    stats.extend(weapon.limited_ammo.map(|ammo| step("limited_ammo", ammo.into(), 1)));
    let suits_any = |quality| matches!(quality, Linked | Accurate | Breach | Vicious);
    for quality in Quality::all().filter(|&it| it.is_ranked() && (suits_any(it) || weapon.has(it))) {
        let by = if matches!(quality, Inaccurate | SlowFiring | Prepare) { -1 } else { 1 };
        stats.push(step(quality.word(), weapon.rank(quality).into(), by));
    }
    stats
}

fn character_stats(table: &Table<'_>, character: &Character, is_pilot: bool) -> Vec<Stat> {
    let characteristic =
        |it: Characteristic| table.step(StatKind::Characteristic, it.word(), character.characteristic(it), 1);
    let mut stats: Vec<_> = Characteristic::all().map(characteristic).collect();
    if character.is_minion() {
        return stats;
    }
    stats.push(table.step(StatKind::Characteristic, "strain_threshold", character.strain_threshold, 1));
    stats.extend(Skill::all().map(|it| table.step(StatKind::Skill, it.word(), character.skills[it as usize], 1)));
    let is_open = |&talent: &&str| is_pilot && (talent != "adversary" || character.tier != Tier::Pc);
    let talents = BASIC_TALENTS.into_iter().filter(is_open);
    stats.extend(talents.map(|it| table.step(StatKind::Talent, &format!("talents.{it}"), character.ranks_in(it), 1)));
    stats
}

/// Hull comes first.
fn stats(ship: &Ship) -> Vec<Stat> {
    let mut stats = class_stats(&ship.printed);
    stats.extend(ship.printed.weapons.iter().flat_map(weapon_stats));
    for (index, crew) in ship.crew.iter().enumerate() {
        let prefix = if index == 0 { "pilot.".to_owned() } else { format!("crew.{}.character.", crew.name) };
        stats.extend(character_stats(&Table { owner: crew.name.as_str(), prefix }, &crew.character, index == 0));
    }
    stats
}

impl Weigh {
    pub fn new(scenario: Scenario, ship: &str, goal: Option<&str>) -> Result<Self, Refusal> {
        let encounter = scenario.encounter();
        let ship = &encounter.ships[entry_named(&scenario, ship)?];
        let (objective, measure) = Objective::parse(goal, ship.side, encounter)?;
        // A step that no file could hold is left out: past a stat's limit, or for a battery's unnamed gunners.
        let steps = stats(ship).into_iter().filter_map(|stat| {
            let stepped = with_stat(&scenario, ship.name.as_str(), &stat, &stat.to)?;
            Some((stat, stepped))
        });
        Ok(Self { ship: ship.name.to_string(), objective, measure, steps: steps.collect(), scenario })
    }

    /// Linked 2 may kill no more TIEs than Linked 1, and yet the fight consults it, as Linked 0 shows.
    fn matters_elsewhere(&self, stat: &Stat, trials: u64) -> bool {
        let (Ok(from), Ok(to)) = (stat.from.parse::<i32>(), stat.to.parse::<i32>()) else { return false };
        let other = |steps: &i32| with_stat(&self.scenario, &self.ship, stat, from + steps * (to - from));
        let others: Vec<_> = OTHER_STEPS.iter().filter_map(other).collect();
        if others.is_empty() {
            return false;
        }
        let mut contest = Contest::between([&self.scenario].into_iter().chain(&others), stretch(0));
        contest.fight_to(trials.div_ceil(OTHER_STEPS_SHARE), &no_progress);
        (1..=others.len()).any(|arm| contest.changed(arm) > 0)
    }
}

fn with_stat(scenario: &Scenario, ship: &str, stat: &Stat, value: impl Display) -> Option<Scenario> {
    scenario.with(&[Setting::new(format!("ships.{ship}.{}", stat.path), value)]).ok()
}

fn screening(trials: u64) -> u64 {
    (trials / SCREENING_SHARE).max(LEAST_SCREENING).min(trials)
}

impl Study for Weigh {
    type Answer = Weights;

    fn id(&self) -> &str {
        self.scenario.id()
    }

    fn default_trials(&self) -> u64 {
        trials_within(&self.scenario, DEFAULT_TURNS)
    }

    fn fights(&self, trials: u64) -> u64 {
        trials * (1 + self.steps.len() as u64)
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![&self.scenario]
    }

    fn run(self, effort: Effort<'_>) -> Result<Weights, Refusal> {
        let Self { scenario, measure, .. } = &self;
        let stepped = self.steps.iter().map(|(_, stepped)| stepped);
        let mut contest = Contest::between([scenario].into_iter().chain(stepped), stretch(0));
        let arms = 1..=self.steps.len();
        let hull = self.steps.iter().position(|(stat, _)| stat.is_hull()).map(|step| step + 1);
        let watch = |arm| contest.watch(&[0, arm, hull.unwrap_or(0)].map(|arm| (arm, *measure)));
        let watches: Vec<_> = arms.clone().map(watch).collect();

        let screened = screening(effort.most_trials());
        contest.fight_to(screened, effort.progress);
        for arm in arms.clone().filter(|&arm| Some(arm) != hull) {
            if contest.changed(arm) == 0 {
                contest.retire(arm);
                (effort.progress)(effort.most_trials() - screened);
            }
        }
        contest.fight(effort);

        let merit = |gain: Difference| self.objective.sense.merit(gain.value());
        let hull_gain = hull.and_then(|arm| contest.difference(watches[arm - 1]));
        let hull_helps = hull_gain.is_some_and(|gain| gain.is_clear() && merit(gain) > 0.0);
        let weight = |((arm, watch), (stat, _)): ((usize, _), &(Stat, Scenario))| {
            let consulted = contest.changed(arm) > 0 || self.matters_elsewhere(stat, screened);
            Weight {
                stat: stat.clone(),
                consulted,
                gain: contest.difference(watch).filter(|_| consulted),
                hull_points: contest.exchange_rate(watch).filter(|_| consulted && hull_helps),
                trials: contest.trials(arm),
            }
        };
        let mut weights: Vec<_> =
            arms.zip(watches).zip(&self.steps).collect::<Vec<_>>().into_par_iter().map(weight).collect();
        let rank = |weight: &Weight| weight.gain.map_or(f64::NEG_INFINITY, merit);
        weights.sort_by(|one, other| rank(other).total_cmp(&rank(one)));
        let (sample, baseline) = (Sample::of(scenario, contest.trials(0)), contest.estimate(0, *measure));
        Ok(Weights { sample, ship: self.ship, objective: self.objective, baseline, weights })
    }
}
