use super::*;
use crate::pilot::{Length, Plan};
use crate::runner::{fight_block, no_progress, practise};
use crate::stats::{EachRecord, Record};

/// The first side's win chance, and the mean length of a fight.
fn outcome(plan: &Plan<'_>) -> [f64; 2] {
    const FIGHTS: u64 = 400;
    let (measures, mut sums) =
        ([Measure::Side(Side::First, SideMetric::Win), Measure::Fight(FightMetric::Rounds)], [0.0; 2]);
    let mut add = |record: Record<'_, '_>| sums.iter_mut().zip(measures).for_each(|(sum, it)| *sum += record.value(it));
    fight_block(plan, 1, 1..FIGHTS + 1, &mut EachRecord::new(&mut add));
    sums.map(|sum| sum / FIGHTS as f64)
}

/// A tip's worth rests on this. It also fails if the stock crews use a verb that is not among an expert's choices.
#[test]
fn experts_who_leave_everything_to_their_scripts_play_as_the_scripts_do() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios");
    for name in ["snap-roll", "crewed-freighter", "repair-and-run", "squadron-leader", "trench-run"] {
        let scripted = Scenario::load(folder.join(name).with_extension("toml")).unwrap();
        let scenario = scripted.with(&[Setting::new("play", "expert")]).unwrap();
        let plan = Plan::new(scenario.encounter());
        let experts = practise(std::slice::from_ref(&plan), 1, Length::Fights(1), &no_progress);
        let everyone: Vec<_> = plan.setup.roles().map(|role| role.id).collect();
        let plan = plan.with(Topic::all().fold(experts, |it, topic| it.leaving(&everyone, topic)));
        let ([wins, rounds], [usual_wins, usual_rounds]) = (outcome(&plan), outcome(&Plan::new(scripted.encounter())));
        let is_alike = (wins - usual_wins).abs() <= 0.02 && (rounds / usual_rounds - 1.0).abs() <= 0.02;
        assert!(is_alike, "{name}: {wins} and {rounds}, against {usual_wins} and {usual_rounds}");
    }
}
