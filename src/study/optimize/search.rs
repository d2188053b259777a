//! Hill climbing by races. All the edits of a draft fight the same fights, and the worst are dropped at each stage.
//! Every race has fights of its own, so that no edit is kept for having been lucky twice on the same dice.

use rayon::prelude::*;

use super::draft::{Draft, Rule, Workshop};
use super::edits::{Phrasebook, simplifications};
use crate::pilot::Experts;
use crate::scenario::{Encounter, Measure};
use crate::study::contest::{Contest, Source, Watch};
use crate::study::{Effort, Sense, stretch};

/// At each stage, the drafts that are left have had 1 in so many of the trials, and so many of them go on.
const STAGES: [(u64, usize); 4] = [(500, 160), (100, 40), (25, 10), (8, 3)];
/// The same shares of the trials: for a race's finalists, and for a line's last chance to earn its place.
const FINAL: u64 = 2;
const PRUNING: u64 = 8;
const LEAST_FIGHTS: u64 = 40;
/// The search stops once it has fought so many times the trials, or run so many races.
const BUDGET: u64 = 100;
const LEAST_TRIALS: u64 = 2_000;
const MAX_RACES: u64 = 24;
const MAX_STARTS: usize = 2;
/// A line or a test must gain this share of the metric's standard deviation: 0.15 points, of an even chance.
const TOLL: f64 = 0.003;
const LEAST_TOLL: f64 = 0.000_2;
/// Standard errors that make a loser, or a gain, clear.
const CLEAR: f64 = 2.0;

pub fn budget(trials: u64) -> u64 {
    BUDGET * trials.max(LEAST_TRIALS)
}

/// What the search is for, and what it may spend.
#[derive(Clone, Copy)]
pub struct Terms<'t> {
    pub seed: u64,
    pub measure: Measure,
    pub sense: Sense,
    pub effort: Effort<'t>,
    /// For any seats that are experts. They do not practise against each draft.
    pub experts: &'t Experts,
}

pub struct Search<'s> {
    workshop: Workshop<'s>,
    phrasebook: Phrasebook<'s>,
    terms: Terms<'s>,
    toll: f64,
    stretches: u64,
    races: u64,
    fights: u64,
    tried: u64,
}

/// Some drafts against the first of them.
struct Heat<'h> {
    contest: Contest<'h>,
    watches: Vec<Watch>,
    drafts: &'h [Draft],
}

/// A draft's gain less its toll.
#[derive(Clone, Copy)]
struct Merit {
    draft: usize,
    net: f64,
    error: f64,
}

impl<'s> Search<'s> {
    pub fn new(workshop: Workshop<'s>, terms: Terms<'s>) -> Self {
        let (phrasebook, toll) = (Phrasebook::new(workshop), 0.0);
        Self { workshop, phrasebook, terms, toll, stretches: 0, races: 0, fights: 0, tried: 0 }
    }

    /// Climbs from the best few of `starts`, which is not empty. Also counts the drafts that it tried.
    pub fn from(mut self, starts: Vec<Draft>) -> (Draft, u64) {
        let ranked = self.rank(&starts, self.share(PRUNING));
        self.toll = self.toll_at(&ranked[0]);
        let (mut footholds, mut summits) = (Vec::new(), Vec::new());
        for start in &ranked {
            if footholds.len() == MAX_STARTS || self.is_spent() {
                break;
            }
            let foothold = self.prune(start.clone());
            if !footholds.contains(&foothold) {
                summits.extend(self.climb(&foothold));
                footholds.push(foothold);
            }
        }
        // If no edit ever helped, the best start stands as it is.
        let finalists = [vec![ranked[0].clone()], summits].concat();
        let best = self.rank(&finalists, self.share(1)).swap_remove(0);
        let best = Rule::basics().iter().fold(best, |best, basic| self.tidy(best, basic));
        (self.terms.effort.progress)(budget(self.terms.effort.most_trials()).saturating_sub(self.fights));
        (best, self.tried)
    }

    fn is_spent(&self) -> bool {
        self.races >= MAX_RACES || self.fights >= budget(self.terms.effort.most_trials())
    }

    fn share(&self, of: u64) -> u64 {
        (self.terms.effort.most_trials() / of).max(LEAST_FIGHTS)
    }

    /// `None` if no edit helps.
    fn climb(&mut self, foothold: &Draft) -> Option<Draft> {
        let mut best = self.improve(foothold)?;
        while !self.is_spent()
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
        let drafts = [vec![draft.clone()], self.phrasebook.neighbours(draft, &commands)].concat();
        self.tried += drafts.len() as u64 - 1;
        let finalists = self.hold(&drafts, |search, heat| {
            let mut left: Vec<usize> = (1..drafts.len()).collect();
            for (share, places) in STAGES {
                search.fight(heat, search.share(share), left.len());
                let mut merits = search.merits(heat, &left);
                merits.retain(|it| heat.contest.changed(it.draft) > 0 && it.net + CLEAR * it.error > 0.0);
                // What is less sure has more to show.
                merits.sort_by(|one, other| (other.net + other.error).total_cmp(&(one.net + one.error)));
                let through: Vec<usize> = merits.iter().take(places).map(|merit| merit.draft).collect();
                left.iter().filter(|draft| !through.contains(draft)).for_each(|&draft| heat.contest.retire(draft));
                left = through;
            }
            [0].into_iter().chain(left).map(|index| drafts[index].clone()).collect::<Vec<_>>()
        });
        let merits = self.measure_all(&finalists, self.share(FINAL));
        let clear = merits.into_iter().filter(|merit| merit.net > CLEAR * merit.error);
        clear.max_by(|one, other| one.net.total_cmp(&other.net)).map(|merit| finalists[merit.draft].clone())
    }

    /// Those that change some fight when they head the script.
    fn usable_commands(&mut self, draft: &Draft) -> Vec<Rule> {
        let commands = self.phrasebook.commands.clone();
        let headed = commands.iter().map(|command| self.phrasebook.insertion(draft, command.clone(), 0, false));
        let drafts: Vec<_> = [draft.clone()].into_iter().chain(headed).collect();
        self.hold(&drafts, |search, heat| {
            search.fight(heat, search.share(STAGES[0].0), commands.len());
            let in_use = |command: &Rule| draft.script.iter().any(|rule| rule.command == command.command);
            let usable = (1..).zip(&commands).filter(|&(arm, it)| heat.contest.changed(arm) > 0 || in_use(it));
            usable.map(|(_, command)| command.clone()).collect()
        })
    }

    /// Takes out each line, test and prefix that does not pay its toll.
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
        let tidied = draft.with_basic(basic, self.workshop.needs(basic));
        let is_harmless = self.hold(&[draft.clone(), tidied.clone()], |search, heat| {
            search.fight(heat, search.share(PRUNING), 1);
            heat.contest.changed(1) == 0
        });
        if is_harmless { tidied } else { draft }
    }

    fn is_no_worse(&mut self, draft: &Draft, simpler: &Draft) -> bool {
        self.tried += 1;
        self.hold(&[draft.clone(), simpler.clone()], |search, heat| {
            let mut stage = |share, errors: f64| {
                search.fight(heat, search.share(share), 1);
                let merit = search.merits(heat, &[1]).pop();
                heat.contest.changed(1) == 0 || merit.is_some_and(|merit| merit.net + errors * merit.error > 0.0)
            };
            stage(STAGES[1].0, CLEAR) && stage(PRUNING, -0.5)
        })
    }

    /// The best first, tolls included.
    fn rank(&mut self, drafts: &[Draft], trials: u64) -> Vec<Draft> {
        let merits = self.measure_all(drafts, trials);
        let net = |draft| if draft == 0 { Some(0.0) } else { Some(merits.iter().find(|it| it.draft == draft)?.net) };
        let mut order: Vec<_> = (0..drafts.len()).map(|draft| (net(draft).unwrap_or(f64::MIN), draft)).collect();
        order.sort_by(|one, other| other.0.total_cmp(&one.0));
        order.into_iter().map(|(_, draft)| drafts[draft].clone()).collect()
    }

    fn toll_at(&mut self, draft: &Draft) -> f64 {
        self.hold(std::slice::from_ref(draft), |search, heat| {
            let trials = search.share(PRUNING);
            heat.contest.fight_to(trials, search.terms.effort.progress);
            let error = heat.contest.estimate(0, search.terms.measure).map_or(0.0, |estimate| estimate.std_error());
            (TOLL * error * (trials as f64).sqrt()).max(LEAST_TOLL)
        })
    }

    fn measure_all(&mut self, drafts: &[Draft], trials: u64) -> Vec<Merit> {
        self.hold(drafts, |search, heat| {
            search.fight(heat, trials, drafts.len() - 1);
            search.merits(heat, &(1..drafts.len()).collect::<Vec<_>>())
        })
    }

    /// Sets up a heat on fights that no other has had.
    fn hold<T>(&mut self, drafts: &[Draft], judge: impl FnOnce(&mut Self, &mut Heat<'_>) -> T) -> T {
        self.stretches += 1;
        let encounters: Vec<Encounter> = drafts.par_iter().map(|draft| self.workshop.build(draft)).collect();
        let mut contest = Contest::new(encounters.iter().map(|it| (it, self.terms.seed)), stretch(self.stretches));
        (0..drafts.len()).for_each(|arm| contest.take_experts(arm, Source::Borrowed(self.terms.experts)));
        let watches =
            (0..drafts.len()).map(|arm| contest.watch(&[(0, self.terms.measure), (arm, self.terms.measure)])).collect();
        judge(self, &mut Heat { contest, watches, drafts })
    }

    fn fight(&mut self, heat: &mut Heat<'_>, trials: u64, challengers: usize) {
        if challengers > 0 {
            self.fights += trials.saturating_sub(heat.contest.trials(0)) * (1 + challengers as u64);
            heat.contest.fight_to(trials, self.terms.effort.progress);
        }
    }

    /// A draft under which the metric has no value has no merit.
    fn merits(&self, heat: &Heat<'_>, drafts: &[usize]) -> Vec<Merit> {
        let burden = heat.drafts[0].burden();
        let merit = |&draft: &usize| {
            let gain = heat.contest.difference(heat.watches[draft])?.estimate;
            let toll = self.toll * (heat.drafts[draft].burden() - burden);
            Some(Merit { draft, net: self.terms.sense.merit(gain.value()) - toll, error: gain.std_error() })
        };
        drafts.iter().filter_map(merit).collect()
    }
}
