//! Maps, statistics, and the laws that are declared on them.

use crate::Carrier;
use std::sync::Arc;

type Partial<A, B> = Arc<dyn Fn(&A) -> Option<B> + Send + Sync>;

/// A named function between carriers, with the laws that it obeys.
///
/// Every map is *typed*: it gives well-formed values. The methods here declare more laws.
///
/// ```
/// # use plausible_families::*;
/// let rotate = Map::new("rotate", |word: &Word| {
///     let mut letters = word.to_vec();
///     letters.rotate_left(word.len().min(1));
///     Word::from(letters)
/// });
/// let findings = Checks::new().family(Necklaces).laws(rotate.involution().laws()).run();
/// let broken: Vec<_> = findings.failures().map(|finding| finding.check().to_string()).collect();
/// assert_eq!(broken, ["rotate is an involution"]);
/// ```
#[derive(Clone)]
pub struct Map<A, B> {
    name: String,
    function: Partial<A, B>,
    laws: Vec<Law<A>>,
}

impl<A: Carrier, B: Carrier> Map<A, B> {
    /// A map that is defined on the whole carrier.
    pub fn new(name: &str, function: impl Fn(&A) -> B + Send + Sync + 'static) -> Map<A, B> {
        Map::partial(name, move |subject| Some(function(subject)))
    }

    /// A map that declines, with `None`, off its domain. Its laws say nothing about such subjects.
    pub fn partial(
        name: &str,
        function: impl Fn(&A) -> Option<B> + Send + Sync + 'static,
    ) -> Map<A, B> {
        let map = Map { name: name.to_owned(), function: Arc::new(function), laws: Vec::new() };
        map.obeying("is typed", |_, image| match image.is_well_formed() {
            true => Ok(()),
            false => Err(format!("its image {image:?} is malformed")),
        })
    }

    /// The image of `subject`, or `None` if that is malformed or off the map's domain.
    pub fn apply(&self, subject: &A) -> Option<B> {
        subject.is_well_formed().then(|| (self.function)(subject))?
    }

    /// Declares that `back` takes each image to the subject that it came from.
    #[must_use]
    pub fn inverse(self, back: &Map<B, A>) -> Map<A, B> {
        let (wording, back) = (format!("is undone by {}", back.name), back.clone());
        self.obeying(&wording, move |subject, image| back.sends(image, subject))
    }

    /// Its laws, for [`Carrier::laws`] or [`Checks::laws`](crate::Checks::laws).
    pub fn laws(self) -> Vec<Law<A>> {
        self.laws
    }

    fn sends(&self, from: &A, to: &B) -> Result<(), String> {
        match self.apply(from) {
            Some(image) if image == *to => Ok(()),
            Some(image) => Err(format!("{} sends {from:?} to {image:?}, not to {to:?}", self.name)),
            None => Err(format!("{} declines {from:?}, which it should send to {to:?}", self.name)),
        }
    }

    fn obeying(
        mut self,
        wording: &str,
        test: impl Fn(&A, &B) -> Result<(), String> + Send + Sync + 'static,
    ) -> Map<A, B> {
        let function = self.function.clone();
        let test = Test::Each(Arc::new(move |subject| Some(test(subject, &function(subject)?))));
        self.laws.push(Law { name: format!("{} {wording}", self.name), only_over: None, test });
        self
    }
}

impl<A: Carrier> Map<A, A> {
    /// Declares that applying it twice gives the subject back.
    #[must_use]
    pub fn involution(self) -> Map<A, A> {
        let again = self.clone();
        self.obeying("is an involution", move |subject, image| again.sends(image, subject))
    }

    /// Declares that applying it twice is the same as applying it once.
    #[must_use]
    pub fn idempotent(self) -> Map<A, A> {
        let again = self.clone();
        self.obeying("is idempotent", move |_, image| again.sends(image, image))
    }
}

/// A named number for each element of a carrier.
#[derive(Clone)]
pub struct Statistic<A> {
    pub(crate) name: String,
    pub(crate) function: Arc<dyn Fn(&A) -> usize + Send + Sync>,
}

impl<A: Carrier> Statistic<A> {
    /// Names a statistic.
    pub fn new(name: &str, function: impl Fn(&A) -> usize + Send + Sync + 'static) -> Statistic<A> {
        Statistic { name: name.to_owned(), function: Arc::new(function) }
    }

    /// The law that, within each fiber, both take each value equally often.
    pub fn equidistributed_with(self, other: Statistic<A>) -> Law<A> {
        let name = format!("{} and {} are equidistributed", self.name, other.name);
        Law { name, only_over: None, test: Test::Equidistributed(self, other) }
    }
}

/// Something that holds on every family over the carrier `A`. A [`Map`] or a [`Statistic`] makes it.
#[derive(Clone)]
pub struct Law<A> {
    pub(crate) name: String,
    pub(crate) only_over: Option<String>,
    pub(crate) test: Test<A>,
}

#[derive(Clone)]
pub(crate) enum Test<A> {
    /// Of each member; `None` where the map declines.
    Each(Partial<A, Result<(), String>>),
    /// Of each whole fiber.
    Equidistributed(Statistic<A>, Statistic<A>),
}

impl<A> Law<A> {
    /// Keeps the law to the family of this name. An equidistribution over all permutations, for
    /// one, need not hold over some of them.
    #[must_use]
    pub fn only_over(self, family: &str) -> Law<A> {
        Law { only_over: Some(family.to_owned()), ..self }
    }
}
