//! The best attachments, weapons and training that some credits, hard points and XP can buy.

mod items;

pub use self::items::{Cost, SKILL_XP, TALENT_XP};
use self::items::{Item, Purchase, items};
use super::search::{self, EditSet, Measurement, Pass, SearchGoal, SearchSpace, Versions, edits, search};
use super::stat::MOST_DEFENSE;
use super::{Difference, Effort, Objective, Problem, Refusal, Sample, Study, entry_named};
use crate::rules::Fitting;
use crate::scenario::{Scenario, Setting, Ship, Warning, fittings};
use crate::stats::Estimate;
use crate::text::fold;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub credits: i64,
    /// `None` for those that the ship has free.
    pub hard_points: Option<u32>,
    /// For each player character aboard.
    pub xp: u32,
}

/// The names of `--only` and `--without`.
pub struct ItemFilter<'s> {
    /// Empty for all.
    pub only: &'s [String],
    pub without: &'s [String],
}

pub struct Outfit {
    scenario: Scenario,
    entry: usize,
    objective: Objective,
    budget: Budget,
    hard_points: u32,
    /// At most one item can be bought from each list.
    items: Vec<Vec<Item>>,
}

#[derive(Clone, Debug)]
pub struct Outfitted {
    pub sample: Sample,
    pub ship: String,
    pub objective: Objective,
    /// With the hard points that were free.
    pub budget: Budget,
    pub now: Option<Estimate>,
    /// The best first. Each is better than buying nothing, though not always clearly.
    pub sets: Vec<PurchaseSet>,
    pub has_experts: bool,
    pub tried: u64,
}

#[derive(Clone, Debug)]
pub struct PurchaseSet {
    pub items: Vec<(String, Cost)>,
    /// Its XP is the most that any one character spends.
    pub cost: Cost,
    /// As `--set` takes them.
    pub settings: Vec<String>,
    pub estimate: Estimate,
    pub gain: Option<Difference>,
}

fn total<'w>(items: impl Iterator<Item = &'w Item> + Clone) -> Cost {
    let xp_of = |seat| items.clone().filter(|it| it.cost.seat == seat).map(|it| it.cost.xp).sum();
    Cost {
        credits: items.clone().map(|it| it.cost.credits).sum(),
        hard_points: items.clone().map(|it| it.cost.hard_points).sum(),
        xp: items.clone().map(|it| xp_of(it.cost.seat)).max().unwrap_or(0),
        seat: 0,
    }
}

impl Outfit {
    pub fn new(
        scenario: &Scenario,
        ship: &str,
        goal: Option<&str>,
        budget: Budget,
        filter: &ItemFilter<'_>,
    ) -> Result<Self, Refusal> {
        let scenario = scenario.clone();
        let entry = entry_named(&scenario, ship)?;
        let ship = &scenario.encounter().ships[entry];
        let (objective, _) = Objective::parse(goal, ship.side, scenario.encounter())?;
        let free = ship.class.hard_points.map(|all| u32::from(all).saturating_sub(ship.hard_points_used));
        let unknown = || {
            Refusal::new(
                Problem::NoHardPoints(ship.name.to_string()),
                "give `--hard-points N`, or `hard_points` in its class",
            )
        };
        let hard_points = budget.hard_points.or(free).or((budget.credits == 0).then_some(0)).ok_or_else(unknown)?;

        let named = [filter.only, filter.without].concat();
        let all = items(ship, &scenario.catalogue(), &named);
        let is = |item: &Item, name: &String| fold(&item.name) == fold(name);
        if let Some(name) = named.iter().find(|name| !all.iter().flatten().any(|item| is(item, name))) {
            let known: indexmap::IndexSet<_> = all.iter().flatten().map(|item| &item.name).collect();
            return Err(Refusal::unknown("attachment, weapon, skill or talent for this ship", name, known));
        }
        let is_on_sale = |item: &Item| {
            (filter.only.is_empty() || filter.only.iter().any(|it| is(item, it)))
                && !filter.without.iter().any(|it| is(item, it))
        };
        let mut outfit = Self { scenario, entry, objective, budget, hard_points, items: Vec::new() };
        let offered =
            |list: Vec<Item>| list.into_iter().filter(is_on_sale).filter_map(|item| outfit.priced(item)).collect();
        outfit.items = all.into_iter().map(offered).filter(|list: &Vec<Item>| !list.is_empty()).collect();
        if outfit.items.is_empty() {
            return Err(Refusal::new(Problem::NothingToBuy, "give more `--credits`, `--hard-points` or `--xp`"));
        }
        Ok(outfit)
    }

    fn ship(&self) -> &Ship {
        &self.scenario.encounter().ships[self.entry]
    }

    fn affords(&self, cost: Cost) -> bool {
        cost.credits <= self.budget.credits && cost.hard_points <= self.hard_points && cost.xp <= self.budget.xp
    }

    /// The item with its real cost. `None` if it is over the budget, or does not fit this ship.
    fn priced(&self, item: Item) -> Option<Item> {
        let cost = if self.affords(item.cost) { self.total_cost(&[&item]) } else { None };
        Some(Item { cost: cost?, ..item })
    }

    /// What the items cost together, since an attachment may be priced by the weapon. `None` as for [`Self::priced`].
    fn total_cost(&self, items: &[&Item]) -> Option<Cost> {
        let refitted = self.scenario.with(&self.settings(items)).ok()?;
        let is_new = |warning: &Warning| self.scenario.warnings().iter().all(|known| known.problem != *warning);
        // The user may grant more hard points than the ship has, and a better weapon may leave another idle.
        let is_harmless =
            |warning: &Warning| matches!(warning, Warning::HardPoints { .. } | Warning::UnfiredWeapon { .. });
        let suits = refitted.warnings().iter().all(|it| !is_new(&it.problem) || is_harmless(&it.problem));
        let (before, after) = (self.ship(), &refitted.encounter().ships[self.entry]);
        let passes_the_cap = |&zone: &_| after.class.defense[zone] > before.class.defense[zone].max(MOST_DEFENSE);
        let suits = suits && !after.class.zones().iter().any(passes_the_cap);
        let rest = total(items.iter().copied().filter(|item| matches!(item.purchase, Purchase::Set { .. })));
        let credits = rest.credits + after.attachments_price - before.attachments_price;
        let hard_points = rest.hard_points + after.hard_points_used.saturating_sub(before.hard_points_used);
        Some(Cost { credits, hard_points, seat: items.first().map_or(0, |it| it.cost.seat), ..rest })
            .filter(|&cost| suits && self.affords(cost))
    }

    fn settings(&self, items: &[&Item]) -> Vec<Setting> {
        let (ship, mut settings, mut fitted) = (self.ship(), Vec::new(), Vec::<Fitting>::new());
        for item in items {
            match &item.purchase {
                Purchase::Fit(fitting) => fitted.push(fitting.clone()),
                Purchase::Set { path, value } => {
                    settings.push(Setting::new(format!("ships.{}.{path}", ship.name), value))
                }
            }
        }
        let kept = ship.printed.attachments.iter().filter(|old| fitted.iter().all(|new| new.name != old.name));
        let all = fittings(&kept.chain(&fitted).cloned().collect::<Vec<_>>()).filter(|_| !fitted.is_empty());
        settings
            .extend(all.map(|all| Setting::new(format!("ships.{}.attachments", ship.name), toml::Value::from(all))));
        settings
    }

    fn chosen(&self, set: &EditSet) -> Vec<&Item> {
        edits(set).map(|(list, item)| &self.items[list][item]).collect()
    }
}

struct OutfitSpace<'s> {
    outfit: &'s Outfit,
    versions: Versions<'s>,
}

impl SearchSpace for OutfitSpace<'_> {
    fn options(&self) -> Vec<usize> {
        self.outfit.items.iter().map(Vec::len).collect()
    }

    fn measure(&self, sets: &[EditSet], pass: Pass) -> Vec<Option<Measurement>> {
        let measurements =
            self.versions.measure(sets.iter().map(|it| self.outfit.settings(&self.outfit.chosen(it))), pass);
        let is_affordable =
            |set: &EditSet| edits(set).count() < 2 || self.outfit.total_cost(&self.outfit.chosen(set)).is_some();
        sets.iter().zip(measurements).map(|(set, measurement)| measurement.filter(|_| is_affordable(set))).collect()
    }

    fn allows(&self, set: &EditSet) -> bool {
        self.outfit.affords(total(self.outfit.chosen(set).into_iter()))
    }

    fn cost(&self, set: &EditSet) -> f64 {
        self.outfit.chosen(set).iter().map(|item| item.cost.credits as f64 + f64::from(item.cost.xp)).sum()
    }
}

impl Study for Outfit {
    type Answer = Outfitted;

    fn default_trials(&self) -> u64 {
        search::default_trials(&self.scenario)
    }

    fn fights(&self, trials: u64) -> u64 {
        trials * search::length(&self.items.iter().map(Vec::len).collect::<Vec<_>>())
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![&self.scenario]
    }

    fn run(self, effort: Effort<'_>) -> Result<Outfitted, Refusal> {
        let metrics = vec![self.objective.metric.clone()];
        let versions = Versions { scenario: &self.scenario, metrics, with_gains: true, effort };
        let goal = SearchGoal::Best(self.objective.clone());
        let found = search(&OutfitSpace { outfit: &self, versions }, &goal, effort.most_trials());
        let purchases = |(set, measurement): &(EditSet, Measurement)| {
            let items = Some(self.chosen(set)).filter(|items| !items.is_empty())?;
            Some(PurchaseSet {
                items: items.iter().map(|item| (item.label.clone(), item.cost)).collect(),
                cost: self.total_cost(&items)?,
                settings: self.settings(&items).iter().map(|it| format!("{}={}", it.path(), it.value())).collect(),
                estimate: measurement.figures[0],
                gain: measurement.gain,
            })
        };
        Ok(Outfitted {
            sample: Sample::of(&self.scenario, effort.most_trials()),
            ship: self.ship().name.to_string(),
            objective: self.objective.clone(),
            budget: Budget { hard_points: Some(self.hard_points), ..self.budget },
            now: found.start.map(|it| it.figures[0]),
            sets: found.answers.iter().filter_map(purchases).collect(),
            has_experts: self.scenario.encounter().has_experts(),
            tried: found.tried,
        })
    }
}
