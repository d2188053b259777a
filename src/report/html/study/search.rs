//! What a search over edits found: where each answer lands, beside the goal.

use maud::{Markup, html};

use super::{HasPage, measure};
use crate::report::chart::{Interval, Intervals, Rule, Tone};
use crate::report::html::page::{MOST_ALIKE, Page, Topic};
use crate::report::html::table::table;
use crate::report::study::words;
use crate::report::table::Table;
use crate::stats::Estimate;
use crate::study::{Balanced, Metric, Outfitted, PurchaseSet, Target, Tuned};

/// The chart's rows are numbered, since the edits are too long for labels.
fn answers(
    page: &mut Page,
    title: &str,
    metric: &Metric,
    rule: Option<Rule>,
    now: Option<Estimate>,
    rows: &[(String, Estimate)],
) -> Markup {
    let now =
        now.map(|estimate| Interval { name: "as it stands".to_owned(), estimate, tone: Tone::Grey, marked: false });
    let numbered = (1..).zip(rows).map(|(number, &(_, estimate))| Interval {
        name: format!("answer {number}"),
        estimate,
        tone: Tone::Blue,
        marked: number == 1,
    });
    let (axis, unit) = measure(metric);
    let chart = Intervals::new("Answer", &axis, unit, now.into_iter().chain(numbered).collect()).with_rule(rule);
    html! { @if !rows.is_empty() { (page.figure(Topic::Settings, title, "Whiskers are 95% intervals.", &chart)) } }
}

fn listed(heading: &str, metric: &Metric, rows: &[(String, Estimate)]) -> Markup {
    let row = |(number, (words, it)): (u32, &(String, Estimate))| {
        vec![number.to_string(), words.clone(), words::value_with_interval(metric, Some(*it))]
    };
    html! { section { (table(&Table::new(["Answer", heading, &measure(metric).0], 2, (1..).zip(rows).map(row)))) } }
}

pub(super) fn goal_rule(goal: &Target) -> Option<Rule> {
    Some(Rule { value: goal.value, label: format!("goal: {}", words::goal(goal)) })
}

impl HasPage for Balanced {
    fn page_body(&self, page: &mut Page) -> Markup {
        let metric = &self.goal.metric;
        html! {
            @for ship in &self.ships {
                @let rows: Vec<_> = ship.ways.iter().map(|way| (way.in_words(), way.estimate)).collect();
                (listed(&format!("Change to {}", ship.name), metric, &rows))
                @if self.ships.len() <= MOST_ALIKE {
                    (answers(page, &format!("Where each change to {} lands", ship.name), metric, goal_rule(&self.goal), ship.now, &rows))
                }
            }
            p.note { (self.method().replace('`', "")) }
            details.fold { summary { b { "With the first answer taken" } } pre { code { (self.toml) } } }
        }
    }
}

impl HasPage for Tuned {
    fn page_body(&self, page: &mut Page) -> Markup {
        if self.crossings.is_some() {
            return super::sweep::curve(self, page);
        }
        let rows =
            |goal: usize| self.candidates.iter().map(|it| (self.label(it), it.figures[goal])).collect::<Vec<_>>();
        html! {
            (listed("Setting", &self.goals[0].metric, &rows(0)))
            @for (index, goal) in self.goals.iter().enumerate().take(MOST_ALIKE) {
                @let title = format!("What each setting gives for {}", words::name(&goal.metric));
                (answers(page, &title, &goal.metric, goal_rule(goal), None, &rows(index)))
            }
            p.note { (self.method().replace('`', "")) }
        }
    }
}

impl HasPage for Outfitted {
    fn page_body(&self, page: &mut Page) -> Markup {
        let metric = &self.objective.metric;
        let row = |purchases: &PurchaseSet| {
            (format!("{}. It costs {}.", purchases.in_words(), purchases.cost.in_words()), purchases.estimate)
        };
        let rows: Vec<_> = self.sets.iter().map(row).collect();
        html! {
            @if let Some(best) = self.sets.first() {
                (listed("Purchases", metric, &rows))
                (answers(page, &format!("What each set does for {}", self.ship), metric, None, self.now, &rows))
                details.fold { summary { b { "The flags that fit the first set" } } pre { code { (best.flags()) } } }
            }
            p.note { (self.method().replace('`', "")) }
        }
    }
}
