//! Fights one fight with scripted dice, and checks what was rolled, what `replay` tells and how it ended.
//!
//! Each fight starts from [`DUEL`]: red acts first and attacks, blue does nothing, and no symbols are spent.

use std::collections::{BTreeMap, VecDeque};

use toml::{Table, Value};

use crate::dice::{Check, Dice, Roll};
use crate::engine::{Beat, BeatKind, Narrator, Plan, Skip, fight_each};
use crate::scenario::{Measure, Scenario};
use crate::stats::{EachRecord, Record};

/// Gunnery and Piloting are `yyg`, any other skill `gg`. A hit with one success does 5.
const DUEL: &str = r#"
max_rounds = 1
rules.threat = []
ships.red = { side = "attackers", class = "plain", pilot.base = "plain", policy = "red" }
ships.blue = { side = "defenders", class = "plain", pilot.base = "plain", policy = "blue" }
characters.plain = { tier = "rival", agility = 3, gunnery = 2, piloting = 2 }
policies.red = { script = ["attack"], spend = [], react = [] }
policies.blue = { script = [], spend = [], react = [] }
policies.mate = { script = [], spend = [], react = [] }

[classes.plain]
silhouette = 3
speed = 4
armor = 2
hull_trauma_threshold = 20
system_strain_threshold = 10
hyperdrive = true
weapons.gun = { damage = 6, crit = 3 }
"#;

pub const SHIELDS: &str = "defense = { fore = 2, aft = 1 }";
/// Three minion ships in one group, of hull 6 and strain 4.
pub const GROUP: &str =
    "pilot.base = 'tie-pilot', count = 3, group_size = 3, hull_trauma_threshold = 6, system_strain_threshold = 4";

#[derive(Clone)]
pub struct Setup(Table);

pub fn duel() -> Setup {
    Setup(DUEL.parse().unwrap())
}

fn merge(base: &mut Table, changes: Table) {
    for (key, change) in changes {
        match (base.get_mut(&key), change) {
            (Some(Value::Table(base)), Value::Table(change)) => merge(base, change),
            (_, change) => drop(base.insert(key, change)),
        }
    }
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(';').map(str::trim).filter(|part| !part.is_empty())
}

/// `keys` are the inside of an inline table, and `lines` are separated by `;`.
impl Setup {
    pub fn set(&self, keys: &str) -> Self {
        let mut changed = self.clone();
        let mut parsed: Table = format!("keys = {{ {keys} }}").parse().unwrap();
        merge(&mut changed.0, parsed.remove("keys").unwrap().try_into().unwrap());
        changed
    }

    fn within(&self, table: &str, keys: &str) -> Self {
        self.set(&format!("{table} = {{ {keys} }}"))
    }

    pub fn list(&self, path: &str, lines: &str) -> Self {
        self.set(&format!("{path} = {:?}", parts(lines).collect::<Vec<_>>()))
    }

    pub fn rounds(&self, rounds: u16) -> Self {
        self.set(&format!("max_rounds = {rounds}"))
    }

    pub fn rules(&self, keys: &str) -> Self {
        self.within("rules", keys)
    }

    pub fn red(&self, keys: &str) -> Self {
        self.within("ships.red", keys)
    }

    pub fn blue(&self, keys: &str) -> Self {
        self.within("ships.blue", keys)
    }

    /// Red's weapon.
    pub fn gun(&self, keys: &str) -> Self {
        self.within("ships.red.weapons.gun", keys)
    }

    /// Another plain ship, on the side of red or blue and with its policy.
    pub fn wingman(&self, name: &str, of: &str, keys: &str) -> Self {
        let side = &self.0["ships"][of]["side"];
        let ship = format!("ships.{name}");
        self.within(&ship, &format!("side = {side}, class = 'plain', pilot.base = 'plain', policy = '{of}'"))
            .within(&ship, keys)
    }

    /// A second crew member aboard `ship`, called `mate`, who acts after its pilot and mans nothing.
    pub fn mate(&self, ship: &str, lines: &str) -> Self {
        self.within(&format!("ships.{ship}.crew.mate"), "character.base = 'plain', policy = 'mate', weapons = []")
            .list("policies.mate.script", lines)
    }

    pub fn script(&self, lines: &str) -> Self {
        self.list("policies.red.script", lines)
    }

    pub fn spend(&self, lines: &str) -> Self {
        self.list("policies.red.spend", lines)
    }

    pub fn threat(&self, lines: &str) -> Self {
        self.list("rules.threat", lines)
    }

    /// Blue's script.
    pub fn reply(&self, lines: &str) -> Self {
        self.list("policies.blue.script", lines)
    }

    /// Blue's reactions.
    pub fn react(&self, lines: &str) -> Self {
        self.list("policies.blue.react", lines)
    }

    pub fn toml(&self) -> String {
        self.0.to_string()
    }

    /// `dice` are all that the fight asks for, in order: a check's net symbols (`S F A T`, `!` for a Triumph, `?`
    /// for a Despair, `-` for none), or a d100. `#1` answers a random pick, which is otherwise 0. Initiative goes
    /// by side and then by name, unless its rolls are given before a `|`.
    #[track_caller]
    pub fn fight(&self, dice: &str) -> Story {
        let scenario = Scenario::from_toml(&self.toml()).unwrap_or_else(|error| panic!("{error}"));
        let plan = Plan::new(scenario.encounter());
        let mut narrator = Narrator::default();
        let told = fight_each(&plan, 0..1, Scripted::new(dice), &mut narrator);
        let mut ending = Totals::new();
        let mut keep = |record: Record<'_>| ending = totals(record);
        let silent = fight_each(&plan, 0..1, Scripted::new(dice), EachRecord(&mut keep));
        let story = Story { beats: narrator.into_beats(), pools: told.pools.join(" "), totals: ending };
        story.check(told.faults.is_empty() && told.queue.is_empty(), format!("other dice: {told:?}"));
        story.check(told == silent, format!("the same dice without a listener: {silent:?}"));
        story
    }
}

#[derive(Debug, PartialEq)]
struct Scripted<'d> {
    initiative: VecDeque<&'d str>,
    queue: VecDeque<&'d str>,
    /// Initiative is the first.
    rounds_begun: u16,
    initiative_rolls: i16,
    pools: Vec<String>,
    faults: Vec<String>,
}

impl<'d> Scripted<'d> {
    fn new(dice: &'d str) -> Self {
        let (initiative, dice) = dice.split_once('|').unwrap_or(("", dice));
        let [initiative, queue] = [initiative, dice].map(|dice| dice.split_whitespace().collect());
        Self { initiative, queue, rounds_begun: 0, initiative_rolls: 0, pools: Vec::new(), faults: Vec::new() }
    }

    fn next<T>(&mut self, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let value = read(self.queue.front()?)?;
        self.queue.pop_front();
        Some(value)
    }
}

fn symbols(text: &str) -> Option<Roll> {
    let count = |symbol| text.matches(symbol).count() as i16;
    text.chars().all(|symbol| "SFAT!?-".contains(symbol)).then(|| Roll {
        successes: count('S') - count('F'),
        advantages: count('A') - count('T'),
        triumphs: count('!'),
        despairs: count('?'),
    })
}

impl Dice for Scripted<'_> {
    fn begin_round(&mut self) {
        self.rounds_begun += 1;
    }

    fn roll(&mut self, check: Check) -> Roll {
        if self.rounds_begun == 0 {
            self.initiative_rolls += 1;
            return self.initiative.pop_front().and_then(symbols).unwrap_or(Roll::new(20 - self.initiative_rolls, 0));
        }
        self.pools.push(check.pool().to_string());
        self.next(symbols).unwrap_or_else(|| {
            self.faults.push(format!("no roll for {}", check.pool()));
            Roll::default()
        })
    }

    fn d100(&mut self) -> i32 {
        self.next(|text| text.parse().ok()).unwrap_or_else(|| {
            self.faults.push("no d100".to_owned());
            1
        })
    }

    fn pick(&mut self, options: u32) -> u32 {
        if self.rounds_begun == 0 {
            return 0;
        }
        self.next(|text| text.strip_prefix('#')?.parse().ok().filter(|&pick| pick < options)).unwrap_or(0)
    }
}

/// One fight's totals, by `subject.metric`.
pub type Totals = BTreeMap<String, u64>;

pub fn totals(record: Record<'_>) -> Totals {
    let encounter = record.board.encounter();
    let name = |measure: Measure| format!("{}.{}", measure.subject(encounter), measure.metric(encounter));
    encounter.measures().into_iter().map(|measure| (name(measure), record.total(measure))).collect()
}

pub struct Story {
    beats: Vec<Beat>,
    pools: String,
    totals: Totals,
}

impl Story {
    #[track_caller]
    fn check(&self, holds: bool, expected: String) -> &Self {
        let line = |beat: &Beat| format!("{}{}\n", "  ".repeat(beat.depth), beat.text);
        assert!(holds, "expected {expected}\n{}", self.beats.iter().map(line).collect::<String>());
        self
    }

    /// All but the lines that were skipped.
    fn told(&self) -> impl Iterator<Item = &Beat> {
        self.beats.iter().filter(|beat| !matches!(beat.kind, BeatKind::Skipped(..)))
    }

    /// Every pool rolled after initiative.
    #[track_caller]
    pub fn pools(&self, pools: &str) -> &Self {
        self.check(self.pools == pools, format!("the pools {pools}, not {}", self.pools))
    }

    /// Each phrase is in a later beat than the one before it.
    #[track_caller]
    pub fn tells(&self, phrases: &str) -> &Self {
        let mut told = self.told();
        let missing = parts(phrases).find(|phrase| !told.any(|beat| beat.text.contains(phrase)));
        self.check(missing.is_none(), format!("to be told {missing:?}, of {phrases:?}"))
    }

    #[track_caller]
    pub fn never(&self, phrase: &str) -> &Self {
        self.check(!self.told().any(|beat| beat.text.contains(phrase)), format!("never to be told {phrase:?}"))
    }

    #[track_caller]
    pub fn skips(&self, line: &str, reason: Skip) -> &Self {
        let is_it =
            |beat: &Beat| matches!(beat.kind, BeatKind::Skipped(_, why) if why == reason && beat.text.contains(line));
        self.check(self.beats.iter().any(is_it), format!("{line:?} to be skipped: {reason}"))
    }

    /// Everyone who took a turn, in order.
    #[track_caller]
    pub fn turns(&self, names: &str) -> &Self {
        let turns = self.told().filter(|beat| beat.kind == BeatKind::Turn).map(|beat| beat.text.as_str());
        self.check(turns.eq(parts(names)), format!("turns by {names}"))
    }

    /// Results, as `blue.hull_trauma 5; fight.rounds 1`. An entry's are totals over its ships.
    #[track_caller]
    pub fn ends(&self, results: &str) -> &Self {
        for (name, total) in parts(results).map(|result| result.split_once(' ').unwrap()) {
            let found = self.totals[name];
            self.check(found.to_string() == total, format!("{name} {total}, not {found}"));
        }
        self
    }
}
