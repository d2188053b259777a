//! The values of the variables in a policy's or a special rule's conditions.

use super::named::start_line;
use crate::dice::Roll;
use crate::engine::model::hooks::Hooks;
use crate::engine::specials::Amount;
use crate::engine::{
    Actor, Encounter, Harm, Incoming, MemberRef, Moment, Orders, Seat, State, Status, Unit, UnitRef, UnspentSymbols,
};
use crate::policy::{Expression, Named, Noun, Property, Situation, Stat, Symbol, Variable, Whose};
use crate::rules::{Goal, Range, Skill, Switch, Terrain, Zone};
use crate::text::Name;

/// What `ammo` reads for a weapon that needs none.
const UNLIMITED_AMMO: i32 = 1_000_000;

const MAX_AMOUNT: f64 = 10_000.0;

/// When a line is read.
#[derive(Clone, Copy)]
pub enum Context<'c, 'p> {
    Turn(&'c Actor<'p>),
    Spending(&'c UnspentSymbols<'p>),
    Reacting(&'c Incoming<'p>),
    Rule(&'c RuleContext<'p>),
}

/// What a special rule's conditions and amounts are read against.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RuleContext<'p> {
    pub actor: Actor<'p>,
    pub roll: Roll,
    /// Of the hit at hand.
    pub damage: Option<i32>,
    pub ion: bool,
    /// Of the Critical Hit at hand.
    pub crit_roll: i32,
    pub in_collision: bool,
    /// The difficulty dice of the check at hand.
    pub difficulty: u8,
    /// Who rolls that check, if it is aimed at the actor's ship.
    pub opponent: Option<MemberRef<'p>>,
}

impl<'p> RuleContext<'p> {
    pub fn of(actor: Actor<'p>) -> Self {
        Self {
            actor,
            roll: Roll::default(),
            damage: None,
            ion: false,
            crit_roll: 0,
            in_collision: false,
            difficulty: 0,
            opponent: None,
        }
    }
}

impl<'c, 'p> Context<'c, 'p> {
    pub fn actor(self) -> &'c Actor<'p> {
        match self {
            Self::Turn(actor) => actor,
            Self::Rule(context) => &context.actor,
            Self::Spending(symbols) => symbols.actor(),
            Self::Reacting(incoming) => incoming.defender(),
        }
    }

    #[inline(always)]
    pub fn symbol(self, symbol: Symbol) -> i32 {
        let (roll, hit, damage, ion) = match self {
            Self::Turn(_) => return 0,
            Self::Rule(it) if symbol == Symbol::Difficulty => return it.difficulty.into(),
            Self::Rule(it) if symbol == Symbol::CritRoll => return it.crit_roll,
            Self::Rule(it) if symbol == Symbol::InCollision => return it.in_collision.into(),
            Self::Rule(it) => (it.roll, it.roll.passed() || it.damage.is_some(), it.damage.unwrap_or(0), it.ion),
            Self::Spending(it) => (*it.roll(), it.is_hit(), it.damage(), it.is_ion()),
            Self::Reacting(it) => (Default::default(), it.moment() == Moment::Hit, it.damage(), it.is_ion()),
        };
        match symbol {
            Symbol::Hit => hit.into(),
            Symbol::Damage => damage,
            Symbol::Ion => ion.into(),
            Symbol::Successes => roll.successes.max(0).into(),
            Symbol::Advantage => roll.advantage().into(),
            Symbol::Triumph => roll.triumphs.into(),
            Symbol::Threat => roll.threat().into(),
            Symbol::Despair => roll.despairs.into(),
            Symbol::Difficulty | Symbol::CritRoll | Symbol::InCollision => 0,
        }
    }
}

/// A condition whose names have been looked up.
pub type BoundExpression = Expression<Variable<u16>>;

/// A name that is not found reads as 0.
pub fn bind_to(
    condition: &Expression<Variable<Name>>,
    encounter: &Encounter,
    seat: Option<Seat<'_>>,
) -> BoundExpression {
    condition.substitute(&mut |it| bind(it, encounter, seat).map_or(Expression::Constant(0.0), Expression::Variable))
}

#[inline(never)]
fn bind(variable: &Variable<Name>, encounter: &Encounter, seat: Option<Seat<'_>>) -> Option<Variable<u16>> {
    variable.bind(|noun, name| match noun {
        Noun::Weapon => seat?.weapon_called(name),
        Noun::ShipOrSide => encounter.subject_called(name),
        Noun::Task => encounter.task_called(name),
        Noun::Counter => encounter.counter_called(name),
        Noun::Rule => encounter.rule_names.binary_search(name).ok().map(|index| index as u16),
    })
}

/// For a condition that is not bound, since it may be read from any seat.
pub(in crate::engine) fn holds<'p>(
    condition: &Expression<Variable<Name>>,
    state: &State<'p>,
    context: Context<'_, 'p>,
) -> bool {
    evaluate(condition, state, context) == 1.0
}

/// The same for an amount. It is rounded down, and kept small enough for any sum of them.
pub(in crate::engine) fn amount<'p>(amount: &Amount, state: &State<'p>, context: Context<'_, 'p>) -> i32 {
    let value = evaluate(amount, state, context).clamp(-MAX_AMOUNT, MAX_AMOUNT);
    value as i32 - i32::from(value < f64::from(value as i32))
}

fn evaluate<'p>(expression: &Expression<Variable<Name>>, state: &State<'p>, context: Context<'_, 'p>) -> f64 {
    expression.constant().unwrap_or_else(|| expression.value(&|it| read(it, state, context)))
}

/// The commonest variables have no name to look up.
#[inline(never)]
fn read<'p>(variable: &Variable<Name>, state: &State<'p>, context: Context<'_, 'p>) -> f64 {
    let Actor { unit, role, .. } = *context.actor();
    match *variable {
        Variable::Stat(Whose::Own, which) => stat(state, unit, which).into(),
        Variable::Skill(Whose::Own, Skill::Piloting) => piloting(state, unit).into(),
        Variable::Situation(which) => value(Variable::Situation(which), state, context).into(),
        Variable::Symbol(which) => context.symbol(which).into(),
        _ => bind(variable, role.seat.encounter, Some(role.seat)).map_or(0.0, |it| exact(it, state, context)),
    }
}

/// As [`value`], but a share keeps its fraction.
pub fn exact<'p>(variable: Variable<u16>, state: &State<'p>, context: Context<'_, 'p>) -> f64 {
    if let Variable::Named(named) = variable { state.named(named) } else { value(variable, state, context).into() }
}

#[inline(never)]
pub fn value<'p>(variable: Variable<u16>, state: &State<'p>, context: Context<'_, 'p>) -> i32 {
    let actor = context.actor();
    let of = |whose| if whose == Whose::Own { Some(actor.unit) } else { actor.target };
    match variable {
        Variable::Stat(Whose::Own, which) => stat(state, actor.unit, which),
        Variable::Stat(Whose::Target, which) => target_stat(state, actor, which),
        Variable::Defense(whose, zone) => of(whose).map_or(0, |unit| state[unit].defense[zone].into()),
        Variable::Situation(which) => situation(state, actor, which),
        Variable::Symbol(symbol) => context.symbol(symbol),
        Variable::Ammo(weapon) => ammo(state, &state[actor.unit], weapon),
        Variable::Named(named) => state.named(named) as i32,
        _ => rarer_value(variable, state, context),
    }
}

/// Kept apart, since with these in it every call of [`value`] would cost more.
#[inline(never)]
fn rarer_value<'p>(variable: Variable<u16>, state: &State<'p>, context: Context<'_, 'p>) -> i32 {
    let actor = context.actor();
    let of = |whose| if whose == Whose::Own { Some(actor.unit) } else { actor.target };
    match variable {
        Variable::Skill(whose, Skill::Piloting) => of(whose).map_or(0, |it| piloting(state, it)),
        Variable::Skill(whose, skill) => person(state, context, whose).map_or(0, |it| state.ranks(it, skill)),
        Variable::Characteristic(whose, which) => {
            person(state, context, whose).map_or(0, |it| state[it].role.character().characteristic(which).into())
        }
        Variable::Counter(whose, counter) => of(whose).map_or(0, |unit| state.counter(unit, counter)),
        Variable::Using(whose, rule) => {
            let name = &state.encounter().rule_names[usize::from(rule)];
            let is_using = |unit| state.rules_in_use(unit).any(|(it, _)| state.setup.rule(it.rule).name == *name);
            of(whose).is_some_and(is_using).into()
        }
        Variable::RangeFromStartOf(entry) => {
            Range::band_at(state[actor.unit].position.abs_diff(state.setup.specs[usize::from(entry)].start_position))
                .into()
        }
        _ => value(variable, state, context),
    }
}

/// It is the pilot who flies the ship, whoever asks.
fn piloting<'p>(state: &State<'p>, unit: UnitRef<'p>) -> i32 {
    state.ranks(state[unit].pilot(), Skill::Piloting)
}

/// Of the target's crew it is the one who rolls, or else the pilot.
fn person<'p>(state: &State<'p>, context: Context<'_, 'p>, whose: Whose) -> Option<MemberRef<'p>> {
    match (whose, context) {
        (Whose::Own, _) => Some(context.actor().member),
        (_, Context::Rule(RuleContext { opponent: opponent @ Some(_), .. })) => *opponent,
        _ => context.actor().target.map(|target| state[target].pilot()),
    }
}

/// With no target, each of its figures is 0.
#[inline(always)]
pub fn target_stat<'p>(state: &State<'p>, actor: &Actor<'p>, which: Stat) -> i32 {
    actor.target.map_or(0, |target| stat(state, target, which))
}

#[inline(always)]
pub fn stat<'p>(state: &State<'p>, id: UnitRef<'p>, stat: Stat) -> i32 {
    let unit = &state[id];
    let percent =
        |damage: i32, threshold: i32| (100 * damage as u64 / (threshold as u64 * u64::from(unit.size))) as i32;
    match stat {
        Stat::HullTrauma => unit.hull,
        Stat::HullTraumaPct => percent(unit.hull, unit.hull_threshold),
        Stat::HullLeft => unit.hull_left(),
        Stat::SystemStrain => unit.strain,
        Stat::SystemStrainPct => percent(unit.strain, unit.strain_threshold),
        Stat::SystemStrainLeft => unit.strain_left(),
        Stat::Speed => unit.speed.into(),
        Stat::MaxSpeed => unit.max_speed.into(),
        Stat::Silhouette => unit.silhouette().into(),
        Stat::Armor => unit.armor.into(),
        Stat::CritsTaken => unit.crits_taken as i32,
        Stat::Ships => unit.flying.into(),
        Stat::Evasive => unit.has(Status::EVASIVE).into(),
        Stat::OnTarget => unit.has(Status::ON_TARGET).into(),
        Stat::Minion => unit.minion.into(),
        Stat::Held => unit.has(Status::HELD).into(),
        Stat::Jumping => unit.has(Status::JUMPING).into(),
        Stat::Acted => unit.acted.into(),
        Stat::Droid => unit.ship().pilot().character.droid.into(),
        Stat::Jamming => unit.spec.is_jamming.into(),
        Stat::Attacked => unit.attacked.into(),
        Stat::Position => (start_line(state.encounter(), unit.side) - unit.position) * unit.side.homeward(),
        Stat::Wingmen => state.wingman_count(id).into(),
        Stat::InFormation => state.has_formation(id).into(),
        Stat::Handling => unit.figures.handling.into(),
        Stat::Defense => unit.defense[unit.strongest_zone].into(),
        Stat::PropulsionOut => unit.has(Status::NO_PROPULSION).into(),
        Stat::BrakesOut => unit.has(Status::NO_BRAKES).into(),
        Stat::ToFinish => state.steps_to_finish(id).unwrap_or(0),
    }
}

#[inline(always)]
pub fn situation<'p>(state: &State<'p>, actor: &Actor<'p>, situation: Situation) -> i32 {
    let unit = &state[actor.unit];
    match situation {
        Situation::Round => state.round.into(),
        Situation::Allies => (state[unit.side].ships - if unit.is_fighting() { unit.flying } else { 0 }).into(),
        Situation::Enemies => state[unit.side.enemy()].ships.into(),
        Situation::Range => {
            actor.target.map_or(Range::BEYOND, |it| Range::band_at(state.distance(actor.unit, it))).into()
        }
        Situation::InRange => weapons_ready(state, actor).min(1),
        Situation::WeaponsReady => weapons_ready(state, actor),
        Situation::HasAdvantage => (actor.target.is_some() && unit.advantage_over == actor.target).into(),
        Situation::Disadvantaged => (unit.advantages_against > 0).into(),
        Situation::CrewStrain => state[actor.member].strain,
        Situation::CrewStrainLeft => state[actor.member].strain_left(),
        Situation::Destiny => state[unit.side].destiny.into(),
        Situation::EnemyDestiny => state[unit.side.enemy()].destiny.into(),
        Situation::Escaping => (state.encounter().sides[unit.side].goal == Goal::Escape).into(),
        Situation::TargetAstern => actor.target.is_some_and(|it| is_astern(state, actor.unit, it)).into(),
        Situation::Armed => (!actor.role.crew.mans.is_empty()).into(),
        Situation::PlotsJump => {
            let is_free = || !unit.has(Status::JUMPING) && state.way_to_destination(actor.unit).is_none();
            (state.setup.orders.ships[actor.role.entry].flees && actor.role.is_navigator && is_free()).into()
        }
        Situation::InRace => state.encounter().race.is_some().into(),
        Situation::TargetFlees => {
            actor.target.is_some_and(|it| state.setup.orders.ships[usize::from(state[it].entry)].flees).into()
        }
        Situation::ForcedMovement => state.setup.moves_by_bands.into(),
        Situation::InChase => state.setup.chase.is_some().into(),
        Situation::Fleeing => state.setup.orders.ships[actor.role.entry].flees.into(),
        Situation::EnRoute => state.way_to_destination(actor.unit).is_some().into(),
        Situation::Hurried => state.setup.orders.hurried[unit.side].into(),
        Situation::TooFar => (state.gap(actor) > 0).into(),
        Situation::MovesNeeded => state.moves_needed(actor) as i32,
        Situation::LetThemCome => state.lets_them_come(actor).into(),
        Situation::InTerrain => (state.terrain_at(actor.unit) != Terrain::Clear).into(),
        Situation::SafeSpeed => state.safe_speed(actor).into(),
        Situation::NeedsCrit => state.needs_crit(actor).into(),
        Situation::HasWork => state.has_work(actor).into(),
        Situation::GunnersInRange => actor
            .target
            .and_then(|it| state.waiting_gunner(actor.unit, state.distance(actor.unit, it)))
            .is_some()
            .into(),
    }
}

/// The condition, with a constant for each variable that is the same all through the fight for this seat.
pub fn settle<W: Clone>(
    condition: &Expression<Variable<W>>,
    seat: Seat<'_>,
    orders: &Orders<'_>,
) -> Expression<Variable<W>> {
    let Seat { encounter, ship, crew } = seat;
    let own = orders.for_seat(seat);
    condition.substitute(&mut |variable| {
        let truth = match variable {
            Variable::Stat(Whose::Own, Stat::Silhouette) => return Expression::Constant(ship.class.silhouette.into()),
            Variable::Stat(Whose::Own, Stat::Minion) => Some(ship.is_minion()),
            Variable::Situation(situation) => match situation {
                Situation::Escaping => Some(encounter.sides[ship.side].goal == Goal::Escape),
                Situation::Armed => Some(!crew.mans.is_empty()),
                Situation::PlotsJump if !(own.flees && seat.is_navigator()) => Some(false),
                Situation::InChase => Some(encounter.is_chase()),
                Situation::ForcedMovement => Some(encounter.follows_genesys(Switch::Movement)),
                Situation::InRace => Some(encounter.race.is_some()),
                Situation::Fleeing => Some(own.flees),
                Situation::Hurried => Some(orders.hurried[ship.side]),
                Situation::InRange if crew.mans.is_empty() => Some(false),
                Situation::EnRoute if own.destination.is_none() => Some(false),
                Situation::HasWork if !encounter.tasks.iter().any(|task| task.is_open_to(ship)) => Some(false),
                Situation::InTerrain if !encounter.has_terrain() => Some(false),
                Situation::GunnersInRange if !ship.has_gunners() => Some(false),
                Situation::NeedsCrit if orders.ships.iter().all(|it| !it.wanted.contains(Harm::CRIT)) => Some(false),
                _ => None,
            },
            _ => None,
        };
        truth.map_or_else(|| Expression::Variable(variable.clone()), |truth| Expression::Constant(truth.into()))
    })
}

/// An enemy is behind a ship by its bearing, by chasing it, or by having the advantage over it.
fn is_astern<'p>(state: &State<'p>, id: UnitRef<'p>, enemy: UnitRef<'p>) -> bool {
    let (unit, enemy) = (&state[id], &state[enemy]);
    unit.bearing_of(enemy.approach) == Zone::Aft || unit.spec.is_chased || enemy.advantage_over == Some(id)
}

#[inline(never)]
fn weapons_ready<'p>(state: &State<'p>, actor: &Actor<'p>) -> i32 {
    let mut ready = 0;
    if let Some(target) = actor.target {
        state.shot(actor, target, |_| {
            ready += 1;
            false
        });
    }
    ready
}

/// Over all of the weapon's mounts.
#[inline(never)]
fn ammo<'p>(state: &State<'p>, unit: &Unit<'p>, weapon: u16) -> i32 {
    let mounts = unit.mounts().filter(|&mount| unit.ship().mounts[usize::from(mount)].weapon == usize::from(weapon));
    mounts.map(|mount| state[unit.gun(mount)].ammo.map_or(UNLIMITED_AMMO, i32::from)).sum()
}

/// Being attacked is noted only if some condition asks.
pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    let asks = |it: &&Variable<Name>| {
        matches!(
            it,
            Variable::Stat(_, Stat::Attacked) | Variable::Named(Named::Ship(_, Property::Stat(Stat::Attacked)))
        )
    };
    if encounter.conditions().any(|(condition, _)| condition.variables().iter().any(asks)) {
        hooks.before_attack.push(|fight, attack, check| {
            fight.state[attack.target].attacked = true;
            check
        });
    }
}
