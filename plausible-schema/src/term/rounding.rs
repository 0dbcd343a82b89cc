//! Keywords whose numbers were rounded in reading, as terms that hold whatever was written.

use super::{Id, Store, Term};
use crate::document::{Document, Keyword};
use crate::number::{End, Num};
use crate::value::Kind;
use serde_json::Value;

impl Store {
    /// `None` if the keyword has no such number.
    pub(super) fn unrounded(&mut self, document: &Document, keyword: &Keyword) -> Option<Id> {
        if !(self.doubts_rounding && document.is_rounded(keyword)) {
            return None;
        }
        let mut unsure = |kind, what: String, numbers: &[Num]| {
            // Two tests are one only if they were written alike, and that is known.
            let written: Option<Vec<_>> =
                numbers.iter().map(|number| document.rounded[number].as_ref()).collect();
            let written = written.map_or(format!("{keyword:p}"), |written| format!("{written:?}"));
            self.make(Term::Unsure(kind, format!("{what} {written}").into()))
        };
        Some(match keyword {
            Keyword::Minimum(end) | Keyword::Maximum(end) => {
                let close = unsure(Kind::Number, format!("{keyword:?}"), &[end.value]);
                let float = end.value.to_float();
                let [below, above] = [float.next_down(), float.next_up()].map(|near| End {
                    value: Num::from_float(near.clamp(f64::MIN, f64::MAX)),
                    exclusive: false,
                });
                let [possible, certain] = match keyword {
                    Keyword::Minimum(_) => [Term::Minimum(below), Term::Minimum(above)],
                    _ => [Term::Maximum(above), Term::Maximum(below)],
                }
                .map(|term| self.make(term));
                let near_or_inside = self.any([certain, close]);
                self.all([possible, near_or_inside])
            }
            Keyword::MultipleOf(step) => unsure(Kind::Number, "multipleOf".to_owned(), &[*step]),
            Keyword::Values(_, values) => {
                let (exact, rounded): (Vec<&Value>, Vec<&Value>) =
                    values.iter().partition(|value| document.rounded_in(value).is_empty());
                let test = |value: &Value| {
                    let kind = Kind::of(value);
                    (kind, unsure(kind, value.to_string(), &document.rounded_in(value)))
                };
                let tests: Vec<(Kind, Id)> = rounded.into_iter().map(test).collect();
                let mut options = vec![self.among(exact)];
                options.extend(tests.into_iter().map(|(kind, test)| self.of_kind(kind, test)));
                self.any(options)
            }
            _ => return None,
        })
    }
}
