//! The second and third stages: picks a back end, and has it transform the tree and write the code.

use olivine_base::{Diagnostic, Span};
use olivine_js::expression::Grammar;

use crate::analysis::assets::Import;
use crate::analysis::identifiers::Prefixer;
use crate::analysis::scope::Scope;
use crate::arena::Arena;
use crate::ast::{Expression, Root};
use crate::decision::Decision;
use crate::fault::Report;
use crate::helpers::Helpers;
use crate::options::Options;
use crate::output::Output;
use crate::render::Builder;
use crate::render::hooks::Hooks;
use crate::render::ir::{Js, NodeCodes};
use crate::render::module::Module;
use crate::render::print::print;
use crate::server::Server;
use crate::vdom::{Vdom, decisions};

/// A template that is ready to be generated.
#[derive(Debug)]
pub struct Transformed<'a> {
    root: &'a Root<'a>,
    /// What the render function returns or, on the server, does.
    body: Option<Js<'a>>,
    codes: NodeCodes<'a>,
    module: Module<'a>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Transformed<'a> {
    /// The transformed tree.
    pub fn root(&self) -> &'a Root<'a> {
        self.root
    }

    /// The errors and warnings so far.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The names that the code imports from Vue and its server renderer.
    pub fn helpers(&self) -> &[&'a str] {
        self.module.helpers.names()
    }

    /// The components that are looked up at run time.
    pub fn components(&self) -> &[&'a str] {
        self.module.components.as_slice()
    }

    /// The directives that are looked up at run time.
    pub fn directives(&self) -> &[&'a str] {
        self.module.directives.as_slice()
    }

    /// The other modules that the code imports.
    pub fn imports(&self) -> &[Import<'a>] {
        &self.module.imports
    }

    /// The decisions about the nodes of a client template, in the order of the source.
    pub fn decisions(&self) -> Vec<Decision> {
        decisions::describe_root(&self.codes, self.root, self.body)
    }
}

/// Transforms a tree, in place. A tree can be transformed only once.
pub fn transform<'a>(
    arena: &'a Arena,
    root: &'a Root<'a>,
    options: &Options<'_>,
    hooks: &Hooks<'_>,
) -> Transformed<'a> {
    let mut build = Builder::new(arena, root, options, hooks);
    let mut codes = NodeCodes::new(arena);
    let body = if options.ssr {
        Some(Server::new(&mut build, &mut codes).transform())
    } else {
        Vdom::new(&mut build, &mut codes).transform()
    };
    // Past a limit, the tree is half done.
    let body = body.filter(|_| !build.report.has_stopped);
    Transformed { root, body, codes, module: build.module, diagnostics: build.report.diagnostics }
}

/// Generates the code of a transformed template. The options must be those that it was transformed with.
pub fn generate(template: Transformed<'_>, options: &Options<'_>) -> Output {
    let decisions = if options.explain { template.decisions() } else { Vec::new() };
    let Transformed { root, body, codes, module, diagnostics } = template;
    Output { decisions, ..print(root, body, &codes, &module, options, diagnostics) }
}

/// Prefixes the identifiers of one expression, as if it stood at the root of a template.
pub fn prefix_expression<'a>(
    arena: &'a Arena,
    text: &'a str,
    options: &Options<'_>,
) -> Result<&'a str, Diagnostic> {
    let (scope, mut helpers, mut report) = (Scope::default(), Helpers::default(), Report::default());
    let prefixed = Prefixer { arena, options, scope: &scope, helpers: &mut helpers, report: &mut report }
        .prefix(arena.alloc(Expression::code(text, Span::of(0..text.len()))), Grammar::Expression);
    report.diagnostics.pop().map_or(Ok(prefixed.text), Err)
}
