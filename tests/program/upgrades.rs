//! Under the stock crews, nothing that is meant to help a ship makes its side worse off.

use crate::support::{Row, Sandbox, rows};

/// In each, `hero` is given one thing at a time.
const FIGHTS: [&str; 6] = [
    "ships.hero = { side = 'us', class = 'y-wing', pilot = 'veteran' }
     ships.foe = { side = 'them', class = 'tie-ln', pilot = 'tie-pilot', count = 3 }",
    "range = 'long'
     sides = { us.destiny = 2, them.destiny = 2 }
     ships.hero = { side = 'us', class = 'x-wing', pilot = 'veteran', count = 2 }
     ships.foe = { side = 'them', class = 'tie-interceptor', pilot = 'tie-ace', count = 3 }",
    "range = 'short'
     sides = { us.destiny = 1, them.destiny = 1 }
     ships.hero = { side = 'us', class = 'yt-1300', pilot = 'veteran', crew.top = { character = 'rookie' } }
     ships.foe = { side = 'them', class = 'tie-ln', pilot = 'tie-pilot', count = 9, group_size = 3 }",
    "range = 'medium'
     sides.us.goal = 'escape'
     ships.hero = { side = 'us', class = 'yt-1300', pilot = 'veteran', crew.top = { character = 'rookie' } }
     ships.foe = { side = 'them', class = 'tie-interceptor', pilot = 'tie-ace', count = 4 }",
    "range = 'medium'
     terrain = 'light'
     ships.hero = { side = 'us', class = 'z-95', pilot = 'veteran' }
     ships.foe = { side = 'them', class = 'tie-ln', pilot = 'tie-pilot', count = 3 }",
    "range = 'long'
     ships.hero = { side = 'us', class = 'b-wing', pilot = 'rookie', count = 2 }
     ships.foe = { side = 'them', class = 'cr90', pilot = 'veteran' }",
];

const STATS: [&str; 16] = [
    "speed",
    "handling",
    "armor",
    "hull_trauma_threshold",
    "system_strain_threshold",
    "defense.fore",
    "defense.aft",
    "pilot.agility",
    "pilot.intellect",
    "pilot.presence",
    "pilot.gunnery",
    "pilot.piloting",
    "pilot.mechanics",
    "pilot.astrogation",
    "pilot.cool",
    "pilot.strain_threshold",
];

/// The rule of each states a drawback.
const WITH_A_DRAWBACK: [&str; 2] = ["swoop-speed-modification", "gunnery-droid-brain"];

/// A known shortfall, of about 3 points: against a large ship that turns its guns each round, it pays to arrive or to act
/// a little later, and the stock crews do not hold back for that.
const SOONER: [&str; 8] = [
    "rapid_reaction",
    "pilot.presence",
    "pilot.cool",
    "speed",
    "high-output-ion-turbine",
    "overcharged-ion-engines",
    "ad-1s-boost-thrusters",
    "enhanced-repulsorlift",
];

/// A point, and half of one for the dice.
const SLACK: f64 = 0.015;
const TRIALS: [u32; 2] = [2_000, 40_000];

/// Each with the keys that give it to `hero`.
fn upgrades(sandbox: &Sandbox) -> Vec<(String, String)> {
    let listed = |part: &str| {
        let text = sandbox.ok(&format!("list {part}")).stdout;
        let entries = text.lines().skip(2).filter(|line| line.starts_with("  ") && !line.starts_with("   "));
        entries.map(|line| line.split_whitespace().next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let talents = listed("talents").into_iter().map(|it| (format!("pilot.talents.{it}=1 pilot.force_rating=1"), it));
    let attachments = listed("attachments").into_iter().map(|it| (format!("attachments=[\"{it}\"]"), it));
    let stats = STATS.map(|it| (format!("{it}+=1"), it.to_owned()));
    talents.chain(attachments).chain(stats).filter(|(_, name)| !WITH_A_DRAWBACK.contains(&name.as_str())).collect()
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn no_talent_attachment_or_better_stat_lowers_a_sides_chance() {
    let sandbox = Sandbox::new();
    let (upgrades, mut faults) = (upgrades(&sandbox), Vec::new());
    assert!(upgrades.len() > 150, "{upgrades:?}");
    for (number, fight) in FIGHTS.iter().enumerate() {
        sandbox.write("fight.toml", fight);
        let win = |keys: &str, trials: u32| -> f64 {
            let settings: String = keys.split_whitespace().map(|key| format!(" --set ships.hero.{key}")).collect();
            let run = sandbox.ok(&format!("run fight.toml --no-files --format csv --trials {trials}{settings}"));
            let is_win = |row: &&Row| row["subject"] == "us" && row["metric"] == "win";
            rows(&run.stdout).iter().find(is_win).unwrap()["value"].parse().unwrap()
        };
        let [roughly, before] = TRIALS.map(|trials| win("", trials));
        // The same dice make a short run enough to show which are in doubt.
        let asked = upgrades.iter().filter(|(_, name)| !(fight.contains("cr90") && SOONER.contains(&name.as_str())));
        for (keys, name) in asked.filter(|(keys, _)| win(keys, TRIALS[0]) < roughly - 0.002) {
            let change = win(keys, TRIALS[1]) - before;
            faults.extend((change < -SLACK).then(|| format!("fight {number}, at {before:.2}: {name} {change:+.3}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
