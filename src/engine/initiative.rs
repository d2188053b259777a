//! Initiative: the sides' slots, and who takes each.

use super::board::MemberId;
use super::fight::{Fight, Setup};
use super::unit::Fate;
use super::{Board, Event, Observer};
use crate::dice::{Check, Dice, Roll, Salt};
use crate::rules::{BySide, Initiative, Side, Skill, Tier};

/// One member's initiative, packed so that the best sorts last: surprise, successes, advantage, being a player
/// character, and luck. Below those are the side and the member.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot(u64);

impl Slot {
    fn unrolled(surprise: bool, pc: bool, side: Side, member: MemberId) -> Self {
        Self(u64::from(surprise) << 63 | u64::from(pc) << 49 | (side as u64) << 16 | u64::from(member.0))
    }

    #[inline(always)]
    fn rolled(self, roll: Roll, luck: u32) -> Self {
        Self(self.0 | (roll.successes as u64) << 56 | (roll.advantages as u64) << 50 | u64::from(luck) << 17)
    }

    #[inline(always)]
    fn side(self) -> Side {
        if self.0 & 1 << 16 == 0 { Side::First } else { Side::Second }
    }

    fn member(self) -> MemberId {
        MemberId(self.0 as u16)
    }
}

struct Entrant {
    slot: Slot,
    salt: Salt,
    skill: Skill,
    check: Check,
}

pub struct Lineup {
    entrants: Box<[Entrant]>,
    /// The first to be taken is last.
    slots: Box<[Slot]>,
    /// Each side's queue runs on from here, through `Member::next_in_queue`.
    first_in_queue: BySide<MemberId>,
    /// For each unit with several crew, how many of their rolls the queue has passed.
    rolls_seen: Box<[u16]>,
    /// The slot in use, if a turn is being taken. Kept only with the rules beyond the core.
    at: usize,
    /// Whoever is passed over cannot act later in the round either, so a cursor will do.
    next_in_queue: BySide<MemberId>,
    dropped: Vec<Slot>,
}

impl Lineup {
    pub fn new(board: &Board<'_>) -> Self {
        let entrant = |id: MemberId| {
            let (member, unit) = (&board[id], &board[board[id].unit]);
            let initiative = board.encounter().sides[unit.side].initiative;
            let skill = if initiative == Initiative::Vigilance { Skill::Vigilance } else { Skill::Cool };
            let slot = Slot::unrolled(
                initiative == Initiative::First,
                member.role.character().tier == Tier::Pc,
                unit.side,
                id,
            );
            Entrant { slot, salt: member.salt, skill, check: member.role.skill(skill, unit.group_ranks) }
        };
        let entrants: Box<[Entrant]> = (0..board.members.len() as u16).map(MemberId).map(entrant).collect();
        Self {
            slots: entrants.iter().map(|entrant| entrant.slot).collect(),
            entrants,
            first_in_queue: BySide([MemberId::NOBODY; 2]),
            rolls_seen: vec![0; board.units.len()].into(),
            at: 0,
            next_in_queue: BySide([MemberId::NOBODY; 2]),
            dropped: Vec::new(),
        }
    }

    /// Returns the number of slots, which are taken from the last.
    #[inline(always)]
    pub fn begin_round(&mut self) -> usize {
        self.next_in_queue = self.first_in_queue;
        self.slots.len()
    }

    pub fn can_drop_slot(&self) -> bool {
        self.at > 0 && self.dropped.last() != Some(&self.slots[self.at])
    }

    /// Sends the slot in use to the end of the order, from the next round on.
    pub fn drop_slot(&mut self) {
        self.dropped.push(self.slots[self.at]);
    }

    pub fn move_dropped_slots(&mut self) {
        for dropped in self.dropped.drain(..) {
            if let Some(at) = self.slots.iter().position(|&slot| slot == dropped) {
                self.slots[..=at].rotate_right(1);
            }
        }
    }
}

impl<S: Setup> Fight<'_, S> {
    #[inline(always)]
    pub(super) fn roll_initiative(&mut self) {
        if S::EXTRAS {
            self.lineup.dropped.clear();
        }
        for (slot, entrant) in self.lineup.slots.iter_mut().zip(&self.lineup.entrants) {
            let (roll, luck) = self.dice.roll_initiative(entrant.salt, entrant.check);
            *slot = entrant.slot.rolled(roll, luck);
            if S::LISTENS {
                self.observer.hear(&self.board, Event::RollsInitiative(slot.member()));
                self.observer
                    .hear(&self.board, Event::Rolls { skill: Some(entrant.skill), check: entrant.check, roll });
            }
        }
        self.line_up();
    }

    /// Builds each queue from its back, so a unit joins it at the last of its rolls, which is its best.
    #[inline(always)]
    fn line_up(&mut self) {
        let Lineup { slots, first_in_queue, rolls_seen, .. } = &mut self.lineup;
        let has_crews = self.board.members.len() > self.board.units.len();
        slots.sort_unstable();
        *first_in_queue = BySide([MemberId::NOBODY; 2]);
        for slot in &**slots {
            let (mut first, mut last) = (slot.member(), slot.member());
            if has_crews && self.board[first].has_crewmates {
                let id = self.board[first].unit;
                let (unit, seen) = (&self.board[id], &mut rolls_seen[usize::from(id.0)]);
                *seen = (*seen + 1) % unit.crew_up;
                if *seen > 0 {
                    continue;
                }
                (first, last) = (unit.pilot, MemberId(unit.pilot.0 + unit.crew_up - 1));
            }
            self.board[last].next_in_queue = std::mem::replace(&mut first_in_queue[slot.side()], first);
        }
    }

    /// Moves `at` on to the next slot that anyone can take, and says who.
    #[inline(always)]
    pub(super) fn next_turn(&mut self, at: &mut usize) -> Option<MemberId> {
        loop {
            *at = at.wrapping_sub(1);
            let slot = *self.lineup.slots.get(*at)?;
            if S::EXTRAS {
                self.lineup.at = *at;
            }
            if let Some(member) = self.fill_slot(slot) {
                return Some(member);
            }
        }
    }

    #[inline(always)]
    fn fill_slot(&mut self, slot: Slot) -> Option<MemberId> {
        // A reinforcement's slot opens when it arrives.
        if S::EXTRAS && self[slot.side()].awaited_units > 0 && self[self[slot.member()].unit].fate == Fate::Awaited {
            return None;
        }
        let next = &mut self.lineup.next_in_queue[slot.side()];
        loop {
            let member = self.board.members.get(next.index())?;
            let id = std::mem::replace(next, member.next_in_queue);
            if member.can_act {
                return Some(id);
            }
        }
    }
}
