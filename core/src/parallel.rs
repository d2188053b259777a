//! Shares a list of jobs among threads.
//!
//! Rayon's machinery is compiled again for each place that uses it, which slows the build. This has one copy.

use rayon::prelude::*;

type Job<'j> = Box<dyn FnOnce() + Send + 'j>;

/// The results are in the order of the items. Each is a job of its own, so it should be more than a moment's work.
pub fn map<T: Send, R: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let mut slots: Vec<(Option<T>, Option<R>)> = items.into_iter().map(|item| (Some(item), None)).collect();
    let (work, mut jobs) = (&work, Vec::<Job<'_>>::new());
    for (item, result) in &mut slots {
        jobs.push(Box::new(move || *result = item.take().map(work)));
    }
    run(jobs);
    slots.into_iter().filter_map(|(_, result)| result).collect()
}

#[inline(never)]
fn run(jobs: Vec<Job<'_>>) {
    jobs.into_par_iter().with_max_len(1).for_each(|job| job());
}
