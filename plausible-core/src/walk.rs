//! Walking an existing value, to measure it, check it or copy it into another form.

/// A compound value that has just been entered.
#[derive(Debug, Clone, Copy)]
pub enum Frame {
    /// A struct, an enum or an `Option`.
    Data {
        /// Whether it is a record.
        record: bool,
        /// The index of its variant.
        variant: usize,
        /// The names of that variant's fields.
        fields: &'static [&'static str],
    },
    /// A tuple, or one entry of a map.
    Tuple,
    /// A collection.
    List,
    /// An array.
    Array,
    /// A value with a hand-written instance, or with none.
    Opaque,
}

/// A value with no parts.
#[derive(Debug, Clone, Copy)]
pub enum Leaf<'a> {
    /// An integer that fits, or a character's code.
    Int(i128),
    /// A boolean.
    Bool(bool),
    /// A string.
    Text(&'a str),
    /// Anything else.
    Other,
}

/// Receives a value in preorder. Each part is one leaf, or one frame up to its close.
pub trait Observer {
    /// A compound value begins.
    fn open(&mut self, frame: Frame);

    /// The latest compound value ends.
    fn close(&mut self);

    /// A value with no parts.
    fn leaf(&mut self, leaf: Leaf<'_>);

    /// The next part is behind a shared pointer. If this returns false, it is passed over.
    fn enter_shared(&mut self, _address: usize) -> bool {
        true
    }

    /// The part behind that pointer has ended.
    fn leave_shared(&mut self, _address: usize) {}

    /// Whether to run invariants and check computed fields, which may cost more than the walk.
    fn checks_invariants(&self) -> bool {
        false
    }

    /// The next part breaks its field's own bound, or the open value breaks an invariant.
    fn broken_field(&mut self, _bound: &dyn Fn() -> String) {}
}
