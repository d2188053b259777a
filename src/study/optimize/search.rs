//! Hill climbing. At each step, all the edits of a draft race on the same fights, and the worst are dropped at each
//! stage. Every race has new fights, so that no edit is kept for having been lucky twice on the same dice.

use rayon::prelude::*;

use super::draft::{Draft, PolicyOwner, Rule};
use super::edits::{Vocabulary, simplifications};
use crate::pilot::Experts;
use crate::scenario::Measure;
use crate::study::paired::{Contest, ExpertSource, Watch};
use crate::study::search::{Score, Shortlist, Stage, all_different, race};
use crate::study::{Effort, Sense, batch_start};

const STAGES: [Stage; 4] = [
    Stage::new(500, Shortlist::best(160)),
    Stage::new(100, Shortlist::best(40)),
    Stage::new(25, Shortlist::best(10)),
    Stage::new(8, Shortlist::best(3)),
];
/// What the trials are divided by to confirm a race's finalists, and to test whether a line can be dropped.
const CONFIRMING: u64 = 2;
const PRUNING: u64 = 8;
const LEAST_FIGHTS: u64 = 40;
/// The search stops once its fights reach `BUDGET` times the trials, or after `MAX_RACES` steps.
const BUDGET: u64 = 80;
const LEAST_TRIALS: u64 = 1_200;
const MAX_RACES: u64 = 24;
/// Each draft in a contest holds a whole compiled encounter, so a race is fought so many at a time.
const DRAFTS_AT_ONCE: usize = 64;
const MAX_STARTS: usize = 2;
/// To be kept, a line or a condition must gain this share of the metric's standard deviation. For a chance near 50%,
/// that is 0.15 percentage points.
const PENALTY: f64 = 0.003;
const LEAST_PENALTY: f64 = 0.000_2;
/// A gain or a loss of this many standard errors is clear.
const CLEAR: f64 = 2.0;

pub fn budget(trials: u64) -> u64 {
    BUDGET * trials.max(LEAST_TRIALS)
}

/// What the search is for, and what it may spend.
#[derive(Clone, Copy)]
pub struct SearchOptions<'t> {
    pub seed: u64,
    pub measure: Measure,
    pub sense: Sense,
    pub effort: Effort<'t>,
    /// For any seats that are experts. They do not practise against each draft.
    pub experts: &'t Experts,
}

pub struct Search<'s> {
    owner: PolicyOwner<'s>,
    vocabulary: Vocabulary<'s>,
    options: SearchOptions<'s>,
    penalty: f64,
    batches: u64,
    races: u64,
    fights: u64,
    tried: u64,
}

/// Some drafts that fight on the same dice, and are each compared with the first.
struct Challenge<'c> {
    contest: Contest<'c>,
    watches: Vec<Watch>,
    drafts: &'c [Draft],
}

impl<'s> Search<'s> {
    pub fn new(owner: PolicyOwner<'s>, options: SearchOptions<'s>) -> Self {
        let (vocabulary, penalty) = (Vocabulary::new(owner), 0.0);
        Self { owner, vocabulary, options, penalty, batches: 0, races: 0, fights: 0, tried: 0 }
    }

    /// Climbs from the best few of `starts`, which is not empty. Also counts the drafts that it tried.
    pub fn climb_from(mut self, starts: Vec<Draft>) -> (Draft, u64) {
        let ranked = self.rank(&starts, self.share(PRUNING));
        self.penalty = self.penalty_at(&ranked[0].0);
        let (mut pruned_starts, mut local_optima) = (Vec::new(), Vec::new());
        for (start, _) in &ranked {
            if pruned_starts.len() == MAX_STARTS || self.is_out_of_budget() {
                break;
            }
            let pruned = self.prune(start.clone());
            if !pruned_starts.contains(&pruned) {
                local_optima.extend(self.climb(&pruned));
                pruned_starts.push(pruned);
            }
        }
        // If no edit ever helped, the best start stands as it is.
        pruned_starts.retain(|_| !local_optima.is_empty());
        let finalists = [vec![ranked[0].0.clone()], local_optima, pruned_starts].concat();
        let best = self.rank(&finalists, self.share(1)).swap_remove(0).0;
        let best = Rule::basics().iter().fold(best, |best, basic| self.tidy(best, basic));
        (self.options.effort.progress)(budget(self.options.effort.most_trials()).saturating_sub(self.fights));
        (best, self.tried)
    }

    fn is_out_of_budget(&self) -> bool {
        self.races >= MAX_RACES || self.fights >= budget(self.options.effort.most_trials())
    }

    fn share(&self, of: u64) -> u64 {
        (self.options.effort.most_trials() / of).max(LEAST_FIGHTS)
    }

    /// `None` if no edit helps.
    fn climb(&mut self, start: &Draft) -> Option<Draft> {
        let mut best = self.improve(start)?;
        while !self.is_out_of_budget()
            && let Some(better) = self.improve(&best)
        {
            best = better;
        }
        Some(self.prune(best))
    }

    /// The best edit of `draft`, if its gain is clear on fights that did not choose it.
    fn improve(&mut self, draft: &Draft) -> Option<Draft> {
        self.races += 1;
        let commands = self.usable_commands(draft);
        let edits = self.vocabulary.neighbours(draft, &commands);
        self.tried += edits.len() as u64;
        let finalists = race(edits, &STAGES, all_different, |edits, stage| {
            self.batches += 1;
            let trials = self.share(stage.divisor);
            edits.chunks(DRAFTS_AT_ONCE).flat_map(|edits| self.promise_of(draft, edits, trials)).collect()
        });
        let finalists = [vec![draft.clone()], finalists].concat();
        let ranked = self.rank(&finalists, self.share(CONFIRMING));
        ranked.into_iter().find(|(_, gain)| gain.merit > CLEAR * gain.error).map(|(draft, _)| draft)
    }

    /// Each edit's net gain on the latest batch of fights, if it changes any and could be a gain.
    fn promise_of(&mut self, draft: &Draft, edits: &[Draft], trials: u64) -> Vec<Option<Score>> {
        self.on_latest_batch(&[std::slice::from_ref(draft), edits].concat(), |search, challenge| {
            search.fight(challenge, trials, edits.len());
            let could_gain = |score: &Score| score.merit + CLEAR * score.error > 0.0;
            let changed = (1..=edits.len()).map(|edit| Some(edit).filter(|&it| challenge.contest.changed(it) > 0));
            changed.map(|edit| search.net_gain(challenge, edit?).filter(could_gain)).collect()
        })
    }

    /// The commands that change at least one fight when they are put at the top of the script.
    fn usable_commands(&mut self, draft: &Draft) -> Vec<Rule> {
        let commands = self.vocabulary.commands.clone();
        let headed = commands.iter().map(|command| self.vocabulary.insertion(draft, command.clone(), 0, false));
        let drafts: Vec<_> = [draft.clone()].into_iter().chain(headed).collect();
        self.challenge(&drafts, |search, challenge| {
            search.fight(challenge, search.share(STAGES[0].divisor), commands.len());
            let in_use = |command: &Rule| draft.script.iter().any(|rule| rule.command == command.command);
            let usable = (1..).zip(&commands).filter(|&(arm, it)| challenge.contest.changed(arm) > 0 || in_use(it));
            usable.map(|(_, command)| command.clone()).collect()
        })
    }

    /// Takes out each line, test and prefix that gains less than its penalty.
    fn prune(&mut self, mut draft: Draft) -> Draft {
        let places: Vec<_> = draft.lines().map(|(list, index, _)| (list, index)).collect();
        // From the end, so that a removal moves no line that is still to come.
        for (list, index) in places.into_iter().rev() {
            let length = draft.list(list).len();
            while draft.list(list).len() == length {
                let simpler = simplifications(&draft, list, index);
                let Some(simpler) = simpler.into_iter().find(|simpler| self.is_no_worse(&draft, simpler)) else {
                    break;
                };
                draft = simpler;
            }
        }
        draft
    }

    /// Puts back a basic line that an edit wrote over, or drops one that is of no use, if that changes no fight.
    fn tidy(&mut self, draft: Draft, basic: &Rule) -> Draft {
        let tidied = draft.with_basic(basic, self.owner.needs(basic));
        let is_harmless = self.challenge(&[draft.clone(), tidied.clone()], |search, challenge| {
            search.fight(challenge, search.share(PRUNING), 1);
            challenge.contest.changed(1) == 0
        });
        if is_harmless { tidied } else { draft }
    }

    fn is_no_worse(&mut self, draft: &Draft, simpler: &Draft) -> bool {
        self.tried += 1;
        self.challenge(&[draft.clone(), simpler.clone()], |search, challenge| {
            let mut stage = |share, errors: f64| {
                search.fight(challenge, search.share(share), 1);
                let gain = search.net_gain(challenge, 1);
                challenge.contest.changed(1) == 0 || gain.is_some_and(|gain| gain.merit + errors * gain.error > 0.0)
            };
            stage(STAGES[1].divisor, CLEAR) && stage(PRUNING, -0.5)
        })
    }

    /// The best first, each with its net gain over the first of `drafts`.
    fn rank(&mut self, drafts: &[Draft], trials: u64) -> Vec<(Draft, Score)> {
        self.challenge(drafts, |search, challenge| {
            search.fight(challenge, trials, drafts.len() - 1);
            let gains = (1..drafts.len()).map(|it| search.net_gain(challenge, it).unwrap_or(Score::new(f64::MIN, 0.0)));
            let mut ranked: Vec<_> =
                drafts.iter().cloned().zip([Score::new(0.0, 0.0)].into_iter().chain(gains)).collect();
            ranked.sort_by(|one, other| other.1.merit.total_cmp(&one.1.merit));
            ranked
        })
    }

    fn penalty_at(&mut self, draft: &Draft) -> f64 {
        self.challenge(std::slice::from_ref(draft), |search, challenge| {
            let trials = search.share(PRUNING);
            challenge.contest.fight_to(trials, search.options.effort.progress);
            let error =
                challenge.contest.by_dice(0, search.options.measure).map_or(0.0, |estimate| estimate.std_error());
            (PENALTY * error * (trials as f64).sqrt()).max(LEAST_PENALTY)
        })
    }

    /// Sets up a challenge on fights that no earlier one has used, and hands it to `judge`.
    fn challenge<T>(&mut self, drafts: &[Draft], judge: impl FnOnce(&mut Self, &mut Challenge<'_>) -> T) -> T {
        self.batches += 1;
        self.on_latest_batch(drafts, judge)
    }

    fn on_latest_batch<T>(&mut self, drafts: &[Draft], judge: impl FnOnce(&mut Self, &mut Challenge<'_>) -> T) -> T {
        let encounters = drafts.into_par_iter().map(|draft| self.owner.build(draft)).collect::<Vec<_>>();
        let mut contest = Contest::new(encounters.iter().map(|it| (it, self.options.seed)), batch_start(self.batches));
        (0..drafts.len()).for_each(|arm| contest.take_experts(arm, ExpertSource::Borrowed(self.options.experts)));
        let watches = (0..drafts.len())
            .map(|arm| contest.watch(&[(0, self.options.measure), (arm, self.options.measure)]))
            .collect();
        judge(self, &mut Challenge { contest, watches, drafts })
    }

    fn fight(&mut self, challenge: &mut Challenge<'_>, trials: u64, challengers: usize) {
        if challengers > 0 {
            self.fights += trials.saturating_sub(challenge.contest.trials(0)) * (1 + challengers as u64);
            challenge.contest.fight_to(trials, self.options.effort.progress);
        }
    }

    /// The draft's gain, minus the penalty for its added complexity. `None` if the metric has no value under it.
    fn net_gain(&self, challenge: &Challenge<'_>, draft: usize) -> Option<Score> {
        let gain = challenge.contest.difference(challenge.watches[draft])?.estimate;
        let penalty = self.penalty * (challenge.drafts[draft].complexity() - challenge.drafts[0].complexity());
        Some(Score::new(self.options.sense.merit(gain.value()) - penalty, gain.std_error()))
    }
}
