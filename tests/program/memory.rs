//! Input within the stated limits fits in memory, however many candidates or events it makes.

#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};

use crate::support::{HEADLINE, Sandbox, program};

/// Runs the command on `it.toml` with 200 MB to allocate.
#[track_caller]
fn assert_fits(scenario: &str, line: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("it.toml", scenario);
    let mut command = Command::new("sh");
    command.args(["-c", &format!("ulimit -d 200000 && exec \"$0\" {line} --threads 1")]).arg(program());
    let output = command.current_dir(sandbox.path("")).stdout(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{line}: {output:?}");
}

fn fleet(ships: u8, armor: u8) -> String {
    let ship = |n| {
        format!("ships.s{n} = {{ side = 'side{}', class = 'tie-ln', pilot = 'tie-pilot', armor = {armor} }}\n", n % 2)
    };
    (0..ships).map(ship).collect()
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn tune_does_not_hold_every_setting() {
    assert_fits(
        &fleet(40, 2),
        "tune it.toml --vary ships.s0.hull_trauma_threshold=1..400 --goal side0.win=50% --trials 1",
    );
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn outfit_and_balance_do_not_hold_every_set() {
    let attachment =
        |n| format!("attachments.x{n} = {{ price = {}, hull_trauma_threshold = {} }}\n", 100 + n, 9 + n % 5);
    let shop = (0..200).map(attachment).collect::<String>() + HEADLINE;
    assert_fits(&shop, "outfit it.toml --ship gold --credits 10k --scripted --trials 20");

    let weapon = |n| {
        format!(
            "[ships.gold.weapons.w{n}]\ndamage = 5\ncrit = 3\nlinked = 1\n[ships.gold.crew.c{n}]\ncharacter = 'rookie'\nweapons = ['w{n}']\n"
        )
    };
    let battery = HEADLINE.replace("count = 2", "count = 30") + &(0..40).map(weapon).collect::<String>();
    assert_fits(&battery, "balance it.toml --ship gold --goal rounds=3 --scripted --trials 20");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn replay_does_not_hold_the_whole_fight() {
    for format in ["text", "json"] {
        assert_fits(&format!("max_rounds = 200\n{}", fleet(200, 100)), &format!("replay it.toml --format {format}"));
    }
}
