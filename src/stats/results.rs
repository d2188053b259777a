//! A run's results: the one model behind every format.

use super::sums::Histogram;
use super::tally::RoundTotals;
use super::{Estimate, Moments, Tallies, Tally, with_experts};
use crate::engine::{Ending, LineRef, Skip};
use crate::policy::List;
use crate::rules::Keyword;
use crate::scenario::{Encounter, FightMetric, Measure, Scenario, ShipMetric, SideMetric};
use crate::text::Name;
use crate::text::fold;

/// About the damage of one hit. An interval allows for a few that did not happen to land.
const HIT: f64 = 10.0;

/// What came of running a [`Scenario`].
#[derive(Clone, Debug)]
pub struct Results {
    scenario: Scenario,
    tally: Tally,
    /// The parts of `tally`, if several pilots shared the fights.
    by_pilot: Option<Tallies>,
    trials: u64,
}

/// An entry at the end of a round, per ship.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundState {
    pub round: u16,
    pub survived: f64,
    pub hull_trauma: f64,
    pub system_strain: f64,
}

/// How often a measure took each whole value: over fights, or for a ship entry over its ships.
pub struct Bins<'r> {
    pub measure: Measure,
    /// By value, up to the highest seen.
    pub counts: &'r [u64],
    pub total: u64,
}

impl Bins<'_> {
    pub fn share_up_to(&self, value: usize) -> f64 {
        self.counts.iter().take(value + 1).sum::<u64>() as f64 / self.total as f64
    }
}

pub struct TacticRow<'r> {
    pub line: LineRef,
    pub text: &'r str,
    /// In a fixed order, with `None` for the times that it ran. Empty if the line was never read.
    pub outcomes: Vec<(Option<Skip>, u64)>,
}

impl TacticRow<'_> {
    pub fn times_run(&self) -> u64 {
        self.outcomes.iter().filter(|(skip, _)| skip.is_none()).map(|(_, times)| times).sum()
    }

    pub fn commonest_skip(&self) -> Option<Skip> {
        self.outcomes.iter().filter_map(|&(skip, times)| Some((times, skip?))).max().map(|(_, skip)| skip)
    }
}

impl Results {
    /// `tallies` hold at least one fight.
    pub(crate) fn new(scenario: Scenario, tallies: Tallies) -> Self {
        let (trials, tally) = (tallies.fights(), tallies.whole());
        Self { scenario, trials, tally, by_pilot: Some(tallies).filter(|it| it.0.len() > 1) }
    }

    /// The number of fights.
    pub fn trials(&self) -> u64 {
        self.trials
    }

    /// One value, named as in `summary.csv`: `get("rebels", "win")`, `get("fight", "rounds")`.
    ///
    /// `None` if there is no such name, or if the value does not exist in these fights.
    pub fn get(&self, subject: &str, metric: &str) -> Option<Estimate> {
        let wanted = (fold(subject), fold(metric));
        self.iter().find(|&(subject, metric, _)| (fold(subject), fold(metric)) == wanted)?.2
    }

    /// Every subject, metric and value, in the order of `summary.csv`.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str, Option<Estimate>)> {
        let encounter = self.encounter();
        let row =
            move |measure: Measure| (measure.subject(encounter), measure.metric(encounter), self.estimate(measure));
        encounter.measures().into_iter().map(row)
    }

    pub(crate) fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub(super) fn tally(&self) -> &Tally {
        &self.tally
    }

    pub(crate) fn encounter(&self) -> &Encounter {
        self.scenario.encounter()
    }

    /// `None` if no fight has it.
    pub(crate) fn estimate(&self, measure: Measure) -> Option<Estimate> {
        Some(with_experts(self.by_dice(measure)?, self.encounter(), measure, self.pilots()))
    }

    /// Without the luck of practice, which more fights do nothing for.
    pub(crate) fn by_dice(&self, measure: Measure) -> Option<Estimate> {
        self.tally.estimate(self.encounter(), measure)
    }

    /// For the measures that always have a value.
    pub(crate) fn value(&self, measure: Measure) -> f64 {
        self.estimate(measure).map_or(0.0, |estimate| estimate.value())
    }

    /// Whether the house rule, hazard or quality came into play in any fight.
    pub(crate) fn has_applied(&self, rule: &Name) -> bool {
        self.tally().entries.iter().flat_map(|entry| &entry.counts.rules_applied).any(|name| rule.is(name))
    }

    pub(crate) fn longest_fight(&self) -> u16 {
        self.tally.rounds.as_slice().len().saturating_sub(1) as u16
    }

    /// From round 1 to the end of the longest fight. A finished fight keeps its last state.
    pub(crate) fn by_round(&self, entry: usize) -> Vec<RoundState> {
        let (tally, entries) = (&self.tally, self.encounter().ships.len());
        let ships = self.trials as f64 * f64::from(self.encounter().ships[entry].count);
        let mut finished = RoundTotals::default();
        let state_after = |round: u16| {
            finished += tally.entries[entry].at_end.get(round.into());
            let mut state = finished;
            state += tally.midway.get(usize::from(round) * entries + entry);
            RoundState {
                round,
                survived: state.survived as f64 / ships,
                hull_trauma: state.hull_trauma as f64 / ships,
                system_strain: state.system_strain as f64 / ships,
            }
        };
        (1..=self.longest_fight()).map(state_after).collect()
    }

    /// In the order of `distributions.csv`.
    pub(crate) fn distributions(&self) -> impl Iterator<Item = Bins<'_>> {
        self.encounter().measures().into_iter().filter_map(|measure| self.distribution(measure))
    }

    /// `None` for a measure of which only the mean is kept.
    pub(crate) fn distribution(&self, measure: Measure) -> Option<Bins<'_>> {
        self.tally.distribution(measure)
    }

    /// Each pilot's part of the fights, if several shared them.
    pub fn pilots(&self) -> impl Iterator<Item = &Tally> + Clone {
        self.by_pilot.iter().flat_map(|tallies| &tallies.0)
    }

    /// Every line of every crew member, in the order of `tactics.csv`. An expert has only the lines that were read.
    pub(crate) fn tactics(&self) -> Vec<TacticRow<'_>> {
        let encounter = self.encounter();
        let mut rows = Vec::new();
        for entry in encounter.listed_ships() {
            let ship = &encounter.ships[entry];
            let first_seat: usize = encounter.ships[..entry].iter().map(|ship| ship.crew.len()).sum();
            for (crew, member) in ship.crew.iter().enumerate() {
                let (seat, counts) = (encounter.seat(ship, member), &self.tally.tactics.0[first_seat + crew]);
                for list in List::all() {
                    let lines = encounter.lines(member, list).into_iter().enumerate().map(|(line, written)| {
                        let outcomes = counts.outcomes(seat, list, line);
                        TacticRow { line: LineRef { entry, crew, list, line }, text: &written.text, outcomes }
                    });
                    let is_listed = member.policy.expert.is_none() || list == List::Threat;
                    rows.extend(lines.filter(|row| is_listed || !row.outcomes.is_empty()));
                }
            }
        }
        rows
    }
}

impl Tally {
    pub(super) fn distribution(&self, measure: Measure) -> Option<Bins<'_>> {
        let histogram: &Histogram = match measure {
            Measure::Fight(FightMetric::Rounds) => &self.rounds,
            Measure::Side(side, SideMetric::ShipsLost) => &self.ships_lost[side],
            Measure::Side(side, SideMetric::FirstLossRound) => &self.first_losses[side],
            Measure::Ship(entry, ShipMetric::HullTrauma) => &self.entries[entry].hull_trauma,
            Measure::Ship(entry, ShipMetric::SystemStrain) => &self.entries[entry].system_strain,
            Measure::Ship(entry, ShipMetric::CrewStrain) => &self.entries[entry].crew_strain,
            _ => return None,
        };
        Some(Bins { measure, counts: histogram.as_slice(), total: histogram.as_slice().iter().sum() })
    }

    pub fn estimate(&self, encounter: &Encounter, measure: Measure) -> Option<Estimate> {
        let times = |fights: u64| Moments { sum: fights, squares: fights.into() };
        let ending_in = |ending: Ending| times(self.endings[ending.index()]);
        let moments = match measure {
            Measure::Fight(FightMetric::Rounds) => self.rounds.moments(),
            Measure::Fight(FightMetric::Draw) => ending_in(Ending::Draw),
            Measure::Fight(FightMetric::Timeout) => ending_in(Ending::Timeout),
            Measure::Custom(index) | Measure::CustomMean { index, .. } => {
                return if measure.is_chance() { self.metrics[index].chance() } else { self.metrics[index].mean() };
            }
            Measure::Sortie(..) | Measure::Counter(..) | Measure::Finished(_) => return None,
            Measure::Side(side, SideMetric::Win) => ending_in(Ending::Won(side)),
            Measure::Side(side, SideMetric::ShipsLost) => self.ships_lost[side].moments(),
            Measure::Side(side, SideMetric::AnyLost) => times(self.fights() - self.ships_lost[side].get(0)),
            Measure::Side(side, SideMetric::FirstLossRound) => {
                let fights = self.first_losses[side].as_slice().iter().sum();
                return (fights > 0).then(|| Estimate::amount(self.first_losses[side].moments(), fights, 1, 1.0));
            }
            Measure::Ship(entry, metric) => self.entries[entry].totals[metric as usize],
        };
        let (fights, ships) = (self.fights(), measure.ships(encounter));
        match measure {
            _ if measure.is_chance() => Some(Estimate::chance(moments, fights, ships)),
            Measure::Ship(entry, ShipMetric::HullTraumaIfSurvived) => {
                let entry = &self.entries[entry];
                Estimate::ratio(moments, entry.totals[ShipMetric::Survived as usize], entry.survivor_products, HIT)
            }
            Measure::Ship(_, ShipMetric::HullTrauma | ShipMetric::SystemStrain | ShipMetric::DamageDealt) => {
                Some(Estimate::amount(moments, fights, ships, HIT))
            }
            _ => Some(Estimate::amount(moments, fights, ships, 1.0)),
        }
    }
}
