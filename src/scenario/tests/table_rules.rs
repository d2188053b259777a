use super::*;
use crate::checks::run_warnings;

fn load(more: &str) -> Result<Scenario, LoadError> {
    Scenario::from_toml(&format!("{DUEL}{more}"))
}

#[test]
fn a_rule_that_is_wrong_is_blamed_at_its_place() {
    let rule = |keys: &str| format!("house_rules.ours = {{ {keys} }}");
    let hazard = |keys: &str| format!("hazards.rocks = {{ {keys} }}");
    let racing = |keys: &str| format!("sides.rebels.goal = 'finish'\nrace = {{ {keys} }}");
    for (text, fault) in [
        (rule("on = 'attacks', setback = 'handlng'"), "handlng: unknown variable `handlng` [did you mean `handling`?]"),
        (rule("on = 'attacks', boost = 1, per = 'sped'"), "sped: unknown variable `sped`"),
        (rule("on = 'attacks', setback = 'speed > 2'"), "speed > 2: "),
        (rule("on = 'attacks', boost = 'advantage'"), "'advantage': `boost` changes the pool, so it cannot go by"),
        (rule("on = 'attacks', boost = 'params.n'"), "params.n: unknown variable"),
        (rule("on = 'attacks', boost = 'counter'"), "'counter': unknown rule with a `counter` `ours`"),
        (rule("on = 'attacks', boost = 'glod.speed'"), "glod: unknown ship or side `glod` [did you mean `gold`?]"),
        (rule("on = 'attacks', boost = 1, if = 'using.snap_rol'"), "snap_rol: unknown rule `snap_rol`"),
        (rule("set_difficulty = 2"), "2: `set_difficulty` needs `on` or `against`"),
        (rule("armor = 'speed'"), "'speed': `armor` is worked out before the fight"),
        (rule("armor = 1, applies_if = 'round > 1'"), "'round > 1': `applies_if` is worked out before the fight"),
        (rule("armor = 1, for = 'rebles'"), "'rebles': unknown ship or side `rebles` [did you mean `rebels`?]"),
        (rule("when = 'is_hit'"), "'is_hit': `when` does nothing without `then`"),
        (rule("then.damage = 1"), "then: `then` does nothing without `when` or `takes`"),
        (rule("when = 'hits', then.stops = 1"), "1: `stops` does nothing without `when = \"is_hit\"`"),
        (rule("when = 'hits', then.counter = 1"), "1: `counter` does nothing without the rule's own `counter`"),
        (rule("when = 'round_opens', then.damage = 'damage'"), "damage: `damage` "),
        (rule("when = 'hits', on_failure.damage = 1"), "on_failure: `on_failure` does nothing without a `check`"),
        (rule("takes = 'action', repeats = true"), "true: `repeats` does nothing without `takes = \"advantage\"`"),
        (rule("house_rules = 'brase'"), "'brase': unknown house rule `brase` [did you mean `brace`?]"),
        ("house_rules.chase.armor = 1".into(), "chase: the name `chase` is taken by a key of `[rules]`"),
        ("rules.snap_rol = true".into(), "snap_rol: unknown key `snap_rol` [did you mean `snap_roll`?]"),
        ("rules.snap_roll.min_sped = 1".into(), "min_sped: unknown param `min_sped` [did you mean `min_speed`?]"),
        ("rules.snap_roll.crew_strain = -1".into(), "snap_roll: `crew_strain` must be from 0 to 100"),
        ("rules.recover_strain.advantage = 0".into(), "recover_strain: `advantage_cost` must be from 1 to 20"),
        ("rules.difficulty = 'sped'".into(), "'sped': `difficulty` cannot be `sped` [did you mean `speed`?]"),
        (hazard("check.skill = 'piloting'"), "check: `check` does nothing without `takes`, or something that"),
        (hazard("round = 2, handling = -1"), "-1: a figure of the ship cannot change for some rounds"),
        (hazard("from_round = 3, to_round = 2, then.damage = 1"), "3: the first round must be no later"),
        (hazard("near = 'glod', to = 'short', then.damage = 1"), "glod: unknown ship or side `glod`"),
        (hazard("to = 'short', then.damage = 1"), "'short': `to` does nothing without `near`"),
        (hazard("at = 'gap', then.damage = 1"), "'gap': unknown place of `[race]` `gap`"),
        ("ships.gold.weapons.laser.qualities.hot = 1".into(), "1: unknown quality `hot` [`[qualities.hot]` defines"),
        ("qualities.hot.damage = 1\nships.gold.weapons.laser.qualities.hot = 2".into(), "2: `hot` must be from 0 to 1"),
        ("qualities.hot.armor = 3".into(), "3: a quality can change only its weapon's attacks"),
        ("qualities.hot = { when = 'is_hit', then.stops = 1 }".into(), "'is_hit': a quality can change only"),
        (
            rule("on = 'attacks', boost = 'target.speed-speed'"),
            "target.speed-speed: unknown variable `target.speed-speed` [to subtract",
        ),
        ("metrics.left = 'gold.counters.fuel'".into(), "fuel: unknown rule with a `counter` `fuel`"),
        ("sides.rebels.goal = 'finish'".into(), "'finish': there is no finish to reach"),
        ("race.finish = 9".into(), "race: nobody runs in this race"),
        (racing("finish = 'tie'"), "'tie': a ship that marks the finish must have speed 0"),
        (racing("finish = 9, places.gap = 10"), "10: `gap` must be from 1 to 9"),
    ] {
        assert_only_fault(load(&text), fault);
    }
    let reaction = |number| format!("house_rules.r{number} = {{ for = 'gold', takes = 'reaction', then.stops = 1 }}\n");
    assert_only_fault(load(&(0..6).map(reaction).collect::<String>()), "gold: there are more than 5 rules on one ship");
}

#[test]
fn a_rule_is_on_unless_it_says_otherwise_and_rules_has_the_last_word() {
    let armor = |scenario: &Scenario| ship(scenario, "gold").class.armor;
    let on = duel("house_rules.plating = { params.plates = 1, armor = 'params.plates' }");
    let off = set(&on, &["house_rules.plating.enabled=false"]).unwrap();
    assert_eq!([armor(&on), armor(&off)], [4, 3]);
    for (scenario, setting, expected) in [
        (&on, "rules.plating=false", 3),
        (&off, "rules.plating=true", 4),
        (&off, "rules.plating.plates=3", 6),
        (&on, "rules.plating.plates+=1", 5),
    ] {
        let changed = set(scenario, &[setting]).unwrap();
        let again = Scenario::from_toml(&changed.resolved().to_string()).unwrap();
        assert_eq!([armor(&changed), armor(&again)], [expected; 2], "{setting}");
    }
}

#[test]
fn a_rule_that_never_applied_is_named() {
    let idle = |keys: &str| {
        let scenario = duel(&format!("trials = 200\nhouse_rules.ours = {{ {keys} }}"));
        let of_run = run_warnings::of(&scenario.run());
        scenario
            .warnings_in_brief()
            .into_iter()
            .chain(of_run.iter().map(|it| it.problem.to_string()))
            .collect::<String>()
    };
    assert!(idle("on = 'attacks', boost = 1, if = 'speed > 9'").contains("the house rule `ours` never applied in 200"));
    assert!(idle("when = 'is_hit', if = 'damage > 99', then.stops = 1").contains("`ours` never applied"));
    assert!(idle("armor = 1, applies_if = 'silhouette > 9'").contains("`ours` is on, and applies to no ship"));
    assert!(idle("takes = 'action', use_if = 'false', then.speed = 1").contains("`ours` is on, and no policy uses it"));
    for keys in [
        "armor = 1",
        "on = 'attacks', boost = 1",
        "on = 'attacks', boost = 'speed'",
        "takes = 'reaction', then.stops = 1",
    ] {
        assert_eq!(idle(keys), "", "{keys}");
    }
}

#[test]
fn the_names_that_rules_read_do_not_change_their_order() {
    let order = |one: &str, other: &str| {
        let rule = |name: &str, by: u8| {
            let then = format!("then.counter = 'counters.{name} + {by}'");
            format!("house_rules.{name} = {{ counter.start = 0, when = 'round_opens', {then} }}\n")
        };
        let scenario = duel(&(rule(one, 1) + &rule(other, 2)));
        scenario.encounter().table_rules.iter().map(|it| it.name.is(one)).collect::<Vec<_>>()
    };
    assert_eq!(order("fuel", "heat"), order("water", "heat"));
}

#[test]
fn an_expert_is_offered_each_rule_that_it_can_choose() {
    let rules = "play = 'expert'
        house_rules.dodge = { takes = 'reaction', use_if = 'false', then.stops = 1 }
        house_rules.rally = { takes = 'advantage', use_if = 'false', then.system_strain = -1 }
        house_rules.vent = { takes = 'maneuver', use_if = 'false', then.system_strain = -2 }";
    let offered = |more: &str| {
        let scenario = duel(&format!("{rules}\n{more}"));
        ["dodge", "rally", "vent"]
            .map(|rule| ship(&scenario, "gold").pilot().policy.names(&crate::text::Name::new(rule)))
    };
    assert_eq!(offered(""), [true; 3]);
    assert_eq!(offered("sides.rebels.forbid = ['dodge', 'snap_roll']"), [false, true, true]);
}
