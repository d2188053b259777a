//! Ratings: the ladder with the rated ships marked, and each one's matchups, price and flags.

use serde_json::{Map, Value, json};

use super::{Answer, charts, estimate_json, row, sheet, words};
use crate::policy::EXPERT;
use crate::report::chart::{Axis, HeatMap, Interval, Intervals, Rule, Spot, Tone, Unit};
use crate::report::data::sheet::{Cell, Sheet, cells};
use crate::report::document::{Block, MOST_ALIKE, Span, Table, Text, Topic, row, text};
use crate::report::number::{chance_with_interval, percent, percent_to, thousands};
use crate::rules::Keyword;
use crate::stats::Estimate;
use crate::study::{
    Bout, Flag, Ladder, LadderEntry, Leg, Matchup, Metric, PriceVerdict, Rated, Ratings, SCALE, Sample, TieWorth, Trial,
};

const BAR_WIDTH: usize = 12;
const SCORE: &str = "A score is the share of fights won, plus half of those that nobody wins.";
/// With every score this near to 0 or to 1, the field cannot place a ship.
const ROUT: f64 = 0.02;
/// A score that is this far from the field's own is worth a word.
const NOTABLE: f64 = 0.1;
/// By leg, the words for a score that is well below, and well above. That in terrain is held against that in the open.
const TRAITS: [[&str; 2]; 4] = [
    ["weak in a stand-up fight", "a brawler"],
    ["worse among obstacles", "better among obstacles"],
    ["easy to catch", "hard to catch"],
    ["easy to run from", "hard to run from"],
];

impl LadderEntry {
    /// `1612 (1609 to 1615)`.
    fn rating_in_words(&self) -> Text {
        words::value_with_interval(&Metric::rating(""), self.rating)
    }

    /// By trial.
    pub(super) fn scores_in_words(&self) -> Vec<Text> {
        self.by_trial.iter().map(|score| percent_to(score.value(), 0).into()).collect()
    }

    /// Such as `a brawler` and `easy to run from`.
    fn traits(&self, field: &[LadderEntry]) -> Vec<&'static str> {
        let usual = |leg: Leg| match leg {
            Leg::Open => 0.5,
            Leg::Terrain => self.by_leg[Leg::Open as usize].value(),
            _ => field.iter().map(|it| it.by_leg[leg as usize].value()).sum::<f64>() / field.len() as f64,
        };
        let leads = Leg::ALL.map(|leg| self.by_leg[leg as usize].value() - usual(leg));
        let notable = leads.into_iter().zip(TRAITS).filter(|(lead, _)| lead.abs() >= NOTABLE);
        notable.map(|(lead, words)| words[usize::from(lead > 0.0)]).collect()
    }
}

pub(super) fn by_trial_json(scores: &[Estimate]) -> Value {
    let scores = Trial::ALL.iter().zip(scores).map(|(trial, &score)| (trial.to_string(), estimate_json(Some(score))));
    Some(scores.collect::<Map<_, _>>()).filter(|it| !it.is_empty()).into()
}

pub(super) fn method(crew: &str, has_experts: bool) -> Text {
    let play = if has_experts {
        text!("All are experts who have practised each matchup, and the intervals include the luck of that practice.")
    } else {
        text!("Each flies the stock style that suits it best; `--expert` asks about better play.")
    };
    text!(
        "Every ship has its own crew, with the character {} as pilot and at every gun. {} A ship rated 1500 wins half of \
         its fights with its field, and one rated 1900 ten for each that it loses. Ratings in different fields cannot be compared.",
        crew,
        play
    )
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
    /// Its rating, place, trials and price, and any flag that makes it a cause for worry.
    fn verdict(&self, ladder: &Ladder) -> Text {
        let others: Vec<_> = ladder.entries.iter().filter(|entry| entry.name != self.entry.name).collect();
        let between = match (self.place.checked_sub(2).and_then(|above| others.get(above)), others.get(self.place - 1))
        {
            (Some(above), Some(below)) => format!(", between {} and {}", above.name, below.name),
            (Some(above), None) => format!(", below {}", above.name),
            (None, below) => below.map(|entry| format!(", above {}", entry.name)).unwrap_or_default(),
        };
        let (name, place) = (&self.entry.name, format!("{} of {}{between}", ordinal(self.place), self.of));
        let mut text = text!("{} rates {}: {}.", name, self.entry.rating_in_words(), place);
        let [open, terrain, chase] = self.entry.by_trial.map(|score| percent_to(score.value(), 0));
        let traits = Some(words::list(self.entry.traits(&ladder.entries))).filter(|it| !it.is_empty());
        text += text!(
            " It scores {} in the open, {} in terrain and {} in a chase{}.",
            open,
            terrain,
            chase,
            traits.map(|it| format!(": {it}"))
        );
        if let Some(placing) = &self.placing {
            text += &format!(" It stands {}", placing.in_words());
            let range = placing.prices.and_then(|line| line.range(self.entry.rating.value())).map(|it| it.map(credits));
            text +=
                range.map_or(".".to_owned(), |[low, high]| format!(", whose prices suggest {low} to {high} credits."));
        }
        text += self.entry.price.map(credits).zip(self.bargain).map(|(price, bargain)| match bargain {
            PriceVerdict::Fair => format!(" Its {price} is a fair price."),
            _ => format!(" At {price} it is {bargain}."),
        });
        let grave =
            self.flags.iter().filter(|it| matches!(it, Flag::Invulnerable | Flag::Harmless | Flag::Outclasses(_)));
        grave.fold(text, |text, flag| text!("{} {}", text, flag.in_words()))
    }

    /// The best first.
    fn against_others(&self) -> impl DoubleEndedIterator<Item = &Matchup> {
        self.matchups.iter().filter(|it| it.opponent != self.entry.name)
    }

    /// A sentence each: what it is like, its best and worst matchups, and what ships as strong cost.
    pub fn remarks(&self) -> Vec<String> {
        let styles = Leg::ALL.iter().zip(self.entry.styles).map(|(leg, style)| format!("{style} ({leg})"));
        let is_one = self.entry.styles.iter().all(|&style| style == self.entry.styles[0]);
        let styles = if is_one { self.entry.styles[0].to_owned() } else { words::list(styles) };
        let mut remarks = vec![format!("Its crew: {}. Its style: {styles}.", self.entry.crew)];
        remarks.extend(self.tie_worth.map(|worth| format!("In the open it is worth {} TIE/LNs.", worth.in_words())));
        if !self.most_like.is_empty() {
            remarks.push(format!("It fights most like {}.", words::list(&self.most_like)));
        }
        let is_always = |score: f64| self.matchups.iter().all(|it| (it.score.value() - score).abs() <= ROUT);
        if is_always(1.0) {
            remarks.push("It wins nearly every fight, so it may be far stronger than its rating.".to_owned());
        } else if is_always(0.0) {
            remarks.push("It loses nearly every fight, so it may be far weaker than its rating.".to_owned());
        } else if let [best, .., worst] = &self.against_others().collect::<Vec<_>>()[..] {
            let [best, worst] = [best, worst].map(|it| format!("{} ({})", it.opponent, percent(it.score.value())));
            remarks.push(format!("Its best matchup is {best}, and its worst {worst}."));
        }
        if !self.unused.is_empty() {
            remarks.push(format!("Its fights never used its {}.", words::list(&self.unused)));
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
            let name = format!("{} {}", if rated.is_some() { '▶' } else { ' ' }, entry.name);
            let bar = Span::Bar { share: (entry.rating.value() - floor) / (top - floor), width: BAR_WIDTH };
            let worth = rated.and_then(|rated| rated.tie_worth).map(TieWorth::in_words);
            let price = entry.price.map_or(words::NOTHING.to_owned(), credits);
            [row![name, bar, entry.rating_in_words()], entry.scores_in_words(), row![price, worth]].concat()
        });
        let table = Table::new(["  ship", "", "rating", "open", "terrain", "chase", "credits", "TIE/LNs"], 2, rows);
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
        let name = &rated.entry.name;
        let rows = rated.matchups.iter().map(|Matchup { opponent, score, by_leg, .. }| {
            let overall =
                row![opponent, Span::Bar { share: score.value(), width: BAR_WIDTH }, chance_with_interval(*score)];
            overall.into_iter().chain(by_leg.iter().map(|score| percent_to(score.value(), 0).into())).collect()
        });
        let table = Table::new(["against", "", "score", "open", "terrain", "getaway", "pursuit"], 2, rows);
        let row = |Matchup { opponent, score, .. }: &Matchup| match score.interval() {
            (low, _) if low > 0.5 => Interval::of(opponent, *score, Tone::Blue),
            (_, high) if high < 0.5 => Interval::of(opponent, *score, Tone::Red),
            _ => Interval::of(opponent, *score, Tone::Grey),
        };
        let overall = Intervals::new("Against", "Score", Unit::Chance, rated.matchups.iter().filter_map(row).collect())
            .with_bars()
            .with_rule(Some(Rule { value: 0.5, label: "even".to_owned() }));
        let by_bout = HeatMap {
            rows: ("Against".to_owned(), rated.matchups.iter().map(|it| it.opponent.clone()).collect()),
            columns: (
                "Fight, and starting range".to_owned(),
                self.bouts.iter().map(|it| format!("{}, {}", it.leg, it.range)).collect(),
            ),
            shade: Axis::chance("Score"),
            cells: rated.matchups.iter().flat_map(|it| &it.by_bout).copied().map(Some).collect(),
        };
        [
            Block::chart(Topic::Matchups, format!("Matchups of {name}"), SCORE, overall).with_table(table),
            Block::Detail(vec![Block::chart(Topic::Ranges, format!("Matchups of {name}, by bout"), SCORE, by_bout)]),
            Block::list(rated.remarks().into_iter().chain(rated.flags.iter().map(Flag::in_words))),
        ]
    }

    /// `expert`, or its style in the open.
    fn policy(&self, entry: &LadderEntry) -> &'static str {
        if self.has_experts { EXPERT } else { entry.styles[Leg::Open as usize] }
    }

    fn rows(&self, ladder: &Ladder, place: usize, entry: &LadderEntry, rated: Option<&Rated>) -> Vec<Vec<Cell>> {
        let row = |name: &str, estimate, trials, opponent: Option<&str>, range: Option<&str>, trial: Option<String>| {
            let metric = Metric { subject: entry.name.clone(), name: name.to_owned(), ..Metric::default() };
            let (price, crew) = (entry.price.map(Cell::Signed), entry.crew.as_str());
            let (field, policy, character) = (ladder.name.as_str(), self.policy(entry), self.character.as_str());
            let own = cells![field, place as u64, policy, price, opponent, range, crew, character, trial, SCALE];
            row(&self.sample, &metric, estimate, trials, own)
        };
        let trials = self.sample.trials;
        let mut rows = vec![row("rating", Some(entry.rating), trials, None, None, None)];
        let by_trial = Trial::ALL.iter().zip(entry.by_trial);
        rows.extend(
            by_trial.map(|(trial, score)| row("trial_score", Some(score), trials, None, None, Some(trial.to_string()))),
        );
        let Some(rated) = rated else { return rows };
        let worth = if let Some(TieWorth::About(count)) = rated.tie_worth { Some(count) } else { None };
        rows.push(row("tie_worth", worth, trials, None, None, None));
        for matchup in &rated.matchups {
            let opponent = Some(matchup.opponent.as_str());
            rows.push(row("score", Some(matchup.score), matchup.trials, opponent, None, None));
            for (Bout { leg, range }, &score) in self.bouts.iter().zip(&matchup.by_bout) {
                rows.push(row("score", Some(score), trials, opponent, Some(range.word()), Some(leg.to_string())));
            }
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
                    "Of {count} ships rated against the field of {field}, the strongest is {best}, and the weakest {worst}.{above}"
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
            blocks.extend(ladder.caveat.map(Block::note));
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
        blocks.push(Block::note(method(&self.crew, self.has_experts)));
        blocks
    }

    fn sheet(&self) -> Sheet {
        let rows = self.ladders.iter().flat_map(|ladder| {
            (1..).zip(ladder.everyone()).flat_map(|(place, (entry, rated))| self.rows(ladder, place, entry, rated))
        });
        sheet(["ladder", "place", "policy", "price", "opponent", "range", "crew", "character", "trial", "scale"], rows)
    }

    fn details(&self) -> Value {
        let flag = |flag: &Flag| json!({ "flag": <&str>::from(flag), "ships": flag.ships(), "text": flag.in_words() });
        let priced = |(name, price): &(String, i64)| json!({ "name": name, "price": price });
        let ship = |(ladder, rated): (&Ladder, &Rated)| {
            let (worth, least) = match rated.tie_worth {
                Some(TieWorth::About(count)) => (Some(count), None),
                Some(TieWorth::MoreThan(count)) => (None, Some(count)),
                None => (None, None),
            };
            json!({
                "name": rated.entry.name,
                "ladder": ladder.name,
                "rating": estimate_json(Some(rated.entry.rating)),
                "place": rated.place,
                "of": rated.of,
                "policy": self.policy(&rated.entry),
                "most_like": rated.most_like,
                "best_matchup": rated.against_others().next().map(|matchup| &matchup.opponent),
                "worst_matchup": rated.against_others().next_back().map(|matchup| &matchup.opponent),
                "tie_worth": estimate_json(worth),
                "tie_worth_over": least,
                "price": rated.entry.price,
                "peers": rated.peers.iter().map(priced).collect::<Value>(),
                "weaker": rated.weaker.as_ref().map(priced),
                "stronger": rated.stronger.as_ref().map(priced),
                "bargain": rated.bargain.map(|bargain| bargain.to_string()),
                "flags": rated.flags.iter().map(flag).collect::<Value>(),
                "crew": rated.entry.crew,
                "unused": rated.unused,
                "books": rated.placing.as_ref().map(|placing| placing.to_json(rated.entry.rating.value())),
                "by_trial": by_trial_json(&rated.entry.by_trial),
                "getaway": estimate_json(Some(rated.entry.by_leg[Leg::Getaway as usize])),
                "pursuit": estimate_json(Some(rated.entry.by_leg[Leg::Pursuit as usize])),
                "traits": rated.entry.traits(&ladder.entries),
                "styles": Leg::ALL.iter().zip(rated.entry.styles).map(|(leg, it)| (leg.to_string(), json!(it))).collect::<Map<_, _>>(),
            })
        };
        json!({
            "crew": self.crew,
            "ranges": self.bouts.iter().filter(|it| it.leg == Leg::Open).map(|it| it.range.word()).collect::<Value>(),
            "ships": self.rated().map(ship).collect::<Value>(),
            "play": if self.has_experts { "expert" } else { "script" },
            "scale": SCALE,
        })
    }
}

#[cfg(test)]
#[test]
fn places_take_their_suffixes() {
    assert_eq!([1, 2, 3, 4, 10, 11, 13, 21].map(ordinal), ["1st", "2nd", "3rd", "4th", "10th", "11th", "13th", "21st"]);
}
