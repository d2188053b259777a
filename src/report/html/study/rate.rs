//! Ratings: each ladder, the matchups of the rated ships, and rating against price.

use maud::{Markup, html};

use super::Illustrated;
use crate::report::chart::{Axis, HeatMap, Interval, Intervals, Rule, Scatter, Spot, Tone, Unit};
use crate::report::html::page::{MOST_ALIKE, Page, Topic};
use crate::rules::Keyword;
use crate::study::{Flag, Ladder, Matchup, Rated, Ratings, Rung};

const SCORE: &str = "A score is the share of duels won, plus half of those that nobody wins.";

impl Illustrated for Ratings {
    fn illustrate(&self, page: &mut Page) -> Markup {
        let is_detailed = self.rated().count() <= MOST_ALIKE;
        html! {
            @for ladder in &self.ladders {
                (rungs(ladder, self, page))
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

fn rungs(ladder: &Ladder, ratings: &Ratings, page: &mut Page) -> Markup {
    let row = |(rung, rated): (&Rung, Option<&Rated>)| {
        let (marked, tone) = (rated.is_some(), if rated.is_some() { Tone::Blue } else { Tone::Grey });
        Interval { name: rung.name.clone(), estimate: rung.rating, tone, marked }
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
    let spot = |(rung, rated): (&Rung, Option<&Rated>)| {
        let x = rung.price.filter(|&price| price > 0)? as f64;
        Some(Spot { name: rung.name.clone(), x, y: rung.rating.value(), marked: rated.is_some() })
    };
    let spots: Vec<Spot> = ladder.everyone().into_iter().filter_map(spot).collect();
    if spots.len() < 2 {
        return html! {};
    }
    let unpriced = ladder.rated.iter().filter(|rated| spots.iter().all(|spot| spot.name != rated.rung.name));
    let unpriced: Vec<&Rated> = unpriced.collect();
    let (mut note, mut rule) = ("Bargains lie up and to the left.".to_owned(), None);
    match unpriced[..] {
        [] => {}
        [only] => rule = Some(Rule { value: only.rung.rating.value(), label: format!("{}: no price", only.rung.name) }),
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
    let name = &rated.rung.name;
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
                li { "Its crew: " (rated.rung.crew()) "." }
                @if ratings.is_scripted { li { "Its best stock policy is " (rated.rung.policy) "." } }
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
        ladder.rungs.iter().map(|rival| Some(rated.matchups.iter().find(|it| it.opponent == rival.name)?.score))
    });
    let chart = HeatMap {
        rows: ("Ship".to_owned(), ladder.rated.iter().map(|rated| rated.rung.name.clone()).collect()),
        columns: ("Against".to_owned(), ladder.rungs.iter().map(|rung| rung.name.clone()).collect()),
        shade: Axis::chance("Score of the row's ship"),
        cells: scores.collect(),
    };
    page.figure(Topic::Matchups, "The matchups", SCORE, &chart)
}
