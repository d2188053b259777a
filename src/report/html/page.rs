//! The frame that every page shares, and the files that come of one.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use strum::VariantArray;

use super::table::table;
use crate::report::chart::{self, Chart, NARROW, WIDE};
use crate::report::files::{File, Folder, WriteError};
use crate::report::json::PROGRAM_VERSION;
use crate::report::terminal::tame;

const STYLE: &str = include_str!("page.css");
/// A copy of the page that was last written in a folder.
pub const LATEST: &str = "report.html";
pub const INDEX: &str = "index";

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
    Wins,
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
    charts: Vec<File>,
}

impl Page {
    pub fn new(command: &'static str, title: &str, sample: String) -> Self {
        Self { command, stem: command, title: tame(title), sample, charts: Vec::new() }
    }

    pub fn index(title: &str, sample: String) -> Self {
        Self { stem: INDEX, ..Self::new("run", title, sample) }
    }

    fn chart_name(&self, topic: Topic) -> String {
        format!("{}-{topic}.svg", self.stem)
    }

    /// A chart, laid out for a desk and for a phone, over its numbers. It also becomes a file.
    pub fn figure(&mut self, topic: Topic, title: &str, note: &str, chart: &dyn Chart) -> Markup {
        let source = format!("{} · {} · dogfight", self.title, self.sample);
        self.charts.push(File::new(self.chart_name(topic), chart::standalone(chart, title, note, &source)));
        html! {
            figure #(topic) {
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
                        "Made by dogfight " (PROGRAM_VERSION) ". Ranges are 95% intervals: they allow for the luck of "
                        "the dice, and not for a table that plays differently from these policies."
                    }
                }
            }
        };
        page.into_string() + "\n"
    }

    pub fn finish(self, answer: &str, body: Markup) -> Report {
        let document = self.document(answer, body);
        let chart_names = Topic::VARIANTS.iter().map(|&topic| self.chart_name(topic)).collect();
        let mut files = self.charts;
        files.extend((self.stem != INDEX).then(|| File::new(LATEST, document.clone())));
        files.push(File::new(page_name(self.stem), document));
        Report { files, chart_names }
    }
}

/// Makes the percentages of a sentence stand out, and what is in brackets stand back.
fn with_figures_marked(sentence: &str) -> Markup {
    let marked = |text: &str| {
        html! {
            @for word in text.split_inclusive(' ') {
                @match word.find('%') {
                    Some(end) => { b { (word[..=end]) } (word[end + 1..]) }
                    None => (word),
                }
            }
        }
    };
    html! {
        @for clause in sentence.split_inclusive(')') {
            @match clause.find(" (").filter(|_| clause.ends_with(')')) {
                Some(start) => { (marked(&clause[..start])) " " span.aside { (clause[start + 1..]) } }
                None => (marked(clause)),
            }
        }
    }
}

/// A page and its charts.
pub struct Report {
    files: Vec<File>,
    /// Of every chart that such a page could have.
    chart_names: Vec<String>,
}

impl Report {
    /// Also removes the charts that an earlier page of this command had, and this one lacks.
    pub fn write(&self, folder: &Folder) -> Result<(), WriteError> {
        folder.replace(&self.files, &self.chart_names.iter().map(String::as_str).collect::<Vec<_>>())
    }
}
