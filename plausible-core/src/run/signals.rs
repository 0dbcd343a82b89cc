//! Taking a backtrace as the worker aborts, which is also how a stack overflow ends.

/// From now on, an abort first passes its backtrace to `report`.
#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library has no signal handlers")]
pub(super) fn on_abort(report: fn(String)) {
    use crate::stack::on_large_stack;
    use std::backtrace::Backtrace;
    use std::ffi::c_int;
    use std::sync::OnceLock;

    const SIGABRT: c_int = 6;
    static REPORT: OnceLock<fn(String)> = OnceLock::new();

    unsafe extern "C" {
        fn signal(number: c_int, handler: extern "C" fn(c_int)) -> usize;
    }

    // After an overflow this runs on a signal stack of a few pages. It returns into `abort`.
    extern "C" fn handle(_: c_int) {
        on_large_stack(|| {
            REPORT.get().map(|report| report(Backtrace::force_capture().to_string()))
        });
    }

    REPORT.get_or_init(|| report);
    // SAFETY: the handler has the signature that `signal` expects. It allocates, and so can deadlock
    // or crash if the abort came from inside the allocator. It is installed only to explain a
    // failure that is already known, in a process that is dying and is ended if it hangs.
    unsafe { signal(SIGABRT, handle) };
}

#[cfg(not(unix))]
pub(super) fn on_abort(_report: fn(String)) {}
