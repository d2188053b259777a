//! A weapon as its source spells it, and the checks that put it on a ship.

use strum::EnumCount;

use super::line::says_something;
use crate::import::fault::Fault;
use crate::import::input::tree::{Field, Unread};
use crate::import::input::words::{self, is_among, keyword, mentions, number_within, split_rank};
use crate::import::limits;
use crate::import::note::{Note, WeaponNote, excerpt, shorten};
use crate::import::sheets::unread::rule_out;
use crate::rules::{Arcs, Quality, Range, Skill, Weapon, Zone};
use crate::text::{Name, squash};

/// Figures are text until they are checked; an empty one was not given.
#[derive(Clone, Debug, Default)]
pub struct WeaponSheet {
    pub title: String,
    /// Its key in OggDude's generator, which stays the same when the title is translated.
    pub key: String,
    /// Where it is mounted, if the title does not say.
    pub location: String,
    pub damage: String,
    pub crit: String,
    pub range: String,
    /// Such as `Forward, Port` or `All`.
    pub arcs: String,
    pub turret: bool,
    pub count: String,
    pub personal_scale: bool,
    pub skill: String,
    /// Such as `Linked 1`. A later rank replaces an earlier one.
    pub qualities: Vec<String>,
    pub notes: Vec<WeaponNote>,
    /// Of its definition, where that is in a file of its own.
    pub unread: Vec<Unread>,
}

/// Whether `text` names a weapon quality of the game, simulated or not.
pub fn is_quality(text: &str) -> bool {
    const OTHERS: &str = "limitedammo knockdown stun stundamage cumbersome unwieldy sunder defensive deflection";
    let (name, _, rest) = split_rank(text);
    rest.is_empty() && (keyword::<Quality>(name).is_some() || is_among(&squash(name), OTHERS))
}

/// From text, a list, or a flag for each arc.
pub fn arcs(field: Field) -> String {
    let flags = field.fields().filter(|arc| place(arc.name()).is_some() || arc.key() == "all");
    let covered = flags.filter(|arc| arc.is_true()).map(Field::name);
    let typed = field.items().filter(|item| !item.has_fields()).map(Field::text);
    covered.chain(typed).collect::<Vec<_>>().join(", ")
}

/// The weapons that can be simulated, each with its title, in order of name.
pub fn arm(
    sheets: Vec<WeaponSheet>,
    large: bool,
    unread: &[Unread],
    notes: &mut Vec<Note>,
) -> Result<Vec<(Weapon, String)>, Fault> {
    if sheets.len() > limits::WEAPONS {
        return Err(Fault::TooMany(limits::WEAPONS, "weapons"));
    }
    let mut mounted = Vec::new();
    for mut sheet in sheets {
        let title = excerpt(&sheet.title);
        let weapon = sheet.finish(large, unread).map_err(|fault| Fault::Weapon(title.clone(), Box::new(fault)))?;
        notes.extend(sheet.notes.drain(..).map(|note| Note::Weapon(title.clone(), note)));
        mounted.extend(weapon.map(|weapon| (weapon, sheet)));
    }
    tell_apart(&mut mounted);
    mounted.sort_by(|(a, _), (b, _)| a.name.cmp(&b.name));
    Ok(mounted.into_iter().map(|(weapon, sheet)| (weapon, shorten(&sheet.title, 120))).collect())
}

/// Two lasers become `dorsal-laser` and `ventral-laser` where their places differ, else `laser` and `laser-2`.
fn tell_apart(mounted: &mut [(Weapon, WeaponSheet)]) {
    let labels: Vec<_> = mounted.iter().map(|(weapon, sheet)| (weapon.name.clone(), sheet.place())).collect();
    for (index, ((weapon, _), (kind, place))) in mounted.iter_mut().zip(&labels).enumerate() {
        let places: Vec<_> = labels.iter().filter(|(other, _)| other == kind).map(|(_, place)| place).collect();
        let by_place = places.len() > 1 && places.iter().all(|place| place.is_some());
        let twins = labels[..index].iter().filter(|other| other.0 == *kind && (!by_place || other.1 == *place)).count();
        let prefix = place.filter(|_| by_place).map_or(String::new(), |place| format!("{place}-"));
        let suffix = if twins == 0 { String::new() } else { format!("-{}", twins + 1) };
        weapon.name = Name::new(&format!("{prefix}{kind}{suffix}"));
    }
}

impl WeaponSheet {
    fn finish(&mut self, large: bool, unread: &[Unread]) -> Result<Option<Weapon>, Fault> {
        let skill = match squash(&self.skill).as_str() {
            "" | "gunn" | "gunnery" => Skill::Gunnery,
            "ranghvy" | "rangedheavy" => Skill::RangedHeavy,
            _ => return Ok(self.left_out(WeaponNote::Skill(excerpt(&self.skill)))),
        };
        if self.damage.is_empty() && (self.range.is_empty() || self.qualities.is_empty()) {
            return Err(if self.title == self.key { Fault::UnknownWeaponKey } else { Fault::UnknownWeapon });
        }
        let given = |text: &str, absent: &str| {
            if matches!(squash(text).as_str(), "" | "na") { absent } else { text }.to_owned()
        };
        let count = number_within("count", &given(&self.count, "1"), limits::WEAPON_COUNT)?;
        let Some(arcs) = self.arcs()? else { return Ok(self.left_out(WeaponNote::Dropped)) };
        let mut weapon = Weapon {
            name: Name::new(self.kind()),
            damage: number_within("damage", &given(&self.damage, "0"), limits::DAMAGE)?,
            crit: number_within("critical rating", &given(&self.crit, "0"), limits::CRIT)?,
            range: self.range()?,
            arcs,
            turret: self.turret || arcs == Arcs::ALL,
            count: (large || count > 1).then_some(count),
            limited_ammo: None,
            personal_scale: self.personal_scale,
            skill,
            qualities: [0; Quality::COUNT],
            own_qualities: Vec::new(),
        };
        self.add_qualities(&mut weapon)?;
        // Whatever its name, a field of a weapon that holds a range band or a side is its range or its arc.
        let holding = |values| unread.iter().filter(move |it| mentions(&it.text, values));
        for note in &self.notes {
            match note {
                WeaponNote::NoRange => {
                    rule_out(unread, "range", "range*")?;
                    rule_out(holding("close short medium long extreme"), "range", "weapon* armament*")?;
                }
                WeaponNote::NoArc(_) => {
                    rule_out(unread, "arcs", "arc arcs")?;
                    rule_out(holding("fore forward aft rear port starboard all"), "arcs", "weapon* armament*")?;
                }
                WeaponNote::Unranked(_) => rule_out(unread, "qualities", "qualit*")?,
                _ => {}
            }
        }
        if weapon.crit == 0 && weapon.damage > 0 {
            rule_out(unread, "critical rating", "crit*")?;
        }
        if weapon.damage == 0 && !weapon.only_holds() {
            if weapon.crit > 0 && matches!(squash(&self.damage).as_str(), "" | "na") {
                return Err(Fault::Missing("damage".to_owned()));
            }
            rule_out(unread, "damage", "damage* dam dmg qualit*")?;
            return Ok(self.left_out(WeaponNote::Harmless));
        }
        if self.crit.trim().is_empty() && weapon.damage > 0 {
            self.notes.push(WeaponNote::NoCrit);
        }
        // Every band of the personal scale lies within close range.
        if weapon.personal_scale {
            weapon.range = Range::Close;
        }
        if !weapon.personal_scale && looks_personal(&weapon) {
            self.notes.push(WeaponNote::MayBePersonal);
        }
        Ok(Some(weapon))
    }

    fn left_out(&mut self, why: WeaponNote) -> Option<Weapon> {
        // A quality that is not understood may be the reason.
        self.notes.retain(|note| matches!(note, WeaponNote::Quality(text) if !is_quality(text)));
        self.notes.push(why);
        None
    }

    fn range(&mut self) -> Result<Range, Fault> {
        if matches!(squash(&self.range).as_str(), "" | "none" | "norange" | "engaged") {
            self.notes.push(WeaponNote::NoRange);
            return Ok(Range::Close);
        }
        keyword(&self.range).ok_or_else(|| Fault::Range(excerpt(&self.range)))
    }

    /// `None` for a bomb that can only be dropped.
    fn arcs(&mut self) -> Result<Option<Arcs>, Fault> {
        // What stands in brackets is a remark, such as "Forward (All for the two-seater)".
        let (text, remark) = self.arcs.split_once(['(', '[']).unwrap_or((&self.arcs, ""));
        let (text, remark) = if text.trim().is_empty() { (remark, "") } else { (text, remark) };
        if !remark.is_empty() {
            self.notes.push(WeaponNote::Remark(excerpt(remark.trim_end().trim_end_matches([')', ']']))));
        }
        let tokens = words::tokens(text);
        const WORDS: &str = "and or only arc arcs fire except but all round any turret dorsal ventral up* down* below";
        let is_known = |word: &str| words::zone(word).is_some() || is_among(&squash(word), WORDS);
        let is_unclear = says_something(text) && tokens.iter().any(|token| token.is_word() && !is_known(token.text));
        self.notes.extend(is_unclear.then(|| WeaponNote::Arc(excerpt(text))));
        let has = |words: &[&str]| tokens.iter().any(|token| token.is_any(words));
        let zones: Vec<Zone> = tokens.iter().filter_map(|token| words::zone(token.text)).collect();
        let others = || Zone::ALL.into_iter().filter(|zone| !zones.contains(zone));
        let is_vertical =
            has(&["dorsal", "ventral", "up", "down", "upward", "upwards", "downward", "downwards", "below"]);
        Ok(Some(if has(&["except", "but"]) && others().next().is_some() {
            others().collect()
        } else if has(&["all", "any", "360"]) || zones.is_empty() && has(&["turret"]) {
            Arcs::ALL
        } else if !zones.is_empty() {
            zones.into_iter().collect()
        } else if is_vertical && self.is_bomb() {
            return Ok(None);
        } else if is_unclear && !is_vertical {
            return Err(Fault::Arc(excerpt(text)));
        } else if self.turret || is_vertical {
            self.notes.push(WeaponNote::NoArc("all round"));
            Arcs::ALL
        } else {
            self.notes.push(WeaponNote::NoArc("fore"));
            Arcs::FORE
        }))
    }

    fn is_bomb(&self) -> bool {
        const WORDS: [&str; 7] = ["bomb", "bombs", "mine", "mines", "minelayer", "charge", "charges"];
        self.kind() == "bomb" || words::tokens(&self.title).iter().any(|token| token.is_any(&WORDS))
    }

    fn add_qualities(&mut self, weapon: &mut Weapon) -> Result<(), Fault> {
        if self.qualities.len() > limits::WEAPONS {
            return Err(Fault::TooMany(limits::WEAPONS, "qualities"));
        }
        for text in &self.qualities {
            let (name, rank, rest) = split_rank(text);
            let title = excerpt(name);
            if is_quality(name) && !rest.is_empty() {
                self.notes.push(WeaponNote::Remark(excerpt(rest)));
            }
            let mut ranked = |limits| {
                self.notes.extend(rank.is_empty().then(|| WeaponNote::Unranked(title.clone())));
                number_within::<u16>(&title, if rank.is_empty() { "1" } else { rank }, limits)
            };
            match (keyword::<Quality>(name), squash(name).as_str()) {
                (Some(quality), _) if quality.is_ranked() => {
                    weapon.qualities[quality as usize] = ranked(limits::ranks(quality))? as u8;
                }
                (Some(quality), _) => weapon.qualities[quality as usize] = u8::from(rank != "0"),
                // OggDude takes a quality off a mount by giving it rank 0.
                (None, "limitedammo") => weapon.limited_ammo = Some(ranked(limits::AMMO)?).filter(|&ammo| ammo > 0),
                (None, "" | "none") if rank.is_empty() => {}
                (None, "") => return Err(Fault::Missing(format!("name for a quality of rank {}", excerpt(rank)))),
                (None, _) if let Some((quality, word)) = name.rsplit_once(' ').filter(|it| has_ranks(it.0)) => {
                    return Err(Fault::NotANumber { what: excerpt(quality), text: excerpt(word) });
                }
                (None, _) => self.notes.push(WeaponNote::Quality(excerpt(text))),
            }
        }
        Ok(())
    }

    /// The word by which stock ships, and so policies, know such a weapon.
    fn kind(&self) -> &'static str {
        // Each with what OggDude's keys for it have in them.
        const KINDS: [(&str, &[&str]); 12] = [
            ("tractor", &["TRACT"]),
            ("torpedo", &["TORP", "PTL"]),
            ("missile", &["MISS", "CML", "MSL"]),
            ("turbolaser", &["TURBO"]),
            ("ion", &["IONLT", "IONMED", "IONHVY", "IONLONG", "IONBATT", "IONCAN"]),
            ("laser", &["LASER", "LASCAN"]),
            ("blaster", &["BLAST"]),
            ("bomb", &["BOMB", "PROTONBAY"]),
            ("rocket", &["ROCKET", "ANTIAIR"]),
            ("grenade", &["GREN"]),
            ("flak", &["FLAK"]),
            ("harpoon", &["HARPOON"]),
        ];
        // "Concussion" holds an "ion", and "autoblaster" a "blaster".
        let (title, key) = (self.title.to_lowercase(), self.key.to_uppercase());
        let tokens = words::tokens(&title);
        let in_title =
            |kind: &str| if kind == "ion" { tokens.iter().any(|t| t.is(kind)) } else { title.contains(kind) };
        let by_title = KINDS.into_iter().find(|(kind, _)| in_title(kind));
        let by_key = || KINDS.into_iter().find(|(_, parts)| parts.iter().any(|part| key.contains(part)));
        match by_title.or_else(by_key) {
            Some((kind, _)) => kind,
            None if title.contains("cannon") || key.contains("CANNON") => "cannon",
            None => "weapon",
        }
    }

    fn place(&self) -> Option<&'static str> {
        let text = if self.location.is_empty() { &self.title } else { &self.location };
        words::tokens(text).iter().find_map(|token| place(token.text))
    }
}

/// "Tractor beam" is a kind of weapon, and not a rank that was spelt out.
fn has_ranks(name: &str) -> bool {
    squash(name) == "limitedammo" || keyword(name).is_some_and(|it: Quality| it.is_ranked() && it != Quality::Tractor)
}

/// Many sources do not record a weapon's scale. The books' vehicle weapons pay for high damage with these qualities,
/// and Pierce and Ranged (Heavy) belong to small arms.
fn looks_personal(weapon: &Weapon) -> bool {
    let breach = weapon.rank(Quality::Breach);
    let fits_a_vehicle = match weapon.damage {
        ..8 => breach >= 2 || !weapon.has(Quality::Pierce) && weapon.skill != Skill::RangedHeavy,
        8..10 => breach >= 2 || weapon.has(Quality::Ion),
        10..12 => breach >= 2,
        12.. => breach >= 4 && weapon.has(Quality::SlowFiring),
    };
    !fits_a_vehicle
}

/// A side of a ship on which weapons are mounted.
pub fn place(word: &str) -> Option<&'static str> {
    let above_or_below = ["dorsal", "ventral"].into_iter().find(|place| word.eq_ignore_ascii_case(place));
    above_or_below.or_else(|| words::zone(word).map(Into::into))
}
