//! Random house rules, hazards, qualities and races. Each rule's name begins with `own-rule`.

use super::{CONDITIONS, Draft, Generator};
use crate::engine::specials::Takes;
use crate::engine::specials::triggers::Follows;
use crate::rules::{Figure, Impact, Keyword, Skill, Stage};

const AMOUNTS: [&str; 9] = [
    "handling",
    "target.speed - speed",
    "attacker.piloting - defender.agility",
    "min(counter, 3)",
    "max(silhouette - 3, rank)",
    "target.counter",
    "round * 0.5",
    "-1",
    "hull_left * hull_left",
];
const MOMENTS: [&str; 6] = ["takes_crit", "round_opens", "turn_starts", "is_hit", "hits", "round_closes"];

impl Generator {
    pub(super) fn table_rules(&mut self) -> Vec<String> {
        let mut tables = vec![format!("[qualities.own-rule-q]\nranks = 20\n{}", self.rule(&["on"], &["hits"]))];
        for number in 0..2 {
            if self.extra(40) {
                let whom = self.one_of(&["", "applies_if = 'not minion'\n", "for_pilots = true\n"]);
                let rule = self.rule(&["on", "against"], &MOMENTS);
                tables.push(format!("[house_rules.own-rule-{number}]\n{whom}{rule}"));
            }
            if self.extra(25) {
                let (round, trigger) = (1 + self.up_to(2), self.trigger("turn_starts").join("\n"));
                tables.push(format!("[hazards.own-rule-h{number}]\nfrom_round = {round}\ncounter = {{}}\n{trigger}\n"));
            }
        }
        tables
    }

    /// Side `a` runs in it, with a ship that is sure to move, and perhaps `b` too.
    pub(super) fn add_race(&mut self, draft: &mut Draft) {
        let racers = if self.chance(50) { &["[sides.a]"][..] } else { &["[sides.a]", "[sides.b]"] };
        for table in draft.tables.iter_mut().filter(|table| racers.iter().any(|it| table.starts_with(it))) {
            let kept = table.lines().filter(|line| !line.starts_with("goal") && !line.starts_with("protect"));
            *table = kept.chain(["goal = 'finish'\n"]).collect::<Vec<_>>().join("\n");
        }
        draft.tables.extend([
            "[ships.a-racer]\nside = 'a'\nclass = 'tie-ln'\npilot = 'veteran'\n".to_owned(),
            format!("[race]\nfinish = {}\nplaces.gap = 3\n", self.figure(3, 30, 1_000)),
            format!("[hazards.own-rule-gap]\nat = 'gap'\ncounter = {{}}\n{}\n", self.trigger("").join("\n")),
        ]);
    }

    fn amount(&mut self) -> String {
        if self.chance(50) { self.figure(1, 3, 5).to_string() } else { format!("'{} + 0'", self.one_of(&AMOUNTS)) }
    }

    fn rule(&mut self, sides: &[&str], moments: &[&str]) -> String {
        let mut keys = vec![format!("counter = {{ start = {}, most = 9 }}", self.amount())];
        match self.up_to(2) {
            0 => keys.extend(self.change(sides)),
            1 => {
                let when = *self.one_of(moments);
                keys.push(format!("when = '{when}'"));
                keys.extend(self.trigger(when));
            }
            _ => {
                let takes = *self.one_of(&Vec::from_iter(Takes::all()));
                keys.push(format!("takes = '{takes}'\nsystem_strain = 'max({}, 0)'", self.one_of(&AMOUNTS)));
                keys.extend((takes == Takes::Advantage).then(|| "repeats = true".to_owned()));
                keys.extend(self.trigger(if takes == Takes::Reaction { "is_hit" } else { "" }));
            }
        }
        if self.chance(30) {
            keys.push(format!("also = {{ {} }}", self.change(sides).join(", ")));
        }
        keys.join("\n") + "\n"
    }

    fn change(&mut self, sides: &[&str]) -> Vec<String> {
        let is_amount = |it: &Figure| matches!(it.stage(), Stage::Pool | Stage::Roll) && !it.entry().is_flag;
        let figures = Figure::all().filter(is_amount).map(Keyword::word).chain(["set_difficulty"; 3]);
        let (side, checks) = (self.one_of(sides), self.one_of(&["attacks", "checks", "piloting"]));
        let mut keys = vec![format!("{side} = '{checks}'")];
        keys.push(format!("{} = {}", *self.one_of(&Vec::from_iter(figures)), self.amount()));
        keys.extend(self.chance(30).then(|| format!("if = '{}'", self.one_of(&CONDITIONS))));
        keys
    }

    fn trigger(&mut self, when: &str) -> Vec<String> {
        let has_check = self.chance(50);
        let check = format!("check = {{ skill = '{}', difficulty = {} }}", self.word::<Skill>(), self.amount());
        let mut keys = Vec::from_iter(has_check.then_some(check));
        let impacts = Impact::all().filter(|&it| {
            it != Impact::Ion
                && (it != Impact::CritRoll || when == "takes_crit")
                && (it != Impact::Stops || when == "is_hit")
        });
        let impacts = Vec::from_iter(impacts);
        for follows in Follows::all().filter(|&it| has_check || it == Follows::Then) {
            let more = self.one_of(&["", "", "", ", affects = 'target'", ", collision = 'minor'"]);
            let impact = if when == "is_hit" && self.chance(50) { Impact::Stops } else { *self.one_of(&impacts) };
            keys.push(format!("{follows} = {{ {impact} = {}{more} }}", self.amount()));
        }
        keys
    }
}
