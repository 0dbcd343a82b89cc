//! The smallest object that meets a case's facts.

use super::regions::{Regions, Spare};
use super::{Answer, Goal, Outsize, Solver, Witness};
use crate::document::Name;
use crate::error::Doubt;
use crate::limits::MEMBER_SIZE;
use crate::term::{Case, FALSE, Id, ObjectFacts, TRUE};
use crate::value::{Kind, pointer_step};
use std::rc::Rc;

impl Solver {
    pub(super) fn object(&mut self, case: &Case) -> Answer {
        let facts = ObjectFacts::of(&mut self.store, case);
        let required = facts.required.len() as u64;
        if facts.min.max(required) > facts.max {
            return Answer::Empty;
        }
        self.spend(required);
        let terms: Vec<Id> =
            facts.required.iter().map(|name| facts.value_at(&mut self.store, name)).collect();
        if terms.contains(&FALSE) {
            return Answer::Empty;
        }
        let step = |index: usize| pointer_step(&facts.required[index]).into_owned();
        let mut entries: Vec<(Name, Rc<Witness>)> =
            match self.each(terms, Outsize::new(Kind::Object, required), step) {
                Err(Answer::Outsize(_)) if facts.min > required => {
                    return Answer::Unknown(Doubt::TooLarge);
                }
                Ok(values) => facts.required.iter().cloned().zip(values).collect(),
                Err(answer) => return answer,
            };
        if facts.min > required {
            match self.padding(&facts, facts.min - required) {
                Ok(padding) => entries.extend(padding),
                Err(answer) => return answer,
            }
        }
        Answer::member(
            entries.iter().map(|(name, witness)| (&**name, witness.value.clone())).collect(),
        )
    }

    /// Where nothing tells unnamed keys apart there are endlessly many, and one value serves them all.
    fn outsize_padding(&mut self, facts: &ObjectFacts) -> Answer {
        let are_alike = facts.names == TRUE && facts.patterns(&self.store).is_empty();
        let value = self.store.all(facts.rules.iter().map(|rule| rule.1));
        match are_alike && self.term(value).value().is_some() {
            true => Answer::Outsize(Outsize::new(Kind::Object, facts.min)),
            false => Answer::Unknown(Doubt::TooLarge),
        }
    }

    /// The `count` smallest entries that are not required.
    fn padding(
        &mut self,
        facts: &ObjectFacts,
        count: u64,
    ) -> Result<Vec<(Name, Rc<Witness>)>, Answer> {
        if count > MEMBER_SIZE {
            return Err(self.outsize_padding(facts));
        }
        let mut names = facts.known_names(&self.store);
        let unnamed = self.store.other_keys(&names, &[]);
        let within = self.store.all([unnamed, facts.names]);
        let patterns = facts.patterns(&self.store);
        let mut regions = Regions::new(&mut self.store, within, &patterns, Spare::NONE);
        names.retain(|name| facts.required.binary_search(name).is_err());
        self.spend(names.len() as u64);
        let (mut entries, mut doubt) = (Vec::new(), None);
        let mut named = names.into_iter().map(|name| (name, None));
        while !(self.goal == Goal::AnyMember && entries.len() as u64 >= count)
            && let Some((name, keys)) = named
                .next()
                .or_else(|| regions.next(self).map(|region| (region.example, Some(region.keys))))
        {
            let value = facts.value_at(&mut self.store, &name);
            match (self.term(value).built(), keys) {
                (Ok(None), _) => {}
                (Err(why), _) => doubt = doubt.or(Some(why)),
                (Ok(Some(witness)), None) => entries.push((name, witness)),
                (Ok(Some(witness)), Some(keys)) => {
                    let (keys, why) = self.several(keys, count);
                    let keys = keys.iter().filter_map(|key| key.as_str());
                    entries.extend(keys.map(|key| (key.into(), witness.clone())));
                    doubt = doubt.or(why);
                }
            }
        }
        if (entries.len() as u64) < count {
            return Err(doubt.or(regions.doubt).map_or(Answer::Empty, Answer::Unknown));
        }
        entries.sort_by_key(|(name, witness)| (witness.size.0, witness.size.1 + name.len() as u64));
        entries.truncate(count as usize);
        match entries.iter().map(|(_, witness)| witness.size.0).sum::<u64>() > MEMBER_SIZE {
            true => Err(Answer::Unknown(Doubt::TooLarge)),
            false => Ok(entries),
        }
    }
}
