//! Calls oxc, under the [depth guard](crate::depth).

use olivine_base::{Diagnostic, Span, limits};
use oxc_allocator::Allocator;
use oxc_ast::ast::{Expression, Program};
use oxc_ast_visit::Visit;
use oxc_diagnostics::OxcDiagnostic;
use oxc_parser::{ParseOptions, Parser};

use crate::depth;
use crate::dialect::Dialect;

/// oxc skips these like spaces, as TypeScript does. JavaScript engines refuse them.
const FALSE_SPACES: [char; 2] = ['\u{85}', '\u{200b}'];

/// Trees have no nodes for parentheses, like Babel's, whose spans the official output depends on.
fn parser<'a>(allocator: &'a Allocator, source: &'a str, dialect: Dialect) -> Parser<'a> {
    let (preserve_parens, enable_ident_hashes) = (dialect.for_semantic, dialect.for_semantic);
    let options = ParseOptions { preserve_parens, enable_ident_hashes, ..ParseOptions::default() };
    Parser::new(allocator, source, dialect.source_type()).with_options(options)
}

fn convert(error: &OxcDiagnostic) -> Diagnostic {
    let label = error.labels.iter().find(|label| label.primary()).or(error.labels.first());
    let span = label.map_or(Span::at(0), |label| Span::new(label.offset(), label.offset() + label.len()));
    Diagnostic::error(error.message.to_string(), span)
}

/// Parses a whole script, or gives its first syntax error.
///
/// The tree has no `ParenthesizedExpression` nodes, and its names carry no hashes: compare them as `str`.
pub fn parse_program<'a>(
    allocator: &'a Allocator,
    source: &'a str,
    dialect: Dialect,
) -> Result<Program<'a>, Diagnostic> {
    let parse = || parse_harmless_program(allocator, source, dialect);
    depth::guarded(source, dialect, limits::SCRIPT_DEPTH, parse, |gauge, program| {
        gauge.visit_program(program)
    })
}

/// The first syntax error of a script. No tree is kept, so it may be deeper than the limit.
pub fn syntax_error(allocator: &Allocator, source: &str, dialect: Dialect) -> Option<Diagnostic> {
    depth::guarded(
        source,
        dialect,
        usize::MAX,
        || parse_harmless_program(allocator, source, dialect),
        |_, _| {},
    )
    .err()
}

/// Like [`parse_program`], for a script that is known to fit this stack, and not to be read many times over.
pub(crate) fn parse_harmless_program<'a>(
    allocator: &'a Allocator,
    source: &'a str,
    dialect: Dialect,
) -> Result<Program<'a>, Diagnostic> {
    let parsed = parser(allocator, source, dialect).parse();
    let mut spaces = parsed.irregular_whitespaces.iter();
    let invisible = spaces.find(|span| span.source_text(source).starts_with(FALSE_SPACES)).map(|span| {
        Diagnostic::error("This invisible character is not white space.", Span::new(span.start, span.end))
    });
    parsed.diagnostics.first().map(convert).or(invisible).map_or(Ok(parsed.program), Err)
}

/// Parses text that is one expression, as [`parse_program`] parses a script.
pub fn parse_expression<'a>(
    allocator: &'a Allocator,
    source: &'a str,
    dialect: Dialect,
) -> Result<Expression<'a>, Diagnostic> {
    parse_expression_within(allocator, source, dialect, limits::SCRIPT_DEPTH)
}

pub(crate) fn parse_expression_within<'a>(
    allocator: &'a Allocator,
    source: &'a str,
    dialect: Dialect,
    most_levels: usize,
) -> Result<Expression<'a>, Diagnostic> {
    let parse =
        || parser(allocator, source, dialect).parse_expression().map_err(|errors| convert(&errors[0]));
    let expression = depth::guarded(source, dialect, most_levels, parse, |gauge, expression| {
        gauge.visit_expression(expression)
    })?;
    // Only the parse of a whole program tells whether these stand outside strings and comments.
    if !source.is_ascii() && source.contains(FALSE_SPACES) {
        parse_program(allocator, allocator.alloc_concat_strs_array(["(", source, "\n)"]), dialect)?;
    }
    Ok(expression)
}
