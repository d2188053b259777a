//! Runs the manual's `console` examples.
//! `TRYCMD=overwrite cargo test manual -- --include-ignored` brings their output up to date.

use std::fs;

use crate::support::{Sandbox, files, program, project};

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
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<_> =
        docs.chain([project("README.md")]).filter(|path| path.extension().is_some_and(|it| it == "md")).collect();
    for page in pages {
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
        trycmd::TestCases::new().register_bin("dogfight", program()).case(sandbox.path(name)).run();
        if sandbox.read(name) != text {
            fs::write(&page, sandbox.read(name)).unwrap();
        }
    }
}
