//! Words of a shell command.

use crate::text::tame;

/// `text` as one word of a shell command, quoted if it needs to be.
pub fn shell_word(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=,:%+@".contains(c));
    if is_plain { text.to_owned() } else { format!("'{}'", tame(text).replace('\'', r"'\''")) }
}

/// A path as a command's argument, where one that starts with a dash would be taken for a flag.
pub fn path_argument(path: &str) -> String {
    if path.starts_with('-') && path != "-" { format!("./{path}") } else { path.to_owned() }
}

/// A command of this program, to paste into a shell.
pub fn command_line(arguments: &[String]) -> String {
    arguments.iter().fold("dogfight".to_owned(), |line, word| format!("{line} {}", shell_word(word)))
}
