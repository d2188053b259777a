//! A story as JSON. Every line has its words, and the lines that analysts count have their figures too.

use serde_json::{Value, json};

use super::{Beat, BeatKind, phrases};
use crate::dice::{Check, Roll};
use crate::engine::{Ending, Event, Setup, State, UnitChange};
use crate::rules::{Keyword, Skill};

/// An object for each beat. `round` is that in which they start, and is left as that in which they end.
pub fn to_json(setup: &Setup<'_>, beats: &[Beat], round: &mut u16) -> Vec<Value> {
    setup.with_opening_state(|state| objects(state, beats, round))
}

fn objects(state: &State<'_>, beats: &[Beat], round: &mut u16) -> Vec<Value> {
    let mut turn = None;
    let object = |beat: &Beat| {
        match beat.events.first() {
            Some(&Event::RoundBegins(number)) => *round = number,
            Some(&Event::TurnBegins(member)) => turn = Some(phrases::member(state, member)),
            _ => {}
        }
        // Only a turn's doings are indented so far.
        turn.take_if(|_| beat.kind != BeatKind::Turn && beat.depth < 2);
        let kind = if beat.kind == BeatKind::Skipped { Some("skipped") } else { beat.events.first().map(Into::into) };
        let mut object =
            json!({ "round": *round, "turn": turn, "depth": beat.depth, "event": kind, "text": beat.text.to_string() });
        for &event in &beat.events {
            let unit = event.unit().map(|unit| json!({ "ship": phrases::unit(state, unit) }));
            for (key, value) in unit.iter().chain([&figures(state, event)]).filter_map(Value::as_object).flatten() {
                object[key] = value.clone();
            }
        }
        object
    };
    beats.iter().map(object).collect()
}

fn figures(state: &State<'_>, event: Event) -> Value {
    match event {
        Event::Initiative { skill, check, roll, .. } => rolled(Some(skill), check, roll),
        Event::Rolls { skill, check, roll } => rolled(skill, check, roll),
        Event::Fires { unit, mount, zone, .. } => json!({
            "attacker": phrases::unit(state, unit),
            "weapon": state[unit].ship().weapon(mount.into()).name.as_str(),
            "zone": zone.word(),
        }),
        Event::Hit { damage, ion, .. } => json!({ "damage": damage, "ion": ion }),
        Event::CriticalHit { result, .. } => {
            json!({ "roll": result.map(|it| it.0), "result": result.map(|it| it.1.to_string()) })
        }
        Event::Changed(_, UnitChange::HullTrauma { taken, .. }) => json!({ "hull_trauma": taken }),
        Event::Changed(_, UnitChange::SystemStrain { taken, .. }) => json!({ "system_strain": taken }),
        Event::Changed(_, UnitChange::ShipsLeft(ships)) => json!({ "ships_left": ships }),
        Event::Changed(_, UnitChange::Speed(speed)) => json!({ "speed": speed }),
        Event::FightEnds { ending: Ending::Won(side), .. } => {
            json!({ "winner": state.encounter().sides[side].name.as_str() })
        }
        _ => Value::Null,
    }
}

fn rolled(skill: Option<Skill>, check: Check, roll: Roll) -> Value {
    json!({
        "skill": skill.map(Skill::word),
        "pool": check.pool().to_string(),
        "successes": roll.successes,
        "advantages": roll.advantages,
        "triumphs": roll.triumphs,
        "despairs": roll.despairs,
    })
}
