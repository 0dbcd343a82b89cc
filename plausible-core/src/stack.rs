//! A second, very large stack for work that recurses once for each level of a value.
//!
//! Building, measuring, printing and dropping run here, so that only the user's predicate can
//! overflow the ordinary stack and take the blame. Where stacks cannot be switched, they run on the
//! ordinary one, and values are kept shallow enough for it.

/// What any thread's stack is taken to have.
const ORDINARY: usize = 1 << 20;

/// Runs `work` on this thread's large stack.
pub fn on_large_stack<R>(work: impl FnOnce() -> R) -> R {
    let (mut work, mut result) = (Some(work), None);
    platform::switch(&mut || result = work.take().map(|work| work()));
    result.expect("the work ran")
}

/// The size of the stack that [`on_large_stack`] runs on, in bytes.
pub(crate) fn size() -> usize {
    on_large_stack(platform::size)
}

/// About where the caller's frame is.
#[inline(always)]
pub(crate) fn position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

macro_rules! by_platform {
    ($can_switch:meta, $switching:item $staying:item) => {
        #[cfg($can_switch)]
        $switching
        #[cfg(not($can_switch))]
        $staying
    };
}

by_platform! {
    all(not(miri), any(
        all(unix, any(target_arch = "x86_64", target_arch = "aarch64")),
        all(target_os = "linux", any(target_arch = "x86", target_arch = "riscv64", target_arch = "loongarch64")),
        all(windows, any(target_arch = "x86_64", target_arch = "x86")),
    )),

    mod platform {
        use corosensei::stack::DefaultStack;
        use std::cell::{Cell, RefCell};

        /// Address space only: pages are committed as they are touched.
        const RESERVED: usize = if usize::BITS >= 64 { 1 << 30 } else { 1 << 26 };

        thread_local! {
            static STACK: RefCell<Option<DefaultStack>> = const { RefCell::new(None) };
            static SIZE: Cell<usize> = const { Cell::new(super::ORDINARY) };
        }

        pub(super) fn size() -> usize {
            SIZE.get()
        }

        fn reserve(size: usize) -> Option<DefaultStack> {
            DefaultStack::new(size).ok().inspect(|_| SIZE.set(size))
        }

        pub(super) fn switch(work: &mut dyn FnMut()) {
            let switched = STACK.try_with(|stack| {
                // A borrowed stack is the one that we are already running on.
                let mut stack = stack.try_borrow_mut().ok()?;
                if stack.is_none() {
                    *stack = (0..6).find_map(|halvings| reserve(RESERVED >> halvings));
                }
                corosensei::on_stack(stack.as_mut()?, &mut *work);
                Some(())
            });
            if switched != Ok(Some(())) {
                work();
            }
        }
    }

    mod platform {
        pub(super) fn size() -> usize {
            super::ORDINARY
        }

        pub(super) fn switch(work: &mut dyn FnMut()) {
            work();
        }
    }
}
