//! The switches of the `[rules]` table: their keys, and reading and writing them. All of it follows from their entries.

use toml::Table;

use super::shape::{Field, Shape, TableShape};
use crate::rules::{Form, Keyword, Number, Switch, SwitchValue, Switches};
use crate::scenario::fault::{Faults, Problem};
use crate::scenario::tree::node::{Node, Value};
use crate::text::fold;

pub fn field(switch: Switch) -> Field {
    let entry = switch.entry();
    let number =
        |it: &Number| super::field(it.key, Shape::within(it.limits.clone()), it.about).or(i64::from(it.default));
    let numbers = entry.numbers.iter().map(number);
    let field = |shape| super::field(switch.word(), shape, entry.about);
    match (entry.form, entry.numbers) {
        (Form::Flag { .. }, []) => field(Shape::Flag),
        (Form::Flag { .. }, _) => field(Shape::Switch(TableShape::new(numbers))),
        (Form::Words(words), []) => field(Shape::Word(words)).or(words[0]),
        (Form::Words(words), _) => {
            let mode = super::field("mode", Shape::Word(words), "How the rule works.").or(words[1]);
            field(TableShape::new([mode].into_iter().chain(numbers)).short_for("mode")).or(words[0])
        }
        (Form::Whole, numbers) => Field { key: switch.word(), about: entry.about, ..number(&numbers[0]) },
    }
}

pub fn read(rules: &Node, faults: &mut Faults) -> Switches {
    let mut switches = Switches::default();
    for (switch, node) in Switch::all().filter_map(|switch| Some((switch, rules.get(switch.word())?))) {
        let (entry, value) = (switch.entry(), &mut switches[switch]);
        value.choice = match (entry.form, &node.value) {
            (Form::Flag { default }, &Value::Flag(given)) => (given != default).into(),
            (Form::Flag { .. }, given) => matches!(given, Value::Table(_)).into(),
            (Form::Words(words), _) => {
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
        if let Some((min, max)) =
            number("min").zip(number("max")).filter(|(min, max)| min > max && value.differs_from_default())
        {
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
    let has_numbers = value.differs_from_default() && !entry.numbers.is_empty();
    match entry.form {
        Form::Flag { .. } if has_numbers => table(None),
        Form::Flag { default } => (default != value.differs_from_default()).into(),
        Form::Words(words) if !has_numbers => word(words),
        Form::Words(words) => table(Some(word(words))),
        Form::Whole => value.numbers[0].into(),
    }
}
