//! The threads that compile files, for the command and for the addon's batches.

use std::sync::OnceLock;

use olivine_base::stack::has_address_space;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Ordinary files fit, and deeper ones switch to a stack of their own.
const STACK_BYTES: usize = 8 << 20;
/// The address space that a thread takes: its stack, the heap that glibc reserves for it, and room to work in.
const THREAD_BYTES: usize = 192 << 20;

/// A thread for each core, or as many as there is address space for. If there is none, the caller does the work.
pub fn pool() -> Option<&'static ThreadPool> {
    static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();
    let start = || {
        let asked = std::env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok());
        let wanted = asked.or(std::thread::available_parallelism().ok())?.get();
        // Windows has no such limit, and would charge the test to its page file.
        let count = (1..=wanted)
            .rfind(|count| cfg!(windows) || has_address_space(count.saturating_mul(THREAD_BYTES)))?;
        ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build().ok()
    };
    POOL.get_or_init(start).as_ref()
}
