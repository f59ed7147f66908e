//! Olivine's compiler for the styles of Vue components.
//!
//! `parse` finds the structure of a style sheet and keeps everything else as the author's text.
//! `scope` rewrites its selectors and `@keyframes` names. `print` copies the text back out, and
//! rewrites the values that hold a `v-bind()` or name an animation on the way.

mod keyframes;
mod layout;
mod nesting;
mod parse;
mod print;
mod scope;
mod selector;
mod token;
mod traps;
mod tree;
mod vars;

use olivine_base::source_map::Mapping;
use olivine_base::trap::Trap;
use olivine_base::{Diagnostic, Target, limits, stack};

pub use vars::{find_vars, var_name};

const STACK_BYTES_PER_LEVEL: usize = 2048;

/// How to compile one style sheet.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct StyleOptions<'a> {
    /// The component's scope id, with or without `data-v-`.
    pub id: &'a str,
    /// Make selectors and `@keyframes` apply to this component alone.
    pub scoped: bool,
    /// Reduce the white space before each rule and each closing brace to one line break. On by default.
    pub trim: bool,
    /// Give `v-bind()` variables hashed names.
    pub is_prod: bool,
    /// Record [`CompiledStyle::mappings`].
    pub source_map: bool,
    /// The release of Vue whose way of scoping is followed.
    pub target: Target,
    /// The result goes on to CSS Modules, to which a `:global()` that scoping leaves in means something.
    pub is_module: bool,
    /// Fill in [`CompiledStyle::traps`].
    pub finds_traps: bool,
}

impl<'a> StyleOptions<'a> {
    /// The default options for the component `id`.
    pub fn new(id: &'a str) -> Self {
        Self {
            id,
            scoped: false,
            trim: true,
            is_prod: false,
            source_map: false,
            target: Target::default(),
            is_module: false,
            finds_traps: false,
        }
    }

    fn short_id(&self) -> &'a str {
        self.id.strip_prefix("data-v-").unwrap_or(self.id)
    }
}

/// A compiled style sheet.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct CompiledStyle {
    /// The CSS.
    pub code: String,
    /// Where each rule, declaration and comment came from. Empty unless asked for.
    pub mappings: Vec<Mapping>,
    /// Uses of deprecated syntax.
    pub warnings: Vec<Diagnostic>,
    /// The scoped selectors that are likely mistakes.
    pub traps: Vec<Trap>,
}

/// Compiles plain CSS. The first syntax error ends the compilation.
pub fn compile(source: &str, options: &StyleOptions) -> Result<CompiledStyle, Diagnostic> {
    limits::check_source_size(source)?;
    // Rules can nest to the limit, and the brackets of the innermost selector again.
    let levels = source.len().min(2 * limits::CSS_DEPTH);
    stack::with_room(levels * STACK_BYTES_PER_LEVEL, || compile_sheet(source, options))?
}

fn compile_sheet(source: &str, options: &StyleOptions) -> Result<CompiledStyle, Diagnostic> {
    let mut sheet = parse::parse(source, options.trim)?;
    let mut scoper = scope::Scoper::new(source, options);
    if options.scoped {
        scoper.scope_sheet(&mut sheet)?;
    }
    let (code, mappings) = print::print(source, &sheet, &scoper.keyframes, options)?;
    Ok(CompiledStyle { code, mappings, warnings: scoper.warnings, traps: scoper.traps })
}
