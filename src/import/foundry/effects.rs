//! What Foundry adds to an actor's stored figures when it shows the sheet: Active Effects, or the modifiers before them.

use super::actor::{kind, payload};
use crate::import::input::json::Json;
use crate::import::input::words::{squash, whole_number};
use crate::import::limits;
use crate::rules::{Keyword, Zone};

/// One change to one figure.
pub struct Change<'a> {
    /// The item or the effect that makes it.
    pub source: Json<'a>,
    /// Under `system`, with letters and digits only, as in `statsspeedmax`.
    pub path: String,
    mode: Mode,
    value: i64,
}

/// In the order in which Foundry applies them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mode {
    Multiply,
    Add,
    Downgrade,
    Upgrade,
    Override,
}

pub struct Changes<'a> {
    pub all: Vec<Change<'a>>,
    /// They are modifiers, which a character's stored figure counts already unless it is 0.
    pub are_modifiers: bool,
}

impl<'a> Changes<'a> {
    pub fn of(actor: Json<'a>) -> Self {
        // A class is an undamaged ship.
        let items = || actor.at("items").items().filter(|&item| !kind(item).starts_with("critical"));
        let own = actor.at("effects").items().map(|effect| (effect, effect));
        let passed_on = |item: Json<'a>| {
            let effects = item.at("effects").items().filter(|effect| effect.at("transfer").text() != "false");
            effects.map(move |effect| (item, effect))
        };
        let effects: Vec<_> = own.chain(items().flat_map(passed_on)).collect();
        let are_modifiers = effects.is_empty();
        let active = effects.into_iter().filter(|(_, effect)| !effect.at("disabled").is_true());
        let modifiers =
            [actor].into_iter().chain(items()).filter(|_| are_modifiers).flat_map(|it| modifiers(it, actor));
        let mut all: Vec<_> = active.flat_map(changes).chain(modifiers).take(limits::ENTRIES).collect();
        all.sort_by_key(|change| change.mode);
        Self { all, are_modifiers }
    }

    /// The figure at `path`, whose stored text is `stored`. What is not a number is left for the sheet to refuse.
    pub fn applied(&self, path: &str, stored: String) -> String {
        let path = squash(path);
        let mut changes = self.all.iter().filter(|change| change.path == path).peekable();
        let start = if stored.is_empty() { Some(0) } else { whole_number(&stored) };
        let Some(start) = start.filter(|_| changes.peek().is_some()) else { return stored };
        let apply = |figure: i64, change: &Change| match change.mode {
            Mode::Multiply => figure.saturating_mul(change.value),
            Mode::Add => figure.saturating_add(change.value),
            Mode::Downgrade => figure.min(change.value),
            Mode::Upgrade => figure.max(change.value),
            Mode::Override => change.value,
        };
        changes.fold(start, apply).to_string()
    }
}

fn changes<'a>((source, effect): (Json<'a>, Json<'a>)) -> impl Iterator<Item = Change<'a>> {
    effect.at("changes").or(effect.at("system.changes")).items().filter_map(move |change| {
        let mode = match &*squash(&change.at("mode").or(change.at("type")).text()) {
            "1" | "multiply" => Mode::Multiply,
            "2" | "add" | "" => Mode::Add,
            "3" | "downgrade" => Mode::Downgrade,
            "4" | "upgrade" => Mode::Upgrade,
            "5" | "override" => Mode::Override,
            _ => return None,
        };
        let path = squash(change.at("key").text().split_once('.')?.1);
        Some(Change { source, path, mode, value: whole_number(&change.at("value").text())? })
    })
}

/// An actor's own have keys that Foundry made up; its other attributes repeat the sheet's figures.
fn modifiers<'a>(source: Json<'a>, actor: Json<'a>) -> impl Iterator<Item = Change<'a>> {
    let is_actor = kind(source) == kind(actor);
    let attributes =
        payload(source).at("attributes").entries().filter(move |(key, _)| !is_actor || key.starts_with("attr"));
    attributes.flat_map(move |(_, modifier)| {
        let name = squash(&modifier.at("mod").text());
        let paths = match (&*squash(&modifier.at("modtype").text()), &*name) {
            ("characteristic", _) => vec![format!("characteristics{name}value")],
            ("skillrank", _) => vec![format!("skills{name}rank")],
            (other, _) if other.starts_with("skill") => vec![format!("skills{name}{other}")],
            (_, "shields") => Zone::all().map(|zone| format!("statsshields{zone}")).collect(),
            (_, "speed" | "hulltrauma" | "systemstrain" | "strain" | "wounds" | "forcepool") => {
                vec![format!("stats{name}max")]
            }
            _ => vec![format!("stats{name}value")],
        };
        let value = whole_number(&modifier.at("value").text());
        paths.into_iter().filter_map(move |path| Some(Change { source, path, mode: Mode::Add, value: value? }))
    })
}
