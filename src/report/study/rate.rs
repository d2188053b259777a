//! Ratings: the ladder with the rated ships marked, and each one's matchups, price and flags.

use serde_json::{Value, json};

use super::{Answer, estimate_json, row, sheet, words};
use crate::report::number::{chance_with_interval, counted, percent, percent_to, thousands};
use crate::report::sheet::{Cell, Sheet, cells};
use crate::report::terminal::{bar, table, wrapped};
use crate::rules::Keyword;
use crate::study::{Flag, Ladder, LadderEntry, Matchup, Metric, PriceVerdict, Rated, Ratings, Sample, TieWorth};

const BAR_WIDTH: usize = 12;
/// With more ships than this, the terminal shows no matchups.
const DETAILED: usize = 3;
/// With every score this near to 0 or to 1, the field cannot place a ship.
const ROUT: f64 = 0.01;

impl LadderEntry {
    /// `1612 (1609 to 1615)`.
    pub fn rating_in_words(&self) -> String {
        let (low, high) = self.rating.interval();
        format!("{:.0} ({low:.0} to {high:.0})", self.rating.value())
    }

    pub fn crew(&self) -> String {
        crew(self.gunners)
    }
}

/// `pilot`, `pilot, 2 gunners`.
pub(super) fn crew(gunners: [usize; 2]) -> String {
    let others = gunners.into_iter().zip(["gunner", "battery crew"]).filter(|&(count, _)| count > 0);
    others.fold("pilot".to_owned(), |text, (count, noun)| format!("{text}, {}", counted(count as u64, noun)))
}

impl TieWorth {
    /// `2.3`, `over 64`.
    pub fn in_words(self) -> String {
        match self {
            Self::About(count) => format!("{:.1}", count.value()),
            Self::MoreThan(count) => format!("over {count}"),
        }
    }
}

impl Flag {
    pub fn in_words(&self) -> String {
        let ships = words::list(self.ships());
        match self {
            Self::Invulnerable => "Nothing in the field can hurt it.".to_owned(),
            Self::ImmuneTo(_) => format!("Its armor is too much for {ships}."),
            Self::Harmless => "It can hurt nothing in the field.".to_owned(),
            Self::Outclasses(_) => format!("It matches or beats {ships} on every stat."),
            Self::Stalemates(_) => format!("Fights with {ships} often end with no winner, which scores a half."),
        }
    }
}

pub(super) fn credits(price: i64) -> String {
    thousands(price.unsigned_abs())
}

pub(super) fn ordinal(place: usize) -> String {
    let suffix = match (place % 10, place % 100) {
        (_, 11..=13) | (0 | 4.., _) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        _ => "rd",
    };
    format!("{place}{suffix}")
}

impl Rated {
    /// Its rating, place, worth and price, and any flag that makes it a cause for worry.
    pub fn verdict(&self, ladder: &Ladder) -> String {
        let others: Vec<_> = ladder.entries.iter().filter(|entry| entry.name != self.entry.name).collect();
        let between = match (self.place.checked_sub(2).and_then(|above| others.get(above)), others.get(self.place - 1))
        {
            (Some(above), Some(below)) => format!("between {} and {}", above.name, below.name),
            (Some(above), None) => format!("below {}", above.name),
            (None, below) => format!("above {}", below.map_or("", |entry| &entry.name)),
        };
        let (name, rating, worth) = (&self.entry.name, self.entry.rating_in_words(), self.tie_worth.in_words());
        let place = format!("{} of {}", ordinal(self.place), others.len() + 1);
        let mut text = format!("{name} rates {rating}: {place}, {between}. It is worth {worth} TIE/LNs");
        text += &match self.entry.price.map(credits).zip(self.bargain) {
            Some((price, PriceVerdict::Fair)) => format!(", and {price} credits is a fair price for that."),
            Some((price, bargain)) => format!(", and at {price} credits it is {bargain}."),
            None => ".".to_owned(),
        };
        if let Some(placing) = &self.placing {
            text += &format!(" It stands {}", placing.in_words());
            let range = placing.prices.map(|line| line.range(self.entry.rating.value()).map(credits));
            text +=
                &range.map_or(".".to_owned(), |[low, high]| format!(", whose prices suggest {low} to {high} credits."));
        }
        let grave =
            self.flags.iter().filter(|it| matches!(it, Flag::Invulnerable | Flag::Harmless | Flag::Outclasses(_)));
        grave.fold(text, |text, flag| format!("{text} {}", flag.in_words()))
    }

    /// A sentence each: what it is like, its best and worst matchups, and what ships as strong cost.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if !self.most_like.is_empty() {
            remarks.push(format!("It fights most like {}.", words::list(&self.most_like)));
        }
        let is_always = |score: f64| self.matchups.iter().all(|it| (it.score.value() - score).abs() <= ROUT);
        if is_always(1.0) {
            remarks.push("It wins nearly every fight, so it may be far stronger than its rating.".to_owned());
        } else if is_always(0.0) {
            remarks.push("It loses nearly every fight, so it may be far weaker than its rating.".to_owned());
        } else if let [best, .., worst] = &self.matchups[..] {
            let [best, worst] = [best, worst].map(|it| format!("{} ({})", it.opponent, percent(it.score.value())));
            remarks.push(format!("Its best matchup is {best}, and its worst {worst}."));
        }
        if !self.unused.is_empty() {
            remarks.push(format!("Its duels never used its {}.", words::list(&self.unused)));
        }
        if let Some(placing) = &self.placing {
            return [remarks, placing.remarks(self.entry.rating.value())].concat();
        }
        let peers = self.peers.iter().map(|(name, price)| format!("{} ({name})", credits(*price)));
        let neighbours = [("weaker", &self.weaker), ("stronger", &self.stronger)].map(|(word, ship)| {
            ship.as_ref().map(|(name, price)| format!("the {word} {name} costs {}", credits(*price)))
        });
        remarks.push(match (self.peers.len(), words::list(neighbours.iter().flatten())) {
            (0, neighbours) if neighbours.is_empty() => "No other ship of the field has a price.".to_owned(),
            (0, neighbours) => format!("No priced ship is about as strong: {neighbours}."),
            _ => format!("Ships about as strong cost {}.", words::list(peers)),
        });
        remarks
    }
}

impl Ratings {
    fn ladder_table(&self, ladder: &Ladder) -> String {
        let everyone = ladder.everyone();
        let ratings = || everyone.iter().map(|(entry, _)| entry.rating.value());
        let (floor, top) = (ratings().fold(f64::MAX, f64::min) - 100.0, ratings().fold(f64::MIN, f64::max));
        let rows = everyone.iter().map(|(entry, rated)| {
            let name = format!("{} {}", if rated.is_some() { '▶' } else { ' ' }, entry.name);
            let words = [name, entry.crew()].into_iter().chain(self.is_scripted.then(|| entry.policy.clone()));
            words
                .chain([
                    bar((entry.rating.value() - floor) / (top - floor), BAR_WIDTH),
                    entry.rating_in_words(),
                    entry.price.map_or(words::NOTHING.to_owned(), credits),
                    rated.map(|rated| rated.tie_worth.in_words()).unwrap_or_default(),
                ])
                .collect()
        });
        let words = ["  ship", "crew"].into_iter().chain(self.is_scripted.then_some("best policy"));
        let header: Vec<_> = words.chain(["", "rating", "credits", "TIE/LNs"]).collect();
        words::section(&format!("The ladder: {}", ladder.name), &table(&header, header.len() - 3, rows))
    }

    fn matchup_table(&self, rated: &Rated) -> String {
        let ranges = self.ranges.iter().map(|range| range.word());
        let header: Vec<_> = ["against", "", "score"].into_iter().chain(ranges).collect();
        let rows = rated.matchups.iter().map(|Matchup { opponent, score, by_range, .. }| {
            let overall = [opponent.clone(), bar(score.value(), BAR_WIDTH), chance_with_interval(*score)];
            overall.into_iter().chain(by_range.iter().map(|score| percent_to(score.value(), 0))).collect()
        });
        let remarks = rated.remarks().into_iter().chain(rated.flags.iter().map(Flag::in_words));
        let body = table(&header, 2, rows) + &remarks.map(|remark| wrapped(&remark, 2)).collect::<String>();
        words::section(&format!("Matchups of {}", rated.entry.name), &body)
    }

    pub fn play_in_words(&self) -> &'static str {
        if self.is_scripted {
            "All follow stock policies, and the intervals do not allow for better play."
        } else {
            "All are experts who have practised each matchup, and the intervals include the luck of that practice."
        }
    }

    fn flag_list(&self) -> Option<String> {
        let line = |(_, rated): (_, &Rated)| {
            let flags: Vec<_> = rated.flags.iter().map(Flag::in_words).collect();
            (!flags.is_empty()).then(|| wrapped(&format!("{}: {}", rated.entry.name, flags.join(" ")), 2))
        };
        let lines: String = self.rated().filter_map(line).collect();
        (!lines.is_empty()).then(|| words::section("Flags", &lines))
    }

    fn rows(&self, ladder: &Ladder, place: usize, entry: &LadderEntry, rated: Option<&Rated>) -> Vec<Vec<Cell>> {
        let row = |name: &str, estimate, trials, opponent: Option<&str>, range: Option<&str>| {
            let metric = Metric { subject: entry.name.clone(), name: name.to_owned(), is_chance: false };
            let price = entry.price.map(Cell::Signed);
            let (field, policy, character) = (ladder.name.as_str(), entry.policy.as_str(), self.character.as_str());
            let own = cells![field, place as u64, policy, price, opponent, range, entry.crew(), character];
            row(&self.sample, &metric, estimate, trials, own)
        };
        let mut rows = vec![row("rating", Some(entry.rating), self.sample.trials, None, None)];
        let Some(rated) = rated else { return rows };
        let worth = if let TieWorth::About(count) = rated.tie_worth { Some(count) } else { None };
        rows.push(row("tie_worth", worth, self.sample.trials, None, None));
        for Matchup { opponent, score, by_range, trials, .. } in &rated.matchups {
            rows.push(row("score", Some(*score), *trials, Some(opponent), None));
            let (each, ranges) = (trials / by_range.len() as u64, self.ranges.iter().zip(by_range));
            rows.extend(
                ranges.map(|(range, score)| row("score", Some(*score), each, Some(opponent), Some(range.word()))),
            );
        }
        rows
    }
}

impl Answer for Ratings {
    const COMMAND: &'static str = "rate";
    const COLUMNS: &'static [&'static str] =
        &["ladder", "place", "policy", "price", "opponent", "range", "crew", "character"];
    const USES_THE_SCENARIOS_PILOTS: bool = false;

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn is_about_ratings(&self) -> bool {
        true
    }

    fn sentence(&self) -> String {
        let of_ladder = |ladder: &Ladder| match &ladder.rated[..] {
            [best, .., worst] if self.rated().count() > DETAILED => {
                let [best, worst] =
                    [best, worst].map(|it| format!("{} at {:.0}", it.entry.name, it.entry.rating.value()));
                let above = ladder.rated.iter().filter(|rated| rated.place == 1 && !rated.in_field).count();
                let above = if above > 0 { format!(" {above} of them would top the ladder.") } else { String::new() };
                let (count, field) = (ladder.rated.len(), &ladder.name);
                format!(
                    "Of {count} ships rated against those of {field}, the strongest is {best}, and the weakest {worst}.{above}"
                )
            }
            few => few.iter().map(|rated| rated.verdict(ladder)).collect::<Vec<_>>().join(" "),
        };
        self.ladders.iter().map(of_ladder).collect::<Vec<_>>().join(" ")
    }

    fn tables(&self) -> String {
        let mut sections: Vec<_> = self.ladders.iter().map(|ladder| self.ladder_table(ladder)).collect();
        if self.rated().count() <= DETAILED {
            sections.extend(self.rated().map(|(_, rated)| self.matchup_table(rated)));
        } else {
            sections.extend(self.flag_list());
        }
        sections.push(words::footnote(&format!(
            "The same character, {}, flies every ship, TIE/LNs included, and mans each single turret. {} A field's mean \
             rating is 1500, and 400 more wins ten fights to one.",
            self.crew,
            self.play_in_words()
        )));
        sections.join("\n")
    }

    fn sheet(&self) -> Sheet {
        let rows = self.ladders.iter().flat_map(|ladder| {
            (1..).zip(ladder.everyone()).flat_map(|(place, (entry, rated))| self.rows(ladder, place, entry, rated))
        });
        sheet(Self::COLUMNS.iter().copied(), rows)
    }

    fn details(&self) -> Value {
        let flag = |flag: &Flag| json!({ "flag": <&str>::from(flag), "ships": flag.ships(), "text": flag.in_words() });
        let priced = |(name, price): &(String, i64)| json!({ "name": name, "price": price });
        let ship = |(ladder, rated): (&Ladder, &Rated)| {
            let (worth, least) = match rated.tie_worth {
                TieWorth::About(count) => (Some(count), None),
                TieWorth::MoreThan(count) => (None, Some(count)),
            };
            json!({
                "name": rated.entry.name,
                "ladder": ladder.name,
                "rating": estimate_json(Some(rated.entry.rating)),
                "place": rated.place,
                "of": ladder.entries.len() + usize::from(!rated.in_field),
                "policy": rated.entry.policy,
                "most_like": rated.most_like,
                "best_matchup": rated.matchups.first().map(|matchup| &matchup.opponent),
                "worst_matchup": rated.matchups.last().map(|matchup| &matchup.opponent),
                "tie_worth": estimate_json(worth),
                "tie_worth_over": least,
                "price": rated.entry.price,
                "peers": rated.peers.iter().map(priced).collect::<Value>(),
                "weaker": rated.weaker.as_ref().map(priced),
                "stronger": rated.stronger.as_ref().map(priced),
                "bargain": rated.bargain.map(|bargain| bargain.to_string()),
                "flags": rated.flags.iter().map(flag).collect::<Value>(),
                "crew": rated.entry.crew(),
                "unused": rated.unused,
                "books": rated.placing.as_ref().map(|placing| placing.to_json(rated.entry.rating.value())),
            })
        };
        json!({
            "crew": self.crew,
            "ranges": self.ranges.iter().map(|range| range.word()).collect::<Value>(),
            "ships": self.rated().map(ship).collect::<Value>(),
            "play": if self.is_scripted { "script" } else { "expert" },
        })
    }
}

#[cfg(test)]
#[test]
fn places_take_their_suffixes() {
    assert_eq!([1, 2, 3, 4, 10, 11, 13, 21].map(ordinal), ["1st", "2nd", "3rd", "4th", "10th", "11th", "13th", "21st"]);
}
