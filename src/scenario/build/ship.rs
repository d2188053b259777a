//! Reads one `[ships.NAME]` entry.

use super::Builder;
use super::crew::{Post, Roster, mounts};
use super::refit::Refit;
use crate::rules::{CriticalHit, ShipClass, Side, Switch, Tier};
use crate::scenario::catalogue::lookup::Section;
use crate::scenario::fault::Problem;
use crate::scenario::format::SHIP;
use crate::scenario::format::limits;
use crate::scenario::tree::node::{Node, Value};
use crate::scenario::{Crew, Ship, Start};
use crate::text::{Diagnostic, Name, Place, closest};

/// What the file says of a ship that the engine has no use for.
#[derive(Clone, Debug)]
pub struct ShipSource {
    pub place: Place,
    pub roster: Roster,
    /// Of each of the ship's crew: where the character is given, and how they came by their weapons.
    pub posts: Vec<(Place, Post)>,
    pub refit: Refit,
}

impl Builder<'_> {
    /// `side` is `None` if it has a fault of its own.
    pub fn ship(&mut self, name: &Name, node: &Node, listed: usize, side: Option<Side>) -> Option<(Ship, ShipSource)> {
        node.as_table()?;
        let flat = self.lookup.flatten_ship(node);
        let is_fixed = flat.as_ref().is_some_and(|flat| flat.whole("speed") == Some(0));
        let is_missing = |&key: &&str| node.get(key).is_none() && !(key == "pilot" && is_fixed);
        let keys: Vec<_> = ["side", "pilot"].into_iter().filter(is_missing).collect();
        if !keys.is_empty() {
            // With neither, it is most likely a change to a ship whose name is misspelt.
            let others = self.entries.iter().map(|(other, _)| other).filter(|&other| other != name && keys.len() == 2);
            let meant = closest(name.as_str(), others).map(|other| format!("did you mean to change `{other}`?"));
            let (is_slip, problem) = (meant.is_some(), Problem::Missing { what: "the ship", name: name.clone(), keys });
            self.faults().push(Diagnostic::new(problem, &node.place).help(meant));
            (!is_slip).then_some(())?;
        }
        let printed = flat.as_ref().and_then(|flat| self.lookup.class("the ship", name, flat));
        let class = printed.as_ref().map(|printed| self.armed(printed, &node.place));
        let roster = self.roster(node, class.as_ref());
        let (class, roster, count) = (class?, roster?, SHIP.whole::<u16>(node, "count"));

        let guns: usize = class.weapons.iter().map(|weapon| usize::from(weapon.count.unwrap_or(1))).sum();
        self.count(|totals| &mut totals.mounts, guns * usize::from(count), limits::MOUNTS, "mounts in all", node)?;
        let mounts = mounts(&class);
        let stations = roster.stations(&class, &mounts);
        self.count(|totals| &mut totals.crew, stations.len() * usize::from(count), limits::CREW, "crew in all", node)?;
        for pair in stations[1..].windows(2).filter(|pair| pair[0].name == pair[1].name) {
            let problem = Problem::NameTaken { name: pair[0].name.clone(), by: "a battery's gunners" };
            self.faults().add_with_help(
                problem,
                &pair[0].person.place,
                "choose another, or list the battery in `weapons`",
            );
        }

        let (mut crew, mut posts) = (Vec::new(), Vec::new());
        for station in stations {
            let person = station.person;
            posts.push((person.place.clone(), station.post));
            let member = roster.members.iter().find(|member| member.name == station.name);
            crew.push(Crew {
                is_absent: roster.is_unpiloted && station.post == Post::Pilot && station.mans.is_empty(),
                is_battery_crew: station.post == Post::Battery,
                start_strain: member.map_or(0, |member| member.start_strain),
                name: station.name,
                character_name: person.base.clone(),
                character: person.character.clone(),
                special_rules: Vec::new(),
                count: station.count,
                mans: station.mans,
                policy: self.policy(&person.playbook, name, side),
            });
        }
        let is_important = if self.switches[Switch::Thresholds].differs_from_default() {
            crew.iter().any(|member| !member.is_absent && !member.character.is_minion())
        } else {
            class.silhouette >= 4 || crew.iter().any(|member| matches!(member.character.tier, Tier::Pc | Tier::Nemesis))
        };
        let class_name = node.get("class").and_then(Node::as_name);
        let mut ship = Ship {
            name: name.clone(),
            listed,
            side: side.unwrap_or(Side::First),
            class_name: class_name.and_then(|class| self.lookup.spelling(Section::Classes, &class).cloned()),
            count,
            group_size: match node.get("leader") {
                Some(_) => node.whole("group_size").unwrap_or(count),
                None => SHIP.whole(node, "group_size"),
            },
            important: node.flag("important").unwrap_or(is_important),
            approach: node.keyword("approach").unwrap_or_default(),
            arrives_round: SHIP.whole(node, "arrives_round"),
            arrives_if: self.objective(node, "arrives_if"),
            carrier: node.get("carrier").and_then(|it| self.entry_named(it)),
            leader: node.get("leader").and_then(|it| self.entry_named(it)),
            formation: node.keyword("formation"),
            terrain: node.keyword("terrain"),
            jump_needs: node.get("jump_needs").and_then(|it| self.task_named(it)),
            start: Start::default(),
            printed: printed?,
            class,
            special_rules: Vec::new(),
            attachments_price: 0,
            hard_points_used: 0,
            idle_skills_and_talents: Vec::new(),
            mounts,
            crew,
        };
        let refit = self.refit(&mut ship, &flat?, &posts);
        (ship.start.speed, ship.start.defense) = (ship.class.speed, ship.class.defense);
        let rules = ship.all_special_rules().count();
        self.count(
            |totals| &mut totals.special_rules,
            rules,
            limits::SPECIAL_RULES,
            "talents, attachments and house rules in all",
            node,
        )?;
        if ship.group_size > 1 && !ship.is_minion() && ship.leader.is_none() {
            let help = "a minion ship has silhouette 3 or less, a minion for its pilot, and no other crew";
            self.faults().add_with_help(Problem::NotMinionShip(name.clone()), node.place_of("group_size"), help);
        }
        if let Some(start) = node.get("start") {
            ship.start = self.start(start, &ship);
            ship.crew[0].start_strain = ship.start.crew_strain;
        }
        side.map(|_| (ship, ShipSource { place: node.place.clone(), roster, posts, refit }))
    }

    fn start(&mut self, node: &Node, ship: &Ship) -> Start {
        let class = &ship.class;
        let hits = node.list("critical_hits").iter().filter_map(Node::as_text);
        let start = Start {
            range: node.keyword("range"),
            crew_strain: node.whole("crew_strain").unwrap_or(0),
            ammo: node.members("ammo").filter_map(|(name, shots)| self.start_ammo(name, shots, class)).collect(),
            critical_hits: hits.filter_map(|key| CriticalHit::lasting().find(|hit| hit.key() == key)).collect(),
            apart: node.flag("apart").unwrap_or(false),
            speed: node.whole("speed").unwrap_or(class.speed),
            hull_trauma: node.whole("hull_trauma").unwrap_or(0),
            system_strain: node.whole("system_strain").unwrap_or(0),
            defense: self.lookup.defense(node, class.silhouette, class.defense),
            evasive: node.flag("evasive").unwrap_or(false),
        };
        self.check_start_strain(start.crew_strain, &ship.pilot().character, node.place_of("crew_strain"));
        let smallest = ship.unit_sizes().min().map_or(1, i32::from);
        let threshold = if ship.group_size > 1 { "smallest group's threshold" } else { "threshold" };
        // One ship must be left flying once the hull trauma has destroyed its share.
        let destroyed = ((start.hull_trauma - 1) / class.hull_trauma_threshold).clamp(0, smallest - 1);
        let left = if destroyed > 0 { "remaining ships' threshold" } else { threshold };
        let bounds = [
            ("speed", start.speed.into(), "top speed", class.speed.into()),
            ("hull_trauma", start.hull_trauma, threshold, smallest * class.hull_trauma_threshold),
            ("system_strain", start.system_strain, left, (smallest - destroyed) * class.system_strain_threshold),
        ];
        for (key, value, limit_name, limit) in bounds.into_iter().filter(|&(_, value, _, limit)| value > limit) {
            self.faults().add(Problem::StartPastLimit { key, value, limit_name, limit }, node.place_of(key));
        }
        start
    }

    fn start_ammo(&mut self, name: &Name, shots: &Node, class: &ShipClass) -> Option<(usize, u16)> {
        let limited =
            || class.weapons.iter().enumerate().filter_map(|(index, it)| Some((index, &it.name, it.limited_ammo?)));
        let Some((index, _, most)) = limited().find(|(_, its, _)| *its == name) else {
            self.faults().unknown("weapon with Limited Ammo", name.as_str(), &shots.place, limited().map(|it| it.1));
            return None;
        };
        let Value::Whole(value) = shots.value else { return None };
        if value > most.into() {
            let problem = Problem::StartPastLimit {
                key: "ammo",
                value: value as i32,
                limit_name: "Limited Ammo",
                limit: most.into(),
            };
            self.faults().add(problem, &shots.place);
        }
        Some((index, value as u16))
    }
}
