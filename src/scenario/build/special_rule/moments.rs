//! Reads what a rule does at a moment of the fight, and when and where a hazard is.

use super::amounts::{Condition, Reader, Viewpoint};
use crate::engine::specials::triggers::{Consequence, Follows, Trigger, When};
use crate::engine::specials::{Affects, RuleKind, Takes};
use crate::policy::{Comparison, Expression, List, Situation, Variable};
use crate::rules::{Impact, Keyword, Range};
use crate::scenario::build::race;
use crate::scenario::fault::Problem;
use crate::scenario::tree::node::Node;

/// The tables of `then`, `on_failure` and the like.
fn consequences(part: &Node) -> impl Iterator<Item = (Follows, &Node)> {
    Follows::all().flat_map(|follows| part.list(follows.word()).iter().map(move |node| (follows, node)))
}

impl Reader<'_, '_> {
    pub(super) fn has_trigger(&self, part: &Node) -> bool {
        part.get("when").is_some() || Follows::words().iter().any(|key| part.get(key).is_some())
    }

    /// `bounds` say when and where a hazard is.
    pub(super) fn trigger(&mut self, part: &Node, bounds: &Condition) -> Option<Trigger> {
        let (held, takes) = (self.held, self.held.entry.keyword::<Takes>("takes"));
        // That of a rule that is chosen is rolled as it is used, and its mods add to it.
        let own_check = part.get("check").filter(|_| takes.is_none() || !held.parts().any(|it| std::ptr::eq(it, part)));
        if !self.has_trigger(part) {
            let needs = "`takes`, or something that follows from it, such as `on_failure`";
            own_check.into_iter().for_each(|it| self.faults.add(Problem::Needs { key: "check", needs }, &it.place));
            return None;
        }
        let when = self.moment(part)?;
        let viewpoint = match when {
            When::IsHit | When::TakesCrit => Viewpoint::IS_HIT,
            When::Hits => Viewpoint::HITS,
            When::Used => self.choosing(),
            _ => Viewpoint::TURN,
        };
        if let Some(check) = own_check.filter(|_| when == When::Used) {
            self.faults.add(Problem::Needs { key: "check", needs: "a `when` beside it, in `also`" }, &check.place);
        }
        let has_check = if when == When::Used { held.entry.get("check").is_some() } else { own_check.is_some() };
        let has_roll = has_check || viewpoint.list == List::Spend;
        let after = if has_roll { Viewpoint { list: List::Spend, ..viewpoint } } else { viewpoint };
        let consequence = |(follows, node): (Follows, &Node)| {
            if follows != Follows::Then && !(has_check || (has_roll && follows != Follows::OnFailure)) {
                self.faults.add(Problem::Needs { key: follows.word(), needs: "a `check`" }, &node.place);
            }
            self.consequence((follows, when), node, after)
        };
        Some(Trigger {
            when,
            consequences: consequences(part).map(consequence).collect(),
            place: held
                .entry
                .get("at")
                .and_then(|at| race::place_named(self.tree, at, self.holder.map(|_| &mut *self.faults))),
            condition: self.condition(part, "if", viewpoint).join(Expression::And, bounds.clone()),
            check: own_check.and_then(|check| self.check(&[check], viewpoint)),
        })
    }

    fn moment(&mut self, part: &Node) -> Option<When> {
        let (entry, given) = (&self.held.entry, part.get("when"));
        if let Some(when) = given.filter(|_| Follows::words().iter().all(|key| part.get(key).is_none())) {
            self.faults.add(Problem::Needs { key: "when", needs: "`then`, or `on_failure` or the like" }, &when.place);
        }
        match given {
            Some(when) if entry.get("at").is_some() => {
                self.faults.add(Problem::Rule("a hazard `at` a place is met as it is reached"), &when.place);
                None
            }
            Some(when) => when.as_keyword(),
            None if entry.get("at").is_some() => Some(When::Passes),
            None if entry.get("takes").is_some() => Some(When::Used),
            None if self.held.kind == RuleKind::Hazard => Some(When::TurnStarts),
            None => {
                let (follows, node) = consequences(part).next()?;
                self.faults.add(Problem::Needs { key: follows.word(), needs: "`when` or `takes`" }, &node.place);
                None
            }
        }
    }

    fn consequence(&mut self, (follows, when): (Follows, When), node: &Node, viewpoint: Viewpoint) -> Consequence {
        let has_counter = self.held.entry.get("counter").is_some();
        let impact = |impact: Impact| {
            let (key, amount) = (impact.word(), self.amount(node, impact.word(), viewpoint)?);
            let needs = match impact {
                Impact::CritRoll if when != When::TakesCrit => "`when = \"takes_crit\"`",
                Impact::Stops | Impact::Ion if !viewpoint.is_defending || when == When::TakesCrit => {
                    "`when = \"is_hit\"` or `takes = \"reaction\"`"
                }
                Impact::Counter if !has_counter => "the rule's own `counter`, such as `counter = { start = 0 }`",
                _ => return Some((impact, amount)),
            };
            self.faults.add(Problem::Needs { key, needs }, node.place_of(key));
            None
        };
        Consequence {
            follows,
            impacts: Impact::all().filter_map(impact).collect(),
            condition: self.condition(node, "if", viewpoint),
            is_for_target: node.keyword("affects") == Some(Affects::Target),
            collision: node.keyword("collision"),
        }
    }

    /// The rounds and the stretch that a hazard is limited to.
    pub(super) fn bounds(&mut self) -> Condition {
        let entry = &self.held.entry;
        let between = |variable: Variable<_>, bounds: [Option<u16>; 2]| {
            let compare = |(comparison, bound): (Comparison, Option<u16>)| {
                let pair = [Expression::Variable(variable.clone()), Expression::Constant(bound?.into())];
                Some(Expression::Compare(comparison, Box::new(pair)))
            };
            let each = [Comparison::AtLeast, Comparison::AtMost].into_iter().zip(bounds).filter_map(compare);
            each.fold(Expression::ALWAYS, |all, bound| all.join(Expression::And, bound))
        };
        let rounds = ["from_round", "to_round"].map(|key| entry.whole(key).or(entry.whole("round")));
        let bands = ["from", "to"].map(|key| entry.keyword::<Range>(key).map(|band| band as u16));
        for (key, bounds, fault) in [
            ("from_round", rounds, "the first round must be no later than the last"),
            ("from", bands, "`from` must be no further than `to`"),
        ] {
            if matches!(bounds, [Some(from), Some(to)] if from > to) {
                self.faults.add(Problem::Rule(fault), entry.place_of(key));
            }
        }
        let stretch = match (entry.get("near"), ["from", "to"].into_iter().find(|key| entry.get(key).is_some())) {
            (Some(near), Some(_)) if let Some(ship) = near.as_name() => {
                let stretch = between(Variable::RangeFromStartOf(ship.clone()), bands);
                self.note(ship.as_str(), &near.place, &stretch);
                stretch
            }
            (Some(near), None) => {
                self.faults.add(Problem::Needs { key: "near", needs: "`to` or `from`" }, &near.place);
                Expression::ALWAYS
            }
            (None, Some(key)) => {
                self.faults.add(Problem::Needs { key, needs: "`near`" }, entry.place_of(key));
                Expression::ALWAYS
            }
            _ => Expression::ALWAYS,
        };
        between(Variable::Situation(Situation::Round), rounds).join(Expression::And, stretch)
    }
}
