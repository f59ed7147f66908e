//! What JavaScript needs to know of a version of Vue. `js/target.ts` reads it.

use olivine_base::Target;

/// The release that is matched, whether it is Vue 2, whether its bytes are promised, whether it has Vapor mode,
/// and a warning. What is false or absent is empty.
pub fn describe(version: &str) -> Result<Vec<String>, String> {
    let target = Target::parse(version).map_err(|error| error.message)?;
    let mark = |is_set: bool| if is_set { "1" } else { "" }.to_owned();
    let warning = target.warning().unwrap_or_default();
    Ok(vec![
        target.version(),
        mark(target.is_vue2()),
        mark(target.is_matched_exactly()),
        mark(target.has_vapor()),
        warning,
    ])
}
