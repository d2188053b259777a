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
    let mut command = Command::new(env!("CARGO_BIN_EXE_dogfight"));
    command.arg("import").args(arguments).current_dir(folder);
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
    assert_eq!(outcome.code, 2, "one vehicle has no hull threshold");
    assert!(outcome.err.contains("Imported 11 ships and 4 characters;"), "{}", outcome.err);
    assert!(outcome.err.trim_end().ends_with("; 1 could not be read."), "{}", outcome.err);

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
