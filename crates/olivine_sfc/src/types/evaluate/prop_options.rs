//! Vue's `ExtractPropTypes` and `ExtractPublicPropTypes`: from the type of a `props` option to the props.

use super::state::Evaluator;
use super::ty::{BOOLEAN, Lazy, Property, Shape, Thunk, Ty};
use crate::types::context::TypeResult;

impl<'t> Evaluator<'t> {
    pub(super) fn add_props(
        &mut self,
        shape: &mut Shape<'t>,
        options: Lazy,
        is_public: bool,
    ) -> TypeResult<'t, ()> {
        let options = self.force(options)?;
        for (&name, option) in &self.shape(options)?.properties {
            let ty = self.force(option.value)?;
            let fields = self.fields(ty)?;
            let field =
                |name: &str| fields.properties.get(name).filter(|it| !it.is_optional).map(|it| it.value);
            let is_demanded = field("required").map(|it| self.force(it)).transpose()? == Some(Ty::Bool(true));
            let is_required = if is_public {
                is_demanded
            } else {
                // Inside the component, a default or the casting of a boolean gives the prop a value too.
                let check = field("type").map_or(Ok(ty), |it| self.force(it))?;
                let default = field("default").map(|it| self.force(it)).transpose()?;
                let is_boolean = matches!(check, Ty::Library(("BooleanConstructor", _)));
                (is_demanded || is_boolean || default.is_some()) && default != Some(Ty::Undefined)
            };
            let mut value = self.types.thunk(Thunk::PropOption(option.value));
            if !is_required {
                value = self.types.thunk(Thunk::WithUndefined(value));
            }
            shape.properties.insert(name, Property { key: option.key, value, is_optional: !is_required });
        }
        Ok(())
    }

    /// The fields of an option that is written as an object.
    fn fields(&mut self, option: Ty<'t>) -> TypeResult<'t, std::rc::Rc<Shape<'t>>> {
        self.shape(if matches!(option, Ty::Object(_) | Ty::Intersection(_)) { option } else { Ty::Unknown })
    }

    /// The values that an option, or the `type` in one, lets through.
    pub(super) fn allowed_by(&mut self, option: Ty<'t>) -> TypeResult<'t, Ty<'t>> {
        self.cx.nested(|| self.distribute(option, &Self::allowed_by_one))
    }

    fn allowed_by_one(&mut self, option: Ty<'t>) -> TypeResult<'t, Ty<'t>> {
        Ok(match option {
            Ty::Null | Ty::Bool(_) | Ty::Any => Ty::Any,
            Ty::Undefined => Ty::Never,
            Ty::Library(("PropType", [ty])) => self.force(*ty)?,
            Ty::Library((name, _)) if let Some(class) = name.strip_suffix("Constructor") => match class {
                "String" => Ty::String,
                "Number" => Ty::Number,
                "Boolean" => BOOLEAN,
                "BigInt" => Ty::BigInt,
                "Symbol" => Ty::Symbol,
                "Object" => Ty::NonPrimitive,
                "Array" => {
                    let item = self.types.known(Ty::Unknown);
                    self.types.array(item)
                }
                _ => self.types.library(class, &[]),
            },
            Ty::List(elements, _) => {
                let checks = self.any_item(elements)?;
                self.distribute(checks, &|this, it| {
                    if it == Ty::Null { Ok(it) } else { this.allowed_by(it) }
                })?
            }
            Ty::Object(_) | Ty::Intersection(_) => {
                let shape = self.shape(option)?;
                match (shape.constructs.last(), shape.properties.get("type"), shape.properties.get("default"))
                {
                    (Some(&constructor), ..) => self.result(constructor)?,
                    (_, Some(check), _) => self.force(check.value).and_then(|it| self.allowed_by(it))?,
                    (_, _, Some(default)) => match self.force(default.value)? {
                        value if value.alternatives().iter().all(|it| matches!(it, Ty::Bool(_))) => BOOLEAN,
                        _ => Ty::Unknown,
                    },
                    _ => Ty::Unknown,
                }
            }
            _ => return self.cx.needs_checker("Reading this option of a prop"),
        })
    }
}
