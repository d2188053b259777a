//! What a ship takes from one sortie to the next.

use crate::engine::state::{Fate, State, Unit, UnitRef};
use crate::engine::{Fight, UnitEvent};
use crate::rules::{BySide, CriticalHit, Side};
use crate::text::Name;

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

/// How a fight ended, which the next one starts from.
#[derive(Clone, Copy)]
pub struct Carried<'c, 'b> {
    pub state: &'c State<'b>,
    pub repairs: Repairs,
}

fn left(taken: i32, mended: i32) -> i32 {
    taken.saturating_sub(mended).max(0)
}

impl<'p> State<'p> {
    /// The unit of the ship with this name that has this place among its entry's.
    fn namesake(&self, name: &Name, number: usize) -> Option<UnitRef<'p>> {
        self.unit_refs().filter(|&id| self[id].ship().name == *name).nth(number)
    }
}

impl<'p> Fight<'p> {
    /// Before the first round.
    #[cold]
    pub(in crate::engine) fn begin_sortie(&mut self, carried: Option<Carried<'_, '_>>) {
        if let Some(carried @ Carried { state: before, repairs }) = carried {
            for side in Side::BOTH.into_iter().filter(|_| !repairs.destiny) {
                let name = &self.encounter().sides[side].name;
                if let Some(same) = Side::BOTH.into_iter().find(|&it| before.encounter().sides[it].name == *name) {
                    self.state[side].destiny = before[same].destiny;
                }
            }
            for id in self.unit_refs() {
                let number = id.id().index() - self[id].spec.units.start;
                if let Some(old) = before.namesake(&self[id].ship().name, number) {
                    self.carry_over(id, old, carried);
                }
            }
        }
        self.state.strength_at_start = BySide::new(|side| self.strength(side));
    }

    fn carry_over<'b>(&mut self, id: UnitRef<'p>, old_id: UnitRef<'b>, carried: Carried<'_, 'b>) {
        let Carried { state: before, repairs } = carried;
        let old = &before[old_id];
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
        self.carry_crew_strain(id, old_id, carried);
        if !repairs.ammo {
            self.carry_ammo(id, old_id, before);
        }
        self.carry_critical_hits(id, old_id, carried);
    }

    fn carry_crew_strain<'b>(
        &mut self,
        id: UnitRef<'p>,
        old_id: UnitRef<'b>,
        Carried { state: before, repairs }: Carried<'_, 'b>,
    ) {
        for member in self[id].members() {
            let name = &self[member].role.crew.name;
            if let Some(same) = before[old_id].members().find(|&it| before[it].role.crew.name == *name) {
                let strain = left(before[same].strain, repairs.crew_strain).min(self[member].strain_left());
                self.suffer_crew_strain(member, strain);
            }
        }
    }

    fn carry_ammo<'b>(&mut self, id: UnitRef<'p>, old_id: UnitRef<'b>, before: &State<'b>) {
        let old = &before[old_id];
        let mounts = |unit: &Unit<'_>, name: Name| -> Vec<u16> {
            unit.mounts().filter(|&it| unit.ship().weapon(it.into()).name == name).collect()
        };
        for weapon in self[id].ship().class.weapons.iter().filter(|it| it.limited_ammo.is_some()) {
            for (new, used) in mounts(&self[id], weapon.name.clone()).into_iter().zip(mounts(old, weapon.name.clone()))
            {
                let gun = self[id].gun(new);
                self.state[gun].limit_ammo(before[old.gun(used)].ammo);
            }
        }
    }

    fn carry_critical_hits<'b>(
        &mut self,
        id: UnitRef<'p>,
        old_id: UnitRef<'b>,
        Carried { state: before, repairs }: Carried<'_, 'b>,
    ) {
        let mut hits: Vec<CriticalHit> = before.effects(old_id).iter().filter_map(|it| it.critical_hit).collect();
        hits.retain(|hit| !hit.is_fatal());
        hits.sort_by_key(|&hit| before.encounter().critical_table.rank(hit));
        hits.truncate(left(hits.len() as i32, repairs.critical_hits) as usize);
        hits.into_iter().for_each(|hit| self.add_old_critical_hit(id, hit));
    }

    /// It was lost in an earlier fight.
    fn leave_behind(&mut self, id: UnitRef<'p>) {
        self.tell_of(id, UnitEvent::WasLostEarlier);
        if self[id].fate == Fate::Awaited {
            self.state.stop_waiting(id);
        }
        self.meet_fate(id, Fate::Destroyed);
        let side = self[id].side;
        self.state[side].has_closed_slots = true;
        let unit = &mut self.state[id];
        (unit.flying, unit.destroyed, unit.disabled, unit.has_no_slot) = (0, unit.size, 0, true);
    }
}
