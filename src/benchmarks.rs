//! The work that `benches/speed.rs` times, with the dice rolled from tables or one by one.

use std::hint::black_box;

use crate::dice::{Check, Dice, DieByDie, Roller, Streams, Tables};
use crate::engine::{Plan, fight_each};
use crate::scenario::Scenario;
use crate::stats::Tally;

/// Does its work this many more times.
pub type Work<'w> = Box<dyn FnMut(u64) + 'w>;

/// How a check becomes a roll.
#[derive(Clone, Copy, Debug)]
pub enum Rolling {
    Tables,
    DieByDie,
}

/// Rolls `yggppk`.
pub fn checks(rolling: Rolling) -> Work<'static> {
    fn with(roller: impl Roller + 'static) -> Work<'static> {
        let check = Check::skill(3, 1) + Check::difficulty(2) + Check::setback(1);
        let mut dice = Streams::new(roller, 1);
        Box::new(move |checks| (0..checks).for_each(|_| _ = black_box(dice.roll(black_box(check)))))
    }
    match rolling {
        Rolling::Tables => with(Tables::default()),
        Rolling::DieByDie => with(DieByDie),
    }
}

/// Fights new fights on this thread, with all statistics on.
pub fn fights(scenario: &Scenario, rolling: Rolling) -> Work<'_> {
    fn with<R: Roller + Default + 'static>(scenario: &Scenario) -> Work<'_> {
        let (plan, mut tally) = (Plan::new(scenario.encounter()), Tally::new(scenario.encounter()));
        let (mut roller, mut next) = (Some(R::default()), 1);
        Box::new(move |fights| {
            let dice = Streams::new(roller.take().unwrap_or_default(), scenario.seed());
            roller = Some(fight_each(&plan, next..next + fights, dice, &mut tally).into_roller());
            next += fights;
        })
    }
    match rolling {
        Rolling::Tables => with::<Tables>(scenario),
        Rolling::DieByDie => with::<DieByDie>(scenario),
    }
}
