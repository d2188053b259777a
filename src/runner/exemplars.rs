//! Chooses a typical, a lucky and an unlucky fight, as the party sees them.

use std::cmp::Reverse;
use std::iter::successors;

use super::{fight_block, no_progress, replay};
use crate::engine::{Ending, Log};
use crate::pilot::Plan;
use crate::rules::Side;
use crate::scenario::{Encounter, FightMetric, Measure, ShipMetric, SideMetric};
use crate::stats::{EachRecord, Record, Results};

const MOST_FIGHTS: u64 = 2_000;
/// Bounds the work in a huge battle: fights, times the turns in one of their rounds.
const MOST_TURNS: u64 = 100_000;
/// Of each fight, besides initiative. It is about a hundred turns.
const MOST_EVENTS: usize = 4_000;

pub struct Exemplars<'r> {
    pub plan: Plan<'r>,
    /// How many of the run's first fights they were chosen from.
    pub among: u64,
    /// The number and the log of the typical, the lucky and the unlucky fight.
    pub fights: [(u64, Log); 3],
}

/// How well a fight went. More is better, and each field only breaks the ties of those above it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct FightScore {
    /// -1 for a defeat, and 1 for a win.
    result: i8,
    ships_lost: Reverse<i64>,
    ships_downed: i64,
    /// Hull trauma dealt, less that taken, in thousandths of each ship's threshold.
    trade: i64,
}

impl FightScore {
    fn of(record: Record<'_, '_>, encounter: &Encounter, party: Side) -> Self {
        let trade = encounter.ships.iter().enumerate().map(|(entry, ship)| {
            let trauma = 1000 * record.total(Measure::Ship(entry, ShipMetric::HullTrauma));
            (if ship.side == party { -trauma } else { trauma }) / i64::from(ship.class.hull_trauma_threshold.max(1))
        });
        Self {
            result: match record.ending {
                Ending::Won(side) if side == party => 1,
                Ending::Won(_) => -1,
                Ending::Draw | Ending::Timeout => 0,
            },
            ships_lost: Reverse(record.total(Measure::Side(party, SideMetric::ShipsLost))),
            ships_downed: record.total(Measure::Side(party.enemy(), SideMetric::ShipsLost)),
            trade: trade.sum(),
        }
    }
}

impl<'r> Exemplars<'r> {
    /// One fight in this many goes better than the lucky one, and one worse than the unlucky.
    pub const RARITY: usize = 20;

    pub fn of(results: &'r Results, party: Side) -> Self {
        let (encounter, seed) = (results.encounter(), results.scenario().seed());
        let plan = results.scenario().plan(&no_progress);
        let affordable = MOST_TURNS / plan.turns_per_round().max(1) as u64;
        let among = affordable.clamp(Self::RARITY as u64, MOST_FIGHTS).min(results.trials());
        let mut fights = Vec::new();
        let mut note = |record: Record<'_, '_>| {
            let rounds = record.total(Measure::Fight(FightMetric::Rounds));
            fights.push((FightScore::of(record, encounter, party), fights.len() as u64 + 1, rounds));
        };
        fight_block(&plan, seed, 1..among + 1, &mut EachRecord::new(&mut note));
        fights.sort_unstable();
        let tail = fights.len() / Self::RARITY;
        let (unlucky, lucky) = (fights[tail].1, fights[fights.len() - 1 - tail].1);

        // The middling one of those with the run's commonest result, and a middling length for that result.
        let win = |side| results.value(Measure::Side(side, SideMetric::Win));
        let chances = [win(party.enemy()), 1.0 - win(party) - win(party.enemy()), win(party)];
        let chance = |score: &FightScore| chances[(score.result + 1) as usize];
        let commonest = fights.iter().map(|it| it.0).max_by(|one, other| chance(one).total_cmp(&chance(other)));
        fights.retain(|it| Some(it.0.result) == commonest.map(|score| score.result));
        let mut lengths: Vec<i64> = fights.iter().map(|it| it.2).collect();
        lengths.sort_unstable();
        fights.retain(|it| it.2 == lengths[lengths.len() / 2]);
        let typical = fights[fights.len() / 2].1;

        let plans = || successors(Some(&plan), |plan| plan.next());
        let most = plans().map(Plan::turns_per_round).max().unwrap_or(0) + MOST_EVENTS / plans().count();
        let fights =
            [typical, lucky, unlucky].map(|number| (number, replay(&plan, seed, number, Log::of_at_most(most))));
        Self { plan, among, fights }
    }
}
