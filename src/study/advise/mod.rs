//! How much good play matters to a side, and what it is.

mod habits;
#[cfg(test)]
mod tests;
mod tips;
mod watch;

pub(super) use self::habits::habits;
pub use self::habits::{Circumstance, Command, Habit, SeatHabits};
pub use self::tips::{Tactic, TurnTactic};
pub use self::watch::Mark;
use self::watch::{SeatPlay, watch};
use super::paired::{Contest, ExpertSource, Watch};
use super::{
    Call, Difference, Effort, Metric, Refusal, Sample, Study, batch_start, leading_seat, seat_name, trials_within,
};
use crate::engine::Step;
use crate::pilot::{Experts, Plan, Topic};
use crate::rules::{Keyword, Side};
use crate::scenario::{FightMetric, Measure, Scenario, Setting, SideMetric};
use crate::stats::Estimate;

/// The most tips whose worth is measured for a side, and the most that a seat is given.
const MOST_TIPS: usize = 8;
const MOST_FOR_A_SEAT: usize = 3;
/// In win chance.
const LEAST_WORTH: f64 = 0.005;
/// Experts who withdraw in this much more of a seat's turns than its script may be winning by staying out of reach.
const WITHDRAWING: f64 = 0.1;
/// A habit that fewer of the pilots came to is more likely the luck of practice than good play.
const AGREEING: usize = 3;
/// For each lineup, whether the side has experts and whether its enemy has.
const EXPERTS: [[bool; 2]; 4] = [[false, false], [true, false], [false, true], [true, true]];

pub struct Advise {
    scenario: Scenario,
    side: Side,
    /// As [`EXPERTS`].
    lineups: Vec<Scenario>,
}

#[derive(Clone, Debug)]
pub struct Advice {
    pub sample: Sample,
    /// The side's win, or that of its whole chain of sorties.
    pub metric: Metric,
    pub side: String,
    pub enemy: String,
    /// Nobody is an expert; the side is; its enemy is; both are.
    pub lineups: [Lineup; 4],
    /// For the side, and for its enemy.
    pub briefings: [Briefing; 2],
    /// Those of the side's experts.
    pub seats: Vec<SeatHabits>,
    /// By entry.
    pub ship_names: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Lineup {
    /// Whether the side has experts, and its enemy.
    pub experts: [bool; 2],
    pub win: Option<Estimate>,
    pub any_lost: Option<Estimate>,
    pub timeout: Option<Estimate>,
}

/// For one side's experts against the other's scripts. A worth is what moves the metric that side's way.
#[derive(Clone, Debug)]
pub struct Briefing {
    pub worth: Option<Difference>,
    /// By seat, and then in the order of a fight.
    pub tips: Vec<Tip>,
    /// If the experts withdraw much more than their scripts do.
    pub standing_fast: Option<StandingFast>,
}

#[derive(Clone, Debug)]
pub struct Tip {
    pub ship: String,
    pub crew: String,
    pub topic: Topic,
    pub tactic: Tactic,
    /// What is lost if the seat leaves this topic to its script, and all else stays as it is.
    pub worth: Difference,
}

/// Experts who practised again, and might not withdraw.
#[derive(Clone, Debug)]
pub struct StandingFast {
    pub win: Option<Estimate>,
    /// What withdrawing is worth.
    pub worth: Difference,
}

/// What is to be measured for a briefing.
struct Questions {
    side: Side,
    /// The one in which only this side has experts.
    lineup: usize,
    /// Each with the experts who do without it.
    differences: Vec<(tips::Difference, Experts)>,
    standing_fast: Option<Scenario>,
}

impl Advise {
    pub fn new(scenario: Scenario, side: Side) -> Result<Self, Refusal> {
        let lineup = |experts: &[bool; 2]| {
            let play = |(side, &is_expert): (Side, &bool)| {
                let path = format!("sides.{}.play", scenario.encounter().sides[side].name);
                Setting::new(path, if is_expert { "expert" } else { "script" })
            };
            let sides = [side, side.enemy()].into_iter().zip(experts).map(play);
            scenario.with(
                &sides.chain([Setting::new("play", "script"), Setting::new("scripted", false)]).collect::<Vec<_>>(),
            )
        };
        Ok(Self { lineups: EXPERTS.iter().map(lineup).collect::<Result<_, _>>()?, scenario, side })
    }

    fn questions(&self, side: Side, lineup: usize, effort: Effort<'_>) -> Result<Questions, Refusal> {
        let scenario = &self.lineups[lineup];
        let (encounter, mut plan) = (scenario.encounter(), scenario.plan(effort.progress));
        let experts = plan.experts().clone();
        let roles_of = |plan: &Plan<'_>, seat: Option<watch::Seat>| -> Vec<usize> {
            let roles = plan.setup.roles().filter(|role| role.seat.ship.side == side);
            let is_in_seat =
                |entry, crew| seat.is_none_or(|it| it == (entry, leading_seat(&encounter.ships[entry], crew)));
            roles.filter(|role| is_in_seat(role.entry, role.index)).map(|role| role.id).collect()
        };
        let by_experts = watch(&plan, scenario.seed(), side, effort);
        // The scripts are watched through experts who leave everything to them, so that both name their steps alike.
        let everyone = roles_of(&plan, None);
        plan.set_experts(Topic::all().fold(experts.clone(), |it, topic| it.leaving(&everyone, topic)));
        let by_scripts = watch(&plan, scenario.seed(), side, effort);

        let with_experts = |it: tips::Difference| {
            let roles = roles_of(&plan, Some(it.seat).filter(|_| it.topic != Topic::Slot));
            let without = experts.leaving(&roles, it.topic);
            (it, without)
        };
        let differences = tips::differences(&by_experts, &by_scripts).into_iter().take(MOST_TIPS).map(with_experts);
        let withdraws_more = |(seat, play): (_, &SeatPlay)| {
            withdrawals(play) > by_scripts.get(seat).map_or(0.0, withdrawals) + WITHDRAWING
        };
        let is_elusive = !encounter.flees(side) && by_experts.iter().any(withdraws_more);
        let standing_fast = is_elusive.then(|| forbidding(scenario, side, Step::Withdraw.word())).transpose()?;
        Ok(Questions { side, lineup, differences: differences.collect(), standing_fast })
    }

    /// Follows what the `better` arm gains over the `worse` one, for this side.
    fn watch_gain(&self, contest: &mut Contest<'_>, side: Side, worse: usize, better: usize) -> Watch {
        let (win, arms) = (self.scenario.encounter().success(self.side), [worse, better]);
        let [from, to] = if side == self.side { arms } else { [better, worse] };
        contest.watch(&[(from, win), (to, win)])
    }

    /// The `worths` are those of the differences. Only what is clearly worth something makes a tip.
    fn tips(&self, questions: &Questions, worths: impl Iterator<Item = Option<Difference>>) -> Vec<Tip> {
        let is_worthwhile = |worth: &Difference| worth.call == Call::Higher && worth.value() >= LEAST_WORTH;
        let measured = questions.differences.iter().zip(worths);
        let mut kept: Vec<_> =
            measured.filter_map(|((it, _), worth)| Some((it, worth.filter(is_worthwhile)?))).collect();
        kept.sort_by(|one, other| one.0.seat.cmp(&other.0.seat).then(other.1.value().total_cmp(&one.1.value())));
        let by_seat = kept.chunk_by(|one, next| one.0.seat == next.0.seat);
        let mut best: Vec<_> = by_seat.flat_map(|tips| tips.iter().take(MOST_FOR_A_SEAT)).collect();
        best.sort_by_key(|(it, _)| (it.seat, it.topic));
        let tip = |&(it, worth): &(&tips::Difference, Difference)| {
            let ship = &self.scenario.encounter().ships[it.seat.0];
            let crew = seat_name(ship, it.seat.1).to_owned();
            Tip { ship: ship.name.to_string(), crew, topic: it.topic, tactic: it.tactic.clone(), worth }
        };
        best.into_iter().map(tip).collect()
    }
}

/// The share of the seat's turns in which it withdraws.
fn withdrawals(play: &SeatPlay) -> f64 {
    let turns = play.turns.iter().filter(|((.., steps), _)| steps.iter().any(|it| it.verb == Step::Withdraw.word()));
    turns.map(|(_, times)| times).sum::<u64>() as f64 / play.turn_count.max(1) as f64
}

fn forbidding(scenario: &Scenario, side: Side, word: &str) -> Result<Scenario, Refusal> {
    let faction = &scenario.encounter().sides[side];
    let words: toml::Value = faction.forbid.iter().map(|name| name.as_str()).chain([word]).collect::<Vec<_>>().into();
    Ok(scenario.with(&[Setting::new(format!("sides.{}.forbid", faction.name), words)])?)
}

impl Study for Advise {
    type Answer = Advice;

    fn id(&self) -> &str {
        self.scenario.id()
    }

    fn default_trials(&self) -> u64 {
        trials_within(&self.scenario, 100_000)
    }

    fn fights(&self, trials: u64) -> u64 {
        (EXPERTS.len() + MOST_TIPS) as u64 * trials
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![&self.scenario]
    }

    fn run(self, effort: Effort<'_>) -> Result<Advice, Refusal> {
        let side = self.side;
        let (own, enemys) = rayon::join(|| self.questions(side, 1, effort), || self.questions(side.enemy(), 2, effort));
        let questions = [own?, enemys?];
        let mut seats = habits(&self.lineups[1], side, effort);
        seats.iter_mut().for_each(|seat| seat.habits.retain(|habit| habit.pilots >= AGREEING));

        // After the lineups, each side has an arm for each of its differences, and then one for standing fast.
        let mut arms: Vec<_> = self.lineups.iter().map(|it| (it, ExpertSource::Scenario(it))).collect();
        let own_arms = questions.each_ref().map(|it| {
            let (first, lineup) = (arms.len(), &self.lineups[it.lineup]);
            arms.extend(it.differences.iter().map(|(_, experts)| (lineup, ExpertSource::Borrowed(experts))));
            arms.extend(it.standing_fast.iter().map(|scenario| (scenario, ExpertSource::Scenario(scenario))));
            first..arms.len()
        });
        let mut contest = Contest::between(arms.iter().map(|&(scenario, _)| scenario), batch_start(0));
        arms.iter().enumerate().for_each(|(arm, &(_, experts))| contest.take_experts(arm, experts));
        let watches = [0, 1].map(|index| {
            let Questions { side, lineup, .. } = questions[index];
            let worse = [0].into_iter().chain(own_arms[index].clone());
            worse.map(|arm| self.watch_gain(&mut contest, side, arm, lineup)).collect::<Vec<_>>()
        });
        contest.fight(effort);

        let win = self.scenario.encounter().success(side);
        let briefings = [0, 1].map(|index| {
            let mut worths = watches[index].iter().map(|&watch| contest.difference(watch));
            let (worth, count) = (worths.next().flatten(), questions[index].differences.len());
            let tips = self.tips(&questions[index], worths.clone());
            let standing_fast = worths.nth(count).flatten();
            let standing_fast =
                standing_fast.map(|worth| StandingFast { win: contest.estimate(own_arms[index].end - 1, win), worth });
            Briefing { worth, tips, standing_fast }
        });
        let lineup = |arm: usize| {
            let encounter = self.lineups[arm].encounter();
            let has_experts =
                |side| encounter.seats().any(|it| it.ship.side == side && it.crew.policy.expert.is_some());
            Lineup {
                experts: [side, side.enemy()].map(has_experts),
                win: contest.estimate(arm, win),
                any_lost: contest.estimate(arm, Measure::Side(side, SideMetric::AnyLost)),
                timeout: contest.estimate(arm, Measure::Fight(FightMetric::Timeout)),
            }
        };
        let encounter = self.scenario.encounter();
        Ok(Advice {
            sample: Sample::of(&self.scenario, contest.trials(0)),
            metric: Metric::of(win, encounter),
            side: encounter.sides[side].name.to_string(),
            enemy: encounter.sides[side.enemy()].name.to_string(),
            lineups: std::array::from_fn(lineup),
            briefings,
            seats,
            ship_names: encounter.ships.iter().map(|ship| ship.name.to_string()).collect(),
        })
    }
}
