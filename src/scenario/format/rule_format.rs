//! The keys of talents, attachments, weapon qualities, house rules and hazards.

use std::sync::LazyLock;

use indexmap::IndexSet;

use super::shape::{Field, Shape, TableShape};
use super::{WEAPON, choice, defense, field};
use super::{limits, switches};
use crate::engine::specials::triggers::Follows;
use crate::engine::specials::{Affects, Checks, Per, Takes};
use crate::engine::{React, Spend, Step, Time};
use crate::policy::Verb;
use crate::rules::{
    Characteristic, Collision, CriticalHit, Figure, Impact, Keyword, Quality, Range, Skill, Switch, VehicleKind, Zone,
    keywords,
};

keywords! {
    /// What a change can be counted by, beside a characteristic, a skill or a [`Per`].
    pub enum Count { Rank, Once, Silhouette, Defense }
}

keywords! {
    pub enum Craft { Starship, Planetary }
}

keywords! {
    pub enum Duration { Turn, NextTurn, Fight }
}

keywords! {
    pub enum PricePer { Silhouette, Weapon }
}

/// Each word of `on` and `against`.
pub fn checks() -> impl Iterator<Item = (&'static str, Checks)> {
    let kinds = [
        ("checks", Checks::Any),
        ("attacks", Checks::Attacks),
        ("second_try", Checks::SecondTry),
        ("initiative", Checks::Initiative),
        ("chase", Checks::Chase),
    ];
    let skills = Skill::all().map(|skill| (skill.word(), Checks::Skill(skill)));
    let actions = Step::written().filter(|&step| step.time() == Time::Action && step != Step::Attack);
    kinds.into_iter().chain(skills).chain(actions.map(|step| (step.word(), Checks::Action(step))))
}

pub const DIFFICULTY_KEYS: [&str; 4] = ["set_difficulty", "opposed_by", "min_difficulty", "max_difficulty"];

pub static TALENT: LazyLock<TableShape> = LazyLock::new(talent);
pub static ATTACHMENT: LazyLock<TableShape> = LazyLock::new(attachment);
pub static MOD: LazyLock<TableShape> = LazyLock::new(|| {
    let times = field("times", Shape::whole(1, 20), "How often it can be taken.").or(1);
    TableShape::new([times].into_iter().chain(additions(-20)))
});

fn ranks() -> Field {
    field("ranks", Shape::whole(1, limits::TALENT_RANKS.into()), "The most ranks that anyone can have.").or(1)
}

fn mods() -> Field {
    let mods = MOD.shape().named("mods", limits::PARAMS);
    field("mods", mods, "Its mods or upgrades, by name. Their numbers add to its own.")
}

pub fn quality() -> TableShape {
    entry([ranks()])
}

/// What says whether a house rule or a hazard is on, and for whom.
fn reach() -> [Field; 3] {
    [
        field("enabled", Shape::Flag, "With false it is off. `[rules]` can turn a house rule on or off by its name."),
        field("for", Shape::Name.list(), "The ships and the sides that it applies to. Default: all."),
        field("applies_if", Shape::Text, "It applies only to ships whose printed figures and pilot meet this."),
    ]
}

pub fn house_rule() -> TableShape {
    static RESULTS: LazyLock<Vec<String>> = LazyLock::new(|| CriticalHit::all().map(CriticalHit::key).collect());
    static VERBS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let mut words: Vec<_> = Step::written().map(Keyword::word).chain(Spend::written().map(Keyword::word)).collect();
        words.extend(React::written().map(Keyword::word));
        words.into_iter().filter(|&word| word != Step::Use.word()).collect::<IndexSet<_>>().into_iter().collect()
    });
    let results = RESULTS.iter().map(|key| field(key, Shape::whole(1, 1_000), "The lowest roll that gives it."));
    let own = [
        field(
            "rules",
            Shape::table(Switch::all().map(switches::field)),
            "Switches that it sets, unless `[rules]` does.",
        ),
        field("drops", Shape::Word(&VERBS).list(), "Verbs that nobody can use while it is on."),
        field("critical_hits", Shape::table(results), "A table of Critical Hits: each result with its lowest roll."),
        field("house_rules", Shape::Name.list(), "Other house rules that are on whenever it is."),
        field("words", Shape::Name.list(), "Words that `[rules]` takes for it: the first for off, any other for on."),
    ];
    entry(reach().into_iter().chain(own))
}

pub fn hazard() -> TableShape {
    let own = [
        field("round", Shape::whole(1, 1_000), "The one round in which it is met."),
        field("from_round", Shape::whole(1, 1_000), "The first round in which it is met."),
        field("to_round", Shape::whole(1, 1_000), "The last round in which it is met."),
        field("near", Shape::Name, "The ship from whose starting place `from` and `to` are measured."),
        field("from", Shape::word::<Range>(), "The nearest band that it covers."),
        field("to", Shape::word::<Range>(), "The furthest band that it covers."),
        field("at", Shape::Name, "A place of the race. Each ship meets it once, on reaching it."),
    ];
    entry(reach().into_iter().chain(own))
}

fn talent() -> TableShape {
    let own = [
        mods(),
        ranks(),
        field("staged", Shape::Flag, "Rank 2 is Improved and rank 3 is Supreme. Ranks do not multiply the effect."),
        field("ranks_of", Shape::Name, "Use the character's ranks in this other talent instead."),
        field("larger_with", Shape::Name, "Each rank in this other talent adds 1 to `max_silhouette`."),
    ];
    entry(own)
}

fn attachment() -> TableShape {
    let set = Shape::table([
        field("armor", Shape::within(limits::ARMOR), "The ship's armor."),
        field("handling", Shape::within(limits::HANDLING), "The ship's handling."),
        field("speed", Shape::within(limits::SPEED), "The ship's top speed."),
        field("defense", defense(), "The ship's defense in these zones."),
    ]);
    let own = [
        mods(),
        field("price", Shape::within(limits::PRICE), "Its price in credits."),
        field("price_per", Shape::word::<PricePer>(), "The price is for each point of silhouette, or each weapon."),
        field("hard_points", Shape::within(limits::HARD_POINTS), "The hard points that it takes.").or(0),
        field("kinds", Shape::word::<VehicleKind>().list(), "The kinds of vehicle that it fits. Default: any."),
        field("not_kinds", Shape::word::<VehicleKind>().list(), "The kinds of vehicle that it does not fit."),
        field("for_class", Shape::Text, "It fits only a class that has this word in its `name`."),
        field("most_mods", Shape::whole(0, 20), "The most mods that it takes in all."),
        field("for_weapons", Shape::Text, "It works only on the weapons that have this word in their names."),
        field("most_weapons", Shape::whole(1, 100), "It works on no more weapons than this."),
        field("sets", set, "Figures of the ship that it replaces, instead of adding to them."),
        field("weapons", WEAPON.shape().named("weapons", limits::WEAPONS_A_SHIP), "Weapons that it adds, by name."),
        field("brain", Shape::Word(&["gunnery", "piloting", "astrogation"]), "It is a droid brain with this skill."),
    ];
    entry(own)
}

/// One of a class's `attachments`.
pub fn fitting() -> Shape {
    TableShape::new([
        field("base", Shape::Name, "The attachment."),
        field("mods", Shape::Name.list(), "Its mods, each as many times as it is fitted."),
        choice::<Zone>("zone", "The zone that it shields."),
        field("weapons", Shape::Name.list(), "The weapons that it works on, if it is for some only."),
    ])
    .short_for("base")
}

fn entry(own: impl IntoIterator<Item = Field>) -> TableShape {
    let silhouette = || Shape::within(limits::SILHOUETTE);
    let counter = Shape::table([
        field("start", Shape::amount(0, 10_000), "Its value at the start.").or(0),
        field("most", Shape::amount(0, 10_000), "It never goes above this."),
    ]);
    let keys = [
        field("base", Shape::Name, "The entry to start from."),
        field("name", Shape::Text, "What people call it."),
        field("for_pilots", Shape::Flag, "With true, it works only for the pilot."),
        field("craft", Shape::word::<Craft>(), "Limits it to one kind of craft: `starship` or `planetary`."),
        field("min_silhouette", silhouette(), "The smallest ship that it is for."),
        field(
            "takes",
            Shape::word::<Takes>(),
            "What activating it takes: `incidental`, `maneuver`, `action`, a `reaction` to a hit, or `advantage`. \
                Without this, it works automatically.",
        ),
        field("advantage_cost", Shape::amount(1, 20), "Its price, if it takes advantage.").or(2),
        field("repeats", Shape::Flag, "With true, one roll's advantage can buy it more than once."),
        field("allowed_if", Shape::Text, "It can be activated only when this condition holds."),
        field(
            "use_if",
            Shape::Text,
            "When `use talents` activates it; false for never. Without this, a reaction or a purchase is always used.",
        )
        .or("in_range"),
        field("script", Shape::Lines, "The lines that `use talents` gives for it, where `use_if` is not enough."),
        field("each", Shape::Flag, "With true, its cost in strain is also multiplied by `per`."),
        field("upkeep", Shape::amount(0, 20), "The crew strain that it costs at the end of each round while it lasts."),
        field("commits", Shape::Flag, "It commits a Force die for each rank."),
        field(
            "affects",
            Shape::word::<Affects>(),
            "Whom it affects: `user` (a talent's default), `crew` (an attachment's), `gunners`, `allies` or `target`.",
        ),
        field("gunners_per", Shape::word::<Characteristic>(), "A characteristic: the most `gunners` that it affects."),
        field("only_target", Shape::Flag, "It counts only against the enemy that was the target when it was used."),
        field("length_per", Shape::word::<Characteristic>(), "A characteristic that multiplies `rounds` or `checks`."),
        field(
            "longer_per",
            Shape::word::<Per>(),
            "A symbol, such as `advantage`. Each one on its `check` adds one to `rounds`.",
        ),
        field(
            "burns_out_if",
            Shape::Text,
            "If this condition holds for its `check`, it fails and the ship loses its shields.",
        ),
        field("initiative_skills", Shape::word::<Skill>().list(), "Skills that may be rolled for initiative."),
        field("params", Shape::Number.named("params", limits::PARAMS), "Numbers that it reads as `params.NAME`."),
        field("counter", counter, "A number that it keeps on each ship, with its `start` and its `most`."),
    ];
    TableShape::new(keys.into_iter().chain(own).chain(additions(0)))
}

/// What a mod can give too. A mod may lower a price, down to `least`.
fn additions(least: i128) -> impl Iterator<Item = Field> {
    let number = move || Shape::amount(least, 20);
    let keys = [
        field("about", Shape::Text, "What it does, in a sentence."),
        field("modelled", Shape::Flag, "With false, using it gives a warning that it is left out."),
        field("max_silhouette", Shape::within(limits::SILHOUETTE), "The largest ship that it is for."),
        field("crew_strain", number(), "Its price in crew strain."),
        field("system_strain", number(), "Its price in system strain."),
        field("destiny", number(), "Its price in Destiny points."),
        field("uses", Shape::amount(1, 20), "How often it works in a fight. Default: any number of times."),
        field(
            "lasts",
            Shape::word::<Duration>(),
            "It lasts for this `turn`, until the user's `next_turn`, or for the whole `fight`.",
        ),
        field("rounds", Shape::amount(0, 20), "It lasts through this many rounds after the current one."),
        field("checks", Shape::amount(1, 20), "It lasts until it has changed this many checks."),
        field("talents", Shape::Talents, "Talents that it gives."),
        field("defense", defense(), "Shield points that it adds, by zone."),
        field(
            "also",
            Shape::table(effect(0)).list(),
            "Further effects, each with its own checks, moment and condition.",
        ),
    ];
    keys.into_iter().chain(effect(least))
}

/// What an item of `also` can give too.
fn effect(least: i128) -> impl Iterator<Item = Field> {
    let check = Shape::table([
        field("skill", Shape::word::<Skill>(), "The skill that is rolled."),
        field("difficulty", Shape::amount(least.max(-5), 5), "Its difficulty dice."),
        field("upgrades", Shape::amount(0, 10), "Upgrades of its difficulty."),
        field("setback", Shape::amount(0, 10), "Its setback dice."),
    ]);
    let keys = [
        field(
            "when",
            Shape::Word(&["round_opens", "turn_starts", "is_hit", "hits", "takes_crit", "round_closes"]),
            "The moment at which it acts: `round_opens`, `turn_starts`, `is_hit`, `hits`, `takes_crit` or `round_closes`.",
        ),
        field("check", check, "A check that it calls for: its `skill`, `difficulty`, `upgrades` and `setback`."),
    ];
    let follows = Follows::all().map(|follows| {
        let about = match follows {
            Follows::Then => "What it does at its moment, or as it is activated. With a `check`, only on a pass.",
            Follows::OnFailure => "What it does if its check fails.",
            Follows::OnThreat => "What it does if its check has threat.",
            Follows::OnDespair => "What it does if its check has a Despair.",
            Follows::OnAdvantage => "What it does if its check has advantage.",
            Follows::OnTriumph => "What it does if its check has a Triumph.",
        };
        field(follows.word(), CONSEQUENCE.shape().list(), about)
    });
    modifier().chain(keys).chain(follows)
}

static CONSEQUENCE: LazyLock<TableShape> = LazyLock::new(|| {
    let keys = [
        field("if", Shape::Text, "It happens only when this condition holds."),
        field("affects", Shape::Word(&["user", "target"]), "With `target` it befalls the other ship.").or("user"),
        field("collision", Shape::word::<Collision>(), "A `minor` or a `major` collision."),
    ];
    let impacts = Impact::all().map(|impact| {
        let shape = if impact == Impact::Ion { Shape::Flag } else { Shape::amount(-1_000, 1_000) };
        field(impact.word(), shape, impact.entry())
    });
    TableShape::new(keys.into_iter().chain(impacts))
});

fn modifier() -> impl Iterator<Item = Field> {
    static CHECKS: LazyLock<Vec<&str>> = LazyLock::new(|| checks().map(|(word, _)| word).collect());
    static PER: LazyLock<Vec<&str>> =
        LazyLock::new(|| [Count::words(), Per::words(), Characteristic::words(), Skill::words()].concat());
    let keys = [
        field("on", Shape::Word(&CHECKS).list(), "The checks that it changes: a kind, a skill or an action."),
        field("against", Shape::Word(&CHECKS).list(), "The same, for the enemy's checks that are aimed at the ship."),
        field("quality", Shape::word::<Quality>(), "It counts only for a weapon with this quality."),
        field("if", Shape::Text, "It changes the check, or acts at its moment, only when this condition holds."),
        field("per", Shape::WordOrText(&PER), "What the effect is multiplied by.").or("rank"),
        field("most", Shape::whole(1, 20), "The most that `per` can multiply the effect by."),
        field(
            "from_rank",
            Shape::whole(1, limits::TALENT_RANKS.into()),
            "The lowest rank at which this effect applies.",
        ),
        field("set_difficulty", Shape::amount(0, 10), "The difficulty, in place of the usual one."),
        field("opposed_by", Shape::word::<Skill>(), "The check is opposed by this skill of the other ship's pilot."),
        field("min_difficulty", Shape::amount(0, 10), "The lowest that the difficulty can be."),
        field("max_difficulty", Shape::amount(0, 10), "The highest that the difficulty can be."),
    ];
    let figures = Figure::all().map(|figure| {
        let entry = figure.entry();
        let number = if figure == Figure::BrainRanks { Shape::whole } else { Shape::amount };
        let number = number(if entry.is_signed { -100 } else { 0 }, 100);
        field(figure.word(), if entry.is_flag { Shape::Flag } else { number }, entry.about)
    });
    keys.into_iter().chain(figures)
}
