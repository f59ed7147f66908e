//! Turns the URLs of images and media into imports, so that a bundler sees them.

mod srcset;
mod url;

use olivine_base::{Span, Target};

use crate::arena::{Arena, ArenaExt};
use crate::ast::*;
use crate::options::AssetUrls;
use rustc_hash::FxHashMap;
use url::Url;
pub(crate) use url::escape_single_quoted;

/// `import binding from 'path'`
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import<'a> {
    /// What stands between `import` and `from`.
    pub binding: &'a str,
    /// The specifier, as it is written between single quotes.
    pub path: &'a str,
}

impl<'a> Import<'a> {
    /// An import.
    pub fn new(binding: &'a str, path: &'a str) -> Self {
        Self { binding, path }
    }
}

/// Where each asset stands in the imports, and each asset with a fragment in the hoists.
pub(crate) type AssetIndices<'a> = FxHashMap<(&'a str, &'a str), usize>;

/// Moves a value out of the render function, and gives its number.
pub(crate) type Hoist<'s, 'a> = &'s mut dyn FnMut(&'a Expression<'a>) -> usize;

/// Rewrites the URLs of one element.
pub(crate) struct Assets<'s, 'a> {
    pub arena: &'a Arena,
    pub target: Target,
    pub indices: &'s mut AssetIndices<'a>,
    pub imports: &'s mut Vec<Import<'a>>,
    /// It is set if sums of imports are to be hoisted.
    pub hoist: Option<Hoist<'s, 'a>>,
}

/// Whether the attribute names a file. In `<use>` and `<image>`, `#id` names a part of the page.
fn is_media_attribute(tag: &str, name: &str) -> bool {
    matches!((tag, name), ("video", "src" | "poster") | ("source" | "img", "src"))
}

impl AssetUrls {
    /// Whether an element with this tag can have such URLs at all.
    #[inline]
    pub(crate) fn may_cover(&self, tag: &str) -> bool {
        self.tags.is_some() || matches!(tag, "img" | "source" | "video" | "image" | "use")
    }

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

    fn is_local(&self, url: &str, target: Target) -> bool {
        !url::is_external(url)
            && !url::is_data(url)
            && (self.include_absolute
                || url.starts_with(['.', '~', '@'])
                || (url.starts_with('#') && target.imports_subpath_assets()))
    }

    fn base(&self) -> Option<&str> {
        self.base.as_deref().filter(|base| !base.is_empty())
    }
}

impl<'a> Assets<'_, 'a> {
    pub fn rewrite(&mut self, element: &Element<'a>, options: &AssetUrls) {
        let tag = element.tag.get();
        self.rewrite_attributes(element, |assets, name, url, span| {
            let target = assets.target;
            let takes_subpath = (is_media_attribute(tag, name) && target.imports_subpath_assets())
                || (tag == "image" && target.imports_image_fragments());
            let names_part_of_page = url == "#" || (url.starts_with('#') && !takes_subpath);
            (options.covers(tag, name) && options.is_local(url, target) && !names_part_of_page)
                .then(|| assets.asset(url, options, span))
        });
        if matches!(tag, "img" | "source") {
            self.rewrite_attributes(element, |assets, name, value, span| {
                (name == "srcset").then(|| assets.srcset(value, options, span))?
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
            let (base, relative) = (Url::parse(base), url.path + &url.fragment);
            let joined = if self.target.joins_asset_base_as_url() {
                base.join(base.directory(), &relative)
            } else {
                [
                    &*base.origin,
                    &url::join_paths(if base.path.is_empty() { "/" } else { &base.path }, &relative),
                ]
                .concat()
            };
            return self.string(self.arena.alloc_str(&joined), span);
        }
        let (path, code) = self.import(&url, self.target.decodes_asset_paths());
        let value = self.code(code, Constancy::Stringifiable, span);
        let Some(hoist) = self.hoist.as_mut().filter(|_| !url.path.is_empty() && !url.fragment.is_empty())
        else {
            return value;
        };
        // The sum of an import and its fragment is hoisted, once. Upstream only stringifies its later uses.
        let constancy = if self.indices.contains_key(&(path, code)) {
            Constancy::Stringifiable
        } else {
            Constancy::Cacheable
        };
        let number = *self.indices.entry((path, code)).or_insert_with(|| hoist(value));
        self.code(self.arena.numbered("_hoisted_", number), constancy, span)
    }

    fn string(&self, text: &'a str, span: Span) -> &'a Expression<'a> {
        self.arena.alloc(Expression::string(text, span))
    }

    fn code(&self, text: &'a str, constancy: Constancy, span: Span) -> &'a Expression<'a> {
        self.arena.alloc(Expression::code(text, span).with_constancy(constancy))
    }

    /// Imports the file at `url`. Returns its specifier, and the code for the URL that it gets.
    fn import(&mut self, url: &Url, decodes: bool) -> (&'a str, &'a str) {
        let (specifier, fragment) =
            if url.path.is_empty() { (&url.fragment, "") } else { (&url.path, url.fragment.as_str()) };
        if specifier.is_empty() {
            return ("", "''");
        }
        let specifier = if decodes { &*url::decode(specifier) } else { specifier };
        let path = self.arena.alloc_str(&escape_single_quoted(specifier));
        let known = self.indices.get(&(path, "")).copied();
        // A user's transform may have moved the imports.
        let index = known
            .filter(|&index| self.imports.get(index).is_some_and(|import| import.path == path))
            .unwrap_or_else(|| {
                let index = self.imports.len();
                self.imports.push(Import::new(self.arena.numbered("_imports_", index), path));
                self.indices.insert((path, ""), index);
                index
            });
        let variable = self.imports[index].binding;
        (
            path,
            if fragment.is_empty() { variable } else { self.arena.concat([variable, " + '", fragment, "'"]) },
        )
    }
}
