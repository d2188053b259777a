//! What a run shows to be amiss in its scenario, and what to do about it.

use indexmap::IndexMap;

use crate::dice::{Check, Distribution};
use crate::engine::specials::RuleKind;
use crate::engine::{Expertise, Skip};
use crate::policy::{LineText, List};
use crate::report::number::{counted, percent};
use crate::rules::{Quality, Weapon};
use crate::scenario::{Crew, Encounter, FightMetric, Measure, STOCK_SOURCE, Ship};
use crate::stats::{Results, TACTICS_FIGHTS, TacticRow};
use crate::text::{Diagnostic, Name};

/// Below this chance, an outcome is as good as never seen.
const NEGLIGIBLE: f64 = 0.001;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RunWarning {
    #[error("{} of fights were undecided after round {rounds}", percent(*.chance))]
    Timeouts { chance: f64, rounds: u16 },
    #[error("`{text}` never ran for `{ship}` in {}: {}", counted(*.fights, "fight"), why(*.reason))]
    NeverRan { text: String, ship: Name, fights: u64, reason: Option<Skip> },
    #[error("the {kind} `{name}` never applied in {}", counted(*.fights, "fight"))]
    NeverApplied { kind: RuleKind, name: Name, fights: u64 },
    #[error("the weapon `{weapon}` of `{ship}` cannot hurt any enemy")]
    Harmless { ship: Name, weapon: Name },
}

fn why(reason: Option<Skip>) -> String {
    reason.map_or("it was never reached".to_owned(), |skip| skip.to_string())
}

pub fn of(results: &Results) -> Vec<Diagnostic<RunWarning>> {
    let encounter = results.encounter();
    let chance = results.value(Measure::Fight(FightMetric::Timeout));
    let timeouts = (chance >= NEGLIGIBLE).then(|| {
        let help = "raise `max_rounds`, or see why they drag on with `dogfight replay FILE --find timeout`";
        Diagnostic::placeless(RunWarning::Timeouts { chance, rounds: encounter.max_rounds }).help(help.to_owned())
    });
    timeouts
        .into_iter()
        .chain(idle_lines(results))
        .chain(encounter.sorties().flat_map(|sortie| idle_rules(results, sortie)))
        .chain(harmless_weapons(encounter))
        .collect()
}

/// Loading has warned of those that apply to no ship, and of those that no policy uses.
fn idle_rules(results: &Results, encounter: &Encounter) -> Vec<Diagnostic<RunWarning>> {
    let qualities = encounter.special_rules().filter(|it| it.kind == RuleKind::Quality).map(|it| (&it.name, it.kind));
    let mut rules: IndexMap<_, _> =
        encounter.table_rules.iter().map(|it| (&it.name, it.kind)).chain(qualities).collect();
    rules.retain(|&name, &mut kind| {
        let mut held = encounter.special_rules().filter(|it| it.name == *name && it.kind == kind).peekable();
        let is_open = kind == RuleKind::Quality || encounter.seats().any(|seat| seat.crew.policy.names(name));
        held.peek().is_some()
            && held.all(|it| it.may_lie_idle() && (it.takes.is_none() || is_open))
            && !results.has_applied(name)
    });
    rules.sort_keys();
    let warning = |(name, kind): (&Name, _)| {
        let help = "check its conditions, its amounts and its price against a fight in `dogfight replay`";
        Diagnostic::placeless(RunWarning::NeverApplied { kind, name: name.clone(), fights: results.trials() })
            .help(help.to_owned())
    };
    rules.into_iter().map(warning).collect()
}

/// A line that several crew members share is idle only if it ran for none of them.
fn idle_lines(results: &Results) -> Vec<Diagnostic<RunWarning>> {
    let encounter = results.encounter();
    let mut uses: IndexMap<_, (&LineText, bool, Vec<TacticRow<'_>>)> = IndexMap::new();
    for row in results.tactics() {
        let crew = &encounter.ships[row.line.entry].crew[row.line.crew];
        let is_an_order = |expert: &Expertise| row.line.list == List::Script && row.line.line < expert.standing_orders;
        if row.line.list != List::Threat && !crew.policy.expert.as_ref().is_none_or(is_an_order) {
            continue;
        }
        let written = encounter.lines(crew, row.line.list)[row.line.line];
        let is_optional = match row.line.list {
            List::Script => crew.policy.script[row.line.line].is_optional,
            List::Spend => crew.policy.spend[row.line.line].is_optional,
            List::Threat => encounter.threat[row.line.line].is_optional,
            List::React => crew.policy.react[row.line.line].is_optional,
        };
        if !is_optional {
            let is_stock = written.place.source.name == STOCK_SOURCE;
            let key = (
                &written.place.source.name,
                written.place.span.clone(),
                &written.text,
                is_stock.then_some(row.line.entry),
            );
            uses.entry(key).or_insert((written, is_stock, Vec::new())).2.push(row);
        }
    }
    let idle = uses.into_values().filter(|(.., rows)| rows.iter().all(|row| row.times_run() == 0));
    idle.filter_map(|(written, is_stock, rows)| {
        let reason = rows[0].commonest_skip();
        let ship = encounter.ships[rows[0].line.entry].name.clone();
        let warning = RunWarning::NeverRan {
            text: written.text.clone(),
            ship,
            fights: results.trials().min(TACTICS_FIGHTS),
            reason,
        };
        match reason {
            // Loading has warned of these.
            Some(Skip::NoSuchWeapon | Skip::Lacking) => None,
            _ if is_stock => Some(Diagnostic::placeless(warning).help("give it another `policy`".to_owned())),
            _ => Some(Diagnostic::new(warning, &written.place).help(remedy(reason).to_owned())),
        }
    })
    .collect()
}

fn remedy(reason: Option<Skip>) -> &'static str {
    match reason {
        Some(Skip::ConditionFalse) => "loosen its condition, or remove it",
        Some(Skip::NoManeuverLeft) => "move it up, or put `push` or `trade` before it to buy a second maneuver",
        Some(Skip::NoActionLeft | Skip::NothingToSpend | Skip::TooFewSymbols) | None => {
            "move it above the lines that use up what it needs, or remove it"
        }
        Some(_) => "see `tactics.csv` or `dogfight replay` for what stops it, or remove it",
    }
}

fn harmless_weapons(encounter: &Encounter) -> Vec<Diagnostic<RunWarning>> {
    let mut found = Vec::new();
    for ship in encounter.listed_ships().into_iter().map(|entry| &encounter.ships[entry]) {
        // Beside a ship's own guns, a personal weapon is there for troops.
        let has_guns = ship.class.weapons.iter().any(|weapon| !weapon.personal_scale);
        for (index, weapon) in ship.class.weapons.iter().enumerate().filter(|(_, it)| !(has_guns && it.personal_scale))
        {
            let gunners =
                ship.crew.iter().filter(|crew| crew.mans.iter().any(|&mount| ship.mounts[mount].weapon == index));
            let enemies = || encounter.ships.iter().filter(|enemy| enemy.side != ship.side);
            let mut hurts =
                gunners.flat_map(|crew| enemies().map(move |enemy| can_hurt(ship, crew, weapon, enemy))).peekable();
            let may_do_more = ship.all_special_rules().any(|it| it.is_table_rule() && it.may_add_damage());
            if !weapon.only_holds() && !may_do_more && hurts.peek().is_some() && !hurts.any(|hurts| hurts) {
                let armor = enemies().map(|enemy| enemy.class.armor).min().unwrap_or(0);
                let scale = if weapon.personal_scale { " on the personal scale, of which a tenth counts" } else { "" };
                let help = format!(
                    "it does {} damage{scale}, and the thinnest armor is {armor}; give it more `damage` or `breach`",
                    weapon.damage().base
                );
                found.push(
                    Diagnostic::placeless(RunWarning::Harmless {
                        ship: ship.name.clone(),
                        weapon: weapon.name.clone(),
                    })
                    .help(help),
                );
            }
        }
    }
    found
}

/// Whether an aimed shot, with nothing against it but its difficulty, has a real chance to get through the armor.
fn can_hurt(ship: &Ship, crew: &Crew, weapon: &Weapon, enemy: &Ship) -> bool {
    let damage = weapon.damage();
    let hurts = |successes: i16| damage.through(damage.base + i32::from(successes), enemy.class.armor) > 0;
    let check = crew.character.check(weapon.skill, crew.count.max(ship.group_size))
        + Check::boost(1 + weapon.rank(Quality::Accurate))
        + Check::difficulty(ship.difficulty_against(enemy));
    hurts(1)
        || Distribution::of(check.pool())
            .is_none_or(|rolls| rolls.chance(|roll| roll.passed() && hurts(roll.successes)) >= NEGLIGIBLE)
}
