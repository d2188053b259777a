//! The command line as a report page repeats it: without this machine's paths, or flags that change no result.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::report::shell::path_argument;

/// Flags that change no result, and so are left out. The first few take a value.
const OMITTED_FLAGS: [&str; 10] =
    ["--out", "--threads", "--format", "--to", "--junit", "--markdown", "--quiet", "-q", "--html", "--force"];
const WITH_VALUES: usize = 6;

pub fn portable_arguments() -> Vec<String> {
    let typed = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    portable(typed, |word| Path::new(word).exists())
}

fn portable(mut typed: impl Iterator<Item = String>, is_path: impl Fn(&str) -> bool) -> Vec<String> {
    let mut kept = Vec::new();
    while let Some(word) = typed.next() {
        if word == "--" {
            // Only paths follow. The page adds a flag after them, so `--` cannot stay.
            kept.extend(typed.by_ref().map(|path| path_argument(&path)));
            break;
        }
        match OMITTED_FLAGS.iter().position(|&flag| word.split('=').next() == Some(flag)) {
            Some(index) if index < WITH_VALUES && !word.contains('=') => drop(typed.next()),
            Some(_) => {}
            None => kept.push(word),
        }
    }
    let mut words: Vec<(&str, Vec<&str>)> = Vec::new();
    for (index, word) in kept.iter().enumerate() {
        let (flag, value) = word.split_at(word.find('=').filter(|_| word.starts_with("--")).map_or(0, |at| at + 1));
        let is_list = flag == "--against=" || (index > 0 && kept[index - 1] == "--against");
        words.push((flag, if is_list { value.split(',').collect() } else { vec![value] }));
    }
    let paths: Vec<&Path> = words.iter().flat_map(|it| &it.1).filter(|item| is_path(item)).map(Path::new).collect();
    let short = |item: &&str| if is_path(item) { distinct_end(Path::new(item), &paths) } else { (*item).to_owned() };
    words
        .iter()
        .map(|(flag, items)| format!("{flag}{}", items.iter().map(short).collect::<Vec<_>>().join(",")))
        .collect()
}

/// The file's name, after as many of its folders as tell it from the `others`.
fn distinct_end(path: &Path, others: &[&Path]) -> String {
    let parts: Vec<_> = path.components().collect();
    let mut ends = (0..parts.len()).rev().map(|start| parts[start..].iter().collect::<PathBuf>());
    let end = ends.find(|end| others.iter().all(|&other| other == path || !other.ends_with(end)));
    // Windows takes either separator, so this one makes a page the same on every system.
    path_argument(&end.as_deref().unwrap_or(path).to_string_lossy().replace(MAIN_SEPARATOR, "/"))
}

#[cfg(test)]
#[test]
fn only_what_decides_the_results_is_kept() {
    let kept = |line: &str| portable(line.split(' ').map(String::from), |word| word.ends_with(".toml")).join(" ");
    assert_eq!(kept("sweep /a/b.toml --out x --threads=2 -q --html --vary p=1,2"), "sweep b.toml --vary p=1,2");
    assert_eq!(kept("compare /a/old/b.toml /a/new/b.toml --format csv"), "compare old/b.toml new/b.toml");
    assert_eq!(
        kept("rate x --against /a/b.toml,y --against=z,/a/c.toml"),
        "rate x --against b.toml,y --against=z,c.toml"
    );
    assert_eq!(
        kept("rate x --junit /a/j.xml --markdown=/a/m.md --baseline=/a/old.toml --like=/a/c.toml --set=a=b"),
        "rate x --baseline=old.toml --like=c.toml --set=a=b"
    );
    assert_eq!(kept("compare /a/b.toml /a/b.toml"), "compare b.toml b.toml");
    assert_eq!(kept("compare ./-x.toml /a/-y.toml --force"), "compare ./-x.toml ./-y.toml");
    assert_eq!(kept("sweep --vary p=1,2 -- -x.toml"), "sweep --vary p=1,2 ./-x.toml");
}
