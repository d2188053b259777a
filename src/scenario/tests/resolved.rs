use std::sync::Arc;

use super::*;
use crate::policy::{Line, LineText};
use crate::scenario::write::resolved::Resolved;
use crate::scenario::{Encounter, json_schema};
use crate::text::Place;

const BUSY: &str = r#"
name = "A \"busy\" day\nin two lines"
seed = 18446744073709551615
trials = 5e3
range = "long"
terrain = "dense"
expect = ["rebels.win > 10%", "quick < 0.5"]
metrics.quick = "rounds <= 2"
sides.Rebels = { goal = "escape", protect = "røde", destiny = 2, initiative = "first" }
rules = { snap_roll.min_speed = 1, shields = "both", difficulty = "speed", minion_crits.ship_lost_at = 99, recover_strain = true, threat = "slow" }
classes.ugly = { base = "y-wing", price = 5, weapons.laser = { skill = "ranged_heavy", count = 2 }, weapons.damage.damage = 1 }
policies.careful = { base = "runner", target = ["sd"], params = { panic = 5, odd = 0.5 }, spend = "crit if damage > params.panic * params.odd" }

[ships."røde"]
side = "rebels"
class = "ugly"
policy = "careful"
pilot = { base = "smuggler", cool = 0, talents = { adversary = 0, skilled_jockey = 0, true_aim = 2 } }
weapons = { ion = false, torpedo = "light-ion", laser = "heavy-laser", extra = { damage = 3, turret = true } }
crew.r2 = { character = { base = "astromech", droid = false }, role = "engineer", weapons = ["laser"] }
crew.wes = { character = { base = "rebel-pilot", tier = "rival", group_skills = [] } }
start = { speed = 1, hull_trauma = 2, defense = { fore = 0, aft = 2 }, evasive = true }

[ships.unarmed]
side = "rebels"
class = "ugly"
pilot = { agility = 5 }
weapons = { ion = false, torpedo = false, laser = false, damage = false }

[ships.sd]
side = "empire"
class = "star-destroyer"
pilot = "tie-ace"
battery_policy = "barrage"
arrives_round = 3

[ships.shrunk]
side = "empire"
class = "gozanti"
pilot = "tie-pilot"
silhouette = 3
defense = { port = 0, starboard = 0 }
count = 5
group_size = 2
"#;

/// The encounter, with every line said to come from one place.
fn placeless(scenario: &Scenario) -> Encounter {
    fn forget<V>(lines: &mut [Line<V>]) {
        for Line { written: LineText { place, .. }, .. } in lines {
            *place = Place::whole("", "");
        }
    }
    let mut encounter = scenario.encounter().clone();
    forget(&mut encounter.threat);
    for crew in encounter.ships.iter_mut().flat_map(|ship| &mut ship.crew) {
        let policy = Arc::make_mut(&mut crew.policy);
        forget(&mut policy.script);
        forget(&mut policy.spend);
        forget(&mut policy.react);
    }
    encounter
}

#[test]
fn the_resolved_scenario_loads_back_to_the_same_fights() {
    for scenario in [duel(""), Scenario::from_toml(BUSY).unwrap()] {
        let again = Scenario::from_toml(&scenario.resolved().to_string()).unwrap();
        assert_eq!(placeless(&again), placeless(&scenario));
        assert_eq!(
            (again.title(), again.seed(), again.trials()),
            (scenario.title(), scenario.seed(), scenario.trials())
        );
        assert_eq!(
            (again.expectations(), again.warnings().len()),
            (scenario.expectations(), scenario.warnings().len())
        );
        assert_eq!(again.resolved().to_string(), scenario.resolved().to_string());
    }
}

#[test]
fn it_survives_json() {
    let resolved = Scenario::from_toml(BUSY).unwrap().resolved();
    let json = serde_json::to_string(&resolved).unwrap();
    assert_eq!(serde_json::from_str::<Resolved>(&json).unwrap().to_string(), resolved.to_string());
}

#[test]
fn it_owes_nothing_to_the_stock_catalogue() {
    let json = serde_json::to_value(duel("").resolved()).unwrap();
    let laser = &json["classes"]["y-wing"]["weapons"]["laser"];
    assert_eq!(*laser, serde_json::json!({ "damage": 6, "crit": 3, "range": "close", "arcs": ["fore"], "linked": 1 }));
    assert_eq!(json["characters"]["veteran"]["gunnery"], 2);
    assert!(json["policies"]["standard"]["spend"].as_array().unwrap().contains(&"extra_hit".into()));
}

#[test]
fn the_schema_describes_each_key_and_knows_every_one_that_is_written() {
    fn assert_known(value: &serde_json::Value, schema: &serde_json::Value, path: &str) {
        let mut schema = schema;
        while let Some(choices) = schema["anyOf"].as_array() {
            let Some(table) = choices.iter().find(|it| it["type"] == "object" || it["anyOf"].is_array()) else { break };
            schema = table;
        }
        for (key, inner) in value.as_object().into_iter().flatten() {
            let property = schema["properties"].get(key);
            assert!(
                property.is_none_or(|property| property["description"].as_str().is_some_and(|it| it.ends_with('.')))
            );
            let property = property.unwrap_or(&schema["additionalProperties"]);
            assert!(property.is_object(), "{path}.{key}");
            assert_known(inner, property, &format!("{path}.{key}"));
        }
    }
    assert_known(&serde_json::to_value(Scenario::from_toml(BUSY).unwrap().resolved()).unwrap(), &json_schema(), "");
}
