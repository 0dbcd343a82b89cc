//! A second, very large stack for work that recurses once for each level of a value.
//!
//! Building, measuring, printing and dropping run here, so that only the user's predicate can
//! overflow the ordinary stack and take the blame.

use corosensei::stack::DefaultStack;
use std::cell::RefCell;

/// Address space only: pages are committed as they are touched.
const RESERVED: usize = if usize::BITS >= 64 { 1 << 30 } else { 1 << 26 };

thread_local! {
    static STACK: RefCell<Option<DefaultStack>> = const { RefCell::new(None) };
}

/// Runs `work` on this thread's large stack.
pub fn on_large_stack<R>(work: impl FnOnce() -> R) -> R {
    let (mut work, mut result) = (Some(work), None);
    switch(&mut || result = work.take().map(|work| work()));
    result.expect("the work ran")
}

fn switch(work: &mut dyn FnMut()) {
    let switched = STACK.try_with(|stack| {
        // A borrowed stack is the one that we are already running on.
        let mut stack = stack.try_borrow_mut().ok()?;
        if stack.is_none() {
            *stack = (0..6).find_map(|halvings| DefaultStack::new(RESERVED >> halvings).ok());
        }
        corosensei::on_stack(stack.as_mut()?, &mut *work);
        Some(())
    });
    if switched != Ok(Some(())) {
        work();
    }
}
