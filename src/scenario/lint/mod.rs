//! Warnings: what a valid scenario may still get wrong.

mod never_holds;
pub mod warning;

use crate::engine::specials::SpecialRule;
use crate::engine::{Chase, Crew, Encounter, Need, React, Rule, Seat, Ship, Spend, Step, Targeting};
use crate::policy::{Argument, Line, List};
use crate::rules::{Figure, Goal, Keyword, Quality, Side, Switch, Talent, Weapon};
use crate::scenario::build::crew::Post;
use crate::scenario::build::ship::ShipSource;
use crate::scenario::build::table_rules::RuleInForce;
use crate::scenario::catalogue::lookup::Section;
use crate::scenario::catalogue::stock;
use crate::scenario::fault::Messages;
use crate::scenario::tree::node::Node;
use crate::text::{Name, Place};
use never_holds::conditions_that_never_hold;
use warning::{Warning, Who};

/// Looks over an encounter whose crews have been given their policies.
pub fn lint(
    encounter: &Encounter,
    sources: &[ShipSource],
    in_force: &[RuleInForce],
    tree: &Node,
    warnings: &mut Messages<Warning>,
) {
    for (ship, source) in encounter.ships.iter().zip(sources) {
        source.refit.warnings.iter().for_each(|warning| warnings.push(warning.clone()));
        let attachments = ship.special_rules.iter().filter(|rule| !rule.is_table_rule());
        for rule in attachments.filter(|rule| ship.crew.iter().all(|crew| missing_line(crew, rule).is_some())) {
            let warning = Warning::UnusedAttachment { name: rule.name.clone(), ship: ship.name.clone() };
            warnings.add_with_help(warning, &source.place, how_to_use(rule));
        }
        for (crew, (place, post)) in ship.crew.iter().zip(&source.posts).filter(|(crew, _)| !crew.is_absent) {
            lint_member(crew, *post, &Who::new(ship, crew, *post), place, encounter, warnings);
        }
        for place in source.roster.people().filter_map(|person| person.beaten_threshold.as_ref()) {
            warnings.add_with_help(Warning::BeatenThreshold, place, "give only one of the two");
        }
        if let Some(class) = ship.class_name.as_ref().filter(|_| ship.class.weapons.is_empty())
            && let Some(place) = disarming(class, tree)
        {
            let help = format!("add `base = \"{class}\"` to keep them, or `weapons = {{}}` if it has none");
            warnings.add_with_help(Warning::Disarmed(class.clone()), place, help);
        }
        if ship.arrives_round > encounter.max_rounds {
            warnings.add_with_help(Warning::NeverArrives(ship.name.clone()), &source.place, "raise `max_rounds`");
        }
        for (index, weapon) in ship.class.weapons.iter().enumerate() {
            let mans = |crew: &&Crew| crew.mans.iter().any(|&mount| ship.mounts[mount].weapon == index);
            if !ship.crew.iter().filter(mans).any(|crew| fires(encounter.seat(ship, crew), weapon)) {
                let lines = if weapon.has(Quality::Prepare) { "`prepare` and `attack`" } else { "`attack`" };
                let warning = Warning::UnfiredWeapon { ship: ship.name.clone(), weapon: weapon.name.clone() };
                warnings.add_with_help(warning, &source.place, format!("add {lines} to the script of whoever mans it"));
            }
        }
    }
    in_force.iter().filter(|rule| !rule.is_part_of_another).for_each(|rule| lint_rule(encounter, rule, warnings));
    // In terrain the chase rule does something even then: it keeps every pilot moving and rolling.
    if encounter.is_chase() && !encounter.has_terrain() && !Side::BOTH.into_iter().any(|side| encounter.flees(side)) {
        let place = tree.get("rules").map_or(&tree.place, |rules| rules.place_of("chase"));
        warnings.add_with_help(Warning::NobodyFlees, place, "give a side `goal = \"escape\"`");
    }
    lint_chase(encounter, tree, warnings);
    lint_mission(encounter, tree, warnings);
    // In a chase it is the Piloting checks that open the range.
    for side in Side::BOTH.into_iter().filter(|_| !encounter.is_chase()) {
        lint_goal(encounter, side, tree, warnings);
    }
}

fn lint_mission(encounter: &Encounter, tree: &Node, warnings: &mut Messages<Warning>) {
    for written in conditions_that_never_hold(encounter) {
        let help = "check its numbers against `max_rounds` and the ships, and that what it reads can happen to them";
        warnings.add_with_help(Warning::NeverHolds, &written.text.place, help);
    }
    for side in Side::BOTH {
        let ships = || encounter.ships.iter().filter(|ship| ship.side == side && ship.leader.is_none());
        if let Some(first) = ships().find_map(|ship| ship.arrives_if.as_ref())
            && ships().all(Ship::has_trigger)
        {
            let help = "let one of its ships be there from the start, or come by `arrives_round` alone";
            warnings.add_with_help(Warning::AllUncalled(encounter.sides[side].name.clone()), &first.text.place, help);
        }
    }
    for (name, node) in tree.members("tasks") {
        let task = encounter.tasks.iter().find(|task| task.name == *name);
        let works = |seat: Seat<'_>| {
            let is_theirs = || task.is_some_and(|task| task.is_open_to(seat.ship));
            let mut lines = seat.crew.policy.script.iter().filter(|line| line.verb == Step::Work);
            lines.any(|line| line.name.as_ref().map_or_else(is_theirs, |it| it == name))
        };
        if !encounter.seats().any(works) {
            warnings.add_with_help(
                Warning::UnworkedTask(name.clone()),
                &node.place,
                format!("add `work {name}` to a script"),
            );
        }
    }
    for policy in encounter.seats().map(|seat| &seat.crew.policy) {
        if policy.presses_on && !matches!(policy.target, Targeting::Listed(_)) {
            let place =
                tree.member("policies", &policy.name).map_or(&tree.place, |(_, node)| node.place_of("press_on"));
            warnings.add_with_help(
                Warning::NothingToPressOn(policy.name.clone()),
                place,
                "give it `target = [\"SHIP\"]`",
            );
        }
    }
}

fn lint_chase(encounter: &Encounter, tree: &Node, warnings: &mut Messages<Warning>) {
    let quarry = Chase::of(encounter).map(|chase| chase.quarry);
    for side in Side::BOTH.into_iter().filter(|&side| Some(side) != quarry) {
        let faction = &encounter.sides[side];
        let Some((_, node)) = tree.member("sides", &faction.name) else { continue };
        for (key, is_set) in [("quarry", faction.quarry), ("lead", faction.lead.is_some())] {
            if is_set && quarry.is_some() {
                let warning = Warning::NotTheQuarry { key, side: faction.name.clone() };
                warnings.add_with_help(
                    warning,
                    node.place_of(key),
                    "remove it, or set `quarry = true` for this side alone",
                );
            } else if is_set && !encounter.follows_genesys(Switch::Movement) {
                warnings.add_with_help(Warning::NoChase(key), node.place_of(key), "set `chase = true` under `[rules]`");
            }
        }
    }
}

fn lint_goal(encounter: &Encounter, side: Side, tree: &Node, warnings: &mut Messages<Warning>) {
    let ships = || encounter.ships.iter().filter(|ship| ship.side == side);
    let leaves = |crew: &Crew| crew.does(Step::Withdraw) || crew.does(Step::Jump);
    let name = &encounter.sides[side].name;
    match encounter.sides[side].goal {
        Goal::Escape if !ships().flat_map(|ship| &ship.crew).any(leaves) => {
            let place = tree.member("sides", name).map_or(&tree.place, |(_, node)| node.place_of("goal"));
            warnings.add_with_help(
                Warning::NoWayOut(name.clone()),
                place,
                "add `withdraw` or `jump` to a script, or leave out its `policy`",
            );
        }
        Goal::Defeat if encounter.sides[side].wins_if.is_none() && ships().all(Ship::always_withdraws) => {
            let first = ships().find_map(|ship| tree.member("ships", &ship.name));
            let place = first.map_or(&tree.place, |(_, node)| node.place_of("policy"));
            warnings.add_with_help(
                Warning::WinlessFlight(name.clone()),
                place,
                format!("set `sides.{name}.goal = \"escape\"`"),
            );
        }
        _ => {}
    }
}

/// The place of a class that has a stock one's name and all its own figures, but says nothing of weapons.
fn disarming<'t>(class: &Name, tree: &'t Node) -> Option<&'t Place> {
    let (own, stock) = (tree.member("classes", class)?.1, stock::named(Section::Classes, class)?.1);
    let is_disarmed = own.as_table()?.stands_alone && own.get("weapons").is_none() && stock.get("weapons").is_some();
    is_disarmed.then_some(&own.place)
}

fn lint_member(
    crew: &Crew,
    post: Post,
    who: &Who,
    place: &Place,
    encounter: &Encounter,
    warnings: &mut Messages<Warning>,
) {
    let character = &crew.character;
    for rule in crew.special_rules.iter().filter(|rule| !rule.is_table_rule()) {
        let talent = rule.name.clone();
        let with_code = Talent::from_word(talent.as_str());
        let costs_strain =
            rule.cost.crew_strain > 0 || matches!(with_code, Some(Talent::MasterPilot | Talent::HighGTraining));
        let costs_destiny = rule.destiny > 0 || with_code == Some(Talent::NotToday);
        if character.is_minion() && costs_strain {
            warnings.add_with_help(
                Warning::MinionsTalent { who: who.clone(), talent },
                place,
                "set `tier = \"rival\"`",
            );
        } else if character.force_rating == 0 && (rule.commits > 0 || rule.has(Figure::ForcePoints)) {
            warnings.add_with_help(
                Warning::NoForceRating { who: who.clone(), talent },
                place,
                "give them a `force_rating`",
            );
        } else if costs_destiny && !encounter.has_destiny() {
            warnings.add_with_help(
                Warning::NoDestiny { who: who.clone(), talent },
                place,
                "give a side some `destiny`",
            );
        } else if let Some((line, costs_destiny)) = missing_line(crew, rule) {
            let help = if costs_destiny && !encounter.has_destiny() {
                "it costs a Destiny point, so give a side some `destiny`".to_owned()
            } else {
                format!("add {line}")
            };
            let warning = Warning::UnusedTalent { who: who.clone(), talent, policy: crew.policy.name.clone() };
            warnings.add_with_help(warning, place, help);
        }
    }
    if character.is_minion() && character.skills.iter().any(|&ranks| ranks > 0) {
        warnings.add_with_help(
            Warning::MinionRanks(who.clone()),
            place,
            "list the skills in `group_skills`, or set `tier = \"rival\"`",
        );
    }
    if !character.is_minion() && !character.group_skills.is_empty() {
        warnings.add_with_help(
            Warning::GroupSkills(who.clone()),
            place,
            "give ranks instead, as in `gunnery = 2`, and set `group_skills = []`",
        );
    }
    if post == Post::Turret && crew.mans.is_empty() {
        warnings.add_with_help(
            Warning::IdleGunner(who.clone()),
            place,
            "list what they man in `weapons`, or give them another `role`",
        );
    }
}

/// Whether a line in this list of the crew member's policy has this `need`.
fn uses(crew: &Crew, need: Need, list: List) -> bool {
    fn any<V: Rule>(lines: &[Line<V>], need: Need) -> bool {
        lines.iter().any(|line| line.needs().any(|it| it == need))
    }
    match list {
        List::Script => any(&crew.policy.script, need),
        List::Spend => any(&crew.policy.spend, need),
        List::React => any(&crew.policy.react, need),
        List::Threat => false,
    }
}

/// The first verb that has this `need`, with its list and all that it needs.
fn verb_with(need: Need) -> Option<(&'static str, List, &'static [Need])> {
    fn first<V: Rule>(need: Need) -> Option<(&'static str, List, &'static [Need])> {
        V::written().find(|verb| verb.needs().contains(&need)).map(|verb| (verb.word(), V::LIST, verb.needs()))
    }
    first::<Step>(need).or(first::<Spend>(need)).or(first::<React>(need))
}

/// The line that `rule` needs, if the crew member's policy has none such, and whether it costs Destiny.
fn missing_line(crew: &Crew, rule: &SpecialRule) -> Option<(String, bool)> {
    let (talent, script) = (Talent::from_word(rule.name.as_str()), &crew.policy.script);
    let in_script = |commands: &[&str]| {
        let is_used = script.iter().any(|it| commands.contains(&it.command().as_str()));
        (!is_used).then(|| (format!("`{}` to the script", commands[0]), false))
    };
    if let Some(list) = rule.takes.map(|takes| takes.list()) {
        let list = if list == List::Script { "the script".to_owned() } else { format!("`{list}`") };
        return (!crew.policy.names(&rule.name)).then(|| (format!("`use {}` to {list}", rule.name), false));
    }
    let (line, list, needs) = match talent {
        None if rule.has(Figure::HullRepaired) => return in_script(&["damage_control hull", "manual_repairs"]),
        None if rule.has(Figure::StrainRepaired) => return in_script(&["damage_control strain"]),
        Some(Talent::FormOnMe) => return in_script(&["gain_advantage"]),
        Some(Talent::OrdnanceSaturation) => {
            let is_used = crew.policy.spend.iter().any(|line| line.verb == Spend::Blast);
            return (!is_used).then(|| ("`blast` to `spend`".to_owned(), false));
        }
        Some(Talent::MasterPilot) => ("master_pilot attack", List::Script, &[][..]),
        _ => verb_with(Need::Talent(talent?))?,
    };
    let is_used = uses(crew, Need::Talent(talent?), list);
    let list = if list == List::Script { "the script".to_owned() } else { format!("`{list}`") };
    (!is_used).then(|| (format!("`{line}` to {list}"), needs.contains(&Need::Destiny)))
}

fn lint_rule(encounter: &Encounter, rule: &RuleInForce, warnings: &mut Messages<Warning>) {
    let (kind, name, place) = (rule.kind, rule.name.clone(), &rule.entry.place);
    match encounter.special_rules().find(|it| it.kind == kind && it.name == name) {
        None => warnings.add_with_help(
            Warning::ForNobody { kind, name },
            place,
            "see whom its `for` and `applies_if` leave out",
        ),
        Some(held) if held.takes.is_some() && !encounter.seats().any(|seat| seat.crew.policy.names(&name)) => {
            warnings.add_with_help(Warning::UnusedRule { kind, name }, place, how_to_use(held));
        }
        Some(_) => {}
    }
}

fn how_to_use(rule: &SpecialRule) -> String {
    match rule.takes.map(|takes| takes.list()) {
        Some(list @ (List::Spend | List::React)) => format!("add `use {}` to a policy's `{list}`", rule.name),
        _ => format!("add `use {}` to a script", rule.name),
    }
}

fn fires(seat: Seat<'_>, weapon: &Weapon) -> bool {
    let with_it = seat.crew.policy.script.iter().filter(|line| {
        line.weapon.as_ref().is_none_or(|name| *name == weapon.name) || seat.argument_of(line) == Argument::Best
    });
    let mut steps = with_it.map(|line| line.verb);
    let prepared = !weapon.has(Quality::Prepare) || steps.clone().any(|step| step == Step::Prepare);
    prepared && steps.any(|step| step.fires_a_weapon() && (step != Step::Autofire || weapon.has(Quality::AutoFire)))
}
