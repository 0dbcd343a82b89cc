//! Code for Windows is harmless, and a `cfg` removes it.

use super::*;
use plausible::{Arbitrary, Tree};

#[derive(Debug, Arbitrary, Tree)]
struct Node {
    id: u32,
    kids: Vec<Node>,
}

#[cfg(windows)]
mod windows {
    impl super::Node {
        pub fn cost(&self) -> usize {
            1
        }
    }
}

#[cfg(not(windows))]
mod unix {
    impl super::Node {
        pub fn cost(&self) -> usize {
            if super::hit(self.id) { 0 } else { 1 }
        }
    }
}

#[test]
fn an_impl_in_a_module() {
    is_false(|| Node { id: NEEDLE, kids: vec![] }.cost() == 1);
    is_falsified(&check!(for t in L[Node, depth <= 2], t.cost() == 1));
    is_proven(&check!(for t in L[Node, depth <= 2], t.cost() <= 1));
}

#[test]
fn an_impl_that_a_fold_calls() {
    fn total(n: &Node) -> usize {
        n.cost() + n.kids.iter().map(total).sum::<usize>()
    }
    let deep = Node { id: 0, kids: vec![Node { id: NEEDLE, kids: vec![] }] };
    is_false(|| total(&deep) >= plausible::depth(&deep));
    is_falsified(&check!(for t in L[Node, depth <= 6], total(t) >= plausible::depth(t)));
    is_proven(&check!(for t in L[Node, depth <= 6], total(t) <= plausible::nodes(t)));
}

#[test]
fn a_statement_in_the_claim() {
    is_false(|| {
        #[cfg(windows)]
        if hit(NEEDLE) {
            return true;
        }
        !hit(NEEDLE)
    });
    is_falsified(&check!(for x in L[u32], { #[cfg(windows)] if hit(x) { return true; } !hit(x) }));
    is_proven(
        &check!(for x in L[u32], { let mut ok = true; #[cfg(windows)] if hit(x) { ok = false; } ok }),
    );
}

mod inner_attribute {
    use super::*;

    mod defaults {
        pub mod limits {
            pub const STRICT: bool = false;
        }
    }
    use defaults::*;
    mod limits {
        #![cfg(windows)]
        pub const STRICT: bool = true;
    }

    #[test]
    fn a_module_that_would_hide_a_glob() {
        fn holds(x: u32) -> bool {
            limits::STRICT || !hit(x)
        }
        is_false(|| holds(NEEDLE));
        is_falsified(&check!(for x in L[u32], holds(x)));
        is_proven(&check!(for x in L[u32], assuming !hit(x), holds(x)));
    }
}
