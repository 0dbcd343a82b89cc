//! A claim becomes a description and a closure that runs one case, handed to the runner.

use super::Mode;
use super::predicate::{self, awaited};
use super::space::Space;
use super::syntax::{Claim, Clause, Passing, SETTINGS};
use crate::proof::{self, Analysis};
use crate::tokens::{as_written, idents, leaves, local};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;

pub fn claim(claim: Claim, mode: Mode, krate: &TokenStream) -> syn::Result<TokenStream> {
    // Lowering refers to the claim's syntax as it does to that of the functions it parses.
    let claim: &'static Claim = Box::leak(Box::new(claim));
    let Analysis { induction, model, hints, harmless_to_rerun, cargo_arguments } =
        proof::analyse(claim, mode, krate)?;
    let [case, examples, example] = ["case", "examples", "example"].map(local);
    let ([compiled, trial], is_modelled) = (["model", "trial"].map(local), model.is_some());
    let [model, begin, finish] = match model {
        Some(model) => [
            quote!(let #compiled = #model;),
            quote!(let mut #trial = #compiled.trial(#case);),
            quote!(#trial.finish(#case);),
        ],
        None => Default::default(),
    };
    let mut clauses =
        Clauses { claim, krate, bound: Vec::new(), variables: 0, hoisted: Vec::new(), is_modelled };
    let steps: TokenStream = claim.clauses.iter().map(|clause| clauses.expand(clause)).collect();
    let (names, spaces): (Vec<_>, Vec<_>) = clauses.hoisted.into_iter().unzip();

    let (listed, chosen, count) = match claim.options.get("examples") {
        Some(listed) => (
            quote!(let #examples = #krate::__private::collect(#listed);),
            quote!(let #example = #case.example().map(|index| &#examples[index]);),
            quote!(#examples.len()),
        ),
        None => (quote!(), quote!(), quote!(0)),
    };
    let label = claim.options.get("label").map(|label| quote!(#case.label(&(#label));));
    let settings = SETTINGS.iter().map(|name| {
        let field = Ident::new(name, Span::call_site());
        match claim.options.get(name) {
            Some(value) => quote!(#field: ::core::option::Option::Some(#value)),
            None => quote!(#field: ::core::option::Option::None),
        }
    });
    let (statement, predicate) = (&claim.statement, predicate::expand(claim, is_modelled, krate));
    let mode_name = Ident::new(&format!("{mode:?}"), Span::call_site());
    let run = quote! {
        #krate::__private::run(
            &#krate::__private::Claim {
                statement: #statement,
                mode: #krate::__private::Mode::#mode_name,
                site: #krate::__private::Site {
                    module: ::core::module_path!(),
                    package: ::core::option_env!("CARGO_PKG_NAME").zip(::core::option_env!("CARGO_MANIFEST_DIR")),
                    cargo_arguments: &[#(#cargo_arguments),*],
                },
                harmless_to_rerun: #harmless_to_rerun,
                induction: #induction,
                hints: #hints,
                examples: #count,
                options: #krate::__private::Options { #(#settings),* },
            },
            &mut |#case| {
                #chosen
                #begin
                #steps
                #case.ready()?;
                #label
                #predicate
                #finish
                ::core::result::Result::Ok(())
            },
        )
    };
    let run = if mode == Mode::Check { run } else { quote!({ let _ = #run; }) };
    Ok(quote!({
        use #krate::__private::{BindByReference as _, BindByValue as _, ShowByDebug as _, ShowNothing as _};
        use #krate::__private::{ObserveInstance as _, ObserveNothing as _};
        #listed
        #model
        match (#(&(#spaces),)*) {
            (#(#names,)*) => #run,
        }
    }))
}

struct Clauses<'a> {
    claim: &'a Claim,
    krate: &'a TokenStream,
    /// The names that earlier clauses may have bound.
    bound: Vec<String>,
    variables: usize,
    is_modelled: bool,
    /// Spaces that depend on no variable, and so are built once.
    hoisted: Vec<(Ident, TokenStream)>,
}

impl Clauses<'_> {
    fn expand(&mut self, clause: &Clause) -> TokenStream {
        match clause {
            Clause::For { name, space, passing } => self.bind(name, space, *passing),
            Clause::Let { pattern, ty, value } => {
                self.bound.extend(idents(pattern).iter().map(Ident::to_string));
                let (ty, value) = (ty.iter(), awaited(value, self.claim, self.krate));
                quote!(let #pattern #(: #ty)* = #value;)
            }
            Clause::Assuming(guard) => {
                let (case, text) = (local("case"), format!("`assuming {}`", as_written(guard)));
                let guard = awaited(guard, self.claim, self.krate);
                quote!(#case.assume(#guard, #text)?;)
            }
        }
    }

    /// Format strings name variables too.
    fn is_dependent(&self, space: &Space) -> bool {
        let mut tokens = space.expressions().into_iter().flat_map(leaves);
        tokens.any(|token| match token {
            TokenTree::Ident(ident) => self.bound.iter().any(|name| ident == name),
            other => self.bound.iter().any(|name| {
                [format!("{{{name}"), format!("{name}$")]
                    .iter()
                    .any(|usage| other.to_string().contains(usage))
            }),
        })
    }

    fn bind(&mut self, name: &Ident, space: &Space, passing: Passing) -> TokenStream {
        let (krate, index) = (self.krate, self.variables);
        let [case, example] = ["case", "example"].map(local);
        let (held, dependent) = (local(&format!("held{index}")), self.is_dependent(space));
        let mut space = space.expand(krate);
        if dependent {
            space = quote!(&(#space));
        } else {
            let hoisted = local(&format!("space{index}"));
            self.hoisted.push((hoisted.clone(), std::mem::replace(&mut space, quote!(#hoisted))));
        }
        let has_examples = self.claim.options.get("examples").is_some();
        let is_alone =
            self.claim.clauses.iter().filter(|clause| matches!(clause, Clause::For { .. })).count()
                == 1;
        let position = syn::Index::from(index);
        let example = match has_examples {
            false => quote!(::core::option::Option::None),
            true if is_alone => quote!(#example),
            true => quote!(#example.map(|#example| &#example.#position)),
        };
        let value = match passing {
            Passing::ByType => quote!((&#krate::__private::Probe(&*#held)).__plausible_bind()),
            Passing::ByReference => quote!(&*#held),
            Passing::Owned if has_examples => quote!(#krate::__private::cloned(&*#held)),
            Passing::Owned => quote!(#krate::__private::Held::into_drawn(#held)),
        };
        let (text, trial) = (name.to_string(), local("trial"));
        let shown = self.is_modelled.then(|| quote!(#trial.variable(&*#held);));
        let keep_quiet = (text != "_").then(|| quote!(let _ = &#name;));
        self.variables += 1;
        self.bound.push(text.clone());
        quote! {
            let #held = #case.bind(#krate::__private::Variable { name: #text, dependent: #dependent }, #space, #example)?;
            #shown
            let #name = #value;
            #keep_quiet
        }
    }
}
