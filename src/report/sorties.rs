//! A chain of sorties: the whole run, and each fight of it.

use super::headline::{Difficulty, title};
use super::number::{chance_with_interval, percent};
use super::table::Table;
use crate::engine::SortieMetric;
use crate::scenario::sortie_metric;
use crate::stats::{Estimate, Results};

fn estimate(results: &Results, index: usize, metric: SortieMetric) -> Option<Estimate> {
    let (metrics, name) = (&results.encounter().metrics, sortie_metric(index, metric));
    let at = metrics.iter().position(|it| it.name == name)?;
    results.estimate(metrics[at].measure(at))
}

/// `None` for a fight that stands alone.
pub fn answer(results: &Results) -> Option<String> {
    let encounter = results.encounter();
    let side = encounter.next.as_ref()?.side.0;
    let whole = encounter.success(side);
    let (name, count) = (&encounter.sides[side].name, encounter.sorties().count());
    let (chance, word) = (chance_with_interval(results.estimate(whole)?), Difficulty::of(results.value(whole)));
    Some(format!("All {count} sorties are won by {name} in {chance} of runs, which is {word}."))
}

/// Each figure after `reached` is over the runs that reach the sortie.
pub fn table(results: &Results) -> Option<Table> {
    let encounter = results.encounter();
    encounter.next.as_ref()?;
    let later = encounter.sorties().filter_map(|it| it.next.as_ref()).map(|next| next.title.as_str());
    let row = |(index, title): (usize, &str)| {
        let cell = |metric, write: fn(f64) -> String| {
            estimate(results, index, metric).map_or("-".to_owned(), |it| write(it.value()))
        };
        let mean = |metric| cell(metric, |value| format!("{value:.1}"));
        vec![
            format!("{}. {title}", index + 1),
            cell(SortieMetric::Reached, percent),
            cell(SortieMetric::Win, percent),
            mean(SortieMetric::Rounds),
            mean(SortieMetric::Ships),
            mean(SortieMetric::HullTrauma),
            mean(SortieMetric::ShipsLost),
        ]
    };
    let header = ["sortie", "reached", "then won", "rounds", "ships at start", "trauma at start", "ships lost"];
    Some(Table::new(header, 1, [title(results)].into_iter().chain(later).enumerate().map(row)))
}
