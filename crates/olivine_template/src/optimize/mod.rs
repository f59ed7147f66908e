//! The option `optimize`. It has no counterpart in the official compiler.
//!
//! Each pass takes the finished code of a back end, and gives code that shows the same with less work: [`client`]
//! skips the rows and components that have not changed, and [`server`] joins strings where objects were made only to
//! be normalised. What a pass cannot be sure of stays as it is. `docs/optimize.md` says what they assume.

mod client;
mod expressions;
mod forms;
mod opt_out;
mod runtime;
mod server;

use olivine_base::Diagnostic;

use self::forms::Forms;
use self::opt_out::OptOut;
use crate::decision::Decision;
use crate::options::Options;
use crate::render::Builder;
use crate::render::ir::{Js, NodeCodes};

/// Why `optimize` is not honoured with these options, if it is set.
pub(crate) fn check_options(options: &Options<'_>) -> Option<Diagnostic> {
    let left_out =
        |message| Some(Diagnostic::warning(message, None).with_name(Diagnostic::OPTIMIZER_LEFT_OUT));
    match options {
        _ if !options.optimize || options.ssr => None,
        _ if options.vapor && options.target.has_vapor() => {
            left_out("The optimiser leaves Vapor components as they are: they update only what has changed.")
        }
        _ if options.compat.is_some() => left_out(
            "Under @vue/compat, the optimiser only changes the server's code, since the runtime rewrites vnodes.",
        ),
        _ if !options.prefixes() => {
            Some(Diagnostic::error("The option `optimize` needs prefixed identifiers, or module mode.", None))
        }
        _ => None,
    }
}

/// The optimised form of `body`, and what was decided about each loop and component.
pub(crate) fn optimize<'a>(
    build: &mut Builder<'a, '_>,
    codes: &NodeCodes<'a>,
    body: Js<'a>,
) -> (Js<'a>, Vec<Decision>) {
    let unsupported = check_options(build.options);
    let is_left_out = unsupported.is_some() || build.report.diagnostics.iter().any(Diagnostic::is_error);
    build.report.diagnostics.extend(unsupported);
    let forms = Forms { arena: build.arena, codes, is_production: build.options.production };
    match OptOut::of(build.cursor.root).filter(|_| !is_left_out) {
        None => (body, Vec::new()),
        Some(opt_out) if build.options.ssr => (server::optimize(build, forms, &opt_out, body), Vec::new()),
        Some(opt_out) => client::optimize(build, forms, &opt_out, body),
    }
}
