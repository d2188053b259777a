//! Whichever field of a file is renamed, retyped or nested, the import is the same, or a message names that field.

use std::fs;
use std::sync::LazyLock;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::import::sheets::labels::Stat;
use crate::text::squash;

const FIXTURES: [&str; 23] = [
    "import/adversaries.json",
    "import/avocet.json",
    "import/dotterel.md",
    "import/fleet.csv",
    "import/forum.txt",
    "misread/adversaries.csv",
    "misread/bomb-arc.xml",
    "ordinary/columns.csv",
    "ordinary/flat-json.json",
    "ordinary/foundry-attachment.json",
    "ordinary/foundry-effects-pc.json",
    "ordinary/oggdude-refit.xml",
    "faults/foundry-1903.json",
    "faults/foundry-crew.json",
    "faults/foundry-mult.json",
    "faults/foundry-weapon-attachment.json",
    "faults/hyperdrive-export.json",
    "faults/lines-dropped.txt",
    "faults/named-weapons.json",
    "faults/oggdude-as-json.json",
    "faults/oggdude-companion.xml",
    "faults/oggdude-owned-vehicle.xml",
    "faults/skill-objects.json",
];

/// What a changed name begins with, and a value of the wrong type.
const ODD: &str = "quux";

#[derive(Debug)]
struct Change {
    fixture: &'static str,
    field: String,
    text: String,
}

fn original(fixture: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(fixture)).unwrap()
}

/// Each field's name, and the whole value with that field changed.
fn json_changes(value: &Value) -> Vec<(String, Value)> {
    let mut changes = Vec::new();
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        for (field, changed) in json_changes(item) {
            changes.push((field, value.clone()));
            changes.last_mut().unwrap().1[index] = changed;
        }
    }
    for (name, inner) in value.as_object().into_iter().flatten() {
        let with = |new_name: &str, new: Value| -> Value {
            let fields = value.as_object().unwrap().clone().into_iter();
            fields
                .map(|(key, old)| if key == *name { (new_name.to_owned(), new.clone()) } else { (key, old) })
                .collect()
        };
        let retyped = match inner {
            Value::String(_) => json!([inner, ODD]),
            Value::Array(_) => json!({ODD: true}),
            _ => json!(ODD),
        };
        let own = [with(&format!("{ODD}_{name}"), inner.clone()), with(name, retyped), with(name, json!({ODD: inner}))];
        changes.extend(own.into_iter().chain([with(name, json!([inner]))]).map(|changed| (name.clone(), changed)));
        changes.extend(json_changes(inner).into_iter().map(|(field, changed)| (field, with(name, changed))));
    }
    changes
}

fn xml_changes(text: &str) -> Vec<(String, String)> {
    let document = roxmltree::Document::parse(text).unwrap();
    let elements = document.root_element().descendants().filter(|it| it.is_element()).skip(1);
    let changes = elements.flat_map(|element| {
        let name = element.tag_name().name();
        let inner: String = element.children().map(|child| &text[child.range()]).collect();
        let is_text = !inner.contains('<') && inner.parse::<i64>().is_err() && inner.parse::<bool>().is_err();
        let retyped = if is_text { format!("{inner}</{name}><{name}>{ODD}") } else { ODD.to_owned() };
        let changed = [
            (format!("{ODD}{name}"), inner.clone()),
            (name.into(), retyped),
            (name.into(), format!("<{ODD}>{inner}</{ODD}>")),
        ];
        changed.map(|(tag, inner)| {
            let (before, after) = (&text[..element.range().start], &text[element.range().end..]);
            (name.to_owned(), format!("{before}<{tag}>{inner}</{tag}>{after}"))
        })
    });
    changes.collect()
}

/// Text has no nesting. Each label that opens a line or stands in the first is renamed, and each number becomes a word.
fn text_changes(text: &str) -> Vec<(String, String)> {
    let replaced = |at: usize, length: usize, new: &str| format!("{}{new}{}", &text[..at], &text[at + length..]);
    let mut changes = Vec::new();
    for (at, c) in text.char_indices() {
        let (before, line) = (&text[..at], text[at..].lines().next().unwrap_or_default());
        let label = line.split([':', ',']).next().unwrap_or_default();
        let opens = before.is_empty() || before.ends_with('\n') || before.ends_with(',') && !before.contains('\n');
        if opens
            && c.is_alphabetic()
            && label.len() < 30
            && (label != line || !before.contains('\n'))
            && !label.contains(|c: char| "(\"".contains(c) || c.is_ascii_digit())
        {
            changes.push((label.to_owned(), replaced(at, 0, &format!("{ODD} "))));
        }
        let digits = line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len());
        if digits > 0 && before.ends_with([' ', ',']) {
            changes.push((ODD.to_owned(), replaced(at, digits, ODD)));
        }
    }
    changes
}

static CHANGES: LazyLock<Vec<Change>> = LazyLock::new(|| {
    let of_fixture = |fixture: &'static str| {
        let text = original(fixture);
        let changes = match fixture.rsplit('.').next() {
            Some("json") => {
                let changes = json_changes(&serde_json::from_str(&text).unwrap());
                changes.into_iter().map(|(field, value)| (field, value.to_string())).collect()
            }
            Some("xml") => xml_changes(&text),
            _ => text_changes(&text),
        };
        changes.into_iter().map(move |(field, text)| Change { fixture, field, text })
    };
    FIXTURES.into_iter().flat_map(of_fixture).collect()
});

fn messages(imported: &Imported) -> Vec<String> {
    warnings(imported).into_iter().chain(imported.failures.iter().map(ToString::to_string)).collect()
}

/// What is wrong with the import of a change, if anything.
fn silent_difference(Change { fixture, field, text }: &Change) -> Option<String> {
    let (before, after) = (import_bytes(original(fixture).as_bytes()), import_bytes(text.as_bytes()));
    let figures = |it: &Imported| -> Vec<String> {
        // A name in a table's first column is the user's to change.
        let lines = it.toml().replace(&format!("{ODD} "), "").replace(&format!("{ODD}-"), "");
        lines.lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect()
    };
    let new: Vec<String> = messages(&after).into_iter().filter(|it| !messages(&before).contains(it)).collect();
    let names = [field.as_str(), Stat::labelled(field).map_or(ODD, Stat::title), ODD].map(squash);
    let is_named = new.iter().any(|message| names.iter().any(|name| squash(message).contains(name)));
    (figures(&before) != figures(&after) && !is_named).then(|| format!("{fixture}: {field}: {new:?}\n{text}"))
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn a_changed_field_changes_nothing_or_is_named(index: prop::sample::Index) {
        prop_assert_eq!(silent_difference(index.get(&CHANGES)), None);
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn every_changed_field_changes_nothing_or_is_named() {
    let silent: Vec<String> = CHANGES.iter().filter_map(silent_difference).collect();
    assert!(silent.is_empty(), "{} of {}:\n\n{}", silent.len(), CHANGES.len(), silent.join("\n\n"));
}
