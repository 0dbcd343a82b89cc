//! What the macro learns by reading the package's source.

use crate::claim::{Claim, Mode};
use proc_macro2::TokenStream;
use quote::quote;

pub struct Analysis {
    pub induction: TokenStream,
    pub cross_check: TokenStream,
    pub hints: TokenStream,
    pub harmless_to_rerun: bool,
    pub cargo_arguments: Vec<String>,
}

pub fn analyse(_claim: &Claim, _mode: Mode, krate: &TokenStream) -> syn::Result<Analysis> {
    Ok(Analysis {
        induction: quote!(#krate::__private::Induction::Declined("the source was not read".into())),
        cross_check: quote!(),
        hints: quote!(#krate::__private::Hints { numbers: &[], texts: &[] }),
        harmless_to_rerun: false,
        cargo_arguments: vec!["test".to_owned()],
    })
}
