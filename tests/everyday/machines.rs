//! `#[machine]` and `L[reachable(T)]`.

use crate::options::block_on;
use crate::support::*;
use plausible::{Arbitrary, Route, Verdict, check, language};
use std::time::Duration;

/// Its cached total goes wrong when the third of four items is removed.
struct Shop {
    shelves: usize,
    prices: Vec<u8>,
    total: u32,
}

#[plausible::machine]
impl Shop {
    #[start]
    fn open(#[within(1..=8)] shelves: usize) -> Self {
        Shop { shelves, prices: Vec::new(), total: 0 }
    }

    #[step(weight = 2)]
    fn add(&mut self, price: u8) {
        self.prices.push(price);
        self.total += u32::from(price);
    }

    #[step(when = !self.prices.is_empty())]
    fn remove(&mut self, #[within(0..self.prices.len())] i: usize) -> u8 {
        let price = self.prices.remove(i);
        self.total -= if (i, self.prices.len()) == (2, 3) { 0 } else { price.into() };
        price
    }

    #[step(when = self.shelves > 8)]
    fn expand(&mut self) {
        self.shelves += 1;
    }

    fn adds_up(&self) -> bool {
        self.total == self.prices.iter().map(|&price| u32::from(price)).sum::<u32>()
    }
}

#[test]
fn the_witness_is_the_shortest_run_as_calls() {
    for seed in 0..10 {
        let report = check!(for s in L[reachable(Shop), len <= 60], s.adds_up(); seed = seed);
        has_witness(
            &report,
            "s = Shop::open(1); s.add(0); s.add(0); s.add(1); s.add(0); s.remove(2)",
        );
    }
}

#[test]
fn the_report_counts_each_step_and_names_one_that_never_ran() {
    let report = check!(for s in L[reachable(Shop), len <= 30], s.prices.len() <= 30; seed = 1);
    says(&report, "weak       the step `expand` never ran");
    says(&report, "steps      add: ");
    says(&report, "s by len: ");
}

#[test]
fn a_long_run_of_one_step_happens() {
    let report = check!(for s in L[reachable(Shop), len <= 60], s.prices.len() < 60; seed = 1);
    assert_eq!(report.witness().unwrap().matches("add(0)").count(), 60);
}

#[test]
fn a_lower_bound_is_kept_and_other_variables_may_follow() {
    let report = check!(for s in L[reachable(Shop), len in [2, 20]], for i in 0..s.prices.len(), s.prices[i] < 9; seed = 1);
    assert_eq!(report.witness().unwrap().matches("s.add").count(), 2, "{report}");
    assert!(language![reachable(Shop), len <= 9].samples(1).take(50).all(|s| s.prices.len() <= 9));
}

#[derive(Debug, Arbitrary)]
enum Fate {
    Fine,
    Panic,
    Exit,
    Hang,
}

struct Fuse(u8, bool);

impl Fuse {
    fn blow(&self, fate: &Fate) {
        match fate {
            Fate::Fine => {}
            Fate::Panic => panic!("blown"),
            Fate::Exit => std::process::exit(9),
            Fate::Hang => loop {
                std::thread::park();
            },
        }
    }
}

#[plausible::machine]
impl Fuse {
    #[start]
    fn new(#[within(0..3)] load: u8) -> Option<Self> {
        (load > 0).then_some(Fuse(0, false))
    }

    #[step]
    fn tick(mut self) -> Self {
        self.1 = self.0 == 2;
        self.0 = self.0.saturating_add(1);
        self
    }
}

macro_rules! blowing {
    ($name:ident, $fate:ident) => {
        struct $name(Fuse);

        #[plausible::machine]
        impl $name {
            #[start]
            fn new() -> Self {
                $name(Fuse(0, false))
            }

            #[step]
            fn load(&mut self, #[within(0..9)] amps: u8) {
                self.0.0 = self.0.0.saturating_add(amps);
                self.0.blow(if self.0.0 > 8 { &Fate::$fate } else { &Fate::Fine });
            }
        }
    };
}

#[test]
fn a_panic_a_crash_or_a_hang_in_a_step_has_a_shrunk_witness() {
    blowing!(Panics, Panic);
    blowing!(Exits, Exit);
    blowing!(Hangs, Hang);
    let report = check!(for s in L[reachable(Panics)], true; seed = 1, isolate = true);
    has_witness(&report, "s = Panics::new(); s.load(1); s.load(8)");
    says(&report, "blown");
    let report = check!(for s in L[reachable(Exits)], true; seed = 1, isolate = true);
    has_witness(&report, "s = Exits::new(); s.load(1); s.load(8)");
    let report = check!(for s in L[reachable(Hangs)], true; seed = 1, isolate = true, timeout = Duration::from_millis(300));
    has_witness(&report, "s = Hangs::new(); s.load(1); s.load(8)");
}

#[test]
fn a_state_that_is_only_passed_through_is_a_member() {
    let report = check!(for s in L[reachable(Fuse), len <= 500], !s.1; seed = 1, cases = 8);
    has_witness(&report, "s = Fuse::new(1).unwrap(); s = s.tick(); s = s.tick(); s = s.tick()");
}

#[test]
fn what_an_earlier_let_made_is_used_once() {
    passes(check!(
        for n in 0..9u8, let uses = std::cell::Cell::new(n), for _s in L[reachable(Fuse), len <= 50],
        uses.replace(n + 1) == n
    ));
}

#[test]
fn a_small_machine_is_run_in_full() {
    let report = check!(for s in L[reachable(Fuse), len <= 5], s.0 <= 5);
    assert_eq!(
        (report.verdict(), report.route()),
        (Verdict::Proven, Route::Exhaustion),
        "{report}"
    );
}

#[test]
fn arguments_are_written_as_rust_and_async_steps_run_on_the_executor() {
    struct Log<T>(Vec<T>);

    #[plausible::machine]
    impl<T: Default> Log<T> {
        #[start]
        fn new() -> Self {
            Log(Vec::new())
        }

        #[step]
        async fn write(&mut self, _tag: &str, _lines: Vec<String>, _fates: &[Option<Fate>]) {
            if !_lines.is_empty() && _fates.iter().any(Option::is_some) {
                self.0.push(T::default());
            }
        }
    }
    let report =
        check!(for log in L[reachable(Log<u8>)], log.0.is_empty(); seed = 1, block_on = block_on);
    has_witness(
        &report,
        r#"log = Log::<u8>::new(); log.write("", vec!["".into()], &[Some(Fate::Fine)]).await"#,
    );
}
