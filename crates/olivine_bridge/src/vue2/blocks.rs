use olivine_vue2::Allocator;
use olivine_vue2::blocks::{Block, BlockOptions, Padding, split};
use serde_json::{Value, json};

use super::offsets::Offsets;

/// Splits a Vue 2 component, and gives the JSON of `{ blocks, errors, error? }`. `padding` is `"line"`,
/// `"space"` or empty.
pub fn split_blocks(source: &str, padding: &str, deindent: Option<bool>) -> String {
    let mut options = BlockOptions::default();
    options.deindent = deindent;
    options.padding =
        (!padding.is_empty()).then_some(if padding == "space" { Padding::Spaces } else { Padding::Lines });
    let (arena, offsets) = (Allocator::new(), Offsets::new(source));
    let block = |block: Block| {
        let attributes: Value =
            block.attributes.iter().map(|attribute| json!([attribute.name, attribute.value])).collect();
        let [start, end] =
            [block.start, block.end.unwrap_or(0)].map(|offset| offsets.index().utf16_offset(offset));
        json!({ "type": block.tag, "content": block.content, "start": start, "end": end, "attributes": attributes })
    };
    let result = match split(&arena, source, options) {
        Ok(found) => json!({
            "blocks": found.blocks.into_iter().map(block).collect::<Value>(),
            "errors": found.errors.iter().map(|error| offsets.message(error)).collect::<Value>(),
        }),
        Err(error) => json!({ "blocks": [], "errors": [], "error": offsets.message(&error.into()) }),
    };
    result.to_string()
}
