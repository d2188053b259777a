//! Balances a fight by changing one of its ships.

use super::{BalanceSpace, Balanced, Edits};
use crate::scenario::{Scenario, Setting};
use crate::study::search::{self, Pass, Versions};
use crate::study::stat::Stat;
use crate::study::{Effort, Refusal, Sample, Study, Target, entry_named};

pub struct BalanceFight {
    scenario: Scenario,
    ship: String,
    goal: Target,
    edits: Edits,
}

impl BalanceFight {
    pub fn new(scenario: Scenario, ship: &str, goal: &str, keep: &[String]) -> Result<Self, Refusal> {
        let ship = &scenario.encounter().ships[entry_named(&scenario, ship)?];
        Edits::check(keep, [&ship.printed].into_iter())?;
        let (goal, edits) = (Target::parse(goal, &scenario)?, Edits::of(&ship.printed, keep));
        Ok(Self { ship: ship.name.to_string(), scenario, goal, edits })
    }
}

impl Study for BalanceFight {
    type Answer = Balanced;

    fn default_trials(&self) -> u64 {
        search::default_trials(&self.scenario)
    }

    fn fights(&self, trials: u64) -> u64 {
        trials * search::length(&self.edits.options())
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![&self.scenario]
    }

    fn run(self, effort: Effort<'_>) -> Result<Balanced, Refusal> {
        let (table, trials) = (format!("ships.{}", self.ship), effort.most_trials());
        let settings = |stats: Vec<&Stat>| stats.iter().map(|stat| stat.setting(&table)).collect::<Vec<Setting>>();
        let versions =
            Versions { scenario: &self.scenario, metrics: vec![self.goal.metric.clone()], with_gains: false, effort };
        let space = BalanceSpace {
            edits: &self.edits,
            measure: &|sets, pass| versions.measure(sets.into_iter().map(settings), pass),
        };
        let now = versions.measure([Vec::new()].into_iter(), Pass::FINAL).pop().flatten();
        let goal = self.goal.clone().no_finer_than(now.map_or(0.0, |it| it.figures[0].margin()), trials);
        let ship = space.toward(&goal, self.ship.clone(), table.clone(), trials);
        Ok(Balanced {
            sample: Sample::of(&self.scenario, trials),
            goal,
            like: None,
            field: None,
            has_experts: self.scenario.encounter().has_experts(),
            toml: self.scenario.with(&settings(ship.first_changes().iter().collect()))?.resolved().to_string(),
            ships: vec![ship],
        })
    }
}
