//! Finds the sources whose outputs would overwrite each other.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::files::case::fold;
use crate::files::layout::{Kind, component_of, output_name};
use crate::files::walk::Found;
use crate::report::display;

/// Why each such source cannot be built. `outputs_of` compiles a component, to learn the names of all its outputs.
pub fn find(
    found: &Found,
    has_maps: bool,
    ignores_case: bool,
    outputs_of: impl Fn(&Path) -> Vec<PathBuf>,
) -> HashMap<&Path, String> {
    let mut claims = Vec::new();
    for file in &found.files {
        let name = output_name(file);
        let second = match Kind::of(file) {
            Kind::Include | Kind::Foreign => continue,
            // A style sheet comes with a module that loads it.
            Kind::Css | Kind::Sass => Some(name.with_added_extension("js")),
            Kind::TypeScript if has_maps => Some(name.with_added_extension("map")),
            _ => None,
        };
        claims.extend([Some(name), second].into_iter().flatten().map(|name| (name, file.as_path())));
    }
    // Only a component's text says which style sheets it has. That matters if another file is named after it.
    let key = |path: &Path| fold(path, ignores_case).into_owned();
    let namesakes = claims.iter().filter_map(|(name, file)| component_of(name).filter(|it| it != file));
    let namesakes: HashSet<_> = namesakes.map(|component| key(&component)).collect();
    let components =
        found.files.iter().filter(|file| !namesakes.is_empty() && namesakes.contains(&key(file)));
    for component in components {
        let others = outputs_of(component).into_iter().filter(|name| *name != output_name(component));
        claims.extend(others.map(|name| (name, component.as_path())));
    }

    let folders: HashMap<_, _> =
        found.files.iter().filter_map(|file| Some((key(file.parent()?), file.as_path()))).collect();
    let (mut writers, mut clashes) = (HashMap::new(), HashMap::new());
    for &(ref name, file) in &claims {
        if let Some(other) = writers.insert(key(name), file).or_else(|| folders.get(&key(name)).copied()) {
            let shown = name.file_name().unwrap_or_default().display();
            let reason = |rival| format!("It and {} would both be written as {shown}.", display(rival));
            clashes.extend([(file, reason(other)), (other, reason(file))]);
        }
    }
    clashes
}
