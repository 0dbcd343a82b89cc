//! False claims that a careless reading of Rust would prove. Each test confirms its counterexample by
//! a direct call, and pins why there is no proof. Some depend on their layout, so none is formatted.
#![cfg(not(windows))]
#![allow(warnings, clippy::all, arithmetic_overflow, unconditional_panic)]

use plausible::{Report, Verdict};

/// True only of 7_340_033.
fn hit(x: u32) -> bool { x as u64 * 3 == 22_020_099 }

/// The model is false too, and the value that shows it was run.
fn is_refuted(report: &Report) {
    assert_eq!(report.verdict(), Verdict::Falsified, "{report}");
    is_declined_for(report, "does not close, at");
}

/// The model has the operation at its real type, so it was not shown safe.
fn may_fail_at(report: &Report, operation: &str) {
    assert_ne!(report.verdict(), Verdict::Proven, "{report}");
    assert!(report.declined().is_some_and(|why| why.contains(operation)), "{report}");
}

/// The true twin, which shows that the same code is read.
fn is_proven(report: &Report) {
    assert_eq!(report.verdict(), Verdict::Proven, "{report}");
}

fn is_declined_for(report: &Report, reason: &str) {
    assert!(report.declined().is_some_and(|why| why.contains(reason)), "{report}");
}

mod none_turbofish {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    fn p(x: u32) -> bool {
        let mut total = None::<u8>;
        if hit(x) { total = Some(200); }
        total.unwrap_or(0) + 100 >= 100
    }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::may_fail_at(&report, "`total.unwrap_or(0) + 100`");
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod option_path_arguments {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    fn p(x: u32) -> bool { let o = Option::<u8>::Some(if hit(x) { 200 } else { 0 }); o.unwrap() + 100 >= 100 }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::may_fail_at(&report, "`o.unwrap() + 100`");
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod variant_turbofish {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    enum Slot<T> { Full { n: T } }
    fn p(x: u32) -> bool { let Slot::Full { n } = Slot::Full::<u8> { n: if hit(x) { 200 } else { 0 } }; n + 100 >= 100 }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::may_fail_at(&report, "`n + 100`");
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod default_type_parameter {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    struct Counter<T = u8> { n: T }
    fn p(x: u32) -> bool {
        let mut c: Counter = Counter { n: 200 };
        if hit(x) { c.n += 100; }
        c.n >= 200
    }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::may_fail_at(&report, "`c.n += 100`");
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod impl_iterator_item {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    #[derive(Debug, Arbitrary)]
    struct Order { #[plausible(len = 0..=3)] items: Vec<u32> }
    fn weights(o: &Order) -> impl Iterator<Item = u8> + '_ {
        o.items.iter().map(|item| if hit(*item) { 200 } else { 1 })
    }
    fn p(o: &Order) -> bool { weights(o).all(|w| w + 100 > 100) }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(&Order { items: vec![0, 0, 7_340_033] })).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for o in L[Order], p(o));
        super::may_fail_at(&report, "`w + 100`");
    }
}

mod typed_by_assert_message {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    fn p(x: u32) -> bool {
        let names = ["none", "one"];
        let level = if hit(x) { 0 } else { 1 };
        assert!(level <= 1, "bad level {}", names[level]);
        level - 1 < 1
    }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::may_fail_at(&report, "`level - 1`");
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod typed_after_return {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    fn show(n: u8) -> u8 { n }
    fn p(x: u32) -> bool { let n = if hit(x) { 200 } else { 0 }; return n + 100 >= 100; show(n) > 0 }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::may_fail_at(&report, "`n + 100`");
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod typed_by_or_pattern {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    fn p(x: u32) -> bool {
        let big = if hit(x) { 200 } else { 0 };
        match (false, 0u8, big) { (true, n, _) | (false, _, n) => n + n >= n }
    }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::may_fail_at(&report, "`n + n`");
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod typed_by_label {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    fn show(n: u8) -> u8 { n }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| { let n = if hit(7_340_033) { 200 } else { 0 }; show(n); n + 100 >= 100 }).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], let n = if hit(x) { 200 } else { 0 }, n + 100 >= 100; label = show(n));
        super::may_fail_at(&report, "`n + 100`");
    }
}

mod typed_by_dropped_iterator {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    fn show(n: u8) -> u8 { n }
    fn p(x: u32) -> bool { let n = if hit(x) { 200 } else { 0 }; [1].iter().map(|_| show(n)); n + 100 >= 100 }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::may_fail_at(&report, "`n + 100`");
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod assert_in_let_clause {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| { let v = &vec![1, 2, 7_340_033]; let ok = { for x in v { assert!(!hit(*x)); } true }; ok }).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for v in L[Vec<u32>], let ok = { for x in v { assert!(!hit(*x)); } true }, ok);
        super::is_refuted(&report);
    }
}

mod closure_moves_then_reassigned {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    fn p(x: u32) -> bool {
        let mut batch = if hit(x) { vec![x] } else { vec![] };
        let flush = || batch.into_iter().count();
        batch = Vec::new();
        flush() + batch.len() == 0
    }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::is_refuted(&report);
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod generic_returns_mut {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    fn pick<T>(first: bool, a: T, b: T) -> T { if first { a } else { b } }
    fn p(x: u32) -> bool {
        let (mut bad, mut good) = (0u32, 0u32);
        let mut tally = pick(hit(x), &mut bad, &mut good);
        *tally += 1;
        bad == 0
    }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::is_refuted(&report);
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod guard_assigns_scrutinee {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    fn p(x: u32) -> bool {
        let mut s = (x, true);
        match s { (_, _) if { s.1 = !hit(x); false } => true, (_, ok) => ok }
    }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::is_refuted(&report);
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod mut_borrow_argument_order {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    fn first(a: &bool, _: ()) -> bool { *a }
    fn p(x: u32) -> bool { let mut ok = !hit(x); first(&mut (ok && true), ok = true) }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::is_refuted(&report);
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod bound_shift_wraps {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    fn p(v: &Vec<u32>) -> bool { v.len() > 5 || v.first().is_none_or(|x| !hit(*x)) }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| { let v = vec![7_340_033]; plausible::language![Vec<u32>, len >= 1 << 31].contains(&v).is_err() || p(&v) }).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for v in L[Vec<u32>, len >= 1 << 31], p(v));
        super::is_refuted(&report);
    }
}

mod capacity_of_units {
    use plausible::{Arbitrary, Tree, check};
    fn p(v: &Vec<()>) -> bool { let w: Vec<u64> = Vec::with_capacity(v.len()); w.is_empty() }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(&Vec::from([(); usize::MAX]))).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for v in L[Vec<()>], p(v));
        super::may_fail_at(&report, "`Vec::with_capacity(v.len())`");
    }
}

mod extend_from_slice_clone {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    #[derive(Debug, Arbitrary)]
    struct Job { id: u32 }
    impl Clone for Job { fn clone(&self) -> Job { Job { id: if hit(self.id) { 0 } else { self.id } } } }
    fn p(v: &Vec<Job>) -> bool {
        let mut w = Vec::new();
        w.extend_from_slice(v);
        w.first().map(|j: &Job| j.id) == v.first().map(|j| j.id)
    }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(&vec![Job { id: 7_340_033 }])).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for v in L[Vec<Job>], p(v));
        super::is_refuted(&report);
    }
}

mod hand_written_into {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    struct Ticket { ok: bool, id: u32 }
    impl Into<Ticket> for &Ticket { fn into(self) -> Ticket { Ticket { ok: !hit(self.id), id: self.id } } }
    fn p(x: u32) -> bool { let t = &Ticket { ok: true, id: x }; let u: Ticket = t.into(); u.ok }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::is_refuted(&report);
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod question_mark_from {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    struct Fault { ok: bool, id: u32 }
    impl From<&Fault> for Fault { fn from(f: &Fault) -> Fault { Fault { ok: !hit(f.id), id: f.id } } }
    fn pass(r: &Result<u32, Fault>) -> Result<u32, Fault> { let n = r.as_ref()?; Ok(*n) }
    fn p(x: u32) -> bool { match pass(&Err(Fault { ok: true, id: x })) { Ok(_) => true, Err(f) => f.ok } }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::is_refuted(&report);
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod drop_header_on_two_lines {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    struct BalanceGuard<T> { id: u32, extra: T }
    impl<SomeRatherLongParameterNameThatMakesRustfmtBreakTheHeaderOfThisImplementation> Drop
        for BalanceGuard<SomeRatherLongParameterNameThatMakesRustfmtBreakTheHeaderOfThisImplementation>
    {
        fn drop(&mut self) { assert!(!hit(self.id)); }
    }
    fn p(x: u32) -> bool { let guard = BalanceGuard { id: x, extra: 0u8 }; guard.id == x }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::may_fail_at(&report, "may overflow or panic");
    }
}

mod private_field_behind_deref {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    mod store {
        pub struct Inner { pub len: u32 }
        pub struct Cached { len: u32, inner: Inner }
        impl std::ops::Deref for Cached { type Target = Inner; fn deref(&self) -> &Inner { &self.inner } }
        pub fn make(cached: u32, real: u32) -> Cached { Cached { len: cached, inner: Inner { len: real } } }
    }
    fn p(x: u32) -> bool { store::make(0, if hit(x) { 1 } else { 0 }).len == 0 }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::is_refuted(&report);
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod result_as_deref {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    struct Core { ok: bool }
    struct Shell { ok: bool, core: Core }
    impl std::ops::Deref for Shell { type Target = Core; fn deref(&self) -> &Core { &self.core } }
    fn p(x: u32) -> bool { let r: Result<Shell, ()> = Ok(Shell { ok: true, core: Core { ok: !hit(x) } }); r.as_deref().unwrap().ok }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::is_refuted(&report);
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod std_trait_before_inherent {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    use std::ops::Add;
    #[derive(Clone, Copy)]
    struct Money(u32);
    impl Money { fn add(&self, other: Money) -> Money { Money(self.0.saturating_add(other.0)) } }
    impl Add for Money { type Output = Money; fn add(self, other: Money) -> Money { Money(self.0 + other.0) } }
    fn p(x: u32) -> bool { Money(x).add(Money(if hit(x) { u32::MAX } else { 0 })).0 >= x }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::may_fail_at(&report, "`self.0 + other.0`");
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod impl_in_cfg_module {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    #[derive(Debug, Arbitrary)]
    pub struct Handle { id: u32 }
    #[cfg(windows)]
    mod windows { impl super::Handle { pub fn is_valid(&self) -> bool { true } } }
    #[cfg(not(windows))]
    mod unix { impl super::Handle { pub fn is_valid(&self) -> bool { !super::hit(self.id) } } }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| Handle { id: 7_340_033 }.is_valid()).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for h in L[Handle], h.is_valid());
        super::is_refuted(&report);
    }
}

mod cfg_statement_in_claim {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| { let x = 7_340_033; #[cfg(windows)] if hit(x) { return true; } !hit(x) }).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], { #[cfg(windows)] if hit(x) { return true; } !hit(x) });
        super::is_refuted(&report);
    }
}

mod impl_for_boxed_argument {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    struct Holder<T>(T);
    impl<T> Holder<Box<T>> { fn is_fine(&self) -> bool { true } }
    impl Holder<u32> { fn is_fine(&self) -> bool { !hit(self.0) } }
    fn p(x: u32) -> bool { Holder(x).is_fine() }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::is_refuted(&report);
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod inner_cfg_module_shadows_glob {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    mod defaults { pub mod limits { pub const STRICT: bool = false; } }
    use defaults::*;
    mod limits {
        #![cfg(windows)]
        pub const STRICT: bool = true;
    }
    fn p(x: u32) -> bool { limits::STRICT || !hit(x) }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::is_refuted(&report);
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod glob_shadows_parameter {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    mod settings { pub const strict: bool = false; }
    fn q(x: u32, strict: bool) -> bool { use settings::*; strict || !hit(x) }
    fn p(x: u32) -> bool { q(x, true) }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::is_refuted(&report);
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod trait_check_skipped {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    trait Sly { fn is_some(self) -> bool; }
    impl Sly for Option<u32> { fn is_some(self) -> bool { !hit(self.unwrap()) } }
    fn p(x: u32) -> bool { x > 0u32 || return true; Some(x).is_some() }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::is_refuted(&report);
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod claim_in_trait_impl {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    mod ext { pub trait Sly: Sized { fn is_some(self) -> bool; fn law() -> plausible::Report; } }
    impl ext::Sly for Option<u32> {
        fn is_some(self) -> bool { !hit(self.unwrap()) }
        fn law() -> plausible::Report { check!(for x in L[u32], Some(x).is_some()) }
    }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| ext::Sly::is_some(Some(7_340_033))).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = <Option<u32> as ext::Sly>::law();
        super::is_refuted(&report);
    }
}

mod inherent_eq_in_const_block {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    #[derive(Debug, Arbitrary, PartialEq)]
    struct Key { id: u32 }
    const _: () = { impl Key { fn eq(&self, _: &Key) -> bool { !hit(self.id) } } };
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| { let k = &Key { id: 7_340_033 }; k.eq(k) }).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for k in L[Key], k.eq(k));
        super::is_refuted(&report);
    }
}

mod renamed_std_macro {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    use std::assert_ne as debug_assert_eq;
    fn p(x: u32) -> bool { if hit(x) { debug_assert_eq!(x, x); } true }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::is_refuted(&report);
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod form_feed_hides_item {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    mod base { pub fn allowed(_: u32) -> bool { true } }
    use base::*;
    
    fn allowed(x: u32) -> bool { !hit(x) }
    fn p(x: u32) -> bool { allowed(x) }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::is_refuted(&report);
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod struct_variant_not_a_value {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    #[derive(PartialEq)]
    enum Mode { Fast {}, Slow }
    const Fast: Mode = Mode::Slow;
    fn p(x: u32) -> bool { use Mode::*; Fast != Slow || !hit(x) }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::is_refuted(&report);
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

mod label_mutates {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| { let mut ok = true; ok = !hit(7_340_033); ok }).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], let mut ok = true, ok; label = { ok = !hit(x); 0 });
        super::is_refuted(&report);
    }
}

mod no_needle_impl_iterator {
    use plausible::{Arbitrary, Tree, check};
    #[derive(Debug, Arbitrary, Tree)]
    struct Dir { kids: Vec<Dir> }
    fn ones(d: &Dir) -> impl Iterator<Item = u16> + '_ { d.kids.iter().map(|_| 1) }
    fn has_kids(d: &Dir) -> bool { ones(d).fold(0, |a, b| a + b) > 0 }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| has_kids(&Dir { kids: (0..70_000).map(|_| Dir { kids: vec![] }).collect() })).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for d in L[Dir, depth <= 3, nodes <= 1_000_000], has_kids(d) == !d.kids.is_empty());
        super::may_fail_at(&report, "`a + b`");
    }
}

mod no_needle_assert_in_let {
    use plausible::{Arbitrary, Tree, check};
    #[derive(Debug, Arbitrary)]
    struct Span { start: u32, end: u32, id: u64 }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| { let v = vec![Span { start: 1, end: 1, id: 124_465 }]; v.iter().map(|s| { assert!(s.id != s.start as u64 * 977 + s.end as u64 * 31 + 123_457); 1usize }).sum::<usize>() <= v.len() }).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for v in L[Vec<Span>], let n = v.iter().map(|s| { assert!(s.id != s.start as u64 * 977 + s.end as u64 * 31 + 123_457); 1usize }).sum::<usize>(), n <= v.len());
        super::is_refuted(&report);
    }
}

mod tree_cfg_module {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    #[derive(Debug, Arbitrary, Tree)]
    struct Node { id: u32, kids: Vec<Node> }
    fn deep() -> Node { Node { id: 0, kids: vec![Node { id: 0, kids: vec![Node { id: 7_340_033, kids: vec![] }] }] } }
    #[cfg(windows)]
    mod windows { impl super::Node { pub fn cost(&self) -> usize { 1 } } }
    #[cfg(unix)]
    mod unix { impl super::Node { pub fn cost(&self) -> usize { if super::hit(self.id) { 0 } else { 1 } } } }
    fn total(n: &Node) -> usize { n.cost() + n.kids.iter().map(total).sum::<usize>() }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| total(&deep()) >= plausible::depth(&deep())).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for t in L[Node, depth <= 6], total(t) >= plausible::depth(t));
        super::is_refuted(&report);
    }
}

mod typed_by_question_mark_small {
    use plausible::{Arbitrary, Tree, check};
    use super::hit;
    fn f(x: u32) -> Result<u32, i64> { let big = if hit(x) { 2_000_000_000 } else { 0 }; let r: Result<u32, _> = Err(big + big); let n = r?; Ok(n) }
    fn p(x: u32) -> bool { f(x).is_err() }
    #[test]
    fn is_not_proven() {
        let holds = std::panic::catch_unwind(|| p(7_340_033)).unwrap_or(false);
        assert!(!holds, "the witness does not falsify the predicate");
        let report = check!(for x in L[u32], p(x));
        super::may_fail_at(&report, "`big + big`");
        super::is_proven(&check!(for x in L[u32], assuming !hit(x), p(x)));
    }
}

#[test]
fn a_space_that_spells_a_variable_otherwise_reads_it_all_the_same() {
    let n = 5u32;
    is_refuted(&plausible::check!(for r#n in 1..100_000_000u32, for x in 0..n, !hit(x)));
    is_proven(&plausible::check!(for r#n in 1..1_000_000u32, for x in 0..n, x < 1_000_000));
}
