//! Syntax trees. Lifetimes are dropped, and the bodies of items stay as tokens until they are needed.

use super::literals::Literal;
use super::{Group, Name, Symbol, Token};
use crate::unread::{Place, Read};
use plausible_lean::CollectVec;
use std::rc::Rc;

/// What is inside the brackets of `#[..]`.
pub type Attribute = Rc<Group>;

#[derive(Debug, Clone, Default)]
pub struct Path {
    /// The `<T as Trait>` in front.
    pub qualified: Option<Box<(Type, Option<Path>)>>,
    pub is_global: bool,
    pub segments: Vec<Segment>,
}

#[derive(Debug, Clone)]
pub struct Segment {
    pub name: Name,
    pub arguments: Arguments,
}

/// `Fn(A, B) -> C` is read as `Fn<(A, B), Output = C>`.
#[derive(Debug, Clone, Default)]
pub struct Arguments {
    pub types: Vec<Type>,
    pub bindings: Vec<(Symbol, Type)>,
}

#[derive(Debug, Clone)]
pub enum Type {
    Path(Path),
    Reference {
        is_mut: bool,
        to: Box<Type>,
    },
    Tuple(Vec<Type>),
    Slice(Box<Type>),
    Array(Box<Type>, Box<Type>),
    /// A length, or a constant argument.
    Constant(Rc<Expr>),
    /// With its position among the `impl Trait`s of its signature.
    Impl(usize),
    Dyn(Vec<Path>),
    Function(Vec<Type>, Box<Type>),
    /// What `Item: Copy` binds its name to, among a trait's arguments.
    Bounded {
        has_arguments: bool,
    },
    Never,
    Macro(Path, Rc<Group>),
    Inferred,
    /// One that can only be carried, by its description.
    Other(&'static str),
}

#[derive(Debug, Clone, Default)]
pub struct Generics {
    /// Type and const parameters, each with its default.
    pub parameters: Vec<(Symbol, Option<Type>)>,
    /// The types of the const parameters.
    pub constants: Vec<(Symbol, Type)>,
    pub bounds: Vec<(Type, Path)>,
    /// The parameters that are `?Sized`.
    pub maybe_unsized: Vec<Symbol>,
}

#[derive(Debug, Clone)]
pub enum Visibility {
    Private,
    Public,
    Within(Path),
}

/// An item whose extent, kind and name are known, and whose other parts are not yet parsed.
#[derive(Debug, Clone)]
pub struct RawItem {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub kind: ItemKind,
    pub name: Symbol,
    /// From the first qualifier or keyword to the end.
    pub tokens: Rc<[Token]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    Function,
    Const,
    Static,
    Struct,
    Enum,
    Union,
    Alias,
    Trait,
    Impl,
    Module,
    Use,
    ExternCrate,
    ExternBlock,
    MacroRules,
    MacroCall,
}

#[derive(Debug, Default)]
pub struct Header {
    pub generics: Generics,
    /// Of a function. `self` is one like any other.
    pub parameters: Vec<(Vec<Attribute>, Pattern, Type)>,
    pub has_receiver: bool,
    /// A function's result, a constant's type, an alias's meaning, or what an `impl` is for.
    pub ty: Option<Type>,
    /// The bounds of each `impl Trait`, with whether it is in the result.
    pub impl_traits: Vec<(bool, Vec<Path>)>,
    /// The trait that an `impl` implements, a trait's supertraits, an associated type's bounds.
    pub traits: Vec<Path>,
    pub variants: Vec<Variant>,
    /// A function's block or a constant's value.
    pub body: Option<Vec<Token>>,
    /// A qualifier that keeps the body from being read.
    pub qualifier: Option<&'static str>,
}

#[derive(Debug, Clone)]
pub struct Variant {
    pub attributes: Vec<Attribute>,
    pub name: Symbol,
    pub style: Style,
    pub fields: Vec<Field>,
    pub discriminant: Option<Rc<Expr>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Unit,
    Tuple,
    Braced,
}

#[derive(Debug, Clone)]
pub struct Field {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    /// None in a tuple.
    pub name: Option<Symbol>,
    pub ty: Type,
}

#[derive(Debug, Clone)]
pub struct Import {
    pub path: Path,
    /// None for a glob.
    pub name: Option<Symbol>,
    /// `{self}` imports from the type namespace only.
    pub is_self: bool,
}

#[derive(Debug, Clone)]
pub struct Expr {
    pub kind: ExprKind,
    pub place: Place,
}

#[derive(Debug, Clone)]
pub enum ExprKind {
    Literal(Literal),
    Path(Path),
    Parenthesised(Box<Expr>),
    Tuple(Vec<Expr>),
    Array(Vec<Expr>),
    Repeat(Box<Expr>, Rc<Expr>),
    Struct(Path, Vec<(Symbol, Expr)>, Option<Box<Expr>>),
    Field(Box<Expr>, Symbol),
    /// Each operation that may panic keeps its tokens, for messages.
    Index(Box<Expr>, Box<Expr>, Rc<[Token]>),
    Call(Box<Expr>, Vec<Expr>, Rc<[Token]>),
    Method(Box<Expr>, Segment, Vec<Expr>, Rc<[Token]>),
    Unary(u8, Box<Expr>, Rc<[Token]>),
    Binary(&'static str, Box<Expr>, Box<Expr>, Rc<[Token]>),
    Cast(Box<Expr>, Type, Rc<[Token]>),
    Borrow {
        is_mut: bool,
        of: Box<Expr>,
    },
    Range {
        start: Option<Box<Expr>>,
        end: Option<Box<Expr>>,
        is_inclusive: bool,
    },
    Try(Box<Expr>),
    Let(Pattern, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
    Match(Box<Expr>, Vec<Arm>),
    Block(Option<Name>, Rc<Group>),
    Loop(Option<Name>, Box<Expr>),
    While(Option<Name>, Box<Expr>, Box<Expr>),
    For(Option<Name>, Pattern, Box<Expr>, Box<Expr>),
    Break(Option<Name>, Option<Box<Expr>>),
    Continue(Option<Name>),
    Return(Option<Box<Expr>>),
    Closure {
        is_move: bool,
        parameters: Vec<(Pattern, Type)>,
        result: Type,
        body: Box<Expr>,
    },
    Macro(Path, Rc<Group>),
    /// `_`, on the left of an assignment.
    Underscore,
    /// One that parses, but is not in the subset.
    Other(&'static str),
}

#[derive(Debug, Clone)]
pub struct Arm {
    pub attributes: Vec<Attribute>,
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Expr,
}

#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "most statements are the large one")]
pub enum Statement {
    /// The index has it.
    Item,
    Let {
        pattern: Pattern,
        ty: Type,
        value: Option<Expr>,
        otherwise: Option<Expr>,
    },
    /// With whether a semicolon ends it.
    Expr(Expr, bool),
}

/// A statement that does not parse spoils the rest of its block.
pub type Statements = Read<Vec<(Vec<Attribute>, Statement)>>;

#[derive(Debug, Clone)]
pub enum Pattern {
    Wild,
    Rest,
    Name {
        name: Name,
        by_ref: bool,
        is_mut: bool,
        also: Option<Box<Pattern>>,
    },
    /// A literal, perhaps negated, or a path.
    Value(Box<Expr>),
    Range {
        start: Option<Box<Expr>>,
        end: Option<Box<Expr>>,
        is_inclusive: bool,
    },
    Reference {
        is_mut: bool,
        to: Box<Pattern>,
    },
    Tuple(Option<Path>, Vec<Pattern>),
    Struct(Path, Vec<(Symbol, Pattern)>),
    Slice(Vec<Pattern>),
    Or(Vec<Pattern>),
    Macro(Path, Rc<Group>),
}

impl Path {
    pub fn of(names: &[&str]) -> Path {
        let segment = |text: &&str| Segment::plain(Name { text: (*text).into(), mark: 0 });
        Path { segments: names.iter().map(segment).collect_vec(), ..Path::default() }
    }

    pub fn as_name(&self) -> Option<&Name> {
        match &self.segments[..] {
            [only] if self.qualified.is_none() && !self.is_global => Some(&only.name),
            _ => None,
        }
    }

    pub fn text(&self) -> String {
        self.segments.iter().map(|segment| &*segment.name.text).collect_vec().join("::")
    }
}

impl Segment {
    pub fn plain(name: Name) -> Segment {
        Segment { name, arguments: Arguments::default() }
    }
}

impl Arguments {
    pub fn is_empty(&self) -> bool {
        self.types.is_empty() && self.bindings.is_empty()
    }
}

impl RawItem {
    /// Its tokens, but for the body or the semicolon that ends it.
    pub fn head(&self) -> &[Token] {
        self.tokens.split_last().map_or(&[], |(_, head)| head)
    }

    pub fn place(&self) -> &Place {
        &self.tokens[0].place
    }

    /// Its last group: the braces of a module, the input of a macro.
    pub fn contents(&self) -> Option<&Rc<Group>> {
        self.tokens.iter().rev().find(|token| !token.is(b';'))?.as_group()
    }
}
