//! The sheets of an OpenDocument workbook. The library for the other formats would write out every empty cell, and
//! does not tell which cells are merged.

use std::collections::HashSet;

use calamine::Dimensions;
use roxmltree::Node;

use super::grid::{self, Grid};
use super::rows::Row;
use super::workbook::Sheet;
use super::xml;
use crate::import::fault::Fault;

/// `content` is the workbook's `content.xml`.
pub fn sheets(content: &str) -> Result<Vec<Sheet>, Fault> {
    let document = xml::document(content)?;
    let spreadsheet = document.descendants().find(|it| it.has_tag_name("spreadsheet")).ok_or(Fault::OfficeFile)?;
    let hiding = document.descendants().filter(|it| attribute(*it, "display") == Some("false"));
    let hidden_styles: HashSet<_> = hiding.filter_map(|it| attribute(it.parent()?, "name")).collect();
    let mut grid = Grid::default();
    let sheets = spreadsheet.children().filter(|it| it.has_tag_name("table")).map(|table| {
        let is_hidden = attribute(table, "style-name").is_some_and(|style| hidden_styles.contains(style));
        let rows = (!is_hidden).then(|| rows(table, &mut grid)).transpose()?;
        Ok((attribute(table, "name").unwrap_or_default().to_owned(), rows))
    });
    sheets.collect()
}

fn rows(table: Node, grid: &mut Grid) -> Result<Vec<Row>, Fault> {
    let (mut merges, mut top) = (Vec::new(), 0_u32);
    for row in table.descendants().filter(|it| it.has_tag_name("table-row")) {
        let (bottom, mut left) = (top.saturating_add(count(row, "number-rows-repeated")), 0_u32);
        for cell in row.children().filter(Node::is_element) {
            let (right, text) = (left.saturating_add(count(cell, "number-columns-repeated")), text(cell));
            if !text.trim().is_empty() && left < right {
                for row in top..bottom {
                    (left..right).try_for_each(|column| grid.put((row, column), &text))?;
                }
                let last = |first: u32, span| first.saturating_add(count(cell, span) - 1);
                let end = (last(top, "number-rows-spanned"), last(left, "number-columns-spanned"));
                merges.extend((end != (top, left)).then_some(Dimensions { start: (top, left), end }));
            }
            left = right;
        }
        top = bottom;
    }
    grid.take_rows(&merges)
}

fn text(cell: Node) -> String {
    if let Some(date) = attribute(cell, "date-value") {
        return grid::date(date);
    }
    if let Some(value) = ["value", "boolean-value", "string-value"].into_iter().find_map(|it| attribute(cell, it)) {
        return value.to_owned();
    }
    let lines: Vec<String> = cell.children().filter(|it| it.has_tag_name("p")).map(paragraph).collect();
    match attribute(cell, "formula") {
        Some(formula) if lines.is_empty() => format!("={}", formula.split_once('=').map_or(formula, |it| it.1)),
        _ => lines.join("\n"),
    }
}

fn paragraph(paragraph: Node) -> String {
    let pieces = paragraph.descendants().map(|piece| match piece.tag_name().name() {
        "s" | "tab" => " ",
        "line-break" => "\n",
        _ => piece.text().filter(|_| piece.is_text()).unwrap_or_default(),
    });
    pieces.collect()
}

/// In any namespace.
fn attribute<'a>(element: Node<'a, '_>, name: &str) -> Option<&'a str> {
    element.attributes().find(|it| it.name() == name).map(|it| it.value())
}

fn count(element: Node, name: &str) -> u32 {
    attribute(element, name).and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
}
