//! Trees that must be in a normal form, or obey a grammar that their type does not show.

use super::{Structure, ascends, has};
use plausible::{Arbitrary, Tree, check};

/// A decision diagram: variables rise along each path, and no test is needless.
#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Decision {
    Constant(bool),
    Test(u8, Box<Decision>, Box<Decision>),
}

impl Decision {
    fn is_valid(&self, above: Option<u8>) -> bool {
        let Decision::Test(variable, no, yes) = self else { return true };
        let own = Some(*variable);
        own > above && no != yes && no.is_valid(own) && yes.is_valid(own)
    }

    fn restrict(&self, fixed: u8, level: usize) -> Decision {
        match self {
            Decision::Test(variable, _, yes) if *variable == fixed => (**yes).clone(),
            Decision::Test(variable, no, yes) if *variable < fixed => {
                let (no, yes) = (no.restrict(fixed, level + 1), yes.restrict(fixed, level + 1));
                let is_skipped = (has("diagram: merges only constants")
                    && matches!(no, Decision::Test(..)))
                    || (has("diagram: merges only at the root") && level > 0);
                match no == yes && !is_skipped {
                    true => no,
                    false => Decision::Test(*variable, Box::new(no), Box::new(yes)),
                }
            }
            _ => self.clone(),
        }
    }
}

/// A Huffman code: weights add up, the lighter side is first, and no symbol comes twice.
#[derive(Debug, Clone, Arbitrary, Tree)]
enum Code {
    Symbol { symbol: char, weight: u32 },
    Fork { weight: u32, zero: Box<Code>, one: Box<Code> },
}

impl Code {
    fn weight(&self) -> u32 {
        let (Code::Symbol { weight, .. } | Code::Fork { weight, .. }) = self;
        *weight
    }

    fn is_weighed(&self) -> bool {
        let Code::Fork { weight, zero, one } = self else { return self.weight() > 0 };
        zero.weight().checked_add(one.weight()) == Some(*weight)
            && zero.weight() <= one.weight()
            && zero.is_weighed()
            && one.is_weighed()
    }

    fn symbols(&self) -> Vec<char> {
        match self {
            Code::Symbol { symbol, .. } => vec![*symbol],
            Code::Fork { zero, one, .. } => [zero.symbols(), one.symbols()].concat(),
        }
    }

    fn is_valid(&self) -> bool {
        let mut symbols = self.symbols();
        symbols.sort_unstable();
        self.is_weighed() && ascends(&symbols)
    }

    fn encode(&self, symbol: char) -> Vec<bool> {
        let Code::Fork { zero, one, .. } = self else { return vec![] };
        let bit = one.symbols().contains(&symbol);
        let mut bits = [vec![bit], if bit { one } else { zero }.encode(symbol)].concat();
        if has("Huffman: keeps four bits") {
            bits.truncate(4);
        }
        bits
    }

    fn decode(&self, bits: &[bool]) -> Option<char> {
        match (self, bits) {
            (Code::Symbol { symbol, .. }, []) => Some(*symbol),
            (Code::Fork { zero, one, .. }, [bit, rest @ ..]) => {
                let is_tie = zero.weight() == one.weight() && matches!(**zero, Code::Fork { .. });
                let is_flipped = is_tie && has("Huffman: flips forks of equal weight");
                if *bit != is_flipped { one } else { zero }.decode(rest)
            }
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Arbitrary)]
enum Tag {
    Section,
    List,
    Item,
    Table,
    Row,
    Cell,
    Link,
    Text,
}

/// Markup in which each tag allows only some children, and links do not nest.
#[derive(Debug, Clone, Arbitrary, Tree)]
struct Element {
    tag: Tag,
    children: Vec<Element>,
}

impl Element {
    fn is_valid(&self, is_linked: bool) -> bool {
        let allows = |child: Tag| match self.tag {
            Tag::List => child == Tag::Item,
            Tag::Table => child == Tag::Row,
            Tag::Row => child == Tag::Cell,
            Tag::Text => false,
            _ => !matches!(child, Tag::Item | Tag::Row | Tag::Cell),
        };
        let is_link = self.tag == Tag::Link;
        let is_even = |pair: &[Element]| pair[0].children.len() == pair[1].children.len();
        !(is_link && is_linked)
            && (self.tag != Tag::Table || self.children.windows(2).all(is_even))
            && self
                .children
                .iter()
                .all(|child| allows(child.tag) && child.is_valid(is_linked || is_link))
    }

    fn texts(&self) -> usize {
        usize::from(self.tag == Tag::Text) + self.children.iter().map(Element::texts).sum::<usize>()
    }

    fn texts_rendered(&self, lists: usize) -> usize {
        let lists = lists + usize::from(self.tag == Tag::List);
        let shown = match self.tag {
            Tag::Table if has("markup: shows one row") => 1,
            Tag::List if lists > 1 && has("markup: hides a list in a list") => 0,
            _ => usize::MAX,
        };
        let below = self.children.iter().take(shown).map(|child| child.texts_rendered(lists));
        usize::from(self.tag == Tag::Text) + below.sum::<usize>()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Arbitrary)]
enum Sort {
    Number,
    Truth,
}

/// An expression that is annotated with its type at every node.
#[derive(Debug, Clone, Arbitrary, Tree)]
struct Annotated {
    sort: Sort,
    form: Form,
}

#[derive(Debug, Clone, Arbitrary)]
enum Form {
    Number(i8),
    Truth(bool),
    Not(Box<Annotated>),
    Minus(Box<Annotated>, Box<Annotated>),
    Less(Box<Annotated>, Box<Annotated>),
    If(Box<Annotated>, Box<Annotated>, Box<Annotated>),
}

impl Annotated {
    fn is(&self, sort: Sort) -> bool {
        self.sort == sort
            && match &self.form {
                Form::Number(_) => sort == Sort::Number,
                Form::Truth(_) => sort == Sort::Truth,
                Form::Not(a) => sort == Sort::Truth && a.is(sort),
                Form::Minus(a, b) => sort == Sort::Number && a.is(sort) && b.is(sort),
                Form::Less(a, b) => sort == Sort::Truth && a.is(Sort::Number) && b.is(Sort::Number),
                Form::If(test, a, b) => test.is(Sort::Truth) && a.is(sort) && b.is(sort),
            }
    }

    /// With `rewrites`, it takes the short cuts that an optimiser would.
    fn value(&self, rewrites: bool) -> i64 {
        let of = |part: &Annotated| part.value(rewrites);
        match &self.form {
            Form::Number(number) => (*number).into(),
            Form::Truth(truth) => (*truth).into(),
            Form::Not(a) => match &a.form {
                Form::Less(a, b) if rewrites && has("annotated: not less is greater") => {
                    (of(a) > of(b)).into()
                }
                _ => 1 - of(a),
            },
            Form::Minus(a, b) => match &b.form {
                Form::If(test, b, c) if rewrites && matches!(test.form, Form::Not(_)) => {
                    let is_first = (of(test) == 1) != has("annotated: hoists a negated test");
                    of(a) - of(if is_first { b } else { c })
                }
                _ => of(a) - of(b),
            },
            Form::Less(a, b) => (of(a) < of(b)).into(),
            Form::If(test, a, b) => of(if of(test) == 1 { a } else { b }),
        }
    }
}

/// A heap whose even levels hold the least of their subtrees, and whose odd levels the greatest.
#[derive(Debug, Clone, Arbitrary, Tree)]
struct MinMax {
    key: i32,
    left: Option<Box<MinMax>>,
    right: Option<Box<MinMax>>,
}

impl MinMax {
    fn children(&self) -> impl Iterator<Item = &MinMax> {
        self.left.iter().chain(&self.right).map(|child| &**child)
    }

    fn keys(&self) -> Vec<i32> {
        [self.key].into_iter().chain(self.children().flat_map(MinMax::keys)).collect()
    }

    fn is_valid(&self, is_least: bool) -> bool {
        self.keys().iter().all(|&key| if is_least { self.key <= key } else { self.key >= key })
            && self.children().all(|child| child.is_valid(!is_least))
    }

    fn count_below(&self, limit: i32, level: usize) -> usize {
        let is_pruned = level.is_multiple_of(2)
            || (level == 1 && has("min-max: prunes at a greatest key") && self.keys().len() > 3)
            || (level == 3 && has("min-max: prunes on level 3"));
        if is_pruned && self.key >= limit {
            return 0;
        }
        let below = self.children().map(|child| child.count_below(limit, level + 1));
        usize::from(self.key < limit) + below.sum::<usize>()
    }
}

pub fn all() -> Vec<Structure> {
    vec![
        Structure {
            name: "decision diagram",
            bugs: &["diagram: merges only constants", "diagram: merges only at the root"],
            claim: |seed| check!(for t in L[Decision], for v in L[u8], assuming t.is_valid(None), t.restrict(v, 0).is_valid(None); seed = seed),
        },
        Structure {
            name: "Huffman code",
            bugs: &["Huffman: keeps four bits", "Huffman: flips forks of equal weight"],
            claim: |seed| {
                check!(for t in L[Code], assuming t.is_valid(),
                    t.symbols().into_iter().all(|symbol| t.decode(&t.encode(symbol)) == Some(symbol)); seed = seed)
            },
        },
        Structure {
            name: "markup",
            bugs: &["markup: shows one row", "markup: hides a list in a list"],
            claim: |seed| check!(for t in L[Element], assuming t.is_valid(false), t.texts_rendered(0) == t.texts(); seed = seed),
        },
        Structure {
            name: "annotated expressions",
            bugs: &["annotated: not less is greater", "annotated: hoists a negated test"],
            claim: |seed| check!(for e in L[Annotated], assuming e.is(e.sort), e.value(true) == e.value(false); seed = seed),
        },
        Structure {
            name: "min-max heap",
            bugs: &["min-max: prunes at a greatest key", "min-max: prunes on level 3"],
            claim: |seed| {
                check!(for t in L[MinMax, nodes <= 60], for limit in L[i32], assuming t.is_valid(true),
                    t.count_below(limit, 0) == t.keys().iter().filter(|&&key| key < limit).count(); seed = seed)
            },
        },
    ]
}
