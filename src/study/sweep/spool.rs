//! Keeps a sweep's figures in a temporary file, since a large one has millions.

use std::cell::RefCell;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tempfile::SpooledTempFile;

/// Below this size they stay in memory.
const MEMORY_BYTES: usize = 1 << 20;

/// A row of `summary.csv`. Its numbers are `None` if the value does not exist in these fights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub subject: String,
    pub metric: String,
    pub value: Option<f64>,
    pub std_error: Option<f64>,
    pub ci_low: Option<f64>,
    pub ci_high: Option<f64>,
}

#[derive(Debug)]
pub struct Spool(RefCell<SpooledTempFile>);

impl Spool {
    pub fn new() -> Self {
        Self(RefCell::new(SpooledTempFile::new(MEMORY_BYTES)))
    }

    /// Gives the bytes at which to [`read`](Self::read) them.
    pub fn push(&mut self, figures: &[Figure]) -> io::Result<Range<u64>> {
        let file = self.0.get_mut();
        let start = file.seek(SeekFrom::End(0))?;
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(&mut *file);
        figures.iter().try_for_each(|figure| writer.serialize(figure))?;
        let file = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
        Ok(start..file.stream_position()?)
    }

    pub fn read(&self, bytes: &Range<u64>) -> io::Result<Vec<Figure>> {
        let mut file = self.0.borrow_mut();
        file.seek(SeekFrom::Start(bytes.start))?;
        let reader =
            csv::ReaderBuilder::new().has_headers(false).from_reader(file.by_ref().take(bytes.end - bytes.start));
        Ok(reader.into_deserialize().collect::<Result<_, _>>()?)
    }
}

#[cfg(test)]
#[test]
fn figures_come_back_exactly_from_memory_and_from_the_disk() {
    let figures = |setting: u32| -> Vec<Figure> {
        let figure = |row: u32| Figure {
            subject: format!("ship-{row}"),
            metric: "007".to_owned(),
            value: Some(f64::from(setting) / f64::from(row + 3)),
            std_error: None,
            ci_low: Some(1e-300),
            ci_high: Some(0.1 + 0.2),
        };
        (0..1_000).map(figure).collect()
    };
    let mut spool = Spool::new();
    let places: Vec<_> = (0..30).map(|setting| spool.push(&figures(setting)).unwrap()).collect();
    assert!(spool.0.get_mut().is_rolled());
    for setting in [29, 0, 7] {
        assert_eq!(spool.read(&places[setting as usize]).unwrap(), figures(setting));
    }
}
