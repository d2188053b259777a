//! Characters and adversaries, and what they have done to their ships.

use super::definitions::{Definitions, attachment_keyed, mods};
use crate::import::input::tree::{Field, Unread};
use crate::import::limits;
use crate::import::note::{Note, excerpt};
use crate::import::sheets::attachments::{AttachmentSheet, Inclusion, Mod};
use crate::import::sheets::character::CharacterSheet;
use crate::import::sheets::title_of_key;
use crate::text::squash;

/// In the order of a sheet.
const CHARACTERISTICS: [&str; 6] = ["br", "ag", "int", "cun", "wil", "pr"];
/// Enhance's upgrades for the two halves of Piloting.
const ENHANCED_PILOTING: [&str; 2] = ["ENHANCECONT4", "ENHANCECONT7"];

const OF_CHARACTERS: &str = "key name filename story portrait lastchanged source* custom categories tags \
    career class hook attitude motivation* obligation* oboptions duties dutoptions morality experience credits weapons \
    armor gear grants usegrants autorecalc juryrigged schematics summarypriorities powerlevel* named";
const OF_ATTRIBUTES: &str = "soak* defense* encumbrance* experience";
/// Of a specialization, a Force power, or a place in the tree of either.
const OF_TREES: &str = "key name description col row index cost is* bonus* damagebonus selected* itemchanges \
    careerskills universal paidcost usedmentordiscount mentor* matchingnodes";
const OF_OWNED: &str = "key name count equipped held shown innate notes addlhp custom* loaded* stor* encumbrance*";

pub fn is_character(entry: Field) -> bool {
    entry.peek("Characteristics.CharCharacteristic|Rank").exists() || ["Character", "Adversary"].contains(&entry.name())
}

/// A figure is stored as the ranks from each source, which are added up. `NonCareerRanks` only says how many cost
/// extra.
fn total(ledger: Field) -> Option<i64> {
    if !ledger.has_fields() {
        return ledger.number();
    }
    let parts = ledger.fields().filter_map(|part| part.number().filter(|_| !part.key().contains("noncareer")));
    let sum = parts.reduce(i64::saturating_add);
    ledger.at("TotalRanks").number().or(sum)
}

fn is_bought(place: Field) -> bool {
    place.skip_among(OF_TREES).at("Purchased").is_true()
}

/// Gives its title too.
pub fn read(root: Field) -> (String, CharacterSheet) {
    let title = [root.peek("Description.CharName"), root.peek("Name")].into_iter().find(|name| !name.is_blank());
    let title = title.unwrap_or_default().text().to_owned();
    let is_player = root.key() == "character" || root.peek("Description.CharName").exists();
    let attributes = root.at("Attributes").skip_among(OF_ATTRIBUTES);
    let figure = |name| total(attributes.at(name)).map(|it| it.to_string()).unwrap_or_default();
    let mut sheet = CharacterSheet {
        tier: if is_player && root.peek("Type").is_blank() { "pc" } else { root.at("Type").text() }.to_owned(),
        strain_threshold: figure("StrainThreshold"),
        wound_threshold: figure("WoundThreshold"),
        force_rating: total(attributes.at("ForceRating")).unwrap_or(0),
        droid: squash(root.peek("Species.SpeciesKey").text()).starts_with("droid"),
        ..CharacterSheet::default()
    };
    root.peek("Species").skip_among("subspecieskey selected* noncareerskills options name");
    // The rest of a description is age, height and the like.
    if !title.is_empty() {
        root.peek("Description").skip();
    }
    for given in root.list("Characteristics", "CharCharacteristic") {
        let index =
            given.skip_among("name").at("Key").parsed(|key| CHARACTERISTICS.iter().position(|it| *it == squash(key)));
        let ranks = total(given.at("Rank")).unwrap_or(0);
        index.into_iter().for_each(|index| sheet.characteristics[index] = ranks.to_string());
    }
    // A minion lists only its group skills, and without ranks.
    let least = i64::from(squash(&sheet.tier) == "minion");
    for skill in root.list("Skills", "CharSkill") {
        let ranks = total(skill.skip_among("name iscareer").at("Rank")).unwrap_or(0).max(least);
        sheet.skills.push((title_of_key(skill.at("Key").text()).to_owned(), ranks.to_string()));
    }
    add_talents(root, &mut sheet);
    root.skip_among(OF_CHARACTERS);
    (title, sheet)
}

fn add_talents(root: Field, sheet: &mut CharacterSheet) {
    let trees = root.list("Specializations", "CharSpecialization").into_iter();
    let in_trees = trees.flat_map(|tree| tree.skip_among(OF_TREES).list("Talents", "CharTalent"));
    let listed = root.list("Talents", "CharTalent").into_iter().inspect(|it| it.peek("Purchased").skip());
    for (talent, is_had) in in_trees.map(|it| (it, it.at("Purchased").is_true())).chain(listed.map(|it| (it, true))) {
        let (key, ranks) = (talent.at("Key").text(), total(talent.at("Ranks|Rank")).filter(|&ranks| ranks > 1));
        talent.skip_among(OF_TREES);
        if is_had && sheet.talents.len() < limits::ENTRIES {
            sheet.talents.push(title_of_key(key).to_owned() + &ranks.map_or(String::new(), |it| format!(" {it}")));
        }
    }
    for power in [root.list("ForcePowers", "CharForcePower"), root.list("SigAbilities", "CharSigAbility")].concat() {
        let name = power.at("Name|Key").text();
        let trees =
            power.skip_among(OF_TREES).fields().filter(|it| it.key().ends_with("abilities") || it.key() == "upgrades");
        let places = trees.flat_map(Field::items).flat_map(|it| {
            if it.peek("Key").exists() { vec![it] } else { it.fields().flat_map(Field::items).collect() }
        });
        let bought: Vec<&str> =
            places.map(|it| (it.at("Key").text(), it)).filter(|it| is_bought(it.1)).map(|it| it.0).collect();
        let bears = squash(name) != "enhance" || bought.iter().any(|key| ENHANCED_PILOTING.contains(key));
        sheet.talents.extend((!bought.is_empty() && bears).then(|| name.to_owned()));
    }
    for ability in root.list("Abilities", "AdvAbility") {
        sheet.talents.push(ability.skip_among("description key").at("Name").text().to_owned());
    }
}

/// A vehicle that a character owns.
pub struct Owned {
    /// Empty unless its owner has named it.
    pub title: String,
    /// Of its model.
    pub key: String,
    pub attachments: Vec<AttachmentSheet>,
    pub notes: Vec<Note>,
    pub unread: Vec<Unread>,
}

pub fn is_owned(entry: Field) -> bool {
    entry.key() == "charvehicle" || entry.peek("ItemKey").exists() && !entry.peek("Silhouette").exists()
}

pub fn owned(ship: Field, definitions: &[&Definitions]) -> Owned {
    let changes = ship.fields().filter(|part| part.key().contains("weapon") && part.has_fields());
    let mut notes: Vec<Note> =
        changes.inspect(|it| it.skip()).map(|it| Note::OwnersChanges(excerpt(it.name()))).collect();
    let bought =
        ship.list("PurchasedAttachments", "CharItemAttachment").into_iter().take(limits::NOTES).map(|bought| {
            let stock = attachment_keyed(bought.at("AttachKey").text(), definitions);
            let mut sheet = AttachmentSheet { inclusion: Inclusion::Bought, ..stock };
            // `AllMods` has the attachment's own effects too.
            let (whole, added) = (mods(bought, "AllMods"), mods(bought, "PurchasedMods"));
            bought.skip_among(OF_OWNED);
            let is_added = |it: &&Mod| !sheet.mods.is_empty() && sheet.mods.iter().all(|own| own.key != it.key);
            let prose = whole.iter().filter(is_added).chain(&added).filter(|it| it.key.contains(' '));
            notes.extend(prose.map(|it| Note::ProseMod(excerpt(&it.key))));
            sheet.mods = if whole.is_empty() { [sheet.mods, added].concat() } else { whole };
            sheet
        });
    let attachments = bought.collect();
    let (title, key) = (ship.at("Rename|Name").text().to_owned(), ship.at("ItemKey").text().to_owned());
    Owned { title, key, attachments, notes, unread: ship.skip_among(OF_OWNED).unread("field") }
}
