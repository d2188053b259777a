//! Placement, triggers, objectives, tasks and pressing on.

use super::cues::*;
use super::harness::{Setup, duel};
use crate::engine::Ending;
use crate::rules::{CriticalHit, Side};
use crate::scenario::Scenario;

fn side(setup: &Setup, keys: &str) -> Setup {
    setup.set(&format!("sides.attackers = {{ {keys} }}"))
}

const PORT: &str = "ships.port = { side = 'defenders', silhouette = 2, speed = 0, armor = 2, hull_trauma_threshold = 30, system_strain_threshold = 30 }";

#[test]
fn a_ship_starts_at_its_own_range() {
    let setup = duel().set("range = 'long'").wingman("navy", "blue", "start.range = 'close'");
    setup.fight("S").ends("navy.hull_trauma 5; blue.hull_trauma 0");
    duel().set("range = 'long'").red("start.range = 'close'").fight("S").ends("blue.hull_trauma 5");
}

#[test]
fn terrain_can_be_for_a_stretch_or_for_one_ship() {
    let trench = "stretches.trench = { terrain = 'light', near = 'blue', from = 'short', to = 'medium' }";
    let setup = duel().set("range = 'long'").set(trench).script("close_in").rounds(6);
    // Red is at 8, 6, 4, 2 and 0 as its turns begin.
    setup.fight("S S").sees([round(3), RED.does(TerrainCheck), round(4), RED.does(TerrainCheck), round(5)]);
    duel().blue("terrain = 'dense'").script("").fight("S").sees([BLUE.does(TerrainCheck)]);
    duel().set("terrain = 'dense'").red("terrain = 'clear'").script("").fight("S").sees([BLUE.does(TerrainCheck)]);
}

#[test]
fn a_ship_can_start_worn() {
    let worn = duel().gun("limited_ammo = 5").red("start = { crew_strain = 3, ammo.gun = 1 }");
    worn.rounds(2).fight("-").ends("red.attacks 1; red.crew_strain 3");
    let damaged = duel().blue("start.critical_hits = ['engine_damaged', 'fire']").spend("crit");
    let story = damaged.fight("S! 1");
    story.sees([BLUE.does(HasCriticalHit(CriticalHit::EngineDamaged)), BLUE.has(TopSpeed(3))]);
    // Two are unrepaired, so a roll of 1 is 21. The fire did its strain before the fight.
    story
        .never(any!(Event::CriticalHit { result: Some((..=20 | 22.., _)), .. }))
        .ends("blue.crits_taken 1; blue.system_strain 1");
}

#[test]
fn an_inert_target_takes_no_turn_and_an_emplacement_fires() {
    duel().set(PORT).fight("-").turns("red; blue");
    let tower = duel().set(PORT).set("ships.port.weapons.gun = { damage = 6 }").script("");
    tower.fight("S").turns("red; blue; port").ends("red.hull_trauma 5");
}

#[test]
fn a_trigger_brings_a_ship_in_the_next_round() {
    let setup = duel().wingman("navy", "blue", "arrives_if = 'blue.attacked'").rounds(3);
    let story = setup.script("attack if round == 2").fight("-");
    story.sees([round(2), NAVY.does(IsCalled), round(3), NAVY.does(Arrives)]);
    setup.script("").fight("").never(any!(Event::Unit(_, Arrives)));
}

#[test]
fn a_ship_that_is_never_called_does_not_keep_its_side_in_the_fight() {
    let killed = |keys| duel().gun("damage = 30").wingman("navy", "blue", keys).rounds(2);
    killed("arrives_if = 'red.hull_trauma > 0'").fight("S").ends("attackers.win 1; fight.rounds 1");
    killed("arrives_if = 'blue.lost'").fight("S -").sees([round(2), NAVY.does(Arrives)]);
}

#[test]
fn a_carrier_launches_from_where_it_is_unless_it_is_lost() {
    let setup = duel().set("range = 'medium'").gun("damage = 30, range = 'long'").wingman(
        "navy",
        "blue",
        "carrier = 'blue', arrives_round = 2",
    );
    setup
        .rounds(2)
        .script("")
        .reply("withdraw if round == 1")
        .fight("")
        .sees([NAVY.does(Arrives), NAVY.has(Position(6))]);
    setup.rounds(2).fight("S").ends("attackers.win 1; fight.rounds 1");
}

#[test]
fn a_side_wins_or_loses_by_its_own_condition() {
    let trench =
        side(&duel().set(PORT), "wins_if = 'port.crits_taken > 0'").set("policies.red.target = ['port']").spend("crit");
    let story = trench.rounds(3).fight("S S! 1");
    story
        .sees([Cue::exactly(Event::Objective { side: Side::First, wins: true }), ending(Ending::Won(Side::First))])
        .ends("fight.rounds 2");
    let capture = side(&duel().wingman("navy", "blue", ""), "wins_if = 'blue.disabled', loses_if = 'blue.destroyed'");
    capture.gun("damage = 30, ion = true").fight("S").ends("attackers.win 1");
    capture.gun("damage = 30").fight("S").ends("defenders.win 1");
}

#[test]
fn holding_out_and_reaching_a_place_are_objectives() {
    side(&duel().script("").rounds(9), "wins_if = 'round >= 5'").fight("").ends("attackers.win 1; fight.rounds 4");
    let run = duel().set("range = 'long'").script("close_in").rounds(9);
    side(&run, "wins_if = 'red.position >= 4'").fight("").ends("attackers.win 1; fight.rounds 2");
    side(&run, "wins_if = 'red.range_to.blue <= short'").fight("").ends("fight.rounds 3");
}

#[test]
fn a_script_reads_any_ship_by_name() {
    let setup = duel().wingman("navy", "blue", "start.hull_trauma = 5").set("policies.red.target = ['blue']");
    setup
        .script("attack if navy.hull_trauma >= 5 and defenders.ships == 2 and not navy.lost")
        .fight("-")
        .ends("red.attacks 1");
    setup.script("attack if defenders.survived < 50%").fight("").ends("red.attacks 0");
}

#[test]
fn a_task_adds_up_successes_and_a_jump_can_wait_on_it() {
    let task = "tasks.drive = { by = 'red', skill = 'mechanics', difficulty = 3, setback = 1, successes = 3 }";
    let setup = duel().set(task).red("jump_needs = 'drive'").script("jump; work drive").rounds(4);
    let story = setup.fight("SS F SS S");
    story.pools("ggpppk ggpppk ggpppk ggpp").skips("jump", Skip::WaitsForTask);
    story.sees([RED.does(Works { task: 0, successes: 2 }), round(3), RED.does(Works { task: 0, successes: 3 })]);
    side(&setup, "wins_if = 'tasks.drive.done'").fight("SSS").ends("attackers.win 1; fight.rounds 1");
    setup.script("").reply("work drive").rounds(1).fight("").skips("work", Skip::NotTheirTask);
    setup.set("tasks.drive.allowed_if = 'range > close'").rounds(1).fight("").skips("work", Skip::TaskNotReady);
}

#[test]
fn a_policy_can_press_on_past_nearer_enemies() {
    let setup = duel()
        .set("range = 'short'")
        .wingman("navy", "blue", "start.range = 'close'")
        .script("close_in if not in_range; attack");
    let setup = setup.set("policies.red.target = ['blue']");
    setup.fight("S").ends("navy.hull_trauma 5");
    setup.set("policies.red.press_on = true").fight("S").ends("blue.hull_trauma 5");
}

#[test]
fn a_condition_that_restates_a_goal_gives_the_same_fights() {
    let results = |keys: &str| {
        let ships = "ships.gold = { side = 'rebels', class = 'y-wing', pilot = 'veteran', policy = 'runner' }
            ships.red = { side = 'rebels', class = 'x-wing', pilot = 'rookie' }
            ships.tie = { side = 'empire', class = 'tie-ln', pilot = 'tie-pilot', count = 3 }";
        let results = Scenario::from_toml(&format!("trials = 3000\nmax_rounds = 5\n{ships}\n{keys}")).unwrap().run();
        [("rebels", "win"), ("empire", "win"), ("fight", "rounds"), ("gold", "hull_trauma")]
            .map(|(it, metric)| results.get(it, metric).unwrap().value())
    };
    assert_eq!(results("sides.rebels.wins_if = 'tie.lost'"), results(""));
    assert_eq!(results("sides.rebels.wins_if = 'round > 5'"), results("sides.rebels.goal = 'survive'"));
    let by_goal = results("sides.rebels = { goal = 'escape', protect = 'gold' }");
    assert_eq!(results("sides.rebels = { wins_if = 'gold.escaped', loses_if = 'gold.lost' }"), by_goal);
    assert_ne!(by_goal, results(""));
}
