//! A vehicle. What is particular to the generator is read here, and its plain figures as any other ship's are.

use super::definitions::{Definitions, OF_ITEMS, attachment_keyed, inline_weapons, mounted, qualities, special_rules};
use crate::import::input::tree::Field;
use crate::import::limits;
use crate::import::note::{Note, excerpt};
use crate::import::sheets::labels::Stat;
use crate::import::sheets::ship::ShipSheet;
use crate::import::sheets::weapons::sheet::WeaponSheet;
use crate::import::sheets::weapons::stock;
use crate::import::table;
use crate::rules::Zone;
use crate::text::squash;

/// Published data sets mount these and define them nowhere, so the generator's own sheet has no such weapon.
const UNDEFINED_WEAPONS: [&str; 2] = ["MINCONCLNCH", "MONCALMISSILE"];

pub fn is_vehicle(entry: Field) -> bool {
    let has = |names| entry.peek(names).exists();
    entry.name() == "Vehicle" && !has("ItemKey")
        || has("VehicleWeapons|WeaponModifiers|BuiltInAttachments|SensorRangeValue") && has("Silhouette|HullTrauma")
        || has("Key") && has("SystemStrain") && !has("Defense|Weapons")
}

/// Gives its title too. `definitions` are searched in order.
pub fn read(vehicle: Field, definitions: &[&Definitions]) -> (String, ShipSheet) {
    let mut sheet = ShipSheet::default();
    add_mounts(vehicle, definitions, &mut sheet);
    sheet.weapons.extend(inline_weapons(vehicle));
    special_rules(vehicle).iter().for_each(|rule| sheet.special_rule(rule));
    let attachments = vehicle.list("BuiltInAttachments", "Key").into_iter().take(limits::NOTES);
    sheet.attachments.extend(attachments.map(|key| attachment_keyed(key.text(), definitions)));

    // The categories are better kept than the `Starship` flag.
    let categories: Vec<String> = vehicle.list("Categories", "Category").into_iter().map(Field::prose).collect();
    let is_starship = categories.iter().map(|it| squash(it)).any(|it| it.ends_with("ship") || it == "station");
    sheet.description.is_starship = (!categories.is_empty()).then_some(is_starship);
    sheet.description.hard_points = "0".to_owned();
    vehicle.skip_among("starship singlepilot sensorrangevalue");
    let title = table::ship::read(vehicle, &mut sheet);
    vehicle.skip_among(OF_ITEMS);
    sheet.description.types.extend(categories);

    // The generator leaves out a figure that is 0. One that is there and empty is worth a word.
    let zones = Zone::ALL.map(Stat::DefenseIn).into_iter().filter(|_| !sheet.has(Stat::Defense)).collect::<Vec<_>>();
    let empty: Vec<Stat> =
        vehicle.fields().filter(|it| it.is_blank()).filter_map(|it| Stat::labelled(it.name())).collect();
    for stat in [Stat::Silhouette, Stat::Speed, Stat::Handling, Stat::Armor, Stat::Hull].into_iter().chain(zones) {
        if stat == Stat::Silhouette && empty.contains(&stat) {
            continue;
        }
        sheet.notes.extend((empty.contains(&stat) && !sheet.has(stat)).then(|| Note::AssumedZero(stat.title())));
        sheet.zero_if_omitted(stat);
    }
    (title, sheet)
}

fn add_mounts(vehicle: Field, definitions: &[&Definitions], sheet: &mut ShipSheet) {
    let mut built_in = Vec::new();
    for mount in vehicle.list("VehicleWeapons", "VehicleWeapon").into_iter().take(limits::WEAPONS + 1) {
        let key = excerpt(if mount.has_fields() { mount.at("Key") } else { mount }.text()).to_uppercase();
        let mut weapon = if let Some(listed) = definitions.iter().find_map(|it| it.weapons.get(&key)) {
            listed.clone()
        } else if let Some(usual) = stock::by_key(&key) {
            built_in.extend((!built_in.contains(&key)).then(|| key.clone()));
            usual
        } else if UNDEFINED_WEAPONS.contains(&&*key) {
            sheet.notes.push(Note::UndefinedWeapon(key));
            mount.skip();
            continue;
        } else {
            let title = Some(mount.at("Name").text()).filter(|name| !name.is_empty()).unwrap_or(&key);
            stock::complete(WeaponSheet { title: title.to_owned(), ..WeaponSheet::default() })
        };
        weapon.key = key;
        weapon.qualities.extend(qualities(mount));
        sheet.weapons.push(mounted(weapon, mount.skip_among("name"), mount.at("Count")));
    }
    sheet.notes.extend((!built_in.is_empty()).then_some(Note::BuiltInWeapons(built_in)));
}
