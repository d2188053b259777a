//! A character whose figures each have a heading, as in a table, in sw-adversaries or in the Hyperdrive generator.

use super::{fields, lists};
use crate::import::input::tree::Field;
use crate::import::input::words::{is_among, keyword, split_list, split_rank};
use crate::import::sheets::character::{CharacterSheet, is_droid_tag, is_skill};
use crate::import::sheets::labels::Label;
use crate::rules::Characteristic;
use crate::text::squash;

const NAMES: &str = "name character adversary charactername";
const SKILLS: &str = "skills groupskills skillsgrouponly";
const TALENTS: &str = "talents abilities boughttalents forcepowers signatureabilities";
const TAGS: &str = "tags species";
const KIT: &str = "gear equipment weapons armor";
/// The wounds and strain that stand beside a threshold are those suffered so far.
const NO_BEARING: &str = "soak* defense meleedefense rangeddefense wound wounds strain credits career careerskills \
    specialization* specskills extracareerskills xp experience obligation* duty duties morality motivation* \
    encumbrance* usedqualities age gender height build hair eyes player* portrait";

pub fn is_characteristic(heading: &str) -> bool {
    keyword::<Characteristic>(heading).is_some()
}

pub fn is_list(heading: &str) -> bool {
    [SKILLS, TALENTS, TAGS, KIT].iter().any(|list| is_among(&squash(heading), list))
}

/// Gives its title too.
pub fn read(entry: Field) -> (String, CharacterSheet) {
    let fields = fields(entry);
    let fields = || fields.iter().copied().filter(|field| !field.is_blank());
    let first = |keys: &str| {
        let found = keys.split(' ').find_map(|key| fields().find(|field| field.key() == key));
        found.map_or("", Field::text).to_owned()
    };
    // Hyperdrive makes only player characters.
    let is_from_hyperdrive = entry.peek("BoughtTalents").exists() || entry.peek("Skills.Key").exists();
    let title = first(NAMES);
    let mut sheet = CharacterSheet {
        tier: Some(first("tier type"))
            .filter(|tier| !tier.is_empty() || !is_from_hyperdrive)
            .unwrap_or("pc".to_owned()),
        wound_threshold: first("woundthreshold woundsthreshold wounds wound wt"),
        strain_threshold: first("strainthreshold strain st"),
        ..CharacterSheet::default()
    };
    for field in fields().filter(|field| !field.is_taken()) {
        let key = field.key();
        if let Some(characteristic) = keyword::<Characteristic>(key) {
            let text = &mut sheet.characteristics[characteristic as usize];
            if text.is_empty() {
                field.text().clone_into(text);
            }
        } else if is_among(key, SKILLS) {
            for item in field.items() {
                // Hyperdrive lists every skill, by its key, and gives no value for one that has no ranks.
                let is_had = |(_, ranks): &(String, String)| !ranks.is_empty() || !item.peek("Key").exists();
                sheet.skills.extend(lists::ranked(item).iter().map(|skill| skill_and_ranks(skill)).filter(is_had));
            }
        } else if is_among(key, TALENTS) {
            sheet.talents.extend(lists::ranked(field));
        } else if is_among(key, TAGS) {
            for tag in field.items() {
                let name = tag.peek("name");
                sheet.droid |= split_list(if name.exists() { name } else { tag }.text()).any(is_droid_tag);
                if name.exists() {
                    tag.skip();
                }
            }
        } else if key == "forcerating" {
            sheet.force_rating = field.number().unwrap_or(0);
        } else if key == "droid" {
            sheet.droid |= field.is_true();
        } else if is_skill(key) && key != "meleedefense" {
            sheet.skills.push(skill_and_ranks(&lists::with_rank(field.name(), field)));
        } else if is_among(key, KIT) || is_among(key, NO_BEARING) || Label::of(key) == Some(Label::Descriptive) {
            field.skip();
        }
    }
    (title, sheet)
}

/// What follows a skill's name and is not its ranks is left for the sheet to refuse.
fn skill_and_ranks(text: &str) -> (String, String) {
    match (split_rank(text), text.rsplit_once(':')) {
        ((_, "", _), Some((name, ranks))) if is_skill(name) && !is_skill(text) && squash(name) != "piloting" => {
            (name.to_owned(), ranks.trim().to_owned())
        }
        ((name, ranks, _), _) => (name.to_owned(), ranks.to_owned()),
    }
}
