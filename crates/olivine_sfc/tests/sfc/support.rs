use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use olivine_base::Span;
use olivine_sfc::TemplateUsage;
use olivine_sfc::assemble::script_module;
use olivine_sfc::script::{Report, ScriptInput, ScriptLang, ScriptOptions, TemplateKind, compile_script};
use olivine_sfc::types::{FileSystem, TypeCache};
use olivine_template::Arena;

/// Files in memory, which count the calls made to them.
#[derive(Clone, Default)]
pub struct Files {
    texts: Arc<Mutex<HashMap<String, String>>>,
    pub calls: Arc<AtomicUsize>,
    pub reads: Arc<AtomicUsize>,
}

impl Files {
    pub fn of(files: &[(&str, &str)]) -> Self {
        let all = Self::default();
        files.iter().for_each(|(path, text)| all.write(path, text));
        all
    }

    pub fn write(&self, path: &str, text: &str) {
        self.texts.lock().unwrap().insert(path.to_owned(), text.to_owned());
    }

    pub fn cache(&self) -> TypeCache {
        TypeCache::new(self.clone())
    }
}

impl FileSystem for Files {
    fn is_file(&self, path: &str) -> bool {
        self.calls.fetch_add(1, Ordering::Relaxed);
        self.texts.lock().unwrap().contains_key(path)
    }

    fn read(&self, path: &str) -> Option<String> {
        self.calls.fetch_add(1, Ordering::Relaxed);
        self.reads.fetch_add(1, Ordering::Relaxed);
        self.texts.lock().unwrap().get(path).cloned()
    }
}

/// Compiles the content of a `<script setup>` in /src/App.vue. An error is its message and the text at its place.
pub fn compile(
    source: &str,
    lang: ScriptLang,
    options: ScriptOptions,
    types: &TypeCache,
    report: &mut Report,
) -> Result<String, (String, String)> {
    let (arena, usage) = (Arena::default(), TemplateUsage::default());
    let input = ScriptInput {
        source,
        filename: "/src/App.vue",
        script: None,
        setup: Some(Span::of(0..source.len())),
        lang,
        css_vars: &[],
        template: TemplateKind::Absent,
        usage: &usage,
    };
    match compile_script(&arena, &input, &options, types, report) {
        Ok(compiled) => Ok(script_module(&compiled, None).text),
        Err(error) => Err((error.message, error.span.unwrap().slice(source).to_owned())),
    }
}

pub fn inline() -> ScriptOptions<'static> {
    ScriptOptions { inline_template: true, ..ScriptOptions::default() }
}

/// The props that TypeScript declares, as `name?:Type` with spaces between.
pub fn props_with(source: &str, types: &TypeCache, report: &mut Report) -> Result<String, (String, String)> {
    let code = compile(source, ScriptLang::Ts, inline(), types, report)?;
    let summarize = |line: &str| {
        let (name, rest) = line.trim().split_once(": { type: ")?;
        let (types, rest) = rest.split_once(", required: ")?;
        let marks = (
            if rest.starts_with("false") { "?" } else { "" },
            if rest.contains("skipCheck") { "~" } else { "" },
        );
        Some(format!("{name}{}:{}{}", marks.0, types.replace(' ', ""), marks.1))
    };
    Ok(code.lines().filter_map(summarize).collect::<Vec<_>>().join(" "))
}

pub fn props(source: &str) -> Result<String, (String, String)> {
    props_with(source, &Files::default().cache(), &mut Report::default())
}
