//! Finds a table's headings: in one row, in two, or down a column.

use super::character::{is_characteristic, is_list};
use super::weapon::Figure;
use crate::import::fault::Fault;
use crate::import::input::rows::Row;
use crate::import::limits;
use crate::import::sheets::labels::{Label, Stat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ships,
    Characters,
}

impl Kind {
    /// By having at least so many of a character's characteristics, or of a ship's figures.
    pub fn of<'a>(headings: impl Iterator<Item = &'a str> + Clone, least: usize) -> Option<Self> {
        let stats: Vec<Stat> = headings.clone().filter_map(Stat::of_heading).filter(|stat| stat.is_core()).collect();
        if headings.filter(|it| is_characteristic(it)).count() >= least && !stats.contains(&Stat::Hull) {
            Some(Self::Characters)
        } else {
            // Zones alone may be a weapon's arcs.
            let has_more_than_zones = stats.iter().any(|stat| !matches!(stat, Stat::DefenseIn(_)));
            (stats.len() >= least && has_more_than_zones).then_some(Self::Ships)
        }
    }
}

pub struct Header {
    pub kind: Kind,
    pub cells: Vec<String>,
    /// How many rows it takes.
    pub height: usize,
}

impl Header {
    pub fn of(cells: &[String]) -> Option<Self> {
        let kind = Kind::of(cells.iter().map(String::as_str), 4)?;
        let mut cells = cells.to_vec();
        continue_lists(&mut cells);
        Some(Self { kind, cells, height: 1 })
    }

    /// The header that these rows open with, if any.
    pub fn opening(rows: &[Row]) -> Option<Self> {
        let has_figures = |row: &Row| row.cells.iter().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit()));
        let known = |cells: &[String]| cells.iter().filter(|cell| is_known(cell)).count();
        if let [upper, lower, ..] = rows
            && upper.filled().next().is_some()
            && !has_figures(upper)
            && !has_figures(lower)
        {
            let both = stacked(upper, lower);
            let has_subheadings =
                lower.filled().any(|column| is_known(&both[column]) && both[column] != upper.cell(column));
            let is_better = known(&both) >= known(&upper.cells).max(known(&lower.cells)) && both != lower.cells;
            let is_titled = Self::of(&lower.cells).is_some() && known(&upper.cells) == 0;
            if let Some(header) = Self::of(&both).filter(|_| has_subheadings && is_better && !is_titled) {
                return Some(Self { height: 2, ..header });
            }
        }
        Self::of(&rows.first()?.cells)
    }

    pub fn has(&self, label: Label) -> bool {
        self.cells.iter().any(|cell| Label::of_heading(cell) == Some(label))
    }
}

fn is_known(heading: &str) -> bool {
    Label::of_heading(heading).is_some() || Figure::of(heading).is_some() || is_characteristic(heading)
}

/// `Fore` beneath `Defense` is `Defense Fore`, and `Speed` beneath `Performance` is `Speed`. An upper heading reaches
/// over the empty cells after it, as a merged one does once it is saved as text.
fn stacked(upper: &Row, lower: &Row) -> Vec<String> {
    let mut group = "";
    let heading = |column| {
        let (own, below) = (upper.cell(column), if lower.is_merged(column) { "" } else { lower.cell(column) });
        group = if own.is_empty() && !below.is_empty() { group } else { own };
        let joined = format!("{group} {below}").trim().to_owned();
        let is_enough = is_known(below) || Label::of_heading(group).is_none();
        if is_enough && !below.is_empty() && !is_known(&joined) { below.to_owned() } else { joined }
    };
    (0..upper.cells.len().max(lower.cells.len())).map(heading).collect()
}

/// A list, such as weapons or talents, may go on into the cells after it that have no heading.
fn continue_lists(headings: &mut [String]) {
    for at in 1..headings.len() {
        let before = &headings[at - 1];
        if headings[at].is_empty() && (is_list(before) || Label::of(before) == Some(Label::Weapons)) {
            headings[at] = before.clone();
        }
    }
}

/// The columns as rows, if headings run down one of them and there are at least `fewest` ships or any characters.
pub fn transposed(rows: &[Row], fewest: usize) -> Result<Option<Vec<Row>>, Fault> {
    let is_telling = |cell: &String| Stat::of_heading(cell) == Some(Stat::Silhouette) || is_characteristic(cell);
    let Some(first) = rows.iter().find_map(|row| row.cells.iter().position(is_telling)) else { return Ok(None) };
    let sizes = rows.iter().find(|row| Stat::of_heading(row.cell(first)) == Some(Stat::Silhouette));
    let ships =
        sizes.map_or(0, |row| row.cells.iter().filter(|it| it.starts_with(|c: char| c.is_ascii_digit())).count());
    let mut headings: Vec<String> = rows.iter().map(|row| row.cell(first).to_owned()).collect();
    // A heading that has nothing beside it is that of the rows beneath.
    let mut section = "";
    for (heading, row) in headings.iter_mut().zip(rows).skip_while(|(_, row)| !is_known(row.cell(first))) {
        match heading.is_empty() {
            true => section.clone_into(heading),
            false => section = if row.filled().count() == 1 { row.cell(first) } else { "" },
        }
    }
    // Without titles, and headings that have nothing beside them.
    let has_values = |(_, row): &(String, &Row)| row.filled().any(|column| column != first);
    let (headings, rows): (Vec<String>, Vec<&Row>) = headings.into_iter().zip(rows).filter(has_values).unzip();
    let Some(kind) = Kind::of(headings.iter().map(String::as_str), 4) else { return Ok(None) };
    if kind == Kind::Ships && ships < fewest {
        return Ok(None);
    } else if rows.len() > limits::COLUMNS {
        return Err(Fault::TooMany(limits::COLUMNS, "rows"));
    }
    let line = rows[0].line;
    let column = |at| Row::new(line, rows.iter().map(|row| row.cell(at)));
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if width > limits::COLUMNS {
        return Err(Fault::TooMany(limits::COLUMNS, "columns"));
    }
    let header = Row { line, cells: headings, merged: Vec::new() };
    Ok(Some([header].into_iter().chain((0..width).filter(|&at| at != first).map(column)).collect()))
}
