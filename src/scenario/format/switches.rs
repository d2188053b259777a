//! The switches of the `[rules]` table: their keys, and reading and writing them. All of it follows from their entries.

use toml::Table;

use super::shape::{Field, Record, Shape};
use crate::rules::{Form, Keyword, Switch, SwitchValue, Switches};
use crate::scenario::fault::{Faults, Problem};
use crate::scenario::tree::node::{Node, Value};
use crate::text::fold;

pub fn field(switch: Switch) -> Field {
    let entry = switch.entry();
    let numbers =
        entry.numbers.iter().map(|it| Field { key: it.key, shape: Shape::within(it.limits.clone()), about: it.about });
    let shape = match (entry.form, entry.numbers) {
        (Form::Flag { .. }, []) => Shape::Flag,
        (Form::Flag { .. }, _) => Shape::Switch(Record::new(numbers)),
        (Form::Words(words) | Form::WordsInTable(words), []) => Shape::Word(words),
        (Form::Words(words) | Form::WordsInTable(words), _) => {
            let mode =
                Field { key: "mode", shape: Shape::Word(words), about: "In a table, the default turns the rule on." };
            Record::new([mode].into_iter().chain(numbers)).short_for("mode")
        }
        (Form::Whole, numbers) => Shape::within(numbers[0].limits.clone()),
    };
    Field { key: switch.word(), shape, about: entry.about }
}

pub fn read(rules: &Node, faults: &mut Faults) -> Switches {
    let mut switches = Switches::default();
    for (switch, node) in Switch::all().filter_map(|switch| Some((switch, rules.get(switch.word())?))) {
        let (entry, value) = (switch.entry(), &mut switches[switch]);
        value.choice = match (entry.form, &node.value) {
            (Form::Flag { default }, &Value::Flag(given)) => (given != default).into(),
            (Form::Flag { .. }, given) => matches!(given, Value::Table(_)).into(),
            (Form::Words(words) | Form::WordsInTable(words), _) => {
                let word = node.as_text().or_else(|| node.text("mode")).map(fold);
                words.iter().position(|known| Some(fold(known)) == word).unwrap_or(1) as u8
            }
            (Form::Whole, _) => 0,
        };
        for (number, given) in entry.numbers.iter().zip(&mut value.numbers) {
            let written =
                if matches!(entry.form, Form::Whole) { rules.whole(switch.word()) } else { node.whole(number.key) };
            *given = written.unwrap_or(*given);
        }
        let number = |key| entry.numbers.iter().position(|it| it.key == key).map(|at| f64::from(value.numbers[at]));
        if let Some((min, max)) = number("min").zip(number("max")).filter(|(min, max)| min > max && value.is_on()) {
            faults.add(Problem::Backwards { min, max }, &node.place);
        }
    }
    switches
}

pub fn write(switch: Switch, value: SwitchValue) -> toml::Value {
    let entry = switch.entry();
    let word = |words: &[&str]| toml::Value::from(words[usize::from(value.choice)]);
    let table = |mode: Option<toml::Value>| {
        let numbers =
            entry.numbers.iter().zip(value.numbers).map(|(number, given)| (number.key.to_owned(), given.into()));
        mode.map(|mode| ("mode".to_owned(), mode)).into_iter().chain(numbers).collect::<Table>().into()
    };
    let has_numbers = value.is_on() && !entry.numbers.is_empty();
    match entry.form {
        Form::Flag { .. } if has_numbers => table(None),
        Form::Flag { default } => (default != value.is_on()).into(),
        Form::Words(words) if !has_numbers => word(words),
        Form::Words(words) | Form::WordsInTable(words) => table(Some(word(words))),
        Form::Whole => value.numbers[0].into(),
    }
}
