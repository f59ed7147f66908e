//! Turns a TypeScript module into JavaScript by overwriting its types with spaces.
//!
//! What remains keeps its line and its UTF-16 column, so a source map of the TypeScript holds for the
//! JavaScript too. Only the few constructs that become code (enums, namespaces, parameter properties,
//! `<T>x`) move the rest of their own line. The result means what `tsc` makes of the module with
//! `isolatedModules` and an ES2022 target.

mod classes;
mod containers;
mod edits;
mod modules;
mod visit;

use olivine_base::Diagnostic;
use oxc_allocator::Allocator;
use oxc_span::Span;
use rustc_hash::FxHashSet;

use self::edits::Edits;
use crate::{Dialect, parse_program, with_stack_for};

/// The JavaScript of a TypeScript module, without the imports that only types use. JSX stays as it is.
///
/// Decorators, `import x = require()` and `export =` are refused: they have no plain ES module form.
///
/// ```
/// assert_eq!(olivine_js::strip_types("let a: number = b!;", false)?, "let a         = b ;");
/// # Ok::<(), olivine_base::Diagnostic>(())
/// ```
pub fn strip_types(source: &str, jsx: bool) -> Result<String, Diagnostic> {
    let allocator = Allocator::with_capacity(source.len().min(1 << 20) * 8);
    let program = parse_program(&allocator, source, Dialect { jsx, ..Dialect::TS })?;
    let mut stripper = Stripper {
        edits: Edits::new(source),
        imported: FxHashSet::default(),
        scopes: vec![Scope::default()],
        container_depth: 0,
        error: None,
    };
    with_stack_for(source, || stripper.module(&program));
    stripper.error.map_or_else(|| Ok(stripper.edits.apply()), Err)
}

type Names<'a> = FxHashSet<&'a str>;

struct Stripper<'a> {
    edits: Edits<'a>,
    /// The names whose uses are tracked. Inside an enum or a namespace, all names are.
    imported: Names<'a>,
    scopes: Vec<Scope<'a>>,
    container_depth: usize,
    error: Option<Diagnostic>,
}

#[derive(Default)]
struct Scope<'a> {
    declared: Names<'a>,
    /// The names used as values, here and in the scopes inside.
    used: Names<'a>,
}

impl<'a> Stripper<'a> {
    fn refuse(&mut self, message: impl Into<String>, span: Span) {
        self.error.get_or_insert_with(|| Diagnostic::error(message, olivine_base::Span::from(span)));
    }

    fn scope(&mut self) -> &mut Scope<'a> {
        self.scopes.last_mut().expect("the module's scope is never closed")
    }

    fn is_tracked(&self, name: &str) -> bool {
        self.container_depth > 0 || self.imported.contains(name)
    }

    fn open_scope(&mut self) {
        self.scopes.push(Scope::default());
    }

    /// Returns the names that the scope uses and does not declare.
    fn close_scope(&mut self) -> Names<'a> {
        let Scope { declared, mut used } = self.scopes.pop().unwrap_or_default();
        if !used.is_empty() {
            used.retain(|name| !declared.contains(name));
            self.scope().used.extend(&used);
        }
        used
    }
}

#[cfg(test)]
mod tests {
    use super::strip_types;

    fn stripped(source: &str) -> String {
        strip_types(source, false).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn keeps_lines_and_utf16_columns() {
        assert_eq!(strip_types("f(a as '😀é'\r\n| 1, b)", false).unwrap(), "f(a         \r\n   , b)");
    }

    #[test]
    fn drops_the_imports_and_exports_of_types() {
        for (source, expected) in [
            ("import A, { b, type C, D } from 'x'; let d: D = b", "import { b, } from 'x'; let d = b"),
            ("import A, * as all from 'x'; A", "import A from 'x'; A"),
            ("import { A } from 'x'; import 'y'; f(A => A)", "; import 'y'; f(A => A)"),
            ("import { A } from 'x'; export { A }", "import { A } from 'x'; export { A }"),
            ("type T = 1; const v = 1; export { T, v }; export default T", "; const v = 1; export { v }; ;"),
            ("export { type A, b } from 'x'; export type * from 'y'", "export { b } from 'x'; ;"),
        ] {
            assert_eq!(stripped(source), expected);
        }
    }

    #[test]
    fn keeps_the_imports_that_jsx_uses() {
        let source = "import A from 'a'; import * as b from 'b'; <A><b.C /></A>";
        assert_eq!(strip_types(source, true).unwrap(), source);
    }

    #[test]
    fn refuses_what_has_no_plain_form() {
        for (source, offset) in [
            ("class A { @d x }", 10),
            (" import x = require('x'); x", 1),
            (" export = 1", 1),
            ("enum E { A } enum E { B = A }", 18),
            ("class A extends B { constructor(private a) { if (a) super() } }", 31),
        ] {
            assert_eq!(strip_types(source, false).unwrap_err().span.unwrap().start, offset, "{source}");
        }
    }
}
