//! Fights one fight with scripted dice, and checks what was rolled, what happened and how it ended.
//!
//! Each fight starts from [`DUEL`]: red acts first and attacks, blue does nothing, and no symbols are spent.

use std::collections::BTreeMap;

use toml::{Table, Value};

use super::cues::Cue;
use crate::dice::{Dice, Scripted, Tables};
use crate::engine::{self, Ending, Event, Fight, Log, MemberId, Observer, Pilot, Skip, State, UnitChange};
use crate::pilot::Plan;
use crate::report::story::{Detail, narrate};
use crate::rules::MAX_DEFENSE;
use crate::scenario::{Measure, Scenario};
use crate::stats::{EachRecord, Record, Sorties};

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

    /// See [`Scripted::new`] for the `dice`.
    #[track_caller]
    pub fn fight(&self, dice: &str) -> Story {
        self.play(dice, |plan, dice, observer| plan.fight(0..1, dice, observer, None))
    }

    /// With this pilot in every seat, in place of the policies.
    #[track_caller]
    pub fn flown_by(&self, pilot: &dyn Pilot, dice: &str) -> Story {
        self.play(dice, |plan, dice, observer| {
            Fight::each(&plan.setup, &vec![pilot; plan.setup.roles().count()], (0..1, None), dice, observer)
        })
    }

    #[track_caller]
    fn play(&self, script: &str, fight: impl Fn(&Plan<'_>, Dice, &mut dyn Observer) -> Dice) -> Story {
        let scenario = Scenario::from_toml(&self.toml()).unwrap_or_else(|error| panic!("{error}"));
        let plan = Plan::new(scenario.encounter());
        let watched_by = |observer: &mut dyn Observer| {
            let mut dice = Dice::new(Tables::none(), 1);
            dice.scripted = Some(Scripted::new(script));
            fight(&plan, dice, observer).scripted.unwrap()
        };
        let (mut listener, mut ending) = (Listener::default(), Totals::new());
        let heard = watched_by(&mut listener);
        let silent = watched_by(&mut EachRecord::new(&mut |record| ending = totals(record)));
        let story = Story { scenario, events: listener.log.events, pools: heard.pools.join(" "), totals: ending };
        story.check(heard.fitted(), format!("other dice: {heard:?}"));
        story.check(heard == silent, format!("the same dice without a listener: {silent:?}"));
        story.check(listener.fights == [story.totals.clone()], "the same results without a listener".to_owned());
        story.check(listener.faults.is_empty(), format!("no faults: {:?}", listener.faults));
        story
    }
}

/// Keeps each fight's totals and the last one's log, and looks out for what must never happen.
#[derive(Default)]
pub struct Listener {
    pub log: Log,
    pub fights: Vec<Totals>,
    pub faults: Vec<String>,
    sorties: Sorties,
}

impl Observer for Listener {
    fn listens(&self) -> bool {
        true
    }

    fn hear(&mut self, state: &State<'_>, event: Event) {
        if event == Event::FightBegins {
            self.log = Log::default();
            if state.units().flat_map(|unit| unit.defense.0).any(|points| points > MAX_DEFENSE) {
                self.faults.push("too much defense at the start".to_owned());
            }
        }
        self.log.hear(state, event);
    }

    fn next_sortie(&mut self) -> Option<&mut dyn Observer> {
        self.sorties.next_sortie()
    }

    fn fight_ends(&mut self, state: &State<'_>, ending: Ending) {
        self.log.fight_ends(state, ending);
        if !self.log.is_up_to_date(state) {
            self.faults.push(format!("fight {}: a change went untold", self.fights.len()));
        }
        let is_too_high = |event: &&Event| matches!(event, Event::Changed(_, UnitChange::Defense(it)) if it.0.iter().any(|&points| points > MAX_DEFENSE));
        self.faults.extend(self.log.events.iter().find(is_too_high).map(|event| format!("{event:?}")));
        self.fights.push(totals(Record::new(state, ending, self.sorties.finish(state, ending).as_ref())));
    }
}

/// One fight's totals, by `subject.metric`.
pub type Totals = BTreeMap<String, u64>;

pub fn totals(record: Record<'_, '_>) -> Totals {
    let encounter = record.state.encounter();
    let name = |measure: Measure| format!("{}.{}", measure.subject(encounter), measure.metric(encounter));
    encounter.measures().into_iter().map(|measure| (name(measure), record.total(measure) as u64)).collect()
}

/// As `turns` takes it: `red`, `red #2` or `red's mate`.
fn name_of(state: &State<'_>, member: MemberId) -> String {
    let (id, crew) = (state[member].unit, &state[member].role.crew.name);
    let ship = state[id].ship();
    let number = id.id().index() - state[id].spec.units.start + 1;
    let unit = if ship.units() == 1 { ship.name.to_string() } else { format!("{} #{number}", ship.name) };
    if ship.crew.len() == 1 { unit } else { format!("{unit}'s {crew}") }
}

pub struct Story {
    scenario: Scenario,
    events: Vec<Event>,
    pools: String,
    totals: Totals,
}

impl Story {
    /// As `replay` tells it.
    pub fn prose(&self, detail: Detail) -> String {
        let beats = narrate(&engine::Setup::new(self.scenario.encounter()), &self.events, detail);
        beats.iter().map(|beat| format!("{}{}\n", "  ".repeat(beat.depth), beat.text)).collect()
    }

    #[track_caller]
    fn check(&self, holds: bool, expected: String) -> &Self {
        assert!(holds, "expected {expected}\n{}", self.prose(Detail::All));
        self
    }

    fn with_names<T>(&self, look: impl FnOnce(&State<'_>) -> T) -> T {
        engine::Setup::new(self.scenario.encounter()).with_opening_state(look)
    }

    /// The events, less the ends of lines and the beginnings of those that were skipped.
    fn deeds(&self) -> Vec<Event> {
        let mut deeds = Vec::new();
        for &event in &self.events {
            match event {
                Event::LineEnds { outcome: Ok(()), .. } => {}
                Event::LineEnds { line, .. } => {
                    deeds.remove(deeds.iter().rposition(|&it| it == Event::LineBegins(line)).unwrap());
                }
                _ => deeds.push(event),
            }
        }
        deeds
    }

    /// What follows the last of the cues, which must come in this order.
    #[track_caller]
    fn after(&self, cues: &[Cue]) -> Vec<Event> {
        let deeds = self.deeds();
        let rest = self.with_names(|state| {
            cues.iter().zip(1..).try_fold(&deeds[..], |rest, (cue, number)| cue.after(state, rest).ok_or(number))
        });
        self.check(rest.is_ok(), format!("cue {} of {}", rest.err().unwrap_or(0), cues.len()));
        rest.unwrap_or_default().to_vec()
    }

    /// Every pool rolled after initiative.
    #[track_caller]
    pub fn pools(&self, pools: &str) -> &Self {
        self.check(self.pools == pools, format!("the pools {pools}, not {}", self.pools))
    }

    /// In this order, with anything between them.
    #[track_caller]
    pub fn sees<const N: usize>(&self, cues: [Cue; N]) -> &Self {
        self.after(&cues);
        self
    }

    #[track_caller]
    pub fn never(&self, unwanted: impl Fn(Event) -> bool) -> &Self {
        self.never_after([], unwanted)
    }

    #[track_caller]
    pub fn never_after<const N: usize>(&self, cues: [Cue; N], unwanted: impl Fn(Event) -> bool) -> &Self {
        let found = self.after(&cues).into_iter().find(|&event| unwanted(event));
        self.check(found.is_none(), format!("never to see {found:?}"))
    }

    /// `text` is part of the line, as the test wrote it.
    #[track_caller]
    pub fn skips(&self, text: &str, reason: Skip) -> &Self {
        let encounter = self.scenario.encounter();
        let is_it = |event: &Event| {
            let &Event::LineEnds { line, again: false, outcome } = event else { return false };
            let lines = encounter.lines(&encounter.ships[line.entry].crew[line.crew], line.list);
            outcome == Err(reason) && lines[line.line].text.contains(text)
        };
        self.check(self.events.iter().any(is_it), format!("{text:?} to be skipped: {reason}"))
    }

    /// Everyone who took a turn, in order.
    #[track_caller]
    pub fn turns(&self, names: &str) -> &Self {
        let members = self.events.iter().filter_map(|&it| if let Event::TurnBegins(id) = it { Some(id) } else { None });
        let holds = self.with_names(|state| members.map(|id| name_of(state, id)).eq(parts(names)));
        self.check(holds, format!("turns by {names}"))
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
