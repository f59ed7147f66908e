//! The `olivine` command.
//!
//! `build` takes the `files` of a project, runs `compile` on each and writes the results. `report` shows the errors
//! and the warnings.

mod args;
mod build;
mod compile;
mod files;
mod report;
mod sass;
mod source;
mod status;
mod template;
pub mod threads;
mod verify;
mod versions;

use std::ffi::OsString;
use std::iter;

use clap::Parser;

use self::args::Command;
pub use self::sass::Launcher;
pub use self::versions::{Answer, Finder, Question};

/// How a run ended.
pub enum Ending {
    /// With this exit status.
    Status(u8),
    /// The caller has to compare the files that this JSON lists, as that takes Node.
    Verify(String),
}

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
    let status = |status| Ending::Status(status as u8);
    let ending = match command {
        Command::Template(args) => olivine_base::stack::with_room_for_markup(|| template::run(&args))
            .unwrap_or_else(|error| Err(error.message))
            .map(status),
        Command::Build(args) => build::build(args, launcher).map(status),
        Command::Check(args) => build::check(args, launcher).map(status),
        Command::Verify(args) => verify::request(&args).map(Ending::Verify),
        Command::SassWorker => sass::serve().map(status),
    };
    ending.unwrap_or_else(|message| {
        report::say(&format!("error: {message}"));
        Ending::Status(2)
    })
}
