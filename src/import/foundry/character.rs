//! A character, minion, rival or nemesis.

use super::document::{OF_ITEMS, figure, kind, name, payload};
use super::effects::Changes;
use crate::import::input::tree::Field;
use crate::import::input::words::{is_among, whole_number};
use crate::import::limits;
use crate::import::sheets::character::CharacterSheet;
use crate::rules::{Characteristic, Keyword};
use crate::text::squash;

const OF_CHARACTERS: &str = "biography career specialisation general metadata encumbrance obligation* duty* morality \
    conflict experience quantity unitwounds";
const OF_STATS: &str = "soak defense encumbrance credits medical";
/// A skill's dice are worked out from the items, and only copied here.
const OF_SKILLS: &str = "characteristic careerskill* type max label abrev value custom nontheme ranksource boost* \
    setback* remsetback* upgrades* force* advantage* success* threat* failure* triumph* despair* light* dark*";
const OF_TALENTS: &str = "activation* is* tier trees";
/// Of a place in a specialization's or a Force power's tree.
const OF_TREES: &str = "name description enriched* activation* isranked isconflict* isforce* istop* isright* itemid \
    pack source attributes cost size* can* links* visible";
const IDLE_ITEMS: &str = "gear weapon armor shipweapon shipattachment itemattachment itemmodifier career background \
    obligation motivation critical* homesteadupgrade";

pub fn read(actor: Field) -> CharacterSheet {
    let data = payload(actor).skip_among(OF_CHARACTERS);
    let stats = data.at("stats").skip_among(OF_STATS);
    let changes = Changes::of(actor);
    let stat = |name: &str| changes.of_character(&format!("stats.{name}.max"), figure(stats, name, "max"), name);
    let mut sheet = CharacterSheet {
        tier: kind(actor).replace("character", "pc"),
        strain_threshold: stat("strain"),
        wound_threshold: stat("wounds"),
        droid: squash(figure(data, "species", "value").text()) == "droid",
        ..CharacterSheet::default()
    };
    let rating = stat("forcePool");
    match whole_number(&rating) {
        None if !rating.is_empty() => figure(stats, "forcePool", "max").reject(),
        rating => sheet.force_rating = rating.unwrap_or(0),
    }
    for (characteristic, text) in Characteristic::all().zip(&mut sheet.characteristics) {
        let stored = figure(data.at("characteristics"), characteristic.word(), "value");
        *text = changes.of_character(&format!("characteristics.{characteristic}.value"), stored, characteristic.word());
    }
    for skill in data.at("skills").fields().take(limits::NOTES).filter(|skill| skill.has_fields()) {
        let name = skill.skip_among(OF_SKILLS).name();
        let ranks = changes.of_character(&format!("skills.{name}.rank"), skill.at("rank"), name);
        match (sheet.tier == "minion", skill.at("groupskill").is_true()) {
            // Its stored rank only follows from the size of the group.
            (true, true) => sheet.skills.push((name.to_owned(), "1".to_owned())),
            _ if ranks.is_empty() => {}
            (true, false) => sheet.minion_ranks.push((name.to_owned(), ranks)),
            (false, _) => sheet.skills.push((name.to_owned(), ranks)),
        }
    }
    actor.at("items").items().for_each(|item| add_item(item, &mut sheet));
    changes.account(&mut sheet.notes, &mut sheet.unread);
    sheet
}

fn add_item(item: Field, sheet: &mut CharacterSheet) {
    let (title, data) = (name(item), payload(item));
    match kind(item).as_str() {
        "talent" => {
            let (is_ranked, ranks) = (data.at("ranks.ranked").is_true(), figure(data, "ranks", "current").number());
            sheet.talents.push(ranks.filter(|_| is_ranked).map_or(title.clone(), |ranks| format!("{title} {ranks}")));
            data.skip_among(OF_TALENTS);
        }
        "specialization" => {
            sheet.talents.extend(learned(data.at("talents")).into_iter().map(name));
            data.skip_among("careerskills universal collection isediting");
        }
        "forcepower" if squash(&title) == "enhance" => {
            sheet.talents.extend(learned(data.at("upgrades")).into_iter().any(is_for_piloting).then_some(title));
            data.skip_among("requiredforcerating basecost collection isediting");
        }
        "ability" | "forcepower" | "signatureability" => {
            sheet.talents.push(title);
            data.skip();
        }
        "species" => {
            sheet.droid |= squash(&title) == "droid";
            data.skip_among("talents abilities species startingxp");
        }
        kind if is_among(kind, IDLE_ITEMS) => data.skip(),
        _ => sheet.talents.push(title),
    }
    data.skip_among(OF_ITEMS);
}

fn learned(tree: Field) -> Vec<Field> {
    tree.fields().filter(|place| place.skip_among(OF_TREES).at("islearned").is_true()).collect()
}

fn is_for_piloting(upgrade: Field) -> bool {
    ["name", "description"].iter().any(|key| squash(upgrade.peek(key).peek_text()).contains("pilot"))
}
