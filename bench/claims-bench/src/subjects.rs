//! The benchmark's types in each peer, generated as that peer's documentation suggests.

use crate::planted::bugs::{Comment, Expr, Heap};
use hegel::generators::{self as hegel_gen, Generator};
use proptest::prelude::{BoxedStrategy, Strategy, any, prop_oneof};
use quickcheck::{Arbitrary, Gen};
use std::fmt::Debug;

/// Strings are shorter than this. In quickcheck it is the generator's size.
pub const STRING_LIMIT: usize = 5;
/// The most nodes that a peer is asked for, which is the most that plausible's random draws have.
pub const NODES: usize = 256;

#[derive(Clone, Copy)]
pub struct Limits {
    pub depth: usize,
    pub width: usize,
}

pub trait Subject: plausible::Tree + Clone + Debug + Send + Sync {
    fn strategy(limits: Limits) -> BoxedStrategy<Self>;

    fn draw_in_hegel(case: &hegel::TestCase, limits: Limits) -> Self;

    /// quickcheck has no help for recursion, so its users pass a size down by hand.
    fn sized(g: &mut Gen, size: usize, width: usize) -> Self;

    /// They write the shrinker too.
    fn smaller(&self) -> Vec<Self>;

    /// Its nodes and its characters.
    fn bulk(&self) -> (u64, u64);
}

fn recursive_in_hegel<T, L, B>(
    case: &hegel::TestCase,
    limits: Limits,
    leaf: L,
    branch: impl Fn(hegel_gen::SubtreeGenerator<T>) -> B + Send + Sync + 'static,
) -> T
where
    T: Send + Sync + 'static,
    L: Generator<T> + Send + Sync + 'static,
    B: Generator<T> + Send + Sync + 'static,
{
    case.draw_silent(hegel_gen::recursive(leaf, branch).max_depth(limits.depth))
}

fn comment((author, body, likes): (String, String, u32), replies: Vec<Comment>) -> Comment {
    Comment { author, body, likes, replies }
}

impl Subject for Comment {
    fn strategy(Limits { depth, width }: Limits) -> BoxedStrategy<Self> {
        let own = || (".{0,4}", ".{0,4}", any::<u32>());
        let leaf = own().prop_map(|own| comment(own, Vec::new()));
        leaf.prop_recursive(depth as u32, NODES as u32, width as u32, move |inner| {
            (own(), proptest::collection::vec(inner, 0..=width))
                .prop_map(|(own, replies)| comment(own, replies))
        })
        .boxed()
    }

    fn draw_in_hegel(case: &hegel::TestCase, limits: Limits) -> Self {
        let text = || hegel_gen::text().max_size(STRING_LIMIT - 1);
        let own = move || hegel::tuples!(text(), text(), hegel_gen::integers::<u32>());
        let branch = move |inner| {
            hegel::tuples!(own(), hegel_gen::vecs(inner).max_size(limits.width))
                .map(|(own, replies)| comment(own, replies))
        };
        recursive_in_hegel(case, limits, own().map(|own| comment(own, Vec::new())), branch)
    }

    fn sized(g: &mut Gen, size: usize, width: usize) -> Self {
        let count = usize::arbitrary(g) % (size.min(width) + 1);
        let own = Arbitrary::arbitrary(g);
        comment(own, (0..count).map(|_| Self::sized(g, (size - 1) / count, width)).collect())
    }

    fn smaller(&self) -> Vec<Self> {
        let own = (self.author.clone(), self.body.clone(), self.likes);
        let mut all = self.replies.clone();
        for (at, reply) in self.replies.iter().enumerate() {
            for replacement in [None].into_iter().chain(reply.smaller().into_iter().map(Some)) {
                let mut changed = self.clone();
                changed.replies.splice(at..=at, replacement);
                all.push(changed);
            }
        }
        all.extend(own.shrink().map(|own| comment(own, self.replies.clone())));
        all
    }

    fn bulk(&self) -> (u64, u64) {
        let own = (1, (self.author.chars().count() + self.body.chars().count()) as u64);
        self.replies
            .iter()
            .map(Self::bulk)
            .fold(own, |total, reply| (total.0 + reply.0, total.1 + reply.1))
    }
}

fn operation((adds, a, b): (bool, Expr, Expr)) -> Expr {
    (if adds { Expr::Add } else { Expr::Div })(Box::new(a), Box::new(b))
}

impl Subject for Expr {
    fn strategy(limits: Limits) -> BoxedStrategy<Self> {
        let branch = |inner: BoxedStrategy<Expr>| {
            let pair = || (inner.clone().prop_map(Box::new), inner.clone().prop_map(Box::new));
            prop_oneof![
                pair().prop_map(|(a, b)| Expr::Add(a, b)),
                pair().prop_map(|(a, b)| Expr::Div(a, b))
            ]
        };
        let leaf = any::<i32>().prop_map(Expr::Lit);
        leaf.prop_recursive(limits.depth as u32, NODES as u32, 2, branch).boxed()
    }

    fn draw_in_hegel(case: &hegel::TestCase, limits: Limits) -> Self {
        let branch = |inner: hegel_gen::SubtreeGenerator<Expr>| {
            hegel::tuples!(hegel_gen::booleans(), inner.clone(), inner).map(operation)
        };
        recursive_in_hegel(case, limits, hegel_gen::integers::<i32>().map(Expr::Lit), branch)
    }

    fn sized(g: &mut Gen, size: usize, _: usize) -> Self {
        let child = |g: &mut Gen| Box::new(Self::sized(g, size / 2, 2));
        match if size == 0 { 0 } else { *g.choose(&[0, 1, 1, 2, 2]).expect("there are choices") } {
            0 => Expr::Lit(i32::arbitrary(g)),
            1 => Expr::Add(child(g), child(g)),
            _ => Expr::Div(child(g), child(g)),
        }
    }

    fn smaller(&self) -> Vec<Self> {
        let (adds, a, b) = match self {
            Expr::Lit(number) => return number.shrink().map(Expr::Lit).collect(),
            Expr::Add(a, b) => (true, &**a, &**b),
            Expr::Div(a, b) => (false, &**a, &**b),
        };
        let mut all = vec![a.clone(), b.clone()];
        all.extend(a.smaller().into_iter().map(|a| operation((adds, a, b.clone()))));
        all.extend(b.smaller().into_iter().map(|b| operation((adds, a.clone(), b))));
        all
    }

    fn bulk(&self) -> (u64, u64) {
        match self {
            Expr::Lit(_) => (1, 0),
            Expr::Add(a, b) | Expr::Div(a, b) => (1 + a.bulk().0 + b.bulk().0, 0),
        }
    }
}

fn heap((key, l, r): (i32, Option<Heap>, Option<Heap>)) -> Heap {
    Heap { key, l: l.map(Box::new), r: r.map(Box::new) }
}

impl Subject for Heap {
    fn strategy(limits: Limits) -> BoxedStrategy<Self> {
        let branch = |inner: BoxedStrategy<Heap>| {
            let child = || proptest::option::of(inner.clone());
            (any::<i32>(), child(), child()).prop_map(heap)
        };
        let leaf = any::<i32>().prop_map(|key| heap((key, None, None)));
        leaf.prop_recursive(limits.depth as u32, NODES as u32, 2, branch).boxed()
    }

    fn draw_in_hegel(case: &hegel::TestCase, limits: Limits) -> Self {
        let branch = |inner: hegel_gen::SubtreeGenerator<Heap>| {
            let child = || hegel_gen::optional(inner.clone());
            hegel::tuples!(hegel_gen::integers::<i32>(), child(), child()).map(heap)
        };
        let leaf = hegel_gen::integers::<i32>().map(|key| heap((key, None, None)));
        recursive_in_hegel(case, limits, leaf, branch)
    }

    fn sized(g: &mut Gen, size: usize, _: usize) -> Self {
        let child = |g: &mut Gen| {
            (size > 0 && usize::arbitrary(g) % 4 > 0).then(|| Self::sized(g, size / 2, 2))
        };
        heap((i32::arbitrary(g), child(g), child(g)))
    }

    fn smaller(&self) -> Vec<Self> {
        let [l, r] = [&self.l, &self.r].map(|child| child.as_deref().cloned());
        let simpler = |child: &Option<Heap>| -> Vec<Option<Heap>> {
            let Some(child) = child else { return Vec::new() };
            [None].into_iter().chain(child.smaller().into_iter().map(Some)).collect()
        };
        let mut all: Vec<Heap> = l.iter().chain(&r).cloned().collect();
        all.extend(simpler(&l).into_iter().map(|l| heap((self.key, l, r.clone()))));
        all.extend(simpler(&r).into_iter().map(|r| heap((self.key, l.clone(), r))));
        all.extend(self.key.shrink().map(|key| Heap { key, ..self.clone() }));
        all
    }

    fn bulk(&self) -> (u64, u64) {
        (1 + self.l.iter().chain(&self.r).map(|child| child.bulk().0).sum::<u64>(), 0)
    }
}
