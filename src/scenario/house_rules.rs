//! Reads the `[rules]` table.

use super::fault::{Faults, Problem};
use super::node::{Node, Value};
use crate::rules::{Recovery, Shields, SnapRoll, SpeedDifficulty, Switches};

pub fn switches(rules: &Node, faults: &mut Faults) -> Switches {
    let on = |key| rules.get(key).filter(|rule| matches!(rule.value, Value::Flag(true) | Value::Table(_)));
    let unless_mode = |key, off| on(key).filter(|rule| rule.text("mode") != Some(off));
    let speed_difficulty = unless_mode("difficulty", "silhouette").map(|rule| {
        let (min, max) = (rule.whole("min").unwrap_or(1), rule.whole("max").unwrap_or(5));
        if min > max {
            faults.add(Problem::Backwards { min: f64::from(min), max: f64::from(max) }, &rule.place);
        }
        SpeedDifficulty { min, max }
    });
    Switches {
        zone_choice: rules.keyword("zone_choice").unwrap_or_default(),
        damage_control: rules.keyword("damage_control").unwrap_or_default(),
        advantage_shared: rules.flag("advantage_shared").unwrap_or(false),
        jump_rounds: rules.whole("jump_rounds").unwrap_or(4),
        chase: rules.flag("chase").unwrap_or(false),
        snap_roll: on("snap_roll").map(|rule| SnapRoll {
            system_strain: rule.whole("system_strain").unwrap_or(3),
            crew_strain: rule.whole("crew_strain").unwrap_or(3),
            min_speed: rule.whole("min_speed").unwrap_or(2),
            max_silhouette: rule.whole("max_silhouette").unwrap_or(4),
        }),
        shields: on("shields").map_or(Shields::Setback, |rule| rule.keyword("mode").unwrap_or(Shields::Armor)),
        shield_soak: on("shields").and_then(|rule| rule.whole("per_point")).unwrap_or(1),
        speed_difficulty,
        minion_spillover: rules.flag("minion_spillover").unwrap_or(true),
        minion_crits_fatal_from: unless_mode("minion_crits", "destroy")
            .map(|rule| rule.whole("ship_lost_at").unwrap_or(145)),
        recover_strain: on("recover_strain").map(|rule| Recovery {
            advantage: rule.whole("advantage").unwrap_or(1),
            crew_strain: rule.whole("crew_strain").unwrap_or(1),
        }),
        brace: rules.flag("brace").unwrap_or(false),
        advantage_blocks_fire: rules.flag("advantage_blocks_fire").unwrap_or(false),
    }
}
