use super::*;

#[test]
fn each_fault_is_reported_once_at_its_place() {
    for (more, fault) in [
        ("trails = 5", "trails: unknown key `trails` [did you mean `trials`?]"),
        ("format = 2\nnovelty = 1", "2: the file is in format 2, and this program reads format 1"),
        ("range = 'shrot'", "'shrot': `range` cannot be `shrot` [did you mean `short`?]"),
        ("max_rounds = 0", "0: `max_rounds` must be from 1 to 1000"),
        ("max_rounds = 2.5", "2.5: `max_rounds` takes a whole number"),
        ("trials = 10.5", "10.5: `trials` takes a whole number"),
        ("trials = nan", "nan: `trials` takes a whole number"),
        ("seed = -1", "-1: `seed` must be from 0"),
        ("seed = 1\nSeed = 2", "Seed: `Seed` is given twice"),
        ("ships.Gold.armor = 1", "Gold: `Gold` is given twice"),
        ("seed = 1 2", "1 2: this is not valid TOML"),
        ("ships.gold.defense = 1", "1: `defense` takes a table"),
        ("ships.gold.defense.port = 1", "1: a ship of silhouette 3 has no port zone"),
        ("ships.gold.start.defense.starboard = 1", "1: a ship of silhouette 3 has no starboard zone"),
        ("ships.gold.start.speed = 5", "5: `start.speed` is 5, past the ship's top speed of 4"),
        ("ships.gold.start.system_strain = 11", "11: `start.system_strain` is 11, past the ship's threshold of 10"),
        ("ships.gold.group_size = 2", "2: `gold` cannot fly in groups"),
        ("ships.gold.policy = 'evasiv'", "'evasiv': unknown policy `evasiv` [did you mean `evasive`?]"),
        ("ships.gold.weapons.lazer = false", "false: there is no weapon `lazer` to remove [did you mean `laser`?]"),
        ("ships.gold.weapons.lazer.crit = 1", "lazer: the weapon `lazer` needs `damage`"),
        ("ships.gold.weapons.laser.arcs = []", "[]: the weapon `laser` has no arcs"),
        ("ships.gold.weapons.laser.sunder = true", "sunder: unknown weapon key or quality `sunder`"),
        ("ships.gold.crew.pilot = 'ace'", "'ace': the name `pilot` is taken"),
        ("ships.gold.crew.r2.role = 'engineer'", "r2: the crew member `r2` needs `character`"),
        ("ships.gold.crew.r2 = { character = 'ace', count = 2 }", "2: only minions come in numbers"),
        (
            "ships.gold.crew.r2 = { character = 'ace', weapons = ['iron'] }",
            "'iron': unknown weapon `iron` [did you mean `ion`?]",
        ),
        ("ships.gld.armor = 4", "gld: the ship `gld` needs `side` and `pilot` [did you mean to change `gold`?]"),
        ("ships.fight = { side = 'rebels', class = 'z-95', pilot = 'ace' }", "fight: the name `fight` is taken"),
        (
            "ships.Rebels = { side = 'rebels', class = 'z-95', pilot = 'ace' }",
            "Rebels: the name `Rebels` is taken by a side",
        ),
        ("ships.'red 5' = { side = 'rebels', class = 'z-95', pilot = 'ace' }", "'red 5': `red 5` cannot be a name"),
        (
            "ships.red = { side = 'rebel', class = 'z-95', pilot = 'ace' }",
            "'rebel': a fight needs two sides, and this has 3",
        ),
        (
            "ships.red = { side = 'rebels', clas = 'z-95', pilot = 'ace' }",
            "clas: unknown key `clas` [did you mean `class`?]",
        ),
        ("sides.rebel.goal = 'escape'", "rebel: unknown side `rebel` [did you mean `rebels`?]"),
        ("sides.rebels.protect = 'tie'", "'tie': `rebels` cannot protect `tie`"),
        ("sides.rebels.protect = 'gld'", "'gld': unknown ship `gld`"),
        ("classes.unused.speed = 3", "unused: the class `unused` needs `silhouette`, `armor`,"),
        ("classes.unused.base = 'y-wng'", "'y-wng': unknown class `y-wng` [did you mean `y-wing`?]"),
        ("classes.a.base = 'b'\nclasses.b.base = 'a'", "'a': the bases go round in a circle: a -> b -> a"),
        ("characters.me.base = 'me'", "'me': the bases go round in a circle: me -> me"),
        ("characters.me.talents.dogde = 1", "dogde: unknown talent `dogde`"),
        ("characters.me.talents.master_pilot = 2", "master_pilot: `master_pilot` must be from 0 to 1"),
        (
            "policies.unused.script = '''\naim\natack if in_range\n'''",
            "atack: unknown verb `atack` [did you mean `attack`?]",
        ),
        ("policies.unused.target = 'weekest'", "'weekest': unknown target `weekest` [did you mean `weakest`?]"),
        ("policies.standard.target = ['gold', 'tie', 'ti']", "'ti': unknown ship `ti`"),
        ("policies.standard.target = ['gold']", "['gold']: `target` names no enemy of `gold`"),
        ("rules.threat = ['strain if sped > 1']", "sped: unknown variable `sped` [did you mean `speed`?]"),
        ("rules.difficulty = { min = 4, max = 2 }", "difficulty: the lower bound, 4, is above the upper one, 2"),
        ("metrics.rounds = 'draw'", "'draw': the name `rounds` is taken by a built-in metric"),
        (
            "variants.slow.ships.gold.start.speed = 9",
            "9: `start.speed` is 9, past the ship's top speed of 4 [this is in the variant `slow`]",
        ),
    ] {
        assert_only_fault(Scenario::from_toml(&format!("{DUEL}{more}")), fault);
    }
}

#[test]
fn a_group_starts_within_the_threshold_of_its_smallest_unit() {
    let start = |count: u8, hull: u8| {
        let keys = format!("count = {count}, group_size = 3, start.hull_trauma = {hull}");
        with_ship(&format!("class = 'tie-ln', pilot = 'tie-pilot', {keys}"), "")
    };
    assert!(start(6, 18).is_ok() && start(5, 12).is_ok());
    assert_only_fault(start(5, 13), "13: `start.hull_trauma` is 13, past the ship's smallest group's threshold of 12");
}

#[test]
fn all_faults_come_at_once_from_the_top_of_the_file() {
    let text = "expect = ['gold.lots < 1']\n[ships.gold]\nside = 'a'\nclass = 'y-wng'\npilot = 'vetran'\n\
                [ships.tie]\nside = 'b'\nclass = 'tie-ln'\npilot = 'ace'\ncuont = 2\n[policies.p]\nscript = 'fly if sped > 1'";
    let places: Vec<_> =
        faults(Scenario::from_toml(text)).iter().map(|it| it.split(':').next().unwrap().to_owned()).collect();
    assert_eq!(places, ["lots", "'y-wng'", "'vetran'", "cuont", "fly", "sped"]);
}

#[test]
fn an_error_prints_as_a_compilers_does() {
    let error = Scenario::from_toml(&format!("{DUEL}ships.gold.armr = 4")).unwrap_err();
    let lines = [
        "error: unknown key `armr`",
        " --> scenario:9:12",
        "  |",
        "9 | ships.gold.armr = 4",
        "  |            ^^^^",
        "  |",
        "  = help: did you mean `armor`?",
    ];
    assert_eq!(error.to_string(), lines.join("\n"));
    assert!(error.render(true).contains('\x1b'));
}

#[test]
fn a_file_without_ships_is_told_from_one_that_misspells_them() {
    let shipless = |text| Scenario::from_toml(text).unwrap_err().is_shipless();
    assert!(shipless("") && shipless("[classes.mine]\nbase = 'y-wing'") && shipless("[package]\nversion = 1"));
    assert!(!shipless("[ship.gold]\nside = 'a'") && !shipless("[ships.gold") && !shipless("[[ships]]\nside = 'a'"));
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_scenario_past_a_limit_is_refused() {
    let repeat = |times, line: &dyn Fn(usize) -> String| (0..times).map(line).collect::<String>();
    let fleet =
        |times, keys: &str| repeat(times, &|n| format!("ships.s{n} = {{ side = 'rebels', pilot = 'ace', {keys} }}\n"));
    for (more, limit) in [
        (fleet(199, "class = 'z-95'"), "200 ship entries"),
        (fleet(2, "class = 'z-95', count = 500"), "1000 ships on a side"),
        (fleet(1, "class = 'star-destroyer', count = 200"), "20000 mounts in all"),
        (
            fleet(1, "class = 'z-95', count = 500")
                + &repeat(20, &|n| format!("variants.v.ships.s0.crew.c{n} = 'ace'\n")),
            "10000 crew in all",
        ),
        (format!("policies.p.script = '''{}'''", "aim\n".repeat(201)), "200 lines in a list"),
        (
            format!("policies.p.script = '''{}'''\n", format!("aim {}if true\n", " ".repeat(1_000)).repeat(200))
                + &repeat(11, &|n| {
                    format!(
                        "policies.p{n}.base = 'p'\nships.gold.crew.c{n} = {{ character = 'ace', policy = 'p{n}' }}\n"
                    )
                }),
            "2 MB of policy lines",
        ),
        (repeat(98, &|n| format!("ships.gold.weapons.w{n}.damage = 1\n")), "100 weapons on a ship"),
        (format!("expect = [{}]", "1,".repeat(400_000)), "400000 keys and values"),
        (
            fleet(100, "class = 'z-95'")
                + &repeat(30, &|n| format!("classes.z-95.weapons.w{n}.damage = 1\n"))
                + &repeat(100, &|n| format!("variants.v{n}.seed = {n}\n")),
            "100000 weapons and crew over all variants",
        ),
        (
            format!("policies.standard.script = '''{}'''\n", format!("aim {}if true\n", " ".repeat(1_000)).repeat(200))
                + &repeat(100, &|n| format!("variants.v{n}.seed = {n}\n")),
            "4 MB of policy lines over all variants",
        ),
        (
            repeat(34, &|n| format!("characters.c{n}.base = 'c{}'\n", n + 1)) + "characters.c34 = 'ace'",
            "32 bases in a chain",
        ),
    ] {
        let faults = faults(Scenario::from_toml(&format!("{DUEL}{more}")));
        assert!(faults.len() == 1 && faults[0].contains(&format!("more than {limit}")), "{limit}: {faults:#?}");
    }
    assert_only_fault(
        Scenario::from_toml(&"#".repeat(3 << 20)),
        ": cannot read `scenario`: it is larger than the limit of 2 MB",
    );
    assert!(faults(Scenario::from_toml(&format!("x = {}", "[".repeat(100_000))))[0].contains("80 levels of nesting"));
    assert_eq!(faults(Scenario::from_toml(&repeat(500, &|n| format!("k{n} = 1\n")))).len(), 100);
}

#[test]
fn the_limit_on_bases_does_not_depend_on_the_order_of_the_tables() {
    for (bases, is_allowed) in [(31, true), (32, true), (33, false), (40, false)] {
        let base = |n: usize| if n == 1 { "y-wing".to_owned() } else { format!("c{}", n - 1) };
        let mut tables: Vec<_> = (1..=bases).map(|n| format!("classes.c{n}.base = '{}'\n", base(n))).collect();
        for reorder in [|_| {}, |it| it.reverse(), |it| it.rotate_left(20)] as [fn(&mut [String]); 3] {
            reorder(&mut tables);
            assert_eq!(Scenario::from_toml(&format!("{DUEL}{}", tables.concat())).is_ok(), is_allowed, "{bases}");
        }
    }
}
