//! The [`format`](super) as a JSON Schema, for editors.

use serde_json::{Map, Value, json};

use super::limits;
use super::shape::{Shape, TableShape};
use super::{FILE, FORMAT_VERSION};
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
        Shape::Talents => {
            let ranks = json!({ "type": ["integer", "boolean"], "minimum": 0, "maximum": limits::TALENT_RANKS });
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
        Shape::Switch(record) => json!({ "anyOf": [{ "type": "boolean" }, object(record)] }),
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
    json!({ "type": "object", "properties": properties.collect::<Map<_, _>>(), "additionalProperties": false })
}
