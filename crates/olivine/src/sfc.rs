//! Single-file components: a whole `.vue` file to an ES module and its styles.
//!
//! ```
//! use olivine::sfc::{Compiler, Options};
//!
//! let source = "<script setup lang=\"ts\">defineProps<{ name: string }>()</script>
//! <template><p>Hello, {{ name }}</p></template>
//! <style scoped>p { color: green }</style>";
//!
//! let mut options = Options::default();
//! options.strip_types = true;
//! let output = Compiler::new().compile(source, "Hello.vue", &options);
//!
//! assert!(output.errors.is_empty());
//! assert!(output.code.contains("name: { type: String, required: true }"));
//! assert_eq!(output.styles[0].code, format!("p[data-v-{}] {{ color: green\n}}", output.id));
//! ```

mod disk;

use std::panic::{AssertUnwindSafe, catch_unwind};

use olivine_base::Diagnostic;
pub use olivine_sfc::component::{CustomBlock, Options, Output, Style};
pub use olivine_sfc::script::ScriptLang;
pub use olivine_sfc::types::FileSystem;
use olivine_sfc::types::TypeCache;

use self::disk::Disk;
use crate::arena::with_arena;

/// Compiles components, and keeps the files that they import types from. Threads can share one.
pub struct Compiler {
    types: TypeCache,
}

impl Compiler {
    /// A compiler that reads imported types from the disk.
    pub fn new() -> Self {
        Self::with_file_system(Disk::default())
    }

    /// A compiler that reads imported types from `files`.
    pub fn with_file_system(files: impl FileSystem + 'static) -> Self {
        Self { types: TypeCache::new(files) }
    }

    /// Compiles the component `source`, whose types are imported relative to `filename`.
    ///
    /// Errors in the input are in [`Output::errors`]. So is a panic, which leaves the compiler usable.
    pub fn compile(&self, source: &str, filename: &str, options: &Options) -> Output {
        let compile = || {
            with_arena(|arena| olivine_sfc::component::compile(arena, source, filename, options, &self.types))
        };
        catch_unwind(AssertUnwindSafe(compile)).unwrap_or_else(|panic| {
            let cause =
                panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
            let message =
                format!("Olivine failed on this file, which is a bug: {}", cause.unwrap_or("unknown cause"));
            Output::failed(Diagnostic::error(message, None))
        })
    }

    /// Compiles pairs of a filename and a source on all cores. The outputs are in the same order.
    #[cfg(feature = "parallel")]
    pub fn compile_batch<S: AsRef<str> + Sync>(&self, files: &[(S, S)], options: &Options) -> Vec<Output> {
        use rayon::prelude::*;
        files
            .par_iter()
            .map(|(filename, source)| self.compile(source.as_ref(), filename.as_ref(), options))
            .collect()
    }

    /// Forgets what was read from `path`. Call it when a file is changed, added or removed.
    pub fn invalidate(&self, path: &str) {
        self.types.invalidate(path);
    }

    /// The cache of types, for the crates of Olivine that compile a component step by step.
    pub fn types(&self) -> &TypeCache {
        &self.types
    }
}

impl Default for Compiler {
    fn default() -> Self {
        Self::new()
    }
}
