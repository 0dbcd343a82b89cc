//! Types with planted bugs. Each function says whether a value is free of its bug.

use plausible::{Arbitrary, Tree};

#[derive(Debug, Clone, Arbitrary, Tree)]
pub struct Comment {
    pub author: String,
    pub body: String,
    pub likes: u32,
    pub replies: Vec<Comment>,
}

#[derive(Debug, Clone, Arbitrary, Tree)]
pub enum Expr {
    Lit(i32),
    Add(Box<Expr>, Box<Expr>),
    Div(Box<Expr>, Box<Expr>),
}

#[derive(Debug, Clone, Arbitrary, Tree)]
pub struct Heap {
    pub key: i32,
    pub l: Option<Box<Heap>>,
    pub r: Option<Box<Heap>>,
}

fn levels(c: &Comment) -> usize {
    1 + c.replies.iter().map(levels).max().unwrap_or(0)
}

pub fn deep(c: &Comment) -> bool {
    levels(c) < 12
}

pub fn wide(c: &Comment) -> bool {
    c.replies.len() < 14 && c.replies.iter().all(wide)
}

pub fn grand(c: &Comment) -> bool {
    c.author.is_empty() || c.replies.iter().flat_map(|r| &r.replies).all(|g| g.author != c.author)
}

pub fn sum(c: &Comment) -> bool {
    fn likes(c: &Comment) -> u64 {
        u64::from(c.likes) + c.replies.iter().map(likes).sum::<u64>()
    }
    likes(c) <= u64::from(u32::MAX)
}

pub fn utf(c: &Comment) -> bool {
    fn from(c: &Comment, level: usize) -> bool {
        (level < 3 || c.body.is_ascii()) && c.replies.iter().all(|r| from(r, level + 1))
    }
    from(c, 1)
}

#[derive(PartialEq)]
enum Undefined {
    DivisionByZero,
    Overflow,
}

fn eval(e: &Expr) -> Result<i32, Undefined> {
    match e {
        Expr::Lit(n) => Ok(*n),
        Expr::Add(a, b) => eval(a)?.checked_add(eval(b)?).ok_or(Undefined::Overflow),
        Expr::Div(a, b) => match (eval(a)?, eval(b)?) {
            (_, 0) => Err(Undefined::DivisionByZero),
            (a, b) => a.checked_div(b).ok_or(Undefined::Overflow),
        },
    }
}

pub fn simp(e: &Expr) -> bool {
    fn distribute(e: &Expr) -> Expr {
        let boxed = |e| Box::new(distribute(e));
        match e {
            Expr::Lit(_) => e.clone(),
            Expr::Add(a, b) => Expr::Add(boxed(a), boxed(b)),
            Expr::Div(top, c) => match (&**top, &**c) {
                (Expr::Add(a, b), Expr::Lit(_)) => Expr::Add(
                    Box::new(Expr::Div(boxed(a), c.clone())),
                    Box::new(Expr::Div(boxed(b), c.clone())),
                ),
                _ => Expr::Div(boxed(top), boxed(c)),
            },
        }
    }
    match (eval(e), eval(&distribute(e))) {
        (Ok(before), Ok(after)) => before == after,
        _ => true,
    }
}

pub fn calc(e: &Expr) -> bool {
    fn has_literal_zero_divisor(e: &Expr) -> bool {
        match e {
            Expr::Lit(_) => false,
            Expr::Div(_, b) if matches!(**b, Expr::Lit(0)) => true,
            Expr::Add(a, b) | Expr::Div(a, b) => {
                has_literal_zero_divisor(a) || has_literal_zero_divisor(b)
            }
        }
    }
    has_literal_zero_divisor(e) || eval(e) != Err(Undefined::DivisionByZero)
}

pub fn heap(h: &Heap) -> bool {
    fn raised(h: &Heap, floor: i32) -> Box<Heap> {
        let key = h.key.max(floor);
        let child = |child: &Option<Box<Heap>>| child.as_ref().map(|child| raised(child, key));
        Box::new(Heap { key, l: child(&h.l), r: child(&h.r) })
    }
    fn merge(a: Option<Box<Heap>>, b: Option<Box<Heap>>) -> Option<Box<Heap>> {
        match (a, b) {
            (None, other) | (other, None) => other,
            (Some(a), Some(b)) => {
                let (top, other) = if a.key <= b.key { (a, b) } else { (b, a) };
                Some(Box::new(Heap { key: top.key, l: merge(top.r, Some(other)), r: top.l }))
            }
        }
    }
    let root = raised(h, i32::MIN);
    let mut keys = vec![root.key];
    let mut stack = vec![merge(root.l, root.r)];
    while let Some(next) = stack.pop() {
        if let Some(node) = next {
            keys.push(node.key);
            stack.extend([node.l, node.r]);
        }
    }
    keys.is_sorted()
}
