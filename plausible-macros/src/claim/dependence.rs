//! Which spaces depend on the variables of earlier clauses.

use super::space::Space;
use super::syntax::{Claim, Clause};
use crate::tokens::{formats, idents, mentions, reads};
use proc_macro2::Ident;

impl Claim {
    /// Each space, with the names that earlier clauses may have bound.
    fn spaces(&self) -> Vec<(&Space, Vec<Ident>)> {
        let (mut spaces, mut bound) = (Vec::new(), Vec::new());
        for clause in &self.clauses {
            match clause {
                Clause::For { name, space, .. } => {
                    spaces.push((space, bound.clone()));
                    bound.push(name.clone());
                }
                Clause::Let { pattern, .. } => bound.extend(idents(pattern)),
                Clause::Assuming(_) => {}
            }
        }
        spaces
    }

    /// For each variable, whether its space is made anew in each case. The others are made once,
    /// outside the claim.
    pub fn dependent_variables(&self) -> Vec<bool> {
        self.spaces().iter().map(|(space, bound)| depends_on(space, bound)).collect()
    }

    /// A variable that a space names only with its `r#` added or left out. That space sees the
    /// enclosing function's variable, as saved failures rely on, though Rust takes the two for one.
    pub fn respelled_variable(&self) -> Option<Ident> {
        let mut outside =
            self.spaces().into_iter().filter(|(space, bound)| !depends_on(space, bound));
        outside.find_map(|(space, bound)| {
            let code = space.expressions();
            bound.into_iter().find(|name| code.iter().any(|expr| reads(expr, &name.to_string())))
        })
    }
}

fn depends_on(space: &Space, bound: &[Ident]) -> bool {
    let code = space.expressions();
    let mut names = bound.iter().map(Ident::to_string);
    names.any(|name| code.iter().any(|expr| mentions(expr, &name) || formats(expr, &name)))
}
