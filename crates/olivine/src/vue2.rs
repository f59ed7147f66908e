//! Vue 2 templates, compiled as vue-template-compiler 2.7.16 compiles them.
//!
//! ```
//! let compiled = olivine::vue2::compile("<p :id=\"a\">{{ b }}</p>", &Default::default());
//! assert_eq!(compiled.render, r#"with(this){return _c('p',{attrs:{"id":a}},[_v(_s(b))])}"#);
//! assert!(compiled.diagnostics.is_empty());
//! ```
//!
//! [`compile`] runs the stages [`parse`], [`optimize`] (or [`optimize_for_server`]) and [`generate`], and
//! then [`check`]. Run them yourself to look at the [`Tree`], or to extend the compiler with [`Hooks`]:
//!
//! ```
//! use olivine::vue2::tree::ElementId;
//! use olivine::vue2::{self, Allocator, Hooks, Options, Tree};
//!
//! struct StripTestIds;
//!
//! impl<'a> Hooks<'a> for StripTestIds {
//!     fn pre_transform(&mut self, tree: &mut Tree<'a>, element: ElementId) -> ElementId {
//!         tree[element].take_attribute("data-test");
//!         element
//!     }
//! }
//!
//! let (arena, options) = (Allocator::new(), Options::default());
//! let mut tree = vue2::parse(&arena, "<p data-test=\"greeting\">Hi</p>", &options, &mut StripTestIds);
//! vue2::optimize(&mut tree);
//! let code = vue2::generate(&mut tree, &options, &mut StripTestIds);
//! assert_eq!(code.render, r#"with(this){return _c('p',[_v("Hi")])}"#);
//! ```

use olivine_base::Diagnostic;
pub use olivine_vue2::{
    Allocator, Code, Hooks, Message, NoHooks, Options, Origin, Region, SetupBinding, TagFacts, Tree,
    Whitespace, Wrapped, blocks, check, generate, optimize, optimize_for_server, parse, scan, tree,
};

/// A compiled template.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Compiled {
    /// The body of the component's `render` function.
    pub render: String,
    /// The bodies of its `staticRenderFns`.
    pub static_render_fns: Vec<String>,
    /// The errors, and the tips as warnings. The code is only usable if there is no error.
    pub diagnostics: Vec<Diagnostic>,
}

/// Compiles a template.
pub fn compile(source: &str, options: &Options) -> Compiled {
    let arena = Allocator::new();
    let (tree, code) = olivine_vue2::compile(&arena, source, options, &mut NoHooks);
    let diagnostics = tree.messages.into_iter().map(|message| message.diagnostic).collect();
    Compiled { render: code.render, static_render_fns: code.static_render_fns, diagnostics }
}
