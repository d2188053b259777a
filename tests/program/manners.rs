//! What reaches the terminal, and the commands that the program and its README hand out.

use crate::support::{HEADLINE, Sandbox, files, project};

#[test]
fn prose_is_wrapped_to_a_narrow_terminal() {
    let sandbox = Sandbox::new();
    for (line, start, end) in [
        ("run duel.toml", "Wins: ", "Each ship"),
        ("run duel.toml", "Assumed", "Results are in"),
        ("compare duel.toml --change ships.gold.armor=4", "seed 1", "subject"),
    ] {
        let output = sandbox.command(&format!("{line} --trials 100")).env("COLUMNS", "50").output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let prose = &text[text.find(start).unwrap()..text.find(end).unwrap()];
        let widest = prose.lines().map(|line| line.chars().count()).max().unwrap();
        assert!((35..=50).contains(&widest), "{prose}");
    }
}

/// With colour forced, the streams pass escape codes on as they do for a terminal.
#[cfg(unix)]
#[test]
#[ignore = "long; .ci/run runs it"]
fn escape_codes_in_a_files_name_are_not_printed() {
    const NAME: &str = "a\x1b]0;title\x07\x1b[41m";
    let sandbox = Sandbox::new();
    sandbox.write(&format!("in/{NAME}.toml"), format!("expect = ['rounds > 99']\n{HEADLINE}"));
    sandbox.write(&format!("in/{NAME}bad.toml"), "ships = [");
    sandbox.write(&format!("{NAME}.csv"), "name,silhouette,speed,armor,hull trauma,system strain\nSkiff,3,4,1,10,8\n");
    for line in [
        "check in",
        "check @missing.toml",
        "run in --trials 10 --out @",
        "run in --trials 10 --format csv",
        "run in --trials 10 --format json",
        "run in/@.toml --trials 10",
        "run in --trials 10 --shard 1/1 --out shards --format csv",
        "merge shards",
        "run duel.toml --junit @.csv",
        "run duel.toml -@.toml",
        "run duel.toml --@.toml",
        "run duel.toml --trials @.toml",
        "replay in/@.toml",
        "compare duel.toml in/@.toml --trials 10",
        "compare duel.toml in/@.toml --trials 10 --format csv",
        "optimize duel.toml --ship gold --trials 10 --to @best.toml",
        "import @.csv",
        "import @.csv --to @fleet.toml",
        "rate @.csv --against x-wing --trials 10",
        "init @new.toml",
    ] {
        let mut command = sandbox.command(&line.replace('@', NAME));
        let output = command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            !said.is_empty() && !["\x1b]", "\x07", "\x1b[41m"].iter().any(|it| said.contains(it)),
            "{line}: {said:?}"
        );
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn the_readmes_commands_work_in_an_empty_folder() {
    let sandbox = Sandbox::new();
    std::fs::remove_file(sandbox.path("duel.toml")).unwrap();
    for (path, text) in files(&project("tests/fixtures/import/oggdude")) {
        sandbox.write(path.to_str().unwrap(), text);
    }
    sandbox.ok("init");
    let readme = include_str!("../../README.md");
    let commands: Vec<_> =
        readme.lines().filter_map(|row| row.split_once("| `dogfight ")?.1.strip_suffix("` |")).collect();
    assert!(commands.len() >= 8);
    for command in commands {
        let trials = if command.starts_with("import") { "" } else { "--trials 500" };
        sandbox.ok(&format!("{} {trials}", command.replace('"', "'")));
    }
}

#[test]
fn no_name_turns_the_text_beside_it_round() {
    const OVERRIDE: char = '\u{202e}';
    let sandbox = Sandbox::new();
    let ships = HEADLINE.split_once("[ships").unwrap().1.replace("\"y-wing\"", "'mine'").replace("rebels", "reb@els");
    let scenario =
        "name = 'A @title'\nexpect = ['rounds > 99']\nclasses.mine = { base = 'y-wing', name = \"M\\u202eine\" }";
    sandbox.write(
        &format!("in/a{OVERRIDE}b.toml"),
        format!("{scenario}\n[ships{ships}").replace('@', &OVERRIDE.to_string()),
    );
    sandbox.write(&format!("in/bad{OVERRIDE}.toml"), format!("x{OVERRIDE} = ["));
    for line in [
        "run in --trials 10 --html --junit out/j.xml --markdown out/m.md --out out",
        "run in --trials 10 --format json --out out",
        "run in/a@b.toml --trials 10 --fights out/f.csv --out out",
        "sweep in/a@b.toml --trials 10 --vary name=x@y,z --html --out out",
        "rate in/a@b.toml --against z-95 --scripted --trials 10 --html --out out",
        "replay in/a@b.toml --format json",
        "check in",
        "run --@",
    ] {
        let ran = sandbox.run(&line.replace('@', &OVERRIDE.to_string()));
        assert!(!(ran.stdout + &ran.stderr).contains(OVERRIDE), "{line}");
    }
    let files = sandbox.files("out");
    assert!(["run.html", "sweep.html", "rate.html"].iter().all(|it| sandbox.path("out/ab").join(it).exists()));
    files.iter().for_each(|(path, text)| assert!(!text.contains(OVERRIDE), "{}", path.display()));
}

#[test]
fn a_page_names_no_folder_of_this_machine() {
    let sandbox = Sandbox::new();
    let home = sandbox.path("").display().to_string();
    sandbox.write("mine.toml", "classes.mine.base = 'z-95'");
    let rate = format!("rate '{home}mine.toml' '--against={home}mine.toml,y-wing' --scripted --trials 10");
    sandbox.ok(&format!("{rate} --out base"));
    sandbox.ok(&format!("{rate} --html '--baseline={home}base' --junit '{home}new/j.xml' '--markdown={home}m.md'"));
    let page = sandbox.read("results/mine/rate.html");
    assert!(page.contains("--baseline=base") && !page.contains(&home), "{page}");
}
