//! The types of values and classes, as far as they can be read off the code.

use oxc_ast::ast::*;
use oxc_span::GetSpan;
use oxc_str::CompactStr as Name;

use super::lower::{Lowering, boolean_literal, dotted_name, number_literal};
use super::model::{Form, Interface, Key, Keyword, Kind, Member, Property, Reference, Signature, Type};

/// Where a value stands, which decides whether `'a'` has the type `'a'` or `string`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    /// Under `as const`.
    Frozen,
    /// Right in a `const` or a `readonly` property.
    Constant,
    /// In a `let`, or in an object or an array.
    Mutable,
    /// Under `satisfies`, where it depends on the type that is satisfied.
    Contextual,
}

impl Lowering<'_> {
    pub fn value(&mut self, value: &Expression, position: Position) -> Type {
        self.node(value.span(), |this| this.value_kind(value, position))
    }

    /// The type of a variable or of a property of a class.
    pub fn variable(
        &mut self,
        annotation: Option<&TSTypeAnnotation>,
        value: Option<&Expression>,
        is_constant: bool,
        span: Span,
    ) -> Type {
        match (annotation, value) {
            (None, Some(value)) => {
                self.value(value, if is_constant { Position::Constant } else { Position::Mutable })
            }
            _ => self.declared(annotation, span),
        }
    }

    fn value_kind(&mut self, value: &Expression, position: Position) -> Kind {
        let inner = if position == Position::Constant { Position::Mutable } else { position };
        let literal = match value {
            Expression::StringLiteral(it) => Kind::Literal(Name::new(&it.value), Keyword::String),
            Expression::TemplateLiteral(it) if let Some(text) = it.single_quasi() => {
                Kind::Literal(Name::new(&text), Keyword::String)
            }
            Expression::BooleanLiteral(it) => boolean_literal(it.value),
            _ if let Some(number) = signed_number(value) => number_literal(number),
            Expression::NullLiteral(_) => return Kind::Keyword(Keyword::Null),
            Expression::Identifier(it) if it.name == "undefined" => return Kind::Keyword(Keyword::Undefined),
            Expression::TSAsExpression(it) => return self.asserted(&it.expression, &it.type_annotation),
            Expression::TSTypeAssertion(it) => return self.asserted(&it.expression, &it.type_annotation),
            Expression::TSSatisfiesExpression(it) => {
                return self
                    .value(
                        &it.expression,
                        if inner == Position::Frozen { inner } else { Position::Contextual },
                    )
                    .kind;
            }
            Expression::ObjectExpression(it) => {
                return Kind::Object(it.properties.iter().map(|it| self.entry(it, inner)).collect());
            }
            Expression::ArrayExpression(it) => return self.array(it, inner),
            Expression::FunctionExpression(it) => return Kind::Function(self.function(it)),
            Expression::ArrowFunctionExpression(it) => {
                let signature = self.signature(
                    it.type_parameters.as_deref(),
                    None,
                    &it.params,
                    it.return_type.as_deref(),
                );
                return Kind::Function(self.with_result(signature, it.span));
            }
            Expression::CallExpression(call) if call.callee.is_specific_id("Symbol") => {
                return Kind::Keyword(if position == Position::Constant {
                    Keyword::UniqueSymbol
                } else {
                    Keyword::Symbol
                });
            }
            Expression::CallExpression(_) => return Kind::Inferred("a call"),
            _ => {
                return match (dotted_name(value).map(Kind::TypeOf), position) {
                    (Some(kind), Position::Frozen | Position::Constant) => kind,
                    (Some(kind), _) => Kind::Widened(Box::new(self.implied(value.span(), kind))),
                    (None, _) => Kind::Inferred("an expression"),
                };
            }
        };
        match (literal, position) {
            (Kind::Literal(_, keyword), Position::Mutable) => Kind::Keyword(keyword),
            (_, Position::Contextual) => Kind::Inferred("a literal under `satisfies`"),
            (literal, _) => literal,
        }
    }

    fn asserted(&mut self, value: &Expression, ty: &TSType) -> Kind {
        if ty.is_const_type_reference() { self.value(value, Position::Frozen).kind } else { self.ty(ty).kind }
    }

    fn entry(&mut self, entry: &ObjectPropertyKind, position: Position) -> Member {
        match entry {
            ObjectPropertyKind::SpreadProperty(it) => Member::Spread(self.value(&it.argument, position)),
            ObjectPropertyKind::ObjectProperty(it) => {
                let ty = match it.kind {
                    PropertyKind::Init => self.value(&it.value, position),
                    _ => self.declared(None, it.span),
                };
                Member::Property(Property {
                    form: if it.method { Form::Method } else { Form::Field },
                    ..self.property(&it.key, it.computed, Some(ty))
                })
            }
        }
    }

    fn array(&mut self, array: &ArrayExpression, position: Position) -> Kind {
        let element = |element: &ArrayExpressionElement| match (element, element.as_expression()) {
            (ArrayExpressionElement::SpreadElement(it), _) if position == Position::Frozen => {
                let spread = self.value(&it.argument, position);
                self.implied(it.span, Kind::Rest(Box::new(spread)))
            }
            // TypeScript gives each object in an array the keys of the others.
            (_, Some(it))
                if position == Position::Frozen || array.elements.len() == 1 || !is_composite(it) =>
            {
                self.value(it, position)
            }
            _ => self.implied(element.span(), Kind::Inferred("an element of an array")),
        };
        let elements = array.elements.iter().map(element).collect();
        match position {
            Position::Frozen => Kind::Readonly(Box::new(self.implied(array.span, Kind::Tuple(elements)))),
            Position::Contextual => Kind::Inferred("an array under `satisfies`"),
            _ if array.elements.is_empty() => Kind::Inferred("an empty array"),
            _ => Kind::Array(Box::new(self.implied(array.span, Kind::Union(elements)))),
        }
    }

    pub fn function(&mut self, it: &Function) -> Box<Signature> {
        let (generics, this) = (it.type_parameters.as_deref(), it.this_param.as_deref());
        let signature = self.signature(generics, this, &it.params, it.return_type.as_deref());
        self.with_result(signature, it.span)
    }

    fn with_result(&self, mut signature: Box<Signature>, span: Span) -> Box<Signature> {
        signature
            .returns
            .get_or_insert_with(|| self.implied(span, Kind::Inferred("the result of a function")));
        signature
    }

    /// The instances of a class, and the members of the class itself.
    pub fn class(&mut self, class: &Class) -> (Box<Interface>, Vec<Member>) {
        let (mut members, mut statics) = (Vec::new(), Vec::new());
        for element in &class.body.body {
            let list = if element.r#static() { &mut statics } else { &mut members };
            let is_hidden =
                |access| matches!(access, Some(TSAccessibility::Private | TSAccessibility::Protected));
            let member = match element {
                ClassElement::StaticBlock(_) => continue,
                ClassElement::TSIndexSignature(it) => self.index_signature(it),
                ClassElement::MethodDefinition(it) if it.kind == MethodDefinitionKind::Constructor => {
                    for it in
                        it.value.params.items.iter().filter(|it| it.accessibility.is_some() || it.readonly)
                    {
                        list.push(if is_hidden(it.accessibility) {
                            Member::Private
                        } else {
                            self.parameter_property(it)
                        });
                    }
                    let signature = Signature { is_abstract: class.r#abstract, ..*self.function(&it.value) };
                    statics.push(Member::Construct(Box::new(signature)));
                    continue;
                }
                _ if is_hidden(element.accessibility()) => Member::Private,
                _ if element.property_key().is_some_and(PropertyKey::is_private_identifier) => {
                    Member::Private
                }
                ClassElement::MethodDefinition(it) => {
                    let signature = self.function(&it.value);
                    let form = match it.kind {
                        MethodDefinitionKind::Get => Form::Getter,
                        MethodDefinitionKind::Set => Form::Setter,
                        _ => Form::Method,
                    };
                    let property =
                        self.property(&it.key, it.computed, self.method_type(form, signature, it.span));
                    // The body of a method that has overloads is not one of them.
                    let is_same =
                        |last: &Property| last.form == Form::Method && last.key.name() == property.key.name();
                    if it.value.body.is_some()
                        && matches!(list.last(), Some(Member::Property(last)) if is_same(last))
                    {
                        continue;
                    }
                    Member::Property(Property { form, is_optional: it.optional, ..property })
                }
                ClassElement::PropertyDefinition(it) => {
                    let ty =
                        self.variable(it.type_annotation.as_deref(), it.value.as_ref(), it.readonly, it.span);
                    Member::Property(Property {
                        is_optional: it.optional,
                        ..self.property(&it.key, it.computed, Some(ty))
                    })
                }
                ClassElement::AccessorProperty(it) => {
                    let ty = self.variable(it.type_annotation.as_deref(), it.value.as_ref(), false, it.span);
                    Member::Property(self.property(&it.key, it.computed, Some(ty)))
                }
            };
            list.push(member);
        }
        let base = class.heritage.as_ref().map(|base| {
            self.node(base.expression.span(), |this| match dotted_name(&base.expression) {
                Some(name) => Kind::Reference(Reference {
                    arguments: this.arguments(base.type_arguments.as_deref()),
                    ..name
                }),
                None => Kind::Inferred("a mixin"),
            })
        });
        let parameters = self.parameters(class.type_parameters.as_deref());
        (
            Box::new(Interface {
                span: self.span(class.span),
                parameters,
                extends: base.into_iter().collect(),
                members,
            }),
            statics,
        )
    }

    fn parameter_property(&mut self, it: &FormalParameter) -> Member {
        let ty = self.variable(it.type_annotation.as_deref(), it.initializer.as_deref(), false, it.span);
        let key = Key::Text(Name::new(it.pattern.get_identifier_name().map_or("", |name| name.as_str())));
        let (key_span, is_optional) = (ty.span, it.optional);
        Member::Property(Property {
            key,
            key_span,
            ty: Some(ty),
            form: Form::Field,
            is_optional,
            is_ignored: false,
        })
    }
}

fn is_composite(value: &Expression) -> bool {
    matches!(value.get_inner_expression(), Expression::ObjectExpression(_) | Expression::ArrayExpression(_))
}

pub fn signed_number(value: &Expression) -> Option<f64> {
    match value {
        Expression::NumericLiteral(it) => Some(it.value),
        Expression::UnaryExpression(it) if it.operator == UnaryOperator::UnaryNegation => {
            if let Expression::NumericLiteral(it) = &it.argument {
                Some(-it.value)
            } else {
                None
            }
        }
        _ => None,
    }
}
