//! Filters: `value | first | second(argument)`.

use std::borrow::Cow;

use olivine_base::text::trim;
use olivine_js::filters::split_filters;

/// `a | b | c(d)` to `_f("c")(_f("b")(a),d)`. Code without filters is only trimmed.
pub fn apply_filters(code: &str) -> Cow<'_, str> {
    let Some((value, filters)) = split_filters(code) else { return trim(code).into() };
    let mut out = String::with_capacity(code.len() + 8 * filters.len());
    for filter in filters.iter().rev() {
        push!(out, "_f(\"", filter.name, "\")(");
    }
    out.push_str(value);
    out.extend(filters.iter().flat_map(|filter| filter.after_value()));
    out.into()
}
