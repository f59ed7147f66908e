//! What each top-level name holds, so that the template can read it without needless checks.

use indexmap::IndexMap;
use olivine_template::BindingType;
use oxc_ast::ast::*;
use rustc_hash::FxBuildHasher;

use super::syntax::{is_literal, named_call, unwrapped};

/// The names that a script declares, in order.
pub(super) type Declared<'a> = IndexMap<&'a str, BindingType, FxBuildHasher>;

/// Classifies the declarations of one script.
pub(super) struct Classifier<'a, 'c> {
    pub declared: &'c mut Declared<'a>,
    pub vue: &'c VueNames<'a>,
    /// Whether constants are evaluated once for the module, and not once for each instance.
    pub has_static_constants: bool,
    /// Whether destructuring `defineProps()` declares props, and not variables.
    pub destructures_props: bool,
}

impl<'a> Classifier<'a, '_> {
    /// Records the names of a declaration. Returns whether it holds nothing but literals.
    pub fn declare(&mut self, declaration: &'a Declaration<'a>) -> bool {
        let (id, is_static) = match declaration {
            Declaration::VariableDeclaration(variables) => return self.variables(variables),
            Declaration::FunctionDeclaration(function) if function.body.is_some() => {
                (function.id.as_ref(), false)
            }
            Declaration::ClassDeclaration(class) => (class.id.as_ref(), false),
            Declaration::TSEnumDeclaration(it) => (
                Some(&it.id),
                it.body.members.iter().all(|member| member.initializer.as_ref().is_none_or(is_static)),
            ),
            _ => return false,
        };
        let binding = if is_static { BindingType::LiteralConst } else { BindingType::SetupConst };
        if let Some(id) = id {
            self.insert(id, binding);
        }
        is_static
    }

    fn insert(&mut self, id: &'a BindingIdentifier<'a>, binding: BindingType) {
        self.declared.insert(id.name.as_str(), binding);
    }

    fn variables(&mut self, variables: &'a VariableDeclaration<'a>) -> bool {
        let is_const = variables.kind == VariableDeclarationKind::Const;
        let mut is_all_static = is_const;
        for variable in &variables.declarations {
            let value = variable.init.as_ref().map(unwrapped);
            let callee = value.and_then(named_call).map(|(name, _)| name);
            let is_macro =
                matches!(callee, Some("defineProps" | "defineEmits" | "withDefaults" | "defineSlots"));
            let BindingPattern::BindingIdentifier(id) = &variable.id else {
                is_all_static = false;
                if !(self.destructures_props && callee == Some("defineProps")) {
                    self.pattern(&variable.id, variables.kind, is_const && is_macro);
                }
                continue;
            };
            let is_static = is_const && value.is_some_and(is_static);
            is_all_static &= is_static;
            let binding = match callee {
                _ if !is_const => BindingType::SetupLet,
                _ if is_static && self.has_static_constants => BindingType::LiteralConst,
                Some(name) if name == "defineProps" || callee == self.vue.reactive => {
                    BindingType::SetupReactiveConst
                }
                _ if is_macro || value.is_some_and(|value| self.is_never_a_ref(value)) => {
                    BindingType::SetupConst
                }
                Some(name) if name == "defineModel" || self.vue.makes_ref(name) => BindingType::SetupRef,
                _ => BindingType::SetupMaybeRef,
            };
            self.insert(id, binding);
        }
        is_all_static
    }

    fn pattern(
        &mut self,
        pattern: &'a BindingPattern<'a>,
        kind: VariableDeclarationKind,
        is_from_macro: bool,
    ) {
        // Each entry has a pattern, and whether its value is known to be no ref.
        let mut pending = vec![(pattern, is_from_macro, true)];
        while let Some((pattern, is_plain, is_outermost)) = pending.pop() {
            let parts_are_plain = is_plain && is_outermost;
            let rest_entry = |rest: &'a BindingRestElement<'a>| (&rest.argument, true, false);
            match pattern {
                BindingPattern::BindingIdentifier(id) => {
                    let constant =
                        if is_plain { BindingType::SetupConst } else { BindingType::SetupMaybeRef };
                    self.insert(id, if kind.is_const() { constant } else { BindingType::SetupLet });
                }
                BindingPattern::AssignmentPattern(defaulted) => {
                    pending.push((&defaulted.left, is_plain, false))
                }
                BindingPattern::ObjectPattern(object) => {
                    pending.extend(object.rest.as_deref().map(rest_entry));
                    pending
                        .extend(object.properties.iter().rev().map(|it| (&it.value, parts_are_plain, false)));
                }
                BindingPattern::ArrayPattern(array) => {
                    pending.extend(array.rest.as_deref().map(rest_entry));
                    pending
                        .extend(array.elements.iter().rev().flatten().map(|it| (it, parts_are_plain, false)));
                }
            }
        }
    }

    fn is_never_a_ref(&self, mut value: &'a Expression<'a>) -> bool {
        while let Expression::SequenceExpression(sequence) = value
            && let Some(last) = sequence.expressions.last()
        {
            value = last;
        }
        match value {
            Expression::UnaryExpression(_)
            | Expression::BinaryExpression(_)
            | Expression::PrivateInExpression(_)
            | Expression::UpdateExpression(_)
            | Expression::ArrayExpression(_)
            | Expression::ObjectExpression(_)
            | Expression::FunctionExpression(_)
            | Expression::ArrowFunctionExpression(_)
            | Expression::ClassExpression(_)
            | Expression::TaggedTemplateExpression(_) => true,
            _ => {
                is_literal(value)
                    || named_call(value).is_some_and(|(name, _)| Some(name) == self.vue.reactive)
            }
        }
    }
}

/// Whether an expression is made of primitive literals and operators alone.
fn is_static(expression: &Expression) -> bool {
    let mut pending = smallvec::SmallVec::<[_; 8]>::from_slice(&[expression]);
    while let Some(expression) = pending.pop() {
        match unwrapped(expression) {
            Expression::UnaryExpression(it) => pending.push(&it.argument),
            Expression::BinaryExpression(it) => pending.extend([&it.left, &it.right]),
            Expression::LogicalExpression(it) => pending.extend([&it.left, &it.right]),
            Expression::ConditionalExpression(it) => {
                pending.extend([&it.test, &it.consequent, &it.alternate])
            }
            Expression::SequenceExpression(it) => pending.extend(&it.expressions),
            Expression::TemplateLiteral(it) => pending.extend(&it.expressions),
            Expression::RegExpLiteral(_) => return false,
            other if other.is_literal() => {}
            _ => return false,
        }
    }
    true
}

/// What the scripts call the functions of Vue that the compiler knows about.
#[derive(Default)]
pub(super) struct VueNames<'a> {
    pub reactive: Option<&'a str>,
    pub watch: Option<&'a str>,
    ref_makers: [Option<&'a str>; REF_MAKERS.len()],
}

const REF_MAKERS: [&str; 6] = ["toRef", "ref", "computed", "shallowRef", "customRef", "useTemplateRef"];

impl<'a> VueNames<'a> {
    pub fn note(&mut self, imported: &str, local: &'a str) {
        match (imported, REF_MAKERS.iter().position(|&maker| maker == imported)) {
            ("reactive", _) => self.reactive = Some(local),
            ("watch", _) => self.watch = Some(local),
            (_, Some(index)) => self.ref_makers[index] = Some(local),
            _ => {}
        }
    }

    pub fn makes_ref(&self, function: &str) -> bool {
        self.ref_makers.contains(&Some(function))
    }

    pub fn name_of_to_ref(&self) -> Option<&'a str> {
        self.ref_makers[0]
    }
}
