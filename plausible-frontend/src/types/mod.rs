//! Types, the signatures of items, the table of `impl`s, and the solver of trait goals.

pub mod constants;
mod impls;
mod signatures;
mod solve;
mod stand_ins;
mod std_facts;
mod written;

pub use impls::{
    crates_of, ensure_no_extension, has_drop, impls_for_head, inherent_blocks, inherent_impls,
    may_have_unmodelled, trait_impls,
};
pub use signatures::{
    Generics, Goal, associated_type, fields_of, generics_of, maybe_unsized, signature_of,
    unread_fields,
};
pub use solve::{Answer, Class, Solver, Source, is_conditional};
pub use stand_ins::{has_stand_in, is_modelled_whole, is_stand_in, may_be_alias};
pub use std_facts::is_call_trait;
pub use written::{Omitted, Written};

use crate::index::{Crate, Item};
use crate::syntax::Symbol;
use crate::words::is_among;
use plausible_lean::CollectVec;
use std::fmt;
use std::rc::Rc;

#[derive(Debug, Clone, PartialEq)]
pub struct Ty {
    pub head: Head,
    pub args: Rc<[Ty]>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Head {
    Bool,
    Char,
    Str,
    Int(Int),
    Never,
    Tuple,
    Ref,
    RefMut,
    Slice,
    /// Of an element and a length.
    Array,
    Constant(i128),
    Adt(Item),
    /// A closure, a function or a pointer to one, of a tuple and a result. The value knows which.
    Callable,
    /// One that may be carried and not looked into, by its description.
    Opaque(Symbol),
    /// A parameter of the item being read, by its position.
    Parameter(usize),
    /// An associated type, of its trait's arguments.
    Projection(Item),
    /// An `impl Trait` in this function's result, of that function's arguments.
    Hidden(Item, usize),
    /// `_`, before inference has given it a variable.
    Omitted,
    Variable(usize),
    /// Of an expression that was not read. It matches anything.
    Error,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Int {
    pub bits: u8,
    pub is_signed: bool,
    pub is_size: bool,
}

impl Int {
    pub const USIZE: Int = Int { bits: 64, is_signed: false, is_size: true };
    pub const I32: Int = Int { bits: 32, is_signed: true, is_size: false };
    pub const I128: Int = Int { bits: 128, is_signed: true, is_size: false };
    pub const U8: Int = Int { bits: 8, is_signed: false, is_size: false };

    pub fn named(name: &str) -> Option<Int> {
        let (sign, width) = name.split_at_checked(1)?;
        let bits = if width == "size" { 64 } else { width.parse().ok()? };
        matches!(sign, "i" | "u").then_some(Int {
            bits,
            is_signed: sign == "i",
            is_size: width == "size",
        })
    }

    /// None at 128 bits, which the prover's own numbers cannot add up.
    pub fn range(self) -> Option<(i128, i128)> {
        (self.bits < 128).then(|| self.safe_range())
    }

    /// Values that certainly fit.
    pub fn safe_range(self) -> (i128, i128) {
        let end = 1 << (self.bits - u8::from(self.is_signed)).min(109);
        (if self.is_signed { -end } else { 0 }, end - 1)
    }

    pub fn holds_all_of(self, other: Int) -> bool {
        match (self.is_signed, other.is_signed) {
            (false, true) => false,
            (true, false) => self.bits > other.bits,
            _ => self.bits >= other.bits,
        }
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = if self.is_size { "size".to_owned() } else { self.bits.to_string() };
        write!(f, "{}{width}", if self.is_signed { 'i' } else { 'u' })
    }
}

impl From<Head> for Ty {
    fn from(head: Head) -> Ty {
        thread_local!(static NONE: Rc<[Ty]> = Rc::new([]));
        Ty { head, args: NONE.with(Rc::clone) }
    }
}

impl Ty {
    pub fn new(head: Head, args: impl Into<Rc<[Ty]>>) -> Ty {
        Ty { head, args: args.into() }
    }

    pub fn unit() -> Ty {
        Head::Tuple.into()
    }

    pub fn std(name: &str, args: impl Into<Rc<[Ty]>>) -> Ty {
        Ty::new(Head::Adt(Crate::std_item(name)), args)
    }

    pub fn borrowed(&self, is_mut: bool) -> Ty {
        Ty::new(if is_mut { Head::RefMut } else { Head::Ref }, [self.clone()])
    }

    pub fn is_reference(&self) -> bool {
        matches!(self.head, Head::Ref | Head::RefMut)
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self.head, Head::Int(_) | Head::Bool | Head::Char)
    }

    /// Nothing is known of floating point, but that equal operands give equal results.
    pub fn is_float(&self) -> bool {
        matches!(&self.head, Head::Opaque(name) if matches!(&**name, "f32" | "f64"))
    }

    /// Whether it is a type of `std` that is not read, but whose clone is just the same value.
    pub fn is_plain_value(&self) -> bool {
        const PLAIN: &str = "ffi::CString ffi::OsString hash::BuildHasherDefault net::IpAddr \
            net::Ipv4Addr net::Ipv6Addr net::SocketAddr net::SocketAddrV4 net::SocketAddrV6 \
            path::PathBuf time::Duration time::Instant time::SystemTime";
        matches!(&self.head, Head::Opaque(name) if is_among(PLAIN, name) || name.starts_with("num::NonZero"))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.std_name(), "BTreeMap" | "HashMap")
    }

    /// For a hash table, its hasher, unless that is the usual one.
    pub fn own_hasher(&self) -> Option<&Ty> {
        let is_table = matches!(self.std_name(), "HashMap" | "HashSet");
        self.args.last().filter(|last| is_table && last.std_name() != "RandomState")
    }

    /// Its arguments, but for a hasher.
    pub fn contents(&self) -> &[Ty] {
        let is_table = matches!(self.std_name(), "HashMap" | "HashSet");
        &self.args[..self.args.len() - usize::from(is_table)]
    }

    pub fn int(&self) -> Option<Int> {
        if let Head::Int(int) = self.head { Some(int) } else { None }
    }

    pub fn item(&self) -> Option<&Item> {
        if let Head::Adt(item) = &self.head { Some(item) } else { None }
    }

    /// Its name if it is a struct or an enum of `std`; else nothing.
    pub fn std_name(&self) -> &str {
        self.item().filter(|item| item.is_std()).map_or("", Item::name)
    }

    pub fn has_pointer(&self) -> bool {
        self.any(&|part| part.target().is_some())
    }

    /// What `*` gives, where that runs no code of the user's.
    pub fn target(&self) -> Option<Ty> {
        match self.std_name() {
            "Box" | "Rc" | "Arc" | "Cow" => Some(self.args[0].clone()),
            "Vec" => Some(Ty::new(Head::Slice, self.args.clone())),
            "String" => Some(Head::Str.into()),
            _ => self.is_reference().then(|| self.args[0].clone()),
        }
    }

    pub fn any(&self, test: &impl Fn(&Ty) -> bool) -> bool {
        test(self) || self.args.iter().any(|arg| arg.any(test))
    }

    /// Whether some part of it is a variable of inference.
    pub fn is_open(&self) -> bool {
        self.any(&|part| matches!(part.head, Head::Variable(_)))
    }

    /// With each outermost part that `replace` answers for replaced.
    pub fn map(&self, replace: &mut dyn FnMut(&Ty) -> Option<Ty>) -> Ty {
        match replace(self) {
            Some(replaced) => replaced,
            None if self.args.is_empty() => self.clone(),
            None => Ty::new(
                self.head.clone(),
                self.args.iter().map(|arg| arg.map(replace)).collect_vec(),
            ),
        }
    }

    pub fn instantiate(&self, args: &[Ty]) -> Ty {
        self.map(&mut |ty| {
            if let Head::Parameter(index) = ty.head {
                Some(args.get(index).cloned().unwrap_or(Head::Error.into()))
            } else {
                None
            }
        })
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.contents().iter().chain(self.own_hasher());
        let args = shown.map(Ty::to_string).collect_vec();
        match &self.head {
            Head::Bool => f.write_str("bool"),
            Head::Char => f.write_str("char"),
            Head::Str => f.write_str("str"),
            Head::Int(int) => int.fmt(f),
            Head::Never => f.write_str("!"),
            Head::Tuple => write!(f, "({})", args.join(", ")),
            Head::Ref => write!(f, "&{}", args[0]),
            Head::RefMut => write!(f, "&mut {}", args[0]),
            Head::Slice | Head::Array => write!(f, "[{}]", args.join("; ")),
            Head::Constant(value) => value.fmt(f),
            Head::Adt(item) if args.is_empty() => f.write_str(item.name()),
            Head::Adt(item) => write!(f, "{}<{}>", item.name(), args.join(", ")),
            Head::Callable => write!(f, "fn{} -> {}", args[0], args[1]),
            Head::Opaque(name) => f.write_str(name),
            Head::Projection(item) => write!(f, "{}::{}", args[0], item.name()),
            Head::Hidden(..) => f.write_str("impl _"),
            Head::Parameter(_) | Head::Omitted | Head::Variable(_) | Head::Error => {
                f.write_str("_")
            }
        }
    }
}
