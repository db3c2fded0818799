//! pest's call limit and error detail are settings of the whole process. Each is on only while some thread needs it,
//! so that threads do not switch it off under one another, and other users of pest are not left with it.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

/// Far above what a real ability takes, and low enough to refuse a pathological one at once.
const MAX_CALLS: usize = 300_000;

pub static CALL_LIMIT: Switch =
    Switch::new(|| pest::set_call_limit(NonZeroUsize::new(MAX_CALLS)), || pest::set_call_limit(None));

/// A parse that finds this on without needing it is slower, and has the same result.
pub static ERROR_DETAIL: Switch = Switch::new(|| pest::set_error_detail(true), || pest::set_error_detail(false));

pub struct Switch {
    users: Mutex<usize>,
    on: fn(),
    off: fn(),
}

impl Switch {
    const fn new(on: fn(), off: fn()) -> Self {
        Self { users: Mutex::new(0), on, off }
    }

    /// Does the job with the setting on.
    pub fn during<T>(&self, job: impl FnOnce() -> T) -> T {
        let users = || self.users.lock().unwrap_or_else(PoisonError::into_inner);
        *users() += 1;
        (self.on)();
        let result = job();
        let mut users = users();
        *users -= 1;
        if *users == 0 {
            (self.off)();
        }
        result
    }
}
