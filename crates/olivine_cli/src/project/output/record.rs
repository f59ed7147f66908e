//! Tells Olivine's outputs from the files of the user, in an output folder that lies among the sources.
//!
//! The record has a line of JSON for each output: its path, and the hash of its content. A line is added before its
//! file is replaced, so that a build which is killed leaves no output unlisted. The outputs of components need no
//! line, as they can be recognised.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::write::{self, unwritable};
use crate::compile::Content;
use crate::project::layout::{component_of, output_name};
use crate::report::Problem;
use crate::source::unreadable;

const NAME: &str = ".olivine-outputs";

pub struct Record<'p> {
    folder: &'p Path,
    /// The contents that each output may have.
    earlier: HashMap<String, Vec<u64>>,
    /// Nobody keeps sources in a folder called `dist`, but tools do work on what is there.
    is_dist: bool,
    has_record: bool,
    added: Mutex<Added>,
}

#[derive(Default)]
struct Added {
    entries: Vec<(String, u64)>,
    file: Option<File>,
}

impl<'p> Record<'p> {
    pub fn open(folder: &'p Path) -> Self {
        let text = fs::read_to_string(folder.join(NAME));
        let mut earlier = HashMap::<_, Vec<_>>::new();
        for (name, hash) in
            text.iter().flat_map(|text| text.lines()).flat_map(serde_json::from_str::<(String, u64)>)
        {
            earlier.entry(name).or_default().push(hash);
        }
        let (is_dist, has_record) = (folder.ends_with("dist"), text.is_ok());
        let record = Self { folder, earlier, is_dist, has_record, added: Mutex::default() };
        if is_dist && !has_record { record.adopt_all() } else { record }
    }

    /// Takes every file in the folder for an output: Olivine 0.1.0 kept no record.
    fn adopt_all(mut self) -> Self {
        let files = write::files_under(self.folder).filter(|path| !is_output_of_component(path));
        self.earlier = files.map(|path| (self.name_of(&path), vec![0])).collect();
        self
    }

    fn path(&self) -> PathBuf {
        self.folder.join(NAME)
    }

    fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(self.folder).unwrap_or(path).to_string_lossy().replace('\\', "/")
    }

    /// Whether there is nothing at `path`, or an output.
    pub fn may_replace(&self, path: &Path) -> bool {
        let is_listed =
            |hashes: &Vec<u64>| self.is_dist || hash_file(path).is_ok_and(|hash| hashes.contains(&hash));
        path.symlink_metadata().is_err()
            || self.earlier.get(&self.name_of(path)).is_some_and(is_listed)
            || self.is_dist && component_of(path).is_some()
            || is_output_of_component(path)
    }

    pub fn add(&self, path: &Path, content: &Content) -> Result<(), Problem> {
        let hash = match content {
            Content::Text(text) => xxh3_64(text.as_bytes()),
            Content::CopyOf(original) => hash_file(original).map_err(|error| unreadable(original, &error))?,
        };
        let name = self.name_of(path);
        if self.has_record && self.earlier.get(&name).is_some_and(|hashes| *hashes == [hash]) {
            return Ok(());
        }
        let mut added = self.added.lock().unwrap_or_else(PoisonError::into_inner);
        self.append(&mut added.file, &line(&name, hash)).map_err(|error| unwritable(&self.path(), &error))?;
        added.entries.push((name, hash));
        Ok(())
    }

    fn append(&self, file: &mut Option<File>, text: &str) -> io::Result<()> {
        let file = match file {
            Some(file) => file,
            None => {
                fs::create_dir_all(self.folder)?;
                let file = file.insert(File::options().create(true).append(true).open(self.path())?);
                let adopted = self.earlier.keys().filter(|_| !self.has_record);
                file.write_all(adopted.map(|name| line(name, 0)).collect::<String>().as_bytes())?;
                file
            }
        };
        file.write_all(text.as_bytes())
    }

    /// Leaves one line for each output that exists, in an order that does not depend on the threads.
    pub fn close(self) -> Result<(), Problem> {
        let path = self.path();
        let mut all: BTreeMap<_, _> = self.earlier.into_iter().collect();
        for (name, hash) in self.added.into_inner().unwrap_or_else(PoisonError::into_inner).entries {
            all.entry(name).or_default().push(hash);
        }
        let mut text = String::new();
        for (name, hashes) in all {
            let file = self.folder.join(&name);
            // The last one was never written if its source then failed.
            let present =
                (hashes.len() > 1).then(|| hash_file(&file).ok().filter(|hash| hashes.contains(hash)));
            let hash = present.flatten().or(hashes.last().copied()).filter(|_| file.exists());
            text.extend(hash.map(|hash| line(&name, hash)));
        }
        if text.is_empty() {
            // There may be none.
            let _ = fs::remove_file(path);
            return Ok(());
        }
        let content = Content::Text(text);
        if write::is_same(&path, &content) { Ok(()) } else { write::stage(&path, &content)?.commit() }
    }
}

/// Whether `path` is named after a component whose module is there, with the variable that only a compiler writes.
fn is_output_of_component(path: &Path) -> bool {
    let module = component_of(path).and_then(|component| fs::read_to_string(output_name(&component)).ok());
    module.is_some_and(|code| code.contains("_sfc_"))
}

fn line(name: &str, hash: u64) -> String {
    format!("{}\n", serde_json::json!([name, hash]))
}

fn hash_file(path: &Path) -> io::Result<u64> {
    let mut hasher = Xxh3::new();
    io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok(hasher.digest())
}
