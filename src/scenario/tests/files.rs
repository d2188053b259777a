use std::fs;

use super::*;
use crate::scenario::{Catalogue, Section};
use crate::text::Name;

const UGLY: &str =
    "[classes.ugly]\nsilhouette = 3\nspeed = 2\narmor = 1\nhull_trauma_threshold = 5\nsystem_strain_threshold = 6\n";

/// Writes the files, and loads the first.
fn load<N: AsRef<str>, T: AsRef<str>>(files: &[(N, T)]) -> Result<Scenario, LoadError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name.as_ref());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text.as_ref()).unwrap();
    }
    Scenario::load(folder.path().join(files[0].0.as_ref()))
}

#[test]
fn a_file_beats_the_one_it_extends_and_its_includes() {
    let scenario = load(&[
        ("night/raid.toml", "extends = '../duel.toml'\nseed = 2\nships.gold.class = 'ugly'\nclasses.ugly.speed = 5"),
        ("duel.toml", &format!("seed = 7\ntrials = 9\ninclude = ['lib\\ugly.toml']\n{DUEL}")),
        ("lib/ugly.toml", UGLY),
    ])
    .unwrap();
    let class = &ship(&scenario, "gold").class;
    assert_eq!((scenario.id(), scenario.seed(), scenario.trials(), class.speed, class.armor), ("raid", 2, 9, 5, 1));
    assert!(set(&scenario, &["classes.ugly.armor=2"]).is_ok(), "the files are gone, and are not needed");
}

#[test]
fn a_complete_class_replaces_an_included_one_but_merges_over_an_extended_one() {
    let armed = format!("{UGLY}weapons.gun.damage = 4");
    let weapons = |link: &str, own: &str| {
        let top = format!("{link} = 'lower.toml'\n{}{UGLY}{own}", DUEL.replace("y-wing", "ugly"));
        ship(&load(&[("top.toml", &top), ("lower.toml", &armed)]).unwrap(), "gold").class.weapons.len()
    };
    assert_eq!([weapons("include", ""), weapons("extends", ""), weapons("include", "base = 'ugly'")], [0, 1, 1]);
}

#[test]
fn a_weapon_that_an_extended_file_adds_can_be_removed() {
    let base = format!("{DUEL}ships.tie.weapons.rocket.damage = 4\nships.tie.weapons.laser.damage = 4");
    let top = "extends = 'base.toml'\nships.tie.weapons = { rocket = false, laser = false }";
    assert!(ship(&load(&[("top.toml", top), ("base.toml", &base)]).unwrap(), "tie").class.weapons.is_empty());
}

#[test]
fn an_included_file_gives_only_its_catalogue_entries() {
    let scenario = load(&[("top.toml", &*format!("include = 'lib.toml'\n{DUEL}")), ("lib.toml", "seed = 5")]).unwrap();
    assert_eq!(scenario.seed(), 1);
    assert_eq!(scenario.warnings()[0].problem.to_string(), "`seed` is ignored in an included file");
}

#[test]
fn a_missing_file_and_a_cycle_are_named() {
    assert_only_fault(load(&[("a.toml", "include = 'gone.toml'")]), "'gone.toml': cannot read `");
    let cycle = faults(load(&[("a.toml", "extends = 'b.toml'"), ("b.toml", "include = 'a.toml'")]));
    assert!(cycle.len() == 1 && cycle[0].starts_with("'a.toml': the files go round in a circle"));
    assert_eq!(cycle[0].matches(".toml ->").count(), 2);
}

#[test]
fn includes_go_sixteen_deep_and_each_file_is_read_once() {
    let chain = |depth: usize| {
        // Read once for each path to it, the last file would be read ten to the power of `depth` times.
        let link = |n: usize| format!("include = [{}]\n", format!("'{}.toml',", n + 1).repeat(10));
        let mut files: Vec<_> = (0..depth).map(|n| (format!("{n}.toml"), link(n))).collect();
        files[0].1 += DUEL;
        files.push((format!("{depth}.toml"), UGLY.to_owned()));
        load(&files)
    };
    assert!(chain(16).is_ok());
    assert!(faults(chain(17))[0].contains("more than 16 levels of files"));
}

#[test]
fn the_values_of_all_the_files_count_together() {
    let half = format!("x = [{}]", "1,".repeat(200_000));
    let all = faults(load(&[("a.toml", "include = ['b', 'c', 'd']"), ("b", &half), ("c", &half), ("d", &half)]));
    assert_eq!(all.iter().filter(|fault| fault.contains("more than 400000 keys and values")).count(), 1, "{all:?}");
}

#[test]
fn a_catalogue_lists_its_own_entries_and_finds_stock_ones() {
    let catalogue = Catalogue::from_toml("fleet", "[classes.Mine]\nbase = 'x-wing'\narmor = 7").unwrap();
    assert_eq!(catalogue.own_names(Section::Classes), [Name::new("mine")]);
    assert_eq!(["mine", "x-wing"].map(|name| catalogue.class(&Name::new(name)).unwrap().armor), [7, 3]);
    assert!(Catalogue::from_toml("fleet", "[classes.mine]\narmor = 7").is_err());
}
