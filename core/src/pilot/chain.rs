//! Flies the sorties that follow a fight, before its end is told to whoever watches.

use super::plan::AtEnd;
use super::{Plan, with_dice};
use crate::engine::{Carried, Ending, Event, NextSortie, Observer, SortieMetric, SortieResult, State};
use crate::rules::{BySide, Side};

/// Stands between a fight and its observer.
pub struct Chain<'c> {
    pub observer: &'c mut dyn Observer,
    pub next: &'c NextSortie,
    pub plan: &'c Plan<'c>,
    /// Of the next sortie's dice.
    pub seed: u64,
    /// Of the fight that is under way.
    pub number: u64,
}

/// Keeps the results of a later sortie, and of those after it.
struct Later<'l> {
    observer: Option<&'l mut dyn Observer>,
    side: Side,
    results: Vec<SortieResult>,
}

impl Observer for Chain<'_> {
    fn listens(&self) -> bool {
        self.observer.listens()
    }

    fn hear(&mut self, state: &State<'_>, event: Event) {
        self.observer.hear(state, event);
    }

    fn round_ends(&mut self, state: &State<'_>) {
        self.observer.round_ends(state);
    }

    fn fight_ends(&mut self, state: &State<'_>, ending: Ending) {
        let mut results = vec![state.sortie_result(ending, self.next.side.0)];
        if results[0][SortieMetric::Win as usize] == 1 {
            let mut later =
                Later { observer: self.observer.next_sortie(), side: self.next.side.1, results: Vec::new() };
            let carried = Carried { state, repairs: self.next.repairs };
            with_dice(self.seed, |dice| self.plan.fight_on(self.number, carried, dice, &mut later));
            results.extend(later.results);
        }
        state.sorties.replace(results);
        self.number += 1;
        self.observer.fight_ends(state, ending);
    }

    fn fights_end(&mut self, state: &State<'_>) {
        self.observer.fights_end(state);
    }
}

impl Observer for Later<'_> {
    fn listens(&self) -> bool {
        self.observer.as_ref().is_some_and(|observer| observer.listens())
    }

    fn hear(&mut self, state: &State<'_>, event: Event) {
        self.observer.iter_mut().for_each(|observer| observer.hear(state, event));
    }

    fn round_ends(&mut self, state: &State<'_>) {
        self.observer.iter_mut().for_each(|observer| observer.round_ends(state));
    }

    fn fights_end(&mut self, state: &State<'_>) {
        self.observer.iter_mut().for_each(|observer| observer.fights_end(state));
    }

    fn next_sortie(&mut self) -> Option<&mut dyn Observer> {
        self.observer.as_mut()?.next_sortie()
    }

    fn fight_ends(&mut self, state: &State<'_>, ending: Ending) {
        self.results = state.sorties.take();
        // No chain stood before the last sortie that was flown.
        if self.results.is_empty() {
            self.results.push(state.sortie_result(ending, self.side));
        }
        self.observer.iter_mut().for_each(|observer| observer.fight_ends(state, ending));
    }
}

/// Flies these sorties by their scripts. If all are won, it gives true, and calls `then` with what they leave.
pub fn fly_through(
    sorties: &[&Plan<'_>],
    (seed, number): (u64, u64),
    carried: Option<Carried<'_, '_>>,
    then: &mut dyn FnMut(Option<Carried<'_, '_>>),
) -> bool {
    let [plan, later @ ..] = sorties else {
        then(carried);
        return true;
    };
    let mut is_through = false;
    with_dice(seed, |dice| {
        let seed = dice.next_seed();
        let mut go_on = AtEnd(|state: &State<'_>, ending| {
            let next = plan.encounter.next.as_ref().filter(|next| ending == Ending::Won(next.side.0));
            let carried = next.map(|next| Carried { state, repairs: next.repairs });
            is_through = carried.is_some() && fly_through(later, (seed, number), carried, then);
        });
        plan.fight_with(&BySide([None, None]), (number..number + 1, carried), dice, &mut go_on, None)
    });
    is_through
}
