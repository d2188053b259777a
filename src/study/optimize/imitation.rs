//! Drafts that do what an expert was seen to do.

use super::draft::{Draft, PolicyOwner, Rule};
use crate::engine::{Spend, Step};
use crate::policy::List;
use crate::rules::Keyword;
use crate::scenario::Targeting;
use crate::study::{Circumstance, Habit};

/// Drafts are made for each of these, from the habits that occur at least this often per turn in some circumstance.
const RATES: [f64; 3] = [0.1, 0.25, 0.5];
/// A habit that occurs this often per turn gets two lines.
const TWICE: f64 = 1.3;
/// A habit's line gets a condition if the condition makes the habit this many times as common.
const LOPSIDED: f64 = 3.0;

/// Whatever the habits do not decide is copied from `plain`.
pub fn imitations(owner: PolicyOwner<'_>, habits: &[Habit], plain: &Draft) -> Vec<Draft> {
    let mut steps: Vec<_> = habits.iter().filter(|habit| habit.command.list == List::Script).collect();
    steps.sort_by(|one, other| one.place_in_turn.total_cmp(&other.place_in_turn));
    let purchases = habits.iter().filter(|habit| habit.command.list == List::Spend);
    let purchases: Vec<_> =
        purchases.map(|it| Rule::plain(it.command.verb)).filter(|it| owner.allows::<Spend>(it)).collect();
    let mut drafts = Vec::new();
    for least in RATES {
        let lines = steps.iter().flat_map(|habit| lines(owner, habit, least));
        let script = lines.filter(|rule| owner.allows::<Step>(rule) && (owner.may_flee || !rule.flees())).collect();
        let with_basic = |draft: Draft, basic: &Rule| draft.with_basic(basic, owner.needs(basic));
        let draft = Rule::basics().iter().fold(Draft { script, ..plain.clone() }, with_basic);
        drafts.push(Draft { spend: purchases.clone(), ..draft.clone() });
        drafts.push(Draft { target: Targeting::Weakest, presses_on: false, ..draft.clone() });
        drafts.push(draft);
    }
    drafts
}

fn lines(owner: PolicyOwner<'_>, Habit { command, per_turn, when, .. }: &Habit, least: f64) -> Vec<Rule> {
    let (rate, test) = match *when {
        Some((it, [with, without])) if with > LOPSIDED * without => (with, Some(test(owner, it, true))),
        Some((it, [with, without])) if without > LOPSIDED * with => (without, Some(test(owner, it, false))),
        _ => (*per_turn, None),
    };
    let usual = match Step::from_word(command.verb) {
        Some(Step::CloseIn) if rate < 0.5 || test.is_none() => Some("not in_range".to_owned()),
        Some(Step::Aim | Step::TrueAim) => Some("in_range".to_owned()),
        _ => None,
    };
    // A seat with one weapon need not name it, and the crews of different batteries share a script.
    let weapon = command.weapon.as_ref().filter(|_| owner.crew().mans.len() > 1).map(|name| name.as_str());
    let words: Vec<_> = [Some(command.verb), command.object(), weapon].into_iter().flatten().collect();
    let is_only_attack = weapon.is_none() && command.verb == Step::Attack.word();
    let tests = usual.or(test).filter(|_| !is_only_attack).into_iter().collect();
    let rule = Rule { prefix: command.prefix, command: words.join(" "), tests };
    vec![rule; usize::from(rate >= least) + usize::from(rate >= TWICE)]
}

fn test(owner: PolicyOwner<'_>, circumstance: Circumstance, holds: bool) -> String {
    let half = owner.ship().class.hull_trauma_threshold / 2;
    let (name, signs, value) = match circumstance {
        Circumstance::FirstRound => ("round", ["==", ">"], "1".to_owned()),
        Circumstance::CloseRange => ("range", ["==", ">"], "close".to_owned()),
        Circumstance::HalfHull => ("hull_left", ["<=", ">"], half.to_string()),
        Circumstance::HalfStrain => ("system_strain_pct", [">=", "<"], "50".to_owned()),
        Circumstance::LastEnemy => ("enemies", ["==", ">"], "1".to_owned()),
    };
    format!("{name} {} {value}", signs[usize::from(!holds)])
}
