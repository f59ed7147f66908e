//! Makes terms of oxc's tree.

use olivine_base::Span;
use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::GetSpan;

use super::{Kind, MOST_LEVELS, Term};
use crate::expression::template_dialect;
use crate::{parse_expression, with_stack_for};

pub(super) fn parse<'a>(allocator: &'a Allocator, text: &'a str, jsx: bool) -> Option<Term<'a>> {
    let wrapped = allocator.alloc_concat_strs_array(["(", text, ")"]);
    let expression = parse_expression(allocator, wrapped, template_dialect(jsx)).ok()?;
    let mut converter = Converter { allocator, terms: Vec::new(), level: 0, is_too_deep: false };
    with_stack_for(text, || converter.visit_expression(&expression)).ok()?;
    converter.terms.pop().filter(|_| !converter.is_too_deep)
}

struct Converter<'a> {
    allocator: &'a Allocator,
    /// The parts so far of each term that is open.
    terms: Vec<Term<'a>>,
    level: u32,
    is_too_deep: bool,
}

impl<'a> Converter<'a> {
    fn add(&mut self, kind: Kind<'a>, span: oxc_span::Span, visit_parts: impl FnOnce(&mut Self)) {
        let first = self.terms.len();
        self.is_too_deep |= self.level >= MOST_LEVELS;
        if !self.is_too_deep {
            self.level += 1;
            visit_parts(self);
            self.level -= 1;
        }
        let parts = &*self.allocator.alloc_slice_copy(&self.terms[first..]);
        self.terms.truncate(first);
        self.terms.push(Term { kind, span: Span::new(span.start.saturating_sub(1), span.end - 1), parts });
    }

    fn leaf(&mut self, kind: Kind<'a>, span: oxc_span::Span) {
        self.add(kind, span, |_| {});
    }

    fn member(
        &mut self,
        span: oxc_span::Span,
        object: &Expression<'a>,
        is_optional: bool,
        is_computed: bool,
        property: impl FnOnce(&mut Self),
    ) {
        self.add(Kind::Other, span, |converter| {
            converter.visit_expression(object);
            property(converter);
        });
        // Parentheses end a chain.
        let continues = !matches!(object, Expression::ChainExpression(_));
        if let Some(member) = self.terms.last_mut() {
            let is_in_chain =
                is_optional || (continues && member.parts.first().is_some_and(Term::is_in_chain));
            member.kind = Kind::Member { is_computed, is_optional, is_in_chain };
        }
    }
}

impl<'a> VisitJs<'a> for Converter<'a> {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        use Expression::*;
        let kind = match it {
            // These have visitors of their own, since they also stand outside expressions.
            Identifier(_)
            | StaticMemberExpression(_)
            | ComputedMemberExpression(_)
            | CallExpression(_)
            | TSNonNullExpression(_)
            | ChainExpression(_)
            | TemplateLiteral(_) => {
                return walk_js::walk_expression(self, it);
            }
            StringLiteral(literal) if !literal.lone_surrogates => Kind::String(literal.value.as_str()),
            NumericLiteral(literal) => Kind::Number(literal.value),
            BigIntLiteral(literal) => Kind::BigInt(literal.value.as_str()),
            BooleanLiteral(literal) => Kind::Boolean(literal.value),
            NullLiteral(_) => Kind::Null,
            RegExpLiteral(_) => Kind::Regex,
            TSAsExpression(_)
            | TSSatisfiesExpression(_)
            | TSTypeAssertion(_)
            | TSInstantiationExpression(_) => Kind::Cast,
            UnaryExpression(unary) => Kind::Unary(unary.operator.as_str()),
            BinaryExpression(binary) => Kind::Binary(binary.operator.as_str()),
            LogicalExpression(logical) => Kind::Logical(logical.operator.as_str()),
            ConditionalExpression(_) => Kind::Conditional,
            SequenceExpression(_) => Kind::Sequence,
            AssignmentExpression(_) | UpdateExpression(_) => Kind::Write,
            ArrayExpression(_) => Kind::Array,
            ObjectExpression(_) => Kind::Object,
            ArrowFunctionExpression(_) | FunctionExpression(_) => Kind::Function,
            _ => Kind::Other,
        };
        self.add(kind, it.span(), |converter| walk_js::walk_expression(converter, it));
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.leaf(Kind::Variable(it.name.as_str()), it.span);
    }

    fn visit_identifier_name(&mut self, it: &IdentifierName<'a>) {
        self.leaf(Kind::Name(it.name.as_str()), it.span);
    }

    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        self.leaf(Kind::Name(it.name.as_str()), it.span);
    }

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        self.member(it.span, &it.object, it.optional, false, |converter| {
            converter.visit_identifier_name(&it.property)
        });
    }

    fn visit_computed_member_expression(&mut self, it: &ComputedMemberExpression<'a>) {
        self.member(it.span, &it.object, it.optional, true, |converter| {
            converter.visit_expression(&it.expression)
        });
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let kind = Kind::Call { is_optional: it.optional };
        self.add(kind, it.span, |converter| walk_js::walk_call_expression(converter, it));
    }

    fn visit_ts_non_null_expression(&mut self, it: &TSNonNullExpression<'a>) {
        self.add(Kind::NonNull, it.span, |converter| converter.visit_expression(&it.expression));
    }

    fn visit_template_literal(&mut self, it: &TemplateLiteral<'a>) {
        self.add(Kind::Template, it.span, |converter| {
            for (index, quasi) in it.quasis.iter().enumerate() {
                let text = quasi.value.cooked.filter(|_| !quasi.lone_surrogates);
                converter.leaf(text.map_or(Kind::Other, |text| Kind::Text(text.as_str())), quasi.span);
                it.expressions.get(index).into_iter().for_each(|hole| converter.visit_expression(hole));
            }
        });
    }

    fn visit_spread_element(&mut self, it: &SpreadElement<'a>) {
        self.add(Kind::Spread, it.span, |converter| converter.visit_expression(&it.argument));
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        let is_plain = it.kind == PropertyKind::Init && !it.method;
        let kind = if is_plain { Kind::Property { is_computed: it.computed } } else { Kind::Other };
        self.add(kind, it.span, |converter| walk_js::walk_object_property(converter, it));
    }
}
