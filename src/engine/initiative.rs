//! Initiative: the sides' slots, and who takes each.

use super::board::{MemberId, UnitId};
use super::fight::{Fight, Setup};
use super::unit::Fate;
use super::{Board, Event};
use crate::dice::{Dice, Roll};
use crate::rules::{BySide, Initiative, Side, Skill, Tier};

#[derive(Clone, Copy)]
struct Slot {
    side: Side,
    /// A reinforcement's slot opens when it arrives.
    opens_in: u16,
    dropped: bool,
}

pub struct Lineup {
    /// Each member's initiative, packed so that the best sorts first.
    rolls: Vec<u64>,
    slots: Vec<Slot>,
    queues: BySide<Vec<MemberId>>,
    queued: Vec<bool>,
    next_slot: usize,
    /// Whoever is passed over cannot act later in the round either, so a cursor will do.
    next_in_queue: BySide<usize>,
}

impl Lineup {
    pub fn new(board: &Board<'_>) -> Self {
        let members = board.members.len();
        Self {
            rolls: vec![0; members],
            slots: Vec::with_capacity(members),
            queues: BySide::new(|_| Vec::with_capacity(members)),
            queued: vec![false; board.units.len()],
            next_slot: 0,
            next_in_queue: BySide::default(),
        }
    }

    pub fn begin_round(&mut self) {
        self.next_slot = 0;
        self.next_in_queue = BySide::default();
    }

    pub fn can_drop_slot(&self) -> bool {
        self.next_slot < self.slots.len() && !self.slots[self.next_slot - 1].dropped
    }

    /// Sends the slot in use to the end of the order, from the next round on.
    pub fn drop_slot(&mut self) {
        self.slots[self.next_slot - 1].dropped = true;
    }

    pub fn move_dropped_slots(&mut self) {
        while let Some(at) = self.slots.iter().position(|slot| slot.dropped) {
            self.slots[at].dropped = false;
            self.slots[at..].rotate_left(1);
        }
    }
}

fn rank(surprise: bool, roll: Roll, pc: bool, luck: u32, member: MemberId) -> u64 {
    let standing =
        u64::from(surprise) << 15 | (roll.successes as u64) << 8 | (roll.advantages as u64) << 1 | u64::from(pc);
    !(standing << 32 | u64::from(luck)) << 16 | u64::from(member.0)
}

impl<S: Setup> Fight<'_, S> {
    #[inline(always)]
    pub(super) fn roll_initiative(&mut self) {
        self.dice.begin_round();
        for index in 0..self.members.len() {
            let id = MemberId(index as u16);
            let member = &self.board[id];
            let unit = &self.board[member.unit];
            let initiative = self.board.encounter().sides[unit.side].initiative;
            let skill = if initiative == Initiative::Vigilance { Skill::Vigilance } else { Skill::Cool };
            let check = member.role.skill(skill, unit.group_ranks);
            let pc = member.role.character().tier == Tier::Pc;
            self.dice.hand_to(member.salt);
            let roll = self.dice.roll(check);
            let surprise = S::EXTRAS && initiative == Initiative::First;
            self.lineup.rolls[index] = rank(surprise, roll, pc, self.dice.pick(u32::MAX), id);
            self.tell(Event::RollsInitiative(id));
            self.tell(Event::Rolls { skill: Some(skill), check, roll });
        }
        self.line_up();
    }

    #[inline(always)]
    fn line_up(&mut self) {
        let Lineup { rolls, slots, queues, queued, .. } = &mut self.lineup;
        rolls.sort_unstable();
        slots.clear();
        queues.0.iter_mut().for_each(Vec::clear);
        for &roll in &*rolls {
            let UnitId(index) = self.board[MemberId(roll as u16)].unit;
            let unit = &self.board[UnitId(index)];
            let opens_in = if S::EXTRAS { unit.ship().arrives_round } else { 0 };
            slots.push(Slot { side: unit.side, opens_in, dropped: false });
            if unit.crew_up == 1 {
                queues[unit.side].push(unit.pilot);
            } else if !std::mem::replace(&mut queued[usize::from(index)], true) {
                queues[unit.side].extend(unit.members());
            }
        }
        if rolls.len() > queued.len() {
            queued.fill(false);
        }
    }

    #[inline(always)]
    pub(super) fn next_to_act(&mut self) -> Option<MemberId> {
        loop {
            let slot = *self.lineup.slots.get(self.lineup.next_slot)?;
            self.lineup.next_slot += 1;
            if S::EXTRAS && slot.opens_in > self.round {
                continue;
            }
            while let Some(&member) = self.lineup.queues[slot.side].get(self.lineup.next_in_queue[slot.side]) {
                self.lineup.next_in_queue[slot.side] += 1;
                if self.can_act(member) {
                    return Some(member);
                }
            }
        }
    }
}

impl Board<'_> {
    #[inline(always)]
    pub(super) fn can_act(&self, member: MemberId) -> bool {
        let unit = &self[self[member].unit];
        let aboard = unit.is_fighting()
            || (!unit.minion
                && (unit.fate == Fate::Disabled || (unit.fate == Fate::Wrecked && unit.design.can_restart)));
        aboard && !self[member].out
    }
}
