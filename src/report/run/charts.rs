//! The charts of a run.

use super::{headline, tables};
use crate::report::chart::{
    Axis, Histogram, Interval, Intervals, Line, Lines, Panels, Part, Point, Rule, Stacks, Tone, Unit,
};
use crate::report::document::{Block, Topic};
use crate::rules::Side;
use crate::scenario::{Encounter, FightMetric, Measure, Ship, ShipMetric, SideMetric};
use crate::stats::{Results, RoundState};

/// The most points on a curve, after its start.
const MOST_ROUNDS: u16 = 30;

/// The party is blue on every chart, and its enemy red.
pub fn tone(encounter: &Encounter, side: Side) -> Tone {
    if side == headline::party(encounter) { Tone::Blue } else { Tone::Red }
}

/// Damage that mounts towards a threshold.
pub struct Track {
    metric: ShipMetric,
    name: &'static str,
    topics: [Topic; 2],
    /// What becomes of a ship that passes the threshold.
    fate: &'static str,
    threshold: fn(&Ship) -> i32,
    after: fn(&RoundState) -> f64,
}

impl Track {
    pub const HULL_TRAUMA: Self = Self {
        metric: ShipMetric::HullTrauma,
        name: "Hull trauma",
        topics: [Topic::HullTraumaByRound, Topic::HullTrauma],
        fate: "wrecked or destroyed",
        threshold: |ship| ship.class.hull_trauma_threshold,
        after: |state| state.hull_trauma,
    };
    pub const SYSTEM_STRAIN: Self = Self {
        metric: ShipMetric::SystemStrain,
        name: "System strain",
        topics: [Topic::SystemStrainByRound, Topic::SystemStrain],
        fate: "disabled",
        threshold: |ship| ship.class.system_strain_threshold,
        after: |state| state.system_strain,
    };
}

pub struct Charts<'r> {
    pub results: &'r Results,
    pub entries: &'r [usize],
}

impl Charts<'_> {
    fn ship(&self, entry: usize) -> &Ship {
        &self.results.encounter().ships[entry]
    }

    fn tone(&self, entry: usize) -> Tone {
        tone(self.results.encounter(), self.ship(entry).side)
    }

    fn panels<P>(&self, plot: impl Fn(usize) -> P) -> Panels<P> {
        Panels {
            noun: "Ship",
            plots: self.entries.iter().map(|&it| (tables::label(self.ship(it)), plot(it))).collect(),
        }
    }

    pub fn outcomes(&self) -> Block {
        let encounter = self.results.encounter();
        let party = headline::party(encounter);
        let win = |side| {
            let part = Part { name: encounter.sides[side].name.to_string(), tone: tone(encounter, side) };
            (part, self.results.value(Measure::Side(side, SideMetric::Win)))
        };
        let undecided =
            [(FightMetric::Draw, Tone::Grey), (FightMetric::Timeout, Tone::Silver)].map(|(metric, tone)| {
                (Part { name: metric.to_string(), tone }, self.results.value(Measure::Fight(metric)))
            });
        let undecided = undecided.into_iter().filter(|&(_, share)| share > 0.0);
        let (parts, shares) = [win(party)].into_iter().chain(undecided).chain([win(party.enemy())]).unzip();
        let chart = Stacks {
            axis: Axis::chance("Share of fights"),
            noun: "Winner",
            parts,
            bars: vec![(String::new(), shares)],
        };
        Block::chart(Topic::Outcomes, "Who wins", "The share of fights that each side wins.", chart)
    }

    pub fn fates(&self) -> Block {
        let share = |entry, metric| {
            let value = |metric| self.results.value(Measure::Ship(entry, metric));
            // Those that escaped count as survivors too.
            value(metric) - if metric == ShipMetric::Survived { value(ShipMetric::Escaped) } else { 0.0 }
        };
        let mut fates = vec![
            (ShipMetric::Survived, "still flying", Tone::Green),
            (ShipMetric::Escaped, "escaped", Tone::Sky),
            (ShipMetric::Disabled, "disabled", Tone::Yellow),
            (ShipMetric::Wrecked, "wrecked", Tone::Amber),
            (ShipMetric::Destroyed, "destroyed", Tone::Wine),
        ];
        fates.retain(|&(metric, ..)| self.entries.iter().any(|&entry| share(entry, metric) > 0.0));
        let bar = |&entry: &usize| {
            (tables::label(self.ship(entry)), fates.iter().map(|&(metric, ..)| share(entry, metric)).collect())
        };
        let chart = Stacks {
            axis: Axis::chance("Share of ships"),
            noun: "Ship",
            parts: fates.iter().map(|&(_, name, tone)| Part { name: name.to_owned(), tone }).collect(),
            bars: self.entries.iter().map(bar).collect(),
        };
        Block::chart(Topic::Fates, "How ships were lost", "What had become of each ship when the fight ended.", chart)
    }

    /// From round 0, which is the start.
    fn curve(&self, entry: usize, name: String, value: fn(&RoundState) -> f64) -> Line {
        let ship = self.ship(entry);
        let per_ship = |of_unit: i32| f64::from(of_unit) * ship.unit_sizes().count() as f64 / f64::from(ship.count);
        let (hull_trauma, system_strain) = (per_ship(ship.start.hull_trauma), per_ship(ship.start.system_strain));
        let rounds = tables::charted_rounds(self.results, MOST_ROUNDS);
        let later = self.results.by_round(entry).into_iter().filter(|state| rounds.contains(&state.round));
        let states = [RoundState { round: 0, survived: 1.0, hull_trauma, system_strain }].into_iter().chain(later);
        let points = states.map(|state| Point { x: state.round.into(), y: value(&state), band: None });
        Line { name, tone: self.tone(entry), points: points.collect() }
    }

    pub fn survival(&self) -> Block {
        let curve = |entry, name| self.curve(entry, name, |state| state.survived);
        let plot = |lines| over_rounds(Axis::chance("Chance to have survived"), lines, None);
        let (title, note) =
            ("Survival over the fight", "The chance that a ship is still in the fight, or has escaped it.");
        let of_side = |side| self.entries.iter().filter(|&&entry| self.ship(entry).side == side).count();
        if Side::BOTH.into_iter().all(|side| of_side(side) <= Lines::MOST_A_TONE) {
            let lines = self.entries.iter().map(|&entry| curve(entry, tables::label(self.ship(entry))));
            Block::chart(Topic::Survival, title, note, plot(lines.collect()))
        } else {
            Block::chart(Topic::Survival, title, note, self.panels(|entry| plot(vec![curve(entry, String::new())])))
        }
    }

    fn counts(&self, measure: Measure) -> &[u64] {
        self.results.distribution(measure).map_or(&[], |bins| bins.counts)
    }

    pub fn length(&self) -> Block {
        let counts = self.counts(Measure::Fight(FightMetric::Rounds));
        let chart = Histogram::new(["Length (rounds)", "Share of fights"], Tone::Grey, counts, 1, None);
        Block::chart(Topic::Length, "The fight's length", "The round in which it ends.", chart)
    }

    pub fn rounds_survived(&self) -> Block {
        let row = |&entry: &usize| {
            let estimate = self.results.estimate(Measure::Ship(entry, ShipMetric::RoundsSurvived))?;
            Some(Interval { name: tables::label(self.ship(entry)), estimate, tone: self.tone(entry), marked: false })
        };
        let length = self.results.value(Measure::Fight(FightMetric::Rounds));
        let chart =
            Intervals::new("Ship", "Rounds survived", Unit::Amount, self.entries.iter().filter_map(row).collect())
                .with_bars()
                .with_rule(Some(Rule { value: length, label: "the whole fight".to_owned() }));
        let note = "The mean number of rounds that a ship came through, up to the end of the fight.";
        Block::chart(Topic::RoundsSurvived, "How long ships last", note, chart)
    }

    pub fn first_loss(&self) -> Block {
        let encounter = self.results.encounter();
        let party = headline::party(encounter);
        let plot = |side| {
            let bins = self.results.distribution(Measure::Side(side, SideMetric::FirstLossRound))?;
            let plot = Histogram::new(["Round", "Share of those fights"], tone(encounter, side), bins.counts, 1, None);
            (bins.total > 0).then(|| (encounter.sides[side].name.to_string(), plot))
        };
        let chart = Panels { noun: "Side", plots: [party, party.enemy()].into_iter().filter_map(plot).collect() };
        Block::chart(
            Topic::FirstLoss,
            "When the first ship is lost",
            "Of the fights in which the side lost one.",
            chart,
        )
    }

    pub fn by_round(&self, track: &Track) -> Block {
        let chart = self.panels(|entry| {
            let (line, threshold) =
                (self.curve(entry, String::new(), track.after), (track.threshold)(self.ship(entry)));
            let values = line.points.iter().map(|point| point.y).chain([0.0, threshold.into()]);
            let y = Axis::around(format!("{} (points)", track.name), Unit::Amount, values);
            over_rounds(y, vec![line], Some(Rule { value: threshold.into(), label: format!("threshold {threshold}") }))
        });
        let note = "The mean for one ship, overkill included. A fight that has ended keeps its last state.";
        Block::chart(track.topics[0], format!("{} by round", track.name), note, chart)
    }

    pub fn at_the_end(&self, track: &Track) -> Block {
        let chart = self.panels(|entry| {
            let (counts, threshold) =
                (self.counts(Measure::Ship(entry, track.metric)), (track.threshold)(self.ship(entry)));
            let titles = [&format!("{} (points)", track.name), "Share of ships"];
            Histogram::new(titles, self.tone(entry), counts, 0, usize::try_from(threshold).ok())
        });
        let note = format!("Past its threshold, a ship is {}.", track.fate);
        Block::chart(track.topics[1], format!("{} at the end", track.name), note, chart)
    }
}

fn over_rounds(y: Axis, lines: Vec<Line>, rule: Option<Rule>) -> Lines {
    let rounds = lines.iter().flat_map(|line| &line.points).map(|point| point.x);
    Lines { x: Axis::over("After round", Unit::Whole, rounds), y, lines, rule, ringed: None }
}
