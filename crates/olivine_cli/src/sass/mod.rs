//! Sass, through the grass compiler, in processes of its own.
//!
//! Sass is a programming language: a style can loop for ever, or recurse until the stack overflows. A
//! thread can be saved from neither, while a process that ends takes only that one file with it.

mod color;
mod packages;
mod worker;

use std::io::{self, BufRead, BufReader, Write};
use std::ops::Range;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::worker::serve;
use crate::Launcher;
use crate::report::Problem;

/// How long one style may take.
const SECONDS: u64 = 10;

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub path: String,
    /// The whole file,
    pub text: String,
    /// and the bytes of it that are Sass.
    pub part: Range<usize>,
    pub is_indented: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    /// `None` if there is an error among the problems.
    pub css: Option<String>,
    pub problems: Vec<Problem>,
    pub dependencies: Vec<String>,
}

/// Workers are started when first needed, at most one for each thread.
pub struct Pool {
    launcher: Launcher,
    idle: Mutex<Vec<Worker>>,
}

impl Pool {
    pub fn new(launcher: Launcher) -> Self {
        Self { launcher, idle: Mutex::default() }
    }

    /// An `Err` says why there is no reply.
    pub fn compile(&self, request: &Request) -> Result<Reply, String> {
        let idle = self.idle().pop();
        let mut worker = idle
            .map_or_else(|| Worker::start(&self.launcher), Ok)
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
    fn start(launcher: &Launcher) -> io::Result<Self> {
        let mut command = Command::new(launcher.first().cloned().map_or_else(std::env::current_exe, Ok)?);
        command.args(launcher.iter().skip(1));
        command.arg("sass-worker").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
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
