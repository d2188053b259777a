//! Working on a task: each check that passes adds its successes, until there are enough.

use crate::engine::prelude::*;
use crate::engine::variables::{Context, holds};

pub const WORK: StepRule<usize> = StepRule {
    terms: StepTerms {
        takes: &[Argument::ANY_TASK],
        open_to: |seat, argument| {
            let task =
                if let Argument::Task(index) = argument { seat.encounter.tasks.get(usize::from(index)) } else { None };
            require(task.is_none_or(|task| task.is_open_to(seat.ship)), Skip::NotTheirTask)
        },
        hooks: |hooks| hooks.fight_begins.insert(0, |fight| fight.state.task_successes.fill(0)),
        ..StepTerms::ACTION
    },
    allowed: |state, turn, argument| {
        let Argument::Task(index) = argument else { return Err(Skip::Lacking) };
        let (index, task) = (usize::from(index), &state.encounter().tasks[usize::from(index)]);
        require(!state.is_done(index), Skip::NoEffect)?;
        let is_allowed =
            task.allowed_if.as_ref().is_none_or(|it| holds(&it.condition, state, Context::Turn(&turn.actor)));
        require(is_allowed, Skip::TaskNotReady).map(|()| index)
    },
    apply: |fight, turn, index| {
        let task = &fight.encounter().tasks[index];
        let roll = fight.skill_check(&turn.actor, task.skill, task.dice());
        if roll.passed() {
            let successes = (fight.task_successes[index] + roll.successes as u16).min(task.successes);
            fight.state.task_successes[index] = successes;
            fight.tell_of(turn.unit(), UnitEvent::Works { task: index as u16, successes });
        }
    },
};

impl State<'_> {
    pub fn is_done(&self, task: usize) -> bool {
        self.task_successes[task] >= self.encounter().tasks[task].successes
    }
}
