//! Ratings: the ladder with the rated ships marked, and each one's matchups, price and flags.

use serde_json::{Value, json};

use super::{Answer, charts, estimate_json, row, sheet, words};
use crate::report::chart::{Axis, HeatMap, Interval, Intervals, Rule, Spot, Tone, Unit};
use crate::report::data::sheet::{Cell, Sheet, cells};
use crate::report::document::{Block, MOST_ALIKE, Span, Table, Text, Topic, row, text};
use crate::report::number::{chance_with_interval, counted, percent, percent_to, thousands};
use crate::rules::Keyword;
use crate::study::{Flag, Ladder, LadderEntry, Matchup, Metric, PriceVerdict, Rated, Ratings, Sample, TieWorth};

const BAR_WIDTH: usize = 12;
const SCORE: &str = "A score is the share of duels won, plus half of those that nobody wins.";
/// With every score this near to 0 or to 1, the field cannot place a ship.
const ROUT: f64 = 0.01;

impl LadderEntry {
    /// `1612 (1609 to 1615)`.
    fn rating_in_words(&self) -> Text {
        words::value_with_interval(&Metric::rating(""), self.rating)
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
    fn verdict(&self, ladder: &Ladder) -> Text {
        let others: Vec<_> = ladder.entries.iter().filter(|entry| entry.name != self.entry.name).collect();
        let between = match (self.place.checked_sub(2).and_then(|above| others.get(above)), others.get(self.place - 1))
        {
            (Some(above), Some(below)) => format!("between {} and {}", above.name, below.name),
            (Some(above), None) => format!("below {}", above.name),
            (None, below) => format!("above {}", below.map_or("", |entry| &entry.name)),
        };
        let (name, rating, worth) = (&self.entry.name, self.entry.rating_in_words(), self.tie_worth.in_words());
        let place = format!("{} of {}", ordinal(self.place), others.len() + 1);
        let mut text = text!("{} rates {}: {}, {}. It is worth {} TIE/LNs", name, rating, place, between, worth);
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
        grave.fold(text, |text, flag| text!("{} {}", text, flag.in_words()))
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

impl Ladder {
    fn prices(&self) -> Option<Block> {
        let spot = |(entry, rated): (&LadderEntry, Option<&Rated>)| {
            let x = entry.price.filter(|&price| price > 0)? as f64;
            Some(Spot { name: entry.name.clone(), x, y: entry.rating.value(), marked: rated.is_some() })
        };
        let spots: Vec<Spot> = self.everyone().into_iter().filter_map(spot).collect();
        let unpriced = self.rated.iter().filter(|rated| spots.iter().all(|spot| spot.name != rated.entry.name));
        let (rule, note) = match &Vec::from_iter(unpriced.map(|rated| &rated.entry))[..] {
            [] => (None, ""),
            [only] => (Some(Rule { value: only.rating.value(), label: format!("{}: no price", only.name) }), ""),
            _ => (None, " Ships without a price are left out."),
        };
        let note = format!("Bargains lie up and to the left.{note}");
        (spots.len() > 1)
            .then(|| Block::chart(Topic::Prices, "Rating against price", note, charts::prices(spots, rule)))
    }

    fn all_matchups(&self) -> Block {
        let scores = self.rated.iter().flat_map(|rated| {
            self.entries.iter().map(|rival| Some(rated.matchups.iter().find(|it| it.opponent == rival.name)?.score))
        });
        let chart = HeatMap {
            rows: ("Ship".to_owned(), self.rated.iter().map(|rated| rated.entry.name.clone()).collect()),
            columns: ("Against".to_owned(), self.entries.iter().map(|entry| entry.name.clone()).collect()),
            shade: Axis::chance("Score of the row's ship"),
            cells: scores.collect(),
        };
        Block::chart(Topic::Matchups, "The matchups", SCORE, chart)
    }
}

impl Ratings {
    fn ladder_chart(&self, ladder: &Ladder) -> Block {
        let everyone = ladder.everyone();
        let ratings = || everyone.iter().map(|(entry, _)| entry.rating.value());
        let (floor, top) = (ratings().fold(f64::MAX, f64::min) - 100.0, ratings().fold(f64::MIN, f64::max));
        let rows = everyone.iter().map(|(entry, rated)| {
            row![
                format!("{} {}", if rated.is_some() { '▶' } else { ' ' }, entry.name),
                entry.crew(),
                self.is_scripted.then_some(&entry.policy),
                Span::Bar { share: (entry.rating.value() - floor) / (top - floor), width: BAR_WIDTH },
                entry.rating_in_words(),
                entry.price.map_or(words::NOTHING.to_owned(), credits),
                rated.map(|rated| rated.tie_worth.in_words()),
            ]
        });
        let table = Table::new(["  ship", "crew", "best policy", "", "rating", "credits", "TIE/LNs"], 4, rows);
        let rows = everyone.iter().map(|(entry, rated)| {
            let tone = if rated.is_some() { Tone::Blue } else { Tone::Grey };
            Some(Interval::of(&entry.name, entry.rating, tone)?.marked(rated.is_some()))
        });
        let (title, chart) =
            (format!("The ladder: {}", ladder.name), charts::levels("Ship", &Metric::rating(""), rows));
        let note = "Diamonds mark the ships being rated, and whiskers are 95% intervals.";
        Block::chart(Topic::Ladder, title, note, chart).with_table(table.without_empty_columns())
    }

    fn matchups(&self, rated: &Rated) -> [Block; 3] {
        let (name, ranges) =
            (&rated.entry.name, Vec::from_iter(self.ranges.iter().map(|range| range.word().to_owned())));
        let rows = rated.matchups.iter().map(|Matchup { opponent, score, by_range, .. }| {
            let overall =
                row![opponent, Span::Bar { share: score.value(), width: BAR_WIDTH }, chance_with_interval(*score)];
            overall.into_iter().chain(by_range.iter().map(|score| percent_to(score.value(), 0).into())).collect()
        });
        let table = Table::new(["against", "", "score"].into_iter().chain(ranges.iter().map(String::as_str)), 2, rows);
        let row = |Matchup { opponent, score, .. }: &Matchup| match score.interval() {
            (low, _) if low > 0.5 => Interval::of(opponent, *score, Tone::Blue),
            (_, high) if high < 0.5 => Interval::of(opponent, *score, Tone::Red),
            _ => Interval::of(opponent, *score, Tone::Grey),
        };
        let overall = Intervals::new("Against", "Score", Unit::Chance, rated.matchups.iter().filter_map(row).collect())
            .with_bars()
            .with_rule(Some(Rule { value: 0.5, label: "even".to_owned() }));
        let by_range = (ranges.len() > 1).then(|| HeatMap {
            rows: ("Against".to_owned(), rated.matchups.iter().map(|it| it.opponent.clone()).collect()),
            columns: ("Starting range".to_owned(), ranges),
            shade: Axis::chance("Score"),
            cells: rated.matchups.iter().flat_map(|it| &it.by_range).copied().map(Some).collect(),
        });
        let by_range =
            by_range.map(|it| Block::chart(Topic::Ranges, format!("Matchups of {name}, by range"), SCORE, it));
        [
            Block::chart(Topic::Matchups, format!("Matchups of {name}"), SCORE, overall).with_table(table),
            Block::Detail(by_range.into_iter().collect()),
            Block::list(rated.remarks().into_iter().chain(rated.flags.iter().map(Flag::in_words))),
        ]
    }

    pub fn play_in_words(&self) -> &'static str {
        if self.is_scripted {
            "All follow stock policies, and the intervals do not allow for better play."
        } else {
            "All are experts who have practised each matchup, and the intervals include the luck of that practice."
        }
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
    const USES_THE_SCENARIOS_PILOTS: bool = false;

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn is_about_ratings(&self) -> bool {
        true
    }

    fn sentence(&self) -> Text {
        let of_ladder = |ladder: &Ladder| match &ladder.rated[..] {
            [best, .., worst] if self.rated().count() > MOST_ALIKE => {
                let [best, worst] =
                    [best, worst].map(|it| format!("{} at {:.0}", it.entry.name, it.entry.rating.value()));
                let above = ladder.rated.iter().filter(|rated| rated.place == 1 && !rated.in_field).count();
                let above = if above > 0 { format!(" {above} of them would top the ladder.") } else { String::new() };
                let (count, field) = (ladder.rated.len(), &ladder.name);
                format!(
                    "Of {count} ships rated against those of {field}, the strongest is {best}, and the weakest {worst}.{above}"
                )
                .into()
            }
            few => Text::join(few.iter().map(|rated| rated.verdict(ladder)), " "),
        };
        Text::join(self.ladders.iter().map(of_ladder), " ")
    }

    fn blocks(&self) -> Vec<Block> {
        let (is_detailed, mut blocks) = (self.rated().count() <= MOST_ALIKE, Vec::new());
        for ladder in &self.ladders {
            blocks.push(self.ladder_chart(ladder));
            blocks.extend(ladder.prices().into_iter().chain((!is_detailed).then(|| ladder.all_matchups())));
        }
        if is_detailed {
            blocks.extend(self.rated().flat_map(|(_, rated)| self.matchups(rated)));
        } else {
            let each =
                self.rated().flat_map(|(ladder, it)| [(0, it.verdict(ladder)), (1, it.remarks().join(" ").into())]);
            let flags = self.rated().filter(|(_, it)| !it.flags.is_empty());
            let flags = flags
                .map(|(_, it)| text!("{}: {}", &it.entry.name, Text::join(it.flags.iter().map(Flag::in_words), " ")));
            blocks.push(Block::Detail(vec![Block::section("Each ship", [Block::Outline(each.collect())])]));
            blocks.push(Block::section("Flags", [Block::list(flags)]));
        }
        blocks.push(Block::note(format!(
            "The same character, {}, flies every ship, TIE/LNs included, and mans each single turret. {} A field's mean \
             rating is 1500, and 400 more wins ten fights to one.",
            self.crew,
            self.play_in_words()
        )));
        blocks
    }

    fn sheet(&self) -> Sheet {
        let rows = self.ladders.iter().flat_map(|ladder| {
            (1..).zip(ladder.everyone()).flat_map(|(place, (entry, rated))| self.rows(ladder, place, entry, rated))
        });
        sheet(["ladder", "place", "policy", "price", "opponent", "range", "crew", "character"], rows)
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
