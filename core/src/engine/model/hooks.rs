//! The points at which a rule can step in. The lists are filled at load with the rules that the scenario uses, so any
//! other rule costs nothing.

use std::hint::cold_path;

use crate::dice::Check;
use crate::engine::combat::attack::Attack;
use crate::engine::combat::damage::Hit;
use crate::engine::combat::shot::Shot;
use crate::engine::judgement::variables;
use crate::engine::mission::{chase, objectives, reinforcements, start, terrain};
use crate::engine::state::{State, Status, UnitRef};
use crate::engine::{
    Actor, Encounter, Fight, React, Rule, Spend, Step, Threat, Turn, UnspentSymbols, genesys, house_rules, maneuvers,
    qualities, specials, squadrons, talents,
};
use crate::rules::Skill;

pub type FightHook = fn(&mut Fight<'_>);
pub type TurnHook = for<'p> fn(&mut Fight<'p>, &mut Turn<'p>);
pub type CheckHook = for<'p> fn(&mut Fight<'p>, &Actor<'p>, Skill, Check) -> Check;
pub type PoolHook = for<'p> fn(&mut Fight<'p>, &Attack<'p>, Check) -> Check;
pub type SymbolsHook = for<'p> fn(&mut Fight<'p>, &mut UnspentSymbols<'p>);
pub type HitHook = for<'p> fn(&mut Fight<'p>, &Hit<'p>);
pub type DamageHook = for<'p> fn(&mut Fight<'p>, (UnitRef<'p>, UnitRef<'p>), i32, bool) -> (i32, bool);
pub type MayFireHook = for<'p> fn(&State<'p>, UnitRef<'p>, UnitRef<'p>, &Shot<'_>) -> bool;

impl Fight<'_> {
    /// Runs each hook of one list.
    #[inline(always)]
    pub(in crate::engine) fn each_hook<H: Copy>(
        &mut self,
        list: impl Fn(&Hooks) -> &[H],
        mut run: impl FnMut(&mut Self, H),
    ) {
        let mut index = 0;
        while let Some(&hook) = list(&self.hooks).get(index) {
            // Most lists are empty. This keeps the compiler from arranging its registers round the loop.
            cold_path();
            run(self, hook);
            index += 1;
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn run_hooks(&mut self, list: impl Fn(&Hooks) -> &[FightHook]) {
        self.each_hook(list, |fight, hook| hook(fight));
    }
}

/// Each list runs in the order in which it was filled.
#[derive(Clone, Default)]
pub struct Hooks {
    pub fight_begins: Vec<FightHook>,
    /// Before the slots are put in order.
    pub initiative_rolled: Vec<FightHook>,
    pub round_opens: Vec<FightHook>,
    /// After effects have run out.
    pub round_closes: Vec<FightHook>,
    /// Each is for units with that status.
    pub pilots_turn_opens: Vec<(Status, TurnHook)>,
    pub turn_closes: Vec<TurnHook>,
    /// Is given any skill check's dice, and gives them back changed.
    pub before_check: Vec<CheckHook>,
    /// Some talent or attachment must look at each check.
    pub has_special_rules: bool,
    /// It has those, or hooks before checks.
    pub changes_checks: bool,
    pub changes_initiative: bool,
    pub replaces_difficulty: bool,
    pub changes_critical_hits: bool,
    /// The scenario has a `wins_if`, a `loses_if` or a trigger.
    pub has_objectives: bool,
    /// Asked only of a unit whose [fire is restricted](State::is_fire_restricted).
    pub may_fire: Vec<MayFireHook>,
    /// Is given an attack's dice, and gives them back changed.
    pub before_attack: Vec<PoolHook>,
    pub before_first_hit: Vec<SymbolsHook>,
    /// Is given a hit's attacker and target, its damage and whether that is ion, and gives back the last two.
    pub before_reactions: Vec<DamageHook>,
    /// After the first hit has landed, if there is one, and before symbols are spent.
    pub after_attack: Vec<SymbolsHook>,
    pub after_hit: Vec<HitHook>,
    /// Is given a unit whose fate has changed.
    pub fate_changes: Vec<for<'p> fn(&mut Fight<'p>, UnitRef<'p>)>,
}

impl Hooks {
    pub(in crate::engine) fn of(encounter: &Encounter) -> Self {
        let mut hooks = Self::default();
        maneuvers::evasive_maneuvers::add_hooks(encounter, &mut hooks);
        reinforcements::add_hooks(encounter, &mut hooks);
        house_rules::add_hooks(encounter, &mut hooks);
        genesys::components::add_hooks(encounter, &mut hooks);
        talents::add_hooks(encounter, &mut hooks);
        specials::rolls::add_hooks(encounter, &mut hooks);
        qualities::add_hooks(encounter, &mut hooks);
        hooks.add_those_of::<Step>(encounter);
        hooks.add_those_of::<Spend>(encounter);
        hooks.add_those_of::<Threat>(encounter);
        hooks.add_those_of::<React>(encounter);
        terrain::add_hooks(encounter, &mut hooks);
        specials::triggers::add_hooks(encounter, &mut hooks);
        chase::add_hooks(encounter, &mut hooks);
        start::add_hooks(encounter, &mut hooks);
        squadrons::add_hooks(encounter, &mut hooks);
        variables::add_hooks(encounter, &mut hooks);
        objectives::add_hooks(encounter, &mut hooks);
        hooks.changes_checks = hooks.has_special_rules || !hooks.before_check.is_empty();
        hooks
    }

    fn add_those_of<V: Rule>(&mut self, encounter: &Encounter) {
        V::all().filter(|&verb| encounter.seats().any(|seat| seat.may_use(verb))).for_each(|verb| verb.add_hooks(self));
    }
}
