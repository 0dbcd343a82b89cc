//! `#[plausible::machine]`: an `impl` block read as ways to start and steps to take.

mod expand;
pub mod model;
mod source_text;

use model::Machine;
use proc_macro2::TokenStream;
use quote::quote;
use syn::ItemImpl;

pub fn machine(options: TokenStream, mut block: ItemImpl) -> TokenStream {
    let instance = match Machine::take_from(&mut block) {
        _ if !options.is_empty() => {
            syn::Error::new_spanned(options, "`machine` takes no options").into_compile_error()
        }
        Ok(machine) => expand::instance(&machine, &block),
        Err(error) => error.into_compile_error(),
    };
    quote!(#block #instance)
}
