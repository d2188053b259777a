use super::*;

#[test]
fn what_would_do_nothing_is_pointed_out_with_a_remedy() {
    let mine = |keys: &str| format!("ships.gold.policy = 'mine'\npolicies.mine = {{ {keys} }}\n");
    for (more, warning) in [
        (
            mine("script = ['attack rocket', 'attack']"),
            "the pilot of `gold` can never use this line: the ship has no weapon called `rocket`",
        ),
        (
            mine("react = ['snap_roll']"),
            "the pilot of `gold` can never use this line: they have no talent, attachment or house rule `snap_roll` that can be used here",
        ),
        (mine("script = ['attack laser', 'attack ion', 'autofire']"), "nobody aboard `gold` can fire `torpedo`"),
        (
            mine("script = 'attack'") + "characters.veteran.talents.true_aim = 1",
            "the talent `true_aim` does nothing for the pilot of `gold`: no line",
        ),
        ("characters.veteran.talents.dead_to_rights = 1".into(), "the talent `dead_to_rights` does nothing"),
        (
            "ships.gold.crew.han = { character = 'smuggler', role = 'copilot' }".into(),
            "the talent `adversary` does nothing for `han` aboard `gold`: it only works for a pilot",
        ),
        ("ships.gold.crew.wes = 'ace'".into(), "there is no turret left for `wes` aboard `gold`"),
        (
            "characters.veteran = { tier = 'rival', strain_threshold = 9, wound_threshold = 15 }".into(),
            "this `strain_threshold` does nothing",
        ),
        ("characters.tie-pilot.gunnery = 2".into(), "skill ranks do nothing for the pilot of `tie`"),
        ("characters.tie-pilot.tier = 'rival'".into(), "`group_skills` do nothing for the pilot of `tie`"),
        (
            "rules.snap_roll = true\npolicies.standard.react = []".into(),
            "the house rule `snap_roll` is on, and no policy uses it",
        ),
        ("ships.gold.policy = 'runner'".into(), "every ship of `rebels` runs away"),
        ("ships.tie.arrives_round = 31".into(), "`tie` arrives after the last round"),
        ("characters.tie-pilot.talents.master_pilot = 1".into(), "the talent `master_pilot` does nothing"),
        (
            "[classes.y-wing]\nsilhouette = 3\nspeed = 4\narmor = 4\nhull_trauma_threshold = 9\nsystem_strain_threshold = 9"
                .into(),
            "this class replaces the stock `y-wing` whole",
        ),
        ("rules.chase = true".into(), "`chase` is on, and neither side is fleeing"),
        ("sides.rebels.lead = 'gold'".into(), "`lead` does nothing without a chase"),
        (
            "rules.chase = true\nsides.rebels.goal = 'escape'\nsides.empire.lead = 'tie'".into(),
            "`lead` does nothing for `empire`, since the other side is the quarry",
        ),
        ("sides.rebels.goal = 'escape'\npolicies.standard.script = 'attack'".into(), "the goal of `rebels` is to escape, and none of its scripts"),
    ] {
        let scenario = duel(&more);
        let [found] = scenario.warnings() else { panic!("{more}: {:#?}", scenario.warnings()) };
        assert!(found.problem.to_string().starts_with(warning), "{}", found.problem);
        assert!(found.help.is_some() && found.place.is_some());
    }
}

#[test]
fn sound_scenarios_get_no_warning() {
    for more in [
        "",
        "rules = { snap_roll = true, brace = true, recover_strain = true }",
        "rules.chase = true\nships.gold.policy = 'runner'",
        "sides.rebels.goal = 'escape'\nships.gold.policy = 'runner'",
        "sides.rebels.destiny = 1\ncharacters.veteran.talents = { dead_to_rights = 1, master_pilot = true }",
    ] {
        assert_eq!(duel(more).warnings(), [], "{more}");
    }
}

#[test]
fn a_users_unusable_line_stays_and_a_ships_batteries_share_one_warning() {
    let keys = "class = 'star-destroyer', pilot = 'ace', battery_policy = 'mine'";
    let scenario = with_ship(keys, "policies.mine.script = ['true_aim', 'attack']").unwrap();
    assert_eq!((scenario.warnings().len(), ship(&scenario, "it").crew[1].policy.script.len()), (1, 2));
}
