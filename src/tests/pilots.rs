//! A pilot who is no script flies through the same seam.

use super::cues::*;
use super::harness::duel;
use crate::engine::{Choice, Fight, Incoming, Pilot, Purchase, Turn, UnspentSymbols};
use crate::policy::Argument;
use crate::rules::Component;

/// Goes for the last enemy, closes in or else aims, fires, and buys a Critical Hit against the engines.
struct Hothead;

impl Pilot for Hothead {
    fn take_turn<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>) {
        let (seat, side) = (turn.actor().role.seat, fight[turn.actor().unit].side);
        let target = fight.unit_refs().filter(|&id| fight[id].side != side && fight[id].is_fighting()).last();
        fight.set_target(turn, target);
        for step in [Step::CloseIn, Step::Aim, Step::Attack, Step::Attack] {
            let choice = Choice::new(seat, step, Argument::None, None).unwrap();
            let allowed = fight.price(turn, &choice).map(drop);
            assert_eq!(fight.attempt(turn, &choice), allowed, "{step}");
        }
    }

    fn free_maneuver<'p>(&self, _: &Fight<'p>, _: &Turn<'p>) -> Option<Choice> {
        None
    }

    fn change_hit<'p>(&self, _: &mut Fight<'p>, _: &mut UnspentSymbols<'p>) {}

    fn spend<'p>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
        let _ = Spend::Crit.buy(fight, symbols);
    }

    fn react<'p>(&self, _: &mut Fight<'p>, _: &mut Incoming<'p>) {}

    fn component(&self, _: &Fight<'_>, _: &UnspentSymbols<'_>) -> Component {
        Component::Engines
    }
}

#[test]
fn a_pilot_needs_no_script() {
    let setup = duel().script("").rounds(2).set("range = 'short'").blue("hull_trauma_threshold = 9");
    let story = setup.flown_by(&Hothead, "SAAA 46 - S");
    story.sees([RED.has(Position(2)), RED.fires("gun", BLUE), BLUE.gains(effect("engines offline"))]);
    story.sees([BLUE.fires("gun", RED), round(2), BLUE.is(Destroyed)]).never(any!(Event::LineBegins(_)));
    story.pools("yygpp yygbpp yygbpp").ends("attackers.win 1; red.attacks 2");
}
