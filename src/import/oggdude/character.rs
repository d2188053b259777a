//! Characters and adversaries of OggDude's generator, and what they have done to their ships.

use roxmltree::Node;

use super::armory::Armory;
use super::vehicle::{attachment, modification, title};
use crate::import::input::words::{is_yes, squash, whole_number};
use crate::import::input::xml::{all, content, text};
use crate::import::limits;
use crate::import::note::{Note, excerpt};
use crate::import::sheets::attachments::{AttachmentSheet, Inclusion, Mod};
use crate::import::sheets::character::CharacterSheet;

/// In the order of a sheet.
const CHARACTERISTICS: [&str; 6] = ["BR", "AG", "INT", "CUN", "WIL", "PR"];
/// Enhance's upgrades for the two halves of Piloting.
const ENHANCED_PILOTING: [&str; 2] = ["ENHANCECONT4", "ENHANCECONT7"];

pub fn name(character: Node) -> String {
    first(character, &["Description/CharName", "Name"])
}

fn first(node: Node, paths: &[&str]) -> String {
    paths.iter().map(|path| text(node, path)).find(|text| !text.is_empty()).unwrap_or_default()
}

/// A figure is stored as the ranks from each source, which are added up. `NonCareerRanks` only says how many cost extra.
fn total(node: Node, path: &str) -> Option<i64> {
    let ledger = *all(node, path).first()?;
    let parts = ledger.children().filter(|part| part.is_element() && !part.has_tag_name("NonCareerRanks"));
    let sum = parts.filter_map(|part| whole_number(&content(part))).reduce(i64::saturating_add);
    whole_number(&text(ledger, "TotalRanks")).or(sum).or(whole_number(&content(ledger)))
}

fn is_bought(node: &Node) -> bool {
    is_yes(&text(*node, "Purchased"))
}

pub fn character(root: Node) -> CharacterSheet {
    let figure = |node, path| total(node, path).map(|it| it.to_string()).unwrap_or_default();
    let mut sheet = CharacterSheet {
        tier: if squash(root.tag_name().name()) == "character" { "pc".to_owned() } else { text(root, "Type") },
        strain_threshold: figure(root, "Attributes/StrainThreshold"),
        wound_threshold: figure(root, "Attributes/WoundThreshold"),
        force_rating: total(root, "Attributes/ForceRating").unwrap_or(0),
        droid: squash(&text(root, "Species/SpeciesKey")).starts_with("droid"),
        ..CharacterSheet::default()
    };
    for given in all(root, "Characteristics/CharCharacteristic") {
        if let Some(index) = CHARACTERISTICS.iter().position(|key| text(given, "Key").eq_ignore_ascii_case(key)) {
            sheet.characteristics[index] = total(given, "Rank").unwrap_or(0).to_string();
        }
    }
    // A minion lists only its group skills, and without ranks.
    let least = i64::from(squash(&sheet.tier) == "minion");
    for skill in all(root, "Skills/CharSkill").into_iter().take(limits::NOTES) {
        let ranks = total(skill, "Rank").unwrap_or(0).max(least);
        sheet.skills.push((title(&text(skill, "Key")).to_owned(), ranks.to_string()));
    }

    let in_trees = all(root, "Specializations/CharSpecialization/Talents/CharTalent").into_iter().filter(is_bought);
    for talent in in_trees.chain(all(root, "Talents/CharTalent")).take(limits::ENTRIES) {
        let ranks = total(talent, "Ranks").or(total(talent, "Rank")).filter(|&ranks| ranks > 1);
        sheet
            .talents
            .push(title(&text(talent, "Key")).to_owned() + &ranks.map_or(String::new(), |it| format!(" {it}")));
    }
    for power in all(root, "ForcePowers/CharForcePower").into_iter().chain(all(root, "SigAbilities/CharSigAbility")) {
        let bought: Vec<_> =
            power.descendants().filter(|it| *it != power && is_bought(it)).map(|it| text(it, "Key")).collect();
        let name = first(power, &["Name", "Key"]);
        let bears = squash(&name) != "enhance" || bought.iter().any(|key| ENHANCED_PILOTING.contains(&key.as_str()));
        sheet.talents.extend((!bought.is_empty() && bears).then_some(name));
    }
    sheet.talents.extend(all(root, "Abilities/AdvAbility/Name").into_iter().map(content));
    sheet
}

/// A vehicle that a character owns.
pub struct Owned {
    /// Empty unless its owner has named it.
    pub title: String,
    /// Of its model.
    pub key: String,
    pub attachments: Vec<AttachmentSheet>,
    pub notes: Vec<Note>,
}

pub fn ships(root: Node, armories: &[&Armory]) -> Vec<Owned> {
    all(root, "Vehicles/CharVehicle").into_iter().map(|ship| owned(ship, armories)).collect()
}

fn owned(ship: Node, armories: &[&Armory]) -> Owned {
    let is_unread =
        |part: &Node| part.tag_name().name().contains("Weapon") && part.children().any(|it| it.is_element());
    let unread = ship.children().filter(is_unread).map(|part| Note::OwnersChanges(excerpt(part.tag_name().name())));
    let mut notes: Vec<Note> = unread.collect();
    let bought = all(ship, "PurchasedAttachments/CharItemAttachment").into_iter().take(limits::NOTES).map(|bought| {
        let mut sheet =
            AttachmentSheet { inclusion: Inclusion::Bought, ..attachment(&text(bought, "AttachKey"), armories) };
        let mods = |path| all(bought, path).into_iter().map(modification).collect::<Vec<Mod>>();
        // `AllMods` has the attachment's own effects too.
        let (whole, added) = (mods("AllMods/Mod"), mods("PurchasedMods/Mod"));
        let is_added = |it: &&Mod| !sheet.mods.is_empty() && sheet.mods.iter().all(|own| own.key != it.key);
        let prose = whole.iter().filter(is_added).chain(&added).filter(|it| it.key.contains(' '));
        notes.extend(prose.map(|it| Note::ProseMod(excerpt(&it.key))));
        sheet.mods = if whole.is_empty() { [sheet.mods, added].concat() } else { whole };
        sheet
    });
    let attachments = bought.collect();
    Owned { title: first(ship, &["Rename", "Name"]), key: text(ship, "ItemKey"), attachments, notes }
}
