//! What all the fights of a rating share, and the scenarios that they come from.

use super::Entrant;
use super::crew::Crew;
use super::trial::{Bout, Leg, PLAIN, Style};
use crate::rules::ShipClass;
use crate::rules::{Keyword, Range};
use crate::scenario::{Catalogue, Scenario, Section, Setting, class_toml};
use crate::study::{Problem, Refusal, Stat};
use crate::text::{Name, fold};

pub const USUAL_CREW: &str = "veteran";
/// Few fights that last longer are ever decided.
const MAX_ROUNDS: u16 = 20;
/// The loader drops a policy's lines that are of no use against the enemy. Against these it keeps them all, so a ship
/// that is loaded once can meet any rival. The class comes last, so that its `edition` can be added.
const ANY_ENEMY: &str = r#"
[ships]
small = { side = "red", class = "target", count = 12, pilot = "veteran" }
large = { side = "red", class = "target", silhouette = 8, pilot = "veteran" }

[classes.target]
silhouette = 3
speed = 0
armor = 0
hull_trauma_threshold = 1
system_strain_threshold = 1
"#;

/// How the user wants the ships rated.
#[derive(Clone, Copy)]
pub struct RatingOptions<'o> {
    /// The stock character who flies every ship and fires every gun.
    pub crew: &'o str,
    pub settings: &'o [Setting],
}

/// A ship to rate, or a rival, with the user's changes made.
#[derive(Clone, Debug)]
pub struct Contender {
    /// Its class's, and then anything that sets it apart: `y-wing (yours)`, `tie-ln ×5`.
    pub name: String,
    pub class: ShipClass,
    pub count: u16,
    pub crew: Crew,
}

pub struct Conditions {
    pub crew: String,
    pub bouts: Vec<Bout>,
    pub has_experts: bool,
    pub seed: u64,
    /// Those that the rules lack, and so the styles of the same names too.
    pub dropped_verbs: Vec<Name>,
    /// To the rules, the characters and the like.
    settings: Vec<Setting>,
    class_settings: Vec<(Name, Setting)>,
    entrants: Vec<Name>,
}

/// A path's first two parts, folded.
fn head(setting: &Setting) -> (String, Option<Name>) {
    let mut parts = setting.path().split('.').map(|part| part.trim().trim_matches(['"', '\'']));
    (fold(parts.next().unwrap_or_default()), parts.next().map(Name::new))
}

pub fn toml_of(name: &str, class: &ShipClass) -> String {
    class_toml(&Name::new(name), class, &class.weapons.iter().map(|it| it.name.to_string()).collect::<Vec<_>>())
}

/// The class with the settings applied, whose paths start with `classes.NAME`.
fn changed(name: &str, class: &ShipClass, settings: &[Setting]) -> Result<ShipClass, Refusal> {
    if settings.is_empty() {
        return Ok(class.clone());
    }
    let ship = |side| {
        format!(
            "ships.{side}-ship = {{ side = \"{side}\", class = {}, pilot = \"veteran\" }}\n",
            toml::Value::from(name)
        )
    };
    let scenario = Scenario::from_toml(&[ship("blue"), ship("red"), toml_of(name, class)].concat())?;
    Ok(scenario.with(settings)?.encounter().ships[0].printed.clone())
}

impl Contender {
    fn new(name: &str, class: ShipClass) -> Self {
        Self { name: name.to_owned(), count: 1, crew: Crew::of(&class), class }
    }

    /// `None` if no file could hold the changes.
    pub fn edited<'s>(&self, changes: impl IntoIterator<Item = &'s Stat>) -> Option<Self> {
        let settings: Vec<_> = changes.into_iter().map(|stat| stat.setting("classes.draft")).collect();
        Some(Self::new(&self.name, changed("draft", &self.class, &settings).ok()?))
    }
}

impl Conditions {
    /// `others` are the ships that the entrants will meet.
    pub fn new(options: RatingOptions<'_>, entrants: &[Entrant], others: &[Name]) -> Result<Self, Refusal> {
        let characters = Catalogue::stock_names(Section::Characters);
        let crew = characters.iter().find(|name| name.is(options.crew));
        let crew = crew.ok_or_else(|| Refusal::unknown("character", options.crew, &characters))?.to_string();
        let is_native = entrants.iter().any(|entrant| entrant.class.is_genesys);
        let entrants: Vec<_> = entrants.iter().map(|entrant| entrant.name.clone()).collect();
        let mut settings = Vec::from_iter(is_native.then(|| Setting::new("rules.edition", "genesys")));
        let mut class_settings = Vec::new();
        for setting in options.settings.iter().cloned() {
            match head(&setting) {
                (key, _) if ["ships", "sides", "variants"].contains(&key.as_str()) => {
                    let help = "change a ship as `classes.NAME.armor=4`, and its crew as `characters.veteran.gunnery=3`; \
                                for experts, give `--expert all`";
                    return Err(Refusal::new(Problem::NotForRating(key), help));
                }
                (key, Some(name)) if key == "classes" => {
                    if !entrants.contains(&name) && !others.contains(&name) {
                        return Err(Refusal::unknown("class", name.as_str(), entrants.iter().chain(others)));
                    }
                    class_settings.push((name, setting));
                }
                _ => settings.push(setting),
            }
        }
        let ship = format!("[ships.ship]\nside = \"blue\"\nclass = \"target\"\npilot = \"{crew}\"");
        let example = Scenario::from_toml_with(&format!("{ANY_ENEMY}{ship}"), &settings)?;
        let written = || Range::from_word(example.value_at("range")?.as_str()?);
        let range = settings.iter().any(|it| head(it).0 == "range").then(written).flatten();
        let dropped_verbs = example.encounter().dropped_verbs.iter().map(|(verb, _)| verb.clone()).collect();
        settings.retain(|it| !["seed", "trials", "play", "scripted"].contains(&head(it).0.as_str()));
        let (has_experts, seed) = (example.encounter().has_experts(), example.seed());
        Ok(Self { crew, bouts: Bout::all(range), has_experts, seed, dropped_verbs, settings, class_settings, entrants })
    }

    /// The crew, with any settings that change it.
    pub fn character(&self) -> String {
        let changes = self.settings.iter().filter(|setting| head(setting).0 == "characters");
        changes.fold(self.crew.clone(), |text, setting| format!("{text}; {setting}"))
    }

    /// Whether they are those of the shipped ratings, so that the two can be compared.
    pub fn are_usual(&self) -> bool {
        let spares_the_field = self.class_settings.iter().all(|(class, _)| self.entrants.contains(class));
        !self.has_experts && self.crew == USUAL_CREW && self.settings.is_empty() && spares_the_field
    }

    pub fn entrant(&self, Entrant { name, class }: &Entrant) -> Result<Contender, Refusal> {
        let own = self.class_settings.iter().filter(|(class, _)| class == name).map(|(_, setting)| setting.clone());
        let ship = Contender::new(name.as_str(), changed(name.as_str(), class, &Vec::from_iter(own))?);
        self.against_any_enemy(&ship, Leg::Open, PLAIN)?;
        Ok(ship)
    }

    /// A change to a class goes to the entrant of that name if there is one, and leaves its namesake here alone.
    pub fn rival(&self, rival: &Entrant) -> Result<Contender, Refusal> {
        if self.entrants.contains(&rival.name) {
            return Ok(Contender::new(rival.name.as_str(), rival.class.clone()));
        }
        self.entrant(rival)
    }

    /// Its first ship is this one.
    pub(super) fn against_any_enemy(&self, ship: &Contender, leg: Leg, style: Style) -> Result<Scenario, Refusal> {
        let edition = if ship.class.is_genesys { "edition = \"genesys\"\n" } else { "" };
        self.load(leg, &[ANY_ENEMY, edition, &self.entry("ship", "blue", ship, style)].concat())
    }

    /// The very fights of one bout.
    pub(super) fn matchup(
        &self,
        bout: Bout,
        ships: [(&Contender, Style); 2],
        seed: u64,
        trials: u64,
    ) -> Result<Scenario, Refusal> {
        let [(ours, our_style), (theirs, their_style)] = ships;
        let title = format!("{} against {}: {}, from {} range", ours.name, theirs.name, bout.leg, bout.range);
        let play = if self.has_experts { "expert" } else { "script" };
        let keys = format!(
            "name = {}\nplay = \"{play}\"\ntrials = {trials}\nrange = \"{}\"\n",
            toml::Value::from(title),
            bout.range
        );
        let ships = [self.entry("ship", "blue", ours, our_style), self.entry("rival", "red", theirs, their_style)];
        Ok(self.load(bout.leg, &(keys + &ships.concat()))?.with(&[Setting::new("seed", seed)])?)
    }

    fn load(&self, leg: Leg, text: &str) -> Result<Scenario, Refusal> {
        Ok(Scenario::from_toml_with(&format!("max_rounds = {MAX_ROUNDS}\n{}{text}", leg.keys()), &self.settings)?)
    }

    /// Nobody can jump, since a chase would then turn on little but who has a hyperdrive.
    fn entry(&self, name: &str, side: &str, Contender { class, count, crew, .. }: &Contender, style: Style) -> String {
        let (pilot, crew) = (&self.crew, crew.keys(&self.crew));
        format!(
            "\n[ships.{name}]\nside = \"{side}\"\nclass = \"{side}-class\"\ncount = {count}\npilot = \"{pilot}\"\n\
             policy = \"{style}\"\nhyperdrive = false\n{crew}\n{}",
            toml_of(&format!("{side}-class"), class)
        )
    }
}
