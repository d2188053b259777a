//! What `replay` prints. A fight may be far longer than memory, so it is written as it is fought.

use std::io::{self, Write};
use std::iter::successors;

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::pilot::Plan;
use crate::report::data::json;
use crate::report::render::terminal::{BOLD, DIM, paint};
use crate::report::story::data::to_json;
use crate::report::story::{Beat, Detail, narrate, render};
use crate::runner::{replay_in_parts, sorties_flown};
use crate::scenario::Scenario;
use crate::text::tame;

#[derive(Clone, Copy)]
pub struct Replayed<'r> {
    pub scenario: &'r Scenario,
    pub plan: &'r Plan<'r>,
    pub number: u64,
    pub detail: Detail,
}

struct Sortie<'r> {
    of: Replayed<'r>,
    index: usize,
    plan: &'r Plan<'r>,
}

#[derive(Serialize)]
struct Document<'r> {
    #[serde(flatten)]
    keys: Value,
    events: Sortie<'r>,
    #[serde(skip_serializing_if = "Option::is_none")]
    later_sorties: Option<Vec<LaterSortie<'r>>>,
}

#[derive(Serialize)]
struct LaterSortie<'r> {
    name: &'r str,
    events: Sortie<'r>,
}

impl<'r> Replayed<'r> {
    fn first(self) -> Sortie<'r> {
        Sortie { of: self, index: 0, plan: self.plan }
    }

    /// Those that were flown.
    fn later(self) -> Option<Vec<LaterSortie<'r>>> {
        let plans = successors(Some(self.plan.next()?), |plan| plan.next());
        let titles = self.plan.encounter.sorties().filter_map(|it| it.next.as_ref()).map(|next| next.title.as_str());
        let flown = (1..sorties_flown(self.plan, self.scenario.seed(), self.number)).zip(plans).zip(titles);
        Some(
            flown.map(|((index, plan), name)| LaterSortie { name, events: Sortie { of: self, index, plan } }).collect(),
        )
    }

    pub fn print<E>(self, print: impl Fn(&str) -> Result<(), E>) -> Result<(), E> {
        let title = paint(BOLD, tame(self.scenario.title().unwrap_or(self.scenario.id())));
        let which = paint(DIM, format!("fight {}, seed {}", self.number, self.scenario.seed()));
        print(&format!("{title}  {which}\n"))?;
        self.first().tell(|beats| print(&render(beats)))?;
        for LaterSortie { name, events } in self.later().unwrap_or_default() {
            print(&format!("\n{}\n", paint(BOLD, format!("Sortie {}: {}", events.index + 1, tame(name)))))?;
            events.tell(|beats| print(&render(beats)))?;
        }
        Ok(())
    }

    pub fn write_json(self, out: &mut dyn Write) -> io::Result<()> {
        let Self { scenario, number, .. } = self;
        let body = json!({ "id": scenario.id(), "name": scenario.title(), "seed": scenario.seed(), "fight": number });
        let document =
            Document { keys: json::object("replay", body), events: self.first(), later_sorties: self.later() };
        serde_json::to_writer_pretty(&mut *out, &document)?;
        writeln!(out)
    }
}

impl Sortie<'_> {
    /// Hands its story to `take` a part at a time, until that fails.
    fn tell<E>(&self, mut take: impl FnMut(&[Beat]) -> Result<(), E>) -> Result<(), E> {
        let (Replayed { scenario, plan, number, detail }, mut told) = (self.of, Ok(()));
        replay_in_parts(plan, scenario.seed(), number, self.index, &mut |events| {
            if told.is_ok() {
                told = take(&narrate(&self.plan.setup, events, detail));
            }
        });
        told
    }
}

impl Serialize for Sortie<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut events, mut round) = (serializer.serialize_seq(None)?, 0);
        self.tell(|beats| {
            to_json(&self.plan.setup, beats, &mut round).iter().try_for_each(|event| events.serialize_element(event))
        })?;
        events.end()
    }
}
