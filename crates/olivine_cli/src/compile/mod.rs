//! Turns one source file into the files that stand for it in the output. Nothing here writes.

mod component;
mod imports;
mod resolve;
mod script;
mod style;
mod url;

use std::path::{Path, PathBuf};

use olivine::SourceMap;

pub use self::resolve::Resolver;
use crate::project::Project;
use crate::project::layout::Kind;
use crate::project::walk::Found;
use crate::report::Problem;
use crate::source::Source;

/// What goes in an output file.
pub enum Content {
    Text(String),
    CopyOf(PathBuf),
}

/// The work on one file.
pub struct Job<'p> {
    project: &'p Project,
    found: &'p Found,
    path: &'p Path,
    /// Each has the path that it would have if the output were written among the sources.
    pub outputs: Vec<(PathBuf, Content)>,
    pub problems: Vec<Problem>,
    /// The other files that were read.
    pub dependencies: Vec<PathBuf>,
}

pub fn compile<'p>(project: &'p Project, found: &'p Found, path: &'p Path) -> Job<'p> {
    let (outputs, problems, dependencies) = Default::default();
    let mut job = Job { project, found, path, outputs, problems, dependencies };
    if let Err(problem) = olivine_base::stack::with_room_for_markup(|| job.run()) {
        job.problems.push(problem);
    }
    job
}

/// The error for what only a bundler can do. `what` is a plural, such as "Styles in less".
fn needs_bundler(what: &str) -> String {
    format!("{what} need a bundler. Build with Vite or webpack, and give it olivine/compiler-sfc.")
}

impl Job<'_> {
    fn run(&mut self) -> Result<(), Problem> {
        let path = self.path;
        let read = || Source::read(path).map(Source::with_unix_line_ends);
        match Kind::of(path) {
            Kind::Component => self.component(&read()?),
            Kind::TypeScript => self.typescript(&read()?),
            Kind::JavaScript => self.javascript(&read()?),
            Kind::Sass => self.sass_sheet(&read()?),
            Kind::Css => self.css_sheet(),
            Kind::Asset => self.outputs.push((path.to_owned(), Content::CopyOf(path.to_owned()))),
            Kind::Include => {}
            Kind::Foreign => {
                let extension = path.extension().unwrap_or_default().display();
                return Err(Problem::error(path, needs_bundler(&format!(".{extension} files"))));
            }
        }
        Ok(())
    }

    /// Adds a script or a style sheet to the outputs, with its map if it has one.
    fn emit(&mut self, path: PathBuf, mut code: String, map: Option<SourceMap>) {
        if let Some(mut map) = map {
            // The map holds the source's text. A path to the file would depend on where the output is.
            map.sources = vec![self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()];
            let map_path = path.with_added_extension("map");
            let url = url::in_comment(&map_path);
            code += &match Kind::of(&path) {
                Kind::Css => format!("\n/*# sourceMappingURL={url} */\n"),
                _ => format!("\n//# sourceMappingURL={url}\n"),
            };
            self.outputs.push((map_path, Content::Text(map.to_json())));
        }
        self.outputs.push((path, Content::Text(code)));
    }
}
