//! src/lib.rs | pub enum Bool
//! src/lib.rs | u8), | #[plausible(range = 0..32)]

#[test]
fn claims() {
    tell(check!(for b in L[Bool, depth <= 5], for t in L[u32], (!b.clone()).eval(t) == !b.eval(t)));
    tell(check!(for a in L[Bool, depth <= 4], for b in L[Bool, depth <= 4], for t in L[u32], (a.clone() & b.clone()).eval(t) == (a.eval(t) && b.eval(t))));
    tell(check!(for a in L[Bool, depth <= 4], for b in L[Bool, depth <= 4], for t in L[u32], (a.clone() | b.clone()).eval(t) == (a.eval(t) || b.eval(t))));
    tell(check!(for b in L[Bool, depth <= 5], (!b.clone()).terms() == b.terms()));
    tell(check!(for b in L[Bool, depth <= 4, nodes <= 30], *b == b.clone()));
    tell(check!(for b in L[Bool, depth <= 5], for t in L[u32], b.eval(t) == b.eval(t & b.terms())));
    tell(check!(for b in L[Bool, depth <= 5], depth(&!b.clone()) <= depth(b) + 1));
    tell(check!(for b in L[Bool, depth <= 5], for t in L[u32], (b.clone() & Bool::True).eval(t) == b.eval(t)));
}
