//! A file system, with what is worth remembering of it.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::files::{FileSystem, ancestors, normalize_path};
use crate::types::memo::Memo;

pub type Json = Map<String, Value>;

/// A folder with a `package.json`.
pub struct Package {
    /// It ends with a separator.
    pub folder: String,
    pub json: Json,
}

impl Package {
    pub fn manifest(&self) -> String {
        [&self.folder, "package.json"].concat()
    }

    pub fn text(&self, field: &str) -> Option<&str> {
        self.json.get(field)?.as_str().filter(|text| !text.is_empty())
    }

    pub fn exports(&self) -> Option<&Value> {
        self.json.get("exports").filter(|exports| !exports.is_null())
    }
}

pub struct Disk {
    pub files: Box<dyn FileSystem>,
    folders: Memo<bool>,
    packages: Memo<Option<Arc<Package>>>,
    real_paths: Memo<Arc<str>>,
}

impl Disk {
    pub fn new(files: Box<dyn FileSystem>) -> Self {
        Self { files, folders: Memo::default(), packages: Memo::default(), real_paths: Memo::default() }
    }

    pub fn clear(&self) {
        self.folders.clear();
        self.packages.clear();
        self.real_paths.clear();
    }

    pub fn is_dir(&self, path: &str) -> bool {
        let path = path.strip_suffix('/').filter(|it| !it.is_empty()).unwrap_or(path);
        self.folders.get(path, || self.files.is_dir(path))
    }

    pub fn real_path(&self, path: &str) -> Arc<str> {
        self.real_paths
            .get(path, || normalize_path(self.files.real_path(path).as_deref().unwrap_or(path)).into())
    }

    /// The package whose `package.json` is in `folder`. TypeScript takes a broken one for empty.
    pub fn package(&self, folder: &str) -> Option<Arc<Package>> {
        let folder = [folder.trim_end_matches('/'), "/"].concat();
        self.packages.get(&folder, || {
            let path = [&folder, "package.json"].concat();
            let json = self.files.is_file(&path).then(|| self.json(&path).unwrap_or_default())?;
            Some(Arc::new(Package { folder: folder.clone(), json }))
        })
    }

    /// The package that `path` is a part of.
    pub fn package_around(&self, path: &str) -> Option<Arc<Package>> {
        ancestors(path).find_map(|folder| self.package(folder))
    }

    /// The object in a JSON file, which may have comments and trailing commas.
    pub fn json(&self, path: &str) -> Result<Json, String> {
        let mut text = self.files.read(path).ok_or_else(|| format!("Cannot read {path}."))?;
        if let Ok(json) = serde_json::from_str(&text) {
            return object(json, path);
        }
        // An unclosed comment is left for the parser to place.
        _ = json_strip_comments::strip(&mut text);
        match text.trim_start_matches('\u{feff}') {
            text if text.trim().is_empty() => Ok(Json::new()),
            text => object(
                serde_json::from_str(text).map_err(|error| format!("Cannot parse {path}: {error}."))?,
                path,
            ),
        }
    }
}

fn object(json: Value, path: &str) -> Result<Json, String> {
    if let Value::Object(json) = json { Ok(json) } else { Err(format!("{path} does not hold an object.")) }
}

/// The strings of a list, or the one string that stands in its place.
pub fn strings(value: Option<&Value>) -> impl Iterator<Item = &str> {
    let items =
        value.map_or(&[][..], |value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    items.iter().filter_map(Value::as_str)
}
