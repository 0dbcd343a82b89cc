//! The user's code runs where no call of it is written. One header must stay on two lines.

use super::*;
use plausible::Arbitrary;

#[test]
fn an_assertion_in_a_let_clause() {
    is_false(|| [1, 2, NEEDLE].iter().all(|x| { assert!(!hit(*x)); true }));
    is_falsified(&check!(for v in L[Vec<u32>], let ok = { for x in v { assert!(!hit(*x)); } true }, ok));
    is_proven(&check!(for v in L[Vec<u32>], let ok = { for x in v { assert!(!hit(*x) || *x > 0); } true }, ok));
}

#[test]
fn an_assertion_in_a_let_clause_with_no_needle() {
    #[derive(Debug, Arbitrary)]
    struct Span { start: u32, end: u32, id: u64 }
    fn key(s: &Span) -> u64 { s.start as u64 * 977 + s.end as u64 * 31 + 123_457 }
    let span = Span { start: 1, end: 1, id: 124_465 };
    is_false(|| span.id != key(&span));
    is_falsified(&check!(
        for v in L[Vec<Span>],
        let n = v.iter().map(|s| { assert!(s.id != key(s)); 1usize }).sum::<usize>(),
        n <= v.len()
    ));
    is_proven(&check!(
        for v in L[Vec<Span>],
        let n = v.iter().map(|s| { assert!(key(s) > 0); 1usize }).sum::<usize>(),
        n <= v.len()
    ));
}

#[test]
fn the_clone_in_extend_from_slice() {
    #[derive(Debug, Arbitrary)]
    struct Job { id: u32 }
    impl Clone for Job {
        fn clone(&self) -> Job { Job { id: if hit(self.id) { 0 } else { self.id } } }
    }
    fn first_of_copy(v: &Vec<Job>) -> Option<u32> {
        let mut w = Vec::new();
        w.extend_from_slice(v);
        w.first().map(|j: &Job| j.id)
    }
    is_false(|| first_of_copy(&vec![Job { id: NEEDLE }]) == Some(NEEDLE));
    is_falsified(&check!(for v in L[Vec<Job>], first_of_copy(v) == v.first().map(|j| j.id)));
    is_proven(&check!(for v in L[Vec<Job>], first_of_copy(v) <= v.first().map(|j| j.id)));
}

#[test]
fn an_into_that_is_written_by_hand() {
    struct Ticket { ok: bool, id: u32 }
    impl Into<Ticket> for &Ticket {
        fn into(self) -> Ticket { Ticket { ok: !hit(self.id), id: self.id } }
    }
    fn holds(x: u32) -> bool {
        let ticket: Ticket = (&Ticket { ok: true, id: x }).into();
        ticket.ok
    }
    is_false(|| holds(NEEDLE));
    is_falsified(&check!(for x in L[u32], holds(x)));
    is_proven(&check!(for x in L[u32], assuming !hit(x), holds(x)));
}

#[test]
fn the_from_in_a_question_mark() {
    struct Fault { ok: bool, id: u32 }
    impl From<&Fault> for Fault {
        fn from(f: &Fault) -> Fault { Fault { ok: !hit(f.id), id: f.id } }
    }
    fn pass(r: &Result<u32, Fault>) -> Result<u32, Fault> {
        let n = r.as_ref()?;
        Ok(*n)
    }
    fn holds(x: u32) -> bool {
        match pass(&Err(Fault { ok: true, id: x })) { Ok(_) => true, Err(f) => f.ok }
    }
    is_false(|| holds(NEEDLE));
    is_falsified(&check!(for x in L[u32], holds(x)));
    is_proven(&check!(for x in L[u32], assuming !hit(x), holds(x)));
}

#[test]
fn a_drop_whose_header_is_wrapped() {
    struct Guard<T> { id: u32, extra: T }
    impl<Extra> Drop
        for Guard<Extra>
    {
        fn drop(&mut self) { assert!(!hit(self.id)); }
    }
    struct Lenient<T> { id: u32, extra: T }
    impl<Extra> Drop
        for Lenient<Extra>
    {
        fn drop(&mut self) { assert!(!hit(self.id) || self.id > 0); }
    }
    is_false(|| Guard { id: NEEDLE, extra: 0u8 }.id == NEEDLE);
    is_declined_for(&check!(for x in L[u32], Guard { id: x, extra: 0u8 }.id == x), "may overflow or panic");
    is_proven(&check!(for x in L[u32], Lenient { id: x, extra: 0u8 }.id == x));
}

#[test]
fn a_drop_may_rely_on_the_types_of_its_fields_but_not_on_their_ranges() {
    #[derive(Debug, Arbitrary)]
    struct Wide(u8, (u8, u8));
    impl Drop for Wide {
        fn drop(&mut self) { assert!(self.0 as u16 + self.1.0 as u16 + self.1.1 as u16 <= 765); }
    }
    #[derive(Debug, Arbitrary)]
    struct Narrow(#[plausible(range = 0..=9)] u32);
    impl Drop for Narrow {
        fn drop(&mut self) { assert!(!hit(self.0)); }
    }
    struct Pair(u32, u32);
    impl Drop for Pair {
        fn drop(&mut self) { assert!(self.0 == self.1); }
    }
    is_false(|| Narrow(NEEDLE).0 == NEEDLE);
    is_declined_for(&check!(for x in L[u32], Narrow(x).0 == x), "may overflow or panic");
    is_false(|| Pair(0, hit(NEEDLE) as u32).0 == 0);
    is_declined_for(&check!(for x in L[u32], Pair(0, hit(x) as u32).0 == 0), "may overflow or panic");
    is_proven(&check!(for x in L[u32], Wide(x as u8, (1, 2)).1.0 == 1));
}

#[test]
fn the_deref_in_as_deref() {
    struct Core { ok: bool }
    struct Shell { ok: bool, core: Core }
    impl std::ops::Deref for Shell {
        type Target = Core;
        fn deref(&self) -> &Core { &self.core }
    }
    fn holds(x: u32) -> bool {
        let r: Result<Shell, ()> = Ok(Shell { ok: true, core: Core { ok: !hit(x) } });
        r.as_deref().unwrap().ok
    }
    is_false(|| holds(NEEDLE));
    is_falsified(&check!(for x in L[u32], holds(x)));
    is_proven(&check!(for x in L[u32], assuming !hit(x), holds(x)));
}
