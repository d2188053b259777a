//! A scenario: loading one, and deriving others from it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::build::{Built, build};
use super::catalogue::lookup::amend;
use super::fault::{Faults, LoadError, Messages};
use super::format::{SCENARIO, limits};
use super::tree::files::{self, Origin};
use super::tree::node::Node;
use super::tree::setting;
use super::write::resolved::{Resolved, resolve};
use super::{Catalogue, Encounter, Expectation, Setting, Warning};
use crate::pilot::Experts;
use crate::text::{Diagnostic, Name, in_reading_order};

/// A fight to simulate, with every name resolved and every value checked. Cheap to clone.
#[derive(Clone)]
pub struct Scenario {
    id: String,
    layers: Layers,
    built: Arc<Built>,
    experts: Arc<OnceLock<Experts>>,
}

/// What a scenario is made from, kept so that it can be changed without reading its files again.
#[derive(Clone)]
struct Layers {
    paths: Arc<[PathBuf]>,
    files: Node,
    /// Kept apart, since they beat a variant too.
    settings: Vec<(Setting, Node)>,
    merged: Node,
    warnings: Messages<Warning>,
}

impl Layers {
    /// Gives the layers of the new settings.
    fn set(&mut self, settings: &[Setting], faults: &mut Faults) -> Vec<Node> {
        let first = self.settings.len();
        for setting in settings {
            if let Some(layer) = self.layer_of(setting, faults) {
                amend(&mut self.merged, &layer);
                self.settings.push((setting.clone(), layer));
            }
        }
        self.settings[first..].iter().map(|(_, layer)| layer.clone()).collect()
    }

    fn layer_of(&self, setting: &Setting, faults: &mut Faults) -> Option<Node> {
        if !setting.is_relative() {
            return setting.layer(&self.merged, faults);
        }
        let so_far = self.clone().build(String::new(), &[], faults)?;
        setting.absolute(&so_far, &self.merged, faults)?.layer(&self.merged, faults)
    }

    fn with_variant(&self, variant: &Node, faults: &mut Faults) -> Self {
        let mut files = self.files.clone();
        amend(&mut files, variant);
        let mut layers = Self { merged: files.clone(), files, ..self.clone() };
        for (setting, layer) in &self.settings {
            // A `+=` adds to the variant's own value.
            let anew = setting.is_relative().then(|| layers.layer_of(setting, faults)).flatten();
            amend(&mut layers.merged, anew.as_ref().unwrap_or(layer));
        }
        layers.merged.retain(|key| key != "variants");
        layers
    }

    fn build(self, id: String, changed: &[Node], faults: &mut Faults) -> Option<Scenario> {
        let built = Arc::new(build(&self.merged, changed, faults, self.warnings.clone())?);
        Some(Scenario { id, layers: self, built, experts: Arc::default() })
    }
}

impl Scenario {
    /// Reads a scenario file, and the files that it extends and includes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::load_with(path, &[])
    }

    /// As [`load`](Self::load), with `settings` applied in order before anything is validated.
    pub fn load_with(path: impl AsRef<Path>, settings: &[Setting]) -> Result<Self, LoadError> {
        let path = path.as_ref();
        Self::read(
            Origin::File(path),
            in_reading_order(&path.file_stem().unwrap_or_default().to_string_lossy()),
            settings,
        )
    }

    /// Reads a scenario from its text. Any `extends` or `include` starts from the working directory.
    pub fn from_toml(text: &str) -> Result<Self, LoadError> {
        Self::from_toml_with(text, &[])
    }

    pub(crate) fn from_toml_with(text: &str, settings: &[Setting]) -> Result<Self, LoadError> {
        Self::read(Origin::Text { name: "scenario", text, folder: Path::new("") }, "scenario".to_owned(), settings)
    }

    /// Any `extends` or `include` starts from the working directory.
    pub(crate) fn from_standard_input(settings: &[Setting]) -> Result<Self, LoadError> {
        Self::read(Origin::StandardInput, "stdin".to_owned(), settings)
    }

    /// Reads what [`Self::resolved`] prints.
    pub(crate) fn from_resolved(id: String, text: &str) -> Result<Self, LoadError> {
        Self::read(Origin::Text { name: &format!("{id} (resolved)"), text, folder: Path::new("") }, id, &[])
    }

    fn read(origin: Origin<'_>, id: String, settings: &[Setting]) -> Result<Self, LoadError> {
        let (mut faults, mut warnings) = (Faults::default(), Messages::default());
        let scenario = files::read(origin, &mut faults, &mut warnings).and_then(|(files, paths)| {
            let mut layers =
                Layers { paths: paths.into(), merged: files.clone(), files, settings: Vec::new(), warnings };
            // A file without ships is reported as that, and not for lacking what a setting names.
            if layers.merged.get("ships").is_some() {
                layers.set(settings, &mut faults);
            }
            let everything = [layers.merged.clone()];
            layers.build(id, &everything, &mut faults)
        });
        scenario.iter().for_each(|scenario| scenario.check_variants(&mut faults));
        faults.into_result(scenario)
    }

    /// Each is built in full, so their sizes are held to a limit together. A faulty one counts as the scenario does.
    fn check_variants(&self, faults: &mut Faults) {
        let place = self.layers.merged.place_of("variants");
        let (mut parts, mut policy_bytes) = (0, 0);
        for name in self.variant_names() {
            let variant = self.variant(&name);
            faults.extend(variant.as_ref().err().into_iter().flat_map(LoadError::faults).map(|fault| {
                let context = format!("this is in the variant `{name}`");
                fault.clone().help(fault.help.as_ref().map_or(context.clone(), |help| format!("{help} ({context})")))
            }));
            let built = &variant.as_ref().unwrap_or(self).built;
            parts += built.encounter.ships.iter().map(|ship| ship.class.weapons.len() + ship.crew.len()).sum::<usize>();
            policy_bytes += built.policy_bytes;
            let sizes = [
                (parts, limits::VARIANT_PARTS, "weapons and crew over all variants"),
                (
                    policy_bytes.div_ceil(1 << 20),
                    limits::VARIANT_POLICY_MEGABYTES,
                    "MB of policy lines over all variants",
                ),
            ];
            if faults.is_full() || !sizes.into_iter().all(|(size, limit, what)| faults.within(size, limit, what, place))
            {
                break;
            }
        }
    }

    /// This scenario with `settings` applied in order. No file is read again.
    pub fn with(&self, settings: &[Setting]) -> Result<Self, LoadError> {
        let (mut layers, mut faults) = (self.layers.clone(), Faults::default());
        let changed = layers.set(settings, &mut faults);
        let scenario = layers.build(self.id.clone(), &changed, &mut faults);
        faults.into_result(scenario)
    }

    /// What its results are filed under: the file's stem, or `scenario` for one read from text.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub(crate) fn with_id(self, id: String) -> Self {
        Self { id, ..self }
    }

    /// Every file that it was read from.
    pub(crate) fn paths(&self) -> &[PathBuf] {
        &self.layers.paths
    }

    /// The file's `name`.
    pub fn title(&self) -> Option<&str> {
        self.layers.merged.text("name")
    }

    /// The number of fights that it asks for.
    pub fn trials(&self) -> u64 {
        SCENARIO.whole(&self.layers.merged, "trials")
    }

    pub fn seed(&self) -> u64 {
        SCENARIO.whole(&self.layers.merged, "seed")
    }

    pub(crate) fn encounter(&self) -> &Encounter {
        &self.built.encounter
    }

    /// What its experts have learnt, once they have practised.
    pub(crate) fn experts(&self) -> &OnceLock<Experts> {
        &self.experts
    }

    pub(crate) fn expectations(&self) -> &[Expectation] {
        &self.built.expectations
    }

    pub(crate) fn warnings(&self) -> &[Diagnostic<Warning>] {
        &self.built.warnings
    }

    pub(crate) fn warnings_in_brief(&self) -> Vec<String> {
        self.warnings().iter().map(Diagnostic::in_brief).collect()
    }

    /// In the file's order.
    pub(crate) fn variant_names(&self) -> Vec<Name> {
        self.layers.merged.members("variants").map(|(name, _)| name.clone()).collect()
    }

    /// Whether the variant has `expect` lines beside any that it inherits.
    pub(crate) fn has_own_expectations(&self, variant: &Name) -> bool {
        self.layers.merged.member("variants", variant).is_some_and(|(_, it)| !it.list("expect").is_empty())
    }

    /// The variant `name`, which keeps this scenario's id and settings, and has no variants of its own.
    pub(crate) fn variant(&self, name: &Name) -> Result<Self, LoadError> {
        let (tree, mut faults) = (&self.layers.merged, Faults::default());
        let Some((_, variant)) = tree.member("variants", name) else {
            faults.unknown("variant", name.as_str(), tree.place_of("variants"), self.variant_names());
            return faults.into_result(None);
        };
        let scenario = self.layers.with_variant(variant, &mut faults).build(
            self.id.clone(),
            std::slice::from_ref(variant),
            &mut faults,
        );
        faults.into_result(scenario)
    }

    /// The value that is in force at a setting's path, even if it comes from a class or a default.
    pub(crate) fn value_at(&self, path: &str) -> Option<toml::Value> {
        setting::value_at(path, toml::Table::try_from(self.resolved()).ok()?, &self.catalogue())
    }

    /// Its own entries, and the stock ones.
    pub(crate) fn catalogue(&self) -> Catalogue {
        Catalogue::of(&self.layers.merged)
    }

    /// The scenario, without its variants, as one tree that depends on no file and no stock entry.
    pub(crate) fn resolved(&self) -> Resolved {
        resolve(self, &self.layers.merged, &self.built)
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scenario").field("id", &self.id).field("resolved", &self.resolved()).finish()
    }
}
