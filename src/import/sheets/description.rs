//! A vehicle's kind, crew and hard points. None is a figure that it fights with, so none is ever an error.

use super::weapons::mounts::count_at;
use crate::import::input::words::{self, whole_number};
use crate::import::limits;
use crate::import::note::{Note, excerpt};
use crate::rules::{CrewSeat, ShipClass, VehicleKind};
use crate::text::squash;

/// The most of one seat that are kept. A larger crew works batteries, which have crews of their own.
const MOST_SEATS: u32 = 8;

/// By the words of a type, such as "Light Freighter". The first that fits counts, so "airspeeder" precedes "speeder".
const KINDS: [(VehicleKind, &str); 16] = [
    (VehicleKind::Equipment, "equipment jetpack"),
    (VehicleKind::Station, "station spacedock"),
    (VehicleKind::Walker, "walker"),
    (VehicleKind::GroundVehicle, "groundcar wheel tracked crawler tunneling"),
    (VehicleKind::Watercraft, "submersible submarine watercraft aquaspeeder"),
    (VehicleKind::Airspeeder, "airspeeder cloudcar airvehicle"),
    (VehicleKind::SpeederBike, "bike swoop"),
    (VehicleKind::Landspeeder, "speeder podracer repulsor landvehicle"),
    (VehicleKind::Freighter, "freighter"),
    (VehicleKind::CapitalShip, "capital corvette frigate cruiser destroyer battleship dreadnought planetaryassault"),
    (VehicleKind::Starfighter, "fighter interceptor bomber"),
    (VehicleKind::Shuttle, "shuttle courier landingship boarding"),
    (VehicleKind::PatrolBoat, "patrol gunship assaultship"),
    (VehicleKind::Scout, "scout survey science"),
    (VehicleKind::Yacht, "yacht sloop"),
    (VehicleKind::Transport, "transport"),
];

/// As its source spells it. What is empty was not given.
#[derive(Clone, Debug, Default)]
pub struct Description {
    /// The most telling first.
    pub types: Vec<String>,
    /// Where a wiki or a note files it, which counts only if no type tells.
    pub category: String,
    pub crew: String,
    pub hard_points: String,
    /// If the source says.
    pub is_starship: Option<bool>,
}

impl Description {
    /// Keeps `text` if its label is one of those above.
    pub fn set(&mut self, label: &str, text: &str) {
        let text = text.trim().trim_matches(['"', '\'']);
        match squash(label).as_str() {
            _ if text.is_empty() => {}
            "category" => text.clone_into(&mut self.category),
            "kind" | "type" | "vehicletype" | "vehicletypemodel" | "hulltype" | "hulltypeclass" => {
                // After a slash stands the model.
                self.types.extend(text.split('/').next().map(str::to_owned));
            }
            "crew" | "crewsize" | "crewcomplement" | "complement" | "shipscomplement" | "shipcomplement" => {
                text.clone_into(&mut self.crew);
            }
            "hp" | "hardpoints" | "customizationhardpoints" => text.clone_into(&mut self.hard_points),
            _ => {}
        }
    }

    pub fn add_to(&self, class: &mut ShipClass, notes: &mut Vec<Note>) {
        class.kind = self.kind();
        let hard_points = whole_number(self.hard_points.trim_end_matches('.'));
        class.hard_points = hard_points.filter(|it| limits::HARD_POINTS.contains(it)).and_then(|it| it.try_into().ok());
        (class.crew_size, class.usual_crew) = crew(&self.crew);
        let given = [
            ("hard points", &self.hard_points, class.hard_points.is_some()),
            ("crew", &self.crew, class.crew_size.is_some()),
        ];
        let unclear = given.into_iter().filter(|(_, text, is_read)| !is_read && !squash(text).is_empty());
        notes.extend(unclear.map(|(what, text, _)| Note::Unclear { what, text: excerpt(text) }));
    }

    fn kind(&self) -> Option<VehicleKind> {
        let fitting =
            || KINDS.into_iter().filter(|(kind, _)| self.is_starship.is_none_or(|it| it == kind.is_starship()));
        let texts = self.types.iter().chain([&self.category]);
        texts.map(|text| squash(text).replace("nonfighter", "").replace("transportation", "")).find_map(|text| {
            fitting().find(|(_, words)| words.split(' ').any(|word| text.contains(word))).map(|(kind, _)| kind)
        })
    }
}

/// "One pilot, one co-pilot/engineer, two gunners" is four, of whom a copilot and two gunners have seats.
fn crew(text: &str) -> (Option<u32>, Vec<CrewSeat>) {
    let text = words::plain(text).to_lowercase();
    let text = text.split(['(']).next().unwrap_or_default().split(" or ").next().unwrap_or_default();
    // "5,400 officers, pilots, and crew" is one number for them all, and "30-165" begins with the fewest.
    let figure = text
        .trim()
        .trim_end_matches('.')
        .split([' ', '-'])
        .next()
        .and_then(whole_number)
        .filter(|_| !text.starts_with("none"));
    let (mut size, mut seats) = (0_u32, Vec::new());
    for part in text.split([',', ';']).flat_map(|part| part.split(" and ")).filter(|part| !squash(part).is_empty()) {
        // A count needs a word after it.
        let part = format!("{part} aboard");
        let tokens = words::tokens(&part);
        let count = (0..tokens.len().min(3)).find_map(|at| count_at(&tokens[at..])).map(|(count, _)| count);
        let count = count.or((size < MOST_SEATS).then_some(1)).unwrap_or(0);
        size = size.saturating_add(count);
        seats.extend(seat(&squash(&part)).into_iter().flat_map(|seat| (0..count.min(MOST_SEATS)).map(move |_| seat)));
    }
    if let Some(figure) = figure.filter(|&figure| figure > MOST_SEATS.into()) {
        size = u32::try_from(figure).unwrap_or(u32::MAX);
    }
    if size > MOST_SEATS && !text.contains("one pilot") {
        seats = vec![CrewSeat::Copilot, CrewSeat::Engineer];
    }
    seats.truncate(limits::CREW_ENTRIES_A_SHIP);
    seats.sort();
    // "Varies" is not one member.
    let is_vague = size == 1
        && seats.is_empty()
        && !words::mentions(text, "one pilot* driver* operator* droid*")
        && !text.contains('1');
    let size = if is_vague { 0 } else { size };
    let size = if text.starts_with("none") { Some(0) } else { Some(size).filter(|&size| size > 0) };
    (size.filter(|&size| limits::CREW_SIZE.contains(&size.into())), seats)
}

/// One who has two jobs takes the seat that matters more in a fight. The pilot has none.
fn seat(job: &str) -> Option<CrewSeat> {
    let is_copilot = job.contains("copilo") || job.contains("cpilot");
    let has = |words: &[&str]| words.iter().any(|word| job.contains(word));
    match () {
        () if has(&["pilot", "driver"]) && !is_copilot => None,
        () if has(&["gunner", "weapon"]) => Some(CrewSeat::Gunner),
        () if is_copilot => Some(CrewSeat::Copilot),
        () if has(&["astromech"]) => Some(CrewSeat::Astromech),
        () => has(&["engine", "mechanic"]).then_some(CrewSeat::Engineer),
    }
}

#[cfg(test)]
mod tests {
    use super::CrewSeat::{Astromech, Copilot, Engineer, Gunner};
    use super::*;

    #[test]
    fn a_crew_is_counted_and_seated() {
        for (text, size, seats) in [
            ("One pilot", Some(1), &[][..]),
            ("1 Pilot, 1 astromech droid", Some(2), &[Astromech]),
            ("One pilot, one co-pilot/engineer, two gunners, two guards", Some(6), &[Copilot, Gunner, Gunner]),
            ("Pilot and copilot/gunner", Some(2), &[Gunner]),
            ("One pilot, up to 2 gunners", Some(3), &[Gunner, Gunner]),
            ("5,400 officers, pilots, and gunners", Some(5400), &[Copilot, Engineer]),
            ("30-165 crew", Some(30), &[Copilot, Engineer]),
            ("1,200,000.", Some(1_200_000), &[Copilot, Engineer]),
            ("Twelve", Some(12), &[Copilot, Engineer]),
            ("None (droid brain)", Some(0), &[]),
            ("Varies", None, &[]),
            ("", None, &[]),
        ] {
            assert_eq!(crew(text), (size, seats.to_vec()), "{text}");
        }
    }

    #[test]
    fn the_kind_comes_from_the_first_type_that_tells() {
        let kind = |types: &[&str], is_starship| {
            let types = types.iter().map(|&it| it.to_owned()).collect();
            Description { types, is_starship, ..Description::default() }.kind()
        };
        assert_eq!(kind(&["Transport Airspeeder"], None), Some(VehicleKind::Airspeeder));
        assert_eq!(kind(&["Planetary Assault Ship"], None), Some(VehicleKind::CapitalShip));
        assert_eq!(kind(&["Armored Transport", "Land Vehicle"], Some(false)), Some(VehicleKind::Landspeeder));
        assert_eq!(kind(&["Barge", "Non-Fighter Starship"], Some(true)), None);
    }

    #[test]
    fn a_category_counts_only_if_no_type_tells() {
        let kind = |category, vehicle_type| {
            let mut description = Description::default();
            description.set("category", category);
            description.set("vehicle_type", vehicle_type);
            description.kind()
        };
        assert_eq!(kind("Freighters and transports", "Yacht"), Some(VehicleKind::Yacht));
        assert_eq!(kind("Walkers", ""), Some(VehicleKind::Walker));
        assert_eq!(kind("Transportation", "Barge"), None);
    }
}
