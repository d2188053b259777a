//! Ratings: each ladder, the matchups of the rated ships, and rating against price.

use maud::{Markup, html};

use super::HasPage;
use crate::report::chart::{Axis, HeatMap, Interval, Intervals, Rule, Scatter, Spot, Tone, Unit};
use crate::report::html::page::{MOST_ALIKE, Page, Topic};
use crate::rules::Keyword;
use crate::study::{Flag, Ladder, LadderEntry, Matchup, Rated, Ratings};

const SCORE: &str = "A score is the share of duels won, plus half of those that nobody wins.";

impl HasPage for Ratings {
    fn page_body(&self, page: &mut Page) -> Markup {
        let is_detailed = self.rated().count() <= MOST_ALIKE;
        html! {
            @for ladder in &self.ladders {
                (entries(ladder, self, page))
                (prices(ladder, page))
                @if !is_detailed { (all_matchups(ladder, page)) }
            }
            @if is_detailed {
                @for (_, rated) in self.rated() { (matchups(self, rated, page)) }
            } @else {
                section #verdicts {
                    h2 { "Each ship" }
                    ul.findings { @for (ladder, rated) in self.rated() {
                        li { div { (rated.verdict(ladder)) small { (rated.remarks().join(" ")) } } }
                    } }
                }
            }
        }
    }
}

fn entries(ladder: &Ladder, ratings: &Ratings, page: &mut Page) -> Markup {
    let row = |(entry, rated): (&LadderEntry, Option<&Rated>)| {
        let (marked, tone) = (rated.is_some(), if rated.is_some() { Tone::Blue } else { Tone::Grey });
        Interval { name: entry.name.clone(), estimate: entry.rating, tone, marked }
    };
    let chart =
        Intervals::new("Ship", "Rating (points)", Unit::Whole, ladder.everyone().into_iter().map(row).collect());
    let note = format!(
        "Diamonds mark the ships being rated. The field's mean is 1500, and 400 points more wins ten duels to one. \
         Every seat has a {}, and whiskers are 95% intervals. {}",
        ratings.crew,
        ratings.play_in_words()
    );
    page.figure(Topic::Ladder, &format!("The ladder: ships of {}", ladder.name), &note, &chart)
}

fn prices(ladder: &Ladder, page: &mut Page) -> Markup {
    let spot = |(entry, rated): (&LadderEntry, Option<&Rated>)| {
        let x = entry.price.filter(|&price| price > 0)? as f64;
        Some(Spot { name: entry.name.clone(), x, y: entry.rating.value(), marked: rated.is_some() })
    };
    let spots: Vec<Spot> = ladder.everyone().into_iter().filter_map(spot).collect();
    if spots.len() < 2 {
        return html! {};
    }
    let unpriced = ladder.rated.iter().filter(|rated| spots.iter().all(|spot| spot.name != rated.entry.name));
    let unpriced: Vec<&Rated> = unpriced.collect();
    let (mut note, mut rule) = ("Bargains lie up and to the left.".to_owned(), None);
    match unpriced[..] {
        [] => {}
        [only] => {
            rule = Some(Rule { value: only.entry.rating.value(), label: format!("{}: no price", only.entry.name) })
        }
        _ => note += " Ships without a price are left out.",
    }
    let ratings = spots.iter().map(|spot| spot.y).chain(rule.as_ref().map(|rule| rule.value));
    let chart = Scatter {
        x: Axis::around("Price (credits, logarithmic)", Unit::Price, spots.iter().map(|spot| spot.x)),
        y: Axis::around("Rating (points)", Unit::Whole, ratings),
        noun: "Ship",
        spots,
        rule,
    };
    page.figure(Topic::Prices, "Rating against price", &note, &chart)
}

fn matchups(ratings: &Ratings, rated: &Rated, page: &mut Page) -> Markup {
    let name = &rated.entry.name;
    let row = |Matchup { opponent, score, .. }: &Matchup| {
        let tone = match score.interval() {
            (low, _) if low > 0.5 => Tone::Blue,
            (_, high) if high < 0.5 => Tone::Red,
            _ => Tone::Grey,
        };
        Interval { name: opponent.clone(), estimate: *score, tone, marked: false }
    };
    let overall = Intervals::new("Against", "Score", Unit::Chance, rated.matchups.iter().map(row).collect())
        .with_bars()
        .with_rule(Some(Rule { value: 0.5, label: "even".to_owned() }));
    let by_range = HeatMap {
        rows: ("Against".to_owned(), rated.matchups.iter().map(|it| it.opponent.clone()).collect()),
        columns: ("Starting range".to_owned(), ratings.ranges.iter().map(|range| range.word().to_owned()).collect()),
        shade: Axis::chance("Score"),
        cells: rated.matchups.iter().flat_map(|it| &it.by_range).copied().map(Some).collect(),
    };
    html! {
        section {
            h2 { (name) ", against each rival" }
            ul {
                li { "Its crew: " (rated.entry.crew()) "." }
                @if ratings.is_scripted { li { "Its best stock policy is " (rated.entry.policy) "." } }
                @for remark in rated.remarks().into_iter().chain(rated.flags.iter().map(Flag::in_words)) { li { (remark) } }
            }
            (page.figure(Topic::Matchups, &format!("The matchups of {name}"), SCORE, &overall))
            @if ratings.ranges.len() > 1 {
                (page.figure(Topic::Ranges, &format!("The matchups of {name}, by range"), SCORE, &by_range))
            }
        }
    }
}

fn all_matchups(ladder: &Ladder, page: &mut Page) -> Markup {
    let scores = ladder.rated.iter().flat_map(|rated| {
        ladder.entries.iter().map(|rival| Some(rated.matchups.iter().find(|it| it.opponent == rival.name)?.score))
    });
    let chart = HeatMap {
        rows: ("Ship".to_owned(), ladder.rated.iter().map(|rated| rated.entry.name.clone()).collect()),
        columns: ("Against".to_owned(), ladder.entries.iter().map(|entry| entry.name.clone()).collect()),
        shade: Axis::chance("Score of the row's ship"),
        cells: scores.collect(),
    };
    page.figure(Topic::Matchups, "The matchups", SCORE, &chart)
}
