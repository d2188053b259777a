use super::Scenario;

const DUEL: &str = r#"
[ships.gold]
side = "rebels"
class = "y-wing"
pilot = "veteran"

[ships.tie]
side = "empire"
class = "tie-ln"
pilot = "tie-pilot"
count = 2
"#;

#[test]
fn the_smallest_scenario_loads_without_warnings() {
    assert_eq!(Scenario::from_toml(DUEL).unwrap().warnings(), []);
}
