//! Writes the code out, laid out as the official compiler does.
//! Official: `generate`.

mod expressions;
mod module;
mod nodes;
mod printer;

use olivine_base::{Diagnostic, Span, limits};

use super::ir::{Js, NodeCodes};
use crate::analysis::module::Module;
use crate::ast::Root;
use crate::helpers::Helper;
use crate::options::Options;
use crate::output::buffer::Buffer;
use crate::output::{Output, Parts};
pub(crate) use nodes::branch_placeholder;
use printer::Printer;

pub(crate) fn print<'a>(
    root: &Root<'_>,
    body: Option<Js<'a>>,
    codes: &NodeCodes<'a>,
    module: &Module<'a>,
    hoists: &[Js<'a>],
    options: &Options<'_>,
    diagnostics: Vec<Diagnostic>,
) -> Output {
    let buffer = Buffer::new(root.content_size(), options.source_map);
    let mut printer =
        Printer { options, codes, buffer, diagnostics, parts: Parts::default(), is_hoisting: false };
    printer.preamble(module, hoists);
    let mut preamble = String::new();
    if options.inline {
        preamble = printer.buffer.code.clone();
        printer.buffer.code.clear();
        printer.buffer.mappings.clear();
    }
    printer.render_function(module, body);
    let Printer { buffer: Buffer { mut code, mut mappings, .. }, mut diagnostics, mut parts, .. } = printer;
    if code.len().max(preamble.len()) > limits::OUTPUT_BYTES {
        diagnostics.push(limits::output_too_large(Span::at(0)));
        (code, preamble, mappings, parts) = Default::default();
    }
    let imports_unref = module.helpers.contains(Helper::Unref);
    Output { code, preamble, mappings, diagnostics, imports_unref, parts, ..Output::default() }
}
