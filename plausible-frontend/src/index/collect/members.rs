//! The members of `impl`s and traits, which are collected on demand.

use super::MAX_EXPANSION_DEPTH;
use crate::index::{Expansion, Item, Site};
use crate::syntax::ast::ItemKind;
use crate::syntax::{Group, Parser};
use crate::unread::{Read, Unread};

impl Item {
    /// The members of an `impl` or a trait.
    pub fn members(&self) -> Read<&[Item]> {
        let collect = || {
            let mut members = Vec::new();
            self.raw
                .contents()
                .into_iter()
                .try_for_each(|braces| self.add_members(braces, self, 0, &mut members))?;
            Ok(members)
        };
        self.0.members.get_or_init(collect).as_deref().map_err(Unread::clone)
    }

    fn add_members(
        &self,
        tokens: &Group,
        within: &Item,
        depth: usize,
        members: &mut Vec<Item>,
    ) -> Read<()> {
        let site =
            Site { doubt: within.doubt.clone(), within: Some(within.clone()), ..self.site() };
        let mut parser = Parser::new(tokens.tokens());
        parser.inner_attributes();
        for member in
            parser.items()?.into_iter().filter_map(|raw| site.declare(raw, Some(self), false))
        {
            member.doubt_of_siblings().map_or(Ok(()), Err)?;
            let (ItemKind::MacroCall, Some(input)) = (member.kind(), member.raw.contents()) else {
                members.push(member);
                continue;
            };
            match site.expand(&Parser::new(&member.raw.tokens).path(false)?, input, true)? {
                Expansion::Tokens(tokens) if depth < MAX_EXPANSION_DEPTH => {
                    self.add_members(&tokens, &member, depth + 1, members)?
                }
                _ => {
                    return Err(Unread::construct(format!("the macro `{}!`", member.name()))
                        .at(member.raw.place()));
                }
            }
        }
        Ok(())
    }
}
