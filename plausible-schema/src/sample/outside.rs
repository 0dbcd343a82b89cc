//! The values just outside a JSON language, for testing validators.

use super::draw::choose;
use super::language::JsonLanguage;
use super::near_miss::near_miss;
use super::plan::Side;
use crate::document::Keyword;
use crate::value::extent;
use crate::{Error, Schema};
use plausible_core::Gen;
use plausible_core::internal::{Bounds, Extent};
use plausible_core::space::{Coverage, Discard, NotAMember, Sampleable, Samples};
use serde_json::Value;

/// A schema may skip some depths or counts; look this far for the next.
const FURTHEST: usize = 16;
/// Members that may have nothing to break, before the complement is drawn from instead.
const NEAR_TRIES: u32 = 12;

#[derive(Clone)]
struct OutsideJson {
    inside: JsonLanguage,
    ways: Vec<Way>,
    /// Whether some keywords can be broken only by way of the complement.
    has_negations: bool,
}

#[derive(Clone)]
enum Way {
    NearMiss,
    PastBound(JsonLanguage),
    Complement(JsonLanguage),
}

impl Schema {
    /// An endless run of values that are not members, most of them by one keyword.
    ///
    /// # Errors
    /// Says why there is none.
    pub fn near_misses(&self, seed: u64) -> Result<impl Iterator<Item = Value> + use<>, Error> {
        if !self.rejects_something() {
            self.inhabited_plan(Side::Outside)?;
        }
        Ok(Samples::new(self.language().outside(), seed))
    }
}

impl JsonLanguage {
    /// What `outside L[..]` draws from: members of the schema that are one past a bound, and
    /// members with one keyword broken.
    pub fn outside(self) -> impl Sampleable<Value = Value> + Clone + Send + Sync {
        let beside = |side, bounds| {
            JsonLanguage::new(self.schema.clone(), self.subject.clone(), side, bounds)
        };
        let nearest = |bound: usize| {
            let candidates = (1..=FURTHEST).map_while(|distance| self.bounds.past(distance)[bound]);
            candidates
                .flatten()
                .map(|bounds| beside(Side::Inside, bounds))
                .find(JsonLanguage::is_inhabited)
        };
        let mut ways: Vec<Way> =
            (0..self.bounds.past(1).len()).filter_map(nearest).map(Way::PastBound).collect();
        let source = self.schema.as_ref().ok().and_then(Schema::source);
        if self.schema.as_ref().is_ok_and(Schema::rejects_something) {
            ways.extend((source.is_some() && self.is_inhabited()).then_some(Way::NearMiss));
            ways.push(Way::Complement(beside(Side::Outside, Bounds::NONE)));
        }
        let negates = |keyword: &Keyword| matches!(keyword, Keyword::Not(_) | Keyword::OneOf(_));
        let has_negations = source.is_some_and(|(document, _)| document.keywords().any(negates));
        OutsideJson { inside: self, ways, has_negations }
    }
}

impl OutsideJson {
    /// The complement's members are rarely near, so it gets few turns where there are near misses.
    fn preferred_way(&self, g: &mut Gen, tried: u32) -> usize {
        let has_near_misses = self.ways.iter().any(|way| matches!(way, Way::NearMiss));
        let last = self.ways.len() - 1;
        match g.hazard() {
            _ if !has_near_misses => {
                g.hazard().unwrap_or_else(|| g.dice().index(last + 1)) % (last + 1)
            }
            _ if tried >= NEAR_TRIES => last,
            Some(hazard) => hazard % last,
            None if self.has_negations && g.dice().one_in(12) => last,
            None => g.dice().index(last),
        }
    }

    fn draw_once(&self, g: &mut Gen, tried: u32) -> Option<Value> {
        let preferred = self.preferred_way(g, tried);
        match &self.ways[choose(g, self.ways.len(), preferred)] {
            Way::PastBound(language) | Way::Complement(language) => language.draw(g).ok(),
            Way::NearMiss => {
                let member = self.inside.draw(g).ok()?;
                let (document, root) = self.inside.schema.as_ref().ok()?.source()?;
                near_miss(g, document, root, member)
            }
        }
    }
}

impl Sampleable for OutsideJson {
    type Value = Value;

    fn draw(&self, g: &mut Gen) -> Result<Value, Discard> {
        let inside = &self.inside;
        match (&inside.schema, &self.ways[..]) {
            (Err(error), _) => return Err(Discard::empty(format!("{inside}: {error}"))),
            (_, []) => {
                let reason = "it has no bound or keyword that a value can be past";
                return Err(Discard::empty(format!("outside {inside} is empty: {reason}")));
            }
            _ => {}
        }
        let mut tried = 0;
        let drawn = g.retry(NEAR_TRIES + 2, |g| {
            tried += 1;
            self.draw_once(g, tried - 1)
        });
        drawn.ok_or_else(|| Discard::new(format!("nothing was broken in {inside}")))
    }

    fn contains(&self, value: &Value) -> Result<(), NotAMember> {
        match self.inside.contains(value) {
            Ok(()) => Err(NotAMember::new(format!("it is a member of {}", self.inside), "root")),
            Err(_) => Ok(()),
        }
    }

    fn hazards(&self) -> usize {
        self.inside.hazards()
    }

    fn extent(&self, value: &Value) -> Option<Extent> {
        Some(extent(value))
    }

    fn coverage(&self, safe_depth: usize) -> Coverage {
        let mut each = self.ways.iter().filter_map(|way| match way {
            Way::PastBound(language) => Some(language.coverage(safe_depth)),
            _ => None,
        });
        each.find(|coverage| coverage.skipped_depth).unwrap_or_default()
    }
}
