//! The `olivine` command, for `npx olivine`.

use napi::Either;
use napi_derive::napi;
use olivine_cli::Ending;

/// Runs the command to its end. `launcher` is Node and the script, with which the command can start itself again.
///
/// Returns the exit status, or what `verify` is to compare.
#[napi(catch_unwind)]
pub fn run_command(arguments: Vec<String>, launcher: Vec<String>) -> Either<u32, String> {
    match olivine_cli::run(
        arguments.into_iter().map(Into::into),
        launcher.into_iter().map(Into::into).collect(),
    ) {
        Ending::Status(status) => Either::A(status.into()),
        Ending::Verify(request) => Either::B(request),
    }
}
