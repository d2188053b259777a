//! Tables as HTML.

use maud::{Markup, html};

use crate::report::table::Table;

/// With more columns than this, a phone shows each row as a card.
const MOST_ON_A_PHONE: usize = 4;

/// Whether its words are best kept whole, even in a crowded table.
fn is_short(text: &str) -> bool {
    text.split_whitespace().all(|word| word.len() <= 12)
}

pub fn table(table: &Table) -> Markup {
    let is_broad = table.header.len() > MOST_ON_A_PHONE;
    let is_figure = |column: usize| column >= table.labels;
    html! {
        table.broad[is_broad] {
            thead { tr { @for (column, heading) in table.header.iter().enumerate() {
                th.figure[is_figure(column)].long[!is_short(heading)] { (heading) }
            } } }
            tbody { @for row in &table.rows { tr { @for (column, (cell, heading)) in row.iter().zip(&table.header).enumerate() {
                td.figure[is_figure(column)].short[!is_figure(column) && is_short(cell)] data-heading=[is_broad.then_some(heading)] { (cell) }
            } } } }
        }
    }
}
