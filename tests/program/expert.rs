//! The expert: its keys, its sameness on any threads, and how well it plays.

use std::collections::HashMap;

use dogfight::{Estimate, Scenario, Setting};

use crate::support::{HEADLINE, Row, Sandbox, rows};

fn win(summary: &[Row], side: &str) -> f64 {
    summary.iter().find(|row| row["subject"] == side && row["metric"] == "win").unwrap()["value"].parse().unwrap()
}

/// The lines that ran for a ship, from `tactics.csv`.
fn lines_run(sandbox: &Sandbox, ship: &str) -> Vec<String> {
    let tactics = sandbox.csv("results/duel/tactics.csv").into_iter();
    tactics
        .filter(|row| row["subject"] == ship && row["outcome"] == "ran" && row["count"] != "0")
        .map(|row| row["text"].clone())
        .collect()
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn an_expert_beats_the_script_and_its_choices_are_told() {
    let sandbox = Sandbox::new();
    let summary = rows(&sandbox.ok("run duel.toml --expert rebels --trials 4000 --format csv").stdout);
    assert!(win(&summary, "rebels") > 0.72, "{summary:?}");
    assert!(lines_run(&sandbox, "gold").contains(&"expert: attack torpedo".to_owned()));
    assert!(lines_run(&sandbox, "tie").iter().all(|line| !line.starts_with("expert")));
    assert!(sandbox.ok("replay duel.toml --set ships.gold.policy=expert").stdout.contains("expert: attack"));
}

#[test]
fn an_expert_follows_its_orders_and_leaves_alone_what_is_forbidden() {
    let sandbox = Sandbox::new();
    let orders = "[policies.orders]\nscript = ['evasive', 'expert']\nforbid = ['torpedo']";
    sandbox.write("duel.toml", format!("{HEADLINE}\n{orders}"));
    sandbox.ok("run duel.toml --trials 1000 --set ships.gold.policy=orders --set 'sides.rebels.forbid=[\"push\"]'");
    let lines = lines_run(&sandbox, "gold");
    assert!(["evasive", "expert: attack laser"].iter().all(|line| lines.contains(&(*line).to_owned())), "{lines:?}");
    assert!(!lines.iter().any(|line| line.contains("torpedo") || line.contains("push")), "{lines:?}");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn an_expert_plays_for_the_condition_that_it_is_given() {
    let settings =
        [Setting::new("sides.rebels.play", "expert"), Setting::new("sides.rebels.plays_for", "gold.escaped")];
    let scenario = Scenario::from_toml(HEADLINE).unwrap().with(&settings).unwrap();
    let results = scenario.with(&[Setting::new("trials", 1000)]).unwrap().run();
    assert!(results.get("gold", "escaped").unwrap().value() > 0.2);
}

#[test]
fn a_slip_in_a_key_is_named() {
    let sandbox = Sandbox::new();
    let slips = [
        ("--expert rebles", "did you mean `rebels`?"),
        ("--set sides.rebels.play=exprt", "did you mean `expert`?"),
        ("--set 'sides.rebels.forbid=[\"torpedoe\"]'", "unknown verb or weapon `torpedoe`"),
        ("--set sides.rebels.plays_for=gold.survivd", "did you mean `survived`?"),
        ("--set 'policies.standard.script=[\"expert\", \"aim\"]'", "as the last line of `script`"),
    ];
    for (flags, message) in slips {
        let ran = sandbox.run(&format!("run duel.toml {flags}"));
        assert!(ran.code == 2 && ran.stderr.contains(message), "{flags}\n{}", ran.stderr);
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn experts_give_the_same_bytes_on_any_threads_and_through_shards() {
    let sandbox = Sandbox::new();
    sandbox.write("small.toml", DUELS[0].scenario());
    let run = "run small.toml --expert all --trials 1003 --set 'sides.us.plays_for=us.win and rounds < 9'";
    sandbox.ok(&format!("{run} --threads 1 --out one"));
    sandbox.ok(&format!("{run} --threads 3 --out three"));
    for shard in 1..=2 {
        sandbox.ok(&format!("{run} --shard {shard}/2 --out shards"));
    }
    sandbox.ok("merge shards --out merged");
    assert_eq!(sandbox.files("one/small"), sandbox.files("three/small"));
    assert_eq!(sandbox.files("one/small"), sandbox.files("merged/small"));
}

#[test]
fn attack_best_goes_by_expected_damage_unless_a_weapon_has_that_name() {
    let sandbox = Sandbox::new();
    let replay =
        "replay duel.toml --set 'policies.standard.script=[\"attack best\"]' --set sides.rebels.initiative=first";
    let first_shot = |flags: &str| {
        let story = sandbox.ok(&format!("{replay} {flags}")).stdout;
        story.lines().find(|line| line.ends_with(" zone")).unwrap().split_whitespace().next().unwrap().to_owned()
    };
    assert_eq!(first_shot(""), "torpedo");
    assert_eq!(
        first_shot("--set ships.gold.weapons.torpedo.inaccurate=4 --set ships.gold.weapons.laser.damage=12"),
        "laser"
    );
    assert_eq!(first_shot("--set 'ships.gold.weapons.best={damage=1}'"), "best");
}

/// A duel that is small enough to solve. The hero goes first, and may only aim, stay on target, push and attack.
struct Duel {
    hull: [i32; 2],
    /// Of the hero's gun, the hero's missiles and the foe's gun.
    damage: [i32; 3],
    missiles: u8,
    pushes: u8,
}

const DUELS: [Duel; 3] = [
    Duel { hull: [8, 12], damage: [2, 5, 3], missiles: 1, pushes: 1 },
    Duel { hull: [12, 20], damage: [3, 6, 4], missiles: 2, pushes: 2 },
    Duel { hull: [10, 16], damage: [2, 4, 2], missiles: 1, pushes: 0 },
];
const ROUNDS: u8 = 20;

/// The net successes on each face.
const ABILITY: &[i32] = &[0, 0, 0, 0, 1, 1, 1, 2];
const PROFICIENCY: &[i32] = &[0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2];
const BOOST: &[i32] = &[0, 0, 0, 0, 1, 1];
const DIFFICULTY: &[i32] = &[0, 0, 0, 0, 0, -1, -1, -2];

/// The chance of each number of successes, for Agility 3 and Gunnery 1. Every miss counts as 0.
fn successes(is_upgraded: bool, aims: u8) -> [f64; 9] {
    let own = [PROFICIENCY, if is_upgraded { PROFICIENCY } else { ABILITY }, ABILITY, DIFFICULTY, DIFFICULTY];
    let mut chances = [0.0; 13];
    chances[4] = 1.0;
    for die in own.into_iter().chain(vec![BOOST; aims.into()]) {
        let before = std::mem::take(&mut chances);
        for (net, chance) in (0..).zip(before).filter(|&(_, chance)| chance > 0.0) {
            die.iter().for_each(|face| chances[(net + face) as usize] += chance / die.len() as f64);
        }
    }
    std::array::from_fn(|net| if net == 0 { chances[..=4].iter().sum() } else { chances[net + 4] })
}

/// At some point of the hero's turn.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Position {
    round: u8,
    trauma: [i32; 2],
    missiles_fired: u8,
    pushes: u8,
    was_on_target: bool,
    on_target: bool,
    maneuvers: u8,
    aims: u8,
    has_attacked: bool,
}

impl Duel {
    fn scenario(&self) -> String {
        let Self { hull: [ours, theirs], damage: [gun, missile, foes_gun], missiles, pushes } = self;
        let (strain, figures) = (2 * pushes + 1, "silhouette = 3\nspeed = 3\narmor = 0\nsystem_strain_threshold = 9");
        format!(
            "max_rounds = {ROUNDS}
            rules.threat = []
            policies.plain = {{ script = ['attack'], spend = [] }}
            [sides.us]
            initiative = 'first'
            play = 'expert'
            forbid = [
                'decelerate', 'close_in', 'withdraw', 'flank', 'come_about', 'evasive', 'angle_shields', 'trade',
                'damage_control', 'restart', 'boost_shields', 'plot_course', 'fire_discipline', 'manual_repairs',
                'slice', 'spoof_missiles', 'boost_self', 'hinder', 'maneuver', 'upgrade_self', 'upgrade_target',
                'knock_out', 'cripple',
            ]
            [ships.hero]
            side = 'us'
            policy = 'plain'
            pilot = {{ agility = 3, gunnery = 1, strain_threshold = {strain} }}
            {figures}
            hull_trauma_threshold = {ours}
            weapons = {{ gun.damage = {gun}, missile = {{ damage = {missile}, limited_ammo = {missiles} }} }}
            [ships.foe]
            side = 'them'
            policy = 'plain'
            pilot = {{ agility = 3, gunnery = 1 }}
            {figures}
            hull_trauma_threshold = {theirs}
            weapons.gun.damage = {foes_gun}"
        )
    }

    /// The hero's chance to win with best play: value iteration, from the last round back.
    fn value(&self, at: Position, known: &mut HashMap<Position, f64>) -> f64 {
        if at.trauma[1] > self.hull[1] {
            return 1.0;
        } else if at.trauma[0] > self.hull[0] || at.round == ROUNDS {
            return 0.0;
        } else if let Some(&value) = known.get(&at) {
            return value;
        }
        let mut attack = |after: Position, target: usize, damage: i32, chances: [f64; 9]| -> f64 {
            let outcome = |(successes, chance): (i32, f64)| {
                let mut after = after;
                after.trauma[target] += if successes > 0 { damage + successes } else { 0 };
                chance * self.value(after, known)
            };
            (0..).zip(chances).map(outcome).sum()
        };
        let turn = Position { on_target: false, maneuvers: 0, aims: 0, has_attacked: false, ..at };
        let next_round = Position { round: at.round + 1, was_on_target: at.on_target, ..turn };
        let mut best = attack(next_round, 0, self.damage[2], successes(at.on_target, 0));
        for missile in (0..=u8::from(at.missiles_fired < self.missiles)).filter(|_| !at.has_attacked) {
            let after = Position { has_attacked: true, aims: 0, missiles_fired: at.missiles_fired + missile, ..at };
            let chances = successes(at.on_target || at.was_on_target, at.aims);
            best = best.max(attack(after, 1, self.damage[usize::from(missile)], chances));
        }
        if at.maneuvers == 0 || (at.maneuvers == 1 && at.pushes < self.pushes) {
            let paid = Position { maneuvers: at.maneuvers + 1, pushes: at.pushes + at.maneuvers, ..at };
            for after in [Position { aims: at.aims + 1, ..paid }, Position { on_target: true, ..paid }] {
                best = best.max(self.value(after, known));
            }
        }
        known.insert(at, best);
        best
    }

    fn experts_win(&self, trials: u64, seed: u64) -> Estimate {
        let scenario = Scenario::from_toml(&format!("trials = {trials}\nseed = {seed}\n{}", self.scenario()));
        scenario.unwrap().run().get("us", "win").unwrap()
    }
}

#[test]
#[ignore = "it takes 400,000 fights of each duel to see half a point"]
fn the_expert_is_within_half_a_point_of_best_play() {
    for duel in DUELS {
        let (best, win) = (duel.value(Position::default(), &mut HashMap::new()), duel.experts_win(400_000, 1));
        println!("{best} {win:?}");
        // To do better than best play, it would have to break a rule or see the dice.
        assert!((best - 0.005..best + 0.003).contains(&win.value()), "{best} {win:?}");
    }
}

#[test]
#[ignore = "it practises with 40 seeds"]
fn intervals_cover_the_mean_over_practice_seeds() {
    let scenario = Scenario::from_toml(HEADLINE).unwrap();
    let win = |seed: u64| {
        let settings =
            [Setting::new("sides.rebels.play", "expert"), Setting::new("trials", 50_000), Setting::new("seed", seed)];
        scenario.with(&settings).unwrap().run().get("rebels", "win").unwrap()
    };
    let wins: Vec<_> = (1..=40).map(win).collect();
    let mean = wins.iter().map(Estimate::value).sum::<f64>() / wins.len() as f64;
    let covering = wins.iter().map(Estimate::interval).filter(|&(low, high)| (low..=high).contains(&mean)).count();
    println!("{covering} {mean} {wins:?}");
    // True 95% intervals fall short of this once in 70 sets of seeds.
    assert!(covering >= 35, "{covering} of 40 cover {mean}");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn experts_who_cannot_catch_other_experts_still_give_chase() {
    let sandbox = Sandbox::new();
    let crew = "crew = { top.character = 'veteran', belly.character = 'rookie', fixer = { character = 'mechanic', role = 'engineer' } }";
    sandbox.write(
        "run.toml",
        format!(
            "sides.party.goal = 'escape'
        ships.freighter = {{ side = 'party', class = 'yt-1300', pilot = 'rookie', {crew} }}
        ships.tie = {{ side = 'empire', class = 'tie-ln', pilot = 'tie-pilot', count = 8, group_size = 2 }}"
        ),
    );
    let [alone, both] = ["party", "all"].map(|who| {
        let rows = crate::support::rows(
            &sandbox.ok(&format!("run run.toml --trials 5000 --format csv --expert {who}")).stdout,
        );
        rows.iter().find(|row| row["subject"] == "party" && row["metric"] == "win").unwrap()["value"]
            .parse::<f64>()
            .unwrap()
    });
    assert!(both < alone + 0.05, "{both} {alone}");
}

/// The fighter's torpedoes outrange the freighter's turrets.
const OUTRANGED: &str = "
policies.plain = { script = ['close_in if not in_range', 'aim if in_range', 'attack'] }
ships.fighter = { side = 'red', class = 'x-wing', pilot = 'veteran' }
[ships.freighter]
side = 'blue'
class = 'yt-1300'
pilot = 'veteran'
policy = 'plain'
crew = { top = { character = 'veteran', role = 'gunner' }, belly = { character = 'veteran', role = 'gunner' } }";

#[test]
#[ignore = "long; .ci/run runs it"]
fn an_expert_finds_another_style_and_the_briefing_says_what_is_left_without_it() {
    let sandbox = Sandbox::new();
    sandbox.write("it.toml", OUTRANGED);
    let text = sandbox.ok("advise it.toml --side red --trials 2000").stdout;
    assert!(text.contains("Staying out of reach is worth") && text.contains("fly away"), "{text}");
    let rows = sandbox.csv("results/it/advise.csv");
    let value = |kind: &str, play: &str| -> f64 {
        rows.iter().find(|row| row["kind"] == kind && row["play"] == play).unwrap()["value"].parse().unwrap()
    };
    assert!(value("play", "expert") > value("play", "script") + 0.5 && value("out_of_reach", "expert") > 0.4, "{text}");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn an_expert_starts_from_the_stock_crew_when_its_own_script_is_poor() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "it.toml",
        "range = 'long'
        policies.idle = { script = ['aim'], spend = [] }
        ships.red = { side = 'rebels', class = 'x-wing', pilot = 'veteran', count = 6 }
        ships.tie = { side = 'empire', class = 'tie-ln', pilot = 'tie-pilot', count = 21, group_size = 3 }",
    );
    let win = |flags: &str| {
        win(&rows(&sandbox.ok(&format!("run it.toml --trials 4000 --format csv {flags}")).stdout), "rebels")
    };
    let (stock, expert) = (win(""), win("--set ships.red.policy=idle --expert rebels"));
    assert!(expert > stock - 0.03, "{expert} {stock}");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn an_expert_without_a_gun_never_aims() {
    let sandbox = Sandbox::new();
    let ship = "[ships.gold]\nside = 'rebels'\nclass = 'yt-1300'\npilot = 'rookie'\ncrew.fixer = { character = 'mechanic', role = 'engineer' }";
    let rest = "ships.tie = { side = 'empire', class = 'tie-ln', pilot = 'tie-pilot', count = 3 }";
    sandbox.write("duel.toml", format!("{rest}\n{ship}"));
    sandbox.ok("run duel.toml --trials 1000 --expert rebels");
    let tactics = sandbox.csv("results/duel/tactics.csv");
    let of_fixer: Vec<_> = tactics.iter().filter(|row| row["crew"] == "fixer" && row["list"] == "script").collect();
    assert!(!of_fixer.is_empty() && of_fixer.iter().all(|row| !row["text"].ends_with(" aim")), "{of_fixer:?}");
}

#[test]
fn a_gain_allows_for_the_luck_of_practice_only_where_an_expert_flies() {
    let sandbox = Sandbox::new();
    let rows = rows(&sandbox.ok("optimize duel.toml --ship gold --trials 20k --format csv").stdout);
    let widths = |policy: &str| {
        let row = rows.iter().find(|row| row["policy"] == policy).unwrap();
        let figure = |column: &str| row[column].parse::<f64>().unwrap();
        (figure("gain_high") - figure("gain_low"), figure("ci_high") - figure("ci_low"))
    };
    let (gain, level) = widths("expert");
    assert!(gain > 0.9 * level, "{gain} {level}");
    // At worst, two scripts are as if on unrelated dice.
    let (gain, level) = widths("gunner");
    assert!(gain < 1.5 * level, "{gain} {level}");
}
