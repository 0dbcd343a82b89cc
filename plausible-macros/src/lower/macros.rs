//! The standard macros that folds use.

use super::types::Ty;
use super::values::{Context, Value};
use super::{Lowering, Run};
use plausible_prover::kernel::Term;
use syn::parse::ParseStream;
use syn::{Expr, Macro, Pat, Token};

/// The first `count` arguments. What follows is a message, which matters only after a failure.
fn leading(count: usize) -> impl FnOnce(ParseStream<'_>) -> syn::Result<Vec<Expr>> {
    move |input| {
        let mut arguments = Vec::new();
        while arguments.len() < count && !input.is_empty() {
            arguments.push(input.parse()?);
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        input.parse::<proc_macro2::TokenStream>().map(|_| arguments)
    }
}

fn subject_and_arm(input: ParseStream<'_>) -> syn::Result<(Expr, Pat)> {
    let (subject, _) = (input.parse()?, input.parse::<Token![,]>()?);
    let rest: proc_macro2::TokenStream = input.parse()?;
    let arm: syn::Arm =
        syn::parse_str(&format!("{} => {{}}", rest.to_string().trim_end().trim_end_matches(',')))?;
    Ok((subject, arm.pat))
}

impl Lowering {
    pub(super) fn macro_call(&mut self, call: &'static Macro, context: &Context) -> Run<Value> {
        let name = call.path.get_ident().map(ToString::to_string).unwrap_or_default();
        let unsupported = |this: &Lowering| this.unsupported("this macro", call, context);
        if self.types.inferring && !context.scope.is_standard_macro(&name) {
            return Err(unsupported(self));
        }
        match name.strip_prefix("debug_").unwrap_or(&name) {
            "panic" | "unreachable" | "todo" | "unimplemented" => Err(self.panic(call, context)),
            "vec" => {
                let elements = self
                    .parsed
                    .arguments(call, leading(usize::MAX))
                    .ok_or_else(|| unsupported(self))?;
                let element = self.types.unknown_at(context.key(call), false);
                let terms: Vec<Term> = elements
                    .iter()
                    .map(|part| self.eval_as(part, &element, context))
                    .collect::<Run<_>>()?;
                let ty = Ty::sequence(element);
                Ok(Value::Data(self.list(&terms, &ty)?, ty))
            }
            "matches" => {
                let (subject, pattern) = self
                    .parsed
                    .arguments(call, subject_and_arm)
                    .ok_or_else(|| unsupported(self))?;
                let subject = self.eval(subject, context)?;
                Ok(Lowering::boolean(Term::truth(
                    self.enter_arm(pattern, &subject, context)?.is_some(),
                )))
            }
            kind @ ("assert" | "assert_eq" | "assert_ne") => {
                let arguments = self
                    .parsed
                    .arguments(call, leading(if kind == "assert" { 1 } else { 2 }))
                    .ok_or_else(|| unsupported(self))?;
                // A debug assertion is not always run, so it must not change anything.
                let outer = std::mem::replace(&mut self.state.frozen, self.state.slots.len());
                let sides = arguments
                    .iter()
                    .map(|side| self.eval_data(side, context))
                    .collect::<Run<Vec<_>>>();
                self.state.frozen = outer;
                let holds = match (kind, sides?.as_slice()) {
                    ("assert", [(truth, Ty::Bool)]) => *truth,
                    ("assert_eq", [left, right]) => {
                        self.equality(left.clone(), right.clone(), call, context)?
                    }
                    ("assert_ne", [left, right]) => self
                        .equality(left.clone(), right.clone(), call, context)
                        .map(|equal| self.problem.program.not(equal))?,
                    _ => return Err(unsupported(self)),
                };
                // In the claim, an assertion is the predicate. In a function, it is a way to panic.
                if !context.is_claim() {
                    self.obligation(holds, call, context);
                } else if !self.types.inferring && !self.branch(holds) {
                    return Lowering::jump(self.falsified);
                }
                self.unit()
            }
            _ => Err(unsupported(self)),
        }
    }
}
