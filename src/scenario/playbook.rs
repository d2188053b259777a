//! A policy as it is written, before it is fitted to a crew member.

use super::fault::Problem;
use super::library::Library;
use super::node::{Node, Value};
use super::stock;
use crate::policy::{Line, LineText, React, Spend, Step, Verb};
use crate::rules::{Component, Keyword};
use crate::text::Name;

#[derive(Clone, Debug)]
pub struct Playbook {
    pub name: Name,
    /// A keyword or a ship's name, or a list of ships' names.
    pub target: Option<Node>,
    pub component: Component,
    pub params: Vec<(Name, f64)>,
    pub script: Lines<Step>,
    pub spend: Lines<Spend>,
    pub react: Lines<React>,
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
        // A faulty value still defines its name, or each line that uses it would be reported too.
        let number = |node: &Node| if let Value::Number(number) = node.value { number } else { 0.0 };
        let params: Vec<_> = flat.members("params").map(|(name, node)| (name.clone(), number(node))).collect();
        Playbook {
            name: name.clone(),
            target: flat.get("target").cloned(),
            component: flat.keyword("component").unwrap_or_default(),
            script: self.lines(flat, &params),
            spend: self.lines(flat, &params),
            react: self.lines(flat, &params),
            params,
        }
    }

    /// The list of `V`s that `owner` gives, or else the default one.
    pub fn lines<V: Verb>(&mut self, owner: &Node, params: &[(Name, f64)]) -> Lines<V> {
        let key = V::LIST.word();
        let nodes = owner.get(key).map_or_else(|| stock::default_list(key), Node::as_list);
        let mut lines = Vec::with_capacity(nodes.len());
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
        Lines { lines, stock: stock::is_stock_list(key, nodes) }
    }
}
