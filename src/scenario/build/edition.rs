//! What house rules change in the engine's own values: switches, the table of Critical Hits and the verbs. Also the
//! ranges of Star Wars ships under the movement of Genesys.

use strum::EnumCount;

use super::table_rules::RuleInForce;
use crate::engine::{Encounter, React, Rule, Seat, Ship, Spend, Step};
use crate::rules::{CriticalHit, CriticalTable, Keyword, Range, Skill, Switch, Switches};
use crate::scenario::catalogue::stock;
use crate::scenario::fault::{Faults, Messages, Problem};
use crate::scenario::format::{RANGES, switches};
use crate::scenario::lint::warning::Warning;
use crate::scenario::tree::node::Node;
use crate::text::Name;

/// Those of `[rules]`, over those that house rules set.
pub fn switches(tree: &Node, in_force: &[RuleInForce]) -> Switches {
    let mut rules = Node::empty(&tree.place);
    let (parts, own) = in_force.iter().partition::<Vec<_>, _>(|rule| rule.is_part_of_another);
    let owners = parts.into_iter().chain(own).map(|rule| &rule.entry).chain([tree]);
    owners.filter_map(|owner| owner.get("rules")).for_each(|given| rules.merge(given));
    switches::read(&rules)
}

/// A table that is turned on by name takes the place of an edition's.
pub fn critical_table(in_force: &[RuleInForce], faults: &mut Faults) -> CriticalTable {
    let mut rules: Vec<_> = in_force.iter().filter(|rule| rule.entry.get("critical_hits").is_some()).collect();
    rules.sort_by_key(|rule| rule.is_part_of_another);
    if let Some(second) = rules.get(1).filter(|rule| !rule.is_part_of_another) {
        let help = format!("turn off `{}` or `{}`", rules[0].name, second.name);
        faults.add_with_help(Problem::Rule("two house rules have a table of Critical Hits"), &second.entry.place, help);
    }
    let Some(given) = rules.first().and_then(|rule| rule.entry.get("critical_hits")) else {
        return CriticalTable::default();
    };
    let rows: Vec<_> = CriticalHit::all().filter_map(|hit| Some((given.whole(&hit.key())?, hit))).collect();
    CriticalTable::new(rows).unwrap_or_else(|| {
        let problem = Problem::Rule("a table of Critical Hits needs a result from 1, and no two from the same roll");
        if !given.is_faulty() && given.entries().all(|(_, roll)| !roll.is_faulty()) {
            faults.add(problem, &given.place);
        }
        CriticalTable::default()
    })
}

/// Each with the title of the rule that drops it.
pub fn dropped_verbs(in_force: &[RuleInForce]) -> Vec<(Name, String)> {
    let of_rule = |rule: &RuleInForce| {
        let title = rule.entry.text("name").unwrap_or(rule.name.as_str());
        Vec::from_iter(rule.entry.list("drops").iter().filter_map(|verb| Some((verb.as_name()?, title.to_owned()))))
    };
    in_force.iter().flat_map(of_rule).collect()
}

/// Reports each line that is not optional, and whose verb is dropped.
pub fn check_verbs(encounter: &Encounter, tree: &Node, faults: &mut Faults) {
    fn check<V: Rule>(seat: Seat<'_>, tree: &Node, faults: &mut Faults) {
        for line in V::lines(seat).iter().filter(|line| !line.is_optional) {
            let Some(rule) = seat.encounter.rule_that_drops(line.verb.word()) else { continue };
            let problem = Problem::DroppedVerb { verb: line.verb.word(), rule: rule.to_owned() };
            match tree
                .member("ships", &seat.ship.name)
                .filter(|_| line.written.place.source.name == stock::STOCK_SOURCE)
            {
                Some((_, ship)) => {
                    let help =
                        format!("the stock policy `{}` is built on it, so choose another", seat.crew.policy.name);
                    faults.add_with_help(problem, ship.place_of("policy"), help);
                }
                None => {
                    faults.add_with_help(problem, &line.written.place, "remove the line, or put `optional` before it")
                }
            }
        }
    }
    for seat in encounter.seats().filter(|_| !encounter.dropped_verbs.is_empty()) {
        check::<Step>(seat, tree, faults);
        check::<Spend>(seat, tree, faults);
        check::<React>(seat, tree, faults);
    }
}

/// Before it is converted. Native vehicles could not fire at the first band.
pub fn starting_range(tree: &Node, ships: &[Ship]) -> Range {
    let is_native = ships.iter().any(|ship| ship.class.is_genesys);
    tree.keyword("range").unwrap_or(if is_native { Range::Medium } else { Range::Close })
}

/// Refuses ships of two scales, and puts the ranges of a Star Wars fight into the bands of Genesys.
pub fn convert_ranges(encounter: &mut Encounter, tree: &Node, faults: &mut Faults, warnings: &mut Messages<Warning>) {
    let has_six_bands = encounter.follows_genesys(Switch::Movement);
    let place = |ship: &Name| tree.member("ships", ship).map_or(&tree.place, |(_, node)| node.place_of("class"));
    let [native, other] = [true, false].map(|it| encounter.ships.iter().find(|ship| ship.class.is_genesys == it));
    let (has_natives, switch_on) = (native.is_some(), "set `edition = \"genesys\"` under `[rules]`");
    match (native.map(|ship| ship.name.clone()), other) {
        (Some(native), Some(other)) => {
            let place = place(&native);
            faults.add(Problem::TwoScales { native, other: other.name.clone() }, place);
        }
        (Some(native), None) if !has_six_bands => {
            faults.add_with_help(Problem::NativeShip(native.clone()), place(&native), switch_on);
        }
        _ => {}
    }
    let none = Node::empty(&tree.place);
    let table = tree.get("rules").and_then(|rules| rules.get("ranges")).unwrap_or(&none);
    for (range, converted) in Range::all().zip(&mut encounter.converted_ranges) {
        let is_converted = has_six_bands && !has_natives && range != Range::Strategic;
        *converted =
            is_converted.then(|| Range::from_word(RANGES.text(table, range.word()))).flatten().unwrap_or(range);
    }
    let converted = encounter.converted_ranges;
    check_starts(tree, converted, faults, warnings);
    let mut convert = |range: &mut Range, place| {
        if *range == Range::Strategic && !has_six_bands && !has_natives {
            faults.add_with_help(Problem::Rule("only Genesys has strategic range"), place, switch_on);
        }
        *range = converted[*range as usize];
    };
    convert(&mut encounter.range, tree.place_of("range"));
    for ship in &mut encounter.ships {
        let ranges = ship.class.weapons.iter_mut().map(|weapon| &mut weapon.range).chain(&mut ship.start.range);
        ranges.for_each(|range| convert(range, place(&ship.name)));
        let guns = ship.class.weapons.iter().filter(|it| has_six_bands && it.skill == Skill::Gunnery);
        for weapon in guns.filter(|it| it.range == Range::Close) {
            let warning = Warning::EngagedGun { ship: ship.name.clone(), weapon: weapon.name.clone() };
            warnings.add_with_help(warning, place(&ship.name), "give it a `range` of short or more");
        }
    }
}

/// Reports the ranges at the start whose sense is lost when they are `converted`.
fn check_starts(tree: &Node, converted: [Range; Range::COUNT], faults: &mut Faults, warnings: &mut Messages<Warning>) {
    let owners = [tree].into_iter().chain(tree.members("ships").filter_map(|(_, ship)| ship.get("start")));
    let starts: Vec<(Range, _)> = owners.filter_map(|it| Some((it.keyword("range")?, it.place_of("range")))).collect();
    for &(range, place) in &starts {
        let to = converted[range as usize];
        if to != range && place.text().to_lowercase().contains(Range::ENGAGED) {
            let help = "write `close`, and choose the band that it becomes with `rules.ranges.close`";
            faults.add_with_help(Problem::Rule("only a native vehicle can start at engaged range"), place, help);
        } else if let Some(&(other, _)) = starts.iter().find(|it| it.0 > range && converted[it.0 as usize] == to) {
            let help = format!("to keep them apart, set `rules.ranges.{range}` to a nearer band");
            warnings.add_with_help(Warning::MergedRanges { ranges: [range, other], to }, place, help);
        }
    }
}
