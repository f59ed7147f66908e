//! What a tsconfig says about the JavaScript that TypeScript stands for.

use olivine_base::Diagnostic;
use olivine_js::StripOptions;

use crate::types::TypeCache;

/// How to strip the types of the file at `path`. Without a tsconfig, the target is ES2022.
pub fn strip_options(types: &TypeCache, path: &str) -> Result<StripOptions, Diagnostic> {
    // Bundlers apply no tsconfig to the files of packages.
    let is_in_package = path.split(['/', '\\']).any(|part| part == "node_modules");
    let Some(config) = (!is_in_package).then(|| types.ownership(path).config.clone()).flatten() else {
        return Ok(StripOptions::default());
    };
    if let Some(error) = &config.error {
        return Err(Diagnostic::error(
            format!("The tsconfig decides what this TypeScript means. {error}"),
            None,
        ));
    }
    let flag = |name| config.options.get(name)?.as_bool();
    let word = |name| Some(config.options.get(name)?.as_str()?.to_ascii_lowercase());
    let target = word("target").unwrap_or_else(|| {
        let implied = match word("module").as_deref() {
            Some("nodenext") => "esnext",
            Some("node16" | "node18" | "node20") => "es2022",
            _ => "es5",
        };
        implied.to_owned()
    });
    let year = target.strip_prefix("es").and_then(|year| year.parse::<u32>().ok());
    let keeps_values = [flag("verbatimModuleSyntax"), flag("preserveValueImports")].contains(&Some(true));
    Ok(StripOptions {
        jsx: false,
        keeps_unused_imports: keeps_values,
        keeps_imported_modules: keeps_values
            || word("importsNotUsedAsValues").is_some_and(|it| it != "remove"),
        assigns_fields: !flag("useDefineForClassFields").unwrap_or(year.is_none_or(|year| year >= 2022)),
        keeps_using: target == "esnext",
    })
}
