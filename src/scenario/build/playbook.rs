//! A policy as it is written, before a crew member is given the lines that they can use.

use indexmap::IndexMap;

use crate::engine::{React, Spend, Step};
use crate::policy::{EXPERT, Line, LineText, List, Verb};
use crate::rules::{Component, Keyword};
use crate::scenario::catalogue::lookup::{Lookup, Section};
use crate::scenario::catalogue::stock;
use crate::scenario::fault::Problem;
use crate::scenario::format::limits;
use crate::scenario::tree::node::{Node, Value};
use crate::text::Name;

/// Before a line, it makes that line optional. On a line of its own, it makes all the lines below optional.
pub const OPTIONAL: &str = "optional";
/// With a policy's name, it stands for that policy's lines.
const FOLLOW: &str = "follow";

#[derive(Clone, Debug)]
pub struct Playbook {
    pub name: Name,
    /// A keyword or a ship's name, or a list of ships' names.
    pub target: Option<Node>,
    pub presses_on: bool,
    pub gunners_first: bool,
    pub component: Component,
    pub params: Vec<(Name, f64)>,
    pub script: Vec<Line<Step>>,
    pub spend: Vec<Line<Spend>>,
    pub react: Vec<Line<React>>,
    /// If the script ends in `expert`: the default script, for a turn that the expert would play no better.
    pub after_orders: Option<Vec<Line<Step>>>,
    pub forbid: Vec<Node>,
}

/// One list, with each `follow` replaced by the lines that it stands for.
#[derive(Default)]
struct Spliced {
    /// Each with whether it is optional.
    lines: Vec<(LineText, bool)>,
    followed: Vec<Node>,
    /// The policies that are being read, outermost first.
    open: Vec<Name>,
}

impl Lookup<'_> {
    /// A line with a fault is reported and left out.
    pub fn playbook(&mut self, name: &Name, flat: &Node) -> Playbook {
        let (mut followed, is_expert) = (Vec::new(), ends_in_expert(flat.list("script")));
        let script = self.lines(flat, &mut followed);
        let has_script = flat.get("script").is_some() && !(is_expert && script.is_empty());
        followed.extend(stock::default_policy().filter(|_| !has_script).cloned());
        // A stock policy's ways of picking a target and a slot go with its script, and not with one that replaces it.
        let is_stock_script = flat.get("script").is_some_and(stock::is_stock);
        let key = |key| {
            let own = flat.get(key).filter(|it| is_stock_script || !stock::is_stock(it));
            own.or_else(|| followed.iter().find_map(|it| it.get(key))).cloned()
        };
        Playbook {
            name: name.clone(),
            target: key("target"),
            presses_on: flat.flag("press_on").unwrap_or(false),
            gunners_first: key("gunners_first").is_some_and(|it| matches!(it.value, Value::Flag(true))),
            component: flat.keyword("component").unwrap_or_default(),
            script,
            spend: self.lines(flat, &mut followed),
            react: self.lines(flat, &mut followed),
            after_orders: is_expert.then(|| self.lines(&Node::empty(&flat.place), &mut Vec::new())),
            forbid: flat.list("forbid").to_vec(),
            params: params(flat, &followed),
        }
    }

    /// Reports the faults of the lists that `own` gives. Those that it inherits are checked where they are written.
    pub fn check_own_lists(&mut self, own: &Node, flat: &Node) {
        let given = |list: List| own.get(list.word()).is_some();
        if given(List::Script) {
            self.lines::<Step>(flat, &mut Vec::new());
        }
        if given(List::Spend) {
            self.lines::<Spend>(flat, &mut Vec::new());
        }
        if given(List::React) {
            self.lines::<React>(flat, &mut Vec::new());
        }
    }

    /// The list of `V`s that `owner` gives, or else the default one. Any policy that it follows is added to `followed`.
    pub fn lines<V: Verb>(&mut self, owner: &Node, followed: &mut Vec<Node>) -> Vec<Line<V>> {
        let mut spliced = Spliced::default();
        self.splice(owner, V::LIST, false, &mut spliced);
        followed.extend(spliced.followed);
        let params = params(owner, followed);
        let mut lines = Vec::with_capacity(spliced.lines.len());
        // A long list that many policies inherit is read again for each, with its own params.
        let before = self.policy_bytes.div_ceil(1 << 20);
        self.policy_bytes += spliced.lines.iter().map(|(written, _)| written.text.len()).sum::<usize>();
        let (after, limit) = (self.policy_bytes.div_ceil(1 << 20), limits::POLICY_MEGABYTES);
        if before > limit || !self.faults.within(after, limit, "MB of policy lines", &owner.place) {
            return lines;
        }
        for (written, is_optional) in spliced.lines {
            match Line::parse(&written, &params) {
                Ok(line) => lines.push(Line { is_optional, ..line }),
                Err(faults) => self.faults.extend(
                    faults.into_iter().map(|fault| fault.diagnostic(&written.text, &written.place).map(Problem::from)),
                ),
            }
            if self.faults.is_full() {
                break;
            }
        }
        lines
    }

    /// `None` once a fault has been reported.
    fn splice(&mut self, owner: &Node, list: List, mut all_optional: bool, into: &mut Spliced) -> Option<()> {
        let nodes = owner.get(list.word()).map_or_else(|| stock::default_list(list.word()), Node::as_list);
        let nodes = if self.moves_by_bands { stock::under_genesys(nodes) } else { nodes };
        for node in &nodes[..nodes.len() - usize::from(list == List::Script && ends_in_expert(nodes))] {
            let whole = node.as_text().unwrap_or_default();
            let after_optional = after_word(whole, OPTIONAL);
            let (text, is_optional) = (after_optional.unwrap_or(whole), all_optional || after_optional.is_some());
            let place =
                node.place.find(text).filter(|_| after_optional.is_some()).unwrap_or_else(|| node.place.clone());
            match after_word(text, FOLLOW).filter(|name| !name.is_empty() && list != List::Threat) {
                Some(name) => self.follow(&Name::new(name), node, list, is_optional, into)?,
                None if after_optional == Some("") => all_optional = true,
                None => into.lines.push((LineText { text: text.to_owned(), place }, is_optional)),
            }
            let count = into.lines.len().max(into.followed.len());
            self.faults
                .within(count, limits::LINES, "lines in a list, with those that it follows", &node.place)
                .then_some(())?;
        }
        Some(())
    }

    /// A stock policy follows another as it is in stock, whatever a file has made of that one.
    fn follow(&mut self, name: &Name, line: &Node, list: List, is_optional: bool, into: &mut Spliced) -> Option<()> {
        let policy = match stock::find(Section::Policies, name).filter(|_| stock::is_stock(line)) {
            Some((_, policy)) => policy.clone(),
            None if into.open.contains(name) => {
                self.faults.add(Problem::FollowsItself(name.clone()), &line.place);
                return None;
            }
            None => self.entry(Section::Policies, name, &line.place)?,
        };
        into.followed.push(policy.clone());
        into.open.push(name.clone());
        self.splice(&policy, list, is_optional, into)?;
        into.open.pop().map(drop)
    }
}

/// The rest of the line, if it begins with this word.
fn after_word<'t>(line: &'t str, word: &str) -> Option<&'t str> {
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    first.eq_ignore_ascii_case(word).then(|| rest.trim_start())
}

fn ends_in_expert(script: &[Node]) -> bool {
    script.last().and_then(Node::as_name).is_some_and(|line| line.is(EXPERT))
}

/// A faulty value still defines its name, or each line that uses it would be reported too.
pub fn params(policy: &Node, followed: &[Node]) -> Vec<(Name, f64)> {
    let number = |node: &Node| if let Value::Number(number) = node.value { number } else { 0.0 };
    let mut params = IndexMap::new();
    for (name, node) in [policy].into_iter().chain(followed).flat_map(|it| it.members("params")) {
        params.entry(name.clone()).or_insert(number(node));
    }
    params.into_iter().collect()
}
