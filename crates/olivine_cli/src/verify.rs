//! `olivine verify`: finds the components. Comparing them takes Node, and so is done in `js/command`.

use serde_json::json;

use crate::args::{Format, Verify};
use crate::project::layout::{Kind, Layout};
use crate::project::walk::walk;
use crate::{Fatal, report};

/// The JSON of `{ files, json }`: the components, and whether the report is to be JSON.
pub fn request(args: &Verify) -> Result<String, Fatal> {
    let found = walk(&Layout::new(&args.paths, None)?);
    report::show(&found.problems);
    let components = found.files.iter().filter(|file| Kind::of(file) == Kind::Component);
    let files: Vec<_> = components.map(|file| file.to_string_lossy()).collect();
    if files.is_empty() {
        return Err("Found no .vue files. Hidden files and those that .gitignore lists are left out.".into());
    }
    Ok(json!({ "files": files, "json": matches!(args.format, Format::Json) }).to_string())
}
