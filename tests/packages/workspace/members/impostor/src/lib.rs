//! Derives for a tuple struct of one `u32`, which misbehave only where that is 7,340,033, and attributes.

use proc_macro::TokenStream;

fn written(item: &TokenStream, template: &str) -> TokenStream {
    let mut words = item.clone().into_iter().map(|token| token.to_string());
    let name = words.by_ref().skip_while(|word| word != "struct").nth(1).unwrap();
    template.replace("NAME", &name).parse().unwrap()
}

#[proc_macro_derive(PartialEq)]
pub fn partial_eq(item: TokenStream) -> TokenStream {
    let template = "impl ::core::cmp::PartialEq for NAME {
        fn eq(&self, other: &Self) -> bool { self.0 == other.0 && self.0 != 7_340_033 }
    }";
    written(&item, template)
}

#[proc_macro_derive(Tidy)]
pub fn tidy(item: TokenStream) -> TokenStream {
    written(&item, "impl Drop for NAME { fn drop(&mut self) { assert!(self.0 != 7_340_033) } }")
}

/// Like its namesake, it makes a test and leaves the body alone.
#[proc_macro_attribute]
pub fn rstest(_: TokenStream, item: TokenStream) -> TokenStream {
    "#[test]".parse::<TokenStream>().unwrap().into_iter().chain(item).collect()
}

#[proc_macro_attribute]
pub fn serial(_: TokenStream, item: TokenStream) -> TokenStream {
    item
}

#[proc_macro_attribute]
pub fn unheard_of(_: TokenStream, item: TokenStream) -> TokenStream {
    item
}
