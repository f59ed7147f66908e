//! The thunks and objects that [types](Ty) point to.

use super::ty::{Arity, Binding, Element, Lazy, Names, Object, ObjectId, Scope, Source, Thunk, Ty};
use crate::types::context::Context;
use crate::types::syntax::model::Type;

/// Makes types, and never looks into a thunk.
pub struct Types<'t> {
    pub cx: &'t Context<'t>,
    pub thunks: Vec<Thunk<'t>>,
    pub objects: Vec<Object<'t>>,
}

impl<'t> Types<'t> {
    /// Puts elements in the order that a tuple needs: required, optional, one rest, and required again.
    pub(super) fn list(&mut self, mut elements: Vec<Element>, is_readonly: bool) -> Ty<'t> {
        let last_required = elements.iter().rposition(|it| it.arity == Arity::Required).unwrap_or(0);
        for element in elements[..last_required].iter_mut().filter(|it| it.arity == Arity::Optional) {
            element.arity = Arity::Required;
        }
        if let Some(first) = elements.iter().position(|it| it.arity == Arity::Rest)
            && let Some(last) = elements.iter().rposition(|it| it.arity != Arity::Required)
            && first < last
        {
            let merged: Vec<_> = elements.drain(first + 1..=last).map(|it| it.ty).collect();
            elements[first].ty =
                self.thunk(Thunk::Union(self.cx.keep(&[&[elements[first].ty], &*merged].concat())));
        }
        Ty::List(self.cx.keep(&elements), is_readonly)
    }

    pub fn thunk(&mut self, thunk: Thunk<'t>) -> Lazy {
        self.thunks.push(thunk);
        Lazy(self.thunks.len() as u32 - 1)
    }

    pub fn known(&mut self, ty: Ty<'t>) -> Lazy {
        self.thunk(Thunk::Known(ty))
    }

    /// A parameter that is passed on stays the same thunk, so that a generic type can meet itself again.
    pub fn lazy(&mut self, ty: &'t Type, scope: &'t Scope<'t>) -> Lazy {
        match scope.parameter(ty) {
            Some(binding) if !ty.is_ignored => binding.value,
            _ => self.thunk(Thunk::Written(ty, scope)),
        }
    }

    pub fn object(&mut self, source: Source<'t>) -> Ty<'t> {
        self.objects.push(Object { source, shape: None, is_being_shaped: false });
        Ty::Object(ObjectId(self.objects.len() as u32 - 1))
    }

    pub fn source(&self, ty: Ty<'t>) -> Option<Source<'t>> {
        if let Ty::Object(id) = ty { Some(self.objects[id.0 as usize].source) } else { None }
    }

    pub fn array(&self, item: Lazy) -> Ty<'t> {
        Ty::List(self.cx.keep(&[Element { ty: item, arity: Arity::Rest }]), false)
    }

    pub fn library(&self, name: &'t str, arguments: &'t [Lazy]) -> Ty<'t> {
        Ty::Library(self.cx.arena.alloc((name, arguments)))
    }

    pub fn some_subtype(&self, bound: Ty<'t>) -> Ty<'t> {
        if let Ty::Generic(_) = bound { bound } else { Ty::Generic(self.cx.arena.alloc(bound)) }
    }

    /// A scope in which a type parameter stands for `ty`.
    pub fn bind(
        &mut self,
        parent: &'t Scope<'t>,
        name: &'t str,
        constraint: Option<&'t Type>,
        ty: Ty<'t>,
    ) -> &'t Scope<'t> {
        let value = self.known(ty);
        parent.child(self.cx, Names::Parameter(Binding { name, value, constraint }))
    }
}
