//! The processor time of child processes, which a busy machine hardly changes.

use std::time::Duration;

/// What `work` gives, and the user and system time of the processes that it has waited for.
pub fn processor_time<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let before = children();
    let result = work();
    (result, children() - before)
}

fn children() -> Duration {
    // SAFETY: `rusage` holds only integers, and the call fills in one.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    duration(usage.ru_utime) + duration(usage.ru_stime)
}
