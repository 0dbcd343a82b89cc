//! src/term/mod.rs | pub enum Term
//! src/term/mod.rs | pub struct VarName | #[derive(::plausible::Arbitrary)]
#[test]
fn claims() {
    tell(check!(for t in L[Term, depth <= 6], !t.is_beta_redex() || !t.is_beta_normal()));
    tell(check!(for t in L[Term, depth <= 6], app(lam("x", var("x")), t.clone()).is_beta_redex()));
    tell(check!(for t in L[Term, depth <= 6], lam("x", t.clone()).is_beta_normal() == t.is_beta_normal()));
    tell(check!(for t in L[Term, depth <= 6], t.free_vars().len() <= leaves(t)));
    tell(check!(for t in L[Term, depth <= 6], for x in L[VarName], { let mut own = t.clone(); own.substitute(x, &var("y")); nodes(&own) == nodes(t) }));
    tell(check!(for t in L[Term, depth <= 6], t.to_string().len() >= depth(t) - 1));
}
