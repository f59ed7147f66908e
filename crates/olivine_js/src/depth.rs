//! Keeps deep input from overflowing the stack.
//!
//! oxc recurses with no limit, and not only at brackets: `!`, arrows and ternaries chain too. No scan
//! can find the depth without parsing, since strings and regexes hide brackets. But every level costs
//! a token, so the parser gets a stack that is large enough for one level a token. Pages that it never
//! touches cost nothing. The tree's real depth is checked afterwards, which bounds every later walk.

use olivine_base::byte_set::{ByteSet, for_each_block};
use olivine_base::{Diagnostic, Span, limits};
use oxc_ast::AstKind;
use oxc_ast::ast::Expression;
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

const UNOPTIMIZED_FACTOR: usize = if cfg!(debug_assertions) { 4 } else { 1 };
const PARSER_BYTES_PER_TOKEN: usize = 2560 * UNOPTIMIZED_FACTOR;
const WALK_BYTES_PER_LEVEL: usize = 1024 * UNOPTIMIZED_FACTOR;
/// Room for the frames above and below the recursion.
const MARGIN: usize = 64 << 10;
/// Up to this length, taking each byte for a token is cheaper than counting.
const SHORT_SOURCE: usize = 256;
/// So many brackets left open are nesting, not the content of strings. Refusing them unparsed saves
/// the memory that the parser's stack would take.
const HOPELESS_BRACKETS: usize = limits::SCRIPT_DEPTH * 16;

#[cfg(not(target_family = "wasm"))]
fn with_stack<R>(bytes: usize, run: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(bytes + MARGIN, bytes + MARGIN, run)
}

/// WebAssembly cannot switch its call stack. An overflow traps, and the JavaScript side recovers.
#[cfg(target_family = "wasm")]
fn with_stack<R>(_bytes: usize, run: impl FnOnce() -> R) -> R {
    let _ = MARGIN;
    run()
}

/// Runs a recursive walk over the tree that this crate parsed from `source`, on a stack that is deep
/// enough for it. `walk` must not call into a JavaScript engine, which cannot run on another stack.
pub fn with_stack_for<R>(source: &str, walk: impl FnOnce() -> R) -> R {
    with_stack(source.len().min(limits::SCRIPT_DEPTH) * WALK_BYTES_PER_LEVEL, walk)
}

/// Runs `parse` on a deep enough stack, then `walk`s its tree if that could be past the depth limit.
pub(crate) fn guarded<T>(
    source: &str,
    parse: impl FnOnce() -> Result<T, Diagnostic>,
    walk: impl FnOnce(&mut DepthGauge, &T),
) -> Result<T, Diagnostic> {
    let tokens = if source.len() <= SHORT_SOURCE { source.len() } else { count_tokens(source.as_bytes()) };
    if tokens > limits::SCRIPT_TOKENS {
        let message = format!("The script has more than the limit of {} tokens.", limits::SCRIPT_TOKENS);
        return Err(Diagnostic::error(message, Span::at(0)));
    }
    if tokens > HOPELESS_BRACKETS
        && let Some(offset) = find_hopeless_bracket(source.as_bytes())
    {
        return Err(too_deep(offset as u32));
    }
    with_stack(tokens * PARSER_BYTES_PER_TOKEN, || {
        let tree = parse()?;
        let mut gauge = DepthGauge::default();
        if tokens > limits::SCRIPT_DEPTH {
            walk(&mut gauge, &tree);
        }
        gauge.too_deep_at.map_or(Ok(tree), |offset| Err(too_deep(offset)))
    })
}

/// TypeScript tries each `a < b` as the start of type arguments, and goes back if they do not close. So
/// in `[a < b, c < d, …]` it reads the rest of the list at each item, and keeps all that it has built.
pub(crate) fn check_angle_brackets(source: &str) -> Result<(), Diagnostic> {
    let bytes = source.as_bytes();
    if bytes.len() < limits::TYPE_DEPTH * 2 || memchr::memchr_iter(b'<', bytes).count() <= limits::TYPE_DEPTH
    {
        return Ok(());
    }
    let mut open = 0usize;
    for (at, pair) in bytes.windows(2).enumerate() {
        match pair {
            // A ruler in a comment opens nothing.
            [b'<', b'<'] => {}
            [b'<', _] => open += 1,
            [b'>', _] => open = open.saturating_sub(1),
            [b';' | b')' | b'=', _] | [b'&', b'&'] | [b'|', b'|'] => open = 0,
            _ => {}
        }
        if open > limits::TYPE_DEPTH {
            return Err(limits::too_deep("Angle brackets", limits::TYPE_DEPTH, Span::at(at as u32)));
        }
    }
    Ok(())
}

fn too_deep(offset: u32) -> Diagnostic {
    limits::too_deep("Expressions and statements", limits::SCRIPT_DEPTH, Span::at(offset))
}

/// Whether a parser's `error` is about the limit of depth, and not about the syntax.
pub fn is_too_deep(error: &Diagnostic) -> bool {
    error.message == too_deep(0).message
}

/// At least the number of tokens: one for each run of letters and one for each other visible character.
fn count_tokens(bytes: &[u8]) -> usize {
    const LETTERS: ByteSet = ByteSet::with_ranges(b"", &[b'a'..=b'z', b'A'..=b'Z']);
    const DIGITS: ByteSet = ByteSet::with_ranges(b"", &[b'0'..=b'9']);
    // Bytes outside ASCII can only continue a name or separate two, which the next one pays for.
    const VISIBLE: ByteSet = ByteSet::with_ranges(b"", &[b'!'..=0x7F]);
    let (mut count, mut was_letter) = (0, 0);
    for_each_block(bytes, |_, block| {
        let letters = LETTERS.members(block);
        let continued = (letters << 1 | was_letter) & (letters | DIGITS.members(block));
        count += (VISIBLE.members(block) & !continued).count_ones() as usize;
        was_letter = letters >> 63;
    });
    count
}

fn find_hopeless_bracket(bytes: &[u8]) -> Option<usize> {
    let mut open = 0usize;
    bytes.iter().position(|byte| {
        match byte {
            b'(' | b'[' | b'{' => open += 1,
            b')' | b']' | b'}' => open = open.saturating_sub(1),
            _ => {}
        }
        open > HOPELESS_BRACKETS
    })
}

/// Finds the first node that lies past the depth limit.
#[derive(Default)]
pub(crate) struct DepthGauge {
    depth: usize,
    too_deep_at: Option<u32>,
}

impl<'a> Visit<'a> for DepthGauge {
    /// The parser builds a long `a + b + c` in a loop, and WebAssembly has no stack to walk all of it.
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        if self.too_deep_at.is_none() {
            walk::walk_expression(self, expression);
        }
    }

    fn enter_node(&mut self, node: AstKind<'a>) {
        self.depth += 1;
        if self.depth > limits::SCRIPT_DEPTH && self.too_deep_at.is_none() {
            self.too_deep_at = Some(node.span().start);
        }
    }

    fn leave_node(&mut self, _: AstKind<'a>) {
        self.depth -= 1;
    }
}
