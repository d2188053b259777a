//! Which guide each side starts from. Small steps cannot find a gain that takes several changes at once, so whole
//! styles of play are tried first: as they are, and then the likeliest after some practice.

use rayon::prelude::*;
use strum::{EnumCount, VariantArray};

use super::Practice;
use super::training::{Stage, Training};
use crate::engine::Encounter;
use crate::rules::{BySide, Goal, Side};

/// The share of one pilot's practice that is spent on scoring one guide, or one pairing after its trial.
const SCORING: f32 = 0.08;
/// This much of the reward is for harm, so that a side that never wins still learns.
const HARM: f32 = 0.06;
/// A style gets a trial unless its guide trails by this much mean reward, and none is needed if it leads by as much.
const FAR_APART: f64 = 0.15;
/// The shared practice is in three stages. After each, a style that trails by this much is dropped.
const TRAILING: [f64; 3] = [0.06, 0.03, 0.0];
/// With experts on both sides there is time for only one stage of trial, after which a new style needs this lead.
const CLEAR_LEAD: f64 = 0.02;

/// The share of a stage once only one style is left.
const UNOPPOSED: f32 = 0.7;
const TRIAL: Stage = Stage {
    share: 0.5,
    rates: (1.0, 1.0),
    for_harm: HARM,
    is_unwanted: |it| it.times_best == 0 && 5 + it.times_favoured < it.times_open / 10,
};

/// Pruning is for good, and the first stage has the least to go on.
const FIRST_TRIAL: Stage =
    Stage { is_unwanted: |it| it.times_best == 0 && 5 + it.times_favoured < it.times_open / 30, ..TRIAL };

/// A seat has a guide for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Style {
    /// The seat's own policy.
    Own,
    Standard,
    HitAndRun,
    Flanker,
    Runner,
}

impl Style {
    /// The stock policy that guides a pilot. The rest of a crew keep to the standard one.
    pub fn stock_policy(self) -> Option<&'static str> {
        match self {
            Self::Own => None,
            Self::Standard => Some("standard"),
            Self::HitAndRun => Some("hit-and-run"),
            Self::Flanker => Some("flanker"),
            Self::Runner => Some("runner"),
        }
    }

    /// Whether it could make a difference to the side.
    fn is_open_to(self, encounter: &Encounter, side: Side) -> bool {
        let faction = &encounter.sides[side];
        let seats = encounter.seats().filter(|it| it.ship.side == side);
        let mut experts = seats.filter_map(|seat| Some((seat, seat.crew.policy.expert.as_ref()?)));
        let is_of_use = match self {
            Self::Own => return true,
            Self::Standard => return experts.any(|(_, it)| !it.guides[0].plays_like(&it.guides[self as usize])),
            Self::HitAndRun => !encounter.is_chase(),
            Self::Flanker => encounter.ships.iter().any(|ship| ship.side != side && ship.class.is_large()),
            Self::Runner => faction.goal != Goal::Defeat || faction.plays_for.is_some() || faction.wins_if.is_some(),
        };
        is_of_use && experts.any(|(seat, _)| seat.is_pilot())
    }
}

/// What a side's guides came to against the enemy's scripts.
#[derive(Clone, Copy)]
struct Shortlist {
    /// The better of its own policies and the standard ones.
    usual: Style,
    /// The best of the other styles, if it is close enough, with its lead.
    rival: Option<(Style, f64)>,
}

impl Shortlist {
    fn of(practice: &Practice<'_>, side: Side, first_fight: u64) -> Self {
        let is_open = |style: &Style| style.is_open_to(practice.plan().encounter, side);
        let styles: Vec<_> = Style::VARIANTS.iter().copied().filter(is_open).collect();
        if styles.len() == 1 {
            return Self { usual: Style::Own, rival: None };
        }
        let score = |style: Style| {
            let own = practice.following(side, style);
            let weights = BySide::new(|it| own.as_ref().filter(|_| it == side));
            (style, practice.score(weights, first_fight, SCORING, HARM)[side])
        };
        let mut ranked: Vec<_> = styles.into_par_iter().map(score).collect();
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        let (usual, others): (Vec<_>, Vec<_>) =
            ranked.into_iter().partition(|(style, _)| matches!(style, Style::Own | Style::Standard));
        let rival = others.first().map(|&(style, score)| (style, score - usual[0].1));
        Self { usual: usual[0].0, rival: rival.filter(|&(_, lead)| lead > -FAR_APART) }
    }
}

/// The practice that all the pilots share, with the best style for each side.
pub fn start<'p>(practice: &'p Practice<'p>, first_fight: u64) -> Training<'p> {
    let (scored_from, first_fight) = (first_fight, first_fight + (1 << 32));
    let shortlist = |side| Shortlist::of(practice, side, scored_from);
    let lists = BySide(rayon::join(|| shortlist(Side::First), || shortlist(Side::Second)).into());
    let usual = BySide::new(|side| lists[side].usual);
    let with = |side, style| BySide::new(|it| if it == side { style } else { usual[it] });
    let rivals: Vec<_> = Side::BOTH.into_iter().filter_map(|side| Some((side, lists[side].rival?))).collect();
    let pairings: Vec<_> = match rivals[..] {
        // An enemy that learns too may find an answer to it.
        [(side, (style, lead))] if lead > FAR_APART && !practice.is_self_play() => vec![with(side, style)],
        _ => [usual].into_iter().chain(rivals.iter().map(|&(side, (style, _))| with(side, style))).collect(),
    };
    // What only exploits a script is nothing to fall back on against experts.
    let best = |side: Side| lists[side].rival.filter(|&(_, lead)| lead > 0.0 && !practice.is_self_play());
    let scripts = BySide::new(|side| best(side).map_or(usual[side], |(style, _)| style));
    let mut field: Vec<_> = pairings.into_iter().map(|it| Training::new(practice, it, scripts, first_fight)).collect();
    for (stage, trailing) in (1..).zip(TRAILING) {
        let count = field.len();
        let share = if count == 1 { UNOPPOSED } else { TRIAL.share };
        let trial = Stage { share, ..if stage == 1 { FIRST_TRIAL } else { TRIAL } };
        field.par_iter_mut().for_each(|training| training.learn(trial, count));
        if count == 1 {
            continue;
        }
        let score = |training: &Training<'_>| {
            let share = (1 + stage) as f32 * SCORING;
            practice.score(BySide::new(|side| training.latest(side)), scored_from + (stage << 28), share, HARM)
        };
        let scores: Vec<_> = field.par_iter().map(score).collect();
        if practice.is_self_play() {
            let usual = field.remove(0);
            let tried = rivals.iter().map(|&(side, _)| side).zip(field.iter().zip(&scores[1..]));
            let mut ahead = tried.filter(|&(side, (_, score))| score[side] > scores[0][side] + CLEAR_LEAD);
            let first = ahead.next().map_or(usual, |(_, (training, _))| training.clone());
            field = vec![ahead.fold(first, |best, (side, (training, _))| best.with_side_of(training, side))];
        } else {
            let lead = scores[1][rivals[0].0] - scores[0][rivals[0].0];
            if lead.abs() >= trailing {
                field.remove(usize::from(lead <= 0.0));
            }
        }
    }
    field.remove(0)
}
