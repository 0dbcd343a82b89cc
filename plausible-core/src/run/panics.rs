//! Catching a case's panic quietly, with its message and place.

use super::outcome::Failure;
use std::backtrace::Backtrace;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    /// The latest panic's backtrace, if one is wanted.
    static BACKTRACE: RefCell<Option<String>> = const { RefCell::new(None) };
    static DISCARD: Cell<Option<&'static str>> = const { Cell::new(None) };
    static PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Only a hook learns a panic's place. Ours is added once, never removed, and passes on every
/// panic that is not inside a case, so other tests and other hooks are undisturbed.
fn install_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| match CATCHING.get() && cfg!(panic = "unwind") {
            true => {
                PLACE.set(info.location().map(ToString::to_string));
                BACKTRACE.with_borrow_mut(|wanted| {
                    wanted
                        .iter_mut()
                        .for_each(|text| *text = Backtrace::force_capture().to_string());
                });
            }
            false => previous(info),
        }));
    });
}

/// What `assume!` expands to when its condition is false.
///
/// # Panics
/// Outside a claim.
#[track_caller]
pub fn discard(condition: &'static str) -> ! {
    assert!(CATCHING.get(), "{condition} is false, and there is no claim's case to discard");
    DISCARD.set(Some(condition));
    panic::resume_unwind(Box::new(condition))
}

/// The condition, if the latest panic was a discard.
pub(super) fn take_discard() -> Option<&'static str> {
    DISCARD.take()
}

/// Gives the backtrace of the last panic that `work` catches.
pub(super) fn with_backtrace<R>(work: impl FnOnce() -> R) -> (R, String) {
    BACKTRACE.set(Some(String::new()));
    (work(), BACKTRACE.take().unwrap_or_default())
}

/// Like [`catch`], for work whose panic is not the case's, and so must not lend it a backtrace.
pub(super) fn catch_aside<R>(work: impl FnOnce() -> R) -> Result<R, Failure> {
    let kept = BACKTRACE.take();
    let result = catch(work);
    BACKTRACE.set(kept);
    result
}

pub(super) fn catch<R>(work: impl FnOnce() -> R) -> Result<R, Failure> {
    install_hook();
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(outer);
    result.map_err(|payload| {
        // A discard that the user's code caught does not excuse a later panic.
        DISCARD.set(DISCARD.get().filter(|own| payload.downcast_ref::<&str>() == Some(own)));
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        Failure::Panic(text.unwrap_or("a value that is not a string").to_owned(), PLACE.take())
    })
}
