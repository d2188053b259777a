//! Where a ship stands in its field, and what its matchups say of it.

use super::flags::{Flag, flags};
use super::trial::{Leg, Style, Trial};
use super::{Arena, Contender, Flown, Lineup, Placing, PriceVerdict, Scorecard, TieWorth};
use crate::rules::VehicleKind;
use crate::stats::Estimate;
use crate::study::Refusal;

const LIKENESSES: usize = 2;
/// After the nearest, a ship is not called alike if its scores are typically further off than this.
const UNLIKE: f64 = 0.2;
/// Up to `PEERS` ships are about as strong: those whose ratings are nearest, and within `PEER_GAP`.
const PEERS: usize = 3;
const PEER_GAP: f64 = 75.0;

#[derive(Clone, Debug)]
pub struct Ladder {
    /// The field's name, such as `starfighters`.
    pub name: String,
    pub caveat: Option<&'static str>,
    /// The field's single ships, strongest first. Empty if they are too many to rate.
    pub entries: Vec<LadderEntry>,
    /// The ships that were asked about, strongest first.
    pub rated: Vec<Rated>,
}

#[derive(Clone, Debug)]
pub struct LadderEntry {
    /// No two on a ladder are alike: a changed stock ship is `y-wing (yours)`.
    pub name: String,
    pub title: Option<String>,
    pub kind: Option<VehicleKind>,
    pub rating: Estimate,
    /// Its score against the whole field.
    pub by_trial: [Estimate; 3],
    pub by_leg: [Estimate; 4],
    /// By leg.
    pub styles: [Style; 4],
    pub crew: String,
    pub price: Option<i64>,
}

#[derive(Clone, Debug)]
pub struct Rated {
    pub entry: LadderEntry,
    /// Whether it is itself one of the field's entries.
    pub in_field: bool,
    /// From 1, among itself and the field's other single ships, of which there are `of` in all.
    pub place: usize,
    pub of: usize,
    /// The best first. One of the field meets itself too.
    pub matchups: Vec<Matchup>,
    /// The ships of the field whose own matchups are nearest to these.
    pub most_like: Vec<String>,
    /// Only for a starship.
    pub tie_worth: Option<TieWorth>,
    /// The priced ships of the field that are about as strong, the cheapest first.
    pub peers: Vec<(String, i64)>,
    /// The priced ships of the field that are next below it and next above, however far.
    pub weaker: Option<(String, i64)>,
    pub stronger: Option<(String, i64)>,
    /// `None` unless the books' prices follow strength closely enough to say.
    pub bargain: Option<PriceVerdict>,
    pub flags: Vec<Flag>,
    /// The stats and weapons that made no difference to any of its fights.
    pub unused: Vec<String>,
    pub placing: Option<Placing>,
}

#[derive(Clone, Debug)]
pub struct Matchup {
    pub opponent: String,
    /// Wins, and half of the draws and timeouts, with each trial counting for a third.
    pub score: Estimate,
    pub by_leg: [Estimate; 4],
    /// In the order of [`super::Ratings::bouts`].
    pub by_bout: Vec<Estimate>,
    /// The share of draws and timeouts.
    pub undecided: f64,
    /// Over all the bouts.
    pub trials: u64,
}

impl Ladder {
    pub(super) fn new(lineup: &Lineup, mut entries: Vec<LadderEntry>, mut rated: Vec<Rated>) -> Self {
        entries.sort_by(|one, other| other.rating.value().total_cmp(&one.rating.value()));
        rated.sort_by(|one, other| other.entry.rating.value().total_cmp(&one.entry.rating.value()));
        Self { name: lineup.name(), caveat: lineup.fields.iter().find_map(|field| field.caveat), entries, rated }
    }

    /// The field and the rated ships together, strongest first.
    pub fn everyone(&self) -> Vec<(&LadderEntry, Option<&Rated>)> {
        let field = self.entries.iter().map(|entry| (entry, self.rated.iter().find(|it| it.entry.name == entry.name)));
        let newcomers = self.rated.iter().filter(|rated| !rated.in_field).map(|rated| (&rated.entry, Some(rated)));
        let mut everyone: Vec<_> = field.chain(newcomers).collect();
        everyone.sort_by(|one, other| other.0.rating.value().total_cmp(&one.0.rating.value()));
        everyone
    }
}

/// One ship's fights with a field.
pub(super) struct Performance {
    pub entry: LadderEntry,
    pub flown: Flown,
    card: Scorecard,
}

impl Performance {
    pub fn of(arena: &Arena<'_>, ship: &Contender) -> Result<Self, Refusal> {
        let (flown, card) = arena.rate(ship)?;
        let entry = LadderEntry {
            name: ship.name.clone(),
            title: ship.class.title.clone(),
            kind: ship.class.kind,
            rating: card.rating(),
            by_trial: Trial::ALL.map(|trial| card.of_trial(trial)),
            by_leg: Leg::ALL.map(|wanted| card.mean(|_, leg| leg == wanted)),
            styles: flown.styles,
            crew: ship.crew.to_string(),
            price: ship.class.price,
        };
        Ok(Self { entry, flown, card })
    }

    /// The root mean square of the gaps between the two ships' scores.
    fn distance_from(&self, other: &Self) -> f64 {
        let pairs = self.card.scores.iter().flatten().zip(other.card.scores.iter().flatten());
        let gaps: Vec<_> = pairs.map(|(ours, theirs)| ours.by_dice().value() - theirs.by_dice().value()).collect();
        (gaps.iter().map(|gap| gap * gap).sum::<f64>() / gaps.len() as f64).sqrt()
    }

    fn matchup(&self, index: usize, rival: &Contender) -> Matchup {
        let (card, scores) = (&self.card, &self.card.scores[index]);
        let trials = scores.iter().map(|score| score.fights()).sum();
        Matchup {
            opponent: rival.name.clone(),
            score: card.mean(|rival, _| rival == index),
            by_leg: Leg::ALL.map(|wanted| card.mean(|rival, leg| (rival, leg) == (index, wanted))),
            by_bout: scores.iter().map(|&score| card.estimate(score)).collect(),
            undecided: scores.iter().map(|score| score.undecided()).sum::<u64>() as f64 / trials as f64,
            trials,
        }
    }

    /// `field` has those of the `rivals` that have ratings. What takes more fights to find out is left empty.
    pub fn judge(&self, rivals: &[Contender], field: &[&Self], placing: Option<Placing>) -> Rated {
        let (name, rating) = (&self.entry.name, self.entry.rating.value());
        let mut matchups: Vec<_> = rivals.iter().enumerate().map(|(index, rival)| self.matchup(index, rival)).collect();
        matchups.sort_by(|one, other| other.score.value().total_cmp(&one.score.value()));
        let nearest = |distance: &dyn Fn(&Self) -> f64| {
            let mut others: Vec<_> =
                field.iter().filter(|it| it.entry.name != *name).map(|&it| (distance(it), &it.entry)).collect();
            others.sort_by(|one, other| one.0.total_cmp(&other.0));
            others.into_iter()
        };
        let priced = |wanted: fn(f64) -> bool| {
            let others = nearest(&|it| (it.entry.rating.value() - rating).abs());
            others
                .filter(move |(_, it)| wanted(it.rating.value() - rating))
                .filter_map(|(_, it)| Some((it.name.clone(), it.price?)))
        };
        let mut peers: Vec<_> = priced(|lead| lead.abs() <= PEER_GAP).take(PEERS).collect();
        peers.sort_by_key(|&(_, price)| price);

        let others: Vec<_> =
            rivals.iter().filter(|it| it.name != *name).map(|it| (it.name.as_str(), &it.class)).collect();
        // With one rival, there is nothing to choose between.
        let alike =
            nearest(&|it| self.distance_from(it)).take(LIKENESSES.min(others.len().saturating_sub(1))).enumerate();
        let alike = alike.filter(|&(index, (distance, _))| index == 0 || distance <= UNLIKE);
        let stronger_ships = match field {
            [] => matchups.iter().filter(|it| it.opponent != *name && it.score.value() < 0.5).count(),
            _ => field.iter().filter(|it| it.entry.rating.value() > rating).count(),
        };
        Rated {
            entry: self.entry.clone(),
            in_field: field.iter().any(|it| it.entry.name == *name),
            place: 1 + stronger_ships,
            of: 1 + rivals.iter().filter(|it| it.count == 1 && it.name != *name).count(),
            most_like: alike.map(|(_, (_, it))| it.name.clone()).collect(),
            tie_worth: None,
            weaker: priced(|lead| lead <= 0.0).next(),
            stronger: priced(|lead| lead > 0.0).next(),
            bargain: self.entry.price.and_then(|price| placing.as_ref()?.prices?.judge(rating, price)),
            flags: flags(&self.flown.ship.class, &others, &matchups),
            unused: Vec::new(),
            placing,
            matchups,
            peers,
        }
    }
}
