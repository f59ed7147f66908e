//! The `olivine` command.
//!
//! `project` finds the files, runs `compile` on each and writes the results; `report` shows the faults.

mod args;
mod compile;
mod project;
mod report;
mod sass;
mod source;
mod template;
pub mod threads;
mod verify;
mod versions;

use std::ffi::OsString;
use std::iter;
use std::path::PathBuf;

use clap::Parser;

use self::args::Command;
use self::report::Problem;
pub use self::versions::{Answer, Finder, Question};

/// A program and its first arguments, which start this command again. If it is empty, the running program does.
pub type Launcher = Vec<PathBuf>;

/// How a run ended.
pub enum Ending {
    /// With this exit status.
    Status(u8),
    /// The caller has to compare the files that this JSON lists, as that takes Node.
    Verify(String),
}

/// How a command that could do its work ended.
#[derive(Clone, Copy)]
enum Verdict {
    Sound,
    Faulty,
}

impl Verdict {
    fn of<'p>(problems: impl IntoIterator<Item = &'p Problem>) -> Self {
        if problems.into_iter().any(Problem::is_error) { Self::Faulty } else { Self::Sound }
    }
}

/// Why a command could not do its work at all, as a sentence for the user.
type Fatal = String;

/// Runs the command with `arguments`, which do not start with its name.
pub fn run(arguments: impl Iterator<Item = OsString>, launcher: Launcher) -> Ending {
    let command = match Command::try_parse_from(iter::once("olivine".into()).chain(arguments)) {
        Ok(command) => command,
        // This is also how --help and --version end.
        Err(error) => {
            let _ = error.print();
            return Ending::Status(error.exit_code() as u8);
        }
    };
    let status = |verdict| Ending::Status(u8::from(matches!(verdict, Verdict::Faulty)));
    let ending = match command {
        Command::Template(args) => olivine_base::stack::with_room_for_markup(|| template::run(&args))
            .unwrap_or_else(|error| Err(error.message))
            .map(status),
        Command::Build(args) => project::build(args, launcher).map(status),
        Command::Check(args) => project::check(args, launcher).map(status),
        Command::Verify(args) => verify::request(&args).map(Ending::Verify),
        Command::SassWorker => sass::serve().map(status),
    };
    ending.unwrap_or_else(|message| {
        report::say(&format!("error: {message}"));
        Ending::Status(2)
    })
}
