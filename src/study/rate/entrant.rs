//! The classes that a user names.

use std::sync::LazyLock;

use crate::rules::ShipClass;
use crate::scenario::{Catalogue, Section};
use crate::text::Name;

/// A class to rate, or to rate against.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub name: Name,
    pub class: ShipClass,
}

impl Entrant {
    pub fn all_in(catalogue: &Catalogue) -> Vec<Self> {
        let names = catalogue.own_names(Section::Classes).into_iter();
        names.filter_map(|name| Some(Self { class: catalogue.class(&name)?, name })).collect()
    }

    /// Every stock class.
    pub fn books() -> &'static [Self] {
        static BOOKS: LazyLock<Vec<Entrant>> =
            LazyLock::new(|| Entrant::named(Catalogue::stock_names(Section::Classes)));
        &BOOKS
    }

    /// By any of its names.
    pub fn stock(name: &str) -> Option<Self> {
        let class = Catalogue::stock().class(&Name::new(name))?;
        match Catalogue::stock_names(Section::Classes).into_iter().find(|known| known.is(name)) {
            Some(name) => Some(Self { name, class }),
            None => Self::books().iter().find(|known| known.class == class).cloned(),
        }
    }

    fn named(names: impl IntoIterator<Item = Name>) -> Vec<Self> {
        let catalogue = Catalogue::stock();
        names.into_iter().filter_map(|name| Some(Self { class: catalogue.class(&name)?, name })).collect()
    }
}
