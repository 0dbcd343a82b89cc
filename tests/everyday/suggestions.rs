//! The cases that a claim's expansion suggests, as the prover does with its counterexamples.

use crate::support::*;
use plausible::__private::Plain::{self, Any, Bool, Int, List, Text, Variant};
use plausible::__private::{Claim, Hints, Induction, Mode, Options, Site, Variable, run};
use plausible::{Arbitrary, Report, Route, Sampleable, Tree, Verdict, language};
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::time::Duration;

fn check_with<S: Sampleable<Value: Debug>>(
    space: S,
    suggested: &[&[Plain]],
    increment: fn(u8) -> u8,
    mut holds: impl FnMut(&S::Value) -> bool,
) -> Report {
    let claim = Claim {
        statement: "suggested",
        mode: Mode::Check,
        site: Site {
            module: module_path!(),
            package: None,
            cargo_arguments: &[],
            has_default_feature: true,
        },
        harmless_to_rerun: false,
        is_ambiguous: false,
        induction: Induction::declined("none was tried"),
        hints: Hints::default(),
        suggested,
        increment,
        examples: 0,
        options: Options { seed: Some(1), ..Options::default() },
    };
    run(&claim, &mut |case| {
        let x = case.bind(Variable::named("x"), &space, None)?;
        case.ready()?;
        if holds(&x) { Ok(()) } else { Err(case.falsified(0, String::new)) }
    })
}

fn first_case<S: Sampleable<Value: Debug>>(space: S, suggested: &[&[Plain]]) -> String {
    let mut first = None;
    let _ = check_with(
        space,
        suggested,
        |byte| byte + 1,
        |x| {
            first.get_or_insert_with(|| format!("{x:?}"));
            true
        },
    );
    first.unwrap()
}

#[test]
fn every_kind_of_part_is_written_in_its_place() {
    #[derive(Debug, Arbitrary, Tree)]
    enum Item {
        End,
        More(Duration, #[plausible(default)] u8, u128, char, (bool, String), BTreeMap<i8, Item>),
    }
    const ENTRY: Plain = Variant(0, &[Int(-3), Variant(0, &[])]);
    const PAIR: Plain = Variant(0, &[Bool(true), Text("é")]);
    assert_eq!(
        first_case(
            language![Item],
            &[&[Variant(1, &[Any, Any, Int(77), Int(955), PAIR, List(&[ENTRY])])]]
        ),
        r#"More(0ns, 0, 77, 'λ', (true, "é"), {-3: End})"#
    );
}

#[test]
fn a_suggestion_outside_the_space_is_skipped() {
    assert_eq!(first_case(language![u16], &[&[Int(70_000)], &[Int(-1)], &[Int(9)]]), "9");
    assert_eq!(first_case(10..1_000_000, &[&[Int(3)], &[Int(12)]]), "12");
    const DEEP: Plain = Variant(0, &[List(&[Variant(0, &[List(&[Any])])])]);
    const WIDE: Plain = Variant(0, &[List(&[Any, Any])]);
    assert_eq!(
        first_case(language![Rose, depth <= 2], &[&[DEEP], &[WIDE]]),
        "Rose([Rose([]), Rose([])])"
    );
}

#[test]
fn a_failing_suggestion_is_shrunk() {
    let suggested: &[&[Plain]] = &[&[List(&[Int(5), Int(7_340_033), Int(9)])]];
    let report = check_with(
        language![Vec<u32>],
        suggested,
        |byte| byte + 1,
        |v| !v[..].contains(&7_340_033),
    );
    has_witness(&report, "x = [7340033]");
}

#[test]
fn a_build_that_wraps_proves_nothing_by_exhaustion() {
    let report =
        check_with(language![u8], &[], |byte| byte.wrapping_add(1), |&x| x.wrapping_add(1) != x);
    assert_eq!((report.verdict(), report.route()), (Verdict::Holds, Route::Exhaustion));
    says(&report, "no overflow checks");
}
