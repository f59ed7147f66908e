//! Extends the template compiler with a node transform and a directive transform.
//!
//! Run it with `cargo run -p olivine --example transforms`.

use olivine::template::ast::{Directive, Element, Expression, Node};
use olivine::template::{
    Context, DirectiveOutput, DirectiveTransform, Hooks, NodeTransform, Options, compile_with,
};

/// Keeps `data-test` attributes, bound or not, out of the build.
struct StripTestIds;

impl NodeTransform for StripTestIds {
    fn enter<'a>(&self, node: Node<'a>, _: &mut Context<'a, '_>) {
        if let Node::Element(element) = node {
            element.props.retain(|prop| prop.sets() != Some("data-test"));
        }
    }
}

/// Compiles `v-hint="text"` to `title` and `aria-label`, so that it costs nothing at run time.
struct Hint;

impl DirectiveTransform for Hint {
    fn transform<'a>(
        &self,
        directive: &'a Directive<'a>,
        _: &'a Element<'a>,
        context: &mut Context<'a, '_>,
    ) -> DirectiveOutput<'a> {
        let mut output = DirectiveOutput::default();
        let Some(text) = directive.value else {
            context.report(olivine::Diagnostic::error("`v-hint` needs a text.", directive.span));
            return output;
        };
        for name in ["title", "aria-label"] {
            output.props.push((context.arena().alloc(Expression::string(name, directive.span)), text));
        }
        output
    }
}

fn compile(source: &str) -> String {
    let mut hooks = Hooks::default();
    hooks.node_transforms = &[&StripTestIds];
    hooks.directive_transforms = &[("hint", &Hint)];
    compile_with(source, &Options::module(), &hooks).code
}

fn main() {
    println!("{}", compile(r#"<button data-test="save" v-hint="help">Save</button>"#));
}

#[test]
fn compiles_like_the_template_written_out() {
    let written_out =
        olivine::template::compile(r#"<a :title="help" :aria-label="help">x</a>"#, &Options::module());
    assert_eq!(compile(r#"<a data-test="a" v-hint="help">x</a>"#), written_out.code);
}
