//! Problems and answers as bytes. A term is written whole where it first occurs, and by number after.

use crate::kernel::{
    Certificate, Data, Field, Function, Instance, Lemma, Op, Program, Proof, Sort, Term, Variant,
};
use crate::problem::{Advice, Hint, Input, Problem, Safety, Variable};
use plausible_lean::CollectVec;

pub(crate) struct Writer<'p> {
    program: &'p Program,
    /// For each term, one more than its place among those written.
    numbers: Vec<u32>,
    written: u32,
    pub(crate) bytes: Vec<u8>,
}

pub(crate) struct Reader<'a> {
    program: &'a mut Program,
    terms: Vec<Term>,
    bytes: std::slice::Iter<'a, u8>,
}

impl<'p> Writer<'p> {
    pub(crate) fn new(program: &'p Program) -> Self {
        Writer { program, numbers: vec![0; program.nodes().len()], written: 0, bytes: Vec::new() }
    }

    pub(crate) fn put(&mut self, value: &impl Wire) -> &mut Self {
        value.write(self);
        self
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn new(program: &'a mut Program, bytes: &'a [u8]) -> Self {
        Reader { program, terms: Vec::new(), bytes: bytes.iter() }
    }

    pub(crate) fn get<T: Wire>(&mut self) -> Option<T> {
        T::read(self)
    }
}

pub(crate) trait Wire: Sized {
    fn write(&self, to: &mut Writer<'_>);
    fn read(from: &mut Reader<'_>) -> Option<Self>;
}

/// Seven bits to a byte, with the sign in the lowest.
impl Wire for i128 {
    fn write(&self, to: &mut Writer<'_>) {
        let mut rest = ((*self << 1) ^ (*self >> 127)) as u128;
        while rest > 127 {
            to.bytes.push(rest as u8 | 128);
            rest >>= 7;
        }
        to.bytes.push(rest as u8);
    }

    fn read(from: &mut Reader<'_>) -> Option<i128> {
        let (mut bits, mut shift) = (0u128, 0);
        loop {
            let byte = *from.bytes.next()?;
            bits |= u128::from(byte & 127).checked_shl(shift)?;
            if byte < 128 {
                return Some((bits >> 1) as i128 ^ -((bits & 1) as i128));
            }
            shift += 7;
        }
    }
}

/// A type that is written as another.
macro_rules! by_way_of {
    ($($own:ty as $other:ty: $there:expr, $back:expr;)*) => {$(
        impl Wire for $own {
            fn write(&self, to: &mut Writer<'_>) {
                let there: fn(&$own) -> $other = $there;
                there(self).write(to);
            }

            fn read(from: &mut Reader<'_>) -> Option<Self> {
                let back: fn($other) -> Option<$own> = $back;
                back(from.get()?)
            }
        }
    )*};
}

const FLAT_SORTS: [Sort; 4] = [Sort::Bool, Sort::Int, Sort::Text, Sort::Opaque];

by_way_of! {
    usize as i128: |n| *n as i128, |n| n.try_into().ok();
    u32 as i128: |n| (*n).into(), |n| n.try_into().ok();
    bool as i128: |truth| (*truth).into(), |n| Some(n == 1);
    Op as String: Op::encode, |text| Op::decode(&text);
    Sort as usize: |sort| match sort {
        Sort::Data(index) => index + FLAT_SORTS.len(),
        flat => FLAT_SORTS.iter().take_while(|other| *other != flat).count(),
    }, |n| Some(FLAT_SORTS.get(n).copied().unwrap_or_else(|| Sort::Data(n - FLAT_SORTS.len())));
    [Term; 2] as (Term, Term): |pair| (*pair).into(), |pair| Some(pair.into());
    Box<[Proof; 2]> as Vec<Proof>: |pair| pair.to_vec(), |pair| pair.try_into().ok();
}

impl Wire for String {
    fn write(&self, to: &mut Writer<'_>) {
        to.put(&self.len()).bytes.extend_from_slice(self.as_bytes());
    }

    fn read(from: &mut Reader<'_>) -> Option<String> {
        let length = from.get()?;
        let (text, rest) = from.bytes.as_slice().split_at_checked(length)?;
        from.bytes = rest.iter();
        String::from_utf8(text.to_vec()).ok()
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn write(&self, to: &mut Writer<'_>) {
        to.put(&self.len());
        self.iter().for_each(|item| item.write(to));
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        (0..from.get::<usize>()?).map(|_| from.get()).collect()
    }
}

impl<T: Wire> Wire for Option<T> {
    fn write(&self, to: &mut Writer<'_>) {
        to.put(&self.is_some());
        self.iter().for_each(|item| item.write(to));
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        if from.get()? { from.get().map(Some) } else { Some(None) }
    }
}

impl<T: Wire> Wire for Box<T> {
    fn write(&self, to: &mut Writer<'_>) {
        (**self).write(to);
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        from.get().map(Box::new)
    }
}

impl Wire for Term {
    fn write(&self, to: &mut Writer<'_>) {
        let (number, node) = (to.numbers[self.0 as usize], to.program.node(*self));
        to.put(&number);
        if number == 0 {
            to.put(&node.op).put(&node.sort).put(&node.args.to_vec());
            to.written += 1;
            to.numbers[self.0 as usize] = to.written;
        }
    }

    fn read(from: &mut Reader<'_>) -> Option<Term> {
        if let Some(index) = from.get::<usize>()?.checked_sub(1) {
            return from.terms.get(index).copied();
        }
        let (op, sort, args): (Op, Sort, Vec<Term>) = from.get()?;
        if matches!(sort, Sort::Data(index) if index >= from.program.data.len()) {
            return None;
        }
        from.terms.push(from.program.make(&op, &args, sort));
        from.terms.last().copied()
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Wire),*> Wire for ($($part),*) {
            fn write(&self, to: &mut Writer<'_>) {
                $(to.put(&self.$index);)*
            }

            fn read(from: &mut Reader<'_>) -> Option<Self> {
                Some(($(from.get::<$part>()?),*))
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2));

macro_rules! structs {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl Wire for $name {
            fn write(&self, to: &mut Writer<'_>) {
                $(to.put(&self.$field);)*
            }

            fn read(from: &mut Reader<'_>) -> Option<Self> {
                Some($name { $($field: from.get()?),* })
            }
        }
    )*};
}

structs! {
    Advice { domains, sizes, built_in, safeties, parameters }
    Certificate { decreasing, measures, promises, lemmas }
    Data { name, variants, is_list }
    Field { name, sort, range }
    Hint { name, variables, statement }
    Lemma { variables, statement, measure, group, rule }
    Safety { function, results_fit }
    Variable { name, term, domain, range }
    Variant { name, fields }
}

macro_rules! enums {
    ($($name:ident { $($tag:literal $variant:ident $(($($field:ident),*))?),* })*) => {$(
        impl Wire for $name {
            fn write(&self, to: &mut Writer<'_>) {
                match self {
                    $($name::$variant $(($($field),*))? => to.put(&($tag as usize)) $($(.put($field))*)?,)*
                };
            }

            fn read(from: &mut Reader<'_>) -> Option<Self> {
                match from.get::<usize>()? {
                    $($tag => {
                        $($(let $field = from.get()?;)*)?
                        Some($name::$variant $(($($field),*))?)
                    })*
                    _ => None,
                }
            }
        }
    )*};
}

enums! {
    Input { 0 Any, 1 Int(number), 2 Bool(truth), 3 Text(text), 4 List(items), 5 Variant(index, fields) }
    Instance { 0 Lemma(index, values), 1 Axiom(term, cap), 2 Powers(exponents), 3 Definition(call) }
    Proof { 0 Absurd, 1 Farkas(sum), 2 Use(instances, rest), 3 Split(on, sides), 4 Cases(on, cases) }
}

impl Writer<'_> {
    /// The functions from this index on. A body may call a later one, so the signatures come first.
    pub(crate) fn put_functions(&mut self, first: usize) -> &mut Self {
        let functions = self.program.functions[first..].iter();
        let signatures =
            functions.clone().map(|own| (own.name.clone(), own.parameters.clone(), own.result));
        self.put(&signatures.collect_vec());
        self.put(&functions.map(|own| own.body).collect_vec())
    }
}

impl Reader<'_> {
    /// Adds to the program what [`Writer::put_functions`] wrote.
    pub(crate) fn get_functions(&mut self) -> Option<()> {
        let first = self.program.functions.len();
        for (name, parameters, result) in self.get::<Vec<_>>()? {
            let function =
                Function { name, parameters, result, body: Term::FALSE, decreasing: None };
            self.program.functions.push(function);
        }
        let bodies: Vec<Term> = self.get()?;
        self.program.functions[first..]
            .iter_mut()
            .zip(bodies)
            .for_each(|(own, body)| own.body = body);
        Some(())
    }
}

impl Problem {
    /// Everything that an answer depends on. The places of the operations are left out, so that
    /// moving a function changes nothing.
    pub fn to_bytes(&self) -> Vec<u8> {
        let operations = self.operations.iter().map(|(text, _)| text.clone());
        let mut to = Writer::new(&self.program);
        to.put(&self.program.data).put_functions(0);
        to.put(&self.variables).put(&self.bounds).put(&self.truth).put(&self.safety);
        to.put(&operations.collect_vec()).put(&self.advice).put(&self.lemmas).put(&self.effort);
        to.bytes
    }

    /// Reads what [`Problem::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Option<Problem> {
        let mut program = Program::default();
        let mut from = Reader::new(&mut program, bytes);
        from.program.data = from.get()?;
        from.get_functions()?;
        Some(Problem {
            variables: from.get()?,
            bounds: from.get()?,
            truth: from.get()?,
            safety: from.get()?,
            operations: from
                .get::<Vec<_>>()?
                .into_iter()
                .map(|text| (text, String::new()))
                .collect_vec(),
            advice: from.get()?,
            lemmas: from.get()?,
            effort: from.get()?,
            program,
        })
    }
}
