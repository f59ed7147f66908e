//! Sass, in processes of its own.
//!
//! Sass is a programming language: a style can loop for ever, or recurse until the stack overflows. A
//! thread can be saved from neither, while a process that ends takes only that one file with it.
//!
//! sasso compiles each style. It refuses a few valid ones, such as those that reach one mixin through two
//! `@use … as *` rules, so the npm command gives what it refuses to the project's Dart Sass, in `js/command/sass.ts`.

mod worker;

use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use olivine::{Diagnostic, Span};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::worker::serve;

/// A program and its first arguments, which start this command again. If it is empty, the running program does.
pub type Launcher = Vec<PathBuf>;

/// How long one style may take. `js/command/sass.ts` has the same limit.
const SECONDS: u64 = 10;

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub path: String,
    /// The Sass, which may be only a part of the file.
    pub text: String,
    pub is_indented: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Reply {
    /// `None` if there is an error among the messages.
    pub css: Option<String>,
    pub messages: Vec<Message>,
    pub dependencies: Vec<String>,
}

/// An error or a warning of Sass.
#[derive(Serialize, Deserialize)]
pub struct Message {
    pub is_error: bool,
    pub text: String,
    /// The file that the request's Sass has loaded, if the message is about one.
    pub file: Option<String>,
    /// Both count from 0, and the column in characters.
    pub line: usize,
    pub column: usize,
}

impl Message {
    /// The same with a place in bytes, where `sass` is the text that it is about.
    pub fn to_diagnostic(&self, sass: &str) -> Diagnostic {
        let line_start: usize = sass.split_inclusive('\n').take(self.line).map(str::len).sum();
        let before = sass[line_start..].chars().take(self.column);
        let place = Span::at((line_start + before.map(char::len_utf8).sum::<usize>()) as u32);
        if self.is_error {
            Diagnostic::error(&self.text, place)
        } else {
            Diagnostic::warning(&self.text, place)
        }
    }
}

/// The two compilers.
pub struct Sass {
    built_in: Pool,
    of_project: Option<Pool>,
}

impl Sass {
    pub fn new(launcher: &Launcher) -> Self {
        let pool = |command| Pool { command, idle: Mutex::default() };
        let own = if launcher.is_empty() { &Vec::from_iter(std::env::current_exe()) } else { launcher };
        let of_project = match &launcher[..] {
            [runtime @ .., script] => Some(pool([runtime, &[script.with_file_name("sass.js")]].concat())),
            [] => None,
        };
        Self { built_in: pool([own, &["sass-worker".into()][..]].concat()), of_project }
    }

    /// An `Err` says why there is no reply.
    pub fn compile(&self, request: &Request) -> Result<Reply, String> {
        let reply = self.compile_quickly(request)?;
        let second =
            self.of_project.as_ref().filter(|_| reply.css.is_none()).map(|pool| pool.compile(request));
        // It has nothing to say if the project has no Sass.
        let second = second.transpose()?.filter(|it| it.css.is_some() || !it.messages.is_empty());
        Ok(second.unwrap_or(reply))
    }

    /// The reply of sasso alone.
    pub fn compile_quickly(&self, request: &Request) -> Result<Reply, String> {
        self.built_in.compile(request)
    }
}

/// Workers are started when first needed, at most one for each thread.
struct Pool {
    /// The program and its arguments.
    command: Vec<PathBuf>,
    idle: Mutex<Vec<Worker>>,
}

impl Pool {
    fn compile(&self, request: &Request) -> Result<Reply, String> {
        let idle = self.idle().pop();
        let mut worker = idle
            .map_or_else(|| Worker::start(&self.command), Ok)
            .map_err(|error| format!("Cannot start Sass: {error}."))?;
        let reply = send(&mut worker.input, request).and_then(|()| receive(&mut worker.output));
        let reply = reply.map_err(|_| {
            format!("Sass gave up on this style: it nests or recurses too deeply, or takes over {SECONDS} seconds.")
        })?;
        self.idle().push(worker);
        Ok(reply)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Worker {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Worker {
    fn start(line: &[PathBuf]) -> io::Result<Self> {
        let mut command = Command::new(&line[0]);
        command.args(&line[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn()?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        Ok(Self { process, input, output: BufReader::new(output) })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Each message is one line of JSON.
fn send(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    output.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

fn receive<T: DeserializeOwned>(input: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    input.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}
