//! Finds the Vue that a file will run on, in the order of `docs/versions.md`. The npm package asks this too.

use std::path::Path;

use olivine::Target;

use super::installed::{Found, Installed, Package, parse};

/// The variable that names a version.
pub(super) const VARIABLE: &str = "OLIVINE_VUE_VERSION";

/// What is to be compiled, and where.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// The value of `OLIVINE_VUE_VERSION`, or nothing.
    pub variable: &'a str,
    /// The folder of the app that is being built.
    pub app: &'a Path,
    /// The folder of the file, unless the source has no name.
    pub file: Option<&'a Path>,
    /// The working folder.
    pub working_folder: &'a Path,
    /// Whether Vue 2's compiler asks, or Vue 3's. With `None`, the file's own Vue says which.
    pub is_vue2: Option<bool>,
}

/// The Vue to compile for.
pub struct Answer {
    /// Its target.
    pub target: Target,
    /// Why the code may not run on it.
    pub warning: Option<String>,
}

/// Finds projects' Vues, and remembers what it has read.
#[derive(Default)]
pub struct Finder(Installed);

impl Finder {
    /// The Vue for `question`, or why the one that was found cannot be used.
    pub fn find(&mut self, question: Question) -> Result<Answer, String> {
        let variable = of_variable(question.variable)?;
        let is_vue2 = match question.is_vue2.or(variable.map(Target::is_vue2)) {
            Some(is_vue2) => is_vue2,
            None => self.nearest(question)?.is_some_and(Target::is_vue2),
        };
        // A project that is moving to Vue 3 has both compilers, and each takes the first version that is its own.
        let found = match variable.filter(|target| target.is_vue2() == is_vue2) {
            None => self.of_project(question, is_vue2)?,
            named => named,
        };
        if let Some(target) = found {
            return Ok(Answer { target, warning: target.warning() });
        }
        if is_vue2 {
            return Ok(Answer { target: parse("2.7", "the default")?, warning: None });
        }
        let warning = self.nearest(question)?.map(|vue2| {
            format!(
                "This project has Vue {}, which cannot run what is compiled here for Vue 3. It needs olivine/vue2.",
                vue2.name()
            )
        });
        // A file will run on some Vue, which may be any. A nameless source outside a project will not.
        let is_in_project =
            question.file.is_some() || question.app.ancestors().any(|it| it.join("package.json").exists());
        Ok(Answer { target: if is_in_project { Target::any_3_5() } else { Target::default() }, warning })
    }

    /// The first Vue that the file has in sight, whichever its major version.
    fn nearest(&mut self, Question { app, file, working_folder, .. }: Question) -> Found {
        let mut folders = file.into_iter().chain([app, working_folder]);
        folders.find_map(|folder| self.0.at(folder).transpose()).transpose()
    }

    /// A bundler runs every file on the app's Vue, also that of a linked package which has another.
    fn of_project(&mut self, Question { app, file, working_folder, .. }: Question, is_vue2: bool) -> Found {
        let mut at = |folder| Ok::<_, String>(self.0.at(folder)?.filter(|it| it.is_vue2() == is_vue2));
        let Some(of_app) = at(app)? else {
            return file.into_iter().chain([working_folder]).find_map(|it| at(it).transpose()).transpose();
        };
        let Some(file) = file.filter(|file| file.starts_with(app)) else { return Ok(Some(of_app)) };
        let own = match at(file) {
            Ok(own) if own.is_none_or(|own| own == of_app) => return Ok(Some(of_app)),
            own => own,
        };
        // From the root of a workspace, any of its packages can be built as the app.
        let root =
            Package::read(app).filter(|it| it.has_workspaces() || app.join("pnpm-workspace.yaml").exists());
        Ok(match root.map(|root| root.vue_range().is_some()) {
            None => Some(of_app),
            // So can the root itself, and then the older one's code runs on both.
            Some(true) => own?.map(|own| own.or_older(of_app)),
            Some(false) => own?,
        })
    }
}

pub(super) fn of_variable(value: &str) -> Found {
    (!value.is_empty()).then(|| parse(value, format_args!("the variable {VARIABLE}"))).transpose()
}
