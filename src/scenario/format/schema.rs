//! The [`format`](super) as a JSON Schema, for editors.

use serde_json::{Map, Value, json};

use super::limits;
use super::shape::{Shape, TableShape};
use super::{FILE, FORMAT_VERSION, HOUSE_RULE_SWITCH};
use crate::scenario::build::TARGETINGS;
use crate::scenario::catalogue::lookup::Section;
use crate::scenario::catalogue::stock;
use crate::scenario::write::as_given;
use crate::text::Name;

/// It describes a file in the format's own spelling; the loader forgives more.
pub fn json_schema() -> Value {
    let mut root = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "A dogfight scenario" });
    add(&mut root, schema(&FILE));
    root["properties"]["format"]["maximum"] = FORMAT_VERSION.into();
    // `1e6` is a float to TOML, and "1M" a string.
    root["properties"]["trials"]["type"] = json!(["number", "string"]);
    for name in stock::names(Section::HouseRules) {
        let about = stock::named(Section::HouseRules, name).and_then(|(_, entry)| entry.text("about"));
        let switch = &mut root["properties"]["rules"]["properties"][name.as_str()];
        *switch = json!({ "description": format!("House rule: {}", about.unwrap_or_default()) });
        add(switch, schema(&Shape::HouseRule));
    }
    root
}

fn add(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}

fn schema(shape: &Shape) -> Value {
    let text = || json!({ "type": "string" });
    let list = |items: Value| json!({ "type": "array", "items": items, "maxItems": limits::LINES });
    match shape {
        Shape::Flag => json!({ "type": "boolean" }),
        Shape::Whole { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Shape::Amount { min, max } => json!({ "type": ["integer", "string"], "minimum": min, "maximum": max }),
        Shape::Ranks => json!({ "type": ["integer", "boolean"], "minimum": 0, "maximum": limits::TALENT_RANKS }),
        Shape::Talents => {
            let ranks = schema(&Shape::Ranks);
            let described = |name: &Name| {
                let mut property = json!({ "description": stock::find(Section::Talents, name)?.1.text("about") });
                add(&mut property, ranks.clone());
                Some((name.to_string(), property))
            };
            let stock: Map<_, _> = stock::names(Section::Talents).filter_map(described).collect();
            json!({ "anyOf": [{ "type": "object", "properties": stock, "additionalProperties": ranks }, list(text())] })
        }
        Shape::WholeOrAll => json!({ "type": ["integer", "boolean"], "minimum": 0 }),
        Shape::Sortie => json!({ "anyOf": [text(), { "$ref": "#" }] }),
        Shape::Number => json!({ "type": "number" }),
        Shape::Text | Shape::Name => text(),
        Shape::Word(words) => json!({ "enum": words }),
        Shape::WordOrText(words) => json!({ "anyOf": [{ "enum": words }, text()] }),
        Shape::Lines => json!({ "anyOf": [text(), list(text())] }),
        Shape::List(each) => json!({ "anyOf": [list(schema(each)), schema(each)] }),
        Shape::Target => json!({ "anyOf": [{ "enum": TARGETINGS.map(|(word, _)| word) }, text(), list(text())] }),
        Shape::OrFalse(shape) => json!({ "anyOf": [schema(shape), { "const": false }] }),
        Shape::OrBase(words, shape) => json!({ "anyOf": [schema(shape), { "enum": words }] }),
        Shape::Table(record) => match record.shorthand.and_then(|key| record.field(key)) {
            Some(field) if matches!(field.shape, Shape::Table(_)) => json!({ "anyOf": [text(), object(record)] }),
            Some(field) => json!({ "anyOf": [schema(&field.shape), object(record)] }),
            None => object(record),
        },
        Shape::HouseRule => json!({ "anyOf": [{ "type": "boolean" }, schema(&HOUSE_RULE_SWITCH)] }),
        Shape::Named { most, each, .. } => {
            json!({ "type": "object", "additionalProperties": schema(each), "maxProperties": most })
        }
    }
}

/// Nothing is required, since any file may be merged over another.
fn object(record: &TableShape) -> Value {
    let properties = record.fields.iter().map(|field| {
        let mut property = match field.default.as_ref().and_then(as_given) {
            Some(default) => {
                let shown = default.as_str().map_or(default.to_string(), |word| format!("`{word}`"));
                json!({ "description": format!("{} Default {shown}.", field.about), "default": default })
            }
            None => json!({ "description": field.about }),
        };
        add(&mut property, schema(&field.shape));
        (field.key.to_owned(), property)
    });
    let others = record.others.as_deref().map_or(false.into(), schema);
    json!({ "type": "object", "properties": properties.collect::<Map<_, _>>(), "additionalProperties": others })
}
