//! What published crates are full of, and what could break or stall a build.
#![allow(dead_code)]

use plausible::{Arbitrary, Tree, check, depth, nodes};
use std::collections::BTreeMap;
use std::marker::PhantomData;

#[derive(Debug, Default)]
struct Span { start: u32 }

#[derive(Debug, Arbitrary, Tree)]
struct Spanned {
    #[plausible(default)] span: Span,
    #[plausible(default)] error: Option<std::str::Utf8Error>,
    weight: f64,
    kids: Vec<Spanned>,
}

impl Spanned {
    fn size(&self) -> usize { 1 + self.kids.iter().map(|kid| kid.size()).sum::<usize>() }
    fn heavy(&self) -> usize { usize::from(self.weight * 2.0 > 1.0) }
}

impl FromIterator<Spanned> for Spanned {
    fn from_iter<I: IntoIterator<Item = Spanned>>(kids: I) -> Self {
        Spanned { span: Span::default(), error: None, weight: 0.0, kids: kids.into_iter().collect() }
    }
}

impl IntoIterator for Spanned {
    type Item = Spanned;
    type IntoIter = std::vec::IntoIter<Spanned>;
    fn into_iter(self) -> Self::IntoIter { self.kids.into_iter() }
}

#[derive(Debug, Arbitrary)]
enum Number { Small(u32), Flag(bool) }

macro_rules! convert {
    ($ty:ty, $variant:ident) => {
        impl TryFrom<&Number> for $ty {
            type Error = ();
            fn try_from(number: &Number) -> Result<$ty, ()> { if let Number::$variant(own) = number { Ok(*own) } else { Err(()) } }
        }
    };
}
convert!(bool, Flag);

struct Marked { marker: PhantomData<u8>, n: u32 }
fn marked(n: u32) -> Marked { Marked { marker: PhantomData, n } }
fn written(mut to: impl std::io::Write, bytes: &[u8]) -> std::io::Result<()> { to.write_all(b"[")?; to.write_all(bytes) }

type Link = Option<Box<Node>>;

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
struct Node { left: Link, key: u32, right: Link }

fn contains(mut link: &Link, key: u32) -> bool {
    while let Some(node) = link {
        if key == node.key { return true; }
        link = if key < node.key { &node.left } else { &node.right };
    }
    false
}

fn insert(mut link: &mut Link, key: u32) {
    while let Some(node) = link {
        if key == node.key { return; }
        link = if key < node.key { &mut node.left } else { &mut node.right };
    }
    *link = Some(Box::new(Node { left: None, key, right: None }));
}

fn find(link: &mut Link, key: u32) -> Option<&mut Node> {
    let node = link.as_deref_mut()?;
    if key == node.key { Some(node) } else { find(if key < node.key { &mut node.left } else { &mut node.right }, key) }
}

struct Chain(Link);

impl Drop for Chain {
    fn drop(&mut self) {
        let mut link = self.0.take();
        while let Some(mut node) = link { link = node.right.take(); }
    }
}

fn counted(mut counts: BTreeMap<u8, u64>, key: u8) -> BTreeMap<u8, u64> {
    let count = counts.entry(key).or_default();
    *count = count.saturating_add(1);
    counts
}

const LIMIT: &u32 = &7;
fn boxed(n: u32) -> u32 { let own: Box<_> = Box::new(n); *own }

macro_rules! wide {
    ($($variant:ident)*) => {
        #[derive(Debug, Clone, Copy, Arbitrary)]
        enum Wide { $($variant(u32)),* }
        fn payload(wide: &Wide) -> u32 { match wide { $(Wide::$variant(own) => u32::from(*own > 0)),* } }
    };
}
wide! {
    A0 A1 A2 A3 A4 A5 A6 A7 A8 A9 A10 A11 A12 A13 A14 A15 A16 A17 A18 A19
    B0 B1 B2 B3 B4 B5 B6 B7 B8 B9 B10 B11 B12 B13 B14 B15 B16 B17 B18 B19
    C0 C1 C2 C3 C4 C5 C6 C7 C8 C9 C10 C11 C12 C13 C14 C15 C16 C17 C18 C19
    D0 D1 D2 D3 D4 D5 D6 D7 D8 D9 D10 D11 D12 D13 D14 D15 D16 D17 D18 D19
    E0 E1 E2 E3 E4 E5 E6 E7 E8 E9 E10 E11 E12 E13 E14 E15 E16 E17 E18 E19
    F0 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19
    G0 G1 G2 G3 G4 G5 G6 G7 G8 G9 G10 G11 G12 G13 G14 G15 G16 G17 G18 G19
    H0 H1 H2 H3 H4 H5 H6 H7 H8 H9 H10 H11 H12 H13 H14 H15 H16 H17 H18 H19
    I0 I1 I2 I3 I4 I5 I6 I7 I8 I9 I10 I11 I12 I13 I14 I15 I16 I17 I18 I19
    J0 J1 J2 J3 J4 J5 J6 J7 J8 J9 J10 J11 J12 J13 J14 J15 J16 J17 J18 J19
}

fn corner(grid: &[[[[u8; 16]; 16]; 16]; 16]) -> u8 { grid[15][15][15][15] / 2 }

proven! {
    a_default_field_hides_no_records: check!(for t in L[Spanned, depth <= 8], t.size() >= depth(t));
    floats_are_carried_and_asked_about: check!(for t in L[Spanned, depth <= 8], t.heavy() <= t.size());
    a_macro_writes_an_impl: check!(for n in L[Number], bool::try_from(n).is_ok() != matches!(n, Number::Small(_)));
    a_marker_is_built: check!(for n in L[u32], marked(n).n == n);
    a_mask_and_its_complement: check!(for n in L[u32], n & !n == 0);
    bytes_are_written: check!(for bytes in L[Vec<u8>], { let mut out = Vec::new(); written(&mut out, bytes).is_ok() && out.len() > bytes.len() });
    a_cursor_inserts: check!(for t in L[Link, depth <= 9], for key in L[u32], { let mut t = t.clone(); insert(&mut t, key); contains(&t, key) });
    recursion_lends_a_node: check!(for t in L[Link, depth <= 9], for key in L[u32], find(&mut t.clone(), key).is_some() == contains(t, key));
    a_lent_node_is_changed: check!(for t in L[Link, depth <= 9], for key in L[u32], {
        let mut own = t.clone();
        if let Some(node) = find(&mut own, key) { node.key = 0; }
        nodes(&own) == nodes(t)
    });
    a_drop_that_only_unlinks: check!(for t in L[Link, depth <= 9], Chain(t.clone()).0 == *t);
    an_entry_is_there_afterwards: check!(for counts in L[BTreeMap<u8, u64>], for key in L[u8], counted(counts.clone(), key).contains_key(&key));
    an_inferred_box_and_a_borrowed_constant: check!(for n in L[u32], boxed(n) % *LIMIT < 7);
    two_hundred_variants: check!(for n in L[u32], payload(&Wide::J19(n)) < 2);
    nested_arrays: check!(for n in L[u32], corner(&[[[[n as u8; 16]; 16]; 16]; 16]) < 128; cases = 20);
}

not_proven! {
    a_cursor_that_finds_its_key_adds_nothing: check!(for t in L[Link, depth <= 9], for key in L[u32], { let mut own = t.clone(); insert(&mut own, key); nodes(&own) > nodes(t) }) => "does not close, at";
    floats_may_not_add_up: check!(for t in L[Spanned, depth <= 1], t.weight + 1.0 != t.weight || t.weight == 1.0) => "close";
}
