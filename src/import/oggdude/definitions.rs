//! The weapons and attachments that a data folder defines, and that a vehicle names by key.

use std::collections::HashMap;

use crate::import::input::markup;
use crate::import::input::tree::Field;
use crate::import::limits;
use crate::import::note::{WeaponNote, excerpt, shorten};
use crate::import::sheets::attachments::{AttachmentSheet, Inclusion, Mod};
use crate::import::sheets::weapons::sheet::{WeaponSheet, arcs};
use crate::text::squash;

/// Of anything that can be bought.
pub const OF_ITEMS: &str =
    "key description source* custom price* rarity restricted erapricing encumbrance categories hidden";
const OF_WEAPONS: &str = "type hp hands nomelee ordnance sizelow sizehigh attachcostmult vehiclenoreplace range \
    weaponmodifiers allskillkey unarmed";
const OF_ATTACHMENTS: &str = "type addedmods categorylimit itemlimit skilllimit typelimit juryrigged max* min* mustbe* \
    musthave* modprice usemodprice";
/// Qualities are mods too. These only keep the generator's own books.
const OF_MODS: &str = "index miscdesc defzone* activequalitykey failed innateskills qualreplace \
    selectedvehicleweaponindex skilliscareer skillisranked";

/// By key, in upper case.
#[derive(Default)]
pub struct Definitions {
    pub weapons: HashMap<String, WeaponSheet>,
    pub attachments: HashMap<String, AttachmentSheet>,
}

impl Definitions {
    /// If `root` is that of a `Weapons.xml` or an `ItemAttachments.xml`.
    pub fn of(root: Field) -> Option<Self> {
        let weapons = listed(root, "Weapons", "Weapon", "SkillKey");
        let attachments = listed(root, "ItemAttachments", "ItemAttachment", "AddedMods");
        (weapons.is_some() || attachments.is_some()).then_some(())?;
        let key = |item: Field| item.peek("Key").peek_text().to_uppercase();
        Some(Self {
            weapons: weapons.into_iter().flatten().map(|it| (key(it), weapon(it))).collect(),
            attachments: attachments.into_iter().flatten().map(|it| (key(it), attachment(it))).collect(),
        })
    }
}

/// As JSON, a list may have lost its names, and is then known by a field that only such items have.
fn listed<'a>(root: Field<'a>, list: &str, item: &str, telltale: &str) -> Option<Vec<Field<'a>>> {
    let is_alone = root.fields().filter(|field| field.has_fields()).count() == 1;
    let wrapped = Some(root.peek(list)).filter(|list| list.exists() && is_alone).unwrap_or(root);
    let named: Vec<Field> = wrapped.fields().filter(|it| it.key() == squash(item)).flat_map(Field::items).collect();
    let items = if named.is_empty() { wrapped.items().collect() } else { named };
    let is_one = |it: &Field| it.peek("Key").exists() && it.peek(telltale).exists();
    let is_plain = root.peek("Silhouette|Characteristics").is_blank();
    (root.key() == squash(list) || is_plain && items.iter().any(is_one)).then_some(items)
}

fn weapon(weapon: Field) -> WeaponSheet {
    // Any weapon may be mounted, and one that is not a vehicle's is on the personal scale without saying so.
    let kinds = weapon.fields().filter(|it| it.key() == "type").flat_map(Field::items);
    let kinds: Vec<String> = kinds.map(|kind| squash(kind.text())).collect();
    let mut sheet = profile(weapon, "Name");
    let planetary = squash(weapon.at("Scale").text()) == "wsplanetary" || kinds.iter().any(|kind| kind == "vehicle");
    sheet.personal_scale |= !planetary && !kinds.is_empty();
    WeaponSheet { unread: weapon.unread("Weapons.xml field"), ..sheet }
}

fn attachment(attachment: Field) -> AttachmentSheet {
    AttachmentSheet {
        title: attachment.at("Name").text().to_owned(),
        key: attachment.at("Key").text().to_uppercase(),
        mods: mods(attachment, "BaseMods"),
        hard_points: Some(attachment.at("HP").number().unwrap_or(0)),
        inclusion: Inclusion::Standard,
        weapons: inline_weapons(attachment),
        unread: attachment.skip_among(OF_ITEMS).skip_among(OF_ATTACHMENTS).unread("ItemAttachments.xml field"),
    }
}

/// What a weapon does, wherever it is mounted.
fn profile(weapon: Field, name: &str) -> WeaponSheet {
    // The generator leaves out a figure that is 0.
    let figure = |name| Some(excerpt(weapon.at(name).text())).filter(|it| !it.is_empty()).unwrap_or("0".to_owned());
    // Where both are given, `Range` is often a stale "Engaged".
    let range = excerpt(weapon.at("RangeValue|Range").text()).to_lowercase().trim_start_matches("wr").to_owned();
    let scale = weapon.at("Scale").parsed(|scale| {
        ["wspersonal", "wspersonalrange", "wsplanetary"].into_iter().find(|known| *known == squash(scale))
    });
    let sheet = WeaponSheet {
        title: shorten(weapon.at(name).text(), 120),
        damage: figure("Damage"),
        crit: figure("Crit"),
        // Every band of the personal scale lies within close range.
        range: if scale == Some("wspersonalrange") { "close".to_owned() } else { range },
        personal_scale: scale == Some("wspersonal"),
        skill: excerpt(weapon.at("SkillKey").text()),
        qualities: qualities(weapon),
        notes: special_rules(weapon).iter().map(|rule| WeaponNote::Remark(excerpt(rule))).collect(),
        ..WeaponSheet::default()
    };
    // These change a figure of a weapon that is held in the hand, and are 0 on any other.
    ["DamageAdd", "CritSub"]
        .map(|name| weapon.peek(name))
        .into_iter()
        .filter(|it| it.peek_text() == "0")
        .for_each(Field::skip);
    weapon.skip_among(OF_ITEMS).skip_among(OF_WEAPONS);
    sheet
}

/// Those that a vehicle or an attachment defines for itself.
pub fn inline_weapons(parent: Field) -> Vec<WeaponSheet> {
    let weapon = |inline: Field| {
        let (mut weapon, mount) = (profile(inline, "UnarmedName"), inline.at("VehicleWeaponProperties"));
        weapon.qualities.extend(qualities(mount));
        mounted(weapon, if mount.exists() { mount } else { inline }, inline.at("VehicleWeaponCount"))
    };
    parent.list("WeaponModifiers", "WeaponModifier").into_iter().take(limits::WEAPONS + 1).map(weapon).collect()
}

pub fn mounted(weapon: WeaponSheet, mount: Field, count: Field) -> WeaponSheet {
    WeaponSheet {
        location: mount.at("Location").prose(),
        arcs: arcs(mount.at("FiringArcs")),
        turret: mount.skip_among("retractable").at("Turret").is_true(),
        count: count.number().filter(|&count| count != 0).map_or(String::new(), |count| count.to_string()),
        ..weapon
    }
}

pub fn qualities(parent: Field) -> Vec<String> {
    let quality = |quality: Field| match quality.has_fields() {
        true => format!(
            "{} {}",
            quality.at("Key").text(),
            quality.skip_among(OF_MODS).at("Count").number().map_or(String::new(), |it| it.to_string())
        ),
        false => quality.text().to_owned(),
    };
    parent.list("Qualities", "Quality").into_iter().take(limits::WEAPONS + 1).map(|it| excerpt(&quality(it))).collect()
}

/// A mod that has no key is identified by its description.
pub fn mods(parent: Field, list: &str) -> Vec<Mod> {
    let modification = |node: Field| {
        let key = node.at("Key").text().to_uppercase();
        let modification = Mod {
            count: node.at("Count").number().unwrap_or((!key.starts_with("SET")).into()),
            key: if key.is_empty() { markup::strip(node.at("MiscDesc").text()) } else { key },
            zone: node.at("DefZoneValue|DefZone").text().to_owned(),
        };
        // The stock entry supplies an attachment's dice.
        node.skip_among(OF_MODS).skip_among("diemodifiers vehicleweaponupgrades");
        modification
    };
    parent.list(list, "Mod").into_iter().map(modification).collect()
}

pub fn special_rules(parent: Field) -> Vec<String> {
    let rule = |rule: Field| {
        let text = markup::strip(if rule.has_fields() { rule.at("MiscDesc|Key") } else { rule }.text());
        rule.skip_among(OF_MODS).skip_among("key count");
        text
    };
    parent.list("BaseMods", "Mod").into_iter().take(limits::NOTES).map(rule).collect()
}

/// An attachment as it is bought, without mods. `definitions` are searched in order.
pub fn attachment_keyed(key: &str, definitions: &[&Definitions]) -> AttachmentSheet {
    let key = key.to_uppercase();
    let listed = definitions.iter().find_map(|it| it.attachments.get(&key)).cloned();
    listed.unwrap_or(AttachmentSheet { key, inclusion: Inclusion::Standard, ..AttachmentSheet::default() })
}
