//! How much good play matters to a side, and what it is.

mod habits;

use indexmap::IndexMap;

pub(super) use self::habits::habits;
pub use self::habits::{Circumstance, Command, Habit, SeatHabits};
use super::paired::Contest;
use super::{Difference, Effort, Metric, Refusal, Sample, Study, batch_start, trials_within};
use crate::engine::Step;
use crate::policy::List;
use crate::rules::{Keyword, Side};
use crate::scenario::{FightMetric, Measure, Scenario, Setting, SideMetric};
use crate::stats::Estimate;

/// The most tactics whose worth is measured. Each takes a practice of its own.
const MOST_WORTHS: usize = 6;
/// A habit that fewer of the pilots came to is more likely the luck of practice than good play.
const AGREEING: usize = 3;
/// For each lineup, whether the side has experts and whether its enemy has. The habits come from the second lineup.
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
    pub seats: Vec<SeatHabits>,
    /// The greatest loss first.
    pub worths: Vec<Worth>,
}

#[derive(Clone, Debug)]
pub struct Lineup {
    /// Whether the side has experts, and its enemy.
    pub experts: [bool; 2],
    pub win: Option<Estimate>,
    pub any_lost: Option<Estimate>,
    pub timeout: Option<Estimate>,
}

/// How the side's win chance changes when its experts must do without something, and practise again.
#[derive(Clone, Debug)]
pub struct Worth {
    /// As `forbid` takes it.
    pub word: String,
    pub change: Difference,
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

    fn without(&self, word: &str) -> Result<Scenario, Refusal> {
        let faction = &self.scenario.encounter().sides[self.side];
        let words: toml::Value =
            faction.forbid.iter().map(|name| name.as_str()).chain([word]).collect::<Vec<_>>().into();
        Ok(self.lineups[1].with(&[Setting::new(format!("sides.{}.forbid", faction.name), words)])?)
    }
}

/// What the commonest habits use. Doing without a seat's only weapon, or without closing in, would tell nothing.
fn commonest_words(seats: &[SeatHabits]) -> Vec<String> {
    let mut uses: IndexMap<&str, f64> = IndexMap::new();
    for seat in seats {
        for Habit { command, per_turn, .. } in &seat.habits {
            let has_another =
                |weapon| seat.habits.iter().any(|it| it.command.weapon.as_ref().is_some_and(|it| it != weapon));
            let weapon = command.weapon.as_ref().filter(|&weapon| has_another(weapon)).map(|name| name.as_str());
            let basics = [Step::Attack.word(), Step::CloseIn.word()];
            let verb = Some(command.special_rule.as_ref().map_or(command.verb, |name| name.as_str()))
                .filter(|verb| command.list != List::Script || !basics.contains(verb));
            for word in [command.prefix, verb, weapon].into_iter().flatten() {
                *uses.entry(word).or_default() += per_turn * seat.turns_per_fight;
            }
        }
    }
    uses.sort_by(|_, one, _, other| other.total_cmp(one));
    uses.into_keys().take(MOST_WORTHS).map(str::to_owned).collect()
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
        (EXPERTS.len() + MOST_WORTHS) as u64 * trials
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![&self.scenario]
    }

    fn run(self, effort: Effort<'_>) -> Result<Advice, Refusal> {
        let (side, mut seats) = (self.side, habits(&self.lineups[1], self.side, effort));
        seats.iter_mut().for_each(|seat| seat.habits.retain(|habit| habit.pilots >= AGREEING));
        let words = commonest_words(&seats);
        let without = words.iter().map(|word| self.without(word)).collect::<Result<Vec<_>, _>>()?;
        let mut contest = Contest::between(self.lineups.iter().chain(&without), batch_start(0));
        let win = self.scenario.encounter().success(side);
        let watches: Vec<_> =
            (EXPERTS.len()..).take(words.len()).map(|arm| contest.watch(&[(1, win), (arm, win)])).collect();
        contest.fight(effort);

        let worth = |(word, watch)| Some(Worth { word, change: contest.difference(watch)? });
        let mut worths: Vec<_> = words.into_iter().zip(watches).filter_map(worth).collect();
        worths.sort_by(|one, other| one.change.value().total_cmp(&other.change.value()));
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
            seats,
            worths,
        })
    }
}
