//! Small duels, solved exactly as Markov chains, against ten million simulated fights each.
//!
//! Nothing here comes from the library: the dice, the pools and the rules are written out a second time.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use dogfight::Scenario;

const TRIALS: u64 = 10_000_000;
const MAX_ROUNDS: u32 = 6;
/// Standard errors either way in a 99.9% interval.
const Z: f64 = 3.2905;

// Success, advantage, failure, threat; `!` is a Triumph and `?` a Despair.
const BOOST: &str = "- - S SA AA A";
const SETBACK: &str = "- - F F T T";
const ABILITY: &str = "- S S SS A A SA AA";
const DIFFICULTY: &str = "- F FF T T T TT FT";
const PROFICIENCY: &str = "- S S SS SS A SA SA SA AA AA S!";
const CHALLENGE: &str = "- F F FF FF T T FT FT TT TT F?";

type Chances<T> = BTreeMap<T, f64>;
type Dice = Vec<&'static str>;

/// Threat is negative advantage.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Symbols {
    successes: i32,
    advantage: i32,
    triumphs: i32,
    despairs: i32,
}

fn roll(dice: &[&str]) -> Chances<Symbols> {
    dice.iter().fold(Chances::from([(Symbols::default(), 1.0)]), |so_far, die| {
        let mut sums = Chances::new();
        for (sum, chance) in so_far {
            for face in die.split(' ') {
                let count = |symbol| face.matches(symbol).count() as i32;
                let sum = Symbols {
                    successes: sum.successes + count('S') - count('F'),
                    advantage: sum.advantage + count('A') - count('T'),
                    triumphs: sum.triumphs + count('!'),
                    despairs: sum.despairs + count('?'),
                };
                *sums.entry(sum).or_default() += chance / die.split(' ').count() as f64;
            }
        }
        sums
    })
}

fn upgraded(plain: &'static str, better: &'static str, count: usize, upgrades: usize) -> Dice {
    let mut dice = vec![plain; count];
    for _ in 0..upgrades {
        match dice.iter_mut().find(|die| **die == plain) {
            Some(die) => *die = better,
            None => dice.push(plain),
        }
    }
    dice
}

fn skilled(characteristic: usize, ranks: usize, upgrades: usize) -> Dice {
    upgraded(ABILITY, PROFICIENCY, characteristic.max(ranks), characteristic.min(ranks) + upgrades)
}

#[derive(Clone, Copy, PartialEq)]
enum Maneuver {
    None,
    Aim,
    Evasive,
    StayOnTarget,
}

/// One side of a duel: a rival's ship, or a minion group, of silhouette 3 and with a single weapon.
#[derive(Clone, Copy)]
struct Duelist {
    /// More than one is a minion group.
    ships: i32,
    agility: usize,
    gunnery: usize,
    cool: usize,
    defense: usize,
    armor: i32,
    hull: i32,
    strain: i32,
    damage: i32,
    linked: i32,
    ion: bool,
    /// Only against a minion group, where no table is rolled.
    crit: i32,
    maneuver: Maneuver,
}

const PLAIN: Duelist = Duelist {
    ships: 1,
    agility: 3,
    gunnery: 2,
    cool: 0,
    defense: 0,
    armor: 2,
    hull: 5,
    strain: 5,
    damage: 6,
    linked: 0,
    ion: false,
    crit: 0,
    maneuver: Maneuver::None,
};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    hull: i32,
    strain: i32,
    /// Evasive, or on target.
    in_stance: bool,
    hindered: bool,
}

impl Duelist {
    fn flying(&self, state: State) -> i32 {
        let lost = |taken: i32, threshold: i32| (taken - 1).max(0) / threshold;
        (self.ships - lost(state.hull, self.hull) - lost(state.strain, self.strain)).max(0)
    }

    fn toml(&self, name: &str) -> String {
        let Self { ships, agility, gunnery, cool, defense, armor, hull, strain, damage, linked, ion, crit, .. } = self;
        let skills = match ships {
            1 => format!("tier = 'rival', gunnery = {gunnery}, cool = {cool}"),
            _ => "tier = 'minion', group_skills = ['gunnery']".to_owned(),
        };
        let maneuver = match self.maneuver {
            Maneuver::None => "",
            Maneuver::Aim => "'aim', ",
            Maneuver::Evasive => "'evasive', ",
            Maneuver::StayOnTarget => "'stay_on_target', ",
        };
        format!(
            "[classes.{name}-class]
             silhouette = 3
             speed = 4
             armor = {armor}
             defense = {{ fore = {defense}, aft = {defense} }}
             hull_trauma_threshold = {hull}
             system_strain_threshold = {strain}
             weapons.gun = {{ damage = {damage}, crit = {crit}, linked = {linked}, ion = {ion} }}
             [policies.{name}-policy]
             script = [{maneuver}'attack']
             spend = ['extra_hit', 'crit', 'hinder']
             [ships.{name}]
             side = '{name}-side'
             class = '{name}-class'
             policy = '{name}-policy'
             pilot = {{ agility = {agility}, {skills} }}
             count = {ships}
             group_size = {ships}
            "
        )
    }
}

/// Pays in advantage if there is enough, else with a Triumph.
fn pay(symbols: &mut Symbols, cost: i32) -> bool {
    if symbols.advantage >= cost {
        symbols.advantage -= cost;
    } else if symbols.triumphs > 0 {
        symbols.triumphs -= 1;
    } else {
        return false;
    }
    true
}

fn attack_dice([attacker, target]: [&Duelist; 2], [mine, theirs]: [State; 2]) -> Dice {
    let ships_in = |stance| {
        usize::from(mine.in_stance && attacker.maneuver == stance)
            + usize::from(theirs.in_stance && target.maneuver == stance)
    };
    let ranks = if attacker.ships > 1 { attacker.flying(mine) as usize - 1 } else { attacker.gunnery };
    [
        skilled(attacker.agility, ranks, ships_in(Maneuver::StayOnTarget)),
        upgraded(DIFFICULTY, CHALLENGE, 2, ships_in(Maneuver::Evasive)),
        vec![BOOST; usize::from(attacker.maneuver == Maneuver::Aim)],
        vec![SETBACK; target.defense + usize::from(mine.hindered)],
    ]
    .concat()
}

/// The hit, then `extra_hit`, `crit` and `hinder`, then the threat list: `lose_maneuver` and `strain`.
fn resolve([attacker, target]: [&Duelist; 2], [mut mine, mut theirs]: [State; 2], mut symbols: Symbols) -> [State; 2] {
    mine.hindered = false;
    let damage = attacker.damage + symbols.successes - target.armor;
    if symbols.successes > 0 && damage > 0 {
        let hit = |state: &mut State| *(if attacker.ion { &mut state.strain } else { &mut state.hull }) += damage;
        hit(&mut theirs);
        let mut hits = 1;
        while hits <= attacker.linked && target.flying(theirs) > 0 && pay(&mut symbols, 2) {
            hit(&mut theirs);
            hits += 1;
        }
        for _ in 0..hits {
            if attacker.crit > 0 && target.flying(theirs) > 0 && pay(&mut symbols, attacker.crit) {
                theirs.hull += target.hull + i32::from(theirs.hull == 0);
            }
        }
    }
    theirs.hindered = target.flying(theirs) > 0 && pay(&mut symbols, 2);
    // Both lines cost one threat, so a Despair is as good as one more.
    for _ in 0..(-symbols.advantage).max(0) + symbols.despairs {
        if mine.in_stance {
            mine.in_stance = false;
        } else if attacker.flying(mine) > 0 {
            mine.strain += 1;
        }
    }
    [mine, theirs]
}

fn chance_to_go_first(duelists: [Duelist; 2]) -> f64 {
    let [mine, theirs] = duelists.map(|duelist| roll(&skilled(2, duelist.cool, 0)));
    let pairs = mine.iter().flat_map(|mine| theirs.iter().map(move |theirs| (mine, theirs)));
    pairs
        .map(|((mine, my_chance), (theirs, their_chance))| {
            match (mine.successes, mine.advantage).cmp(&(theirs.successes, theirs.advantage)) {
                Ordering::Greater => my_chance * their_chance,
                Ordering::Equal => my_chance * their_chance / 2.0,
                Ordering::Less => 0.0,
            }
        })
        .sum()
}

/// The chance of each ending: its round, and the state of both sides.
fn solve(duelists: [Duelist; 2]) -> Chances<(u32, [State; 2])> {
    let mut endings = Chances::new();
    let mut rolls = BTreeMap::new();
    let first = chance_to_go_first(duelists);
    for (order, chance) in [([0, 1], first), ([1, 0], 1.0 - first)] {
        let mut running = Chances::from([([State::default(); 2], chance)]);
        for (round, actor) in (1..=MAX_ROUNDS).flat_map(|round| order.map(|actor| (round, actor))) {
            let pair = [&duelists[actor], &duelists[1 - actor]];
            for (mut states, chance) in std::mem::take(&mut running) {
                states.rotate_left(actor);
                states[0].in_stance = matches!(pair[0].maneuver, Maneuver::Evasive | Maneuver::StayOnTarget);
                let outcomes = rolls.entry(attack_dice(pair, states)).or_insert_with_key(|dice| roll(dice));
                for (&symbols, odds) in outcomes.iter() {
                    let mut after = resolve(pair, states, symbols);
                    after.rotate_left(actor);
                    let over = (0..2).any(|side| duelists[side].flying(after[side]) == 0);
                    *if over {
                        endings.entry((round, after)).or_default()
                    } else {
                        running.entry(after).or_default()
                    } += chance * odds;
                }
            }
        }
        for (states, chance) in running {
            *endings.entry((MAX_ROUNDS, states)).or_default() += chance;
        }
    }
    endings
}

fn simulation_matches_the_chain(red: Duelist, blue: Duelist) {
    let endings = solve([red, blue]);
    assert!((endings.values().sum::<f64>() - 1.0).abs() < 1e-9);
    let scenario = format!(
        "trials = {TRIALS}\nmax_rounds = {MAX_ROUNDS}\nrules.threat = ['lose_maneuver', 'strain']\n{}{}",
        red.toml("red"),
        blue.toml("blue")
    );
    let results = Scenario::from_toml(&scenario).unwrap().run();

    // The interval comes from the exact variance, so it also holds the reported standard error to account.
    let compare = |subject: &str, metric: &str, of: &dyn Fn(u32, [State; 2]) -> f64| {
        let moment = |power| endings.iter().map(|(&(round, end), chance)| chance * of(round, end).powi(power)).sum();
        let (mean, square): (f64, f64) = (moment(1), moment(2));
        let error = ((square - mean * mean) / TRIALS as f64).sqrt();
        let simulated = results.get(subject, metric).unwrap();
        assert!((simulated.value() - mean).abs() <= Z * error, "{subject}.{metric}: {simulated:?}, not {mean}");
        assert!((simulated.std_error() / error - 1.0).abs() < 0.02, "{subject}.{metric}: {simulated:?}, not ± {error}");
    };
    compare("red-side", "win", &|_, end| f64::from(red.flying(end[0]) > 0 && blue.flying(end[1]) == 0));
    compare("fight", "rounds", &|round, _| f64::from(round));
    compare("blue", "hull_trauma", &|_, end| f64::from(end[1].hull) / f64::from(blue.ships));
    compare("red", "system_strain", &|_, end| f64::from(end[0].strain) / f64::from(red.ships));
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn two_plain_ships() {
    simulation_matches_the_chain(Duelist { cool: 2, hull: 6, ..PLAIN }, Duelist { agility: 4, ..PLAIN });
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn linked_lasers_and_aim_against_ion_and_shields() {
    simulation_matches_the_chain(
        Duelist { damage: 5, linked: 2, maneuver: Maneuver::Aim, ..PLAIN },
        Duelist { ion: true, defense: 1, agility: 4, cool: 1, ..PLAIN },
    );
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_rival_with_critical_hits_against_a_minion_group() {
    simulation_matches_the_chain(
        Duelist { agility: 4, gunnery: 3, linked: 1, crit: 2, ..PLAIN },
        Duelist { ships: 3, hull: 3, strain: 2, ..PLAIN },
    );
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn evasive_maneuvers_against_stay_on_target() {
    simulation_matches_the_chain(
        Duelist { maneuver: Maneuver::Evasive, damage: 7, ..PLAIN },
        Duelist { maneuver: Maneuver::StayOnTarget, ..PLAIN },
    );
}
