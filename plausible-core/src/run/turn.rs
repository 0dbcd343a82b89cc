//! Letting one worker run while the others wait.
//!
//! Each worker has its own copy of every `static`, so a lock that keeps two tests apart does not
//! keep their workers apart. A failure counts only if it recurs with no other worker running.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A failure is not held back for longer than this by another test's long claim.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

struct Floor {
    running: usize,
    /// Those that are alone, or waiting to be.
    lonely: usize,
    arrivals: u64,
}

static FLOOR: Mutex<Floor> = Mutex::new(Floor { running: 0, lonely: 0, arrivals: 0 });
static CHANGED: Condvar = Condvar::new();

fn floor() -> MutexGuard<'static, Floor> {
    FLOOR.lock().unwrap_or_else(PoisonError::into_inner)
}

fn run_once(
    floor: MutexGuard<'static, Floor>,
    must_wait: fn(&mut Floor) -> bool,
) -> MutexGuard<'static, Floor> {
    let waited = CHANGED.wait_timeout_while(floor, LONGEST_WAIT, must_wait);
    let (mut floor, _) = waited.unwrap_or_else(PoisonError::into_inner);
    floor.running += 1;
    floor
}

/// A claim's right to have a worker running.
pub(super) struct Turn {
    arrival: u64,
    began_in_company: bool,
    is_alone: bool,
}

impl Turn {
    pub(super) fn take() -> Turn {
        let mut floor = run_once(floor(), |floor| floor.lonely > 0);
        floor.arrivals += 1;
        Turn { arrival: floor.arrivals, began_in_company: floor.running > 1, is_alone: false }
    }

    /// Waits for the other workers, and says whether any has run beside this one.
    pub(super) fn go_alone(&mut self) -> bool {
        let mut floor = floor();
        let had_company = self.began_in_company || floor.arrivals > self.arrival;
        if !std::mem::replace(&mut self.is_alone, true) {
            floor.running -= 1;
            floor.lonely += 1;
            CHANGED.notify_all();
            drop(run_once(floor, |floor| floor.running > 0));
        }
        had_company
    }

    pub(super) fn share(&mut self) {
        floor().lonely -= usize::from(std::mem::take(&mut self.is_alone));
        CHANGED.notify_all();
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        floor().running -= 1;
        self.share();
    }
}
