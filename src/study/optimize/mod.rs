//! Better policies for one crew member or a whole side: a local search that starts from what experts do and from the
//! stock policies, and is measured again on fresh fights.

mod draft;
mod edits;
mod imitation;
mod search;

use draft::{Draft, PolicyOwner};
use imitation::imitations;
use search::{Search, SearchOptions};

use super::advise::habits;
use super::paired::{Contest, ExpertSource};
use super::{
    Difference, Effort, Objective, Refusal, Sample, SeatHabits, Sense, Study, batch_start, entry_named, leading_seat,
    seat_name, side_named, trials_within,
};
use crate::policy::{EXPERT, List};
use crate::rules::{Goal, Side};
use crate::scenario::{Catalogue, Encounter, Measure, Scenario, Section, Setting, ShipMetric};
use crate::stats::Estimate;
use crate::text::Name;

/// Stock policies that suit only some fights. They are starts for a pilot's search, and no rivals of its result.
const STYLES: [&str; 2] = ["flanker", "hit-and-run"];
/// Stock policies that are no rivals.
const NOT_RIVALS: [&str; 5] = ["expert", "flanker", "genesys-standard", "hit-and-run", "support"];
/// Stands for a side's own policies, which may be several.
const AS_WRITTEN: &str = "as written";

/// The budget for [`trials_within`] when the user gives no `--trials`: 50,000 fights of three ships.
const DEFAULT_TURNS: u64 = 150_000;
/// The search itself uses the trials divided by this, or more if the fight is small enough for that to be cheap.
const SEARCH_SHARE: u64 = 4;
const LEAST_SEARCH_TURNS: u64 = 20_000;
/// A line's worth, or a rival's shortfall, is measured no further if it is this many standard errors after this share
/// of the fights.
const SETTLED: f64 = 8.0;
const FIRST_SHARE: u64 = 5;

pub struct Optimize {
    scenario: Scenario,
    side: Side,
    /// Never empty.
    seats: Vec<Seat>,
    is_for_side: bool,
    objective: Objective,
    measure: Measure,
    may_flee: bool,
    /// The seats' own policies, and then each stock one, with the scenario in which it is flown.
    rivals: Vec<(Name, Scenario)>,
}

/// An entry, and a place in its crew.
type Seat = (usize, usize);

#[derive(Clone, Debug)]
pub struct Optimized {
    pub sample: Sample,
    /// With the name of the side, if it was for a whole one.
    pub side: Option<String>,
    /// Never empty.
    pub policies: Vec<SeatPolicy>,
    pub objective: Objective,
    /// Under the policies, on fights that the search never saw.
    pub estimate: Option<Estimate>,
    /// The best first, on those same fights.
    pub rivals: Vec<Rival>,
    /// Experts in the same seats, on those same fights.
    pub expert: Rival,
    /// The number of policies that the search tried.
    pub tried: u64,
    /// A `[policies.NAME]` table for each.
    pub policy_toml: String,
    /// The whole scenario with the policies in use, needing no other file.
    pub scenario_toml: String,
}

#[derive(Clone, Debug)]
pub struct SeatPolicy {
    pub ship: String,
    /// `pilot`, `batteries`, or another crew member's name.
    pub crew: String,
    /// The policy's, in `policy_toml` and `scenario_toml`.
    pub name: String,
    /// Those of `script`, then those of `spend`.
    pub lines: Vec<PolicyLine>,
}

#[derive(Clone, Debug)]
pub struct PolicyLine {
    pub list: List,
    pub text: String,
    /// The policy with this line, minus the policy without it.
    pub worth: Option<Difference>,
    /// It changed no fight, and is there for other ranges or weapons.
    pub is_idle: bool,
}

#[derive(Clone, Debug)]
pub struct Rival {
    pub name: String,
    pub is_stock: bool,
    /// The scenario gives the crew member this policy.
    pub is_current: bool,
    pub estimate: Option<Estimate>,
    /// The policy found, minus this one.
    pub gain: Option<Difference>,
    /// One that is far behind has fewer than the rest.
    pub trials: u64,
}

impl Optimized {
    pub fn best_stock(&self) -> Option<&Rival> {
        self.rivals.iter().find(|rival| rival.is_stock)
    }
}

/// Whether the goal calls for running away. If not, fleeing is ruled out, since it would meet a goal such as "least
/// damage" in a way that nobody wants.
fn asks_to_flee(encounter: &Encounter, side: Side, measure: Measure, sense: Sense) -> bool {
    let is_friend = |other: usize| encounter.ships[other].side == side;
    match (measure, sense) {
        _ if encounter.sides[side].goal != Goal::Defeat || encounter.sides[side].wins_if.is_some() => true,
        (Measure::Ship(other, ShipMetric::Survived | ShipMetric::Escaped), Sense::Max)
        | (Measure::Ship(other, ShipMetric::Lost), Sense::Min) => is_friend(other),
        (Measure::Custom(index) | Measure::CustomMean { index, .. }, _) => {
            let is_own_escape =
                |it: &&Measure| matches!(**it, Measure::Ship(other, ShipMetric::Escaped) if is_friend(other));
            encounter.metrics[index].value.variables().iter().any(is_own_escape)
        }
        _ => false,
    }
}

impl Optimize {
    /// Without a `crew` member's name, it is the pilot's policy.
    pub fn for_seat(scenario: Scenario, ship: &str, crew: Option<&str>, goal: Option<&str>) -> Result<Self, Refusal> {
        let entry = entry_named(&scenario, ship)?;
        let (ship, wanted) = (&scenario.encounter().ships[entry], crew.unwrap_or("pilot"));
        let seat = ship.crew.iter().position(|crew| crew.name.is(wanted));
        let seat = seat.ok_or_else(|| Refusal::unknown("crew member", wanted, ship.crew.iter().map(|it| &it.name)))?;
        Self::new(&scenario, ship.side, vec![(entry, leading_seat(ship, seat))], false, goal)
    }

    pub fn for_side(scenario: Scenario, side: &str, goal: Option<&str>) -> Result<Self, Refusal> {
        let (side, ships) = (side_named(&scenario, side)?, &scenario.encounter().ships);
        let of_ship = |entry: usize| {
            let ship = &ships[entry];
            let battery = (0..ship.crew.len()).find(|&seat| ship.mans_a_battery(seat));
            (0..ship.crew.len())
                .filter(move |&seat| !ship.mans_a_battery(seat))
                .chain(battery)
                .map(move |it| (entry, it))
        };
        let seats = (0..ships.len()).filter(|&entry| ships[entry].side == side).flat_map(of_ship).collect();
        Self::new(&scenario, side, seats, true, goal)
    }

    fn new(
        scenario: &Scenario,
        side: Side,
        seats: Vec<Seat>,
        is_for_side: bool,
        goal: Option<&str>,
    ) -> Result<Self, Refusal> {
        let scenario = following_scripts(scenario, side)?;
        let encounter = scenario.encounter();
        let (objective, measure) = Objective::parse(goal, side, encounter)?;
        let asks_to_flee = asks_to_flee(encounter, side, measure, objective.sense);
        // Running away wins no fight, so for a win a script may hit and run.
        let may_flee = asks_to_flee || (measure, objective.sense) == (encounter.success(side), Sense::Max);

        let own = &encounter.ships[seats[0].0].crew[seats[0].1].policy.name;
        let current = if is_for_side { Name::new(AS_WRITTEN) } else { own.clone() };
        let study = Self { side, seats, is_for_side, objective, measure, may_flee, rivals: Vec::new(), scenario };
        let others = Catalogue::stock_names(Section::Policies).into_iter();
        // A stock policy is named for the verb that it is built on, which a house rule may have dropped.
        let can_fly = |name: &Name| study.scenario.encounter().rule_that_drops(name.as_str()).is_none();
        let is_rival = |name: &Name| !NOT_RIVALS.iter().any(|it| name.is(it)) && can_fly(name);
        let flown_by = |name: &str| {
            // A side tries each with its pilots.
            let seats = study.seats.iter().filter(|&&(_, seat)| !is_for_side || seat == 0);
            study.scenario.with(&seats.map(|&it| study.assign(it, name)).collect::<Vec<_>>())
        };
        let script = |scenario: &Scenario| study.owner(&study.scenario, study.seats[0]).draft_of(scenario).script;
        // Under Genesys every stock pilot backs off after firing, which is not running away.
        let usual = script(&flown_by("standard")?);
        let mut rivals = vec![(current.clone(), study.scenario.clone())];
        for name in others.filter(|name| *name != current && is_rival(name)) {
            let rival = flown_by(name.as_str())?;
            if asks_to_flee || script(&rival).iter().all(|rule| !rule.flees() || usual.contains(rule)) {
                rivals.push((name, rival));
            }
        }
        Ok(Self { rivals, ..study })
    }

    fn owner<'s>(&self, scenario: &'s Scenario, (entry, seat): Seat) -> PolicyOwner<'s> {
        PolicyOwner { encounter: scenario.encounter(), entry, seat, may_flee: self.may_flee }
    }

    fn crew_name(&self, (entry, seat): Seat) -> &str {
        seat_name(&self.scenario.encounter().ships[entry], seat)
    }

    fn assign(&self, (entry, seat): Seat, policy: &str) -> Setting {
        let ship = &self.scenario.encounter().ships[entry];
        let crew = format!("ships.{}.crew.{}", ship.name, ship.crew[seat].name);
        let path = match seat {
            0 => format!("ships.{}.policy", ship.name),
            _ if ship.mans_a_battery(seat) && self.scenario.value_at(&crew).is_none() => {
                format!("ships.{}.battery_policy", ship.name)
            }
            _ => format!("{crew}.policy"),
        };
        Setting::new(path, toml::Value::from(policy))
    }

    /// A name for the new policy that no crew member's policy has yet.
    fn free_name(&self, seat: Seat) -> String {
        let ships = &self.scenario.encounter().ships;
        let stem = if self.is_for_side {
            format!("{}-{}", ships[seat.0].name, self.crew_name(seat))
        } else {
            "optimized".to_owned()
        };
        let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        names
            .find(|name| ships.iter().flat_map(|ship| &ship.crew).all(|crew| !crew.policy.name.is(name)))
            .unwrap_or_default()
    }

    /// The policies go through the loader, so that what is measured is what the user is given.
    fn with_policies(&self, drafts: &[Draft]) -> Result<Scenario, Refusal> {
        let settings = |(&seat, draft): (&Seat, &Draft)| {
            let (name, table) = (self.free_name(seat), toml::Value::from(draft.to_table(self.scenario.encounter())));
            [Setting::new(format!("policies.{name}"), table), self.assign(seat, &name)]
        };
        Ok(self.scenario.with(&self.seats.iter().zip(drafts).flat_map(settings).collect::<Vec<_>>())?)
    }

    /// The scenario with experts in the seats. They play for the goal, if that is a chance.
    fn with_experts(&self) -> Result<Scenario, Refusal> {
        let mut settings: Vec<_> = self.seats.iter().map(|&seat| self.assign(seat, EXPERT)).collect();
        // These stand for the best play, and are experts even if nobody else may be.
        settings.extend(experts_on_the_other_side(&self.scenario, self.side));
        settings.push(Setting::new("scripted", false));
        if self.measure.is_chance() && self.measure != self.scenario.encounter().success(self.side) {
            let aim =
                format!("{} {} 50%", self.objective.metric, if self.objective.sense == Sense::Max { '>' } else { '<' });
            let path = format!("sides.{}.plays_for", self.scenario.encounter().sides[self.side].name);
            settings.push(Setting::new(path, toml::Value::from(aim)));
        }
        Ok(self.scenario.with(&settings)?)
    }

    /// Each seat in turn, with the others as they then stand. Also counts the drafts that it tried.
    fn search(&self, habits: &[SeatHabits], options: SearchOptions<'_>) -> Result<(Vec<Draft>, u64), Refusal> {
        let own = |&seat: &Seat| self.owner(&self.scenario, seat).draft_of(&self.scenario);
        let (mut drafts, mut tried): (Vec<_>, _) = (self.seats.iter().map(own).collect(), 0);
        for (index, &seat) in self.seats.iter().enumerate() {
            let scenario = self.with_policies(&drafts)?;
            let owner = self.owner(&scenario, seat);
            let mut starts: Vec<Draft> = Vec::new();
            let styles =
                STYLES.iter().filter(|_| seat.1 == 0).map(|name| self.scenario.with(&[self.assign(seat, name)]));
            let styles = styles.collect::<Result<Vec<_>, _>>()?;
            // How far to back off depends on the enemy's speed, so each style also starts out going as far as it can.
            let backing_off = |script: &mut Vec<draft::Rule>| {
                script.iter_mut().filter(|rule| rule.flees()).for_each(|rule| rule.tests.clear());
            };
            let styles = styles.iter().map(|it| owner.draft_of(it));
            let styles = styles.flat_map(|draft| [draft.edited(List::Script, backing_off), draft]);
            let stock = self.rivals.iter().map(|(_, rival)| owner.draft_of(rival)).chain(styles);
            let seen =
                habits.iter().filter(|it| it.at == seat).flat_map(|it| imitations(owner, &it.habits, &drafts[index]));
            // If no start meets the objective, pruning strips the lines that it needs before any edit is tried.
            let drafts_to_try =
                stock.chain(seen).flat_map(|draft| [vec![draft.clone()], owner.pressing_on(&draft)].concat());
            for draft in drafts_to_try.map(|draft| if self.may_flee { draft } else { draft.without_fleeing() }) {
                starts.extend(Some(draft).filter(|draft| !starts.contains(draft)));
            }
            let (best, count) = Search::new(owner, options).climb_from(starts);
            (drafts[index], tried) = (best, tried + count);
        }
        Ok((drafts, tried))
    }

    fn search_trials(&self, trials: u64) -> u64 {
        let least = LEAST_SEARCH_TURNS / self.scenario.encounter().turns_per_round() as u64;
        (trials / SEARCH_SHARE / (self.seats.len() as u64).isqrt()).max(least.min(trials))
    }
}

/// An expert would take no notice of the policies that are tried. The enemy stays as it is.
fn following_scripts(scenario: &Scenario, side: Side) -> Result<Scenario, Refusal> {
    if !scenario.encounter().sides[side].expert {
        return Ok(scenario.clone());
    }
    Ok(scenario.with(&experts_on_the_other_side(scenario, side))?)
}

/// The settings under which only the enemy is played by experts, and only if it is now.
fn experts_on_the_other_side(scenario: &Scenario, side: Side) -> Vec<Setting> {
    let sides = &scenario.encounter().sides;
    let play = |it: Side| if it != side && sides[it].expert { EXPERT } else { "script" };
    let of_sides = Side::BOTH.map(|it| Setting::new(format!("sides.{}.play", sides[it].name), play(it)));
    [&of_sides[..], &[Setting::new("play", "script")]].concat()
}

impl Study for Optimize {
    type Answer = Optimized;

    fn default_trials(&self) -> u64 {
        trials_within(&self.scenario, DEFAULT_TURNS)
    }

    fn fights(&self, trials: u64) -> u64 {
        // The last part is the rivals again, and about as many lines for each seat.
        let seats = self.seats.len() as u64;
        seats * search::budget(self.search_trials(trials)) + (1 + seats) * self.rivals.len() as u64 * trials
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![&self.scenario]
    }

    fn run(self, effort: Effort<'_>) -> Result<Optimized, Refusal> {
        let (with_experts, experts) = (self.with_experts()?, self.scenario.plan(effort.progress).experts().clone());
        let searching = Effort { trials: self.search_trials(effort.most_trials()), precision: None, ..effort };
        let (seed, measure, sense) = (self.scenario.seed(), self.measure, self.objective.sense);
        let options = SearchOptions { seed, measure, sense, effort: searching, experts: &experts };
        let (drafts, tried) = self.search(&habits(&with_experts, self.side, effort), options)?;

        let found = self.with_policies(&drafts)?;
        let lines = |(&seat, draft): (&Seat, &Draft)| {
            let without = |(list, index, _)| self.owner(&found, seat).build(&draft.without(list, index));
            draft.lines().map(without).collect::<Vec<_>>()
        };
        let without: Vec<_> = self.seats.iter().zip(&drafts).flat_map(lines).collect();
        let whole: Vec<_> = [&found, &with_experts].into_iter().chain(self.rivals.iter().map(|(_, it)| it)).collect();
        let arms: Vec<_> = whole.iter().map(|it| it.encounter()).chain(&without).collect();
        let mut contest = Contest::new(arms.iter().map(|&arm| (arm, seed)), batch_start(0));
        // An expert enemy practises against each whole policy, and does not notice that one line is gone.
        let against_found = found.plan(effort.progress).experts().clone();
        for arm in 0..arms.len() {
            contest.take_experts(
                arm,
                whole.get(arm).map_or(ExpertSource::Borrowed(&against_found), |it| ExpertSource::Scenario(it)),
            );
        }
        let watches: Vec<_> = (0..arms.len()).map(|arm| contest.watch(&[(arm, measure), (0, measure)])).collect();
        contest.fight_to(
            (effort.most_trials() / FIRST_SHARE).min(effort.stops().first().copied().unwrap_or(0)),
            effort.progress,
        );
        let is_settled = |arm: usize| {
            let gain = contest.difference(watches[arm]).map(|it| it.estimate);
            gain.is_some_and(|it| sense.merit(it.value()) > SETTLED * it.std_error())
        };
        // The policy, the expert and the seat's own policy are always measured in full.
        let unsettled: Vec<_> = (0..arms.len()).filter(|&arm| arm < 3 || !is_settled(arm)).collect();
        contest.keep_only(&unsettled);
        contest.fight(effort);

        let stock = Catalogue::stock_names(Section::Policies);
        let rival = |arm: usize, name: &Name| Rival {
            name: name.to_string(),
            is_stock: stock.contains(name),
            is_current: arm == 2,
            estimate: contest.estimate(arm, measure),
            gain: contest.difference(watches[arm]),
            trials: contest.trials(arm),
        };
        let mut rivals: Vec<_> = (2..).zip(&self.rivals).map(|(arm, (name, _))| rival(arm, name)).collect();
        let merit = |rival: &Rival| rival.estimate.map_or(f64::MIN, |it| sense.merit(it.value()));
        rivals.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
        let (encounter, mut line_arms) = (self.scenario.encounter(), whole.len()..);
        let policy = |(&seat, draft): (&Seat, &Draft)| {
            let line = |((list, _, rule), arm): ((List, usize, &draft::Rule), usize)| PolicyLine {
                list,
                text: rule.to_string(),
                worth: contest.difference(watches[arm]),
                is_idle: contest.changed(arm) == 0,
            };
            SeatPolicy {
                ship: encounter.ships[seat.0].name.to_string(),
                crew: self.crew_name(seat).to_owned(),
                name: self.free_name(seat),
                lines: draft.lines().zip(&mut line_arms).map(line).collect(),
            }
        };
        let policies: Vec<_> = self.seats.iter().zip(&drafts).map(policy).collect();
        let tables: Vec<_> =
            policies.iter().zip(&drafts).map(|(it, draft)| draft.to_toml(&it.name, encounter)).collect();
        Ok(Optimized {
            sample: Sample::of(&self.scenario, contest.trials(0)),
            side: self.is_for_side.then(|| encounter.sides[self.side].name.to_string()),
            objective: self.objective.clone(),
            estimate: contest.estimate(0, measure),
            expert: rival(1, &Name::new(EXPERT)),
            policy_toml: tables.join("\n"),
            scenario_toml: found.resolved().to_string(),
            policies,
            rivals,
            tried,
        })
    }
}
