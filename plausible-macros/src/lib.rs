//! The macros of [plausible](https://docs.rs/plausible). Depend on that crate instead: this one has
//! no stable interface of its own.
//!
//! Each macro parses, validates and expands to calls of library code. A claim also reads the
//! package's source, lowers the functions that it calls, and asks the prover for a proof.

mod claim;
mod derive;
mod expand;
mod fragments;
mod machine;
mod proof;
mod tokens;

use proc_macro::TokenStream;
use syn::parse_macro_input;

fn keeping_fragments(
    input: TokenStream,
    expand: impl FnOnce(TokenStream) -> TokenStream,
) -> TokenStream {
    match fragments::are_among(input.clone().into()) {
        true => fragments::parenthesised(expand(input).into()).into(),
        false => expand(input),
    }
}

/// Lets values of a struct or enum be drawn, shrunk and replayed.
///
/// Every field needs an instance, or one of these attributes:
///
/// | Attribute | On | Means |
/// |---|---|---|
/// | `#[plausible(range = 1..=5)]` | a number or `char` field | only these values |
/// | `#[plausible(len = 0..=3)]` | a collection or string field | only these lengths |
/// | `#[plausible(default)]` | any field | always `Default::default()` |
/// | `#[plausible(with = path)]` | any field | drawn by `fn(&mut Gen) -> T` |
/// | `#[plausible(computed = a + b)]` | any field | computed from the others, which it sees by reference |
/// | `#[plausible(invariant = path)]` | the type | only values that this `fn(&Self) -> bool` accepts |
/// | `#[plausible(weight = 3)]` | a variant | drawn this many times as often as one with no weight |
/// | `#[plausible(crate = path)]` | the type | where `plausible` is, if not at the root |
/// | `#[plausible(bound = "T: Ord")]` | the type | replaces the inferred `T: Arbitrary` bounds |
#[proc_macro_derive(Arbitrary, attributes(plausible))]
pub fn derive_arbitrary(input: TokenStream) -> TokenStream {
    keeping_fragments(input, |input| derive::arbitrary(&parse_macro_input!(input)).into())
}

/// Makes each value of the type a record: what `depth`, `nodes` and `width` count.
#[proc_macro_derive(Tree, attributes(plausible))]
pub fn derive_tree(input: TokenStream) -> TokenStream {
    derive::tree(&parse_macro_input!(input)).into()
}

/// Turns a function into a test of a claim about its parameters.
///
/// A parameter `x: &T` or `x: T` ranges over `L[T]`. `#[within(..)]` on it gives bounds, or any
/// other space. The attribute itself takes a claim's options: `#[property(cases = 50)]`.
#[proc_macro_attribute]
pub fn property(options: TokenStream, function: TokenStream) -> TokenStream {
    keeping_fragments(function, |function| {
        expand::property(options.into(), parse_macro_input!(function)).into()
    })
}

/// Makes an `impl` block a machine, whose states a claim draws from `L[reachable(Type), len <= n]`.
///
/// `#[start]` marks a function that makes the state, and `#[step]` a method that changes it. A step
/// takes `when = condition` and `weight = N`. Parameters are drawn as a [`macro@property`]'s are, and
/// a step's `#[within(..)]` may read `self`.
#[proc_macro_attribute]
pub fn machine(options: TokenStream, block: TokenStream) -> TokenStream {
    keeping_fragments(block, |block| {
        machine::machine(options.into(), parse_macro_input!(block)).into()
    })
}

/// `claim!`, `check!` and `prove!`, after the path of the crate and the name of the mode.
#[doc(hidden)]
#[proc_macro]
pub fn state_claim(input: TokenStream) -> TokenStream {
    keeping_fragments(input, |input| expand::state(input.into()).into())
}

/// `language!`, after the path of the crate.
#[doc(hidden)]
#[proc_macro]
pub fn state_language(input: TokenStream) -> TokenStream {
    keeping_fragments(input, |input| expand::language(input.into()).into())
}
