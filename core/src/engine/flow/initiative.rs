//! Initiative: the sides' slots, and who takes each.

use std::iter::successors;
use std::mem::take;

use crate::dice::{Check, Roll, Salt};
use crate::engine::specials::Checks;
use crate::engine::specials::rolls::Roller;
use crate::engine::state::{Fate, MemberRef, State, UnitId};
use crate::engine::{Ending, Event, Fight};
use crate::rules::{BySide, Formation, Initiative, Side, Skill, Tier};

/// One roll, packed so that the best sorts first: by surprise, successes, advantage, being a player character, and
/// luck. Below those are the side and the unit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot(u64);

impl Slot {
    const RANKING: u64 = !0 << 17;

    fn unrolled(surprise: bool, pc: bool, side: Side, unit: UnitId) -> Self {
        let ranking = u64::from(surprise) << 63 | u64::from(pc) << 49;
        Self((Self::RANKING - ranking) | (side as u64) << 16 | u64::from(unit.0))
    }

    fn rolled(self, roll: Roll, luck: u32) -> Self {
        Self(self.0 - ((roll.successes as u64) << 56 | (roll.advantages as u64) << 50 | u64::from(luck) << 17))
    }

    fn side(self) -> Side {
        if self.0 & 1 << 16 == 0 { Side::First } else { Side::Second }
    }

    fn unit(self) -> UnitId {
        UnitId(self.0 as u16)
    }
}

/// One for each crew member.
#[derive(Clone, Copy)]
struct Entrant<'p> {
    member: MemberRef<'p>,
    slot: Slot,
    salt: Salt,
    skill: Skill,
    check: Check,
}

pub struct InitiativeOrder<'p> {
    entrants: Box<[Entrant<'p>]>,
    /// Until they are put in order: those of the entrants, and then those of wingmen, who do not roll.
    slots: Box<[Slot]>,
    /// Each side's queue runs on from here, through [`Member::next_in_queue`](crate::engine::state::Member).
    first_in_queue: BySide<Option<MemberRef<'p>>>,
    /// Whoever is passed over cannot act later in the round either, so a cursor will do.
    next_in_queue: BySide<Option<MemberRef<'p>>>,
    slot_in_use: usize,
    /// Some crew member may leave a slot to someone else.
    may_yield: bool,
    /// Slots that go to the end of the order when this round is over, ascending.
    dropped: Vec<usize>,
}

impl<'p> InitiativeOrder<'p> {
    pub(in crate::engine) fn new(state: &State<'p>) -> Self {
        let entrant = |id: MemberRef<'p>| {
            let (member, unit) = (&state[id], &state[state[id].unit]);
            let initiative = state.encounter().sides[unit.side].initiative;
            let usual = if initiative == Initiative::Vigilance { Skill::Vigilance } else { Skill::Cool };
            let mean = |skill| member.role.skill(skill, unit.group_ranks).pool().mean_successes();
            let others = member.role.seat.special_rules().flat_map(|rule| &rule.initiative_skills);
            let skill = others.fold(usual, |best, &other| if mean(other) > mean(best) { other } else { best });
            let is_pc = member.role.character().tier == Tier::Pc;
            let slot = Slot::unrolled(initiative == Initiative::First, is_pc, unit.side, member.unit.id());
            let sweeps = skill == Skill::Vigilance && unit.ship().formation == Some(Formation::SensorSweep);
            let check = member.role.skill(skill, unit.group_ranks) + Check::boost(sweeps.into());
            Entrant { member: id, slot, salt: member.salt, skill, check }
        };
        let members = state.member_refs();
        let rolls = |id: MemberRef<'p>| !state[id].role.crew.is_absent && state[id].role.seat.ship.leader.is_none();
        let entrants: Box<[Entrant<'p>]> = members.clone().filter(|&id| rolls(id)).map(entrant).collect();
        let wingmen = members.filter(|&id| state[id].role.seat.ship.leader.is_some()).map(|id| entrant(id).slot);
        let slots: Box<[Slot]> = entrants.iter().map(|entrant| entrant.slot).chain(wingmen).collect();
        Self {
            slots,
            first_in_queue: BySide::default(),
            next_in_queue: BySide::default(),
            slot_in_use: 0,
            may_yield: state.setup.roles().any(|role| role.yields_slots),
            dropped: Vec::new(),
            entrants,
        }
    }

    pub(in crate::engine) fn begin_round(&mut self) {
        self.next_in_queue = self.first_in_queue;
    }

    /// Whether the slot in use will be the last of the next round, as things stand.
    pub(in crate::engine) fn is_slot_last(&self) -> bool {
        self.dropped.last().copied().unwrap_or(self.slots.len() - 1) == self.slot_in_use
    }

    /// Sends the slot in use to the end of the order, from the next round on.
    pub(in crate::engine) fn drop_slot(&mut self) {
        self.dropped.push(self.slot_in_use);
    }

    pub(in crate::engine) fn move_dropped_slots(&mut self) {
        for (moved, slot) in self.dropped.drain(..).enumerate() {
            self.slots[slot - moved..].rotate_left(1);
        }
    }
}

impl<'p> Fight<'p> {
    #[inline(never)]
    pub(in crate::engine) fn roll_initiative(&mut self) {
        self.initiative.dropped.clear();
        let entrants = take(&mut self.initiative.entrants);
        for (number, entrant) in entrants.iter().enumerate() {
            self.initiative.slots[number] = if self.hooks.changes_initiative {
                self.roll_by_special_rules_for(entrant)
            } else {
                let (roll, luck) = self.roll_for(entrant, entrant.check);
                entrant.slot.rolled(roll, luck)
            };
        }
        self.initiative.entrants = entrants;
        self.run_hooks(|it| &it.initiative_rolled);
        self.initiative.slots.sort_unstable();
        self.form_queues();
    }

    /// With a number to break a tie. A Triumph counts only as its success.
    #[inline(always)]
    fn roll_for(&mut self, entrant: &Entrant<'p>, check: Check) -> (Roll, u32) {
        let (roll, luck) = self.dice.roll_initiative(entrant.salt, check);
        let (member, skill) = (entrant.member.id(), entrant.skill);
        self.tell(Event::Initiative { member, skill, check, roll: Roll::new(roll.successes, roll.advantages) });
        (roll, luck)
    }

    #[cold]
    fn roll_by_special_rules_for(&mut self, entrant: &Entrant<'p>) -> Slot {
        let roller = Roller { actor: self.actor(entrant.member, None), skill: Some(entrant.skill), shot: None };
        self.dice.hand_to(entrant.salt);
        self.state.occasion = Some(Checks::Initiative);
        let mut luck = 0;
        let roll = self.change_check(roller, entrant.check, |fight, check| {
            let roll;
            (roll, luck) = fight.roll_for(entrant, check);
            roll
        });
        self.state.occasion = None;
        entrant.slot.rolled(Roll::new(roll.successes.max(0), roll.advantages.clamp(0, 63)), luck)
    }

    /// Wingmen who fly on their own act right after their leader.
    pub(in crate::engine) fn put_wingmen_after_leaders(&mut self) {
        let InitiativeOrder { entrants, slots, .. } = &mut self.initiative;
        let (rolled, unrolled) = slots.split_at_mut(entrants.len());
        let wingmen =
            self.state.unit_refs().filter_map(|id| Some((id, self.state.first_unit(self.state[id].ship().leader?))));
        for (slot, (id, leader)) in unrolled.iter_mut().zip(wingmen) {
            if let Some(leaders) = rolled.iter().filter(|slot| slot.unit() == leader.id()).min() {
                *slot = Slot((leaders.0 & !u64::from(u16::MAX) | u64::from(id.id().0)).saturating_add(1 << 17));
            }
        }
    }

    /// Units queue by their best roll. Within each the pilot is first, and then the rest by name.
    fn form_queues(&mut self) {
        let mut last_in_queue = BySide([None::<MemberRef<'p>>; 2]);
        for slot in &self.initiative.slots {
            let unit = self.state.unit(slot.unit());
            if !std::mem::replace(&mut self.state[unit].queued, true) {
                let mut crew = self.state[unit].members();
                let first = crew.next();
                match std::mem::replace(&mut last_in_queue[slot.side()], crew.next_back().or(first)) {
                    Some(last) => self.state[last].next_in_queue = first,
                    None => self.initiative.first_in_queue[slot.side()] = first,
                }
            }
        }
    }

    /// A turn for each slot, unless the fight ends first.
    #[inline(always)]
    pub(in crate::engine) fn take_turns(&mut self) -> Option<Ending> {
        let mut number = 0;
        while let Some(&slot) = self.initiative.slots.get(number) {
            if let Some(member) = self.fill_slot(number, slot) {
                self.take_turn(member);
                if let Some(ending) = self.ending() {
                    return Some(ending);
                }
            }
            number += 1;
        }
        None
    }

    /// Who takes this slot, if anyone can.
    #[inline(always)]
    fn fill_slot(&mut self, number: usize, slot: Slot) -> Option<MemberRef<'p>> {
        let side = slot.side();
        // A reinforcement's slot opens when it arrives.
        if self[side].has_closed_slots && (self[slot.unit()].fate == Fate::Awaited || self[slot.unit()].has_no_slot) {
            return None;
        }
        self.initiative.slot_in_use = number;
        loop {
            let id = self.initiative.next_in_queue[side]?;
            let (first, may_yield) = (&self.state[id], self.initiative.may_yield);
            // If nobody yields, turns are taken in order, so nobody in the queue has had one.
            let is_waiting = if may_yield { self.is_waiting(id) } else { self.can_act(id) };
            if may_yield && is_waiting && first.role.yields_slots {
                return Some(self.pilot(id).fill_slot(self, id));
            }
            self.initiative.next_in_queue[side] = first.next_in_queue;
            if is_waiting {
                return Some(id);
            }
        }
    }

    /// Those of the side who can take a turn and have had none this round, as they are queued.
    pub fn waiting(&self, side: Side) -> impl Iterator<Item = MemberRef<'p>> {
        let queue = successors(self.initiative.next_in_queue[side], |&id| self[id].next_in_queue);
        queue.filter(|&id| self.is_waiting(id))
    }
}

impl<'p> State<'p> {
    /// Whether they can take a turn, and have had none this round.
    pub fn is_waiting(&self, member: MemberRef<'p>) -> bool {
        self.can_act(member) && self[member].last_turn < self.round
    }
}
