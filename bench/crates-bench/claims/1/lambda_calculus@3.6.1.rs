//! src/term.rs | pub enum Term
//! src/term.rs | usize), | #[plausible(range = 0..=12)]
use crate::{beta, parse, reduction::Order};

#[test]
fn claims() {
    tell(check!(for t in L[Term, depth <= 8], t.is_isomorphic_to(t)));
    tell(check!(for a in L[Term, depth <= 6], for b in L[Term, depth <= 6], a.is_isomorphic_to(b) == (a == b)));
    tell(check!(for t in L[Term, depth <= 8], (t.max_depth() as usize) < depth(t)));
    tell(check!(for t in L[Term, depth <= 8], abs(t.clone()).unabs() == Ok(t.clone())));
    tell(check!(for a in L[Term, depth <= 6], for b in L[Term, depth <= 6], app(a.clone(), b.clone()).rhs_ref() == Ok(b)));
    tell(check!(for t in L[Term, depth <= 8], t.is_supercombinator() == !t.has_free_variables()));
    tell(check!(for t in L[Term, depth <= 8], t.has_free_variables() || t.max_free_index() == 0));
    tell(check!(for t in L[Term, depth <= 8], abs(t.clone()).max_free_index() == t.max_free_index().saturating_sub(1)));
    tell(check!(for t in L[Term, depth <= 6], { let mut f = abs(Var(1)); f.apply(t).is_ok() && f == *t }));
    tell(check!(for t in L[Term, depth <= 6], !t.to_string().is_empty()));
    tell(check!(for t in L[Term, depth <= 5], assuming !t.has_free_variables(), !beta(t.clone(), Order::NOR, 1).has_free_variables()));
    tell(check!(for t in L[Term, depth <= 5], assuming !t.has_free_variables(), parse(&format!("{t:?}"), DeBruijn) == Ok(t.clone())));
}
