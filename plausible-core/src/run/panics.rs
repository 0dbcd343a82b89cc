//! Catching a case's panic quietly, with its message and place.

use super::outcome::Failure;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Only a hook learns a panic's place. Ours is added once, never removed, and passes on every
/// panic that is not inside a case, so other tests and other hooks are undisturbed.
fn install_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| match CATCHING.get() && cfg!(panic = "unwind") {
            true => PLACE.set(info.location().map(ToString::to_string)),
            false => previous(info),
        }));
    });
}

pub(super) fn catch<R>(work: impl FnOnce() -> R) -> Result<R, Failure> {
    install_hook();
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(outer);
    result.map_err(|payload| {
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        Failure::Panic(text.unwrap_or("a value that is not a string").to_owned(), PLACE.take())
    })
}
