//! The best attachments, weapons and training that some credits, hard points and XP can buy.

mod wares;

use self::wares::{Change, Ware, wares};
pub use self::wares::{Cost, SKILL_XP, TALENT_XP};
use super::search::{self, Aim, Pass, Question, Reading, Set, Versions, edits, flown, search};
use super::{Difference, Effort, Objective, Refusal, Sample, Study, Unfit, entry_named};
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

/// Which wares are on sale, by name.
pub struct Stock<'s> {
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
    /// Each list is of wares of which only one can be had.
    wares: Vec<Vec<Ware>>,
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
    pub kits: Vec<Kit>,
    pub has_experts: bool,
    pub tried: u64,
}

#[derive(Clone, Debug)]
pub struct Kit {
    pub items: Vec<(String, Cost)>,
    /// Its XP is the most that any one character spends.
    pub cost: Cost,
    /// As `--set` takes them.
    pub settings: Vec<String>,
    pub estimate: Estimate,
    pub gain: Option<Difference>,
}

fn total<'w>(wares: impl Iterator<Item = &'w Ware> + Clone) -> Cost {
    let xp_of = |seat| wares.clone().filter(|it| it.cost.seat == seat).map(|it| it.cost.xp).sum();
    Cost {
        credits: wares.clone().map(|it| it.cost.credits).sum(),
        hard_points: wares.clone().map(|it| it.cost.hard_points).sum(),
        xp: wares.clone().map(|it| xp_of(it.cost.seat)).max().unwrap_or(0),
        seat: 0,
    }
}

impl Outfit {
    pub fn new(
        scenario: &Scenario,
        ship: &str,
        goal: Option<&str>,
        budget: Budget,
        stock: &Stock<'_>,
        is_scripted: bool,
    ) -> Result<Self, Refusal> {
        let scenario = flown(scenario, is_scripted)?;
        let entry = entry_named(&scenario, ship)?;
        let ship = &scenario.encounter().ships[entry];
        let (objective, _) = Objective::parse(goal, ship.side, scenario.encounter())?;
        let free = ship.class.hard_points.map(|all| u32::from(all).saturating_sub(ship.hard_points_used));
        let unknown = || {
            Refusal::new(
                Unfit::NoHardPoints(ship.name.to_string()),
                "give `--hard-points N`, or `hard_points` in its class",
            )
        };
        let hard_points = budget.hard_points.or(free).or((budget.credits == 0).then_some(0)).ok_or_else(unknown)?;

        let named = [stock.only, stock.without].concat();
        let all = wares(ship, &scenario.catalogue(), &named);
        let is = |ware: &Ware, name: &String| fold(&ware.name) == fold(name);
        if let Some(name) = named.iter().find(|name| !all.iter().flatten().any(|ware| is(ware, name))) {
            let known: indexmap::IndexSet<_> = all.iter().flatten().map(|ware| &ware.name).collect();
            return Err(Refusal::unknown("attachment, weapon, skill or talent for this ship", name, known));
        }
        let is_on_sale = |ware: &Ware| {
            (stock.only.is_empty() || stock.only.iter().any(|it| is(ware, it)))
                && !stock.without.iter().any(|it| is(ware, it))
        };
        let mut outfit = Self { scenario, entry, objective, budget, hard_points, wares: Vec::new() };
        let offered =
            |list: Vec<Ware>| list.into_iter().filter(is_on_sale).filter_map(|ware| outfit.priced(ware)).collect();
        outfit.wares = all.into_iter().map(offered).filter(|list: &Vec<Ware>| !list.is_empty()).collect();
        if outfit.wares.is_empty() {
            return Err(Refusal::new(Unfit::NothingToBuy, "give more `--credits`, `--hard-points` or `--xp`"));
        }
        Ok(outfit)
    }

    fn ship(&self) -> &Ship {
        &self.scenario.encounter().ships[self.entry]
    }

    fn affords(&self, cost: Cost) -> bool {
        cost.credits <= self.budget.credits && cost.hard_points <= self.hard_points && cost.xp <= self.budget.xp
    }

    /// `None` if it is too dear, or not for this ship.
    fn priced(&self, ware: Ware) -> Option<Ware> {
        Some(()).filter(|()| self.affords(ware.cost))?;
        Some(Ware { cost: self.bill(&[&ware])?, ..ware })
    }

    /// What the wares cost together, since an attachment may be priced by the weapon. `None` as for [`Self::priced`].
    fn bill(&self, wares: &[&Ware]) -> Option<Cost> {
        let refitted = self.scenario.with(&self.settings(wares)).ok()?;
        let is_new = |warning: &Warning| self.scenario.warnings().iter().all(|known| known.problem != *warning);
        // The user may grant more hard points than the ship has, and a better weapon may leave another idle.
        let is_harmless =
            |warning: &Warning| matches!(warning, Warning::HardPoints { .. } | Warning::UnfiredWeapon { .. });
        let suits = refitted.warnings().iter().all(|it| !is_new(&it.problem) || is_harmless(&it.problem));
        let (before, after) = (self.ship(), &refitted.encounter().ships[self.entry]);
        let rest = total(wares.iter().copied().filter(|ware| matches!(ware.change, Change::Set(..))));
        let credits = rest.credits + after.attachments_price - before.attachments_price;
        let hard_points = rest.hard_points + after.hard_points_used.saturating_sub(before.hard_points_used);
        Some(Cost { credits, hard_points, seat: wares.first().map_or(0, |it| it.cost.seat), ..rest })
            .filter(|&cost| suits && self.affords(cost))
    }

    fn settings(&self, wares: &[&Ware]) -> Vec<Setting> {
        let (ship, mut settings, mut fitted) = (self.ship(), Vec::new(), Vec::<Fitting>::new());
        for ware in wares {
            match &ware.change {
                Change::Fit(fitting) => fitted.push(fitting.clone()),
                Change::Set(path, value) => settings.push(Setting::new(format!("ships.{}.{path}", ship.name), value)),
            }
        }
        let kept = ship.printed.attachments.iter().filter(|old| fitted.iter().all(|new| new.name != old.name));
        let all = fittings(&kept.chain(&fitted).cloned().collect::<Vec<_>>()).filter(|_| !fitted.is_empty());
        settings
            .extend(all.map(|all| Setting::new(format!("ships.{}.attachments", ship.name), toml::Value::from(all))));
        settings
    }

    fn chosen(&self, set: &Set) -> Vec<&Ware> {
        edits(set).map(|(list, ware)| &self.wares[list][ware]).collect()
    }
}

struct Shopping<'s> {
    outfit: &'s Outfit,
    versions: Versions<'s>,
}

impl Question for Shopping<'_> {
    fn options(&self) -> Vec<usize> {
        self.outfit.wares.iter().map(Vec::len).collect()
    }

    fn measure(&self, sets: &[Set], pass: Pass) -> Vec<Option<Reading>> {
        let readings = self.versions.measure(sets.iter().map(|it| self.outfit.settings(&self.outfit.chosen(it))), pass);
        let is_affordable = |set: &Set| edits(set).count() < 2 || self.outfit.bill(&self.outfit.chosen(set)).is_some();
        sets.iter().zip(readings).map(|(set, reading)| reading.filter(|_| is_affordable(set))).collect()
    }

    fn allows(&self, set: &Set) -> bool {
        self.outfit.affords(total(self.outfit.chosen(set).into_iter()))
    }

    fn burden(&self, set: &Set) -> f64 {
        self.outfit.chosen(set).iter().map(|ware| ware.cost.credits as f64 + f64::from(ware.cost.xp)).sum()
    }
}

impl Study for Outfit {
    type Answer = Outfitted;

    fn id(&self) -> &str {
        self.scenario.id()
    }

    fn default_trials(&self) -> u64 {
        search::default_trials(&self.scenario)
    }

    fn fights(&self, trials: u64) -> u64 {
        trials * search::cost(&self.wares.iter().map(Vec::len).collect::<Vec<_>>())
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![&self.scenario]
    }

    fn run(self, effort: Effort<'_>) -> Result<Outfitted, Refusal> {
        let Objective { metric, sense } = &self.objective;
        let shopping = Shopping { outfit: &self, versions: Versions::new(&self.scenario, vec![metric], true, effort) };
        let found = search(&shopping, &Aim::most(metric, *sense), effort.most_trials());
        let kit = |(set, reading): &(Set, Reading)| {
            let wares = Some(self.chosen(set)).filter(|wares| !wares.is_empty())?;
            Some(Kit {
                items: wares.iter().map(|ware| (ware.label.clone(), ware.cost)).collect(),
                cost: self.bill(&wares)?,
                settings: self.settings(&wares).iter().map(|it| format!("{}={}", it.path(), it.value())).collect(),
                estimate: reading.figures[0],
                gain: reading.gain,
            })
        };
        Ok(Outfitted {
            sample: Sample::of(&self.scenario, effort.most_trials()),
            ship: self.ship().name.to_string(),
            objective: self.objective.clone(),
            budget: Budget { hard_points: Some(self.hard_points), ..self.budget },
            now: found.start.map(|it| it.figures[0]),
            kits: found.answers.iter().filter_map(kit).collect(),
            has_experts: self.scenario.encounter().has_experts(),
            tried: found.tried,
        })
    }
}
