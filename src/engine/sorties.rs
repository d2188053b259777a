//! One fight after another: what a ship takes from one to the next, and how each one went.

use super::state::{Fate, State, Unit, UnitId};
use super::{Encounter, Fight, Measure, SideMetric, UnitEvent, Verdict};
use crate::policy::Expression;
use crate::rules::{BySide, CriticalHit, Side, keywords};
use crate::text::Name;

/// The fight that follows, if the side that goes on wins this one.
#[derive(Clone, Debug, PartialEq)]
pub struct NextSortie {
    pub encounter: Encounter,
    /// Its `name`, or else that of its file.
    pub title: String,
    /// As this fight and the next one know it.
    pub side: (Side, Side),
    pub repairs: Repairs,
}

/// What is mended between two fights. The amounts are for each ship or group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Repairs {
    pub hull_trauma: i32,
    pub system_strain: i32,
    pub crew_strain: i32,
    /// The worst first.
    pub critical_hits: i32,
    pub ammo: bool,
    /// A lost ship is replaced by a new one.
    pub ships: bool,
    /// The sides start with what the next file gives them.
    pub destiny: bool,
}

keywords! {
    /// Of one sortie, for the side that goes on. Ships and hull trauma are those at its start.
    pub enum SortieMetric { Reached, Win, Rounds, Ships, HullTrauma, ShipsLost }
}

/// By [`SortieMetric`].
pub type SortieResult = [i64; 6];

/// How a fight ended, which the next one starts from.
#[derive(Clone, Copy)]
pub struct Carried<'c> {
    pub state: &'c State<'c>,
    pub repairs: Repairs,
}

impl Encounter {
    /// This fight and those that follow it.
    pub fn sorties(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |it| it.next.as_ref().map(|next| &next.encounter))
    }

    /// The chance that matters most to the side: to win, or if it flies a chain of sorties, to win them all.
    pub fn success(&self, side: Side) -> Measure {
        if self.next.as_ref().is_none_or(|next| next.side.0 != side) {
            return Measure::Side(side, SideMetric::Win);
        }
        let last = Expression::Variable(Measure::Sortie(self.sorties().count() - 1, SortieMetric::Win));
        let whole = self.metrics.iter().position(|it| it.value == last && it.given.is_none());
        whole.map_or(Measure::Side(side, SideMetric::Win), Measure::Custom)
    }

    /// Those that `--precision` is for: each side's to win, and any to win a chain of sorties.
    pub fn win_chances(&self) -> impl Iterator<Item = Measure> {
        let whole = self.next.as_ref().map(|next| self.success(next.side.0));
        Side::BOTH.into_iter().map(|side| Measure::Side(side, SideMetric::Win)).chain(whole)
    }
}

impl State<'_> {
    /// The side's ships and their hull trauma, as the fight now stands.
    pub(super) fn strength(&self, side: Side) -> (i64, i64) {
        let flying = self.units.iter().filter(|unit| unit.side == side && unit.flying > 0);
        let trauma = |unit: &Unit<'_>| unit.hull - i32::from(unit.destroyed) * unit.hull_threshold;
        flying.fold((0, 0), |(ships, hull), unit| (ships + i64::from(unit.flying), hull + i64::from(trauma(unit))))
    }

    /// Once the fight is over.
    pub fn sortie_result(&self, verdict: Verdict, side: Side) -> SortieResult {
        let (ships, hull_trauma) = self.strength_at_start[side];
        let lost = ships - self.strength(side).0;
        [1, (verdict == Verdict::Won(side)).into(), self.round.into(), ships, hull_trauma, lost]
    }

    /// Once the fight is over: its rounds, and those of the sorties that followed it.
    pub fn rounds_of_run(&self) -> u64 {
        let later: i64 = self.sorties.borrow().iter().skip(1).map(|it| it[SortieMetric::Rounds as usize]).sum();
        u64::from(self.round) + later as u64
    }

    /// The unit of the ship with this name that has this place among its entry's.
    fn namesake(&self, name: &Name, number: usize) -> Option<UnitId> {
        self.unit_ids().filter(|&id| self[id].ship().name == *name).nth(number)
    }
}

impl Fight<'_> {
    /// Before the first round.
    #[cold]
    pub(super) fn begin_sortie(&mut self, carried: Option<Carried<'_>>) {
        if let Some(carried @ Carried { state: before, repairs }) = carried {
            for side in Side::BOTH.into_iter().filter(|_| !repairs.destiny) {
                let name = &self.encounter().sides[side].name;
                if let Some(same) = Side::BOTH.into_iter().find(|&it| before.encounter().sides[it].name == *name) {
                    self.state[side].destiny = before[same].destiny;
                }
            }
            let mut number = 0;
            for id in self.unit_ids() {
                let is_first = id.0 == 0 || self[UnitId(id.0 - 1)].entry != self[id].entry;
                number = if is_first { 0 } else { number + 1 };
                if let Some(old) = before.namesake(&self[id].ship().name, number) {
                    self.carry_over(id, old, carried);
                }
            }
        }
        self.state.strength_at_start = BySide::new(|side| self.strength(side));
    }

    fn carry_over(&mut self, id: UnitId, old_id: UnitId, Carried { state: before, repairs }: Carried<'_>) {
        let old = &before[old_id];
        let left = |taken: i32, mended: i32| taken.saturating_sub(mended).max(0);
        let gone = if old.minion { old.destroyed } else { (old.fate == Fate::Destroyed).into() };
        let hull = left(old.hull - i32::from(gone) * old.hull_threshold, repairs.hull_trauma);
        let strain = left(old.strain, repairs.system_strain);
        let unit = &mut self.state[id];
        let ships = i32::from(unit.size) - i32::from(gone);
        let is_lost =
            ships <= 0 || (!unit.minion && hull > unit.hull_threshold) || strain > ships * unit.strain_threshold;
        if is_lost && repairs.ships {
            return;
        }
        if is_lost {
            return self.leave_behind(id);
        }
        self.tell_of(id, UnitEvent::CarriesOver);
        let (unit, gone) = (&mut self.state[id], if repairs.ships { 0 } else { i32::from(gone) });
        let flew = unit.flying;
        // The next file's own `start` adds to what is carried, short of losing another ship.
        let on_one_ship = (unit.hull + hull).min(unit.hull_threshold).max((gone > 0).into());
        unit.hull = gone * unit.hull_threshold + on_one_ship;
        unit.strain = (unit.strain + strain).min(strain.max(unit.strain_threshold));
        if unit.minion {
            unit.count_group_losses();
            let (side, lost) = (unit.side, if unit.is_fighting() { flew - unit.flying } else { 0 });
            self.state[side].ships -= lost;
        }
        self.state.update_cluster(id);

        for member in self[id].members() {
            let name = &self[member].role.crew.name;
            if let Some(same) = old.members().find(|&it| before[it].role.crew.name == *name) {
                let strain = left(before[same].strain, repairs.crew_strain).min(self[member].strain_left());
                self.suffer_crew_strain(member, strain);
            }
        }
        let mounts = |unit: &Unit<'_>, name: Name| -> Vec<u16> {
            unit.mounts().filter(|&it| unit.ship().weapon(it.into()).name == name).collect()
        };
        for weapon in self[id].ship().class.weapons.iter().filter(|it| it.limited_ammo.is_some() && !repairs.ammo) {
            for (new, used) in mounts(&self[id], weapon.name.clone()).into_iter().zip(mounts(old, weapon.name.clone()))
            {
                let gun = self[id].gun(new);
                self.state[gun].limit_ammo(before[old.gun(used)].ammo);
            }
        }
        let mut hits: Vec<CriticalHit> = before.effects(old_id).iter().filter_map(|it| it.critical_hit).collect();
        hits.retain(|hit| hit.can_last());
        hits.sort();
        hits.truncate(left(hits.len() as i32, repairs.critical_hits) as usize);
        hits.into_iter().for_each(|hit| self.add_old_critical_hit(id, hit));
    }

    /// It was lost in an earlier fight.
    fn leave_behind(&mut self, id: UnitId) {
        self.tell_of(id, UnitEvent::WasLostEarlier);
        if self[id].fate == Fate::Awaited {
            self.state.stop_waiting(id);
        }
        self.meet_fate(id, Fate::Destroyed);
        let side = self[id].side;
        self.state[side].has_closed_slots = true;
        let unit = &mut self.state[id];
        (unit.flying, unit.destroyed, unit.disabled, unit.is_left_behind) = (0, unit.size, 0, true);
    }
}
