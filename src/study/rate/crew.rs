//! Who is aboard a ship that is rated: the crew that its class gives it, and no more.

use std::fmt::{self, Write};

use crate::rules::{Arcs, CrewSeat, Keyword, Quality, ShipClass, Weapon};
use crate::text::Name;

/// A weapon that gets through less armor than this is left unmanned, if the ship has a better one.
const LEAST_PUNCH: i32 = 3;
const MOST_GUNNERS: usize = 12;
const GUNS_A_SECTION: u16 = 5;

/// Everyone but the pilot.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crew {
    /// Those who do not fire.
    stations: Vec<CrewSeat>,
    /// Each gunner's choice of weapons. With none listed, the loader deals them a turret.
    gunners: Vec<Vec<Name>>,
    /// One for each section of a battery that no gunner lists.
    battery_crews: usize,
    unmanned: Vec<Name>,
}

/// The armor that a bare hit is equal to. A tractor beam is always worth manning.
fn punch(weapon: &Weapon) -> i32 {
    let damage = weapon.damage();
    let holds = weapon.has(Quality::Tractor) || weapon.has(Quality::Ensnare);
    (damage.less_armor(damage.base, 0) + damage.breach).max(if holds { LEAST_PUNCH } else { 0 })
}

/// The number of people besides the pilot, and the seats that the class lists. Without a `crew_size`, the number is
/// what is usual for the silhouette.
fn complement(class: &ShipClass) -> (usize, Vec<CrewSeat>) {
    let mut seats = match (&class.usual_crew[..], class.silhouette) {
        ([], 5..) => vec![CrewSeat::Copilot, CrewSeat::Engineer],
        ([], 4) if class.crew_size.is_none() => vec![CrewSeat::Copilot],
        (listed, _) => listed.to_vec(),
    };
    let usual = if class.is_large() { usize::MAX } else { seats.len() };
    let hands = class.crew_size.map_or(usual, |size| size.saturating_sub(1) as usize);
    seats.truncate(hands);
    (hands, seats)
}

impl Crew {
    pub fn of(class: &ShipClass) -> Self {
        let is_battery = |weapon: &&Weapon| class.is_large() && weapon.count.is_some();
        let shots = |weapon: &&Weapon| {
            usize::from(weapon.count.unwrap_or(1).div_ceil(if is_battery(weapon) { GUNS_A_SECTION } else { 1 }))
        };
        let names = |weapons: &[&Weapon]| weapons.iter().map(|weapon| weapon.name.clone()).collect::<Vec<_>>();
        let least = class.weapons.iter().filter(|it| !it.only_holds()).map(punch).max().unwrap_or(0).min(LEAST_PUNCH);
        let fitted: Vec<_> =
            class.attachments.iter().chain(&class.built_in).flat_map(|it| it.weapons.iter().flatten()).collect();
        let (mut guns, unmanned): (Vec<_>, Vec<_>) = class
            .weapons
            .iter()
            .partition(|it| least < LEAST_PUNCH || punch(it) >= least || fitted.contains(&&it.name));

        let (hands, mut stations) = complement(class);
        let listed_gunners = stations.iter().filter(|&&seat| seat == CrewSeat::Gunner).count();
        stations.retain(|&seat| seat != CrewSeat::Gunner);
        let mut spare = hands - stations.len();
        // Batteries have crews of their own if there are hands enough, or none at all. Otherwise gunners share them.
        let sections: usize = guns.iter().copied().filter(|it| is_battery(it)).map(|it| shots(&it)).sum();
        let battery_crews = if sections <= spare || hands == 0 { sections } else { 0 };
        guns.retain(|it| battery_crews == 0 || !is_battery(it));
        spare = spare.saturating_sub(battery_crews);

        let is_forward = |it: &&Weapon| it.arcs == Arcs::FORE && !it.turret && !is_battery(it);
        let (mut forward, turrets): (Vec<_>, Vec<_>) = guns.into_iter().partition(is_forward);
        let posts = turrets.iter().map(shots).sum::<usize>().min(MOST_GUNNERS);
        // The engineer, and then the copilot, takes a turret that would otherwise be idle.
        while spare < posts
            && let Some(seat) = stations.iter().rposition(|&seat| seat != CrewSeat::Astromech)
        {
            stations.remove(seat);
            spare += 1;
        }
        let pilot_takes_a_turret =
            forward.is_empty() && spare < posts && turrets.iter().all(|it| it.turret && !is_battery(it));
        let mut gunners = vec![if pilot_takes_a_turret { Vec::new() } else { names(&turrets) }; spare.min(posts)];

        // Listed gunners without a turret fire ahead, and leave the pilot the best gun that does not run out.
        forward.sort_by_key(|it| (!it.only_holds(), it.limited_ammo.is_none(), punch(it)));
        forward.pop();
        let idle = listed_gunners.saturating_sub(battery_crews + gunners.len());
        gunners.extend(vec![names(&forward); idle.min(forward.iter().map(shots).sum())]);
        Self { stations, gunners, battery_crews, unmanned: names(&unmanned) }
    }

    /// The keys of a ship's table. The `character` fires every gun, and the other seats have their stock characters.
    pub(super) fn keys(&self, character: &str) -> String {
        let mut text = String::new();
        for (number, seat) in (1..).zip(&self.stations) {
            let role = if *seat == CrewSeat::Copilot { "copilot" } else { "engineer" };
            let _ = writeln!(text, "crew.{seat}{number} = {{ character = \"{seat}\", role = \"{role}\" }}");
        }
        for (number, weapons) in (1..).zip(&self.gunners) {
            let list: toml::Value = weapons.iter().map(Name::as_str).collect::<Vec<_>>().into();
            let weapons = if weapons.is_empty() { String::new() } else { format!(", weapons = {list}") };
            let _ = writeln!(text, "crew.gunner{number} = {{ character = \"{character}\"{weapons} }}");
        }
        if self.battery_crews > 0 {
            let _ = writeln!(text, "battery_crew = \"{character}\"");
        }
        self.unmanned
            .iter()
            .fold(text, |text, name| format!("{text}weapons.{} = false\n", toml::Value::from(name.as_str())))
    }
}

/// `pilot, copilot, 2 gunners`.
impl fmt::Display for Crew {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seats = CrewSeat::all().map(|seat| (self.stations.iter().filter(|&&it| it == seat).count(), seat.word()));
        f.write_str("pilot")?;
        seats.chain([(self.gunners.len(), "gunner"), (self.battery_crews, "battery crew")]).try_for_each(
            |it| match it {
                (0, _) => Ok(()),
                (1, noun) => write!(f, ", {noun}"),
                (count, noun) => write!(f, ", {count} {noun}s"),
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::Entrant;

    #[test]
    fn a_ship_has_the_crew_that_its_class_gives_it() {
        for (name, crew) in [
            ("droch", "pilot"),
            ("x-wing", "pilot, astromech"),
            ("arc-170", "pilot, astromech, 2 gunners"),
            ("yt-1300", "pilot, 2 gunners"),
            ("yt-2400", "pilot, gunner"),
            ("lambda", "pilot, copilot, engineer, gunner"),
            ("cr90", "pilot, copilot, engineer, 3 battery crews"),
        ] {
            assert_eq!(Crew::of(&Entrant::stock(name).unwrap().class).to_string(), crew, "{name}");
        }
    }

    #[test]
    fn no_ship_of_the_books_has_more_aboard_than_its_crew_size_whatever_turrets_are_added() {
        let popgun = Weapon {
            name: Name::new("pop"),
            damage: 1,
            turret: true,
            count: Some(4),
            ..Entrant::stock("tie-ln").unwrap().class.weapons[0].clone()
        };
        for Entrant { name, class } in Entrant::books() {
            let crew = Crew::of(class);
            let aboard = 1 + crew.stations.len() + crew.gunners.len() + crew.battery_crews;
            assert!(aboard as u32 <= class.crew_size.unwrap_or(u32::MAX).max(1), "{name}: {crew}");
            if class.weapons.iter().any(|it| !it.only_holds() && punch(it) >= LEAST_PUNCH) {
                let weapons = class.weapons.iter().chain([&popgun]).cloned().collect();
                assert_eq!(Crew::of(&ShipClass { weapons, ..class.clone() }).to_string(), crew.to_string(), "{name}");
            }
        }
    }
}
