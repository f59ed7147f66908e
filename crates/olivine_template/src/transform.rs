//! The second and third stages: picks a back end, and has it transform the tree and write the code.

use olivine_base::{Diagnostic, Span};
use olivine_js::expression::Grammar;

use crate::analysis::assets::Import;
use crate::analysis::identifiers::Prefixer;
use crate::analysis::module::Module;
use crate::analysis::roots::has_several_roots;
use crate::analysis::scope::Scope;
use crate::arena::Arena;
use crate::ast::{Expression, Root};
use crate::decision::Decision;
use crate::errors::Report;
use crate::helpers::Helpers;
use crate::hooks::Hooks;
use crate::optimize;
use crate::options::Options;
use crate::output::Output;
use crate::render::Builder;
use crate::render::ir::{Js, NodeCodes};
use crate::render::print::print;
use crate::server::Server;
use crate::vapor;
use crate::vdom::{Vdom, decisions};

/// A template that is ready to be generated.
#[derive(Debug)]
pub struct Transformed<'a> {
    root: &'a Root<'a>,
    form: Form<'a>,
    has_several_roots: Option<bool>,
}

// There is one for each compilation, and a box would cost an allocation.
#[allow(clippy::large_enum_variant)]
#[derive(Debug)]
enum Form<'a> {
    Render(Render<'a>),
    Vapor(vapor::Compiled<'a>),
}

#[derive(Debug)]
struct Render<'a> {
    /// What the render function returns or, on the server, does.
    body: Option<Js<'a>>,
    /// The same after the optimiser, and what that decided.
    optimized: Option<(Js<'a>, Vec<Decision>)>,
    codes: NodeCodes<'a>,
    module: Module<'a>,
    /// Those of the module, and then the hoisted props.
    hoists: Vec<Js<'a>>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Transformed<'a> {
    /// The transformed tree.
    pub fn root(&self) -> &'a Root<'a> {
        self.root
    }

    /// The errors and warnings so far.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        match &self.form {
            Form::Render(it) => &it.diagnostics,
            Form::Vapor(it) => &it.output.diagnostics,
        }
    }

    /// The names that the code imports from Vue and its server renderer.
    pub fn helpers(&self) -> &[&'a str] {
        match &self.form {
            Form::Render(it) => it.module.helpers.names(),
            Form::Vapor(it) => it.helpers,
        }
    }

    /// The components that are looked up at run time.
    pub fn components(&self) -> &[&'a str] {
        match &self.form {
            Form::Render(it) => it.module.components.as_slice(),
            Form::Vapor(it) => it.components.as_slice(),
        }
    }

    /// The directives that are looked up at run time.
    pub fn directives(&self) -> &[&'a str] {
        match &self.form {
            Form::Render(it) => it.module.directives.as_slice(),
            Form::Vapor(it) => it.directives.as_slice(),
        }
    }

    /// The other modules that the code imports.
    pub fn imports(&self) -> &[Import<'a>] {
        match &self.form {
            Form::Render(it) => &it.module.imports,
            Form::Vapor(it) => &it.imports,
        }
    }

    /// The decisions about the nodes of a client template, in the order of the source.
    pub fn decisions(&self) -> Vec<Decision> {
        let Form::Render(render) = &self.form else { return Vec::new() };
        let mut all = decisions::describe_root(&render.codes, self.root, render.body);
        if let Some((_, more)) = &render.optimized {
            all.extend_from_slice(more);
            all.sort_by_key(|decision| decision.span.start);
        }
        all
    }
}

/// Transforms a tree, in place. A tree can be transformed only once.
pub fn transform<'a>(
    arena: &'a Arena,
    root: &'a Root<'a>,
    options: &Options<'_>,
    hooks: &Hooks<'_>,
) -> Transformed<'a> {
    let is_vapor = options.vapor && options.target.has_vapor();
    let has_several_roots =
        is_vapor.then(|| has_several_roots(&root.children, options.comments != Some(false)));
    if is_vapor && !options.ssr {
        let mut compiled = vapor::compile(arena, root, options, hooks);
        compiled.output.diagnostics.extend(optimize::check_options(options));
        return Transformed { root, form: Form::Vapor(compiled), has_several_roots };
    }
    let mut build = Builder::new(arena, root, options, hooks);
    if options.vapor {
        build.report.diagnostics.extend(vapor::missing_vapor(options.target, None));
    }
    let mut codes = NodeCodes::new(arena);
    let body = if options.ssr {
        Some(Server::new(&mut build, &mut codes).transform())
    } else {
        Vdom::new(&mut build, &mut codes).transform()
    };
    crate::errors::renumber(&mut build.report.diagnostics, options.target);
    // Past a limit, the tree is half done.
    let body = body.filter(|_| !build.report.has_stopped);
    let optimized =
        body.filter(|_| options.optimize).map(|body| optimize::optimize(&mut build, &codes, body));
    let Builder { module, hoisted_props: mut hoists, report, .. } = build;
    hoists.splice(..0, module.hoists.iter().map(|&value| value.into()));
    let render = Render { body, optimized, codes, module, hoists, diagnostics: report.diagnostics };
    Transformed { root, form: Form::Render(render), has_several_roots }
}

/// Generates the code of a transformed template. The options must be those that it was transformed with.
pub fn generate(template: Transformed<'_>, options: &Options<'_>) -> Output {
    let decisions = if options.explain { template.decisions() } else { Vec::new() };
    let Transformed { root, form, has_several_roots } = template;
    let output = match form {
        Form::Render(Render { body, optimized, codes, module, hoists, diagnostics }) => {
            print(root, optimized.map(|it| it.0).or(body), &codes, &module, &hoists, options, diagnostics)
        }
        Form::Vapor(compiled) => compiled.output,
    };
    Output { decisions, has_several_roots, ..output }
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
