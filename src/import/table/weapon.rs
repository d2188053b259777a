//! A weapon whose figures each have a heading: a JSON object, or some columns of a row.

use super::{fields, lists};
use crate::import::input::markup;
use crate::import::input::tree::Field;
use crate::import::input::words::{is_among, split_rank, yes_or_no};
use crate::import::limits;
use crate::import::note::{WeaponNote, excerpt};
use crate::import::sheets::labels::{Label, Stat};
use crate::import::sheets::ship::ShipSheet;
use crate::import::sheets::weapons::sheet::{WeaponSheet, arcs, is_quality};
use crate::import::sheets::weapons::{line, mounts, stock};
use crate::text::squash;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Damage,
    Crit,
    Range,
    Arc,
    Qualities,
    Count,
    Turret,
    Skill,
    Scale,
    Location,
}

impl Figure {
    pub fn of(heading: &str) -> Option<Self> {
        const HEADINGS: [(Figure, &str); 10] = [
            (Figure::Damage, "damage dam dmg"),
            (Figure::Crit, "critical crit criticalrating critrating criticalhit"),
            (Figure::Range, "range"),
            (Figure::Arc, "arc arcs firearc firearcs firingarc firingarcs"),
            (Figure::Qualities, "qualities special specialqualities"),
            (Figure::Count, "count quantity qty number mounts"),
            (Figure::Turret, "turret"),
            (Figure::Skill, "skill"),
            (Figure::Scale, "scale personalscale"),
            (Figure::Location, "location mount"),
        ];
        // As in `Weapon 2 Damage`.
        let key = squash(heading);
        let key =
            key.trim_start_matches("weapons").trim_start_matches("weapon").trim_matches(|c: char| c.is_ascii_digit());
        HEADINGS.into_iter().find(|(_, headings)| is_among(key, headings)).map(|(figure, _)| figure)
    }

    /// Whether a heading for it means a weapon's, wherever it stands.
    pub fn is_main(self) -> bool {
        matches!(self, Self::Damage | Self::Crit | Self::Range | Self::Arc)
    }
}

/// Which of a ship's columns are about its weapons. A lone `Range`, or a `Count` far from them, may be the ship's own.
pub fn weapon_columns<'a>(headings: impl Iterator<Item = &'a str> + Clone) -> Vec<bool> {
    let main: Vec<Figure> = headings.clone().filter_map(Figure::of).filter(|figure| figure.is_main()).collect();
    let has_figures = main.len() >= 2 || main == [Figure::Arc];
    let mut follows_one = false;
    let is_of_weapons = |heading| {
        let counts = |figure: Figure| {
            has_figures && (figure.is_main() || figure == Figure::Qualities)
                || follows_one && (has_figures || figure == Figure::Count)
        };
        follows_one = Label::of_heading(heading) == Some(Label::Weapons) || Figure::of(heading).is_some_and(counts);
        follows_one
    };
    headings.map(is_of_weapons).collect()
}

/// Takes a ship's weapon columns, in order. A heading that comes again begins the next weapon.
pub fn read_columns(columns: &[Field], ship: &mut ShipSheet) {
    let mut weapon: Vec<Field> = Vec::new();
    for column in columns.iter().flat_map(|column| column.values()) {
        if column.has_fields() && Figure::of(column.name()).is_none() {
            read_object(column, ship);
            continue;
        }
        if weapon.iter().any(|other| Figure::of(other.name()) == Figure::of(column.name())) {
            read(&std::mem::take(&mut weapon), ship);
        }
        weapon.push(column);
    }
    read(&weapon, ship);
}

/// One weapon, several under their names, or XML's wrapper round a list.
fn read_object(object: Field, ship: &mut ShipSheet) {
    let parts = fields(object);
    if parts.iter().all(|part| Label::of(part.name()) == Some(Label::Weapons)) {
        read_columns(&parts, ship);
    } else if parts.iter().all(|part| part.has_fields()) {
        parts.into_iter().flat_map(Field::items).for_each(|weapon| read_titled(weapon.name(), &fields(weapon), ship));
    } else {
        read(&parts, ship);
    }
}

pub fn read(fields: &[Field], ship: &mut ShipSheet) {
    read_titled("", fields, ship);
}

fn read_titled(title: &str, fields: &[Field], ship: &mut ShipSheet) {
    let fields = || fields.iter().copied().filter(|field| !field.is_blank());
    let is_name = |field: &Field| matches!(Label::of_heading(field.name()), Some(Label::Name | Label::Weapons));
    let name = fields().find(is_name).or_else(|| fields().find(|field| field.key() == "type"));
    let title = name.map_or(title, Field::text);
    if fields().next().is_none() || ship.weapons.len() > limits::WEAPONS {
        return;
    }
    let typed = line::read(&markup::strip(title));
    // Beside a whole weapon line, or no weapon, a row's `Special` is the ship's.
    let has_figures = fields().any(|it| Figure::of(it.name()).is_some() && Label::of(it.name()) != Some(Label::Rules));
    if !typed.weapons.is_empty()
        || !has_figures && fields().all(|it| is_name(&it) || Label::of(it.name()) == Some(Label::Rules))
    {
        return ship.add_weapons(typed);
    }
    let mut sheet = WeaponSheet { title: markup::strip(title).trim().to_owned(), ..WeaponSheet::default() };
    fields().for_each(|field| take(field, &mut sheet));
    if sheet.title.is_empty() {
        sheet.title = "Weapon".to_owned();
    }
    let sheet = stock::complete(sheet);
    ship.weapons.extend(if sheet.count.is_empty() { mounts::from_title(sheet) } else { vec![sheet] });
}

fn take(field: Field, sheet: &mut WeaponSheet) {
    let text = || field.text().to_owned();
    match Figure::of(field.name()) {
        Some(Figure::Damage) => sheet.damage = text(),
        Some(Figure::Crit) => sheet.crit = text(),
        Some(Figure::Range) => sheet.range = text().trim_matches(['[', ']', '(', ')']).to_owned(),
        Some(Figure::Arc) => sheet.arcs = arcs(field),
        Some(Figure::Count) => sheet.count = text(),
        Some(Figure::Turret) => sheet.turret = field.is_true(),
        Some(Figure::Skill) => sheet.skill = text(),
        Some(Figure::Location) => sheet.location = text(),
        Some(Figure::Scale) => {
            let is_personal = |scale: &str| match squash(scale).trim_end_matches("scale") {
                "personal" => Some(true),
                "planetary" | "vehicle" => Some(false),
                other => yes_or_no(other),
            };
            sheet.personal_scale |= field.parsed(is_personal) == Some(true);
        }
        Some(Figure::Qualities) => {
            let (scales, qualities): (Vec<_>, Vec<_>) =
                lists::ranked(field).into_iter().partition(|it| mounts::says_personal_scale(it));
            sheet.personal_scale |= !scales.is_empty();
            sheet.qualities.extend(qualities);
        }
        None if field.key() == "ammo" => sheet.qualities.push(format!("Limited Ammo {}", text())),
        None if is_quality(field.name()) && split_rank(field.name()).1.is_empty() => {
            sheet.qualities.push(lists::with_rank(field.name(), field));
        }
        None if is_among(field.key(), "notes note remarks") => match field.prose() {
            remark if mounts::says_personal_scale(&remark) => sheet.personal_scale = true,
            remark => sheet.notes.push(WeaponNote::Remark(excerpt(&remark))),
        },
        None if matches!(Label::of(field.name()), Some(Label::Descriptive | Label::Stat(Stat::Price))) => field.skip(),
        None => {}
    }
}
