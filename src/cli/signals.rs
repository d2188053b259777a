//! Stops at Ctrl-C, `SIGTERM` or `SIGHUP` without leaving temporary files. An ignored signal stays ignored, for `nohup`.

use super::failure::Exit;
use crate::output::stop_writing;

/// Call it before any thread starts. Without a handler a signal still stops the process; only the tidying up is lost.
pub fn handle() {
    let stop = || {
        let _no_more = stop_writing();
        std::process::exit(Exit::Interrupted as i32);
    };
    // `set_handler` takes all three signals, and `try_set_handler` takes none if one is ignored.
    let _ = if block_ignored().is_some() { ctrlc::set_handler(stop) } else { ctrlc::try_set_handler(stop) };
}

/// Keeps the signals that the process was started to ignore from reaching any handler.
#[cfg(target_os = "linux")]
fn block_ignored() -> Option<()> {
    use nix::sys::signal::{SigSet, Signal};

    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = u128::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16).ok()?;
    let signals = [Signal::SIGHUP, Signal::SIGINT, Signal::SIGTERM].into_iter();
    signals.filter(|&signal| mask >> (signal as u32 - 1) & 1 == 1).collect::<SigSet>().thread_block().ok()
}

/// Other systems cannot be asked which those are without `unsafe`.
#[cfg(not(target_os = "linux"))]
fn block_ignored() -> Option<()> {
    None
}
