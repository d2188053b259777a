//! The work that `benches/speed.rs` times, with the dice rolled from tables or one by one.

use std::hint::black_box;

use crate::dice::{Check, Dice, Tables};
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

impl Rolling {
    fn tables(self) -> Tables {
        match self {
            Self::Tables => Tables::default(),
            Self::DieByDie => Tables::none(),
        }
    }
}

/// Rolls `yggppk`.
pub fn checks(rolling: Rolling) -> Work<'static> {
    let check = Check::skill(3, 1) + Check::difficulty(2) + Check::setback(1);
    let mut dice = Dice::new(rolling.tables(), 1);
    Box::new(move |checks| (0..checks).for_each(|_| _ = black_box(dice.roll(black_box(check)))))
}

/// Fights new fights on this thread, with all statistics on.
pub fn fights(scenario: &Scenario, rolling: Rolling) -> Work<'_> {
    let (plan, mut tally) = (scenario.plan(&crate::runner::no_progress), Tally::new(scenario.encounter()));
    let (mut dice, mut next) = (Some(Dice::new(rolling.tables(), scenario.seed())), 1);
    Box::new(move |fights| {
        dice = dice.take().map(|dice| plan.fight(next..next + fights, dice, &mut tally, None));
        next += fights;
    })
}
