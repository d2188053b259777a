//! Gives each crew member their own copy of their policy, without the stock lines that they can never use, and with
//! lines in the stock lists for the talents, attachments, tasks and squadrons that they do not know of.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::fault::Messages;
use super::playbook::{Lines, Playbook};
use super::ship::ShipSource;
use super::warning::{Warning, Who, advice};
use crate::engine::{Crew, Encounter, Policy, Rule, Seat, Spend, Step, Task, Time};
use crate::policy::{Line, LineText};
use crate::text::{Diagnostic, Name, Place};

pub fn fit_policies(
    encounter: &mut Encounter,
    sources: &[ShipSource],
    playbooks: &BTreeMap<Name, Arc<Playbook>>,
    for_squadrons: Option<&Playbook>,
    warnings: &mut Messages<Warning>,
) {
    // Those who keep the same lines share a copy.
    let mut copies: HashMap<_, Arc<Policy>> = HashMap::new();
    for (entry, source) in sources.iter().enumerate() {
        for (index, &(_, post)) in source.posts.iter().enumerate() {
            let ship = &encounter.ships[entry];
            let crew = &ship.crew[index];
            let Some(playbook) = playbooks.get(&crew.policy.name).filter(|_| !crew.is_absent) else { continue };
            let seat = encounter.seat(ship, crew);
            let mut fitter = Fitter { seat, who: Who::new(ship, crew, post), warnings };
            let kept = [fitter.kept(&playbook.script), fitter.kept(&playbook.spend), fitter.kept(&playbook.react)];
            let of_squadron = for_squadrons.iter().flat_map(|it| &it.script.lines);
            let steps = of_squadron.chain(&source.refit.lines[index]).cloned().chain(work_lines(seat));
            let steps = added(seat, &playbook.script, steps);
            let purchases = added(seat, &playbook.spend, for_squadrons.iter().flat_map(|it| it.spend.lines.clone()));
            let reactions = added(seat, &playbook.react, for_squadrons.iter().flat_map(|it| it.react.lines.clone()));
            let texts: Vec<_> = steps.iter().map(|line| line.written.text.clone()).collect();
            let key = (playbook.name.clone(), ship.side as u8, (texts, purchases.len(), reactions.len()), kept);
            let copy = copies.entry(key).or_insert_with_key(|(.., [script, spend, react])| {
                Arc::new(Policy {
                    script: inserted(only(script, &playbook.script), steps, follows_flying),
                    spend: inserted(only(spend, &playbook.spend), purchases, |line| line.verb == Spend::UpgradeSelf),
                    react: inserted(only(react, &playbook.react), reactions, |_| true),
                    ..Policy::clone(&crew.policy)
                })
            });
            encounter.ships[entry].crew[index].policy = Arc::clone(copy);
        }
    }
}

struct Fitter<'f> {
    seat: Seat<'f>,
    who: Who,
    warnings: &'f mut Messages<Warning>,
}

impl Fitter<'_> {
    /// Line by line. The user's own lines all stay, with a warning for each that cannot run.
    fn kept<V: Rule>(&mut self, list: &Lines<V>) -> Vec<bool> {
        let keep = |line: &Line<V>| match self.seat.lack(line) {
            Some(_) if list.stock => false,
            Some(lack) => {
                let warning = Warning::UnusableLine { who: self.who.clone(), lack: lack.clone() };
                let warning = Diagnostic::new(warning, &line.written.place);
                self.warnings.push_with(warning, |warning| warning.help(advice(&lack, self.seat.ship)));
                true
            }
            None => true,
        };
        list.lines.iter().map(keep).collect()
    }
}

fn only<V: Clone>(kept: &[bool], list: &Lines<V>) -> Vec<Line<V>> {
    list.lines.iter().zip(kept).filter(|(_, kept)| **kept).map(|(line, _)| line.clone()).collect()
}

/// Those of the `lines` that the seat can use, if its list is a stock one.
fn added<V: Rule>(seat: Seat<'_>, list: &Lines<V>, lines: impl Iterator<Item = Line<V>>) -> Vec<Line<V>> {
    lines
        .filter(|line| list.stock && !list.lines.is_empty() && seat.allows(line.verb, seat.argument_of(line)).is_ok())
        .collect()
}

/// Whoever aboard is best at a task works on it, and of two who are equal, the later in the crew.
fn work_lines(seat: Seat<'_>) -> impl Iterator<Item = Line<Step>> {
    let is_theirs = move |task: &&Task| {
        let mean = |crew: &Crew| seat.ship.check(crew, task.skill, crew.count).pool().mean_successes();
        let best = seat.ship.crew.iter().max_by(|one, other| mean(one).total_cmp(&mean(other)));
        best.is_some_and(|best| std::ptr::eq(best, seat.crew))
    };
    seat.encounter.tasks.iter().filter(is_theirs).filter_map(|task| {
        let text = format!("work {}", task.name);
        Line::parse(&LineText { place: Place::whole(task.name.as_str(), &text), text }, &[]).ok()
    })
}

/// Whether the line is part of the aiming, or is the usual action.
fn follows_flying(line: &Line<Step>) -> bool {
    let is_action = line.verb.time() == Time::Action && line.verb != Step::Jump;
    line.prefix.is_none() && (is_action || matches!(line.verb, Step::Aim | Step::Destiny))
}

/// `added` go before the first line that `is_after` them.
fn inserted<V>(mut lines: Vec<Line<V>>, added: Vec<Line<V>>, is_after: impl Fn(&Line<V>) -> bool) -> Vec<Line<V>> {
    let at = lines.iter().position(is_after).unwrap_or(lines.len());
    lines.splice(at..at, added);
    lines
}
