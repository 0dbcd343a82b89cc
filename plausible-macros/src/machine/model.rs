//! The marked methods of a machine.

use crate::claim::{Passing, Space, name_of, space_of};
use crate::tokens::{Errors, weight};

use syn::{Attribute, Expr, FnArg, Ident, ImplItem, ImplItemFn, ItemImpl, Meta, Signature, Type};

pub struct Machine {
    pub starts: Vec<Operation>,
    pub steps: Vec<Operation>,
}

pub struct Operation {
    pub signature: Signature,
    pub parameters: Vec<Parameter>,
    /// For a step: what must hold of `self` for it to be taken.
    pub when: Option<Expr>,
    pub weight: u32,
}

pub struct Parameter {
    pub name: Ident,
    pub ty: Type,
    pub space: Space,
    pub passing: Passing,
}

impl Machine {
    /// Takes our attributes off the block as it goes, so that the block compiles whatever is wrong.
    pub fn take_from(block: &mut ItemImpl) -> syn::Result<Machine> {
        let (mut machine, mut errors) =
            (Machine { starts: Vec::new(), steps: Vec::new() }, Errors::default());
        for item in &mut block.items {
            let ImplItem::Fn(method) = item else { continue };
            let is_ours = |attribute: &Attribute| {
                ["start", "step"].iter().any(|name| attribute.path().is_ident(name))
            };
            let marks: Vec<Attribute> =
                method.attrs.extract_if(.., |attribute| is_ours(attribute)).collect();
            let Some(mark) = marks.first() else { continue };
            marks
                .iter()
                .skip(1)
                .for_each(|other| errors.at(other, "a method is one `#[start]` or one `#[step]`"));
            let is_start = mark.path().is_ident("start");
            let operation = Operation::take_from(method, mark, is_start, &mut errors);
            if is_start { &mut machine.starts } else { &mut machine.steps }.push(operation);
        }
        if machine.starts.is_empty() {
            errors.at(
                &block.self_ty,
                "a machine needs a way to begin; put `#[start]` on a function that returns `Self`",
            );
        }
        errors.finish(machine)
    }
}

impl Operation {
    fn take_from(
        method: &mut ImplItemFn,
        mark: &Attribute,
        is_start: bool,
        errors: &mut Errors,
    ) -> Operation {
        let (mut parameters, whole) = (Vec::new(), method.sig.clone());
        for (index, input) in method.sig.inputs.iter_mut().enumerate() {
            let FnArg::Typed(parameter) = input else { continue };
            let name = name_of(&parameter.pat, index, &whole);
            match space_of(parameter) {
                Ok((space, passing, _)) => {
                    parameters.push(Parameter { name, ty: (*parameter.ty).clone(), space, passing })
                }
                Err(error) => errors.add(error),
            }
        }
        let signature = method.sig.clone();
        match (is_start, signature.receiver()) {
            (true, Some(receiver)) => errors.at(
                receiver,
                "a `#[start]` makes the state, and takes no `self`; did you mean `#[step]`?",
            ),
            (false, None) => errors
                .at(&signature.ident, "a `#[step]` takes `&mut self`; did you mean `#[start]`?"),
            _ => {}
        }
        if let Some(parameter) = signature.generics.type_params().next() {
            errors.at(parameter, "a start or a step cannot be generic; name the type to draw");
        }
        let mut operation = Operation { signature, parameters, when: None, weight: 1 };
        if !matches!(mark.meta, Meta::Path(_)) {
            let read = mark.parse_nested_meta(|option| {
                match option.path.get_ident().map(Ident::to_string).as_deref() {
                    Some("when") if !is_start => operation.when = Some(option.value()?.parse()?),
                    Some("weight") => operation.weight = weight(&option)?,
                    _ => return Err(option.error(
                        "a `#[step]` takes `when` and `weight`, and a `#[start]` takes `weight`",
                    )),
                }
                Ok(())
            });
            read.unwrap_or_else(|error| errors.add(error));
        }
        operation
    }
}
