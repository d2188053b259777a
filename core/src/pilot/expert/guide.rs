//! A script whose lines are read as suggestions, each of which is one of the expert's choices.

use super::Choices;
use super::choices::argument_of;
use crate::engine::{Choice, Policy, Role, Setup, Spent, State, Step, Turn};
use crate::pilot::script::{Script, Suggestions};
use crate::policy::{Argument, Prefix};

pub struct Guide {
    pub script: Script,
    /// By line.
    steps: Vec<GuideStep>,
}

struct GuideStep {
    /// Among the expert's steps: while the free maneuver is left, and after. `None` if it is forbidden.
    places: [Option<usize>; 2],
    /// It is an attack whose weapon or kind depends on the moment.
    is_open_attack: bool,
}

impl Guide {
    pub fn new(setup: &Setup<'_>, role: &Role<'_>, choices: &Choices, policy: &Policy) -> Self {
        let steps = policy.script.iter().map(|line| {
            let argument = argument_of(role, line);
            let place = |prefix| choices.place_of(&Choice::new(role.seat, line.verb, argument, prefix).ok()?);
            let places = [place(line.prefix.filter(|&it| it == Prefix::MasterPilot)), place(line.prefix)];
            let is_listed = places[1].is_some_and(|place| choices.steps[place].choice.handicaps.is_some());
            GuideStep { places, is_open_attack: line.verb.fires_a_weapon() && !is_listed }
        });
        Self { script: Script::following(setup, role, policy), steps: steps.collect() }
    }

    /// The place among the expert's steps of the next line that can run and is `wanted`.
    pub fn next_step<'p>(
        &self,
        lines: &mut Suggestions<'_, Choice>,
        (state, turn, in_range): (&State<'p>, &Turn<'p>, bool),
        choices: &Choices,
        wanted: impl Fn(Step) -> bool,
    ) -> Option<usize> {
        let is_allowed = |&place: &usize| state.price(turn, &choices.steps[place].choice.choice).is_ok();
        let is_second = turn.spent().contains(Spent::FREE_MANEUVER);
        lines.next_step(state, turn, in_range, |line, choice| {
            if !wanted(choice.step()) {
                return None;
            }
            let GuideStep { places, is_open_attack } = &self.steps[line];
            // The expert's attacks name their weapon. If that one is forbidden, another takes its place.
            let Some((step, best)) = is_open_attack.then(|| state.unnamed_attack(turn, choice)).flatten() else {
                return places[usize::from(is_second)].filter(is_allowed);
            };
            let with = |weapon: Argument| choices.place_of_attack(step, weapon, choice.prefix()).filter(is_allowed);
            best.and_then(with).or_else(|| state.weapons(turn.actor()).iter().find_map(|shot| with(shot.name)))
        })
    }
}
