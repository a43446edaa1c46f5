//! Work on several threads, with a result that does not depend on them.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// Does `work` on each of `jobs`, on up to `threads` threads, and hands the answers to `take` in the jobs' order.
///
/// The calling thread is one of them, and does all the work where no other can be had.
pub fn in_order<J: Sync, T: Send>(
    jobs: &[J],
    threads: usize,
    work: impl Fn(&J) -> T + Sync,
    mut take: impl FnMut(T),
) {
    // WebAssembly has no threads, and need not download the code for them.
    if cfg!(target_family = "wasm") {
        return jobs.iter().map(work).for_each(take);
    }
    let next = AtomicUsize::new(0);
    let next_answer = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        jobs.get(index).map(|job| (index, work(job)))
    };
    let (sender, answers) = mpsc::channel();
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, threads.min(jobs.len()).saturating_sub(1)) {
            let help =
                move || std::iter::from_fn(next_answer).try_for_each(|answer| sender.send(answer).ok());
            drop(thread::Builder::new().spawn_scoped(scope, help));
        }
        let mut waiting = BTreeMap::new();
        for index in 0..jobs.len() {
            while !waiting.contains_key(&index) {
                let answer = answers.try_recv().ok().or_else(next_answer).or_else(|| answers.recv().ok());
                // With no answer, a helper has panicked, and the scope passes that on.
                let Some((index, answer)) = answer else { return };
                waiting.insert(index, answer);
            }
            waiting.remove(&index).into_iter().for_each(&mut take);
        }
    });
}
