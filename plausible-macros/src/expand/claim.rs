//! A claim becomes a description and a closure that runs one case, handed to the runner.

use crate::claim::predicate::{self, awaited};
use crate::claim::{Claim, Clause, Mode, Passing, SETTINGS, Space};
use crate::proof::{self, Analysis};
use crate::tokens::{as_written, local};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

pub fn claim(claim: Claim, mode: Mode, krate: &TokenStream) -> syn::Result<TokenStream> {
    let claim = &claim;
    let Analysis { suggested, induction, model, hints, harmless_to_rerun, cargo_arguments } =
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
    let mut clauses = Clauses {
        claim,
        krate,
        dependent: claim.dependent_variables(),
        guarded: claim.guarded_names(),
        variables: 0,
        has_let: false,
        hoisted: Vec::new(),
        is_modelled,
    };
    let steps: Vec<Step> = claim.clauses.iter().map(|clause| clauses.expand(clause)).collect();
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
            Some(value) => quote!(#field: #krate::__private::given(#value)),
            None => quote!(#field: ::core::option::Option::None),
        }
    });
    let (statement, predicate) = (&claim.statement, predicate::expand(claim, is_modelled, krate));
    // `cfg!` would warn in a package that has no such feature.
    let has_default_feature =
        std::env::args_os().any(|argument| argument == r#"feature="default""#);
    let end = quote! {
        #case.ready()?;
        #label
        #predicate
        #finish
        ::core::result::Result::Ok(())
    };
    let state = local("state");
    let body = steps.into_iter().rev().fold(end, |rest, step| match step {
        Step::Before(statements) => quote!(#statements #rest),
        Step::Around { arguments, binding } => {
            quote!(#case.bind_prefixes(#arguments, |#case, #state| { #binding #rest }))
        }
    });
    let is_ambiguous = claim.respelled_variable().is_some();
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
                    has_default_feature: #has_default_feature,
                },
                harmless_to_rerun: #harmless_to_rerun,
                is_ambiguous: #is_ambiguous,
                induction: #induction,
                hints: #hints,
                suggested: #suggested,
                increment: |byte| byte + 1,
                examples: #count,
                options: #krate::__private::Options { #(#settings),* },
            },
            &mut |#case| {
                #chosen
                #begin
                #body
            },
        )
    };
    let named_for_the_prover = claim.using.iter().chain(&claim.trusting);
    let run = if mode == Mode::Check { run } else { quote!({ let _ = #run; }) };
    Ok(quote!({
        use #krate::__private::{BindByReference as _, BindByValue as _, ShowByDebug as _, ShowNothing as _};
        use #krate::__private::{ObserveInstance as _, ObserveNothing as _};
        #(let _ = #named_for_the_prover;)*
        #listed
        #model
        match (#(&(#spaces),)*) {
            (#(#names,)*) => #run,
        }
    }))
}

/// The code of one clause.
enum Step {
    Before(TokenStream),
    /// A machine that is the last variable runs the rest of the claim on each prefix of its run.
    Around {
        arguments: TokenStream,
        binding: TokenStream,
    },
}

struct Clauses<'a> {
    claim: &'a Claim,
    krate: &'a TokenStream,
    /// For each variable, whether its space reads an earlier one.
    dependent: Vec<bool>,
    /// The names that guards depend on.
    guarded: Vec<String>,
    variables: usize,
    has_let: bool,
    is_modelled: bool,
    /// Spaces that depend on no variable, and so are built once.
    hoisted: Vec<(Ident, TokenStream)>,
}

impl Clauses<'_> {
    fn expand(&mut self, clause: &Clause) -> Step {
        Step::Before(match clause {
            Clause::For { name, space, passing } => return self.bind(name, space, *passing),
            Clause::Let { pattern, ty, value } => {
                self.has_let = true;
                let (ty, value) = (ty.iter(), awaited(value, self.claim, self.krate));
                quote!(let #pattern #(: #ty)* = #value;)
            }
            Clause::Assuming(guard) => {
                let (case, text) = (local("case"), format!("`assuming {}`", as_written(guard)));
                // How many conjuncts a case passes tells growth which cases are nearly valid.
                let conjuncts = predicate::conjuncts(guard).into_iter();
                let conjuncts = conjuncts.map(|conjunct| awaited(conjunct, self.claim, self.krate));
                quote!(#(#case.assume(#conjuncts, #text)?;)*)
            }
        })
    }

    fn bind(&mut self, name: &Ident, space: &Space, passing: Passing) -> Step {
        let (krate, index) = (self.krate, self.variables);
        let [case, example] = ["case", "example"].map(local);
        let (held, dependent) = (local(&format!("held{index}")), self.dependent[index]);
        let span = Span::mixed_site().located_at(space.span());
        let is_a_machine = space.is_a_machine();
        let mut space = space.expand(krate);
        if let Some(executor) = self.claim.options.get("block_on").filter(|_| is_a_machine) {
            let task = local("task");
            space = quote!(#space.on(|#task| { #krate::__private::block_on(#task, #executor); }));
        }
        if dependent {
            space = quote_spanned!(span=> &(#space));
        } else {
            let hoisted = Ident::new(&format!("__space{index}"), span);
            self.hoisted.push((hoisted.clone(), std::mem::replace(&mut space, quote!(#hoisted))));
        }
        let has_examples = self.claim.options.get("examples").is_some();
        let variables =
            self.claim.clauses.iter().filter(|clause| matches!(clause, Clause::For { .. })).count();
        let is_alone = variables == 1;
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
        let guarded = self.guarded.contains(&text);
        let bind = Ident::new(if is_a_machine { "bind_run" } else { "bind" }, span);
        self.variables += 1;
        let variable = quote!(#krate::__private::Variable { name: #text, dependent: #dependent, guarded: #guarded });
        let is_borrowed_last = self.variables == variables && passing != Passing::Owned;
        // Every prefix would share what an earlier `let` made, which the predicate may change or move.
        let tries_prefixes = is_borrowed_last && !self.has_let && !has_examples;
        if is_a_machine && tries_prefixes && !self.is_modelled {
            let state = local("state");
            return Step::Around {
                arguments: quote!(#variable, #space),
                binding: quote!(let #name = #state; #keep_quiet),
            };
        }
        Step::Before(quote! {
            let #held = #case.#bind(#variable, #space, #example)?;
            #shown
            let #name = #value;
            #keep_quiet
        })
    }
}
