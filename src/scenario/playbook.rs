//! A policy as it is written, before it is fitted to a crew member.

use super::fault::Problem;
use super::library::Library;
use super::node::{Node, Value};
use super::{limits, stock};
use crate::engine::{React, Spend, Step};
use crate::policy::{EXPERT, Line, LineText, List, Verb};
use crate::rules::{Component, Keyword};
use crate::text::Name;

#[derive(Clone, Debug)]
pub struct Playbook {
    pub name: Name,
    /// A keyword or a ship's name, or a list of ships' names.
    pub target: Option<Node>,
    pub presses_on: bool,
    pub component: Component,
    pub params: Vec<(Name, f64)>,
    pub script: Lines<Step>,
    pub spend: Lines<Spend>,
    pub react: Lines<React>,
    /// If the script ends in `expert`: the default script, for a turn that the expert would play no better.
    pub after_orders: Option<Vec<Line<Step>>>,
    pub forbid: Vec<Node>,
}

#[derive(Clone, Debug)]
pub struct Lines<V> {
    pub lines: Vec<Line<V>>,
    /// A stock line that a crew member cannot use is dropped without a warning.
    pub stock: bool,
}

impl Library<'_> {
    /// A line with a fault is reported and left out.
    pub fn playbook(&mut self, name: &Name, flat: &Node) -> Playbook {
        let params = params(flat);
        Playbook {
            name: name.clone(),
            target: flat.get("target").cloned(),
            presses_on: flat.flag("press_on").unwrap_or(false),
            component: flat.keyword("component").unwrap_or_default(),
            script: self.lines(flat, &params),
            spend: self.lines(flat, &params),
            react: self.lines(flat, &params),
            after_orders: ends_in_expert(flat.list("script")).then(|| self.lines(&Node::empty(&flat.place), &[]).lines),
            forbid: flat.list("forbid").to_vec(),
            params,
        }
    }

    /// Reports the faults of the lists that `own` gives. Those that it inherits are checked where they are written.
    pub fn check_own_lists(&mut self, own: &Node, flat: &Node) {
        let params = params(flat);
        let given = |list: List| own.get(list.word()).is_some();
        if given(List::Script) {
            self.lines::<Step>(flat, &params);
        }
        if given(List::Spend) {
            self.lines::<Spend>(flat, &params);
        }
        if given(List::React) {
            self.lines::<React>(flat, &params);
        }
    }

    /// The list of `V`s that `owner` gives, or else the default one.
    pub fn lines<V: Verb>(&mut self, owner: &Node, params: &[(Name, f64)]) -> Lines<V> {
        let key = V::LIST.word();
        let nodes = owner.get(key).map_or_else(|| stock::default_list(key), Node::as_list);
        let nodes = &nodes[..nodes.len() - usize::from(V::LIST == List::Script && ends_in_expert(nodes))];
        let mut lines = Vec::with_capacity(nodes.len());
        // A long list that many policies inherit is read again for each, with its own params.
        let before = self.policy_bytes.div_ceil(1 << 20);
        self.policy_bytes += nodes.iter().filter_map(Node::as_text).map(str::len).sum::<usize>();
        let (after, limit) = (self.policy_bytes.div_ceil(1 << 20), limits::POLICY_MEGABYTES);
        if before > limit || !self.faults.within(after, limit, "MB of policy lines", &owner.place) {
            return Lines { lines, stock: false };
        }
        for node in nodes {
            let written = LineText { text: node.as_text().unwrap_or_default().to_owned(), place: node.place.clone() };
            match Line::parse(&written, params) {
                Ok(line) => lines.push(line),
                Err(faults) => self.faults.extend(
                    faults.into_iter().map(|fault| fault.diagnostic(&written.text, &written.place).map(Problem::from)),
                ),
            }
            if self.faults.is_full() {
                break;
            }
        }
        Lines { lines, stock: stock::is_stock_list(key, nodes.iter().filter_map(Node::as_text)) }
    }
}

fn ends_in_expert(script: &[Node]) -> bool {
    script.last().and_then(Node::as_name).is_some_and(|line| line.is(EXPERT))
}

/// A faulty value still defines its name, or each line that uses it would be reported too.
fn params(policy: &Node) -> Vec<(Name, f64)> {
    let number = |node: &Node| if let Value::Number(number) = node.value { number } else { 0.0 };
    policy.members("params").map(|(name, node)| (name.clone(), number(node))).collect()
}
