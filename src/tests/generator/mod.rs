//! Random scenarios that draw on every rule, from sober duels to figures at the loader's limits.

mod table_rules;

use std::fmt::Write;

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::engine::{React, Rule, Spend, Step, Threat};
use crate::policy::{Argument, List, Prefix};
use crate::rules::{
    Component, CriticalHit, Form, Formation, Goal, Initiative, Keyword, Quality, Range, Skill, Summary, Switch,
    Terrain, Zone,
};
use crate::scenario::{Catalogue, Section};

/// Each side, with its enemy.
const SIDES: [(&str, &str); 2] = [("a", "b"), ("b", "a")];
const CLASSES: [&str; 9] =
    ["y-wing-s3", "tie-ln", "x-wing", "b-wing", "hwk-290", "yt-1300", "firespray", "gozanti", "cr90"];
const FIGHTERS: usize = 5;
const POLICIES: [&str; 8] =
    ["standard", "stay-on-target", "evasive", "angle-shields", "dogfighter", "runner", "broadside", "barrage"];
const OBJECTIVES: [&str; 7] = [
    "round > 4",
    "@0.range_to.@ == close and round > 2",
    "@0.attacked and round >= 3",
    "tasks.@-job.done",
    "@0.crits_taken > 1",
    "@0.position >= 6",
    "@.ships_lost >= 2",
];
const CONDITIONS: [&str; 12] = [
    "in_range",
    "not in_range",
    "round > 1",
    "range <= short",
    "target.minion",
    "hull_trauma_pct < 50 and system_strain_left > 2",
    "speed < target.speed or disadvantaged",
    "not has_advantage and not target.evasive",
    "defense.fore > target.defense.aft",
    "allies + ships >= enemies",
    "weapons_ready >= 2 or held",
    "crew_strain_left * 2 > target.hull_left",
];

/// A scenario file, in parts that can be reordered.
pub struct Draft {
    keys: String,
    pub tables: Vec<String>,
}

impl Draft {
    pub fn toml(&self) -> String {
        self.keys.clone() + &self.tables.concat()
    }
}

pub struct Generator {
    stream: SplitMix64,
    /// The percentage to which the chance of each optional rule is scaled. Where it is low, a scenario often has a
    /// single such rule, which shows whether that rule works without any other's hooks.
    richness: u64,
    at_limits: bool,
    /// Some verbs are dropped, so each line must be optional.
    drops_verbs: bool,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let mut generator =
            Self { stream: SplitMix64::seed_from_u64(seed), richness: 0, at_limits: false, drops_verbs: false };
        generator.richness = *generator.one_of(&[2, 10, 30, 100, 100]);
        generator.at_limits = generator.chance(15);
        generator
    }

    /// Sides `a` and `b`.
    pub fn scenario(mut self) -> Draft {
        let mut draft = self.setting(true);
        for names in SIDES {
            draft.tables.extend(self.side().iter().map(|table| named(table, names)));
        }
        if self.extra(20) {
            self.add_race(&mut draft);
        }
        if self.extra(20) {
            // The same ships meet again.
            let again = toml::Value::Table(draft.toml().parse().unwrap());
            draft.keys += &format!("then = {again}\nrepairs = {{ hull_trauma = 3, ships = {} }}\n", self.chance(50));
            draft
                .tables
                .iter_mut()
                .for_each(|table| *table = table.replace("[sides.a]\n", "[sides.a]\ngoes_on = true\n"));
        }
        draft
    }

    /// Without a chase, in which one side is the quarry.
    pub fn mirror_match(mut self) -> Draft {
        let (mut draft, side) = (self.setting(false), self.side());
        draft.tables.extend(SIDES.into_iter().flat_map(|names| side.iter().map(move |table| named(table, names))));
        draft
    }

    fn up_to(&mut self, most: u64) -> u64 {
        self.stream.next_u64() % (most + 1)
    }

    fn chance(&mut self, percent: u64) -> bool {
        self.up_to(99) < percent
    }

    fn extra(&mut self, percent: u64) -> bool {
        self.up_to(9_999) < percent * self.richness
    }

    fn one_of<'c, T>(&mut self, choices: &'c [T]) -> &'c T {
        &choices[self.up_to(choices.len() as u64 - 1) as usize]
    }

    fn word<K: Keyword>(&mut self) -> &'static str {
        self.one_of::<&str>(K::words())
    }

    fn range(&mut self) -> Range {
        *self.one_of(&Vec::from_iter(Range::usual()))
    }

    /// From `least` to `usual`, or the loader's `limit`.
    fn figure(&mut self, least: u64, usual: u64, limit: u64) -> u64 {
        if self.at_limits && self.chance(50) { limit } else { least + self.up_to(usual - least) }
    }

    fn setting(&mut self, may_chase: bool) -> Draft {
        let terrain = if self.extra(30) { self.word::<Terrain>() } else { "clear" };
        let range = if self.chance(50) { self.range() } else { Range::Close };
        let keys = format!("max_rounds = {}\nrange = '{range}'\nterrain = '{terrain}'\n", self.figure(1, 10, 40));
        let mut rules = "[rules]\n".to_owned();
        if self.chance(70) {
            rules += &format!("threat = {:?}\n", self.lines::<Threat>(5));
        }
        for switch in Switch::all().filter(|&switch| may_chase || switch != Switch::Chase) {
            let is_ruling = matches!(switch.entry().summary, Summary::Ruling(_));
            if if is_ruling { self.chance(60) } else { self.extra(30) } {
                writeln!(rules, "{switch} = {}", self.switch(switch)).unwrap();
            }
        }
        for name in Catalogue::stock_names(Section::HouseRules) {
            if self.extra(if name.is("edition") { 30 } else { 15 }) {
                self.drops_verbs |= name.is("edition") || name.is("genesys_actions");
                writeln!(rules, "{name} = true").unwrap();
            }
        }
        let mut tables = vec![rules];
        tables.extend(self.table_rules());
        Draft { keys, tables }
    }

    /// A value other than its default.
    fn switch(&mut self, switch: Switch) -> String {
        let entry = switch.entry();
        let at_limits = self.at_limits && self.chance(50);
        let number = entry.number.as_ref().map(|number| {
            let (least, most) = number.limits.clone().into_inner();
            let near_default = (i64::from(number.default) + self.up_to(4) as i64 - 2).clamp(least, most);
            (number.key, if at_limits { most } else { near_default })
        });
        match (entry.form, number) {
            (Form::Flag { default }, _) => (!default).to_string(),
            (Form::Words(words), Some((key, number))) if self.chance(50) => {
                format!("{{ mode = '{}', {key} = {number} }}", self.one_of(&words[1..]))
            }
            (Form::Words(words), _) => format!("'{}'", self.one_of(&words[1..])),
            (Form::Whole, number) => number.unwrap().1.to_string(),
        }
    }

    /// Its tables, with `@` for the side's name.
    fn side(&mut self) -> Vec<String> {
        let mut side = "[sides.@]\n".to_owned();
        for key in [
            format!("goal = '{}'", self.one_of(&[Goal::Defeat, Goal::Escape, Goal::Survive])),
            format!("destiny = {}", self.figure(1, 3, 20)),
            format!("initiative = '{}'", self.word::<Initiative>()),
            "protect = '@0'".to_owned(),
            "lead = '@0'".to_owned(),
            "quarry = true".to_owned(),
            format!("wins_if = '{}'", self.one_of(&OBJECTIVES)),
            format!("loses_if = '{}'", self.one_of(&OBJECTIVES)),
        ] {
            if self.extra(35) {
                writeln!(side, "{key}").unwrap();
            }
        }
        let mut tables = vec![side, self.policy("pilot"), self.policy("crew")];
        tables.extend((0..=self.up_to(2)).map(|number| self.ship(number)));
        let (skill, successes) = (self.word::<Skill>(), 1 + self.up_to(3));
        tables.push(format!("[tasks.@-job]\nby = '@'\nskill = '{skill}'\ndifficulty = 2\nsuccesses = {successes}\n"));
        if self.extra(15) {
            tables.push(format!("[stretches.@-belt]\nterrain = 'dense'\nnear = '@0'\nto = '{}'\n", self.range()));
        }
        if self.extra(25) {
            tables.extend(self.squadron());
        }
        if self.extra(15) {
            tables.push(format!("[ships.@-tower]\nside = '@'\nclass = '{}'\nspeed = 0\n", self.one_of(&CLASSES)));
        }
        tables
    }

    fn squadron(&mut self) -> [String; 2] {
        let (pilot, formation) = (self.character(false), self.word::<Formation>());
        let (policy, count, apart) = (self.one_of(&["standard", "@-pilot"]), 1 + self.up_to(5), self.chance(30));
        [
            format!(
                "[ships.@-lead]\nside = '@'\nclass = 'x-wing'\npilot = {pilot}\nformation = '{formation}'\npolicy = '{policy}'\n"
            ),
            format!(
                "[ships.@-wing]\nside = '@'\nclass = 'tie-ln'\npilot = 'tie-pilot'\nleader = '@-lead'\ncount = {count}\nstart.apart = {apart}\n"
            ),
        ]
    }

    /// What a mission can say of a ship.
    fn placement(&mut self, number: u64) -> Vec<String> {
        let keys = [
            format!("start.range = '{}'", self.range()),
            format!(
                "start.critical_hits = ['{}']",
                self.one_of(&Vec::from_iter(CriticalHit::lasting().take(14).chain(CriticalHit::lasting().skip(17))))
                    .key()
            ),
            format!("terrain = '{}'", self.word::<Terrain>()),
            "jump_needs = '@-job'".to_owned(),
            format!("weapons.rocket = {{ damage = 6, limited_ammo = 3 }}\nstart.ammo.rocket = {}", self.up_to(2)),
            format!("arrives_if = '{}'", self.one_of(&OBJECTIVES)),
            "carrier = '@0'".to_owned(),
        ];
        keys.into_iter().take(if number == 0 { 5 } else { 7 }).filter(|_| self.extra(12)).collect()
    }

    fn ship(&mut self, number: u64) -> String {
        let is_group = self.chance(30);
        let class = self.one_of(if is_group { &CLASSES[..FIGHTERS] } else { &CLASSES });
        let policy = if self.chance(30) && !self.drops_verbs { self.one_of(&POLICIES) } else { "@-pilot" };
        let attachments = self.attachments(is_group);
        // An attachment may lower the threshold.
        let most_strain = if attachments.is_empty() { 5 } else { 1 };
        let mut keys = vec![
            format!("[ships.@{number}]\nside = '@'\nclass = '{class}'\npolicy = '{policy}'"),
            format!("pilot = {}\nweapons.special = {}", self.character(is_group), self.weapon()),
            format!("approach = '{}'\nimportant = {}", self.word::<Zone>(), self.chance(60)),
            format!("start.system_strain = {}\nstart.evasive = {}", self.up_to(most_strain), self.chance(20)),
            format!("defense = {{ fore = {}, aft = {} }}", self.figure(0, 4, 10), self.figure(0, 2, 10)),
            format!("speed = {}\narmor = {}", self.figure(0, 6, 10), self.up_to(5)),
            format!("hull_trauma_threshold = {}", self.figure(1, 40, 10_000)),
            format!("system_strain_threshold = {}", self.figure(5, 20, 10_000)),
            format!("handling = {}", self.figure(0, 6, 13) as i64 - 3),
        ];
        if is_group {
            let size = self.figure(1, 4, 100);
            keys.push(format!("group_size = {size}\ncount = {}", size + self.up_to(3)));
        } else {
            keys.push(format!("count = {}\nbattery_policy = '@-crew'", 1 + self.up_to(1)));
            keys.push(format!("start.crew_strain = {}", u8::from(self.extra(12))));
            for member in 0..self.up_to(2) {
                let (is_minion, mans) = (self.chance(20), self.one_of(&["", ", weapons = ['special']"]));
                let character = self.character(is_minion);
                keys.push(format!("crew.c{member} = {{ character = {character}, policy = '@-crew'{mans} }}"));
            }
        }
        keys.extend(self.placement(number));
        keys.push(format!("attachments = [{}]", attachments.join(", ")));
        if self.extra(30) {
            keys.push("kind = 'airspeeder'".to_owned());
        }
        if self.extra(15) {
            keys.push(format!("arrives_round = {}", 2 + self.up_to(2)));
        }
        keys.join("\n") + "\n"
    }

    /// A group can have no droid brain, and two refits would add weapons of one name.
    fn attachments(&mut self, is_group: bool) -> Vec<String> {
        let (stock, mut fitted, mut is_refitted) = (Catalogue::stock(), Vec::new(), false);
        for name in Catalogue::stock_names(Section::Attachments) {
            let is_refit = name.as_str().starts_with("paramilitary");
            if !self.extra(4) || (is_group && name.as_str().ends_with("brain")) || (is_refit && is_refitted) {
                continue;
            }
            is_refitted |= is_refit;
            let entry = stock.table(Section::Attachments, &name).unwrap();
            let mods = entry.get("mods").and_then(|mods| mods.as_table()).into_iter().flat_map(|mods| mods.keys());
            let mods: Vec<_> =
                mods.filter(|it| !["port", "starboard"].contains(&it.as_str()) && self.chance(50)).collect();
            fitted.push(format!("{{ base = '{name}', mods = {mods:?} }}"));
        }
        fitted
    }

    fn character(&mut self, is_minion: bool) -> String {
        let mut keys = vec![format!("agility = {}", self.figure(1, 5, 10))];
        if is_minion {
            keys.push("tier = 'minion', group_skills = ['gunnery', 'piloting']".to_owned());
        } else {
            keys.push(format!("tier = '{}'", self.one_of(&["rival", "nemesis", "pc"])));
            keys.push(format!("droid = {}, strain_threshold = {}", self.chance(50), self.figure(1, 12, 10_000)));
            keys.extend(Skill::all().map(|skill| format!("{skill} = {}", self.figure(0, 4, 10))));
        }
        keys.push(format!("force_rating = {}", self.figure(0, 3, 10)));
        let stock = Catalogue::stock();
        for talent in Catalogue::stock_names(Section::Talents) {
            if self.extra(if crate::rules::Talent::from_word(talent.as_str()).is_some() { 25 } else { 8 }) {
                let most = u64::from(stock.talent(talent.as_str()).unwrap().max_ranks);
                keys.push(format!("talents.{talent} = {}", self.figure(1, most.min(3), most)));
            }
        }
        format!("{{ {} }}", keys.join(", "))
    }

    fn weapon(&mut self) -> String {
        let mut keys = vec![
            format!("damage = {}, crit = {}", self.figure(0, 9, 1_000), self.up_to(3)),
            format!("range = '{}', turret = {}", self.range(), self.chance(50)),
            format!("count = {}", 1 + self.up_to(2)),
        ];
        for quality in Quality::all() {
            if self.chance(5) || self.extra(18) {
                let ranks = quality.entry().max_ranks.map(u64::from);
                let rank = ranks.map_or("true".to_owned(), |most| self.figure(1, most.min(3), most).to_string());
                keys.push(format!("{quality} = {rank}"));
            }
        }
        if self.extra(30) {
            keys.push(format!("qualities.own-rule-q = {}", self.figure(1, 3, 20)));
        }
        if self.chance(20) {
            keys.push(format!("limited_ammo = {}", self.figure(0, 3, 10_000)));
        }
        format!("{{ {} }}", keys.join(", "))
    }

    fn policy(&mut self, name: &str) -> String {
        let mut script = self.lines::<Step>(10);
        script.insert(script.len() * 2 / 3, "attack".to_owned());
        script.splice(..0, self.drops_verbs.then(|| "optional".to_owned()));
        let target = if self.extra(25) {
            format!("['~0']\npress_on = {}", self.chance(50))
        } else {
            format!("'{}'", self.one_of(&["sticky", "sticky", "weakest", "strongest", "nearest", "random"]))
        };
        let mut table = format!(
            "[policies.@-{name}]\ntarget = {target}\ncomponent = '{}'\nscript = {script:?}\n",
            self.word::<Component>(),
        );
        if self.chance(70) {
            table += &format!("spend = {:?}\nreact = {:?}\n", self.lines::<Spend>(10), self.lines::<React>(5));
        }
        table
    }

    fn lines<V: Rule>(&mut self, most: u64) -> Vec<String> {
        (0..self.up_to(most)).filter_map(|_| self.line::<V>()).collect()
    }

    fn line<V: Rule>(&mut self) -> Option<String> {
        let verb = *self.one_of(&V::written().collect::<Vec<_>>());
        if !verb.needs().is_empty() && !self.extra(100) {
            return None;
        }
        let argument = match *self.one_of(verb.takes()) {
            Argument::ANY_WEAPON => "special",
            Argument::ANY_TASK => "@-job",
            Argument::ANY_SPECIAL_RULE if V::LIST != List::Script => self.one_of(&["talents", "snap_roll", "braced"]),
            Argument::ANY_SPECIAL_RULE => self.one_of(&[
                "showboat",
                "intense_focus",
                "on_my_order",
                "overcharged-shields",
                "brace",
                "hard_braking",
                "talents",
            ]),
            argument => argument.word().unwrap_or_default(),
        };
        let prefixes: Vec<Prefix> = Prefix::all().filter(|&prefix| verb.takes_prefix(prefix)).collect();
        let has_prefix = !prefixes.is_empty() && self.chance(25 * prefixes.len() as u64);
        let (prefix, name) = (if has_prefix { self.one_of(&prefixes).word() } else { "" }, verb.word());
        let condition = if self.chance(50) { format!("if {}", self.one_of(&CONDITIONS)) } else { String::new() };
        Some(format!("{prefix} {name} {argument} {condition}"))
    }
}

/// In a side's tables, `@` stands for its name and `~` for its enemy's.
fn named(table: &str, (side, enemy): (&str, &str)) -> String {
    table.replace('@', side).replace('~', enemy)
}
