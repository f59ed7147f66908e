//! The process that runs grass.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

use codemap::SpanLoc;
use grass::{ErrorKind, InputSyntax, Options};
use olivine::{Diagnostic, Span};

use super::{Reply, Request, SECONDS, color, packages, receive, send};
use crate::report::Problem;
use crate::source::Source;
use crate::{Fatal, Verdict};

const STACK_BYTES: usize = 32 << 20;

/// Answers requests until the parent goes away. Ending without an answer is how it reports a failure.
pub fn serve() -> Result<Verdict, Fatal> {
    while let Ok(request) = receive::<Request>(&mut io::stdin().lock()) {
        let (sender, replies) = mpsc::channel();
        // A new thread also frees the names that grass keeps for as long as its thread lives.
        let compiling =
            thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(compile(&request)).ok());
        let reply = compiling.ok().and_then(|_| replies.recv_timeout(Duration::from_secs(SECONDS)).ok());
        if reply.is_none_or(|reply| send(&mut io::stdout(), &reply).is_err()) {
            return Ok(Verdict::Faulty);
        }
    }
    Ok(Verdict::Sound)
}

fn compile(request: &Request) -> Reply {
    let path = Path::new(&request.path);
    let host = Host { request, read: RefCell::default(), problems: RefCell::default() };
    let load_paths: Vec<_> = path.ancestors().skip(1).map(|folder| folder.join("node_modules")).collect();
    let syntax = if request.is_indented { InputSyntax::Sass } else { InputSyntax::Scss };
    let options = Options::default().fs(&host).logger(&host).load_paths(&load_paths).input_syntax(syntax);
    let compile = || grass::from_path(path, &options).map_err(|error| Some(error.kind()));
    let css = catch_unwind(AssertUnwindSafe(compile)).unwrap_or(Err(None)).map_err(|error| match error {
        Some(ErrorKind::ParseError { message, loc, .. }) => {
            host.report(Diagnostic::error(message, None), &loc)
        }
        _ => host
            .problems
            .borrow_mut()
            .push(Problem::error(path, "grass, the Sass compiler, failed on this file.")),
    });
    let problems = host.problems.into_inner();
    let css = css.ok().filter(|_| !problems.iter().any(Problem::is_error));
    Reply { css, problems, dependencies: host.read.into_inner() }
}

/// Gives grass the request's Sass in place of its file, and notes what grass reads and says.
struct Host<'r> {
    request: &'r Request,
    read: RefCell<Vec<String>>,
    problems: RefCell<Vec<Problem>>,
}

impl std::fmt::Debug for Host<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.request.path)
    }
}

impl Host<'_> {
    fn in_package(&self, path: &Path) -> Option<PathBuf> {
        let read = self.read.borrow();
        packages::find(path, read.iter().rev().chain([&self.request.path]).map(Path::new))
    }

    fn report(&self, mut diagnostic: Diagnostic, place: &SpanLoc) {
        let file = &place.file;
        let [start, end] = [place.begin, place.end].map(|at| {
            let line_start = (file.line_span(at.line).low() - file.span.low()) as usize;
            let before = file.source()[line_start..].chars().take(at.column);
            line_start + before.map(char::len_utf8).sum::<usize>()
        });
        let Request { path, text, part, .. } = self.request;
        let (text, offset) = if file.name() == path { (&**text, part.start) } else { (file.source(), 0) };
        diagnostic.span = Some(Span::of(offset + start..offset + end));
        self.problems.borrow_mut().extend(Problem::locate(file.name().as_ref(), text, [diagnostic]));
    }
}

impl grass::Fs for Host<'_> {
    fn is_dir(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file() || color::is_module(path) || self.in_package(path).is_some()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == Path::new(&self.request.path) {
            return Ok(color::with_channel(self.request.text[self.request.part.clone()].into()).into());
        }
        if color::is_module(path) {
            return Ok(color::MODULE.into());
        }
        self.read.borrow_mut().push(path.to_string_lossy().into_owned());
        // grass panics if it is given an error, so it gets an empty file.
        let source = Source::read(path).map_err(|problem| self.problems.borrow_mut().push(problem));
        Ok(source
            .map(|source| color::with_channel(source.with_unix_line_ends().text).into())
            .unwrap_or_default())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        if color::is_module(path) {
            return Ok(color::PATH.into());
        }
        dunce::canonicalize(self.in_package(path).as_deref().unwrap_or(path))
    }
}

impl grass::Logger for Host<'_> {
    fn debug(&self, place: SpanLoc, message: &str) {
        self.warn(place, message);
    }

    fn warn(&self, place: SpanLoc, message: &str) {
        self.report(Diagnostic::warning(message, None), &place);
    }
}
