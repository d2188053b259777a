//! Whoever decides for a crew member.

use super::{Choice, Fight, Incoming, MemberRef, Turn, UnspentSymbols};
use crate::rules::Component;

/// The engine hands a pilot the fight whenever its crew member has something to decide. A pilot can read the state, ask
/// what the rules allow, and have them apply a choice. It cannot change the state itself, or see the dice.
pub trait Pilot {
    /// Who takes an initiative slot for which this pilot's crew member is `first` in the side's queue: they, or anyone
    /// else who [is waiting](Fight::waiting).
    fn fill_slot<'p>(&self, _fight: &mut Fight<'p>, first: MemberRef<'p>) -> MemberRef<'p> {
        first
    }

    /// Picks [targets](Fight::set_target), and makes maneuvers and actions by [`Fight::attempt`].
    fn take_turn<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>);

    /// The maneuver to make outside their turn, among those that have a [price](super::State::price).
    fn free_maneuver<'p>(&self, fight: &Fight<'p>, turn: &Turn<'p>) -> Option<Choice>;

    /// Buys whatever changes a hit before it lands.
    fn change_hit<'p>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>);

    /// Spends advantage and Triumphs, and then threat and Despair as the GM's list has it.
    fn spend<'p>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>);

    /// Answers an attack on their ship, or a hit on it, by [`Fight::react`].
    fn react<'p>(&self, fight: &mut Fight<'p>, incoming: &mut Incoming<'p>);

    /// What to knock out, when their attack gives them the choice.
    fn component<'p>(&self, fight: &Fight<'p>, symbols: &UnspentSymbols<'p>) -> Component;
}

/// Does nothing. It has every seat of a state that is only looked at.
pub(super) struct Idle;

impl Pilot for Idle {
    fn take_turn<'p>(&self, _: &mut Fight<'p>, _: &mut Turn<'p>) {}

    fn free_maneuver<'p>(&self, _: &Fight<'p>, _: &Turn<'p>) -> Option<Choice> {
        None
    }

    fn change_hit<'p>(&self, _: &mut Fight<'p>, _: &mut UnspentSymbols<'p>) {}

    fn spend<'p>(&self, _: &mut Fight<'p>, _: &mut UnspentSymbols<'p>) {}

    fn react<'p>(&self, _: &mut Fight<'p>, _: &mut Incoming<'p>) {}

    fn component<'p>(&self, _: &Fight<'p>, _: &UnspentSymbols<'p>) -> Component {
        Component::default()
    }
}
