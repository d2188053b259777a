//! Where a ship stands in its field, and what its matchups say of it.

use super::Placing;
use super::duel::TieWorth;
use super::flags::{Flag, flags};
use super::score::Score;
use crate::rules::ShipClass;
use crate::stats::Estimate;

const LIKENESSES: usize = 2;
/// After the nearest, a ship is not called alike if its scores are typically further off than this.
const UNLIKE: f64 = 0.2;
/// A price is compared with up to `PEERS` ships whose ratings are nearest, and within `PEER_GAP`.
const PEERS: usize = 3;
const PEER_GAP: f64 = 150.0;
/// A price within this factor of the peers' range is fair.
const PRICE_SLACK: f64 = 1.1;

#[derive(Clone, Debug)]
pub struct Ladder {
    /// The field's name, such as `silhouette 4`.
    pub name: String,
    /// The field, strongest first. Its mean rating is 1500.
    pub entries: Vec<LadderEntry>,
    /// The ships that were asked about, strongest first.
    pub rated: Vec<Rated>,
}

#[derive(Clone, Debug)]
pub struct LadderEntry {
    /// No two on a ladder are alike: a changed stock ship is `y-wing (yours)`.
    pub name: String,
    pub title: Option<String>,
    /// A ship 400 above another wins ten fights for each that it loses.
    pub rating: Estimate,
    /// `expert`, or else its best stock policy, and for a large ship that of its batteries.
    pub policy: String,
    /// Besides its pilot: gunners of single turrets, and crews of batteries.
    pub gunners: [usize; 2],
    pub price: Option<i64>,
}

#[derive(Clone, Debug)]
pub struct Rated {
    pub entry: LadderEntry,
    /// Whether it is itself one of the field, and so already on the ladder.
    pub in_field: bool,
    /// From 1, among itself and the field.
    pub place: usize,
    /// The best first.
    pub matchups: Vec<Matchup>,
    /// The ships of the field whose own matchups are nearest to these.
    pub most_like: Vec<String>,
    pub tie_worth: TieWorth,
    /// The priced ships of the field that are about as strong, the cheapest first.
    pub peers: Vec<(String, i64)>,
    /// The priced ships of the field that are next below it and next above, however far.
    pub weaker: Option<(String, i64)>,
    pub stronger: Option<(String, i64)>,
    /// Its price against the books' prices if it has a place among them, else against its peers, else against `weaker`
    /// and `stronger`. `None` if it has no price, or if those do not settle it.
    pub bargain: Option<PriceVerdict>,
    pub flags: Vec<Flag>,
    /// The stats and weapons that made no difference to any of its duels.
    pub unused: Vec<String>,
    pub placing: Option<Placing>,
}

#[derive(Clone, Debug)]
pub struct Matchup {
    pub opponent: String,
    /// Wins, and half of the draws and timeouts.
    pub score: Estimate,
    /// In the order of [`super::Ratings::ranges`].
    pub by_range: Vec<Estimate>,
    /// The share of draws and timeouts.
    pub undecided: f64,
    /// Over all the ranges.
    pub trials: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum PriceVerdict {
    Cheap,
    Fair,
    Expensive,
}

impl Ladder {
    pub(super) fn new(name: &str, mut entries: Vec<LadderEntry>, mut rated: Vec<Rated>) -> Self {
        entries.sort_by(|one, other| other.rating.value().total_cmp(&one.rating.value()));
        rated.sort_by(|one, other| other.entry.rating.value().total_cmp(&one.entry.rating.value()));
        Self { name: name.to_owned(), entries, rated }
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

/// One ship's duels.
pub(super) struct Record<'r> {
    pub entry: LadderEntry,
    pub class: &'r ShipClass,
    pub place_in_field: Option<usize>,
    /// By rival, then by range. `None` against itself, and any other that it did not meet.
    pub scores: Vec<Option<Vec<Score>>>,
}

impl Record<'_> {
    /// The root mean square of the gaps between the two ships' scores. A ship is even with itself.
    fn distance_from(&self, other: &Self) -> f64 {
        let share = |record: &Self, rival: usize, range: usize| match &record.scores[rival] {
            Some(scores) => Some(scores[range].share()),
            None => (record.place_in_field == Some(rival)).then_some(0.5),
        };
        let ranges = self.scores.iter().flatten().next().map_or(0, Vec::len);
        let duels = (0..self.scores.len()).flat_map(|rival| (0..ranges).map(move |range| (rival, range)));
        let gaps: Vec<_> =
            duels.filter_map(|(rival, at)| Some(share(self, rival, at)? - share(other, rival, at)?)).collect();
        if gaps.is_empty() { 1.0 } else { (gaps.iter().map(|gap| gap * gap).sum::<f64>() / gaps.len() as f64).sqrt() }
    }

    pub fn judge(&self, field: &[Self], tie_worth: TieWorth, unused: Vec<String>, placing: Option<Placing>) -> Rated {
        let met = || field.iter().zip(&self.scores).filter_map(|(rival, scores)| Some((rival, scores.as_ref()?)));
        let others = || field.iter().filter(|rival| rival.place_in_field != self.place_in_field);
        let nearest = |distance: &dyn Fn(&Self) -> f64| {
            let mut rivals: Vec<_> = others().map(|rival| (distance(rival), rival)).collect();
            rivals.sort_by(|one, other| one.0.total_cmp(&other.0));
            rivals.into_iter()
        };
        let mut matchups: Vec<_> = met().map(|(rival, scores)| matchup(&rival.entry.name, scores)).collect();
        matchups.sort_by(|one, other| other.score.value().total_cmp(&one.score.value()));

        let rating = self.entry.rating.value();
        let lead = |rival: &Self| rival.entry.rating.value() - rating;
        let priced = |wanted: fn(f64) -> bool| {
            let rivals = nearest(&|rival| lead(rival).abs()).filter(move |(_, rival)| wanted(lead(rival)));
            rivals.filter_map(|(_, rival)| Some((rival.entry.name.clone(), rival.entry.price?)))
        };
        let mut peers: Vec<_> = priced(|lead| lead.abs() <= PEER_GAP).take(PEERS).collect();
        peers.sort_by_key(|&(_, price)| price);
        let (weaker, stronger) = (priced(|lead| lead <= 0.0).next(), priced(|lead| lead > 0.0).next());
        let by_the_books = |price| Some(placing.as_ref()?.prices?.judge(rating, price));
        let by_neighbours = |price| bargain_between(price, [&weaker, &stronger].map(|it| Some(it.as_ref()?.1)));

        // With one rival, there is nothing to choose between.
        let likenesses = LIKENESSES.min(matchups.len().saturating_sub(1));
        let alike = nearest(&|rival| self.distance_from(rival)).take(likenesses).enumerate();
        let alike = alike.filter(|&(index, (distance, _))| index == 0 || distance <= UNLIKE);
        let rivals: Vec<_> = others().map(|rival| (rival.entry.name.as_str(), rival.class)).collect();
        Rated {
            entry: self.entry.clone(),
            in_field: self.place_in_field.is_some(),
            place: 1 + field.iter().filter(|rival| rival.entry.rating.value() > rating).count(),
            most_like: alike.map(|(_, (_, rival))| rival.entry.name.clone()).collect(),
            tie_worth,
            bargain: self.entry.price.and_then(|price| {
                by_the_books(price).or_else(|| bargain(price, &peers)).or_else(|| by_neighbours(price))
            }),
            flags: flags(self.class, &rivals, &matchups),
            unused,
            placing,
            matchups,
            peers,
            weaker,
            stronger,
        }
    }
}

fn matchup(opponent: &str, scores: &[Score]) -> Matchup {
    let total = Score::total(scores);
    Matchup {
        opponent: opponent.to_owned(),
        score: total.estimate(),
        by_range: scores.iter().map(|score| score.estimate()).collect(),
        undecided: total.undecided() as f64 / total.fights() as f64,
        trials: total.fights(),
    }
}

fn bargain(price: i64, peers: &[(String, i64)]) -> Option<PriceVerdict> {
    let (price, lowest, highest) = (price as f64, peers.first()?.1 as f64, peers.last()?.1 as f64);
    Some(if price * PRICE_SLACK < lowest {
        PriceVerdict::Cheap
    } else if price > highest * PRICE_SLACK {
        PriceVerdict::Expensive
    } else {
        PriceVerdict::Fair
    })
}

/// By the prices of a far weaker ship and a far stronger one.
fn bargain_between(price: i64, [weaker, stronger]: [Option<i64>; 2]) -> Option<PriceVerdict> {
    match (weaker.map(|weaker| price <= weaker), stronger.map(|stronger| price >= stronger)) {
        (Some(true), Some(false) | None) => Some(PriceVerdict::Cheap),
        (Some(false) | None, Some(true)) => Some(PriceVerdict::Expensive),
        (Some(false), Some(false)) => Some(PriceVerdict::Fair),
        _ => None,
    }
}

#[cfg(test)]
#[test]
fn a_price_without_peers_is_judged_only_where_the_neighbours_settle_it() {
    let judged = |neighbours| [50, 150, 250].map(|price| bargain_between(price, neighbours));
    let [cheap, fair, expensive] = [PriceVerdict::Cheap, PriceVerdict::Fair, PriceVerdict::Expensive].map(Some);
    assert_eq!(judged([Some(100), Some(200)]), [cheap, fair, expensive]);
    assert_eq!(judged([Some(100), None]), [cheap, None, None]);
    assert_eq!(judged([None, Some(200)]), [None, None, expensive]);
    assert_eq!(judged([Some(200), Some(100)]), [cheap, None, expensive]);
}
