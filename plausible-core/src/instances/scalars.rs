//! Numbers, strings, and other values that hold no record.

use crate::arbitrary::Collection;
use crate::generator::Integer;
use crate::graph::{Place, Shape};
use crate::walk::{Leaf, Observer};
use crate::{Arbitrary, Gen};
use std::borrow::Cow;
use std::cmp::Ordering;
use std::ffi::{CString, OsString};
use std::marker::PhantomData;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::num::NonZero;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, atomic};
use std::time::{Duration, SystemTime};

macro_rules! leaf {
    ($({$($generics:tt)*})? $type:ty: $shape:ident, |$g:ident| $draw:expr $(, |$value:ident| $leaf:expr)?) => {
        impl$(<$($generics)*>)? Arbitrary for $type {
            const MAY_HOLD_RECORDS: bool = false;
            const MAY_HOLD_RECORDS_ON_SIGHT: bool = false;

            #[inline]
            fn arbitrary($g: &mut Gen) -> Self {
                $draw
            }

            fn shape() -> Shape {
                leaf!(@shape $shape)
            }

            #[inline]
            fn build(g: &mut Gen, _: Place<'_>) -> Self {
                Self::arbitrary(g)
            }

            fn walk(&self, observer: &mut dyn Observer) {
                observer.leaf(leaf!(@seen self $(, $value, $leaf)?));
            }
        }
    };
    (@shape Scalar) => { Shape::Scalar(|g| { let _drawn = Self::arbitrary(g); }) };
    (@shape Given) => { Shape::Given { may_hold_records: false } };
    (@seen $this:ident) => { Leaf::Other };
    (@seen $this:ident, $value:ident, $leaf:expr) => {{ let $value = $this; $leaf }};
}

macro_rules! integers {
    ($($int:ident)*) => {$(
        leaf!($int: Scalar, |g| Integer::draw(g, $int::MIN, $int::MAX), |n| {
            i128::try_from(*n).map_or(Leaf::Other, Leaf::Int)
        });
        leaf!(NonZero<$int>: Scalar, |g| {
            NonZero::new(g.int::<$int>(..)).or(NonZero::new(1)).expect("1 is not zero")
        });
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
leaf!(bool: Scalar, |g| g.payload_choice(2) == 1, |truth| Leaf::Bool(*truth));
leaf!(char: Scalar, |g| g.char_within(None, |c| c), |c| Leaf::Int(u32::from(*c).into()));
leaf!(f32: Scalar, |g| g.float_within(None));
leaf!(f64: Scalar, |g| g.float_within(None));
leaf!((): Scalar, |_g| ());
leaf!({T: ?Sized + 'static} PhantomData<T>: Scalar, |_g| PhantomData);
leaf!(Ordering: Scalar, |g| [Ordering::Equal, Ordering::Greater, Ordering::Less][g.payload_choice(3)]);
leaf!(Duration: Scalar, |g| Duration::new(g.int(..), g.int(0..1_000_000_000)));
leaf!(SystemTime: Scalar, |g| {
    g.spoil_enumeration();
    SystemTime::UNIX_EPOCH + Duration::new(g.int(0..1 << 34), g.int(0..1_000_000_000))
});
leaf!(Ipv4Addr: Scalar, |g| Ipv4Addr::from_bits(g.int(..)));
leaf!(Ipv6Addr: Scalar, |g| Ipv6Addr::from_bits(g.int(..)));
leaf!(IpAddr: Scalar, |g| match g.payload_choice(2) {
    0 => IpAddr::V4(Arbitrary::arbitrary(g)),
    _ => IpAddr::V6(Arbitrary::arbitrary(g)),
});
leaf!(SocketAddrV4: Scalar, |g| SocketAddrV4::new(Arbitrary::arbitrary(g), g.int(..)));
leaf!(SocketAddrV6: Scalar, |g| {
    // Its flow and scope are always 0.
    g.spoil_enumeration();
    SocketAddrV6::new(Arbitrary::arbitrary(g), g.int(..), 0, 0)
});
leaf!(SocketAddr: Scalar, |g| {
    g.spoil_enumeration();
    SocketAddr::new(Arbitrary::arbitrary(g), g.int(..))
});
leaf!(OsString: Scalar, |g| g.text(0, usize::MAX).into());
leaf!(PathBuf: Scalar, |g| g.text(0, usize::MAX).into());
leaf!(CString: Scalar, |g| g.list(.., NonZero::<u8>::arbitrary).into());
// A back pointer has nothing to point to while its tree is being built.
leaf!({T: 'static} std::rc::Weak<T>: Given, |_g| Self::new());
leaf!({T: 'static} std::sync::Weak<T>: Given, |_g| Self::new());

macro_rules! atomics {
    ($($atomic:ident)*) => {$(
        leaf!(atomic::$atomic: Scalar, |g| Self::new(Arbitrary::arbitrary(g)));
    )*};
}

atomics!(AtomicBool AtomicI8 AtomicI16 AtomicI32 AtomicIsize AtomicU8 AtomicU16 AtomicU32 AtomicUsize);
#[cfg(target_has_atomic = "64")]
atomics!(AtomicI64 AtomicU64);

macro_rules! strings {
    ($($string:ty $(=> $caveat:ident)?),*) => {$(
        impl Arbitrary for $string {
            const MAY_HOLD_RECORDS: bool = false;

            fn arbitrary(g: &mut Gen) -> Self {
                g.text(0, usize::MAX).into()
            }

            fn shape() -> Shape {
                Shape::Text
            }

            #[inline]
            fn build(g: &mut Gen, at: Place<'_>) -> Self {
                $(g.$caveat();)?
                let (min, max) = g.lengths_at(at);
                g.text(min, max).into()
            }

            fn walk(&self, observer: &mut dyn Observer) {
                observer.leaf(Leaf::Text(self));
            }
        }

        impl Collection for $string {
            fn length(&self) -> usize {
                self.chars().count()
            }
        }
    )*};
}

// A `Cow` is never drawn borrowed.
strings!(String, Box<str>, Rc<str>, Arc<str>, Cow<'static, str> => spoil_enumeration);
