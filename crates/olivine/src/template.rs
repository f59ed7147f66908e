//! Vue 3 templates, compiled as `@vue/compiler-dom` and `@vue/compiler-ssr` 3.5.49 compile them.
//!
//! ```
//! use olivine::template::{Options, compile};
//!
//! let output = compile("<p>{{ greeting }}</p>", &Options::module());
//! assert!(output.diagnostics.is_empty());
//! assert!(output.code.contains(r#"_createElementBlock("p", null, _toDisplayString(_ctx.greeting), 1 /* TEXT */)"#));
//! ```
//!
//! Set [`Options::ssr`] for the server:
//!
//! ```
//! use olivine::template::{Options, compile};
//!
//! let mut options = Options::module();
//! options.ssr = true;
//! let output = compile("<p>{{ greeting }}</p>", &options);
//! assert!(output.code.contains("_ssrInterpolate(_ctx.greeting)"));
//! ```
//!
//! [`compile`] runs three stages, which you can run yourself to see or edit the tree in between:
//!
//! ```
//! use olivine::template::{Arena, Hooks, Options, ast::Node, generate, parse, transform};
//!
//! let (arena, options, hooks) = (Arena::new(), Options::module(), Hooks::default());
//! let parsed = parse(&arena, "<h1><Logo /></h1>", &options, &hooks);
//! let Some(Node::Element(heading)) = parsed.root.children.get(0) else { unreachable!() };
//! heading.tag.set("h2");
//!
//! let transformed = transform(&arena, parsed.root, &options, &hooks);
//! assert_eq!(transformed.components(), ["Logo"]);
//! assert!(generate(transformed, &options).code.contains("\"h2\""));
//! ```
//!
//! [`compile_with`] takes [`Hooks`]. The crate's `transforms` example has one of each kind.

pub use olivine_template::{
    Arena, AssetUrls, BindingType, Bindings, CompatConfig, CompatFeature, Context, Decision, DecisionKind,
    DirectiveOutput, DirectiveTransform, Hooks, Import, Mode, NodeTransform, Options, Output, ParseMode,
    Parsed, Runtime, TagQuestion, TagRules, Transformed, Whitespace, ast, generate, parse, transform,
};

/// Compiles a template. Errors in it are among the output's diagnostics.
pub fn compile(source: &str, options: &Options<'_>) -> Output {
    compile_with(source, options, &Hooks::default())
}

/// Compiles a template with extensions.
pub fn compile_with(source: &str, options: &Options<'_>, hooks: &Hooks<'_>) -> Output {
    crate::with_arena(|arena| olivine_template::compile(arena, source, options, hooks))
}
