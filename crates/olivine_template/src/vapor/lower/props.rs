//! Gathers the props of an element, a component or a `<slot>`.
//! Official: `buildProps`, `dedupeProperties`.

use olivine_base::Fix;

use super::Lowering;
use super::attributes::is_reserved_prop;
use super::events::Delegates;
use super::object_literals::PropNames;
use super::place::Place;
use crate::analysis::tags::is_dynamic_component_tag;
use crate::arena::{Arena, ArenaExt, ArenaVec};
use crate::ast::{self, DirectiveKind, Element};

use crate::analysis::modifiers::is_listener;
use crate::html;
use crate::names::{NameFilter, NameSet};
use crate::vapor::ir::*;
use crate::vapor::value::Value;

/// The element whose props are being lowered.
pub(super) struct Owner<'p, 'a> {
    pub element: &'a Element<'a>,
    pub part: &'p mut Part<'a>,
    pub is_in_once: bool,
    /// It is made by a call, which takes its props.
    pub takes_props: bool,
    /// Where the HTML of its content starts.
    pub content_start: usize,
    /// The effects that go before those of its children.
    pub effects: ArenaVec<'a, Effect<'a>>,
    pub delegates: Option<Box<Delegates<'a>>>,
    pub names: Option<Box<PropNames<'a>>>,
}

impl<'p, 'a> Owner<'p, 'a> {
    pub fn new(
        arena: &'a Arena,
        element: &'a Element<'a>,
        part: &'p mut Part<'a>,
        place: &Place<'a>,
        takes_props: bool,
        content_start: usize,
    ) -> Self {
        let (is_in_once, effects) = (place.is_in_once, arena.vec(0));
        Self { element, part, is_in_once, takes_props, content_start, effects, delegates: None, names: None }
    }
}

pub(super) enum Props<'a> {
    /// All their names are known.
    List(&'a [Prop<'a>]),
    Merged {
        layers: &'a [Layer<'a>],
        reads: &'a [&'a Value<'a>],
    },
}

impl<'a> Props<'a> {
    pub fn into_layers(self, arena: &'a Arena) -> &'a [Layer<'a>] {
        match self {
            Self::List([]) => &[],
            Self::List(props) => arena.alloc([Layer::List(props)]),
            Self::Merged { layers, .. } => layers,
        }
    }
}

impl<'a> Lowering<'_, 'a, '_> {
    /// The object for a static `style` that the runtime would have to parse, and would cut in a string.
    fn style_as_object(&self, owner: &Owner<'_, 'a>, style: &ast::Expression<'a>) -> Option<&'a Value<'a>> {
        let (element, target) = (owner.element, self.options.target);
        let is_wanted = html::is_split_wrongly(style.text)
            && (owner.takes_props
                || element.binds_unknown_names()
                || element
                    .directives()
                    .any(|it| it.bound_name().is_some_and(|name| name == "style" || is_listener(name))))
            && target.fixes(Fix::STYLE_STRING_SPLIT, style.span);
        let object = is_wanted.then(|| html::parse_style(style.text, target, style.span).to_json(0))??;
        Some(self.values.code(self.arena.alloc_str(&object), style.span))
    }

    /// Directives that are no props add their operations and effects on the way.
    pub(super) fn props(
        &mut self,
        owner: &mut Owner<'_, 'a>,
        written: impl ExactSizeIterator<Item = ast::Prop<'a>>,
    ) -> Props<'a> {
        let arena = self.arena;
        let (mut list, mut layers) = (arena.vec(written.len()), arena.vec(0));
        let mut reads = arena.vec(if owner.takes_props { 0 } else { written.len() });
        let takes_is = is_dynamic_component_tag(owner.element.tag.get());
        let mut has_unknown_name = false;
        let close_list = |list: &mut ArenaVec<'a, Prop<'a>>, layers: &mut ArenaVec<'a, Layer<'a>>| {
            if !list.is_empty() {
                layers.push(Layer::List(merge_duplicates(arena, std::mem::replace(list, arena.vec(0)))));
            }
        };
        for prop in written {
            let prop = match prop {
                ast::Prop::Attribute(ast::Attribute { name, value, .. }) => {
                    let names_tag = name.text == "is"
                        && (takes_is || value.is_some_and(|it| it.text.starts_with("vue:")));
                    if names_tag || is_reserved_prop(name.text) {
                        continue;
                    }
                    let style =
                        value.filter(|_| name.text == "style").and_then(|it| self.style_as_object(owner, it));
                    Prop::new(
                        self.values.of(name),
                        style.unwrap_or_else(|| self.prop_value(prop)),
                        PropKind::Plain,
                    )
                }
                ast::Prop::Directive(directive) if takes_is && directive.bound_name() == Some("is") => {
                    continue;
                }
                ast::Prop::Directive(directive)
                    if directive.argument.is_none()
                        && matches!(directive.kind, DirectiveKind::Bind | DirectiveKind::On) =>
                {
                    let is_bind = directive.kind == DirectiveKind::Bind;
                    let Some(object) = directive.required_value(self.report) else { continue };
                    let object = self.values.of(object);
                    if !is_bind && !owner.takes_props {
                        self.early_effect(owner, arena.alloc([object]), Action::ListenToAll(object));
                    } else if let Some(props) = self.literal_props(owner, object, is_bind) {
                        if owner.takes_props && !layers.is_empty() {
                            close_list(&mut list, &mut layers);
                            layers.push(Layer::List(props));
                        } else {
                            list.extend_from_slice(props);
                        }
                    } else {
                        reads.push(object);
                        close_list(&mut list, &mut layers);
                        layers.push(if is_bind { Layer::Spread(object) } else { Layer::Handlers(object) });
                    }
                    continue;
                }
                ast::Prop::Directive(directive) => match self.directive(owner, directive) {
                    Some(prop) => prop,
                    None => continue,
                },
            };
            if !owner.takes_props {
                reads.extend([prop.key, prop.value].into_iter().filter(|value| !value.is_string()));
            }
            if owner.takes_props && !prop.key.is_string() {
                close_list(&mut list, &mut layers);
                layers.push(Layer::Single(prop));
            } else {
                // Only the runtime's code for unknown names takes a prop for a listener.
                has_unknown_name |= !prop.key.is_string()
                    || (is_listener(prop.key.text)
                        && !owner.takes_props
                        && !prop.value.is_string()
                        && prop.mark().is_empty()
                        && self.options.target.fixes(Fix::VAPOR_BOUND_LISTENER, prop.key.span));
                list.push(prop);
            }
        }
        if layers.is_empty() && !has_unknown_name {
            return Props::List(merge_duplicates(arena, list));
        }
        close_list(&mut list, &mut layers);
        Props::Merged { layers: layers.into_arena_slice(), reads: reads.into_arena_slice() }
    }
}

/// The first prop of each name stays, and later classes and styles join it. All listeners stay.
fn merge_duplicates<'a>(arena: &'a Arena, props: ArenaVec<'a, Prop<'a>>) -> &'a [Prop<'a>] {
    let mut filter = NameFilter::default();
    if !props.iter().any(|prop| prop.key.as_string().is_some_and(|name| filter.may_repeat(name))) {
        return props.into_arena_slice();
    }
    let mut kept: ArenaVec<'a, Prop<'a>> = arena.vec(props.len());
    let mut names = NameSet::default();
    let mut later = [("class", arena.vec(0)), ("style", arena.vec(0))];
    for prop in props {
        let name = prop.key.as_string().filter(|_| !matches!(prop.kind, PropKind::Handler(_)));
        match name.filter(|name| !names.insert(name)) {
            None => kept.push(prop),
            Some(name) => later.iter_mut().filter(|it| it.0 == name).for_each(|it| it.1.push(prop.value)),
        }
    }
    for (name, values) in later.into_iter().filter(|it| !it.1.is_empty()) {
        let is_first = |prop: &&mut Prop<'a>| {
            prop.key.as_string() == Some(name) && !matches!(prop.kind, PropKind::Handler(_))
        };
        if let Some(first) = kept.iter_mut().find(is_first) {
            first.more = values.into_arena_slice();
        }
    }
    kept.into_arena_slice()
}
