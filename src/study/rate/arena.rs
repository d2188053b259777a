//! Fights a ship against each rival of a field. Every ship gets the same dice, so its rating is the same whatever else
//! is rated, and two drafts of it differ by little but their figures.

use std::ops::{Range as Fights, RangeInclusive};

use rayon::prelude::*;

use super::conditions::{Conditions, Contender};
use super::score::{Score, Scorecard};
use super::trial::{Bout, Leg, PLAIN, Style};
use crate::pilot::{Length, PILOTS, Plan};
use crate::rules::Side;
use crate::runner::{fight_block, fold_blocks, practise};
use crate::scenario::{Encounter, Scenario, Ship};
use crate::stats::{EachRecord, Estimate, Record};
use crate::study::stat::{self, Stat, StatKind};
use crate::study::{Effort, Refusal, batch_start};
use crate::text::Name;

/// A style is picked on this many fights with each of at most so many rivals. Their dice do not depend on the seed, so
/// neither does the style, and a rating's interval need not allow for another one.
const PICKING_FIGHTS: u64 = 60;
const PICKING_RIVALS: usize = 12;
const PICKING_SEED: u64 = 0;
/// The rivals pick theirs against this many of one another, flown plainly.
const SPARRING_PARTNERS: usize = 4;
/// Each expert practises for this many times the trials, within these limits.
const PRACTICE_SHARE: u64 = 10;
const PRACTICE_FIGHTS: RangeInclusive<u64> = 20..=18_000;
/// A ship's worth in TIE/LNs is found by meeting each of these numbers of them in turn, until it loses.
const TIE_COUNTS: [u16; 13] = [1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 48, 64];
const TIE_SHARE: u64 = 10;
/// A stat is unused if changing it changes no fight. A few fights are tried first, since most stats show at once.
const PROBING: [u64; 2] = [4, 100];

/// How many TIE/LNs, each with the same pilot, make an even fight in the open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TieWorth {
    About(Estimate),
    /// Even this many do not beat it.
    MoreThan(u16),
}

/// A ship with its crew aboard, ready for each leg.
#[derive(Clone)]
pub struct Flown {
    pub ship: Contender,
    pub styles: [Style; 4],
    /// The first ship of each is this one.
    encounters: Vec<Encounter>,
}

pub struct Arena<'a> {
    conditions: &'a Conditions,
    effort: Effort<'a>,
    pub rivals: Vec<Flown>,
}

/// Each bout with each rival has a seed of its own, so that it can be written out as a scenario.
fn seed_of(seed: u64, rival: usize, bout: Bout) -> u64 {
    seed.wrapping_mul(1_000_000).wrapping_add(100 * rival as u64 + 10 * bout.leg as u64 + bout.range as u64)
}

/// At most `count` of the items, evenly spread.
fn spread<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    let count = count.min(items.len());
    (0..count).map(move |number| &items[(2 * number + 1) * items.len() / (2 * count)])
}

/// `ours`, with the rival in place of its enemies. That is far quicker than loading the two together.
fn meeting(ours: &Encounter, rival: &Flown, bout: Bout) -> Encounter {
    let theirs = rival.encounters[bout.leg.for_the_rival() as usize].ships[0].clone();
    let ships = vec![ours.ships[0].clone(), Ship { name: Name::new("rival"), side: Side::Second, listed: 1, ..theirs }];
    Encounter { ships, range: ours.converted_ranges[bout.range as usize], ..ours.clone() }
}

impl Flown {
    pub fn new(conditions: &Conditions, ship: &Contender, styles: [Style; 4]) -> Result<Self, Refusal> {
        let encounter = |(leg, style)| Ok(conditions.against_any_enemy(ship, leg, style)?.encounter().clone());
        let encounters = Leg::ALL.into_iter().zip(styles).map(encounter).collect::<Result<_, Refusal>>()?;
        Ok(Self { ship: ship.clone(), styles, encounters })
    }
}

impl<'a> Arena<'a> {
    pub fn new(conditions: &'a Conditions, rivals: &[Contender], effort: Effort<'a>) -> Result<Self, Refusal> {
        let partners = spread(rivals, SPARRING_PARTNERS).map(|it| Flown::new(conditions, it, [PLAIN; 4]));
        let sparring = Self { conditions, effort, rivals: partners.collect::<Result<_, _>>()? };
        let rivals = rivals.par_iter().map(|rival| sparring.in_its_best_styles(rival)).collect::<Result<_, _>>()?;
        Ok(Self { rivals, ..sparring })
    }

    pub fn trials(&self) -> u64 {
        self.effort.most_trials()
    }

    pub fn in_its_best_styles(&self, ship: &Contender) -> Result<Flown, Refusal> {
        let first = batch_start(1);
        let fights = first..first + PICKING_FIGHTS.min(self.trials());
        let best = |leg: Leg| {
            let is_open = |style: &&str| !self.conditions.dropped_verbs.iter().any(|verb| verb.is(style));
            let styles: Vec<_> = leg.styles(&ship.class).iter().copied().filter(is_open).collect();
            let bouts = self.conditions.bouts.iter().filter(|it| it.leg == leg);
            let tried = styles.par_iter().map(|&style| {
                let ours = self.conditions.against_any_enemy(ship, leg, style)?.encounter().clone();
                let duels = spread(&self.rivals, PICKING_RIVALS).zip(bouts.clone().cycle()).enumerate();
                let halves = duels.filter(|_| styles.len() > 1).map(|(index, (rival, &bout))| {
                    let seed = seed_of(PICKING_SEED, index, bout);
                    self.score(&Plan::new(&meeting(&ours, rival, bout)), seed, fights.clone()).halves()
                });
                Ok((halves.sum::<u64>(), style, ours))
            });
            let mut tried = tried.collect::<Result<Vec<_>, Refusal>>()?;
            tried.sort_by_key(|&(halves, ..)| std::cmp::Reverse(halves));
            Ok(tried.swap_remove(0))
        };
        let best = Leg::ALL.into_iter().map(best).collect::<Result<Vec<_>, Refusal>>()?;
        let styles = std::array::from_fn(|leg| best[leg].1);
        Ok(Flown { ship: ship.clone(), styles, encounters: best.into_iter().map(|(.., it)| it).collect() })
    }

    /// On the fights that the rating rests on.
    pub fn rate(&self, ship: &Contender) -> Result<(Flown, Scorecard), Refusal> {
        let flown = self.in_its_best_styles(ship)?;
        let card = if self.conditions.has_experts {
            self.by_experts(&flown)?
        } else {
            self.by_scripts(&flown, self.trials(), 0)
        };
        (self.effort.progress)(self.trials() * (self.rivals.len() * card.bouts.len()) as u64);
        Ok((flown, card))
    }

    /// A quick look at a ship with some `changes`, with the crew and the styles that it had. `None` if no file could hold them.
    pub fn try_out<'s>(
        &self,
        flown: &Flown,
        changes: impl IntoIterator<Item = &'s Stat>,
        fights: u64,
        batch: u64,
    ) -> Option<Scorecard> {
        let draft = Contender { crew: flown.ship.crew.clone(), ..flown.ship.edited(changes)? };
        let draft = Flown::new(self.conditions, &draft, flown.styles).ok()?;
        Some(self.by_scripts(&draft, fights, batch))
    }

    fn by_scripts(&self, flown: &Flown, fights: u64, batch: u64) -> Scorecard {
        let (bouts, first) = (&self.conditions.bouts, batch_start(batch));
        let against = |(index, rival): (usize, &Flown)| {
            let score = |&bout: &Bout| {
                let encounter = meeting(&flown.encounters[bout.leg as usize], rival, bout);
                self.score(&Plan::new(&encounter), seed_of(self.conditions.seed, index, bout), first..first + fights)
            };
            bouts.iter().map(score).collect()
        };
        Scorecard {
            bouts: bouts.clone(),
            scores: self.rivals.par_iter().enumerate().map(against).collect(),
            has_experts: false,
        }
    }

    /// Both crews practise each leg against one another, and fall back on their styles where they find nothing better.
    fn by_experts(&self, flown: &Flown) -> Result<Scorecard, Refusal> {
        let practice =
            Length::Fights((PRACTICE_SHARE * self.trials()).clamp(*PRACTICE_FIGHTS.start(), *PRACTICE_FIGHTS.end()));
        let against = |rival: usize| {
            let mut scores = Vec::new();
            for bouts in self.conditions.bouts.chunk_by(|one, next| one.leg == next.leg) {
                let scenarios =
                    bouts.iter().map(|&bout| self.scenario(flown, rival, bout)).collect::<Result<Vec<_>, _>>()?;
                let plans: Vec<_> = scenarios.iter().map(|it| Plan::new(it.encounter())).collect();
                let experts = practise(&plans, scenarios[0].seed(), practice, self.effort.progress);
                let fights = batch_start(0)..batch_start(0) + self.trials();
                let score = |(plan, it): (Plan<'_>, &Scenario)| {
                    self.score(&plan.with(experts.clone()), it.seed(), fights.clone())
                };
                scores.extend(plans.into_iter().zip(&scenarios).map(score));
            }
            Ok(scores)
        };
        let scores = (0..self.rivals.len()).into_par_iter().map(against).collect::<Result<_, Refusal>>()?;
        Ok(Scorecard { bouts: self.conditions.bouts.clone(), scores, has_experts: true })
    }

    /// One bout with one rival, as `run` and `replay` take it.
    pub fn scenario(&self, flown: &Flown, rival: usize, bout: Bout) -> Result<Scenario, Refusal> {
        let ships = [(flown, bout.leg), (&self.rivals[rival], bout.leg.for_the_rival())];
        let ships = ships.map(|(it, leg)| (&it.ship, it.styles[leg as usize]));
        self.conditions.matchup(bout, ships, seed_of(self.conditions.seed, rival, bout), self.trials())
    }

    fn score(&self, plan: &Plan<'_>, seed: u64, fights: Fights<u64>) -> Score {
        let count = |score: &mut Score, block: Fights<u64>| {
            let part = |pilot, fight| if plan.pilots() > 1 { pilot } else { fight as usize % PILOTS };
            let mut parts =
                plan.shares(block.clone()).flat_map(|(pilot, fights)| fights.map(move |it| part(pilot, it)));
            let mut note = |record: Record<'_, '_>| score.add(parts.next().unwrap_or(0), record.ending);
            fight_block(plan, seed, block, &mut EachRecord::new(&mut note));
            (self.effort.progress)(0);
        };
        fold_blocks(fights, plan.turns_per_round(), Score::default, count, Score::plus)
    }

    /// The number of TIEs at which the score is a half, interpolated between the two numbers on either side of it.
    pub fn tie_worth(&self, flown: &Flown, tie: &Contender) -> Result<TieWorth, Refusal> {
        let mut held: Option<(f64, Estimate)> = None;
        for count in TIE_COUNTS {
            let ties = Flown::new(self.conditions, &Contender { count, ..tie.clone() }, [PLAIN; 4])?;
            let fights = (TIE_SHARE * self.trials() / u64::from(count)).max(self.trials());
            let score = |&bout: &Bout| {
                let encounter = meeting(&flown.encounters[Leg::Open as usize], &ties, bout);
                let first = batch_start(count.into());
                self.score(&Plan::new(&encounter), seed_of(self.conditions.seed, 0, bout), first..first + fights)
            };
            let bouts = self.conditions.bouts.iter().filter(|bout| bout.leg == Leg::Open);
            let score = bouts.map(score).fold(Score::default(), Score::plus).by_dice();
            if score.value() >= 0.5 {
                held = Some((count.into(), score));
                continue;
            }
            // A ship that loses to one is worth twice its score: nothing if it never wins.
            let Some((fewer, better)) = held else {
                return Ok(TieWorth::About(Estimate::signed(2.0 * score.value(), 2.0 * score.error().0)));
            };
            let (gap, drop) = (f64::from(count) - fewer, better.value() - score.value());
            let along = (better.value() - 0.5) / drop;
            let errors = [(1.0 - along, better), (along, score)]
                .map(|(weight, it)| (gap / drop * weight * it.error().0, f64::INFINITY));
            return Ok(TieWorth::About(Estimate::with_errors(fewer + gap * along, errors)));
        }
        Ok(TieWorth::MoreThan(TIE_COUNTS[TIE_COUNTS.len() - 1]))
    }

    /// The stats that make no difference to any fight. A weapon whose damage is among them is listed once, by its name.
    pub fn unused_stats(&self, flown: &Flown) -> Vec<String> {
        let lengths = PROBING.map(|fights| fights.min(self.trials()));
        let before = lengths.map(|fights| Some(self.by_scripts(flown, fights, 0)));
        let is_unused = |stat: &Stat| {
            lengths.iter().zip(&before).all(|(&fights, it)| self.try_out(flown, [stat], fights, 0) == *it)
        };
        let mut unused: Vec<String> = Vec::new();
        for stat in stat::probes(&flown.ship.class) {
            if !unused.contains(&stat.owner) && is_unused(&stat) {
                let is_whole_weapon = stat.kind == StatKind::Weapon && stat.name == "damage";
                unused.push(if is_whole_weapon { stat.owner } else { stat.label() });
            }
        }
        unused
    }
}
