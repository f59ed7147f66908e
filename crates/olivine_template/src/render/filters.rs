//! Filters, for `@vue/compat`: `a | b(c)` becomes `_filter_b(a,c)`.
//! Official: `transformFilter`.

use olivine_js::expression::{Analysis, Grammar, analyze};
use olivine_js::filters::split_filters;

use super::Builder;
use crate::analysis::tags::push_asset_variable;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::compat::CompatFeature;
use crate::helpers::Helper;

pub(crate) const FILTER_PREFIX: &str = "_filter_";

impl<'a> Builder<'a, '_> {
    pub(super) fn apply_filters_in_props(&mut self, element: &Element<'a>) {
        for cell in element.props.cells() {
            let Prop::Directive(directive @ &Directive { value: Some(value), .. }) = cell.get() else {
                continue;
            };
            let grammar = match directive.kind {
                DirectiveKind::For | DirectiveKind::Slot => continue,
                DirectiveKind::On if value.text.contains(';') => Grammar::Statements,
                _ => Grammar::Expression,
            };
            let value = Some(self.apply_filters(value, grammar));
            cell.set(Prop::Directive(self.arena.alloc(Directive { value, ..*directive })));
        }
    }

    pub(super) fn apply_filters(
        &mut self,
        written: &'a Expression<'a>,
        grammar: Grammar,
    ) -> &'a Expression<'a> {
        let is_raw = !written.is_static && !matches!(written.syntax, Syntax::Prefixed { .. });
        let Some((value, filters)) = is_raw.then(|| split_filters(written.text)).flatten() else {
            return written;
        };
        self.report.diagnostics.extend(self.options.deprecation(CompatFeature::Filters, written.span));
        self.helper(Helper::ResolveFilter);
        self.module.filters.extend(filters.iter().map(|filter| filter.name));

        let mut code = String::new();
        for filter in filters.iter().rev() {
            push_asset_variable(&mut code, FILTER_PREFIX, filter.name);
            code.push('(');
        }
        code.push_str(value);
        code.extend(filters.iter().flat_map(|filter| filter.after_value()));
        let text = self.arena.alloc_str(&code);
        // The filters are variables of the render function, and so get no prefix. An error shows when prefixing.
        let analysis =
            self.options.prefixes().then(|| analyze(self.arena, text, grammar, self.options.jsx).ok());
        let syntax = analysis.flatten().map_or(Syntax::Unparsed, |analysis| {
            let others = analysis.identifiers.iter().filter(|it| !it.name.starts_with(FILTER_PREFIX));
            Syntax::Parsed(
                self.arena.alloc(Analysis { identifiers: self.arena.collect(others.copied()), ..analysis }),
            )
        });
        self.arena.alloc(Expression { text, syntax, ..*written })
    }
}
