//! A fight, round by round.

use std::ops::{Deref, Range};

use super::initiative::InitiativeOrder;
use crate::dice::{Dice, Salt};
use crate::engine::actions::gain_the_advantage::Duels;
use crate::engine::qualities::guided::GuidedShot;
use crate::engine::specials::rolls::RuleAtCheck;
use crate::engine::state::{MemberRef, State, UnitRef, opening_state};
use crate::engine::{Carried, Ending, Event, Observer, Pilot, RuleId, Setup, UnitEvent};

/// The state, and the rules that act on it. Its lists keep their memory from one fight to the next.
pub struct Fight<'p> {
    pub(in crate::engine) state: State<'p>,
    pub(in crate::engine) dice: Dice,
    pub(in crate::engine) initiative: InitiativeOrder<'p>,
    pub(in crate::engine) duels: Duels,
    pub(in crate::engine) guided_shots: Vec<GuidedShot<'p>>,
    /// Those of the check that is being rolled.
    pub(in crate::engine) rules_at_check: Vec<RuleAtCheck<'p>>,
    /// Those whose consequences are being applied, the outermost first.
    pub(in crate::engine) rules_under_way: Vec<RuleId>,
    /// A unit's fate has changed, or a crew member has gone out, since the fight's end was last looked for.
    pub(in crate::engine) needs_victory_check: bool,
    observer: &'p mut dyn Observer,
    listens: bool,
    latest_event: Event,
}

/// So that a rule reads `fight[target].speed`. Only the engine can write, through `fight.state`.
impl<'p> Deref for Fight<'p> {
    type Target = State<'p>;

    fn deref(&self) -> &State<'p> {
        &self.state
    }
}

impl<'p> Fight<'p> {
    /// Fights each of the fights with these `numbers`, and hands the dice back. There is a pilot for each role.
    /// Each starts from what is `carried` over, if it follows another sortie.
    pub fn each(
        setup: &Setup<'_>,
        pilots: &[&dyn Pilot],
        (numbers, carried): (Range<u64>, Option<Carried<'_, '_>>),
        dice: Dice,
        observer: &mut dyn Observer,
    ) -> Dice {
        opening_state!(let mut state = setup);
        for member in state.member_refs() {
            state[member].pilot = pilots[state[member].role.id];
        }
        let opening = state.snapshot();
        let mut fight = Fight {
            initiative: InitiativeOrder::new(&state),
            state,
            dice,
            duels: Duels::default(),
            guided_shots: Vec::new(),
            rules_at_check: Vec::new(),
            rules_under_way: Vec::new(),
            needs_victory_check: false,
            listens: observer.listens(),
            latest_event: Event::FightBegins,
            observer,
        };
        let is_a_sortie = carried.is_some() || setup.encounter.next.is_some();
        for number in numbers {
            fight.state.reset(&opening);
            fight.dice.begin_fight(number);
            fight.begin();
            if is_a_sortie {
                fight.begin_sortie(carried);
            }
            let ending = fight.play();
            fight.finish_breaking_up();
            fight.observer.fight_ends(&fight.state, ending);
        }
        fight.observer.fights_end(&fight.state);
        fight.dice
    }

    fn begin(&mut self) {
        self.duels.clear();
        self.guided_shots.clear();
        self.needs_victory_check = false;
        self.tell(Event::FightBegins);
        self.run_hooks(|it| &it.fight_begins);
    }

    fn play(&mut self) -> Ending {
        self.roll_initiative();
        loop {
            self.state.round += 1;
            if let Some(ending) = self.play_round() {
                return ending;
            }
            if self.round == self.encounter().max_rounds {
                return self.ending_at_timeout();
            }
            self.observer.round_ends(&self.state);
        }
    }

    #[inline(never)]
    fn play_round(&mut self) -> Option<Ending> {
        self.dice.begin_round();
        self.dice.hand_to(Salt::NOBODY);
        self.tell(Event::RoundBegins(self.round));
        self.run_hooks(|it| &it.round_opens);
        self.initiative.begin_round();
        if let Some(ending) = self.ending() {
            return Some(ending);
        }
        if let Some(ending) = self.take_turns() {
            return Some(ending);
        }
        self.tell(Event::RoundEnds);
        self.strike_with_guided_shots();
        self.end_effects_with_round();
        self.run_hooks(|it| &it.round_closes);
        self.ending()
    }

    pub(in crate::engine) fn pilot(&self, member: MemberRef<'p>) -> &'p dyn Pilot {
        self[member].pilot
    }

    /// One of `0..options`, for a pilot to settle a tie with.
    pub fn draw_lots(&self, options: u32) -> u32 {
        self.dice.pick(options)
    }

    /// Whether a unit or a crew member has left the fight, or come back to it, in this turn.
    pub fn has_a_fate_changed(&self) -> bool {
        self.needs_victory_check
    }

    /// Whether an event is worth working out.
    pub fn has_listener(&self) -> bool {
        self.listens
    }

    #[inline(always)]
    pub fn tell(&mut self, event: Event) {
        if self.listens {
            // Through a field, so that the event is put together only on this branch.
            self.latest_event = event;
            self.tell_listener();
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn tell_of(&mut self, unit: UnitRef<'p>, event: UnitEvent) {
        self.tell(Event::Unit(unit.id(), event));
    }

    #[cold]
    #[inline(never)]
    fn tell_listener(&mut self) {
        self.observer.hear(&self.state, self.latest_event);
    }
}
