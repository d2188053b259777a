//! `dogfight import`, as a user runs it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use dogfight::{Scenario, Setting};
use tempfile::TempDir;

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

fn import(folder: &Path, arguments: &[&str], input: &str) -> Outcome {
    dogfight(folder, &[&["import"], arguments].concat(), input)
}

fn dogfight(folder: &Path, arguments: &[&str], input: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dogfight"));
    command.args(arguments).current_dir(folder);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/import")
}

fn snipe(armor: u8) -> String {
    format!("Snipe\nSilhouette 3 Speed 4 Handling 0 Defense 1/1 Armor {armor} Hull 9 Strain 9\nWeapons: None\n")
}

/// A folder with a `fleet.toml` that holds `text`.
fn fleet(text: &str) -> (TempDir, impl Fn() -> String + use<>) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("fleet.toml");
    fs::write(&path, text).unwrap();
    (folder, move || fs::read_to_string(&path).unwrap())
}

#[test]
fn every_imported_ship_fights_and_every_imported_character_flies() {
    let outcome = import(&fixtures(), &["."], "");
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    assert!(outcome.err.contains("Imported 11 ships and 4 characters;"), "{}", outcome.err);
    assert!(outcome.err.contains("Powered Stilts: it has no hull"), "{}", outcome.err);

    let (folder, _) = fleet(&outcome.out);
    let duel = "include = ['fleet.toml']\ntrials = 50\n\
        ships.a = { side = 'us', class = 'x-wing', pilot = 'ace' }\n\
        ships.b = { side = 'them', class = 'y-wing', pilot = 'ace' }";
    fs::write(folder.path().join("duel.toml"), duel).unwrap();
    let duel = Scenario::load(folder.path().join("duel.toml")).unwrap();
    let fleet: toml::Table = outcome.out.parse().unwrap();
    for (section, key) in [("classes", "ships.a.class"), ("characters", "ships.a.pilot")] {
        for name in fleet[section].as_table().unwrap().keys() {
            let results = duel.with(&[Setting::new(key, name)]).unwrap().run();
            assert!(results.get("b", "attacks").unwrap().value() > 0.0, "{name}");
        }
    }
}

#[test]
fn a_dash_reads_standard_input() {
    let outcome = import(&fixtures(), &["-"], &snipe(2));
    assert_eq!((outcome.code, outcome.err.as_str()), (0, "Imported 1 ship.\n"));
    assert!(outcome.out.starts_with("[classes.snipe]\nname = \"Snipe\"\nsilhouette = 3\n"), "{}", outcome.out);
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_class_file_rates_the_same_from_a_pipe_or_under_any_name() {
    let (folder, ugly) = (TempDir::new().unwrap(), include_str!("../scenarios/classes/ugly.toml"));
    let rate = |file: &str, input| {
        let outcome = dogfight(folder.path(), &["rate", file, "--against", "z-95", "--trials", "200"], input);
        assert_eq!((outcome.code, outcome.err.as_str()), (0, ""), "{file}");
        (outcome.out, fs::read_to_string(folder.path().join("results/ugly/rate.json")).unwrap())
    };
    let [toml, text] = ["ugly.toml", "ugly.txt"].map(|file| {
        fs::write(folder.path().join(file), ugly).unwrap();
        rate(file, "")
    });
    assert!(toml.1.contains("45000"), "{}", toml.1);
    assert_eq!(text, toml);
    assert_eq!(rate("-", ugly), toml);
}

#[test]
fn what_show_prints_imports_as_it_is() {
    for name in ["y-wing", "tie-ln", "yt-1300", "ace", "tie-pilot", "astromech"] {
        let shown = dogfight(&fixtures(), &["show", name], "").out;
        let outcome = import(&fixtures(), &["-"], &shown);
        assert_eq!((outcome.code, outcome.out), (0, shown), "{}", outcome.err);
    }
}

#[test]
fn a_missing_file_spares_the_others() {
    let outcome = import(&fixtures(), &["nowhere.csv", "fleet.csv"], "");
    assert_eq!((outcome.code, outcome.out.matches("[classes.").count()), (2, 3));
    assert!(outcome.err.contains("error: nowhere.csv: "), "{}", outcome.err);
}

#[test]
fn a_file_is_added_to_and_a_second_import_changes_nothing() {
    let own = "# Mine\r\ninclude = ['guns.toml']\r\n\r\n[classes.mine]\r\nbase = 'x-wing' # the best\r\n";
    let (folder, text) = fleet(own);
    fs::write(folder.path().join("guns.toml"), "").unwrap();
    let path = folder.path().join("fleet.toml");
    let first = import(&fixtures(), &["-", "--to", path.to_str().unwrap()], &snipe(2));
    let once = text();
    assert_eq!((first.code, first.out.as_str()), (0, ""), "{}", first.err);
    assert!(once.starts_with(&format!("{own}\r\n[classes.snipe]\r\n")), "{once}");

    let second = import(folder.path(), &["-", "--to", "fleet.toml"], &snipe(2));
    assert!(second.err.ends_with("fleet.toml: 0 added, 1 already there.\n"), "{}", second.err);
    assert_eq!(text(), once);
}

#[test]
fn an_edited_entry_is_kept_unless_it_is_to_be_replaced() {
    let own = "# Tuned\n[classes.Snipe]\nbase = 'x-wing'\n\n[classes.Snipe.weapons.gun]\ndamage = 1\n\n\
        # Mine\n[classes.mine]\nbase = 'y-wing'\n";
    let (folder, text) = fleet(own);
    let kept = import(folder.path(), &["-", "--to", "fleet.toml"], &snipe(7));
    assert!(kept.err.contains("other figures for `snipe`"), "{}", kept.err);
    assert_eq!(text(), own);

    let replaced = import(folder.path(), &["-", "--to", "fleet.toml", "--replace"], &snipe(7));
    assert_eq!(replaced.code, 0, "{}", replaced.err);
    assert!(text().starts_with("# Tuned\n[classes.Snipe]\nname = \"Snipe\"\n"), "{}", text());
    assert!(text().contains("armor = 7") && !text().contains("gun"), "{}", text());
    assert!(text().ends_with("\n# Mine\n[classes.mine]\nbase = 'y-wing'\n"), "{}", text());
}

/// The file `own`, once its snipe is replaced by one with `weapon`.
fn replaced(own: &str, weapon: &str) -> String {
    let (folder, text) = fleet(own);
    let outcome = import(folder.path(), &["-", "--to", "fleet.toml", "--replace"], &snipe(7).replace("None", weapon));
    assert!(outcome.code == 0 && outcome.err.contains("1 replaced"), "{}", outcome.err);
    text()
}

const LASER: &str = "Laser (Fire Arc Forward; Damage 6; Critical 3; Range Close)";

#[test]
fn a_replaced_entry_keeps_its_comments_with_their_keys() {
    let own = "[classes.snipe] # header\nbase = 'x-wing' # gone\n# above\nArmor = 1 # beside\n\n\
        # table\n[classes.snipe.weapons.laser]\ndamage = 1 # deep\narcs = [\n  'fore', # in a list\n]\n# last\n";
    let text = replaced(own, LASER);
    for part in [
        "[classes.snipe] # header\n# gone (base)\nname = ",
        "\n# above\narmor = 7 # beside\n",
        "\n# table\n# deep (weapons.laser.damage)\n# in a list\nweapons.laser = {",
        "}\n# last\n",
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }
    assert_eq!(replaced(&text.replace("armor = 7", "armor = 2"), LASER), text);
}

#[test]
fn comments_outlive_an_entry_in_any_layout() {
    for own in [
        "[classes]\n# one\nsnipe = { base = 'x-wing' } # two\n# three\nmine = { base = 'y-wing' }\n",
        "[classes]\nsnipe = { # one\n  base = 'x-wing', # two\n  # three\n}\n",
        "classes = {\n# one\nsnipe = { base = 'x-wing', armor = 1 # two\n}, # three\nmine = { base = 'y-wing' } }\n",
        "# one\nclasses.snipe.base = 'x-wing' # two\n# three\nclasses.snipe.armor = 1\n",
        "[classes.snipe]\nbase = 'x-wing'\n# one\ndefense.fore = 2 # two\nweapons.gun = { damage = 1 } # three\n",
    ] {
        let text = replaced(own, LASER);
        assert_eq!(
            ["# one", "# two", "# three", "armor = 7", "damage = 6"].map(|part| text.matches(part).count()),
            [1; 5],
            "{text}"
        );
    }
}

#[test]
fn a_replaced_entry_has_only_the_new_imports_warnings() {
    let own = "[classes.snipe]\n# import warning: no weapons were found\n# mine\nbase = 'x-wing'\n";
    let text = replaced(own, &LASER.replace(')', "; Sunder)"));
    let comments: Vec<_> = text.lines().filter(|line| line.starts_with('#')).collect();
    assert_eq!(comments, ["# mine", "# import warning: weapon \"Laser\": the quality Sunder is not simulated"]);
}

#[test]
fn a_file_that_does_not_load_or_would_not_is_left_alone() {
    for own in ["my shopping list", "classes = { mine = { base = 'x-wing' } }"] {
        let (folder, text) = fleet(own);
        let outcome = import(folder.path(), &["-", "--to", "fleet.toml"], &snipe(2));
        assert_eq!((outcome.code, text().as_str()), (2, own));
        assert!(outcome.err.contains("fleet.toml was left as it is"), "{}", outcome.err);
    }
}

#[test]
fn a_failed_import_writes_nothing() {
    let folder = TempDir::new().unwrap();
    assert_eq!(import(folder.path(), &["-", "--to", "fleet.toml"], "no ship here").code, 2);
    assert_eq!(import(folder.path(), &["-", "--to", "."], &snipe(2)).code, 3);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_link_and_the_mode_of_its_file_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, text) = fleet("");
    let [file, link] = ["fleet.toml", "link.toml"].map(|name| folder.path().join(name));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&file, &link).unwrap();
    assert_eq!(import(folder.path(), &["-", "--to", "link.toml"], &snipe(2)).code, 0);
    assert!(link.is_symlink() && text().starts_with("[classes.snipe]"));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_leveldb_pack_imports_from_beside_its_folder() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("pack")).unwrap();
    for file in fs::read_dir(fixtures().join("../ordinary/leveldb")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join("pack").join(file.file_name())).unwrap();
    }
    let outcome = import(folder.path(), &["pack"], "");
    assert!(outcome.code == 0 && outcome.out.starts_with("[classes.sanderling-scout]"), "{}", outcome.err);
}
