//! A progress bar on standard error: on a terminal only, and only once a job has proved long.

use std::io::{IsTerminal, stderr};
use std::sync::Once;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::report::number::thousands;

const DELAY: Duration = Duration::from_millis(400);
const TEMPLATE: &str = "{bar:30.cyan/blue} {percent:>3}%  {human_pos} fights  {rate} a second  ETA {eta}  {msg}";

pub struct Bar {
    bar: Option<ProgressBar>,
    started: Instant,
    shown: Once,
}

impl Bar {
    pub fn new(fights: u64, quiet: bool) -> Self {
        let bar = (!quiet && stderr().is_terminal()).then(|| {
            let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                let _ = out.write_str(&thousands(state.per_sec() as u64));
            };
            let style = ProgressStyle::with_template(TEMPLATE).unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::with_draw_target(Some(fights), ProgressDrawTarget::hidden())
                .with_style(style.with_key("rate", rate))
        });
        Self { bar, started: Instant::now(), shown: Once::new() }
    }

    pub fn advance(&self, fights: u64) {
        let Some(bar) = &self.bar else { return };
        if self.started.elapsed() > DELAY {
            self.shown.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        // Practice is told as no fights, and would spoil the rate if it counted.
        if fights == 0 {
            bar.set_message(format!("practising, {} s", self.started.elapsed().as_secs()));
            return bar.reset_eta();
        }
        if !bar.message().is_empty() {
            bar.set_message("");
        }
        bar.inc(fights);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
