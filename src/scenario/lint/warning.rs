//! What is allowed but is unlikely to do what was meant.

use std::fmt;

use crate::engine::specials::RuleKind;
use crate::engine::{Crew, Lack, Need, Ship};
use crate::rules::Range;
use crate::scenario::build::attachments::Misfit;
use crate::scenario::build::crew::Post;
use crate::scenario::catalogue::lookup::Section;
use crate::scenario::catalogue::stock;
use crate::scenario::tree::node::Node;
use crate::text::{Name, hint};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Warning {
    #[error("`{0}` is ignored in an included file")]
    NotIncluded(Name),
    #[error("{who} can never use this line: {lack}")]
    UnusableLine { who: Who, lack: Lack },
    #[error("the talent `{talent}` does nothing for {who}: no line of the policy `{policy}` uses it")]
    UnusedTalent { who: Who, talent: Name, policy: Name },
    #[error("the talent `{talent}` does nothing for {who}: it only works for a pilot")]
    PilotsTalent { who: Who, talent: Name },
    #[error("`{0}` bears on a fight, and is not modelled")]
    NotModelled(Name),
    #[error("`{name}` does not suit `{ship}`: {misfit}")]
    Misfit { name: Name, ship: Name, misfit: Misfit },
    #[error("the attachments of `{ship}` take {used} hard points, and it has {free}")]
    HardPoints { ship: Name, used: u32, free: u8 },
    #[error("the attachment `{name}` does nothing for `{ship}`: no script aboard uses it")]
    UnusedAttachment { name: Name, ship: Name },
    #[error("the talent `{talent}` does nothing for {who}: they have no Force rating")]
    NoForceRating { who: Who, talent: Name },
    #[error("the talent `{talent}` does nothing for {who}: it costs Destiny, and neither side has any")]
    NoDestiny { who: Who, talent: Name },
    #[error("this condition can never hold")]
    NeverHolds,
    #[error("every ship of `{0}` waits for a trigger, so it loses at once unless one holds from the start")]
    AllUncalled(Name),
    #[error("nobody works on the task `{0}`")]
    UnworkedTask(Name),
    #[error("`{0}` has the same name in the next fight, so it will start that one with its losses")]
    CarriedEnemy(Name),
    #[error("`press_on` does nothing for the policy `{0}`, since its `target` lists no ships")]
    NothingToPressOn(Name),
    #[error("skill ranks do nothing for {0}: a minion has none of its own")]
    MinionRanks(Who),
    #[error("`group_skills` do nothing for {0}: only minions have them")]
    GroupSkills(Who),
    #[error("this `strain_threshold` does nothing: a rival goes by its `wound_threshold`")]
    BeatenThreshold,
    #[error("there is no turret left for {0}")]
    IdleGunner(Who),
    #[error("nobody aboard `{ship}` can fire `{weapon}`")]
    UnfiredWeapon { ship: Name, weapon: Name },
    #[error("`{weapon}` of `{ship}` can never fire: Gunnery does not work at engaged range")]
    EngagedGun { ship: Name, weapon: Name },
    #[error("ships start at {} and at {} range, which both become {to} under Genesys", ranges[0], ranges[1])]
    MergedRanges { ranges: [Range; 2], to: Range },
    #[error("the {kind} `{name}` is on, and no policy uses it")]
    UnusedRule { kind: RuleKind, name: Name },
    #[error("the {kind} `{name}` is on, and applies to no ship")]
    ForNobody { kind: RuleKind, name: Name },
    #[error("`chase` is on, and neither side is fleeing")]
    NobodyFlees,
    #[error("`{0}` does nothing without a chase")]
    NoChase(&'static str),
    #[error("`{key}` does nothing for `{side}`, since the other side is the quarry")]
    NotTheQuarry { key: &'static str, side: Name },
    #[error("the goal of `{0}` is to escape, and none of its scripts has `withdraw` or `jump`")]
    NoWayOut(Name),
    #[error("every ship of `{0}` runs away, which is no win for a side whose goal is `defeat`")]
    WinlessFlight(Name),
    #[error("`{0}` arrives after the last round, so its side can never be defeated")]
    NeverArrives(Name),
    #[error("this class replaces the stock `{0}` whole, and so has none of its weapons")]
    Disarmed(Name),
    #[error("the talent `{talent}` does nothing for {who}: a minion cannot take crew strain")]
    MinionsTalent { who: Who, talent: Name },
}

/// A crew member, or all of a ship's battery gunners, who would otherwise each get the same warning.
#[derive(Clone, Debug, PartialEq)]
pub enum Who {
    Pilot { ship: Name },
    Member { ship: Name, member: Name },
    Batteries { ship: Name },
}

impl Who {
    pub fn new(ship: &Ship, crew: &Crew, post: Post) -> Self {
        let ship = ship.name.clone();
        match post {
            Post::Pilot => Self::Pilot { ship },
            Post::Battery => Self::Batteries { ship },
            Post::Turret | Post::Listed => Self::Member { ship, member: crew.name.clone() },
        }
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pilot { ship } => write!(f, "the pilot of `{ship}`"),
            Self::Member { ship, member } => write!(f, "`{member}` aboard `{ship}`"),
            Self::Batteries { ship } => write!(f, "a battery crew of `{ship}`"),
        }
    }
}

/// The stock house rule that brings the one of this name, or else that one itself.
fn switch_for(name: &Name) -> Option<&'static Name> {
    let mut rules = stock::names(Section::HouseRules).filter_map(|it| stock::named(Section::HouseRules, it));
    let brings_it = |rule: &Node| rule.list("house_rules").iter().any(|it| it.as_name().as_ref() == Some(name));
    // An edition is more than was asked for.
    rules.find(|(its, rule)| *its == name || (brings_it(rule) && rule.get("takes").is_some())).map(|(name, _)| name)
}

/// What to do about a line that `lack`s something.
pub fn remedy(lack: &Lack, ship: &Ship) -> String {
    let remedy = match lack {
        Lack::Weapon(name) => {
            let names = ship.class.weapons.iter().map(|weapon| &weapon.name);
            return hint(name.as_str(), names).unwrap_or_else(|| "remove the line".to_owned());
        }
        Lack::SpecialRule(name) if let Some(rule) = switch_for(name) => format!("set `{rule} = true` under `[rules]`"),
        Lack::SpecialRule(name) => {
            let chosen = ship.all_special_rules().filter(|rule| rule.takes.is_some()).map(|rule| &rule.name);
            return hint(name.as_str(), chosen).unwrap_or_else(|| "remove the line".to_owned());
        }
        Lack::Task(name) => format!("add `[tasks.{name}]`"),
        Lack::Need(Need::Wingmen) => format!("give some minion ships `leader = \"{}\"`", ship.name),
        Lack::Need(Need::EnemySquadron) => "give the enemy a squadron".to_owned(),
        Lack::Need(Need::Talent(talent)) => format!("give the character `talents.{talent} = 1`"),
        Lack::Need(Need::Quality(quality)) => format!("give `{quality}` to a weapon that they man"),
        Lack::Need(Need::Destiny) => "give a side some `destiny`".to_owned(),
        Lack::Need(Need::Battery) => "use the policy as a large ship's `battery_policy`".to_owned(),
        Lack::Need(Need::Broadside) => "name the arc, as in `come_about port`".to_owned(),
        Lack::Need(Need::LargeEnemy) => "name the zone, as in `flank aft`".to_owned(),
        Lack::Need(Need::Destination) => "give its side an objective such as `SHIP.range_to.OTHER == close`".to_owned(),
        Lack::Need(Need::Droid) => "give the character `droid = true`".to_owned(),
    };
    format!("{remedy}, or remove the line")
}
