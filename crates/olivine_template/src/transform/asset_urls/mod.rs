//! Turns the URLs of images and media into imports, so that a bundler sees them.

mod srcset;
mod url;

use olivine_base::Span;

use super::{Context, Import};
use crate::AssetUrls;
use crate::arena::ArenaExt;
use crate::ast::*;
use url::Url;
pub(super) use url::escape_single_quoted;

/// Whether the attribute names a file. In `<use>` and `<image>`, `#id` names a part of the page.
fn is_media_attribute(tag: &str, name: &str) -> bool {
    matches!((tag, name), ("video", "src" | "poster") | ("source" | "img", "src"))
}

impl AssetUrls {
    fn covers(&self, tag: &str, name: &str) -> bool {
        match &self.tags {
            None => {
                is_media_attribute(tag, name)
                    || matches!((tag, name), ("image" | "use", "href" | "xlink:href"))
            }
            Some(tags) => tags.iter().any(|(covered, names)| {
                (covered == tag || covered == "*") && names.iter().any(|it| it == name)
            }),
        }
    }

    fn is_local(&self, url: &str) -> bool {
        !url::is_external(url)
            && !url::is_data(url)
            && (self.include_absolute || url.starts_with(['.', '~', '@', '#']))
    }

    fn base(&self) -> Option<&str> {
        self.base.as_deref().filter(|base| !base.is_empty())
    }
}

impl<'a> Context<'a, '_> {
    pub(super) fn import_assets(&mut self, element: &Element<'a>, options: &AssetUrls) {
        let tag = element.tag.get();
        if options.tags.is_none() && !matches!(tag, "img" | "source" | "video" | "image" | "use") {
            return;
        }
        self.rewrite_attributes(element, |context, name, url, span| {
            let names_part_of_page = url == "#" || (url.starts_with('#') && !is_media_attribute(tag, name));
            (options.covers(tag, name) && options.is_local(url) && !names_part_of_page)
                .then(|| context.asset(url, options, span))
        });
        if matches!(tag, "img" | "source") {
            self.rewrite_attributes(element, |context, name, value, span| {
                (name == "srcset").then(|| context.srcset(value, options, span))?
            });
        }
    }

    /// Gives attributes the values that `rewrite` returns: another fixed string, or code to bind.
    fn rewrite_attributes(
        &mut self,
        element: &Element<'a>,
        rewrite: impl Fn(&mut Self, &str, &'a str, Span) -> Option<&'a Expression<'a>>,
    ) {
        for cell in element.props.cells() {
            if let Prop::Attribute(attribute @ Attribute { name, value: Some(old), span }) = cell.get()
                && let Some(new) = rewrite(self, name.text, old.text, span)
            {
                cell.set(match new.as_static() {
                    Some(text) => {
                        Prop::Attribute(Attribute { value: Some(self.string(text, old.span)), ..attribute })
                    }
                    None => Prop::Directive(self.arena.alloc(Directive::bind(
                        Some(self.string(name.text, span)),
                        new,
                        span,
                    ))),
                });
            }
        }
    }

    fn asset(&mut self, text: &str, options: &AssetUrls, span: Span) -> &'a Expression<'a> {
        let url = Url::parse(text);
        if let Some(base) = options.base().filter(|_| text.starts_with('.')) {
            let base = Url::parse(base);
            return self.string(
                self.arena.alloc_str(&base.join(base.directory(), &(url.path + &url.fragment))),
                span,
            );
        }
        let (path, code) = self.import(&url);
        let value = self.code(code, Constancy::Stringifiable, span);
        if url.path.is_empty() || url.fragment.is_empty() || !self.options.hoists() {
            return value;
        }
        // The sum of an import and its fragment is hoisted, once.
        let next = self.module.hoists.len() + 1;
        match *self.asset_indices.entry((path, code)).or_insert(next) {
            number if number == next => self.hoist(value),
            number => self.hoisted(number, Constancy::Stringifiable, span),
        }
    }

    /// Imports the file at `url`. Returns its specifier, and the code for the URL that it gets.
    fn import(&mut self, url: &Url) -> (&'a str, &'a str) {
        let (specifier, fragment) =
            if url.path.is_empty() { (&url.fragment, "") } else { (&url.path, url.fragment.as_str()) };
        if specifier.is_empty() {
            return ("", "''");
        }
        let path = self.arena.alloc_str(&escape_single_quoted(&url::decode(specifier)));
        let known = self.asset_indices.get(&(path, "")).copied();
        // A user's transform may have moved the imports.
        let index = known
            .filter(|&index| self.module.imports.get(index).is_some_and(|import| import.path == path))
            .unwrap_or_else(|| {
                let index = self.module.imports.len();
                self.module.imports.push(Import::new(self.numbered("_imports_", index), path));
                self.asset_indices.insert((path, ""), index);
                index
            });
        let variable = self.module.imports[index].binding;
        (
            path,
            if fragment.is_empty() { variable } else { self.arena.concat([variable, " + '", fragment, "'"]) },
        )
    }
}
