//! The `olivine` command as a program of its own. The npm package runs the same library from its addon.

use std::process::ExitCode;

use olivine_cli::{Ending, run};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match run(std::env::args_os().skip(1), Vec::new()) {
        Ending::Status(status) => ExitCode::from(status),
        Ending::Verify(_) => {
            eprintln!(
                "error: `verify` runs the official compiler, which needs Node. Run `npx olivine verify`."
            );
            ExitCode::from(2)
        }
    }
}
