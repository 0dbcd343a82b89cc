//! Handing a problem to the prover, with the settings that are read at compile time.

use crate::claim::{Claim, Mode};
use plausible_frontend::is_large;
use plausible_prover::{Answer, Input, Problem};
use proc_macro2::TokenStream;
use quote::quote;
use std::path::{Path, PathBuf};
use std::{env, fs};

const EFFORT_UNDER_PROVE: u32 = 10;

/// `PLAUSIBLE_EFFORT`, or else the claim's own effort, or else the default.
pub fn effort(claim: &Claim, mode: Mode) -> syn::Result<u32> {
    let Some(text) = env::var_os("PLAUSIBLE_EFFORT").filter(|text| !text.is_empty()) else {
        return Ok(claim.effort.unwrap_or(if mode == Mode::Prove {
            EFFORT_UNDER_PROVE
        } else {
            1
        }));
    };
    let effort = text.to_str().and_then(|text| text.trim().parse().ok());
    effort.filter(|&effort| effort > 0).ok_or_else(|| {
        let message = format!("PLAUSIBLE_EFFORT is {text:?}, but must be a whole number above 0");
        syn::Error::new(claim.span, message)
    })
}

/// `name` tells this claim from the others of its crate, in the names of exported files.
pub fn run(problem: &mut Problem, name: &str) -> Answer {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    export("PLAUSIBLE_PROBLEMS", &format!("{name}.problem"), || problem.to_bytes());
    let mut answer = plausible_prover::answer(problem, cache_folder().as_deref());
    if let Ok(settled) = &mut answer.outcome {
        export("PLAUSIBLE_SMT", &format!("{name}.smt2"), || {
            plausible_prover::to_smt_lib(&mut settled.program, &settled.certificate).into_bytes()
        });
    }
    answer
}

pub fn aim(mut watched: Problem) -> Vec<Vec<Input>> {
    plausible_prover::aim(&mut watched, cache_folder().as_deref())
}

pub fn add_large_numbers(inputs: &[Input], numbers: &mut Vec<i128>) {
    for input in inputs {
        match input {
            Input::Int(number) if is_large(*number) && !numbers.contains(number) => {
                numbers.push(*number)
            }
            Input::List(parts) | Input::Variant(_, parts) => add_large_numbers(parts, numbers),
            _ => {}
        }
    }
}

/// Beside what the compiler writes, so that `cargo clean` removes it.
fn cache_folder() -> Option<PathBuf> {
    let output = env::args_os().skip_while(|argument| argument != "--out-dir").nth(1)?;
    Some(Path::new(&output).join("plausible-proofs"))
}

fn export(variable: &str, name: &str, content: impl FnOnce() -> Vec<u8>) {
    let Some(folder) = env::var_os(variable).filter(|folder| !folder.is_empty()) else { return };
    let written = fs::create_dir_all(&folder)
        .and_then(|()| fs::write(Path::new(&folder).join(name), content()));
    written.unwrap_or_else(|error| {
        eprintln!("warning: {variable}: cannot write to {}: {error}", folder.display())
    });
}

/// An expression for the runner's `suggested`. It also has Cargo rebuild when the effort is changed.
pub fn suggested(cases: &[Vec<Input>], krate: &TokenStream) -> TokenStream {
    let cases = cases.iter().map(|case| slice(case, krate));
    quote!({
        let _ = ::core::option_env!("PLAUSIBLE_EFFORT");
        &[#(#cases),*]
    })
}

fn slice(inputs: &[Input], krate: &TokenStream) -> TokenStream {
    let plain = inputs.iter().map(|input| match input {
        Input::Any => quote!(Any),
        Input::Int(number) => quote!(Int(#number)),
        Input::Bool(truth) => quote!(Bool(#truth)),
        Input::Text(text) => quote!(Text(#text)),
        Input::List(elements) => {
            let elements = slice(elements, krate);
            quote!(List(#elements))
        }
        Input::Variant(index, fields) => {
            let fields = slice(fields, krate);
            quote!(Variant(#index, #fields))
        }
    });
    quote!(&[#(#krate::__private::Plain::#plain),*])
}
