//! The commands under the Genesys edition, and on its native vehicles.

use crate::batch::assert_says;
use crate::support::Sandbox;

const DART: &str = r#"
[classes.dart]
edition = "genesys"
silhouette = 3
speed = 4
armor = 1
hull_trauma_threshold = 10
system_strain_threshold = 10
weapons.cannon = { damage = 4, crit = 3, range = "long" }
"#;

#[test]
fn a_native_vehicle_is_rated_only_against_its_own_kind() {
    let sandbox = Sandbox::new();
    sandbox.write("dart.toml", DART);
    sandbox.write("brick.toml", DART.replace("dart", "brick").replace("armor = 1", "armor = 3"));
    let ratings = sandbox.json("rate brick.toml --against dart.toml --trials 100");
    assert!(ratings["ships"][0]["rating"]["value"].as_f64().unwrap() > 1600.0, "{ratings}");
    for against in ["", "--against x-wing"] {
        let ran = sandbox.run(&format!("rate brick.toml {against}"));
        assert_says(&ran, 2, &["`brick` is a Genesys vehicle, and cannot be rated beside"]);
    }
}

#[test]
fn optimize_leaves_out_the_stock_policies_that_the_edition_cannot_fly() {
    let sandbox = Sandbox::new();
    sandbox.ok("init");
    let rivals = |edition: &str| {
        sandbox.ok(&format!("optimize scenario.toml --ship gold --trials 200 --format csv {edition}")).stdout
    };
    assert!(rivals("").contains("stay-on-target"));
    let under_genesys = rivals("--set rules.edition=genesys");
    assert!(under_genesys.contains("evasive") && !under_genesys.contains("stay-on-target"), "{under_genesys}");
}
