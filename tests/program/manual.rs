//! Follows the manual's links, and runs its `console` examples.
//! `TRYCMD=overwrite cargo test manual -- --include-ignored` brings their output up to date.

use std::fs;
use std::path::PathBuf;

use crate::support::{Sandbox, files, program, project};

fn pages() -> impl Iterator<Item = PathBuf> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.chain([project("README.md")]).filter(|path| path.extension().is_some_and(|it| it == "md"))
}

/// The anchor of each heading, as GitHub makes it.
fn anchors(page: &str) -> Vec<String> {
    let lines = page.split("```").step_by(2).flat_map(str::lines);
    let headings = lines.filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches('#').trim());
    let is_kept = |c: char| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_');
    headings.map(|heading| heading.to_lowercase().replace(|c| !is_kept(c), "").replace(' ', "-")).collect()
}

#[test]
fn the_manuals_links_lead_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || anchors(&fs::read_to_string(&target).unwrap()).iter().any(|it| it == anchor);
            assert!(target.exists() && (anchor.is_empty() || has_anchor()), "{}: {link}", page.display());
        }
    }
}

/// The blocks that a page tells its reader to save: each follows a line that ends with ``as `NAME`:``.
fn named_files(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.match_indices("`:\n\n```").filter_map(|(at, opening)| {
        let name = page[..at].lines().next_back()?.rsplit_once("as `")?.1;
        let (_language, rest) = page[at + opening.len()..].split_once('\n')?;
        Some((name, rest.split_once("```")?.0))
    })
}

/// Each page is run on a copy, beside a copy of `scenarios/`, so that the examples' results land outside the project.
#[test]
#[ignore = "long; .ci/run runs it"]
fn the_manuals_examples_are_true() {
    let sandbox = Sandbox::new();
    for page in pages() {
        let (name, text) = (page.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&page).unwrap());
        if !text.contains("```console") {
            continue;
        }
        // The examples of `X.md` run in the folder `X.in`.
        let home = name.replace(".md", ".in");
        for (path, text) in files(&project("scenarios")) {
            sandbox.write(&format!("{home}/scenarios/{}", path.display()), text);
        }
        for (name, contents) in named_files(&text) {
            sandbox.write(&format!("{home}/{name}"), contents);
        }
        sandbox.write(name, &text);
        trycmd::TestCases::new()
            .env("COLUMNS", "100")
            .register_bin("dogfight", program())
            .case(sandbox.path(name))
            .run();
        if sandbox.read(name) != text {
            fs::write(&page, sandbox.read(name)).unwrap();
        }
    }
}
