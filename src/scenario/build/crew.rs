//! Who is aboard, and who mans what.

use std::ops::Range;
use std::sync::Arc;

use super::Builder;
use super::full_crew::full_crew;
use super::playbook::Playbook;
use crate::rules::{Character, Keyword, ShipClass, Tier, Weapon, keywords};
use crate::scenario::Mount;
use crate::scenario::catalogue::lookup::Section;
use crate::scenario::fault::Problem;
use crate::scenario::format::CREW_MEMBER;
use crate::scenario::format::SHIP;
use crate::scenario::tree::node::{Node, Value};
use crate::text::{Name, Place};

/// The most guns of a battery that fire as one.
const GUNS_A_GROUP: u16 = 5;

keywords! {
    /// Each is also the name of its default policy.
    #[derive(Default)]
    pub enum CrewRole { #[default] Gunner, Engineer, Copilot }
}

/// A character, and the entry that it is based on.
#[derive(Clone, Debug)]
pub struct Person {
    pub base: Option<Name>,
    pub character: Character,
    pub place: Place,
    pub playbook: Arc<Playbook>,
    /// Of a `strain_threshold` that a rival's `wound_threshold` beats.
    pub beaten_threshold: Option<Place>,
}

/// One `crew.NAME` entry.
#[derive(Clone, Debug)]
pub struct Member {
    pub name: Name,
    pub person: Person,
    pub role: CrewRole,
    pub count: u16,
    /// Indexes into the class's weapons, if the entry lists any.
    pub weapons: Option<Vec<usize>>,
    pub start_strain: i32,
    /// A droid brain, which is not written as crew.
    pub is_attachment: bool,
}

/// A ship's crew as the file gives it.
#[derive(Clone, Debug)]
pub struct Roster {
    pub pilot: Person,
    /// The file gives no pilot, so a gunner fires whatever nobody else mans.
    pub is_unpiloted: bool,
    /// In order of name.
    pub members: Vec<Member>,
    /// For a ship with batteries.
    pub battery_crew: Option<Person>,
}

/// A crew member with a turn of their own.
pub struct Station<'r> {
    pub name: Name,
    pub person: &'r Person,
    pub count: u16,
    pub mans: Vec<usize>,
    pub post: Post,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Post {
    Pilot,
    /// A gunner without a list of weapons.
    Turret,
    Listed,
    Battery,
}

pub fn is_battery(class: &ShipClass, weapon: &Weapon) -> bool {
    class.is_large() && weapon.count.is_some()
}

pub fn mounts(class: &ShipClass) -> Vec<Mount> {
    let of_weapon = |(index, weapon): (usize, &Weapon)| {
        let (guns, battery) = (weapon.count.unwrap_or(1), is_battery(class, weapon));
        let firsts = (0..guns).step_by(if battery { GUNS_A_GROUP.into() } else { 1 });
        firsts.map(move |first| Mount { weapon: index, battery: battery.then(|| GUNS_A_GROUP.min(guns - first)) })
    };
    class.weapons.iter().enumerate().flat_map(of_weapon).collect()
}

impl Roster {
    pub fn people(&self) -> impl Iterator<Item = &Person> {
        [&self.pilot].into_iter().chain(self.members.iter().map(|member| &member.person)).chain(&self.battery_crew)
    }

    /// The pilot, then the others by name.
    pub fn stations(&self, class: &ShipClass, mounts: &[Mount]) -> Vec<Station<'_>> {
        let mounts_of = |weapon: usize| -> Range<usize> {
            mounts.partition_point(|mount| mount.weapon < weapon)
                ..mounts.partition_point(|mount| mount.weapon <= weapon)
        };
        let mut free = vec![true; mounts.len()];
        for &weapon in self.members.iter().flat_map(|member| member.weapons.iter().flatten()) {
            free[mounts_of(weapon)].fill(false);
        }
        let mut stations = Vec::new();
        for Member { name, person, role, count, weapons, .. } in &self.members {
            let post = if weapons.is_none() && *role == CrewRole::Gunner { Post::Turret } else { Post::Listed };
            let mut mans: Vec<usize> = weapons.iter().flatten().flat_map(|&weapon| mounts_of(weapon)).collect();
            if post == Post::Turret
                && let Some(first) = (0..mounts.len()).find(|&at| free[at] && class.weapons[mounts[at].weapon].turret)
            {
                let dealt =
                    if mounts[first].battery.is_some() { mounts_of(mounts[first].weapon) } else { first..first + 1 };
                free[dealt.clone()].fill(false);
                mans.extend(dealt);
            }
            stations.push(Station { name: name.clone(), person, count: *count, mans, post });
        }
        let mut left = Vec::new();
        for (at, mount) in mounts.iter().enumerate().filter(|&(at, _)| free[at]) {
            let Some((guns, person)) = mount.battery.zip(self.battery_crew.as_ref()) else {
                left.push(at);
                continue;
            };
            let number = at - mounts_of(mount.weapon).start + 1;
            let name = Name::new(&format!("{}-{number}", class.weapons[mount.weapon].name));
            let count = if person.character.is_minion() { guns } else { 1 };
            stations.push(Station { name, person, count, mans: vec![at], post: Post::Battery });
        }
        stations.sort_by(|one, other| one.name.cmp(&other.name));
        stations.insert(
            0,
            Station { name: Name::new("pilot"), person: &self.pilot, count: 1, mans: left, post: Post::Pilot },
        );
        stations
    }
}

impl Builder<'_> {
    /// Without a `class`, which has a fault of its own, this only reports what else is wrong.
    pub fn roster(&mut self, ship: &Node, class: Option<&ShipClass>) -> Option<Roster> {
        let is_unpiloted = ship.get("pilot").is_none();
        let has_guns = class.is_some_and(|class| class.weapons.iter().any(|weapon| !is_battery(class, weapon)));
        // A ship that a minion flies would be lost to any Critical Hit, so an unarmed one has a rival in the empty seat.
        let gunners = Node::based_on(SHIP.text(&Node::empty(&ship.place), "battery_crew"), &ship.place);
        let mut stand_in = if has_guns { gunners.clone() } else { Node::empty(&ship.place) };
        if !has_guns {
            stand_in.put("tier", Node::new(Value::Text(Tier::Rival.word().into()), &ship.place));
        }
        let pilot = self.person(
            ship.get("pilot").or(Some(&stand_in)),
            ship,
            "policy",
            if is_unpiloted { CrewRole::Gunner.word() } else { SHIP.text(ship, "policy") },
        );
        let full = class.and_then(|class| full_crew(ship, class));
        let crew = full.as_ref().or(ship.get("crew")).into_iter().flat_map(Node::entries);
        let members: Vec<_> = crew.map(|(name, node)| self.member(name, node, class)).collect();
        let has_batteries = class.is_some_and(|class| class.weapons.iter().any(|weapon| is_battery(class, weapon)));
        let mut battery_crew = None;
        if has_batteries || ship.get("battery_crew").or(ship.get("battery_policy")).is_some() {
            battery_crew = Some(self.person(
                ship.get("battery_crew").or(Some(&gunners)),
                ship,
                "battery_policy",
                SHIP.text(ship, "battery_policy"),
            )?);
        }
        let mut members: Vec<Member> = members.into_iter().collect::<Option<_>>()?;
        members.extend(class.map(|class| self.brains(class, &ship.place)).unwrap_or_default());
        members.sort_by(|one, other| one.name.cmp(&other.name));
        Some(Roster { pilot: pilot?, is_unpiloted, members, battery_crew })
    }

    fn member(&mut self, name: &Name, node: &Node, class: Option<&ShipClass>) -> Option<Member> {
        node.as_table()?;
        if name.is("pilot") {
            let problem = Problem::NameTaken { name: name.clone(), by: "the ship's pilot" };
            self.faults().add_with_help(
                problem,
                &node.place,
                "give the pilot as the ship's `pilot`, or choose another name",
            );
        }
        if node.get("character").is_none() {
            let problem = Problem::Missing { what: "the crew member", name: name.clone(), keys: vec!["character"] };
            self.faults().add(problem, &node.place);
        }
        let role: CrewRole = node.keyword("role").unwrap_or_default();
        let person = self.person(node.get("character"), node, "policy", role.word());
        let weapons = node.get("weapons").zip(class).map(|(list, class)| self.listed_weapons(list, class));
        let (person, count) = (person?, CREW_MEMBER.whole(node, "count"));
        if count > 1 && !person.character.is_minion() {
            let help = "give each of them a crew entry of their own";
            self.faults().add_with_help(Problem::NotMinion(name.clone()), node.place_of("count"), help);
        }
        let start_strain = CREW_MEMBER.whole(node, "start_strain");
        self.check_start_strain(start_strain, &person.character, node.place_of("start_strain"));
        Some(Member { name: name.clone(), person, role, count, weapons, start_strain, is_attachment: false })
    }

    pub fn check_start_strain(&mut self, value: i32, character: &Character, place: &Place) {
        let limit = character.strain_threshold;
        if character.is_minion() && value > 0 {
            self.faults().add(Problem::Mission("a minion cannot take crew strain"), place);
        } else if value > limit {
            self.faults().add(Problem::StartsOut { value, limit }, place);
        }
    }

    fn listed_weapons(&mut self, list: &Node, class: &ShipClass) -> Vec<usize> {
        let names = || class.weapons.iter().map(|weapon| &weapon.name);
        let mut weapons = Vec::new();
        for (name, place) in list.as_list().iter().filter_map(|item| Some((item.as_name()?, &item.place))) {
            match names().position(|known| *known == name) {
                Some(index) => weapons.push(index),
                None => self.faults().unknown("weapon", name.as_str(), place, names()),
            }
        }
        weapons.sort();
        weapons.dedup();
        weapons
    }

    /// The character `node`, with the policy that `owner` names under `key`.
    fn person(&mut self, node: Option<&Node>, owner: &Node, key: &str, default_policy: &str) -> Option<Person> {
        let policy = owner.get(key).map_or_else(|| Some(Name::new(default_policy)), Node::as_name);
        let playbook = policy.and_then(|name| self.playbook(&name, owner.place_of(key)));
        let flat = self.lookup.flatten(Section::Characters, node?)?;
        let base = node?.as_table()?.base_name().and_then(|base| self.lookup.spelling(Section::Characters, &base));
        let character = self.lookup.character(&flat);
        let beaten_threshold = beaten_threshold(&flat, &character).cloned();
        Some(Person { base: base.cloned(), character, place: flat.place, playbook: playbook?, beaten_threshold })
    }
}

/// Only within one file: giving wounds over a stock or an included rival's strain is the way to change it.
fn beaten_threshold<'n>(flat: &'n Node, character: &Character) -> Option<&'n Place> {
    let (strain, wounds) = (flat.place_of("strain_threshold"), flat.get("wound_threshold")?);
    let is_beaten = flat.whole::<i32>("strain_threshold")? != character.strain_threshold;
    (is_beaten && Arc::ptr_eq(&strain.source, &wounds.place.source)).then_some(strain)
}
