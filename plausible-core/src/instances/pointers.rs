//! Pointers, cells and wrappers, which add no structure of their own.

use crate::graph::{Part, Place, Shape};
use crate::walk::{Leaf, Observer};
use crate::{Arbitrary, Gen};
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::num::{Saturating, Wrapping};
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};

macro_rules! wrappers {
    ($($wrapper:ident $(+ $bound:ident)? $(=> $caveat:ident)?: $wrap:expr, |$this:ident, $observer:ident| $walk:expr;)*) => {$(
        impl<T: Arbitrary $(+ $bound)?> Arbitrary for $wrapper<T> {
            const MAY_HOLD_RECORDS: bool = T::MAY_HOLD_RECORDS;

            drawn_by_shape!();

            fn shape() -> Shape {
                Shape::Same(Part::of::<T>())
            }

            #[inline]
            fn build(g: &mut Gen, at: Place<'_>) -> Self {
                $(g.$caveat();)?
                $wrap(T::build(g, at))
            }

            fn walk(&self, $observer: &mut dyn Observer) {
                let $this = self;
                $walk
            }
        }
    )*};
}

wrappers! {
    Box: Box::new, |this, observer| T::walk(this, observer);
    Rc: Rc::new, |this, observer| walk_shared(&**this, observer, T::walk);
    Arc: Arc::new, |this, observer| walk_shared(&**this, observer, T::walk);
    Cell + Copy: Cell::new, |this, observer| this.get().walk(observer);
    RefCell: RefCell::new, |this, observer| walk_guarded(this.try_borrow().ok().as_deref(), observer);
    // A lock is never drawn poisoned.
    Mutex => spoil_enumeration: Mutex::new, |this, observer| walk_guarded(this.try_lock().ok().as_deref(), observer);
    RwLock => spoil_enumeration: RwLock::new, |this, observer| walk_guarded(this.try_read().ok().as_deref(), observer);
    Reverse: Reverse, |this, observer| this.0.walk(observer);
    Wrapping: Wrapping, |this, observer| this.0.walk(observer);
    Saturating: Saturating, |this, observer| this.0.walk(observer);
}

/// Only a shared pointer can close a cycle, so only here does the observer get to stop one.
pub(super) fn walk_shared<T: ?Sized>(
    value: &T,
    observer: &mut dyn Observer,
    walk: fn(&T, &mut dyn Observer),
) {
    if size_of_val(value) == 0 {
        return walk(value, observer);
    }
    let address = std::ptr::from_ref(value).addr();
    if observer.enter_shared(address) {
        walk(value, observer);
        observer.leave_shared(address);
    } else {
        observer.leaf(Leaf::Other);
    }
}

/// A value that someone else has locked cannot be looked into.
fn walk_guarded<T: Arbitrary>(value: Option<&T>, observer: &mut dyn Observer) {
    match value {
        Some(value) => value.walk(observer),
        None => observer.leaf(Leaf::Other),
    }
}
