//! All that a ship and its crew could buy, and what each costs.

use crate::rules::{Fitting, Keyword, Quality, Skill, Tier, Weapon, Zone};
use crate::scenario::{Catalogue, Crew, Section, Ship};
use crate::study::stat::MOST_SKILL;
use crate::text::Name;

/// The books' price of each weapon, and the least silhouette that can mount it.
const WEAPONS: [(&str, i64, u8); 17] = [
    ("auto-blaster", 3_000, 2),
    ("light-blaster", 4_000, 2),
    ("heavy-blaster", 5_000, 3),
    ("light-laser", 5_500, 3),
    ("medium-laser", 7_000, 3),
    ("heavy-laser", 7_500, 4),
    ("quad-laser", 8_000, 4),
    ("point-defense-laser", 6_500, 4),
    ("light-ion", 5_000, 3),
    ("medium-ion", 6_000, 5),
    ("heavy-ion", 7_500, 6),
    ("concussion-missile", 7_500, 3),
    ("assault-missile", 8_500, 3),
    ("proton-torpedo", 9_000, 3),
    ("light-turbolaser", 12_000, 5),
    ("medium-turbolaser", 15_000, 6),
    ("heavy-turbolaser", 20_000, 6),
];
/// The key of a weapon that is added, and not put in another's place.
const ADDED: &str = "added";
/// An attachment is offered with up to this many more mods.
const MOST_MODS: usize = 3;
/// A career skill costs this for each of its new rank. A talent costs what one in the middle row of a tree does.
pub const SKILL_XP: u32 = 5;
pub const TALENT_XP: u32 = 15;

#[derive(Clone, Debug)]
pub struct Item {
    /// What `--only` and `--without` call it.
    pub name: String,
    pub label: String,
    pub purchase: Purchase,
    pub cost: Cost,
}

#[derive(Clone, Debug)]
pub enum Purchase {
    /// It replaces any of the same name.
    Fit(Fitting),
    /// The path starts from the ship's table.
    Set { path: String, value: String },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub credits: i64,
    pub hard_points: u32,
    pub xp: u32,
    /// Whose XP it is.
    pub seat: usize,
}

/// At most one item can be bought from each list. An attachment's cost is left at 0, for the loader to work out.
pub fn items(ship: &Ship, catalogue: &Catalogue, named: &[String]) -> Vec<Vec<Item>> {
    let mut names = Catalogue::stock_names(Section::Attachments);
    names.extend(
        catalogue
            .own_names(Section::Attachments)
            .into_iter()
            .filter(|own| !Catalogue::stock_names(Section::Attachments).contains(own)),
    );
    names.retain(|name| ship.printed.built_in.iter().all(|it| it.name != *name));
    let attachments =
        names.iter().filter_map(|name| attachment(ship, name, &catalogue.table(Section::Attachments, name)?));

    let mounts = ship.printed.weapons.iter().filter(|weapon| !(ship.class.is_large() && weapon.count.is_some()));
    let added = ship.printed.weapons.iter().all(|weapon| !weapon.name.is(ADDED)).then_some(None);
    let weapons = mounts.map(Some).chain(added).map(|old| weapons(ship, old, catalogue));

    let has_players = ship.crew.iter().any(|crew| crew.character.tier == Tier::Pc);
    let learns = |&(seat, crew): &(usize, &Crew)| {
        if has_players { crew.character.tier == Tier::Pc } else { seat == 0 && !crew.character.is_minion() }
    };
    let crew =
        ship.crew.iter().enumerate().filter(learns).flat_map(|(seat, crew)| training(seat, crew, catalogue, named));
    attachments.chain(weapons).chain(crew).collect()
}

fn attachment(ship: &Ship, name: &Name, entry: &toml::Table) -> Option<Vec<Item>> {
    // One without a price is a ship's own fitting. The loader gives a ship of no kind the benefit of the doubt.
    if !entry.contains_key("price") || (entry.contains_key("kinds") && ship.class.kind.is_none()) {
        return None;
    }
    let present = ship.printed.attachments.iter().find(|it| it.name == *name);
    let mods = entry.get("mods").and_then(toml::Value::as_table).into_iter().flatten();
    // A mod that is not modelled, or is empty, does nothing here.
    let mods = mods.filter(|(_, it)| it.as_table().is_some_and(|it| it.keys().any(|key| key != "modelled")));
    let mut lists: Vec<Vec<Name>> = vec![Vec::new()];
    for (name, entry) in mods {
        let times = entry.get("times").and_then(toml::Value::as_integer).unwrap_or(1) as usize;
        let longer = |list: &Vec<Name>| {
            (0..=times.min(MOST_MODS - list.len()))
                .map(|count| [list.clone(), vec![Name::new(name); count]].concat())
                .collect::<Vec<_>>()
        };
        lists = lists.iter().flat_map(longer).collect();
    }
    let zones = match present {
        None if entry.contains_key("zone_defense") => ship.class.zones().iter().copied().map(Some).collect(),
        _ => vec![present.and_then(|it| it.zone)],
    };
    let item = |zone: Option<Zone>, more: &Vec<Name>| {
        let mods = present.iter().flat_map(|it| &it.mods).chain(more).cloned().collect();
        let fitting = Fitting { name: name.clone(), mods, zone, weapons: present.and_then(|it| it.weapons.clone()) };
        let zone = zone.map(|zone| format!(" ({zone})")).unwrap_or_default();
        let more = more.iter().map(Name::as_str).collect::<Vec<_>>().join(", ");
        let label = match present {
            Some(_) => format!("mods for {name}: {more}"),
            None if more.is_empty() => format!("{name}{zone}"),
            None => format!("{name}{zone}, with mods: {more}"),
        };
        Item { name: name.to_string(), label, purchase: Purchase::Fit(fitting), cost: Cost::default() }
    };
    let lists = lists.iter().filter(|more| present.is_none() || !more.is_empty());
    Some(lists.flat_map(|more| zones.iter().map(|&zone| item(zone, more))).collect())
}

/// A weapon in the place of an `old` one takes no hard point. A second linked gun costs half as much as the first.
fn weapons(ship: &Ship, old: Option<&Weapon>, catalogue: &Catalogue) -> Vec<Item> {
    let mut items = Vec::new();
    for (name, price, _) in WEAPONS.into_iter().filter(|&(.., least)| ship.class.silhouette >= least) {
        let Some(weapon) = catalogue.weapon(&Name::new(name)) else { continue };
        for is_twin in [false, true].into_iter().filter(|&is_twin| !(is_twin && weapon.has(Quality::Linked))) {
            let linked = weapon.rank(Quality::Linked) + u8::from(is_twin);
            let mount = old.map(|old| {
                let arcs: toml::Value =
                    Zone::all().filter(|&it| old.arcs.covers(it)).map(Zone::word).collect::<Vec<_>>().into();
                format!(
                    ", turret = {}, arcs = {arcs}, count = {}",
                    old.turret,
                    old.count.map_or("false".to_owned(), |it| it.to_string())
                )
            });
            let value = format!("{{ base = \"{name}\", linked = {linked}{} }}", mount.unwrap_or_default());
            let place = old.map_or("an added".to_owned(), |old| format!("in place of {}:", old.name));
            let credits =
                price * if is_twin { 3 } else { 2 } / 2 * i64::from(old.and_then(|old| old.count).unwrap_or(1));
            items.push(Item {
                name: name.to_owned(),
                label: format!("{place} {}{name}", if is_twin { "twin " } else { "" }),
                purchase: Purchase::Set {
                    path: format!("weapons.{}", old.map_or(ADDED, |old| old.name.as_str())),
                    value,
                },
                cost: Cost { credits, hard_points: old.is_none().into(), ..Cost::default() },
            });
        }
    }
    items
}

/// Talents lie in trees, which the program does not have. So it offers only the common ones, the scenario's own, more
/// ranks of what is on the sheet, and any that are `named`.
fn training(seat: usize, crew: &Crew, catalogue: &Catalogue, named: &[String]) -> Vec<Vec<Item>> {
    let table = if seat == 0 { "pilot".to_owned() } else { format!("crew.{}.character", crew.name) };
    let ranks = |name: &str, key: String, from: u8, most: u8, price: &dyn Fn(u8) -> u32| {
        let item = |to: u8| Item {
            name: name.to_owned(),
            label: format!("{}: {name} {from} → {to}", crew.name),
            purchase: Purchase::Set { path: format!("{table}.{key}"), value: to.to_string() },
            cost: Cost { xp: (from + 1..=to).map(price).sum(), seat, ..Cost::default() },
        };
        (from + 1..=most.min(from + 3)).map(item).collect::<Vec<_>>()
    };
    let skill = |it: Skill| {
        ranks(it.word(), it.word().to_owned(), crew.character.skills[it as usize], MOST_SKILL, &|rank| {
            SKILL_XP * u32::from(rank)
        })
    };
    let common = crate::study::stat::COMMON_TALENTS
        .into_iter()
        .filter(|&it| it != "adversary")
        .chain(named.iter().map(String::as_str))
        .map(Name::new);
    let own = crew.character.talents.iter().map(|(name, _)| name.clone()).chain(catalogue.own_names(Section::Talents));
    let talent = |name: Name| {
        let most =
            catalogue.table(Section::Talents, &name)?.get("ranks").and_then(toml::Value::as_integer).unwrap_or(1);
        Some(ranks(
            name.as_str(),
            format!("talents.{name}"),
            crew.character.ranks_in(name.as_str()),
            most as u8,
            &|_| TALENT_XP,
        ))
    };
    let talents: indexmap::IndexSet<Name> = common.chain(own).collect();
    Skill::all().map(skill).chain(talents.into_iter().filter_map(talent)).collect()
}
