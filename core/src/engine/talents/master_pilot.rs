//! Master Pilot: once a round, an action takes a maneuver and crew strain in place of the action.

use crate::engine::flow::step::Price;
use crate::engine::prelude::*;
use crate::policy::Prefix;

/// With the free maneuver gone, the second is pushed for.
#[cold]
pub fn price<'p>(state: &State<'p>, turn: &Turn<'p>) -> Result<Price, Skip> {
    require(!turn.spent.contains(Spent::MASTER_PILOT), Skip::UsedUp)?;
    state.may_maneuver(turn, false)?;
    let mut price = state.price_of_maneuver(turn, Some(Prefix::Push), false)?;
    price.spends |= Spent::MASTER_PILOT;
    price.cost += Cost::crew_strain(2);
    Ok(price)
}
