//! What a run took for granted, in sentences: groups and their pools, who mans what, and the rulings in force.

use std::collections::BTreeSet;

use super::{mission, sorties};
use crate::engine::Chase;
use crate::engine::specials::RuleKind;
use crate::policy::EXPERT;
use crate::report::catalogue::class_figures;
use crate::report::document::Text;
use crate::report::number::{counted, thousands};
use crate::rules::{Goal, Initiative, Keyword, Side, Skill, Summary, Switch, Switches, Terrain};
use crate::scenario::{Crew, Encounter, Ship};
use crate::text::Name;

/// Lines, each with its depth.
pub fn outline(encounter: &Encounter) -> Vec<(usize, Text)> {
    let mut lines = Vec::new();
    for ship in listed(encounter) {
        lines.push((0, ships(ship, encounter)));
        lines.extend(crew(ship).into_iter().map(|member| (1, member)));
    }
    lines.extend(setting(encounter).into_iter().map(|sentence| (0, sentence)));
    let house_rules = [table_rules(encounter, RuleKind::HouseRule), house_rules(&encounter.switches)].concat();
    let hazards = table_rules(encounter, RuleKind::Hazard);
    for (heading, rules) in [("Hazards", hazards), ("Rulings", rulings(encounter)), ("House rules", house_rules)] {
        lines.extend((!rules.is_empty()).then(|| (0, format!("{heading}: {}.", rules.join("; ")))));
    }
    for (next, number) in encounter.sorties().filter_map(|it| it.next.as_deref()).zip(2..) {
        let title = if next.title.is_empty() { String::new() } else { format!(" ({})", next.title) };
        lines.push((0, format!("Sortie {number}{title} follows {}.", sorties::repairs(next.repairs))));
        let facts = listed(&next.encounter).map(|ship| ships(ship, &next.encounter)).chain(setting(&next.encounter));
        lines.extend(facts.map(|fact| (1, fact)));
    }
    lines.into_iter().map(|(depth, line)| (depth, line.into())).collect()
}

fn listed(encounter: &Encounter) -> impl Iterator<Item = &Ship> {
    encounter.listed_ships().into_iter().map(|entry| &encounter.ships[entry])
}

fn ships(ship: &Ship, encounter: &Encounter) -> String {
    let class = ship.class_name.as_ref().map_or("ship of its own figures", |name| name.as_str());
    let mut ships = format!("{}: {} × {class}", ship.name, ship.count);
    if ship.is_minion() && ship.count > 1 && ship.leader.is_none() {
        ships += &format!(", {}", groups(ship));
    }
    if ship.arrives_round > 1 {
        ships += &format!(", arriving in round {}", ship.arrives_round);
    }
    ships.extend(mission::of_ship(ship, encounter).iter().map(|fact| format!(", {fact}")));
    ships
}

/// A line for each kind of crew member, and then what is fitted.
fn crew(ship: &Ship) -> Vec<String> {
    let is_battery_crew =
        |crew: &&Crew| crew.character.is_minion() && crew.mans.iter().any(|&it| ship.mounts[it].battery.is_some());
    let (batteries, others): (Vec<&Crew>, Vec<&Crew>) =
        ship.crew.iter().filter(|crew| !crew.is_absent).partition(is_battery_crew);
    let mut crew: Vec<String> = others.into_iter().map(|crew| member(ship, crew)).collect();
    if let Some(first) = batteries.first() {
        let mounts = batteries.iter().flat_map(|crew| crew.mans.iter().copied());
        let skills = batteries.iter().flat_map(|crew| crew.mans.iter().map(move |&it| (crew, ship.weapon(it).skill)));
        let mut pools: Vec<String> =
            skills.map(|(crew, skill)| format!("{} {}", skill.title(), pool(ship, crew, skill, crew.count))).collect();
        pools.sort();
        pools.dedup();
        let (count, policy, pools) = (batteries.len(), policy(first), pools.join(" or "));
        crew.push(format!("{count} gunner groups: policy {policy}, {pools}, manning {}", weapons(ship, mounts)));
    }
    crew.extend(refit(ship));
    crew
}

/// Its attachments, and the figures that they and the crew's talents change.
fn refit(ship: &Ship) -> Vec<String> {
    let fittings =
        ship.printed.built_in.iter().map(|it| (it, true)).chain(ship.printed.attachments.iter().map(|it| (it, false)));
    let named = fittings.map(|(fitting, is_built_in)| {
        let notes: Vec<&str> =
            is_built_in.then_some("built in").into_iter().chain(fitting.mods.iter().map(Name::as_str)).collect();
        if notes.is_empty() { fitting.name.to_string() } else { format!("{} ({})", fitting.name, notes.join(", ")) }
    });
    let mut attachments = named.collect::<Vec<_>>().join(", ");
    if !ship.printed.attachments.is_empty() {
        let free = ship.class.hard_points.map_or(String::new(), |free| format!(" of {free}"));
        let price = thousands(ship.attachments_price.unsigned_abs());
        attachments += &format!("; hard points {}{free}, {price} credits", ship.hard_points_used);
    }
    let labels = ["silhouette", "speed", "handling", "defense", "armor", "hull threshold", "strain threshold"];
    let figures = labels.into_iter().zip(class_figures(&ship.printed)).zip(class_figures(&ship.class));
    let changed =
        figures.filter(|((_, was), is)| was != is).map(|((label, was), is)| format!("{label} {is} (printed {was})"));
    let lines = [("attachments:", attachments), ("fights with", changed.collect::<Vec<_>>().join(", "))];
    lines.into_iter().filter(|(_, text)| !text.is_empty()).map(|(start, text)| format!("{start} {text}")).collect()
}

fn groups(ship: &Ship) -> String {
    let (whole, rest) = (ship.count / ship.group_size, ship.count % ship.group_size);
    let plural = if whole == 1 { "" } else { "s" };
    match (ship.group_size, whole, rest) {
        (1, ..) => "each a minion on its own".to_owned(),
        (_, 0, _) => format!("in 1 minion group of {rest}"),
        (size, _, 0) => format!("in {whole} minion group{plural} of {size}"),
        (size, ..) => format!("in {whole} minion group{plural} of {size} and one of {rest}"),
    }
}

fn policy(crew: &Crew) -> String {
    let name = &crew.policy.name;
    if crew.policy.expert.is_none() || name.is(EXPERT) { name.to_string() } else { format!("{name}, as an expert") }
}

fn pool(ship: &Ship, crew: &Crew, skill: Skill, standing: u16) -> String {
    ship.check(crew, skill, standing).pool().to_string()
}

fn member(ship: &Ship, crew: &Crew) -> String {
    let standing = if ship.is_minion() { ship.largest_unit() } else { crew.count };
    let who = crew.character_name.as_ref().map_or(crew.character.tier.to_string(), ToString::to_string);
    let mut text = format!("{} ({who}): policy {}", crew.name, policy(crew));
    if crew.name == ship.pilot().name && ship.class.speed > 0 {
        text += &format!(", Piloting {}", pool(ship, crew, Skill::Piloting, standing));
    }
    for skill in Skill::all() {
        let manned = weapons(ship, crew.mans.iter().copied().filter(|&mount| ship.weapon(mount).skill == skill));
        if !manned.is_empty() {
            text += &format!(", {} {}, manning {manned}", skill.title(), pool(ship, crew, skill, standing));
        }
    }
    text
}

fn weapons(ship: &Ship, mounts: impl Iterator<Item = usize>) -> String {
    let mut guns = vec![0; ship.class.weapons.len()];
    mounts.map(|mount| ship.mounts[mount]).for_each(|mount| guns[mount.weapon] += mount.battery.unwrap_or(1));
    let manned = ship.class.weapons.iter().zip(guns).filter(|&(_, guns)| guns > 0);
    let named = manned
        .map(|(weapon, guns)| if guns == 1 { weapon.name.to_string() } else { format!("{guns} × {}", weapon.name) });
    named.collect::<Vec<_>>().join(", ")
}

/// Where it starts, how long it may last, and what each side is after.
fn setting(encounter: &Encounter) -> Vec<String> {
    let terrain = if encounter.terrain == Terrain::Clear {
        "clear space".to_owned()
    } else {
        format!("{} terrain", encounter.terrain)
    };
    let chase = Chase::of(encounter);
    let kind = if chase.is_some() { "chase" } else { "fight" };
    let start = format!(
        "The {kind} starts at {} range in {terrain}, and stops after round {}.",
        encounter.range, encounter.max_rounds
    );
    let race = encounter.race.as_ref().zip(chase.as_ref().and_then(|it| it.finish)).map(|(race, steps)| {
        let places: Vec<String> = race.places.iter().map(|(name, steps)| format!("{name} at {steps}")).collect();
        let places = if places.is_empty() { String::new() } else { format!(", past {}", places.join(", ")) };
        format!("The finish is {} from the quarry's start{places}.", counted(steps.unsigned_abs().into(), "step"))
    });
    let quarry = chase.map(|chase| {
        let ships = chase.leads.iter().map(|&entry| &encounter.ships[entry]).enumerate();
        let leads = ships.filter(|(place, ship)| *place == 0 || ship.class.speed > 0);
        let leads: Vec<&str> = leads.map(|(_, ship)| ship.name.as_str()).collect();
        format!("The quarry is {}, led by {}.", encounter.sides[chase.quarry].name, leads.join(", or else "))
    });
    let aims = encounter.listed_sides().into_iter().filter_map(|side| aims(encounter, side));
    let idle: BTreeSet<&str> =
        encounter.ships.iter().flat_map(|it| &it.idle_skills_and_talents).map(Name::as_str).collect();
    let idle = (!idle.is_empty())
        .then(|| format!("These have no bearing on this fight: {}.", Vec::from_iter(idle).join(", ")));
    [start].into_iter().chain(quarry).chain(race).chain(aims).chain(mission::of_fight(encounter)).chain(idle).collect()
}

fn aims(encounter: &Encounter, side: Side) -> Option<String> {
    let faction = &encounter.sides[side];
    let facts = [
        (faction.goal != Goal::Defeat).then(|| format!("the goal is to {}", faction.goal)),
        faction.protect.map(|entry| format!("{} must not be lost", encounter.ships[entry].name)),
        (faction.initiative == Initiative::First).then(|| "acts first, by surprise".to_owned()),
        (faction.initiative == Initiative::Vigilance).then(|| "rolls Vigilance for initiative".to_owned()),
        (faction.destiny > 0).then(|| format!("starts with {} Destiny", faction.destiny)),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().chain(mission::of_side(side, encounter)).collect();
    (!facts.is_empty()).then(|| format!("{}: {}.", faction.name, facts.join("; ")))
}

/// The rulings that `[rules]` can turn, as they stand.
fn rulings(encounter: &Encounter) -> Vec<String> {
    let ruling = |switch: Switch| match switch.entry().summary {
        Summary::Ruling(says) => Some(says(encounter.switches[switch])),
        Summary::HouseRule(_) | Summary::None => None,
    };
    let threat: Vec<&str> = encounter.threat.iter().map(|line| line.verb.into()).collect();
    let threat =
        if threat.is_empty() { "threat buys nothing".to_owned() } else { format!("threat buys {}", threat.join(", ")) };
    Switch::all().filter_map(ruling).chain([threat]).collect()
}

/// Those that are written as data, each with its params.
fn table_rules(encounter: &Encounter, kind: RuleKind) -> Vec<String> {
    let described = encounter.table_rules.iter().filter(|rule| rule.kind == kind).map(|rule| {
        let params: Vec<String> = rule.params.iter().map(|(name, value)| format!("{name} {value}")).collect();
        if params.is_empty() { rule.title.clone() } else { format!("{} ({})", rule.title, params.join(", ")) }
    });
    described.collect::<BTreeSet<_>>().into_iter().collect()
}

/// The switches that are on.
fn house_rules(switches: &Switches) -> Vec<String> {
    let house_rule = |switch: Switch| match switch.entry().summary {
        Summary::HouseRule(says) if switches[switch].differs_from_default() => Some(says(switches[switch])),
        _ => None,
    };
    Switch::all().filter_map(house_rule).collect()
}
