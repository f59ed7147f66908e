//! What version 1 of the record left unsaid. It had no header, and its other lines are still valid.

use std::fs;
use std::path::{Path, PathBuf};

use super::write::files_under;
use crate::files::layout::{component_of, output_name};

/// Version 1 listed with this hash the files that it found in a folder called `dist`. It never wrote them.
pub const UNSEEN: u64 = 0;

/// Version 1 did not list the outputs of components. It knew them by the variable that only a compiler writes.
pub fn outputs_of_components(folder: &Path) -> impl Iterator<Item = PathBuf> {
    files_under(folder).filter(|path| {
        let Some(component) = component_of(path) else { return false };
        let name = path.to_string_lossy();
        let ending = &name[component.to_string_lossy().len()..];
        let parts: Vec<_> = ending.strip_suffix(".map").unwrap_or(ending).split('.').skip(1).collect();
        let is_named_as_output = match parts[..] {
            ["js" | "css"] => true,
            [number, "css"] => number.parse::<u32>().is_ok(),
            _ => false,
        };
        is_named_as_output
            && fs::read_to_string(output_name(&component)).is_ok_and(|code| code.contains("_sfc_"))
    })
}
