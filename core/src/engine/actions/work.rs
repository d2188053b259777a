//! Working on a task: each check that passes adds its successes, until there are enough.

use crate::engine::judgement::variables::{Context, holds};
use crate::engine::prelude::*;

/// Without a name, it is the first that is ready of those open to them.
pub const WORK: StepRule<usize> = StepRule {
    terms: StepTerms {
        takes: &[Argument::ANY_TASK, Argument::None],
        open_to: |seat, argument| {
            let is_meant =
                |index| argument == Argument::Task(index) || (argument == Argument::None && !seat.crew.is_battery_crew);
            let mut tasks = seat.encounter.tasks.iter().zip(0..);
            require(tasks.any(|(task, index)| is_meant(index) && task.is_open_to(seat.ship)), Skip::NotTheirTask)
        },
        hooks: |hooks| hooks.fight_begins.insert(0, |fight| fight.state.task_successes.fill(0)),
        ..StepTerms::ACTION
    },
    allowed: |state, turn, argument| match argument {
        Argument::Task(index) => state.ready_task(&turn.actor, index.into()),
        _ => (turn.actor.role.tasks.iter().find_map(|it| state.ready_task(&turn.actor, it.index).ok()))
            .ok_or(Skip::TaskNotReady),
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

/// A task that a crew member can work on.
pub struct OpenTask {
    index: usize,
    /// They are the best aboard at it.
    is_theirs: bool,
}

/// Their own come first.
pub fn open_tasks(seat: Seat<'_>) -> Box<[OpenTask]> {
    let tasks = seat
        .encounter
        .tasks
        .iter()
        .enumerate()
        .filter(|(_, it)| it.is_open_to(seat.ship) && !seat.crew.is_battery_crew);
    let mut tasks: Box<[_]> =
        tasks.map(|(index, it)| OpenTask { index, is_theirs: seat.is_best_at(it.skill) }).collect();
    tasks.sort_by_key(|it| !it.is_theirs);
    tasks
}

impl<'p> State<'p> {
    fn ready_task(&self, actor: &Actor<'p>, index: usize) -> Result<usize, Skip> {
        require(!self.is_done(index), Skip::NoEffect)?;
        let condition = self.encounter().tasks[index].allowed_if.as_ref();
        let is_allowed = condition.is_none_or(|it| holds(&it.condition, self, Context::Turn(actor)));
        require(is_allowed, Skip::TaskNotReady).map(|()| index)
    }

    pub(in crate::engine) fn has_work(&self, actor: &Actor<'p>) -> bool {
        actor.role.tasks.iter().any(|it| it.is_theirs && self.ready_task(actor, it.index).is_ok())
    }

    pub fn is_done(&self, task: usize) -> bool {
        self.task_successes[task] >= self.encounter().tasks[task].successes
    }
}
