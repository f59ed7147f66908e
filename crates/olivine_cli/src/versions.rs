//! Finds the Vue that a file will run on, in the order of `docs/versions.md`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs, io};

use olivine::{Fixes, Target};
use serde_json::Value;

use crate::Fatal;
use crate::args::TargetFlags;
use crate::report::{self, display};

const VARIABLE: &str = "OLIVINE_VUE_VERSION";
const FIXES_VARIABLE: &str = "OLIVINE_BUG_FOR_BUG";

/// A Vue, none, or why its version cannot be read.
type Lookup = Result<Option<Target>, String>;

pub struct Versions {
    flag: Option<Target>,
    variable: Option<Target>,
    fixes_off: Fixes,
    by_folder: Mutex<HashMap<PathBuf, Lookup>>,
    warned: Mutex<HashSet<String>>,
}

impl Versions {
    pub fn new(flags: &TargetFlags) -> Result<Self, Fatal> {
        let variable = env::var_os(VARIABLE).filter(|value| !value.is_empty());
        let variable =
            variable.map(|value| parse(&value.to_string_lossy(), &format!("the variable {VARIABLE}")));
        Ok(Self {
            flag: flags.vue_version.as_ref().map(|version| parse(version, "--vue-version")).transpose()?,
            variable: variable.transpose()?,
            fixes_off: fixes_off(flags)?,
            by_folder: Mutex::default(),
            warned: Mutex::default(),
        })
    }

    /// The version that the flag names.
    pub fn flag(&self) -> Option<Target> {
        self.flag
    }

    /// Forgets which Vue is installed where.
    pub fn forget(&mut self) {
        self.by_folder = Mutex::default();
    }

    /// The Vue of the files in `folder`, whichever its major version.
    pub fn of_any_major(&self, folder: &Path) -> Result<Target, String> {
        Ok(self.first(folder, |_| true)?.unwrap_or_default().bug_for_bug(self.fixes_off))
    }

    /// The target for Vue 2's compiler or for Vue 3's. A project that is moving to Vue 3 has both, and each takes
    /// the first version that is its own.
    pub fn of_major(&self, folder: &Path, is_vue2: bool) -> Result<Target, String> {
        let own = self.first(folder, |target| target.is_vue2() == is_vue2)?;
        if own.is_none() && !is_vue2 && self.first(folder, |_| true)?.is_some() {
            self.warn("This project has Vue 2, which cannot run what is compiled here for Vue 3.".to_owned());
        }
        Ok(own.unwrap_or_default().bug_for_bug(self.fixes_off))
    }

    fn first(&self, folder: &Path, suits: impl Fn(&Target) -> bool) -> Lookup {
        let mut found = self.flag.into_iter().chain(self.variable).find(&suits);
        if found.is_none() {
            found = self.nearest(folder)?.filter(&suits);
        }
        if found.is_none() {
            found = self.nearest(report::working_folder())?.filter(&suits);
        }
        found.and_then(Target::warning).into_iter().for_each(|warning| self.warn(warning));
        Ok(found)
    }

    /// The Vue that Node would load from `folder`.
    fn nearest(&self, folder: &Path) -> Lookup {
        let mut known = self.by_folder.lock().unwrap_or_else(PoisonError::into_inner);
        let look_up = || {
            let installed = folder.ancestors().find_map(|folder| installed_in(folder).transpose());
            installed.transpose().map(|installed| installed.or_else(|| declared_vue2(folder)))
        };
        known.entry(folder.to_owned()).or_insert_with(look_up).clone()
    }

    fn warn(&self, warning: String) {
        let line = format!("warning: {warning}");
        if self.warned.lock().unwrap_or_else(PoisonError::into_inner).insert(warning) {
            report::say(&line);
        }
    }
}

fn parse(version: &str, origin: &str) -> Result<Target, String> {
    Target::parse(version).map_err(|error| format!("Cannot read the version of Vue from {origin}: {error}"))
}

fn fixes_off(flags: &TargetFlags) -> Result<Fixes, String> {
    let (names, origin) = match &flags.bug_for_bug {
        Some(names) => (names.clone(), "--bug-for-bug"),
        None => {
            (env::var_os(FIXES_VARIABLE).unwrap_or_default().to_string_lossy().into_owned(), FIXES_VARIABLE)
        }
    };
    Fixes::parse(&names).map_err(|error| format!("Cannot read {origin}: {error}"))
}

fn read_json(path: &Path) -> io::Result<Value> {
    Ok(serde_json::from_str(fs::read_to_string(path)?.trim_start_matches('\u{feff}'))?)
}

/// pnpm and workspaces link each package's own Vue into its folder, so the nearest is the right one.
fn installed_in(folder: &Path) -> Lookup {
    let manifest = folder.join("node_modules/vue/package.json");
    match read_json(&manifest) {
        Ok(json) => parse(json["version"].as_str().unwrap_or_default(), &display(&manifest)).map(Some),
        Err(_) if !manifest.exists() => Ok(None),
        Err(error) => Err(format!("Cannot read the version of Vue from {}: {error}.", display(&manifest))),
    }
}

/// A commit hook may run where nothing is installed. The range in `package.json` still tells Vue 2 from Vue 3.
fn declared_vue2(folder: &Path) -> Option<Target> {
    let manifest = folder.ancestors().find_map(|folder| read_json(&folder.join("package.json")).ok())?;
    let range = ["dependencies", "devDependencies"].iter().find_map(|list| manifest[list]["vue"].as_str())?;
    let is_vue2 =
        !range.contains('|') && range.trim_start_matches(['^', '~', '=']).split('.').next() == Some("2");
    Target::parse("2.7").ok().filter(|_| is_vue2)
}
