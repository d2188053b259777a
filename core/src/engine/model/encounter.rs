//! A scenario once every name is resolved and every value checked. The engine trusts it.

use std::sync::Arc;

use strum::EnumCount;

use crate::dice::Check;
use crate::engine::specials::{RuleKind, SpecialRule};
use crate::engine::{CustomMetric, Measure, NextSortie, Orders, Race, React, Spend, Step, Threat};
use crate::policy::{Expression, Line, LineText, List, Situation, Variable, Verb};
use crate::rules::{
    BySide, ByZone, Character, Component, CriticalHit, CriticalTable, Formation, Goal, Initiative, Range, ShipClass,
    Side, Skill, Switch, Switches, Terrain, Weapon, Zone,
};
use crate::text::Name;

#[derive(Clone, Debug, PartialEq)]
pub struct Encounter {
    pub range: Range,
    /// What each band of the files has become, here and in the ships.
    pub converted_ranges: [Range; Range::COUNT],
    pub max_rounds: u16,
    pub terrain: Terrain,
    /// In order of name, so that the order of a file's tables changes no fight.
    pub sides: BySide<Faction>,
    /// In order of side, then of name. An index into this is an "entry".
    pub ships: Vec<Ship>,
    pub switches: Switches,
    pub critical_table: CriticalTable,
    /// Verbs that nobody can use, each with the title of the house rule that says so.
    pub dropped_verbs: Vec<(Name, String)>,
    pub threat: Vec<Line<Threat>>,
    /// `[metrics]`, in the file's order.
    pub metrics: Vec<CustomMetric>,
    /// These two are in order of name.
    pub tasks: Vec<Task>,
    pub stretches: Vec<Stretch>,
    pub race: Option<Race>,
    /// The house rules and hazards that are on.
    pub table_rules: Vec<TableRule>,
    /// What conditions can name, in order: the rules that keep a counter, and all rules.
    pub counters: Vec<Name>,
    pub rule_names: Vec<Name>,
    pub next: Option<Box<NextSortie>>,
    /// An earlier sortie may leave a side with some.
    pub may_inherit_destiny: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableRule {
    pub name: Name,
    pub title: String,
    pub kind: RuleKind,
    pub params: Vec<(Name, f64)>,
}

/// A condition or an amount, with its text.
#[derive(Clone, Debug, PartialEq)]
pub struct WrittenCondition {
    pub text: LineText,
    pub condition: Expression<Variable<Name>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub name: Name,
    /// The ship entry or the side whose crews can work on it.
    pub by: Name,
    /// Those entries.
    pub ships: Vec<Name>,
    pub skill: Skill,
    pub difficulty: u8,
    pub upgrades: u8,
    pub setback: u8,
    pub successes: u16,
    pub allowed_if: Option<WrittenCondition>,
}

impl Task {
    pub fn dice(&self) -> Check {
        Check::difficulty(self.difficulty) + Check::upgrade_difficulty(self.upgrades) + Check::setback(self.setback)
    }

    pub fn is_open_to(&self, ship: &Ship) -> bool {
        self.ships.contains(&ship.name)
    }
}

/// Terrain on both sides of where a ship starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    pub name: Name,
    pub terrain: Terrain,
    /// An entry.
    pub near: usize,
    /// Both bands are included.
    pub from: Range,
    pub to: Range,
}

impl Encounter {
    /// The forced move of Genesys takes the place of a chase, though not of a race.
    pub fn is_chase(&self) -> bool {
        (self.switches[Switch::Chase].differs_from_default() && !self.follows_genesys(Switch::Movement))
            || self.race.is_some()
    }

    /// For one of [`Switch::OF_EDITIONS`].
    pub fn follows_genesys(&self, switch: Switch) -> bool {
        self.switches[switch].differs_from_default()
    }

    /// The least distance at which guns work.
    pub fn point_blank(&self) -> u32 {
        if self.follows_genesys(Switch::Movement) { Range::Short.distance() } else { 0 }
    }

    pub fn rule_that_drops(&self, verb: &str) -> Option<&str> {
        self.dropped_verbs.iter().find(|(dropped, _)| dropped.is(verb)).map(|(_, rule)| rule.as_str())
    }

    /// Whether the side wants the range to open, in a chase.
    pub fn flees(&self, side: Side) -> bool {
        let mut ships = self.ships.iter().zip(Orders::of(self).ships).filter(|(ship, _)| ship.side == side);
        self.sides[side].goal != Goal::Defeat || ships.any(|(_, order)| order.flees)
    }

    /// In this fight, or in a sortie that follows it.
    pub fn has_experts(&self) -> bool {
        self.sorties().flat_map(Self::seats).any(|seat| seat.crew.policy.expert.is_some())
    }

    /// Every condition that is read in a fight, with its text.
    pub fn conditions(&self) -> impl Iterator<Item = (&Expression<Variable<Name>>, &LineText)> {
        fn of_lines<V>(lines: &[Line<V>]) -> impl Iterator<Item = (&Expression<Variable<Name>>, &LineText)> {
            lines.iter().map(|line| (&line.condition, &line.written))
        }
        let policies = self.seats().map(|seat| &*seat.crew.policy);
        let of_policies =
            policies.flat_map(|it| of_lines(&it.script).chain(of_lines(&it.spend)).chain(of_lines(&it.react)));
        let of_rules = self.special_rules().flat_map(|it| &it.written).map(|it| (&it.condition, &it.text));
        let of_tasks = self.tasks.iter().filter_map(|task| task.allowed_if.as_ref());
        let written = self.objectives_and_triggers().chain(of_tasks).map(|it| (&it.condition, &it.text));
        written.chain(of_policies).chain(of_lines(&self.threat)).chain(of_rules)
    }

    pub fn objectives_and_triggers(&self) -> impl Iterator<Item = &WrittenCondition> {
        let of_sides = self.sides.0.iter().flat_map(|side| [&side.wins_if, &side.loses_if]);
        of_sides.chain(self.ships.iter().map(|ship| &ship.arrives_if)).flatten()
    }

    /// Whether the side's own objective, one of its tasks or the enemy's loss hangs on this entry.
    pub fn is_objective(&self, entry: usize, side: Side) -> bool {
        let is_own = |task: &&Task| self.ships.iter().any(|ship| ship.side == side && task.is_open_to(ship));
        let of_tasks = self.tasks.iter().filter(is_own).map(|task| &task.allowed_if);
        let conditions = [&self.sides[side].wins_if, &self.sides[side.enemy()].loses_if].into_iter().chain(of_tasks);
        let names_it =
            |it: &&Variable<Name>| it.bind(|_, name| (*name != self.ships[entry].name).then_some(())).is_none();
        conditions.flatten().any(|it| it.condition.variables().iter().any(names_it))
    }

    /// Whether any ship could meet some.
    pub fn has_terrain(&self) -> bool {
        !self.stretches.is_empty()
            || self.ships.iter().any(|ship| ship.terrain.unwrap_or(self.terrain) != Terrain::Clear)
    }

    pub fn has_destiny(&self) -> bool {
        self.may_inherit_destiny || self.sides.0.iter().any(|faction| faction.destiny > 0)
    }

    /// The text of each line in one of a crew member's lists.
    pub fn lines<'e>(&'e self, crew: &'e Crew, list: List) -> Vec<&'e LineText> {
        fn texts<V>(lines: &[Line<V>]) -> Vec<&LineText> {
            lines.iter().map(|line| &line.written).collect()
        }
        match list {
            List::Script => texts(&crew.policy.script),
            List::Spend => texts(&crew.policy.spend),
            List::Threat => texts(&self.threat),
            List::React => texts(&crew.policy.react),
        }
    }

    /// Turns in a full round: a rough measure of what a fight costs.
    pub fn turns_per_round(&self) -> usize {
        self.ships.iter().map(|ship| ship.units() * ship.crew.len()).sum()
    }

    /// The entries, in the file's order.
    pub fn listed_ships(&self) -> Vec<usize> {
        let mut entries: Vec<usize> = (0..self.ships.len()).collect();
        entries.sort_by_key(|&entry| self.ships[entry].listed);
        entries
    }

    /// The sides, in the order that the file's ships name them.
    pub fn listed_sides(&self) -> [Side; 2] {
        let first = self.ships.iter().min_by_key(|ship| ship.listed).map_or(Side::First, |ship| ship.side);
        [first, first.enemy()]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Faction {
    pub name: Name,
    pub goal: Goal,
    pub wins_if: Option<WrittenCondition>,
    pub loses_if: Option<WrittenCondition>,
    /// An entry of this side.
    pub protect: Option<usize>,
    /// In a chase: it is the side that is chased, whatever else would suggest.
    pub quarry: bool,
    /// In a chase: the entry of this side that the pursuers roll against.
    pub lead: Option<usize>,
    pub destiny: u8,
    pub initiative: Initiative,
    /// All of its seats are experts.
    pub expert: bool,
    /// Verbs, prefixes and weapons that its experts leave alone.
    pub forbid: Vec<Name>,
    /// What its experts want in place of a win: as written, and as read.
    pub plays_for: Option<(String, Expression<Measure>)>,
}

/// One `[ships.NAME]` entry: `count` identical ships.
#[derive(Clone, Debug, PartialEq)]
pub struct Ship {
    pub name: Name,
    /// Its place among the file's ships, from 0.
    pub listed: usize,
    pub side: Side,
    /// `None` if the entry writes out its own figures.
    pub class_name: Option<Name>,
    /// With the entry's own changes merged in.
    pub printed: ShipClass,
    /// The same, with what its attachments and its crew's talents change.
    pub class: ShipClass,
    /// Of its attachments, the built-in ones first, and then of its weapons' qualities, the house rules and the hazards.
    pub special_rules: Vec<SpecialRule>,
    /// In credits, with their mods.
    pub attachments_price: i64,
    pub hard_points_used: u32,
    /// Those of its crew that have no bearing on the fight.
    pub idle_skills_and_talents: Vec<Name>,
    pub count: u16,
    /// Above 1 only for minion ships.
    pub group_size: u16,
    pub important: bool,
    pub approach: Zone,
    /// 1 for a ship that is there from the start.
    pub arrives_round: u16,
    pub arrives_if: Option<WrittenCondition>,
    /// The entry that launches it.
    pub carrier: Option<usize>,
    /// In place of the scenario's, and of any stretch's.
    pub terrain: Option<Terrain>,
    /// The task that must be done before it can jump.
    pub jump_needs: Option<usize>,
    /// For wingmen, the entry that leads them.
    pub leader: Option<usize>,
    /// For a leader, the formation that the squadron starts in.
    pub formation: Option<Formation>,
    pub start: Start,
    /// In order of weapon.
    pub mounts: Vec<Mount>,
    /// The pilot, then the others by name. Never empty.
    pub crew: Vec<Crew>,
}

impl Crew {
    pub fn does(&self, step: Step) -> bool {
        self.policy.script.iter().any(|line| line.verb == step)
    }
}

impl Ship {
    pub fn has_trigger(&self) -> bool {
        self.arrives_if.is_some() || self.carrier.is_some()
    }

    /// A pilot who first closes in is only backing off after an attack.
    pub fn always_withdraws(&self) -> bool {
        let script = self.pilot().policy.own(&self.pilot().policy.script).iter();
        let mut before_closing = script.take_while(|line| line.verb != Step::CloseIn);
        before_closing.any(|line| line.verb == Step::Withdraw && line.condition.settled() == Some(true))
    }

    pub fn pilot(&self) -> &Crew {
        &self.crew[0]
    }

    /// Whether anyone but the pilot mans a weapon.
    pub fn has_gunners(&self) -> bool {
        self.crew[1..].iter().any(|crew| !crew.mans.is_empty())
    }

    pub fn is_minion(&self) -> bool {
        self.class.silhouette <= 3 && self.crew.len() == 1 && self.pilot().character.is_minion()
    }

    pub fn units(&self) -> usize {
        self.count.div_ceil(self.group_size).into()
    }

    /// The number of ships in the largest of them.
    pub fn largest_unit(&self) -> u16 {
        self.group_size.min(self.count)
    }

    /// The pilot's dice as the fight starts, with the ship's handling.
    pub fn piloting(&self) -> Check {
        let pilot = self.pilot();
        self.check(pilot, Skill::Piloting, self.largest_unit().max(pilot.count)) + Check::handling(self.class.handling)
    }

    /// The number of ships in each of its units: 2, 2 and 1 for five ships in groups of two.
    pub fn unit_sizes(&self) -> impl Iterator<Item = u16> {
        (0..self.count).step_by(self.group_size.into()).map(|first| self.group_size.min(self.count - first))
    }

    /// Whether the crew member, who is not the pilot, fires part of a battery.
    pub fn mans_a_battery(&self, seat: usize) -> bool {
        seat > 0 && self.crew[seat].mans.iter().any(|&mount| self.mounts[mount].battery.is_some())
    }

    pub fn weapon(&self, mount: usize) -> &Weapon {
        &self.class.weapons[self.mounts[mount].weapon]
    }
}

/// Within the ship's limits and thresholds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// From the line on which the enemy starts.
    pub range: Option<Range>,
    pub speed: u8,
    /// Of each unit; a minion group pools it.
    pub hull_trauma: i32,
    pub system_strain: i32,
    pub defense: ByZone<u8>,
    pub evasive: bool,
    /// Of the pilot.
    pub crew_strain: i32,
    /// For each mount of a weapon, by the weapon's place in the class.
    pub ammo: Vec<(usize, u16)>,
    pub critical_hits: Vec<CriticalHit>,
    /// Wingmen fly on their own until their leader forms the squadron.
    pub apart: bool,
}

/// What fires as one: a single weapon, or part of a battery. Each has its own ammunition and cools by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mount {
    /// An index into the class's weapons.
    pub weapon: usize,
    /// For part of a battery, the number of guns in it.
    pub battery: Option<u16>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Crew {
    /// `pilot` for the pilot.
    pub name: Name,
    /// The character that it is based on.
    pub character_name: Option<Name>,
    /// As they are in this seat: with the talents that attachments give, and without those that the ship rules out.
    pub character: Character,
    /// Of the talents that work in this seat.
    pub special_rules: Vec<SpecialRule>,
    /// Nobody is in this seat, as in a target that cannot act.
    pub is_absent: bool,
    /// They are the ship's `battery_crew`, and not listed in its `crew`.
    pub is_battery_crew: bool,
    pub start_strain: i32,
    /// Members of a minion crew entry; 1 for anyone else. A minion ship's pilot goes by its group instead.
    pub count: u16,
    /// Indexes into the ship's mounts, ascending.
    pub mans: Vec<usize>,
    pub policy: Arc<Policy>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Policy {
    pub name: Name,
    pub target: Targeting,
    /// It goes for the ships that it lists, even past others that are in range.
    pub presses_on: bool,
    /// It leaves an initiative slot to a crewmate who has a shot.
    pub gunners_first: bool,
    pub component: Component,
    pub script: Vec<Line<Step>>,
    pub spend: Vec<Line<Spend>>,
    pub react: Vec<Line<React>>,
    pub expert: Option<Expertise>,
}

/// Each list of an expert's policy starts with the seat's own lines, and goes on with a line for each choice that is
/// open to the expert.
#[derive(Clone, Debug, PartialEq)]
pub struct Expertise {
    /// The first lines of the script, which are read before the expert takes over the turn.
    pub standing_orders: usize,
    /// How many lines of each [`List`] are the expert's choices.
    pub choices: [usize; 4],
    /// What the expert may start from, for each of its styles of play. The first is the seat's own policy.
    pub guides: Vec<Arc<Policy>>,
}

impl Policy {
    /// One of its lists, without an expert's choices.
    pub fn own<'l, V: Verb>(&self, lines: &'l [Line<V>]) -> &'l [Line<V>] {
        &lines[..lines.len() - self.expert.as_ref().map_or(0, |expert| expert.choices[V::LIST as usize])]
    }

    /// Whether one of its lines uses this rule, or works on this task.
    pub fn names(&self, name: &Name) -> bool {
        let (spend, react) = (self.spend.iter().map(|it| &it.name), self.react.iter().map(|it| &it.name));
        self.script.iter().map(|it| &it.name).chain(spend).chain(react).flatten().any(|it| it == name)
    }

    pub fn targets_by_hull(&self) -> bool {
        matches!(self.target, Targeting::Best | Targeting::Weakest | Targeting::Strongest)
            || self.expert.iter().flat_map(|it| &it.guides).any(|guide| guide.targets_by_hull())
    }

    /// Whether they say the same, wherever they were written.
    pub fn plays_like(&self, other: &Self) -> bool {
        fn are_same<V>(one: &[Line<V>], other: &[Line<V>]) -> bool {
            one.iter().map(|line| &line.written.text).eq(other.iter().map(|line| &line.written.text))
        }
        (&self.target, self.presses_on) == (&other.target, other.presses_on)
            && are_same(&self.script, &other.script)
            && are_same(&self.spend, &other.spend)
            && are_same(&self.react, &other.react)
    }

    /// Whether some condition in its script reads this.
    pub fn reads(&self, situation: Situation) -> bool {
        self.script.iter().any(|line| line.condition.variables().contains(&&Variable::Situation(situation)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Targeting {
    /// The one that it pays most to attack.
    Best,
    Sticky,
    Weakest,
    Strongest,
    Nearest,
    Random,
    /// Enemy entries, in order of preference; past them, as `Sticky`.
    Listed(Vec<usize>),
}
