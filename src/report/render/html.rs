//! A document as a page: one file, with its charts and its stylesheet inside, and no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use strum::VariantArray;

use crate::report::chart::{self, NARROW, WIDE};
use crate::report::data::json::PROGRAM_VERSION;
use crate::report::document::{Block, Document, Figure, Section, Span, Style, Table, Text, Topic};
use crate::report::shell::shell_word;
use crate::text::tame;

const STYLE: &str = include_str!("page.css");
/// A copy of the page that was last written in a folder.
pub const LATEST: &str = "report.html";
/// Starts the names of the files of the page over several scenarios. Those of any other start with its command.
pub const INDEX: &str = "index";
/// With more columns than this, a phone shows each row of a table as a card.
const MOST_ON_A_PHONE: usize = 4;

/// The page that only one command writes. Commands share a scenario's folder, and so its `report.html`.
pub fn page_name(stem: &str) -> String {
    format!("{stem}.html")
}

/// For the chart that comes after `earlier` ones of the same topic: `ladder`, then `ladder-2`.
fn chart_id(topic: Topic, earlier: usize) -> String {
    if earlier == 0 { topic.to_string() } else { format!("{topic}-{}", earlier + 1) }
}

fn chart_name(stem: &str, id: &str) -> String {
    format!("{stem}-{id}.svg")
}

/// Of every file that a page could come with.
pub fn file_names(stem: &str) -> Vec<String> {
    let ids = Topic::VARIANTS.iter().flat_map(|&topic| (0..topic.most()).map(move |earlier| chart_id(topic, earlier)));
    page_names(stem).chain(ids.map(|id| chart_name(stem, &id))).collect()
}

fn page_names(stem: &str) -> impl Iterator<Item = String> {
    (stem != INDEX).then(|| LATEST.to_owned()).into_iter().chain([page_name(stem)])
}

/// The name and the text of each file: the charts, and then the page.
pub fn render(document: &Document, stem: &str) -> Vec<(String, String)> {
    let (title, command) = (tame(&document.title), if stem == INDEX { "run" } else { stem });
    let mut charts = Charts { stem, source: format!("{title} · {} · dogfight", document.basis), drawn: Vec::new() };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy"
                    content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                meta name="description" content=(document.answer);
                title { (title) " · dogfight " (command) }
                // Without an icon, a browser asks the server for one.
                link rel="icon" href="data:,";
                style { (PreEscaped(STYLE)) (PreEscaped(chart::STYLE)) }
            }
            body {
                header {
                    p.eyebrow { b { "dogfight " (command) } " " span { (document.basis) } }
                    h1 { (title) }
                    p #answer { (inline(&document.answer)) }
                }
                main { (all(&document.blocks, &mut charts)) }
                footer {
                    "Made by dogfight " (PROGRAM_VERSION) ". Brackets, whiskers and bands are 95% intervals. They "
                    "allow for the luck of the dice, and not for a table that plays differently from these policies."
                }
            }
        }
    };
    let page: String = page.into_string().lines().map(|line| tame(line) + "\n").collect();
    charts.drawn.into_iter().map(|(_, file)| file).chain(page_names(stem).map(|name| (name, page.clone()))).collect()
}

/// Each chart of a page is a file too.
struct Charts<'s> {
    stem: &'s str,
    source: String,
    drawn: Vec<(Topic, (String, String))>,
}

impl Charts<'_> {
    /// Laid out for a desk and for a phone, over its numbers.
    fn draw(&mut self, Figure { topic, title, note, chart, table: given }: &Figure) -> Markup {
        let id = chart_id(*topic, self.drawn.iter().filter(|(earlier, _)| earlier == topic).count());
        self.drawn.push((*topic, (chart_name(self.stem, &id), chart::standalone(&**chart, title, note, &self.source))));
        html! {
            figure #(id) {
                figcaption { h3 { (title) } p.note { (note) } }
                @for width in [WIDE, NARROW] { (chart::inline(&**chart, title, width)) }
                details.numbers { summary { "The numbers" } (table(given.as_ref().unwrap_or(&chart.table()))) }
            }
        }
    }
}

fn all(blocks: &[Block], charts: &mut Charts<'_>) -> Markup {
    html! { @for block in blocks.iter().filter(|block| !block.is_empty()) { (one(block, charts)) } }
}

fn one(block: &Block, charts: &mut Charts<'_>) -> Markup {
    html! {
        @match block {
            Block::Paragraph(text) => p { (inline(text)) },
            Block::Note(text) => p.note { (inline(text)) },
            Block::Outline(lines) => ul.outline {
                @for (depth, text) in lines { li.(format!("in{}", depth.min(&5))) { (inline(text)) } }
            },
            Block::Table(it) => (table(it)),
            Block::Stats(stats) => dl.figures { @for (name, value) in stats { div { dt { (name) } dd { (value) } } } },
            Block::Scale(words, current) => ol.scale {
                @for (at, word) in words.iter().enumerate() {
                    li aria-current=[(Some(at) == *current).then_some("true")] { (word) }
                }
            },
            Block::Figure(Figure { chart, table: Some(it), .. }) if chart.table().rows.is_empty() => (table(it)),
            Block::Figure(figure) => (charts.draw(figure)),
            Block::Code(code) => pre { code { (code) } },
            // Each word is a block, so that no line breaks after the dashes of a flag.
            Block::Command(words) => pre.command {
                code { "dogfight" @for word in words { " " span { (shell_word(word)) } } }
            },
            Block::Section(it) => (section(it, charts)),
            Block::Detail(blocks) => (all(blocks, charts)),
        }
    }
}

fn section(Section { heading, style, blocks }: &Section, charts: &mut Charts<'_>) -> Markup {
    let (id, heading, body) = (anchor(heading), inline(heading), all(blocks, charts));
    html! {
        @match *style {
            Style::Plain => section #(id) { h2 { (heading) } (body) },
            Style::Folded | Style::Unfolded => details.fold open[*style == Style::Unfolded] { summary { (heading) } (body) },
            Style::Card(tone) => article.block.(tone) { h3 { (heading) } (body) },
        }
    }
}

/// `run-it-again`.
fn anchor(heading: &Text) -> String {
    let words = heading.0.iter().filter(|span| matches!(span, Span::Words(_))).map(Span::to_string).collect::<String>();
    let words = words.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

fn table(Table { header, figures, rows }: &Table) -> Markup {
    let is_broad = header.len() > MOST_ON_A_PHONE;
    // Such words are best kept whole, even in a crowded table.
    let is_short = |text: &str| text.split_whitespace().all(|word| word.len() <= 12);
    html! {
        table.broad[is_broad] {
            thead { tr { @for (column, heading) in header.iter().enumerate() {
                th.figure[figures.contains(&column)].long[!is_short(heading)] { (heading) }
            } } }
            tbody { @for row in rows { tr { @for (column, (cell, heading)) in row.iter().zip(header).enumerate() {
                @let is_figure = figures.contains(&column);
                td.figure[is_figure].short[!is_figure && is_short(&cell.to_string())]
                    data-heading=[is_broad.then_some(heading)] { (inline(cell)) }
            } } } }
        }
    }
}

fn inline(text: &Text) -> Markup {
    let meter =
        |share: f64| html! { span.meter { i style=(format!("width:{:.0}%", 100.0 * share.clamp(0.0, 1.0))) {} } };
    html! {
        @for span in &text.0 {
            @match span {
                Span::Words(words) => (words),
                Span::Code(code) | Span::Source(code) => code { (code) },
                Span::Strong(words) => b { (words) },
                Span::Aside(words) => span.aside { (words) },
                Span::Dice(pool) => span.dice { @for die in pool.chars() { i.(die) { (die) } } },
                Span::Verdict(verdict) => span.verdict.(verdict) { (verdict) },
                Span::Scenario(id) => a href={ (percent_encoded(id)) "/" (page_name("run")) } { (id) },
                Span::Download { name, contents } => {
                    a download=(name) href={ "data:application/toml;charset=utf-8," (percent_encoded(contents)) } { (name) }
                }
                Span::Bar { share, .. } => (meter(*share)),
                Span::Column(_) => {}
            }
        }
    }
}

/// `text` as part of an address, with only its slashes left to mean anything.
fn percent_encoded(text: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte);
    text.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") })
        .collect()
}
