//! A briefing's tips, as sentences for the table.

use super::words;
use crate::pilot::Topic;
use crate::policy::Prefix;
use crate::rules::Keyword;
use crate::study::{Circumstance, Command, Mark, Tactic, Tip, TurnTactic};

/// `ship_names` are by entry.
pub fn sentence(tip: &Tip, ship_names: &[String]) -> String {
    match &tip.tactic {
        Tactic::Turn(parts) => {
            let told = parts.iter().enumerate().map(|(index, it)| {
                let occasion = if index == 0 { occasion(tip.topic, it) } else { "otherwise".to_owned() };
                format!("{occasion}, {}", turn(tip.topic, it))
            });
            told.collect::<Vec<_>>().join("; ") + "."
        }
        Tactic::Target(mark) => match *mark {
            Mark::Entry(entry) => format!("Go for {} first.", ship_names[entry]),
            Mark::YetToAct => "Go for an enemy who has yet to act.".to_owned(),
            Mark::HasActed => "Go for an enemy who has already acted.".to_owned(),
            Mark::Weakest => "Go for the enemy with the least hull left.".to_owned(),
            Mark::Strongest => "Go for the enemy with the most hull left.".to_owned(),
            Mark::Nearest => "Go for the nearest enemy.".to_owned(),
        },
        Tactic::Prefer { more, less } => {
            let is_reaction = tip.topic == Topic::React;
            match [more, less].map(|it| it.as_deref().map(purchase)) {
                [Some(more), _] if is_reaction => format!("When attacked, be readier to use {more}."),
                [None, less] if is_reaction => format!("When attacked, be sparing with {}.", less.unwrap_or_default()),
                [Some(more), Some(less)] => format!("Spend symbols on {more} sooner than on {less}."),
                [Some(more), None] => format!("Spend symbols on {more}."),
                [None, less] => format!("Spend fewer symbols on {}.", less.unwrap_or_default()),
            }
        }
        Tactic::GoFirst => "Take the side's first initiative slot.".to_owned(),
    }
}

fn occasion(topic: Topic, &TurnTactic { when, range_varies, .. }: &TurnTactic) -> String {
    let is_approach = topic == Topic::Approach;
    let Some((circumstance, holds)) = when else {
        return if is_approach {
            "While out of range"
        } else if range_varies {
            "Once in range"
        } else {
            "Each turn"
        }
        .to_owned();
    };
    let [with, without] = match circumstance {
        Circumstance::FirstRound => ["In the first round", "After the first round"],
        Circumstance::CloseRange => ["At close range", "Beyond close range"],
        Circumstance::HalfHull => ["With half the hull gone", "Until half the hull is gone"],
        Circumstance::HalfStrain => ["At half the system strain", "Below half the system strain"],
        Circumstance::LastEnemy => ["With one enemy left", "While several enemies are left"],
    };
    let range = match (is_approach, when) {
        (true, _) => "Out of range",
        (false, _) if !range_varies || when == Some((Circumstance::CloseRange, true)) => "",
        (false, _) => "In range",
    };
    let when = if holds { with } else { without };
    // The range comes first, since it holds for any "otherwise" too.
    if range.is_empty() { when.to_owned() } else { format!("{range} and {}", when.to_lowercase()) }
}

fn turn(topic: Topic, TurnTactic { steps, share, instead_of, .. }: &TurnTactic) -> String {
    let is_same = |one: &Command, other: &Command| (one.verb, &one.weapon) == (other.verb, &other.weapon);
    let has = |steps: &[Command], verb: &str| steps.iter().any(|it| it.verb == verb);
    let mut parts: Vec<_> = steps.chunk_by(is_same).map(step_with_price).collect();
    let waits = topic == Topic::Approach && has(instead_of, "close_in") && !has(steps, "close_in");
    if waits && !has(steps, "withdraw") {
        parts.push("let them come".to_owned());
    } else if parts.is_empty() {
        parts.push("do nothing".to_owned());
    }
    let told = format!("{}{}", if *share < 0.5 { "often " } else { "" }, words::list(parts));
    // A turn that only leaves something out would read as no change.
    let is_new = |step: &Command| !instead_of.iter().any(|it| is_same(it, step));
    match instead_of.iter().find(|it| !has(steps, it.verb)) {
        _ if waits || steps.is_empty() || steps.iter().any(is_new) => told,
        Some(left_out) => format!("{told}, but do not {}", step(left_out)),
        None if steps.len() < instead_of.len() => format!("{told}, and no more"),
        None => told,
    }
}

/// Of one step, or of the same step twice.
fn step_with_price(steps: &[Command]) -> String {
    let price = match steps.iter().find_map(|it| Prefix::from_word(it.prefix?)) {
        Some(Prefix::Push) => " (2 strain)",
        Some(Prefix::Trade) => " (giving up the action)",
        Some(Prefix::MasterPilot) => " (by Master Pilot)",
        None => "",
    };
    format!("{}{}{price}", step(&steps[0]), if steps.len() > 1 { " twice" } else { "" })
}

/// A verb that is not listed goes by its own name.
fn step(command: &Command) -> String {
    let weapon = command.weapon.as_ref().map_or(String::new(), |name| format!(" the {name}"));
    let verb = command.verb.replace('_', " ");
    match (command.verb, command.object().map(|it| it.replace('_', " ")).as_deref()) {
        ("attack" | "fire", _) => format!("fire{weapon}"),
        ("autofire", _) => format!("fire{weapon} on Auto-fire"),
        (word, _) if word.ends_with("_barrage") => format!("fire a barrage ({})", verb.trim_end_matches(" barrage")),
        ("flank", None) => "fly to the target's blind spot".to_owned(),
        ("flank", Some(zone)) => format!("fly to the target's {zone} zone"),
        ("come_about", None | Some("best")) => "bring the most guns to bear".to_owned(),
        ("come_about", Some(arc)) => format!("bring the {arc} arc to bear"),
        ("damage_control", Some("hull")) => "patch the hull".to_owned(),
        ("damage_control", _) => "repair system strain".to_owned(),
        ("use", Some(name)) => format!("use {name}"),
        ("work", name) => format!("work on {}", name.unwrap_or("the task")),
        ("withdraw", _) => "fly away".to_owned(),
        ("fly_to_destination", _) => "fly on to the objective".to_owned(),
        ("evasive", _) => "fly evasively".to_owned(),
        ("angle_shields", _) => "angle the shields".to_owned(),
        ("boost_shields", _) => "boost the shields".to_owned(),
        ("gain_advantage", _) => "gain the advantage".to_owned(),
        ("jump", _) => "plot the jump".to_owned(),
        ("prepare", _) => "prepare the weapon".to_owned(),
        ("destiny", _) => "spend a Destiny Point".to_owned(),
        ("formation", _) => "order a formation".to_owned(),
        ("form_squadron", _) => "form the squadron".to_owned(),
        ("accelerate" | "decelerate" | "punch_it" | "close_in" | "stay_on_target" | "aim" | "assist", _) => verb,
        ("brace" | "copilot" | "restart" | "slice" | "spoof_missiles" | "disband", _) => verb,
        _ => format!("use {verb}"),
    }
}

/// Or a reaction.
fn purchase(command: &Command) -> String {
    match command.verb {
        "extra_hit" => "extra hits",
        "crit" => "Critical Hits",
        "big_crit" => "a worse Critical Hit",
        "boost_self" => "a boost die for yourself",
        "boost_ally" => "a boost die for an ally",
        "hinder" => "a setback die for the target",
        "upgrade_self" => "upgrading your next check",
        "upgrade_target" => "making the target's next check harder",
        "maneuver" => "a free maneuver",
        "knock_out" => "knocking out a component",
        "cripple" => "crippling a component",
        "stray_blast" => "Blast after a miss",
        "blast" => "Blast",
        "guided" => "Guided",
        "destiny" => "Destiny Points",
        other => return command.object().unwrap_or(other).replace('_', " "),
    }
    .to_owned()
}
