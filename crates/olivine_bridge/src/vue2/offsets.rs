//! Places in a template, as JavaScript counts them.

use std::cell::OnceCell;

use olivine_base::text::trim_start;
use olivine_base::{LineIndex, Span};
use olivine_vue2::{Code, Message, Origin};
use serde_json::{Value, json};

/// Converts between byte offsets and the UTF-16 offsets that JavaScript counts in.
pub(super) struct Offsets<'a> {
    source: &'a str,
    index: OnceCell<LineIndex<'a>>,
    /// The units of white space before the template. The offsets of nodes leave them out.
    leading: OnceCell<u32>,
}

impl<'a> Offsets<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, index: OnceCell::new(), leading: OnceCell::new() }
    }

    pub fn index(&self) -> &LineIndex<'a> {
        self.index.get_or_init(|| LineIndex::new(self.source))
    }

    pub fn leading(&self) -> u32 {
        *self.leading.get_or_init(|| {
            self.index().utf16_offset((self.source.len() - trim_start(self.source).len()) as u32)
        })
    }

    pub fn of_node(&self, offset: u32) -> u32 {
        self.index().utf16_offset(offset).saturating_sub(self.leading())
    }

    /// The origin of a node or a range from JavaScript, if it has a `start`.
    pub fn origin(&self, node: &Value) -> Option<Origin> {
        let offset = |key: &str| {
            Some(
                self.index()
                    .byte_offset(u32::try_from(node[key].as_u64()?).ok()?.saturating_add(self.leading())),
            )
        };
        let start = offset("start")?;
        Some(Span::new(start, offset("end").unwrap_or(start).max(start)).into())
    }

    /// `{ msg, isTip, start?, end? }`
    pub fn message(&self, Message { diagnostic, range, .. }: &Message) -> Value {
        let mut value = json!({ "msg": diagnostic.message, "isTip": !diagnostic.is_error() });
        if let Some(span) = range {
            value["start"] = self.index().utf16_offset(span.start).into();
            if span.end > span.start {
                value["end"] = self.index().utf16_offset(span.end).into();
            }
        }
        value
    }

    /// `[function or -1, generated start, generated end, source start, source end]` for each region.
    pub fn regions(&self, code: &Code) -> Value {
        let bodies: Vec<_> = [&code.render]
            .into_iter()
            .chain(&code.static_render_fns)
            .map(|body| LineIndex::new(body))
            .collect();
        let units =
            |index: &LineIndex, span: Span| [span.start, span.end].map(|offset| index.utf16_offset(offset));
        let region = |region: &olivine_vue2::Region| {
            let body = region.function.map_or(0, |index| index + 1);
            let ([start, end], [source_start, source_end]) =
                (units(&bodies[body], region.generated), units(self.index(), region.source));
            json!([body as i64 - 1, start, end, source_start, source_end])
        };
        code.regions.iter().map(region).collect()
    }
}
