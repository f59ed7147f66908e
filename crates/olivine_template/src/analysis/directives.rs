//! Whether a directive is valid, and what it asks for. The official compilers have these checks in the transform of
//! each directive, once for each back end.

use olivine_base::text::{camelize, trim_start};

use crate::arena::{Arena, ArenaExt};
use crate::ast::{Attribute, Directive, DirectiveKind, Element, Expression, LoopHead, Prop};
use crate::bindings::BindingType;
use crate::errors::{ErrorCode, Report};

impl<'a> Directive<'a> {
    /// Its value, for lack of which it reports an error.
    #[inline]
    pub(crate) fn required_value(&self, report: &mut Report) -> Option<&'a Expression<'a>> {
        self.value.or_else(|| self.report_no_value(report))
    }

    /// The same for a condition or a binding, where a blank value counts as none.
    #[inline]
    pub(crate) fn required_code(&self, report: &mut Report) -> Option<&'a Expression<'a>> {
        self.value.filter(|value| !trim_start(value.text).is_empty()).or_else(|| self.report_no_value(report))
    }

    #[cold]
    fn report_no_value<T>(&self, report: &mut Report) -> Option<T> {
        let code = match self.kind {
            DirectiveKind::If | DirectiveKind::ElseIf => ErrorCode::IfWithoutCondition,
            DirectiveKind::For if self.value.is_some() => ErrorCode::MalformedFor,
            DirectiveKind::For => ErrorCode::ForWithoutExpression,
            DirectiveKind::Bind => ErrorCode::BindWithoutExpression,
            // `@click.stop` needs no handler.
            DirectiveKind::On if self.argument.is_some() && !self.modifiers.is_empty() => return None,
            DirectiveKind::On => ErrorCode::OnWithoutExpression,
            DirectiveKind::Model => ErrorCode::ModelWithoutExpression,
            DirectiveKind::Html => ErrorCode::HtmlWithoutExpression,
            DirectiveKind::Text => ErrorCode::TextWithoutExpression,
            DirectiveKind::Show => ErrorCode::ShowWithoutExpression,
            _ => return None,
        };
        report.error(code, self.span);
        None
    }

    /// The parts of a `v-for`, unless it is malformed.
    pub(crate) fn required_loop_head(&self, report: &mut Report) -> Option<&'a LoopHead<'a>> {
        self.loop_head.or_else(|| self.report_no_value(report))
    }

    /// What a `v-bind` tells the runtime to set: `.` is a property, and `^` an attribute.
    pub(crate) fn marks(&self) -> impl Iterator<Item = &'static str> {
        [("prop", "."), ("attr", "^")].into_iter().filter(|it| self.has_modifier(it.0)).map(|it| it.1)
    }
}

/// The variable that a `v-bind` with no value stands for: `:foo-bar` is `:foo-bar="fooBar"`.
pub(crate) fn same_name<'a>(
    arena: &'a Arena,
    argument: &Expression<'a>,
    report: &mut Report,
) -> Option<&'a str> {
    if !argument.is_static {
        report.error(ErrorCode::SameNameWithDynamicArgument, argument.span);
    }
    Some(arena.intern(camelize(argument.as_static()?)))
}

/// Takes away the content that a `v-html` or a `v-text` replaces, which is an error if there is any.
pub(crate) fn drop_content(element: &Element<'_>, directive: &Directive<'_>, report: &mut Report) {
    if !element.children.take().is_empty() {
        let is_html = directive.kind == DirectiveKind::Html;
        report.error(
            if is_html { ErrorCode::HtmlWithChildren } else { ErrorCode::TextWithChildren },
            directive.span,
        );
    }
}

/// Why `v-model` cannot write to a target with this `binding`, if it cannot.
pub(crate) fn model_target_error(
    binding: Option<BindingType>,
    refuses_constant: bool,
    is_assignable: impl FnOnce() -> bool,
) -> Option<ErrorCode> {
    match binding {
        Some(BindingType::Props | BindingType::PropsAliased) => Some(ErrorCode::ModelOnProp),
        Some(binding) if binding.is_const() && refuses_constant => Some(ErrorCode::ModelOnConstant),
        _ => (!is_assignable()).then_some(ErrorCode::ModelNotAssignable),
    }
}

/// The kind of form control that a `v-model` stands on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Control {
    Input,
    Textarea,
    Radio,
    Checkbox,
    Select,
    /// An input whose type is known only at run time.
    Dynamic,
}

impl Control {
    /// A custom element counts as an input.
    pub fn of(element: &Element<'_>, is_custom: impl FnOnce(&str) -> bool) -> Result<Self, ErrorCode> {
        Ok(match element.tag.get() {
            tag if tag == "input" || is_custom(tag) => match element.prop_value("type") {
                Some((Prop::Directive(_), _)) => Self::Dynamic,
                Some((_, kind)) if kind.text == "radio" => Self::Radio,
                Some((_, kind)) if kind.text == "checkbox" => Self::Checkbox,
                Some((_, kind)) if kind.text == "file" => return Err(ErrorCode::ModelOnFileInput),
                None if element.binds_unknown_names() => Self::Dynamic,
                _ => Self::Input,
            },
            "select" => Self::Select,
            "textarea" => Self::Textarea,
            _ => return Err(ErrorCode::ModelOnOtherElement),
        })
    }

    /// The control of `model` in the browser, after reporting what is wrong with that.
    pub fn checked(
        element: &Element<'_>,
        model: &Directive<'_>,
        is_custom: impl FnOnce(&str) -> bool,
        checks_value: bool,
        report: &mut Report,
    ) -> Option<Self> {
        if let Some(argument) = model.argument {
            report.error(ErrorCode::ModelArgumentOnElement, argument.span);
        }
        let control = Self::of(element, is_custom).map_err(|code| report.error(code, model.span)).ok()?;
        // Upstream looks at the first binding only, so `<input :id="a" :value="b" v-model="c">` gets no error.
        if checks_value
            && matches!(control, Self::Input | Self::Textarea)
            && let Some(first) =
                element.directives().find(|it| it.kind == DirectiveKind::Bind && it.value.is_some())
            && first.bound_name() == Some("value")
        {
            report.error(ErrorCode::ModelWithValue, first.span);
        }
        Some(control)
    }
}

/// What a prop of a `<slot>` means: `processSlotOutlet`.
pub(crate) enum OutletProp<'a> {
    /// An attribute with no value.
    Ignored,
    Name,
    /// It goes to the slot's content, with its name in camel case.
    Passed(Prop<'a>),
}

impl<'a> OutletProp<'a> {
    pub fn of(arena: &'a Arena, prop: Prop<'a>) -> Self {
        let camelized = |name: &Expression<'a>| {
            &*arena.alloc(Expression::string(arena.intern(camelize(name.text)), name.span))
        };
        Self::Passed(match prop {
            Prop::Attribute(Attribute { value: None, .. }) => return Self::Ignored,
            _ if prop.sets() == Some("name") => return Self::Name,
            Prop::Attribute(it) => Prop::Attribute(Attribute { name: camelized(it.name), ..it }),
            Prop::Directive(it) if it.bound_name().is_some() => {
                Prop::Directive(arena.alloc(Directive { argument: it.argument.map(camelized), ..*it }))
            }
            _ => prop,
        })
    }
}

/// Tells a `<Transition>` that its child stays in the page, as one with `v-show` does.
pub(crate) fn mark_persisted<'a>(arena: &'a Arena, transition: &Element<'a>) {
    let span = transition.span.get();
    let name = arena.alloc(Expression::string("persisted", span));
    transition.props.push(arena, Prop::Attribute(Attribute::new(name, None, span)));
}
