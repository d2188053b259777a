//! Whom a crew member goes for, and what they can fire at it.

use super::board::UnitId;
use super::fight::{Fight, Setup};
use super::formation::{Formation, Post};
use super::mark::Effect;
use super::plan::Shot;
use super::turn::Actor;
use super::unit::{Fate, Status};
use crate::dice::Dice;
use crate::rules::Zone;
use crate::scenario::Targeting;

/// Lower is better: 0 in range and otherwise the distance plus 1, then the policy's preference.
type Appeal = (u32, i64);

impl<'p, S: Setup> Fight<'p, S> {
    /// The first usable weapon that reaches and bears on the actor's target, among those `wanted`.
    #[inline(always)]
    pub(super) fn shot(&self, actor: Actor<'p>, mut wanted: impl FnMut(&Shot<'p>) -> bool) -> Option<&'p Shot<'p>> {
        let (unit, target) = (&self[actor.unit], &self[actor.target]);
        let distance = unit.position.abs_diff(target.position);
        if S::EXTRAS
            && unit.status.contains(Status::MARKED)
            && self.has_mark(actor.unit, Effect::Outflown(actor.target))
        {
            return None;
        }
        let on_its_tail =
            S::EXTRAS && self.switches().advantage_blocks_fire && target.advantage_over == Some(actor.unit);
        actor.role.shots[usize::from(target.entry)].iter().find(|shot| {
            distance <= shot.reach
                && shot.arcs.covers(target.approach)
                && self[unit.gun(shot.mount)].is_usable(self.round)
                && (!on_its_tail || shot.weapon.arcs.covers(Zone::Aft))
                && wanted(shot)
        })
    }

    /// The target, and the best shot at it. `None` with no enemy left.
    #[inline(always)]
    pub(super) fn pick_target(&mut self, actor: Actor<'p>) -> Option<(UnitId, Option<&'p Shot<'p>>)> {
        let sticky = matches!(actor.role.crew.policy.target, Targeting::Sticky);
        let enemies = &self.board.formations[self.board[actor.unit].side.enemy()];
        let last = self.board[actor.member].last_target.filter(|&last| self.board[last].is_fighting());
        if let Some(target) = last.filter(|_| sticky)
            && let Some(shot) = self.shot(actor.at(target), |_| true)
        {
            return Some((target, Some(shot)));
        }
        let target = match enemies.posts() {
            [] if S::EXTRAS => self.awaited_enemy(actor.unit)?,
            [] => return None,
            [only] => only.unit(),
            posts if !S::EXTRAS && sticky && enemies.is_one_station() => {
                last.unwrap_or_else(|| posts[self.dice.pick(posts.len() as u32) as usize].unit())
            }
            _ => self.weigh_targets(actor, last),
        };
        self[actor.member].last_target = Some(target);
        Some((target, self.shot(actor.at(target), |_| true)))
    }

    /// While only reinforcements are left, one of them stands in as a target far out of range.
    fn awaited_enemy(&self, unit: UnitId) -> Option<UnitId> {
        let side = self[unit].side.enemy();
        self.unit_ids().find(|&enemy| self[enemy].side == side && self[enemy].fate == Fate::Awaited)
    }

    #[inline(never)]
    fn weigh_targets(&mut self, actor: Actor<'p>, last: Option<UnitId>) -> UnitId {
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
        if let Some(last) = last.filter(|&last| sticks && self.appeal(actor.at(last)) == best) {
            return last;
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
