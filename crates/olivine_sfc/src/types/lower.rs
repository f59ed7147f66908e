//! Copies oxc's types into the owned [syntax](super::syntax).

use olivine_base::limits::TYPE_DEPTH;
use olivine_base::text::trim_start;
use oxc_ast::ast::*;
use oxc_span::GetSpan;
use oxc_str::CompactStr as Name;
use oxc_syntax::number::ToJsString;
use rustc_hash::FxHashSet;

use super::syntax::{Interface, Kind, Mapped, Member, Parameter, Property, Reference, Signature, Type};
use crate::syntax::Parsed;

/// Lowers the types of one script.
pub(super) struct Lowering<'s> {
    text: &'s str,
    /// Where the script starts in its file.
    offset: u32,
    /// Where something starts that follows a `@vue-ignore` comment.
    ignored: FxHashSet<u32>,
    depth: usize,
}

impl<'s> Lowering<'s> {
    pub fn new(script: Parsed<'s>) -> Self {
        let Program { source_text: text, comments, .. } = script.program;
        let mut ignored = FxHashSet::default();
        if !comments.is_empty() && memchr::memmem::find(text.as_bytes(), b"@vue-ignore").is_some() {
            let mut pending = None;
            for comment in comments {
                let continues_run = pending == Some(comment.span.start);
                if continues_run || comment.span.source_text(text).contains("@vue-ignore") {
                    let next = (text.len() - trim_start(&text[comment.span.end as usize..]).len()) as u32;
                    ignored.insert(next);
                    pending = Some(next);
                }
            }
        }
        Self { text, offset: script.offset, ignored, depth: 0 }
    }

    /// Whether the node at `span` is ignored. Only the outermost node at one place is.
    pub fn take_ignored(&mut self, span: Span) -> bool {
        !self.ignored.is_empty() && self.ignored.remove(&span.start)
    }

    /// The node at `span`, whose kind `lower` works out.
    pub fn node(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Kind) -> Type {
        let is_ignored = self.take_ignored(span);
        self.depth += 1;
        let kind = if self.depth > TYPE_DEPTH { Kind::TooDeep } else { lower(self) };
        self.depth -= 1;
        Type { kind, span: olivine_base::Span::from(span).shifted(self.offset), is_ignored }
    }

    pub fn ty(&mut self, ty: &TSType) -> Type {
        let span = ty.span();
        // The tree has no parentheses, but the official compiler does not see through them everywhere.
        if let Some(before) = self.text[..span.start as usize].trim_ascii_end().strip_suffix('(')
            && let Some(after) = self.text[span.end as usize..].trim_ascii_start().strip_prefix(')')
        {
            let outer = Span::new(before.len() as u32, (self.text.len() - after.len()) as u32);
            return self
                .node(outer, |this| Kind::Parenthesized(Box::new(this.node(span, |this| this.kind(ty)))));
        }
        self.node(span, |this| this.kind(ty))
    }

    fn boxed(&mut self, ty: &TSType) -> Box<Type> {
        Box::new(self.ty(ty))
    }

    fn list(&mut self, types: &[TSType]) -> Box<[Type]> {
        types.iter().map(|ty| self.ty(ty)).collect()
    }

    pub fn annotation(&mut self, annotation: Option<&TSTypeAnnotation>) -> Option<Type> {
        annotation.map(|annotation| self.ty(&annotation.type_annotation))
    }

    fn kind(&mut self, ty: &TSType) -> Kind {
        match ty {
            TSType::TSStringKeyword(_) => Kind::Keyword("String"),
            TSType::TSNumberKeyword(_) => Kind::Keyword("Number"),
            TSType::TSBooleanKeyword(_) => Kind::Keyword("Boolean"),
            TSType::TSObjectKeyword(_) => Kind::Keyword("Object"),
            TSType::TSSymbolKeyword(_) => Kind::Keyword("Symbol"),
            TSType::TSNullKeyword(_) => Kind::Keyword("null"),
            TSType::TSAnyKeyword(_) => Kind::Any,
            TSType::TSLiteralType(ty) => literal(&ty.literal),
            TSType::TSTemplateLiteralType(ty) => Kind::Template(texts(&ty.quasis), self.list(&ty.types)),
            TSType::TSTypeLiteral(ty) => Kind::Object(self.members(&ty.members)),
            TSType::TSFunctionType(ty) => {
                Kind::Function(self.signature(ty.this_param.as_deref(), &ty.params, Some(&ty.return_type)))
            }
            TSType::TSArrayType(ty) => Kind::Array(self.boxed(&ty.element_type)),
            TSType::TSTupleType(ty) => {
                Kind::Tuple(ty.element_types.iter().map(|element| self.tuple_element(element)).collect())
            }
            TSType::TSUnionType(ty) => Kind::Union(self.list(&ty.types)),
            TSType::TSIntersectionType(ty) => Kind::Intersection(self.list(&ty.types)),
            TSType::TSTypeOperatorType(ty) => match ty.operator {
                TSTypeOperatorOperator::Keyof => Kind::KeyOf(self.boxed(&ty.type_annotation)),
                _ => Kind::Modified(self.boxed(&ty.type_annotation)),
            },
            TSType::TSMappedType(ty) => Kind::Mapped(self.mapped(ty)),
            TSType::TSIndexedAccessType(ty) => {
                Kind::Indexed(Box::new((self.ty(&ty.object_type), self.ty(&ty.index_type))))
            }
            TSType::TSTypeReference(ty) => {
                Kind::Reference(self.reference(&ty.type_name, ty.type_arguments.as_deref()))
            }
            TSType::TSTypeQuery(ty) => match ty.expr_name.as_ts_type_name() {
                Some(name) => Kind::TypeOf(self.reference(name, None)),
                None => Kind::Other,
            },
            TSType::TSImportType(ty) => {
                Kind::Import(Box::new((Name::new(&ty.source.value), self.imported_reference(ty))))
            }
            _ => Kind::Other,
        }
    }

    fn mapped(&mut self, ty: &TSMappedType) -> Box<Mapped> {
        Box::new(Mapped {
            key: Name::new(&ty.key.name),
            constraint: self.ty(&ty.constraint),
            renamed: ty.name_type.as_ref().map(|ty| self.ty(ty)),
            value: ty.type_annotation.as_ref().map(|ty| self.ty(ty)),
            is_optional: ty.optional.is_some(),
        })
    }

    fn tuple_element(&mut self, element: &TSTupleElement) -> Type {
        match (element, element.as_ts_type()) {
            (TSTupleElement::TSNamedTupleMember(member), _) => self.tuple_element(&member.element_type),
            (_, Some(ty)) => self.ty(ty),
            _ => self.node(element.span(), |_| Kind::Other),
        }
    }

    fn arguments(&mut self, arguments: Option<&TSTypeParameterInstantiation>) -> Box<[Type]> {
        arguments.map_or_else(Box::default, |arguments| self.list(&arguments.params))
    }

    fn reference(
        &mut self,
        mut name: &TSTypeName,
        arguments: Option<&TSTypeParameterInstantiation>,
    ) -> Reference {
        let mut members = Vec::new();
        let name = loop {
            match name {
                TSTypeName::IdentifierReference(first) => break Name::new(&first.name),
                TSTypeName::ThisExpression(_) => break Name::new("this"),
                TSTypeName::QualifiedName(qualified) => {
                    members.push(Name::new(&qualified.right.name));
                    name = &qualified.left;
                }
            }
        };
        members.reverse();
        Reference { name, members: members.into(), arguments: self.arguments(arguments) }
    }

    fn imported_reference(&mut self, ty: &TSImportType) -> Reference {
        let mut members = Vec::new();
        let mut qualifier = ty.qualifier.as_ref();
        let name = loop {
            match qualifier {
                None => break Name::new("default"),
                Some(TSImportTypeQualifier::Identifier(first)) => break Name::new(&first.name),
                Some(TSImportTypeQualifier::QualifiedName(qualified)) => {
                    members.push(Name::new(&qualified.right.name));
                    qualifier = Some(&qualified.left);
                }
            }
        };
        members.reverse();
        Reference { name, members: members.into(), arguments: self.arguments(ty.type_arguments.as_deref()) }
    }

    fn signature(
        &mut self,
        this: Option<&TSThisParameter>,
        parameters: &FormalParameters,
        returns: Option<&TSTypeAnnotation>,
    ) -> Box<Signature> {
        let first = match (this, parameters.items.first()) {
            (Some(this), _) => this.type_annotation.as_deref(),
            (None, Some(first)) if first.pattern.is_binding_identifier() => first.type_annotation.as_deref(),
            _ => None,
        };
        Box::new(Signature { first_parameter: self.annotation(first), returns: self.annotation(returns) })
    }

    pub fn parameters(&mut self, parameters: Option<&TSTypeParameterDeclaration>) -> Box<[Parameter]> {
        let Some(parameters) = parameters else { return Box::default() };
        let lower = |parameter: &TSTypeParameter| Parameter {
            name: Name::new(&parameter.name.name),
            default: parameter.default.as_ref().map(|ty| self.ty(ty)),
        };
        parameters.params.iter().map(lower).collect()
    }

    pub fn interface(&mut self, interface: &TSInterfaceDeclaration) -> Kind {
        let lower_base = |base: &TSInterfaceHeritage| {
            self.node(base.span, |this| {
                Kind::Reference(this.reference(&base.type_name, base.type_arguments.as_deref()))
            })
        };
        let extends = interface.extends.iter().map(lower_base).collect();
        let parameters = self.parameters(interface.type_parameters.as_deref());
        Kind::Interface(Box::new(Interface {
            parameters,
            extends,
            members: self.members(&interface.body.body),
        }))
    }

    fn members(&mut self, members: &[TSSignature]) -> Vec<Member> {
        members.iter().map(|member| self.member(member)).collect()
    }

    fn member(&mut self, member: &TSSignature) -> Member {
        let (key, is_computed, is_optional, ty) = match member {
            TSSignature::TSPropertySignature(it) => (&it.key, it.computed, it.optional, &it.type_annotation),
            TSSignature::TSMethodSignature(it) => (&it.key, it.computed, it.optional, &it.return_type),
            TSSignature::TSCallSignatureDeclaration(it) => {
                return Member::Call(self.signature(it.this_param.as_deref(), &it.params, None));
            }
            TSSignature::TSConstructSignatureDeclaration(_) => return Member::Construct,
            TSSignature::TSIndexSignature(it) => {
                return Member::Index(self.ty(&it.parameter.type_annotation.type_annotation));
            }
        };
        let is_method = matches!(member, TSSignature::TSMethodSignature(_));
        Member::Property(Property {
            name: key_name(key, is_computed),
            key_span: olivine_base::Span::from(key.span()).shifted(self.offset),
            is_ignored: self.take_ignored(member.span()),
            ty: self.annotation(ty.as_deref()),
            has_numeric_key: !is_method && matches!(key, PropertyKey::NumericLiteral(_)),
            is_method,
            is_optional,
        })
    }
}

fn key_name(key: &PropertyKey, is_computed: bool) -> Option<Name> {
    match (key, is_computed) {
        (PropertyKey::StaticIdentifier(key), false) => Some(Name::new(&key.name)),
        (PropertyKey::StringLiteral(key), false) => Some(Name::new(&key.value)),
        (PropertyKey::NumericLiteral(key), false) => Some(key.value.to_js_string().into()),
        (PropertyKey::TemplateLiteral(key), true) => key.single_quasi().map(|text| Name::new(&text)),
        _ => None,
    }
}

fn texts(quasis: &[TemplateElement]) -> Box<[Name]> {
    quasis.iter().map(|quasi| Name::new(&quasi.value.raw)).collect()
}

fn literal(literal: &TSLiteral) -> Kind {
    match literal {
        TSLiteral::StringLiteral(it) => Kind::Literal(Name::new(&it.value), "String"),
        TSLiteral::BooleanLiteral(it) => {
            Kind::Literal(Name::new(if it.value { "true" } else { "false" }), "Boolean")
        }
        TSLiteral::NumericLiteral(it) => Kind::Literal(it.value.to_js_string().into(), "Number"),
        TSLiteral::BigIntLiteral(it) => Kind::Literal(Name::new(&it.value), "Number"),
        TSLiteral::TemplateLiteral(it) => Kind::Template(texts(&it.quasis), Box::default()),
        TSLiteral::UnaryExpression(_) => Kind::Other,
    }
}
