//! The frame that every page shares, and the files that come of one.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use strum::VariantArray;

use super::table::table;
use crate::output::{File, Folder, Lock, WriteError};
use crate::report::chart::{self, Chart, NARROW, WIDE};
use crate::report::json::PROGRAM_VERSION;
use crate::report::terminal::tame;

const STYLE: &str = include_str!("page.css");
/// A copy of the page that was last written in a folder.
pub const LATEST: &str = "report.html";
pub const INDEX: &str = "index";
const STEMS: [&str; 12] =
    [INDEX, "run", "advise", "sweep", "tune", "compare", "weights", "rate", "optimize", "balance", "ladder", "outfit"];
/// The most charts of one topic on a page.
pub const MOST_ALIKE: usize = 3;

/// Names a chart's file. No name of a user's gets into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Topic {
    Outcomes,
    Survival,
    Fates,
    Length,
    HullTraumaByRound,
    HullTrauma,
    SystemStrainByRound,
    SystemStrain,
    StrainSources,
    Weapons,
    RoundsSurvived,
    FirstLoss,
    Wins,
    Settings,
    Changes,
    Grid,
    BeforeAndAfter,
    Chances,
    Amounts,
    Gains,
    InHull,
    Ladder,
    Prices,
    Matchups,
    Ranges,
    Policies,
    Lines,
}

impl Topic {
    /// For the chart that comes after `earlier` ones of the same topic: `ladder`, then `ladder-2`.
    fn id(self, earlier: usize) -> String {
        if earlier == 0 { self.to_string() } else { format!("{self}-{}", earlier + 1) }
    }
}

fn chart_name(stem: &str, id: &str) -> String {
    format!("{stem}-{id}.svg")
}

/// Of every chart that a page could have.
fn chart_names(stem: &str) -> impl Iterator<Item = String> {
    Topic::VARIANTS
        .iter()
        .flat_map(move |topic| (0..MOST_ALIKE).map(move |earlier| chart_name(stem, &topic.id(earlier))))
}

/// Of every file that the page filed under `stem` could come with.
pub fn file_names(stem: &str) -> impl Iterator<Item = String> {
    [page_name(stem)].into_iter().chain((stem != INDEX).then(|| LATEST.to_owned())).chain(chart_names(stem))
}

/// Whether some page or chart could have this name.
pub fn may_write(name: &str) -> bool {
    let mut stems = STEMS.iter().filter(|stem| name.starts_with(*stem));
    name == LATEST || stems.any(|stem| file_names(stem).any(|file| file == name))
}

/// The page that only `command` writes. Commands share a scenario's folder, and so its `report.html`.
pub fn page_name(command: &str) -> String {
    format!("{command}.html")
}

pub struct Page {
    command: &'static str,
    /// Starts the names of its files.
    stem: &'static str,
    title: String,
    /// The fights and the seed.
    sample: String,
    charts: Vec<(Topic, File<'static>)>,
}

impl Page {
    pub fn new(command: &'static str, title: &str, sample: String) -> Self {
        Self { command, stem: command, title: tame(title), sample, charts: Vec::new() }
    }

    pub fn index(title: &str, sample: String) -> Self {
        Self { stem: INDEX, ..Self::new("run", title, sample) }
    }

    /// A chart, laid out for a desk and for a phone, over its numbers. It also becomes a file.
    pub fn figure(&mut self, topic: Topic, title: &str, note: &str, chart: &dyn Chart) -> Markup {
        let source = format!("{} · {} · dogfight", self.title, self.sample);
        let id = topic.id(self.charts.iter().filter(|(earlier, _)| *earlier == topic).count());
        self.charts
            .push((topic, File::new(chart_name(self.stem, &id), chart::standalone(chart, title, note, &source))));
        html! {
            figure #(id) {
                figcaption { h3 { (title) } p.note { (note) } }
                (chart::inline(chart, title, WIDE))
                (chart::inline(chart, title, NARROW))
                details.numbers { summary { "The numbers" } (table(&chart.table())) }
            }
        }
    }

    /// The page opens with `answer`.
    fn document(&self, answer: &str, body: Markup) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy"
                        content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                    meta name="description" content=(answer);
                    title { (self.title) " · dogfight " (self.command) }
                    // Without an icon, a browser asks the server for one.
                    link rel="icon" href="data:,";
                    style { (PreEscaped(STYLE)) (PreEscaped(chart::STYLE)) }
                }
                body {
                    header {
                        p.eyebrow { b { "dogfight " (self.command) } " " span { (self.sample) } }
                        h1 { (self.title) }
                        p #answer { (with_figures_marked(answer)) }
                    }
                    main { (body) }
                    footer {
                        "Made by dogfight " (PROGRAM_VERSION) ". Brackets, whiskers and bands are 95% intervals. They "
                        "allow for the luck of the dice, and not for a table that plays differently from these policies."
                    }
                }
            }
        };
        page.into_string().lines().map(|line| tame(line) + "\n").collect()
    }

    pub fn finish(self, answer: &str, body: Markup) -> Report {
        let document = self.document(answer, body);
        let mut files: Vec<_> = self.charts.into_iter().map(|(_, file)| file).collect();
        files.extend((self.stem != INDEX).then(|| File::new(LATEST, document.clone())));
        files.push(File::new(page_name(self.stem), document));
        Report { files, stem: self.stem }
    }
}

/// Makes the figures of a sentence stand out, and their intervals stand back.
fn with_figures_marked(sentence: &str) -> Markup {
    let is_numeral = |word: &str| word.trim_start_matches(['<', '>']).trim_end_matches('%').parse::<f64>().is_ok();
    let marked = |text: &str, ends_in_estimate: bool| {
        let words: Vec<&str> = text.split_inclusive(' ').collect();
        html! {
            @for (index, word) in words.iter().enumerate() {
                @let figure = word.trim_end_matches([' ', ',', '.', ':']);
                @let is_estimate = ends_in_estimate && words[index + 1..].iter().all(|&it| it == "points");
                @if is_numeral(figure) && (is_estimate || figure.ends_with('%')) {
                    b { (figure) } (word[figure.len()..])
                } @else {
                    (word)
                }
            }
        }
    };
    let is_interval =
        |text: &str| text.split_once(" to ").is_some_and(|(low, high)| is_numeral(low) && is_numeral(high));
    html! {
        @for clause in sentence.split_inclusive(')') {
            @match clause.strip_suffix(')').and_then(|it| it.rsplit_once(" (")).filter(|it| is_interval(it.1)) {
                Some((text, interval)) => { (marked(text, true)) " " span.aside { "(" (interval) ")" } }
                None => (marked(clause, false)),
            }
        }
    }
}

/// A page and its charts.
pub struct Report {
    files: Vec<File<'static>>,
    stem: &'static str,
}

impl Report {
    /// Also removes the charts that an earlier page of this command had, and this one lacks.
    pub fn write(&self, folder: &Folder, lock: &Lock) -> Result<(), WriteError> {
        folder.replace(lock, &self.files, &chart_names(self.stem).collect::<Vec<_>>())
    }
}
