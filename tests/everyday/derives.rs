//! Every kind of type that the derives accept.

use crate::support::*;
use plausible::{Arbitrary, Gen, Parts, Tree, check, depth, language, leaves, nodes, width};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

/// Draws stay within `depth <= 5`, and reach it.
#[track_caller]
fn recurses<T: Arbitrary>() {
    let members = language![T, depth <= 5];
    assert_eq!(members.samples(1).take(200).map(|member| depth(&member)).max(), Some(5));
}

#[test]
fn a_generic_type_that_names_self_reaches_its_bound() {
    #[derive(Debug, Arbitrary, Tree)]
    enum Route<T> {
        Stop(T),
        Fork(Box<Route<T>>, Option<Box<Self>>),
    }
    let report = check!(for r in L[Route<u8>, depth <= 6], depth(r) <= 6; seed = 1);
    says(&report, "depth 6,");
    passes(report);
}

#[test]
fn mutually_recursive_types_share_one_budget() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Menu {
        items: Vec<Item>,
    }
    #[derive(Debug, Arbitrary, Tree)]
    enum Item {
        Action(u8),
        Sub(Menu),
    }
    let sizes = language![Menu, nodes <= 50].samples(1).take(500).map(|menu| nodes(&menu));
    assert_eq!(sizes.max(), Some(50));
    assert_eq!(nodes(&Menu { items: vec![Item::Action(1), Item::Sub(Menu { items: vec![] })] }), 4);
}

#[test]
fn recursion_passes_through_every_container() {
    type Children = Vec<Aliased>;
    #[derive(Arbitrary, Tree)]
    struct Aliased(Children);
    #[derive(Arbitrary, Tree)]
    struct Shared(Option<Rc<Self>>, Option<Arc<Self>>);
    #[derive(Arbitrary, Tree)]
    struct Arrayed([Option<Box<Self>>; 3]);
    #[derive(Arbitrary, Tree)]
    struct Paired(VecDeque<(u8, Self)>);
    #[derive(Arbitrary, Tree)]
    struct Sliced(Box<[Self]>, Rc<[Self]>);
    #[derive(Arbitrary, Tree)]
    struct Mapped(BTreeMap<String, Self>, HashMap<u8, Self>);
    #[derive(Arbitrary, Tree, PartialEq, Eq, PartialOrd, Ord)]
    struct Set(u8, BTreeSet<Self>);
    #[derive(Arbitrary, Tree)]
    struct Fallible(Result<Box<Self>, String>);
    recurses::<Aliased>();
    recurses::<Shared>();
    recurses::<Arrayed>();
    recurses::<Paired>();
    recurses::<Sliced>();
    recurses::<Mapped>();
    recurses::<Set>();
    recurses::<Fallible>();
}

#[test]
fn records_are_seen_through_a_generic_wrapper_that_is_no_record() {
    #[derive(Arbitrary)]
    struct Spanned<T>(u8, T);
    #[derive(Arbitrary, Tree)]
    struct Call(Vec<Spanned<Call>>);
    recurses::<Call>();
    let call = Call(vec![Spanned(0, Call(vec![])), Spanned(0, Call(vec![]))]);
    assert_eq!((depth(&call), nodes(&call), width(&call), leaves(&call)), (2, 3, 2, 2));
}

#[test]
fn generic_keys_need_no_written_bound() {
    #[derive(Arbitrary, Tree)]
    struct Trie<K, V>(Option<V>, BTreeMap<K, Trie<K, V>>);
    #[derive(Arbitrary, Tree)]
    struct Tagged<T, S>(HashSet<T, S>, Vec<Self>);
    recurses::<Trie<char, u8>>();
    recurses::<Tagged<u8, std::hash::RandomState>>();
}

#[test]
fn every_kind_of_generic_parameter_is_accepted() {
    struct NoInstance;
    trait Schema {
        type Key;
    }
    impl Schema for NoInstance {
        type Key = u8;
    }
    #[derive(Arbitrary, Tree)]
    struct Page<'a, S, const N: usize, M = NoInstance>
    where
        S: Schema,
    {
        title: std::borrow::Cow<'a, str>,
        keys: [S::Key; N],
        marker: PhantomData<M>,
        below: Vec<Self>,
    }
    #[derive(Arbitrary, Tree)]
    #[plausible(bound = "T: Arbitrary + Copy")]
    struct Cells<T: Copy>(std::cell::Cell<T>, Vec<Self>);
    recurses::<Page<'static, NoInstance, 2>>();
    recurses::<Cells<u8>>();
}

#[test]
fn a_packed_struct_is_drawn() {
    #[derive(Debug, Clone, Copy, Arbitrary)]
    #[repr(C, packed)]
    struct Header(u8, #[plausible(range = 2..)] u32);
    has_witness(&check!(for h in L[Header], h.0 < 3; seed = 1), "h = Header(3, 2)");
}

#[test]
fn recursion_ends_whatever_the_order_of_variants() {
    #[derive(Debug, Arbitrary, Tree)]
    enum Rope {
        Join(Box<Rope>, Box<Rope>, Box<Rope>),
        Piece([u64; 16]),
    }
    let smallest = format!("r = {:?}", Rope::Piece([0; 16]));
    has_witness(&check!(for r in L[Rope], nodes(r) == 0; seed = 1), &smallest);
    assert!(language![Rope].samples(1).take(300).all(|rope| nodes(&rope) <= 256));
    has_witness(&check!(for r in L[Rope], nodes(r) == 0; bytes = &[]), &smallest);
}

#[test]
fn a_cycle_of_types_with_no_end_has_no_finite_value() {
    #[derive(Debug, Arbitrary, Tree)]
    struct Hen(Box<Egg>);
    #[derive(Debug, Arbitrary, Tree)]
    struct Egg(Box<Hen>);
    gives_up(check!(for h in L[Hen], nodes(h) > 0), "has no finite value");
}

#[test]
fn a_type_with_many_recursive_fields_is_drawn_at_a_great_depth() {
    #[derive(Debug, Arbitrary, Tree)]
    enum Space {
        Empty,
        Quad(Box<Space>, Box<Space>, Box<Space>, Box<Space>),
        Oct([Box<Space>; 8]),
    }
    let report = check!(for s in L[Space, depth <= 30], nodes(s) >= 1; seed = 1);
    says(&report, "depth 30,");
    passes(report);
}

#[test]
fn nested_collections_share_one_budget_and_late_fields_get_a_share() {
    #[derive(Arbitrary)]
    struct Library {
        shelves: Vec<Vec<Vec<Vec<Vec<String>>>>>,
        last: Vec<u8>,
    }
    let titles = |l: &Library| l.shelves.iter().flatten().flatten().flatten().flatten().count();
    let libraries: Vec<Library> = language![Library].samples(1).take(500).collect();
    let fullest = libraries.iter().map(titles).max().unwrap();
    assert!((20..5_000).contains(&fullest), "{fullest}");
    assert!(libraries.iter().any(|library| titles(library) > 10 && library.last.len() > 10));
}

/// A tuple struct with ten fields for each type that it is given.
macro_rules! tenfold {
    (struct $name:ident; $($row:ident)*) => {
        #[derive(Debug, Arbitrary)]
        struct $name($($row, $row, $row, $row, $row, $row, $row, $row, $row, $row,)*);
    };
}

#[test]
fn a_hundred_fields_are_drawn_and_shrunk() {
    tenfold!(struct Wide; u8 u8 u8 u8 u8 u8 u8 u8 u8 u8);
    let report = check!(for w in L[Wide], w.99 < 9; seed = 1);
    has_witness(&report, &format!("w = Wide({}9)", "0, ".repeat(99)));
}

#[test]
fn each_of_three_hundred_variants_is_drawn() {
    #[derive(Debug, Clone, Copy, Arbitrary)]
    #[rustfmt::skip]
    enum Code {
        A0, A1, A2, A3, A4, A5, A6, A7, A8, A9, A10, A11, A12, A13, A14, A15, A16, A17, A18, A19,
        B0, B1, B2, B3, B4, B5, B6, B7, B8, B9, B10, B11, B12, B13, B14, B15, B16, B17, B18, B19,
        C0, C1, C2, C3, C4, C5, C6, C7, C8, C9, C10, C11, C12, C13, C14, C15, C16, C17, C18, C19,
        D0, D1, D2, D3, D4, D5, D6, D7, D8, D9, D10, D11, D12, D13, D14, D15, D16, D17, D18, D19,
        E0, E1, E2, E3, E4, E5, E6, E7, E8, E9, E10, E11, E12, E13, E14, E15, E16, E17, E18, E19,
        F0, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19,
        G0, G1, G2, G3, G4, G5, G6, G7, G8, G9, G10, G11, G12, G13, G14, G15, G16, G17, G18, G19,
        H0, H1, H2, H3, H4, H5, H6, H7, H8, H9, H10, H11, H12, H13, H14, H15, H16, H17, H18, H19,
        I0, I1, I2, I3, I4, I5, I6, I7, I8, I9, I10, I11, I12, I13, I14, I15, I16, I17, I18, I19,
        J0, J1, J2, J3, J4, J5, J6, J7, J8, J9, J10, J11, J12, J13, J14, J15, J16, J17, J18, J19,
        K0, K1, K2, K3, K4, K5, K6, K7, K8, K9, K10, K11, K12, K13, K14, K15, K16, K17, K18, K19,
        L0, L1, L2, L3, L4, L5, L6, L7, L8, L9, L10, L11, L12, L13, L14, L15, L16, L17, L18, L19,
        M0, M1, M2, M3, M4, M5, M6, M7, M8, M9, M10, M11, M12, M13, M14, M15, M16, M17, M18, M19,
        N0, N1, N2, N3, N4, N5, N6, N7, N8, N9, N10, N11, N12, N13, N14, N15, N16, N17, N18, N19,
        O0, O1, O2, O3, O4, O5, O6, O7, O8, O9, O10, O11, O12, O13, O14, O15, O16, O17, O18, O19,
    }
    let report = check!(for code in L[Code], (*code as usize) < 299);
    has_witness(&report, "code = O19");
    let drawn = language![Code].samples(1).take(10_000).map(|code| code as usize);
    assert_eq!(drawn.collect::<BTreeSet<_>>().len(), 300);
}

#[test]
fn field_attributes_hold_while_drawing_and_shrinking() {
    #[derive(Debug, Default)]
    struct Log;
    fn even(g: &mut Gen) -> u32 {
        2 * g.int(1..=50)
    }
    #[derive(Debug, Arbitrary)]
    struct Job {
        #[plausible(default)]
        log: Log,
        #[plausible(range = 1..=5)]
        tries: u8,
        #[plausible(len = 2..4)]
        name: String,
        #[plausible(with = even)]
        slots: u32,
        #[plausible(range = 0.5..1.0)]
        share: f64,
        #[plausible(len = 1..=2)]
        tags: BTreeSet<bool>,
    }
    passes(check!(for j in L[Job], {
        assert!((1..=5).contains(&j.tries) && (2..4).contains(&j.name.chars().count()));
        assert!(j.slots % 2 == 0 && (0.5..1.0).contains(&j.share) && !j.tags.is_empty());
    }; seed = 1));
    has_witness(
        &check!(for j in L[Job], j.slots < 7; seed = 1),
        r#"j = Job { log: Log, tries: 1, name: "aa", slots: 8, share: 0.5, tags: {false} }"#,
    );
}

#[test]
fn a_field_filled_by_a_function_hides_no_records() {
    fn few(g: &mut Gen) -> Vec<Folder> {
        g.list(0..=3, Gen::draw)
    }
    #[derive(Debug, Arbitrary, Tree)]
    struct Folder(#[plausible(with = few)] Vec<Folder>);
    let depths = language![Folder, depth <= 3].samples(1).take(300).map(|folder| depth(&folder));
    assert_eq!(depths.max(), Some(3));
}

#[test]
fn a_written_instance_shows_its_records_through_parts() {
    #[derive(Debug)]
    struct NonEmpty(Vec<Outline>);
    impl Arbitrary for NonEmpty {
        fn arbitrary(g: &mut Gen) -> Self {
            NonEmpty(g.list(1..=3, Gen::draw))
        }

        fn parts(&self, parts: &mut Parts<'_>) {
            parts.add(&self.0);
        }
    }
    #[derive(Debug, Arbitrary, Tree)]
    enum Outline {
        Section(NonEmpty),
        Line,
    }
    passes(check!(for o in L[Outline, depth <= 3], depth(o) <= 3; seed = 1));
    has_witness(
        &check!(for o in L[Outline, depth <= 3], depth(o) < 3; seed = 1),
        "o = Section(NonEmpty([Section(NonEmpty([Line]))]))",
    );
}

#[test]
fn a_recursive_type_that_is_no_tree_is_drawn_and_shrunk() {
    #[derive(Debug, Arbitrary)]
    enum Term {
        Apply(Box<Term>, Box<Term>),
        Name(u8),
    }
    let report = check!(for t in L[Term], matches!(t, Term::Name(_)); seed = 1);
    has_witness(&report, "t = Apply(Name(0), Name(0))");
}
