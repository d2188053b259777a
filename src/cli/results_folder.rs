//! Which names a folder of results can have.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use strum::VariantNames;

use super::Command;
use crate::report::data::run_sheets;
use crate::report::render::html;

/// Those of the files, pages and charts that could lie beside it.
static TAKEN: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let pages = Command::VARIANTS.iter().chain([&html::INDEX]).flat_map(|stem| html::file_names(stem));
    pages.chain(run_sheets::FILES.map(String::from)).collect()
});

/// Whether `id` names a folder of its own within the results.
pub fn is_fit_for_a_folder(id: &str) -> bool {
    let is_taken = |part: &str| part.contains('.') && TAKEN.contains(part);
    let is_fit = |part: &str| Path::new(part).file_name() == Some(part.as_ref()) && !is_taken(part);
    id.to_lowercase().split('/').all(|part| is_fit(part) && (!cfg!(windows) || is_a_windows_name(part)))
}

/// Windows refuses some characters, drops a last dot or space, and takes some names for devices.
fn is_a_windows_name(lower_case: &str) -> bool {
    let stem = lower_case.split('.').next().unwrap_or_default().trim_end();
    let is_port = matches!(stem.as_bytes(), [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']);
    let is_device = is_port || ["con", "prn", "aux", "nul"].contains(&stem);
    let is_refused = |c: char| c < ' ' || r#"<>:"\|?*"#.contains(c);
    !is_device && !lower_case.ends_with(['.', ' ']) && !lower_case.contains(is_refused)
}

#[cfg(test)]
#[test]
fn names_that_windows_would_refuse_or_change_are_known() {
    assert!(["convoy", "com10", "a.b", "aux-ship"].into_iter().all(is_a_windows_name));
    assert!(!["con", "aux.v2", "com1", "a.", "a ", "a:b", "a\\b", "why?"].into_iter().any(is_a_windows_name));
}
