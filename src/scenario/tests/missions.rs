use super::sheets::warnings;
use super::{DUEL, assert_only_fault, duel};
use crate::report::run::assumptions;
use crate::scenario::{LoadError, Scenario};

fn with(more: &str) -> Result<Scenario, LoadError> {
    Scenario::from_toml(&format!("{DUEL}{more}"))
}

#[test]
fn a_condition_that_can_never_hold_gets_a_warning() {
    let is_blamed =
        |text: &str| warnings(&duel(&format!("sides.rebels.wins_if = '{text}'"))) == ["this condition can never hold"];
    for never in [
        "round > 31",
        "round < 2 and round > 4",
        "tie.wrecked",
        "tie.ships > 2",
        "tie.jumping",
        "tie.wingmen > 0",
        "false",
        "tie.lost and not tie.lost",
    ] {
        assert!(is_blamed(never), "{never}");
    }
    for possible in
        ["round > 30", "gold.wrecked", "tie.lost == 50%", "tie.hull_trauma > gold.hull_trauma", "gold.position < -3"]
    {
        assert!(!is_blamed(possible), "{possible}");
    }
    let task =
        "tasks.fix = { by = 'gold', skill = 'mechanics', difficulty = 1, allowed_if = 'in_range and round > 40' }";
    assert_eq!(warnings(&duel(task)), ["this condition can never hold"]);
    assert_eq!(warnings(&duel(&task.replace("round > 40", "speed > 2"))), [""; 0]);
}

#[test]
fn triggers_that_wait_on_one_another_get_a_warning() {
    let waves = |one: &str, two: &str| {
        let wave = |name, condition| {
            format!(
                "ships.{name} = {{ side = 'empire', class = 'tie-ln', pilot = 'tie-pilot', arrives_if = '{condition}' }}\n"
            )
        };
        warnings(&duel(&(wave("one", one) + &wave("two", two))))
    };
    assert_eq!(waves("two.arrived", "tie.any_lost"), [""; 0]);
    assert_eq!(waves("one.attacked", "tie.any_lost"), ["this condition can never hold"]);
    assert_eq!(waves("two.arrived", "one.any_lost"), ["this condition can never hold"; 2]);
    assert!(warnings(&duel("ships.tie.arrives_if = 'round >= 3'"))[0].starts_with("every ship of `empire` waits"));
}

#[test]
fn the_party_goes_on_and_must_be_in_the_next_fight() {
    let chain = |party: &str, more: &str| {
        let ship = |name, side, pilot| {
            format!("then.ships.{name} = {{ side = '{side}', class = 'z-95', pilot = '{pilot}' }}\n")
        };
        with(&(ship("red", party, "veteran") + &ship("tie", "empire", "tie-pilot") + more))
    };
    let scenario = chain("rebels", "").unwrap();
    assert!(scenario.encounter().sides[scenario.encounter().next.as_ref().unwrap().side.0].name.is("rebels"));
    let is_refused = |loaded: Result<_, LoadError>, why| loaded.is_err_and(|error| error.to_string().contains(why));
    assert!(is_refused(chain("party", ""), "the side that goes on is not in the next fight"));
    let both = "sides.rebels.goes_on = true\nsides.empire.goes_on = true";
    assert!(is_refused(chain("rebels", both), "only one side can go on"));
}

#[test]
fn a_name_that_stands_for_nothing_is_an_error() {
    assert_only_fault(with("sides.rebels.wins_if = 'ty.lost'"), "ty: unknown ship or side `ty`");
    assert_only_fault(
        with("sides.rebels.wins_if = 'tie.disabeld'"),
        "tie.disabeld: unknown variable `tie.disabeld` [did you mean `tie.disabled`?]",
    );
    assert_only_fault(with("sides.rebels.wins_if = 'tasks.fix.done'"), "fix: unknown task `fix`");
    assert_only_fault(with("sides.rebels.wins_if = 'in_range'"), "in_range: unknown variable");
    let script = "ships.gold.policy = 'p'\npolicies.p.script = 'attack if taget.speed > 2'";
    assert_only_fault(with(script), "taget: unknown ship or side `taget` [did you mean `target`?]");
    assert_only_fault(with("ships.gold.start.ammo.laser = 1"), "1: unknown weapon with Limited Ammo `laser`");
}

#[test]
fn ties_between_ships_must_make_sense() {
    assert_only_fault(with("ships.tie.leader = 'gold'"), "'gold': a leader must be of the wingmen's own side");
    assert_only_fault(with("ships.tie.carrier = 'tie'"), "'tie': a ship cannot carry itself");
    assert_only_fault(with("ships.gold.formation = 'attack'"), "'attack': only a ship that another names");
    assert_only_fault(with("tasks.fix = { skill = 'mechanics' }"), "fix: the task `fix` needs `by` and `difficulty`");
}

#[test]
fn a_chain_that_loops_is_refused_and_one_that_extends_its_first_file_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("one.toml", &format!("then = 'two.toml'\nrepairs = 'full'\n{DUEL}"));
    write("two.toml", "extends = 'one.toml'");
    assert_eq!(Scenario::load(folder.path().join("one.toml")).unwrap().encounter().sorties().count(), 2);
    write("two.toml", "extends = 'one.toml'\nthen = 'one.toml'");
    assert_only_fault(Scenario::load(folder.path().join("one.toml")), "'one.toml': the sorties go round in a circle");
}

#[test]
fn every_mechanism_is_assumed_aloud_and_written_out() {
    let scenario = duel(
        "ships.gold.start = { range = 'long', ammo.torpedo = 2, critical_hits = ['fire'] }
         ships.gold.jump_needs = 'fix'
         ships.gold.formation = 'screen'
         ships.wing = { side = 'rebels', class = 'tie-ln', pilot = 'tie-pilot', count = 2, leader = 'gold' }
         ships.base = { side = 'empire', class = 'yt-1300', speed = 0, terrain = 'light' }
         ships.tie.arrives_if = 'base.attacked'
         ships.tie.carrier = 'base'
         sides.rebels.wins_if = 'tasks.fix.done'
         tasks.fix = { by = 'gold', skill = 'mechanics', difficulty = 2, successes = 3 }
         stretches.belt = { terrain = 'dense', near = 'base', to = 'short' }",
    );
    let again = Scenario::from_toml(&scenario.resolved().to_string()).unwrap();
    assert_eq!(again.resolved(), scenario.resolved());
    let encounter = again.encounter();
    let said = assumptions::outline(encounter).iter().map(|(_, line)| line.to_string()).collect::<Vec<_>>().join("\n");
    let phrases = [
        "at long range from the enemy",
        "torpedo down to 2 and Fire!",
        "no jump until fix is done",
        "screen formation",
        "wingmen of gold",
        "in light terrain",
        "arriving once base.attacked, launched from base",
        "wins if tasks.fix.done",
        "fix takes 3 successes of Mechanics against pp, by gold",
        "belt is dense terrain",
        "the GM Kit",
    ];
    assert_eq!(Vec::from_iter(phrases.into_iter().filter(|phrase| !said.contains(phrase))), [""; 0], "{said}");
}
