//! Several scenarios: what failed, and then a row for each.

use std::cmp::Reverse;

use super::headline;
use crate::checks::findings::{self, Finding};
use crate::checks::gate::{Gate, Suite};
use crate::checks::{Batch, Judged, Verdict};
use crate::report::chart::{Interval, Intervals, Tone, Unit};
use crate::report::document::{Block, Document, Span, Table, Topic, text};
use crate::report::gate::problems;
use crate::report::number::percent;
use crate::scenario::{FightMetric, Measure};

pub fn document(batch: &Batch, gate: &Gate) -> Document {
    // The errors themselves name paths of this machine.
    let how = (!batch.rejects.is_empty()).then(|| text!("`dogfight check` says what is wrong with each."));
    let mut detail = problems(gate, vec![Block::list(batch.rejects.iter().map(|it| &it.id)), Block::note(how)]);

    let mut scenarios: Vec<&Judged> = batch.scenarios.iter().collect();
    scenarios.sort_by_key(|judged| Reverse(judged.verdict().unwrap_or(Verdict::Pass)));
    let lines = |judged: &Judged| {
        let title = judged.results.scenario().title().map(|title| format!(" · {title}"));
        let name = text!("{}{} {}", Span::Scenario(judged.id().to_owned()), title, judged.verdict().map(Span::Verdict));
        [(0, name), (1, headline::answer(&judged.results))]
    };
    detail.push(Block::section("Every scenario", [Block::Outline(scenarios.into_iter().flat_map(lines).collect())]));

    let win = |judged: &Judged| {
        let encounter = judged.results.encounter();
        Interval::of(judged.id(), judged.results.estimate(encounter.success(headline::party(encounter))), Tone::Blue)
    };
    let wins = batch.scenarios.iter().filter_map(win).collect();
    let chart = Intervals::new("Scenario", "The party's chance to win", Unit::Chance, wins).with_bars().sorted();
    let note = "The party is the side with player characters, or else the one listed first.";
    let chart = Block::chart(Topic::Wins, "The party's wins", note, chart).with_table(gate.overview.clone());
    Document {
        title: "Scenarios".to_owned(),
        basis: "each run by itself".to_owned(),
        answer: gate.conclusion().into(),
        blocks: vec![Block::Detail(detail), chart],
    }
}

pub fn gate(batch: &Batch) -> Gate {
    let suite = |judged: &Judged| Suite {
        id: judged.id().to_owned(),
        title: judged.results.scenario().title().map(String::from),
        answer: headline::answer(&judged.results).to_string(),
        findings: findings::of(judged),
    };
    let not_run =
        |id: &String| Suite::not_run(id, Finding::unmatched("every chance", "only the baseline has this scenario"));
    Gate {
        suites: batch.scenarios.iter().map(suite).collect(),
        not_run: batch.not_run.iter().map(not_run).collect(),
        rejects: batch.rejects.clone(),
        warnings: batch.scenarios.iter().flat_map(|judged| &judged.warnings).cloned().collect(),
        fails_from: Verdict::best_failing(batch.strict),
        noun: "scenario",
        fights: batch.scenarios.iter().map(|judged| judged.results.trials()).sum(),
        tolerance: batch.tolerance.map(findings::tolerance),
        overview: overview(batch),
    }
}

fn overview(batch: &Batch) -> Table {
    let has_checks = batch.verdicts().next().is_some();
    let row = |judged: &Judged| {
        let (results, party) = (&judged.results, headline::party(judged.results.encounter()));
        let win = results.estimate(results.encounter().success(party));
        let cells = [
            judged.id().to_owned(),
            results.encounter().sides[party].name.to_string(),
            win.map(|win| percent(win.value())).unwrap_or_default(),
            win.map(|win| format!("{:.2}", 100.0 * win.margin())).unwrap_or_default(),
            format!("{:.1}", results.value(Measure::Fight(FightMetric::Rounds))),
        ];
        cells.into_iter().chain(has_checks.then(|| findings::score(judged.verdicts()))).collect()
    };
    let header = ["scenario", "side", "wins", "±", "rounds"].into_iter().chain(has_checks.then_some("checks"));
    Table::new(header, 2, batch.scenarios.iter().map(row))
}
