//! A chain of sorties: the whole run, and each fight of it.

use super::headline::title;
use crate::engine::{Repairs, SortieMetric};
use crate::report::document::{Block, Table, Text, text};
use crate::report::number::{chance_with_interval, percent};
use crate::scenario::{Measure, SideMetric, sortie_metric};
use crate::stats::{Estimate, Results};

fn estimate(results: &Results, index: usize, metric: SortieMetric) -> Option<Estimate> {
    let (metrics, name) = (&results.encounter().metrics, sortie_metric(index, metric));
    let at = metrics.iter().position(|it| it.name == name)?;
    results.estimate(metrics[at].measure(at))
}

/// `None` for a fight that stands alone.
pub fn answer(results: &Results) -> Option<Text> {
    let encounter = results.encounter();
    let side = encounter.next.as_ref()?.side.0;
    let whole = encounter.success(side);
    let (name, count) = (&encounter.sides[side].name, encounter.sorties().count());
    let chance = chance_with_interval(results.estimate(whole)?);
    let all = if count == 2 { "Both".to_owned() } else { format!("All {count}") };
    let enemy = &encounter.sides[side.enemy()].name;
    let stopped = chance_with_interval(results.estimate(Measure::Side(side.enemy(), SideMetric::Win))?);
    Some(text!("{} sorties are won by {} in {} of runs, and {} wins {}.", all, name, chance, enemy, stopped))
}

/// Each figure after `reached` is over the runs that reach the sortie.
pub fn blocks(results: &Results) -> Vec<Block> {
    let encounter = results.encounter();
    if encounter.next.is_none() {
        return Vec::new();
    }
    let later = encounter.sorties().filter_map(|it| it.next.as_ref()).map(|next| next.title.as_str());
    let row = |(index, title): (usize, &str)| {
        let cell = |metric, write: fn(f64) -> String| {
            estimate(results, index, metric).map_or("-".to_owned(), |it| write(it.value()))
        };
        let mean = |metric| cell(metric, |value| format!("{value:.1}"));
        vec![
            format!("{}. {title}", index + 1).trim_end().to_owned(),
            cell(SortieMetric::Reached, percent),
            cell(SortieMetric::Win, percent),
            mean(SortieMetric::Rounds),
            mean(SortieMetric::Ships),
            mean(SortieMetric::HullTrauma),
            mean(SortieMetric::ShipsLost),
        ]
    };
    let header = ["sortie", "reached", "then won", "rounds", "ships at start", "trauma at start", "ships lost"];
    let table = Table::new(header, 1, [title(results)].into_iter().chain(later).enumerate().map(row));
    let scope =
        "The figures on this page are of the whole run. The tactics and the stat blocks are those of the first sortie.";
    vec![Block::Table(table), Block::Detail(vec![Block::note(scope)])]
}

pub fn repairs(repairs: Repairs) -> String {
    let amount = |amount: i32, what: &str| match amount {
        0 => None,
        i32::MAX => Some(format!("all {what}")),
        _ => Some(format!("{amount} {what}")),
    };
    let restored = [
        amount(repairs.hull_trauma, "hull trauma"),
        amount(repairs.system_strain, "system strain"),
        amount(repairs.crew_strain, "crew strain"),
        amount(repairs.critical_hits, if repairs.critical_hits == 1 { "Critical Hit" } else { "Critical Hits" }),
        repairs.ammo.then(|| "ammunition".to_owned()),
        repairs.ships.then(|| "lost ships".to_owned()),
        repairs.destiny.then(|| "Destiny".to_owned()),
    ];
    let restored: Vec<String> = restored.into_iter().flatten().collect();
    if restored.is_empty() {
        "with no repairs".to_owned()
    } else {
        format!("after these repairs: {}", restored.join(", "))
    }
}
