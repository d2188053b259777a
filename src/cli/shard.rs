//! `dogfight run --shard`.

use std::io;

use serde_json::json;

use super::console;
use super::failure::{Exit, Failure};
use super::format::Format;
use super::options::Output;
use super::progress::Bar;
use crate::checks::{Reject, Scope};
use crate::output::{Kind, WriteError, Writer};
use crate::report::data::json;
use crate::report::data::sheet::{Sheet, cells};
use crate::report::number::counted;
use crate::runner::{Grid, Shard, Share};
use crate::scenario::Scenario;
use crate::text::tame;

pub fn execute(
    share: Share,
    scenarios: &[Scenario],
    rejects: Vec<Reject>,
    scope: Scope,
    grid: Option<Grid>,
    output: &Output,
    mut writer: Writer,
) -> Result<Exit, Failure> {
    let exit = if rejects.is_empty() { Exit::Done } else { Exit::BadInput };
    // A lone scenario's shard goes in its own folder, so that another's with the same `--out` cannot replace it.
    let folder = match scenarios {
        _ if scope.is_several => output.out.clone(),
        [only, ..] => output.out.join(only.id()),
        [] => return Ok(exit),
    };
    let path = folder.join(Shard::file_name(share));
    let file = writer.file(&path, Kind::Output)?;
    let fights = scenarios.iter().map(|scenario| share.size(scenario.trials())).sum();
    let bar = Bar::new(fights, output.quiet);
    let parts = Shard::fight(share, scenarios, &|it| bar.advance(it));
    let shard = Shard { share, scope, parts, rejects, grid };
    drop(bar);

    let text = shard.to_json().map_err(io::Error::from).map_err(WriteError::at(&path))?;
    file.write(&file.lock(), text)?;
    match output.printing.format {
        Format::Table if output.quiet => {}
        Format::Table | Format::Markdown => {
            let (fights, scenarios) = (counted(fights, "fight"), counted(scenarios.len() as u64, "scenario"));
            let done = tame(&format!("Shard {share}, {fights} of {scenarios}, is in {}", path.display()));
            console::print(&format!("{done}\n`dogfight merge` joins the shards, and judges them.\n"))?;
        }
        Format::Json => {
            let body = json!({ "errors": shard.rejects, "shard": sheet(&shard).to_json() });
            console::print_data(&json::document("run", body))?;
        }
        Format::Csv => console::print_data(&sheet(&shard).to_csv())?,
    }
    Ok(exit)
}

fn sheet(shard: &Shard) -> Sheet {
    let (index, count) = (u64::from(shard.share.index()), u64::from(shard.share.count()));
    let rows = shard.parts.iter().map(|it| cells![&*it.id, index, count, it.fights(), &*it.fingerprint]);
    Sheet::new(["scenario", "shard", "shards", "fights", "fingerprint"], rows)
}
