//! What an import left out or had to guess. Each note is a warning, and a comment beside its entry.

use crate::text::{Name, quoted_list};

/// Tells a note from the user's own comments, which outlive the entry's figures.
pub const COMMENT_PREFIX: &str = "# import warning: ";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Note {
    #[error("the special rule \"{0}\" is not simulated")]
    SpecialRule(String),
    #[error("the attachment \"{0}\" is not a stock one, so only what the file says that it does to the figures counts")]
    Attachment(String),
    #[error(
        "its figures are taken to count \"{0}\" already, as the stock `{1}`; if they do not, \
         rename `built_in` to `attachments`"
    )]
    Counted(String, Name),
    #[error("the mod \"{0}\" is only prose; add it to the attachment's `mods` if it bears on a fight")]
    ProseMod(String),
    #[error("an attachment adds defense to a zone that is not given, so it is fore")]
    AssumedZone,
    #[error("the ship \"{0}\" is in no vehicle's file and is not a stock one, so it is left out")]
    UnknownShip(String),
    #[error("its owner's changes under <{0}> are not read")]
    OwnersChanges(String),
    #[error("the Critical Hit \"{0}\" is left out, since a class is an undamaged ship")]
    CriticalHit(String),
    #[error("it has no hull, as with a jet pack or other personal gear, and is left out")]
    PersonalGear,
    #[error("only classes and characters are imported, so the tables under {} are left out", quoted_list(.0))]
    OtherTables(Vec<&'static str>),
    #[error("no {0} is given, so it is 0")]
    AssumedZero(&'static str),
    #[error("the remark \"{remark}\" on its {what} is not read")]
    Remark { what: String, remark: String },
    #[error("its defense is a single 0, as Genesys prints it; if it is that game's, add `edition = \"genesys\"`")]
    SingleDefense,
    #[error("it is marked as a Genesys vehicle, since {0}")]
    Genesys(&'static str),
    #[error("its port and starboard defense is left out, since those zones begin at silhouette 5")]
    SideDefense,
    #[error("its {what} \"{text}\" is not understood, and is left out")]
    Unclear { what: &'static str, text: String },
    #[error("{0} is not read")]
    Unread(String),
    #[error("this row is not a ship or a character, and is skipped")]
    SkippedRow,
    #[error("it has no characteristics, and is skipped")]
    NotACharacter,
    #[error("a Foundry document of the type `{0}` is not a vehicle or a character, and is skipped")]
    OtherType(String),
    #[error("the sheet is hidden, and is skipped")]
    HiddenSheet,
    #[error("{0} has no rank, so it is 1")]
    Unranked(String),
    #[error("\"{0}\" stands among its weapons without a damage and range, and is not read")]
    NotAWeapon(String),
    #[error("no weapons were found")]
    NoWeapons,
    #[error("it has no name")]
    Unnamed,
    #[error("`{wanted}` is already taken by other figures, so it is `{given}`")]
    NameTaken { wanted: Name, given: Name },
    #[error("it replaces the stock vehicle that has its key")]
    ReplacesStock,
    #[error("the generator's own data has no figures for the weapon {0}, so it is left out")]
    UndefinedWeapon(String),
    #[error("no Weapons.xml defines {}, so the usual figures stand in", quoted_list(.0))]
    BuiltInWeapons(Vec<String>),
    #[error("Foundry's OggDude importer keeps one mount of each weapon; check each `count`")]
    FoundryCounts,
    #[error("Foundry does not record Massive; add `massive` if the ship has it")]
    FoundryMassive,
    #[error(
        "a class 1 hyperdrive is what Foundry's blank sheet and old packs give every vehicle; \
         set `hyperdrive = false` if the ship has none"
    )]
    FoundryHyperdrive,
    #[error("its {0} is 0, and is read as 1, the least that is simulated")]
    ZeroCharacteristic(&'static str),
    #[error("a minion has only group skills, so its ranks in {} are left out; a rival can have them", .0.join(", "))]
    MinionRanks(Vec<String>),
    #[error("not simulated: {}", .0.join(", "))]
    Abilities(Vec<String>),
    #[error("the skill \"{0}\" is unknown, and is left out")]
    UnknownSkill(String),
    #[error("{talent} {ranks} is read as {most}, the most that is simulated")]
    TalentCapped { talent: String, ranks: i64, most: u8 },
    #[error("its type is not minion, rival or nemesis, so it is a rival")]
    AssumedRival,
    #[error("no strain threshold is given, so it is {0}")]
    AssumedStrain(i32),
    #[error("the dice that Foundry adds from \"{0}\" are left out")]
    Bonus(String),
    #[error("weapon \"{0}\": {1}")]
    Weapon(String, WeaponNote),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeaponNote {
    #[error("it has no damage of its own, and is left out")]
    Harmless,
    #[error("it uses the skill {0}, which is not simulated, and is left out")]
    Skill(String),
    #[error("it is an alternative to the weapon before it, and is left out")]
    Alternative,
    #[error("it is a bomb with no fore, aft, port or starboard arc, so it cannot hit a ship, and is left out")]
    Dropped,
    #[error(
        "its figures look like a personal weapon's; if it is one, add `personal_scale = true` and make its range close"
    )]
    MayBePersonal,
    #[error("the quality {0} is not simulated")]
    Quality(String),
    #[error("{0} has no rank, so it is 1")]
    Unranked(String),
    #[error("\"{0}\" is not simulated")]
    Remark(String),
    #[error("it has no figures, and is taken for a stock \"{0}\"")]
    TakenFor(String),
    #[error("not all of its arc \"{0}\" is understood")]
    Arc(String),
    #[error("no critical rating is given, so it cannot crit")]
    NoCrit,
    #[error("it has no planetary range band, so it is close")]
    NoRange,
    #[error("it has no fore, aft, port or starboard arc, so it fires {0}")]
    NoArc(&'static str),
    #[error("its name is read as {0} mount{s}", s = if *.0 == 1 { "" } else { "s" })]
    Mounts(u32),
    #[error("it is unclear which mount has which arc, so each has them all")]
    SharedArcs,
}

/// The start of a piece of someone's text: enough to find it by, and fit for one line of a terminal or a comment.
pub fn excerpt(text: &str) -> String {
    shorten(text, 60)
}

pub fn shorten(text: &str, most_chars: usize) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let mut chars = words.flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1);
    let mut short: String = chars.by_ref().take(most_chars).collect();
    if chars.next().is_some() {
        short.truncate(short.rfind(' ').filter(|&space| space > most_chars / 2).unwrap_or(short.len()));
        short.push_str("...");
    }
    short
}
