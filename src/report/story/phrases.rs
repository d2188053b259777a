//! The words for units, and for what happens to them.

use crate::dice::Check;
use crate::engine::specials::RuleKind;
use crate::engine::{ActiveEffect, Fate, MemberId, State, Subject, UnitChange, UnitEvent, UnitId, Until};
use crate::report::number::counted;
use crate::rules::{Keyword, Range, Switch};

pub fn unit(state: &State<'_>, id: UnitId) -> String {
    let unit = &state[id];
    let first = unit.spec.units.start;
    let name = &unit.ship().name;
    if unit.ship().count == unit.size { name.to_string() } else { format!("{name} #{}", id.index() - first + 1) }
}

pub fn member(state: &State<'_>, id: MemberId) -> String {
    let member = &state[id];
    let name = unit(state, member.unit.id());
    if state[member.unit].ship().crew.len() == 1 { name } else { format!("{name}'s {}", member.role.crew.name) }
}

/// The name of the band at `distance`.
pub fn band(state: &State<'_>, distance: u32) -> &'static str {
    match (Range::at(distance), state.encounter().follows_genesys(Switch::Movement)) {
        (Some(Range::Close), true) => Range::ENGAGED,
        (Some(range), _) => range.word(),
        (None, true) if distance <= Range::Strategic.distance() => Range::Strategic.word(),
        (None, true) => "beyond strategic",
        (None, false) => "beyond extreme",
    }
}

pub fn pending(dice: Check) -> Option<String> {
    (dice != Check::NONE).then(|| format!("next attack has {}", dice.modifiers()))
}

/// What follows the unit's name.
pub fn event(state: &State<'_>, id: UnitId, event: UnitEvent) -> String {
    let deed = match event {
        UnitEvent::EffectBegins(active) => {
            return format!(": {}{}", effect(state, id, active), until(state, active.until));
        }
        UnitEvent::EffectEnds(active) => return format!(": {} ends", effect(state, id, active)),
        UnitEvent::Repairs(hit) => &format!("has its {hit} repaired"),
        UnitEvent::Collides(collision) => &format!("has a {collision} collision"),
        UnitEvent::AvoidsCollision => "takes it on the shields",
        UnitEvent::GainsAdvantage { over, through: u16::MAX } => {
            &format!("has the advantage over {}", unit(state, over))
        }
        UnitEvent::GainsAdvantage { over, through } => {
            &format!("has the advantage over {} through round {through}", unit(state, over))
        }
        UnitEvent::LosesAdvantage => "no longer has the advantage",
        UnitEvent::HasCriticalHit(hit) => &format!("starts with a Critical Hit: {hit}"),
        UnitEvent::IsCalled => "is on its way",
        UnitEvent::CarriesOver => "flies on from the last sortie",
        UnitEvent::WasLostEarlier => "was lost in an earlier sortie",
        UnitEvent::Works { task, successes } => {
            let task = &state.encounter().tasks[usize::from(task)];
            let done = if successes >= task.successes { ", and it is done" } else { "" };
            &format!("has {successes} of {} successes on {}{done}", task.successes, task.name)
        }
        UnitEvent::JoinsSquadron => "forms up on its leader",
        UnitEvent::LeavesSquadron => "is no longer with its leader",
        UnitEvent::TakesTheHit => "takes the hit for its leader",
        UnitEvent::AttacksWithLeader => "attacks with its leader",
        UnitEvent::Arrives => "arrives",
        UnitEvent::Jumps => "jumps to hyperspace",
        UnitEvent::Burns => "burns",
        UnitEvent::CourseCheck => "struggles back on course",
        UnitEvent::TractorCheck => "pulls against the tractor beam",
        UnitEvent::TerrainCheck => "threads the terrain",
        UnitEvent::ChaseCheck => "flies the chase",
        UnitEvent::ChaseRange { lead, distance } => {
            &format!("is at {} range from {}", band(state, distance), unit(state, lead))
        }
        UnitEvent::OutrunsChase => "leaves the chase behind",
        UnitEvent::GuidedShotReturns => "has a guided shot coming round again",
        UnitEvent::WeaponAddsAdvantage(count @ 0..) => &format!("adds {count} advantage for its weapon"),
        UnitEvent::WeaponAddsAdvantage(count) => &format!("adds {} threat for its weapon", -count),
        UnitEvent::SpecialRule(rule) => {
            let rule = state.setup.rule(rule);
            match rule.kind {
                RuleKind::Hazard => &format!("meets {}", rule.title),
                RuleKind::HouseRule if rule.takes.is_none() => &format!("comes under {}", rule.title),
                _ => &format!("uses {}", rule.title),
            }
        }
        UnitEvent::IsAffectedBy(rule) => &format!("is affected by {}", state.setup.rule(rule).title),
        UnitEvent::Counts { rule, count } => &format!("has {} at {count}", state.setup.rule(rule).title),
        UnitEvent::Passes(place) => {
            &format!("reaches {}", state.encounter().race.as_ref().map_or("a place", |it| it.places[place].0.as_str()))
        }
        UnitEvent::FliesOn(steps) => &format!("flies on {}", counted(steps.into(), "step")),
        UnitEvent::Drifts => "drifts, and slows",
        UnitEvent::Finishes => "reaches the finish",
        UnitEvent::IsOrdered => "makes a maneuver, on its commander's order",
        UnitEvent::FliesIntoOwnFire => "is led into its own fire, by a barrel roll",
        UnitEvent::HighGTraining => "passes strain to its pilot, with High-G Training",
        UnitEvent::ConcentratesBarrage => "spends an advantage to add its guns to the damage",
        UnitEvent::CaughtInBarrage => "is caught in the barrage, for an advantage",
        UnitEvent::EntersBlanketBarrage => "flies into the blanket barrage",
        UnitEvent::DropsSlot => "sends its initiative slot to the end of the order",
    };
    format!(" {deed}")
}

fn effect(state: &State<'_>, id: UnitId, active: ActiveEffect) -> String {
    let name = active.effect.name;
    let named = match active.subject {
        Subject::None | Subject::Points(_) | Subject::Gunner(..) => name.to_owned(),
        Subject::Zone(zone) => format!("{zone} {name}"),
        Subject::Mount(mount) => format!("{} {name}", state[id].ship().weapon(mount.into()).name),
        Subject::Member(who) => format!("{name} {}", member(state, who)),
        Subject::Rule(in_use) => state.setup.rule(in_use.rule).title.clone(),
        Subject::Unit(other) => format!("{name} {}", unit(state, other)),
    };
    if active.amount == 0 { named } else { format!("{named} ({})", active.amount) }
}

fn until(state: &State<'_>, until: Until) -> String {
    match until {
        Until::Removed => String::new(),
        Until::RoundEnds(round) => format!(", through round {round}"),
        Until::TurnBegins(who, round) => format!(", until the turn of {} in round {round}", member(state, who)),
        Until::TurnEnds(who, round) => format!(", through the turn of {} in round {round}", member(state, who)),
        Until::PilotsTurnEnds(_) => ", through its pilot's next turn".to_owned(),
    }
}

/// `None` if it goes without saying.
pub fn change(state: &State<'_>, id: UnitId, change: UnitChange) -> Option<String> {
    let unit = &state[id];
    Some(match change {
        UnitChange::HullTrauma { taken, threshold } => format!("hull trauma {taken}/{threshold}"),
        UnitChange::SystemStrain { taken, threshold } => format!("system strain {taken}/{threshold}"),
        UnitChange::Armor(armor) => format!("armor {armor}"),
        UnitChange::Defense(defense) => {
            let zones: Vec<String> = unit.ship().class.zones().iter().map(|&zone| defense[zone].to_string()).collect();
            format!("defense {}", zones.join("/"))
        }
        UnitChange::Speed(speed) => format!("speed {speed}"),
        UnitChange::TopSpeed(speed) => format!("top speed {speed}"),
        UnitChange::Position(position) => match state.steps_to_finish_from(position) {
            Some(steps) => format!("{} from the finish", counted(steps.unsigned_abs().into(), "step")),
            None => format!("at position {position}"),
        },
        UnitChange::Approach(zone) => format!("coming from the enemy's {zone}"),
        UnitChange::Facing(zone) => format!("facing to {zone} of its first heading"),
        UnitChange::Pending(dice) => pending(dice)?,
        UnitChange::ShipsLeft(ships) => (unit.size > 1).then(|| format!("{ships} of {} ships left", unit.size))?,
        UnitChange::Fate(fate) => match fate {
            Fate::Fighting => "in the fight",
            Fate::Awaited => return None,
            Fate::Escaped => "ESCAPED",
            Fate::Disabled => "DISABLED",
            Fate::Wrecked => "WRECKED",
            Fate::Destroyed => "DESTROYED",
        }
        .to_owned(),
    })
}
