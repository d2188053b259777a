//! Every key of a scenario file. This one declaration checks files and settings, and is printed as the JSON Schema.

pub mod check;
pub mod limits;
pub mod rule_format;
pub mod schema;
pub mod shape;
pub mod switches;

use std::sync::LazyLock;

use super::build::crew::CrewRole;
use super::build::expert::Play;
use super::build::sheet::{OTHER_SKILLS, PILOTING, skill_keys};
use crate::rules::{
    Characteristic, Component, CrewSeat, CriticalHit, Formation, Goal, Initiative, Keyword, Quality, Range, Skill,
    Switch, Terrain, Tier, VehicleKind, Zone,
};
use shape::{Field, Shape, TableShape};

/// The newest `format` that this program reads.
pub const FORMAT_VERSION: u32 = 1;
pub const MAX_TRIALS: u64 = 1_000_000_000_000;

/// What a class without a `base` must give.
pub const CLASS_FIGURES: [&str; 5] =
    ["silhouette", "speed", "armor", "hull_trauma_threshold", "system_strain_threshold"];

pub static FILE: LazyLock<Shape> = LazyLock::new(|| {
    let variants = Shape::table(scenario()).named("variants", limits::VARIANTS);
    let own = [
        field("format", Shape::whole(1, u32::MAX.into()), "The version of the file format.").or(1),
        field("extends", Shape::Text, "A scenario that this file is merged over, by its path from this file."),
        field("include", Shape::Text.list(), "Files of classes and other catalogue entries, from this file."),
        field("variants", variants, "Named changes to the scenario, which `sweep` runs beside it."),
    ];
    Shape::table(own.into_iter().chain(scenario()))
});

/// Without the keys that only a whole file has.
pub static SCENARIO: LazyLock<TableShape> = LazyLock::new(|| TableShape::new(scenario()));
pub static TASK: LazyLock<TableShape> = LazyLock::new(task);
pub static STRETCH: LazyLock<TableShape> = LazyLock::new(stretch);
pub static SIDE: LazyLock<TableShape> = LazyLock::new(side);
pub static SHIP: LazyLock<TableShape> = LazyLock::new(ship);
pub static CREW_MEMBER: LazyLock<TableShape> = LazyLock::new(crew_member);
pub static WEAPON: LazyLock<TableShape> = LazyLock::new(weapon);
pub static CHARACTER: LazyLock<TableShape> = LazyLock::new(character);
pub static RANGES: LazyLock<TableShape> = LazyLock::new(|| {
    let converted = [Range::Medium, Range::Long, Range::Extreme, Range::Strategic, Range::Strategic];
    let band = |(from, to): (Range, Range)| {
        field(from.word(), Shape::word::<Range>(), "What this band becomes.").or(to.word())
    };
    TableShape::new(Range::usual().zip(converted).map(band))
});
/// What `[rules]` can say of a house rule, beside `true` and `false`.
pub static HOUSE_RULE_SWITCH: LazyLock<Shape> = LazyLock::new(|| {
    let mode = field("mode", Shape::Name, "One of the rule's `words`.");
    TableShape { others: Some(Box::new(Shape::Number)), ..TableShape::new([mode]) }.short_for("mode")
});

pub fn field(key: &'static str, shape: Shape, about: &'static str) -> Field {
    Field { key, shape, about, default: None }
}

/// One of the words of `K`, whose own default is the key's.
pub fn choice<K: Keyword + Default>(key: &'static str, about: &'static str) -> Field {
    field(key, Shape::word::<K>(), about).or(K::default().word())
}

fn scenario() -> Vec<Field> {
    let entries = |shape: Shape, what| shape.named(what, limits::CATALOGUE_ENTRIES);
    let class = Shape::table([field("base", Shape::Name, "The class to start from.")].into_iter().chain(figures()));
    vec![
        field("name", Shape::Text, "A title for people."),
        field("trials", Shape::whole(1, MAX_TRIALS.into()), "The number of fights.").or(1_000_000),
        field("seed", Shape::whole(0, u64::MAX.into()), "The seed of the dice.").or(1),
        choice::<Range>("range", "The range between the sides at the start."),
        field("max_rounds", Shape::whole(1, 1_000), "After this round a fight is a timeout.").or(30),
        choice::<Terrain>("terrain", "What the pilots fly through."),
        field("play", Shape::word::<Play>(), "With expert, both sides are experts, whatever their own `play`."),
        field("scripted", Shape::Flag, "Nobody is an expert, whatever a `play` or a policy says."),
        field("expect", Shape::Lines, "Bounds on results, such as \"rebels.win in 40%..60%\"."),
        field("sides", SIDE.shape().named("sides", limits::SHIP_ENTRIES), "Each side's goal, Destiny and initiative."),
        field("ships", SHIP.shape().named("ship entries", limits::SHIP_ENTRIES), "The ships in the fight, by name."),
        field(
            "tasks",
            TASK.shape().named("tasks", limits::TASKS),
            "Jobs that take checks, by name. `work NAME` is the action.",
        ),
        field(
            "stretches",
            STRETCH.shape().named("stretches", limits::TASKS),
            "Terrain on a part of the line, by name.",
        ),
        field("race", race(), "It makes the fight a chase to a finish line."),
        field("then", Shape::Sortie, "The fight that follows a win, by its path from this file."),
        field("repairs", repairs(), "What is mended before the fight that follows; or full, for everything."),
        field("classes", entries(class, "classes"), "Ship classes, new or changed, by name."),
        field("weapons", entries(WEAPON.shape(), "weapons"), "Weapons for a `base` to name, new or changed."),
        field("characters", entries(CHARACTER.shape(), "characters"), "Pilots and crew, new or changed, by name."),
        field("policies", entries(policy(), "policies"), "Tactics, new or changed, by name."),
        field("talents", entries(rule_format::TALENT.shape(), "talents"), "Talents of your own, by name."),
        field(
            "attachments",
            entries(rule_format::ATTACHMENT.shape(), "attachments"),
            "Attachments of your own, by name.",
        ),
        field("qualities", entries(rule_format::quality().shape(), "qualities"), "Weapon qualities of your own."),
        field("house_rules", entries(rule_format::house_rule().shape(), "house rules"), "Rules for every ship."),
        field("hazards", entries(rule_format::hazard().shape(), "hazards"), "What the battlefield does to ships."),
        field("rules", rules(), "Rulings, and which house rules are on."),
        field(
            "metrics",
            Shape::Text.named("metrics", limits::METRICS),
            "Conditions or numbers made of one fight's results, by name.",
        ),
    ]
}

fn task() -> TableShape {
    TableShape::new([
        field("by", Shape::Name, "The ship or the side whose crews can work on it."),
        field("skill", Shape::word::<Skill>(), "The skill that is rolled."),
        field("difficulty", Shape::whole(0, 5), "Its difficulty dice."),
        field("upgrades", Shape::whole(0, 10), "Upgrades of its difficulty.").or(0),
        field("setback", Shape::whole(0, 10), "Its setback dice.").or(0),
        field("successes", Shape::whole(1, 1_000), "The net successes that it needs, over all its checks.").or(1),
        field("allowed_if", Shape::Text, "A condition, without which nobody can work on it."),
    ])
}

fn stretch() -> TableShape {
    TableShape::new([
        field("terrain", Shape::word::<Terrain>(), "What the pilots there fly through."),
        field("near", Shape::Name, "The ship from whose starting place it is measured."),
        choice::<Range>("from", "The nearest band that it covers."),
        field("to", Shape::word::<Range>(), "The furthest band that it covers."),
    ])
}

fn race() -> Shape {
    let places = Shape::whole(1, 1_000).named("places", limits::TASKS);
    Shape::table([
        field("finish", Shape::amount(1, 1_000), "The steps from the quarry's start; or a ship that stands there."),
        field("places", places, "Places on the way for hazards to be `at`, each with its steps from the start."),
    ])
}

fn repairs() -> Shape {
    let amounts = Shape::table([
        field("hull_trauma", Shape::WholeOrAll, "Hull trauma mended on each ship.").or(0),
        field("system_strain", Shape::WholeOrAll, "System strain mended on each ship.").or(0),
        field("crew_strain", Shape::WholeOrAll, "Crew strain that each person recovers.").or(0),
        field("critical_hits", Shape::WholeOrAll, "Critical Hits mended on each ship, the worst first.").or(0),
        field("ammo", Shape::Flag, "Ammunition is restocked."),
        field("ships", Shape::Flag, "Lost ships are replaced."),
        field("destiny", Shape::Flag, "The sides start with the Destiny that the next file gives them."),
    ]);
    Shape::OrBase(&["full"], Box::new(amounts))
}

fn side() -> TableShape {
    TableShape::new([
        choice::<Goal>("goal", "How the side wins."),
        field("wins_if", Shape::Text, "A condition that wins it the fight, beside its goal."),
        field("loses_if", Shape::Text, "A condition that loses it the fight."),
        field(
            "goes_on",
            Shape::Flag,
            "It is the side that flies the next sortie. Default: the one with player characters.",
        ),
        field("protect", Shape::Name, "A ship of this side whose loss loses the fight."),
        field("quarry", Shape::Flag, "In a chase, this is the side that is chased. Default: the one that flees."),
        field(
            "lead",
            Shape::Name,
            "In a chase, the ship that pursuers roll against. Default: the protected, or slowest.",
        ),
        field("destiny", Shape::whole(0, 20), "Destiny points at the start.").or(0),
        choice::<Initiative>("initiative", "The skill for initiative, or first for surprise."),
        choice::<Play>("play", "With expert, all its seats and batteries are experts."),
        field("forbid", Shape::Name.list(), "Verbs, prefixes and weapons that its experts never use."),
        field("plays_for", Shape::Text, "A condition on one fight's results, which its experts want. Default: a win."),
    ])
}

fn ship() -> TableShape {
    static KEYS: LazyLock<Vec<String>> = LazyLock::new(|| CriticalHit::lasting().map(CriticalHit::key).collect());
    static CRITICAL_HITS: LazyLock<Vec<&str>> = LazyLock::new(|| KEYS.iter().map(String::as_str).collect());
    let ammo = Shape::within(limits::AMMO).named("weapons on a ship", limits::WEAPONS_A_SHIP);
    let start = Shape::table([
        field("range", Shape::word::<Range>(), "Its range from where the enemy starts. Default: the scenario's."),
        field("crew_strain", Shape::whole(0, 10_000), "Crew strain that its pilot has taken."),
        field("ammo", ammo, "The shots that are left, by weapon."),
        field("critical_hits", Shape::Word(&CRITICAL_HITS).list(), "Critical Hits that have not been repaired."),
        field("apart", Shape::Flag, "Wingmen fly on their own, until their leader forms the squadron."),
        field("speed", Shape::within(limits::SPEED), "Default: the top speed."),
        field("hull_trauma", Shape::whole(0, 10_000_000), "Hull trauma already taken by each unit."),
        field("system_strain", Shape::whole(0, 10_000_000), "System strain already taken by each unit."),
        field("defense", defense(), "The shields as they are angled. A zone left out is as the class has it."),
        field("evasive", Shape::Flag, "Evasive Maneuvers last through the pilot's first turn."),
    ]);
    let crew = CREW_MEMBER.shape().named("crew entries on a ship", limits::CREW_ENTRIES_A_SHIP);
    let own = [
        field("side", Shape::Name, "The name of its side. A scenario has two."),
        field("class", Shape::Name, "A ship class. Without one, give a class's figures here."),
        field("pilot", CHARACTER.shape(), "A character's name, or a table of figures. A ship of speed 0 needs none."),
        field("policy", Shape::Name, "The pilot's policy.").or("standard"),
        field(
            "crew",
            Shape::OrBase(&["full"], Box::new(crew)),
            "Everyone aboard but the pilot, by name; or full, for the class's `usual_crew`.",
        ),
        field("count", Shape::whole(1, 500), "The number of such ships.").or(1),
        field("group_size", Shape::whole(1, 500), "Minion ships fly in groups of this many.").or(1),
        choice::<Zone>("approach", "The side of its enemies that it is on."),
        field("important", Shape::Flag, "Past its hull threshold it is wrecked, not destroyed."),
        field("arrives_round", Shape::whole(1, 1_000), "The round in which it joins the fight.").or(1),
        field("arrives_if", Shape::Text, "It joins the fight in the round after this condition has held."),
        field("carrier", Shape::Name, "The ship that launches it."),
        field("leader", Shape::Name, "These minion ships are the wingmen of that ship."),
        field("formation", Shape::word::<Formation>(), "For a leader, the formation that the squadron starts in."),
        field("terrain", Shape::word::<Terrain>(), "What it flies through, whatever the scenario's terrain is."),
        field("jump_needs", Shape::Name, "A task that must be done before it can jump."),
        field("start", start, "Its state at the start."),
        field("battery_crew", CHARACTER.shape(), "Who fires the batteries that nobody mans.").or("imperial-gunner"),
        field("battery_policy", Shape::Name, "The policy of `battery_crew`.").or("barrage"),
    ];
    TableShape::new(own.into_iter().chain(figures()))
}

fn crew_member() -> TableShape {
    let fields = [
        field("character", CHARACTER.shape(), "A character's name, or a table of figures."),
        choice::<CrewRole>("role", "A gunner without `weapons` is dealt a turret."),
        field("policy", Shape::Name, "Default: the policy named as the role is."),
        field("weapons", Shape::Name.list(), "The weapons that this member mans."),
        field("count", Shape::whole(1, 500), "For minions, how many work together.").or(1),
        field("start_strain", Shape::whole(0, 10_000), "Crew strain that they have taken.").or(0),
    ];
    TableShape { shorthand: Some("character"), ..TableShape::new(fields) }
}

/// The keys of a class, which a ship takes too.
fn figures() -> Vec<Field> {
    let weapons = WEAPON.shape().or_false().named("weapons on a ship", limits::WEAPONS_A_SHIP);
    vec![
        field("name", Shape::Text, "What people call it."),
        field("edition", Shape::Word(&["star_wars", "genesys"]), "The game whose scale its figures are on.")
            .or("star_wars"),
        field(
            "silhouette",
            Shape::within(limits::SILHOUETTE),
            "Its size. From 5 up it has four zones and minds its arcs.",
        ),
        field("speed", Shape::within(limits::SPEED), "Its top speed."),
        field("handling", Shape::within(limits::HANDLING), "Boost dice on Piloting checks, or setback dice below 0.")
            .or(0),
        field("defense", defense(), "Defense by zone, such as { fore = 1, aft = 1 }."),
        field("fixed_defense", Shape::Flag, "Its defense cannot be angled."),
        field("armor", Shape::within(limits::ARMOR), "Taken off the damage of each hit."),
        field("hull_trauma_threshold", Shape::within(limits::THRESHOLD), "Past this it is destroyed or wrecked."),
        field("system_strain_threshold", Shape::within(limits::THRESHOLD), "Past this it is disabled."),
        field("massive", Shape::within(limits::MASSIVE), "Added to the cost of Critical Hits on it.").or(0),
        field("hyperdrive", Shape::Flag, "Whether it can jump."),
        field("price", Shape::within(limits::PRICE), "In credits."),
        field("kind", Shape::word::<VehicleKind>(), "What it is. From airspeeder on, these are planetary craft."),
        field("hard_points", Shape::within(limits::HARD_POINTS), "Those that are free for attachments."),
        field("crew_size", Shape::within(limits::CREW_SIZE), "Everyone who works it. This has no effect on a fight."),
        field("usual_crew", Shape::word::<CrewSeat>().list(), "The seats that `crew = \"full\"` fills."),
        field("weapons", weapons, "Its weapons, by name. `NAME = false` removes one."),
        field("attachments", rule_format::fitting().list(), "Its attachments, which change the figures above."),
        field("built_in", rule_format::fitting().list(), "Attachments that its figures and hard points count already."),
    ]
}

pub fn defense() -> Shape {
    Shape::table(Zone::all().map(|zone| field(zone.word(), Shape::within(limits::DEFENSE), "Above 4 it counts as 4.")))
}

fn weapon() -> TableShape {
    let own = [
        field("base", Shape::Name, "The weapon to start from."),
        field("name", Shape::Text, "What people call it."),
        field("damage", Shape::within(limits::DAMAGE), "Its damage before successes."),
        field("crit", Shape::within(limits::CRIT), "The advantage that a Critical Hit costs. With 0 it cannot crit.")
            .or(0),
        choice::<Range>("range", "How far it reaches."),
        field(
            "arcs",
            Shape::Word(&["fore", "port", "starboard", "aft", "all"]).list(),
            "Default fore; all for a turret.",
        ),
        field("turret", Shape::Flag, "It covers every arc, and may be dealt to a gunner."),
        field(
            "count",
            Shape::within(limits::WEAPON_COUNT).or_false(),
            "Its mounts. From silhouette 5, this makes it a battery.",
        ),
        field("limited_ammo", Shape::within(limits::AMMO).or_false(), "Its shots. Without this they are unlimited."),
        field("personal_scale", Shape::Flag, "Its damage counts a tenth against a ship."),
        field("skill", Shape::Word(&["gunnery", "ranged_heavy"]), "The skill that fires it.").or("gunnery"),
        field("qualities", Shape::Ranks.named("qualities", limits::PARAMS), "Its ranks in qualities of your own."),
    ];
    let qualities = Quality::all().map(|quality| {
        let shape = if quality.is_ranked() { Shape::within(limits::ranks(quality)).or_false() } else { Shape::Flag };
        field(quality.word(), shape, quality.entry().about)
    });
    TableShape {
        noun: "weapon key or quality",
        shorthand: Some("base"),
        ..TableShape::new(own.into_iter().chain(qualities))
    }
}

fn character() -> TableShape {
    static SKILLS: LazyLock<Vec<&str>> = LazyLock::new(|| skill_keys().collect());
    let own = [
        field("base", Shape::Name, "The character to start from."),
        field("name", Shape::Text, "What people call them."),
        choice::<Tier>("tier", "How much they matter to the story."),
        field("strain_threshold", Shape::within(limits::THRESHOLD), "Past this much crew strain they are out.").or(12),
        field(
            "wound_threshold",
            Shape::within(limits::THRESHOLD),
            "For a rival, this stands in for `strain_threshold`.",
        ),
        field("droid", Shape::Flag, "A droid can use `target_lock`."),
        field("group_skills", Shape::Word(&SKILLS).list(), "For minions, the skills that grow with the group."),
        field("talents", Shape::Talents, "Ranks, by talent; or a list of talents."),
        field("force_rating", Shape::within(limits::FORCE_RATING), "Their Force dice.").or(0),
        field(PILOTING[0], Shape::within(limits::SKILL), "Ranks for starships alone. Default: `piloting`."),
        field(PILOTING[1], Shape::within(limits::SKILL), "Ranks for planetary craft alone. Default: `piloting`."),
    ];
    let characteristics = Characteristic::all()
        .map(|it| field(it.word(), Shape::within(limits::CHARACTERISTIC), "A characteristic.").or(2));
    let skills =
        Skill::all().map(|skill| field(skill.word(), Shape::within(limits::SKILL), "Ranks in this skill.").or(0));
    let others =
        OTHER_SKILLS.map(|key| field(key, Shape::within(limits::SKILL), "Ranks in a skill that no fight rolls."));
    let fields = own.into_iter().chain(characteristics).chain(skills).chain(others);
    TableShape { is_sheet: true, shorthand: Some("base"), ..TableShape::new(fields) }
}

fn policy() -> Shape {
    Shape::table([
        field("base", Shape::Name, "The policy to start from."),
        field(
            "target",
            Shape::Target,
            "best, sticky, weakest, strongest, nearest, random, or ships in order of preference.",
        ),
        field(
            "press_on",
            Shape::Flag,
            "It goes for the ships that `target` lists, even past others that are in range.",
        ),
        field(
            "gunners_first",
            Shape::Flag,
            "With no shot, or about to fly off, it lets a crewmate who has one go first.",
        ),
        choice::<Component>("component", "What to knock out when there is a choice."),
        field("params", Shape::Number.named("params", limits::PARAMS), "Numbers for conditions, as `params.NAME`."),
        field("script", Shape::Lines, "The turn, read once from top to bottom. Default: that of `standard`."),
        field("spend", Shape::Lines, "What advantage and Triumphs buy, in order."),
        field("react", Shape::Lines, "What to do when the ship is attacked or hit."),
        field("forbid", Shape::Name.list(), "Verbs, prefixes and weapons that an expert with this policy never uses."),
    ])
}

fn rules() -> Shape {
    let threat = field("threat", Shape::Lines, "What threat and Despairs cost, in order.");
    let ranges =
        field("ranges", RANGES.shape(), "Under Genesys, what each band of a Star Wars weapon or start becomes.");
    let own = TableShape::new(Switch::all().map(switches::field).chain([threat, ranges]));
    Shape::Table(TableShape { others: Some(Box::new(Shape::HouseRule)), ..own })
}
