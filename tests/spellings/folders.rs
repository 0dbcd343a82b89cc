//! Trees with a list of children.

use plausible::{Arbitrary, Tree, check, depth, leaves, nodes, width};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
pub struct Folder {
    pub name: String,
    pub hidden: bool,
    pub bytes: u32,
    pub delta: i16,
    pub tags: Vec<u8>,
    pub subfolders: Vec<Folder>,
}

const OWN: usize = 1;
const BLOCK: u64 = 512;

impl Folder {
    const TAGS: usize = 2 * OWN;

    fn children(&self) -> &[Folder] {
        &self.subfolders
    }

    fn kids(&self) -> impl Iterator<Item = &Folder> {
        self.subfolders.iter()
    }

    fn is_leaf(&self) -> bool {
        self.subfolders.is_empty()
    }

    pub fn count(&self) -> usize {
        OWN + self.children().iter().map(Folder::count).sum::<usize>()
    }

    fn height(&self) -> u32 {
        match self.kids().map(|kid| kid.height()).max() {
            Some(below) => below + 1,
            None => 1,
        }
    }

    fn tips(&self) -> usize {
        if self.is_leaf() {
            return 1;
        }
        let mut tips = 0;
        for child in self.kids() {
            tips += child.tips();
        }
        tips
    }

    fn markup(&self) -> usize {
        self.kids().fold(Self::TAGS, |total, kid| total + kid.markup())
    }
}

fn inner(f: &Folder) -> usize {
    usize::from(!f.is_leaf()) + f.subfolders.iter().map(inner).sum::<usize>()
}

fn by_index(f: &Folder) -> usize {
    let mut n = 1;
    for i in 0..f.subfolders.len() {
        n += by_index(&f.subfolders[i]);
    }
    n
}

fn by_slices(all: &[Folder]) -> usize {
    match all {
        [] => 0,
        [first, rest @ ..] => 1 + by_slices(&first.subfolders) + by_slices(rest),
    }
}

fn by_reference(f: &Folder, n: &mut usize) {
    *n += 1;
    f.subfolders.iter().for_each(|sub| by_reference(sub, n));
}

fn through_helper(f: &Folder) -> usize {
    let mut n = 0;
    by_reference(f, &mut n);
    n
}

fn by_nested_fn(f: &Folder) -> usize {
    fn go(f: &Folder, seen: usize) -> usize {
        let mut seen = seen + 1;
        for sub in &f.subfolders {
            seen = go(sub, seen);
        }
        seen
    }
    go(f, 0)
}

fn tallest_by_if(f: &Folder) -> usize {
    let mut best = 0;
    for sub in f.subfolders.iter() {
        let own = tallest_by_if(sub);
        if own > best {
            best = own;
        }
    }
    best + 1
}

fn shown(f: &Folder) -> usize {
    let mut n = 1;
    for sub in &f.subfolders {
        if sub.hidden {
            continue;
        }
        n += shown(sub);
    }
    n
}

fn hidden(f: &Folder) -> usize {
    f.hidden as usize + f.subfolders.iter().map(hidden).sum::<usize>()
}

fn any_hidden(f: &Folder) -> bool {
    for sub in &f.subfolders {
        if any_hidden(sub) {
            return true;
        }
    }
    f.hidden
}

fn none_hidden(f: &Folder) -> bool {
    !f.hidden && f.subfolders.iter().all(|sub| none_hidden(sub))
}

fn usage(f: &Folder) -> u64 {
    f.subfolders.iter().map(usage).sum::<u64>() + u64::from(f.bytes)
}

fn on_disk(f: &Folder) -> u64 {
    u64::from(f.bytes).div_ceil(BLOCK) * BLOCK + f.subfolders.iter().map(on_disk).sum::<u64>()
}

fn largest(f: &Folder) -> u32 {
    f.subfolders.iter().map(largest).fold(f.bytes, u32::max)
}

fn smallest(f: &Folder) -> u32 {
    f.subfolders.iter().map(smallest).min().map_or(f.bytes, |least| least.min(f.bytes))
}

fn growth(f: &Folder) -> i64 {
    i64::from(f.delta) + f.subfolders.iter().map(growth).sum::<i64>()
}

fn churn(f: &Folder) -> i64 {
    i64::from(f.delta).abs() + f.subfolders.iter().map(churn).sum::<i64>()
}

fn name_bytes(f: &Folder) -> usize {
    f.name.len() + f.subfolders.iter().map(name_bytes).sum::<usize>()
}

fn tag_count(f: &Folder) -> usize {
    f.tags.len() + f.subfolders.iter().map(tag_count).sum::<usize>()
}

fn fan_out(f: &Folder) -> usize {
    f.subfolders.iter().map(fan_out).max().unwrap_or_default().max(f.subfolders.len())
}

fn stats(f: &Folder) -> (usize, usize) {
    let (mut count, mut levels) = (1, 0);
    for sub in &f.subfolders {
        let (n, below) = stats(sub);
        count += n;
        levels = levels.max(below);
    }
    (count, levels + 1)
}

fn sizes(f: &Folder) -> Vec<u32> {
    let mut all = vec![f.bytes];
    for sub in &f.subfolders {
        all.extend(sizes(sub));
    }
    all
}

fn gather(f: &Folder, out: &mut Vec<u32>) {
    out.push(f.bytes);
    for sub in &f.subfolders {
        gather(sub, out);
    }
}

fn gathered(f: &Folder) -> Vec<u32> {
    let mut out = Vec::new();
    gather(f, &mut out);
    out
}

fn revealed(f: &Folder) -> Folder {
    Folder { hidden: false, subfolders: f.subfolders.iter().map(revealed).collect(), ..f.clone() }
}

fn reversed(f: &Folder) -> Folder {
    let subfolders: Vec<_> = f.subfolders.iter().rev().map(reversed).collect();
    Folder { subfolders, ..f.clone() }
}

fn cut(f: &Folder, levels: usize) -> Folder {
    let subfolders = if levels <= 1 {
        Vec::new()
    } else {
        f.subfolders.iter().map(|sub| cut(sub, levels - 1)).collect()
    };
    Folder { subfolders, ..f.clone() }
}

fn at_level(f: &Folder, level: usize) -> usize {
    if level == 0 { 1 } else { f.subfolders.iter().map(|sub| at_level(sub, level - 1)).sum() }
}

fn named(f: &Folder, name: &str) -> usize {
    let own = if f.name == name { 1 } else { 0 };
    own + f.subfolders.iter().map(|sub| named(sub, name)).sum::<usize>()
}

fn has_name(f: &Folder, name: &str) -> bool {
    f.name == name || f.subfolders.iter().any(|sub| has_name(sub, name))
}

fn find(f: &Folder, bytes: u32) -> Option<&Folder> {
    if f.bytes == bytes { Some(f) } else { f.subfolders.iter().find_map(|sub| find(sub, bytes)) }
}

fn has_size(f: &Folder, bytes: u32) -> bool {
    f.bytes == bytes || f.subfolders.iter().any(|sub| has_size(sub, bytes))
}

fn shouted(f: &Folder) -> Folder {
    let mut subfolders: Vec<Folder> = Vec::with_capacity(f.subfolders.len());
    for sub in f.subfolders.iter().filter(|sub| !sub.name.trim().is_empty()) {
        subfolders.push(shouted(sub));
    }
    Folder { name: f.name.to_uppercase(), subfolders, ..f.clone() }
}

fn backwards(f: &Folder) -> Vec<u8> {
    let mut tags = f.tags.clone();
    tags.reverse();
    tags
}

fn by_reducing(f: &Folder) -> usize {
    f.subfolders.iter().map(by_reducing).reduce(usize::max).map_or(1, |below| below + 1)
}

fn by_value(f: Folder) -> u32 {
    u32::try_from(f.subfolders.len()).unwrap() + f.subfolders.into_iter().map(by_value).sum::<u32>()
}

proven! {
    strings_are_carried_along: check!(for f in L[Folder, depth <= 9], shouted(f).count() <= f.count());
    reversing_in_place: check!(for f in L[Folder, depth <= 2], backwards(f).len() == f.tags.len());
    reducing: check!(for f in L[Folder, depth <= 9], by_reducing(f) == depth(f));
    owned_arguments_and_checked_conversions: check!(for f in L[Folder, nodes <= 500], (by_value(f.clone()) as usize) < f.count());
    accessors_and_constants: check!(for f in L[Folder, depth <= 9], f.count() == nodes(f));
    match_on_a_maximum: check!(for f in L[Folder, depth <= 9], f.height() as usize == depth(f));
    early_return_and_loop: check!(for f in L[Folder, depth <= 9], f.tips() == leaves(f));
    associated_constant: check!(for f in L[Folder, depth <= 9], f.markup() % 2 == 0);
    tips_and_inner_add_up: check!(for f in L[Folder, depth <= 9], f.tips() + inner(f) == f.count());
    loop_over_indices: check!(for f in L[Folder, depth <= 9], by_index(f) == f.count());
    slice_patterns: check!(for f in L[Folder, depth <= 9], by_slices(&f.subfolders) + 1 == f.count());
    mutable_reference: check!(for f in L[Folder, depth <= 9], through_helper(f) == f.count());
    nested_function: check!(for f in L[Folder, depth <= 9], by_nested_fn(f) == f.count());
    maximum_by_if: check!(for f in L[Folder, depth <= 9], tallest_by_if(f) + f.tips() <= f.count() + 1);
    continue_skips: check!(for f in L[Folder, depth <= 9], shown(f) >= 1 && shown(f) <= f.count());
    return_from_a_loop: check!(for f in L[Folder, depth <= 9], any_hidden(f) == (hidden(f) > 0));
    all_against_any: check!(for f in L[Folder, depth <= 9], none_hidden(f) != any_hidden(f));
    guard_is_a_fold: check!(for f in L[Folder, depth <= 9], assuming none_hidden(f), shown(f) == f.count());
    rounding_up: check!(for f in L[Folder, nodes <= 100], usage(f) <= on_disk(f));
    least_and_greatest: check!(for f in L[Folder, depth <= 9], smallest(f) <= largest(f));
    greatest_within_total: check!(for f in L[Folder, depth <= 5, width <= 4], largest(f) as u64 <= usage(f));
    signed_sums: check!(for f in L[Folder, nodes <= 300], growth(f) <= churn(f));
    string_lengths: check!(for f in L[Folder, depth <= 9], name_bytes(f) >= f.name.len());
    list_lengths: check!(for f in L[Folder, depth <= 9], tag_count(f) >= f.tags.len());
    width_is_fan_out: check!(for f in L[Folder, depth <= 9, width <= 7], fan_out(f) <= 7);
    fan_out_below_count: check!(for f in L[Folder, depth <= 9], width(f) < f.count());
    pairs: check!(for f in L[Folder, depth <= 9], let (count, levels) = stats(f), levels <= count);
    flattening: check!(for f in L[Folder, depth <= 9], sizes(f).len() == f.count());
    flattening_into_a_buffer: check!(for f in L[Folder, depth <= 9], gathered(f).len() == f.count());
    mapping_keeps_the_count: check!(for f in L[Folder, depth <= 9], revealed(f).count() == f.count());
    mapping_keeps_the_depth: check!(for f in L[Folder, depth <= 9], depth(&revealed(f)) == depth(f));
    mapping_establishes: check!(for f in L[Folder, depth <= 9], none_hidden(&revealed(f)));
    mapping_twice: check!(for f in L[Folder, depth <= 9], revealed(&revealed(f)) == revealed(f));
    reversing_keeps_the_count: check!(for f in L[Folder, depth <= 9], reversed(f).count() == f.count());
    reversing_keeps_the_depth: check!(for f in L[Folder, depth <= 9], depth(&reversed(f)) == depth(f));
    reversing_twice: check!(for f in L[Folder, depth <= 9], reversed(&reversed(f)) == *f);
    cutting_never_grows: check!(for f in L[Folder, depth <= 9], for n in 1..20usize, cut(f, n).count() <= f.count());
    cutting_bounds_the_depth: check!(for f in L[Folder, depth <= 9], for n in 1..20usize, depth(&cut(f, n)) <= n);
    one_level_within_all: check!(for f in L[Folder, depth <= 9], for level in 0..20usize, at_level(f, level) <= f.tips());
    string_argument: check!(for f in L[Folder, depth <= 9], for name in L[String], has_name(f, name) == (named(f, name) > 0));
    finding: check!(for f in L[Folder, depth <= 9], for bytes in L[u32], find(f, bytes).is_some() == has_size(f, bytes));
    closure_in_the_claim: check!(for f in L[Folder, depth <= 9], f.subfolders.iter().all(|sub| sub.count() < f.count()));
    block_of_assertions: check!(for f in L[Folder, depth <= 9], { assert!(f.tips() >= 1); assert_ne!(f.count(), 0); });
    a_forest: check!(for all in L[Vec<Folder>, depth <= 9], by_slices(all) >= all.len());
}
