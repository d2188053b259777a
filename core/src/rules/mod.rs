//! The game's nouns and its pure tables. Nothing here knows of files or of a fight in progress.

mod character;
mod critical;
mod difficulty;
mod modifier;
mod quality;
mod range;
mod ship;
mod side;
mod switches;
mod talent;
mod weapon;
mod zone;

pub use character::{Character, Characteristic, Skill, Tier};
pub use critical::{Collision, Component, CriticalHit, CriticalTable};
pub use difficulty::{Terrain, advantage_difficulty, damage_control_difficulty};
pub use modifier::{Amounts, Figure, Impact, Stage};
pub use quality::Quality;
pub use range::{Range, distance_flown};
pub use ship::{CrewSeat, Fitting, ShipClass, VehicleKind};
pub use side::{BySide, Formation, Goal, Initiative, Side};
pub use switches::{Form, Number, Shields, Summary, Switch, SwitchValue, Switches, ZoneChoice};
pub use talent::Talent;
pub use weapon::{Damage, Weapon};
pub use zone::{Arcs, ByZone, MAX_DEFENSE, Zone};

/// Declares an enum whose variants are words of a scenario file, spelt in snake case.
#[macro_export]
macro_rules! keywords {
    ($(#[$meta:meta])* pub enum $name:ident { $($body:tt)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(strum::Display, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
        #[strum(serialize_all = "snake_case")]
        $(#[$meta])*
        pub enum $name { $($body)* }
    };
}
pub use keywords;

/// Declares [`keywords!`] that each have an entry, so that no word can be added without one.
macro_rules! table {
    ($(#[$meta:meta])* pub enum $name:ident: $entry:ty { $($variant:ident => $value:expr,)* }) => {
        crate::rules::keywords! {
            $(#[$meta])*
            #[derive(strum::EnumCount)]
            pub enum $name { $($variant),* }
        }

        impl $name {
            pub fn entry(self) -> &'static $entry {
                static ENTRIES: [$entry; <$name as strum::EnumCount>::COUNT] = [$($value),*];
                &ENTRIES[self as usize]
            }
        }
    };
}
pub(crate) use table;

/// An enum declared with [`keywords!`].
pub trait Keyword: Copy + Into<&'static str> + strum::VariantArray + strum::VariantNames {
    fn all() -> impl Iterator<Item = Self> {
        <Self as strum::VariantArray>::VARIANTS.iter().copied()
    }

    fn words() -> &'static [&'static str] {
        <Self as strum::VariantNames>::VARIANTS
    }

    fn word(self) -> &'static str {
        self.into()
    }

    fn from_word(word: &str) -> Option<Self> {
        let find = |word: &str| Self::all().find(|keyword| keyword.word() == word);
        let is_folded = word.bytes().all(|it| it.is_ascii_lowercase() || it == b'_');
        if is_folded { find(word) } else { find(&crate::text::fold(word).replace('-', "_")) }
    }
}

impl<T: Copy + Into<&'static str> + strum::VariantArray + strum::VariantNames> Keyword for T {}
