//! How Foundry gets from an actor's stored figures to those on its sheet: by Active Effects, or by the items'
//! modifiers that came before them.

use std::cell::Cell;

use super::document::{kind, name, payload};
use crate::import::input::tree::{Field, Unread};
use crate::import::input::words::{is_among, whole_number};
use crate::import::limits;
use crate::import::note::{Note, excerpt};
use crate::rules::{Keyword, Skill, Zone};
use crate::text::squash;

/// The last version of the system that saved its totals, with the items' modifiers in them.
const LAST_WITH_TOTALS: f64 = 1.906;

const OF_EFFECTS: &str = "id key name label img icon type origin duration start description tint statuses sort flags \
    stats showicon folder transfer";
/// Paths that an effect may change without changing a fight.
const NO_BEARING: &str = "skills* statsencumbrance* statssoak* statsdefense* statswounds* statsstrain* statsforcepool* \
    statscredits* statsrarity* statssensor* statspassenger* statsconsumables* statsnavicomputer* statsspeedvalue \
    statshulltraumavalue statssystemstrainvalue statshyperdrivebackup experience* obligation* duty* morality* \
    conflict* encumbrance* flags* atl*";

/// One change to one figure.
struct Change<'a> {
    /// The item or the effect that makes it.
    source: Field<'a>,
    /// As it is written, if it is an effect's.
    key: &'a str,
    /// Under `system`, and squashed, as in `statsspeedmax`.
    path: String,
    mode: Field<'a>,
    value: Field<'a>,
    priority: f64,
    is_used: Cell<bool>,
}

/// Foundry's number for each, which times ten is its usual priority, and what it does to a figure.
type Mode = (u8, &'static str, fn(f64, f64) -> f64);

const MODES: [Mode; 6] = [
    (1, "multiply", |figure, value| figure * value),
    (2, "add", |figure, value| figure + value),
    (2, "subtract", |figure, value| figure - value),
    (3, "downgrade", f64::min),
    (4, "upgrade", f64::max),
    (5, "override", |_, value| value),
];

/// `None` for the custom mode, which a module's code would have to apply.
fn mode(text: &str) -> Option<Mode> {
    let text = if text.is_empty() { "add" } else { text };
    MODES.into_iter().find(|&(number, word, _)| whole_number(text) == Some(number.into()) || squash(text) == word)
}

/// An effect's value is JavaScript's, and need not be whole. A blank that was saved as a word counts as 0.
fn decimal(text: &str) -> Option<f64> {
    let text = if ["NaN", "null", "undefined"].contains(&text) { "0" } else { text };
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

pub struct Changes<'a> {
    effects: Vec<Change<'a>>,
    modifiers: Vec<Change<'a>>,
    /// The actor's own figures, without its items. Only a sheet from before the effects has any that count.
    attributes: Field<'a>,
    has_totals: bool,
}

impl<'a> Changes<'a> {
    pub fn of(actor: Field<'a>) -> Self {
        let version = [actor.peek("_stats.systemVersion"), actor.peek("flags.exportSource.systemVersion")];
        let version = version
            .into_iter()
            .find_map(|it| decimal(&it.peek_text().split('.').take(2).collect::<Vec<_>>().join(".")));
        let has_totals = version.map_or(payload(actor).key() == "data", |version| version <= LAST_WITH_TOTALS);
        // A class is an undamaged ship.
        let items = || actor.at("items").items().filter(|&item| !kind(item).starts_with("critical"));
        let own = actor.at("effects").items().map(|effect| (effect, effect, true));
        let passed_on = |item: Field<'a>| {
            item.at("effects").items().map(move |effect| (item, effect, effect.at("transfer").flag() != Some(false)))
        };
        let all: Vec<_> = own.chain(items().flat_map(passed_on)).collect();
        let is_before_effects = has_totals || all.is_empty();
        let mut effects = Vec::new();
        for (source, effect, applies) in all {
            if applies && !effect.at("disabled").is_true() {
                effects.extend(changes(source, effect).take(limits::ENTRIES.saturating_sub(effects.len())));
                effect.skip_among(OF_EFFECTS);
            } else {
                effect.skip();
            }
        }
        effects.sort_by(|one, other| one.priority.total_cmp(&other.priority));
        let modifiers = items().filter(|_| is_before_effects).flat_map(modifiers).take(limits::ENTRIES).collect();
        items().filter(|_| !is_before_effects).for_each(|item| item.peek("system|data.attributes").skip());
        let attributes = actor.peek("system|data.attributes");
        attributes.skip();
        let has_attributes = is_before_effects && (has_totals || version.is_none());
        Self { effects, modifiers, attributes: if has_attributes { attributes } else { Field::default() }, has_totals }
    }

    /// A vehicle's figure at `path`. The actor's attribute of that `name` has a value for each zone, or one for all.
    pub fn of_vehicle(&self, path: &str, stored: Field, name: &str, zone: usize) -> String {
        let own = self.attributes.peek(name).peek("value");
        let own = own.values().nth(zone).or(own.values().next()).map_or("", Field::peek_text);
        let figure = match (own, stored.text()) {
            ("", total) if self.has_totals => total.to_owned(),
            ("", base) | (base, _) => apply(&self.modifiers, path, base),
        };
        apply(&self.effects, path, &figure)
    }

    /// Older sheets leave a character's figure at 0 until they are next saved. Any other is a total.
    pub fn of_character(&self, path: &str, stored: Field, name: &str) -> String {
        let figure = match (self.attributes.peek(name).peek("value").peek_text(), stored.text()) {
            (_, total) if whole_number(total).is_some_and(|total| total != 0) => total.to_owned(),
            ("", base) | (base, _) => apply(&self.modifiers, path, base),
        };
        apply(&self.effects, path, &figure)
    }

    /// Names the changes that no figure took, and that may bear on a fight.
    pub fn account(&self, notes: &mut Vec<Note>, unread: &mut Vec<Unread>) {
        // Their dice come with the talent or the attachment, if it is simulated at all.
        const HAVE_THEIR_OWN_DICE: &str = "talent specialization forcepower signatureability shipattachment";
        let is_dice = |path: &str| {
            let skill = path.strip_prefix("skills").filter(|it| !it.ends_with("rank") && !it.ends_with("careerskill"));
            skill.is_some_and(|skill| Skill::all().any(|it| skill.starts_with(&squash(it.word()))))
        };
        for change in self.effects.iter().chain(&self.modifiers).filter(|change| !change.is_used.get()) {
            let Change { source, key, path, .. } = change;
            if is_dice(path) && !is_among(&squash(source.peek("type").peek_text()), HAVE_THEIR_OWN_DICE) {
                notes.push(Note::Bonus(name(*source)));
            } else if !key.is_empty()
                && (path.ends_with("rank") || !is_among(path, NO_BEARING))
                && unread.len() < limits::NOTES
            {
                let text = excerpt(change.value.peek_text());
                unread.push(Unread { what: "effect on", name: excerpt(key), text, is_misshapen: false });
            }
            change.mode.skip();
            change.value.skip();
        }
    }
}

/// What is not a number is left for the sheet to refuse.
fn apply(changes: &[Change], path: &str, stored: &str) -> String {
    let path = squash(path);
    let mut changes = changes.iter().filter(|change| change.path == path).peekable();
    let start = if stored.is_empty() { Some(0) } else { whole_number(stored) };
    let Some(start) = start.filter(|_| changes.peek().is_some()) else { return stored.to_owned() };
    let figure = changes.fold(start as f64, |figure, change| {
        change.is_used.set(true);
        let mode = if change.mode.is_blank() { mode("") } else { change.mode.parsed(mode) };
        mode.zip(change.value.parsed(decimal)).map_or(figure, |((.., apply), value)| apply(figure, value))
    });
    // The game has no fractions: a hull threshold of 10.5 is passed by the same hit as one of 10. A product such as
    // 10 × 0.7 must not lose a point to the error in its last digit.
    ((figure + 1e-9).floor() as i64).to_string()
}

fn changes<'a>(source: Field<'a>, effect: Field<'a>) -> impl Iterator<Item = Change<'a>> {
    let newer = !effect.peek("system.changes").is_blank();
    effect.at(if newer { "system.changes" } else { "changes" }).items().map(move |change| {
        let (key, how) = (change.skip_among("phase").at("key").text(), change.at("mode|type"));
        let usual = mode(how.peek_text()).map_or(0.0, |(number, ..)| f64::from(number) * 10.0);
        let priority = change.at("priority").parsed(decimal).unwrap_or(usual);
        let path = squash(key.strip_prefix("system.").or(key.strip_prefix("data.")).unwrap_or(key));
        Change { source, key, path, mode: how, value: change.at("value"), priority, is_used: Cell::new(false) }
    })
}

fn modifiers(item: Field<'_>) -> impl Iterator<Item = Change<'_>> {
    item.peek("system|data.attributes").fields().filter(|it| it.peek("mod").exists()).flat_map(move |modifier| {
        let name = squash(modifier.skip_among("key exclude").at("mod").text());
        let paths = match (&*squash(modifier.at("modtype").text()), &*name) {
            ("characteristic", _) => vec![format!("characteristics{name}value")],
            ("skillrank", _) => vec![format!("skills{name}rank")],
            (other, _) if other.starts_with("skill") => vec![format!("skills{name}{other}")],
            (_, "shields") => Zone::all().map(|zone| format!("statsshields{zone}")).collect(),
            (_, "speed" | "hulltrauma" | "systemstrain" | "strain" | "wounds" | "forcepool") => {
                vec![format!("stats{name}max")]
            }
            _ => vec![format!("stats{name}value")],
        };
        let (mode, value) = (Field::default(), modifier.at("value"));
        let change =
            move |path| Change { source: item, key: "", path, mode, value, priority: 0.0, is_used: Cell::new(false) };
        paths.into_iter().map(change)
    })
}
