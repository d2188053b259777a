//! The switches of the `[rules]` table: their keys, and reading and writing them. All of it follows from their entries.

use toml::Table;

use super::shape::{Field, Shape, TableShape};
use crate::rules::{Form, Keyword, Switch, SwitchValue, Switches};
use crate::scenario::tree::node::Node;
use crate::text::fold;

pub fn field(switch: Switch) -> Field {
    let entry = switch.entry();
    let number = (entry.number.as_ref())
        .map(|it| super::field(it.key, Shape::within(it.limits.clone()), it.about).or(i64::from(it.default)));
    let field = |shape| super::field(switch.word(), shape, entry.about);
    match (entry.form, number) {
        (Form::Words(words), None) => field(Shape::Word(words)).or(words[0]),
        (Form::Words(words), Some(number)) => {
            let mode = super::field("mode", Shape::Word(words), "How the rule works.").or(words[1]);
            field(TableShape::new([mode, number]).short_for("mode")).or(words[0])
        }
        (Form::Whole, Some(number)) => Field { key: switch.word(), about: entry.about, ..number },
        _ => field(Shape::Flag),
    }
}

pub fn read(rules: &Node) -> Switches {
    let mut switches = Switches::default();
    for (switch, node) in Switch::all().filter_map(|switch| Some((switch, rules.get(switch.word())?))) {
        let (entry, value) = (switch.entry(), &mut switches[switch]);
        value.choice = match entry.form {
            Form::Flag { default } => (rules.flag(switch.word()) == Some(!default)).into(),
            Form::Words(words) => {
                let word = node.as_text().or_else(|| node.text("mode")).map(fold);
                words.iter().position(|known| Some(fold(known)) == word).unwrap_or(1) as u8
            }
            Form::Whole => 0,
        };
        let in_table = || node.whole(entry.number.as_ref()?.key);
        value.number = rules.whole(switch.word()).or_else(in_table).unwrap_or(value.number);
    }
    switches
}

pub fn write(switch: Switch, value: SwitchValue) -> toml::Value {
    let entry = switch.entry();
    match (entry.form, entry.number.as_ref().filter(|_| value.differs_from_default())) {
        (Form::Flag { default }, _) => (default != value.differs_from_default()).into(),
        (Form::Words(words), None) => words[usize::from(value.choice)].into(),
        (Form::Words(words), Some(number)) => {
            let mode = ("mode".to_owned(), words[usize::from(value.choice)].into());
            Table::from_iter([mode, (number.key.to_owned(), value.number.into())]).into()
        }
        (Form::Whole, _) => value.number.into(),
    }
}
