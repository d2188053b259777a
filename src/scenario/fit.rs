//! Gives each crew member their own copy of their policy, without the stock lines that they can never use, and with
//! a line in a stock script for each talent and attachment that it does not know of.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::fault::Messages;
use super::playbook::{Lines, Playbook};
use super::ship::Papers;
use super::warning::{Warning, Who, advice};
use crate::engine::{Encounter, Policy, Rule, Seat, Step, Time};
use crate::policy::Line;
use crate::text::{Diagnostic, Name};

pub fn fit_policies(
    encounter: &mut Encounter,
    papers: &[Papers],
    playbooks: &BTreeMap<Name, Arc<Playbook>>,
    warnings: &mut Messages<Warning>,
) {
    // Those who keep the same lines share a copy.
    let mut copies: HashMap<_, Arc<Policy>> = HashMap::new();
    for (entry, papers) in papers.iter().enumerate() {
        for (index, &(_, post)) in papers.posts.iter().enumerate() {
            let ship = &encounter.ships[entry];
            let crew = &ship.crew[index];
            let Some(playbook) = playbooks.get(&crew.policy.name) else { continue };
            let seat = encounter.seat(ship, crew);
            let mut fitter = Fitter { seat, who: Who::new(ship, crew, post), warnings };
            let kept = [fitter.kept(&playbook.script), fitter.kept(&playbook.spend), fitter.kept(&playbook.react)];
            let is_open =
                |line: &&Line<Step>| playbook.script.stock && seat.allows(line.verb, seat.argument_of(line)).is_ok();
            let added: Vec<_> = papers.refit.lines[index].iter().filter(is_open).cloned().collect();
            let texts: Vec<_> = added.iter().map(|line| line.written.text.clone()).collect();
            let key = (playbook.name.clone(), ship.side as u8, texts, kept);
            let copy = copies.entry(key).or_insert_with_key(|(.., [script, spend, react])| {
                Arc::new(Policy {
                    name: playbook.name.clone(),
                    target: crew.policy.target.clone(),
                    component: playbook.component,
                    script: with_lines(only(script, &playbook.script), added),
                    spend: only(spend, &playbook.spend),
                    react: only(react, &playbook.react),
                    expert: None,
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

/// They go after the flying, and before the aiming and the usual action.
fn with_lines(mut script: Vec<Line<Step>>, added: Vec<Line<Step>>) -> Vec<Line<Step>> {
    let is_after = |line: &Line<Step>| {
        let is_action = line.verb.time() == Time::Action && line.verb != Step::Jump;
        line.prefix.is_none() && (is_action || matches!(line.verb, Step::Aim | Step::Destiny))
    };
    let at = script.iter().position(is_after).unwrap_or(script.len());
    script.splice(at..at, added);
    script
}
