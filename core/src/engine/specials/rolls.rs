//! What special rules do to one check: first to its pool, and then to its roll.

use super::using::IN_USE;
use super::{Checks, Modifier, SpecialRule};
use crate::dice::{Die, Roll};
use crate::engine::combat::shot::Shot;
use crate::engine::judgement::variables::{Context, RuleContext, amount, holds};
use crate::engine::prelude::*;
use crate::engine::state::{HitChanges, RuleInUse};
use crate::engine::{Event, RuleId};
use crate::rules::{Amounts, Figure};

/// A check that is about to be rolled.
#[derive(Clone, Copy)]
pub struct Roller<'p> {
    pub actor: Actor<'p>,
    /// `None` for a guided weapon's own roll, to which its firer adds nothing.
    pub skill: Option<Skill>,
    pub shot: Option<&'p Shot<'p>>,
}

/// A rule that bears on a check.
#[derive(Clone, Copy)]
pub struct RuleAtCheck<'p> {
    pub(super) id: RuleId,
    /// Who pays, and whose eyes its conditions are read through.
    owner: Actor<'p>,
    /// The owner is the check's target.
    against: bool,
    /// For one that was started: its effect, and what its changes are counted by.
    started: Option<(RuleInUse, u8)>,
    /// It has changed this check, and so is paid for.
    has_applied: bool,
}

impl<'p> State<'p> {
    /// Whether the modifier is for this kind of check.
    #[inline(always)]
    fn is_for(&self, modifier: &Modifier, roller: &Roller<'p>, against: bool) -> bool {
        let is_it = |&checks: &Checks| match checks {
            _ if self.occasion == Some(Checks::Initiative) => checks == Checks::Initiative,
            Checks::Any => true,
            Checks::Attacks => roller.shot.is_some(),
            Checks::SecondTry => roller.skill.is_none(),
            Checks::Skill(skill) => roller.skill == Some(skill),
            _ => self.occasion == Some(checks),
        };
        let is_listed = |weapons: &Vec<usize>| {
            roller.shot.is_some_and(|shot| weapons.iter().any(|&it| shot.name == Argument::Weapon(it as u16)))
        };
        modifier.against == against
            && modifier.checks.iter().any(is_it)
            && modifier.quality.is_none_or(|quality| roller.shot.is_some_and(|shot| shot.weapon.has(quality)))
            && modifier.weapons.as_ref().is_none_or(is_listed)
    }

    /// Adds those of one ship: the roller's, or the one that the check is `against`.
    fn find_rules(&self, roller: &Roller<'p>, unit: UnitRef<'p>, against: bool, found: &mut Vec<RuleAtCheck<'p>>) {
        if !self[unit].has(Status::SPECIAL_RULES) {
            return;
        }
        let Roller { actor, .. } = *roller;
        let mut add = |id: RuleId, member, started| {
            if self.setup.rule(id).modifiers.iter().any(|it| self.is_for(it, roller, against)) {
                let owner = if against { self.actor(member, Some(actor.unit)) } else { actor };
                found.push(RuleAtCheck { id, owner, against, started, has_applied: false });
            }
        };
        for &(id, seat) in &self[unit].spec.automatic_rules {
            let holder = seat.and_then(|seat| self[unit].members().nth(seat));
            if holder.is_none_or(|it| if against { !self[it].out } else { it == actor.member }) {
                add(id, holder.unwrap_or(self[unit].pilot()), None);
            }
        }
        for (in_use, count) in self.rules_in_use(unit) {
            let rule = self.setup.rule(in_use.rule);
            let enemy = if against { Some(actor.unit) } else { actor.target };
            let is_theirs = against || !rule.is_personal() || in_use.user == actor.member.id();
            if is_theirs && (!rule.only_target || enemy == Some(self.unit(in_use.target))) {
                add(in_use.rule, self[unit].pilot(), Some((in_use, count)));
            }
        }
    }

    fn can_apply(&self, at_check: &RuleAtCheck<'p>) -> bool {
        at_check.has_applied || at_check.started.is_some() || self.can_pay_for(&at_check.owner, at_check.id).is_ok()
    }

    /// What the modifier is read against, if it is for this check, its condition holds, and its rule can be paid for.
    #[inline(always)]
    pub(super) fn applying(
        &self,
        modifier: &Modifier,
        (roller, at_check): (&Roller<'p>, &RuleAtCheck<'p>),
        (roll, difficulty): (Roll, u8),
    ) -> Option<RuleContext<'p>> {
        self.is_for(modifier, roller, at_check.against).then_some(())?;
        let opponent = at_check.against.then_some(roller.actor.member);
        let context = RuleContext { roll, difficulty, opponent, ..RuleContext::of(at_check.owner) };
        (holds(&modifier.condition, self, Context::Rule(&context)) && self.can_apply(at_check)).then_some(context)
    }
}

impl<'p> Fight<'p> {
    /// In place of a plain roll, in a scenario that has special rules.
    #[inline(never)]
    pub(in crate::engine) fn roll_by_special_rules(&mut self, roller: Roller<'p>, check: Check) -> Roll {
        self.change_check(roller, check, |fight, check| fight.roll(roller.skill, check))
    }

    /// `roll` makes the first roll.
    pub(in crate::engine) fn change_check(
        &mut self,
        roller: Roller<'p>,
        check: Check,
        roll: impl FnOnce(&mut Self, Check) -> Roll,
    ) -> Roll {
        self.state.hit_changes = HitChanges::default();
        if let Some(shot) = roller.shot {
            self.state.latest_shot = Some((roller.actor.unit, shot));
        }
        let mut rules = std::mem::take(&mut self.rules_at_check);
        if roller.skill.is_some() {
            self.find_rules(&roller, roller.actor.unit, false, &mut rules);
        }
        if let Some(target) = roller.actor.target {
            self.find_rules(&roller, target, true, &mut rules);
        }
        let result = if rules.is_empty() {
            roll(self, check)
        } else {
            let (check, sure) = self.change_pool(&roller, check, &mut rules);
            let may_reroll = |it: &RuleAtCheck<'p>| self.setup.stages(it.id).rerolls_dice && self.can_apply(it);
            let mut faces = Vec::new();
            let first = if rules.iter().any(may_reroll) {
                self.roll_faces(&roller, check, &mut faces)
            } else {
                roll(self, check)
            };
            self.change_roll(&roller, (check, sure), first, &mut faces, &mut rules)
        };
        rules.drain(..).for_each(|at_check| self.count_check(&at_check));
        self.rules_at_check = rules;
        result
    }

    /// The modifier's changes, if it has any and applies.
    #[inline(always)]
    pub(super) fn changes_of(
        &self,
        modifier: &Modifier,
        (roller, at_check): (&Roller<'p>, &RuleAtCheck<'p>),
        (roll, check): (Roll, Check),
    ) -> Option<Amounts> {
        let context = &self.applying(modifier, (roller, at_check), (roll, check.difficulty_dice()))?;
        let rule = self.setup.rule(at_check.id);
        let count = match at_check.started {
            Some((_, count)) if rule.check.is_some() || rule.commits > 0 => count,
            _ => modifier.per.map_or(0, |(per, _)| per.of_roll(roll)),
        };
        let mut changes: Amounts = modifier.changes(count).collect();
        for (figure, each) in &modifier.computed {
            let total = amount(each, self, Context::Rule(context)) * modifier.times(count);
            changes[*figure] += if figure.entry().is_signed { total } else { total.max(0) };
        }
        (changes != Amounts::NONE).then_some(changes)
    }

    pub(super) fn apply_rule(&mut self, at_check: &mut RuleAtCheck<'p>) {
        match (std::mem::replace(&mut at_check.has_applied, true), at_check.started) {
            (true, _) => {}
            (false, Some(_)) => self.tell_of_rule(at_check.owner.unit, at_check.id),
            (false, None) => self.pay_for(&at_check.owner, at_check.id),
        }
    }

    /// The pool, and the successes that stand in for some of its dice.
    fn change_pool(&mut self, roller: &Roller<'p>, mut check: Check, rules: &mut [RuleAtCheck<'p>]) -> (Check, i16) {
        let replaced =
            if self.hooks.replaces_difficulty { self.replace_difficulty(roller, check, rules) } else { None };
        check = replaced.unwrap_or(check);
        let (mut dice, mut difficulty, mut silhouette, mut swaps) = (Check::NONE, 0, 0, 0);
        for at_check in rules {
            for modifier in &self.state.setup.stages(at_check.id).pool {
                let Some(changes) = self.changes_of(modifier, (roller, at_check), (Roll::default(), check)) else {
                    continue;
                };
                self.apply_rule(at_check);
                dice.pend(changes.dice());
                difficulty += changes[Figure::Difficulty];
                silhouette += changes[Figure::Silhouette];
                swaps += changes[Figure::BoostToSuccess];
            }
        }
        if let Some(target) =
            roller.actor.target.filter(|_| silhouette != 0 && roller.shot.is_some() && replaced.is_none())
        {
            let by_size = |growth| self.difficulty_by_size(roller.skill.map(|_| roller.actor.unit), target, growth);
            difficulty += i32::from(by_size(silhouette)) - i32::from(by_size(0));
        }
        let before = i32::from(check.difficulty_dice());
        check = check.at_difficulty((before + difficulty).clamp(before.min(1), Check::MAX_PENDING.into()) as u8) + dice;
        let swapped = swaps.min(check.pool().count(Die::Boost).into()) as u8;
        check -= Check::boost(swapped);
        (check, swapped.into())
    }

    fn change_roll(
        &mut self,
        roller: &Roller<'p>,
        (check, sure): (Check, i16),
        first: Roll,
        faces: &mut Vec<(Die, Roll)>,
        rules: &mut [RuleAtCheck<'p>],
    ) -> Roll {
        let mut roll = first + Roll::new(sure, 0);
        // What is added to a roll would be lost with it, so rerolls come first.
        if rules.iter().any(|it| self.setup.stages(it.id).rerolls) {
            rules.sort_by_key(|it| !self.setup.stages(it.id).rerolls);
        }
        for at_check in rules {
            let (rule, rolled) = (self.state.setup.rule(at_check.id), roll);
            for modifier in &self.state.setup.stages(at_check.id).roll {
                let Some(changes) = self.changes_of(modifier, (roller, at_check), (rolled, check)) else { continue };
                let added = |figure| changes[figure].clamp(-50, 50) as i16;
                let force_dice =
                    if added(Figure::ForcePoints) > 0 { self.free_force_dice(at_check.owner.member) } else { 0 };
                let is_in_vain = (added(Figure::ForcePoints) > 0 && force_dice == 0)
                    || (added(Figure::RerollDice) > 0 && faces.iter().all(|(_, face)| face.successes > 0))
                    || (added(Figure::Successes) > 0
                        && roll.successes + added(Figure::Successes) < 1
                        && !rule.is_free());
                if is_in_vain && !at_check.has_applied && at_check.started.is_none() {
                    continue;
                }
                self.apply_rule(at_check);
                if added(Figure::Reroll) > 0 {
                    faces.clear();
                    roll = self.roll(roller.skill, check) + Roll::new(sure, 0);
                }
                let before = roll;
                roll += self.reroll_faces(faces, added(Figure::RerollDice));
                roll += Roll::new(added(Figure::Successes), added(Figure::Advantage));
                roll.triumphs = (roll.triumphs + added(Figure::Triumph)).max(0);
                roll.despairs = (roll.despairs + added(Figure::Despair)).max(0);
                if force_dice > 0 {
                    let points = self.dice.light_points(force_dice);
                    self.tell(Event::ForceDice { dice: force_dice, points });
                    let symbols = i16::from(points) / added(Figure::ForcePoints);
                    let is_compared = matches!(self.occasion, Some(Checks::Chase | Checks::Initiative));
                    roll = if is_compared { roll + Roll::new(symbols, 0) } else { roll.with_choice_of(symbols) };
                }
                if roll != before {
                    self.tell(Event::RollBecomes(roll));
                }
                self.note_for_hit(roller, &changes);
            }
        }
        // The scenario's limits bound a pool, but not how many rules add to its roll.
        let bounded = |symbols: i16| symbols.clamp(-100, 100);
        Roll { successes: bounded(roll.successes), advantages: bounded(roll.advantages), ..roll }
    }

    fn note_for_hit(&mut self, roller: &Roller<'p>, changes: &Amounts) {
        let side = self[roller.actor.unit].side;
        let boost = changes[Figure::BoostAlly].min(Check::MAX_PENDING.into()) as u8;
        self.state[side].pending.pend(Check::boost(boost));
        let massive = roller.actor.target.map_or(0, |target| self[target].ship().class.massive);
        let hit = &mut self.state.hit_changes;
        hit.damage += changes[Figure::Damage];
        hit.breach += changes[Figure::Breach];
        hit.crit_roll += changes[Figure::CritRoll];
        let rating = changes[Figure::CritRating] - changes[Figure::IgnoreMassive].min(1) * i32::from(massive);
        hit.crit_rating = (i32::from(hit.crit_rating) + rating).clamp(-50, 50) as i16;
    }

    /// Rolls the positive dice one by one, and keeps their faces.
    #[cold]
    fn roll_faces(&mut self, roller: &Roller<'p>, check: Check, faces: &mut Vec<(Die, Roll)>) -> Roll {
        faces.extend(check.pool().dice().filter(|die| die.is_positive()).map(|die| (die, self.dice.roll_die(die))));
        let roll = faces.iter().fold(self.dice.roll(check.negative_dice()), |sum, &(_, face)| sum + face);
        self.tell(Event::Rolls { skill: roller.skill, check, roll });
        roll
    }

    /// What it adds to roll again the best dice that show no success, the blank ones first.
    fn reroll_faces(&mut self, faces: &mut [(Die, Roll)], count: i16) -> Roll {
        faces.sort_by_key(|&(_, face)| face);
        let mut change = Roll::default();
        for (die, face) in faces.iter_mut().filter(|(_, face)| face.successes == 0).take(count as usize) {
            let old = std::mem::replace(face, self.dice.roll_die(*die));
            change += *face + Roll::new(0, -old.advantages);
        }
        change
    }

    /// Ends a rule that has had its last check.
    fn count_check(&mut self, at_check: &RuleAtCheck<'p>) {
        let Some((in_use @ RuleInUse { checks_left: 1.., .. }, _)) = at_check.started else { return };
        let (unit, subject) = (at_check.owner.unit, Subject::Rule(in_use));
        let is_it = |active: &ActiveEffect| active.is(&IN_USE) && active.subject == subject;
        if in_use.checks_left == 1 {
            self.end_effect_if(unit, is_it);
        } else if let Some(active) = self.state.effects_mut(unit).iter_mut().find(|active| is_it(active)) {
            active.subject = Subject::Rule(RuleInUse { checks_left: in_use.checks_left - 1, ..in_use });
        }
    }
}

pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    let rules = || encounter.special_rules();
    hooks.has_special_rules = rules().any(SpecialRule::changes_rolls);
    hooks.has_special_rules |= rules().any(|rule| rule.weapons.is_some() && !rule.triggers.is_empty());
    hooks.replaces_difficulty = rules().flat_map(|it| &it.modifiers).any(|it| it.difficulty.is_some());
    hooks.changes_initiative = rules().flat_map(|it| &it.modifiers).any(|it| it.checks.contains(&Checks::Initiative));
    if rules().any(|rule| rule.has(Figure::Damage) || rule.has(Figure::Breach)) {
        hooks.before_first_hit.push(|fight, symbols| symbols.damage = fight.damage_plus(symbols, 0));
    }
    if rules().any(|rule| rule.has(Figure::HalvesIon)) {
        hooks.before_reactions.push(halve_ion);
    }
}

fn halve_ion<'p>(
    fight: &mut Fight<'p>,
    (_, target): (UnitRef<'p>, UnitRef<'p>),
    damage: i32,
    ion: bool,
) -> (i32, bool) {
    let rules = fight[target].spec.roles[0].special_rules.iter();
    match rules.copied().find(|&id| ion && damage > 0 && fight.setup.rule(id).has(Figure::HalvesIon)) {
        Some(id) => {
            fight.tell_of(target, UnitEvent::SpecialRule(id));
            ((damage + 1) / 2, ion)
        }
        None => (damage, ion),
    }
}
