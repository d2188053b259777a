//! Puts a ship's attachments and its crew's talents to work: on its figures, and as special rules.

use std::ops::RangeInclusive;

use super::Builder;
use super::attachments::Misfit;
use super::crew::{CrewRole, Member, Person, Post};
use super::playbook::params;
use super::sheet::Relevance;
use super::special_rule::{HeldEntry, Holder};
use crate::engine::specials::{RuleKind, SpecialRule};
use crate::engine::{Crew, Need, React, Rule, Ship, Spend, Step, Time};
use crate::policy::{Line, LineText, List, Verb};
use crate::rules::{Amounts, Character, Figure, Fitting, Keyword, ShipClass, Skill, Talent, Tier, Zone};
use crate::scenario::catalogue::lookup::Lookup;
use crate::scenario::fault::Problem;
use crate::scenario::format::limits;
use crate::scenario::format::rule_format::{ATTACHMENT, TALENT};
use crate::scenario::lint::warning::{Warning, Who};
use crate::scenario::tree::node::Node;
use crate::text::{Diagnostic, Name, Place};

/// What comes of refitting a ship, beside its figures and its rules.
#[derive(Clone, Debug, Default)]
pub struct Refit {
    /// For each of the crew.
    pub lines: Vec<TalentLines>,
    /// The crew's skills and talents that have no bearing on the fight.
    idle: Vec<Name>,
    pub warnings: Vec<Diagnostic<Warning>>,
}

/// The lines that `use talents` stands for, in each list.
#[derive(Clone, Debug, Default)]
pub struct TalentLines {
    /// Those that take the action come last.
    pub script: Vec<Line<Step>>,
    pub spend: Vec<Line<Spend>>,
    pub react: Vec<Line<React>>,
    /// How many at the end of the script take the action.
    actions: usize,
}

/// The built-in ones first.
fn all_fittings(class: &ShipClass) -> impl Iterator<Item = &Fitting> {
    class.built_in.iter().chain(&class.attachments)
}

/// Two of an attachment for weapons can go on different weapons.
fn would_stack(one: &Fitting, other: &Fitting) -> bool {
    let weapons = one.weapons.as_ref().zip(other.weapons.as_ref());
    one.name == other.name && weapons.is_none_or(|(one, other)| one.iter().any(|it| other.contains(it)))
}

impl Builder<'_> {
    /// The class with the weapons that its attachments add, and the figures that they set.
    pub fn armed(&mut self, printed: &ShipClass, place: &Place) -> ShipClass {
        let mut class = printed.clone();
        for taken in
            printed.attachments.iter().filter_map(|it| self.lookup.held_attachment(it, printed)).collect::<Vec<_>>()
        {
            for weapon in self.lookup.weapons(&taken.entry).unwrap_or_default() {
                if class.weapons.iter().any(|other| other.name == weapon.name) {
                    let problem = Problem::NameTaken { name: weapon.name, by: "a weapon that an attachment adds" };
                    self.faults().add_with_help(
                        problem,
                        place,
                        "fit the attachment once, or rename the ship's own weapon",
                    );
                } else {
                    class.weapons.push(weapon);
                }
            }
            if let Some(sets) = taken.entry.get("sets") {
                class.armor = sets.whole("armor").unwrap_or(class.armor);
                class.handling = sets.whole("handling").unwrap_or(class.handling);
                class.speed = sets.whole("speed").unwrap_or(class.speed);
                class.defense = self.lookup.defense(sets, class.silhouette, class.defense);
            }
        }
        class.weapons.sort_by(|one, other| one.name.cmp(&other.name));
        class
    }

    /// The crew members that the class's droid brains are.
    pub fn brains(&mut self, class: &ShipClass, place: &Place) -> Vec<Member> {
        let mut brains = Vec::new();
        for taken in all_fittings(class).filter_map(|it| self.lookup.held_attachment(it, class)).collect::<Vec<_>>() {
            let Some(skill) = taken.entry.keyword::<Skill>("brain") else { continue };
            let mut character = self.lookup.character(&Node::empty(place));
            (character.tier, character.droid, character.characteristics) = (Tier::Rival, true, [0; _]);
            character.skills[skill as usize] = taken.total(Figure::BrainRanks.word()).unwrap_or(0).min(10) as u8;
            let role = if skill == Skill::Gunnery { CrewRole::Gunner } else { CrewRole::Copilot };
            let Some(playbook) = self.playbook(&Name::new(role.word()), place) else { continue };
            let person = Person { base: None, character, place: place.clone(), playbook, beaten_threshold: None };
            let name = Name::new(&format!("{skill}-brain-{}", brains.len() + 1));
            brains.push(Member { name, person, role, count: 1, weapons: None, start_strain: 0, is_attachment: true });
        }
        brains
    }

    /// `posts` are those of the ship's crew, whose characters are as they are written until this is done.
    pub fn refit(&mut self, ship: &mut Ship, flat: &Node, posts: &[(Place, Post)]) -> Refit {
        let (mut refit, class) = (Refit::default(), ship.class.clone());
        let (mut changes, mut granted, mut lines) = (Amounts::NONE, Vec::new(), TalentLines::default());
        let (pilot, is_minion_ship) = (ship.pilot().character.clone(), ship.is_minion());
        let holder = Holder { class: &class, character: &pilot, is_minion_ship };
        let places = flat.list("built_in").iter().chain(flat.list("attachments")).map(|item| &item.place);
        for ((fitting, place), number) in all_fittings(&class).zip(places).zip(0..) {
            let Some(taken) = self.lookup.held_attachment(fitting, &class) else { continue };
            let rule = self.lookup.special_rule(&taken, Some(holder));
            // A ship can use a droid brain for each gun.
            if taken.entry.get("brain").is_none()
                && all_fittings(&class).take(number).any(|it| would_stack(it, fitting))
            {
                // An import lists what its source lists, and the figures count a built-in one already.
                if number < class.built_in.len() {
                    continue;
                }
                let problem = Problem::FittedTwice { name: taken.name.clone(), ship: ship.name.clone() };
                self.faults().add_with_help(problem, place, "fit it once; to improve it, give it `mods`");
            }
            if number >= class.built_in.len() {
                ship.attachments_price = ship.attachments_price.saturating_add(taken.price(&class));
                ship.hard_points_used += ATTACHMENT.whole::<u32>(&taken.entry, "hard_points");
                refit.warn_of_misfit(&taken, taken.misfit(&class, 0), &ship.name, place);
                self.change_class(&mut ship.class, &taken, (&rule, fitting.zone), &mut changes, place);
            }
            refit.warn_if_left_out(&taken, place);
            granted.extend(taken.parts().flat_map(|part| self.lookup.talents(part)));
            lines.add(&taken, &rule, &mut self.lookup);
            ship.special_rules.push(rule);
        }
        for held in self.table_rules_of(&ship.name, flat, holder) {
            let rule = self.lookup.special_rule(&held, Some(holder));
            self.change_class(&mut ship.class, &held, (&rule, None), &mut changes, &held.entry.place);
            granted.extend(self.lookup.talents(&held.entry));
            lines.add(&held, &rule, &mut self.lookup);
            if rule.for_pilots { ship.crew[0].special_rules.push(rule) } else { ship.special_rules.push(rule) }
        }
        for (index, (place, post)) in posts.iter().enumerate() {
            let who = Who::new(ship, &ship.crew[index], *post);
            let (crew, mut lines) = (&mut ship.crew[index], lines.clone());
            for taken in self.seat_talents((&class, &ship.name), crew, &granted, (&who, place), &mut refit) {
                let rule = self.lookup.special_rule(&taken, Some(Holder { character: &crew.character, ..holder }));
                self.change_class(&mut ship.class, &taken, (&rule, None), &mut changes, place);
                lines.add(&taken, &rule, &mut self.lookup);
                crew.special_rules.push(rule);
            }
            refit.lines.push(lines);
        }
        self.check_answers(ship, &flat.place);
        change_figures(ship, &changes);
        let used = ship.hard_points_used;
        if let Some(free) = ship.class.hard_points.filter(|&free| used > free.into()) {
            let warning = Warning::HardPoints { ship: ship.name.clone(), used, free };
            refit.warn(
                warning,
                flat.place_of("attachments"),
                "they all count in the fight; take one off, or raise `hard_points`",
            );
        }
        ship.idle_skills_and_talents = std::mem::take(&mut refit.idle);
        refit
    }

    /// The talents that work in the crew member's seat. They lose those that the ship rules out, and gain those `granted`.
    fn seat_talents(
        &mut self,
        (class, ship): (&ShipClass, &Name),
        crew: &mut Crew,
        granted: &[(Name, u8)],
        (who, place): (&Who, &Place),
        refit: &mut Refit,
    ) -> Vec<HeldEntry> {
        let (character, is_pilot) = (&mut crew.character, matches!(who, Who::Pilot { .. }));
        if let Some(ranks) = character.piloting_planetary.filter(|_| !class.is_starship()) {
            character.skills[Skill::Piloting as usize] = ranks;
        }
        if class.is_starship() && std::mem::take(&mut character.planetary_group) {
            character.group_skills.retain(|&skill| skill != Skill::Piloting);
        }
        refit.idle.extend(character.other_skills.iter().map(|(skill, _)| Name::new(skill)));
        let (written, mut working) = (character.clone(), Vec::<HeldEntry>::new());
        character.talents.clear();
        // An attachment's talents go to the pilot if they are a pilot's, and otherwise to whoever mans a gun.
        let mut queue: Vec<_> = granted.iter().map(|it| (it.clone(), Some(!crew.mans.is_empty()))).collect();
        queue.extend(written.talents.iter().rev().map(|it| (it.clone(), None)));
        while let Some(((name, ranks), is_granted)) = queue.pop() {
            let Some(taken) = self.talent(&name, ranks, &written) else {
                match self.lookup.known_talent(name.as_str()).map(|it| it.relevance) {
                    Some(Relevance::None) => refit.idle.push(name),
                    Some(Relevance::NotModelled) => refit.warn(Warning::NotModelled(name), place, NOT_MODELLED),
                    _ => {}
                }
                continue;
            };
            let for_pilots = taken.is_for_pilots();
            let misfit = taken.misfit(class, taken.entry.text("larger_with").map_or(0, |it| written.ranks_in(it)));
            match (is_granted, misfit) {
                (Some(is_theirs), _) if misfit.is_some() || if for_pilots { !is_pilot } else { !is_theirs } => {}
                // It is for their other ride.
                (_, Some(Misfit::Craft(_))) => refit.idle.push(name),
                (_, Some(_)) => refit.warn_of_misfit(&taken, misfit, ship, place),
                _ if for_pilots && !is_pilot => {
                    let help = format!("make them the pilot, or set `talents.{name} = 0`");
                    refit.warn(Warning::PilotsTalent { who: who.clone(), talent: name.clone() }, place, &help);
                    character.talents.push((name, ranks));
                }
                _ if let Some(known) = working.iter_mut().find(|it| it.name == taken.name) => {
                    known.ranks = known.ranks.saturating_add(ranks).min(TALENT.whole(&known.entry, "ranks"));
                }
                _ => {
                    refit.warn_if_left_out(&taken, place);
                    queue.extend(taken.parts().flat_map(|part| self.lookup.talents(part)).map(|it| (it, Some(true))));
                    working.push(taken);
                }
            }
        }
        character.talents.extend(working.iter().map(|taken| (taken.name.clone(), taken.ranks)));
        character.talents.sort();
        working
    }

    /// With the upgrades that the character has for it. `None` if it has no entry.
    fn talent(&mut self, name: &Name, ranks: u8, character: &Character) -> Option<HeldEntry> {
        let (name, entry) = self.lookup.talent_entry(name)?;
        let times = |upgrade: &Name| character.ranks_in(&format!("{name}_{upgrade}")).into();
        let mods = entry.members("mods").flat_map(|(upgrade, node)| vec![node.clone(); times(upgrade)]).collect();
        let ranks = entry.text("ranks_of").map_or(ranks, |other| character.ranks_in(other));
        Some(HeldEntry { mods, ranks, ..HeldEntry::new(&name, RuleKind::Talent, entry) })
    }

    /// Changes the shields and the weapons now, and adds the rest to `changes`.
    fn change_class(
        &mut self,
        class: &mut ShipClass,
        taken: &HeldEntry,
        (rule, zone): (&SpecialRule, Option<Zone>),
        changes: &mut Amounts,
        place: &Place,
    ) {
        if rule.is_timed() {
            return;
        }
        changes.extend(rule.modifiers.iter().flat_map(|modifier| modifier.amounts.iter().copied()));
        let given = taken.parts().filter_map(|part| part.get("defense"));
        let points = given.flat_map(|it| Zone::all().filter_map(|zone| Some((zone, it.whole(zone.word())?))));
        for (zone, points) in points.chain([(zone.unwrap_or_default(), rule.amount(Figure::ZoneDefense))]) {
            if points != 0 && !class.zones().contains(&zone) {
                // A rule for everyone may name zones that only some ships have.
                if rule.is_table_rule() {
                    continue;
                }
                let problem = Problem::NoSuchZone { silhouette: class.silhouette, zone };
                self.faults().add_with_help(problem, place, "below silhouette 5 there are only fore and aft");
            }
            add(&mut class.defense[zone], points, limits::DEFENSE);
        }
        for (index, weapon) in class.weapons.iter_mut().enumerate() {
            if taken.weapons.as_ref().is_none_or(|weapons| weapons.contains(&index)) {
                add(&mut weapon.damage, rule.amount(Figure::WeaponDamage), limits::DAMAGE);
                weapon.limited_ammo.iter_mut().for_each(|ammo| add(ammo, rule.amount(Figure::Ammo), limits::AMMO));
            }
        }
    }
}

const NOT_MODELLED: &str = "the results leave it out; an entry of your own, of the same name, can stand in for it";

impl Refit {
    fn warn(&mut self, warning: Warning, place: &Place, help: &str) {
        self.warnings.push(Diagnostic::new(warning, place).help(help.to_owned()));
    }

    fn warn_of_misfit(&mut self, taken: &HeldEntry, misfit: Option<Misfit>, ship: &Name, place: &Place) {
        let help =
            if taken.kind == RuleKind::Attachment { "it counts in the fight all the same" } else { "it is left out" };
        if let Some(misfit) = misfit {
            self.warn(Warning::Misfit { name: taken.name.clone(), ship: ship.clone(), misfit }, place, help);
        }
    }

    fn warn_if_left_out(&mut self, taken: &HeldEntry, place: &Place) {
        let is_left_out = |node: &Node| node.flag("modelled") == Some(false);
        let is_taken = |node: &Node| taken.mods.iter().any(|it| it.place == node.place);
        let mods = taken.entry.members("mods").filter(|(_, node)| is_left_out(node) && is_taken(node));
        let mods = mods.map(|(name, _)| Name::new(&format!("{}: {name}", taken.name)));
        for name in is_left_out(&taken.entry).then(|| taken.name.clone()).into_iter().chain(mods) {
            self.warn(Warning::NotModelled(name), place, NOT_MODELLED);
        }
    }
}

/// Keeps the figure within its `limits`.
fn add<T: Copy + Into<i64> + TryFrom<i64>>(figure: &mut T, amount: i32, limits: RangeInclusive<i64>) {
    let sum = ((*figure).into() + i64::from(amount)).clamp(*limits.start(), *limits.end());
    *figure = sum.try_into().unwrap_or(*figure);
}

fn change_figures(ship: &mut Ship, changes: &Amounts) {
    let class = &mut ship.class;
    add(&mut class.speed, changes[Figure::Speed], limits::SPEED);
    add(&mut class.handling, changes[Figure::Handling], limits::HANDLING);
    add(&mut class.armor, changes[Figure::Armor], limits::ARMOR);
    add(&mut class.hull_trauma_threshold, changes[Figure::HullTraumaThreshold], limits::THRESHOLD);
    add(&mut class.system_strain_threshold, changes[Figure::SystemStrainThreshold], limits::THRESHOLD);
    add(&mut class.massive, changes[Figure::Massive], limits::MASSIVE);
    class.hard_points.iter_mut().for_each(|free| add(free, changes[Figure::ExtraHardPoints], limits::HARD_POINTS));
    class.hyperdrive |= changes[Figure::Hyperdrive] > 0;
    for crew in &mut ship.crew {
        add(&mut crew.character.strain_threshold, changes[Figure::CrewStrainThreshold], limits::THRESHOLD);
    }
}

impl TalentLines {
    fn add(&mut self, held: &HeldEntry, rule: &SpecialRule, lookup: &mut Lookup<'_>) {
        let script = held.entry.list("script").iter().filter_map(Node::as_text);
        let mut script: Vec<Line<Step>> = script.filter_map(|text| line(held, text.to_owned())).collect();
        let need = Talent::from_word(held.name.as_str()).filter(|_| held.kind == RuleKind::Talent).map(Need::Talent);
        let own_verb = need.and_then(|need| Step::written().find(|step| step.needs().contains(&need)));
        let command = format!("use {}", held.name);
        match (rule.takes.map(|takes| takes.list()), own_verb.filter(|_| held.entry.get("use_if").is_some())) {
            (Some(List::Spend), _) => self.spend.extend(usual_line(held, &command, lookup)),
            (Some(List::React), _) => self.react.extend(usual_line(held, &command, lookup)),
            _ if held.entry.get("script").is_some() => {}
            (Some(_), _) => script.extend(usual_line(held, &command, lookup)),
            (None, verb) => script.extend(verb.and_then(|verb| usual_line(held, verb.word(), lookup))),
        }
        for line in script {
            let time = rule.takes.filter(|_| line.verb == Step::Use).map_or(line.verb.time(), |takes| takes.time());
            if time == Time::Action && line.prefix.is_none() {
                self.script.push(line);
                self.actions += 1;
            } else {
                self.script.insert(self.script.len() - self.actions, line);
            }
        }
    }
}

/// `None` if it would never run.
fn line<V: Verb>(held: &HeldEntry, text: String) -> Option<Line<V>> {
    let written = LineText { place: Place::whole(held.name.as_str(), &text), text };
    let line = Line::parse(&written, &params(&held.entry, &[])).ok()?;
    (line.condition.settled() != Some(false)).then_some(Line { is_optional: true, ..line })
}

/// The `command`, on the rule's `use_if`.
fn usual_line<V: Verb>(held: &HeldEntry, command: &str, lookup: &mut Lookup<'_>) -> Option<Line<V>> {
    line(held, lookup.use_if(held).map_or(command.to_owned(), |condition| format!("{command} if {condition}")))
}
