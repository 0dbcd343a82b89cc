//! Claims as a real suite has them: slow, generic, sharing a lock, and reading the clock.

use plausible::{Arbitrary, claim};
use std::fmt::Debug;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};
use std::{fs, thread};

#[inline(never)]
fn culprit(x: u32) {
    println!("saw {x}");
    assert!(x < 100);
}

#[test]
fn panics() {
    claim!(for x in L[u32], culprit(x));
}

#[test]
fn shrinks_slowly() {
    claim!(for x in L[u64], {
        thread::sleep(Duration::from_millis(if std::env::var_os("SLOW").is_some() { 400 } else { 0 }));
        x < 1_000_003
    });
}

fn law<T: Arbitrary + Debug>(holds: fn(&T) -> bool) {
    claim!(for v in L[Vec<T>], v.iter().all(holds));
}

#[test]
fn generic() {
    law::<String>(|_| true);
    law::<u32>(|x| *x < 100);
}

#[derive(Debug, Arbitrary)]
struct Row {
    #[plausible(with = |_| SystemTime::now())]
    _at: SystemTime,
    n: u32,
}

#[test]
fn clock() {
    claim!(for row in L[Row], row.n < 100 || std::env::var_os("FIXED").is_some());
}

fn round_trips(x: u32) -> bool {
    static LOCK: Mutex<()> = Mutex::new(());
    let _held = LOCK.lock().unwrap();
    fs::write("shared.txt", x.to_string()).unwrap();
    thread::sleep(Duration::from_micros(200));
    fs::read_to_string("shared.txt").unwrap() == x.to_string()
}

#[test]
fn locked_first() {
    claim!(for x in L[u32], round_trips(x));
}

#[test]
fn locked_second() {
    claim!(for x in L[u32], round_trips(x));
}

#[test]
fn replaced() {
    let binary = std::env::current_exe().unwrap();
    if std::env::var_os("PLAUSIBLE_WORKER").is_none() {
        fs::remove_file(binary).unwrap();
    }
    claim!(for x in L[u32], if x > 9 { std::process::abort() }; isolate = true);
}

#[test]
fn faults_at_exit() {
    extern "C" fn complain() {
        std::process::abort();
    }
    unsafe extern "C" {
        safe fn atexit(handler: extern "C" fn()) -> i32;
    }
    claim!(for x in L[u32], x != 1 || atexit(complain) == 0; isolate = true);
}
