//! src/expr.rs | pub enum Expr
type E = Expr<u8>;
fn odd(t: &u8) -> bool { t % 2 == 1 }

#[test]
fn claims() {
    tell(check!(for e in L[E, depth <= 6], for v in L[HashMap<u8, bool>], (!e.clone()).evaluate(v) == !e.evaluate(v)));
    tell(check!(for a in L[E, depth <= 5], for b in L[E, depth <= 5], (a.clone() ^ b.clone()).evaluate_with(odd) == (a.evaluate_with(odd) != b.evaluate_with(odd))));
    tell(check!(for e in L[E, depth <= 6], for v in L[HashMap<u8, bool>], e.evaluate(v) == e.evaluate_with(|t| v.get(t).cloned().unwrap_or(false))));
    tell(check!(for e in L[E, depth <= 6], e.map(|t| *t) == *e));
    tell(check!(for e in L[E, depth <= 6], e.map(odd).evaluate_with(|b| *b) == e.evaluate_with(odd)));
    tell(check!(for e in L[E, depth <= 6], nodes(&e.map(|t| t / 2)) == nodes(e)));
    tell(check!(for a in L[E, depth <= 5], for b in L[E, depth <= 5], { let mut c = a.clone(); c &= b.clone(); c.is_and() }));
    tell(check!(for e in L[E, nodes <= 10], e.clone().simplify_via_laws().evaluate_with(odd) == e.evaluate_with(odd)));
    tell(check!(for e in L[E, nodes <= 10], e.clone().simplify_via_bdd().evaluate_with(odd) == e.evaluate_with(odd)));
    tell(check!(for e in L[E, nodes <= 10], let s = e.clone().simplify_via_laws(), s.clone().simplify_via_laws() == s));
}
