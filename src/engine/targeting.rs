//! Whom a crew member goes for, and what they can fire at it.

use super::Event;
use super::board::{Board, MemberId, UnitId};
use super::fight::{Fight, Setup};
use super::formation::{Formation, Post};
use super::mark::Effect;
use super::plan::Shot;
use super::turn::{Actor, Turn};
use super::unit::{Fate, Status};
use crate::dice::Dice;
use crate::rules::{Side, Zone};
use crate::scenario::Targeting;

/// Lower is better: 0 in range and otherwise the distance plus 1, then the policy's preference.
type Appeal = (u32, i64);

impl<'p, S: Setup> Fight<'p, S> {
    /// The first usable weapon that reaches and bears on the actor's target, among those `wanted`.
    #[inline(always)]
    pub(super) fn shot(&self, actor: Actor<'p>, mut wanted: impl FnMut(&Shot<'p>) -> bool) -> Option<&'p Shot<'p>> {
        let (unit, target) = (&self[actor.unit], &self[actor.target]);
        if S::EXTRAS
            && unit.status.contains(Status::MARKED)
            && self.has_mark(actor.unit, Effect::Outflown(actor.target))
        {
            return None;
        }
        let on_its_tail =
            S::EXTRAS && self.switches().advantage_blocks_fire && target.advantage_over == Some(actor.unit);
        let may_fire = |shot: &Shot<'p>| (!on_its_tail || shot.weapon.arcs.covers(Zone::Aft)) && wanted(shot);
        actor.role.shot(unit, target, &self.guns, self.round, may_fire)
    }

    /// False with no enemy left.
    #[inline(always)]
    pub(super) fn pick_target(&mut self, turn: &mut Turn<'p>) -> bool {
        let mut actor = turn.actor.at(self[turn.actor.member].last_target);
        let mut shot =
            if actor.role.is_sticky && self.is_fighting(actor.target) { self.shot(actor, |_| true) } else { None };
        if shot.is_none() {
            let Some(target) = self.choose_target(actor.member, self[actor.unit].side) else { return false };
            actor.target = target;
            shot = self.shot(actor, |_| true);
        }
        turn.actor = actor;
        turn.line_up(shot);
        self.tell(Event::Targets { unit: actor.unit, target: actor.target });
        true
    }

    /// Goes by the policy's `target`, and remembers the choice.
    #[inline(always)]
    pub(super) fn choose_target(&mut self, member: MemberId, side: Side) -> Option<UnitId> {
        let enemies = &self.board.formations[side.enemy()];
        let target = match enemies.posts() {
            [] => self.awaited_enemy(side.enemy())?,
            [only] => only.unit(),
            // Whoever has lost their target takes any of those that stand side by side.
            posts if !S::EXTRAS && enemies.is_one_station() && self.board.is_unengaged(member) => {
                posts[self.dice.pick(posts.len() as u32) as usize].unit()
            }
            _ => self.choose_among_several(member),
        };
        self[member].last_target = target;
        Some(target)
    }

    #[inline(never)]
    fn choose_among_several(&mut self, member: MemberId) -> UnitId {
        let actor = self.actor(member, self[member].last_target);
        if actor.role.is_sticky && !(S::EXTRAS && self.is_hampered(actor.unit)) {
            self.stick_or_pick(actor)
        } else {
            self.weigh_targets(actor.member)
        }
    }

    /// The sticky choice. Unless arcs come into it, those in range, or else the nearest, stand side by side.
    #[inline(always)]
    fn stick_or_pick(&mut self, actor: Actor<'p>) -> UnitId {
        let board = &self.board;
        let unit = &board[actor.unit];
        let enemies = &board.formations[unit.side.enemy()];
        let (mut posts, mut within) = (enemies.posts(), u32::MAX);
        if !enemies.is_one_station() {
            if unit.is_large() {
                return self.weigh_targets(actor.member);
            }
            let shots = actor.role.shots[usize::from(board[posts[0].unit()].entry)].iter();
            let reach =
                shots.filter(|shot| board[unit.gun(shot.mount)].is_usable(board.round)).map(|shot| shot.reach).max();
            (posts, within) = enemies.within_or_nearest(unit.position, reach.unwrap_or(0));
        }
        if board.is_fighting(actor.target) && board.distance(actor.unit, actor.target) <= within {
            return actor.target;
        }
        posts[if posts.len() > 1 { self.dice.pick(posts.len() as u32) as usize } else { 0 }].unit()
    }

    /// While only reinforcements are left, one of them stands in as a target far out of range.
    fn awaited_enemy(&self, side: Side) -> Option<UnitId> {
        if !S::EXTRAS {
            return None;
        }
        self.unit_ids().find(|&enemy| self[enemy].side == side && self[enemy].fate == Fate::Awaited)
    }

    /// Any policy's choice.
    #[inline(never)]
    fn weigh_targets(&mut self, member: MemberId) -> UnitId {
        let actor = self.actor(member, self[member].last_target);
        let (mut best, mut tied) = ((u32::MAX, 0), 0);
        for (appeal, posts) in self.candidates(actor) {
            if appeal < best {
                (best, tied) = (appeal, 0);
            }
            if appeal == best {
                tied += posts.len();
            }
        }
        let sticks = matches!(actor.role.crew.policy.target, Targeting::Sticky | Targeting::Listed(_));
        if sticks && self.is_fighting(actor.target) && self.appeal(actor) == best {
            return actor.target;
        }
        let mut pick = if tied > 1 { self.dice.pick(tied as u32) as usize } else { 0 };
        for (_, posts) in self.candidates(actor).filter(|&(appeal, _)| appeal == best) {
            match posts.get(pick) {
                Some(post) => return post.unit(),
                None => pick -= posts.len(),
            }
        }
        unreachable!("the pick is one of the tied units")
    }

    /// From each station, the units that the policy likes best there.
    fn candidates(&self, actor: Actor<'p>) -> impl Iterator<Item = (Appeal, &[Post])> {
        let unit = &self[actor.unit];
        let targeting = &actor.role.crew.policy.target;
        // A station's units are no longer alike when something singles one of them out.
        let one_by_one = matches!(targeting, Targeting::Listed(_)) || (S::EXTRAS && self.is_hampered(actor.unit));
        let mut rest = self.formations[unit.side.enemy()].posts();
        std::iter::from_fn(move || {
            let first = rest.first()?;
            let station = if one_by_one { &rest[..1] } else { Formation::first_station(rest) };
            rest = &rest[station.len()..];
            let most = station[station.len() - 1].hull_left();
            let best = match targeting {
                Targeting::Weakest => &station[..station.partition_point(|post| post.hull_left() == first.hull_left())],
                Targeting::Strongest => &station[station.partition_point(|post| post.hull_left() < most)..],
                _ => station,
            };
            Some((self.appeal(actor.at(best[0].unit())), best))
        })
    }

    fn is_hampered(&self, unit: UnitId) -> bool {
        (self.switches().advantage_blocks_fire && self[unit].pursuers > 0)
            || self.effects(unit).any(|effect| matches!(effect, Effect::Outflown(_)))
    }

    #[inline(always)]
    fn appeal(&self, actor: Actor<'p>) -> Appeal {
        let target = &self[actor.target];
        let distance = self.distance(actor.unit, actor.target);
        let preference = match &actor.role.crew.policy.target {
            Targeting::Sticky | Targeting::Random => 0,
            Targeting::Weakest => target.hull_left().into(),
            Targeting::Strongest => (-target.hull_left()).into(),
            Targeting::Nearest => distance.into(),
            Targeting::Listed(entries) => {
                entries.iter().position(|&entry| entry == usize::from(target.entry)).unwrap_or(entries.len()) as i64
            }
        };
        (if self.shot(actor, |_| true).is_some() { 0 } else { distance + 1 }, preference)
    }
}

impl Board<'_> {
    #[inline(always)]
    fn is_unengaged(&self, member: MemberId) -> bool {
        self[member].role.is_sticky && !self.is_fighting(self[member].last_target)
    }
}
