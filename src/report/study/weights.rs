//! Stat weights: the steps that matter, then those too small to tell, then those that never come up.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::{Answer, estimate_json, row, setting_cell, sheet, words};
use crate::report::number::counted;
use crate::report::sheet::{Sheet, cells};
use crate::report::terminal::{bar, table, wrapped};
use crate::study::{Difference, Sample, StatKind, Weight, Weights};

const BAR_WIDTH: usize = 12;

impl Weights {
    /// The steps that clearly move the metric, the best first.
    pub fn clear(&self) -> impl Iterator<Item = (&Weight, Difference)> + Clone {
        self.weights.iter().filter_map(|weight| Some((weight, weight.gain.filter(Difference::is_clear)?)))
    }

    /// The stats that come into play, to no effect that these fights can tell from none.
    pub fn too_close(&self) -> impl Iterator<Item = &Weight> {
        self.weights.iter().filter(|weight| weight.consulted && !weight.gain.is_some_and(|gain| gain.is_clear()))
    }

    pub fn unconsulted(&self) -> impl Iterator<Item = &Weight> {
        self.weights.iter().filter(|weight| !weight.consulted)
    }

    fn merit(&self, gain: Difference) -> f64 {
        self.objective.sense.merit(gain.value())
    }

    /// `+9.1 points (+8.9 to +9.3), as much as 2.6 points of hull`.
    fn worth(&self, weight: &Weight, gain: Difference) -> String {
        let hull = weight.hull_points.filter(|_| !weight.stat.is_hull());
        let hull = hull.map(|points| format!(", as much as {:.1} hull", points.value()));
        words::change_in_units(&self.objective.metric, gain.estimate) + &hull.unwrap_or_default()
    }
}

/// A line for the ship, and for each weapon and crew member.
fn by_owner<'w>(weights: impl Iterator<Item = &'w Weight>) -> String {
    let mut owners: IndexMap<&str, Vec<&str>> = IndexMap::new();
    for Weight { stat, .. } in weights {
        owners.entry(if stat.owner.is_empty() { "ship" } else { &stat.owner }).or_default().push(&stat.name);
    }
    owners.into_iter().map(|(owner, names)| wrapped(&format!("{owner}: {}", names.join(", ")), 2)).collect()
}

impl Answer for Weights {
    const COMMAND: &'static str = "weights";
    const COLUMNS: &'static [&'static str] =
        &["stat", "kind", "from", "to", "call", "hull_points", "hull_points_low", "hull_points_high"];

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn is_about_ratings(&self) -> bool {
        self.objective.metric.is_rating()
    }

    fn sentence(&self) -> String {
        let (ship, name) = (&self.ship, words::name(&self.objective.metric));
        let baseline = words::value(&self.objective.metric, self.baseline);
        let helpful = self.clear().filter(|&(_, gain)| self.merit(gain) > 0.0);
        let best_of = |kinds: &[StatKind]| helpful.clone().find(|(weight, _)| kinds.contains(&weight.stat.kind));
        let step = |(weight, gain): (&Weight, Difference)| {
            format!("{} {} → {}: {}.", weight.stat.label(), weight.stat.from, weight.stat.to, self.worth(weight, gain))
        };
        let refit = best_of(&[StatKind::Ship, StatKind::Weapon]);
        let skill = best_of(&[StatKind::Skill]);
        let beats_skill = |&(_, gain): &_| skill.is_none_or(|(_, best)| self.merit(gain) > self.merit(best));
        let gift = best_of(&[StatKind::Characteristic, StatKind::Talent]).filter(beats_skill);
        if refit.or(skill).or(gift).is_none() {
            return format!("No single step for {ship} clearly improves {name}, which is {baseline}.");
        }
        let mut text = format!("As {ship} stands, {name} is {baseline}.");
        text.extend(refit.map(|best| format!(" The best refit is {}", step(best))));
        text.extend(skill.map(|best| format!(" The best skill to train is {}", step(best))));
        text.extend(gift.map(|best| format!(" The best talent or characteristic is {}", step(best))));
        text
    }

    fn tables(&self) -> String {
        let metric = &self.objective.metric;
        let scale = self.clear().map(|(_, gain)| self.merit(gain)).fold(f64::MIN_POSITIVE, f64::max);
        let rows = self.clear().map(|(Weight { stat, hull_points, .. }, gain)| {
            vec![
                stat.label(),
                format!("{} → {}", stat.from, stat.to),
                bar(self.merit(gain) / scale, BAR_WIDTH),
                words::change(metric, gain.estimate),
                hull_points.map_or(words::NOTHING.to_owned(), |points| words::signed(points.value(), 1)),
            ]
        });
        let header = ["stat", "step", "", &words::change_header(metric, &metric.to_string()), "in hull"];
        let mut sections = Vec::new();
        sections.extend(self.clear().next().map(|_| table(&header, 3, rows)));
        sections.extend(
            self.too_close()
                .next()
                .map(|_| words::section("Too close to call, or no different", &by_owner(self.too_close()))),
        );
        sections.extend(self.unconsulted().map(|weight| weight.trials).min().map(|trials| {
            let heading = format!("Never consulted in {}", counted(trials, "fight"));
            words::section(&heading, &by_owner(self.unconsulted()))
                + &words::footnote("These may count against another enemy, or under a policy that uses them.")
        }));
        sections.join("\n")
    }

    fn sheet(&self) -> Sheet {
        let table = if self.objective.metric.is_rating() { "classes" } else { "ships" };
        let rows = self.weights.iter().map(|Weight { stat, consulted, gain, hull_points, trials }| {
            let call = if *consulted { gain.map(|it| it.call.to_string()) } else { Some("never consulted".to_owned()) };
            let own = cells![
                format!("{table}.{}.{}", self.ship, stat.path),
                stat.kind.to_string(),
                setting_cell(&stat.from),
                setting_cell(&stat.to),
                call,
                hull_points.map(|points| points.value()),
                hull_points.map(|points| points.interval().0),
                hull_points.map(|points| points.interval().1),
            ];
            row(&self.sample, &self.objective.metric, gain.map(|it| it.estimate), *trials, own)
        });
        sheet(Self::COLUMNS.iter().copied(), rows)
    }

    fn details(&self) -> Value {
        json!({
            "ship": self.ship,
            "metric": self.objective.metric.to_string(),
            "sense": self.objective.sense.to_string(),
            "baseline": estimate_json(self.baseline),
        })
    }
}
