//! The narrator's words for units, marks, and changes on the board.

use super::Board;
use super::board::{MemberId, UnitId};
use super::mark::{Effect, Ends, Mark, Moment};
use super::unit::{Fate, Status};
use crate::dice::Check;
use crate::rules::{Range, Side};

pub fn unit_name(board: &Board<'_>, id: UnitId) -> String {
    let unit = &board[id];
    let ship = unit.ship();
    let first = board.units.partition_point(|other| other.entry < unit.entry);
    if ship.count == unit.size {
        ship.name.to_string()
    } else {
        format!("{} #{}", ship.name, usize::from(id.0) - first + 1)
    }
}

pub fn member_name(board: &Board<'_>, id: MemberId) -> String {
    let member = &board[id];
    let unit = unit_name(board, member.unit);
    if board[member.unit].design.roles.len() == 1 { unit } else { format!("{unit}'s {}", member.role.crew.name) }
}

pub fn effect_begins(board: &Board<'_>, unit: UnitId, mark: Mark) -> String {
    let Ends { round, moment } = mark.ends;
    let until = match moment {
        _ if mark.ends == Ends::NEVER => String::new(),
        Moment::RoundEnds => format!(", through round {round}"),
        Moment::TurnBegins(member) => format!(", until the turn of {} in round {round}", member_name(board, member)),
        Moment::TurnEnds(member) => format!(", through the turn of {} in round {round}", member_name(board, member)),
    };
    format!("{}: {}{until}", unit_name(board, unit), effect_name(board, unit, mark))
}

pub fn effect_name(board: &Board<'_>, unit: UnitId, mark: Mark) -> String {
    match mark.effect {
        Effect::Spent | Effect::DefenseLost(_) => mark.critical.map(|hit| hit.to_string()).unwrap_or_default(),
        Effect::WeaponOffline { mount } => format!("{} offline", board[unit].ship().weapon(mount.into()).name),
        Effect::ShieldsOffline => "shields offline".to_owned(),
        Effect::EnginesOffline => "engines offline".to_owned(),
        Effect::NoJump => "hyperdrive offline".to_owned(),
        Effect::PowerFluctuations => "power fluctuations".to_owned(),
        Effect::EngineDamaged => "engine damage".to_owned(),
        Effect::EnginesDown => "engines down".to_owned(),
        Effect::Destabilized => "destabilized".to_owned(),
        Effect::BreakingUp => "breaking up".to_owned(),
        Effect::Restarted => "restarted".to_owned(),
        Effect::DefenseShifted(zone, by) => format!("{zone} defense {by:+}"),
        Effect::FullThrottle(gain) => format!("Full Throttle +{gain}"),
        Effect::Debilitated => "debilitated".to_owned(),
        Effect::Held { by, .. } => format!("held by {}", unit_name(board, by)),
        Effect::Ensnared => "ensnared".to_owned(),
        Effect::Staggered => "staggered".to_owned(),
        Effect::Disoriented => "disoriented".to_owned(),
        Effect::Burning { .. } => "burning".to_owned(),
        Effect::Braced => "braced".to_owned(),
        Effect::Exposed => "exposed".to_owned(),
        Effect::Outflown(by) => format!("unable to attack {}", unit_name(board, by)),
        Effect::Blanket(blanket) => format!("blanket barrage {}", blanket.upgrades),
        Effect::Assisted { by } => format!("help from {}", member_name(board, by)),
        Effect::Copiloted(downgrades) => format!("copilot's help {downgrades}"),
        Effect::CoursePlotted(dice) => format!("plotted course {dice}"),
        Effect::FireOrders(gunners) => format!("fire discipline {gunners}"),
        Effect::Raking => "hits add system strain".to_owned(),
        Effect::Spoofing(upgrades) => format!("missile spoofing {upgrades}"),
        Effect::TargetLock { target, dice } => format!("target lock {dice} on {}", unit_name(board, target)),
    }
}

/// The board in words: a phrase for each aspect of each unit, crew member and side.
pub struct Sighting(Vec<Vec<String>>);

/// A sentence for each unit, crew member or side of which something has changed since it was `seen`.
pub fn changes(seen: &mut Option<Sighting>, board: &Board<'_>) -> Vec<String> {
    let members = || (0..board.members.len() as u16).map(MemberId);
    let of_units = board.unit_ids().map(|unit| unit_aspects(board, unit));
    let of_members = members().map(|member| member_aspects(board, member));
    let now = Sighting(of_units.chain(of_members).chain(Side::BOTH.map(|side| side_aspects(board, side))).collect());
    let Some(Sighting(before)) = seen.replace(now) else { return Vec::new() };
    let names = (board.unit_ids().map(|unit| unit_name(board, unit)))
        .chain(members().map(|member| member_name(board, member)))
        .chain(Side::BOTH.map(|side| board.encounter().sides[side].name.to_string()));
    let now = seen.iter().flat_map(|sighting| &sighting.0);
    let sentence = |((before, now), name): ((&Vec<String>, &Vec<String>), String)| {
        let changed = before.iter().zip(now).filter(|(before, now)| before != now && !now.is_empty());
        let phrases: Vec<&str> = changed.map(|(_, now)| now.as_str()).collect();
        (!phrases.is_empty()).then(|| format!("{name}: {}", phrases.join(", ")))
    };
    before.iter().zip(now).zip(names).filter_map(sentence).collect()
}

fn unit_aspects(board: &Board<'_>, id: UnitId) -> Vec<String> {
    let unit = &board[id];
    let size = i32::from(unit.size);
    let defense: Vec<String> = unit.design.zones.iter().map(|&zone| unit.defense[zone].to_string()).collect();
    let status = |flag, on: &str, off: &str| if unit.status.contains(flag) { on } else { off }.to_owned();
    vec![
        format!("hull trauma {}/{}", unit.hull, size * unit.hull_threshold),
        format!("system strain {}/{}", unit.strain, size * unit.strain_threshold),
        format!("armor {}", unit.armor),
        format!("defense {}", defense.join("/")),
        format!("speed {}", unit.speed),
        format!("top speed {}", unit.max_speed),
        format!("at position {}", unit.position),
        format!("on the enemy's {}", unit.approach),
        status(Status::EVASIVE, "evasive", "no longer evasive"),
        status(Status::ON_TARGET, "staying on target", "no longer on target"),
        status(Status::JOSTLED, "jostled", "steady again"),
        status(Status::TAILSPIN, "in a tailspin", "out of the tailspin"),
        status(Status::OFF_COURSE, "off course", ""),
        pending(unit.pending),
        unit.advantage_over.map_or("no longer has the advantage".to_owned(), |over| {
            format!("has the advantage over {} through round {}", unit_name(board, over), unit.advantage_through)
        }),
        if unit.jump_in > 0 { format!("jump countdown {}", unit.jump_in) } else { String::new() },
        if unit.size > 1 { format!("{} of {} ships left", unit.flying, unit.size) } else { String::new() },
        match unit.fate {
            Fate::Fighting => "in the fight",
            Fate::Awaited => "",
            Fate::Escaped => "ESCAPED",
            Fate::Disabled => "DISABLED",
            Fate::Wrecked => "WRECKED",
            Fate::Destroyed => "DESTROYED",
        }
        .to_owned(),
    ]
}

fn member_aspects(board: &Board<'_>, id: MemberId) -> Vec<String> {
    let member = &board[id];
    let strain = format!("crew strain {}/{}", member.strain, member.role.character().strain_threshold);
    vec![strain, if member.out { "OUT" } else { "" }.to_owned()]
}

fn side_aspects(board: &Board<'_>, side: Side) -> Vec<String> {
    vec![format!("Destiny {}", board[side].destiny), pending(board[side].pending)]
}

fn pending(check: Check) -> String {
    if check == Check::NONE { String::new() } else { format!("next attack has {}", check.modifiers()) }
}

/// The name of the band at `distance`.
pub fn band(distance: u32) -> String {
    Range::at(distance).map_or("beyond extreme".to_owned(), |range| range.to_string())
}
