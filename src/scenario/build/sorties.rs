//! Reads a chain of sorties: who goes on, what is repaired, and the metrics that tell how the chain went.

use crate::engine::{CustomMetric, Encounter, Measure, NextSortie, Repairs, SortieMetric};
use crate::policy::Expression;
use crate::rules::{Goal, Keyword, Side, Tier};
use crate::scenario::catalogue::lookup::Section;
use crate::scenario::catalogue::stock;
use crate::scenario::fault::{Faults, Messages, Problem};
use crate::scenario::lint::warning::Warning;
use crate::scenario::tree::node::Node;
use crate::scenario::write::table;
use crate::text::Name;

/// The chance to win every sortie.
pub const ALL_WON: &str = "all_sorties_won";

/// The name of one of the metrics of the sortie with this index, from 0.
pub fn sortie_metric(index: usize, metric: SortieMetric) -> Name {
    Name::new(&format!("sortie_{}_{metric}", index + 1))
}

/// Those that a chain adds to `[metrics]`. Each of a sortie's own counts only the runs that reach it.
pub fn metrics(tree: &Node) -> Vec<CustomMetric> {
    let count = std::iter::successors(Some(tree), |tree| tree.get("then")).count();
    let of = |index, metric| Expression::Variable(Measure::Sortie(index, metric));
    let whole = CustomMetric {
        name: Name::new(ALL_WON),
        value: of(count - 1, SortieMetric::Win),
        is_condition: true,
        given: None,
    };
    let each = (0..count).flat_map(|index| {
        SortieMetric::all().map(move |metric| CustomMetric {
            name: sortie_metric(index, metric),
            value: of(index, metric),
            is_condition: Measure::Sortie(index, metric).is_chance(),
            given: (metric != SortieMetric::Reached).then(|| of(index, SortieMetric::Reached)),
        })
    });
    [whole].into_iter().chain(each).filter(|_| count > 1).collect()
}

pub fn repairs(tree: &Node) -> Repairs {
    let Some(given) = tree.get("repairs") else { return Repairs::default() };
    let is_full = given.as_table().is_some_and(|table| table.base.is_some());
    let amount = |key| match given.flag(key).or(is_full.then_some(true)) {
        _ if let Some(amount) = given.whole(key) => amount,
        Some(true) => i32::MAX,
        _ => 0,
    };
    let flag = |key| given.flag(key).unwrap_or(is_full);
    Repairs {
        hull_trauma: amount("hull_trauma"),
        system_strain: amount("system_strain"),
        crew_strain: amount("crew_strain"),
        critical_hits: amount("critical_hits"),
        ammo: flag("ammo"),
        ships: flag("ships"),
        destiny: flag("destiny"),
    }
}

pub fn write_repairs(repairs: Repairs) -> toml::Table {
    let amount = |amount: i32| if amount == i32::MAX { toml::Value::Boolean(true) } else { amount.into() };
    table! {
        "hull_trauma" => amount(repairs.hull_trauma),
        "system_strain" => amount(repairs.system_strain),
        "crew_strain" => amount(repairs.crew_strain),
        "critical_hits" => amount(repairs.critical_hits),
        "ammo" => repairs.ammo,
        "ships" => repairs.ships,
        "destiny" => repairs.destiny,
    }
}

/// The side that goes on is the one that says so, or else that has player characters, or else ships in both fights.
pub fn link(
    encounter: &Encounter,
    next: Encounter,
    tree: &Node,
    faults: &mut Faults,
    warnings: &mut Messages<Warning>,
) -> Option<NextSortie> {
    let (then, repairs) = (tree.get("then")?, repairs(tree));
    let in_next = |side: Side| Side::BOTH.into_iter().find(|&it| next.sides[it].name == encounter.sides[side].name);
    let ships = |side: Side| encounter.ships.iter().filter(move |ship| ship.side == side);
    let shared = |side| ships(side).filter(|ship| next.ships.iter().any(|other| other.name == ship.name));
    let claim = |side: Side| {
        let is_chosen = tree.member("sides", &encounter.sides[side].name).and_then(|(_, it)| it.flag("goes_on"));
        let has_players = ships(side).flat_map(|ship| &ship.crew).any(|crew| crew.character.tier == Tier::Pc);
        (is_chosen == Some(true), has_players, in_next(side).is_some(), shared(side).next().is_some())
    };
    let side = if claim(Side::First) > claim(Side::Second) { Side::First } else { Side::Second };
    let name = &encounter.sides[side].name;
    let Some(later) = in_next(side) else {
        let help = format!("call it `{name}` in both files, or give the other side `goes_on = true`");
        faults.add_with_help(Problem::Mission("the side that goes on is not in the next fight"), &then.place, help);
        return None;
    };
    if claim(side.enemy()).0 {
        faults.add_with_help(Problem::Mission("only one side can go on"), &then.place, "remove one side's `goes_on`");
    } else if claim(Side::First) == claim(Side::Second) {
        let problem = Problem::Mission("either side could be the one that goes on to the next fight");
        faults.add_with_help(problem, &then.place, format!("say which, as in `sides.{name}.goes_on = true`"));
    }
    if next.next.as_ref().is_some_and(|after| after.side.0 != later) {
        let help = format!("set `sides.{name}.goes_on = true` in the next file too");
        faults.add_with_help(Problem::Mission("a different side goes on after the next fight"), &then.place, help);
    }
    let faction = &encounter.sides[side];
    if faction.goal == Goal::Defeat && faction.wins_if.is_none() && !repairs.ships {
        for ship in shared(side.enemy()).filter(|ship| ship.is_minion()) {
            let help = "if they are new ships, give them another name in the next file";
            warnings.add_with_help(Warning::CarriedEnemy(ship.name.clone()), &then.place, help);
        }
    }
    Some(NextSortie {
        title: then.text("name").unwrap_or_default().to_owned(),
        encounter: next,
        side: (side, later),
        repairs,
    })
}

/// The keys of a side or a ship that are about one fight: its objectives, its placement and its tactics.
const OF_ONE_FIGHT: [&[&str]; 3] = [
    &["goal", "wins_if", "loses_if", "plays_for", "protect", "quarry", "lead", "jump_needs"],
    &["start", "start_strain", "approach", "terrain", "arrives_round", "arrives_if", "carrier", "leader", "initiative"],
    &["policy", "battery_policy", "formation", "forbid"],
];

/// A ship that is in both sorties, and of the same class, keeps each key that the `next` file does not give, but for
/// those of one fight. The characters and other entries that only the earlier file defines come along for it.
pub fn fly_on(before: &Node, next: &mut Node) {
    let mut has_kept_any = false;
    for (name, ship) in next.members_mut("ships") {
        let class_of = |ship: &Node| ship.get("class").and_then(Node::as_name);
        let is_same =
            |old: &Node| class_of(ship).is_none_or(|class| class_of(old).is_some_and(|it| same_class(&it, &class)));
        let Some(mut kept) = before.member("ships", name).map(|(_, old)| old.clone()).filter(is_same) else { continue };
        // A ship that is written out in full is one of its own.
        let has_own_figures = ship.get("class").is_none() && ship.get("silhouette").is_some();
        kept.retain(|key| is_shared(key) && ship.get(key).is_none() && !(has_own_figures && key == "class"));
        kept.members_mut("crew").for_each(|(_, member)| member.retain(is_shared));
        has_kept_any |= kept.entries().next().is_some();
        ship.merge(&kept);
    }
    let is_of_one_fight = |section| matches!(section, Section::Policies | Section::HouseRules | Section::Hazards);
    for section in Section::all().filter(|&section| has_kept_any && !is_of_one_fight(section)) {
        let key = section.word();
        let Some(mut entries) = before.get(key).cloned() else { continue };
        entries.retain(|name| {
            next.member(key, &Name::new(name)).is_none() && stock::find(section, &Name::new(name)).is_none()
        });
        next.get(key).into_iter().for_each(|own| entries.merge(own));
        next.put(key, entries);
    }
}

fn same_class(one: &Name, other: &Name) -> bool {
    let [one, other] = [one, other].map(|name| stock::find(Section::Classes, name).map_or(name, |(stock, _)| stock));
    one == other
}

fn is_shared(key: &str) -> bool {
    !OF_ONE_FIGHT.iter().any(|keys| keys.contains(&key))
}

/// The part of a setting or a variant that holds for the `next` sortie too: whatever names a ship, a side or a
/// catalogue entry that it shares with this one, and the rules. `before` is this one's tree without the change.
pub fn shared_part(change: &Node, before: &Node, next: &Node) -> Node {
    let mut part = change.clone();
    let is_section = |key: &str| Section::from_word(key).is_some();
    part.retain(|key| is_section(key) || ["ships", "sides", "rules", "play", "scripted"].contains(&key));
    let is_side = |name: &Name| {
        next.members("ships").any(|(_, ship)| ship.get("side").and_then(Node::as_name).as_ref() == Some(name))
    };
    for (key, table) in part.entries_mut().filter(|(key, _)| !["rules", "play", "scripted"].contains(&key.as_str())) {
        table.retain(|name| {
            let (key, name) = (key.as_str(), &Name::new(name));
            let is_stock_or_new = is_section(key) && key != "hazards" && before.member(key, name).is_none();
            next.member(key, name).is_some() || is_stock_or_new || (key == "sides" && is_side(name))
        });
    }
    let lacks =
        |name: &Name| before.member("house_rules", name).is_some() && next.member("house_rules", name).is_none();
    for (_, rules) in part.entries_mut().filter(|(key, _)| key.is("rules")) {
        rules.retain(|name| !lacks(&Name::new(name)) || stock::named(Section::HouseRules, &Name::new(name)).is_some());
    }
    part.members_mut("sides").for_each(|(_, side)| side.retain(is_shared));
    for (name, ship) in part.members_mut("ships") {
        ship.retain(is_shared);
        for (_, crew) in ship.entries_mut().filter(|(key, _)| key.is("crew")) {
            crew.entries_mut().for_each(|(_, member)| member.retain(is_shared));
            // Only someone who is new to both fights is put aboard in the next.
            crew.retain(|member| {
                let [change, before, next] = [change, before, next].map(|tree| crew_member(tree, name, member));
                next.is_some() || (before.is_none() && change.is_some_and(|it| it.get("character").is_some()))
            });
        }
    }
    part
}

fn crew_member<'t>(tree: &'t Node, ship: &Name, member: &str) -> Option<&'t Node> {
    Some(tree.member("ships", ship)?.1.member("crew", &Name::new(member))?.1)
}
