//! How to get a page's figures again. Nothing here depends on the machine, or on how the work was shared out.

use maud::{Markup, html};

use super::page_name;
use crate::report::terminal::shell_word;
use crate::stats::Results;

/// `text` as part of an address, with only its slashes left to mean anything.
fn percent_encoded(text: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte);
    text.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") })
        .collect()
}

/// From the index to the page of a scenario's run.
pub fn link(id: &str) -> Markup {
    html! { a href={ (percent_encoded(id)) "/" (page_name("run")) } { (id) } }
}

/// Not the name of the user's own file, which it would otherwise be saved over.
fn resolved_name(results: &Results) -> String {
    let id = results.scenario().id();
    format!("{}-resolved.toml", id.rsplit('/').next().unwrap_or(id)).trim_start_matches('-').to_owned()
}

fn command(verb: &str, results: &Results) -> String {
    format!("dogfight {verb} {} --seed {}", shell_word(&resolved_name(results)), results.scenario().seed())
}

pub fn replay(results: &Results, fight: u64) -> String {
    format!("{} --trial {fight}", command("replay", results))
}

pub fn of_run(results: &Results) -> Markup {
    let (name, scenario) = (resolved_name(results), results.scenario().resolved().to_string());
    html! {
        section #reproduce {
            h2 { "Run it again" }
            p {
                "Save the scenario as "
                a download=(name) href={ "data:application/toml;charset=utf-8," (percent_encoded(&scenario)) } { (name) }
                ". It needs no other file, and has every " code { "--set" } " of this run written in."
            }
            pre { code #command { (command("run", results)) " --trials " (results.trials()) " --html" } }
            details.fold { summary { b { "The scenario" } } pre { code #scenario { (scenario) } } }
        }
    }
}
