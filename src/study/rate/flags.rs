//! What a rating alone would hide.

use super::standing::Matchup;
use crate::rules::{Keyword, Quality, ShipClass, Weapon, Zone};

/// A weapon that needs more successes than this to get through armor is as good as useless.
const SUCCESSES: i32 = 3;
/// A matchup with this share of draws and timeouts is a stalemate.
const STALEMATE: f64 = 0.25;

/// Each list is of ships of the field.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Flag {
    /// No weapon of the field gets through its armor.
    Invulnerable,
    /// These are armed, and cannot get through it.
    ImmuneTo(Vec<String>),
    /// It can hurt no ship of the field.
    Harmless,
    /// It matches these in every stat and weapon, and betters them in some.
    Outclasses(Vec<String>),
    /// Its fights with these often end with no winner.
    Stalemates(Vec<String>),
}

impl Flag {
    pub fn ships(&self) -> &[String] {
        match self {
            Self::Invulnerable | Self::Harmless => &[],
            Self::ImmuneTo(ships) | Self::Outclasses(ships) | Self::Stalemates(ships) => ships,
        }
    }
}

pub fn flags(class: &ShipClass, rivals: &[(&str, &ShipClass)], matchups: &[Matchup]) -> Vec<Flag> {
    let those = |wanted: &dyn Fn(&ShipClass) -> bool| {
        let names: Vec<_> =
            rivals.iter().filter(|(_, rival)| wanted(rival)).map(|&(name, _)| name.to_owned()).collect();
        Some(names).filter(|names| !names.is_empty())
    };
    let immune = those(&|rival| hurts(rival, 0) && !hurts(rival, class.armor));
    let is_invulnerable = those(&|rival| hurts(rival, class.armor)).is_none();
    let drawn: Vec<_> = matchups.iter().filter(|it| it.undecided >= STALEMATE).map(|it| it.opponent.clone()).collect();
    let flags = [
        immune.map(|ships| if is_invulnerable { Flag::Invulnerable } else { Flag::ImmuneTo(ships) }),
        those(&|rival| hurts(class, rival.armor)).is_none().then_some(Flag::Harmless),
        those(&|rival| matches(class, rival) && !matches(rival, class)).map(Flag::Outclasses),
        (!drawn.is_empty()).then_some(Flag::Stalemates(drawn)),
    ];
    flags.into_iter().flatten().collect()
}

fn hurts(class: &ShipClass, armor: u8) -> bool {
    let loaded = class.weapons.iter().filter(|weapon| weapon.limited_ammo != Some(0));
    loaded.into_iter().map(Weapon::damage).any(|damage| damage.through(damage.base + SUCCESSES, armor) > 0)
}

/// Whether `ours` is at least as good in every figure that bears on a fight.
fn matches(ours: &ShipClass, theirs: &ShipClass) -> bool {
    let figures = |class: &ShipClass| {
        let small = [class.speed, class.armor, class.massive, (!class.fixed_defense).into()];
        let thresholds = [class.handling.into(), class.hull_trauma_threshold, class.system_strain_threshold];
        small.into_iter().chain(class.defense.0).map(i32::from).chain(thresholds)
    };
    ours.silhouette == theirs.silhouette
        && figures(ours).zip(figures(theirs)).all(|(our, their)| our >= their)
        && is_as_well_armed(&ours.weapons, &theirs.weapons)
}

/// Whether each of their weapons has one of ours, to itself, that is at least as good: a bipartite matching.
fn is_as_well_armed(ours: &[Weapon], theirs: &[Weapon]) -> bool {
    fn place<'w>(weapon: &'w Weapon, ours: &[Weapon], taken: &mut [Option<&'w Weapon>], tried: &mut [bool]) -> bool {
        (0..ours.len()).any(|at| {
            let is_free = is_as_good(&ours[at], weapon)
                && !std::mem::replace(&mut tried[at], true)
                && taken[at].is_none_or(|holder| place(holder, ours, taken, tried));
            if is_free {
                taken[at] = Some(weapon);
            }
            is_free
        })
    }
    let mut taken = vec![None; ours.len()];
    theirs.iter().all(|weapon| place(weapon, ours, &mut taken, &mut vec![false; ours.len()]))
}

fn is_as_good(ours: &Weapon, theirs: &Weapon) -> bool {
    let quality = |quality| match quality {
        Quality::Ion => ours.has(quality) == theirs.has(quality),
        Quality::Inaccurate | Quality::SlowFiring | Quality::Prepare | Quality::Inferior => {
            ours.rank(quality) <= theirs.rank(quality)
        }
        _ => ours.rank(quality) >= theirs.rank(quality),
    };
    let figures = |weapon: &Weapon| {
        let cheap_crit = if weapon.crit == 0 { i32::MIN } else { -i32::from(weapon.crit) };
        let [mounts, ammo] = [weapon.count.unwrap_or(1), weapon.limited_ammo.unwrap_or(u16::MAX)].map(i32::from);
        let flags =
            [weapon.turret, !weapon.personal_scale].into_iter().chain(Zone::ALL.map(|it| weapon.arcs.covers(it)));
        [weapon.damage, cheap_crit, weapon.range as i32, mounts, ammo].into_iter().chain(flags.map(i32::from))
    };
    figures(ours).zip(figures(theirs)).all(|(our, their)| our >= their) && Quality::all().all(quality)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Catalogue;
    use crate::text::Name;

    fn stock(name: &str) -> ShipClass {
        Catalogue::stock().class(&Name::new(name)).unwrap()
    }

    fn flags_of(class: &ShipClass) -> Vec<Flag> {
        flags(class, &[("tie-ln", &stock("tie-ln")), ("z-95", &stock("z-95"))], &[])
    }

    #[test]
    fn only_a_ship_that_gives_nothing_up_outclasses_another() {
        assert_eq!(flags_of(&stock("tie-interceptor")), [Flag::Outclasses(vec!["tie-ln".to_owned()])]);
        assert_eq!(flags_of(&stock("tie-ln")), []);
        assert_eq!(flags_of(&ShipClass { handling: 2, ..stock("tie-interceptor") }), []);
    }

    #[test]
    fn one_weapon_does_not_stand_for_two() {
        let [laser, quad] = ["medium-laser", "quad-laser"].map(|it| Catalogue::stock().weapon(&Name::new(it)).unwrap());
        let best = Weapon { damage: 9, ..quad.clone() };
        let theirs = [laser.clone(), quad];
        assert!(is_as_well_armed(&[best.clone(), laser], &theirs));
        assert!(!is_as_well_armed(&[best], &theirs));
    }

    #[test]
    fn armor_is_held_against_every_weapon_of_the_field() {
        let armored = |armor| flags_of(&ShipClass { armor, ..stock("hwk-290") });
        assert_eq!(armored(8), [Flag::Harmless]);
        assert_eq!(armored(9), [Flag::ImmuneTo(vec!["tie-ln".to_owned()]), Flag::Harmless]);
        assert_eq!(armored(13), [Flag::Invulnerable, Flag::Harmless]);
    }
}
