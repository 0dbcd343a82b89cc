//! Reading the standard library's backtraces.

use plausible_lean::CollectVec;
use std::backtrace::Backtrace;
use std::cell::OnceCell;
use std::collections::HashMap;

/// How many frames a report shows, and how many are searched for a recursion.
const SHOWN: usize = 40;
const SEARCHED: usize = 400;

/// As much of a backtrace as is ever read.
pub(super) fn innermost(backtrace: &str) -> String {
    backtrace.split_inclusive('\n').take(2 * SEARCHED).collect()
}

/// Each frame's function, with the line that gives its place.
fn frames(backtrace: &str) -> Vec<(&str, Option<&str>)> {
    let mut frames: Vec<(&str, Option<&str>)> = Vec::new();
    for line in backtrace.lines().map(str::trim).take(2 * SEARCHED) {
        match (line.strip_prefix("at "), frames.last_mut()) {
            (Some(place), Some(frame)) => frame.1 = Some(place),
            _ => frames.push((line.split_once(": ").map_or(line, |(_, function)| function), None)),
        }
    }
    frames
}

fn is_in(function: &str, crates: &[&str]) -> bool {
    let first = function.trim_start_matches(['<', '&']).split("::").next().unwrap_or_default();
    crates.contains(&first.split('[').next().unwrap_or_default())
}

fn is_the_users(function: &str) -> bool {
    function.contains("::")
        && !is_in(function, &["std", "core", "alloc", "__rustc", "plausible_core", "corosensei"])
        && !function.contains(" as core::iter")
        && !function.contains(" as alloc::")
}

/// The frames from the user's failing code up to the claim, without the runner's around them.
pub(super) fn of_the_claim(backtrace: &str) -> String {
    let frames = frames(backtrace);
    let from_the_users = frames.iter().skip_while(|(function, _)| !is_the_users(function));
    let inside =
        from_the_users.take_while(|(function, _)| !function.contains("plausible_core::run::"));
    let lines = inside.take(SHOWN).enumerate().map(|(index, (function, place))| match place {
        Some(place) => format!("{index:>2}: {function}\n      at {place}"),
        None => format!("{index:>2}: {function}"),
    });
    lines.collect_vec().join("\n")
}

/// The user's function that fills the most of the innermost frames.
pub(super) fn recursing(backtrace: &str) -> Option<String> {
    let mut counts = HashMap::new();
    for (function, _) in
        frames(backtrace).into_iter().filter(|(function, _)| is_the_users(function))
    {
        *counts.entry(function.trim_end_matches("::{{closure}}")).or_insert(0) += 1;
    }
    let commonest = counts
        .into_iter()
        .max_by_key(|&(function, count)| (count, function))
        .filter(|&(_, count)| count > 3);
    commonest.map(|(function, _)| function.to_owned())
}

/// Whether `RUST_BACKTRACE` asks for them.
pub(super) fn are_wanted() -> bool {
    std::env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0")
}

/// Whether the test harness started this thread. With no symbols to tell by, it is taken to have.
pub(super) fn is_a_tests_thread() -> bool {
    thread_local! {
        static ANSWER: OnceCell<bool> = const { OnceCell::new() };
    }
    let look = || {
        let backtrace = Backtrace::force_capture().to_string();
        let functions = || backtrace.lines().filter_map(|line| Some(line.split_once(": ")?.1));
        functions().any(|function| is_in(function, &["test"]))
            || !functions().any(|function| is_in(function, &["std"]))
    };
    ANSWER.with(|answer| *answer.get_or_init(look))
}
