//! Writes the code out, laid out as the official compiler does.

mod expressions;
mod module;
mod nodes;
mod writer;

use olivine_base::{Diagnostic, Span, limits};

use super::ir::{Js, NodeCodes};
use super::module::Module;
use crate::ast::Root;
use crate::helpers::Helper;
use crate::options::Options;
use crate::output::Output;
use writer::Writer;

pub(crate) fn print<'a>(
    root: &Root<'_>,
    body: Option<Js<'a>>,
    codes: &NodeCodes<'a>,
    module: &Module<'a>,
    options: &Options<'_>,
    diagnostics: Vec<Diagnostic>,
) -> Output {
    let mut writer = Writer::new(root, codes, options, diagnostics);
    writer.preamble(module);
    let mut preamble = String::new();
    if options.inline {
        preamble = writer.code.clone();
        writer.code.clear();
        writer.mappings.clear();
    }
    writer.render_function(module, body);
    let Writer { mut code, mut mappings, mut diagnostics, mut parts, .. } = writer;
    if code.len().max(preamble.len()) > limits::OUTPUT_BYTES {
        diagnostics.push(limits::output_too_large(Span::at(0)));
        (code, preamble, mappings, parts) = Default::default();
    }
    let imports_unref = module.helpers.contains(Helper::Unref);
    Output { code, preamble, mappings, diagnostics, imports_unref, parts, ..Output::default() }
}
