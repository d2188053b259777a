//! What a crew can do when its ship is attacked, or about to be hit.

use crate::dice::Check;
use crate::engine::flow::costs::Cost;
use crate::engine::flow::skip::{Outcome, Skip, require};
use crate::engine::model::hooks::Hooks;
use crate::engine::model::seat::anyone;
use crate::engine::state::{State, UnitRef};
use crate::engine::{Actor, Fight, Need, React, Seat, StrainSource};
use crate::policy::Argument;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// Before the roll.
    Attacked,
    /// Before each hit lands.
    Hit,
}

/// An attack or a hit, as one of the target's crew faces it.
#[repr(C)]
pub struct Incoming<'p> {
    /// Their target is the attacker.
    pub(in crate::engine) defender: Actor<'p>,
    pub(in crate::engine) moment: Moment,
    /// What reactions have added to the attack.
    pub(in crate::engine) dice: Check,
    /// What is left of the hit, after armor and reactions.
    pub(in crate::engine) damage: i32,
    pub(in crate::engine) ion: bool,
    /// A bit for each reaction that anyone has used on it.
    used: u32,
}

impl<'p> Incoming<'p> {
    pub fn defender(&self) -> &Actor<'p> {
        &self.defender
    }

    pub fn moment(&self) -> Moment {
        self.moment
    }

    pub fn damage(&self) -> i32 {
        self.damage
    }

    pub fn is_ion(&self) -> bool {
        self.ion
    }

    pub(in crate::engine) fn unit(&self) -> UnitRef<'p> {
        self.defender.unit
    }
}

type CostAndDamageStopped = (Cost, i32);

/// A reaction. `allowed` changes nothing.
pub struct ReactionRule {
    pub terms: ReactionTerms,
    pub allowed: for<'p> fn(&State<'p>, &Incoming<'p>) -> Result<CostAndDamageStopped, Skip>,
    /// What else it does.
    pub apply: for<'p> fn(&mut Fight<'p>, &mut Incoming<'p>),
}

pub struct ReactionTerms {
    pub moment: Moment,
    pub needs: &'static [Need],
    pub open_to: fn(Seat<'_>, Argument) -> Outcome,
    pub hooks: fn(&mut Hooks),
}

impl ReactionTerms {
    pub const WHEN_HIT: Self = Self { moment: Moment::Hit, needs: &[], open_to: anyone, hooks: |_| () };
}

impl<'p> State<'p> {
    /// Its cost and the damage that it stops, or why it is not allowed. Each kind serves once for an attack or a hit.
    pub fn price_of_reaction(&self, incoming: &Incoming<'p>, reaction: React) -> Result<(Cost, i32), Skip> {
        let has_a_use = incoming.moment == Moment::Attacked || incoming.damage > 0;
        require(reaction.moment() == incoming.moment && has_a_use, Skip::NoEffect)?;
        require(incoming.used & 1 << reaction as u32 == 0, Skip::UsedUp)?;
        let (cost, stopped) = (reaction.entry().allowed)(self, incoming)?;
        self.can_pay(&incoming.defender, cost)?;
        Ok((cost, stopped))
    }
}

impl<'p> Fight<'p> {
    /// Pays for the reaction and applies it, if the rules allow it.
    #[inline]
    pub fn react(&mut self, incoming: &mut Incoming<'p>, reaction: React) -> Outcome {
        let (cost, stopped) = self.price_of_reaction(incoming, reaction)?;
        incoming.used |= 1 << reaction as u32;
        self.pay(&incoming.defender, cost, StrainSource::Reaction);
        incoming.damage = (incoming.damage - stopped).max(0);
        (reaction.entry().apply)(self, incoming);
        Ok(())
    }

    /// Asks each of the target's crew who is not out, the pilot first. An attack gets only one answer.
    #[inline(always)]
    fn ask_crew(
        &mut self,
        attacker: UnitRef<'p>,
        target: UnitRef<'p>,
        moment: Moment,
        damage: i32,
        ion: bool,
    ) -> Incoming<'p> {
        let defender = self.actor(self[target].pilot(), Some(attacker));
        let mut incoming = Incoming { defender, moment, dice: Check::NONE, damage, ion, used: 0 };
        for member in self[target].members() {
            let role = self[member].role;
            let has_a_line = if moment == Moment::Hit { role.reacts_to_hits } else { role.reacts_to_attacks };
            if has_a_line && !self[member].out {
                (incoming.defender.role, incoming.defender.member) = (role, member);
                self.pilot(member).react(self, &mut incoming);
                if moment == Moment::Attacked && incoming.used != 0 {
                    break;
                }
            }
        }
        incoming
    }

    /// The dice that the target's crew add to the attack.
    #[inline(never)]
    pub(in crate::engine) fn react_to_attack(&mut self, attacker: UnitRef<'p>, target: UnitRef<'p>) -> Check {
        self.ask_crew(attacker, target, Moment::Attacked, 0, false).dice
    }

    /// What is left of the hit, and whether that is strain.
    #[inline(never)]
    pub(in crate::engine) fn react_to_hit(
        &mut self,
        attacker: UnitRef<'p>,
        target: UnitRef<'p>,
        mut damage: i32,
        mut ion: bool,
    ) -> (i32, bool) {
        self.each_hook(
            |it| &it.before_reactions,
            |fight, hook| (damage, ion) = hook(fight, (attacker, target), damage, ion),
        );
        if damage <= 0 {
            return (damage, ion);
        }
        let incoming = self.ask_crew(attacker, target, Moment::Hit, damage, ion);
        (incoming.damage, incoming.ion)
    }
}
