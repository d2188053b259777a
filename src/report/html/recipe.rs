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

/// Each word is a block, so that no line breaks after the dashes of a flag.
fn command<S: AsRef<str>>(arguments: &[S]) -> Markup {
    html! { pre.command { code { "dogfight" @for word in arguments { " " span { (shell_word(word.as_ref())) } } } } }
}

fn command_for(verb: &str, results: &Results, flags: &[&str]) -> Markup {
    command(&[&[verb, &resolved_name(results), "--seed", &results.scenario().seed().to_string()], flags].concat())
}

pub fn replay(results: &Results, fight: u64) -> Markup {
    command_for("replay", results, &["--trial", &fight.to_string()])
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
            (command_for("run", results, &["--trials", &results.trials().to_string(), "--html"]))
            details.fold { summary { b { "The scenario" } } pre { code #scenario { (scenario) } } }
        }
    }
}

/// A study has to be repeated from the original files. In a resolved scenario, a ship's starting speed would no longer
/// follow a change to its class.
pub fn of_study(arguments: &[String]) -> Markup {
    html! {
        section #reproduce {
            h2 { "Run it again" }
            p { "Beside the same files, this gives the same figures." }
            (command(&[arguments, &["--html".to_owned()]].concat()))
        }
    }
}
