//! A message that points at the text it is about, as a compiler's does.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::in_reading_order;

/// A file's text, or a command-line argument's.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// A stretch of a [`Source`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    /// All of a new source.
    pub fn whole(name: impl Into<String>, text: impl Into<String>) -> Self {
        let source = Arc::new(Source { name: name.into(), text: text.into() });
        Self { span: 0..source.text.len(), source }
    }

    /// Another stretch of the same source.
    pub fn at(&self, span: Range<usize>) -> Self {
        let text = &self.source.text;
        let start = text.floor_char_boundary(span.start);
        Self { source: Arc::clone(&self.source), span: start..text.ceil_char_boundary(span.end.max(start)) }
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default()
    }

    /// Where `part` stands in this place. A string written with escapes is not found as it reads.
    pub fn find(&self, part: &str) -> Option<Self> {
        let start = self.span.start + self.text().find(part)?;
        Some(self.at(start..start + part.len()))
    }

    /// The place of `span` within `text`, which was read from this place; failing that, all of this place.
    pub fn within(&self, text: &str, span: Range<usize>) -> Self {
        match self.find(text) {
            Some(found) => found.at(found.span.start + span.start..found.span.start + span.end),
            None => self.clone(),
        }
    }

    /// From 1.
    pub fn line(&self) -> usize {
        self.source.text.bytes().take(self.span.start).filter(|&byte| byte == b'\n').count() + 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// A problem, where it is, and what to do about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic<P> {
    pub problem: P,
    pub place: Option<Place>,
    pub help: Option<String>,
}

impl<P> Diagnostic<P> {
    pub fn new(problem: P, place: &Place) -> Self {
        Self { problem, place: Some(place.clone()), help: None }
    }

    pub fn placeless(problem: P) -> Self {
        Self { problem, place: None, help: None }
    }

    pub fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Diagnostic<Q> {
        Diagnostic { problem: convert(self.problem), place: self.place, help: self.help }
    }
}

impl<P: fmt::Display> Diagnostic<P> {
    /// For a report, which is read on other machines: one line, and a file's name without its folders.
    pub fn in_brief(&self) -> String {
        let place = self.place.as_ref().map(|place| {
            format!("{}:{}: ", place.source.name.rsplit(['/', '\\']).next().unwrap_or_default(), place.line())
        });
        shortened(&tame(&format!("{}{}", place.unwrap_or_default(), self.problem)))
    }

    /// With colour codes if `styled`.
    pub fn render(&self, severity: Severity, styled: bool) -> String {
        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(shortened(&tame_lines(&self.problem.to_string()))));
        if let Some(place) = &self.place {
            let Source { name, text } = &*place.source;
            // A table's span can be pages long; its first line says which one is meant.
            let first_line = place.text().lines().next().unwrap_or_default();
            // The renderer indexes all that it is given, so it gets this line alone, and not the far end of a long one.
            let start = text[..place.span.start].rfind('\n').map_or(0, |newline| newline + 1);
            let shown = &text[place.span.start..text.floor_char_boundary(place.span.start + 1_000)];
            let end = place.span.start + shown.find('\n').unwrap_or(shown.len());
            let from = place.span.start - start;
            let underline = AnnotationKind::Primary.span(from..(from + first_line.len()).min(end - start));
            let snippet = Snippet::source(&text[start..end]).line_start(place.line());
            group = group.element(snippet.path(tame(name)).annotation(underline));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(tame_lines(help)));
        }
        if styled { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// A user's text on one line, without the control characters that would drive the terminal.
pub fn tame(text: &str) -> String {
    in_reading_order(text).replace(char::is_control, " ")
}

fn tame_lines(text: &str) -> String {
    text.split('\n').map(tame).collect::<Vec<_>>().join("\n")
}

/// Messages quote what was typed, which may be a megabyte of it.
fn shortened(message: &str) -> String {
    match message.char_indices().nth(400) {
        Some((end, _)) => format!("{}...", &message[..end]),
        None => message.to_owned(),
    }
}
