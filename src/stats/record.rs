//! One fight's results.

use crate::engine::{Board, Observer, Unit, Verdict};
use crate::scenario::{FightMetric, Measure, ShipMetric, SideMetric};

/// A finished fight, to be asked for any [`Measure`].
#[derive(Clone, Copy)]
pub struct Record<'b> {
    pub board: &'b Board<'b>,
    pub verdict: Verdict,
}

impl Record<'_> {
    /// As a whole number: for a ship entry, the total over its ships.
    pub fn total(&self, measure: Measure) -> u64 {
        let units = self.board.units.iter();
        match measure {
            Measure::Fight(FightMetric::Rounds) => self.board.round.into(),
            Measure::Fight(FightMetric::Draw) => (self.verdict == Verdict::Draw).into(),
            Measure::Fight(FightMetric::Timeout) => (self.verdict == Verdict::Timeout).into(),
            Measure::Custom(index) => {
                self.board.encounter().metrics[index].1.holds(&|&measure| self.value(measure)).into()
            }
            Measure::Side(side, SideMetric::Win) => (self.verdict == Verdict::Won(side)).into(),
            Measure::Side(side, SideMetric::ShipsLost) => units
                .filter(|unit| unit.side == side)
                .map(|unit| u64::from(unit_total(self.board, unit, ShipMetric::Lost)))
                .sum(),
            Measure::Ship(entry, metric) => units
                .filter(|unit| usize::from(unit.entry) == entry)
                .map(|unit| u64::from(unit_total(self.board, unit, metric)))
                .sum(),
        }
    }

    /// As results give it: for a ship entry, per ship. `hull_trauma_if_survived` is NaN if none did, so that no
    /// comparison with it holds.
    pub fn value(&self, measure: Measure) -> f64 {
        let per = match measure {
            Measure::Ship(entry, ShipMetric::HullTraumaIfSurvived) => {
                self.total(Measure::Ship(entry, ShipMetric::Survived))
            }
            _ => measure.ships(self.board.encounter()),
        };
        self.total(measure) as f64 / per as f64
    }
}

#[inline(always)]
pub fn unit_total(board: &Board<'_>, unit: &Unit<'_>, metric: ShipMetric) -> u32 {
    let lost = unit.size - unit.flying;
    match metric {
        ShipMetric::Survived => unit.flying.into(),
        ShipMetric::Escaped => u32::from(unit.flying) * u32::from(unit.has_escaped()),
        ShipMetric::Lost => lost.into(),
        ShipMetric::Destroyed => unit.destroyed.into(),
        ShipMetric::Wrecked => unit.wrecked().into(),
        ShipMetric::Disabled => unit.disabled.into(),
        ShipMetric::LostBeforeActing => u32::from(lost) * u32::from(!unit.acted),
        ShipMetric::HullTrauma => unit.hull as u32,
        ShipMetric::SystemStrain => unit.strain as u32,
        ShipMetric::CrewStrain => board.pilot_strain(unit) as u32,
        // What a group's lost ships took goes with them.
        ShipMetric::HullTraumaIfSurvived if unit.flying == 0 => 0,
        ShipMetric::HullTraumaIfSurvived => (unit.hull - i32::from(unit.destroyed) * unit.hull_threshold) as u32,
        ShipMetric::CritsTaken => unit.crits_taken,
        ShipMetric::Attacks => unit.attacks,
        ShipMetric::Hits => unit.hits,
        ShipMetric::DamageDealt => unit.damage_dealt,
    }
}

/// Hands each finished fight to a function.
pub struct EachRecord<'f>(pub &'f mut dyn FnMut(Record<'_>));

impl Observer for EachRecord<'_> {
    fn fight_ends(&mut self, board: &Board<'_>, verdict: Verdict) {
        (self.0)(Record { board, verdict });
    }
}
