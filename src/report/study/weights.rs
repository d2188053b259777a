//! Stat weights: the steps that matter, then those too small to tell, then those that never come up.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::{Answer, charts, difference_row, estimate_json, setting_cell, sheet, words};
use crate::report::chart::{Interval, Intervals, Unit};
use crate::report::data::sheet::{Sheet, cells};
use crate::report::document::{Block, Span, Table, Text, Topic, row, text};
use crate::report::number::counted;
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
    fn worth(&self, weight: &Weight, gain: Difference) -> Text {
        let hull = weight.hull_points.filter(|_| !weight.stat.is_hull());
        let hull = hull.map(|points| format!(", as much as {:.1} hull", points.value()));
        text!("{}{}", words::change_in_units(&self.objective.metric, gain.estimate), hull)
    }
}

/// A line for the ship, and for each weapon and crew member.
fn by_owner<'w>(weights: impl Iterator<Item = &'w Weight>) -> Block {
    let mut owners: IndexMap<&str, Vec<&str>> = IndexMap::new();
    for Weight { stat, .. } in weights {
        owners.entry(if stat.owner.is_empty() { "ship" } else { &stat.owner }).or_default().push(&stat.name);
    }
    Block::list(owners.into_iter().map(|(owner, names)| format!("{owner}: {}", names.join(", "))))
}

/// `armor 3 → 4`.
fn step(Weight { stat, .. }: &Weight) -> String {
    format!("{} {} → {}", stat.label(), stat.from, stat.to)
}

impl Answer for Weights {
    const COMMAND: &'static str = "weights";

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn is_about_ratings(&self) -> bool {
        self.objective.metric.is_rating()
    }

    fn sentence(&self) -> Text {
        let (ship, name) = (&self.ship, words::name(&self.objective.metric));
        let baseline = words::value(&self.objective.metric, self.baseline);
        let helpful = self.clear().filter(|&(_, gain)| self.merit(gain) > 0.0);
        let best_of = |kinds: &[StatKind]| helpful.clone().find(|(weight, _)| kinds.contains(&weight.stat.kind));
        let best = |(weight, gain): (&Weight, Difference)| text!("{}: {}.", step(weight), self.worth(weight, gain));
        let refit = best_of(&[StatKind::Ship, StatKind::Weapon]);
        let skill = best_of(&[StatKind::Skill]);
        let beats_skill = |&(_, gain): &_| skill.is_none_or(|(_, best)| self.merit(gain) > self.merit(best));
        let gift = best_of(&[StatKind::Characteristic, StatKind::Talent]).filter(beats_skill);
        if refit.or(skill).or(gift).is_none() {
            return text!("No single step for {} clearly improves {}, which is {}.", ship, name, baseline);
        }
        let mut text = text!("As {} stands, {} is {}.", ship, name, baseline);
        text += refit.map(|it| text!(" The best refit is {}", best(it)));
        text += skill.map(|it| text!(" The best skill to train is {}", best(it)));
        text += gift.map(|it| text!(" The best talent or characteristic is {}", best(it)));
        text
    }

    fn blocks(&self) -> Vec<Block> {
        let (metric, sense) = (&self.objective.metric, self.objective.sense);
        let scale = self.clear().map(|(_, gain)| self.merit(gain)).fold(f64::MIN_POSITIVE, f64::max);
        let rows = self.clear().map(|(Weight { stat, hull_points, .. }, gain)| {
            row![
                stat.label(),
                format!("{} → {}", stat.from, stat.to),
                Span::Bar { share: self.merit(gain) / scale, width: BAR_WIDTH },
                words::change(metric, gain),
                hull_points.map_or(words::NOTHING.to_owned(), |points| words::signed(points.value(), 1)),
            ]
        });
        let table =
            Table::new(["stat", "step", "", &words::change_header(metric, &metric.to_string()), "in hull"], 3, rows);
        let gains = charts::differences("Step", metric, sense, self.weights.iter().map(|it| (step(it), it.gain)));
        let note = "The best first. Whiskers are 95% intervals, and grey is too close to call.";
        let gains = Block::chart(Topic::Gains, format!("What one step is worth to {}", self.ship), note, gains);
        let in_hull =
            self.clear().filter_map(|(it, gain)| Interval::of(step(it), it.hull_points, charts::tone(gain, sense)));
        let in_hull = Intervals::new("Step", "Worth (points of hull)", Unit::Change, in_hull.collect()).with_bars();
        let note = "Each clear gain, over that of one more point of hull trauma threshold.";
        let mut blocks = vec![
            if table.rows.is_empty() { gains } else { gains.with_table(table) },
            Block::chart(Topic::InHull, "The same steps, in hull", note, in_hull),
            Block::section("Too close to call, or no different", [by_owner(self.too_close())]),
        ];
        blocks.extend(self.unconsulted().map(|weight| weight.trials).min().map(|trials| {
            let note = Block::note("These may count against another enemy, or under a policy that uses them.");
            Block::section(
                format!("Never consulted in {}", counted(trials, "fight")),
                [by_owner(self.unconsulted()), note],
            )
        }));
        blocks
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
            difference_row(&self.sample, &self.objective.metric, *gain, *trials, own)
        });
        sheet(["stat", "kind", "from", "to", "call", "hull_points", "hull_points_low", "hull_points_high"], rows)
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
