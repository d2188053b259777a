mod bad_input;
mod changed_fields;
mod faults;
mod formats;
mod misread;
mod ordinary;
mod pasted;
mod workbooks;

use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::{SimpleFileOptions, ZipWriter};

use super::{Imported, import, import_bytes};
use crate::rules::{Keyword, Quality, ShipClass, Weapon, Zone};
use crate::scenario::Catalogue;

fn fixtures(names: &[&str]) -> Imported {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/import");
    loading(import(&names.iter().map(|name| folder.join(name)).collect::<Vec<_>>()))
}

fn pasted(text: impl AsRef<[u8]>) -> Imported {
    loading(import_bytes(text.as_ref()))
}

fn zipped(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn warnings(imported: &Imported) -> Vec<String> {
    imported.warnings.iter().map(|warning| warning.problem.to_string()).collect()
}

/// Holds every import of these tests to the promise that what it writes loads, and as the same figures.
fn loading(imported: Imported) -> Imported {
    let catalogue = Catalogue::from_toml("imported.toml", &imported.toml()).unwrap();
    for entry in &imported.classes {
        assert_eq!(catalogue.class(&entry.name).as_ref(), Some(&entry.figures));
    }
    for entry in &imported.characters {
        assert_eq!(catalogue.character(&entry.name).as_ref(), Some(&entry.figures));
    }
    imported
}

/// A line for each class, and under it a line for each of its weapons.
fn ships(imported: &Imported) -> Vec<String> {
    let lines = imported.classes.iter().flat_map(|entry| {
        [format!("{}: {}", entry.name, hull(&entry.figures))].into_iter().chain(entry.figures.weapons.iter().map(gun))
    });
    lines.collect()
}

/// In the book's order: silhouette, speed, handling, defense, armor, hull, strain.
fn hull(class: &ShipClass) -> String {
    let ShipClass { silhouette, speed, handling, armor, hull_trauma_threshold, system_strain_threshold, .. } = class;
    let defense: Vec<String> = class.zones().iter().map(|&zone| class.defense[zone].to_string()).collect();
    let defense = defense.join("/");
    let line = format!(
        "{silhouette} {speed} {handling:+} {defense} {armor} {hull_trauma_threshold} {system_strain_threshold}"
    );
    let massive = (class.massive > 0).then(|| format!("massive {}", class.massive));
    let extras =
        [massive, class.hyperdrive.then(|| "hyperdrive".into()), class.price.map(|price| format!("{price}cr"))];
    [line].into_iter().chain(extras.into_iter().flatten()).collect::<Vec<_>>().join(", ")
}

fn gun(weapon: &Weapon) -> String {
    let arcs: String = Zone::all().filter(|&zone| weapon.arcs.covers(zone)).map(|zone| &zone.word()[..1]).collect();
    let line = format!("  {}: {} {} {} {arcs}", weapon.name, weapon.damage, weapon.crit, weapon.range);
    let extras = [
        weapon.count.map(|count| format!("x{count}")),
        weapon.limited_ammo.map(|ammo| format!("ammo {ammo}")),
        weapon.personal_scale.then(|| format!("personal {}", weapon.skill)),
    ];
    let qualities = Quality::all().filter(|&it| weapon.has(it)).map(|it| format!("{it} {}", weapon.rank(it)));
    [line].into_iter().chain(extras.into_iter().flatten()).chain(qualities).collect::<Vec<_>>().join(", ")
}

/// Each of `parts` is in a warning, and in a comment of the output.
#[track_caller]
fn assert_noted(imported: &Imported, parts: &[&str]) {
    let toml = imported.toml();
    for part in parts {
        assert!(imported.warnings.iter().any(|warning| warning.to_string().contains(part)), "{part}: {toml}");
        assert!(toml.lines().any(|line| line.starts_with('#') && line.contains(part)), "{part}: {toml}");
    }
}

#[track_caller]
fn assert_refused(imported: &Imported, cause: &str) {
    let failures: Vec<String> = imported.failures.iter().map(ToString::to_string).collect();
    assert!(matches!(&failures[..], [only] if only.contains(cause)), "{cause}: {failures:?}");
}
