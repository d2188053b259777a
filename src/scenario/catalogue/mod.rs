//! Classes, weapons, characters and policies, apart from any fight.

pub mod lookup;
pub mod stock;

use std::path::Path;

use super::KnownTalent;
use super::build::playbook::Playbook;
use super::fault::{Faults, LoadError, Messages};
use super::tree::files::{self, Origin};
use super::tree::node::Node;
use super::write::{self, table};
use crate::rules::{Character, Keyword, ShipClass, Weapon};
use crate::text::Name;
use lookup::{Lookup, Section};

/// The stock entries, or a file's over them. Every entry is valid.
#[derive(Clone)]
pub struct Catalogue {
    tree: Node,
}

impl Catalogue {
    pub fn stock() -> Self {
        Self { tree: stock::empty() }
    }

    /// The best known first.
    pub fn stock_names(section: Section) -> Vec<Name> {
        stock::names(section).cloned().collect()
    }

    /// The stock entries that have each word of `text` in one of their names, the likeliest first.
    pub fn search(section: Section, text: &str) -> Vec<Name> {
        stock::search(section, text).into_iter().cloned().collect()
    }

    /// What to say of a name that is not found.
    pub fn hint(&self, section: Section, name: &Name) -> Option<String> {
        Lookup::hint(&self.tree, section, name)
    }

    /// The name of the entry that `name` stands for, such as `tie-ln` for `TIE fighter`.
    pub fn spelling(&self, section: Section, name: &Name) -> Option<Name> {
        Lookup::new(&self.tree, &mut Faults::default()).spelling(section, name).cloned()
    }

    /// Those of a scenario's merged tree.
    pub fn of(tree: &Node) -> Self {
        Self { tree: tree.clone() }
    }

    /// The entries of a file for `include`, or of a scenario, and of the files that it names.
    pub fn load(path: &Path) -> Result<Self, LoadError> {
        Self::read(Origin::File(path))
    }

    /// `name` is what errors call the text. Any `extends` or `include` starts from the folder that it names.
    pub fn from_toml(name: &str, text: &str) -> Result<Self, LoadError> {
        Self::read(Origin::Text { name, text, folder: Path::new(name).parent().unwrap_or(Path::new("")) })
    }

    fn read(origin: Origin<'_>) -> Result<Self, LoadError> {
        let mut faults = Faults::default();
        let tree = files::read(origin, &mut faults, &mut Messages::default()).map(|(tree, _)| tree);
        if let Some(tree) = &tree {
            Lookup::new(tree, &mut faults).validate(tree);
        }
        faults.into_result(tree.map(|tree| Self { tree }))
    }

    /// In the file's order. The look-ups below find stock entries too.
    pub fn own_names(&self, section: Section) -> Vec<Name> {
        self.tree.members(section.word()).map(|(name, _)| name.clone()).collect()
    }

    pub fn class(&self, name: &Name) -> Option<ShipClass> {
        self.look_up(Section::Classes, name, |lookup, name, flat| lookup.class("the class", name, flat))
    }

    pub fn weapon(&self, name: &Name) -> Option<Weapon> {
        self.look_up(Section::Weapons, name, |lookup, name, flat| lookup.weapon(name, flat))
    }

    pub fn character(&self, name: &Name) -> Option<Character> {
        self.look_up(Section::Characters, name, |lookup, _, flat| Some(lookup.character(flat)))
    }

    pub fn policy(&self, name: &Name) -> Option<Playbook> {
        self.look_up(Section::Policies, name, |lookup, name, flat| Some(lookup.playbook(name, flat)))
    }

    /// A talent of the game or of this catalogue, from any usual spelling.
    pub fn talent(&self, text: &str) -> Option<KnownTalent> {
        Lookup::new(&self.tree, &mut Faults::default()).known_talent(text)
    }

    /// What people call the entry: its `name` key.
    pub fn title(&self, section: Section, name: &Name) -> Option<String> {
        self.look_up(section, name, |_, _, flat| flat.text("name").map(String::from))
    }

    /// The entry with every figure written out, ready to paste into a scenario.
    pub fn to_toml(&self, section: Section, name: &Name) -> Option<String> {
        let table = self.table(section, name)?;
        self.look_up(section, name, |_, name, _| Some(write::entry(section, name, table)))
    }

    pub fn table(&self, section: Section, name: &Name) -> Option<toml::Table> {
        let mut table = table! { "name" => self.title(section, name) };
        table.extend(match section {
            Section::Classes => write::class(&self.class(name)?),
            Section::Weapons => write::weapon(&self.weapon(name)?),
            Section::Characters => write::character(&self.character(name)?),
            Section::Policies => write::playbook(&self.policy(name)?),
            _ => {
                self.look_up(section, name, |_, _, flat| write::as_given(&flat.value)?.try_into::<toml::Table>().ok())?
            }
        });
        Some(table)
    }

    fn look_up<T>(
        &self,
        section: Section,
        name: &Name,
        read: impl FnOnce(&mut Lookup<'_>, &Name, &Node) -> Option<T>,
    ) -> Option<T> {
        let mut faults = Faults::default();
        let mut lookup = Lookup::new(&self.tree, &mut faults);
        let name = lookup.spelling(section, name)?;
        let flat = lookup.entry(section, name, &self.tree.place)?;
        read(&mut lookup, name, &flat)
    }
}

/// A `[classes.NAME]` table with every figure written out. `weapon_titles` are in the order of the class's weapons.
pub fn class_toml(name: &Name, class: &ShipClass, weapon_titles: &[String]) -> String {
    let weapons = class.weapons.iter().zip(weapon_titles);
    let weapons = write::named(weapons.map(|(weapon, title)| (&weapon.name, titled(title, write::weapon(weapon)))));
    let mut table = write::class(class);
    table.extend(table! { "weapons" => weapons });
    write::entry(Section::Classes, name, table)
}

/// A `[characters.NAME]` table with every figure written out.
pub fn character_toml(name: &Name, title: &str, character: &Character) -> String {
    write::entry(Section::Characters, name, titled(title, write::character(character)))
}

fn titled(title: &str, figures: toml::Table) -> toml::Table {
    table! { "name" => title }.into_iter().chain(figures).collect()
}
