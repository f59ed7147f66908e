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

use std::process::ExitCode;

use clap::Parser;

use self::args::Command;
use self::report::Problem;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Template(args) => olivine_base::stack::with_room_for_markup(|| template::run(&args)),
        Command::Build(args) => project::build(args),
        Command::Check(args) => project::check(args),
        Command::SassWorker => sass::serve(),
    };
    match result {
        Ok(Verdict::Sound) => ExitCode::SUCCESS,
        Ok(Verdict::Faulty) => ExitCode::from(1),
        Err(message) => {
            report::say(&format!("error: {message}"));
            ExitCode::from(2)
        }
    }
}
