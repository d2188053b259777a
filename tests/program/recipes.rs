//! What can be checked of the Actions recipe without running it.

use std::path::Path;

use crate::support::{files, project};

#[test]
fn the_cache_key_covers_all_that_the_program_is_built_from() {
    let recipe = include_str!("../../recipes/github-actions.yml");
    let keyed = recipe.split([' ', ')']).filter_map(|word| word.strip_prefix("HEAD:"));
    let keyed: Vec<_> = keyed.map(|path| project(path).canonicalize().unwrap()).collect();
    let manifest: toml::Table = include_str!("../../Cargo.toml").parse().unwrap();
    let members = manifest["workspace"]["members"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
    let crates: Vec<_> = members.chain(["src"]).map(project).collect();
    let mut sources = [crates.clone(), ["Cargo.toml", "Cargo.lock"].map(project).into()].concat();
    for folder in crates {
        let is_test = |path: &Path| path.iter().any(|part| part == "tests");
        for (path, text) in files(&folder).into_iter().filter(|(path, _)| !is_test(path)) {
            let included = ["include_str!(\"", "include_bytes!(\""].into_iter().flat_map(|it| text.split(it).skip(1));
            sources.extend(included.map(|rest| folder.join(&path).with_file_name(rest.split('"').next().unwrap())));
        }
    }
    for source in sources.iter().map(|path| path.canonicalize().unwrap()) {
        assert!(keyed.iter().any(|path| source.starts_with(path)), "{}", source.display());
    }
}
